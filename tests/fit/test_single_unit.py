from itertools import product

import numpy as np
import pytest

from nnspec.fit import single_unit
from nnspec.fit.targets import targets_of
from nnspec.reading.specs import load_exercise


def solve(exercise):
    return single_unit.solve(exercise, targets_of(exercise))


def exercise_of(write, rows, outputs):
    cases = "".join(
        f"- {{input: {list(x)}, output: {y}}}\n" for x, y in zip(rows, outputs, strict=True)
    )
    return load_exercise(write(f"inputs: {len(rows[0])}\ncases:\n{cases}"))


@pytest.mark.parametrize(("inputs", "threshold_functions"), [(2, 14), (3, 104)])
def test_exactly_the_threshold_functions_are_solved(write, inputs, threshold_functions):
    rows, solved = list(product((0, 1), repeat=inputs)), 0
    for outputs in product((0, 1), repeat=len(rows)):
        theta, conflict = solve(exercise_of(write, rows, outputs))
        if theta is None:
            # Two true rows and two false ones with the same sum: their midpoint would be both.
            true = conflict.expected[0].low == 0.5
            assert [outputs[rows.index(tuple(x))] for x in conflict.x] == true.tolist()
            assert 4 <= len(true) <= inputs + 2
        else:
            solved += 1
            z = np.array(rows) @ theta[0, 1:] + theta[0, 0]
            assert np.where(outputs, z >= 10, z <= -10).all()
            assert (theta % 10 == 0).all()
            assert np.abs(theta).max() <= 70
    assert solved == threshold_functions


@pytest.mark.parametrize(
    ("formula", "theta"),
    [("x1 and x2", [-30, 20, 20]), ("x1 or x2", [-10, 20, 20]), ("x1 nor x2", [10, -20, -20])],
)
def test_gates_get_the_weights_of_the_lecture(write, formula, theta):
    assert solve(load_exercise(write(f"inputs: 2\nlogic: {formula}"))).theta.tolist() == [theta]


def test_rows_that_only_nearly_conflict_are_never_called_impossible(write):
    rows = [(0, 0), (1, 1), (0.5, 0.5 + 1e-12)]
    assert solve(exercise_of(write, rows, [0, 0, 1])).conflict is None
    assert (
        solve(exercise_of(write, [(0.1, 0.2), (0.3, 0.6), (0.2, 0.4)], [0, 0, 1])).conflict
        is not None
    )


def test_closed_intervals_at_one_half_prove_nothing(write):
    # All-zero weights meet these.
    exercise = exercise_of(
        write, list(product((0, 1), repeat=2)), ["0..0.5", "0.5..1", "0.5..1", "0..0.5"]
    )
    assert solve(exercise).conflict is None


def test_data_with_room_for_mistakes_is_never_called_impossible(write):
    write("x1,x2,y\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n", "xor.csv")
    spec = "inputs: 2\ndata: [{file: xor.csv, output: y, accuracy: %s}]"
    assert solve(load_exercise(write(spec % 0.75))).conflict is None
    assert solve(load_exercise(write(spec % 1))).conflict is not None
