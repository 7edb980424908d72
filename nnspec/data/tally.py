"""The counts and sums of one pass over a file, in memory that does not grow with it."""

from collections.abc import Iterable
from math import inf
from typing import NamedTuple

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
from nnspec.data.shortcut import sift
from nnspec.engine.activations import Array, Indices
from nnspec.engine.compare import winners
from nnspec.engine.exact import ExactArithmetic
from nnspec.engine.network import Network, Trace

WORST_ROWS = 12
MAX_CLASSES_COMPARED = 2000  # their confusion matrix takes 32 MB


class _Ranked(NamedTuple):
    """A row with its margin: the lower that is, the worse the row."""

    margin: float
    row: Row


class Tally:
    """What a model made of the rows so far.

    Args:
        summed: The outputs whose errors are summed.
        judges_values: Whether an output outside its tolerance makes its row wrong.

    Attributes:
        unsure: How many of the wrong rows overflowed or are undecided.
        largest_error: How far any output is from the number that it is held to.
        labelled: For each class, how many rows have it as their label.
        answered: For each class, how many rows the model takes for it.
        right: For each class, how many rows are in both counts.
    """

    def __init__(
        self, model: Model, classes: int, summed: Iterable[int], judges_values: bool
    ) -> None:
        self.model = model
        self.judges_values = judges_values
        self.total = self.wrong = self.unsure = self.overflowed = 0
        self.largest_error = 0.0
        self.errors = {position: ErrorSums(position) for position in summed}

        answers = classes + 1  # the last answer is that no single class wins
        self.labelled = np.zeros(answers, dtype=np.int64)
        self.answered = np.zeros(answers, dtype=np.int64)
        self.right = np.zeros(answers, dtype=np.int64)
        self.confusion: Indices | None = None
        if 0 < classes <= MAX_CLASSES_COMPARED:
            self.confusion = np.zeros((classes, answers), dtype=np.int64)

        # The whole file shares one limit on exact arithmetic.
        self._exact = ExactArithmetic(model.layers if isinstance(model, Network) else ())
        self._worst: list[_Ranked] = []

    @property
    def worst_rows(self) -> tuple[Row, ...]:
        return tuple(ranked.row for ranked in self._worst)

    @np.errstate(all="ignore")
    def add(
        self, x: Array, expected: tuple[Expectation, ...], labels: Indices | None, numbers: Indices
    ) -> None:
        judged = expected
        if not self.judges_values:
            judged = tuple(one for one in expected if not isinstance(one, Within))
        seen, error, in_doubt = sift(self.model, x, judged, self._exact)

        # A row that is not in doubt is met, so its answer is its label.
        outcomes = np.full(len(x), MET)
        answers = None if labels is None else labels.copy()
        for rows, trace in in_doubt:
            outcomes[rows] = judge(tuple(one.only(rows) for one in judged), trace)
            if answers is not None:
                answers[rows] = winners(trace)
            output_errors = np.where(trace.finite[:, None], trace.a_error[OUTPUT], inf)
            error = max(error, output_errors.max())

        wrong_rows = np.flatnonzero(outcomes != MET)
        self.total += len(x)
        self.wrong += len(wrong_rows)
        self.unsure += int(np.count_nonzero(outcomes == UNSURE))
        self.overflowed += int(np.count_nonzero(~seen.finite))
        self.largest_error = max(self.largest_error, largest_error(judged, seen))
        if labels is not None and answers is not None:
            self._count_classes(labels, answers)
        self._sum_errors(seen, expected, error)

        if not judged:
            # No row can be wrong, so those with the largest errors are the worst.
            self._keep_worst(seen, expected, np.arange(len(x)), numbers, holds=True)
        elif len(wrong_rows):
            self._keep_worst(seen, judged, wrong_rows, numbers, holds=False)

    def _count_classes(self, labels: Indices, answers: Indices) -> None:
        # Most rows are right, so it is quicker to count the others and subtract.
        mistakes = np.flatnonzero(labels != answers)
        missed_labels = labels[mistakes]
        wrong_answers = answers[mistakes]

        size = len(self.right)
        labelled = np.bincount(labels, minlength=size)
        right = labelled - np.bincount(missed_labels, minlength=size)
        self.labelled += labelled
        self.right += right
        self.answered += right + np.bincount(wrong_answers, minlength=size)
        if self.confusion is not None:
            classes = len(self.confusion)
            self.confusion[np.diag_indices(classes)] += right[:classes]
            np.add.at(self.confusion, (missed_labels, wrong_answers), 1)

    def _sum_errors(self, seen: Trace, expected: tuple[Expectation, ...], error: float) -> None:
        for one in expected:
            if isinstance(one, Within) and one.unit.position in self.errors:
                self.errors[one.unit.position].add(self.model, seen, one.nominal, error)

    def _keep_worst(
        self,
        seen: Trace,
        expected: tuple[Expectation, ...],
        candidates: Indices,
        numbers: Indices,
        holds: bool,
    ) -> None:
        margins = np.min([one.margin(seen) for one in expected], axis=0)
        margins = np.where(seen.finite, margins, -inf)
        if len(self._worst) == WORST_ROWS:
            mildest_kept = self._worst[-1].margin
            candidates = candidates[margins[candidates] < mildest_kept]
        worst_first = np.argsort(margins[candidates], kind="stable")
        for i in candidates[worst_first[:WORST_ROWS]]:
            row_holds = holds and bool(seen.finite[i])
            row = Row.of(seen, i, at_row(expected, i), row_holds, int(numbers[i]))
            self._worst.append(_Ranked(float(margins[i]), row))
        self._worst.sort(key=lambda ranked: ranked.margin)
        del self._worst[WORST_ROWS:]
