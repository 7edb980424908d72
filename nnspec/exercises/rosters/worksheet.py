"""What Moodle's grading worksheet says. Its headings may be in any language, but keep their order.

Identifier, name (not when blind), other details, Status, Group, Marker, Grade, Maximum or Scale,
workflow state, Grade can be changed, Last modified. Group, Marker and the state may be absent.
"""

import re
from collections.abc import Iterable

from nnspec.exercises.rosters.sheets import Sheet

_NAME_COLUMN = 1
_NUMBER = re.compile(r"\d+([.,]\d+)?")
_NOT_IN_FILE_NAMES = re.compile(r"""[&<>"`|':\\/]""")
_STATUS_HEADINGS = ("status", "statut", "estado", "状态", "狀態", "상태")
# Translations of "Draft (not submitted)" keep its brackets, and no other status has any.
_NOT_SUBMITTED = re.compile(r"[)）]$|^(draft|reopened|no submission|草稿|초안)", re.IGNORECASE)


def grade_column(sheet: Sheet) -> int:
    """Grade is followed by its maximum. Last modified stands three or four columns after Grade."""
    columns = range(1, len(sheet.header) - 1)
    named = sheet.find("grade")
    if named is not None and named in columns:
        found = [named]
    else:
        found = [i for i in columns if sheet.has_times(i + 3) or sheet.has_times(i + 4)]
    found = [i for i in found if _is_out_of_a_number(sheet, i)]
    if len(found) != 1:
        remedy = "set the assignment's grade type to Point, and download the worksheet again"
        raise sheet.refusal(f"this worksheet has a scale, or no maximum grade; {remedy}")
    return found[0]


def group_column(sheet: Sheet, names: Iterable[str]) -> int | None:
    """`names` are the download's. Without an English heading, they show which column it is."""
    if (named := sheet.find("group")) is not None:
        return named
    if sheet.find("grade") is not None:  # the headings are English, so there are no groups
        return None
    grade = grade_column(sheet)
    in_download = {in_file_name(name) for name in names}
    for column in (grade - 1, grade - 2):  # Marker may stand between
        if column <= _NAME_COLUMN:
            break
        cells = {row[column] for row in sheet.people if row[column] != row[_NAME_COLUMN]}
        if any(in_file_name(cell) in in_download for cell in cells):
            return column
    return None


def status_columns(sheet: Sheet, group: int | None) -> list[int]:
    """Status. If no heading that we know names it, all the columns where it can stand."""
    if (named := sheet.find(*_STATUS_HEADINGS)) is not None:
        return [named]
    end = grade_column(sheet) if group is None else group
    start = min(_NAME_COLUMN + 1, end - 1)  # a blind worksheet has no name
    return list(range(start, end))


def is_submitted(status: str) -> bool:
    """Remarks such as "2 days late" follow the status, after a dash."""
    without_remarks = status.partition(" - ")[0].strip()
    return not _NOT_SUBMITTED.search(without_remarks)


def in_file_name(group: str) -> str:
    """A group's name as Moodle writes it in a download."""
    cleaned = _NOT_IN_FILE_NAMES.sub("", group).replace("_", " ")
    return " ".join(cleaned.split())


def _is_out_of_a_number(sheet: Sheet, column: int) -> bool:
    """Whether it holds only numbers, and the next column has the same number in every row."""
    maxima = set(sheet.cells(column + 1))
    numbers = [*maxima, *filter(None, sheet.cells(column))]
    is_scale = sheet.header[column + 1] == "Scale"
    return len(maxima) == 1 and not is_scale and all(map(_NUMBER.fullmatch, numbers))
