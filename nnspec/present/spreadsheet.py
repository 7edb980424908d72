"""CSV for a spreadsheet, in which users' text stays text."""

import csv
import io
import re
from collections.abc import Iterable

FILE_ENCODING = "utf-8-sig"  # without the mark, Excel reads a file in the local encoding

_NEEDS_QUOTES = re.compile('[,"\n]')
_SIGN = r"[=+\-@＝＋－＠]"  # a formula starts with one of these
_MAY_NEED_CARE = re.compile(rf"{_SIGN}|\r")

# A spreadsheet that splits at semicolons or tabs starts a new cell after each, whatever the quotes.
_START_OF_CELL = r"(^|[;\t\n])"
_BEFORE_A_SIGN = rf'(?=[\s"]*{_SIGN})'
_SIGNED_NUMBER = r"[+-][0-9]*[.,]?[0-9]+(?:[eE][+-]?[0-9]+)?"
_NOT_JUST_A_NUMBER = rf"(?! *{_SIGNED_NUMBER} *(?:;|\Z))"
_FORMULA = re.compile(_START_OF_CELL + _BEFORE_A_SIGN + _NOT_JUST_A_NUMBER)


def as_text(cells: Iterable[str]) -> list[str]:
    """The cells, with an apostrophe before whatever a spreadsheet would run. Numbers get none."""
    cells = list(cells)
    if not _MAY_NEED_CARE.search("".join(cells)):  # one search for the whole row is quicker
        return cells
    return [_FORMULA.sub(r"\1'", cell.replace("\r", "\n")) for cell in cells]


def as_cells(cells: Iterable[str]) -> list[str]:
    """As `as_text`, with the quotes that CSV needs, so that commas can simply join the cells."""
    cells = as_text(cells)
    if not _NEEDS_QUOTES.search("".join(cells)):
        return cells
    return [_quoted_if_needed(cell) for cell in cells]


def _quoted_if_needed(cell: str) -> str:
    if not _NEEDS_QUOTES.search(cell):
        return cell
    return csv_lines([[cell]]).removesuffix("\n")


def csv_lines(rows: Iterable[Iterable[object]]) -> str:
    """Users' text must have been through `as_text`."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()
