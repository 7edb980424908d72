"""exp, log and the normal distribution on fractions, to far more digits than a float has."""

from decimal import Context, Decimal, localcontext
from fractions import Fraction
from itertools import count

Span = tuple[Fraction, Fraction]  # the least and the most that a number can be

_DIGITS = 100
_ERROR = Fraction(1, 10**60)  # leaves 40 digits to lose on the way
# e^−1000000 is too long a Fraction to work with. So all that is known of a number below
# _VANISHING is that it is above 0.
_VANISHING = Fraction(1, 10**700)
_VANISHING_EXPONENT = -2500  # e to this power is far below _VANISHING
_PI = Decimal(
    "3.14159265358979323846264338327950288419716939937510"
    "582097494459230781640628620899862803482534211706798"
)
_SERIES_UNTIL = 5  # beyond this, the series for Φ loses too many digits by cancelling


def as_typed(number: float) -> Fraction:
    """The shortest decimal that gives this float: a tenth for 0.1."""
    return Fraction(repr(float(number)))


def enclosure(value: Fraction, levels: list[Fraction]) -> Span:
    """Two Fractions around a computed value.

    Its distance from the nearest of `levels` must be right in the first 60 digits. So a sigmoid
    that is very near 1 is still known to be below 1.
    """
    nearest = min(levels, key=lambda level: abs(value - level))
    distance = value - nearest
    if 0 < abs(distance) < _VANISHING:
        sign = 1 if distance > 0 else -1
        distances = [sign * _VANISHING**3, sign * 2 * _VANISHING]
    else:
        distances = [Fraction(_decimal(distance * (1 + error))) for error in (-_ERROR, _ERROR)]
    return nearest + min(distances), nearest + max(distances)


def exp(z: Fraction) -> Fraction:
    """For z ≤ 0. Its distance from 1 is precise too."""
    if z > -_ERROR:
        return 1 + z + z * z / 2
    if z < _VANISHING_EXPONENT:
        return _VANISHING**2
    return Fraction(Context(2 * _DIGITS).exp(_decimal(z)))


def log1p(x: Fraction) -> Fraction:
    """log(1 + x), for x ≥ 0."""
    if x < _ERROR:
        return x - x * x / 2
    return Fraction(Context(_DIGITS).ln(_decimal(1 + x, 2 * _DIGITS)))


def sigmoid(z: Fraction) -> Fraction:
    if z < 0:
        return 1 - sigmoid(-z)
    return 1 / (1 + exp(-z))


def normal(z: Fraction) -> Fraction:
    """Φ(z), the share of the standard normal distribution below z."""
    tail = exp(-z * z / 2) * tail_ratio(abs(z))
    return tail if z < 0 else 1 - tail


def tail_ratio(z: Fraction) -> Fraction:
    """Φ(−z) · e^(z²/2), for z ≥ 0 (Abramowitz and Stegun, 26.2.11 and 26.2.14)."""
    with localcontext(Context(_DIGITS)):
        x = _decimal(z)
        root = (2 * _PI).sqrt()
        if x > _SERIES_UNTIL:
            return Fraction(1 / (_continued_fraction(x) * root))
        return Fraction((x * x / 2).exp() / 2 - _series(x) / root)


def _continued_fraction(x: Decimal) -> Decimal:
    """x + 1 / (x + 2 / (x + 3 / …))."""
    depth = int(20000 / x / x) + 100  # enough for _DIGITS; a larger x converges sooner
    value = x
    for k in range(depth, 0, -1):
        value = x + k / value
    return value


def _series(x: Decimal) -> Decimal:
    """x + x³/3 + x⁵/(3·5) + …, until a term changes nothing."""
    term = total = x
    for k in count(3, 2):
        term *= x * x / k
        if total + term == total:
            break
        total += term
    return total


def root_of_two_over_pi() -> Fraction:
    with localcontext(Context(_DIGITS)):
        return Fraction((2 / _PI).sqrt())


def _decimal(x: Fraction, digits: int = _DIGITS) -> Decimal:
    return Context(digits).divide(x.numerator, x.denominator)
