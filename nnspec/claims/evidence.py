"""The kinds of evidence for a verdict. A view matches on these, never on the kind of claim."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from nnspec.claims.expectations import Expectation, Unit
from nnspec.engine.activations import Array, Indices
from nnspec.engine.network import Network, Trace
from nnspec.errors import Problem


@dataclass(eq=False)
class Row:
    """One input, with what was expected and what the network gave.

    Attributes:
        input: A value per input.
        expected: An interval per unit, or the classes that must win.
        holds: Whether all of them are met.
        number: The row's number in its data file, if it has one.
    """

    source: Network | Trace  # a function may not answer twice alike, so its one answer is kept
    input: Array
    expected: tuple[Expectation, ...]
    holds: bool
    number: int | None = None

    @staticmethod
    def of(
        trace: Trace,
        row: int,
        expected: tuple[Expectation, ...],
        holds: bool,
        number: int | None = None,
    ) -> "Row":
        """One row of a trace, which it does not keep alive. `expected` covers that row alone."""
        source = trace.network or trace.only(np.array([row]))
        return Row(source, trace.x[row].copy(), expected, holds, number)

    @property
    def trace(self) -> Trace:
        """z and a of every layer, for this one row."""
        if isinstance(self.source, Trace):
            return self.source
        return _trace_of(self, self.source)

    @property
    def got(self) -> list[float | list[str]]:
        """For each expectation, the unit's value or the winning classes."""
        return [expectation.got(self.trace, 0) for expectation in self.expected]


@lru_cache(maxsize=128)  # enough for a table; keeping a trace on every row would take gigabytes
def _trace_of(row: Row, network: Network) -> Trace:
    return network.trace(row.input)


@dataclass(frozen=True, eq=False, kw_only=True)
class Evidence:
    """What every kind has. `Result` describes the attributes."""

    total: int = 0
    wrong: int = 0
    rows: tuple[Row, ...] = ()
    notes: tuple[str, ...] = ()


class OneRow(Evidence):
    """A case: `rows` is its one row, right or wrong."""


@dataclass(frozen=True, eq=False, kw_only=True)
class AllRows(Evidence):
    """Rows that must all hold, such as a truth table: `rows` are the first wrong ones.

    Attributes:
        largest_error: How far any output is from the number that it is held to.
    """

    largest_error: float = 0.0


class Figure(NamedTuple):
    """One score of a sample, beside the limit that is claimed for it.

    Attributes:
        metric: accuracy, recall or precision, whose limit is the least.
            Or mae or rmse, whose limit is the most.
        of: The class or the output. It is empty for accuracy.
        value: NaN where there is nothing to count, as for the recall of a class with no rows.
        counts: For a share, its part and its whole.
        holds: None where it cannot be told.
    """

    metric: str
    of: str
    value: float
    counts: tuple[int, int] | None
    limit: Fraction
    holds: bool | None


@dataclass(frozen=True, eq=False, kw_only=True)
class Scores(Evidence):
    """The rows of a user's file, which are private: `rows` are the worst.

    Attributes:
        figures: Each score that is claimed.
        classes: The classes, if the rows have labels.
        outputs: The units whose values the rows give, if they do.
        confusion: Counts of expected × computed class. A last column counts the ties.
        largest_error: How far any output is from the number that it is held to.
        is_agreement: Whether what is expected is another network's answer, and not the truth.
    """

    figures: tuple[Figure, ...]
    classes: tuple[str, ...]
    outputs: tuple[Unit, ...]
    confusion: Indices | None
    largest_error: float = 0.0
    is_agreement: bool = False


class Change(NamedTuple):
    """A row of a file, and an input near it that fails."""

    original: Row
    changed: Row

    @property
    def distance(self) -> float:
        """The most that any input moves."""
        return float(np.abs(self.changed.input - self.original.input).max())


@dataclass(frozen=True, eq=False, kw_only=True)
class Robustness(Evidence):
    """The rows of a user's file, each with every input near it.

    `wrong` counts the refuted rows, and `rows` are inputs that refute some of them.
    Rows that are neither proved, refuted nor undecided were not tried: the verdict was settled.

    Attributes:
        noise: How far each input may move.
        accuracy: The least share of rows that must be proved.
        originals: For each of `rows`, the row of the file that it lies near.
        wrong_already: How many of the refuted rows fail without noise.
        wrong_numbers: The numbers of the first few of those. They come last in `rows`, unchanged.
    """

    noise: Array
    accuracy: Fraction
    proved_rows: int
    undecided_rows: int
    originals: tuple[Row, ...]
    wrong_already: int
    wrong_numbers: tuple[int, ...]

    @property
    def changes(self) -> tuple[Change, ...]:
        """The smallest changes found that fool the network, smallest first."""
        pairs = map(Change, self.originals, self.rows)
        return tuple(pair for pair in pairs if pair.distance > 0)

    @property
    def wrong_rows(self) -> tuple[Row, ...]:
        """The first few rows that fail without noise."""
        pairs = map(Change, self.originals, self.rows)
        return tuple(pair.original for pair in pairs if pair.distance == 0)


@dataclass(frozen=True, eq=False, kw_only=True)
class Box(Evidence):
    """Every input from `low` to `high`, of which the share `proved` is proved."""

    low: Array
    high: Array
    proved: float


@dataclass(frozen=True, eq=False, kw_only=True)
class Bounded(Box):
    """A box in which the same is expected everywhere: `rows` is a counterexample, or empty."""

    expected: tuple[Expectation, ...]


@dataclass(frozen=True, eq=False, kw_only=True)
class Monotone(Box):
    """A box in which a unit follows some inputs, given by position.

    `rows` is a pair that refutes it, if there is one. The second differs from the first in one
    input, which is higher.

    Attributes:
        against: The class that the claim names, if the unit speaks against it.
    """

    unit: Unit
    rises: tuple[int, ...]
    falls: tuple[int, ...]
    against: str = ""


class Remark(Evidence):
    """Only `notes`: why a claim is skipped, or what a check of the whole network found."""


@dataclass(frozen=True, eq=False, kw_only=True)
class BadInput(Evidence):
    """Why the claim could not be judged."""

    problems: tuple[Problem, ...]
