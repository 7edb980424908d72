"""A few SVG shapes. Their classes get their colours from figures.css, so that they follow the theme."""

from collections.abc import Iterable
from html import escape

Point = tuple[float, float]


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
        barbs = [tip + back * (7 + 3.5j), tip, tip + back * (7 - 3.5j)]
        self.line([start, end], style)
        self.line([(barb.real, barb.imag) for barb in barbs], style)

    def circle(self, at: Point, radius: float, style: str) -> None:
        self.shapes.append(f'<circle class="{style}" cx="{at[0]:.1f}" cy="{at[1]:.1f}" r="{radius:g}"/>')

    def square(self, corner: Point, side: float, style: str = "", fill: str = "none") -> None:
        place = f'x="{corner[0]:.1f}" y="{corner[1]:.1f}" width="{side:g}" height="{side:g}"'
        self.shapes.append(f'<rect class="{style}" {place} fill="{fill}"/>')

    def text(self, at: Point, words: str, style: str = "") -> None:
        """Centred on the point, unless the style has `start` or `end`."""
        self.shapes.append(f'<text class="{style}" x="{at[0]:.1f}" y="{at[1]:.1f}">{escape(words)}</text>')

    def svg(self, alternative: str) -> str:
        box = f'viewBox="0 0 {self.width} {self.height}"'
        return f'<svg {box} role="img" aria-label="{escape(alternative)}">{"".join(self.shapes)}</svg>'


class Axes:
    """Turns a chart's own coordinates into the canvas's."""

    def __init__(self, canvas: Canvas, x: Point, y: Point, left: int = 44, bottom: int = 42) -> None:
        self.canvas, self.x, self.y = canvas, x, y
        self.left, self.right, self.top, self.bottom = left, canvas.width - 22, 28, canvas.height - bottom

    def __call__(self, x: float, y: float) -> Point:
        across = (x - self.x[0]) / (self.x[1] - self.x[0])
        up = (y - self.y[0]) / (self.y[1] - self.y[0])
        return self.left + across * (self.right - self.left), self.bottom - up * (self.bottom - self.top)

    def draw(self, x_ticks: dict[float, str], y_ticks: dict[float, str], x_name: str, y_name: str) -> None:
        for y, label in y_ticks.items():
            self.canvas.line([self(self.x[0], y), self(self.x[1], y)], "rule")
            self.canvas.text((self.left - 6, self(0, y)[1]), label, "tick end")
        for x, label in x_ticks.items():
            self.canvas.line([self(x, self.y[0]), self(x, self.y[1])], "rule")
            self.canvas.text((self(x, 0)[0], self.bottom + 13), label, "tick")
        self.canvas.text(((self.left + self.right) / 2, self.bottom + 32), x_name)
        self.canvas.text((4, 10), y_name, "start")

    def mark(self, x: float, y: float, label: str, shift: Point, style: str) -> None:
        at = self(x, y)
        self.canvas.circle(at, 3.5, "dot")
        self.canvas.text((at[0] + shift[0], at[1] + shift[1]), label, f"halo {style}")
