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

# Significant digits.
DIGITS = 5  # of a computed value
INPUT_DIGITS = 9  # enough to tell any two float32 apart
TYPED_DIGITS = 15  # a typed number of this length comes back from a float as it was typed
_ALL_DIGITS = 17  # enough to tell any two floats apart

MAX_PERCENT_PLACES = 12
_LEAST_SHARE = Fraction(1, 100 * 10**MAX_PERCENT_PLACES)  # that so many places can show
_MAX_HIDDEN = 1e-9  # the largest rounding error that is printed as 0
_FIRST_ITEMS = 4


def typeset(text: str) -> str:
    """Numbers as a page prints them, with a true minus sign."""
    return text.replace("-", "−")


def untypeset(text: str) -> str:
    """With the keyboard's minus sign, which a terminal can print and `float` can read."""
    return text.replace("−", "-")


def figure(value: float, digits: int = DIGITS) -> str:
    text = typeset(number(value, digits))
    return text.replace("inf", "∞").replace("nan", "NaN")


def rounded(
    value: Fraction,
    places: int,
    at_least: Sequence[Fraction] = (),
    at_most: Sequence[Fraction] = (),
) -> Decimal:
    """To the nearest, as at school: a half goes away from zero.

    It gets more places where it would seem to meet a limit that it misses, or the reverse.
    """

    def verdicts(score: Fraction) -> list[bool]:
        return [score >= low for low in at_least] + [score <= high for high in at_most]

    steps = math.floor(abs(value) * 10**places + Fraction(1, 2))
    if value < 0:
        steps = -steps  # a whole number has no −0
    shown = Decimal(f"{steps}e-{places}")
    if verdicts(Fraction(shown)) != verdicts(value) and places < _ALL_DIGITS:
        return rounded(value, places + 1, at_least, at_most)
    return shown


def percent(share: Fraction, places: int = 2, limit: Fraction = Fraction(0)) -> str:
    """`limit` is the least share that is claimed. Only all is 100%, and only none is 0%."""
    if 0 < share < _LEAST_SHARE:
        return f"<{percent(_LEAST_SHARE)}"
    if 0 < 1 - share < _LEAST_SHARE:
        return f">{percent(1 - _LEAST_SHARE)}"
    everything, nothing = Fraction(100), Fraction(0)
    shown = rounded(100 * share, places, at_least=(100 * limit, everything), at_most=(nothing,))
    return f"{shown.normalize():f}%"


def beside(value: float, *ends: float, digits: int = DIGITS) -> str:
    """With enough digits that the number does not seem to lie on the other side of an end."""
    for enough in range(digits, _ALL_DIGITS):
        text = number(value, enough)
        if _is_on_same_sides(float(text), value, ends):
            return text
    return exact(value)


def beside_verdict(text: str, value: float, claimed: Sequence[Within], missed: bool) -> str:
    """The usual `text` of a value, or more digits where it would seem to contradict the verdict."""
    shown = float(untypeset(text))
    seems_met = all(within.closed and within.low <= shown <= within.high for within in claimed)
    if seems_met and not missed:
        return text
    ends = [end for within in claimed for end in (within.low, within.high)]
    if _is_on_same_sides(shown, value, ends):
        return text
    return typeset(beside(value, *ends))


def apart(values: Sequence[float]) -> list[str]:
    """With enough digits that different numbers look different."""
    for digits in range(DIGITS, _ALL_DIGITS):
        texts = [number(value, digits) for value in values]
        if len(set(texts)) == len(set(values)):
            return texts
    return [exact(value) for value in values]


def _is_on_same_sides(shown: float, value: float, ends: Sequence[float]) -> bool:
    return all(_side(shown, end) == _side(value, end) for end in ends)


def _side(value: float, end: float) -> str:
    if value > end:
        return "above"
    if value < end:
        return "below"
    return "on"


def interval(low: float, high: float, digits: int = INPUT_DIGITS) -> str:
    if low == high:
        return figure(low, digits)
    return f"{figure(low, digits)} … {figure(high, digits)}"


def factor(text: str) -> str:
    """A typeset number as a factor of a product, where a negative one needs brackets."""
    return f"({text})" if text.startswith("−") else text


def sign_of(value: float) -> str:
    if value > 0:
        return "positive"
    if value < 0:
        return "negative"
    return "zero"


def z_text(trace: Trace, layer: int, unit: int) -> str:
    return _as_on_paper(trace.z[layer][0, unit], trace.z_error[layer][0, unit])


def is_squashed(g: Activation) -> bool:
    """Whether its values lie within ±1 and are hardly ever round."""
    return g.is_curved and g.low >= -1 and g.high <= 1


def a_text(trace: Trace, layer: int, unit: int, places: int, digits: int = DIGITS) -> str:
    """Squashed activations get a fixed number of places, so that a column of them lines up."""
    a = trace.a[layer][0, unit]
    if trace.network and is_squashed(trace.network.layers[layer].activation) and math.isfinite(a):
        return typeset(f"{a:z.{places}f}")  # `z` drops the sign of -0.000
    return _as_on_paper(a, trace.a_error[layer][0, unit], digits)


def a_in_sums(trace: Trace, layer: int, unit: int) -> str:
    """Four places, or five where four would hide what is left of 0.00005 or 0.99995."""
    text = a_text(trace, layer, unit, places=4)
    if text.endswith(".0000"):
        return a_text(trace, layer, unit, places=5)
    return text


def _as_on_paper(value: float, error: float, digits: int = DIGITS) -> str:
    return figure(zero_if_only_rounding(value, error), digits)


def zero_if_only_rounding(value: float, error: float) -> float:
    """A value that only rounding keeps from 0, such as 0.1 + 0.2 - 0.3, is printed as 0."""
    return 0.0 if abs(value) <= min(error, _MAX_HIDDEN) else value


def elided(items: Sequence[T], most: int) -> list[T | None]:
    """All of them, or the first few and the last, with None where the rest would be."""
    if len(items) <= most:
        return list(items)
    first = min(_FIRST_ITEMS, most - 2)  # the gap and the last item take two places
    return [*items[:first], None, items[-1]]
