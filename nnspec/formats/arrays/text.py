"""One array as delimited text, with a row on each line."""

from pathlib import Path

import numpy as np

from nnspec.formats.arrays.formats import Arrays, Budget
from nnspec.formats.tables.layout import Top
from nnspec.formats.tables.stream import read_table


def read(path: Path) -> Arrays:
    budget, blocks = Budget(), []
    for batch in read_table(path, Top.for_matrix):
        budget.spend(batch.numbers.nbytes)
        blocks.append(batch.numbers)
    # Text cannot tell a flat list from a matrix of one row or one column.
    return {"": np.atleast_1d(np.vstack(blocks).squeeze())}
