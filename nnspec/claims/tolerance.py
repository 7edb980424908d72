"""The default tolerance: right to the digits typed, and in a file also what float32 would change.

A digit's *place* is its power of ten: −2 for the last digit of 0.50, and 2 for the first of 123.
"""

from dataclasses import dataclass
from math import inf
from typing import Any

import numpy as np

from nnspec.engine.activations import Array

Values = Any  # a float for one row, or an Array for a block

LOOSEST = 0.01
_HALF_SIXTH_DIGIT = 5e-6  # at most, as a share of the number: %g and awk print six
_DIGITS_OF_FLOAT64 = 15

# The most that is allowed for float32, as a share of a column's largest value. In trained networks
# it moved an output by half of this. Without a cap, weights that cancel could buy any tolerance.
FLOAT32_CAP = 1e-4
# The share that is allowed for a function, which hides the weights that would tell its error.
FUNCTIONS_SHARE = 1e-5

# The places that float64 can reach.
_LOWEST_PLACE = -324
_HIGHEST_PLACE = 308

# Half a unit in each place, read from text: 0.5 * 10.0**-5 is not the float nearest to 5e-6.
_HALF_UNITS = np.array([float(f"0.5e{p}") for p in range(_LOWEST_PLACE, _HIGHEST_PLACE + 1)])


def default_tolerance(target: Values, half_digit: Values) -> Values:
    """Half a unit in the last digit, with a cap for short numbers and a floor for long ones."""
    loosest = np.maximum(LOOSEST, _HALF_SIXTH_DIGIT * abs(target))
    last_place_held = _first_place(target) - (_DIGITS_OF_FLOAT64 - 1)
    finest = np.minimum(LOOSEST, _half_unit(last_place_held))  # whole numbers are held exactly
    return np.clip(half_digit, finest, loosest)[()]  # [()] keeps one number a plain number


@dataclass(frozen=True)
class Column:
    """What the numbers of one column have in common. Their order makes no difference.

    Attributes:
        largest: The size of the largest.
        finest_place: The lowest place in which any has a digit.
        most_digits: The most significant digits that any has.
    """

    largest: float = 0.0
    finest_place: float = inf
    most_digits: float = 0.0

    def including(self, cells: Array, half_digits: Array) -> "Column":
        """With these cells too. True and False, whose `half_digits` are infinite, do not count."""
        is_number = np.isfinite(half_digits)
        cells = cells[is_number]
        last_places = _last_place(half_digits[is_number])
        is_zero = cells == 0
        digits = _first_place(cells[~is_zero]) - last_places[~is_zero] + 1
        return Column(
            largest=float(np.abs(cells).max(initial=self.largest)),
            finest_place=float(last_places.min(initial=self.finest_place)),
            most_digits=float(digits.max(initial=self.most_digits)),
        )

    def half_digits(self, cells: Array, as_typed: Array) -> Array:
        """Half a unit in the last digit of each cell, once its dropped zeros are put back.

        A column is printed to so many decimals or to so many significant digits. A cell gets the
        looser of these two readings, but is never looser than as it was typed.
        """
        by_significant_digits = _first_place(cells) - self.most_digits + 1
        looser = np.fmax(self.finest_place, by_significant_digits)
        half_digits: Array = _half_unit(np.minimum(looser, _last_place(as_typed)))
        return half_digits


@np.errstate(divide="ignore")
def _first_place(number: Values) -> Values:
    """It is −infinity for 0."""
    return np.floor(np.log10(abs(number)))


@np.errstate(divide="ignore")
def _last_place(half_digit: Values) -> Values:
    """A number that was never rounded has the lowest place there is."""
    return np.maximum(np.rint(np.log10(2 * half_digit)), _LOWEST_PLACE)


def _half_unit(place: Values) -> Values:
    index = np.clip(place, _LOWEST_PLACE, _HIGHEST_PLACE) - _LOWEST_PLACE
    return _HALF_UNITS[index.astype(int)]
