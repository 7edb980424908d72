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
from nnspec.numerals import parse_number
from nnspec.reading.keyboard import keyboard_hint
from nnspec.reading.tree import MAX_DEPTH, Node
from nnspec.words import canonical, nearest, quoted, suggest

MAX_PROBLEMS = 50


class Problems(list[Problem]):
    """Collects mistakes: `with problems:` records a SpecError, and reading goes on after the block."""

    def __enter__(self) -> None:
        if len(self) >= MAX_PROBLEMS:
            self.raise_any()

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if isinstance(error, SpecError):
            self.extend(error.problems)
        return isinstance(error, SpecError)

    def add(self, node: Node, message: str) -> None:
        with self:
            raise node.error(message)

    def raise_any(self) -> None:
        if self:
            raise SpecError(*sorted(set(self))[:MAX_PROBLEMS])


def pairs(node: Node, what: str) -> Iterator[tuple[Node, Node]]:
    if not node.is_mapping or node.items is None:
        message = f"{what} needs 'key: value' pairs, with a space after ':'"
        raise hint_in(node, node.text) or node.error(message)
    return zip(node.items[::2], node.items[1::2], strict=True)


def fields(
    node: Node, known: Collection[str], what: str, problems: Problems, depth: int = 0
) -> dict[str, Node]:
    """A mapping's values by key. A misspelt key is reported, then read as the key it resembles."""
    found: dict[str, Node] = {}
    merged: dict[str, Node] = {}
    for key, value in pairs(node, what):
        name = key.text if key.text in known else key.text.lower()
        if name in found:
            first = found[name].place.line
            problems.add(key, f"'{name}' is given twice (see line {first}); join the two, or delete one")
        elif name in known:
            found[name] = value
        elif name == "<<" and depth < MAX_DEPTH:
            for source in one_or_list(value):
                merged = fields(source, known, what, problems, depth + 1) | merged
        else:
            with problems:
                raise _unknown_key(key, value, known, what)
            if meant := nearest(name, known):
                merged[meant] = value
    return merged | found if merged else found


def _unknown_key(key: Node, value: Node, known: Collection[str], what: str) -> SpecError:
    if key.text.isdecimal() and not value.text:
        return key.error(f"',{key.text}' looks like a decimal comma; write a point, as in 0.5")
    if key.text.endswith(")"):
        return key.error("a list takes square brackets, as in [0, 1]")
    if ":" in key.text:
        return key.error(f"{quoted(key.text)} needs a space after the colon")
    remedy = suggest(key.text, known)
    return hint_in(key, key.text) or key.error(f"{what} has no key {quoted(key.text)}; {remedy}")


def hint_in(node: Node, text: str) -> SpecError | None:
    hint = keyboard_hint(text)
    if hint is None:
        return None
    return SpecError.at(node.place._replace(column=node.place.column + hint.column - 1), hint.message)


def entries(node: Node, what: str) -> list[Node]:
    if not node.is_list or not node.items:
        raise node.error(f"{what} needs a list of one or more entries, each on a line that starts with '- '")
    return node.items


def entry_of(node: Node, key: str) -> Node | None:
    """The value of one key of what may be a mapping, with no validation."""
    found = (value for name, value in pairs(node, key) if name.text.lower() == key) if node.is_mapping else ()
    return next(iter(found), None)


def with_keys(node: Node, keep: Callable[[str], bool]) -> Node:
    kept = copy(node)
    kept.items = [part for pair in pairs(node, "a spec") if keep(pair[0].text) for part in pair]
    return kept


def one_or_list(node: Node) -> list[Node]:
    return [node] if node.items is None or node.is_mapping else node.items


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
    if node.text.lower() not in ("true", "yes", "on", "false", "no", "off"):
        raise node.error(f"{what} needs true or false")
    return node.text.lower() in ("true", "yes", "on")


def as_data(node: Node) -> Any:
    """Text, lists and dicts."""
    if node.is_mapping:
        return {key.text: as_data(value) for key, value in pairs(node, "a mapping")}
    return node.text if node.items is None else list(map(as_data, node.items))


def names(node: Node, what: str, commas: bool = False) -> tuple[str, ...]:
    found: dict[str, str] = {}
    for item in one_or_list(node):
        name = words(item, f"a name in {what}")
        if re.search("[，、【】［］]", name) and (hint := hint_in(item, item.text)):
            raise hint
        if node.items is None and "," in name and not commas:
            raise node.error(f"{what} needs brackets round its list: [{name[:60]}]")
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
    is_large_and_whole = abs(value) >= 2**53 and node.text.lstrip("+-").isdecimal()
    if is_large_and_whole and Decimal(node.text) != Decimal(repr(value)):
        raise node.error(f"float64 cannot hold {quoted(node.text)}; use larger units, or subtract an offset")
    return value


def _not_a_number(node: Node) -> SpecError:
    if node.items is not None or not node.text:
        found = "nothing" if node.items is None else "a mapping" if node.is_mapping else "a list"
        return node.error(f"a number belongs here, but there is {found}; check the brackets and commas")
    parts = re.split(r"[\s;]+", node.text.strip())
    if len(parts) > 1 and None not in map(parse_number, parts):
        remedy = "put commas between numbers, and brackets round each row: [[1, 2], [3, 4]]"
    elif ".." in node.text:
        remedy = "an interval may stand only for an expected value, or for an input under 'ranges'"
    elif re.search(r"[~～…<>≤≥]|．．|\d-\d", node.text):
        return node.error(f"{quoted(node.text)} is not a number; an interval has two dots: 0.8..1 or 0.5..")
    elif "," in node.text:
        remedy = "write a decimal point, as in 0.5, and brackets round a list, as in [0, 1]"
    else:
        remedy = "write a finite one, such as -30, 0.5 or 1e-3"
    return hint_in(node, node.text) or node.error(f"{quoted(node.text)} is not a number; {remedy}")


def interval(node: Node) -> tuple[float, float] | None:
    """The ends of `low..high`, or None if the node is not written as an interval."""
    low, dots, high = node.text.partition("..")
    if not dots:
        return None
    if high.startswith("."):
        raise node.error(f"{quoted(node.text)} has three dots; write two, and a digit on each side: 0..0.5")
    ends = [
        number(Node(node.file, node.mark, end)) if end.strip() else open_end
        for end, open_end in ((low, -inf), (high, inf))
    ]
    if ends == [-inf, inf]:
        raise node.error("'..' takes in every number; give it at least one end, as in 0.5..")
    if ends[0] > ends[1]:
        raise node.error(f"{quoted(node.text)} is empty; put the lower end first")
    return ends[0], ends[1]
