"""Nodes to mappings, names, text and numbers, with a remedy for each way that goes wrong."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterator
from copy import copy
from decimal import Decimal
from math import inf
from pathlib import Path
from typing import Any

from nnspec.errors import Problem, SpecError
from nnspec.numerals import MAX_WHOLE, parse_number
from nnspec.reading.keyboard import keyboard_hint
from nnspec.reading.tree import MAX_DEPTH, Node
from nnspec.words import canonical, nearest, quoted, suggest

MAX_PROBLEMS = 50
_TRUE = ("true", "yes", "on")
_FALSE = ("false", "no", "off")
_FULL_WIDTH_LIST_SIGN = "[，、【】［］]"
_OTHER_INTERVAL_SIGN = r"[~～…<>≤≥]|．．|\d-\d"
_CHARACTERS_QUOTED = 60


class Problems(list[Problem]):
    """Collects mistakes, so that all are reported at once.

    `with problems:` records a SpecError, and reading goes on after the block.
    """

    def __enter__(self) -> None:
        if len(self) >= MAX_PROBLEMS:
            self.raise_any()

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if not isinstance(error, SpecError):
            return False
        self.extend(error.problems)
        return True

    def add(self, node: Node, message: str) -> None:
        with self:
            raise node.error(message)

    def raise_any(self) -> None:
        if self:
            in_order = sorted(set(self))
            raise SpecError(*in_order[:MAX_PROBLEMS])


def pairs(node: Node, what: str) -> Iterator[tuple[Node, Node]]:
    """The keys and values of what must be a mapping. `what` names it in the message."""
    if not node.is_mapping or node.items is None:
        message = f"{what} needs 'key: value' pairs, with a space after ':'"
        raise hint_in(node, node.text) or node.error(message)
    return zip(node.items[::2], node.items[1::2], strict=True)


def fields(
    node: Node, known: Collection[str], what: str, problems: Problems, depth: int = 0
) -> dict[str, Node]:
    """A mapping's values by key. A misspelt key is reported, then read as the one it resembles."""
    found: dict[str, Node] = {}
    fallbacks: dict[str, Node] = {}  # from `<<` and from misspelt keys
    for key, value in pairs(node, what):
        name = key.text if key.text in known else key.text.lower()
        if name in found:
            cause = f"'{name}' is given twice (see {found[name].place.in_short})"
            problems.add(key, f"{cause}; join the two, or delete one")
        elif name in known:
            found[name] = value
        elif name == "<<" and depth < MAX_DEPTH:
            for source in one_or_list(value):  # in YAML's merge key, the first source wins
                fallbacks = fields(source, known, what, problems, depth + 1) | fallbacks
        else:
            with problems:
                raise _unknown_key(key, value, known, what)
            if meant := nearest(name, known):
                fallbacks[meant] = value
    return fallbacks | found


def _unknown_key(key: Node, value: Node, known: Collection[str], what: str) -> SpecError:
    if key.text.isdecimal() and not value.text:
        return key.error(f"',{key.text}' looks like a decimal comma; write a point, as in 0.5")
    if key.text.endswith(")"):  # the second half of {input: (0, 1)}
        return key.error("a list takes square brackets, as in [0, 1]")
    if ":" in key.text:
        return key.error(f"{quoted(key.text)} needs a space after the colon")
    message = f"{what} has no key {quoted(key.text)}; {suggest(key.text, known)}"
    return hint_in(key, key.text) or key.error(message)


def hint_in(node: Node, text: str) -> SpecError | None:
    """An error for a full-width or invisible character in a node's text, if it has one."""
    hint = keyboard_hint(text)
    if hint is None:
        return None
    return node.error(hint.message, offset=hint.column - 1)


def entries(node: Node, what: str) -> list[Node]:
    if not node.is_list or not node.items:
        needed = "a list of one or more entries, each on a line that starts with '- '"
        raise node.error(f"{what} needs {needed}")
    return node.items


def entry_of(node: Node, key: str) -> Node | None:
    """The value of one key of what may be a mapping, with no validation."""
    if node.is_mapping:
        for name, value in pairs(node, key):
            if name.text.lower() == key:
                return value
    return None


def with_keys(node: Node, keep: Callable[[str], bool]) -> Node:
    """A copy of a spec's root, with only some of its keys."""
    kept = copy(node)
    kept.items = []
    for key, value in pairs(node, "a spec"):
        if keep(key.text):
            kept.items += [key, value]
    return kept


