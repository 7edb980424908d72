"""Curved activations that only rise."""

from dataclasses import dataclass
from fractions import Fraction
from math import inf

import numpy as np

from nnspec.engine.activations import precise
from nnspec.engine.activations.base import CONCAVE, CONVEX, STRAIGHT, Activation
from nnspec.engine.activations.intervals import TINY, Array, Interval

_ALL_CONVEX = {-inf: CONVEX}
_STRAIGHT_FROM_0 = {-inf: CONVEX, 0: STRAIGHT}


def sigmoid(z: Array) -> Array:
    """In place. exp may overflow to infinity, and 1/infinity is the right answer."""
    np.negative(z, out=z)
    np.exp(z, out=z)
    z += 1.0
    return np.divide(1.0, z, out=z)


def sigmoid_slope(z: Array) -> Array:
    small: Array = np.exp(-abs(z))
    return np.divide(small, (1 + small) ** 2)


class _SCurve(Activation):
    """A scaled tanh. It is so common that it has quicker ways to the same bounds."""

    @property
    def shapes(self) -> dict[float, int]:
        return {-inf: CONVEX, 0: CONCAVE}

    def intercept(self, z: Interval, slope: Array, side: Array | float) -> tuple[Array, Array]:
        # The curve is symmetric about its middle, so a line above it is a line below, turned round.
        ends = side * z.low, side * z.high
        low, high = np.minimum(*ends), np.maximum(*ends)

        # The slope of the curve is steepest / cosh²(z · steepest / height). Solve that for z ≤ 0.
        steepest = self.slope_at(np.zeros(()))
        height = self.high - self.middle
        rising_slope = abs(np.maximum(slope, 0))  # abs, because dividing by −0 gives −inf
        cosh_squared = np.maximum(steepest / rising_slope, 1)
        parallel_at = np.arccosh(np.sqrt(cosh_squared)) * (-height / steepest)
        point = np.clip(parallel_at, low, high)

        # The line touches there, or else at the high end.
        gap_at_point = self.at(point) - slope * point
        gap_at_end = self.at(high) - slope * high
        rounding = 4 * self.precision * (1 + abs(slope) * z.size)
        least = np.minimum(gap_at_point, gap_at_end) - rounding
        touches_end = gap_at_end < gap_at_point
        touches_at = point + touches_end * (high - point)
        return self.middle + side * (least - self.middle), side * touches_at

    def _steepest_within(self, z: Array, reach: Array) -> Array:
        nearest_to_0 = np.clip(0, z - reach, z + reach)
        return 1.001 * self.slope_at(nearest_to_0) + TINY  # 0.1% is far more than its rounding


class Sigmoid(_SCurve):
    word = "sigmoid"
    formula = "1 / (1 + exp(−z))"
    limits = (0, 1)
    middle = 0.5

    def apply(self, z: Array) -> Array:
        return sigmoid(z)

    def slope_at(self, z: Array) -> Array:
        return sigmoid_slope(z)

    def precisely(self, z: Fraction) -> Fraction:
        return precise.sigmoid(z)


class Tanh(_SCurve):
    word = "tanh"
    formula = "(exp(z) − exp(−z)) / (exp(z) + exp(−z))"
    limits = (-1, 1)

    def apply(self, z: Array) -> Array:
        return np.tanh(z, out=z)

    def slope_at(self, z: Array) -> Array:
        return 4 * sigmoid_slope(2 * z)

    def precisely(self, z: Fraction) -> Fraction:
        return 2 * precise.sigmoid(2 * z) - 1


class Softplus(Activation):
    word = "softplus"
    formula = "log(1 + exp(z))"
    limits = (0, inf)
    shapes = _ALL_CONVEX

    def apply(self, z: Array) -> Array:
        # log(1 + exp(z)), in a form that cannot overflow.
        above_relu = np.log1p(np.exp(-abs(z)))
        return np.add(above_relu, np.maximum(z, 0), out=z)

    def slope_at(self, z: Array) -> Array:
        return sigmoid(z.copy())

    def precisely(self, z: Fraction) -> Fraction:
        return max(z, Fraction()) + precise.log1p(precise.exp(-abs(z)))


class _Exponential(Activation):
    """`gain` · z from 0 on; below 0, a curve that falls towards `low`."""

    gain = 1.0
    shapes = _STRAIGHT_FROM_0

    def apply(self, z: Array) -> Array:
        straight_part = self.gain * np.maximum(z, 0)
        curved_part = self.low * np.expm1(np.minimum(z, 0))
        return np.subtract(straight_part, curved_part, out=z)

    def slope_at(self, z: Array) -> Array:
        return np.where(z >= 0, self.gain, -self.low * np.exp(np.minimum(z, 0)))

    def precisely(self, z: Fraction) -> Fraction:
        if z >= 0:
            return precise.as_typed(self.gain) * z
        return precise.as_typed(self.low) * (1 - precise.exp(z))


@dataclass(frozen=True)
class Elu(_Exponential):
    alpha: float = 1.0

    word = "elu"
    formula = "z if z ≥ 0, else {alpha}·(exp(z) − 1)"
    examples = ((), (0.5,), (2,))

    def __post_init__(self) -> None:
        if not 0 < self.alpha < inf:
            raise ValueError("the alpha of elu must be above 0")

    @property
    def name(self) -> str:
        return self.word if self.alpha == 1 else super().name

    @property
    def limits(self) -> tuple[float, float]:
        return -self.alpha, inf


class Selu(_Exponential):
    word = "selu"
    formula = "1.0507·z if z ≥ 0, else 1.7581·(exp(z) − 1)"
    gain = 1.0507009873554805
    limits = (-1.7580993408473768, inf)
