"""Activations made of straight pieces."""

from dataclasses import dataclass
from fractions import Fraction
from math import inf, isfinite

import numpy as np

from nnspec.engine.activations.base import STRAIGHT, Activation, typed
from nnspec.engine.activations.intervals import EPS, TINY, Array, Interval
from nnspec.engine.activations.precise import as_typed


class Linear(Activation):
    word, formula, precision = "linear", "z", 0.0
    limits, shapes = (-inf, inf), {-inf: STRAIGHT}

    def apply(self, z: Array) -> Array:
        return z

    def slope_at(self, z: Array) -> Array:
        return np.ones_like(z)

    def precisely(self, z: Fraction) -> Fraction:
        return z

    def error(self, z: Array, a: Array, z_error: Array) -> Array:
        return z_error.copy()


class Relu(Activation):
    word, formula, precision = "relu", "max(0, z)", 0.0
    limits, shapes = (0, inf), {-inf: STRAIGHT, 0: STRAIGHT}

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

    word, formula, precision = "leaky_relu", "max({leak}·z, z)", EPS
    examples = ((0.01,), (0.3,))
    limits, shapes = (-inf, inf), {-inf: STRAIGHT, 0: STRAIGHT}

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

    word, formula, precision = "clip", "min(max(z, {floor}), {ceiling})", 0.0
    examples, steepest = ((0, 6), (-1, 1), (0.1, inf)), 1.0

    def __post_init__(self) -> None:
        if not self.floor < self.ceiling or not (isfinite(self.floor) or isfinite(self.ceiling)):
            raise ValueError("clip needs an interval from a lower number to a higher one")

    @property
    def name(self) -> str:
        return f"clip({typed(self.floor)}..{typed(self.ceiling)})"

    @property
    def definition(self) -> str:
        floored = f"max(z, {typed(self.floor)})" if isfinite(self.floor) else "z"
        return f"min({floored}, {typed(self.ceiling)})" if isfinite(self.ceiling) else floored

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
        z = max(z, as_typed(self.floor)) if isfinite(self.floor) else z
        return min(z, as_typed(self.ceiling)) if isfinite(self.ceiling) else z


class Step(Activation):
    word, formula, precision = "step", "1 if z ≥ 0, else 0", 0.0
    limits, shapes = (0, 1), {-inf: STRAIGHT, 0: STRAIGHT}
    middle, jumps, steepest = 0.5, True, inf

    def apply(self, z: Array) -> Array:
        return np.heaviside(z, 1.0, z)

    def slope_at(self, z: Array) -> Array:
        return np.zeros_like(z)

    def precisely(self, z: Fraction) -> Fraction:
        return Fraction(z >= 0)

    def intercept(self, z: Interval, slope: Array, side: Array | float) -> tuple[Array, Array]:
        where = np.where(side * slope > 0, z.high, z.low)
        level = np.where(np.asarray(side) > 0, *self.image(z))
        return level - slope * where - side * (4 * EPS * (abs(slope) * z.size + level) + TINY), where

    def error(self, z: Array, a: Array, z_error: Array) -> Array:
        return ((z - z_error < 0) & (z + z_error >= 0)).astype(float)
