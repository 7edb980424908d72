"""One answer's mark. An exercise's points are earned when all of its claims hold."""

import time
from dataclasses import dataclass, field
from enum import StrEnum

from nnspec.claims.claim import Claim, Result, Unchecked, Verdict
from nnspec.claims.evidence import Remark
from nnspec.errors import Place, Problem, SpecError
from nnspec.exercises.lab import Task
from nnspec.exercises.marking.candidates import Answer
from nnspec.exercises.marking.own_files import OwnFile
from nnspec.spec import Results, Spec
from nnspec.tasks import answered_by
from nnspec.words import number

BLANK = "blank"  # the id of the test that fails a network of zeros, where the claims let it pass


class State(StrEnum):
    """Only the states that are certain have points: `PASSED`, `FAILED` and `MISSING`."""

    PASSED = "passed"
    FAILED = "failed"
    BROKEN = "broken"
    MISSING = "missing"
    UNDECIDED = "undecided"
    UNCLEAR = "unclear"


class Doubt(StrEnum):
    """Why a mark is `UNCLEAR`."""

    RIVALS = "rivals"  # several files could be the answer
    UNREAD = "unread"  # the answer may be in something that was not read
    BORROWED = "borrowed"  # the network may not be the student's own
    HELD = "held"  # the whole submission waits, as a draft does


@dataclass(frozen=True, eq=False)
class Mark:
    """What one student gets for one exercise. `spec` is the exercise with the answer's network."""

    task: Task
    state: State
    answer: OwnFile | None = None
    spec: Spec | None = None
    results: Results = field(default_factory=Results)
    problems: tuple[Problem, ...] = ()
    doubt: Doubt | None = None

    @property
    def points(self) -> float | None:
        """None where the lecturer must decide."""
        if self.state is State.PASSED:
            return self.task.points
        if self.state in (State.FAILED, State.MISSING):
            return 0.0
        return None


def judged(task: Task, answer: Answer, seconds: float) -> Mark:
    if not answer.network:
        return Mark(task, State.BROKEN, answer.file, problems=answer.problems)
    try:
        spec = answered_by(task.spec, answer.network, Place(answer.file.path))
    except SpecError as error:
        return Mark(task, State.BROKEN, answer.file, problems=error.problems)
    results = _check(spec, seconds)
    if results.passed and answer.is_blank:
        blank = Unchecked(BLANK, Place(spec.path), name="weights", fails=None, reason="")
        note = Remark(notes=("every weight is 0, and that is no answer",))
        results = Results([*results, Result(blank, Verdict.REFUTED, note)])
    return Mark(task, _state(results), answer.file, spec, results)


def _state(results: Results) -> State:
    not_passed = {result.verdict for result in results if not result}
    if not not_passed:
        return State.PASSED
    if not_passed == {Verdict.UNDECIDED}:
        return State.UNDECIDED
    return State.FAILED


class _OutOfTime(Exception):
    pass


def _check(spec: Spec, seconds: float) -> Results:
    """A claim with a `timeout` of its own adds that to the time that an answer has."""
    for claim in spec.tests:
        seconds += getattr(claim, "timeout", None) or 0
    deadline = time.monotonic() + seconds

    def watch(share: float) -> None:
        if time.monotonic() > deadline:
            raise _OutOfTime

    def run(claim: Claim) -> Result:
        try:
            watch(0)
            return spec.run(claim, watch)
        except _OutOfTime:
            cause = f"this answer took more than {number(seconds)} s; raise --timeout"
        except Exception as error:  # whatever one network does, the others get their marks
            cause = f"checking ended in {error!r}"
        return Result(claim, Verdict.UNDECIDED, Remark(notes=(f"undecided, since {cause}",)))

    results = Results(map(run, spec.tests))
    # A bad data file is the exercise's fault, and no student should lose marks for it.
    problems = [problem for result in results for problem in result.problems]
    if problems:
        raise SpecError(*problems)
    return results
