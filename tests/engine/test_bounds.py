"""The bounds must hold for the engine's values, and for the true ones, found in 150-digit decimals."""

from decimal import Decimal, localcontext
from itertools import pairwise, product

import numpy as np
import pytest

from nnspec.engine.activations import LINEAR, RELU, SIGMOID, STEP, TANH
from nnspec.engine.layer import Layer, Scaling
from nnspec.engine.network import Network
from nnspec.engine.proof.bounds import NO_UNIT, Bounds, Chain, Sums
from nnspec.engine.proof.lines import Interval, band, image

TRUE = {
    SIGMOID: lambda z: 1 / (1 + (-max(z, Decimal(-9999))).exp()),
    TANH: lambda z: 2 * TRUE[SIGMOID](2 * z) - 1 if abs(z) > 1e-20 else z,
    RELU: lambda z: max(z, Decimal(0)),
    STEP: lambda z: Decimal(z >= 0),
    LINEAR: lambda z: z,
}
each_activation = pytest.mark.parametrize("g", TRUE, ids=lambda g: g.name)


@pytest.fixture(autouse=True)
def precise_and_quiet():
    with localcontext(prec=150), np.errstate(all="ignore"):
        yield


def decimals(array):
    return np.vectorize(Decimal, otypes=[object])(array)


def true_sums(network, x):
    a = decimals(x)
    for layer in network.layers:
        if layer.scaling:
            a = (a - decimals(layer.scaling.mean)) / decimals(layer.scaling.std)
        z = a @ decimals(layer.weight.T) + decimals(layer.bias.T)
        yield z
        a = np.vectorize(TRUE[layer.activation], otypes=[object])(z)


def random_network(rng, g, scale):
    layers = []
    for inputs, units in pairwise([2, *rng.integers(1, 5, size=rng.integers(1, 4)), 2]):
        scaling = Scaling(rng.normal(size=inputs) * 100, rng.uniform(10, 300, inputs))
        theta = rng.normal(size=(units, inputs + 1)) * rng.choice([1, 5, scale])
        activation = g if rng.random() < 0.7 else list(TRUE)[rng.integers(len(TRUE))]
        layers.append(Layer(theta, activation, scaling if rng.random() < 0.2 else None))
    return Network(tuple(layers))


def bounds_of(network, low, high, exact=False):
    unknown = [Interval(-np.inf, np.inf)] * len(network.layers)
    return Bounds(Chain(network), Interval(low[None], high[None]), unknown, lambda: None, exact)


@each_activation
def test_the_lines_and_the_image_enclose_the_activation(g):
    rng = np.random.default_rng(1)
    middle = rng.normal(size=150) * 10.0 ** rng.integers(-9, 3, 150)
    radius = rng.random(150) * 10.0 ** rng.integers(-18, 4, 150)
    z = Interval(middle - radius, middle + radius)
    a = image(g, z, np.zeros(150))
    below, above, flat = band(g, z, a).widened(1e-15 * z.size, 1e-15)
    points = decimals(np.clip(np.linspace(*z, 41), *z))
    true = np.vectorize(TRUE[g], otypes=[object])(points)
    assert ((decimals(a.low) <= true) & (true <= decimals(a.high))).all()
    for slope in (below.slope, flat):
        assert (decimals(slope) * points + decimals(below.intercept) <= true).all()
    assert (decimals(above.slope) * points + decimals(above.intercept) >= true).all()


@each_activation
@pytest.mark.parametrize("scale", [1e-9, 1, 1e9])
def test_bounds_hold_for_true_and_computed_sums(g, scale):
    rng = np.random.default_rng(2)
    for _ in range(25):
        network = random_network(rng, g, scale)
        low = rng.normal(size=2)
        high = low + rng.choice([0, 1e-15, 1e-6, 0.1, 3])
        x = np.vstack([list(product(*zip(low, high, strict=True))), rng.uniform(low, high, (8, 2))])
        bounds, trace = bounds_of(network, low, high, exact=rng.random() < 0.5), network.trace(x)
        for k, true in enumerate(true_sums(network, x)):
            for z in (true, decimals(trace.z[k])):
                assert ((decimals(bounds.z[k].low) <= z) & (z <= decimals(bounds.z[k].high))).all()
            assert (trace.z_error[k] <= bounds.z_error[k]).all()
        sums = Sums(k, np.zeros(3, int), np.array([0, NO_UNIT, 0]), np.array([NO_UNIT, 1, 1]))
        for z, flat in product((true, decimals(trace.z[k])), (False, True)):
            assert (decimals(bounds.least(sums, flat)) <= np.c_[z[:, 0], -z[:, 1], z[:, 0] - z[:, 1]]).all()


def test_a_step_may_fire_within_rounding_error_of_zero_but_is_sure_to_only_from_zero():
    z = np.array([-2e-15, -1e-15, 0])
    low, high = image(STEP, Interval(z, z), np.full(3, 1e-15))
    assert (low.tolist(), high.tolist()) == ([0, 0, 1], [0, 1, 1])


def test_tracing_back_sees_what_cancels():
    """relu(x + 2) − relu(x + 3) is −1 throughout −1..1, where interval arithmetic says −3..1."""
    network = Network((Layer(np.array([[2.0, 1], [3, 1]]), RELU), Layer(np.array([[0.0, 1, -1]]), LINEAR)))
    sums = Sums(1, np.array([0, 0]), np.array([0, NO_UNIT]), np.array([NO_UNIT, 0]))
    assert bounds_of(network, np.array([-1.0]), np.array([1.0])).least(sums) == pytest.approx([-1, 1], 1e-12)


def test_a_sum_that_some_order_of_addition_rounds_keeps_its_margin():
    """(1e16 + 1) − 1e16 is 0 in floats and 1 on paper."""
    network = Network((Layer(np.array([[0, 1e16, 1, -1e16]]), LINEAR),))
    low, high = bounds_of(network, np.ones(3), np.ones(3), exact=True).z[0]
    assert low <= 0
    assert high >= 1
