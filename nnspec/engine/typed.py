"""Floats as the decimals that were typed: 0.1 means a tenth, and not the binary number nearest to it."""

from collections.abc import Iterable
from fractions import Fraction
from math import inf, lcm
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nnspec.engine.activations import Array, Mask
from nnspec.engine.activations.precise import as_typed

Exact = NDArray[Any]  # of Python's Fractions or ints

MAX_WHOLE = 2.0**53  # floats hold every whole number below this
_MAX_DIGITS = 1e15  # no two decimals of 15 digits share a float
_SCALES = 10.0 ** np.arange(10)[:, None]


def all_typed(numbers: Array) -> Exact:
    distinct, where = np.unique(numbers, return_inverse=True)
    return np.array([as_typed(number) for number in distinct.tolist()], dtype=object)[where]


def nearest(number: Fraction) -> float:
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
    return np.array([top * (common // bottom) for top, bottom in ratios], dtype=object), common


class Decimals(NamedTuple):
    """Short decimals as whole numbers, which floats add exactly: each is `digits` / `scale`.

    Any other number has the digits MAX_WHOLE, so a sum that uses it is too large to count as exact.
    """

    digits: Array
    scale: float

    @staticmethod
    def of(numbers: Array, known: Mask | bool = True) -> "Decimals":
        # A few of the numbers choose the scale. Those that it does not suit are only handled more slowly.
        few = np.where(known, numbers, 0.0).ravel("K")[:: 1 + numbers.size // 251 | 1]
        scale = float(_SCALES[(np.rint(few * _SCALES) / _SCALES == few).sum(axis=1).argmax(), 0])
        digits = np.rint(numbers * scale)
        is_short = (digits / scale == numbers) & are_short(digits, scale) & known
        return Decimals(np.where(is_short, digits, MAX_WHOLE), scale)


def are_small_sixteenths(numbers: Array) -> bool:
    """Whether all are multiples of 1/16 below 1024. Floats add millions of their products exactly."""
    sixteenths = 16 * numbers
    return bool(((np.rint(sixteenths) == sixteenths) & (np.abs(numbers) < 1024)).all())


def are_short(digits: Array, scale: float) -> Mask:
    """Whether digits / scale is sure to be the typed form of its nearest float."""
    return np.abs(digits) < (MAX_WHOLE if scale == 1 else _MAX_DIGITS)
