"""A square plot: from numbers to positions, and the axes around it."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from nnspec.engine.activations import Array
from nnspec.present.markup import Content, Html, tag
from nnspec.present.numbers import figure
from nnspec.present.wording import Name

SIDE = 240
_FARTHEST = 1e150
_FRAME = tag("rect", width=SIDE, height=SIDE, cls="nn-frame")


@dataclass(frozen=True)
class Plane:
    low: tuple[float, float]
    high: tuple[float, float]

    @classmethod
    def around(cls, points: Array, margin: float) -> "Plane":
        """With room on each side, also where the points are all one."""
        points = points.clip(-_FARTHEST, _FARTHEST)
        low, high = points.min(axis=0), points.max(axis=0)
        size = np.maximum(np.abs(low), np.abs(high))
        flat = high - low <= 1e-9 * size + 1 / _FARTHEST
        room = np.where(flat, np.maximum(size / 2, 1), margin * (high - low))
        return cls(tuple((low - room).tolist()), tuple((high + room).tolist()))

    def x(self, value: float) -> float:
        return SIDE * self._share(value, 0)

    def y(self, value: float) -> float:
        return SIDE * (1 - self._share(value, 1))

    def at(self, point: Iterable[float]) -> tuple[float, float]:
        x, y = point
        return self.x(x), self.y(y)

    def grid(self, side: int) -> Array:
        """side² points from the top left corner to the bottom right, row by row."""
        x, y = np.linspace(self.low[0], self.high[0], side), np.linspace(self.high[1], self.low[1], side)
        return np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2)

    def plot(self, *layers: Content, names: Sequence[str | Name], label: str) -> Html:
        left = 26 + 8 * max(len(figure(value, 9)) for value in ticks(self.low[1], self.high[1]))
        x, y = (name.word or name.svg() if isinstance(name, Name) else name for name in names)
        across = tag("text", x, x=SIDE / 2, y=SIDE + 33)
        up = tag("text", y, transform=f"translate({9 - left} {SIDE // 2})rotate(-90)")
        box, axes = f"{-left} -8 {SIDE + left + 12} {SIDE + 52}", (_FRAME, self._ticks(), across, up)
        return tag("svg", layers, axes, viewBox=box, role="img", aria_label=label)

    def _share(self, value: float, axis: int) -> float:
        return (float(value) - self.low[axis]) / (self.high[axis] - self.low[axis])

    def _ticks(self) -> Iterator[Html]:
        values = ticks(self.low[0], self.high[0])
        crowded = max(len(figure(value, 9)) for value in values) * len(values) > 28
        for value in values[:: 1 + crowded]:
            yield tag("path", d=f"M{self.x(value):.1f} {SIDE}v4", cls="nn-frame")
            yield tag("text", figure(value, 9), x=self.x(value), y=SIDE + 14, cls="nn-tick")
        for value in ticks(self.low[1], self.high[1]):
            yield tag("path", d=f"M0 {self.y(value):.1f}h-4", cls="nn-frame")
            yield tag("text", figure(value, 9), x=-7, y=self.y(value), cls="nn-tick nn-end")


def tile(picture: Content, marks: Content, label: str) -> Html:
    """A small plot, without axes."""
    box = f"-4 -4 {SIDE + 8} {SIDE + 8}"
    return tag("svg", picture, _FRAME, marks, viewBox=box, role="img", aria_label=label)


def ticks(low: float, high: float) -> list[float]:
    """Three to six round numbers between the two."""
    rough = (high - low) / 6
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * size for size in (1, 2, 5, 10) if power * size >= rough)
    return [float(f"{i * step:.12g}") for i in range(math.ceil(low / step), math.floor(high / step) + 1)]
