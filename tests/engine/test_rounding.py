from itertools import pairwise

import numpy as np
import pytest

from nnspec.engine import exact
from nnspec.engine.activations import ACTIVATIONS, LINEAR, RELU, SOFTMAX, STEP, TANH
from nnspec.engine.compare import side, winners
from nnspec.engine.layer import Layer, Scaling
from nnspec.engine.network import Network
from nnspec.engine.quick import quick_pass


def random_layers(rng, sizes, g):
    return [Layer(rng.normal(size=(m, n + 1)) * (2 / n) ** 0.5, g) for n, m in pairwise(sizes)]


@pytest.mark.parametrize("g", [RELU, TANH])
def test_a_deep_network_is_decided_without_exact_arithmetic(g, monkeypatch):
    monkeypatch.setattr(exact, "MAX_WORK", 0)
    rng = np.random.default_rng(0)
    network = Network((*random_layers(rng, [64] * 40, g), *random_layers(rng, [64, 10], LINEAR)))
    x = rng.normal(size=(50, 64))
    trace, outputs = network.trace(x), network(x)
    assert (side(trace, -1, 0, outputs[:, 0], 1e-7) == -1).all()
    assert (winners(trace) == outputs.argmax(axis=1)).all()
    assert quick_pass(network, x).margin < 1e-5


@pytest.mark.parametrize("gain", [0.1, 1, 3])
@pytest.mark.parametrize("signs", [[1] * 16, [1, -1] * 8])
@pytest.mark.parametrize("g", [LINEAR, RELU])
def test_an_early_error_is_followed_through_layers_that_all_magnify_it(g, signs, gain):
    """The first sum is 0 on paper but not in floats, and so is every later one."""
    first = Layer(np.outer(signs, [0, 1, 1, -1]).astype(float), g, Scaling(np.zeros(3), np.ones(3)))
    later = Layer(np.c_[np.zeros(16), gain * np.outer(signs, signs)], g)
    network = Network((first, *[later] * 12))
    x = np.tile([0.1, 0.2, 0.3], (20, 1))
    trace, quick = network.trace(x), quick_pass(network, x)
    assert quick.trace.a[-1][0, 0] > 0
    assert (abs(trace.a[-1]) <= trace.a_error[-1]).all()
    assert quick.trace.a[-1].max() < quick.margin
    assert not side(trace, -1, 0, 0.0).any()


def test_a_step_after_many_layers_sees_what_cancelled_in_the_first():
    same = Layer(np.array([[0.0, 1.0]]), LINEAR)
    network = Network(
        (Layer(np.array([[-1.0, -1, 1]]), LINEAR), *[same] * 8, Layer(same.theta, STEP))
    )
    assert not network(np.full((20, 2), 1.7e18)).any()


@pytest.mark.parametrize("name", ["relu", "tanh", "sigmoid", "linear"])
@pytest.mark.parametrize("scale", [1e-6, 1, 1e6])
@pytest.mark.parametrize("last", [LINEAR, SOFTMAX])
def test_float32_lies_within_its_estimate(name, scale, last):
    rng = np.random.default_rng(0)
    first, second = random_layers(rng, [30, 40, 20], ACTIVATIONS[name])
    scaling = Scaling(np.full(30, 10 * scale), np.full(30, scale))
    output = Layer(rng.normal(size=(3, 21)) * (scale if last == LINEAR else 1), last)
    network = Network((Layer(first.theta, first.activation, scaling), second, output))
    x = (10 + rng.normal(size=(2000, 30))) * scale
    a = (x.T.astype(np.float32) - np.float32(10 * scale)) / np.float32(scale)
    for layer in network.layers:
        a = layer.activation.apply(
            layer.weight.astype(np.float32) @ a + layer.bias.astype(np.float32)
        )
    assert a.dtype == np.float32
    share = abs(a.T - network(x)) / network.trace(x).float32_error
    assert 0.001 < share.max() < 1


def test_float32_does_not_excuse_a_missing_bias_or_a_flipped_step():
    assert Network((Layer(np.array([[9.0, 1]]), LINEAR),)).trace([1e6]).float32_error < 2
    assert Network((Layer(np.array([[-1.0, 1]]), STEP),)).trace([1]).float32_error == 0
