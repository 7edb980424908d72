"""The rows that the least noise makes wrong, and the smallest change that is found for each."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from nnspec.claims.claim import judged
from nnspec.claims.evidence import Change, Row
from nnspec.claims.expectations import MISSED, at_row, judge
from nnspec.claims.model import Model
from nnspec.data.nearby import Attempt, Reach, Rows
from nnspec.engine.activations import Array, Interval
from nnspec.engine.network import Network
from nnspec.proofs.proving import Clock, in_few_digits, sum_on_paper

FRAGILE_ROWS_KEPT = 6
_HALVINGS = 12  # these find a distance to about 1 part in 4,000
_NEARLY_HALF = 0.4871  # a round number would often hit a tie, which takes exact arithmetic
_SHARES_TRIED = np.linspace(0.2, 0.99, 11)  # of the smallest change so far
_ROUNDS = 2
_ROOM_TO_ROUND = 1.02  # a change may grow by 2% if it then has fewer digits


class Fooled(NamedTuple):
    """One row that is not wrong by itself, and an input `x` near it that fails."""

    row: Rows
    x: Array

    @property
    def distance(self) -> float:
        return float(np.abs(self.x - self.row.x[0]).max())


def most_fragile(model: Model, rows: Rows, failing: Array) -> list[Fooled]:
    """The few rows that fail soonest on the straight way to their `failing` inputs."""
    # The way is halved again and again. `safe` is its end that holds, `failing` its other end.
    safe = rows.x
    for _ in range(_HALVINGS):
        middle = safe + _NEARLY_HALF * (failing - safe)
        is_missed = rows.are_missed(model, middle)[:, None]
        safe = np.where(is_missed, safe, middle)
        failing = np.where(is_missed, middle, failing)
        # A row drops out once it has held at a distance where enough others fail.
        enough_fail = np.sort(_distances(rows, failing))[:FRAGILE_ROWS_KEPT].max()
        left = np.flatnonzero(_distances(rows, safe) <= enough_fail)
        rows = rows.only(left)
        safe = safe[left]
        failing = failing[left]
    nearest = np.argsort(_distances(rows, failing), kind="stable")[:FRAGILE_ROWS_KEPT]
    return [Fooled(rows.one(i), failing[i].copy()) for i in nearest]


def _distances(rows: Rows, x: Array) -> Array:
    distances: Array = np.abs(x - rows.x).max(axis=1)
    return distances


def shrunk(model: Model, reach: Reach, fooled: Fooled, clock: Clock) -> Fooled:
    """Looks for a smaller change in any direction, while there is time."""
    copies = fooled.row.first_repeated(len(_SHARES_TRIED))  # each gets another share of the noise
    with suppress(TimeoutError):
        for _ in range(_ROUNDS):
            clock.spent()  # raises once the time is up
            less_noise = np.minimum(reach.noise, _SHARES_TRIED[:, None] * fooled.distance)
            attempt = Attempt(model, copies, Reach(less_noise, reach.within), clock.spent)
            search = attempt.first_look() if isinstance(model, Network) else attempt.glance()
            found = [x for failures in search for x in failures.x]
            if not found:
                break
            rows = fooled.row.first_repeated(len(found))
            fooled = most_fragile(model, rows, np.array(found))[0]
    return fooled


def as_change(model: Model, reach: Reach, fooled: Fooled) -> Change:
    """The row beside its failing input, whose change has few digits if those fail too."""
    row = fooled.row
    x = row.x[0]
    short_moves = in_few_digits(fooled.x - x, Interval(-reach.noise, reach.noise))
    box = reach.inner_boxes(x)
    rounded = np.clip(sum_on_paper(x, short_moves).middle, box.low, box.high)
    is_near = _distances(row, rounded) <= _ROOM_TO_ROUND * fooled.distance
    candidates = np.vstack([rounded[is_near], fooled.x])  # those with fewer digits come first
    trace = model.trace(candidates)
    expected = at_row(row.expected, 0)
    missed = np.flatnonzero(judge(expected, trace) == MISSED)
    # The last is the input that was found. It may not fail again, if a function is not repeatable.
    shortest = int(missed[0]) if len(missed) else -1
    original = as_it_is(model, row)
    changed = Row.of(trace, shortest, expected, holds=False, number=original.number)
    return Change(original, changed)


def as_it_is(model: Model, row: Rows) -> Row:
    """The verdict on one row, without noise."""
    verdict = judged(model, row.x[0], at_row(row.expected, 0))
    return replace(verdict, number=int(row.numbers[0]))
