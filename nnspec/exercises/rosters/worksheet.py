"""What Moodle's grading worksheet says. Its headings may be in any language, but keep their order.

Identifier, name (not when blind), other details, Status, Group, Marker, Grade, Maximum or Scale,
workflow state, Grade can be changed, Last modified. Group, Marker and the state may be absent.
"""

import re
from collections.abc import Iterable

from nnspec.exercises.rosters.sheets import PLAIN_NUMBER, Sheet

_NAME_COLUMN = 1
_NOT_IN_FILE_NAMES = re.compile(r"""amp;|[&<>"`|':\\/]""")  # R&D is written as Ramp;D
_GROUP_HEADINGS = ("group", "小组", "群組", "모둠", "그룹")
_STATUS_HEADINGS = ("status", "statut", "estado", "状态", "狀態", "상태")
_BEFORE_A_REMARK = " - "  # as in "Submitted for grading - 2 days late"
_SUBMITTED = re.compile(
    r"submitted|zur bewertung|remis pour|enviado para"
    r"|已[经經]?(提交|繳交)|채점을 위해 제출|제출 ?(완료|됨)",
    re.IGNORECASE,
)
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
    """`names` are the download's. Without a heading that we know, they show which column it is."""
    if (named := sheet.find(*_GROUP_HEADINGS)) is not None:
        return named
    if sheet.find("grade") is not None:  # the headings are English, so there are no groups
        return None
    in_download = {in_file_name(name) for name in names}
    if _has_any_of(sheet, _NAME_COLUMN, in_download):  # people, and one of them may be a marker
        return None
    grade = grade_column(sheet)
    for column in (grade - 1, grade - 2):  # Marker may stand between
        if column > _NAME_COLUMN and _has_any_of(sheet, column, in_download):
            return column
    return None


def statuses(sheet: Sheet, group: int | None) -> list[str]:
    """Each row's status, without the remarks that follow it."""
    cells = sheet.cells(_status_column(sheet, group))
    return [cell.partition(_BEFORE_A_REMARK)[0].strip() for cell in cells]


def submitted_among(found: set[str]) -> set[str]:
    """Of the submissions' statuses, those that say "submitted".

    A status that we do not know counts only if all have it, apart from the drafts.
    """
    possible = {status for status in found if not _NOT_SUBMITTED.search(status)}
    if len(possible) == 1:
        return possible
    return {status for status in possible if _SUBMITTED.match(status)}


def in_file_name(group: str) -> str:
    """A group's name as Moodle writes it in a download."""
    cleaned = _NOT_IN_FILE_NAMES.sub("", group).replace("_", " ")
    return " ".join(cleaned.split())


def _has_any_of(sheet: Sheet, column: int, names: set[str]) -> bool:
    return any(in_file_name(cell) in names for cell in sheet.cells(column))


def _status_column(sheet: Sheet, group: int | None) -> int:
    if (named := sheet.find(*_STATUS_HEADINGS)) is not None:
        return named
    if group is not None:
        return group - 1
    grade = grade_column(sheet)
    # Marker comes with a workflow, whose state is a remark on every status.
    has_marker = all(_BEFORE_A_REMARK in cell for cell in sheet.cells(grade - 2))
    return grade - 2 if has_marker else grade - 1


def _is_out_of_a_number(sheet: Sheet, column: int) -> bool:
    """Whether it holds only numbers, and the next column has the same number in every row."""
    maxima = set(sheet.cells(column + 1))
    numbers = [*maxima, *filter(None, sheet.cells(column))]
    is_scale = sheet.header[column + 1] == "Scale"
    return len(maxima) == 1 and not is_scale and all(map(PLAIN_NUMBER.fullmatch, numbers))
