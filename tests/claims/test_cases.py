import numpy as np
import pytest

import nnspec
from nnspec import Verdict


@pytest.fixture
def verdict(write):
    def verdict(theta, activation, case, more=""):
        inputs = len(theta[0]) - 1
        layer = f"{{theta: {theta}, activation: {activation}}}"
        text = f"inputs: {inputs}\nlayers: [{layer}]\ncases: [{{{case}}}]\n"
        return nnspec.load(write(text + more)).check()[0].verdict

    return verdict


@pytest.mark.parametrize(
    ("got", "claim", "holds"),
    [
        (0.5, "0.5..", False),
        (0.5, "..0.5", False),
        (0.5, "..0.50", False),
        (0.5, "true", False),
        (0.5, "FALSE", False),
        (0.5001, "True", True),
        (-3, "false", True),
        (0.5, "0.5..1", True),
        (0, "..0", True),
        (0.8, "0.8..1", True),
        (1, "0.8..1", True),
        (1.000000001, "0.8..1", False),
        (-5, "..-5", True),
        (-5, "-4.9..", False),
    ],
)
def test_numbers_and_intervals(verdict, got, claim, holds):
    expected = Verdict.HOLDS if holds else Verdict.REFUTED
    assert verdict([[0, 1]], "linear", f"input: [{got}], output: {claim}") is expected


def test_a_claims_tolerance_overrides_the_specs(verdict):
    case = "input: [0.9], output: 1"
    assert verdict([[0, 1]], "linear", case, "tolerance: 0.2") is Verdict.HOLDS
    assert (
        verdict([[0, 1]], "linear", f"{case}, tolerance: 0.05", "tolerance: 0.2") is Verdict.REFUTED
    )


@pytest.mark.parametrize("claim", ["..0.3", "0.3..", "0.3, tolerance: 0"])
def test_a_sum_is_judged_as_on_paper(verdict, claim):
    assert verdict([[0, 0.1, 0.2]], "linear", f"input: [1, 1], output: {claim}") is Verdict.HOLDS


def test_rounding_does_not_excuse_a_real_miss(verdict):
    assert verdict([[0, 1e17, -1e17]], "linear", "input: [1, 1], output: 5..6") is Verdict.REFUTED


@pytest.mark.parametrize(
    ("theta", "claim", "holds"),
    [
        ([[40, 0, 0], [50, 0, 0], [0, 0, 0]], "b", True),
        ([[40, 0, 0], [50, 0, 0], [0, 0, 0]], "a", False),
        ([[0, 0.1, 0.2], [0.3, 0, 0], [0, 0, 0]], "a", False),
        ([[0, 0.1, 0.2], [0.3, 0, 0], [0, 0, 0]], "b", False),
        ([[0, 0.1, 0.2], [0.3, 0, 0], [0, 0, 0]], "[a, b]", True),
        ([[1, 0, 0], [0, 0, 0], [1, 0, 0]], "[a, b]", False),
    ],
)
def test_the_strictly_largest_z_wins(verdict, theta, claim, holds):
    found = verdict(theta, "sigmoid", f"input: [1, 1], class: {claim}", "classes: [a, b, c]")
    assert (found is Verdict.HOLDS) == holds


@pytest.mark.parametrize(("bias", "winner"), [(-0.4, "10"), (-0.3, None), (-0.2, "0")])
def test_one_unit_with_two_classes(verdict, bias, winner):
    for name in ("10", "0"):
        found = verdict(
            [[bias, 0.1, 0.2]], "sigmoid", f"input: [1, 1], class: {name}.0", "classes: [10, 0]"
        )
        assert (found is Verdict.HOLDS) == (name == winner)


def test_overflow_fails_and_does_not_satisfy_fails(write):
    spec = "inputs: 1\nlayers: [theta: [0, 1e308]]\ncases: [{input: 10, output: 1%s}]\n%s"
    for marks in (("", ""), (", fails: too large", ""), ("", "fails: too large")):
        (result,) = nnspec.load(write(spec % marks)).check()
        assert result.verdict is Verdict.OVERFLOW
        assert not result


