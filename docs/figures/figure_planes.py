"""Two classes of points in a plane. The classes differ in shape as well as colour."""

from cmath import rect
from math import pi, sqrt

from figure_canvas import Axes, Canvas, Point

_GOLDEN_ANGLE = pi * (3 - sqrt(5))  # spreads points evenly, like a sunflower's seeds
_CENTRE, _UNIT = (160, 118), 58


def _parts() -> list[complex]:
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


def _corners(gate, cut: float | None) -> Canvas:
    """The gate's output at each corner of the square, and the line x1 + x2 = cut."""
    canvas, low, high = Canvas(200, width=200), -0.3, 1.3
    axes = Axes(canvas, (low, high), (low, high), left=34, bottom=34)
    axes.draw({0: "0", 1: "1"}, {0: "0", 1: "1"}, "", "")
    canvas.text((axes(0.5, 0)[0], axes.bottom + 13), "x₁")
    canvas.text((axes.left - 12, axes(0, 0.5)[1]), "x₂")
    if cut is None:
        canvas.text(axes(0.5, 0.5), "?", "large")
    else:
        ends = max(low, cut - high), min(high, cut - low)
        canvas.line([axes(x1, cut - x1) for x1 in ends], "boundary")
    for x1, x2 in [(0, 0), (0, 1), (1, 0), (1, 1)]:
        output = gate(x1, x2)
        canvas.circle(axes(x1, x2), 13, "solid blue" if output else "hollow orange")
        canvas.text(axes(x1, x2), str(output), "bold reversed" if output else "bold")
    return canvas


def and_corners(words: dict[str, str]) -> Canvas:
    return _corners(lambda x1, x2: x1 & x2, cut=1.5)


def or_corners(words: dict[str, str]) -> Canvas:
    return _corners(lambda x1, x2: x1 | x2, cut=0.5)


def xor_corners(words: dict[str, str]) -> Canvas:
    return _corners(lambda x1, x2: x1 ^ x2, cut=None)
