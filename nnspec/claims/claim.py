"""What every claim is, and the one kind of Result that they all give."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import partial
from itertools import islice
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

from nnspec.claims.evidence import BadInput, Box, Evidence, Remark, Row, Scores
from nnspec.claims.expectations import MET, Expectation, Wins, at_row, judge
from nnspec.claims.model import Model
from nnspec.displayed import Displayed
from nnspec.engine.activations import Array, Indices, Interval
from nnspec.errors import Place, Problem
from nnspec.words import Text

T = TypeVar("T")

ROWS_KEPT = 5  # wrong rows that a Result keeps as examples

Progress = Callable[[float], None]  # told the share that is done, from 0 to 1


def silent(share: float) -> None:
    """The Progress of a caller who shows none."""


def in_turn(jobs: Sequence[T], progress: Progress) -> Iterator[tuple[T, Progress]]:
    """Each job, with a Progress that reports the job's share as a part of the whole."""

    def report(jobs_done: int, share: float) -> None:
        progress((jobs_done + share) / len(jobs))

    for jobs_done, job in enumerate(jobs):
        report(jobs_done, 0.0)
        yield job, partial(report, jobs_done)


class Verdict(StrEnum):
    """What became of a claim. Only `HOLDS` passes, or `REFUTED` where the claim is marked `fails`.

    `SKIPPED` is for a claim that a function cannot be held to. It neither passes nor fails.
    """

    HOLDS = "holds"
    REFUTED = "refuted"
    UNDECIDED = "undecided"
    OVERFLOW = "overflow"
    ERROR = "error"
    SKIPPED = "skipped"


class Block(NamedTuple):
    """Rows of input, and what is expected of each."""

    x: Array
    expected: tuple[Expectation, ...]


@dataclass(eq=False, repr=False)
class Result(Displayed):
    """The answer to one claim. It is true when it passes.

    Attributes:
        claim: The claim, with its `id`, `place` and `fails`.
        verdict: Whether the claim holds.
    """

    claim: "Claim"
    verdict: Verdict
    evidence: Evidence
    spec: Any = None  # the Spec that ran it, which has the names to print it with

    @property
    def passed(self) -> bool:
        """Whether the claim holds or, if it is marked `fails`, is refuted."""
        if self.claim.fails:
            return self.verdict is Verdict.REFUTED
        return self.verdict is Verdict.HOLDS

    @property
    def skipped(self) -> bool:
        """Whether it could not be checked. `notes` says why."""
        return self.verdict is Verdict.SKIPPED

    @property
    def failed(self) -> bool:
        """Whether it neither passed nor was skipped."""
        return not (self.passed or self.skipped)

    def __bool__(self) -> bool:
        return self.passed

    @property
    def total(self) -> int:
        """How many rows were checked."""
        return self.evidence.total

    @property
    def wrong(self) -> int:
        """How many of them do not hold."""
        return self.evidence.wrong

    @property
    def rows(self) -> tuple[Row, ...]:
        """The first or worst few wrong rows; for a case, its one row, right or wrong."""
        return self.evidence.rows

    @property
    def notes(self) -> tuple[str, ...]:
        """What else a reader should know, in English."""
        return self.evidence.notes

    @property
    def proved(self) -> float | None:
        """For a range, the share of the box that is proved."""
        return self.evidence.proved if isinstance(self.evidence, Box) else None

    @property
    def confusion(self) -> Indices | None:
        """For classes in a data file, counts of expected × computed. A last column counts ties."""
        return self.evidence.confusion if isinstance(self.evidence, Scores) else None

    @property
    def problems(self) -> tuple[Problem, ...]:
        """Why the verdict is `ERROR`."""
        return self.evidence.problems if isinstance(self.evidence, BadInput) else ()

    @property
    def parts(self) -> tuple["Result", ...]:
        """For a spec marked `fails`, the Result of each of its claims."""
        return self.evidence.parts if isinstance(self.evidence, Parts) else ()


@dataclass(frozen=True, eq=False, kw_only=True)
class Parts(Evidence):
    """The Result of each claim of a spec that is marked `fails`."""

    parts: tuple[Result, ...]


