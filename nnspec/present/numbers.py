"""Numbers as the views print them."""

import math
from collections.abc import Sequence
from typing import TypeVar

from nnspec.engine.activations import STEP, Activation
from nnspec.engine.network import Trace
from nnspec.words import number

T = TypeVar("T")

_MAX_HIDDEN = 1e-9  # the largest rounding error that is printed as 0


def figure(value: float, digits: int = 5) -> str:
    return number(value, digits).replace("-", "−").replace("inf", "∞").replace("nan", "NaN")


def percent(part: int, whole: int, places: int = 1) -> str:
    """Never 100% while anything is missing."""
    if not whole:
        return "—"
    return "100%" if part == whole else f"{min(100 * part / whole, 100 - 0.1**places):.{places}f}%"


def factor(text: str) -> str:
    return f"({text})" if text.startswith("−") else text


def sign_of(value: float) -> str:
    return "positive" if value > 0 else "negative" if value < 0 else "zero"


def z_text(trace: Trace, layer: int, unit: int) -> str:
    return _as_on_paper(trace.z[layer][0, unit], trace.z_error[layer][0, unit])


def is_squashed(g: Activation) -> bool:
    """Whether its values lie within ±1 and are hardly ever round."""
    return g.high == 1 and g is not STEP


def a_text(trace: Trace, layer: int, unit: int, g: Activation, places: int, digits: int = 5) -> str:
    """Squashed activations get a fixed number of places, so that a column of them lines up."""
    a = trace.a[layer][0, unit]
    if is_squashed(g) and math.isfinite(a):
        return f"{a:z.{places}f}".replace("-", "−")
    return _as_on_paper(a, trace.z_error[layer][0, unit], digits)


def a_in_sums(trace: Trace, layer: int, unit: int, g: Activation) -> str:
    """Four places, or five where four would hide what is left of 0.00005 or 0.99995."""
    four = a_text(trace, layer, unit, g, 4)
    return a_text(trace, layer, unit, g, 5) if four.endswith(".0000") else four


def _as_on_paper(value: float, error: float, digits: int = 5) -> str:
    return "0" if abs(value) <= min(error, _MAX_HIDDEN) else figure(value, digits)


def elided(items: Sequence[T], most: int) -> list[T | None]:
    """All of them, or the first few and the last, with None where the rest would be."""
    return list(items) if len(items) <= most else [*items[: min(4, most - 2)], None, items[-1]]


def ticks(low: float, high: float) -> list[float]:
    """Three to six round numbers between the two."""
    rough = (high - low) / 6
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * size for size in (1, 2, 5, 10) if power * size >= rough)
    return [float(f"{i * step:.12g}") for i in range(math.ceil(low / step), math.floor(high / step) + 1)]
