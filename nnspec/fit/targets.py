"""A spec's claims as arrays to learn from."""

from collections.abc import Iterable
from math import inf
from typing import NamedTuple

import numpy as np

from nnspec.claims.claim import Block
from nnspec.claims.expectations import Wins
from nnspec.engine.activations import Array, Indices, Mask
from nnspec.errors import SpecError
from nnspec.spec import Spec

MAX_NUMBERS = 50_000_000
_MAX_INPUT = 1e100  # so that its square cannot overflow


class Targets(NamedTuple):
    """Rows of raw input. The other arrays but `firm` are rows × outputs.

    Attributes:
        low: The least that each output may be.
        high: The most that it may be.
        closed: Whether one of those ends is 0.5, and passes.
        side: For a row with a class, +1 on the units that should win and −1 on the rest; else 0.
        firm: Whether the row itself must hold, which it need not under an `accuracy` below 1.
    """

    x: Array
    low: Array
    high: Array
    closed: Mask
    side: Array
    firm: Mask

    @classmethod
    def of(cls, block: Block, outputs: int, firm: bool) -> "Targets":
        shape = len(block.x), outputs
        low = np.full(shape, -inf)
        high = np.full(shape, inf)
        closed = np.zeros(shape, bool)
        side = np.zeros(shape)
        for expected in block.expected:
            if isinstance(expected, Wins):
                # A single unit stands for the second of its two classes.
                side[:] = np.where(expected.listed[..., -outputs:], 1.0, -1.0)
            else:
                unit = expected.unit.position
                low[:, unit] = np.maximum(low[:, unit], expected.low)
                high[:, unit] = np.minimum(high[:, unit], expected.high)
                ends_at_half = (expected.low == 0.5) | (expected.high == 0.5)
                closed[:, unit] |= expected.closed & ends_at_half
        return cls(np.array(block.x), low, high, closed, side, np.full(len(block.x), firm))

    @classmethod
    def joined(cls, parts: Iterable["Targets"]) -> "Targets":
        return cls._make(np.concatenate(arrays) for arrays in zip(*parts, strict=True))

    def take(self, rows: Indices) -> "Targets":
        return Targets._make(array[rows] for array in self)

    def sigmoid_bounds(self) -> tuple[Array, Array] | None:
        """`low` and `high` as bounds on a sigmoid's z, or None if no sigmoid can meet them."""
        if (self.low >= 1).any() or (self.high <= 0).any():
            return None
        return _logit(self.low), _logit(self.high)


@np.errstate(divide="ignore")
def _logit(a: Array) -> Array:
    """The z at which a sigmoid gives a. It is infinite from 0 down and from 1 up."""
    a = a.clip(0, 1)
    return np.log(a) - np.log1p(-a)


def targets_of(spec: Spec) -> Targets:
    """Every row that the claims list."""
    inputs, outputs = len(spec.inputs), len(spec.outputs)
    no_rows = Block(np.empty((0, inputs)), ())  # which gives the shapes, if there are no others
    parts = [Targets.of(no_rows, outputs, firm=True)]
    numbers_per_row = inputs + 3 * outputs  # x, and then low, high and side
    numbers = 0
    for claim in spec.claims:
        if claim.fails:  # it lists wrong answers, so it teaches nothing
            continue
        for block in claim.blocks():
            parts.append(Targets.of(block, outputs, claim.needs_every_row))
            if np.abs(block.x).max() > _MAX_INPUT:
                raise SpecError.at(claim.place, "fit takes inputs up to 1e100; use smaller units")
            numbers += len(block.x) * numbers_per_row
            if numbers > MAX_NUMBERS:
                limit = f"fit holds its rows in memory, up to {MAX_NUMBERS:,} numbers"
                remedy = "fit a sample of the rows, then check them all"
                raise SpecError.at(claim.place, f"{limit}; {remedy}")
    return Targets.joined(parts)


def centre_and_spread(columns: Array, in_common: bool = False) -> tuple[Array, Array]:
    """Each column's mean and half its range, over its finite values.

    With `in_common`, all columns get the largest spread. A spread of 0 is given as 1.
    """
    finite = np.isfinite(columns)
    centre = np.where(finite, columns, 0).sum(axis=0) / np.maximum(finite.sum(axis=0), 1)
    spread = np.ptp(np.where(finite, columns, centre), axis=0) / 2
    if in_common:
        spread[:] = spread.max()
    return centre, np.where(spread > 0, spread, 1.0)


def standardized(spec: Spec, x: Array) -> Array:
    """Rows as the first layer sees them."""
    if spec.scaling is None:
        return x
    return spec.scaling.apply(x.T).T