@pytest.mark.parametrize(
    ("cases", "passes"),
    [
        ("{input: 0, output: 0.5}, {input: 0, output: 1}", True),
        ("{input: 0, output: 0.5}", False),
        ("{input: 0, output: 0.5, fails: it is right}, {input: 0, output: 1}", False),
        ("{input: 0, output: 0.5}, {input: 0, output: 1, fails: its own reason}", False),
        ("{input: 0, output: 1, fails: its own reason}", False),
        ("{input: 0, output: 0}, {input: 0, output: 1, fails: its own reason}", True),
    ],
)
def test_a_spec_marked_fails_is_one_test(write, cases, passes):
    results = nnspec.load(
        write(f"fails: on purpose\ninputs: 1\nlayers: [theta: [0, 1]]\ncases: [{cases}]")
    ).check()
    assert len(results) == 1
    assert bool(results) == passes


@pytest.mark.parametrize(
    ("formula", "last", "passes"), [("or", 0, True), ("and", 0, False), ("and", 1, False)]
)
def test_a_fails_that_may_have_lost_its_indent_excuses_only_that_entry(
    write, formula, last, passes
):
    head = f"inputs: 2\nlayers: [theta: [-10, 20, 20]]\nlogic: x1 {formula} x2\n"
    cases, fails = f"cases:\n  - input: [1, 1]\n    output: {last}\n", "fails: on purpose\n"
    (result,) = nnspec.load(write(head + cases + fails)).check()
    assert result.passed is passes
    assert passes or "indent it" in result.problems[0].message
    assert nnspec.load(write(f"{head}{cases}tolerance: 0.1\n{fails}")).check().passed is passes
    assert nnspec.load(write(fails + head + cases)).check()


@pytest.mark.parametrize(
    ("theta", "activation", "case", "expected"),
    [
        ([[-1, -1, 1]], "step", "input: [1.7e15, 1.7e15], output: 0", Verdict.HOLDS),
        ([[-1, -1, 1]], "linear", "input: [1.7e15, 1.7e15], output: 0", Verdict.REFUTED),
        (
            [[-1, -1, 1]],
            "linear",
            "input: [1.7e15, 1.7e15], output: 0.123456789012345",
            Verdict.REFUTED,
        ),
        ([[0, 1]], "tanh", "input: 18, output: 1..", Verdict.REFUTED),
        ([[0, 1]], "tanh", "input: 3000, output: -1..1", Verdict.HOLDS),
    ],
)
def test_exact_arithmetic_decides_where_floats_cannot(verdict, theta, activation, case, expected):
    assert verdict(theta, activation, case) is expected


def test_what_exact_arithmetic_cannot_tell_is_undecided(write):
    """g(1) + g(−1) is 1, but no number of digits shows that."""
    layers = "[theta: [[0, 1], [0, -1]], {theta: [0, 1, 1], activation: linear}]"
    spec = f"inputs: 1\nlayers: {layers}\ncases: [{{input: 1, output: 1..%s}}]"
    for mark in ("", ", fails: too small"):
        (result,) = nnspec.load(write(spec % mark)).check()
        assert (result.verdict, result.passed) == (Verdict.UNDECIDED, False)


def test_every_one_of_many_cases_is_judged_on_its_own_input(write):
    cases = "".join(f"- {{input: {i}, output: {2 * i + (i % 97 == 0)}}}\n" for i in range(700))
    spec = nnspec.load(
        write(f"inputs: 1\nlayers: [{{theta: [0, 2], activation: linear}}]\ncases:\n{cases}")
    )
    assert [i for i, result in enumerate(spec.check()) if not result] == list(range(0, 700, 97))


def test_rounding_allowance_does_not_swallow_a_deep_network(write):
    rng = np.random.default_rng(0)
    weights, a = rng.normal(0, (2 / 30) ** 0.5, (60, 30, 30)), np.ones(30)
    for weight in weights:
        a = np.maximum(weight @ a, 0)
    layers = "".join(f"- {{weight: {w.tolist()}, bias: 0, activation: relu}}\n" for w in weights)
    case = f"{{input: {[1] * 30}, output: {(a + 1e-7).tolist()}, tolerance: 1e-6}}"
    assert nnspec.load(write(f"inputs: 30\nlayers:\n{layers}cases: [{case}]")).check()
