"""What every activation can do.

A subclass gives its function and the shape of its graph. All the bounds here follow from those.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import asdict, astuple, dataclass
from fractions import Fraction
from functools import cached_property, reduce
from itertools import pairwise
from math import inf, isfinite
from typing import ClassVar, NamedTuple

import numpy as np

from nnspec.engine.activations import precise
from nnspec.engine.activations.intervals import EPS, TINY, Array, Interval
from nnspec.engine.activations.precise import Span
from nnspec.words import exact

CONCAVE, STRAIGHT, CONVEX = -1, 0, 1
KINDS: dict[str, type["Activation"]] = {}

# Where slopes are tabulated: closely near 0, and out to ±45, where every curve is nearly straight.
_GRID = np.sinh(np.linspace(-4.5, 4.5, 2049))
_NEAR_DIP = 1e-9  # far more than the error of any `dip`
_BEYOND_DIP = Fraction(1, 10**8)  # more than _NEAR_DIP and that error together
_EXP_REACH = 745  # exp(−z) underflows from here on, so exp magnifies an error at most so many times


class Piece(NamedTuple):
    """A stretch of z along which g is CONVEX, CONCAVE or STRAIGHT."""

    start: float
    end: float
    shape: int

    @property
    def last(self) -> float:
        """The largest float that belongs to it, since `end` belongs to the next piece."""
        return float(np.nextafter(self.end, -inf))


@dataclass(frozen=True)
class Activation(ABC):
    """The g of a = g(z). A subclass that sets `word` is registered. Its fields are its parameters.

    Callers silence NumPy's warnings.

    Attributes:
        word: Its name without parameters.
        formula: g(z) in plain text, with `{field}` for each parameter.
        examples: Valid parameters, for hints and tests.
        couples: Whether each a depends on every z of the layer. Only the last layer may do so.
        jumps: Whether g is discontinuous.
        precision: The relative error of `apply`. Libraries keep exp, log and tanh within 4 EPS.
        middle: The level that separates a low a from a high one.
        dip: The z at which g is least, if g falls before it rises.
    """

    word: ClassVar[str]
    formula: ClassVar[str]
    examples: ClassVar[tuple[tuple[float, ...], ...]] = ((),)
    couples: ClassVar[bool] = False
    jumps: ClassVar[bool] = False
    precision: ClassVar[float] = 16 * EPS
    middle: ClassVar[float] = 0.0
    dip: ClassVar[float | None] = None

    def __init_subclass__(cls) -> None:
        if "word" in vars(cls):
            KINDS[cls.word] = cls

    @abstractmethod
    def apply(self, z: Array) -> Array:
        """Turns z into a, in place. Both have a row per unit and a column per example."""

    @abstractmethod
    def slope_at(self, z: Array) -> Array:
        """g′(z). At a corner, the slope to its right."""

    @abstractmethod
    def precisely(self, z: Fraction) -> Fraction:
        """g(z): exact where g is straight, and elsewhere as good as `precise.enclosure` needs."""

    @property
    @abstractmethod
    def limits(self) -> tuple[float, float]:
        """No a lies outside these."""

    @property
    @abstractmethod
    def shapes(self) -> dict[float, int]:
        """The shape of g from each z on. The first z is −inf. Proofs rest on this being right."""

    @property
    def parameters(self) -> tuple[float, ...]:
        return astuple(self)

    @property
    def name(self) -> str:
        """As a spec has it."""
        if not self.parameters:
            return self.word
        parameters = ", ".join(map(typed, self.parameters))
        return f"{self.word}({parameters})"

    @property
    def definition(self) -> str:
        parameters = {field: typed(value) for field, value in asdict(self).items()}
        return self.formula.format_map(parameters)

    @property
    def low(self) -> float:
        return self.limits[0]

    @property
    def high(self) -> float:
        return self.limits[1]

    @cached_property
    def pieces(self) -> tuple[Piece, ...]:
        stretches = pairwise([*self.shapes, inf])
        return tuple(Piece(start, end, self.shapes[start]) for start, end in stretches)

    @cached_property
    def is_curved(self) -> bool:
        return any(shape != STRAIGHT for shape in self.shapes.values())

    @property
    def reaches_ends(self) -> bool:
        """False if a is always strictly between `low` and `high`."""
        return not self.is_curved

    @property
    def is_identity(self) -> bool:
        return self.shapes == {-inf: STRAIGHT}

    @cached_property
    def steepest(self) -> float:
        """The most that a moves when no z of the layer moves by more than 1."""
        whole_grid = Interval(_GRID[:1], _GRID[-1:])
        return float(self.slopes(whole_grid).size[0])

    def at(self, z: Array) -> Array:
        """g(z) in a new array of any shape."""
        return self.apply(z.copy())

    def image(self, z: Interval) -> Interval:
        """Bounds on g(z), computed or on paper."""
        is_rounded = self.precision > 0
        # Each end stands for a decimal, which may lie a little further out.
        wider = z.widened(EPS) if is_rounded else z
        low, high = self.at(wider.low), self.at(wider.high)
        if self.dip is not None:
            low, high = np.minimum(low, high), np.maximum(low, high)
            contains_dip = (z.low <= self.dip) & (z.high >= self.dip)
            low = np.where(contains_dip, self.low, low)
        if not is_rounded:
            return Interval(low, high)
        return self._trimmed(Interval(low, high).widened(2 * self.precision), z)

    def _trimmed(self, a: Interval, z: Interval) -> Interval:
        """Takes back the widening of `a` where it passes what g is known never to pass."""
        floor = np.full_like(a.low, self.low)
        ceiling = np.full_like(a.low, self.high)
        if self._passes_middle_at_0:
            floor[z.low >= 0] = self.middle
            ceiling[z.high <= 0] = self.middle
        if self._ends_as_identity:
            start = self.pieces[-1].start
            floor = np.where(z.low >= start, z.low, floor)
            ceiling = np.where(z.high >= start, z.high, ceiling)
        return Interval(np.fmax(a.low, floor), np.fmin(a.high, ceiling))

    @cached_property
    def _passes_middle_at_0(self) -> bool:
        return bool(self.at(np.zeros(1))[0] == self.middle)

    @cached_property
    def _ends_as_identity(self) -> bool:
        """Whether a is z, with no rounding, along the last piece."""
        return self.pieces[-1].shape == STRAIGHT and self.precisely(Fraction(2)) == 2

    def slopes(self, z: Interval) -> Interval:
        """Bounds on g′(z).

        Along a piece it only rises or only falls. So it is least and greatest at an end of z,
        or just beside a point where two pieces meet.
        """
        last = np.maximum(z.low, np.nextafter(z.high, -inf))
        points = [z.low, last]
        for before, after in pairwise(self.pieces):
            points.append(np.clip(before.last, z.low, last))
            points.append(np.clip(after.start, z.low, last))
        found = [self.slope_at(point) for point in points]
        low = reduce(np.minimum, found)
        high = reduce(np.maximum, found)
        if self.dip is not None:
            error = 4 * self.precision  # the slope is a difference, so its error is not relative
            only_rises = z.low > self.dip + _NEAR_DIP
            only_falls = z.high < self.dip - _NEAR_DIP
            low = np.fmax(low - error, np.where(only_rises, 0, -inf))
            high = np.fmin(high + error, np.where(only_falls, 0, inf))
            return Interval(low, high)
        if self.is_curved:  # exp magnifies the gap between a z and its decimal
            low, high = Interval(low, high).widened(4 * self.precision + _EXP_REACH * EPS)
        return Interval(np.maximum(low, 0), high)

    def intercept(self, z: Interval, slope: Array, side: Array | float) -> tuple[Array, Array]:
        """The intercept of the closest line with this slope, and the z at which it touches g.

        The line lies below g where `side` is 1, and above g where it is −1. It is moved outwards
        by more than rounding can add.
        """

        def gap(at: Array) -> Array:
            return side * (self.at(at) - slope * at)

        # The least gap is the intercept. Along a piece it is at an end, unless the gap is convex.
        least = gap(z.high)
        touches_at = z.high
        for piece in self.pieces:
            point = np.clip(piece.start, z.low, z.high)
            end = np.clip(piece.end, z.low, z.high)
            is_convex = (side * piece.shape > 0) & (point < end)
            drop = np.zeros_like(point)
            if is_convex.any():
                stretch = Interval(point, end).take(is_convex)
                point[is_convex], drop[is_convex] = self._bottom(piece, stretch, slope[is_convex])
            least_here = gap(point) + drop
            touches_at = np.where(least_here < least, point, touches_at)
            least = np.minimum(least, least_here)
        largest_term = (abs(slope) + self.steepest) * z.size + abs(self.at(np.zeros(1)))
        rounding = 16 * (self.precision + EPS) * largest_term
        return side * (least - rounding - TINY), touches_at

    def _bottom(self, piece: Piece, z: Interval, slope: Array) -> tuple[Array, Array]:
        """About where a convex gap is least, and how far below that its true least can be.

        The point comes from a table, so it is not exact. But a convex gap lies above its tangent
        at any point, and that tangent is lowest at an end of z.
        """
        slopes, points = self._slope_tables[piece]
        point = np.clip(np.interp(slope, slopes, points), z.low, z.high)
        tilt = piece.shape * (self.slope_at(np.minimum(point, piece.last)) - slope)
        drop = np.minimum(tilt * (z.low - point), tilt * (z.high - point))
        return point, drop

    @cached_property
    def _slope_tables(self) -> dict[Piece, tuple[Array, Array]]:
        """For each curved piece: slopes in rising order, and where g has them."""
        tables = {}
        for piece in self.pieces:
            z = np.unique(_GRID.clip(piece.start, piece.last))
            if piece.shape == CONVEX:
                tables[piece] = self.slope_at(z), z
            elif piece.shape == CONCAVE:
                tables[piece] = self.slope_at(z)[::-1], z[::-1]
        return tables

    def error(self, z: Array, a: Array, z_error: Array) -> Array:
        """How far a may lie from its value on paper, when z is off by `z_error` at most.

        An error of 0, given or returned, says that the value on paper is the float's typed form.
        """
        reach = z_error + 2 * EPS * abs(z)
        error = self._steepest_within(z, reach) * reach
        is_exact = z_error == 0
        if self.precision:
            error = np.minimum(error, self.high - self.low) + 2 * self.precision * abs(a) + TINY
            is_exact &= (z == 0) & (a == self.middle)
        return np.where(is_exact, 0, error)

    def _steepest_within(self, z: Array, reach: Array) -> Array:
        return self.slopes(Interval(z - reach, z + reach)).size

    def enclose(self, z: Sequence[Span]) -> list[Span]:
        """For each unit of a layer, two Fractions around its a, given two around its z."""
        return [self._enclosed(low, high) for low, high in z]

    def _enclosed(self, low: Fraction, high: Fraction) -> Span:
        finite_levels = filter(isfinite, (self.middle, self.low, self.high))
        levels = [precise.as_typed(level) for level in finite_levels]
        found: list[Fraction] = []
        for z in {low, high}:
            if self._is_straight_at(z):
                found.append(self.precisely(z))
            else:
                found.extend(precise.enclosure(self.precisely(z), levels))
        if self._may_dip_between(low, high):
            # Near the dip g is convex, so it lies above a tangent. That tangent's slope is less
            # than its distance from the dip.
            width = high - low
            steepest = width + _BEYOND_DIP
            found.append(max(min(found) - steepest * width, precise.as_typed(self.low)))
        return min(found), max(found)

    def _is_straight_at(self, z: Fraction) -> bool:
        return any(shape == STRAIGHT and start <= z <= end for start, end, shape in self.pieces)

    def _may_dip_between(self, low: Fraction, high: Fraction) -> bool:
        if self.dip is None or low >= high:
            return False
        return low < self.dip + _NEAR_DIP and high > self.dip - _NEAR_DIP


def typed(number: float) -> str:
    """A parameter as a spec has it. The open end of an interval is left empty."""
    return exact(number) if isfinite(number) else ""
