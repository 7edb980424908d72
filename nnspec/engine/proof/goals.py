"""What a proof must show, in terms of lower bounds on differences of z."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from nnspec.engine.activations import SIGMOID, SOFTMAX, STEP, Activation, Array, Indices, Mask
from nnspec.engine.layer import EPS
from nnspec.engine.proof.bounds import NO_UNIT, padded
from nnspec.engine.proof.lines import TINY, Interval, image

# A strict test fails within one rounding error of a tie, so a proof stays this many away.
_CLEARANCE = 4


@dataclass(frozen=True, eq=False)
class Goal(ABC):
    """Clauses that must all hold. Each rests on a few sums z[plus] − z[minus], and larger is better.

    `plus` and `minus` are clauses × sums.
    """

    layer: int
    plus: Indices
    minus: Indices

    def least(self, z: Interval) -> Array:
        """The sums, at their least: boxes × clauses × sums."""
        least: Array = padded(z.low)[:, self.plus] - padded(z.high)[:, self.minus]
        return least

    @abstractmethod
    def room(self, least: Array, z_error: Array) -> Array:
        """boxes × clauses, which is 0 or more only where the clause is sure to pass."""

    def deciding(self, least: Array) -> Indices:
        """Which of a clause's sums, along the last axis, matters most."""
        position: Indices = least.argmax(axis=-1)
        return position


class Lead(Goal):
    """For each rival class, some listed class has a larger z."""

    @staticmethod
    def of(layer: int, units: int, listed: Mask) -> "Lead":
        unit = np.array([NO_UNIT, 0]) if units == 1 else np.arange(units)  # one unit races against 0
        return Lead(layer, *np.meshgrid(unit[listed], unit[~listed]))

    def room(self, least: Array, z_error: Array) -> Array:
        error = padded(z_error)
        room: Array = (least - _CLEARANCE * (error[:, self.plus] + error[:, self.minus])).max(axis=-1)
        return room


@dataclass(frozen=True, eq=False)
class Limit(Goal):
    """Units stay above their `ends` (sign 1) or below them (sign −1). Only a `closed` end may be touched."""

    g: Activation
    sign: int
    units: Indices
    ends: Array
    closed: Mask

    @staticmethod
    def of(
        layer: int, width: int, g: Activation, sign: int, limits: list[tuple[int, float, bool]]
    ) -> "Limit":
        units, ends, closed = map(np.array, zip(*limits, strict=True))
        # A softmax unit depends on its lead over each of the others.
        others = (units[:, None] + np.arange(1, width)) % width if g is SOFTMAX else np.array(NO_UNIT)
        plus, minus = np.broadcast_arrays(units[:, None], others)[::sign]
        return Limit(layer, plus, minus, g, sign, units, ends, closed)

    def room(self, least: Array, z_error: Array) -> Array:
        if self.g is SOFTMAX:
            error = z_error.max(axis=1, keepdims=True)
            log_odds = -np.logaddexp.reduce(-self.sign * least, axis=-1)
            # exp magnifies the rounding of its argument, which is at most 745 before it underflows.
            drift = self.sign * EPS * 4 * (1024 + least.shape[-1])
            a = np.clip(SIGMOID.apply(log_odds) * (1 - drift) - self.sign * TINY, 0, 1)
        else:
            error, z = z_error[:, self.units], self.sign * least[:, :, 0]
            a = image(self.g, Interval(z, z), error)[self.sign < 0]
        clearance = _CLEARANCE * ((self.g is not STEP) * error + EPS * abs(self.ends)) + TINY
        room: Array = self.sign * (a - self.ends) - np.where(self.closed, 0, clearance)
        return room

    def deciding(self, least: Array) -> Indices:
        return super().deciding(-self.sign * least)