@dataclass(eq=False)
class Claim(ABC):
    """One test of a network or a function. It opens no file by itself, and prints nothing.

    Attributes:
        id: Unique in its spec, stable under edits elsewhere, and safe in a pytest command.
        name: For people: the author's name for it, its formula or its file. It may be empty.
        fails: Why it is wrong on purpose, if it is.
        secret: Whether it is kept from the students who answer an exercise.
    """

    kind: ClassVar[str]
    id: str
    place: Place
    name: str
    fails: Text | None
    secret: bool = field(default=False, kw_only=True)

    @property
    def needs_every_row(self) -> bool:
        """Whether one wrong row refutes it."""
        return True

    @property
    def needs_model(self) -> bool:
        """Whether it tests a model, and not the spec's other claims."""
        return True

    @property
    def needs_weights(self) -> bool:
        """Whether a function can never be shown to meet it."""
        return False

    @property
    def only_classes(self) -> bool:
        """Whether it says which class wins, and nothing of any unit's value."""
        return False

    @abstractmethod
    def check(self, model: Model, progress: Progress = silent) -> Result: ...

    def blocks(self) -> Iterator[Block]:
        """The rows that the claim lists, if any, for tables and for training."""
        return iter(())

    def expected_by_block(self) -> Iterator[tuple[Expectation, ...]]:
        """All that it expects, also where it lists no rows."""
        return (block.expected for block in self.blocks())

    def box(self) -> Interval | None:
        """The lowest and the highest input, if it covers every input between them."""
        return None

    def on_outputs(self) -> Self | None:
        """The claim without what it says of hidden units.

        That is the claim itself if it says nothing of them, and None if it says nothing else.
        """
        return self

    def in_full(self) -> Self:
        """The claim as a page checks it, which goes on counting once its verdict is settled."""
        return self

    def skipped(self, reason: str) -> Result:
        return Result(self, Verdict.SKIPPED, Remark(notes=(reason,)))

    def rows(self, model: Model, limit: int) -> list[Row]:
        """Its first rows, right or wrong."""
        first_rows = islice(self._each_row(), limit)
        return [judged(model, x, expected) for x, expected in first_rows]

    def _each_row(self) -> Iterator[tuple[Array, tuple[Expectation, ...]]]:
        for block in self.blocks():
            for row, x in enumerate(block.x):
                yield x, at_row(block.expected, row)


@dataclass(eq=False)
class Expecting(Claim):
    """A claim that expects the same of every input that it covers."""

    expected: tuple[Expectation, ...]

    @property
    def only_classes(self) -> bool:
        return all(isinstance(expectation, Wins) for expectation in self.expected)

    def expected_by_block(self) -> Iterator[tuple[Expectation, ...]]:
        yield self.expected

    def on_outputs(self) -> Self | None:
        kept = tuple(expectation for expectation in self.expected if expectation.on_output)
        if len(kept) == len(self.expected):
            return self
        if not kept:
            return None
        return replace(self, expected=kept)


@dataclass(eq=False)
class Unchecked(Claim):
    """Stands for a claim that a function cannot be held to."""

    kind = "claim"
    needs_weights = True
    only_classes = True  # it asks nothing of any unit's value
    reason: str

    def check(self, model: Model, progress: Progress = silent) -> Result:
        return self.skipped(self.reason)


def judged(model: Model, x: Array, expected: tuple[Expectation, ...]) -> Row:
    """One input as a Row, which says whether it holds."""
    trace = model.trace(x)
    outcome = judge(expected, trace)[0]
    return Row.of(trace, 0, expected, holds=bool(outcome == MET))


def verdict_of(wrong: int, unsure: int, overflowed: int) -> Verdict:
    """The verdict on rows that must all hold, from three counts of rows.

    `wrong` includes `unsure`, which includes `overflowed`. An unsure row refutes nothing.
    """
    if not wrong:
        return Verdict.HOLDS
    if wrong > unsure:
        return Verdict.REFUTED
    return Verdict.OVERFLOW if overflowed else Verdict.UNDECIDED
