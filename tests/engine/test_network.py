import math
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from threadpoolctl import threadpool_info

from nnspec.engine.activations import ACTIVATIONS, SIGMOID, STEP
from nnspec.engine.layer import Layer, Scaling
from nnspec.engine.network import Network

BY_HAND = {
    "sigmoid": lambda z: [1 / (1 + math.exp(-v)) for v in z],
    "tanh": lambda z: [math.tanh(v) for v in z],
    "relu": lambda z: [max(v, 0) for v in z],
    "softmax": lambda z: [math.exp(v) / sum(map(math.exp, z)) for v in z],
    "step": lambda z: [float(v >= 0) for v in z],
    "linear": lambda z: z,
}


def network_of(*thetas, activation=SIGMOID):
    return Network(tuple(Layer(np.array(theta, float), activation) for theta in thetas))


@pytest.mark.parametrize("seed", range(40))
def test_agrees_with_plain_python(seed):
    rng = np.random.default_rng(seed)
    layers = []
    for inputs, units in pairwise(rng.integers(1, 6, rng.integers(2, 6))):
        scaling = (
            Scaling(rng.normal(size=inputs), rng.uniform(1, 2, inputs))
            if rng.random() < 0.3
            else None
        )
        layers.append(
            Layer(
                rng.normal(size=(units, inputs + 1)),
                ACTIVATIONS[rng.choice(list(BY_HAND))],
                scaling,
            )
        )
    network = Network(tuple(layers))
    x = rng.normal(size=(4, network.sizes[0]))
    trace = network.trace(x)
    for row, a in enumerate(x.tolist()):
        for j, layer in enumerate(layers):
            if layer.scaling:
                a = [(v - mean) / std for v, mean, std in zip(a, *layer.scaling, strict=True)]
            z = [
                math.fsum(w * v for w, v in zip(unit, [1, *a], strict=True)) for unit in layer.theta
            ]
            a = BY_HAND[layer.activation.name](z)
            assert trace.z[j][row] == pytest.approx(z, abs=1e-12)
            assert trace.a[j][row] == pytest.approx(a, abs=1e-12)
        assert network(x)[row] == pytest.approx(a, abs=1e-12)
        assert network(x[row]) == pytest.approx(a, abs=1e-12)


@pytest.mark.parametrize("name", ACTIVATIONS)
def test_huge_weights_raise_no_warning(name):
    network = network_of([[0, 1e300], [0, -1e300]], activation=ACTIVATIONS[name])
    assert np.isfinite(network([[1], [-1]])).all()
    assert network.trace([[1], [1e300]]).finite.tolist() == [True, False]


def test_sigmoid_keeps_its_digits_near_zero():
    assert network_of([[-30, 0]])([0])[0] == pytest.approx(math.exp(-30), rel=1e-12, abs=0)


def test_step_is_on_wherever_the_sum_is_zero_on_paper():
    for a in range(1, 30):
        for b in range(1, 30):
            assert network_of([[-(a + b) / 10, a / 10, b / 10]], activation=STEP)([1, 1]) == [1]


def test_step_is_off_just_below_zero_and_keeps_nan():
    network = network_of([[-1, 1]], activation=STEP)
    np.testing.assert_equal(network([[1 - 1e-12], [np.nan]]), [[0], [np.nan]])


def test_shapes():
    network = network_of([[0, 1, 1]])
    assert [network(np.zeros(shape)).shape for shape in [(2,), (1, 2), (0, 2)]] == [
        (1,),
        (1, 1),
        (0, 1),
    ]
    with pytest.raises(ValueError, match=r"\(rows, 2\).*\(2, 3\)"):
        network(np.zeros((2, 3)))


def test_many_rows_take_flat_memory_and_leave_the_input_alone():
    rng = np.random.default_rng(0)
    first, second, x = (
        rng.normal(size=(500, 3)),
        rng.normal(size=(1, 501)) / 20,
        rng.normal(size=(50_001, 2)),
    )
    before = x.copy()
    tracemalloc.start()
    outputs = network_of(first, second)(x)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20e6  # the hidden layer alone would be 200 MB
    np.testing.assert_array_equal(x, before)
    hidden = 1 / (1 + np.exp(-(x[::100] @ first[:, 1:].T + first[:, 0])))
    np.testing.assert_allclose(
        outputs[::100, 0], 1 / (1 + np.exp(-(hidden @ second[0, 1:] + second[0, 0])))
    )


def test_callers_on_several_threads_leave_blas_as_it_was():
    network, before = network_of(np.zeros((300, 3))), threadpool_info()
    with ThreadPoolExecutor(4) as pool:
        assert all((outputs == 0.5).all() for outputs in pool.map(network, np.ones((16, 2000, 2))))
    assert threadpool_info() == before


@pytest.mark.parametrize(("weight_unit", "input_unit"), [(16, 1), (2, 16), (10, 1), (1, 10)])
@pytest.mark.parametrize("seed", range(5))
def test_steps_flip_where_they_do_on_paper(seed, weight_unit, input_unit):
    """Small numbers make many sums exactly 0. Floats add sixteenths exactly, but not tenths."""
    rng = np.random.default_rng(seed)
    thetas = [rng.integers(-3, 4, shape) for shape in ((6, 4), (4, 7))]
    x = rng.integers(-3, 4, (200, 3))
    a = x * Fraction(1, input_unit)
    for theta in thetas:
        a = (np.c_[np.ones(len(x), int), a] @ theta.T >= 0).astype(int)
    network = network_of(*(theta / weight_unit for theta in thetas), activation=STEP)
    assert (network(x / input_unit) == a).all()
