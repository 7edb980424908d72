"""Each student's marks. An exercise's points are earned when all of its claims hold."""

import os
import re
import time
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory

from nnspec.claims.claim import Claim, Result, Unchecked, Verdict
from nnspec.claims.evidence import Remark
from nnspec.errors import Place, Problem, SpecError, shown
from nnspec.marking.answers import Answer, read_answer, rivals, sort_files
from nnspec.marking.lab import Lab, Task
from nnspec.marking.own_files import AnswerFiles, OwnFile, Unpacker
from nnspec.marking.students import Student
from nnspec.spec import Results, Spec
from nnspec.words import listed, number

_OTHER_ARCHIVE = re.compile(r"\.(rar|7z|tar|t?gz|egg|alz)$", re.IGNORECASE)


class State(StrEnum):
    """`UNDECIDED` and `UNCLEAR`, which is doubt about which file is the answer, wait for the lecturer."""

    PASSED = "passed"
    FAILED = "failed"
    BROKEN = "broken"
    MISSING = "missing"
    UNDECIDED = "undecided"
    UNCLEAR = "unclear"


@dataclass(frozen=True, eq=False)
class Mark:
    """`files` are the answer, or all that could be it. `spec` is the exercise with the answer's network."""

    task: Task
    state: State
    files: tuple[OwnFile, ...] = ()
    spec: Spec | None = None
    results: Results = field(default_factory=Results)
    problems: tuple[Problem, ...] = ()

    @property
    def points(self) -> float | None:
        """None where the lecturer must decide."""
        if self.state in (State.UNDECIDED, State.UNCLEAR):
            return None
        return self.task.points if self.state is State.PASSED else 0.0


@dataclass(frozen=True, eq=False)
class Marked:
    """`others` are the student's other files, each with what became of it, and `ignored` the leftovers."""

    student: Student
    marks: list[Mark]
    others: dict[OwnFile, str]
    ignored: list[str]


def mark_student(student: Student, lab: Lab, seconds: float, encoding: str | None) -> Marked:
    with TemporaryDirectory(prefix="nnspec-") as scratch:
        folder = Path(scratch).resolve()
        unpacker = Unpacker(folder, encoding)
        own = sorted(unpacker.unpack(student.entries))
        files = AnswerFiles(folder, own=own)
        candidates, nameless = sort_files(own, lab)
        answers = {task: rivals([read_answer(f, files) for f in each]) for task, each in candidates.items()}
    read = {path: answer.file for each in answers.values() for answer in each for path in answer.reads}
    closed = [file for file in own if file.refusal or _OTHER_ARCHIVE.search(file.name)]
    marked = {answer.file for each in answers.values() for answer in each}
    # With these about, an answer that was not found may have been handed in all the same.
    doubts = [
        file for file in dict.fromkeys(nameless + closed) if file.path not in read and file not in marked
    ]
    marks = [_mark(task, each, doubts, seconds) for task, each in answers.items()]
    marks = [
        replace(mark, problems=tuple(_as_handed_in(p, own, folder) for p in mark.problems)) for mark in marks
    ]
    answered = {mark.files[0] for mark in marks if mark.files and mark.state is not State.UNCLEAR}
    others = {file: _fate(file, read, candidates, marked, nameless) for file in own if file not in answered}
    return Marked(student, marks, others, unpacker.ignored)


def mark_at_home(path: Path, lab: Lab, seconds: float) -> Marked:
    """One answer, which may read the files beside it. A starter may have been edited in place."""
    file = OwnFile(path.name, shown(path), path)
    answer = read_answer(file, AnswerFiles(path.parent, exercises=lab.files - {path.resolve()}))
    tasks = [task for task, files in sort_files([file], lab)[0].items() if files]
    if len(tasks) != 1:
        names = listed(task.name for task in lab.tasks)
        raise SpecError.at(
            Place(path), f"its name does not say which exercise this answers; use one of {names}"
        )
    parts = [OwnFile(part.name, shown(part), part) for part in sorted(answer.reads - {path.resolve()})]
    others = dict.fromkeys(parts, f"read by {path.name}; hand it in too")
    return Marked(Student(path.stem, file.shown), [_mark(tasks[0], [answer], [], seconds)], others, [])


