"""Charts of functions. Every number on them is computed here."""

from math import comb, exp, log10

from figure_canvas import Axes, Canvas

_STYLE_OF_DEGREE = {1: "curve plain", 2: "curve blue", 3: "curve orange dashed"}


def _g(z: float) -> float:
    return 1 / (1 + exp(-z))


def _terms(features: int, degree: int) -> int:
    """How many products of exactly this degree the features have."""
    return comb(features + degree - 1, degree)


def _signed(number: float) -> str:
    return f"{number:g}".replace("-", "−")


def sigmoid(words: dict[str, str]) -> Canvas:
    canvas = Canvas(220, width=340)
    axes = Axes(canvas, (-8, 8), (0, 1), left=32)
    x_ticks = {z: _signed(z) for z in range(-8, 9, 2)}
    y_ticks = {y: f"{y:g}" for y in (0, 0.5, 1)}
    axes.draw(x_ticks, y_ticks, "z", "g(z)")
    canvas.line([axes(step / 10, _g(step / 10)) for step in range(-80, 81)], "curve blue")
    axes.mark(0, _g(0), f"g(0) = {_g(0):g}", (9, 10), "start")
    for z, shift in [(-4.6, (-4, -20)), (4.6, (4, -12))]:
        axes.mark(z, _g(z), f"g({_signed(z)}) ≈ {_g(z):.2f}", shift, "")
    axes.mark(2, _g(2), f"g(2) ≈ {_g(2):.2f}", (7, 10), "start")
    return canvas


def growth(words: dict[str, str]) -> Canvas:
    canvas = Canvas(250)
    ceiling = 6000
    axes = Axes(canvas, (0, 100), (0, ceiling))
    y_ticks = {y: f"{y:,}" for y in range(0, ceiling + 1, 2000)}
    x_ticks = {n: str(n) for n in range(0, 101, 25)}
    axes.draw(x_ticks, y_ticks, words["features"], words["terms"])
    for degree, style in _STYLE_OF_DEGREE.items():
        counts = {n: _terms(n, degree) for n in range(101)}
        canvas.line([axes(n, count) for n, count in counts.items() if count <= ceiling], style)
    canvas.text(axes(26, 5000), words["cubic"], "halo end orange")
    canvas.text(axes(72, 3000), words["quadratic"], "halo end blue")
    canvas.text(axes(66, 450), words["linear"], "halo")
    axes.mark(100, _terms(100, 1), f"{_terms(100, 1):,}", (-4, -12), "end")
    axes.mark(100, _terms(100, 2), f"{_terms(100, 2):,}", (-9, -4), "end")
    return canvas


def growth_on_log_scales(words: dict[str, str]) -> Canvas:
    canvas = Canvas(250)
    axes = Axes(canvas, (0, 4), (0, 12))
    y_ticks = {0: "1", 3: "10³", 6: "10⁶", 9: "10⁹", 12: "10¹²"}
    x_ticks = {power: f"{10**power:,}" for power in range(5)}
    axes.draw(x_ticks, y_ticks, words["features"], words["terms"])
    sizes = sorted({round(10 ** (step / 10)) for step in range(41)})
    for degree, style in _STYLE_OF_DEGREE.items():
        canvas.line([axes(log10(n), log10(_terms(n, degree))) for n in sizes], style)
    for n, degree, shift, style in [
        (100, 2, (8, 5), "start"),
        (100, 3, (-8, -5), "end"),
        (2500, 2, (-8, 14), "start"),
        (2500, 3, (-8, -7), "end"),
    ]:
        terms = _terms(n, degree)
        axes.mark(log10(n), log10(terms), f"{terms:,}", shift, style)
    return canvas
