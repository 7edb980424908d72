"""Each student's marks. An exercise's points are earned when all of its claims hold."""

import os
import time
from dataclasses import dataclass, field, replace
from enum import StrEnum
from filecmp import cmp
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

NOT_MARKED = "not marked"
BLANK = "blank"  # the id of the test that fails a network of zeros, where the claims let it pass


class State(StrEnum):
    """Two wait for the lecturer: `UNDECIDED` doubts the network, and `UNCLEAR` doubts the files."""

    PASSED = "passed"
    FAILED = "failed"
    BROKEN = "broken"
    MISSING = "missing"
    UNDECIDED = "undecided"
    UNCLEAR = "unclear"


@dataclass(frozen=True, eq=False)
class Mark:
    """`spec` is the exercise with the answer's network."""

    task: Task
    state: State
    answer: OwnFile | None = None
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
        candidates, nameless = sort_files(own, lab)
        answers = {
            task: rivals(files, AnswerFiles(folder, own=own), seconds) for task, files in candidates.items()
        }
        everything = [answer for each in answers.values() for answer in each]
        fates = _fates(own, [file for files in candidates.values() for file in files], nameless, everything)
        # With these about, an answer that was not found may have been handed in all the same.
        used = {path for answer in everything for path in (answer.file.path, *answer.reads)}
        doubts = [file for file in own if (file.refusal or file in nameless) and file.path not in used]
        marks = [
            _handed_in(_mark(task, each, doubts, seconds), own, folder) for task, each in answers.items()
        ]
    answered = {mark.answer for mark in marks}
    return Marked(student, marks, {f: fates[f] for f in own if f not in answered}, unpacker.ignored)


def mark_at_home(path: Path, lab: Lab, seconds: float) -> Marked:
    """One answer, which may read the files beside it. A starter may have been edited in place."""
    file = OwnFile(path.name, shown(path), path)
    answer = read_answer(file, AnswerFiles(path.parent, exercises=lab.files - {path.resolve()}), seconds)
    tasks = [task for task, files in sort_files([file], lab)[0].items() if files]
    if len(tasks) != 1:
        names = listed(task.name for task in lab.tasks)
        raise SpecError.at(
            Place(path), f"its name does not say which exercise this answers; use one of {names}"
        )
    parts = [OwnFile(part.name, shown(part), part) for part in sorted(answer.reads - {path.resolve()})]
    others = dict.fromkeys(parts, f"read by {path.name}; hand it in too")
    return Marked(Student(path.stem, file.shown), [_judged(tasks[0], answer, seconds)], others, [])


def _mark(task: Task, answers: list[Answer], doubts: list[OwnFile], seconds: float) -> Mark:
    def unclear(file: OwnFile, cause: str, answer: OwnFile | None = None) -> Mark:
        return Mark(task, State.UNCLEAR, answer, problems=(Problem(Place(file.path), cause),))

    if len(answers) > 1:
        names = listed(answer.file.name for answer in answers)
        return unclear(answers[0].file, f"each of {names} could be the answer; keep one")
    if doubts and all(answer.is_blank for answer in answers):
        return unclear(doubts[0], f"no answer was found; look at {listed(file.name for file in doubts)}")
    if not answers:
        return Mark(task, State.MISSING)
    if (file := answers[0].file).refusal:
        return unclear(file, file.refusal, file)
    mark = _judged(task, answers[0], seconds)
    if mark.state is State.PASSED and task.spec.exercise and cmp(file.path, task.spec.path, shallow=False):
        return unclear(file, "this is a copy of the exercise itself, with your solution", file)
    return mark


def _judged(task: Task, answer: Answer, seconds: float) -> Mark:
    if not answer.network:
        return Mark(task, State.BROKEN, answer.file, problems=answer.problems)
    try:
        spec = task.spec.answered_by(answer.network, Place(answer.file.path))
    except SpecError as error:
        return Mark(task, State.BROKEN, answer.file, problems=error.problems)
    results = _check(spec, seconds)
    if results.passed and answer.is_blank:
        blank = Unchecked(BLANK, Place(spec.path), "weights", None, "")
        note = Remark(notes=("every weight is 0, and that is no answer",))
        results = Results([*results, Result(blank, Verdict.REFUTED, note)])
    verdicts = {result.verdict for result in results if not result}
    state = State.UNDECIDED if verdicts == {Verdict.UNDECIDED} else State.FAILED if verdicts else State.PASSED
    return Mark(task, state, answer.file, spec, results)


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


def _fates(
    own: list[OwnFile], candidates: list[OwnFile], nameless: list[OwnFile], answers: list[Answer]
) -> dict[OwnFile, str]:
    """What to say of each file, if it is not marked as an answer. A later cause overrides an earlier."""
    causes = dict.fromkeys(own, "it is not a spec")
    causes |= dict.fromkeys(nameless, "neither its name nor its title is an exercise's")
    causes |= dict.fromkeys(candidates, "it is a copy of the answer, or a blank starter")
    causes |= {
        a.file: "it is blank" if a.is_blank else "another file could be the answer too" for a in answers
    }
    fates = {file: f"{NOT_MARKED}: {file.refusal or cause}" for file, cause in causes.items()}
    readers = {path: answer.file for answer in answers for path in answer.reads - {answer.file.path}}
    return fates | {file: f"read by {readers[file.path].name}" for file in own if file.path in readers}
