"""Floats as the decimals that were typed: 0.1 means a tenth, not the nearest binary number."""

from collections.abc import Iterable
from fractions import Fraction
from math import inf, lcm
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nnspec.engine.activations import Array, Mask
from nnspec.engine.activations.precise import as_typed
from nnspec.numerals import MAX_WHOLE

Exact = NDArray[Any]  # of Python's Fractions or ints

_MAX_DIGITS = 1e15  # no two decimals of 15 digits share a float
_SCALES = 10.0 ** np.arange(10)  # for 0 to 9 decimal places
_SAMPLE_SIZE = 251  # about how many numbers choose the scale for a whole array


def all_typed(numbers: Array) -> Exact:
    """Each float as the Fraction that was typed. Equal numbers are converted only once."""
    distinct, positions = np.unique(numbers, return_inverse=True)
    fractions = [as_typed(number) for number in distinct.tolist()]
    return np.array(fractions, dtype=object)[positions]


def nearest(number: Fraction) -> float:
    """The nearest float, or infinity if the number is too large for one."""
    try:
        return float(number)
    except OverflowError:
        return inf if number > 0 else -inf


def all_nearest(numbers: Exact) -> Array:
    return np.reshape([nearest(number) for number in numbers.flat], numbers.shape)


def over_one_denominator(numbers: Iterable[Fraction]) -> tuple[Exact, int]:
    """Numerators and their common denominator, which add far faster than Fractions."""
    ratios = [number.as_integer_ratio() for number in numbers]
    common = lcm(*{denominator for _, denominator in ratios})
    numerators = [numerator * (common // denominator) for numerator, denominator in ratios]
    return np.array(numerators, dtype=object), common


class Decimals(NamedTuple):
    """Short decimals as whole numbers, which floats add exactly.

    Each number is `digits` / `scale`: 0.25 and 1.5 are the digits 25 and 150, at the scale 100.
    A number that does not fit gets the digits MAX_WHOLE. Any sum that uses it is then too large
    to count as exact.
    """

    digits: Array
    scale: float

    @staticmethod
    def of(numbers: Array, is_exact: Mask | bool = True) -> "Decimals":
        """Only the numbers that are marked `is_exact` can fit."""
        scale = _best_scale(np.where(is_exact, numbers, 0.0))
        digits = np.rint(numbers * scale)
        loses_nothing = digits / scale == numbers
        fits = is_exact & loses_nothing & are_short(digits, scale)
        return Decimals(np.where(fits, digits, MAX_WHOLE), scale)


def _best_scale(numbers: Array) -> float:
    """The smallest power of ten that makes most of the numbers whole.

    Only a sample is tried. A poor choice costs time, but never changes an answer.
    """
    step = 1 + numbers.size // _SAMPLE_SIZE
    if step % 2 == 0:
        step += 1  # rows often have an even length, and an even step would skip whole columns
    sample = numbers.ravel(order="K")[::step]  # in the order of memory, which needs no copy
    scales = _SCALES[:, None]
    becomes_whole = np.rint(sample * scales) / scales == sample
    return float(_SCALES[becomes_whole.sum(axis=1).argmax()])


def are_short(digits: Array, scale: float) -> Mask:
    """Whether digits / scale is sure to be the typed form of its nearest float."""
    limit = MAX_WHOLE if scale == 1 else _MAX_DIGITS
    return np.abs(digits) < limit


def are_small_sixteenths(numbers: Array) -> bool:
    """Whether all are multiples of 1/16, and below 1024.

    A product of two such numbers has 28 bits, so floats add millions of them exactly.
    """
    sixteenths = 16 * numbers
    is_whole = np.rint(sixteenths) == sixteenths
    is_small = np.abs(numbers) < 1024
    return bool((is_whole & is_small).all())