def _mark(task: Task, answers: list[Answer], doubts: list[OwnFile], seconds: float) -> Mark:
    if doubts and len(answers) == 1 and answers[0].is_blank:
        answers = []  # the starter, beside what may be the real answer
    if len(answers) != 1:
        files = tuple(answer.file for answer in answers) or tuple(doubts)
        if not files:
            return Mark(task, State.MISSING)
        names = listed(file.name for file in files)
        cause = f"each of {names} could be the answer; keep one" if answers else "no answer was found"
        message = cause if answers else f"{cause}; look at {names}"
        return Mark(task, State.UNCLEAR, files, problems=(Problem(Place(files[0].path), message),))
    (answer,) = answers
    files = (answer.file,)
    if not answer.network:
        return Mark(task, State.BROKEN, files, problems=answer.problems)
    try:
        spec = task.spec.answered_by(answer.network, Place(answer.file.path))
    except SpecError as error:
        return Mark(task, State.BROKEN, files, problems=error.problems)
    results = _check(spec, seconds)
    if results.passed and answer.is_blank:
        blank = Unchecked("blank", Place(spec.path), "weights", None, "")
        note = Remark(notes=("every weight is 0, and that is no answer",))
        results = Results([*results, Result(blank, Verdict.REFUTED, note)])
    verdicts = {result.verdict for result in results if not result}
    state = State.UNDECIDED if verdicts == {Verdict.UNDECIDED} else State.FAILED if verdicts else State.PASSED
    return Mark(task, state, files, spec, results)


class _OutOfTime(Exception):
    pass


def _check(spec: Spec, seconds: float) -> Results:
    """A claim with a `timeout` of its own adds that to the time that an answer has."""
    seconds += sum(getattr(claim, "timeout", 0) for claim in spec.tests)
    deadline = time.monotonic() + seconds

    def watch(share: float) -> None:
        if time.monotonic() > deadline:
            raise _OutOfTime

    def run(claim: Claim) -> Result:
        try:
            watch(0)
            return spec.run(claim, watch)
        except _OutOfTime:
            note = f"undecided, since this answer took more than {number(seconds)} s; raise --timeout"
        except Exception as error:  # whatever one student's network does, the others get their marks
            note = f"undecided, since checking ended in {error!r}"
        return Result(claim, Verdict.UNDECIDED, Remark(notes=(note,)))

    results = Results(map(run, spec.tests))
    # A bad data file is the exercise's fault, and no student should lose marks for it.
    if problems := [problem for result in results for problem in result.problems]:
        raise SpecError(*problems)
    return results


def _as_handed_in(problem: Problem, own: list[OwnFile], folder: Path) -> Problem:
    """The problem at the file in the download, and not at its copy."""
    file = next((Path(file.shown) for file in own if file.path == problem.place.file), problem.place.file)
    return Problem(problem.place._replace(file=file), problem.message.replace(shown(folder) + os.sep, ""))


def _fate(
    file: OwnFile,
    read: dict[Path, OwnFile],
    candidates: dict[Task, list[OwnFile]],
    marked: set[OwnFile],
    nameless: list[OwnFile],
) -> str:
    if file.refusal:
        return f"not marked: {file.refusal}"
    if file in marked:
        return "not marked: it is one of several that could be the answer"
    if file.path in read:
        return f"read by {read[file.path].name}"
    if any(file in files for files in candidates.values()):
        return "not marked: it is a copy of the answer, or a blank starter"
    return f"not marked: {'its name and title name no exercise' if file in nameless else 'it is not a spec'}"
