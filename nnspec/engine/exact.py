"""A forward pass in exact arithmetic on the typed numbers, for the few rows where float64 cannot tell.

A curve such as the sigmoid has no exact value, so every number is held between two Fractions.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from nnspec.engine.activations import Array
from nnspec.engine.activations.intervals import EPS
from nnspec.engine.activations.precise import Span, as_typed
from nnspec.engine.layer import Layer
from nnspec.engine.rounding import UNDERFLOW
from nnspec.engine.typed import Exact, nearest, over_one_denominator

# Work is counted in products of small whole numbers, of which about ten million take a second.
MAX_WORK = 100_000_000
_MAX_WEIGHTS = 1_000_000
_WORK_PER_UNIT = 300
_WORK_PER_CURVE = 3000
_ROWS_REMEMBERED = 256


class ExactValues(NamedTuple):
    """One layer's values for one row.

    Attributes:
        twins: For each unit, the first unit whose z is sure to be the same, even if neither is exact.
    """

    z: list[Span]
    a: list[Span]
    twins: list[int]


class ExactArithmetic:
    """Works out rows of one network, and answers None once it has done MAX_WORK."""

    def __init__(self, layers: Sequence[Layer]) -> None:
        self.layers = layers
        self.work_left = MAX_WORK
        self._remembered: dict[bytes, list[ExactValues]] = {}

    def forward(self, row: Array) -> list[ExactValues] | None:
        """The values of every layer."""
        if (key := row.tobytes()) in self._remembered:
            return self._remembered[key]
        if self.work_left < 0 or sum(layer.theta.size for layer in self.layers) > _MAX_WEIGHTS:
            return None
        a, twins = [(x, x) for x in map(as_typed, row)], list(range(len(row)))
        passed = []
        for layer in self.layers:
            if layer.scaling:
                a, twins = _scaled(a, *layer.scaling.on_paper()), list(range(len(a)))
            ends, denominator = over_one_denominator(end for span in a for end in span)
            length = 1 + (denominator * layer.whole_theta[1]).bit_length() // 512
            self.work_left -= length * (layer.theta.size + _WORK_PER_UNIT * sum(layer.theta.shape))
            if self.work_left < 0:
                return None
            z, twins = _sums(layer, ends[::2], ends[1::2], denominator, twins)
            if (activated := self.activate(layer, z)) is None:
                return None
            a = activated
            passed.append(ExactValues(z, a, twins))
        if len(self._remembered) < _ROWS_REMEMBERED:
            self._remembered[key] = passed
        return passed

    def activate(self, layer: Layer, z: list[Span]) -> list[Span] | None:
        self.work_left -= len(z) * (_WORK_PER_CURVE if layer.activation.is_curved else _WORK_PER_UNIT)
        return layer.activation.enclose(z) if self.work_left >= 0 else None


def _scaled(a: list[Span], means: Exact, stds: Exact) -> list[Span]:
    scaled = ([(end - mean) / std for end in span] for span, mean, std in zip(a, means, stds, strict=True))
    return [(min(ends), max(ends)) for ends in scaled]


def _sums(
    layer: Layer, low: Exact, high: Exact, denominator: int, twins: list[int]
) -> tuple[list[Span], list[int]]:
    """Each z and its first twin, given the numerators of the least and the most that each input can be."""
    theta, theta_denominator = layer.whole_theta
    inexact = np.flatnonzero(low != high)
    # Twins pool their weights, so that h − h is exactly 0 although h is not exact.
    pooled = np.zeros((layer.units, layer.inputs), dtype=object)
    for unit in inexact:
        pooled[:, twins[unit]] += theta[:, 1 + unit]
    pooled = pooled[:, inexact]
    middles = theta[:, 1:] @ (low + high) + 2 * denominator * theta[:, 0]
    radii = np.abs(pooled) @ (high - low)[inexact]
    denominator *= 2 * theta_denominator
    z = [
        (Fraction(m - r, denominator), Fraction(m + r, denominator))
        for m, r in zip(middles, radii, strict=True)
    ]
    first: dict[tuple[int, ...], int] = {}
    return z, [first.setdefault((middle, *pooled[unit]), unit) for unit, middle in enumerate(middles)]


def as_float(span: Span) -> tuple[float, float]:
    """The best float for a number, and its error."""
    low, high = span
    value = nearest(low if low == high else (low + high) / 2)
    if low == high and np.isfinite(value) and as_typed(value) == low:
        return value, 0.0
    return value, nearest(high - low) + 2 * EPS * abs(value) + UNDERFLOW
