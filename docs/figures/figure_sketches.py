"""Sketches: a neuron beside a logistic unit, and a car as a computer sees it."""

from cmath import rect
from math import radians

from figure_canvas import Canvas, point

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
# The square of pixels that is shown as numbers.
_PATCH_ROW = 6
_PATCH_COLUMN = 12
_PATCH_SIZE = 5


def _pixel(row: int, column: int) -> int:
    grain = (row * 7 + column * column * 3) % 13  # A camera never gives a flat colour.
    return _BRIGHTNESS[_CAR[row][column]] + grain


def _grey(brightness: int) -> str:
    return "#" + f"{brightness:02x}" * 3


def car(words: dict[str, str]) -> Canvas:
    canvas = Canvas(173)
    side = 15
    left, top = 10, 4
    for row, cells in enumerate(_CAR):
        for column in range(len(cells)):
            corner = left + column * side, top + row * side
            canvas.square(corner, side, "pixel", _grey(_pixel(row, column)))
    patch = left + _PATCH_COLUMN * side, top + _PATCH_ROW * side
    canvas.square(patch, _PATCH_SIZE * side, "frame")
    return canvas


def car_as_numbers(words: dict[str, str]) -> Canvas:
    canvas = Canvas(173)
    side = 33
    left = (canvas.width - _PATCH_SIZE * side) / 2
    top = 4
    for row in range(_PATCH_SIZE):
        for column in range(_PATCH_SIZE):
            brightness = _pixel(_PATCH_ROW + row, _PATCH_COLUMN + column)
            x, y = left + column * side, top + row * side
            canvas.square((x, y), side, "pixel", _grey(brightness))
            ink = "black" if brightness > 128 else "white"
            canvas.text((x + side / 2, y + side / 2), str(brightness), ink)
    canvas.square((left, top), _PATCH_SIZE * side, "frame")
    return canvas


def _branch(
    canvas: Canvas, root: complex, angle: float, length: float, forks: int, colour: str
) -> None:
    """A bent twig, which forks in two `forks` more times."""
    tip = root + rect(length, radians(angle))
    bend = (root + tip) / 2 + rect(length / 7, radians(angle + 90))
    points = " ".join(f"{each.real:.1f},{each.imag:.1f}" for each in (bend, tip))
    canvas.path(f"M{root.real:.1f},{root.imag:.1f}Q{points}", f"twig-{forks} {colour}")
    if forks:
        for turn in (-30, 24):
            _branch(canvas, tip, angle + turn, length * 0.62, forks - 1, colour)


def _name_the_parts(canvas: Canvas, words: dict[str, str], places: tuple[int, int, int]) -> None:
    colours = {"in": "blue", "middle": "", "out": "orange"}
    for x, (part, colour) in zip(places, colours.items(), strict=True):
        canvas.text((x, 208), words[part], f"bold {colour}")


def neuron(words: dict[str, str]) -> Canvas:
    canvas = Canvas(220)
    body = 112 + 98j
    for angle in (100, 142, 183, 222, 264):
        _branch(canvas, body + rect(18, radians(angle)), angle, 37, 2, "blue")
    canvas.path("M132,98C170,84 205,114 262,98", "twig-2 orange")
    for angle in (-48, -4, 42):
        _branch(canvas, 262 + 98j, angle, 28, 1, "orange")
    canvas.circle(point(body), 25, "body")
    canvas.circle(point(body - 2), 8, "nucleus")
    canvas.path("M168,74h14l3,-20l3,20h14l3,-20l3,20h14", "axis")
    canvas.arrow((222, 74), (238, 74), "axis")
    canvas.text((200, 40), words["spikes"], "tick")
    _name_the_parts(canvas, words, (40, 126, 222))
    return canvas


def logistic_unit(words: dict[str, str]) -> Canvas:
    canvas = Canvas(220)
    unit = 168 + 98j
    for index, subscript in enumerate("₀₁₂₃"):
        source = complex(42, 26 + 48 * index)
        along = (unit - source) / abs(unit - source)
        start = source + 17 * along
        end = unit - 36 * along
        beside_arrow = source + (52 - 10j) * along
        is_bias = index == 0
        canvas.arrow(point(start), point(end), "twig-1 blue")
        canvas.circle(point(source), 17, "hollow blue dashed" if is_bias else "hollow blue")
        canvas.text(point(source), "+1" if is_bias else f"x{subscript}")
        canvas.text(point(beside_arrow), f"θ{subscript}")
    canvas.circle(point(unit), 33, "body")
    canvas.line([(168, 65), (168, 131)], "axis")
    canvas.text((153, 98), "Σ", "large")
    canvas.path("M173,109C189,109 179,87 195,87", "twig-1 ink")
    canvas.arrow((202, 98), (268, 98), "twig-2 orange")
    canvas.text((292, 98), "h(x)")
    _name_the_parts(canvas, words, (46, 168, 272))
    return canvas
