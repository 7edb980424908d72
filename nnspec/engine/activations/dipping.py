"""Activations of the form z · gate(z). They dip below 0 before they rise."""

from fractions import Fraction
from functools import cache
from math import inf, pi, sqrt

import numpy as np

from nnspec.engine.activations import precise
from nnspec.engine.activations.base import CONCAVE, CONVEX, Activation
from nnspec.engine.activations.curved import sigmoid, sigmoid_slope
from nnspec.engine.activations.intervals import EPS, Array

_FAR = 40.0  # from here on, a float holds either GELU's gate as 0 or 1
# exp magnifies the rounding of its argument, which reaches 745 before it underflows.
_STEEP_PRECISION = 4096 * EPS


def _bent_at(z: float) -> dict[float, int]:
    return {-inf: CONCAVE, -z: CONVEX, z: CONCAVE}


class Silu(Activation):
    word, formula = "silu", "z / (1 + exp(−z))"
    dip, limits, shapes = -1.2784645427610737, (-0.278464542761075, inf), _bent_at(2.3993572805154675)

    def apply(self, z: Array) -> Array:
        return np.multiply(z, sigmoid(z.copy()), z)

    def slope_at(self, z: Array) -> Array:
        return sigmoid(z.copy()) + z * sigmoid_slope(z)

    def precisely(self, z: Fraction) -> Fraction:
        return z * precise.sigmoid(z)


class Gelu(Activation):
    word, formula, precision = "gelu", "z·Φ(z)", _STEEP_PRECISION
    dip, limits, shapes = -0.7517915246935645, (-0.169971207479905, inf), _bent_at(sqrt(2))

    def apply(self, z: Array) -> Array:
        return np.multiply(z, _normal(z), z)

    def slope_at(self, z: Array) -> Array:
        return _normal(z) + z * np.exp(-z * z / 2) / sqrt(2 * pi)

    def precisely(self, z: Fraction) -> Fraction:
        return z * precise.normal(z)


class GeluTanh(Activation):
    word, precision = "gelu_tanh", _STEEP_PRECISION
    formula = "z·(1 + tanh(√(2/π)·(z + 0.044715·z³))) / 2"
    dip, limits, shapes = -0.7524614220710163, (-0.170040750571255, inf), _bent_at(1.4185040087908283)
    _cubic, _scale = 0.044715, 2 * sqrt(2 / pi)  # (1 + tanh(u)) / 2 is sigmoid(2u)

    def apply(self, z: Array) -> Array:
        return np.multiply(z, sigmoid(self._scale * z * (1 + self._cubic * z * z)), z)

    def slope_at(self, z: Array) -> Array:
        z = z.clip(-_FAR, _FAR)
        u, rate = (self._scale * z * (1 + k * self._cubic * z * z) for k in (1, 3))
        return rate * sigmoid_slope(u) + sigmoid(u)

    def precisely(self, z: Fraction) -> Fraction:
        return z * precise.sigmoid(
            2 * precise.root_of_two_over_pi() * (z + precise.as_typed(self._cubic) * z**3)
        )


def _normal(z: Array) -> Array:
    """Φ(z), since NumPy has no erf. Its tail is a bell curve times a function that a polynomial can match."""
    x = np.minimum(abs(z), _FAR)
    t, tail = (x - 4) / (x + 4), np.zeros_like(x)
    for coefficient in _tail_polynomial():
        tail *= t
        tail += coefficient
    tail *= np.exp(-x * x / 2) / (x + 4)
    return np.where(z < 0, tail, 1 - tail)


@cache
def _tail_polynomial() -> list[float]:
    """Φ(−x) · e^(x²/2) · (x + 4) in powers of t = (x − 4) / (x + 4), highest first."""
    t = np.cos(np.pi * (np.arange(48) + 0.5) / 48)
    wanted = [float(precise.tail_ratio(x) * (x + 4)) for x in map(Fraction, 4 * (1 + t) / (1 - t))]
    chebyshev = np.polynomial.chebyshev
    return list(chebyshev.cheb2poly(chebyshev.chebfit(t, wanted, 23))[::-1])
