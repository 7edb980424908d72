"""Which columns of a roster get the marks, and what each is out of."""

import re
from collections import Counter
from dataclasses import dataclass

from nnspec.exercises.downloads.systems import BLACKBOARD, CANVAS, MOODLE
from nnspec.exercises.lab import Lab, Task, folded
from nnspec.exercises.rosters import worksheet
from nnspec.exercises.rosters.sheets import BLACKBOARD_ENDING, CANVAS_ENDING, PLAIN_NUMBER, Sheet
from nnspec.words import exact, listed, quoted

# What a course system writes in a cell that has no mark yet.
NO_MARK = re.compile(
    r"-?|needs (grading|marking)|in progress|需要评分|进行中|채점 필요|진행 중", re.IGNORECASE
)
EXCUSED = ("ex", "exempt", "n/a")

_MARK_HEADINGS = ("grade", "mark", "points", "score", "成绩", "성적", "점수")
_CALCULATED = re.compile(r"(weighted )?total \[|.*\[.*up to", re.IGNORECASE)  # Blackboard's sums
# Total Pts: 7 Score
_OUT_OF_POINTS = re.compile(r"[^:：]+[:：] *(?P<number>[\d.,]+) *(Score|分数|分數|점수)")
_PERCENT_SIGN = re.compile(r"(?<!\d)[%％]")  # "Lab (10%)" gives a weight, and no unit
_IN_POINTS = re.compile(r"-?[\d.,]+")

_WITH_BOTH_SIGNS = re.compile(r"\d{1,3}(,\d{3})+\.\d+|\d{1,3}(\.\d{3})+,\d+")  # 1,000.5 or 1.000,5
_AMBIGUOUS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")  # 1,000 or 1.000
_DECIMAL_COMMA = re.compile(r"\d,\d\d?$")


@dataclass(frozen=True)
class Column:
    """It gets the points of `tasks`. `maximum` is None where the roster states none."""

    index: int
    tasks: tuple[Task, ...]
    maximum: float | None
    has_decimal_comma: bool

    def written(self, mark: float) -> str:
        text = exact(mark)
        return text.replace(".", ",") if self.has_decimal_comma else text


def choose_columns(sheet: Sheet, lab: Lab, assignment: str, named: str | None) -> list[Column]:
    """`assignment` is the download's name for it, if any, and `named` is the lecturer's."""
    if named:
        chosen = {_named_column(sheet, named): lab.tasks}
    elif assignment and sheet.system == BLACKBOARD:
        chosen = {_named_column(sheet, assignment): lab.tasks}
    else:
        chosen = _column_for_each(sheet, lab) or {_column_for_lab(sheet, lab): lab.tasks}
    return [_column(sheet, index, tasks) for index, tasks in chosen.items()]


def number_in(cell: str) -> float | None:
    """None if it is no number, and also for `1,000`, which may be one or a thousand."""
    cell = cell.strip()
    if _AMBIGUOUS.fullmatch(cell):
        return None
    if _WITH_BOTH_SIGNS.fullmatch(cell):
        thousands = "," if cell.index(",") < cell.index(".") else "."
        cell = cell.replace(thousands, "")
    if not PLAIN_NUMBER.fullmatch(cell):
        return None
    return float(cell.replace(",", "."))


def _open_columns(sheet: Sheet) -> list[int]:
    """Those that may get marks: a system's assignments, or any column of an own list."""
    headings = list(enumerate(sheet.header))
    if sheet.system == MOODLE:
        return [worksheet.grade_column(sheet)]
    if sheet.system == CANVAS:
        return [i for i, text in headings if CANVAS_ENDING.search(text)]
    if sheet.system == BLACKBOARD:
        graded = [(i, text) for i, text in headings if BLACKBOARD_ENDING.search(text)]
        return [i for i, text in graded if not _CALCULATED.match(text)]
    return [i for i, _ in headings]


def _title(sheet: Sheet, column: int) -> str:
    """The heading, without what a system adds to it."""
    heading = sheet.header[column]
    if sheet.system == CANVAS:
        return CANVAS_ENDING.sub("", heading)
    if sheet.system == BLACKBOARD:
        return BLACKBOARD_ENDING.sub("", heading)
    return heading


def _called(sheet: Sheet, name: str) -> list[int]:
    """The open columns with exactly this heading; or else those with this title."""
    columns = _open_columns(sheet)
    exactly = [i for i in columns if sheet.header[i] == name]
    return exactly or [i for i in columns if _key(_title(sheet, i)) == _key(name)]


