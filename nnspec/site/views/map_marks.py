"""What is drawn on a map: points, boxes and names of regions. Shape repeats what colour says."""

from collections.abc import Iterator, Sequence

import numpy as np

from nnspec.claims.claim import Verdict
from nnspec.claims.evidence import Box
from nnspec.engine.activations import Array
from nnspec.present.markup import Html, tag
from nnspec.site.views.axes import SIDE, Plane
from nnspec.site.views.raster import CLASS_COLOURS

DOT_SIZE = 2.4

_CIRCLE = "M-1 0A1 1 0 1 0 1 0A1 1 0 1 0-1 0"
_STAR = "M0-1.5 .4-.55 1.43-.46 .64 .21 .88 1.21 0 .68-.88 1.21-.64 .21-1.43-.46-.4-.55Z"
_CROSS = "M-1.4-1.4 1.4 1.4M-1.4 1.4 1.4-1.4"
_CLASS_SHAPES = (
    _CIRCLE,
    "M-.9-.9H.9V.9H-.9Z",  # a square
    "M0-1.2 1.15 .85H-1.15Z",  # a triangle
    "M0-1.25 1.25 0 0 1.25-1.25 0Z",  # a diamond
    "M0 1.2 1.15-.85H-1.15Z",  # a triangle on its tip
)
_UNKNOWN_SCALE = 0.55  # a point of which nothing is expected is smaller

_LEAST_NAMED_SHARE = 0.02  # a region gets no name if it covers less of the map
_MAX_NAME_LETTERS = 20
_LETTER_WIDTH = 7.5
_CLEARANCE = 36  # between a region's name and any point


def point(kind: str | int, x: float, y: float, size: float) -> Html:
    """`kind` is a class's position, or above, below, unknown or counterexample."""
    if isinstance(kind, int):
        shape = _CLASS_SHAPES[kind % len(_CLASS_SHAPES)]
        colour = kind % len(CLASS_COLOURS)
        cls = f"nn-class-{colour}"
        fill = f"#{CLASS_COLOURS[colour]}"
    else:
        shape = _STAR if kind == "counterexample" else _CIRCLE
        cls = f"nn-{kind}"
        fill = None
    if kind == "unknown":
        size *= _UNKNOWN_SCALE
    return tag("path", d=shape, transform=_at(x, y, size), cls=f"nn-point {cls}", fill=fill)


def dot(x: float, y: float) -> Html:
    return tag("circle", cx=x, cy=y, r=DOT_SIZE, cls="nn-dot")


def cross(x: float, y: float, size: float, holds: bool = False, live: str | None = None) -> Html:
    """The mark of a point that is wrong. One that `holds` is hidden until the script shows it."""
    stroke = tag("path", d=_CROSS)
    strokes = [stroke, stroke]  # the first is its outline
    state = "pass" if holds else "fail"
    place = _at(x, y, size)
    return tag("g", strokes, transform=place, cls="nn-cross", data_state=state, data_live=live)


def box(plane: Plane, box: Box, verdict: Verdict, live: str | None = None) -> Html:
    left, bottom = plane.at(box.low)
    right, top = plane.at(box.high)
    path = f"M{left:.1f} {top:.1f}H{right:.1f}V{bottom:.1f}H{left:.1f}Z"
    return tag("path", d=path, cls="nn-box", data_verdict=verdict.value, data_live=live)


def key(kind: str | int, text: str) -> Html:
    """An entry of the legend, for the box of a verdict, a cross or a point."""
    if kind in tuple(Verdict):
        sample = tag("path", d="M-7-7H7V7H-7Z", cls="nn-box", data_verdict=kind)
    elif kind == "wrong":
        sample = cross(0, 0, size=4)
    else:
        sample = point(kind, 0, 0, size=5.5)
    return tag("span", tag("svg", sample, viewBox="-9 -9 18 18", aria_hidden="true"), text)


def region_names(
    winners: Array, classes: Sequence[str], points: list[tuple[float, float]]
) -> Iterator[Html]:
    """Each class's name, in its region. In a narrow region the name stands upright."""
    step = SIDE / (len(winners) - 1)
    for winner in np.unique(winners).astype(int):
        rows, columns = np.nonzero(winners == winner)
        if len(rows) < _LEAST_NAMED_SHARE * winners.size:
            continue
        name = classes[winner]
        spots = np.stack([columns, rows], axis=1).astype(np.float64) * step
        x, y = _best_spot(spots, points)
        place = f"translate({x:.0f} {y:.0f})"
        width, height = np.ptp(spots, axis=0)
        if width < _LETTER_WIDTH * len(name) and width < height:
            place += "rotate(-90)"
        yield tag("text", name[:_MAX_NAME_LETTERS], transform=place, cls="nn-region")


def _best_spot(spots: Array, points: list[tuple[float, float]]) -> Array:
    """The spot nearest to the middle of them all that is clear of the points."""
    cost = np.linalg.norm(spots - spots.mean(axis=0), axis=1)
    for marked in points:
        is_near = np.linalg.norm(spots - marked, axis=1) < _CLEARANCE
        cost += SIDE * is_near
    return np.asarray(spots[cost.argmin()])


def _at(x: float, y: float, size: float) -> str:
    return f"translate({x:.1f} {y:.1f})scale({size:.3g})"
