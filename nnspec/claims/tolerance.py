"""The default tolerance, for specs and files alike: right to the digits typed.

An output that was computed in float32 is a little off in its last digits. So the tolerance also allows
for what float32 would change in the network under test. That allowance has a cap, or else weights that
cancel could buy a network any tolerance.
"""

from typing import Any

import numpy as np

from nnspec.engine.activations import Array

LOOSEST = 0.01
_HALF_SIXTH_DIGIT = 5e-6  # at most, as a share of the number: %g and awk print six
_CAP_OF_TOLERANCE = 0.1
_CAP_OF_SAVED_OUTPUTS = 1e-3
_NEAR_ONE = 5e-7  # a small probability may be computed as 1 − p, and is then no finer than this
# Nothing is known of the sums inside a function, so it gets this share of the cap.
FUNCTIONS_SHARE = 0.01

Values = Any  # a float for one row, or an Array for a block


def default_tolerance(target: Values, half_digit: Values) -> Values:
    # numpy.savetxt pads 1 with more zeros than a float has digits, so they say nothing.
    is_padded = (half_digit > 0) & (half_digit < 1e-18 * np.maximum(abs(target), 1)) & (target % 1 == 0)
    loosest = np.maximum(LOOSEST, _HALF_SIXTH_DIGIT * abs(target))
    return np.where(is_padded, LOOSEST, np.minimum(half_digit, loosest))[()]


def float32_cap(tolerance: Values, saved_size: Values) -> Values:
    """The most that float32 may excuse, where `saved_size` is the largest of the entry's saved outputs."""
    saved = _CAP_OF_SAVED_OUTPUTS * saved_size + _NEAR_ONE * (saved_size > 0)
    return np.maximum(_CAP_OF_TOLERANCE * tolerance, saved)


@np.errstate(all="ignore")
def size_if_saved(targets: Array, half_digits: Array) -> Array:
    """For each column, its largest |target| if it reads like outputs that a program saved, and otherwise 0.

    Each of those is a float32 or has five decimals, and some have six digits or more. A whole number that
    float32 holds exactly is no sign, for it may well be a count or a price.
    """
    size = np.abs(targets)
    is_float32 = np.abs(size.astype(np.float32) - size) <= half_digits + 1e-16 * size
    five_digits = size / 10.0 ** (np.floor(np.log10(size)) - 4)
    is_long = (np.abs(five_digits - np.rint(five_digits)) > 1e-10) & ((size % 1 > 0) | (size > 2**24))
    is_saved = (is_float32 | (half_digits < 1e-5)).all(axis=0) & is_long.any(axis=0)
    return np.where(is_saved, size.max(axis=0), 0.0)
