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

# A polynomial of this degree, fitted at so many points, matches Φ's tail as well as floats can.
_TAIL_DEGREE = 23
_TAIL_POINTS = 48


def _bent_at(z: float) -> dict[float, int]:
    """The shapes of a curve whose second derivative is 0 at −z and at z."""
    return {-inf: CONCAVE, -z: CONVEX, z: CONCAVE}


class Silu(Activation):
    word = "silu"
    formula = "z / (1 + exp(−z))"
    dip = -1.2784645427610737
    limits = (-0.278464542761075, inf)
    shapes = _bent_at(2.3993572805154675)

    def apply(self, z: Array) -> Array:
        return np.multiply(z, sigmoid(z.copy()), out=z)

    def slope_at(self, z: Array) -> Array:
        return sigmoid(z.copy()) + z * sigmoid_slope(z)

    def precisely(self, z: Fraction) -> Fraction:
        return z * precise.sigmoid(z)


class Gelu(Activation):
    word = "gelu"
    formula = "z·Φ(z)"
    precision = _STEEP_PRECISION
    dip = -0.7517915246935645
    limits = (-0.169971207479905, inf)
    shapes = _bent_at(sqrt(2))

    def apply(self, z: Array) -> Array:
        return np.multiply(z, _normal(z), out=z)

    def slope_at(self, z: Array) -> Array:
        return _normal(z) + z * np.exp(-z * z / 2) / sqrt(2 * pi)

    def precisely(self, z: Fraction) -> Fraction:
        return z * precise.normal(z)


class GeluTanh(Activation):
    word = "gelu_tanh"
    precision = _STEEP_PRECISION
    formula = "z·(1 + tanh(√(2/π)·(z + 0.044715·z³))) / 2"
    dip = -0.7524614220710163
    limits = (-0.170040750571255, inf)
    shapes = _bent_at(1.4185040087908283)
    # (1 + tanh(u / 2)) / 2 is sigmoid(u), so a = z · sigmoid(u) with u = scale · (z + cubic · z³).
    _cubic = 0.044715
    _scale = 2 * sqrt(2 / pi)

    def apply(self, z: Array) -> Array:
        return np.multiply(z, sigmoid(self._u(z)), out=z)

    def slope_at(self, z: Array) -> Array:
        z = z.clip(-_FAR, _FAR)
        u = self._u(z)
        z_times_slope_of_u = self._scale * z * (1 + 3 * self._cubic * z * z)
        return z_times_slope_of_u * sigmoid_slope(u) + sigmoid(u)

    def precisely(self, z: Fraction) -> Fraction:
        scale = 2 * precise.root_of_two_over_pi()
        cubic = precise.as_typed(self._cubic)
        return z * precise.sigmoid(scale * (z + cubic * z**3))

    def _u(self, z: Array) -> Array:
        return self._scale * z * (1 + self._cubic * z * z)


def _normal(z: Array) -> Array:
    """Φ(z), since NumPy has no erf.

    Its tail is a bell curve times a smooth function, which a polynomial can match.
    """
    x = np.minimum(abs(z), _FAR)
    t = (x - 4) / (x + 4)  # takes 0..inf to −1..1
    tail = np.zeros_like(x)
    for coefficient in _tail_polynomial():  # Horner's rule, in place
        tail *= t
        tail += coefficient
    tail *= np.exp(-x * x / 2) / (x + 4)
    return np.where(z < 0, tail, 1 - tail)


@cache
def _tail_polynomial() -> list[float]:
    """Φ(−x) · e^(x²/2) · (x + 4) in powers of t = (x − 4) / (x + 4), highest first."""
    t = np.cos(np.pi * (np.arange(_TAIL_POINTS) + 0.5) / _TAIL_POINTS)  # Chebyshev's points
    xs = map(Fraction, 4 * (1 + t) / (1 - t))
    wanted = [float(precise.tail_ratio(x) * (x + 4)) for x in xs]
    series = np.polynomial.chebyshev.chebfit(t, wanted, _TAIL_DEGREE)
    lowest_first = np.polynomial.chebyshev.cheb2poly(series)
    return list(lowest_first[::-1])
