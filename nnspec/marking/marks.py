"""A student's marks, and what became of each of their files."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from filecmp import cmp
from pathlib import Path
from tempfile import TemporaryDirectory

from nnspec.errors import Place, Problem, SpecError, shown
from nnspec.marking.answers import Answer, read_answer, rivals, sort_files
from nnspec.marking.entries import ASK_FOR_ENCODING
from nnspec.marking.judging import Mark, State, judged
from nnspec.marking.lab import Lab, Task, folded
from nnspec.marking.own_files import NOT_OWN, AnswerFiles, OwnFile, Unpacker
from nnspec.marking.systems import Student
from nnspec.words import is_yaml, listed

NOT_MARKED = "not marked"

Points = dict[Task, float | None]


@dataclass(frozen=True, eq=False)
class Marked:
    """A student's marks.

    Attributes:
        others: The student's other files, each with what became of it.
        ignored: The leftovers in their zips.
        has_rivals: Whether several files answer one exercise, if only as copies.
    """

    student: Student
    marks: list[Mark]
    others: dict[OwnFile, str]
    ignored: list[str] = field(default_factory=list)
    has_rivals: bool = False

    @property
    def points(self) -> Points:
        return {mark.task: mark.points for mark in self.marks}


def total(points: Iterable[float | None]) -> float:
    return round(sum(filter(None, points)), 6)


def mark_student(student: Student, lab: Lab, seconds: float, encoding: str | None) -> Marked:
    with TemporaryDirectory(prefix="nnspec-") as scratch:
        folder = Path(scratch).resolve()
        unpacker = Unpacker(folder, encoding)
        own = sorted(unpacker.unpack(student.entries))
        candidates, nameless = sort_files(own, lab)
        files = AnswerFiles(folder, own=own)
        answers = {task: rivals(each, files, seconds) for task, each in candidates.items()}
        read = [answer for each in answers.values() for answer in each]
        readers = {path: answer.file for answer in read for path in answer.parts}
        # With these about, an answer that was not found may have been handed in all the same.
        used = {*readers, *(answer.file.path for answer in read)}
        doubts = [file for file in own if (file.refusal or file in nameless) and file.path not in used]
        marks = [
            _unclear(task, each, doubts, unpacker.has_doubtful_names) or _mark(task, each, seconds)
            for task, each in answers.items()
        ]
    causes = dict.fromkeys(nameless, "neither its name nor its title is an exercise's")
    causes |= {file: "it is a copy of the answer, or blank" for each in candidates.values() for file in each}
    causes |= {answer.file: "it could be the answer" for answer in read}
    others = {
        file: f"read by {readers[file.path].name}"
        if file.path in readers
        else f"{NOT_MARKED}: {file.refusal or causes.get(file, 'it is not a spec')}"
        for file in own
        if all(file != mark.answer for mark in marks)
    }
    has_rivals = any(sum(file.path not in readers for file in each) > 1 for each in candidates.values())
    marks = [_handed_in(mark, own, folder) for mark in marks]
    return Marked(student, marks, others, unpacker.ignored, has_rivals)


def mark_at_home(path: Path, lab: Lab, seconds: float) -> Marked:
    """One answer, which may read the parts beside it. A starter may have been edited in place."""
    file, files = _own_file(path), AnswerFiles(path.parent, exercises=lab.files - {path.resolve()})
    answer = read_answer(file, files, seconds)
    tasks = [task for task, found in sort_files([file], lab)[0].items() if found]
    if len(tasks) != 1:
        names = listed(task.name for task in lab.tasks)
        raise SpecError.at(
            Place(path), f"its name does not say which exercise this answers; use one of {names}"
        )
    mark = judged(tasks[0], answer, seconds)
    # A file that is named as the exercise is in its student's own folder. Another may lie among a class's.
    may_be_in_a_class = mark.state is State.PASSED and not lab.is_a_name(path.name.partition(".")[0])
    for other in sorted(_specs_behind(answer)) if may_be_in_a_class else ():
        if judged(mark.task, read_answer(_own_file(other), files, seconds), seconds).state is State.PASSED:
            cause = f"this takes its weights from {other.name}, which is an answer itself; check that one"
            mark = _waiting(mark.task, file, cause, file)
    others = {_own_file(part): f"read by {path.name}; hand it in too" for part in sorted(answer.parts)}
    return Marked(Student(path.stem, file.shown), [mark], others)


def _own_file(path: Path) -> OwnFile:
    return OwnFile(path.name, shown(path), path)


def _specs_behind(answer: Answer) -> set[Path]:
    """Its parts, and the specs that they are named after, as `mina-weights.npz` is after `mina.yaml`."""
    specs = set(answer.parts)
    for part in answer.parts:
        beside = (path for path in part.parent.iterdir() if is_yaml(path.name))
        specs.update(path for path in beside if f"{folded(part.name)} ".startswith(f"{folded(path.stem)} "))
    return specs - {answer.file.path.resolve()}


def _waiting(task: Task, file: OwnFile, cause: str, answer: OwnFile | None = None) -> Mark:
    return Mark(task, State.UNCLEAR, answer, problems=(Problem(Place(file.path), cause),))


def _unclear(
    task: Task, answers: list[Answer], doubts: list[OwnFile], has_doubtful_names: bool
) -> Mark | None:
    """A mark that waits for the lecturer, if the files leave any doubt."""
    if len(answers) > 1:
        names = listed(answer.file.name for answer in answers)
        remedy = "keep one, or if they are several students', mark their folder by itself"
        return _waiting(task, answers[0].file, f"each of {names} could be the answer; {remedy}")
    if doubts and all(answer.is_blank or not answer.network for answer in answers):
        hint = f"; {ASK_FOR_ENCODING}" * has_doubtful_names
        names = listed(file.name for file in doubts)
        return _waiting(task, doubts[0], f"no usable answer was found; look at {names}{hint}")
    for answer in answers:
        if answer.file.refusal:
            return _waiting(task, answer.file, answer.file.refusal, answer.file)
        if has_doubtful_names and any(NOT_OWN in problem.message for problem in answer.problems):
            return _waiting(task, answer.file, f"a part was not found, and {ASK_FOR_ENCODING}", answer.file)
    return None


def _mark(task: Task, answers: list[Answer], seconds: float) -> Mark:
    if not answers:
        return Mark(task, State.MISSING)
    mark, file = judged(task, answers[0], seconds), answers[0].file
    if mark.state is State.PASSED and task.spec.exercise and cmp(file.path, task.spec.path, shallow=False):
        return _waiting(task, file, "this is a copy of the exercise itself, with your solution", file)
    return mark


def _handed_in(mark: Mark, own: list[OwnFile], folder: Path) -> Mark:
    """With its problems at the files in the download, and not at their copies."""
    names = {file.path: Path(file.shown) for file in own} if mark.problems else {}
    problems = (
        Problem(
            place._replace(file=names.get(place.file, place.file)), text.replace(shown(folder) + os.sep, "")
        )
        for place, text in mark.problems
    )
    return replace(mark, problems=tuple(problems))
