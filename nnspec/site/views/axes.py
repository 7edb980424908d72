"""A square plot: from numbers to positions, and the axes around it. Positions are in pixels."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from nnspec.engine.activations import Array
from nnspec.present.markup import Content, Html, tag
from nnspec.present.numbers import figure
from nnspec.present.wording import Name

SIDE = 240
_FARTHEST = 1e150  # so that neither a span nor its square overflows
_LEAST_SPAN = 1e-9  # of the numbers' size; the ticks of a narrower axis would all read the same
_MAX_TICKS = 6
_MAX_LETTERS_ACROSS = 28  # in all the ticks of the lower axis
_LETTER_WIDTH = 8
_NAME_WIDTH = 26  # the room for the name of the left axis
_FRAME = tag("rect", width=SIDE, height=SIDE, cls="nn-frame")


@dataclass(frozen=True)
class Plane:
    """The part of the plane that a plot shows, from its lower left corner to its upper right."""

    low: tuple[float, float]
    high: tuple[float, float]

    @classmethod
    def around(cls, points: Array, margin: float) -> "Plane":
        """With a share `margin` of room on each side, and with room also round a single point."""
        points = points.clip(-_FARTHEST, _FARTHEST)
        low = points.min(axis=0)
        high = points.max(axis=0)
        span = high - low
        size = np.maximum(np.abs(low), np.abs(high))
        is_flat = span <= _LEAST_SPAN * size + 1 / _FARTHEST
        room_if_flat = np.maximum(size / 2, 1)
        room = np.where(is_flat, room_if_flat, margin * span)
        return cls(tuple((low - room).tolist()), tuple((high + room).tolist()))

    def x(self, value: float) -> float:
        return SIDE * self._share(value, axis=0)

    def y(self, value: float) -> float:
        return SIDE * (1 - self._share(value, axis=1))

    def at(self, point: Iterable[float]) -> tuple[float, float]:
        x, y = point
        return self.x(x), self.y(y)

    def grid(self, side: int) -> Array:
        """side² points from the top left corner to the bottom right, row by row."""
        across = np.linspace(self.low[0], self.high[0], side)
        down = np.linspace(self.high[1], self.low[1], side)
        return np.stack(np.meshgrid(across, down), axis=-1).reshape(-1, 2)

    def plot(self, *layers: Content, names: Sequence[str | Name], label: str) -> Html:
        """The layers, with axes that have these two names."""
        left = _NAME_WIDTH + _LETTER_WIDTH * _longest(ticks(self.low[1], self.high[1]))
        x_name, y_name = map(_axis_name, names)
        upright = f"translate({9 - left} {SIDE // 2})rotate(-90)"
        axes = [
            _FRAME,
            self._ticks_across(),
            self._ticks_up(),
            tag("text", x_name, x=SIDE / 2, y=SIDE + 33),
            tag("text", y_name, transform=upright),
        ]
        box = f"{-left} -8 {SIDE + left + 12} {SIDE + 52}"
        return tag("svg", layers, axes, viewBox=box, role="img", aria_label=label)

    def _share(self, value: float, axis: int) -> float:
        return (float(value) - self.low[axis]) / (self.high[axis] - self.low[axis])

    def _ticks_across(self) -> Iterator[Html]:
        values = ticks(self.low[0], self.high[0])
        if _longest(values) * len(values) > _MAX_LETTERS_ACROSS:
            values = values[::2]
        for value in values:
            x = self.x(value)
            yield tag("path", d=f"M{x:.1f} {SIDE}v4", cls="nn-frame")
            yield tag("text", _tick_text(value), x=x, y=SIDE + 14, cls="nn-tick")

    def _ticks_up(self) -> Iterator[Html]:
        for value in ticks(self.low[1], self.high[1]):
            y = self.y(value)
            yield tag("path", d=f"M0 {y:.1f}h-4", cls="nn-frame")
            yield tag("text", _tick_text(value), x=-7, y=y, cls="nn-tick nn-end")


def tile(picture: Content, marks: Content, label: str) -> Html:
    """A small plot, without axes."""
    box = f"-4 -4 {SIDE + 8} {SIDE + 8}"
    return tag("svg", picture, _FRAME, marks, viewBox=box, role="img", aria_label=label)


def ticks(low: float, high: float) -> list[float]:
    """Three to six round numbers between the two."""
    least_step = (high - low) / _MAX_TICKS
    power = power_of_ten_below(least_step)
    round_steps = (power * size for size in (1, 2, 5, 10))
    step = next(step for step in round_steps if step >= least_step)
    first = math.ceil(low / step)
    last = math.floor(high / step)
    return [multiple(i, step) for i in range(first, last + 1)]


def power_of_ten_below(size: float) -> float:
    """The greatest that is not above `size`."""
    return 10.0 ** math.floor(math.log10(size))


def multiple(times: int, step: float) -> float:
    """The product as on paper: 3 × 0.1 is 0.3, and not 0.30000000000000004."""
    return float(f"{times * step:.12g}")


def _axis_name(name: str | Name) -> str:
    if isinstance(name, Name):
        return name.word or name.svg()
    return name


def _tick_text(value: float) -> str:
    return figure(value, digits=9)


def _longest(values: list[float]) -> int:
    """The number of letters in the longest of these ticks."""
    return max(len(_tick_text(value)) for value in values)
