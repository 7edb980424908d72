"""Comparisons against arithmetic on Fractions and 120-digit decimals."""

from decimal import Context, Decimal, localcontext
from fractions import Fraction
from itertools import pairwise, product

import numpy as np
import pytest

from nnspec.engine import exact
from nnspec.engine.activations import ACTIVATIONS, LINEAR, RELU, SIGMOID, SOFTMAX, STEP, TANH
from nnspec.engine.compare import lead, leaders, side, winners
from nnspec.engine.layer import Layer, Scaling
from nnspec.engine.network import Network, Trace
from nnspec.engine.quick import quick_pass
from nnspec.engine.truth_table import truth_table

SECOND = np.array([False, True])
STRAIGHT = {
    "linear": lambda z: z,
    "relu": lambda z: max(z, 0),
    "step": lambda z: Fraction(z >= 0),
    "leaky_relu(0.3)": lambda z: max(z, z * Fraction(3, 10)),
    "clip(-1..1)": lambda z: min(max(z, -1), 1),
}
CURVED = {"sigmoid": lambda z: 1 / (1 + (-z).exp()), "tanh": lambda z: 1 - 2 / (1 + (2 * z).exp())}
# Pools of numbers that often tie, cancel or swamp each other.
POOLS = [
    [-2, -1, 0, 1, 2],
    [-0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3, 0.7],
    [-1.7e15, -1, 0, 1, 1.7e15, 1700000000000001],
    [-1e22, -1, -0.1, 0, 1e-20, 1, 1e22, 0.30000000000000004, 0.3],
    [-1e-170, 0, 1e-170, 1 / 3, -1 / 3, 1, 1e40],
]


def network_of(*layers):
    return Network(tuple(Layer(np.array(theta, float), *rest) for theta, *rest in layers))


def scaling(mean, std):
    return Scaling(np.array(mean, float), np.array(std, float))


def on_paper(network, row, number=Fraction, functions=STRAIGHT):
    """z and a of each layer."""
    a, passed = [number(str(x)) for x in row], []
    for layer in network.layers:
        if layer.scaling:
            a = [
                (x - number(str(m))) / number(str(s))
                for x, m, s in zip(a, *layer.scaling, strict=True)
            ]
        z = [
            sum(number(str(w)) * x for w, x in zip(unit, [1, *a], strict=True))
            for unit in layer.theta
        ]
        a = [functions[layer.activation.name](value) for value in z]
        passed.append((z, a))
    return passed


def sign(number):
    return int(number > 0) - int(number < 0)


def awkward_network(rng, inputs, depth):
    pool, layers = POOLS[rng.integers(len(POOLS))], []
    for n, units in pairwise([inputs, *rng.integers(1, 4, depth)]):
        scaled = (
            scaling(rng.choice(pool, n), rng.choice([0.1, 3, -7], n))
            if rng.random() < 0.2
            else None
        )
        layers.append(
            (rng.choice(pool, (units, n + 1)), ACTIVATIONS[rng.choice(list(STRAIGHT))], scaled)
        )
    return network_of(*layers), pool


