"""Activations made of straight pieces."""

from dataclasses import dataclass
from fractions import Fraction
from math import inf, isfinite

import numpy as np

from nnspec.engine.activations.base import STRAIGHT, Activation, typed
from nnspec.engine.activations.intervals import EPS, TINY, Array, Interval
from nnspec.engine.activations.precise import as_typed

_ONE_LINE = {-inf: STRAIGHT}
_BROKEN_AT_0 = {-inf: STRAIGHT, 0: STRAIGHT}


class Linear(Activation):
    word = "linear"
    formula = "z"
    precision = 0.0
    limits = (-inf, inf)
    shapes = _ONE_LINE

    def apply(self, z: Array) -> Array:
        return z

    def slope_at(self, z: Array) -> Array:
        return np.ones_like(z)

    def precisely(self, z: Fraction) -> Fraction:
        return z

    def error(self, z: Array, a: Array, z_error: Array) -> Array:
        return z_error.copy()


class Relu(Activation):
    word = "relu"
    formula = "max(0, z)"
    precision = 0.0
    limits = (0, inf)
    shapes = _BROKEN_AT_0

    def apply(self, z: Array) -> Array:
        return np.maximum(z, 0.0, out=z)

    def slope_at(self, z: Array) -> Array:
        return (z >= 0).astype(float)

    def precisely(self, z: Fraction) -> Fraction:
        return max(z, Fraction())

    def error(self, z: Array, a: Array, z_error: Array) -> Array:
        return np.where(z + z_error < 0, 0.0, z_error)


@dataclass(frozen=True)
class LeakyRelu(Activation):
    leak: float

    word = "leaky_relu"
    formula = "max({leak}·z, z)"
    precision = EPS
    examples = ((0.01,), (0.3,))
    limits = (-inf, inf)
    shapes = _BROKEN_AT_0

    def __post_init__(self) -> None:
        if not 0 <= self.leak <= 1:
            raise ValueError("the slope of leaky_relu must be from 0 to 1")

    def apply(self, z: Array) -> Array:
        return np.maximum(z, self.leak * z, out=z)

    def slope_at(self, z: Array) -> Array:
        return np.where(z >= 0, 1.0, self.leak)

    def precisely(self, z: Fraction) -> Fraction:
        return max(z, as_typed(self.leak) * z)


@dataclass(frozen=True)
class Clip(Activation):
    floor: float
    ceiling: float

    word = "clip"
    formula = "min(max(z, {floor}), {ceiling})"
    precision = 0.0
    examples = ((0, 6), (-1, 1), (0.1, inf))
    steepest = 1.0

    def __post_init__(self) -> None:
        has_an_end = isfinite(self.floor) or isfinite(self.ceiling)
        if not (self.floor < self.ceiling and has_an_end):
            raise ValueError("clip needs an interval from a lower number to a higher one")

    @property
    def name(self) -> str:
        return f"clip({typed(self.floor)}..{typed(self.ceiling)})"

    @property
    def definition(self) -> str:
        text = "z"
        if isfinite(self.floor):
            text = f"max({text}, {typed(self.floor)})"
        if isfinite(self.ceiling):
            text = f"min({text}, {typed(self.ceiling)})"
        return text

    @property
    def limits(self) -> tuple[float, float]:
        return self.floor, self.ceiling

    @property
    def shapes(self) -> dict[float, int]:
        return {start: STRAIGHT for start in (-inf, *self.limits) if start < inf}

    def apply(self, z: Array) -> Array:
        return np.clip(z, self.floor, self.ceiling, out=z)

    def slope_at(self, z: Array) -> Array:
        return ((z >= self.floor) & (z < self.ceiling)).astype(float)

    def precisely(self, z: Fraction) -> Fraction:
        if isfinite(self.floor):
            z = max(z, as_typed(self.floor))
        if isfinite(self.ceiling):
            z = min(z, as_typed(self.ceiling))
        return z


class Step(Activation):
    word = "step"
    formula = "1 if z ≥ 0, else 0"
    precision = 0.0
    limits = (0, 1)
    shapes = _BROKEN_AT_0
    middle = 0.5
    jumps = True
    steepest = inf

    def apply(self, z: Array) -> Array:
        return np.heaviside(z, 1.0, out=z)

    def slope_at(self, z: Array) -> Array:
        return np.zeros_like(z)

    def precisely(self, z: Fraction) -> Fraction:
        return Fraction(z >= 0)

    def intercept(self, z: Interval, slope: Array, side: Array | float) -> tuple[Array, Array]:
        touches_at = np.where(side * slope > 0, z.high, z.low)
        a = self.image(z)
        level = np.where(np.asarray(side) > 0, a.low, a.high)
        rounding = 4 * EPS * (abs(slope) * z.size + level) + TINY
        return level - slope * touches_at - side * rounding, touches_at

    def error(self, z: Array, a: Array, z_error: Array) -> Array:
        may_flip = (z - z_error < 0) & (z + z_error >= 0)
        return may_flip.astype(float)
