"""Curved activations that only rise."""

from dataclasses import dataclass
from fractions import Fraction
from math import inf

import numpy as np

from nnspec.engine.activations import precise
from nnspec.engine.activations.base import CONCAVE, CONVEX, STRAIGHT, Activation
from nnspec.engine.activations.intervals import TINY, Array, Interval


def sigmoid(z: Array) -> Array:
    """In place. exp may overflow to infinity, and 1/infinity is the right answer."""
    np.exp(np.negative(z, z), z)
    z += 1.0
    return np.divide(1.0, z, z)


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
        low, high = np.minimum(side * z.low, side * z.high), np.maximum(side * z.low, side * z.high)
        steepest, height = self.slope_at(np.zeros(())), self.high - self.middle
        flatter = np.maximum(steepest / abs(np.maximum(slope, 0)), 1)  # abs, because of −0
        t = np.clip(np.arccosh(np.sqrt(flatter)) * (-height / steepest), low, high)
        at_t, at_end = self.at(t) - slope * t, self.at(high) - slope * high
        least = np.minimum(at_t, at_end) - 4 * self.precision * (1 + abs(slope) * z.size)
        return self.middle + side * (least - self.middle), side * (t + (at_end < at_t) * (high - t))

    def _steepest_within(self, z: Array, reach: Array) -> Array:
        return 1.001 * self.slope_at(np.clip(0, z - reach, z + reach)) + TINY


class Sigmoid(_SCurve):
    word, formula = "sigmoid", "1 / (1 + exp(−z))"
    limits, middle = (0, 1), 0.5

    def apply(self, z: Array) -> Array:
        return sigmoid(z)

    def slope_at(self, z: Array) -> Array:
        return sigmoid_slope(z)

    def precisely(self, z: Fraction) -> Fraction:
        return precise.sigmoid(z)


class Tanh(_SCurve):
    word, formula = "tanh", "(exp(z) − exp(−z)) / (exp(z) + exp(−z))"
    limits = (-1, 1)

    def apply(self, z: Array) -> Array:
        return np.tanh(z, z)

    def slope_at(self, z: Array) -> Array:
        return 4 * sigmoid_slope(2 * z)

    def precisely(self, z: Fraction) -> Fraction:
        return 2 * precise.sigmoid(2 * z) - 1


class Softplus(Activation):
    word, formula = "softplus", "log(1 + exp(z))"
    limits, shapes = (0, inf), {-inf: CONVEX}

    def apply(self, z: Array) -> Array:
        return np.add(np.log1p(np.exp(-abs(z))), np.maximum(z, 0), z)

    def slope_at(self, z: Array) -> Array:
        return sigmoid(z.copy())

    def precisely(self, z: Fraction) -> Fraction:
        return max(z, Fraction()) + precise.log1p(precise.exp(-abs(z)))


class _Exponential(Activation):
    """`gain` · z from 0 on; below 0, a curve that falls towards `low`."""

    gain, shapes = 1.0, {-inf: CONVEX, 0: STRAIGHT}

    def apply(self, z: Array) -> Array:
        return np.subtract(self.gain * np.maximum(z, 0), self.low * np.expm1(np.minimum(z, 0)), z)

    def slope_at(self, z: Array) -> Array:
        return np.where(z >= 0, self.gain, -self.low * np.exp(np.minimum(z, 0)))

    def precisely(self, z: Fraction) -> Fraction:
        if z >= 0:
            return precise.as_typed(self.gain) * z
        return precise.as_typed(self.low) * (1 - precise.exp(z))


@dataclass(frozen=True)
class Elu(_Exponential):
    alpha: float = 1.0

    word, formula = "elu", "z if z ≥ 0, else {alpha}·(exp(z) − 1)"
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
    word, formula = "selu", "1.0507·z if z ≥ 0, else 1.7581·(exp(z) − 1)"
    gain, limits = 1.0507009873554805, (-1.7580993408473768, inf)
