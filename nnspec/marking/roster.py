"""A course system's own sheet of students, with the marks filled in."""

import codecs
import csv
import io
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from nnspec.errors import Place, SpecError
from nnspec.marking.lab import Lab, Task, folded
from nnspec.marking.marks import Points, total
from nnspec.marking.systems import Student
from nnspec.words import exact, listed, quoted

_NUMBER = re.compile(r"\d+([.,]\d+)?")
_PARTICIPANT = re.compile(r"\D+(\d+)")
# What follows an assignment's name in a heading: `Lab 1 (501)`, and `Lab 1 [Total Pts: 7 Score] |501`.
_CANVAS, _BLACKBOARD = re.compile(r" \(\d+\)$"), re.compile(r"( ?\[[^\[]*\])? ?\|\d+$")
_CALCULATED = re.compile(r"(weighted )?total \[|\[.*up to", re.IGNORECASE)
_NO_MARK = re.compile(
    r"-?|needs (grading|marking)|in progress|需要评分|进行中|채점 필요|진행 중", re.IGNORECASE
)
_MARK_HEADINGS = ("grade", "mark", "total", "points", "score", "成绩", "성적", "점수")


@dataclass
class Sheet:
    """Rows of cells, the header first. `system` is Moodle, Canvas or Blackboard, if it is one of theirs."""

    rows: list[list[str]]
    separator: str
    encoding: str
    system: str = ""


@dataclass(kw_only=True)
class Roster(Sheet):
    """`columns` has, for each column to fill, the exercises whose points it gets."""

    path: Path
    columns: dict[int, tuple[Task, ...]] = field(default_factory=dict)

    @property
    def header(self) -> list[str]:
        return self.rows[0]

    @property
    def people(self) -> list[list[str]]:
        """Canvas has rows with no ID above its students, such as Points Possible."""
        return [row for row in self.rows[1:] if (row[1] if self.system == "Canvas" else "".join(row)).strip()]

    def fill(self, points: dict[Student, Points], replace_marks: bool, scale: bool) -> Iterator[str]:
        """Fills in the marks, and yields what the lecturer should know."""
        people, matched = self.people, self._match(list(points))
        for column, tasks in self.columns.items():
            most, worth, factor = self._most(column), total(task.points for task in tasks), 1.0
            point = "," if self._has_commas(column) else "."
            yield f"The marks go in the column {quoted(self.header[column])}."
            if most and worth and most != worth:
                factor, how = (
                    (most / worth, "They are scaled") if scale else (1.0, "To scale them, add --scale")
                )
                yield f"It is out of {most:g}, but the marks are out of {worth:g}. {how}."
            for student, i in matched.items():
                earned, old = [points[student][task] for task in tasks], people[i][column].strip()
                new = exact(round(total(earned) * factor, 2 if scale else 6))
                if None in earned:
                    yield f"Not filled in until you have looked: {student}, with {new} so far."
                elif _NO_MARK.fullmatch(old) or replace_marks:
                    people[i][column] = new.replace(".", point)
                elif _number(old) != float(new):
                    yield f"Kept {old} for {student}, who earned {new}; --replace-marks changes it."
        found = set(matched.values())
        yield from (f"No submission: {self._name(row)}" for i, row in enumerate(people) if i not in found)
        for student in (student for student in points if student not in matched):
            new = exact(total(points[student].values()))
            yield f"Matches no single row of the roster: {student}, who earned {new}."

    def choose_columns(self, lab: Lab, assignment: str, named: str | None) -> None:
        """The one that is named; or one for each exercise; or the one that can be this lab's."""
        titles = [folded(_BLACKBOARD.sub("", _CANVAS.sub("", heading))) for heading in self.header]
        options = self._mark_columns()
        if named:
            options = [i for i, h in enumerate(self.header) if folded(named) in (titles[i], folded(h))]
        elif len(lab.tasks) > 1:
            each = {i: tuple(lab.named_in(title)) for i, title in enumerate(titles) if lab.is_a_name(title)}
            if Counter(task for tasks in each.values() for task in tasks) == Counter(lab.tasks):
                self.columns = each | {i: lab.tasks for i in options if not self.system}
                return
        alike = [i for i in options if titles[i] in (folded(assignment), folded(lab.name))]
        alike = alike or [i for i in options if len(lab.tasks) == 1 and lab.named_in(titles[i])]
        unmarked = [i for i in options if all(_NO_MARK.fullmatch(row[i].strip()) for row in self.people)]
        fitting = [i for i in unmarked if self._most(i) == lab.points]
        chosen = next((found for found in (options, alike, fitting) if len(found) == 1), None)
        if not chosen and (options or named or self.system == "Moodle"):
            headings = listed(quoted(self.header[i]) for i in self._mark_columns() or range(len(titles)))
            raise SpecError.at(
                Place(self.path), f"which column gets the marks? Give --column one of {headings}"
            )
        for row in self.rows if not chosen else ():
            row.append(lab.name if row is self.header else "")
        self.columns = {chosen[0] if chosen else len(self.header) - 1: lab.tasks}

    def _mark_columns(self) -> list[int]:
        if pattern := {"Canvas": _CANVAS, "Blackboard": _BLACKBOARD}.get(self.system):
            return [i for i, h in enumerate(self.header) if pattern.search(h) and not _CALCULATED.search(h)]
        named = [i for i, heading in enumerate(self.header) if folded(heading) in _MARK_HEADINGS]
        # Moodle's headings are translated, but the grade always stands before its maximum.
        return named or [i - 1 for i in self.constant_columns()[-1:] if self.system]

    def constant_columns(self) -> list[int]:
        columns = enumerate(zip(*self.people, strict=True))
        return [i for i, cells in columns if len(set(cells)) == 1 and _NUMBER.fullmatch(cells[0])]

    def _most(self, column: int) -> float | None:
        """What the sheet says that this column is out of."""
        if self.system == "Blackboard":
            found = _NUMBER.search(self.header[column].rpartition("|")[0].partition("[")[2])
            return _number(found[0]) if found else None
        if self.system == "Canvas":
            return next(filter(None, (_number(row[column]) for row in self.rows[1:4] if not row[1])), None)
        return _number("".join(self.people[0][column + 1 : column + 2])) if self.system else None

    def _has_commas(self, column: int) -> bool:
        return any(re.fullmatch(r"\d+,\d\d", cell) for row in self.rows[1:4] for cell in row[column:][:2])

    def _match(self, students: list[Student]) -> dict[Student, int]:
        """By the system's id where both have it, and else by a name or a number that only one row has."""
        by_id, by_cell = defaultdict(set), defaultdict(set)
        marks = {*self._mark_columns(), *self.columns}
        for i, row in enumerate(self.people):
            by_id[self._id(row)].add(i)
            cells = [cell.partition("@")[0] for k, cell in enumerate(row) if k not in marks]
            for cell in (*cells, *map(" ".join, pairwise(cells))):
                for key in _name_keys(cell):
                    by_cell[key].add(i)
        rows = {}
        for student in students:
            names = (student.name, student.id) if student.system == "Blackboard" else (student.name,)
            found = {i for name in names for key in _name_keys(name) for i in by_cell[key]}
            if student.system and student.system == self.system:
                found = by_id[student.id.casefold()]
            if len(found) == 1:
                rows[student] = min(found)
        uses = Counter(rows.values())
        return {student: i for student, i in rows.items() if uses[i] == 1}

    def _id(self, row: list[str]) -> str:
        if self.system == "Moodle":
            return re.sub(r"\D", "", row[0])
        headings = [folded(heading) for heading in self.header]
        username = headings.index("username") if "username" in headings else min(2, len(row) - 1)
        return row[1 if self.system == "Canvas" else username].strip().casefold()

    def _name(self, row: list[str]) -> str:
        return ", ".join(filter(None, row[: 3 if self.system == "Blackboard" else 2]))


