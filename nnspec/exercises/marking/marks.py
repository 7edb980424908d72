"""A student's marks, and what became of each of their files."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from filecmp import cmp
from pathlib import Path
from tempfile import TemporaryDirectory

from nnspec.errors import Place, Problem, SpecError, shown
from nnspec.exercises.downloads.listing import ASK_FOR_ENCODING
from nnspec.exercises.downloads.systems import Student
from nnspec.exercises.lab import Lab, Task, folded
from nnspec.exercises.marking.candidates import Answer, read_answer, sort_files
from nnspec.exercises.marking.judging import Doubt, Mark, State, judged
from nnspec.exercises.marking.own_files import NOT_OWN, AnswerFiles, OwnFile, Unpacker
from nnspec.exercises.marking.submission import Submission, read_submission
from nnspec.words import is_yaml, listed

NOT_MARKED = "not marked"

Points = dict[Task, float | None]  # None waits for the lecturer


@dataclass(frozen=True, eq=False)
class Marked:
    """A student's marks.

    Attributes:
        others: The student's other files, each with what became of it.
        ignored: The leftovers in their zips.
        unread: Those of the other files that gave no network, nor a part of one.
    """

    student: Student
    marks: list[Mark]
    others: dict[OwnFile, str]
    ignored: list[str] = field(default_factory=list)
    unread: list[OwnFile] = field(default_factory=list)

    @property
    def points(self) -> Points:
        return {mark.task: mark.points for mark in self.marks}


def total(points: Iterable[float | None]) -> float:
    """The sum of the points that are certain, rounded so that 0.1 + 0.2 is 0.3."""
    return round(sum(each for each in points if each is not None), 6)


def mark_student(student: Student, lab: Lab, seconds: float, encoding: str | None) -> Marked:
    with TemporaryDirectory(prefix="nnspec-") as scratch:
        folder = Path(scratch).resolve()
        work = read_submission(student, lab, Unpacker(folder, encoding), seconds)
        marks = [_mark(task, work, seconds) for task in lab.tasks]
    answers = {mark.answer for mark in marks}
    others = {file: _fate(file, work) for file in work.own if file not in answers}
    marks = [_handed_in(mark, work.own, folder) for mark in marks]
    unread = [file for file in work.unread if file in others]
    return Marked(student, marks, others, work.ignored, unread)


def mark_at_home(path: Path, lab: Lab, seconds: float) -> Marked:
    """One answer, which may read the parts beside it."""
    file = _own_file(path)
    exercises = lab.files - {path.resolve()}  # a starter may have been edited in place
    files = AnswerFiles(path.parent, exercises=exercises)
    answer = read_answer(file, files, seconds)
    task = _task_at_home(file, lab)
    mark = judged(task, answer, seconds)

    # Only a student's own folder has a file with just the exercise's name.
    may_be_in_a_class = not lab.is_a_name(path.name.partition(".")[0])
    if mark.state is State.PASSED and may_be_in_a_class:
        for other in sorted(_specs_behind(answer)):
            lender = read_answer(_own_file(other), files, seconds)
            if judged(task, lender, seconds).state is State.PASSED:
                cause = f"this takes its weights from {other.name}, which is an answer itself"
                mark = _waiting(task, Doubt.BORROWED, file, f"{cause}; check that one", file)

    note = f"read by {path.name}; hand it in too"
    others = {_own_file(part): note for part in sorted(answer.parts)}
    return Marked(Student(path.stem, file.shown), [mark], others)


def _task_at_home(file: OwnFile, lab: Lab) -> Task:
    if len(lab.tasks) == 1:
        return lab.tasks[0]
    by_task, _ = sort_files([file], lab)
    answered = [task for task in lab.tasks if by_task[task]]
    if len(answered) != 1:
        names = listed(task.name for task in lab.tasks)
        cause = f"its name does not say which exercise this answers; use one of {names}"
        raise SpecError.at(Place(file.path), cause)
    return answered[0]


def _own_file(path: Path) -> OwnFile:
    return OwnFile(path.name, shown(path), path)


def _specs_behind(answer: Answer) -> set[Path]:
    """Its parts, and the specs that those are named after: `mina.yaml` for `mina-weights.npz`."""
    specs = set(answer.parts)
    for part in answer.parts:
        words = f"{folded(part.name)} "
        for path in part.parent.iterdir():
            if is_yaml(path.name) and words.startswith(f"{folded(path.stem)} "):
                specs.add(path)
    return specs - {answer.file.path.resolve()}


def _mark(task: Task, work: Submission, seconds: float) -> Mark:
    """0 is for a network that was read and failed, or for nothing at all. Any doubt waits."""
    if work.student.doubt:
        held = Problem(Place(Path(work.student.place)), work.student.doubt)
        return Mark(task, State.UNCLEAR, problems=(held,), doubt=Doubt.HELD)
    answers = work.answers[task]
    if len(answers) > 1:
        names = listed(answer.file.name for answer in answers)
        cause = f"each of {names} could be the answer; keep one"
        return _waiting(task, Doubt.RIVALS, answers[0].file, cause)
    if answers:
        return _mark_answer(task, answers[0], work, seconds)
    if work.unread:
        return _in_unread(task, work.unread, work)
    return Mark(task, State.MISSING)


def _mark_answer(task: Task, answer: Answer, work: Submission, seconds: float) -> Mark:
    """The mark of an exercise's only answer, unless an unread file may hold a better one."""
    file = answer.file
    if file.refusal:
        return _waiting(task, Doubt.UNREAD, file, file.refusal, file)
    lacks_a_part = any(NOT_OWN in problem.message for problem in answer.problems)
    if lacks_a_part and work.has_doubtful_names:
        cause = f"a part was not found, and {ASK_FOR_ENCODING}"
        return _waiting(task, Doubt.UNREAD, file, cause, file)
    if later := work.unread_after(file):
        return _in_unread(task, later, work)
    if answer.is_blank and work.unread:
        return _in_unread(task, work.unread, work)
    mark = judged(task, answer, seconds)
    if mark.state in (State.FAILED, State.BROKEN) and work.may_be_answers:
        return _in_unread(task, work.may_be_answers, work)
    is_passed_exercise = mark.state is State.PASSED and task.spec.exercise is not None
    if is_passed_exercise and cmp(file.path, task.spec.path, shallow=False):
        cause = "this is a copy of the exercise itself, with your solution"
        return _waiting(task, Doubt.BORROWED, file, cause, file)
    return mark


