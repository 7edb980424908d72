"""The marks as a CSV file: a table of our own, or the course system's sheet."""

import csv
from pathlib import Path
from typing import Final

from nnspec.marking.judging import Mark, State
from nnspec.marking.lab import Lab
from nnspec.marking.marks import Marked, total
from nnspec.marking.roster import Sheet
from nnspec.present.spreadsheet import FILE_ENCODING, as_text
from nnspec.words import exact
from nnspec.writing import replacing


def claims_text(mark: Mark) -> str:
    """Excel would take 5/7 for a date."""
    return f"{sum(map(bool, mark.results)):,} of {len(mark.results):,}"


def empty_gradebook(lab: Lab) -> Sheet:
    headings = [heading for task in lab.tasks for heading in (task.name, f"{task.name} claims")]
    return Sheet([["student", "id", *headings, "total", "notes"]], ",", FILE_ENCODING)


def gradebook_row(marked: Marked) -> list[str]:
    cells = [marked.student.name, marked.student.id]
    for mark in marked.marks:
        cells.append("" if mark.points is None else exact(mark.points))
        cells.append(claims_text(mark) if mark.state in (State.PASSED, State.FAILED) else mark.state)
    notes = ["late"] * marked.student.is_late + ["to look at"] * (None in marked.points.values())
    return [*cells, exact(total(marked.points.values())), ", ".join(notes)]


def write_sheet(sheet: Sheet, path: Path) -> None:
    is_quoted = (sheet.system, sheet.separator) == ("Blackboard", ",")  # its help asks for that
    quoting: Final = csv.QUOTE_ALL if is_quoted else csv.QUOTE_MINIMAL
    with (
        replacing(path) as draft,
        draft.open("w", encoding=sheet.encoding, errors="replace", newline="") as file,
    ):
        csv.writer(file, delimiter=sheet.separator, quoting=quoting).writerows(map(_safe, sheet.rows))


def _safe(row: list[str]) -> list[str]:
    """Moodle writes a lone dash for no date, and must get it back."""
    return [cell if cell == "-" else text for cell, text in zip(row, as_text(row), strict=True)]
