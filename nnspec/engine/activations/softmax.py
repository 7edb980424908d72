"""Activations that couple the units of a layer.

Each unit's a is a rising curve of its log-odds, z − log Σ exp(the other z). `apply`, `error` and `enclose`
take the z of a whole layer. Every other method describes that curve, and takes log-odds.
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


def _log_sums_of_others(z: Sequence[Fraction]) -> list[Span]:
    """For each unit, log Σ exp over the others, as the largest of them plus a precise remainder."""
    first, second, *rest = sorted(range(len(z)), key=z.__getitem__, reverse=True)
    powers = {i: precise.exp(z[i] - z[first]) for i in (second, *rest)}
    total = sum(powers.values())
    sums = {i: (z[first], total - power) for i, power in powers.items()}
    sums[first] = z[second], sum((precise.exp(z[i] - z[second]) for i in rest), Fraction())
    logs = {i: precise.enclosure(precise.log1p(others), [Fraction()]) for i, (_, others) in sums.items()}
    return [(sums[i][0] + logs[i][0], sums[i][0] + logs[i][1]) for i in range(len(z))]


class _Coupled(Activation):
    couples = True

    def enclose(self, z: Sequence[Span]) -> list[Span]:
        if len(z) == 1:
            return [(Fraction(self.high),) * 2]
        lows, highs = zip(*z, strict=True)
        most, least = _log_sums_of_others(highs), _log_sums_of_others(lows)
        return [self._enclosed(z[i][0] - most[i][1], z[i][1] - least[i][0]) for i in range(len(z))]

    @staticmethod
    def _log_error(z: Array, z_error: Array) -> Array:
        """How far the logarithm of each probability may be off."""
        error: Array = 2 * z_error.max(axis=0) + EPS * (4 * abs(z).max(axis=0) + 2 * len(z) + 16)
        return error


class Softmax(_Coupled, Sigmoid):
    word, formula, steepest = "softmax", "exp(z) / Σ exp(z)", 0.5

    def apply(self, z: Array) -> Array:
        z -= z.max(axis=0)
        np.exp(z, z)
        z /= z.sum(axis=0)
        return z

    def at(self, z: Array) -> Array:
        return sigmoid(z.copy())

    def enclose(self, z: Sequence[Span]) -> list[Span]:
        all_equal = len({end for span in z for end in span}) == 1
        return [(Fraction(1, len(z)),) * 2] * len(z) if all_equal else super().enclose(z)

    def error(self, z: Array, a: Array, z_error: Array) -> Array:
        return np.fmin((a + TINY) * np.expm1(self._log_error(z, z_error)) + TINY, 1)


class LogSoftmax(_Coupled):
    word, formula, steepest = "log_softmax", "z − log Σ exp(z)", 2.0
    limits, shapes = (-inf, 0), {-inf: CONCAVE}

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
