"""Whose a file is, by the name that Moodle, Canvas or Blackboard gave it."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from nnspec.marking.entries import Entry

_PATTERNS = {
    "Moodle": r"(?P<name>[^/]*?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(/|$|(?<=_))",
    "Blackboard": r"(?P<id>[^/]+?)_(attempt|[^ -~]+)_(?P<time>\d{4}-\d\d-\d\d[-\d]*)(_|(?=\.txt$))",
    "Canvas": r"(?P<name>[^/]*?)(?P<late>_LATE|_late)?_(?P<id>\d+)_(\d+_|(?=(text|link)\.html$))(?=[^/]+$)",
}
_RECEIPT = re.compile(r"[^:：\n]+[:：] *(?P<name>.+?) *\((?P<id>[^()\n]+)\)\s")
RECEIPT_NAME = ".txt"  # what is left of a receipt's name without Blackboard's part


@dataclass(eq=False)
class Student:
    """One person's submission. Its entries have the names that the student gave them.

    Attributes:
        place: Their folder or first file, for the lecturer.
        id: What `system`, the course system, knows them by. Without one, it tells namesakes apart.
        assignment: Its name, where the download gives it.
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


def system_of(entry: Entry) -> tuple[str, re.Match[str]] | None:
    matches = ((system, re.match(pattern, entry.name)) for system, pattern in _PATTERNS.items())
    return next(((system, match) for system, match in matches if match), None)


def students_in(entries: list[Entry]) -> Iterator[Student]:
    """The owners of those entries that a course system has named."""
    people = defaultdict(list)
    for entry in entries:
        if found := system_of(entry):
            system, match = found
            people[system, match.groupdict().get("name", ""), match["id"]].append((entry, match))
    # Blackboard joins the assignment and the username with an underscore, and either may hold one.
    heads = [key for system, _, key in people if system == "Blackboard"]
    cut = os.path.commonprefix(heads).rfind("_") + 1  # noqa: RUF071 (these are not paths)
    for (system, name, key), files in people.items():
        student = Student(name or key, files[0][0].shown, key, system)
        student.is_late = any(match.groupdict().get("late") for _, match in files)
        student.entries = [entry._replace(name=entry.name[match.end() :]) for entry, match in files]
        if system == "Blackboard":
            student.name, student.id = _on_receipt(student) or (key[cut:], key[cut:])
            student.assignment = key.removesuffix(student.id)
            if len(set(times := [match["time"] for _, match in files])) > 1:
                student.entries = list(map(_in_attempt, student.entries, times))
        yield student


def _in_attempt(entry: Entry, time: str) -> Entry:
    return entry if entry.name == RECEIPT_NAME else entry._replace(name=f"{time}/{entry.name}")


def _on_receipt(student: Student) -> tuple[str, str] | None:
    """The name and the username, from a first line such as `Name: Mina Kim (mkim)`."""
    for receipt in (entry for entry in student.entries if entry.name == RECEIPT_NAME):
        with suppress(Exception), receipt.open() as file:  # zipfile has many ways to fail
            found = _RECEIPT.match(file.read(400).decode("utf-8-sig", "replace"))
            if found and student.id.endswith(f"_{found['id']}"):
                return found["name"], found["id"]
    return None
