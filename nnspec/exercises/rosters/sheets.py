"""A roster's cells, and which course system wrote it."""

import codecs
import csv
import io
import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from nnspec.errors import Place, SpecError
from nnspec.exercises.downloads.systems import BLACKBOARD, CANVAS, MOODLE
from nnspec.exercises.lab import folded

# What follows an assignment's name: `Lab 1 (501)`, and `Lab 1 [Total Pts: 7 Score] |501`.
CANVAS_ENDING = re.compile(r" \(\d+\)$")
BLACKBOARD_ENDING = re.compile(r" ?(\[(?P<maximum>[^\[]*)\])? ?\|\d+$")

PLAIN_NUMBER = re.compile(r"\d+([.,]\d+)?")  # 7, 7.5 or 7,5

_SEPARATORS = ",;\t"
_PARTICIPANT = re.compile(r"(?P<word>\D{3,})\d+")  # Participant 16, in any language
# A dash, or a year and a time of day. Moodle spells a date out, and never writes 2027-01-02.
_MOODLE_TIME = re.compile(r"-|(?!.*\d[/-]\d).*\d{4}.*\d[:.h]\d\d.*")


@dataclass
class Sheet:
    """Rows of cells, the header first.

    Attributes:
        system: Empty for a list of the lecturer's own.
        title: The rows above the header.
    """

    rows: list[list[str]]
    separator: str
    encoding: str
    system: str = ""
    path: Path = Path()
    title: list[list[str]] = field(default_factory=list)

    @property
    def header(self) -> list[str]:
        return self.rows[0]

    @cached_property
    def people(self) -> list[list[str]]:
        """Canvas has rows with no ID above its students, such as Points Possible."""
        rows = [row for row in self.rows[1:] if "".join(row).strip()]
        if self.system == CANVAS:
            return [row for row in rows if row[self.id_column].strip()]
        return rows

    @cached_property
    def id_column(self) -> int:
        """Where a system keeps its own id. Blackboard's is Username, or else the third column."""
        if self.system == CANVAS:
            return self.header.index("ID")
        if self.system == BLACKBOARD:
            username = self.find("username")
            return min(2, len(self.header) - 1) if username is None else username
        return 0

    def find(self, *headings: str) -> int | None:
        """The first column with one of these headings, which are in lower case."""
        for column, heading in enumerate(self.header):
            if folded(heading) in headings:
                return column
        return None

    def cells(self, column: int) -> list[str]:
        return [row[column].strip() for row in self.people]

    def has_times(self, column: int) -> bool:
        """Whether the column is like Moodle's Last modified."""
        if column >= len(self.header):
            return False
        return all(_MOODLE_TIME.fullmatch(cell) for cell in self.cells(column))

    def refusal(self, message: str) -> SpecError:
        return SpecError.at(Place(self.path), message)


def read_sheet(path: Path, encoding: str | None) -> Sheet:
    content = path.read_bytes()
    encoding = _encoding_of(content, encoding)
    try:
        text = content.decode(encoding)
        separator = _separator_of(text)
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
        rows = [row for row in reader if row]
    except (UnicodeError, csv.Error):
        remedy = "export it as CSV, and if Excel has saved it, add --encoding gbk or cp949"
        raise SpecError.at(Place(path), f"this is not a UTF-8 table; {remedy}") from None

    start = _header_row(rows)
    title, rows = rows[:start], rows[start:]
    width = len(rows[0]) if rows else 0
    rows = [row + [""] * (width - len(row)) for row in rows]
    plain = Sheet(rows, separator, encoding, path=path)
    if not plain.people or any(len(row) > width for row in rows):
        raise plain.refusal("a roster needs a header in its first row, and a row for each student")
    return Sheet(rows, separator, encoding, _system(plain), path, title)


def _separator_of(text: str) -> str:
    """The commonest one in the first line that has any. A list of one column gets a comma."""
    for line in text.splitlines():
        if any(separator in line for separator in _SEPARATORS):
            return max(_SEPARATORS, key=line.count)
    return ","


def _header_row(rows: list[list[str]]) -> int:
    """The first with two headings, since a title fills one cell. Or else it is one column."""
    for number, row in enumerate(rows):
        if sum(1 for cell in row if cell.strip()) > 1:
            return number
    return 0


def _encoding_of(content: bytes, named: str | None) -> str:
    """The encoding that the lecturer named may be the zip's, so UTF-8 wins where it fits."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # Blackboard's .xls
        return "utf-16"
    is_utf8 = "\ufffd" not in content.decode(errors="replace")
    if named and not is_utf8:
        return named
    return "utf-8-sig"


def _system(sheet: Sheet) -> str:
    """The course system that wrote the sheet, or "" if none did."""
    if any(map(BLACKBOARD_ENDING.search, sheet.header)):
        return BLACKBOARD
    if _is_from_canvas(sheet):
        return CANVAS
    if _is_from_moodle(sheet):
        return MOODLE
    return ""


def _is_from_canvas(sheet: Sheet) -> bool:
    if "ID" not in sheet.header[1:3]:
        return False
    has_sis = sheet.find("sis user id", "sis login id") is not None
    has_points = "Points Possible" in sheet.cells(0)
    has_assignment = any(map(CANVAS_ENDING.search, sheet.header))
    return has_sis or has_points or (has_assignment and "Section" in sheet.header)


def _is_from_moodle(sheet: Sheet) -> bool:
    """Each row starts with one same word and a number, as in `Participant 16`.

    In another language than English, the sheet must also have a column of Moodle's times.
    """
    words = set()
    for cell in sheet.cells(0):
        participant = _PARTICIPANT.fullmatch(cell)
        if participant is None:
            return False
        words.add(participant["word"].strip())
    if len(words) > 1:
        return False
    if sheet.header[0] == "Identifier" and words == {"Participant"}:
        return True
    first_possible = 5  # after the identifier, the status, and three columns about the grade
    return any(map(sheet.has_times, range(first_possible, len(sheet.header))))
