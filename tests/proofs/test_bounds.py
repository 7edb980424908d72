"""Every bound must hold for the values on paper, which the engine's exact arithmetic gives."""

from fractions import Fraction
from itertools import pairwise, product

import numpy as np
import pytest

from nnspec.engine.activations import ACTIVATIONS, LINEAR, RELU, Interval
from nnspec.engine.layer import Layer, Scaling
from nnspec.engine.network import Network
from nnspec.proofs.prover.bounds import Bounds, Sums
from nnspec.proofs.prover.branch_tree import Tree
from nnspec.proofs.prover.chain import NO_UNIT, Chain
from nnspec.proofs.prover.empty_cells import search_cells
from nnspec.proofs.prover.exact_sums import Stage, sharpen
from nnspec.proofs.prover.goals import Goal
from nnspec.proofs.prover.relaxation import Band

HIDDEN = [g for g in ACTIVATIONS.values() if not g.couples]
every = pytest.mark.parametrize("g", HIDDEN, ids=lambda g: g.name)
fractions = np.vectorize(lambda number: Fraction(str(number)), otypes=[object])
PLUS, MINUS = np.array([0, NO_UNIT, 0]), np.array([NO_UNIT, 1, 1])


@pytest.fixture(autouse=True)
def _quiet():
    with np.errstate(all="ignore"):
        yield


def random_network(rng, g, scale):
    layers = []
    for inputs, units in pairwise([2, *rng.integers(1, 5, size=rng.integers(1, 3)), 2]):
        scaling = Scaling(rng.normal(size=inputs) * 100, rng.uniform(10, 300, inputs))
        theta = rng.normal(size=(units, inputs + 1)) * rng.choice([1, 5, scale])
        activation = g if rng.random() < 0.8 else rng.choice(HIDDEN)
        layers.append(Layer(theta, activation, scaling if rng.random() < 0.2 else None))
    return Network(tuple(layers))


def bounds_of(network, low, high, known=(), **options):
    bounds = Bounds(Chain(network, lambda: None), Interval(low[None], high[None]), **options)
    for k, layer in enumerate(network.layers):
        unknown = Interval(*np.full((2, 1, layer.units), [[[-np.inf]], [[np.inf]]]))
        bounds.add_layer(known[k] if k < len(known) else unknown)
    return bounds


def on_paper(network, x):
    done = list(network.trace(x).work_out(np.arange(len(x))))
    assert done
    return [passed for _, passed in done]


def after_splits(bounds, rounds):
    """Tuned and branched bounds on z1, −z2 and z1 − z2 of the last layer."""
    goal = Goal.at_least(len(bounds.z) - 1, PLUS, MINUS, np.full((3, 1), np.inf))
    tree = Tree(bounds, goal, np.zeros(3, int))
    list(tree.start(np.full((3, 1), -np.inf)))
    for _ in range(rounds):
        list(tree.split(np.ones(3, bool), 8))
    return tree.lowest()


@every
def test_the_lines_enclose_the_activation(g):
    rng = np.random.default_rng(1)
    middle = rng.normal(size=24) * 10.0 ** rng.integers(-9, 3, 24)
    radius = rng.random(24) * 10.0 ** rng.integers(-18, 4, 24)
    z = Interval(middle - radius, middle + radius)
    band, points = Band.of(g, z, 4e-15 * z.size), fractions(np.clip(np.linspace(*z, 5), *z))
    true = np.vectorize(g.precisely, otypes=[object])(points)
    low, high = map(fractions, g.image(z))
    assert ((low <= true) & (true <= high)).all()
    for low_slope, low, high_slope, high in (
        map(fractions, lines) for lines in (band, band.flat(g, z))
    ):
        assert ((low_slope * points + low <= true) & (true <= high_slope * points + high)).all()