def read_roster(path: Path, encoding: str | None) -> Roster:
    content = path.read_bytes()
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # Blackboard's .xls
        encoding = "utf-16"
    elif not encoding or "\ufffd" not in content.decode(errors="replace"):  # it may be meant for the zip
        encoding = "utf-8-sig"
    try:
        text = content.decode(encoding)
        separator = max(",;\t", key=text.lstrip().partition("\n")[0].count)
        rows = [row for row in csv.reader(io.StringIO(text, newline=None), delimiter=separator) if row]
    except (UnicodeError, csv.Error):
        remedy = "export it as CSV, and if Excel has saved it, add --encoding gbk or cp949"
        raise SpecError.at(Place(path), f"this is not a UTF-8 table; {remedy}") from None
    if len(rows) < 2 or any(len(row) > len(rows[0]) for row in rows):
        raise SpecError.at(Place(path), "a roster needs a header, and then a row for each student")
    roster = Roster([row + [""] * (len(rows[0]) - len(row)) for row in rows], separator, encoding, path=path)
    headings = list(map(folded, roster.header))
    if any(map(_BLACKBOARD.search, roster.header)) or headings[:3] == ["last name", "first name", "username"]:
        roster.system = "Blackboard"
    elif headings[1:2] == ["id"] and ("section" in headings or any(map(_CANVAS.search, roster.header))):
        roster.system = "Canvas"
    elif all(_PARTICIPANT.fullmatch(row[0]) for row in roster.people):
        is_moodles = headings[0] == "identifier" or (len(headings) > 4 and roster.constant_columns())
        roster.system = "Moodle" if is_moodles else ""
    return roster


def _name_keys(name: str) -> set[str]:
    """`Kim, Mina` is `Mina Kim` and `kimmina`, but 李明 is not 明李."""
    words = folded(name).split()
    return {"".join(words), " ".join(sorted(words))} - {""}


def _number(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell.strip()) else None
