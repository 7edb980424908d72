"""The text that Octave's `save` writes by default: `# key: value` lines, then a variable's numbers."""

import re
from collections import deque
from itertools import chain
from math import prod
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nnspec.formats.arrays.formats import DAMAGED, Arrays, Budget, Stored, Unreadable, Unusable, cell_array

_MAX_DEPTH = 32
_START = re.compile(r"^# name: (.*)\n# type: (?:global )?(.*)\n", re.MULTILINE)
_KEY = re.compile(r"# (\w+): *(.*)\n")
_NUMERIC = re.compile(r"bool|((float|bool|u?int\d+) )?(scalar|matrix)")


class _Entry(NamedTuple):
    name: str
    kind: str
    body: str


def read(path: Path) -> Arrays:
    text = path.read_text(encoding="utf-8-sig", errors="replace")  # comments may be in any encoding
    pieces = _START.split(text)[1:]
    entries = deque(map(_Entry, pieces[::3], pieces[1::3], pieces[2::3]))
    arrays: Arrays = {}
    budget = Budget()
    try:
        if not text.endswith("\n"):
            raise ValueError("the last number may have lost digits")
        while entries:
            arrays |= _variable(entries[0].name, entries, budget, 0)
    except (ValueError, LookupError, OverflowError):
        raise Unreadable(DAMAGED) from None
    return arrays


def _variable(name: str, entries: deque[_Entry], budget: Budget, depth: int) -> Arrays:
    """The next variable. The parts of a struct or a cell array follow it, as entries of their own."""
    _, kind, body = entries.popleft()
    budget.spend(0)
    if depth > _MAX_DEPTH:
        raise ValueError("nested too deep")
    keys, shape, rest = _heading(body)
    if kind == "cell":
        cells = [_variable(f"{name}{{{i + 1}}}", entries, budget, depth + 1) for i in range(prod(shape))]
        return cell_array(name, shape, cells)
    if kind in ("scalar struct", "struct"):
        arrays: Arrays = {}
        for _ in range(int(_heading(rest)[0]["length"])):
            arrays |= _variable(f"{name}.{entries[0].name}", entries, budget, depth + 1)
        return arrays
    if kind in ("string", "sq_string") and "elements" in keys:
        return {name: np.array(re.findall(r"^# length: \d+\n(.*?) *$", body, re.MULTILINE), dtype=str)}
    if kind in ("range", "double_range"):
        return {name: _range(rest, budget)}
    if kind.endswith("diagonal matrix") and "complex" not in kind:
        budget.spend(8 * prod(shape))
        array = np.zeros(shape)
        array[np.diag_indices(min(shape))] = _numbers(rest, budget).reshape(min(shape))
        return {name: array}
    if _NUMERIC.fullmatch(kind):
        return {name: _numbers(rest, budget).reshape(shape, order="F" if "ndims" in keys else "C")}
    if kind in ("function handle", "class") and (
        inner := re.search(r"^# length: (\d+)$", body, re.MULTILINE)
    ):
        for _ in range(int(inner[1])):  # captured values, which must not replace variables of the same name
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
