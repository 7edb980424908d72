"""The marks as a CSV file: a table of our own, or the course system's sheet."""

import csv
from dataclasses import dataclass, field
from pathlib import Path

from nnspec.marking.lab import Lab
from nnspec.marking.marks import Mark, Marked, Points, State, total
from nnspec.marking.roster import Roster
from nnspec.marking.systems import Student
from nnspec.present.spreadsheet import FILE_ENCODING, as_text
from nnspec.words import exact
from nnspec.writing import replacing


def points_text(mark: Mark) -> str:
    return mark.state if mark.points is None else exact(mark.points)


def claims_text(mark: Mark) -> str:
    """Excel would take 5/7 for a date."""
    return f"{sum(map(bool, mark.results)):,} of {len(mark.results):,}"


@dataclass
class Gradebook:
    lab: Lab
    roster: Roster | None
    points: dict[Student, Points] = field(default_factory=dict)
    _rows: list[list[str]] = field(default_factory=list)

    def add(self, marked: Marked) -> None:
        student, marks = marked.student, marked.marks
        self.points[student] = marked.points
        cells = [student.name, student.id]
        for mark in marks:
            is_judged = mark.state in (State.PASSED, State.FAILED)
            cells += ["" if mark.points is None else exact(mark.points)]
            cells += [claims_text(mark) if is_judged else mark.state]
        notes = ["late"] * student.is_late + ["to look at"] * (None in marked.points.values())
        self._rows.append([*cells, exact(total(marked.points.values())), ", ".join(notes)])

    def write(self, path: Path) -> None:
        headings = [heading for task in self.lab.tasks for heading in (task.name, f"{task.name} claims")]
        rows = [["student", "id", *headings, "total", "notes"], *self._rows]
        sheet = self.roster or Roster(path, rows, ",", FILE_ENCODING)
        is_quoted = (sheet.system, sheet.separator) == ("Blackboard", ",")  # its help asks for that
        with (
            replacing(path) as draft,
            draft.open("w", encoding=sheet.encoding, errors="replace", newline="") as file,
        ):
            writer = csv.writer(
                file, delimiter=sheet.separator, quoting=csv.QUOTE_ALL if is_quoted else csv.QUOTE_MINIMAL
            )
            writer.writerows(map(_safe, sheet.rows))


def _safe(row: list[str]) -> list[str]:
    """Moodle writes a lone dash for no date, and must get it back."""
    return [cell if cell == "-" else text for cell, text in zip(row, as_text(row), strict=True)]
