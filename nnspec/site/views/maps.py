"""What each unit of a two-input network gives across the plane."""

from typing import NamedTuple

import numpy as np

from nnspec.claims.expectations import OUTPUT, Within
from nnspec.engine.activations import Activation, Array
from nnspec.engine.compare import scores
from nnspec.engine.network import Trace
from nnspec.present.lines import Line
from nnspec.present.markup import Attribute, Html, tag
from nnspec.site.views import raster
from nnspec.site.views.axes import SIDE, Plane
from nnspec.site.views.scene import Scene

GRID = 81  # points on each side of a map
_PALETTE = raster.diverging(opacity=128)


class Shading(NamedTuple):
    """How a unit is painted: blue above `middle` and orange below it.

    Attributes:
        reach: The distance from `middle` of the fullest colour; None means the largest on the map.
        by_sum: Whether the unit passes `middle` where z = 0. Then z gives a truer border than a.
    """

    layer: int
    position: int
    middle: float
    reach: float | None
    by_sum: bool

    @classmethod
    def of(cls, scene: Scene, lines: list[Line], layer: int, position: int) -> "Shading":
        g = scene.spec.network.layers[layer].activation
        is_logic = any(e.is_truth for line in lines for e in line.on(layer, position))
        is_0_to_1 = g.low == 0 and g.high == 1
        middle = 0.5 if is_logic or is_0_to_1 else g.middle
        reach = 1 - middle if g.high == 1 else None
        return cls(layer, position, middle, reach, by_sum=_passes_at_zero(g, middle))

    @property
    def is_from_0_to_1(self) -> bool:
        return self.middle == 0.5 and self.reach == 0.5

    def side(self, expected: list[Within]) -> str:
        """Whether a unit is expected above the middle or below it."""
        if not expected:
            return "unknown"
        if expected[0].low >= self.middle:
            return "above"
        if expected[0].high <= self.middle:
            return "below"
        return "unknown"


def _passes_at_zero(g: Activation, value: float) -> bool:
    if g.couples:
        return False
    at_zero = g.middle if g.jumps else g.at(np.zeros(1))[0]
    return bool(at_zero == value)


def unit_map(shading: Shading, grid: Trace, live: str | None = None) -> Html:
    z = _square(grid.z[shading.layer][:, shading.position])
    a = _square(grid.a[shading.layer][:, shading.position])
    from_middle = a - shading.middle
    reach = shading.reach or np.abs(from_middle).max() or 1
    url = raster.png(raster.shades(from_middle / reach), _PALETTE)
    border = raster.zero_line(z if shading.by_sum else from_middle)
    return painted(url, border, data_live=live)


def winners(grid: Trace) -> Array:
    """The position of the class that wins, at each point."""
    return _square(scores(grid.z[OUTPUT]).argmax(axis=1))


def class_map(grid: Trace, live: str | None = None) -> Html:
    z = scores(grid.z[OUTPUT])
    won = winners(grid)
    borders = []
    for k in np.unique(won):
        best_other = np.delete(z, k, axis=1).max(axis=1)
        lead = z[:, k] - best_other
        borders.append(raster.zero_line(_square(lead)))
    url = raster.png(won % len(raster.CLASSES), raster.CLASSES)
    return painted(url, "".join(borders), data_live=live)


def painted(
    url: str | None, border: str | None, grid: int = GRID, side: int = SIDE, **more: Attribute
) -> Html:
    """A map, which playground/maps.js can paint anew."""
    # A pixel's centre is its point of the grid, so half of the outermost pixels is cut off.
    image = tag("image", href=url, x=-0.5, y=-0.5, width=grid, height=grid)
    path = tag("path", d=border, cls="nn-border")
    box = f"0 0 {grid - 1} {grid - 1}"
    return tag("svg", image, path, viewBox=box, width=side, height=side, **more)


def script_data(plane: Plane, shadings: list[Shading]) -> dict[str, object]:
    """What playground/maps.js needs to paint these maps."""
    return {
        "low": plane.low,
        "high": plane.high,
        "side": SIDE,
        "grid": GRID,
        "shadings": [shading._asdict() for shading in shadings],
        "shades": _PALETTE.tolist(),
        "classes": raster.CLASSES.tolist(),
    }


def _square(values: Array) -> Array:
    return values.reshape(GRID, GRID)