@every
def test_bounds_hold_on_paper_where_only_rounding_could_break_them(g):
    rng = np.random.default_rng(2)
    for scale, width in product([1e-9, 1e9], [0, 1e-15, 1e-7, 2]):
        network, low = random_network(rng, g, scale), rng.normal(size=2)
        bounds = bounds_of(network, low, low + width, exact=rng.random() < 0.5)
        sums = Sums(len(bounds.z) - 1, np.zeros(3, int), PLUS, MINUS)
        least = np.maximum(bounds.least(sums, bounds.bands)[0], after_splits(bounds, 1))
        for passed in on_paper(
            network, np.array(list(product(*zip(low, low + width, strict=True))))
        ):
            for z, values in zip(bounds.z, passed, strict=True):
                lowest, highest = np.array(values.z).T
                assert ((fractions(z.low) <= highest) & (lowest <= fractions(z.high))).all()
            assert (fractions(least) <= [highest[0], -lowest[1], highest[0] - lowest[1]]).all()


@every
def test_branching_closes_in_on_the_true_least_from_below(g):
    rng = np.random.default_rng(3)
    network = Network(
        tuple(Layer(rng.normal(size=(m, n + 1)) * 2, g) for n, m in pairwise([2, 4, 3, 2]))
    )
    z = network.trace(np.array(list(product(np.linspace(-1, 1, 81), repeat=2)))).z[-1]
    true = np.min([z[:, 0], -z[:, 1], z[:, 0] - z[:, 1]], axis=1)
    bounds = bounds_of(network, -np.ones(2), np.ones(2))
    plain, branched = (
        bounds.least(Sums(2, np.zeros(3, int), PLUS, MINUS), bounds.bands)[0],
        after_splits(bounds, 10),
    )
    assert (branched <= true).all()
    assert g.jumps or (true - branched).sum() <= 0.3 * (true - plain).sum() + 1e-9


def test_tracing_back_sees_what_cancels():
    """relu(x + 2) − relu(x + 3) is −1 throughout −1..1, where interval arithmetic says −3..1."""
    network = Network(
        (Layer(np.array([[2.0, 1], [3, 1]]), RELU), Layer(np.array([[0.0, 1, -1]]), LINEAR))
    )
    sums = Sums(1, np.array([0, 0]), np.array([0, NO_UNIT]), np.array([NO_UNIT, 0]))
    bounds = bounds_of(network, np.array([-1.0]), np.array([1.0]))
    assert bounds.least(sums, bounds.bands)[0] == pytest.approx([-1, 1], 1e-12)


@pytest.mark.parametrize(
    ("most", "is_empty"), [(0.9, True), (0.999, True), (1, False), (1.2, False)]
)
def test_a_cell_is_empty_only_if_no_input_is_left(most, is_empty):
    """x1 ≥ 0.5, x2 ≥ 0.5 and x1 + x2 ≤ most."""
    hidden = Layer(np.array([[-0.5, 1, 0], [-0.5, 0, 1], [-most, 1, 1]]), RELU)
    cuts = Interval(np.array([[0, 0, -np.inf]]), np.array([[np.inf, np.inf, 0]]))
    network = Network((hidden, Layer(np.ones((1, 4)), LINEAR)))
    bounds = bounds_of(network, np.zeros(2), np.ones(2), [cuts], has_cuts=True)
    (found,), (x,) = search_cells(bounds, np.zeros(1, int), 1)
    assert found == is_empty
    assert is_empty or (x.min() > 0.499 and x.sum() < most + 0.001)


@pytest.mark.parametrize("seed", range(10))
def test_a_first_layer_of_short_decimals_gets_its_exact_range(seed):
    rng = np.random.default_rng(seed)
    layer = Layer(rng.uniform(-40, 40, (4, 3)).round(2), LINEAR)
    low, high = np.sort(rng.uniform(-1, 1, (2, 2)).round(2), axis=0)
    corners = fractions([[1, *corner] for corner in product(*zip(low, high, strict=True))])
    sums = corners @ fractions(layer.theta).T
    least, most = sums.min(axis=0), sums.max(axis=0)

    z = Interval(least.astype(float)[None] - 1e-12, most.astype(float)[None] + 1e-12)
    sharpen([Stage(layer, Interval(low[None], high[None]), None)], z)
    assert list(fractions(z.low[0])) == list(least)
    assert list(fractions(z.high[0])) == list(most)
