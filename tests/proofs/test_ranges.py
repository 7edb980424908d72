"""Range claims as people write them, and the three answers."""

import re
from itertools import count
from types import SimpleNamespace

import numpy as np
import pytest

import nnspec
from nnspec.present.report import describe
from nnspec.proofs import proving, ranges

XNOR = "inputs: 2\nlayers: [{theta: [[-30, 20, 20], [10, -20, -20]], units: [both, neither]},"
XNOR += " {theta: [-10, 20, 20]}]"
ABS = "inputs: 1\nlayers: [{theta: [[0, 1], [0, -1]], activation: relu},"
ABS += " {theta: [0, 1, 1], activation: linear}]"
RELU_XOR = "inputs: 2\nlayers: [{theta: [[0, 1, 1], [-1, 1, 1]], activation: relu},"
RELU_XOR += " {theta: [0, 1, -2], activation: linear}]"
STEP_XOR = "inputs: 2\nlayers: [{theta: [[-0.5, 1, 1], [-1.5, 1, 1]], activation: step},"
STEP_XOR += " {theta: [-0.5, 1, -1], activation: step}]"
RACE = "inputs: 2\nclasses: [a, b, c]\n"
RACE += "layers: [{theta: [[0, 1, 0], [0, 0, 1], [0, 0, 0]], activation: softmax}]"