def _waiting(
    task: Task, doubt: Doubt, file: OwnFile, cause: str, answer: OwnFile | None = None
) -> Mark:
    """A mark for the lecturer to decide. `cause` is reported at `file`."""
    problem = Problem(Place(file.path), cause)
    return Mark(task, State.UNCLEAR, answer, problems=(problem,), doubt=doubt)


def _in_unread(task: Task, unread: list[OwnFile], work: Submission) -> Mark:
    names = listed(file.name for file in unread)
    cause = f"the answer may be in what was not read; look at {names}"
    if work.has_doubtful_names:
        cause += f"; {ASK_FOR_ENCODING}"
    return _waiting(task, Doubt.UNREAD, unread[0], cause)


def _fate(file: OwnFile, work: Submission) -> str:
    """What became of a file that is not marked as an answer."""
    if file.path in work.readers:
        return f"read by {work.readers[file.path].name}"
    if file.refusal:
        cause = file.refusal
    elif any(answer.file == file for answer in work.all_answers):
        cause = "it could be the answer"
    elif file in work.candidates:
        cause = "it is a copy of the answer, or blank"
    elif file in work.nameless:
        cause = "its name, title and folder name no exercise, or several; rename it"
    else:
        cause = "it is not a spec"
    return f"{NOT_MARKED}: {cause}"


def _handed_in(mark: Mark, own: list[OwnFile], folder: Path) -> Mark:
    """The mark, with its problems at the files in the download and not at our copies."""
    if not mark.problems:
        return mark
    names = {file.path: Path(file.shown) for file in own}
    problems = []
    for place, text in mark.problems:
        in_download = place._replace(file=names.get(place.file, place.file))
        problems.append(Problem(in_download, text.replace(shown(folder) + os.sep, "")))
    return replace(mark, problems=tuple(problems))
