"""Whose a file is, by the name that Moodle, Canvas or Blackboard gave it at a download's top."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from nnspec.exercises.downloads.listing import ZIP_ERRORS, Entry
from nnspec.words import quoted

MOODLE = "Moodle"
CANVAS = "Canvas"
BLACKBOARD = "Blackboard"
SYSTEMS = (MOODLE, CANVAS, BLACKBOARD)

_TIME = r"\d{4}(-\d\d){5}"
# Each matches the system's part of a name. What follows is the student's own name for the file.
_PATTERNS = {
    # Mina Kim_16_assignsubmission_file/and.yaml. The default group has no number.
    MOODLE: re.compile(r"(?P<name>[^/]*?)(_(?P<id>\d+))?_assignsubmission_[a-z]+(_?/|_|$)"),
    # kimmina_LATE_101_5001_and.yaml, LATE_anon_Xy3ab_5001_and.yaml, or kimmina_101_text.html
    CANVAS: re.compile(
        r"(LATE_)?(?P<name>[^/]*?)(_LATE|_late)?_"
        r"(?P<id>\d+|(?<=anon_)[A-Za-z\d]+)_"
        r"(\d+_|(?=(text|link)\.html$))"  # the file's number; typed text and links have none
        r"(?=[^/]+$)"  # it is a file, and not a folder
    ),
    # Lab 1_mkim_attempt_2027-03-01-10-00-00_and.yaml. The word "attempt" may be translated.
    BLACKBOARD: re.compile(rf"(?P<id>[^/]+?)_(attempt|[^ -~]+)_(?P<time>{_TIME})(_|(?=\.txt$))"),
}
_LATE = re.compile(r"(^|_)(LATE|late)_")

RECEIPT_NAME = ".txt"  # what is left of a receipt's name without Blackboard's part
_TYPED_TEXT_NAME = "submission-text.txt"
_RECEIPT_BYTES = 4000  # enough for its heading, and the start of any typed text
_OWNER = re.compile(r"[^:：\n]+[:：] *(?P<name>.+?) *\((?P<id>[^()\n]+)\)\s")  # Name: Mina (mkim)
_ENGLISH_FIELD = re.compile(r"^(Assignment|Submission Field):", re.MULTILINE)
_TYPED_TEXT = re.compile(r"^Submission Field:\s*(?!There is no student|Comments:)\S", re.MULTILINE)


@dataclass(eq=False)
class Student:
    """The submission of one person or group.

    Attributes:
        place: Their folder or first file, for the lecturer.
        id: What `system`, the course system, knows them by. Without one, it tells namesakes apart.
        assignment: What stands before the id in Blackboard's names, such as `Lab 1_`.
        doubt: Why every mark of theirs must wait for the lecturer, if so.
        entries: Their files, under the names that they gave them.
    """

    name: str
    place: str
    id: str = ""
    system: str = ""
    assignment: str = ""
    is_late: bool = False
    doubt: str = ""
    entries: list[Entry] = field(default_factory=list)

    def may_also_own(self, name: str) -> None:
        """Makes their marks wait, because the work under this name may be theirs."""
        self.doubt = f"{quoted(name)} may be this student's work too; move or rename it"

    def __str__(self) -> str:
        if self.id in ("", self.name):
            return self.name
        return f"{self.name} ({self.id})"


class _SystemFile(NamedTuple):
    """A file under the student's name for it, and the part that the system put before that."""

    entry: Entry
    prefix: re.Match[str]


def is_named_by(system: str, name: str) -> bool:
    return bool(_PATTERNS[system].match(name))


def students_of(system: str, entries: list[Entry]) -> list[Student]:
    """The owners of those entries that the system has named."""
    by_owner: dict[tuple[str, str], list[_SystemFile]] = defaultdict(list)
    for entry in entries:
        prefix = _PATTERNS[system].match(entry.name)
        if prefix is None:
            continue
        parts = prefix.groupdict(default="")
        owner = parts.get("name", ""), parts["id"]
        renamed = entry._replace(name=entry.name[prefix.end() :])
        by_owner[owner].append(_SystemFile(renamed, prefix))

    students = []
    for (name, own_id), files in by_owner.items():
        own = [file.entry for file in files]
        student = Student(name or own_id, own[0].shown, own_id, system, entries=own)
        if system == CANVAS:
            student.is_late = any(_LATE.search(file.prefix[0]) for file in files)
        if system == BLACKBOARD:
            _read_owner(student)
            student.entries = list(_attempts(files))
        students.append(student)
    if system == BLACKBOARD:
        _cut_assignment(students)
    return students


def _read_owner(student: Student) -> None:
    """Blackboard joins assignment and username with `_`, which either may hold. A receipt tells."""
    for entry in student.entries:
        if entry.name != RECEIPT_NAME:
            continue
        owner = _OWNER.match(_start_of(entry))
        if owner and student.id.endswith(f"_{owner['id']}"):
            student.assignment = student.id.removesuffix(owner["id"])
            student.name = owner["name"]
            student.id = owner["id"]
            return


def _cut_assignment(students: list[Student]) -> None:
    """For those without a receipt, the assignment is the start that all names share."""
    heads = [student.assignment + student.id for student in students]
    shared = os.path.commonprefix(heads)  # noqa: RUF071 (these are not paths)
    assignment = shared[: shared.rfind("_") + 1]
    for student in students:
        if not student.assignment:
            student.assignment = assignment
            student.id = student.id.removeprefix(assignment)
            student.name = student.id


def _attempts(files: list[_SystemFile]) -> Iterator[Entry]:
    """Where there are several attempts, each is a folder that is named by its time.

    A receipt counts as work if it may hold typed text, or if its attempt has no other file.
    """
    files_at = Counter(prefix["time"] for _, prefix in files)
    for entry, prefix in files:
        time = prefix["time"]
        if entry.name == RECEIPT_NAME:
            is_work = files_at[time] == 1 or _may_hold_text(entry)
            if not is_work:
                yield entry
                continue
            entry = entry._replace(name=_TYPED_TEXT_NAME)
        if len(files_at) > 1:
            entry = entry._replace(name=f"{time}/{entry.name}")
        yield entry


def _may_hold_text(receipt: Entry) -> bool:
    """Only in English can we tell a student's words from Blackboard's."""
    text = _start_of(receipt)
    return not _ENGLISH_FIELD.search(text) or bool(_TYPED_TEXT.search(text))


def _start_of(receipt: Entry) -> str:
    if receipt.refusal:
        return ""
    try:
        with receipt.open() as file:
            return file.read(_RECEIPT_BYTES).decode("utf-8-sig", "replace")
    except (OSError, *ZIP_ERRORS):
        return ""
