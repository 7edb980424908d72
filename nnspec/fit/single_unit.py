"""True/false claims with no hidden layer, solved exactly by linear programming.

Row i asks that sign_i · θ·(1, x_i) > 0. Either some θ meets every row, or (Gordan's theorem) a few
signed rows have a positive mix that is zero, and those rows conflict.
"""

from fractions import Fraction
from math import inf
from typing import NamedTuple

import numpy as np

from nnspec.claims.claim import Block
from nnspec.claims.expectations import OUTPUT, Unit, truth
from nnspec.engine.activations import Array, Indices
from nnspec.engine.activations.precise import as_typed
from nnspec.fit.targets import Targets, standardized
from nnspec.spec import Spec

# As in the notes: at |z| = 10 the sigmoid is within 0.00005 of 0 or 1.
_CLEAR_Z = 10
_ROWS_ADDED = 200
_MAX_CONFLICT_ROWS = 70


class Solution(NamedTuple):
    """Whole-number weights, or rows that no single unit can satisfy together, or else neither."""

    theta: Array | None = None
    conflict: Block | None = None


def solve(spec: Spec, targets: Targets) -> Solution:
    """A sigmoid unit per output, for claims that only say on which side of 0.5 it lies."""
    if (bounds := targets.sigmoid_bounds()) is None:
        return Solution()
    low, high = bounds
    true, false = (low >= 0) & (high == inf), (high <= 0) & (low == -inf)
    if not (true | false | (np.isinf(low) & np.isinf(high))).all():
        return Solution()
    # `0.5..1` takes in z = 0, so such a row cannot be part of a proof that needs z > 0.
    strict = ~targets.closed
    clearance = max(_CLEAR_Z, low[true].max(initial=0) + 1, 1 - high[false].min(initial=0))
    thetas = []
    for position, name in enumerate(spec.outputs):
        sides = np.stack([1.0 * true[:, position] - false[:, position], targets.side[:, position]])
        source, row = np.nonzero(sides)
        x, sign = targets.x[row], sides[source, row]
        seen = _signed(standardized(spec, x), sign)
        theta, _ = _separate(seen)
        if theta is not None:
            thetas.append(_whole(theta, seen, clearance))
            continue
        # Among several classes the largest z wins, whatever its sign.
        firm = targets.firm[row] & np.where(source == 0, strict[row, position], len(spec.outputs) == 1)
        x, sign = x[firm], sign[firm]
        if (conflict := _conflict(_signed(x, sign))) is not None:
            expected = truth(Unit(name, OUTPUT, position), sign[conflict] > 0)
            return Solution(conflict=Block(x[conflict], (expected,)))
    return Solution(np.array(thetas)) if len(thetas) == len(spec.outputs) else Solution()


def _signed(x: Array, sign: Array) -> Array:
    return np.column_stack([sign, sign[:, None] * x])


def _separate(rows: Array) -> tuple[Array | None, Indices]:
    """The θ of least Σ|θ| with rows·θ ≥ 1, or None; and the rows that decided it."""
    from scipy.optimize import linprog

    # Few rows bind, so start with none and add the most violated until all are met.
    active: Indices = np.empty(0, dtype=np.intp)
    theta: Array = np.zeros(rows.shape[1])
    while True:
        margins = rows @ theta
        margins[active] = 1
        violated = np.flatnonzero(margins < 1 - 1e-6)
        if not len(violated):
            return theta, active
        active = np.union1d(active, violated[np.argsort(margins[violated], kind="stable")[:_ROWS_ADDED]])
        both_signs = np.hstack([rows[active], -rows[active]])
        answer = linprog(np.ones(2 * len(theta)), A_ub=-both_signs, b_ub=-np.ones(len(active)))
        if not answer.success:
            return None, active
        theta = answer.x[: len(theta)] - answer.x[len(theta) :]


def _whole(theta: Array, rows: Array, clearance: float) -> Array:
    """The first multiple that still separates once rounded, then scaled until every row is clear."""
    largest = float(np.abs(theta).max()) or 1.0
    for size in (*range(1, 100), *(2.0**power for power in range(7, 53))):
        whole = np.rint(theta * (size / largest))
        margins = rows @ whole
        if (margins > 1e-9 * (np.abs(rows) @ np.abs(whole))).all():
            return np.asarray(whole * np.ceil(clearance / margins.min(initial=inf)) + 0.0)
    return theta * clearance


def _conflict(rows: Array) -> Indices | None:
    from scipy.optimize import linprog

    theta, active = _separate(rows)
    if theta is not None:
        return None
    mixes = np.vstack([rows[active].T, np.ones(len(active))])
    # The simplex method ends on a vertex, where no row of the mix can be spared.
    answer = linprog(np.zeros(len(active)), A_eq=mixes, b_eq=np.eye(len(mixes))[-1], method="highs-ds")
    if not answer.success:
        return None
    chosen: Indices = active[answer.x > 1e-12]
    return chosen if len(chosen) <= _MAX_CONFLICT_ROWS and _cancel_exactly(rows[chosen]) else None


def _cancel_exactly(rows: Array) -> bool:
    """Whether a positive mix of the rows is zero in fractions, where the solver's tolerance is no help."""
    equations = [[as_typed(value) for value in column] for column in rows.T.tolist()]
    pivots: list[list[Fraction]] = []
    for unknown in range(len(rows) - 1):
        found = next((equation for equation in equations if equation[unknown]), None)
        if found is None:
            return False
        pivot = [value / found[unknown] for value in found]
        for equation in equations + pivots:
            if factor := equation[unknown]:
                equation[:] = [value - factor * other for value, other in zip(equation, pivot, strict=True)]
        pivots.append(pivot)
    # With the last row's share set to 1, each other share is minus the last entry of its pivot.
    return not any(equation[-1] for equation in equations) and all(pivot[-1] <= 0 for pivot in pivots)
