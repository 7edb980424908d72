"""A sheet of students, with each submission's row found and its marks filled in."""

from collections.abc import Iterator
from dataclasses import dataclass

from nnspec.exercises.downloads.systems import BLACKBOARD, CANVAS, MOODLE, Student
from nnspec.exercises.marking.marks import Points, total
from nnspec.exercises.rosters import worksheet
from nnspec.exercises.rosters.columns import EXCUSED, NO_MARK, Column, number_in
from nnspec.exercises.rosters.matching import Rows, match_rows
from nnspec.exercises.rosters.sheets import Sheet
from nnspec.words import exact, listed, quoted

_DECIMALS = 2  # of a scaled mark, as course systems show it
_IF_NONE_MATCH = {
    MOODLE: "download the worksheet of this same assignment",
    CANVAS: "for groups and anonymous work, leave out --roster and type the marks into Canvas",
    BLACKBOARD: "download the Grade Center of this same course",
}
_IF_NO_NAME_MATCHES = "put their names, as written here, in a column called name, id or username"


@dataclass
class Roster:
    """`scale` says whether the marks are scaled to each column's maximum."""

    sheet: Sheet
    columns: list[Column]
    rows: Rows
    scale: bool

    def fill(self, points: dict[Student, Points], replace_marks: bool) -> list[str]:
        """Fills in the marks, and gives what the lecturer should know."""
        notes: list[str] = []
        for column in self.columns:
            notes += self._about(column)
            for student in self.rows:
                notes += self._fill_in(student, points[student], column, replace_marks)
        return [*notes, *self._unmatched(points)]

    def _fill_in(
        self, student: Student, points: Points, column: Column, replace_marks: bool
    ) -> list[str]:
        earned = [points[task] for task in column.tasks]
        mark = self._scaled(total(earned), column)
        if None in earned:
            return [f"Not filled in until you have looked: {student}, with {exact(mark)} so far."]
        notes = []
        rows = self.rows[student]
        for row in rows:
            cells = self.sheet.people[row]
            old = cells[column.index].strip()
            if _may_overwrite(old, replace_marks):
                cells[column.index] = column.written(mark)
            elif number_in(old) != mark:
                who = str(student) if len(rows) == 1 else self._name(row)
                notes.append(_kept_note(old, who, mark))
        return notes

    def _about(self, column: Column) -> Iterator[str]:
        yield f"The marks go in the column {quoted(self.sheet.header[column.index])}."
        if column.maximum is not None and column.maximum != _worth(column):
            how = "They are scaled" if self.scale else "To scale them, add --scale"
            out_of = f"It is out of {column.maximum:g}, but the marks are out of {_worth(column):g}"
            yield f"{out_of}. {how}."

    def _scaled(self, earned: float, column: Column) -> float:
        if self.scale and column.maximum and earned:
            return round(earned * column.maximum / _worth(column), _DECIMALS)
        return earned

    def _unmatched(self, points: dict[Student, Points]) -> Iterator[str]:
        strangers = [student for student in points if student not in self.rows]
        taken = {row for rows in self.rows.values() for row in rows}
        label = "No submission matched" if strangers else "No submission"
        for row in range(len(self.sheet.people)):
            if row not in taken:
                yield f"{label}: {self._name(row)}"
        for student in strangers:
            earned = exact(total(points[student].values()))
            yield f"Matches no single row of the roster: {student}, who earned {earned}."

    def _name(self, row: int) -> str:
        """A row's first cells, which say who it is."""
        width = max(2, self.sheet.id_column + 1)
        first_cells = self.sheet.people[row][:width]
        marks = {column.index for column in self.columns}
        return ", ".join(cell for i, cell in enumerate(first_cells) if cell and i not in marks)


def match_roster(
    sheet: Sheet,
    columns: list[Column],
    students: list[Student],
    scale: bool,
) -> Roster:
    """Refuses what cannot be filled in rightly, and gives each of Moodle's drafts its doubt."""
    for column in columns:
        if scale and not column.maximum:
            heading = quoted(sheet.header[column.index])
            raise sheet.refusal(f"{heading} has no maximum to scale to; leave out --scale")
    rows = match_rows(sheet, students, [column.index for column in columns])
    if not rows:
        remedy = _IF_NO_NAME_MATCHES
        if sheet.system and sheet.system == students[0].system:
            remedy = _IF_NONE_MATCH[sheet.system]
        names = listed((quoted(str(student)) for student in students), 3)
        raise sheet.refusal(f"no row is certain for any submission ({names}); {remedy}")
    if sheet.system == MOODLE:
        _doubt_drafts(sheet, rows)
    return Roster(sheet, columns, rows, scale)


def _doubt_drafts(sheet: Sheet, rows: Rows) -> None:
    group = worksheet.group_column(sheet, (student.name for student in rows))
    statuses = worksheet.statuses(sheet, group)
    of_submissions = {statuses[row] for own in rows.values() for row in own}
    submitted = worksheet.submitted_among(of_submissions)
    remedy = "" if submitted else "; if that means submitted, use the worksheet in English"
    for student, own in rows.items():
        for row in own:
            if statuses[row] not in submitted:
                student.doubt = f"its status in Moodle is {quoted(statuses[row])}{remedy}"


def _may_overwrite(cell: str, replace_marks: bool) -> bool:
    """A student who is excused stays so."""
    if NO_MARK.fullmatch(cell):
        return True
    return replace_marks and cell.casefold() not in EXCUSED


def _worth(column: Column) -> float:
    """The most that a student can earn in this column, before any scaling."""
    return total(task.points for task in column.tasks)


def _kept_note(old: str, who: str, mark: float) -> str:
    remedy = "" if old.casefold() in EXCUSED else "; --replace-marks changes it"
    return f"Kept {old} for {who}, who earned {exact(mark)}{remedy}."
