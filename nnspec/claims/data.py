"""A claim that enough of the rows of a file hold."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from math import ceil, inf
from typing import NamedTuple

import numpy as np

from nnspec.claims.claim import Block, Claim, Progress, Result, Row, silent, verdict_of
from nnspec.claims.expectations import (
    OUTPUT,
    Expectation,
    Unit,
    Wins,
    all_hold,
    default_tolerance,
    near,
    scores,
)
from nnspec.claims.screen import glance, spare_cores, traces
from nnspec.engine.activations import Array, Indices
from nnspec.engine.network import Network, Trace
from nnspec.words import count, exact

WORST_ROWS = 12
MAX_CLASSES_COMPARED = 2000
_CONFUSIONS_TOLD = 3
_BLOCK_NUMBERS = 1 << 18
_DEFAULT_ORIGIN = "the default for a data file: 0.01 for a whole number, and otherwise only rounding"


class Examples(NamedTuple):
    """Neighbouring rows of a file.

    Attributes:
        x: rows × inputs.
        outputs: rows × outputs; it has no columns where none are expected.
        labels: Each row's index among the classes, where a class is expected.
        numbers: Each row's number in the file.
        share: How much of the file has been read.
    """

    x: Array
    outputs: Array
    labels: Indices | None
    numbers: Indices
    share: float

    def only(self, rows: slice | Indices) -> "Examples":
        labels = None if self.labels is None else self.labels[rows]
        return Examples(self.x[rows], self.outputs[rows], labels, self.numbers[rows], self.share)


@dataclass(eq=False)
class Data(Claim):
    """Rows from a source, each with the outputs or the class that is expected of it.

    Attributes:
        source: Reads the file anew at each call. It raises SpecError for bad data, or if there is none.
        outputs: The units whose values the file gives, if it does.
        classes: The spec's classes, if the file gives labels.
        accuracy: The least share of rows that must hold.
        tolerance: None for the default.
        origin: Where a tolerance that is not the default was set.
    """

    kind = "data"
    source: Callable[[], Iterator[Examples]]
    outputs: tuple[Unit, ...]
    classes: tuple[str, ...]
    accuracy: Fraction
    tolerance: float | None
    origin: str

    @property
    def needs_every_row(self) -> bool:
        return self.accuracy == 1

    @property
    def only_classes(self) -> bool:
        return not self.outputs

    def blocks(self) -> Iterator[Block]:
        return (Block(examples.x, self.expected(examples)) for examples in self._in_blocks())

    def check(self, network: Network, progress: Progress = silent) -> Result:
        tally = _Tally(self, network)
        first = next(blocks := self._in_blocks())
        with spare_cores(first.x.size):
            for examples in chain([first], blocks):
                tally.add(examples)
                progress(examples.share)
        needed = ceil(self.accuracy * tally.total)
        verdict = verdict_of(tally.wrong, tally.overflowed, tally.total - needed)
        rows, notes = tuple(row for _, row in tally.worst), tuple(self._notes(tally, needed))
        return Result(self, verdict, tally.total, tally.wrong, rows, notes, confusion=tally.confusion)

    @np.errstate(all="ignore")
    def expected(self, examples: Examples) -> tuple[Expectation, ...]:
        expected: list[Expectation] = []
        for unit, target in zip(self.outputs, examples.outputs.T, strict=True):
            if self.tolerance is None:
                tolerance = default_tolerance(target, np.where(target == np.rint(target), 0.5, 0.0))
                expected.append(near(unit, target, tolerance, _DEFAULT_ORIGIN))
            else:
                expected.append(near(unit, target, self.tolerance, self.origin))
        if examples.labels is not None:
            expected.append(wins(self.classes, examples.labels))
        return tuple(expected)

    def _in_blocks(self) -> Iterator[Examples]:
        step = 1 + _BLOCK_NUMBERS // max(len(self.outputs), len(self.classes))
        for examples in self.source():
            for start in range(0, len(examples.x), step):
                yield examples.only(slice(start, start + step))

    def _notes(self, tally: "_Tally", needed: int) -> Iterator[str]:
        right = tally.total - tally.wrong
        # Rounded down, so that an accuracy that falls short never looks like the one that is needed.
        reached = f"accuracy {exact(right * 10_000 // tally.total / 10_000)} ({right:,} of {tally.total:,})"
        claimed = f"{exact(float(self.accuracy))} needs {needed:,}"
        yield f"{reached}; {'every row must hold' if self.accuracy == 1 else claimed}"
        if tally.overflowed:
            yield f"z overflows in {count(tally.overflowed, 'row')}"
        if tally.confusion is not None and (confusions := _commonest(tally.confusion, self.classes)):
            yield f"commonest confusions: {confusions}"


class _Tally:
    """The counts so far, and the worst rows with their margins."""

    def __init__(self, claim: Data, network: Network) -> None:
        self.claim, self.network = claim, network
        self.total = self.wrong = self.overflowed = 0
        self.worst: list[tuple[float, Row]] = []
        classes = len(claim.classes)
        is_compared = 0 < classes <= MAX_CLASSES_COMPARED
        self.confusion = np.zeros((classes, classes + 1), dtype=np.int64) if is_compared else None

    def add(self, examples: Examples) -> None:
        sure = glance(self.network, examples.x).surely_hold(self.claim.expected(examples))
        self.total += len(sure)
        if self.confusion is not None and examples.labels is not None:
            right = np.bincount(examples.labels[sure], minlength=len(self.confusion))
            self.confusion[np.diag_indices(len(right))] += right
        for rows, trace in traces(self.network, examples.x, ~sure):
            self._judge(examples.only(rows), trace)

    @np.errstate(all="ignore")
    def _judge(self, examples: Examples, trace: Trace) -> None:
        expected = self.claim.expected(examples)
        wrong = np.flatnonzero(~all_hold(expected, trace))
        self.wrong += len(wrong)
        self.overflowed += int(np.count_nonzero(~trace.finite))
        if self.confusion is not None and examples.labels is not None:
            np.add.at(self.confusion, (examples.labels, winners(self.claim.classes, trace)), 1)
        if len(wrong):
            self._keep_worst(examples, expected, trace, wrong)

    def _keep_worst(
        self, examples: Examples, expected: tuple[Expectation, ...], trace: Trace, wrong: Indices
    ) -> None:
        margins = np.min([expectation.margin(trace) for expectation in expected], axis=0)
        margins[~trace.finite] = -inf
        if len(self.worst) == WORST_ROWS:
            wrong = wrong[margins[wrong] < self.worst[-1][0]]
        for i in wrong[np.argsort(margins[wrong], kind="stable")[:WORST_ROWS]]:
            one = tuple(expectation.at(i) for expectation in expected)
            row = Row(self.network, examples.x[i].copy(), one, False, int(examples.numbers[i]))
            self.worst.append((float(margins[i]), row))
        self.worst = sorted(self.worst, key=lambda pair: pair[0])[:WORST_ROWS]


def wins(classes: tuple[str, ...], labels: Indices) -> Wins:
    # Stored class by class, like a trace: NumPy then compares whole columns at a time.
    return Wins(classes, (np.arange(len(classes))[:, None] == labels).T)


@np.errstate(all="ignore")
def winners(classes: tuple[str, ...], trace: Trace) -> Indices:
    """Each row's winning class, or `len(classes)` for a tie or an overflow."""
    top = scores(trace.z[OUTPUT]).argmax(axis=-1)
    return np.where(all_hold((wins(classes, top),), trace), top, len(classes))


def _commonest(confusion: Indices, classes: tuple[str, ...]) -> str:
    mistakes = confusion.copy()
    np.fill_diagonal(mistakes, 0)
    names, pairs = (*classes, "no single class"), np.argwhere(mistakes)
    order = np.argsort(-mistakes[mistakes > 0], kind="stable")[:_CONFUSIONS_TOLD]
    return ", ".join(f"{names[i]} taken for {names[j]} ({mistakes[i, j]:,})" for i, j in pairs[order])
