"""What one pass over a file finds: the range of its inputs, and how its target varies."""

from collections import Counter
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from pathlib import Path

import numpy as np

from nnspec.drafting.draft import COMMAND
from nnspec.drafting.roles import Roles
from nnspec.engine.activations import Array
from nnspec.errors import Place, SpecError
from nnspec.formats.data_file import read_rows
from nnspec.formats.tables.request import Batch, Request, Texts, Wanted
from nnspec.formats.tables.totals import Totals
from nnspec.spec import Spec
from nnspec.words import canonical, number

_LARGEST = 1e100  # the squares of errors must not overflow
_LEAST_STEPS = 3  # from 0 to an input's largest value, so that its ends get one or two digits


class Survey:
    """Counts and sums over all rows. The rows are private, so only `box` may be written down.

    Attributes:
        is_whole: For each input, whether it is a whole number in every row.
        labels: How many rows have each label. Counting stops once there are too many for classes.
        targets: The target's numbers, a block of rows at a time.
    """

    def __init__(self, inputs: int, classes: int) -> None:
        self.is_whole = np.ones(inputs, dtype=bool)
        self.labels: Counter[str] = Counter()
        self.targets: list[Array] = []
        self._classes = classes
        self._spellings: dict[str, str] = {}
        self._low = np.full(inputs, np.inf)
        self._high = np.full(inputs, -np.inf)
        self._hashes: set[int] = set()

    def add_inputs(self, x: Array) -> None:
        self._low = np.minimum(self._low, x.min(axis=0))
        self._high = np.maximum(self._high, x.max(axis=0))
        self.is_whole &= (x == x.round()).all(axis=0)
        self._hashes.update(_hashes_of(x))

    def add_labels(self, column: Texts) -> None:
        if len(self.labels) > self._classes:
            return
        counts = np.bincount(column.codes, minlength=len(column.values))
        for cell, rows in zip(column.values, counts.tolist(), strict=True):
            label = canonical(cell)
            if label and rows:  # an empty cell is reported by the claim
                first_spelling = self._spellings.setdefault(label.casefold(), label)
                self.labels[first_spelling] += rows

    def has_row(self, x: Array) -> bool:
        return _hashes_of(x[None])[0] in self._hashes

    def box(self) -> tuple[Array, Array]:
        """Each input's range, rounded outwards, since its true ends are somebody's values."""
        sides = map(_rounded_outwards, self._low.tolist(), self._high.tolist())
        low, high = np.array(list(sides)).T
        return low, high


def _hashes_of(x: Array) -> list[int]:
    without_negative_zero = x + 0.0
    return [hash(row.tobytes()) for row in without_negative_zero]


def _rounded_outwards(low: float, high: float) -> tuple[float, float]:
    size = Decimal(repr(max(abs(low), abs(high)) or 1))
    step = Decimal(1).scaleb((size / _LEAST_STEPS).adjusted())
    start = Decimal(repr(low)).quantize(step, ROUND_FLOOR)
    end = Decimal(repr(high)).quantize(step, ROUND_CEILING)
    if start == end:  # the column is constant
        return float(start - step), float(end + step)
    return float(start), float(end)


def _refuse_huge_numbers(data: Path, batch: Batch) -> None:
    is_huge = (abs(batch.numbers) > _LARGEST).any(axis=1)
    if is_huge.any():
        line = int(batch.rows[is_huge.argmax()])
        cause = f"row {line} has a number beyond {number(_LARGEST)}, which is the limit"
        raise SpecError.at(Place(data, line), f"{cause}; correct it, or use larger units")


def survey_of(data: Path, spec: Spec, roles: Roles, as_labels: bool) -> Survey:
    inputs = len(spec.inputs)
    numbers = [Wanted("input:", roles.inputs, inputs, COMMAND)]
    target = Wanted("--target", roles.target, roles.target_width, COMMAND)
    if roles.target and not as_labels:
        numbers.append(target._replace(key="the target"))
    request = Request(tuple(numbers), label=target if as_labels else None)

    survey = Survey(inputs, classes=max(2, len(spec.outputs)))
    totals = Totals(data, request)
    for batch in read_rows(data, request, COMMAND):
        totals.look_at(batch)
        _refuse_huge_numbers(data, batch)
        survey.add_inputs(batch.numbers[:, :inputs])
        if as_labels:
            survey.add_labels(batch.texts[0])
        else:
            survey.targets.append(batch.numbers[:, inputs:].copy())
    totals.finish()
    return survey
