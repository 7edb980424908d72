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
from nnspec.engine.activations import Array, Indices, Mask
from nnspec.engine.activations.precise import as_typed
from nnspec.fit.targets import Targets, standardized
from nnspec.spec import Spec

# As in the notes: at |z| = 10 the sigmoid is within 0.00005 of 0 or 1.
_CLEAR_Z = 10
_ROWS_ADDED = 200  # to the linear program in each pass
_MAX_CONFLICT_ROWS = 70  # more would be slow to confirm in fractions
_SOLVER_TOLERANCE = 1e-6
_LEAST_SHARE = 1e-12  # of a row in a mix; less is the solver's rounding
_LEAST_MARGIN = 1e-9  # as a share of a sum's terms, so that rounding cannot be its cause
# What to try as the largest whole weight. Floats hold whole numbers up to 2⁵³.
_SIZES = (*range(1, 100), *(2.0**power for power in range(7, 53)))


class Solution(NamedTuple):
    """Whole-number weights, or rows that no single unit can meet together, or else neither."""

    theta: Array | None = None
    conflict: Block | None = None


def solve(spec: Spec, targets: Targets) -> Solution:
    """A sigmoid unit per output, for claims that only say on which side of 0.5 it lies."""
    bounds = targets.sigmoid_bounds()
    if bounds is None:
        return Solution()
    low, high = bounds
    is_true = (low >= 0) & (high == inf)
    is_false = (high <= 0) & (low == -inf)
    is_free = np.isinf(low) & np.isinf(high)
    if not (is_true | is_false | is_free).all():
        return Solution()
    # Every |z| must pass the furthest limit by 1.
    furthest = max(low[is_true].max(initial=0), -high[is_false].min(initial=0))
    clearance = max(_CLEAR_Z, furthest + 1)
    truth_signs = 1.0 * is_true - is_false

    thetas = []
    for position, name in enumerate(spec.outputs):
        x, sign, is_strict = _demands(targets, truth_signs, position)
        rows = _signed(standardized(spec, x), sign)
        theta, _ = _separate(rows)
        if theta is not None:
            thetas.append(_whole(theta, rows, clearance))
            continue
        x, sign = x[is_strict], sign[is_strict]
        conflict = _conflict(_signed(x, sign))
        if conflict is not None:
            expected = truth(Unit(name, OUTPUT, position), sign[conflict] > 0)
            return Solution(conflict=Block(x[conflict], (expected,)))
    if len(thetas) < len(spec.outputs):
        return Solution()
    return Solution(np.array(thetas))


def _demands(targets: Targets, truth_signs: Array, position: int) -> tuple[Array, Array, Mask]:
    """Inputs, the sign that one output's z should have at each, and where it strictly must.

    Only the strict demands can be part of a conflict.
    """
    of_truths = np.flatnonzero(truth_signs[:, position])
    of_classes = np.flatnonzero(targets.side[:, position])
    rows = np.append(of_truths, of_classes)
    sign = np.append(truth_signs[of_truths, position], targets.side[of_classes, position])
    # `0.5..1` takes in z = 0. And among several classes the largest z wins, whatever its sign.
    has_one_output = targets.side.shape[1] == 1
    truth_is_strict = ~targets.closed[of_truths, position]
    class_is_strict = np.full(len(of_classes), has_one_output)
    is_strict = targets.firm[rows] & np.append(truth_is_strict, class_is_strict)
    return targets.x[rows], sign, is_strict


def _signed(x: Array, sign: Array) -> Array:
    """The rows sign · (1, x)."""
    return np.column_stack([sign, sign[:, None] * x])


def _separate(rows: Array) -> tuple[Array | None, Indices]:
    """The θ of least Σ|θ| with rows·θ ≥ 1, or None; and the rows that decided it."""
    from scipy.optimize import linprog

    # Few rows bind, so start with none and add the most violated until all are met.
    active: Indices = np.empty(0, dtype=np.intp)
    size = rows.shape[1]
    theta: Array = np.zeros(size)
    while True:
        margins = rows @ theta
        margins[active] = 1
        violated = np.flatnonzero(margins < 1 - _SOLVER_TOLERANCE)
        if not len(violated):
            return theta, active
        worst_first = violated[np.argsort(margins[violated], kind="stable")]
        active = np.union1d(active, worst_first[:_ROWS_ADDED])
        # θ is written as a positive part less a negative part, so that Σ|θ| is linear.
        both_signs = np.hstack([rows[active], -rows[active]])
        answer = linprog(np.ones(2 * size), A_ub=-both_signs, b_ub=-np.ones(len(active)))
        if not answer.success:
            return None, active
        theta = answer.x[:size] - answer.x[size:]


def _whole(theta: Array, rows: Array, clearance: float) -> Array:
    """The first multiple that still separates once rounded, scaled until every row is clear."""
    largest = float(np.abs(theta).max()) or 1.0
    for size in _SIZES:
        whole = np.rint(theta * (size / largest))
        margins = rows @ whole
        terms = np.abs(rows) @ np.abs(whole)
        if (margins > _LEAST_MARGIN * terms).all():
            factor = np.ceil(clearance / margins.min(initial=inf))
            return np.asarray(whole * factor + 0.0)  # adding 0 turns −0 into 0
    return theta * clearance


def _conflict(rows: Array) -> Indices | None:
    """A few of the rows that no θ can meet together, if that is certain."""
    from scipy.optimize import linprog

    theta, active = _separate(rows)
    if theta is not None:
        return None
    # Look for shares that mix the rows to zero, and that add up to 1.
    equations = np.vstack([rows[active].T, np.ones(len(active))])
    totals = np.append(np.zeros(rows.shape[1]), 1.0)
    # The simplex method ends on a vertex, where no row of the mix can be spared.
    answer = linprog(np.zeros(len(active)), A_eq=equations, b_eq=totals, method="highs-ds")
    if not answer.success:
        return None
    chosen: Indices = active[answer.x > _LEAST_SHARE]
    if len(chosen) <= _MAX_CONFLICT_ROWS and _cancel_exactly(rows[chosen]):
        return chosen
    return None


def _cancel_exactly(rows: Array) -> bool:
    """Whether a positive mix of the rows is exactly zero, by Gaussian elimination in fractions."""
    equations = [[as_typed(value) for value in column] for column in rows.T.tolist()]
    pivots: list[list[Fraction]] = []
    for unknown in range(len(rows) - 1):
        found = next((equation for equation in equations if equation[unknown]), None)
        if found is None:
            return False
        pivot = [value / found[unknown] for value in found]
        for equation in equations + pivots:
            factor = equation[unknown]
            if factor:
                for i, value in enumerate(pivot):
                    equation[i] -= factor * value
        pivots.append(pivot)
    # With the last row's share set to 1, each other share is minus the last entry of its pivot.
    cancels = not any(equation[-1] for equation in equations)
    return cancels and all(pivot[-1] <= 0 for pivot in pivots)
