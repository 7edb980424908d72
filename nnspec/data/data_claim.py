"""Claims on the rows of a file: how many of them hold, and how large their errors are."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from typing import NamedTuple

import numpy as np

from nnspec.claims.claim import Block, Claim, Progress, Result, silent, verdict_of
from nnspec.claims.evidence import Figure, Scores
from nnspec.claims.expectations import Expectation, Unit, near, to_its_digits, truth, wins
from nnspec.claims.model import Model
from nnspec.claims.tolerance import Column
from nnspec.data.tally import Tally
from nnspec.engine.activations import Array, Indices
from nnspec.engine.cores import spare_cores
from nnspec.engine.network import equal_rows
from nnspec.words import count

CLASS_METRICS, ERROR_METRICS = ("recall", "precision"), ("mae", "rmse")

_BLOCK_NUMBERS = 1 << 18
_NUMBERS_KEPT = 1 << 22  # 32 MB; a longer file is read again


class Sample(NamedTuple):
    """Neighbouring rows of a file.

    Attributes:
        x: rows × inputs.
        outputs: rows × outputs; it has no columns where none are expected.
        half_digits: For each of `outputs`, half a unit in its last digit, or infinity for true and false.
        labels: Each row's index among the classes, where a class is expected.
        numbers: Each row's number in the file.
        share: How much of the file has been read.
    """

    x: Array
    outputs: Array
    half_digits: Array
    labels: Indices | None
    numbers: Indices
    share: float

    def only(self, rows: slice | Indices) -> "Sample":
        labels = None if self.labels is None else self.labels[rows]
        numbers = self.x[rows], self.outputs[rows], self.half_digits[rows]
        return Sample(*numbers, labels, self.numbers[rows], self.share)

    def unmixed(self) -> Iterator["Sample"]:
        """Its rows, in groups within which no column has both numbers and True or False."""
        is_truth = np.isinf(self.half_digits)
        if (is_truth == is_truth[0]).all():
            yield self
        else:
            yield from map(self.only, equal_rows(is_truth, np.arange(len(self.x))))


class Limit(NamedTuple):
    """A limit on recall or precision for the class at `position`, or on mae or rmse for that output."""

    metric: str
    position: int
    value: Fraction


@dataclass(eq=False)
class Data(Claim):
    """Rows from a source, each with the outputs or the class that is expected of it.

    Attributes:
        source: Reads the file anew at each call. It raises SpecError for bad data, or if there is none.
        outputs: The units whose values the file gives, if it does.
        classes: The spec's classes, if the file gives labels.
        accuracy: The least share of rows that must hold. It is 0 where only `limits` are claimed.
        judges_values: Whether a row holds only if its outputs are within the tolerance.
        tolerance: None for the default.
        origin: Where a tolerance that is not the default was set.
        is_agreement: Whether another network supplies what is expected.
    """

    kind = "data"
    source: Callable[[], Iterator[Sample]]
    outputs: tuple[Unit, ...]
    classes: tuple[str, ...]
    accuracy: Fraction
    judges_values: bool
    limits: tuple[Limit, ...]
    tolerance: float | None
    origin: str
    is_agreement: bool

    @property
    def needs_every_row(self) -> bool:
        return self.accuracy == 1

    @property
    def only_classes(self) -> bool:
        return not self.outputs

    def samples(self) -> Iterator[tuple[Sample, tuple[Expectation, ...]]]:
        """The rows, some at a time, with what is expected of them."""
        step = 1 + _BLOCK_NUMBERS // max(len(self.outputs), len(self.classes))
        columns, reads = self._columns_and_rows()
        for read in reads:
            for start in range(0, len(read.x), step):
                for sample in read.only(slice(start, start + step)).unmixed():
                    yield sample, self._expected(sample, columns)

    def blocks(self) -> Iterator[Block]:
        return (Block(sample.x, expected) for sample, expected in self.samples())

    def check(self, model: Model, progress: Progress = silent) -> Result:
        summed = {limit.position for limit in self.limits if limit.metric in ERROR_METRICS}
        tally = Tally(model, len(self.classes), summed, self.judges_values)
        first = next(samples := self.samples())
        with spare_cores(first[0].x.size):
            for sample, expected in chain([first], samples):
                tally.add(sample.x, expected, sample.labels, sample.numbers)
                progress(sample.share)
        figures = tuple(self._figures(tally))
        evidence = Scores(
            total=tally.total,
            wrong=tally.wrong,
            rows=tally.worst_rows,
            notes=tuple(_notes(tally, figures)),
            figures=figures,
            classes=self.classes,
            outputs=self.outputs,
            confusion=tally.confusion,
            largest_error=tally.largest_error,
            is_agreement=self.is_agreement,
        )
        outcomes = [figure.holds for figure in figures]
        wrong, unsure = len(outcomes) - outcomes.count(True), outcomes.count(None)
        return Result(self, verdict_of(wrong, unsure, tally.overflowed), evidence)

    def _columns_and_rows(self) -> tuple[list[Column], Iterable[Sample]]:
        """The default tolerance depends on whole columns, so they are read before any row is judged."""
        columns = [Column()] * len(self.outputs)
        if self.tolerance is not None or not self.judges_values:
            return columns, self.source()
        kept: list[Sample] = []
        numbers_read = 0
        for read in self.source():
            for i, column in enumerate(columns):
                columns[i] = column.including(read.outputs[:, i], read.half_digits[:, i])
            numbers_read += read.x.size + read.outputs.size + read.half_digits.size
            kept.append(read)
            if numbers_read > _NUMBERS_KEPT:
                kept.clear()
        return columns, kept or self.source()

    @np.errstate(all="ignore")
    def _expected(self, sample: Sample, columns: list[Column]) -> tuple[Expectation, ...]:
        expected: list[Expectation] = []
        for i, (unit, column) in enumerate(zip(self.outputs, columns, strict=True)):
            cells, as_typed = sample.outputs[:, i], sample.half_digits[:, i]
            if np.isinf(as_typed[0]):
                expected.append(truth(unit, cells == 1))
            elif self.tolerance is not None:
                expected.append(near(unit, cells, self.tolerance, self.origin))
            else:
                half_digits = column.half_digits(cells, as_typed)
                expected.append(to_its_digits(unit, cells, half_digits, column.largest))
        if sample.labels is not None:
            expected.append(wins(self.classes, sample.labels))
        return tuple(expected)

    def _figures(self, tally: Tally) -> Iterator[Figure]:
        if self.accuracy:
            yield _share("accuracy", "", tally.total - tally.wrong, tally.total, self.accuracy, tally.unsure)
        for metric, i, limit in self.limits:
            if metric == "recall":
                yield _share(metric, self.classes[i], tally.right[i], tally.labelled[i], limit, tally.unsure)
            elif metric == "precision":
                right, answered = tally.right[i], tally.answered[i]
                yield _share(metric, self.classes[i], right, answered, limit, tally.unsure, tally.unsure)
            else:
                value, holds = tally.errors[i].compared_with(limit, power=1 if metric == "mae" else 2)
                holds = None if tally.overflowed else holds
                yield Figure(metric, self.outputs[i].name, value, None, limit, holds)


def _share(
    metric: str, of: str, part: int, whole: int, least: Fraction, unsure: int, uncounted: int = 0
) -> Figure:
    """The `unsure` rows may yet belong to the part, and the `uncounted` ones to the whole."""
    part, whole, holds = int(part), int(whole), None
    if whole and part >= least * (whole + uncounted):
        holds = True
    elif whole and part + unsure < least * (whole + uncounted):
        holds = False
    return Figure(metric, of, part / whole if whole else np.nan, (part, whole), least, holds)


def _notes(tally: Tally, figures: tuple[Figure, ...]) -> Iterator[str]:
    if tally.overflowed:
        yield f"z overflows in {count(tally.overflowed, 'row')}"
    if undecided := tally.unsure - tally.overflowed:
        yield f"{count(undecided, 'row')} too near a limit to be decided"
    for figure in figures:
        if figure.counts == (0, 0):
            cause = "no row has the class" if figure.metric == "recall" else "no row is taken for"
            yield f"{cause} {figure.of}, so its {figure.metric} cannot pass"
        elif figure.holds is None and not tally.unsure:
            yield f"the {figure.metric} of {figure.of} is too near its limit to be decided; widen the limit"
