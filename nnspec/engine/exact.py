"""A forward pass in exact arithmetic, for the few rows where float64 cannot tell.

A curve such as the sigmoid has no exact value, so every number is held between two Fractions.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from nnspec.engine.activations import Array
from nnspec.engine.activations.intervals import EPS
from nnspec.engine.activations.precise import Span, as_typed
from nnspec.engine.layer import Layer, Scaling, count_weights
from nnspec.engine.rounding import UNDERFLOW
from nnspec.engine.typed import Exact, nearest, over_one_denominator

# Work is counted in products of small whole numbers, of which about ten million take a second.
MAX_WORK = 100_000_000
_MAX_WEIGHTS = 1_000_000
_WORK_PER_UNIT = 300
_WORK_PER_CURVE = 3000
_BITS_OF_A_SMALL_NUMBER = 512  # a longer number counts as several small ones
_ROWS_REMEMBERED = 256


class ExactValues(NamedTuple):
    """One layer's values for one row.

    Attributes:
        twins: For each unit, the first unit whose z is surely the same, even if neither is exact.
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
        key = row.tobytes()
        if key in self._remembered:
            return self._remembered[key]
        weights = count_weights(self.layers)
        if self.work_left < 0 or weights > _MAX_WEIGHTS:
            return None
        a = [(x, x) for x in map(as_typed, row)]
        twins = _no_twins(a)
        passed = []
        for layer in self.layers:
            values = self._through(layer, a, twins)
            if values is None:
                return None
            passed.append(values)
            _, a, twins = values
        if len(self._remembered) < _ROWS_REMEMBERED:
            self._remembered[key] = passed
        return passed

    def activate(self, layer: Layer, z: list[Span]) -> list[Span] | None:
        work_per_unit = _WORK_PER_CURVE if layer.activation.is_curved else _WORK_PER_UNIT
        self.work_left -= len(z) * work_per_unit
        if self.work_left < 0:
            return None
        return layer.activation.enclose(z)

    def _through(self, layer: Layer, fed: list[Span], twins: list[int]) -> ExactValues | None:
        if layer.scaling:
            fed = _scaled(fed, layer.scaling)
            twins = _no_twins(fed)
        ends, denominator = over_one_denominator(end for span in fed for end in span)
        self.work_left -= _work_of_sums(layer, denominator)
        if self.work_left < 0:
            return None
        lows, highs = ends[::2], ends[1::2]
        z, twins = _sums(layer, lows, highs, denominator, twins)
        a = self.activate(layer, z)
        if a is None:
            return None
        return ExactValues(z, a, twins)


def _no_twins(values: list[Span]) -> list[int]:
    return list(range(len(values)))


def _work_of_sums(layer: Layer, denominator: int) -> int:
    _, theta_denominator = layer.whole_theta
    bits = (denominator * theta_denominator).bit_length()
    length = 1 + bits // _BITS_OF_A_SMALL_NUMBER
    return length * (layer.theta.size + _WORK_PER_UNIT * sum(layer.theta.shape))


def _scaled(fed: list[Span], scaling: Scaling) -> list[Span]:
    means, stds = scaling.on_paper()
    scaled = []
    for span, mean, std in zip(fed, means, stds, strict=True):
        ends = [(end - mean) / std for end in span]
        scaled.append((min(ends), max(ends)))  # a negative std swaps them
    return scaled


def _sums(
    layer: Layer, low: Exact, high: Exact, denominator: int, twins: list[int]
) -> tuple[list[Span], list[int]]:
    """Each z and its first twin. An input lies between low / denominator and high / denominator."""
    theta, theta_denominator = layer.whole_theta
    bias, weight = theta[:, 0], theta[:, 1:]
    inexact = np.flatnonzero(low != high)

    # Twins pool their weights, so that h − h is exactly 0 although h is not exact.
    pooled = np.zeros((layer.units, layer.inputs), dtype=object)
    for position in inexact:
        pooled[:, twins[position]] += weight[:, position]
    pooled = pooled[:, inexact]

    # Each z is middle ± radius. The halving goes into the denominator, so both stay whole.
    middles = weight @ (low + high) + 2 * denominator * bias
    radii = np.abs(pooled) @ (high - low)[inexact]
    z_denominator = 2 * denominator * theta_denominator

    z = []
    z_twins = []
    first_with_sum: dict[tuple[int, ...], int] = {}
    for unit, (middle, radius) in enumerate(zip(middles, radii, strict=True)):
        least = Fraction(middle - radius, z_denominator)
        most = Fraction(middle + radius, z_denominator)
        z.append((least, most))
        whole_sum = (middle, *pooled[unit])
        z_twins.append(first_with_sum.setdefault(whole_sum, unit))
    return z, z_twins


def as_float(span: Span) -> tuple[float, float]:
    """The best float for a number, and its error."""
    low, high = span
    value = nearest(low if low == high else (low + high) / 2)
    if low == high and np.isfinite(value) and as_typed(value) == low:
        return value, 0.0
    error = nearest(high - low) + 2 * EPS * abs(value) + UNDERFLOW
    return value, error