def _key(title: str) -> str:
    """`Lab 1` is `lab1`, but `Lab 1.1` is not `Lab 11`."""
    return re.sub(r"(?<!\d) | (?!\d)", "", folded(title))


def _named_column(sheet: Sheet, name: str) -> int:
    return _only(sheet, _called(sheet, name))


def _column_for_each(sheet: Sheet, lab: Lab) -> dict[int, tuple[Task, ...]]:
    """Empty, unless every exercise has one column with its name."""
    tasks_of = {}
    for column in _open_columns(sheet):
        title = _title(sheet, column)
        if lab.is_a_name(title):
            tasks_of[column] = tuple(lab.named_in(title))
    one_each = Counter((task,) for task in lab.tasks)
    return tasks_of if Counter(tasks_of.values()) == one_each else {}


def _column_for_lab(sheet: Sheet, lab: Lab) -> int:
    """The one column for the lab's total. An own list that has none gets a new one."""
    if called := _called(sheet, lab.name):
        return _only(sheet, called)
    if sheet.system:
        return _only(sheet, _open_columns(sheet))

    for_marks = [i for i, text in enumerate(sheet.header) if folded(text) in _MARK_HEADINGS]
    if for_marks:
        # An empty column may be meant for these marks just as well.
        empty = [i for i, text in enumerate(sheet.header) if text and not any(sheet.cells(i))]
        return _only(sheet, sorted({*for_marks, *empty}))
    for row in sheet.rows:
        row.append("")
    sheet.header[-1] = lab.name
    return len(sheet.header) - 1


def _only(sheet: Sheet, columns: list[int]) -> int:
    if len(columns) == 1:
        return columns[0]
    if headings := listed(quoted(sheet.header[i]) for i in _open_columns(sheet)):
        raise sheet.refusal(f"which column gets the marks? Give --column one of {headings}")
    remedy = f"create it in {sheet.system}, and export the roster again"
    raise sheet.refusal(f"no column is an assignment's; {remedy}")


def _column(sheet: Sheet, index: int, tasks: tuple[Task, ...]) -> Column:
    stated = _stated_maximum(sheet, index)
    maximum = number_in(stated)
    has_unclear_maximum = stated != "" and maximum is None
    if has_unclear_maximum or not _holds_points(sheet, index):
        cause = f"{quoted(sheet.header[index])} is not clearly in points"
        remedy = "add a column for points, and name it with --column"
        if sheet.system:
            remedy = f"make {sheet.system} show it as points, and export the roster again"
        raise sheet.refusal(f"{cause}; {remedy}")
    has_comma = any(_DECIMAL_COMMA.search(cell) for cell in [stated, *sheet.cells(index)])
    return Column(index, tasks, maximum, has_comma)


def _stated_maximum(sheet: Sheet, column: int) -> str:
    """As the sheet writes it, or "" if it states none."""
    if sheet.system == MOODLE:
        return sheet.cells(column + 1)[0]
    if sheet.system == CANVAS:
        return _points_possible(sheet, column)
    return _maximum_in_heading(sheet.header[column])


def _points_possible(sheet: Sheet, column: int) -> str:
    """Canvas has it in a row with a name, in any language, but with no ID."""
    for row in sheet.rows[1:]:
        if row[0].strip() and not row[sheet.id_column]:
            return row[column].strip()
    return ""


def _maximum_in_heading(heading: str) -> str:
    """Blackboard's. If it is not in points, all of it is given, and that is no number."""
    ending = BLACKBOARD_ENDING.search(heading)
    if not ending or not ending["maximum"]:
        return ""
    stated = ending["maximum"]
    points = _OUT_OF_POINTS.fullmatch(stated)
    if points is None:
        return stated
    if stated.startswith("Total Pts"):  # in English, a comma parts the thousands
        return re.sub(r",(?=\d{3})", "", points["number"])
    return points["number"]


def _holds_points(sheet: Sheet, column: int) -> bool:
    """An own list shows another unit in the heading, as `Lab (%)`; Canvas in the marks."""
    if not sheet.system:
        return not _PERCENT_SIGN.search(sheet.header[column])
    if sheet.system != CANVAS:
        return True
    marks = [cell for cell in sheet.cells(column) if not NO_MARK.fullmatch(cell)]
    return all(_IN_POINTS.fullmatch(cell) or cell.casefold() in EXCUSED for cell in marks)
