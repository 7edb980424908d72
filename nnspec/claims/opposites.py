"""Claims that pull an output both ways, such as `..0` and `0..`, yet leave it one value.

A network that ignores its inputs meets them all, so they are no task for a student or for `fit`.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from nnspec.claims.claim import Claim
from nnspec.claims.expectations import Unit, Within
from nnspec.errors import SpecError
from nnspec.words import number

_MAX_BLOCKS = 256  # of a file or a truth table; a longer one is taken to rule out a constant


class _End(NamedTuple):
    """The tightest end on one side of a unit, with its interval and the claim that has it.

    Attributes:
        order: The end's value, then a flag that settles a tie. Some value meets a floor and a
            ceiling just where the floor's `order` is below the ceiling's.
    """

    order: tuple[float, bool]
    interval: Within
    claim: Claim


def refuse_if_trivial(claims: tuple[Claim, ...]) -> None:
    """Raises SpecError if one constant output meets opposite claims."""
    floors: dict[Unit, _End] = {}
    ceilings: dict[Unit, _End] = {}
    for claim, blocks_read, intervals in _intervals(claims):
        unit = intervals.unit
        floor = _highest_floor(intervals, claim)
        if unit not in floors or floor.order > floors[unit].order:
            floors[unit] = floor
        ceiling = _lowest_ceiling(intervals, claim)
        if unit not in ceilings or ceiling.order < ceilings[unit].order:
            ceilings[unit] = ceiling
        if blocks_read > _MAX_BLOCKS or floors[unit].order >= ceilings[unit].order:
            return  # no constant meets them
    for unit, floor in floors.items():
        _refuse_if_opposite(floor, ceilings[unit])


def _intervals(claims: tuple[Claim, ...]) -> Iterator[tuple[Claim, int, Within]]:
    """Each interval that must be met, after its claim and the number of its block."""
    for claim in claims:
        if claim.fails:
            continue
        for blocks_read, expected in enumerate(claim.expected_by_block()):
            for expectation in expected:
                if isinstance(expectation, Within):
                    yield claim, blocks_read, expectation


def _highest_floor(intervals: Within, claim: Claim) -> _End:
    interval = intervals.at(int(np.argmax(intervals.low)))
    return _End((interval.low, not interval.closed), interval, claim)


def _lowest_ceiling(intervals: Within, claim: Claim) -> _End:
    interval = intervals.at(int(np.argmin(intervals.high)))
    return _End((interval.high, interval.closed), interval, claim)


def _refuse_if_opposite(floor: _End, ceiling: _End) -> None:
    """Two intervals that overlap are opposites if neither lies inside the other."""
    upper = floor.interval
    lower = ceiling.interval
    if not (lower.low < upper.low and lower.high < upper.high):
        return
    if floor.claim is ceiling.claim:
        opposites = "some of its rows"
    else:
        opposites = f"this and {ceiling.claim.place.in_short}"
    middle = number(upper.low / 2 + lower.high / 2)  # halved first, so that it cannot overflow
    cause = f"{opposites} are opposites, yet {upper.unit.name} = {middle} meets both"
    remedy = "leave a gap between them, or write true and false"
    raise SpecError.at(floor.claim.place, f"{cause}; {remedy}")
