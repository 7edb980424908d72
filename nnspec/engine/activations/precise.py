"""exp, log and the normal distribution on fractions, to far more digits than a float has."""

from decimal import Context, Decimal, localcontext
from fractions import Fraction
from itertools import count

Span = tuple[Fraction, Fraction]

_DIGITS = 100
_ERROR = Fraction(1, 10**60)  # leaves 40 digits to lose on the way
# e^−1000000 is too long a fraction to work with. Anything below _VANISHING is known only to be above 0.
_VANISHING = Fraction(1, 10**700)
_PI = Decimal(
    "3.14159265358979323846264338327950288419716939937510582097494459230781640628620899862803482534211706798"
)
_SERIES_UNTIL = 5


def as_typed(number: float) -> Fraction:
    return Fraction(repr(float(number)))


def enclosure(value: Fraction, levels: list[Fraction]) -> Span:
    """Around a value whose distance from the nearest of `levels` is right in its first 60 digits."""
    level = min(levels, key=lambda level: abs(value - level))
    distance = value - level
    if 0 < abs(distance) < _VANISHING:
        ends = [level + (1 if distance > 0 else -1) * size for size in (_VANISHING**3, 2 * _VANISHING)]
    else:
        ends = [level + Fraction(_decimal(distance * (1 + error))) for error in (-_ERROR, _ERROR)]
    return min(ends), max(ends)


def exp(z: Fraction) -> Fraction:
    """For z ≤ 0. Its distance from 1 is precise too."""
    if z > -_ERROR:
        return 1 + z + z * z / 2
    if z < -2500:
        return _VANISHING**2
    return Fraction(Context(2 * _DIGITS).exp(_decimal(z)))


def log1p(x: Fraction) -> Fraction:
    """log(1 + x), for x ≥ 0."""
    return x - x * x / 2 if x < _ERROR else Fraction(Context(_DIGITS).ln(_decimal(1 + x, 2 * _DIGITS)))


def sigmoid(z: Fraction) -> Fraction:
    return 1 / (1 + exp(-z)) if z >= 0 else 1 - sigmoid(-z)


def normal(z: Fraction) -> Fraction:
    """Φ(z), the share of the standard normal distribution below z."""
    tail = exp(-z * z / 2) * tail_ratio(abs(z))
    return tail if z < 0 else 1 - tail


def tail_ratio(z: Fraction) -> Fraction:
    """Φ(−z) · e^(z²/2), for z ≥ 0 (Abramowitz and Stegun, 26.2.11 and 26.2.14)."""
    with localcontext(Context(_DIGITS)):
        x, root = _decimal(z), (2 * _PI).sqrt()
        if x > _SERIES_UNTIL:
            fraction = x
            for k in range(int(20000 / x / x) + 100, 0, -1):
                fraction = x + k / fraction
            return Fraction(1 / (fraction * root))
        term = total = x
        for k in count(3, 2):
            term *= x * x / k
            if total + term == total:
                break
            total += term
        return Fraction((x * x / 2).exp() / 2 - total / root)


def root_of_two_over_pi() -> Fraction:
    with localcontext(Context(_DIGITS)):
        return Fraction((2 / _PI).sqrt())


def _decimal(x: Fraction, digits: int = _DIGITS) -> Decimal:
    return Context(digits).divide(x.numerator, x.denominator)
