"""The kinds of value, and their text in a sentence or in a formula."""

import sys
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import isfinite
from typing import NamedTuple

from nnspec.present.numbers import factor, figure, rounded, typeset
from nnspec.site.values.value_syntax import ValueRequest, fault
from nnspec.words import exact

MAX_NUMBERS = 400  # in one value; a 20 × 20 matrix already fills a screen

_RAISED = str.maketrans("0123456789−()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁽⁾")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_PERCENT_PLACES = 2  # as in the `scores` view
_SCORE_DIGITS = 4


class Count(NamedTuple):
    n: int


class Measured(NamedTuple):
    """A score, with the limits that rounding must not carry it across."""

    value: Fraction
    at_least: tuple[Fraction, ...] = ()
    at_most: tuple[Fraction, ...] = ()


class Sum(NamedTuple):
    """A unit's weights, bias first, and the layer that feeds it, counted from 1.

    `sources` are the values of that layer. Without them, the sum is in symbols.
    """

    theta: list[float]
    layer: int
    sources: list[float] | None


class Vector(NamedTuple):
    numbers: list[float]


class Matrix(NamedTuple):
    rows: list[list[float]]


Value = float | Count | Measured | Sum | Vector | Matrix


def on_paper(number: float) -> Fraction:
    """By its digits, so that 2.675 is rounded up, although its float is a little less."""
    if not isfinite(number):
        raise fault("the network overflows here; use a smaller input")
    return Fraction(exact(number))


@dataclass
class ValueWriter:
    request: ValueRequest
    in_formula: bool

    def text(self, value: Value) -> str:
        self._check_style(value)
        match value:
            case Matrix(rows):
                return self._matrix(rows)
            case Vector(numbers) if self.request.style == "column" and self.in_formula:
                return self._matrix([[number] for number in numbers])
            case Vector(numbers):
                return self._vector(numbers)
            case Sum():
                return self._sum(value)
            case Count(n):
                return self._styled(self._count(n))
            case Measured():
                return self._styled(self._score(value))
            case _:
                return self._styled(self._number(value))

    def _check_style(self, value: Value) -> None:
        request = self.request
        is_several = isinstance(value, Matrix | Vector | Sum)
        if request.style in ("signed", "factor") and is_several:
            raise fault(f"'{request.style}' is for one number; name one unit, or delete it")
        if request.style == "column" and not isinstance(value, Vector):
            raise fault("'column' is for a list of numbers; delete it")
        if request.percent and isinstance(value, Count | Sum):
            raise fault(f"{request.quantity} is no share; delete the %")
        if request.times != 1 and isinstance(value, Count | Measured | Sum):
            raise fault(f"{request.quantity} cannot be multiplied; delete 'times'")

    def _styled(self, text: str) -> str:
        if self.request.style == "factor":
            return factor(text)
        if self.request.style == "signed":
            return _signed(text)
        return text

    def _count(self, n: int) -> str:
        text = f"{n:,.{self.request.places or 0}f}"
        return text.replace(",", "{,}") if self.in_formula else text

    def _number(self, number: float) -> str:
        value = on_paper(number) * self.request.times * self._scale
        if self.request.places is None:
            return self._usual(value) + self._unit
        return typeset(f"{rounded(value, self.request.places):f}") + self._unit

    def _score(self, score: Measured) -> str:
        places = self.request.places
        if places is None:
            places = _PERCENT_PLACES if self.request.percent else _places_of(score.value)
        at_least = [limit * self._scale for limit in score.at_least]
        at_most = [limit * self._scale for limit in score.at_most]
        shown = rounded(score.value * self._scale, places, at_least, at_most)
        if self.request.places is None:
            shown = shown.normalize()  # without zeros at its end
        return f"{shown:f}{self._unit}"

    @property
    def _scale(self) -> int:
        return 100 if self.request.percent else 1

    @property
    def _unit(self) -> str:
        if not self.request.percent:
            return ""
        return r"\%" if self.in_formula else "%"

    def _usual(self, value: Fraction) -> str:
        """Five significant digits, as in a table."""
        if abs(value) > sys.float_info.max:
            raise fault("this number is too large to show; use a smaller factor")
        digits, _, exponent = figure(float(value)).partition("e")
        if not exponent:
            return digits
        if self.in_formula:
            return rf"{digits} \times 10^{{{exponent}}}"
        return f"{digits} × 10{exponent.translate(_RAISED)}"

    def _vector(self, numbers: list[float]) -> str:
        return f"({', '.join(map(self._number, numbers))})"

    def _matrix(self, rows: list[list[float]]) -> str:
        if not self.in_formula:
            return f"({', '.join(map(self._vector, rows))})"
        body = r" \\ ".join(" & ".join(map(self._number, row)) for row in rows)
        return rf"\begin{{bmatrix}} {body} \end{{bmatrix}}"

    def _sum(self, total: Sum) -> str:
        """Rounding is for the values. The weights keep their usual digits."""
        bias, *weights = (self._usual(on_paper(weight)) for weight in total.theta)
        dot = r" \cdot " if self.in_formula else " · "
        terms = [bias]
        for k, weight in enumerate(weights):
            if total.sources is not None:
                term = weight + dot + factor(self._number(total.sources[k]))
            elif weight in ("1", "−1"):
                term = weight.removesuffix("1") + self._symbol(total.layer, k + 1)
            else:
                term = weight + self._symbol(total.layer, k + 1)
            terms.append(_signed(term))
        return " ".join(terms)

    def _symbol(self, layer: int, unit: int) -> str:
        if self.in_formula:
            return f"x_{{{unit}}}" if layer == 1 else f"a_{{{unit}}}^{{({layer})}}"
        index = str(unit).translate(_LOWERED)
        return f"x{index}" if layer == 1 else f"a{index}" + f"({layer})".translate(_RAISED)


def _places_of(score: Fraction) -> int:
    """The decimal places that give a score its usual digits."""
    power_of_first_digit = Decimal(float(score)).adjusted()
    return max(0, _SCORE_DIGITS - 1 - power_of_first_digit)


def _signed(text: str) -> str:
    """As a term after another: + 4, or − 3."""
    if text.startswith("−"):
        return f"− {text.removeprefix('−')}"
    return f"+ {text}"
