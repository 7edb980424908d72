"""What is drawn on a map: cases, boxes and the names of regions. Shape repeats what colour says."""

from collections.abc import Iterator, Sequence

import numpy as np

from nnspec.claims.claim import Verdict
from nnspec.claims.evidence import Box
from nnspec.engine.activations import Array
from nnspec.present.markup import Html, tag
from nnspec.site.views.axes import SIDE, Plane
from nnspec.site.views.raster import CLASS_COLOURS

_CIRCLE = "M-1 0A1 1 0 1 0 1 0A1 1 0 1 0-1 0"
_STAR = "M0-1.5 .4-.55 1.43-.46 .64 .21 .88 1.21 0 .68-.88 1.21-.64 .21-1.43-.46-.4-.55Z"
_CLASS_SHAPES = (
    _CIRCLE,
    "M-.9-.9H.9V.9H-.9Z",
    "M0-1.2 1.15 .85H-1.15Z",
    "M0-1.25 1.25 0 0 1.25-1.25 0Z",
    "M0 1.2 1.15-.85H-1.15Z",
)


def point(kind: str | int, x: float, y: float, size: float) -> Html:
    """`kind` is a class's position, or above, below, unknown or counterexample."""
    if isinstance(kind, int):
        shape, n = _CLASS_SHAPES[kind % len(_CLASS_SHAPES)], kind % len(CLASS_COLOURS)
        cls, fill = f"nn-class-{n}", f"#{CLASS_COLOURS[n]}"
    else:
        shape, cls, fill = _STAR if kind == "counterexample" else _CIRCLE, f"nn-{kind}", None
    size *= 0.55 if kind == "unknown" else 1
    return tag("path", d=shape, transform=_at(x, y, size), cls=f"nn-point {cls}", fill=fill)


def dot(x: float, y: float) -> Html:
    return tag("circle", cx=x, cy=y, r=2.4, cls="nn-dot")


def cross(x: float, y: float, size: float, holds: bool = False, live: str | None = None) -> Html:
    """Struck through a point that is wrong."""
    strokes = [tag("path", d="M-1.4-1.4 1.4 1.4M-1.4 1.4 1.4-1.4")] * 2  # the first is its outline
    state = "pass" if holds else "fail"
    return tag("g", strokes, transform=_at(x, y, size), cls="nn-cross", data_state=state, data_live=live)


def box(plane: Plane, box: Box, verdict: Verdict, live: str | None = None) -> Html:
    (left, bottom), (right, top) = plane.at(box.low), plane.at(box.high)
    path = f"M{left:.1f} {top:.1f}H{right:.1f}V{bottom:.1f}H{left:.1f}Z"
    return tag("path", d=path, cls="nn-box", data_verdict=verdict.value, data_live=live)


def key(kind: str | int, text: str) -> Html:
    """An entry of the legend, for a point, a cross or the box of a verdict."""
    if kind in tuple(Verdict):
        sample = tag("path", d="M-7-7H7V7H-7Z", cls="nn-box", data_verdict=kind)
    else:
        sample = cross(0, 0, 4) if kind == "wrong" else point(kind, 0, 0, 5.5)
    return tag("span", tag("svg", sample, viewBox="-9 -9 18 18", aria_hidden="true"), text)


def region_names(winners: Array, classes: Sequence[str], points: list[tuple[float, float]]) -> Iterator[Html]:
    """Each class's name, amid its region but clear of the points; in a narrow region, upright."""
    step = SIDE / (len(winners) - 1)
    for winner in np.unique(winners).astype(int):
        rows, columns = np.nonzero(winners == winner)
        if len(rows) < winners.size / 50:
            continue
        spots = np.stack([columns, rows], axis=1) * step
        distance = np.linalg.norm(spots - spots.mean(axis=0), axis=1)
        for spot in points:
            distance += SIDE * (np.linalg.norm(spots - spot, axis=1) < 36)
        x, y = spots[distance.argmin()]
        width, height = np.ptp(spots, axis=0)
        turn = "rotate(-90)" if width < min(7.5 * len(classes[winner]), height) else ""
        place = f"translate({x:.0f} {y:.0f}){turn}"
        yield tag("text", classes[winner][:20], transform=place, cls="nn-region")


def _at(x: float, y: float, size: float) -> str:
    return f"translate({x:.1f} {y:.1f})scale({size:.3g})"
