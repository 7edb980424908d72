"""Numbers as tables, figures and reports print them."""

import math
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import TypeVar

from nnspec.claims.expectations import Within
from nnspec.engine.activations import Activation
from nnspec.engine.network import Trace
from nnspec.words import exact, number

T = TypeVar("T")

_MAX_HIDDEN = 1e-9  # the largest rounding error that is printed as 0
_MAX_PLACES = 12


def typeset(text: str) -> str:
    """Numbers as a page prints them, with a true minus sign."""
    return text.replace("-", "−")


def figure(value: float, digits: int = 5) -> str:
    return typeset(number(value, digits)).replace("inf", "∞").replace("nan", "NaN")


def percent(share: Fraction, places: int = 2, limit: Fraction = Fraction(0)) -> str:
    """Rounded down, so never up to a limit that it misses. It gets more places to reach one that it meets."""
    shown = Fraction(math.floor(share * 100 * 10**places), 100 * 10**places)
    if shown < limit <= share and places < _MAX_PLACES:
        return percent(share, places + 1, limit)
    return f"{(Decimal(100 * shown.numerator) / shown.denominator).normalize():f}%"


def beside(value: float, *ends: float, digits: int = 5) -> str:
    """With enough digits that the number does not seem to lie on the other side of an end."""
    for enough in range(digits, 17):
        text = number(value, enough)
        if _is_on_same_sides(float(text), value, ends):
            return text
    return exact(value)


def beside_verdict(text: str, value: float, claimed: Sequence[Within], missed: bool) -> str:
    """The usual `text` of a value, or more digits where it would seem to belie the verdict."""
    shown = float(text.replace("−", "-"))
    ends = [end for within in claimed for end in (within.low, within.high)]
    seems_met = all(within.closed and within.low <= shown <= within.high for within in claimed)
    if (seems_met and not missed) or _is_on_same_sides(shown, value, ends):
        return text
    return typeset(beside(value, *ends))


def apart(values: Sequence[float]) -> list[str]:
    """With enough digits that different numbers look different."""
    for digits in range(5, 17):
        texts = [number(value, digits) for value in values]
        if len(set(texts)) == len(set(values)):
            return texts
    return list(map(exact, values))


def _is_on_same_sides(shown: float, value: float, ends: Sequence[float]) -> bool:
    return all((shown > end, shown < end) == (value > end, value < end) for end in ends)


def interval(low: float, high: float, digits: int = 9) -> str:
    return figure(low, digits) if low == high else f"{figure(low, digits)} … {figure(high, digits)}"


def factor(text: str) -> str:
    return f"({text})" if text.startswith("−") else text


def sign_of(value: float) -> str:
    return "positive" if value > 0 else "negative" if value < 0 else "zero"


def z_text(trace: Trace, layer: int, unit: int) -> str:
    return _as_on_paper(trace.z[layer][0, unit], trace.z_error[layer][0, unit])


def is_squashed(g: Activation) -> bool:
    """Whether its values lie within ±1 and are hardly ever round."""
    return g.is_curved and g.low >= -1 and g.high <= 1


def a_text(trace: Trace, layer: int, unit: int, places: int, digits: int = 5) -> str:
    """Squashed activations get a fixed number of places, so that a column of them lines up."""
    a = trace.a[layer][0, unit]
    if trace.network and is_squashed(trace.network.layers[layer].activation) and math.isfinite(a):
        return typeset(f"{a:z.{places}f}")
    return _as_on_paper(a, trace.a_error[layer][0, unit], digits)


def a_in_sums(trace: Trace, layer: int, unit: int) -> str:
    """Four places, or five where four would hide what is left of 0.00005 or 0.99995."""
    four = a_text(trace, layer, unit, 4)
    return a_text(trace, layer, unit, 5) if four.endswith(".0000") else four


def _as_on_paper(value: float, error: float, digits: int = 5) -> str:
    return "0" if abs(value) <= min(error, _MAX_HIDDEN) else figure(value, digits)


def elided(items: Sequence[T], most: int) -> list[T | None]:
    """All of them, or the first few and the last, with None where the rest would be."""
    return list(items) if len(items) <= most else [*items[: min(4, most - 2)], None, items[-1]]
