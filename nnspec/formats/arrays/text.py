"""One array as delimited text or as a workbook, with a row on each line."""

from pathlib import Path

import numpy as np

from nnspec.errors import Place
from nnspec.formats.arrays.stored import Arrays
from nnspec.formats.limits import Budget
from nnspec.formats.recognize import format_of
from nnspec.formats.tables.request import Request
from nnspec.formats.tables.span import Span
from nnspec.formats.tables.stream import read_table


def read(path: Path, limit: int, rows: Span | None = None) -> Arrays:
    budget = Budget(limit)
    blocks = []
    is_workbook = format_of(path, Place(path)) == "workbook"
    for batch in read_table(path, Request(numbers=(), rows=rows), is_workbook):
        budget.spend(batch.numbers.nbytes)
        blocks.append(batch.numbers)
    # Text cannot tell a flat list from a matrix of one row or one column.
    return {"": np.atleast_1d(np.vstack(blocks).squeeze())}
