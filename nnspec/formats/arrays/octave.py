"""The text that Octave's `save` writes by default: `# key: value` lines, and then numbers."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import chain
from math import prod
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nnspec.formats.arrays.stored import Arrays, Stored, cell_array, of_type
from nnspec.formats.limits import CHARACTER_BYTES, FLOAT64_BYTES, MAX_DEPTH, Budget

_START = re.compile(r"^# name: (?P<name>.*)\n# type: (?:global )?(?P<kind>.*)\n", re.MULTILINE)
_LENGTH = re.compile(r"^# length: (\d+)$", re.MULTILINE)
_STRING = re.compile(r"\n?(?:# elements: \d+\n)?# length: (\d+)\n")
_KEY = re.compile(r"# (\w+): *(.*)\n")
_NUMERIC = re.compile(r"bool|((float|bool|u?int\d+) )?(scalar|matrix)")


class _Entry(NamedTuple):
    """All from one `# name:` line to the next. `texts` has the rows of a string."""

    name: str
    kind: str
    body: str
    texts: list[str]


def read(path: Path, limit: int) -> Arrays:
    # Octave counts a string's length in bytes, and Latin-1 has one character for each.
    text = path.read_text(encoding="utf-8-sig", errors="surrogateescape")
    text = text.encode(errors="surrogateescape").decode("latin-1")
    if not text.endswith("\n"):
        raise ValueError("the last number may have lost digits")

    budget = Budget(limit)
    entries = deque(_entries(text))
    # save -append may give a name again, which replaces all parts of that variable.
    variables: dict[str, Arrays] = {}
    while entries:
        name = _next_name(entries, is_cell=False)
        variables[name] = _variable(name, entries, budget, depth=0)
    return {name: array for arrays in variables.values() for name, array in arrays.items()}


def _entries(text: str) -> Iterator[_Entry]:
    start = _START.search(text)
    while start:
        end = start.end()
        texts: list[str] = []
        if start["kind"].endswith("string"):
            texts, end = _strings(text, end)  # stepped over, since they may look like entries
        following = _START.search(text, end)
        body_end = following.start() if following else len(text)
        body = text[start.end() : body_end]
        yield _Entry(_decoded(start["name"]), start["kind"], body, texts)
        start = following


def _strings(text: str, position: int) -> tuple[list[str], int]:
    """The rows of the string that starts here, and where they end."""
    rows = []
    while heading := _STRING.match(text, position):
        position = heading.end() + int(heading[1])
        row = text[heading.end() : position]
        rows.append(_decoded(row).rstrip(" "))
    return rows, position


def _decoded(text: str) -> str:
    return text.encode("latin-1").decode(errors="replace")


def _next_name(entries: deque[_Entry], is_cell: bool) -> str:
    """Only cells are unnamed. Checking that catches a wrong count, which would shift the rest."""
    is_unnamed = entries[0].name == "<cell-element>"
    if is_unnamed != is_cell:
        raise ValueError("an entry is out of place")
    return entries[0].name


def _variable(name: str, entries: deque[_Entry], budget: Budget, depth: int) -> Arrays:
    """The next variable. The parts of a struct or a cell array follow it as further entries."""
    _, kind, body, texts = entries.popleft()
    budget.spend(0)
    if depth > MAX_DEPTH:
        raise ValueError("nested too deep")
    if texts:
        longest = max(map(len, texts))
        budget.spend(CHARACTER_BYTES * len(texts) * longest)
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
        later_keys, _, _ = _heading(rest)  # the count of fields may follow the line of sizes
        keys |= later_keys
        for _ in range(int(keys["length"])):
            field = _next_name(entries, is_cell=False)
            arrays |= _variable(f"{name}.{field}", entries, budget, depth + 1)
        return arrays
    if kind in ("range", "double_range"):
        return {name: _range(rest, budget)}
    if kind.endswith("diagonal matrix") and "complex" not in kind:
        return {name: _diagonal(rest, shape, budget)}
    if _NUMERIC.fullmatch(kind):
        by_column = "ndims" in keys
        return {name: _numbers(rest, budget).reshape(shape, order="F" if by_column else "C")}

    # An object's fields or a function's values follow it. They are no variables, so drop them.
    length = _LENGTH.search(body)
    if length and not kind.endswith("string"):
        for _ in range(int(length[1])):
            _variable(name, entries, budget, depth + 1)
    return {name: of_type(kind)}


def _heading(body: str) -> tuple[dict[str, str], tuple[int, ...], str]:
    """The keys above the numbers, the shape that they give, and the text that follows."""
    keys = {}
    end = 0
    while found := _KEY.match(body, end):
        key, value = found.groups()
        keys[key] = value
        end = found.end()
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
    lines = text.replace("NA", "NaN").splitlines()
    uncommented = (line.partition("#")[0] for line in lines)
    words = chain.from_iterable(map(str.split, uncommented))
    numbers = np.fromiter(map(float, words), np.float64)
    budget.spend(numbers.nbytes)
    return numbers


def _range(text: str, budget: Budget) -> Stored:
    """Octave stores `1:10` as its base, limit and increment."""
    base, limit, increment = map(float, _numbers(text, budget)[:3])
    length = 0
    if increment:
        steps = (limit - base) / increment + 1e-10  # so that rounding cannot lose the last step
        length = max(0, int(steps) + 1)
    budget.spend(FLOAT64_BYTES * length)
    row = base + increment * np.arange(length)
    return row.reshape(1, length)


def _diagonal(text: str, shape: tuple[int, ...], budget: Budget) -> Stored:
    """Octave stores only the diagonal of a matrix such as `eye(3)`."""
    budget.spend(FLOAT64_BYTES * prod(shape))
    matrix = np.zeros(shape)
    length = min(shape)
    matrix[np.diag_indices(length)] = _numbers(text, budget).reshape(length)
    return matrix
