"""A few SVG shapes. figures.css gives each class its colour, so that it follows the theme."""

from collections.abc import Iterable
from html import escape

Point = tuple[float, float]

_BARB = 7 + 3.5j  # an arrow's barb ends 7 behind the tip, and 3.5 to the side


def point(number: complex) -> Point:
    """Sketches use complex numbers as points, since those can be added and turned."""
    return number.real, number.imag


class Canvas:
    """Narrow enough that its text stays readable on a phone."""

    def __init__(self, height: int, width: int = 320) -> None:
        self.width, self.height = width, height
        self.shapes: list[str] = []

    def path(self, outline: str, style: str) -> None:
        self.shapes.append(f'<path class="{style}" d="{outline}"/>')

    def line(self, points: Iterable[Point], style: str) -> None:
        self.path("M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in points), style)

    def arrow(self, start: Point, end: Point, style: str) -> None:
        tail, tip = complex(*start), complex(*end)
        back = (tail - tip) / abs(tail - tip)
        head = [tip + back * _BARB, tip, tip + back * _BARB.conjugate()]
        self.line([start, end], style)
        self.line(map(point, head), style)

    def circle(self, at: Point, radius: float, style: str) -> None:
        place = f'cx="{at[0]:.1f}" cy="{at[1]:.1f}" r="{radius:g}"'
        self.shapes.append(f'<circle class="{style}" {place}/>')

    def square(self, corner: Point, side: float, style: str = "", fill: str = "none") -> None:
        place = f'x="{corner[0]:.1f}" y="{corner[1]:.1f}" width="{side:g}" height="{side:g}"'
        self.shapes.append(f'<rect class="{style}" {place} fill="{fill}"/>')

    def text(self, at: Point, words: str, style: str = "") -> None:
        """Centred on the point, unless the style has `start` or `end`."""
        place = f'x="{at[0]:.1f}" y="{at[1]:.1f}"'
        self.shapes.append(f'<text class="{style}" {place}>{escape(words)}</text>')

    def svg(self, alternative: str) -> str:
        box = f'viewBox="0 0 {self.width} {self.height}"'
        shapes = "".join(self.shapes)
        return f'<svg {box} role="img" aria-label="{escape(alternative)}">{shapes}</svg>'


class Axes:
    """Turns a chart's own coordinates into the canvas's."""

    def __init__(
        self, canvas: Canvas, x: Point, y: Point, left: int = 44, bottom: int = 42
    ) -> None:
        """`x` and `y` are the ends of each axis. `left` and `bottom` are margins for the labels."""
        self.canvas = canvas
        self.x, self.y = x, y
        self.left = left
        self.right = canvas.width - 22
        self.top = 28
        self.bottom = canvas.height - bottom

    def __call__(self, x: float, y: float) -> Point:
        across = (x - self.x[0]) / (self.x[1] - self.x[0])
        up = (y - self.y[0]) / (self.y[1] - self.y[0])
        width = self.right - self.left
        height = self.bottom - self.top
        return self.left + across * width, self.bottom - up * height

    def draw(
        self, x_ticks: dict[float, str], y_ticks: dict[float, str], x_name: str, y_name: str
    ) -> None:
        for y, label in y_ticks.items():
            self.canvas.line([self(self.x[0], y), self(self.x[1], y)], "rule")
            self.canvas.text((self.left - 6, self(0, y)[1]), label, "tick end")
        for x, label in x_ticks.items():
            self.canvas.line([self(x, self.y[0]), self(x, self.y[1])], "rule")
            self.canvas.text((self(x, 0)[0], self.bottom + 13), label, "tick")
        self.canvas.text(((self.left + self.right) / 2, self.bottom + 32), x_name)
        self.canvas.text((4, 10), y_name, "start")

    def mark(self, x: float, y: float, label: str, shift: Point, style: str) -> None:
        """A dot, with its label moved by `shift` on the canvas."""
        at = self(x, y)
        self.canvas.circle(at, 3.5, "dot")
        self.canvas.text((at[0] + shift[0], at[1] + shift[1]), label, f"halo {style}")
