"""The marks as a CSV file: a table of our own, or the course system's sheet."""

import csv
from pathlib import Path
from typing import Final

from nnspec.exercises.downloads.systems import BLACKBOARD
from nnspec.exercises.lab import Lab
from nnspec.exercises.marking.judging import Mark, State
from nnspec.exercises.marking.marks import Marked, total
from nnspec.exercises.rosters.sheets import Sheet
from nnspec.present.spreadsheet import FILE_ENCODING, as_text
from nnspec.words import exact
from nnspec.writing import replacing


def claims_text(mark: Mark) -> str:
    """`5 of 7`, since Excel would take 5/7 for a date."""
    held = sum(1 for result in mark.results if result)
    return f"{held:,} of {len(mark.results):,}"


def empty_gradebook(lab: Lab) -> Sheet:
    header = ["student", "id"]
    for task in lab.tasks:
        header += [task.name, f"{task.name} claims"]
    header += ["total", "notes"]
    return Sheet([as_text(header)], ",", FILE_ENCODING)


def gradebook_row(marked: Marked) -> list[str]:
    cells = [marked.student.name, marked.student.id]
    for mark in marked.marks:
        cells.append("" if mark.points is None else exact(mark.points))
        was_checked = mark.state in (State.PASSED, State.FAILED)
        cells.append(claims_text(mark) if was_checked else mark.state)
    is_waiting = None in marked.points.values()
    cells.append("" if is_waiting else exact(total(marked.points.values())))
    notes = []
    if marked.student.is_late:
        notes.append("late")
    if is_waiting:
        notes.append("to look at")
    cells.append(", ".join(notes))
    return as_text(cells)


def write_sheet(sheet: Sheet, path: Path) -> None:
    """Cells go out as they are: a course system would store an added apostrophe."""
    is_quoted = sheet.system == BLACKBOARD and sheet.separator == ","  # its help asks for that
    quoting: Final = csv.QUOTE_ALL if is_quoted else csv.QUOTE_MINIMAL
    with (
        replacing(path) as draft,
        draft.open("w", encoding=sheet.encoding, errors="replace", newline="") as file,
    ):
        writer = csv.writer(file, delimiter=sheet.separator, quoting=quoting)
        writer.writerows([*sheet.title, *sheet.rows])
