"""CSV for a spreadsheet, in which users' text stays text."""

import csv
import io
import re
from collections.abc import Iterable

FILE_ENCODING = "utf-8-sig"  # without the mark, Excel reads a file in the local encoding

_NEEDS_QUOTES = re.compile('[,"\n]')
_FORMULA_SIGN = re.compile(r"[=+\-@＝＋－＠\r]")
# A spreadsheet that splits at semicolons or tabs starts a new cell after each, whatever the quotes.
_FORMULA = re.compile(
    r"(^|[;\t\n])(?=[\s\"]*[=+\-@＝＋－＠])(?! *[+-][0-9]*[.,]?[0-9]+(?:[eE][+-]?[0-9]+)? *(?:;|\Z))"
)


def as_text(cells: Iterable[str]) -> list[str]:
    """The cells, with an apostrophe before whatever a spreadsheet would run. Numbers stay as they are."""
    cells = list(cells)
    if not _FORMULA_SIGN.search("".join(cells)):
        return cells
    return [_FORMULA.sub(r"\1'", cell.replace("\r", "\n")) for cell in cells]


def as_cells(cells: Iterable[str]) -> list[str]:
    """As `as_text`, with the quotes that CSV needs, so that the cells can simply be joined by commas."""
    cells = as_text(cells)
    if not _NEEDS_QUOTES.search("".join(cells)):
        return cells
    return [csv_lines([[cell]])[:-1] if _NEEDS_QUOTES.search(cell) else cell for cell in cells]


def csv_lines(rows: Iterable[Iterable[object]]) -> str:
    """Users' text must have been through `as_text`."""
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows(rows)
    return text.getvalue()
