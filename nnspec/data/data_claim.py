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

CLASS_METRICS = ("recall", "precision")
ERROR_METRICS = ("mae", "rmse")

_BLOCK_NUMBERS = 1 << 18  # outputs or classes that are judged at once: 2 MB
_NUMBERS_KEPT = 1 << 22  # 32 MB; a longer file is read again


class Sample(NamedTuple):
    """Neighbouring rows of a file.

    Attributes:
        x: rows × inputs.
        outputs: rows × outputs; it has no columns where none are expected.
        half_digits: For each of `outputs`, half a unit in its last digit. It is infinite for
            True and False.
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
        return Sample(
            x=self.x[rows],
            outputs=self.outputs[rows],
            half_digits=self.half_digits[rows],
            labels=None if self.labels is None else self.labels[rows],
            numbers=self.numbers[rows],
            share=self.share,
        )

    def unmixed(self) -> Iterator["Sample"]:
        """Its rows, in groups within which no column has both numbers and True or False."""
        is_truth = np.isinf(self.half_digits)
        if (is_truth == is_truth[0]).all():
            yield self
        else:
            for rows in equal_rows(is_truth, np.arange(len(self.x))):
                yield self.only(rows)


class Limit(NamedTuple):
    """A limit on a metric.

    `position` is that of a class for recall and precision, and of an output for mae and rmse.
    """

    metric: str
    position: int
    value: Fraction


@dataclass(eq=False)
class Data(Claim):
    """Rows from a source, each with the outputs or the class that is expected of it.

    Attributes:
        source: Reads the file anew at each call. It raises SpecError for bad data or no data.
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
        numbers_per_row = max(len(self.outputs), len(self.classes))
        step = 1 + _BLOCK_NUMBERS // numbers_per_row
        columns, batches = self._columns_and_rows()
        for batch in batches:
            for start in range(0, len(batch.x), step):
                block = batch.only(slice(start, start + step))
                for sample in block.unmixed():
                    yield sample, self._expected(sample, columns)

    def blocks(self) -> Iterator[Block]:
        return (Block(sample.x, expected) for sample, expected in self.samples())

    def check(self, model: Model, progress: Progress = silent) -> Result:
        summed = {limit.position for limit in self.limits if limit.metric in ERROR_METRICS}
        tally = Tally(model, len(self.classes), summed, self.judges_values)
        samples = self.samples()
        first_sample, first_expected = next(samples)  # its size tells whether the file is long
        with spare_cores(first_sample.x.size):
            for sample, expected in chain([(first_sample, first_expected)], samples):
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
        unsure = outcomes.count(None)
        wrong = outcomes.count(False) + unsure
        return Result(self, verdict_of(wrong, unsure, tally.overflowed), evidence)

    def _columns_and_rows(self) -> tuple[list[Column], Iterable[Sample]]:
        """The default tolerance depends on whole columns, so they are read before any verdict."""
        columns = [Column()] * len(self.outputs)
        if self.tolerance is not None or not self.judges_values:
            return columns, self.source()
        kept: list[Sample] = []
        numbers_read = 0
        for batch in self.source():
            for i, column in enumerate(columns):
                columns[i] = column.including(batch.outputs[:, i], batch.half_digits[:, i])
            numbers_read += batch.x.size + batch.outputs.size + batch.half_digits.size
            if numbers_read <= _NUMBERS_KEPT:
                kept.append(batch)
            else:
                kept.clear()
        if kept:
            return columns, kept
        return columns, self.source()

    @np.errstate(all="ignore")
    def _expected(self, sample: Sample, columns: list[Column]) -> tuple[Expectation, ...]:
        expected: list[Expectation] = []
        for i, (unit, column) in enumerate(zip(self.outputs, columns, strict=True)):
            cells = sample.outputs[:, i]
            as_typed = sample.half_digits[:, i]
            is_truth = np.isinf(as_typed[0])  # the sample is unmixed, so one cell tells
            if is_truth:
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
            right = tally.total - tally.wrong
            yield _share("accuracy", "", right, tally.total, self.accuracy, tally.unsure)
        for limit in self.limits:
            if limit.metric in CLASS_METRICS:
                yield self._class_figure(limit, tally)
            else:
                yield self._error_figure(limit, tally)

    def _class_figure(self, limit: Limit, tally: Tally) -> Figure:
        name = self.classes[limit.position]
        right = int(tally.right[limit.position])
        if limit.metric == "recall":
            whole = int(tally.labelled[limit.position])
            uncounted = 0
        else:
            whole = int(tally.answered[limit.position])
            uncounted = tally.unsure  # any of them may yet be taken for this class
        return _share(limit.metric, name, right, whole, limit.value, tally.unsure, uncounted)

    def _error_figure(self, limit: Limit, tally: Tally) -> Figure:
        power = 1 if limit.metric == "mae" else 2
        value, holds = tally.errors[limit.position].compared_with(limit.value, power)
        if tally.overflowed:
            holds = None
        name = self.outputs[limit.position].name
        return Figure(limit.metric, name, value, None, limit.value, holds)


def _share(
    metric: str, of: str, part: int, whole: int, least: Fraction, unsure: int, uncounted: int = 0
) -> Figure:
    """The `unsure` rows may yet belong to the part, and the `uncounted` ones to the whole."""
    if not whole:
        return Figure(metric, of, np.nan, (part, whole), least, None)
    needed = least * (whole + uncounted)
    if part >= needed:
        holds = True
    elif part + unsure < needed:
        holds = False
    else:
        holds = None
    return Figure(metric, of, part / whole, (part, whole), least, holds)


def _notes(tally: Tally, figures: tuple[Figure, ...]) -> Iterator[str]:
    if tally.overflowed:
        yield f"z overflows in {count(tally.overflowed, 'row')}"
    undecided = tally.unsure - tally.overflowed
    if undecided:
        yield f"{count(undecided, 'row')} too near a limit to be decided"
    for figure in figures:
        if figure.counts == (0, 0):
            cause = "no row has the class" if figure.metric == "recall" else "no row is taken for"
            yield f"{cause} {figure.of}, so its {figure.metric} cannot pass"
        elif figure.holds is None and not tally.unsure:
            cause = f"the {figure.metric} of {figure.of} is too near its limit to be decided"
            yield f"{cause}; widen the limit"
