import pytest

import nnspec
from nnspec.claims.opposites import refuse_if_trivial

HALF_ADDER = (
    "exercise: {points: 2, hidden_units: %d}\n"
    "inputs: [a, b]\n"
    "logic: {sum: a xor b, carry: a and b}\n"
)
SOLUTION = "layers: [theta: [[-10, 20, 20], [-30, 20, 20]], theta: [[-10, 20, -20], [-10, 0, 20]]]"


def outcomes(path):
    return {result.claim.id: result.passed for result in nnspec.load(path).check()}


@pytest.mark.parametrize("allowed", [1, 2])
def test_a_solution_meets_the_claims_and_the_size_limit(write, allowed):
    found = outcomes(write(HALF_ADDER % allowed + SOLUTION))
    assert found == {
        "logic[sum]": True,
        "logic[carry]": True,
        "size": allowed == 2,
        "exercise": True,
    }


def test_an_exercise_needs_no_solution(write):
    assert outcomes(write(HALF_ADDER % 2)) == {"exercise": True}


@pytest.mark.parametrize("output", ["0.4..0.6", "0", "1", "0.5"])
def test_an_exercise_that_zeros_solve_fails(write, output):
    assert outcomes(
        write(f"exercise: true\ninputs: 1\ncases: [{{input: 1, output: {output}}}]")
    ) == {"exercise": False}


@pytest.mark.parametrize(
    ("low", "high", "refused"),
    [
        ("..0", "0..", True),
        ("..0.7", "0.6..", True),
        ("0..0.5", "0.5..1", True),
        ("0, tolerance: 0.6", "1, tolerance: 0.6", True),
        ("0, tolerance: 0.5", "1, tolerance: 0.5", False),
        ("..0.5", "0.5..", False),
        ("..0", "0.1..", False),
        ("0..", "1..", False),
    ],
)
def test_opposite_claims_that_one_constant_meets_are_refused(write, low, high, refused):
    spec = nnspec.load(
        write(
            "inputs: 1\n"
            f"cases: [{{input: 0, output: {low}}}]\n"
            f"ranges: [{{input: 1..2, output: {high}}}]"
        )
    )
    if refused:
        with pytest.raises(nnspec.SpecError, match="meets both"):
            refuse_if_trivial(spec.claims)
    else:
        assert refuse_if_trivial(spec.claims) is None


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("inputs: 2\nlayers: [use: task.yaml]\nlogic: {y1: x1}", "solution is private"),
        ("inputs: 2\ndata: [{file: task.yaml, agrees: task.yaml}]", "solution is private"),
        (
            "inputs: 1\ncases: [{input: 1, output: 1, secret: true}]",
            "only an exercise keeps secrets",
        ),
        (
            "exercise: true\ninputs: 1\ncases: [{input: 1, output: 1, secret: maybe}]",
            "true or false",
        ),
    ],
)
def test_nothing_private_gets_out_through_another_spec(write, spec, message):
    write(HALF_ADDER % 2 + SOLUTION, "task.yaml")
    with pytest.raises(nnspec.SpecError, match=message):
        nnspec.load(write(spec))


def test_a_constant_must_meet_every_row_and_every_output_to_be_refused(write):
    write("x1,y\n0,0\n1,1\n", "rows.csv")
    with pytest.raises(nnspec.SpecError, match="some of its rows are opposites"):
        refuse_if_trivial(
            nnspec.load(
                write("inputs: 1\ndata: [{file: rows.csv, output: y, tolerance: 0.6}]")
            ).claims
        )
    sound = "inputs: 1\ncases: [{input: 0, output: [0, 0.50]}, {input: 1, output: [1, 0.51]}]"
    assert refuse_if_trivial(nnspec.load(write(sound)).claims) is None
