"""What people type: names to be matched, and text in several languages."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from nnspec.numerals import PLAIN_DIGITS, TRUTH_VALUES

# The endings of a spec's name. Notepad adds .txt, and Explorer then hides it.
_SUFFIXES = (".yaml", ".yml", ".yaml.txt", ".yml.txt")

_DECIMAL = re.compile(r"[+-]?(0|[1-9][0-9]*)(\.[0-9]*)?([eE][+-]?[0-9]+)?")
_DECIMAL_COMMA = re.compile(r"^(-?[0-9]+),([0-9]{1,2})$")  # three digits may be thousands


class Text(NamedTuple):
    """Words in one language or several; `str()` gives the English, or else the first."""

    translations: dict[str, str]

    def into(self, language: str) -> str:
        for code in (language, language.split("-")[0], "en"):
            if code in self.translations:
                return self.translations[code]
        return next(iter(self.translations.values()))

    def __str__(self) -> str:
        return self.into("en")


def canonical(name: str) -> str:
    """One spelling for one name: `10.0` is `10`, and Korean is composed, however it was saved."""
    name = unicodedata.normalize("NFC", name.strip())
    if _DECIMAL.fullmatch(name) and abs(float(name)) < 2**53:
        return exact(float(name))
    return name


class Names:
    """Finds a name in a list: exactly, or in another letter case where that is unambiguous."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = tuple(names)
        self._exact = {canonical(name): index for index, name in enumerate(names)}
        uses = Counter(name.casefold() for name in self._exact)
        self._folded = {name.casefold(): i for name, i in self._exact.items() if uses[name.casefold()] == 1}

    def find(self, name: str) -> int | None:
        name = canonical(name)
        return self._exact.get(name, self._folded.get(name.casefold()))

    def find_label(self, cell: str) -> int | None:
        """As `find`, for a value from a file, which may be `True` for 1, or have a decimal comma."""
        if (index := self.find(cell)) is not None:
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
        return order if len(set(order)) == len(others) else None


def is_yaml(name: str) -> bool:
    """`._name` is what macOS adds beside each file in a zip or on a USB stick."""
    return name.lower().endswith(_SUFFIXES) and not name.startswith("._")


def numbered(letter: str, n: int) -> tuple[str, ...]:
    return tuple(f"{letter}{i + 1}" for i in range(n))


def default_outputs(outputs: int) -> tuple[str, ...]:
    return ("y",) if outputs == 1 else numbered("y", outputs)


def listed(names: Iterable[str], most: int = 12) -> str:
    names = list(names)
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def quoted(text: str) -> str:
    return f"'{text}'" if len(text) <= 60 else f"'{text[:57]}...'"


def nearest(wrong: str, choices: Iterable[str]) -> str | None:
    import difflib  # only mistakes pay for the import

    wrong = wrong[:100].lower()
    close = difflib.get_close_matches(wrong, islice(choices, 2000))
    # Swapped letters are the commonest slip, so the same letters in any order come first.
    return max(close, key=lambda name: sorted(name) == sorted(wrong), default=None)


def suggest(wrong: str, choices: Iterable[str]) -> str:
    """The remedy for an unknown name: the nearest choice, or else all of them."""
    choices = list(choices)
    meant = nearest(wrong, choices)
    return f"did you mean '{meant}'?" if meant else f"choose from {listed(choices, 16)}"


def count(n: int, noun: str, plural: str = "") -> str:
    return f"1 {noun}" if n == 1 else f"{n:,} {plural or noun + 's'}"


def number(value: float, digits: int = 5) -> str:
    """A number for reading. Whole numbers keep every digit."""
    if abs(value) < 1e15 and value == int(value):
        return str(int(value))
    text = f"{value:.{digits}g}"
    if "e" not in text:
        return text
    return re.sub(r"e\+?(-?)0*", r"e\1", text)  # 1e+07 becomes 1e7


def exact(value: float) -> str:
    """The shortest text that reads back as the same number."""
    return repr(float(value) + 0.0).removesuffix(".0")
