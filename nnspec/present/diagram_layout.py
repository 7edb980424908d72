"""Where the parts of a diagram go."""

from dataclasses import dataclass
from itertools import accumulate

from nnspec.present.numbers import elided

MAX_LABELLED = 5  # units in a layer, up to which the weights are printed
MAX_DRAWN = 8
RADIUS = 20
LABEL_HEIGHT = 17
BIAS = -1

_TOP, _LEFT, _RIGHT, _BOTTOM = 40, 46, 54, 28
_NECK = 13  # between a stack of labels and its unit


@dataclass(frozen=True)
class DiagramLayout:
    """Columns of units.

    Attributes:
        units: Each column from the top: `BIAS`, positions, and None where some are left out.
        stacked: For each matrix, whether each unit has its weights in a stack before it, like its row of Θ.
            Where lines cross, labels along them could belong to either.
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
        units = [[BIAS, *elided(range(size), MAX_DRAWN)] for size in sizes]
        del units[-1][0]
        labelled, stack_width = max(sizes) <= MAX_LABELLED, 10 + 7.8 * digits
        stacked = [labelled and targets > 1 for targets in sizes[1:]]
        gaps = [128 + stack_width if stack else 140 for stack in stacked]
        stacks = [(1 + n) * LABEL_HEIGHT + 20 for n, stack in zip(sizes, stacked, strict=False) if stack]
        down = max([76 if captioned else 58, *stacks])
        return cls(units, labelled, stacked, stack_width, list(accumulate(gaps, initial=float(_LEFT))), down)

    @property
    def width(self) -> float:
        return self.across[-1] + _RIGHT

    @property
    def height(self) -> float:
        return self._top + self.down * (max(map(len, self.units)) - 1) + max(RADIUS + _BOTTOM, self.down / 2)

    def column(self, j: int) -> list[tuple[int | None, float, float]]:
        top = self._top + self.down * (max(map(len, self.units)) - len(self.units[j])) / 2
        return [(unit, self.across[j], top + self.down * i) for i, unit in enumerate(self.units[j])]

    def stack(self, j: int, y: float) -> tuple[float, float, float, float]:
        """Left, top, width and height of the weights from column j into the unit at height y."""
        height = len(self.units[j]) * LABEL_HEIGHT
        left = self.across[j + 1] - RADIUS - _NECK - self.stack_width
        return left, y - height / 2, self.stack_width, height

    @property
    def _top(self) -> float:
        """The y of the highest unit. An output there has no bias unit above it to make room for its stack."""
        highest = len(self.units[-1]) == max(map(len, self.units))
        return _TOP + (self.down / 2 - 8 if highest and self.stacked[-1] else RADIUS)
