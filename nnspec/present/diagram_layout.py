"""Where the parts of a diagram go. All lengths are in the units of its SVG."""

from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from nnspec.present.numbers import elided

MAX_LABELLED = 5  # units in a layer, up to which the weights are printed
MAX_DRAWN = 8
RADIUS = 20
LABEL_HEIGHT = 17
BIAS = -1

# Margins.
_TOP = 40
_LEFT = 46
_RIGHT = 54
_BOTTOM = 28

# From one column to the next, and from one unit to the next.
_ACROSS = 140
_ACROSS_WITHOUT_STACK = 128  # where there is a stack, whose width is added
_DOWN = 58
_DOWN_WITH_CAPTION = 76

# A stack of labels.
_DIGIT_WIDTH = 7.8
_STACK_PADDING = 10
_BETWEEN_STACKS = 20
_NECK = 13  # between a stack and its unit
_INTO_TOP_MARGIN = 8  # how far the room around the highest stack may reach


class Spot(NamedTuple):
    """A place in a column. `unit` is a position, `BIAS`, or None where units are left out."""

    unit: int | None
    x: float
    y: float


class Stack(NamedTuple):
    """The box that holds the weights into one unit."""

    left: float
    top: float
    width: float
    height: float


@dataclass(frozen=True)
class DiagramLayout:
    """Columns of units.

    Attributes:
        units: Each column from the top: `BIAS`, positions, and None where some are left out.
        labelled: Whether the weights are printed.
        stacked: For each matrix, whether each unit's weights stand in a stack before it.
            Where lines cross, a label along them could belong to either.
        across: The x of each column.
        down: The distance between units.
    """

    units: list[list[int | None]]
    labelled: bool
    stacked: list[bool]
    stack_width: float
    across: list[float]
    down: float

    @classmethod
    def of(cls, sizes: tuple[int, ...], digits: int, captioned: bool) -> "DiagramLayout":
        """`digits` is the length of the longest label. A caption stands under its unit."""
        units = [[BIAS, *elided(range(size), MAX_DRAWN)] for size in sizes[:-1]]
        units.append(elided(range(sizes[-1]), MAX_DRAWN))
        labelled = max(sizes) <= MAX_LABELLED
        stacked = [labelled and size > 1 for size in sizes[1:]]
        stack_width = _STACK_PADDING + _DIGIT_WIDTH * digits
        down = _DOWN_WITH_CAPTION if captioned else _DOWN
        gaps = []
        for inputs, is_stacked in zip(sizes[:-1], stacked, strict=True):
            if is_stacked:
                gaps.append(_ACROSS_WITHOUT_STACK + stack_width)
                down = max(down, (1 + inputs) * LABEL_HEIGHT + _BETWEEN_STACKS)
            else:
                gaps.append(_ACROSS)
        across = list(accumulate(gaps, initial=float(_LEFT)))
        return cls(units, labelled, stacked, stack_width, across, down)

    @property
    def width(self) -> float:
        return self.across[-1] + _RIGHT

    @property
    def height(self) -> float:
        lowest = self._top + self.down * (self._tallest - 1)
        return lowest + max(RADIUS + _BOTTOM, self.down / 2)

    def column(self, j: int) -> list[Spot]:
        """From the top. A short column is centred beside the tallest."""
        units = self.units[j]
        top = self._top + self.down * (self._tallest - len(units)) / 2
        return [Spot(unit, self.across[j], top + self.down * i) for i, unit in enumerate(units)]

    def stack(self, j: int, y: float) -> Stack:
        """That of the weights from column j into the unit at height y."""
        height = len(self.units[j]) * LABEL_HEIGHT
        left = self.across[j + 1] - RADIUS - _NECK - self.stack_width
        return Stack(left, y - height / 2, self.stack_width, height)

    @property
    def _tallest(self) -> int:
        return max(map(len, self.units))

    @property
    def _top(self) -> float:
        """The y of the highest unit. A bias unit has no stack, but an output may need the room."""
        is_an_output = len(self.units[-1]) == self._tallest
        if is_an_output and self.stacked[-1]:
            return _TOP + self.down / 2 - _INTO_TOP_MARGIN
        return _TOP + RADIUS
