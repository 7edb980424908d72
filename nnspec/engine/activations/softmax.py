"""Activations that couple the units of a layer.

Each unit's a is a rising curve of its log-odds, z − log Σ exp(the other z). `apply`, `error` and
`enclose` take the z of a whole layer. Every other method describes that curve, and takes log-odds.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import inf

import numpy as np

from nnspec.engine.activations import precise
from nnspec.engine.activations.base import CONCAVE, Activation
from nnspec.engine.activations.curved import Sigmoid, Softplus, sigmoid
from nnspec.engine.activations.intervals import EPS, TINY, Array
from nnspec.engine.activations.precise import Span

_ALL_CONCAVE = {-inf: CONCAVE}


def _log_sums_of_others(z: Sequence[Fraction]) -> list[Span]:
    """For each unit, log Σ exp over the z of the others."""
    first, second, *rest = sorted(range(len(z)), key=lambda unit: z[unit], reverse=True)
    powers = {unit: precise.exp(z[unit] - z[first]) for unit in (second, *rest)}
    total = sum(powers.values())
    sums = {unit: _log_sum(z[first], total - power) for unit, power in powers.items()}
    # For the first unit itself, the largest of the others is the second.
    powers_of_rest = [precise.exp(z[unit] - z[second]) for unit in rest]
    sums[first] = _log_sum(z[second], sum(powers_of_rest, Fraction()))
    return [sums[unit] for unit in range(len(z))]


def _log_sum(largest: Fraction, powers: Fraction) -> Span:
    """log Σ exp(z), from the largest z and the sum of exp(z − largest) over the rest."""
    low, high = precise.enclosure(precise.log1p(powers), levels=[Fraction()])
    return largest + low, largest + high


class _Coupled(Activation):
    couples = True

    def enclose(self, z: Sequence[Span]) -> list[Span]:
        if len(z) == 1:
            certain = Fraction(self.high)
            return [(certain, certain)]
        # A unit is lowest when the others are highest, and highest when they are lowest.
        of_lows = _log_sums_of_others([low for low, _ in z])
        of_highs = _log_sums_of_others([high for _, high in z])
        spans = []
        for (low, high), (least, _), (_, most) in zip(z, of_lows, of_highs, strict=True):
            spans.append(self._enclosed(low - most, high - least))
        return spans

    @staticmethod
    def _log_error(z: Array, z_error: Array) -> Array:
        """How far the logarithm of each probability may be off."""
        # Subtracting the largest z rounds by its size, the sum by its length, and exp by a little.
        rounding = EPS * (4 * abs(z).max(axis=0) + 2 * len(z) + 16)
        error: Array = 2 * z_error.max(axis=0) + rounding
        return error


class Softmax(_Coupled, Sigmoid):
    word = "softmax"
    formula = "exp(z) / Σ exp(z)"
    steepest = 0.5

    def apply(self, z: Array) -> Array:
        z -= z.max(axis=0)
        np.exp(z, out=z)
        z /= z.sum(axis=0)
        return z

    def at(self, z: Array) -> Array:
        return sigmoid(z.copy())

    def enclose(self, z: Sequence[Span]) -> list[Span]:
        distinct_ends = {end for span in z for end in span}
        if len(distinct_ends) == 1:
            share = Fraction(1, len(z))
            return [(share, share)] * len(z)
        return super().enclose(z)

    def error(self, z: Array, a: Array, z_error: Array) -> Array:
        relative = np.expm1(self._log_error(z, z_error))
        return np.fmin((a + TINY) * relative + TINY, 1)


class LogSoftmax(_Coupled):
    word = "log_softmax"
    formula = "z − log Σ exp(z)"
    steepest = 2.0
    limits = (-inf, 0)
    shapes = _ALL_CONCAVE

    def apply(self, z: Array) -> Array:
        z -= z.max(axis=0)
        z -= np.log(np.exp(z).sum(axis=0))
        return z

    def at(self, z: Array) -> Array:
        return -Softplus().apply(-z)

    def slope_at(self, z: Array) -> Array:
        return sigmoid(-z)

    def precisely(self, z: Fraction) -> Fraction:
        return -Softplus().precisely(-z)

    def error(self, z: Array, a: Array, z_error: Array) -> Array:
        return self._log_error(z, z_error) + 4 * EPS * abs(a)
