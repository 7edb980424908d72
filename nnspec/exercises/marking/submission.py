"""What was read of one student's files, and what was not."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from nnspec.exercises.downloads.systems import BLACKBOARD, Student
from nnspec.exercises.lab import Lab, Task
from nnspec.exercises.marking.candidates import Answer, rivals, sort_files
from nnspec.exercises.marking.own_files import AnswerFiles, OwnFile, Unpacker

_ONLINE_TEXT = "onlinetext.html"
# Moodle writes this page for everyone. A box that was only clicked holds empty paragraphs.
_EMPTY_PAGE = re.compile(
    rb"(<(!doctype|/?(html|head|meta|body|p|div|span|br))\b[^<>]*>|&nbsp;|\xc2\xa0|\s)*+",
    re.IGNORECASE,
)
_ATTEMPT = re.compile(r"\d{4}-\d\d-\d\d[-\d]*(?=/)")  # the folder of one of Blackboard's attempts


@dataclass(frozen=True, eq=False)
class Submission:
    """One student's work, unpacked.

    Attributes:
        own: Every file that they handed in.
        candidates: The files that belong to an exercise.
        nameless: The specs that name no exercise, or several.
        answers: For each exercise, its candidates without copies, parts and blank starters.
        ignored: The leftovers in their zips, and an empty online text.
        has_doubtful_names: Whether the names in a zip may be misread.
    """

    student: Student
    own: list[OwnFile]
    candidates: set[OwnFile]
    nameless: set[OwnFile]
    answers: dict[Task, list[Answer]]
    ignored: list[str]
    has_doubtful_names: bool

    @cached_property
    def all_answers(self) -> list[Answer]:
        return [answer for each in self.answers.values() for answer in each]

    @cached_property
    def readers(self) -> dict[Path, OwnFile]:
        """For each part, an answer that reads it."""
        readers = {}
        for answer in self.all_answers:
            readers.update(dict.fromkeys(answer.parts, answer.file))
        return readers

    @cached_property
    def unread(self) -> list[OwnFile]:
        """The files that gave no network, nor a part of one."""
        broken = [answer.file for answer in self.all_answers if not answer.network]
        return self._unused + broken

    @cached_property
    def may_be_answers(self) -> list[OwnFile]:
        """Unread files that may hold a better network: other specs, and what cannot be opened."""
        return [file for file in self._unused if file.refusal or file in self.nameless]

    def unread_after(self, answer: OwnFile) -> list[OwnFile]:
        """The unread files of later attempts, which may replace this answer."""
        return [file for file in self._unused if self._attempt(file) > self._attempt(answer)]

    @cached_property
    def _unused(self) -> list[OwnFile]:
        """The files that belong to no exercise, and that no answer reads."""
        others = (file for file in self.own if file not in self.candidates)
        return [file for file in others if file.path not in self.readers]

    def _attempt(self, file: OwnFile) -> str:
        """The time of the attempt that has this file, or "" if there are not several."""
        found = _ATTEMPT.match(file.name)
        if found and self.student.system == BLACKBOARD:
            return found[0]
        return ""


def read_submission(student: Student, lab: Lab, unpacker: Unpacker, seconds: float) -> Submission:
    unpacked = sorted(unpacker.unpack(student.entries))
    empty = [file for file in unpacked if _is_empty_online_text(file)]
    own = [file for file in unpacked if file not in empty]
    by_task, nameless = sort_files(own, lab)
    files = AnswerFiles(unpacker.folder, own=own)
    answers = {task: rivals(each, files, seconds) for task, each in by_task.items()}
    return Submission(
        student=student,
        own=own,
        candidates={file for each in by_task.values() for file in each},
        nameless=set(nameless),
        answers=answers,
        ignored=[*unpacker.ignored, *(file.shown for file in empty)],
        has_doubtful_names=unpacker.has_doubtful_names,
    )


def _is_empty_online_text(file: OwnFile) -> bool:
    if file.refusal or file.path.name != _ONLINE_TEXT:
        return False
    return bool(_EMPTY_PAGE.fullmatch(file.path.read_bytes()))
