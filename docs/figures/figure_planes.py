"""Two classes of points in a plane. The classes differ in shape as well as colour."""

from cmath import rect
from math import pi, sqrt
from pathlib import Path

from figure_canvas import Axes, Canvas, Point

import nnspec
from nnspec.site.library import library_at

_SPECS = Path(__file__).parents[2] / "specs"
_CORNERS = [(0, 0), (0, 1), (1, 0), (1, 1)]
_GOLDEN_ANGLE = pi * (3 - sqrt(5))  # spreads points evenly, like a sunflower's seeds
_CENTRE = (160, 118)  # of the ring, on the canvas
_UNIT = 58  # the ring's radius


def _parts() -> list[complex]:
    """70 machine parts, as points. Those inside the unit circle work."""
    spread = [rect(sqrt((seed + 0.5) / 24), seed * _GOLDEN_ANGLE) for seed in range(70)]
    return [part for part in spread if abs(abs(part) - 1) > 0.11]  # none on the boundary itself


def _on_ring(x1: float, x2: float) -> Point:
    return _CENTRE[0] + _UNIT * x1, _CENTRE[1] - _UNIT * x2


def _mark_part(canvas: Canvas, at: Point, works: bool) -> None:
    if works:
        canvas.circle(at, 4.5, "solid blue")
    else:
        canvas.path(f"M{at[0] - 3.5:.1f},{at[1] - 3.5:.1f}l7,7m0,-7l-7,7", "curve orange")


def _ring(words: dict[str, str]) -> Canvas:
    canvas = Canvas(258)
    canvas.arrow(_on_ring(-2, 0), _on_ring(2.1, 0), "axis")
    canvas.arrow(_on_ring(0, -1.85), _on_ring(0, 1.95), "axis")
    canvas.text(_on_ring(2.3, 0), "x₁")
    canvas.text(_on_ring(0.25, 1.9), "x₂")
    for part in _parts():
        _mark_part(canvas, _on_ring(part.real, part.imag), works=abs(part) < 1)
    for x, works, label in [(85, True, words["works"]), (180, False, words["fails"])]:
        _mark_part(canvas, (x, 246), works)
        canvas.text((x + 11, 246), label, "start")
    return canvas


def ring_with_line(words: dict[str, str]) -> Canvas:
    canvas = _ring(words)
    canvas.line([_on_ring(-0.4, 1.85), _on_ring(1.9, -0.45)], "boundary")
    return canvas


def ring_with_circle(words: dict[str, str]) -> Canvas:
    canvas = _ring(words)
    canvas.circle(_CENTRE, _UNIT, "boundary")
    return canvas


def _square(names: tuple[str, str], cut: float | None) -> Axes:
    """The unit square, and the line on which the two coordinates add up to `cut`."""
    canvas = Canvas(200, width=200)
    low, high = -0.3, 1.3
    axes = Axes(canvas, (low, high), (low, high), left=34, bottom=34)
    axes.draw({0: "0", 1: "1"}, {0: "0", 1: "1"}, "", "")
    canvas.text((axes(0.5, 0)[0], axes.bottom + 13), names[0])
    canvas.text((4, 16), names[1], "start")
    if cut is None:
        canvas.text(axes(0.5, 0.5), "?", "large")
    else:
        ends = max(low, cut - high), min(high, cut - low)
        canvas.line([axes(across, cut - across) for across in ends], "boundary")
    return axes


def _mark_output(canvas: Canvas, at: Point, label: str, is_on: bool) -> None:
    canvas.circle(at, 13, "solid blue" if is_on else "hollow orange")
    canvas.text(at, label, "bold reversed" if is_on else "bold")


def _network(name: str) -> nnspec.Network:
    """Through the site's library, so that `mkdocs serve` knows which specs a page shows."""
    return library_at(_SPECS).checked(_SPECS / f"{name}.yaml").spec.network


def _gate(name: str) -> Canvas:
    network = _network(name)
    has_one_line = len(network.layers) == 1
    axes = _square(("x₁", "x₂"), _cut(network) if has_one_line else None)
    for corner, (output,) in zip(_CORNERS, network(_CORNERS), strict=True):
        _mark_output(axes.canvas, axes(*corner), f"{output:.0f}", output > 0.5)
    return axes.canvas


def _cut(network: nnspec.Network) -> float:
    """The sum of its two inputs at which the output unit turns on or off."""
    bias, weight, _same_weight = network.layers[-1].theta[0]
    return -bias / weight


def and_corners(words: dict[str, str]) -> Canvas:
    return _gate("and")


def or_corners(words: dict[str, str]) -> Canvas:
    return _gate("or")


def xor_corners(words: dict[str, str]) -> Canvas:
    return _gate("xor")


def xnor_by_inputs(words: dict[str, str]) -> Canvas:
    network = _network("xnor")
    axes = _square(("x₁", "x₂"), cut=None)
    for letter, corner, (output,) in zip("ABCD", _CORNERS, network(_CORNERS), strict=True):
        _mark_output(axes.canvas, axes(*corner), letter, output > 0.5)
    return axes.canvas


def xnor_by_hidden_units(words: dict[str, str]) -> Canvas:
    network = _network("xnor")
    axes = _square(("both", "neither"), _cut(network))
    # B and C land on one spot, so they are drawn a little apart.
    shifts = (0, -0.12, 0.12, 0)
    hidden, outputs = network.trace(_CORNERS).a
    for letter, shift, (both, neither), (output,) in zip(
        "ABCD", shifts, hidden, outputs, strict=True
    ):
        _mark_output(axes.canvas, axes(both + shift, neither - shift), letter, output > 0.5)
    return axes.canvas
