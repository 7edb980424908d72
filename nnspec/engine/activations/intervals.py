"""Arrays, and intervals of them."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Mask = NDArray[np.bool_]
Indices = NDArray[np.integer[Any]]

EPS = float(np.finfo(np.float64).eps)
TINY = 1e-300  # more than underflow can lose in any sum


class Interval(NamedTuple):
    low: Array
    high: Array

    @property
    def size(self) -> Array:
        """The largest absolute value in it."""
        return np.maximum(-self.low, self.high)

    @property
    def middle(self) -> Array:
        return self.low / 2 + self.high / 2  # halved first, so that it cannot overflow

    @property
    def radius(self) -> Array:
        return self.high / 2 - self.low / 2

    def take(self, rows: Indices | Mask) -> "Interval":
        return Interval(self.low[rows], self.high[rows])

    def widened(self, relative: float) -> "Interval":
        low = self.low - relative * abs(self.low) - TINY
        high = self.high + relative * abs(self.high) + TINY
        return Interval(low, high)
