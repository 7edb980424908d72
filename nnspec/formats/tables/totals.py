"""A row of totals is no example, and would be counted as one."""

import re
from collections.abc import Iterator

import numpy as np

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
        if has_captions:
            _, values, codes = batch.texts.pop()
            if _TOTAL.search("\n".join(["", *values, ""])):
                is_total = np.array([bool(_TOTAL.search(f"\n{value}\n")) for value in values])
                raise _error(source, batch.rows[is_total[codes].argmax()])
            is_summary = bool(_SUMMARY.fullmatch(values[codes[-1]].strip())) and codes[-1] not in codes[:-1]
        last, line, rows = batch.numbers[-1].copy(), batch.rows[-1], rows + len(batch.rows)
        with np.errstate(all="ignore"):
            sums = sums + batch.numbers.sum(axis=0)
            is_sum = np.abs(last).max() > 1 and (np.abs(sums - last - last) <= 1e-6 * np.abs(last)).all()
        yield batch
    if (rows > 2 and is_summary) or (rows > _ROWS_TO_TELL and is_sum):
        raise _error(source, line)


def _error(source: Source, line: int) -> SpecError:
    remedy = "delete it or, if it is an example, give it another caption and another place"
    return source.error(f"row {line} looks like a total or a mean of other rows; {remedy}", int(line))