def unit(theta, activation, more=""):
    return (
        f"inputs: {len(theta) - 1}\nlayers: [{{theta: {theta}, activation: {activation}}}]\n{more}"
    )


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Every look at the clock takes 2 ms, on any machine."""
    monkeypatch.setattr(proving, "time", SimpleNamespace(monotonic=count(step=0.002).__next__))


@pytest.fixture
def load(write):
    def load(network, claim, key="ranges"):
        return nnspec.load(write(f"{network}\n{key}:\n  - {{{claim}}}\n"))

    return load


@pytest.mark.parametrize(
    ("network", "claim"),
    [
        (XNOR, "input: [0..0.2, 0..0.2], output: 0.5.."),
        (XNOR, "input: [0.8..1, 0..0.2], output: 0..0.5"),
        (XNOR, "input: [0.95..1, 0.95..1], output: 1, units: {both: 1, neither: 0}"),
        (XNOR, "input: [0.75..1, 0.75..1], units: {both: 0.5..1}"),
        (XNOR, "input: [-1e9..1e9, -1e9..1e9], output: 0..1"),
        (XNOR, "input: [1, 1], output: 0.99995"),
        (ABS, "input: [-1..1], output: 0.."),
        (ABS, "input: [-1..1], output: 0..1"),
        (ABS, "input: [-0.3..0.7], output: 0..0.7"),
        (ABS, "input: [0.25..0.5], output: 0.25..0.5"),
        (RELU_XOR, "input: [0.8..1, 0.8..1], output: 0..0.4"),
        (RELU_XOR, "input: [0..1, 0..1], output: 0..1.01"),
        (RELU_XOR, "input: [0.1, 0.2], output: 0.3, tolerance: 0"),
        (STEP_XOR, "input: [0.5..1, 0..0.4], output: 1, tolerance: 0"),
        (STEP_XOR, "input: [0..0.2, 0..0.2], output: 0..0"),
        (unit([0.3, -1.7], "relu"), "input: [-5..5], output: 0.."),
        (unit([0.3, -1.7], "relu"), "input: [1..5], output: 0, tolerance: 0"),
        (unit([-0.3, 3], "relu"), "input: [0..0.1], output: ..0"),
        (unit([0, 1, 1], "linear"), "input: [0..1, 0..1], output: 0..2"),
        (unit([32, 1.8], "linear"), "input: [0..100], output: 32..212"),
        (unit([0, 1], "linear"), "input: [0..1e300], output: -1..1.1e300"),
        (unit([0, 1], "linear"), "input: [1e-150..2e-150], output: 0.9e-150..2.1e-150"),
        (unit([0, 1], "linear"), "input: [0.1..0.3], output: 0.2, tolerance: 0.10000001"),
        (unit([0, 1], "linear"), "input: [0.29..0.31], output: 0.3"),
        (unit([0, 1], "leaky_relu(0.1)"), "input: [-1..1], output: -0.11..1"),
        (unit([0, 1], "clip(0..6)"), "input: [-9..9], output: 0..6"),
        (unit([0, 1], "elu"), "input: [-900..2], output: -1..2"),
        (unit([0, 1], "gelu"), "input: [-4..1], output: -0.17..0.85"),
        (unit([0, 1], "gelu"), "input: [-9..-3], output: -0.005..0"),
        (unit([0, 1], "silu"), "input: [-2..-1], output: -0.28..-0.23"),
        (unit([-1, 1], "step"), "input: [0..0.9999999999999999], output: 0"),
        (unit([0, 1], "step", "classes: [off, on]"), "input: [0..1], class: on"),
        (RACE, "input: [1.0000000000000002..2, 0..1], class: a"),
        (RACE.replace("softmax", "log_softmax"), "input: [2..3, 0..1], units: {y1: -0.41..-0.09}"),
        (unit([-16, 20], "sigmoid"), "input: [0.8..1], output: 0.5..1"),
        (unit([0, 1], "sigmoid"), "input: [-1000..-900], output: 0"),
        (unit([0, 2], "tanh"), "input: [0..50], output: 0..1"),
        (unit([0.3, -1, -1], "step"), "input: [0..0.1, 0..0.2], output: 1"),
        (unit([0.3, -1, -1], "step"), "input: [0.1, 0.2], output: 1"),
        (
            unit([0, 1], "step", "standardize: {mean: 36.6, std: 0.7}"),
            "input: [36.6..42], output: 1",
        ),
        (
            unit([0, 1], "linear", "standardize: {mean: 170, std: 10}"),
            "input: [150..190], output: -2..2",
        ),
        (unit([0, 1], "sigmoid", "classes: [off, on]"), "input: [0.001..9], class: on"),
        (unit([0, 1], "sigmoid", "classes: [off, on]"), "input: [-9..-0.001], class: off"),
        (RACE, "input: [1..2, -1..0.9], class: a"),
        (RACE, "input: [-1..1, 0.01..1], class: [a, b]"),
        # e² / (e² + e + 1) = 0.6652 and e³ / (e³ + 2) = 0.9094
        (RACE, "input: [2..3, 0..1], output: [0.665..0.91, 0..0.25, ..0.11]"),
        (RACE, "input: [800..900, 0..1], output: [1, 0, 0..1]"),
    ],
)
def test_proved(load, network, claim):
    (result,) = load(network, claim).check()
    assert (result.verdict, result.proved, result.rows, result.notes) == ("holds", 1, (), ())


@pytest.mark.parametrize(
    ("network", "claim"),
    [
        (XNOR, "input: [0..0.3, 0..0.3], output: 0.5.."),
        (XNOR, "input: [0.8..1, 0.8..1], output: 0.5.., units: {both: 1}"),
        (XNOR, "input: [0.95..1, 0.95..1], output: 1, tolerance: 1e-6"),
        (XNOR, "input: [0.95..1, 0.95..1], output: 1.00000"),
        (XNOR, "input: [0, 1], output: 1"),
        (ABS, "input: [-1..2], output: 1e-9.."),
        (unit([0, 1], "linear"), "input: [0..0.5], output: 0, tolerance: 0.5"),
        (unit([0, 1], "linear"), "input: [-1e300..1e300], output: ..0"),
        (unit([-0.9, 3], "step"), "input: [0..0.3], output: 0"),
        (unit([0, 1], "linear"), "input: [0..1], output: ..0.9999999999999999"),
        (unit([0, 1], "sigmoid"), "input: [0..1], output: 0.5.."),
        (unit([0, 1], "gelu"), "input: [-4..1], output: -0.169.."),
        (unit([0, 1], "silu"), "input: [-9..-1], output: ..-0.002"),
        (unit([0, 1], "step", "classes: [off, on]"), "input: [-1..0], class: off"),
        (unit([0, 1], "sigmoid", "classes: [off, on]"), "input: [0..9], class: on"),
        (unit([0, 1], "sigmoid", "classes: ['a, b', '예: #1']"), "input: [-1..1], class: 'a, b'"),
        (unit([0, 1], "sigmoid", "classes: ['-', '예: #1']"), "input: [-1..1], class: '예: #1'"),
        (unit([0, 1], "sigmoid", "classes: ['-', '+']"), "input: [-1..1], class: '-'"),
        (RACE, "input: [1..2, 0..1], class: a"),
        (RACE, "input: [-1..1, -1..1], class: [a, b]"),
        (RACE, "input: [2..3, 0..1], units: {y1: 0.666..}"),
        (RACE, "input: [2..3, 0..1], output: [..0.909, 0.., 0..], units: {y1: 0..}, class: a"),
    ],
)
def test_refuted_with_a_case_that_fails_when_pasted(load, monkeypatch, network, claim):
    (result,) = (spec := load(network, claim)).check()
    (row,) = result.rows
    assert result.verdict == "refuted"
    assert ((result.claim.low <= row.input) & (row.input <= result.claim.high)).all()
    (case,) = load(network, re.search(r"- \{(.*)\}", describe(spec, result))[1], "cases").check()
    assert case.verdict == "refuted"
    assert np.array_equal(case.rows[0].input, row.input)
    assert len(case.claim.expected) == len(row.expected)
    # Nor would the bounds have proved it, had the counterexample been missed.
    monkeypatch.setattr(ranges.Range, "_failure", lambda *_: None)
    assert load(network, f"{claim}, timeout: 0.3").check()[0].verdict == "undecided"


def test_the_counterexample_is_the_worst_corner_in_the_digits_typed(load):
    spec = load(XNOR, "input: [0..0.3, 0..0.3], output: 0.5..")
    assert "\n  - {input: [0.3, 0.3], output: 0.5..}\n" in describe(spec, spec.check()[0])


def test_a_timeout_is_undecided_and_never_passes(load):
    for mark in ("", ", fails: on purpose"):
        (result,) = load(
            XNOR, f"input: [0..0.2, 0..0.2], output: 0.5.., timeout: 0.001{mark}"
        ).check()
        assert (result.verdict, result.passed, result.proved) == ("undecided", False, 0)
        assert result.notes[0].startswith("undecided after 0.001 s: 0% of the box is proved")
        assert "raise 'timeout'" in result.notes[1]


def test_a_claim_with_no_room_is_named_as_such(load):
    (result,) = load(unit([0, 1], "tanh"), "input: [0..1], output: ..0.761594155955765").check()
    assert result.verdict == "undecided"  # tanh(1) is 0.76159415595576489
    assert 0.999 < result.proved < 1
    assert re.search(r" 99\.9999\d*% of the box", result.notes[0])
    assert "at input [1] the claim passes with no room for rounding" in result.notes[1]


def test_a_function_can_be_refuted_but_not_proved(load):
    spec = load(ABS, "input: [-1..1], output: 0..1")
    assert spec.check(model=lambda x: abs(x))[0].verdict == "skipped"
    assert spec.check(model=lambda x: 2 * abs(x))[0].verdict == "refuted"


@pytest.mark.parametrize(
    ("network", "claim"),
    [
        (unit([0, 1e300], "sigmoid"), "input: [1..1e10], output: 0..1"),
        (unit([0, 1e300], "relu"), "input: [-1e10..-1], output: 0"),
        (unit([0, 1], "tanh"), "input: [-1.7e308..1.7e308], output: -1..1, timeout: 1"),
        (
            unit([0, 0], "step", "standardize: {mean: 0, std: 1e-300}"),
            "input: [0..1e10], output: 1",
        ),
        (
            "inputs: 1\n"
            "layers: [{theta: [0, 1], activation: relu, units: [h]}, {theta: [0, 1e300]}]",
            "input: [0..1e10], units: {h: 0..}",
        ),
    ],
)
def test_an_overflow_or_a_near_one_neither_proves_nor_refutes(load, network, claim):
    (result,) = load(network, claim).check()
    assert result.verdict == ("undecided" if "tanh" in network else "overflow")


def test_progress_rises_to_one(load):
    shares = []
    load(ABS, "input: [-1..2], output: ..2.001").check(shares.append)
    assert shares == sorted(shares)
    assert 0 <= shares[0] < shares[-1] == 1


def test_hidden_units_are_left_out_for_other_networks(load):
    box = "input: [0..1, 0..1]"
    (mixed,) = load(XNOR, f"{box}, output: 0..1, units: {{both: 0}}").claims
    assert [e.unit.name for e in mixed.on_outputs().expected] == ["y"]
    assert load(XNOR, f"{box}, units: {{both: 0}}").claims[0].on_outputs() is None


@pytest.mark.parametrize(
    ("claim", "message"),
    [
        ("input: [0.., 0..1], output: 1", "needs both ends"),
        ("input: [0..1], output: 1", "needs 2 values"),
        ("input: [0..1, 0..1]", "expects nothing"),
        ("input: [0..1, 0..1], output: 1, timeout: 0", "above 0"),
    ],
)
def test_refused(load, claim, message):
    with pytest.raises(nnspec.SpecError, match=f"spec.yaml:4:.*{message}"):
        load(XNOR, claim)
