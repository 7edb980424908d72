"""The default tolerance, for specs and files alike: right to the digits typed.

An output that was computed in float32 is a little off in its last digits. So the tolerance also allows
for what float32 would change in the network under test. That allowance has a cap, or else weights that
cancel could buy a network any tolerance.
"""

from typing import Any

import numpy as np

LOOSEST = 0.01
_CAP_OF_TOLERANCE = 0.1
_CAP_OF_SAVED_OUTPUTS = 1e-3
# Nothing is known of the sums inside a function, so it gets this share of the cap.
FUNCTIONS_SHARE = 0.01

Values = Any  # a float for one row, or an Array for a block


def default_tolerance(target: Values, half_digit: Values) -> Values:
    # numpy.savetxt pads 1 with more zeros than a float has digits, so they say nothing.
    is_padded = (half_digit < 1e-17 * np.maximum(abs(target), 1)) & (target == np.rint(target))
    return np.where(is_padded, LOOSEST, np.minimum(half_digit, LOOSEST))[()]


def float32_cap(tolerance: Values, saved_size: Values) -> Values:
    """The most that float32 may excuse, where `saved_size` is the largest of the entry's saved outputs."""
    return np.maximum(_CAP_OF_TOLERANCE * tolerance, _CAP_OF_SAVED_OUTPUTS * saved_size)


@np.errstate(all="ignore")
def size_if_saved(target: Values, half_digit: Values) -> Values:
    """|target| if it reads like an output that a program saved, and otherwise 0.

    It then has six digits or more, and is a float32 or has five decimals. A price or a timestamp is neither.
    """
    size = np.abs(target)
    five_digits = size / 10.0 ** (np.floor(np.log10(size)) - 4)
    is_long = np.abs(five_digits - np.rint(five_digits)) > 1e-10
    is_float32 = np.abs(size.astype(np.float32) - size) <= half_digit + 1e-16 * size
    return np.where(is_long & (is_float32 | (half_digit < 1e-5)), size, 0.0)