def one_or_list(node: Node) -> list[Node]:
    """The items of a list. Any other node stands for a list of itself."""
    if node.items is None or node.is_mapping:
        return [node]
    return node.items


def words(node: Node, what: str) -> str:
    if node.items is not None:
        raise node.error(f"{what} needs plain text; put it in quotes if it holds brackets or ': '")
    if not node.text.strip():
        raise node.error(f"{what} is empty; fill it in, or delete it")
    return unicodedata.normalize("NFC", node.text.strip())


def path_of(node: Node) -> Path:
    """A path relative to the spec, with either kind of slash."""
    return node.file.parent / words(node, "a path").replace("\\", "/")


def flag(node: Node, what: str) -> bool:
    typed = node.text.lower()
    if typed not in _TRUE + _FALSE:
        raise node.error(f"{what} needs true or false")
    return typed in _TRUE


def as_data(node: Node) -> Any:
    """The node as plain text, lists and dicts."""
    if node.items is None:
        return node.text
    if node.is_mapping:
        return {key.text: as_data(value) for key, value in pairs(node, "a mapping")}
    return [as_data(item) for item in node.items]


def names(node: Node, what: str, commas: bool = False) -> tuple[str, ...]:
    """One or more different names. With `commas`, a single name may hold a comma."""
    found: dict[str, str] = {}
    for item in one_or_list(node):
        name = words(item, f"a name in {what}")
        if re.search(_FULL_WIDTH_LIST_SIGN, name) and (hint := hint_in(item, item.text)):
            raise hint
        if "," in name and not node.is_list and not commas:
            raise node.error(f"{what} needs brackets round its list: [{name[:_CHARACTERS_QUOTED]}]")
        if canonical(name) in found:
            raise item.error(f"{what} has {quoted(name)} twice; give each a name of its own")
        found[canonical(name)] = name
    if not found:
        raise node.error(f"{what} is empty; list the names")
    return tuple(found.values())


def number(node: Node) -> float:
    value = parse_number(node.text)
    if value is None:
        raise _not_a_number(node)
    if abs(value) >= MAX_WHOLE and _loses_digits(node.text, value):
        remedy = "use larger units, or subtract an offset"
        raise node.error(f"float64 cannot hold {quoted(node.text)}; {remedy}")
    return node.exact_value() or value


def _loses_digits(typed: str, value: float) -> bool:
    """Whether a whole number that was typed in full has become another."""
    is_whole = typed.lstrip("+-").isdecimal()
    return is_whole and Decimal(typed) != Decimal(repr(value))


def _not_a_number(node: Node) -> SpecError:
    if not node.text:
        cause = f"a number belongs here, but there is {_in_place_of_text(node)}"
        return node.error(f"{cause}; check the brackets and commas")
    cause = f"{quoted(node.text)} is not a number"
    parts = re.split(r"[\s;]+", node.text.strip())
    if len(parts) > 1 and all(parse_number(part) is not None for part in parts):
        remedy = "put commas between numbers, and brackets round each row: [[1, 2], [3, 4]]"
    elif ".." in node.text:
        remedy = "an interval may stand only for an expected value, or for an input under 'ranges'"
    elif re.search(_OTHER_INTERVAL_SIGN, node.text):
        # No hint on the keyboard here: a plain '~' would be just as wrong.
        return node.error(f"{cause}; an interval has two dots: 0.8..1 or 0.5..")
    elif "," in node.text:
        remedy = "write a decimal point, as in 0.5, and brackets round a list, as in [0, 1]"
    else:
        remedy = "write a finite one, such as -30, 0.5 or 1e-3"
    return hint_in(node, node.text) or node.error(f"{cause}; {remedy}")


def _in_place_of_text(node: Node) -> str:
    if node.is_mapping:
        return "a mapping"
    if node.is_list:
        return "a list"
    return "nothing"


def interval(node: Node) -> tuple[float, float] | None:
    """The ends of `low..high`, or None if the node is not written as an interval."""
    before, dots, after = node.text.partition("..")
    if not dots:
        return None
    if after.startswith("."):
        remedy = "write two, and a digit on each side: 0..0.5"
        raise node.error(f"{quoted(node.text)} has three dots; {remedy}")
    low = number(node.with_text(before)) if before.strip() else -inf
    high = number(node.with_text(after)) if after.strip() else inf
    if low == -inf and high == inf:
        raise node.error("'..' takes in every number; give it at least one end, as in 0.5..")
    if low > high:
        raise node.error(f"{quoted(node.text)} is empty; put the lower end first")
    return low, high
