"""The counts and sums of one pass over a file, in memory that does not grow with it."""

from collections.abc import Iterable
from math import inf

import numpy as np

from nnspec.claims.evidence import Row
from nnspec.claims.expectations import (
    MET,
    OUTPUT,
    UNSURE,
    Expectation,
    Within,
    at_row,
    judge,
    largest_error,
)
from nnspec.claims.model import Model
from nnspec.data.error_sums import ErrorSums
from nnspec.engine.activations import Array, Indices
from nnspec.engine.compare import winners
from nnspec.engine.exact import ExactArithmetic
from nnspec.engine.network import Network, Trace
from nnspec.engine.quick import quick_pass, retrace

WORST_ROWS = 12
MAX_CLASSES_COMPARED = 2000


class Tally:
    """What a model made of the rows so far.

    Args:
        summed: The outputs whose errors are summed.
        judges_values: Whether an output outside its tolerance makes its row wrong.

    Attributes:
        unsure: How many of the wrong rows overflowed or are undecided.
        largest_error: How far any output is from the number that it is held to.
        labelled: For each class, the rows that have it. `answered` are those taken for it, and `right` both.
    """

    def __init__(self, model: Model, classes: int, summed: Iterable[int], judges_values: bool) -> None:
        self.model, self.judges_values = model, judges_values
        self.total = self.wrong = self.unsure = self.overflowed = 0
        self.largest_error = 0.0
        self.labelled, self.answered, self.right = np.zeros((3, classes + 1), dtype=np.int64)
        is_compared = 0 < classes <= MAX_CLASSES_COMPARED
        self.confusion = np.zeros((classes, classes + 1), dtype=np.int64) if is_compared else None
        self.errors = {position: ErrorSums(position) for position in summed}
        self._exact = ExactArithmetic(model.layers if isinstance(model, Network) else ())
        self._worst: list[tuple[float, Row]] = []

    @property
    def worst_rows(self) -> tuple[Row, ...]:
        return tuple(row for _, row in self._worst)

    @np.errstate(all="ignore")
    def add(
        self, x: Array, expected: tuple[Expectation, ...], labels: Indices | None, numbers: Indices
    ) -> None:
        judged = tuple(e for e in expected if self.judges_values or not isinstance(e, Within))
        seen, error, parts = self._passes(x, judged)
        outcomes, answers = np.full(len(x), MET), None if labels is None else labels.copy()
        for rows, trace in parts:
            outcomes[rows] = judge(tuple(e.only(rows) for e in judged), trace)
            if answers is not None:
                answers[rows] = winners(trace)
            error = max(error, np.where(trace.finite[:, None], trace.a_error[OUTPUT], inf).max())
        self.total += len(x)
        self.wrong += int(np.count_nonzero(outcomes != MET))
        self.unsure += int(np.count_nonzero(outcomes == UNSURE))
        self.overflowed += int(np.count_nonzero(~seen.finite))
        self.largest_error = max(self.largest_error, largest_error(judged, seen))
        if labels is not None and answers is not None:
            self._count_classes(labels, answers)
        for e in expected:
            if isinstance(e, Within) and e.unit.position in self.errors:
                self.errors[e.unit.position].add(self.model, seen, e.nominal, error)
        # Where no row can be wrong, those with the largest errors are the worst.
        candidates = np.flatnonzero(outcomes != MET) if judged else np.arange(len(x))
        if len(candidates):
            self._keep_worst(seen, judged or expected, candidates, numbers, holds=not judged)

    def _passes(
        self, x: Array, judged: tuple[Expectation, ...]
    ) -> tuple[Trace, float, Iterable[tuple[Indices, Trace]]]:
        """The outputs of all rows, a bound on their errors, and full traces of the rows that may not hold."""
        if not isinstance(self.model, Network):
            trace = self.model.trace(x)
            return trace, 0.0, [(np.arange(len(x)), trace)]
        has_allowance = any(isinstance(e, Within) and e.column_size for e in judged)
        quick, margin, float32_error = quick_pass(self.model, x, for_float32=has_allowance)
        is_sure = np.full(len(x), margin < inf)
        for e in judged:
            room = e.margin(quick)
            if float32_error is not None and isinstance(e, Within):
                room += np.fmin(float32_error[:, e.unit.position], e.float32_cap)
            is_sure &= room > margin
        return quick, margin if is_sure.any() else 0.0, retrace(self.model, quick, ~is_sure, self._exact)

    def _count_classes(self, labels: Indices, answers: Indices) -> None:
        size, differ = len(self.right), np.flatnonzero(labels != answers)
        labelled = np.bincount(labels, minlength=size)
        right = labelled - np.bincount(labels[differ], minlength=size)
        self.labelled += labelled
        self.right += right
        self.answered += right + np.bincount(answers[differ], minlength=size)
        if self.confusion is not None:
            self.confusion[np.diag_indices(size - 1)] += right[:-1]
            np.add.at(self.confusion, (labels[differ], answers[differ]), 1)

    def _keep_worst(
        self, seen: Trace, expected: tuple[Expectation, ...], rows: Indices, numbers: Indices, holds: bool
    ) -> None:
        margins = np.where(seen.finite, np.min([e.margin(seen) for e in expected], axis=0), -inf)
        if len(self._worst) == WORST_ROWS:
            rows = rows[margins[rows] < self._worst[-1][0]]
        for i in rows[np.argsort(margins[rows], kind="stable")[:WORST_ROWS]]:
            row = Row.of(seen, i, at_row(expected, i), holds and bool(seen.finite[i]), int(numbers[i]))
            self._worst.append((float(margins[i]), row))
        self._worst = sorted(self._worst, key=lambda pair: pair[0])[:WORST_ROWS]
