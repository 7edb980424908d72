"""What each unit of a two-input network gives across the plane."""

from typing import NamedTuple

import numpy as np

from nnspec.claims.expectations import OUTPUT, Within
from nnspec.engine.activations import Array
from nnspec.engine.compare import scores
from nnspec.engine.network import Trace
from nnspec.present.lines import Line
from nnspec.present.markup import Attribute, Html, tag
from nnspec.site.views import raster
from nnspec.site.views.axes import SIDE, Plane
from nnspec.site.views.scene import Scene

GRID = 81
_PALETTE = raster.diverging(128)


class Shading(NamedTuple):
    """How a unit is painted: blue above `middle` and orange below it.

    Attributes:
        reach: The distance from `middle` of the fullest colour; None means the largest on the map.
        by_sum: Whether the unit passes `middle` where z = 0, which gives a truer line than a does.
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
        middle = 0.5 if is_logic or (g.low, g.high) == (0, 1) else g.middle
        reach = 1 - middle if g.high == 1 else None
        by_sum = not g.couples and (middle == g.middle if g.jumps else g.at(np.zeros(1))[0] == middle)
        return cls(layer, position, middle, reach, bool(by_sum))

    def side(self, expected: list[Within]) -> str:
        """Whether a unit is expected above the middle or below it."""
        low, high = (expected[0].low, expected[0].high) if expected else (-np.inf, np.inf)
        return "above" if low >= self.middle else "below" if high <= self.middle else "unknown"


def unit_map(shading: Shading, grid: Trace, live: str | None = None) -> Html:
    z, a = (_square(values[shading.layer][:, shading.position]) for values in (grid.z, grid.a))
    a = a - shading.middle
    reach = shading.reach or np.abs(a).max() or 1
    line = raster.zero_line(z if shading.by_sum else a)
    return painted(raster.png(raster.shades(a / reach), _PALETTE), line, data_live=live)


def winners(grid: Trace) -> Array:
    return _square(scores(grid.z[OUTPUT]).argmax(axis=1))


def class_map(grid: Trace, live: str | None = None) -> Html:
    z, won = scores(grid.z[OUTPUT]), winners(grid)
    leads = (z[:, k] - np.delete(z, k, axis=1).max(axis=1) for k in np.unique(won))
    line = "".join(raster.zero_line(_square(lead)) for lead in leads)
    return painted(raster.png(won % len(raster.CLASSES), raster.CLASSES), line, data_live=live)


def painted(url: str | None, line: str | None, grid: int = GRID, side: int = SIDE, **more: Attribute) -> Html:
    """A map, which playground/maps.js can paint anew."""
    # A pixel's centre is its point of the grid, so half of the outermost pixels is cut off.
    image = tag("image", href=url, x=-0.5, y=-0.5, width=grid, height=grid)
    path = tag("path", d=line, cls="nn-border")
    return tag("svg", image, path, viewBox=f"0 0 {grid - 1} {grid - 1}", width=side, height=side, **more)


def script_data(plane: Plane, shadings: list[Shading]) -> dict[str, object]:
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