@pytest.mark.parametrize("seed", range(150))
def test_every_answer_matches_fractions(seed):
    rng = np.random.default_rng(seed)
    network, pool = awkward_network(rng, 3, rng.integers(1, 7))
    x = rng.choice(pool, (20, 3))
    truth = [on_paper(network, row) for row in x]
    trace = network.trace(x)
    assert trace.finite.all()
    for k, layer in enumerate(network.layers):
        for got, errors, part in (
            (trace.z[k], trace.z_error[k], 0),
            (trace.a[k], trace.a_error[k], 1),
        ):
            for row, unit in np.ndindex(got.shape):
                assert (
                    abs(Fraction(str(got[row, unit])) - truth[row][k][part][unit])
                    <= errors[row, unit]
                )
        a = [passed[k][1][0] for passed in truth]
        if layer.activation.jumps:
            assert Network(network.layers[: k + 1])(x)[:, 0].tolist() == a
        for offset in (0.0, 0.1):
            values = np.array([float(value) for value in a]) - offset
            limits = [Fraction(str(value)) + Fraction(str(offset)) for value in values]
            expected = [sign(value - limit) for value, limit in zip(a, limits, strict=True)]
            assert side(network.trace(x), k, 0, values, offset).tolist() == expected
    scores = [z if len(z) > 1 else [0, *z] for z in (passed[-1][0] for passed in truth)]
    if network.sizes[-1] == 1 and network.layers[-1].activation.jumps:
        scores = [[0, 1 if z >= 0 else -1] for _, z in scores]
    first = np.arange(len(scores[0])) == 0
    assert lead(network.trace(x), first).tolist() == [sign(z[0] - max(z[1:])) for z in scores]
    best = [[i for i, value in enumerate(z) if value == max(z)] for z in scores]
    assert [leaders(trace, row).tolist() for row in range(len(x))] == best
    assert winners(network.trace(x)).tolist() == [
        top[0] if len(top) == 1 else len(first) for top in best
    ]
    quick, margin, _ = quick_pass(network, x)
    for row, passed in enumerate(truth):
        assert (
            margin == np.inf or abs(Fraction(quick.a[-1][row, 0]) - passed[-1][1][0]) <= margin / 2
        )


@pytest.mark.parametrize("seed", range(30))
def test_curves_are_told_from_the_nearest_float(seed):
    rng = np.random.default_rng(seed)
    sizes = pairwise([2, *rng.integers(1, 4, rng.integers(1, 6))])
    network = network_of(
        *((rng.normal(size=(m, n + 1)) * 3, rng.choice([SIGMOID, TANH])) for n, m in sizes)
    )
    x = rng.normal(size=(3, 2))
    with localcontext(Context(120)):
        a = [on_paper(network, row, Decimal, CURVED)[-1][1][0] for row in x]
        expected = [sign(value - Decimal(str(float(value)))) for value in a]
    assert side(network.trace(x), -1, 0, np.array(a, float)).tolist() == expected


@pytest.mark.parametrize("page_bits", [3, 16])
@pytest.mark.parametrize("seed", range(25))
def test_truth_tables_match_fractions(seed, page_bits, monkeypatch):
    monkeypatch.setattr("nnspec.engine.truth_table._PAGE_BITS", page_bits)
    network, _ = awkward_network(np.random.default_rng(seed), 6, 1 + seed % 2)
    a = np.array([on_paper(network, row)[-1][1][0] for row in product((0, 1), repeat=6)])
    (answers,) = truth_table(network, -1, 0)
    assert np.unpackbits(answers.not_true).tolist() == (a <= 0.5).tolist()
    assert np.unpackbits(answers.not_false).tolist() == (a >= 0.5).tolist()
    assert not answers.undecided.any()


@pytest.mark.parametrize("time", [1.7e9, 1.7e15, 1.7e18, 1.7e300])
def test_timestamps_that_cancel_leave_the_bias(time):
    network = network_of(([[-1, -1, 1]], STEP))
    assert network([time, time]).tolist() == [0]
    assert network.trace([time, time]).z[0].tolist() == [[-1]]
    assert network_of(([[-1, -1, 1]], LINEAR)).trace([time, time]).a[0].tolist() == [[-1]]


@pytest.mark.parametrize(
    ("g", "z"), [(TANH, 18), (TANH, 30), (SIGMOID, 40), (SIGMOID, 3000), (SIGMOID, 1e300)]
)
def test_a_curve_never_reaches_its_ends(g, z):
    trace = network_of(([[0, 1]], g)).trace([[z], [-z]])
    assert side(trace, -1, 0, 1.0).tolist() == side(trace, -1, 0, 0.99, 0.01).tolist() == [-1, -1]
    assert side(trace, -1, 0, g.low).tolist() == side(trace, -1, 0, -np.inf).tolist() == [1, 1]


def test_softmax_is_exact_only_when_the_sums_are_equal():
    trace = network_of(([[0, 1], [0, 0]], SOFTMAX)).trace([[0], [1e-30], [800]])
    assert side(trace, -1, 0, 0.5).tolist() == [0, 1, 1]
    assert side(trace, -1, slice(None), np.array([1.0, 0.5, 0.0])).tolist() == [
        [-1, 1, 1],
        [-1, -1, 1],
    ]
    assert side(network_of(([[0, 1]], SOFTMAX)).trace([3]), -1, 0, 1.0).tolist() == [0]


