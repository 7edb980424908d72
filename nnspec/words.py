"""Words that people type and read: names to match, translated text, and parts of messages."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from nnspec.numerals import MAX_WHOLE, PLAIN_DIGITS, TRUTH_VALUES

LANGUAGES = ("en", "zh", "ko")  # those that --language takes

# The endings of a spec's name. Notepad adds .txt, and Explorer then hides it.
_SUFFIXES = (".yaml", ".yml", ".yaml.txt", ".yml.txt")

_DECIMAL = re.compile(r"[+-]?(0|[1-9][0-9]*)(\.[0-9]*)?([eE][+-]?[0-9]+)?")
_DECIMAL_COMMA = re.compile(r"^(-?[0-9]+),([0-9]{1,2})$")  # three digits may be thousands
_PLAIN_WORD = re.compile(r"[\w./\\:,=+-]+")
_EXPANDED_IN_QUOTES = re.compile(r'["$`!]|\\(\\|$)')

_LARGEST_IN_FULL = 1e15  # a larger number gets an exponent
_LONGEST_QUOTE = 60
_CHOICES_LISTED = 16

# These keep the search for a misspelt name quick.
_LETTERS_COMPARED = 100
_CHOICES_COMPARED = 2000


class Text(NamedTuple):
    """Words in one language or several; `str()` gives the English, or else the first."""

    translations: dict[str, str]

    def into(self, language: str) -> str:
        without_region = language.split("-")[0]
        for code in (language, without_region, "en"):
            if code in self.translations:
                return self.translations[code]
        return next(iter(self.translations.values()))

    def __str__(self) -> str:
        return self.into("en")


def canonical(name: str) -> str:
    """One spelling for one name: `10.0` is `10`, and Korean is composed, however it was saved."""
    name = unicodedata.normalize("NFC", name.strip())
    if _DECIMAL.fullmatch(name) and abs(float(name)) < MAX_WHOLE:
        return exact(float(name))
    return name


class Names:
    """Finds a name in a list: exactly, or in another letter case where that is unambiguous."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = tuple(names)
        self._exact = {canonical(name): index for index, name in enumerate(names)}
        uses = Counter(name.casefold() for name in self._exact)
        self._folded: dict[str, int] = {}
        for name, index in self._exact.items():
            if uses[name.casefold()] == 1:
                self._folded[name.casefold()] = index

    def find(self, name: str) -> int | None:
        name = canonical(name)
        if name in self._exact:
            return self._exact[name]
        return self._folded.get(name.casefold())

    def find_label(self, cell: str) -> int | None:
        """As `find`, for a file's cell, which may be `True` for 1, or have a decimal comma."""
        index = self.find(cell)
        if index is not None:
            return index
        plain = cell.strip().lower().translate(PLAIN_DIGITS)
        if plain in TRUTH_VALUES:
            return self.find(exact(TRUTH_VALUES[plain]))
        return self.find(_DECIMAL_COMMA.sub(r"\1.\2", plain))

    def order_of(self, others: Sequence[str]) -> list[int] | None:
        """Where each of the others stands in this list, if they are the same names."""
        if not others or len(others) != len(self.names):
            return None
        order = [index for index in map(self.find, others) if index is not None]
        has_each_once = len(set(order)) == len(others)
        return order if has_each_once else None


def is_yaml(name: str) -> bool:
    """`._name` is what macOS adds beside each file in a zip or on a USB stick."""
    return name.lower().endswith(_SUFFIXES) and not name.startswith("._")


def numbered(letter: str, n: int) -> tuple[str, ...]:
    return tuple(f"{letter}{i + 1}" for i in range(n))


def default_outputs(outputs: int) -> tuple[str, ...]:
    return ("y",) if outputs == 1 else numbered("y", outputs)


def listed(names: Iterable[str], most: int = 12) -> str:
    names = list(names)
    text = ", ".join(names[:most])
    if len(names) > most:
        text += f" and {len(names) - most:,} more"
    return text


def quoted(text: str) -> str:
    if len(text) > _LONGEST_QUOTE:
        text = text[: _LONGEST_QUOTE - len("...")] + "..."
    return f"'{text}'"


def command_line(words: Iterable[str]) -> str:
    """A command to copy."""
    return " ".join(map(shell_word, words))


def shell_word(word: str) -> str:
    """Windows' cmd knows only double quotes, but other shells expand some signs inside those."""
    if _PLAIN_WORD.fullmatch(word):
        return word
    if not _EXPANDED_IN_QUOTES.search(word):
        return f'"{word}"'
    import shlex

    return shlex.quote(word)


def nearest(wrong: str, choices: Iterable[str]) -> str | None:
    import difflib  # only mistakes pay for the import

    wrong = wrong[:_LETTERS_COMPARED].lower()
    close = difflib.get_close_matches(wrong, islice(choices, _CHOICES_COMPARED))
    # Swapped letters are the commonest slip, so the same letters in any order come first.
    for name in close:
        if sorted(name) == sorted(wrong):
            return name
    return close[0] if close else None


def suggest(wrong: str, choices: Iterable[str]) -> str:
    """The remedy for an unknown name: the nearest choice, or else all of them."""
    choices = list(choices)
    meant = nearest(wrong, choices)
    if meant:
        return f"did you mean '{meant}'?"
    return f"choose from {listed(choices, _CHOICES_LISTED)}"


def count(n: int, noun: str, plural: str = "") -> str:
    if n == 1:
        return f"1 {noun}"
    plural = plural or f"{noun}s"
    return f"{n:,} {plural}"


def one_for_each(what: str, noun: str, names: Sequence[str], found: int) -> str:
    """The message for a list of the wrong length: input needs 2 values (x1, x2), but has 3."""
    return f"{what} needs {count(len(names), noun)} ({listed(names)}), but has {found}"


def dashed(sizes: Iterable[int]) -> str:
    """The sizes of a network's layers, as in 2-2-1."""
    return "-".join(map(str, sizes))


def number(value: float, digits: int = 5) -> str:
    """A number for reading. Whole numbers keep every digit."""
    if abs(value) < _LARGEST_IN_FULL and value == int(value):
        return str(int(value))
    text = f"{value:.{digits}g}"
    if "e" not in text:
        return text
    return re.sub(r"e\+?(-?)0*", r"e\1", text)  # 1e+07 becomes 1e7


def exact(value: float) -> str:
    """The shortest text that reads back as the same number."""
    without_negative_zero = float(value) + 0.0
    return repr(without_negative_zero).removesuffix(".0")
