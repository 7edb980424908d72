"""The text that Octave's `save` writes by default: `# key: value` lines, then a variable's numbers."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import chain
from math import prod
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nnspec.formats.arrays.formats import Arrays, Budget, Stored, Unusable, cell_array

_MAX_DEPTH = 32
_START = re.compile(r"^# name: (.*)\n# type: (?:global )?(.*)\n", re.MULTILINE)
_STRING = re.compile(r"\n?(?:# elements: \d+\n)?# length: (\d+)\n")
_KEY = re.compile(r"# (\w+): *(.*)\n")
_NUMERIC = re.compile(r"bool|((float|bool|u?int\d+) )?(scalar|matrix)")


class _Entry(NamedTuple):
    name: str
    kind: str
    body: str
    texts: list[str]


def read(path: Path, limit: int) -> Arrays:
    # Octave counts a string's length in bytes, and Latin-1 has one character for each.
    text = path.read_text(encoding="utf-8-sig", errors="surrogateescape")
    text = text.encode(errors="surrogateescape").decode("latin-1")
    variables: dict[str, Arrays] = {}  # save -append may give a name again, which replaces all of its parts
    budget = Budget(limit)
    if not text.endswith("\n"):
        raise ValueError("the last number may have lost digits")
    entries = deque(_entries(text))
    while entries:
        name = _next_name(entries, is_cell=False)
        variables[name] = _variable(name, entries, budget, 0)
    return {name: array for arrays in variables.values() for name, array in arrays.items()}


def _entries(text: str) -> Iterator[_Entry]:
    start = _START.search(text)
    while start:
        end, texts = start.end(), []
        while start[2].endswith("string") and (string := _STRING.match(text, end)):
            end = string.end() + int(string[1])  # stepped over, since it may look like an entry
            texts.append(_decoded(text[string.end() : end]).rstrip(" "))
        following = _START.search(text, end)
        body = text[start.end() : following.start() if following else None]
        yield _Entry(_decoded(start[1]), start[2], body, texts)
        start = following


def _decoded(text: str) -> str:
    return text.encode("latin-1").decode(errors="replace")


def _next_name(entries: deque[_Entry], is_cell: bool) -> str:
    """Only cells are unnamed. So a miscounted entry is noticed, and cannot shift those after it."""
    if (entries[0].name == "<cell-element>") != is_cell:
        raise ValueError("an entry is out of place")
    return entries[0].name


def _variable(name: str, entries: deque[_Entry], budget: Budget, depth: int) -> Arrays:
    """The next variable. The parts of a struct or a cell array follow it, as entries of their own."""
    _, kind, body, texts = entries.popleft()
    budget.spend(0)
    if depth > _MAX_DEPTH:
        raise ValueError("nested too deep")
    if texts:
        budget.spend(4 * len(texts) * max(map(len, texts)))
        return {name: np.array(texts, dtype=str)}
    keys, shape, rest = _heading(body)
    if kind == "lazy_index":  # what find and sort return: a matrix, in an entry of its own
        return _variable(name, entries, budget, depth + 1)
    if kind == "cell":
        cells = []
        for i in range(prod(shape)):
            _next_name(entries, is_cell=True)
            cells.append(_variable(f"{name}{{{i + 1}}}", entries, budget, depth + 1))
        return cell_array(name, shape, cells)
    if kind in ("scalar struct", "struct"):
        arrays: Arrays = {}
        for _ in range(int((keys | _heading(rest)[0])["length"])):
            arrays |= _variable(f"{name}.{_next_name(entries, is_cell=False)}", entries, budget, depth + 1)
        return arrays
    if kind in ("range", "double_range"):
        return {name: _range(rest, budget)}
    if kind.endswith("diagonal matrix") and "complex" not in kind:
        budget.spend(8 * prod(shape))
        array = np.zeros(shape)
        array[np.diag_indices(min(shape))] = _numbers(rest, budget).reshape(min(shape))
        return {name: array}
    if _NUMERIC.fullmatch(kind):
        return {name: _numbers(rest, budget).reshape(shape, order="F" if "ndims" in keys else "C")}
    if not kind.endswith("string") and (parts := re.search(r"^# length: (\d+)$", body, re.MULTILINE)):
        for _ in range(int(parts[1])):  # an object's fields or a function's values, which are no variables
            _variable(name, entries, budget, depth + 1)
    return {name: Unusable(f"of type {kind}"[:60])}


def _heading(body: str) -> tuple[dict[str, str], tuple[int, ...], str]:
    """The keys above the numbers, the shape that they give, and the text that follows."""
    keys, end = {}, 0
    while found := _KEY.match(body, end):
        keys[found[1]], end = found[2], found.end()
    rest = body[end:]
    if "ndims" in keys:
        line, _, rest = rest.partition("\n")
        sizes = line.split()
    else:
        sizes = [keys[key] for key in ("rows", "columns") if key in keys]
    if not all(size.strip().isdecimal() for size in sizes):
        raise ValueError("a size is a whole number")
    return keys, tuple(map(int, sizes)), rest


def _numbers(text: str, budget: Budget) -> Stored:
    lines = (line.partition("#")[0].split() for line in text.replace("NA", "NaN").splitlines())
    numbers = np.fromiter(map(float, chain.from_iterable(lines)), np.float64)
    budget.spend(numbers.nbytes)
    return numbers


def _range(text: str, budget: Budget) -> Stored:
    """Octave stores `1:10` as its base, limit and increment."""
    base, limit, increment = map(float, _numbers(text, budget)[:3])
    length = max(0, int((limit - base) / increment + 1e-10) + 1) if increment else 0
    budget.spend(8 * length)
    return base + increment * np.arange(length)[None]
