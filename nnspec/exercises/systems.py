"""Whose a file is, by the name that Moodle, Canvas or Blackboard gave it at a download's top."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from nnspec.exercises.listing import ZIP_ERRORS, Entry

MOODLE, CANVAS, BLACKBOARD = "Moodle", "Canvas", "Blackboard"

_TIME = r"\d{4}(-\d\d){5}"
# Each matches the system's part of a name. What follows is the student's own name for the file.
_PATTERNS = {
    # Mina Kim_16_assignsubmission_file/and.yaml. The default group has no number.
    MOODLE: re.compile(r"(?P<name>[^/]*?)(_(?P<id>\d+))?_assignsubmission_[a-z]+(_?/|_|$)"),
    # kimmina_LATE_101_5001_and.yaml, LATE_anon_Xy3ab_5001_and.yaml, or kimmina_101_text.html
    CANVAS: re.compile(
        r"(LATE_)?(?P<name>[^/]*?)(_LATE|_late)?_(?P<id>\d+|(?<=anon_)[A-Za-z\d]+)_"
        r"(\d+_|(?=(text|link)\.html$))(?=[^/]+$)"
    ),
    # Lab 1_mkim_attempt_2027-03-01-10-00-00_and.yaml. The word "attempt" may be translated.
    BLACKBOARD: re.compile(rf"(?P<id>[^/]+?)_(attempt|[^ -~]+)_(?P<time>{_TIME})(_|(?=\.txt$))"),
}
_LATE = re.compile(r"(^|_)(LATE|late)_")

RECEIPT_NAME = ".txt"  # what is left of a receipt's name without Blackboard's part
_TYPED_TEXT_NAME = "submission-text.txt"
_RECEIPT_BYTES = 4000  # enough for its heading, and the start of any typed text
_OWNER = re.compile(r"[^:：\n]+[:：] *(?P<name>.+?) *\((?P<id>[^()\n]+)\)\s")  # Name: Mina (mkim)
_TYPED_TEXT = re.compile(r"^Submission Field:\s*(?!There is no student|Comments:)\S", re.MULTILINE)


@dataclass(eq=False)
class Student:
    """The submission of one person or group. Its entries have the names that they gave them.

    Attributes:
        place: Their folder or first file, for the lecturer.
        id: What `system`, the course system, knows them by. Without one, it tells namesakes apart.
        assignment: What stands before the id in Blackboard's names, such as `Lab 1_`.
        doubt: Why every mark of theirs must wait for the lecturer, if so.
    """

    name: str
    place: str
    id: str = ""
    system: str = ""
    assignment: str = ""
    is_late: bool = False
    doubt: str = ""
    entries: list[Entry] = field(default_factory=list)

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.id not in ("", self.name) else self.name


def is_named_by(system: str, name: str) -> bool:
    return bool(_PATTERNS[system].match(name))


def students_of(system: str, entries: list[Entry]) -> list[Student]:
    """The owners of those entries that the system has named."""
    owners: dict[tuple[str, str], list[tuple[Entry, re.Match[str]]]] = defaultdict(list)
    for entry in entries:
        if match := _PATTERNS[system].match(entry.name):
            parts = match.groupdict("")
            own_entry = entry._replace(name=entry.name[match.end() :])
            owners[parts.get("name", ""), parts["id"]].append((own_entry, match))

    students = []
    for (name, key), files in owners.items():
        own = [entry for entry, _ in files]
        student = Student(name or key, own[0].shown, key, system, entries=own)
        if system == CANVAS:
            student.is_late = any(_LATE.search(match[0]) for _, match in files)
        if system == BLACKBOARD:
            _read_owner(student)
            student.entries = list(_attempts([(match["time"], entry) for entry, match in files]))
        students.append(student)
    if system == BLACKBOARD:
        _cut_assignment(students)
    return students


def _read_owner(student: Student) -> None:
    """Blackboard joins assignment and username with `_`, which either may hold. A receipt tells."""
    for entry in student.entries:
        owner = _OWNER.match(_start_of(entry)) if entry.name == RECEIPT_NAME else None
        if owner and student.id.endswith(f"_{owner['id']}"):
            student.assignment = student.id.removesuffix(owner["id"])
            student.name, student.id = owner["name"], owner["id"]
            return


def _cut_assignment(students: list[Student]) -> None:
    """For those without a receipt, the assignment is the start that all names share."""
    heads = [student.assignment + student.id for student in students]
    shared = os.path.commonprefix(heads)  # noqa: RUF071 (these are not paths)
    assignment = shared[: shared.rfind("_") + 1]
    for student in students:
        if not student.assignment:
            student.assignment = assignment
            student.name = student.id = student.id.removeprefix(assignment)


def _attempts(files: list[tuple[str, Entry]]) -> Iterator[Entry]:
    """Where there are several attempts, each is a folder that is named by its time."""
    times = [time for time, _ in files]
    for time, entry in files:
        if entry.name == RECEIPT_NAME:
            is_whole_attempt = times.count(time) == 1
            if not is_whole_attempt and not _TYPED_TEXT.search(_start_of(entry)):
                yield entry
                continue
            entry = entry._replace(name=_TYPED_TEXT_NAME)
        yield entry._replace(name=f"{time}/{entry.name}") if len(set(times)) > 1 else entry


def _start_of(receipt: Entry) -> str:
    if receipt.refusal:
        return ""
    try:
        with receipt.open() as file:
            return file.read(_RECEIPT_BYTES).decode("utf-8-sig", "replace")
    except (OSError, *ZIP_ERRORS):
        return ""