def test_a_step_that_is_on_has_the_second_class_and_other_units_tie():
    for g, at_zero in (STEP, 1), (SIGMOID, 0), (LINEAR, 0):
        trace = network_of(([[-0.8, 0.1, 0.7]], g)).trace([[1, 1], [1, 0], [2, 1]])
        assert lead(trace, SECOND).tolist() == [at_zero, -1, 1]


def test_equal_sums_over_sigmoids_tie():
    network = network_of(([[0, 1, 0], [0, 0, 1]], SIGMOID), ([[0, 1, 2], [0, 2, 1]], SOFTMAX))
    assert lead(network.trace([[0.3, 0.3], [0.3, 0.30000000000000004]]), SECOND).tolist() == [0, -1]


def test_what_exact_arithmetic_cannot_tell_is_undecided():
    network = network_of(
        ([[0.3, 1], [-0.3, -1]], SIGMOID), ([[-1, 1, 1]], STEP)
    )  # g(z) + g(−z) − 1
    trace = network.trace([1])
    assert np.isnan([side(trace, -1, 0, 1.0), lead(trace, SECOND)]).all()
    assert trace.a[-1][0, 0] in (0, 1)
    assert np.unpackbits(next(truth_table(network, -1, 0)).undecided)[:2].all()


def test_rows_past_the_limit_on_work_are_undecided(monkeypatch):
    monkeypatch.setattr(exact, "MAX_WORK", 20_000)
    times = 1e18 + 1024 * np.arange(100.0)
    signs = side(network_of(([[-1, -1, 1]], LINEAR)).trace(np.c_[times, times]), -1, 0, 0.0)
    assert 0 < np.isnan(signs).sum() < 100
    assert (signs[~np.isnan(signs)] == -1).all()


def test_common_ties_need_no_exact_arithmetic(monkeypatch):
    monkeypatch.setattr(exact, "MAX_WORK", 0)
    rng = np.random.default_rng(0)
    x, first = rng.normal(size=(100, 2)), rng.normal(size=(3, 3))
    zeros = network_of((np.zeros((3, 3)), SIGMOID), (np.zeros((1, 4)), SIGMOID))
    assert not side(zeros.trace(x), -1, 0, 0.5).any()
    twins = network_of((first, SIGMOID), (np.tile(rng.normal(size=4), (2, 1)), SOFTMAX))
    dead = network_of((first - [99, 0, 0], RELU), (rng.normal(size=(2, 4)) * [0, 1, 1, 1], LINEAR))
    assert not lead(twins.trace(x), SECOND).any()
    assert not lead(dead.trace(x), SECOND).any()
    tenths = np.arange(-500, 500)
    rows = np.c_[tenths / 10, (3 - tenths) / 10]
    assert network_of(([[-0.03, 0.1, 0.1]], STEP))(rows).all()


def test_scalings_stay_exact_when_they_are_composed_or_folded():
    both = scaling([0.1], [3]).then(scaling([0.1], [0.1234567890123])).in_order([0])
    layer = Layer(np.array([[0.0, 1.0]]), LINEAR, both)
    thirds = Layer(np.array([[-1.0, 1.0]]), LINEAR, scaling([0.2], [0.3]))
    assert side(Network((layer,)).trace([0.4]), -1, 0, 0.0).tolist() == [0]
    trace = Network((Layer.side_by_side([layer, thirds]),)).trace([[0.4], [0.5]])
    assert side(trace, -1, slice(None), 0.0).tolist() == [[0, 1], [-1, 0]]


def test_outputs_from_elsewhere_are_taken_as_typed():
    trace = Trace.of_outputs(
        np.zeros((4, 1)), np.array([[0.3], [0.30000000000000004], [np.inf], [0]])
    )
    np.testing.assert_equal(side(trace, -1, 0, 0.1, 0.2), [0, 1, np.nan, -1])
    np.testing.assert_equal(lead(trace.only(slice(1, None)), SECOND), [1, np.nan, 0])
