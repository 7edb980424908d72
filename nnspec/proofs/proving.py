"""What the claims that need a proof have in common."""

import time
from collections import defaultdict
from collections.abc import Iterator
from math import floor, inf

import numpy as np

from nnspec.claims.claim import Verdict
from nnspec.claims.expectations import Expectation, Wins, Within
from nnspec.claims.tolerance import Values
from nnspec.engine.activations import Array, Interval
from nnspec.engine.activations.intervals import EPS
from nnspec.engine.network import Network
from nnspec.proofs.prover.goals import Goal
from nnspec.words import number

ROUNDED_DIGITS = (2, 3, 4, 6, 9, 12, 17)
POINTS_FOR_A_FUNCTION = 4096
ONLY_SAMPLED = "a function can only be sampled, which proves nothing, and no counterexample was found"
_MANY_INPUTS = 10


class Clock:
    """So many seconds from now."""

    def __init__(self, seconds: float) -> None:
        self.seconds, self._start = seconds, time.monotonic()

    def spent(self) -> float:
        """The share of them that has passed. Once all have, it raises TimeoutError."""
        if (share := (time.monotonic() - self._start) / self.seconds) > 1:
            raise TimeoutError
        return share

    def share_of_rest(self, share: float) -> "Clock":
        """A clock for that share of the time that is left."""
        seconds_left = (1 - self.spent()) * self.seconds
        return Clock(share * seconds_left + 1e-9)  # never 0, which could not be divided by


def goals_of(network: Network, expected: tuple[Expectation, ...], boxes: int) -> Iterator[Goal]:
    limits: dict[tuple[int, int], list[tuple[int, Array]]] = defaultdict(list)
    for e in expected:
        if isinstance(e, Wins):
            if not e.listed.all():
                yield from Goal.lead(network, np.broadcast_to(e.listed, (boxes, len(e.classes))))
            continue
        layer = e.unit.layer % len(network.layers)
        for sign, own_limit in zip((1, -1), network.layers[layer].activation.limits, strict=True):
            if not (sign * (end := _closed_end(e, sign)) <= sign * own_limit).all():
                limits[layer, sign].append((e.unit.position, np.resize(end, boxes)))
    for (layer, sign), ends in limits.items():
        units, values = zip(*ends, strict=True)
        yield from Goal.limit(network, layer, sign, np.array(units), np.column_stack(values))


def _closed_end(e: Within, sign: int) -> Array:
    """The lowest value (sign 1) or the highest (sign −1) that is sure to pass."""
    if e.target is None:
        end = e.low if sign > 0 else e.high
    elif sign > 0:
        end = sum_on_paper(e.target, -e.tolerance).high
    else:
        end = sum_on_paper(e.target, e.tolerance).low
    just_inside = np.nextafter(end, sign * inf)
    end = np.where(e.closed | np.isinf(end), end, just_inside)
    if e.target is not None:  # the target itself passes, however small the tolerance
        end = np.minimum(end, e.target) if sign > 0 else np.maximum(end, e.target)
    return np.asarray(end)


def sum_on_paper(one: Values, other: Values) -> Interval:
    """Floats on either side of a sum of two decimals. Both are that sum, where the decimals are short."""
    total, size = np.add(one, other), np.abs(one) + np.abs(other)
    are_short = (np.round(one, 8) == one) & (np.round(other, 8) == other) & (size < 1e6)
    error = np.where(are_short | (other == 0), 0, 2 * EPS * size + 1e-320)
    total = np.where(are_short, total.round(8), total)
    return Interval(total - error, total + error)


def in_few_digits(x: Array, box: Interval) -> Array:
    """The input, rounded less and less. The last row is the input itself."""
    return np.clip([[float(f"{value:.{digits}g}") for value in x] for digits in ROUNDED_DIGITS], *box)


def proved_share(verdict: Verdict, share: float) -> float:
    """Only a proof covers the whole box, although the sum of its parts may round to 1."""
    return float(share if verdict is Verdict.HOLDS else min(share, np.nextafter(1, 0)))


def undecided_notes(box: Interval, share: float, timeout: float | None, advice: str = "") -> tuple[str, str]:
    """`timeout` is None if the search ended by itself."""
    when = "" if timeout is None else f" after {number(timeout)} s"
    percent = number(floor(min(share, 1 - 1e-9) * 1e6) / 1e4, 6)  # rounded down, so never 100
    summary = f"undecided{when}: {percent}% of the box is proved, and no counterexample was found"
    if advice:
        return summary, advice
    if timeout is None:
        return (
            summary,
            "rounding hides the rest; move the box off any step's threshold, or use smaller numbers",
        )
    if (free := int((box.low < box.high).sum())) >= _MANY_INPUTS:
        return summary, f"{free:,} inputs vary, which is many; narrow them, fix some, or raise 'timeout'"
    return summary, "raise 'timeout', shrink the box, or claim less"
