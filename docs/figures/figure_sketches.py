"""Sketches: a neuron beside a logistic unit, and a car as a computer sees it."""

from cmath import rect
from math import radians

from figure_canvas import Canvas

_CAR = [
    "....................",
    "....................",
    "......=======.......",
    ".....=--=---==......",
    "....=---=----==.....",
    ".================...",
    ".==================.",
    ".==###=======###===.",
    "...#o#.......#o#....",
    "___###_______###____",
    "____________________",
]
_BRIGHTNESS = {".": 228, "-": 186, "o": 200, "_": 160, "=": 96, "#": 24}
_PATCH_ROW, _PATCH_COLUMN, _PATCH_SIZE = 6, 12, 5


def _pixel(row: int, column: int) -> int:
    grain = (row * 7 + column * column * 3) % 13  # A camera never gives a flat colour.
    return _BRIGHTNESS[_CAR[row][column]] + grain


def _grey(brightness: int) -> str:
    return "#" + f"{brightness:02x}" * 3


def car(words: dict[str, str]) -> Canvas:
    canvas, side, margin = Canvas(173), 15, (10, 4)
    for row, cells in enumerate(_CAR):
        for column in range(len(cells)):
            corner = margin[0] + column * side, margin[1] + row * side
            canvas.square(corner, side, "pixel", _grey(_pixel(row, column)))
    patch = margin[0] + _PATCH_COLUMN * side, margin[1] + _PATCH_ROW * side
    canvas.square(patch, _PATCH_SIZE * side, "frame")
    return canvas


def car_as_numbers(words: dict[str, str]) -> Canvas:
    canvas, side = Canvas(173), 33
    left, top = (canvas.width - _PATCH_SIZE * side) / 2, 4
    for row in range(_PATCH_SIZE):
        for column in range(_PATCH_SIZE):
            brightness = _pixel(_PATCH_ROW + row, _PATCH_COLUMN + column)
            x, y = left + column * side, top + row * side
            canvas.square((x, y), side, "pixel", _grey(brightness))
            canvas.text(
                (x + side / 2, y + side / 2), str(brightness), "black" if brightness > 128 else "white"
            )
    canvas.square((left, top), _PATCH_SIZE * side, "frame")
    return canvas


def _branch(canvas: Canvas, root: complex, angle: float, length: float, forks: int, colour: str) -> None:
    tip = root + rect(length, radians(angle))
    bend = (root + tip) / 2 + rect(length / 7, radians(angle + 90))
    points = " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in (bend, tip))
    canvas.path(f"M{root.real:.1f},{root.imag:.1f}Q{points}", f"twig-{forks} {colour}")
    if forks:
        for turn in (-30, 24):
            _branch(canvas, tip, angle + turn, length * 0.62, forks - 1, colour)


def _name_the_parts(canvas: Canvas, words: dict[str, str], places: tuple[int, int, int]) -> None:
    for x, part, colour in zip(places, ("in", "middle", "out"), ("blue", "", "orange"), strict=True):
        canvas.text((x, 208), words[part], f"bold {colour}")


def neuron(words: dict[str, str]) -> Canvas:
    canvas, body = Canvas(220), 112 + 98j
    for angle in (100, 142, 183, 222, 264):
        _branch(canvas, body + rect(18, radians(angle)), angle, 37, 2, "blue")
    canvas.path("M132,98C170,84 205,114 262,98", "twig-2 orange")
    for angle in (-48, -4, 42):
        _branch(canvas, 262 + 98j, angle, 28, 1, "orange")
    canvas.circle((body.real, body.imag), 25, "body")
    canvas.circle((body.real - 2, body.imag), 8, "nucleus")
    canvas.path("M168,74h14l3,-20l3,20h14l3,-20l3,20h14", "axis")
    canvas.arrow((222, 74), (238, 74), "axis")
    canvas.text((200, 40), words["spikes"], "tick")
    _name_the_parts(canvas, words, (40, 126, 222))
    return canvas


def logistic_unit(words: dict[str, str]) -> Canvas:
    canvas, unit = Canvas(220), 168 + 98j
    for index, subscript in enumerate("₀₁₂₃"):
        source = complex(42, 26 + 48 * index)
        along = (unit - source) / abs(unit - source)
        start, end, label = source + 17 * along, unit - 36 * along, source + (52 - 10j) * along
        canvas.arrow((start.real, start.imag), (end.real, end.imag), "twig-1 blue")
        canvas.circle((source.real, source.imag), 17, "hollow blue" if index else "hollow blue dashed")
        canvas.text((source.real, source.imag), f"x{subscript}" if index else "+1")
        canvas.text((label.real, label.imag), f"θ{subscript}")
    canvas.circle((unit.real, unit.imag), 33, "body")
    canvas.line([(168, 65), (168, 131)], "axis")
    canvas.text((153, 98), "Σ", "large")
    canvas.path("M173,109C189,109 179,87 195,87", "twig-1 ink")
    canvas.arrow((202, 98), (268, 98), "twig-2 orange")
    canvas.text((292, 98), "h(x)")
    _name_the_parts(canvas, words, (46, 168, 272))
    return canvas
