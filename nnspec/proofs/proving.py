"""What the claims that need a proof have in common."""

import time
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from math import inf, nextafter

import numpy as np

from nnspec.claims.claim import Verdict
from nnspec.claims.expectations import Expectation, Wins, Within
from nnspec.claims.tolerance import Values
from nnspec.engine.activations import Array, Interval
from nnspec.engine.activations.intervals import EPS
from nnspec.engine.network import Network
from nnspec.present.numbers import percent
from nnspec.proofs.prover.goals import Goal
from nnspec.words import number

ROUNDED_DIGITS = (2, 3, 4, 6, 9, 12, 17)  # 17 digits give any float back unchanged
NEARLY_AS_BAD = 0.9  # a counterexample in fewer digits must keep this share of the miss
ONLY_SAMPLED = (
    "a function can only be sampled, which proves nothing, and no counterexample was found"
)
_MANY_INPUTS = 10
_NEARLY_ALL = nextafter(1, 0)  # the most that is proved of a box that is undecided
# A short decimal has 14 digits at most. So rounding a sum of two gives their sum on paper.
_SHORT_DECIMALS = 8
_SHORT_SIZE = 1e6
_NEAR_ZERO = 1e-320  # more than the gap between floats near 0, where errors are not relative


class Clock:
    """So many seconds from now."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._start = time.monotonic()

    def spent(self) -> float:
        """The share of them that has passed. Once all have, it raises TimeoutError."""
        share = (time.monotonic() - self._start) / self.seconds
        if share > 1:
            raise TimeoutError
        return share

    def share_of_rest(self, share: float) -> "Clock":
        """A clock for that share of the time that is left."""
        seconds_left = (1 - self.spent()) * self.seconds
        return Clock(share * seconds_left + 1e-9)  # never 0, which could not be divided by


def goals_of(network: Network, expected: tuple[Expectation, ...], boxes: int) -> Iterator[Goal]:
    """What the prover must show in each of so many boxes, for the expectations to hold."""
    # Limits on the same side of the same layer are proved together.
    limits: dict[tuple[int, int], list[tuple[int, Array]]] = defaultdict(list)
    for expectation in expected:
        if isinstance(expectation, Wins):
            if not expectation.listed.all():
                listed = np.broadcast_to(expectation.listed, (boxes, len(expectation.classes)))
                yield from Goal.lead(network, listed)
            continue
        unit = expectation.unit
        layer = unit.layer % len(network.layers)
        lowest, highest = network.layers[layer].activation.limits
        for sign, own_limit in ((1, lowest), (-1, highest)):
            end = _closed_end(expectation, sign)
            always_holds = (sign * end <= sign * own_limit).all()  # as for a sigmoid and 0..1
            if not always_holds:
                limits[layer, sign].append((unit.position, np.resize(end, boxes)))
    for (layer, sign), units_and_ends in limits.items():
        units, ends = zip(*units_and_ends, strict=True)
        yield from Goal.limit(network, layer, sign, np.array(units), np.column_stack(ends))


def _closed_end(within: Within, sign: int) -> Array:
    """The lowest value (sign 1) or the highest (sign −1) that is sure to pass."""
    target = within.target
    if target is None:
        end = within.low if sign > 0 else within.high
    elif sign > 0:
        end = sum_on_paper(target, -within.tolerance).high
    else:
        end = sum_on_paper(target, within.tolerance).low
    just_inside = np.nextafter(end, sign * inf)
    end = np.where(within.closed | np.isinf(end), end, just_inside)
    if target is not None:  # the target itself passes, however small the tolerance
        end = np.minimum(end, target) if sign > 0 else np.maximum(end, target)
    return np.asarray(end)


def sum_on_paper(one: Values, other: Values) -> Interval:
    """Floats on either side of a sum of two decimals. For short decimals, both are that sum."""
    total = np.add(one, other)
    size = np.abs(one) + np.abs(other)
    are_short = (
        (np.round(one, _SHORT_DECIMALS) == one)
        & (np.round(other, _SHORT_DECIMALS) == other)
        & (size < _SHORT_SIZE)
    )
    is_exact = are_short | (other == 0)
    error = np.where(is_exact, 0, 2 * EPS * size + _NEAR_ZERO)
    total = np.where(are_short, total.round(_SHORT_DECIMALS), total)
    return Interval(total - error, total + error)


def in_few_digits(x: Array, box: Interval) -> Array:
    """The input, rounded less and less. The last row is the input itself."""
    rows = []
    for digits in ROUNDED_DIGITS:
        rows.append([float(f"{value:.{digits}g}") for value in x])
    return np.clip(rows, box.low, box.high)


def proved_share(verdict: Verdict, share: float) -> float:
    """Only a proof covers the whole box, although the sum of its parts may round to 1."""
    if verdict is Verdict.HOLDS:
        return float(share)
    return float(min(share, _NEARLY_ALL))


def undecided_notes(
    box: Interval, share: float, timeout: float | None, advice: str = ""
) -> tuple[str, str]:
    """How far the proof got, and what to do. `timeout` is None if the search ended by itself."""
    when = "" if timeout is None else f" after {number(timeout)} s"
    proved = percent(Fraction(min(share, _NEARLY_ALL)))
    summary = f"undecided{when}: {proved} of the box is proved, and no counterexample was found"
    return summary, advice or _usual_advice(box, timeout)


def _usual_advice(box: Interval, timeout: float | None) -> str:
    if timeout is None:
        remedy = "move the box off any step's threshold, or use smaller numbers"
        return f"rounding hides the rest; {remedy}"
    varying = int((box.low < box.high).sum())
    if varying >= _MANY_INPUTS:
        return f"{varying:,} inputs vary, which is many; narrow them, fix some, or raise 'timeout'"
    return "raise 'timeout', shrink the box, or claim less"
