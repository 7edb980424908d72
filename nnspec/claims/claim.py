"""What every claim is, and the one kind of Result that they all give."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from typing import ClassVar, NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from nnspec.claims.expectations import Expectation, Wins, all_hold
from nnspec.engine.activations import Array
from nnspec.engine.network import Network, Trace
from nnspec.errors import Place, Problem
from nnspec.words import Text

T = TypeVar("T")

ROWS_KEPT = 5

Progress = Callable[[float], None]  # told the share that is done, from 0 to 1


def silent(share: float) -> None:
    """The Progress of a caller who shows none."""


def in_turn(jobs: Sequence[T], progress: Progress) -> Iterator[tuple[T, Progress]]:
    """Each job, with a Progress that reports its part of the whole until the next job is taken."""

    def part(share: float) -> None:
        progress((done + share) / len(jobs))

    for done, job in enumerate(jobs):
        progress(done / len(jobs))
        yield job, part


class Verdict(StrEnum):
    """What became of a claim. Only `HOLDS` passes, or `REFUTED` where the claim is marked `fails`."""

    HOLDS = "holds"
    REFUTED = "refuted"
    UNDECIDED = "undecided"
    OVERFLOW = "overflow"
    ERROR = "error"


class Block(NamedTuple):
    """Rows of input, and what is expected of each."""

    x: Array
    expected: tuple[Expectation, ...]


@dataclass(eq=False)
class Row:
    """One input, with what was expected and what the network gave.

    Attributes:
        input: A value per input.
        expected: An interval per unit, or the classes that must win.
        holds: Whether all of them are met.
        number: The row's number in its data file, if it has one.
    """

    network: Network
    input: Array
    expected: tuple[Expectation, ...]
    holds: bool
    number: int | None = None

    @property
    def trace(self) -> Trace:
        """z and a of every layer, for this one row."""
        return _trace_of(self)

    @property
    def got(self) -> list[float | list[str]]:
        """For each expectation, the unit's value or the winning classes."""
        return [expectation.got(self.trace, 0) for expectation in self.expected]


@lru_cache(maxsize=128)  # enough for a table; keeping a trace on every row would take gigabytes
def _trace_of(row: Row) -> Trace:
    return row.network.trace(row.input)


@dataclass(frozen=True, eq=False)
class Result:
    """The answer to one claim. It is true when it passes.

    Attributes:
        claim: The claim, with its `id`, `place` and `fails`.
        verdict: Whether the claim holds.
        total: How many rows were checked.
        wrong: How many of them do not hold.
        rows: The first or worst few wrong rows; for a case, its one row, right or wrong.
        notes: What else a reader should know, in English.
        proved: For a range, the share of the box that is proved.
        confusion: For classes in a data file, the counts of expected × computed. A last column
            counts the rows that have no single winner.
        problems: Why the verdict is `ERROR`.
        parts: For a spec marked `fails`, the Result of each of its claims.
    """

    claim: "Claim"
    verdict: Verdict
    total: int = 0
    wrong: int = 0
    rows: tuple[Row, ...] = ()
    notes: tuple[str, ...] = ()
    proved: float | None = None
    confusion: NDArray[np.int64] | None = None
    problems: tuple[Problem, ...] = ()
    parts: tuple["Result", ...] = ()

    @property
    def passed(self) -> bool:
        """Whether the claim holds or, if it is marked `fails`, is refuted."""
        return self.verdict is (Verdict.REFUTED if self.claim.fails else Verdict.HOLDS)

    def __bool__(self) -> bool:
        return self.passed


@dataclass(eq=False)
class Claim(ABC):
    """One test of a network. It opens no file and prints nothing.

    Attributes:
        id: Unique in its spec, stable under edits elsewhere, and safe in a pytest command.
        name: For people: the author's name for it, its formula or its file. It may be empty.
        fails: Why it is wrong on purpose, if it is.
    """

    kind: ClassVar[str]
    id: str
    place: Place
    name: str
    fails: Text | None

    @property
    def needs_every_row(self) -> bool:
        """Whether one wrong row refutes it."""
        return True

    @property
    def only_classes(self) -> bool:
        """Whether it says which class wins, and nothing of any unit's value."""
        return False

    @abstractmethod
    def check(self, network: Network, progress: Progress = silent) -> Result: ...

    def blocks(self) -> Iterator[Block]:
        """The rows that the claim lists, if any, for tables and for training."""
        return iter(())

    def on_outputs(self) -> Self | None:
        """The claim without what it says of hidden units: itself if that is nothing, None if all."""
        return self

    def rows(self, network: Network, limit: int) -> list[Row]:
        """Its first rows, right or wrong."""
        rows: list[Row] = []
        for block in self.blocks():
            x = block.x[: limit - len(rows)]
            for i in range(len(x)):
                expected = tuple(expectation.at(i) for expectation in block.expected)
                rows.append(judged(network, x[i].copy(), expected))
            if len(rows) == limit:
                break
        return rows


@dataclass(eq=False)
class Expecting(Claim):
    """A claim that expects the same of every input that it covers."""

    expected: tuple[Expectation, ...]

    @property
    def only_classes(self) -> bool:
        return all(isinstance(expectation, Wins) for expectation in self.expected)

    def on_outputs(self) -> Self | None:
        kept = tuple(expectation for expectation in self.expected if expectation.on_output)
        if len(kept) == len(self.expected):
            return self
        return replace(self, expected=kept) if kept else None


def judged(network: Network, x: Array, expected: tuple[Expectation, ...]) -> Row:
    return Row(network, x, expected, bool(all_hold(expected, network.trace(x), 0)))


def verdict_of(wrong: int, overflowed: int, allowed: int = 0) -> Verdict:
    """Rows that overflow are among the wrong ones, but they refute nothing."""
    if wrong <= allowed:
        return Verdict.HOLDS
    return Verdict.REFUTED if wrong - overflowed > allowed else Verdict.OVERFLOW
