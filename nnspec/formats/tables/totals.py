"""A row of totals or means is no example, and would be counted as one."""

import re
from collections.abc import Iterator

import numpy as np

from nnspec.engine.activations import Array
from nnspec.errors import SpecError
from nnspec.formats.tables.request import Batch
from nnspec.formats.tables.source import Source

_TOTAL = re.compile(
    r"\n *(?:(?:grand |sub-?)?totals?|[合总總小] *[计計]|[합총소] *계|총합)[ :：]*(?=\n)", re.I
)
# These are also ordinary values, as in poor, average, good. So they count only once, and in the last row.
_SUMMARY = re.compile(
    r"(sum|summe|gesamt|all|mean|average|avg|总和|平均值?|평균|.* total|total .*)[ :：]*", re.I
)
_ROWS_TO_TELL = 4  # with fewer above it, a row is often their sum by chance: 0, 1, 2, 3


def without_totals(source: Source, batches: Iterator[Batch], has_captions: bool) -> Iterator[Batch]:
    """The same batches, less their last column of text if that holds the rows' captions."""
    sums, rows, is_summary = np.zeros(1), 0, False
    for batch in batches:
        if not rows:
            centre = batch.numbers.min(axis=0) / 2 + batch.numbers.max(axis=0) / 2
        if has_captions:
            _, values, codes = batch.texts.pop()
            if _TOTAL.search("\n".join(["", *values, ""])):
                is_total = np.array([bool(_TOTAL.search(f"\n{value}\n")) for value in values])
                raise _error(source, batch.rows[is_total[codes].argmax()])
            is_summary = bool(_SUMMARY.fullmatch(values[codes[-1]].strip())) and codes[-1] not in codes[:-1]
        last, line, rows = batch.numbers[-1].copy(), batch.rows[-1], rows + len(batch.rows)
        with np.errstate(all="ignore"):
            sums = sums + batch.numbers.sum(axis=0)
        yield batch
    is_flat_list = not source.request.numbers and len(last) == 1
    if (rows > 2 and is_summary) or (not is_flat_list and _sums_up(last, sums, rows - 1, centre)):
        raise _error(source, line)


@np.errstate(all="ignore")
def _sums_up(last: Array, sums: Array, above: int, centre: Array) -> bool:
    """Whether the last row is the total or the mean of those above, or the second of two such rows."""
    if above < _ROWS_TO_TELL:
        return False
    multiples = [2.0] if np.abs(last).max() > 1 else []  # `sums` includes the last row
    # Whole numbers are often a mean by chance, and so is the centre after the corners of a grid.
    if len(last) > 1 and (last % 1).any() and not np.allclose(last, centre, atol=0):
        multiples += [above + 1, 2 * above - 1, 2 + 1 / (above - 1)]
    return any(np.allclose(sums / multiple, last, rtol=5e-7, atol=0) for multiple in multiples)


def _error(source: Source, line: int) -> SpecError:
    remedy = "delete it or, if it is a real row, give it another caption and another place"
    return source.error(f"row {line} looks like a total or a mean of other rows; {remedy}", int(line))
