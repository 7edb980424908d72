"""What every activation can do. It gives its function and the shape of its graph, and its bounds follow."""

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

# Where slopes are tabulated: closely near 0, and out to where every curve has all but straightened.
_GRID = np.sinh(np.linspace(-4.5, 4.5, 2049))
_NEAR_DIP = 1e-9  # far more than the error of any `dip`


class Piece(NamedTuple):
    start: float
    end: float
    shape: int


@dataclass(frozen=True)
class Activation(ABC):
    """The g of a = g(z). A subclass that sets `word` is registered, and its fields are its parameters.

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
        """From each z on, starting at −inf: whether g is CONVEX, CONCAVE or STRAIGHT. Proofs rest on this."""

    @property
    def parameters(self) -> tuple[float, ...]:
        return astuple(self)

    @property
    def name(self) -> str:
        """As a spec has it."""
        return f"{self.word}({', '.join(map(typed, self.parameters))})" if self.parameters else self.word

    @property
    def definition(self) -> str:
        return self.formula.format_map({key: typed(value) for key, value in asdict(self).items()})

    @property
    def low(self) -> float:
        return self.limits[0]

    @property
    def high(self) -> float:
        return self.limits[1]

    @cached_property
    def pieces(self) -> tuple[Piece, ...]:
        return tuple(Piece(start, end, self.shapes[start]) for start, end in pairwise([*self.shapes, inf]))

    @cached_property
    def is_curved(self) -> bool:
        return any(self.shapes.values())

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
        return float(self.slopes(Interval(_GRID[:1], _GRID[-1:])).size[0])

    def at(self, z: Array) -> Array:
        """g(z) in a new array of any shape."""
        return self.apply(z.copy())

    def image(self, z: Interval) -> Interval:
        """Bounds on g(z), computed or on paper."""
        wider = z.widened(EPS) if self.precision else z  # for the decimals that the ends may stand for
        low, high = self.at(wider.low), self.at(wider.high)
        if self.dip is not None:
            dips = (z.low <= self.dip) & (z.high >= self.dip)
            low, high = np.where(dips, self.low, np.minimum(low, high)), np.maximum(low, high)
        if not self.precision:
            return Interval(low, high)
        low, high = Interval(low, high).widened(2 * self.precision)
        floor, ceiling = np.full_like(low, self.low), np.full_like(low, self.high)
        if self._passes_middle_at_0:
            floor[z.low >= 0], ceiling[z.high <= 0] = self.middle, self.middle
        start, _, shape = self.pieces[-1]
        if not shape and self.precisely(Fraction(2)) == 2:  # from here on a is z, with no rounding
            floor, ceiling = (
                np.where(z.low >= start, z.low, floor),
                np.where(z.high >= start, z.high, ceiling),
            )
        return Interval(np.fmax(low, floor), np.fmin(high, ceiling))

    @cached_property
    def _passes_middle_at_0(self) -> bool:
        return bool(self.at(np.zeros(1))[0] == self.middle)

    def slopes(self, z: Interval) -> Interval:
        """Bounds on g′(z), which only rises or only falls along a piece."""
        last = np.maximum(z.low, np.nextafter(z.high, -inf))
        sides = [side for start, *_ in self.pieces[1:] for side in (np.nextafter(start, -inf), start)]
        found = [self.slope_at(t) for t in (z.low, last, *(np.clip(side, z.low, last) for side in sides))]
        low, high = reduce(np.minimum, found), reduce(np.maximum, found)
        if self.dip is not None:  # the slope is a difference here, so its error is not relative
            floor = np.where(z.low > self.dip + _NEAR_DIP, 0, -inf)
            ceiling = np.where(z.high < self.dip - _NEAR_DIP, 0, inf)
            return Interval(
                np.fmax(low - 4 * self.precision, floor), np.fmin(high + 4 * self.precision, ceiling)
            )
        if self.is_curved:  # exp magnifies the gap between a z and its decimal up to 745 times
            low, high = Interval(low, high).widened(4 * self.precision + 745 * EPS)
        return Interval(np.maximum(low, 0), high)

    def intercept(self, z: Interval, slope: Array, side: Array | float) -> tuple[Array, Array]:
        """Of the closest line with this slope below g (side 1) or above it (−1), and where it touches.

        The line is moved outwards by more than rounding can add. Along a piece, side · (g(z) − slope · z)
        is least at an end, unless it is convex: then it lies above its tangent at any point.
        """
        least, where = side * (self.at(z.high) - slope * z.high), z.high
        for piece in self.pieces:
            t, end = np.clip(piece.start, *z), np.clip(piece.end, *z)
            convex, below_tangent = (side * piece.shape > 0) & (t < end), np.zeros_like(t)
            if convex.any():
                start, end, wanted = t[convex], end[convex], slope[convex]
                t[convex] = near = np.clip(np.interp(wanted, *self._tables[piece]), start, end)
                tilt = piece.shape * (self.slope_at(np.minimum(near, np.nextafter(piece.end, -inf))) - wanted)
                below_tangent[convex] = np.minimum(tilt * (start - near), tilt * (end - near))
            value = side * (self.at(t) - slope * t) + below_tangent
            least, where = np.minimum(least, value), np.where(value < least, t, where)
        reach = (abs(slope) + self.steepest) * z.size + abs(self.at(np.zeros(1)))
        return side * (least - 16 * (self.precision + EPS) * reach - TINY), where

    @cached_property
    def _tables(self) -> dict[Piece, tuple[Array, Array]]:
        """For each curved piece: slopes in rising order, and where g has them."""
        within = {p: np.unique(_GRID.clip(p.start, np.nextafter(p.end, -inf))) for p in self.pieces}
        return {p: (self.slope_at(z)[:: p.shape], z[:: p.shape]) for p, z in within.items() if p.shape}

    def error(self, z: Array, a: Array, z_error: Array) -> Array:
        """How far a may lie from its value on paper, when z is off by `z_error` at most.

        An error of 0, given or returned, says that the value on paper is the float's shortest decimal.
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
        """For the units of a layer: fractions that a lies between, given fractions that z lies between."""
        return [self._enclosed(low, high) for low, high in z]

    def _enclosed(self, low: Fraction, high: Fraction) -> Span:
        levels = [precise.as_typed(level) for level in (self.middle, *self.limits) if isfinite(level)]
        found: list[Fraction] = []
        for z in {low, high}:
            straight = any(p.start <= z <= p.end and not p.shape for p in self.pieces)
            found += [self.precisely(z)] if straight else precise.enclosure(self.precisely(z), levels)
        if self.dip is not None and low < high and low < self.dip + _NEAR_DIP and high > self.dip - _NEAR_DIP:
            # Near the dip g is convex, so it lies above a tangent, whose slope is less than the distance.
            distance = high - low + Fraction(1, 10**8)
            found.append(max(min(found) - distance * (high - low), precise.as_typed(self.low)))
        return min(found), max(found)


def typed(number: float) -> str:
    return exact(number) if isfinite(number) else ""
