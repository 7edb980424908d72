"""Attempts to get a false claim proved. The oracles are exact fractions and dense sampling."""

import tracemalloc
from decimal import Decimal
from fractions import Fraction
from itertools import count, pairwise, product
from math import inf, nextafter
from types import SimpleNamespace

import numpy as np
import pytest

from nnspec.claims.expectations import MET, OUTPUT, Unit, Wins, Within, judge, near
from nnspec.engine.activations import ACTIVATIONS, LINEAR, RELU, SIGMOID, SOFTMAX, STEP, TANH
from nnspec.engine.layer import Layer, Scaling
from nnspec.engine.network import Network
from nnspec.proofs import proving, ranges
from nnspec.proofs.prover import goals
from nnspec.proofs.prover.proof import Proof

Y = Unit("y", OUTPUT, 0)
fractions = np.vectorize(lambda number: Fraction(str(number)), otypes=[object])


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Time is counted in looks at the clock, so the verdicts are the same on any machine."""
    monkeypatch.setattr(proving, "time", SimpleNamespace(monotonic=count().__next__))


def check(network, low, high, expectation, looks=500):
    box = np.array([low, high], dtype=float)
    return ranges.Range("", None, "", None, (expectation,), *box, looks).check(network)


def all_hold(expected, trace):
    return judge(expected, trace) == MET


def network_of(*layers):
    return Network(tuple(Layer(np.array(theta, dtype=float), g) for theta, g in layers))


def corners(low, high):
    return np.array(list(product(*zip(low, high, strict=True))))


@pytest.mark.parametrize("odds", [1e9, 1e-9], ids=["halving", "branching"])
@pytest.mark.parametrize("name", ACTIVATIONS)
def test_random_networks_against_dense_sampling(monkeypatch, name, odds):
    rng, verdicts, last = np.random.default_rng(3), [], ACTIVATIONS[name]
    hidden = RELU if last.couples else last
    monkeypatch.setattr(Proof, "_odds", lambda _: odds)
    # With no counterexample to stop it, only the bounds stand between a false claim and a proof.
    monkeypatch.setattr(ranges.Range, "_failure", lambda *_: None)
    thetas = [rng.normal(size=(m, n + 1)) * 2 for n, m in pairwise([2, 5, 4, 3])]
    network = network_of(*zip(thetas, [hidden, hidden, last], strict=True))
    low = rng.normal(size=2)
    high = low + rng.random(2)
    trace = network.trace(np.vstack([corners(low, high), rng.uniform(low, high, (5000, 2))]))
    claims = [Wins(("a", "b", "c"), np.arange(3) != rng.integers(3))]
    for unit in (Y, Unit("h", 1, 2)):
        a = trace.a[unit.layer][:, unit.position]
        for room in (-1e-6, 0.05):
            claims += [Within(unit, a.min() - room, inf), Within(unit, -inf, a.max() + room)]
        claims.append(near(unit, (a.min() + a.max()) / 2, np.ptp(a) / 2, ""))
    for claim in claims:
        result, holds = check(network, low, high, claim, looks=120), claim.margin(trace) >= 0
        assert result.verdict != "holds" or holds.all()
        assert result.proved <= holds.mean() + 0.03
        verdicts += [result.verdict] * bool(holds.all())
    assert verdicts.count("holds") >= len(verdicts) / 2


@pytest.mark.parametrize("scale", [1e-30, 1e-9, 1, 1e3, 1e9, 1e30])
@pytest.mark.parametrize("depth", [1, 2, 3])
def test_a_claim_false_by_one_rounding_step_is_never_proved(scale, depth):
    rng = np.random.default_rng(4)
    for _ in range(6):
        # ReLU with positive weights after it is convex, so the true maximum is at a corner.
        thetas = [rng.normal(size=(m, n + 1)) for n, m in pairwise([2, *[3] * (depth - 1), 1])]
        thetas[1:] = map(abs, thetas[1:])
        network = network_of(
            *((theta, RELU) for theta in thetas[:-1]), (thetas[-1] * scale, LINEAR)
        )
        low, high = np.sort(rng.normal(size=(2, 2)), axis=0)
        high = low if rng.random() < 0.2 else high
        a = fractions(corners(low, high))
        for layer in network.layers:
            z = a @ fractions(layer.weight.T) + fractions(layer.bias.T)
            a = np.maximum(z, 0)
        most = z.max()
        end = float(most) if Fraction(str(float(most))) < most else nextafter(float(most), -inf)
        assert check(network, low, high, Within(Y, -inf, end), looks=200).verdict != "holds"
        assert (
            check(network, low, high, Within(Y, -inf, end + 1e-9 * scale), 5000).verdict == "holds"
        )


@pytest.mark.parametrize("g", [SIGMOID, TANH, SOFTMAX], ids=lambda g: g.name)
def test_a_curve_that_misses_by_one_rounding_step_is_never_proved(g):
    for z in range(-12, 13):
        network = network_of(([[0, 1], [0, 0]], g))
        true = 1 - 2 / (1 + Decimal(2 * z).exp()) if g is TANH else 1 / (1 + Decimal(-z).exp())
        below = float(true) if Decimal(str(float(true))) < true else nextafter(float(true), -inf)
        above = float(true) if Decimal(str(float(true))) > true else nextafter(float(true), inf)
        assert check(network, [z], [z], Within(Y, -inf, below)).verdict != "holds"
        assert check(network, [z], [z], Within(Y, above, inf)).verdict != "holds"
        assert check(network, [z], [z], Within(Y, below - 1e-11, above + 1e-11)).verdict == "holds"


@pytest.mark.parametrize("name", ["softmax", "log_softmax"])
@pytest.mark.parametrize("base", [100, 10**6, 10**9])
def test_odds_are_those_of_the_decimals_and_not_of_their_floats(monkeypatch, name, base):
    monkeypatch.setattr(ranges.Range, "_failure", lambda *_: None)
    for lead in map(Decimal, ("0.1", "0.2", "0.3", "0.4")):
        network = network_of(([[base + lead, 1], [base, 0]], ACTIVATIONS[name]))
        chance = 1 / (1 + (-lead).exp())
        true = float(chance if name == "softmax" else chance.ln())
        assert check(network, [0], [0], Within(Y, true + 1e-15, inf)).verdict != "holds"
        assert check(network, [0], [0], Within(Y, -inf, true - 1e-15)).verdict != "holds"
        assert check(network, [0], [0], Within(Y, true - 1e-5, true + 1e-5)).verdict == "holds"


def test_a_weight_that_scaling_rounds_to_zero_still_counts():
    layer = Layer(np.array([[0, 1e-200]]), LINEAR, Scaling(np.zeros(1), np.array([1e200])))
    assert check(Network((layer,)), [0], [1e300], Within(Y, -inf, 1e-110)).verdict == "refuted"


@pytest.mark.parametrize("odd", [0, 99])
def test_no_clause_is_lost_when_a_goal_is_divided(monkeypatch, odd):
    """One of 100 units may lead by 1, which gives it e / (e + 99) = 0.0267."""
    monkeypatch.setattr(ranges.Range, "_failure", lambda *_: None)
    network = network_of((np.c_[np.zeros(100), np.arange(100) == odd], SOFTMAX))
    for most_sums in (150, 700):
        monkeypatch.setattr(goals, "_MAX_SUMS", most_sums)
        for end in (0.0267, 0.0268):
            claims = tuple(Within(Unit("y", OUTPUT, i), 0, end) for i in range(100))
            result = ranges.Range("", None, "", None, claims, np.zeros(1), np.ones(1), 600).check(
                network
            )
            assert (result.verdict == "holds") == (end == 0.0268)
        network_with_lead = network_of(
            (np.c_[np.arange(100) // 10 == 5, np.arange(100) == odd], SOFTMAX)
        )
        claim = Wins(tuple(map(str, range(100))), np.arange(100) // 10 == 5)
        for high in (0.99, 1):
            assert (check(network_with_lead, [0], [high], claim).verdict == "holds") == (high < 1)


def test_memory_does_not_grow_with_the_square_of_a_softmax():
    """The rivals of each of 3,000 units would take 72 MB."""
    network = network_of((np.random.default_rng(0).normal(size=(3000, 2)), SOFTMAX))
    claims = tuple(Within(Unit("y", OUTPUT, i), 0, 0.1) for i in range(3000))
    tracemalloc.start()
    ranges.Range("", None, "", None, claims, np.zeros(1), np.ones(1), 20).check(network)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 30e6


@pytest.mark.parametrize("g", [LINEAR, RELU, SIGMOID, TANH, STEP], ids=lambda g: g.name)
def test_a_limit_met_exactly_in_decimals_is_proved_and_passes_as_a_case(g):
    rng = np.random.default_rng(5)
    for _ in range(40):
        n = rng.integers(1, 4)
        weight, low, mean = fractions(rng.integers(-99, 100, (3, n))) / 10
        high, std = low + Fraction(3, 10), Fraction(rng.choice(["0.2", "0.5", "4"]))
        scaling = (
            Scaling(mean.astype(float), np.full(n, float(std))) if rng.random() < 0.5 else None
        )
        x = np.where(weight > 0, low, high)
        lowest = Fraction(int(rng.integers(50)), 10) if g in (LINEAR, RELU) else 0
        bias = lowest - weight @ ((x - mean) / std if scaling else x)
        network = Network((Layer(np.array([[bias, *weight]], dtype=float), g, scaling),))
        end = {SIGMOID: 0.5, STEP: 1}.get(g, float(lowest))
        assert check(network, low, high, Within(Y, end, inf)).verdict == "holds"
        assert all_hold((Within(Y, end, inf),), network.trace(corners(low, high))).all()
        assert check(network, low, high, Within(Y, nextafter(end, inf), inf), 60).verdict != "holds"


@pytest.mark.parametrize("hidden", [LINEAR, RELU], ids=lambda g: g.name)
@pytest.mark.parametrize("last", [LINEAR, STEP], ids=lambda g: g.name)
def test_a_limit_met_exactly_through_hidden_layers(hidden, last):
    rng, proved = np.random.default_rng(8), 0
    for _ in range(30):
        sizes = rng.integers(1, 4, size=rng.integers(2, 4))
        thetas = [
            fractions(rng.integers(-30, 31, (m, n + 1))) / 10 for n, m in pairwise([*sizes, 1])
        ]
        low = fractions(rng.integers(-30, 31, sizes[0])) / 10
        high = low + Fraction(int(rng.integers(3)), 10)
        a = x = np.array(list(product(*zip(low, (low + high) / 2, high, strict=True))))
        for theta in thetas:
            z = a @ theta[:, 1:].T + theta[:, 0]
            a = np.maximum(z, 0) if hidden is RELU else z
        thetas[-1][0, 0] -= z.min()
        network = network_of(*((theta, hidden) for theta in thetas[:-1]), (thetas[-1], last))
        claim = Within(Y, float(last is STEP), inf)
        if check(network, low, high, claim, looks=150).verdict == "holds":
            proved += 1
            nearby = x.astype(float) * (1 + rng.integers(-4, 5, (20, *x.shape)) * 2e-16)
            points = np.clip(np.vstack(nearby), low.astype(float), high.astype(float))
            assert all_hold((claim,), network.trace(points)).all()
        assert (
            check(network, low, high, Within(Y, nextafter(claim.low, inf), inf), 70).verdict
            != "holds"
        )
    assert proved >= 25


@pytest.mark.parametrize("g", [RELU, STEP, SIGMOID], ids=lambda g: g.name)
@pytest.mark.parametrize("inputs", [1, 2, 3])
def test_a_counterexample_in_a_trillionth_of_the_box_is_found(g, inputs):
    centre, radius = np.random.default_rng(6).random(inputs), 1e-12 ** (1 / inputs) / 2
    # Each unit turns on beyond one face of a tiny cube, so the output is above 0 only inside it.
    faces = np.vstack([np.c_[-centre, np.eye(inputs)], np.c_[centre, -np.eye(inputs)]]) / radius
    faces[:, 0] -= 1
    network = network_of((faces * 20, g), ([[0.5, *[-1] * len(faces)]], LINEAR))
    result = check(network, [0] * inputs, [1] * inputs, Within(Y, -inf, 0), looks=5000)
    assert result.verdict == "refuted"
    assert (abs(result.rows[0].input - centre) < 1.1 * radius).all()


def test_a_counterexample_is_found_among_hundreds_of_inputs():
    """Only inputs near one corner fail, and sampling never comes close to it."""
    signs = np.random.default_rng(7).choice([-1, 1], 300)
    network = network_of(([[0, *signs / 300]], TANH), ([[0.7, 0], [0, 1]], SOFTMAX))
    result = check(network, [-1] * 300, [1] * 300, Wins(("a", "b"), np.array([True, False])))
    assert result.verdict == "refuted"
    assert np.tanh(result.rows[0].input @ signs / 300) >= 0.7
