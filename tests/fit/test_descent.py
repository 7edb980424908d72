from math import inf

import numpy as np
import pytest

import nnspec
from nnspec.engine.activations import ACTIVATIONS, SIGMOID
from nnspec.engine.layer import Layer, Scaling
from nnspec.fit.backward import matrices
from nnspec.fit.descent import Plan, aims, error_and_gradient, train
from nnspec.fit.targets import targets_of
from nnspec.tasks import on_outputs
from tests.fit.plain_training import adam
from tests.notes.pages import ROOT
from tests.notes.results.features import XOR, ring, runs
from tests.notes.working import CORNERS


def shipped(name):
    spec = on_outputs(nnspec.load(ROOT / "specs" / f"{name}.yaml"))
    return spec.network, targets_of(spec)


@pytest.mark.parametrize(
    "g", [g for g in ACTIVATIONS.values() if not g.jumps], ids=lambda g: g.name
)
def test_the_gradient_is_that_of_finite_differences(g):
    rng = np.random.default_rng(1)
    shapes, inner = [(3, 3), (2, 4), (3, 3)], SIGMOID if g.couples else g
    flat, x, low = rng.normal(size=26), rng.normal(size=(2, 9)), rng.normal(size=(3, 9))
    high = low + rng.choice([0, inf], size=low.shape)
    scalings = Scaling(np.array([1.0, -2]), np.array([3, 0.5])), None, None

    def measure(flat):
        layers = list(map(Layer, matrices(flat, shapes), (inner, inner, g), scalings))
        return error_and_gradient(layers, x, low, high)

    slopes = [
        (measure(flat + h)[0] - measure(flat - h)[0]) / 2e-6 for h in 1e-6 * np.eye(len(flat))
    ]
    assert np.abs(slopes).max() > 0.01
    assert measure(flat)[1] == pytest.approx(slopes, rel=1e-5, abs=1e-7)


@pytest.mark.parametrize(
    ("name", "options"), list(zip(["xor", "ring", "xor", "xor"], runs(), strict=True))
)
def test_the_runs_of_the_notes_are_those_of_plain_arithmetic(name, options):
    """The two round differently at every step, so another BLAS would change nothing either."""
    network, targets = shipped(name)
    run = train(network.layers, targets, Plan(steps=200, rate=0.1, **options))
    thetas, errors = adam(network.sizes, *(ring() if name == "ring" else (CORNERS, XOR)), **options)
    assert run.errors == pytest.approx(errors, abs=1e-9)
    for layer, theta in zip(run.layers[-1], thetas, strict=True):
        assert layer.theta == pytest.approx(theta, abs=1e-7)


def test_spare_hidden_units_get_stuck_less_often():
    def stuck(units):
        model = [Layer(np.zeros((units, 3)), SIGMOID), Layer(np.zeros((1, 1 + units)), SIGMOID)]
        return sum(
            train(model, targets, Plan(seed, False, 200, 0.1)).errors[-1] > 0.1
            for seed in range(12)
        )

    targets = shipped("xor")[1]
    assert 2 * stuck(4) < stuck(2)


def test_identical_units_stay_so_in_every_hidden_layer():
    model = [Layer(np.zeros(shape), SIGMOID) for shape in ((7, 3), (5, 8), (1, 6))]
    run = train(model, shipped("ring")[1], Plan(0, True, 300, 0.1))
    assert [len(np.unique(layer.theta, axis=0)) for layer in run.layers[-1]] == [1, 1, 1]
    assert run.errors[-1] < run.errors[0]


@pytest.mark.parametrize(
    ("activation", "expected", "low", "high"),
    [
        ("sigmoid", "output: true", 1, inf),
        ("sigmoid", "output: false", -inf, 0),
        ("sigmoid", "output: 0.9..", 1, inf),
        ("sigmoid", "output: 0.2..0.4", 0.3, 0.3),
        ("sigmoid", "class: a", -inf, 0),
        ("linear", "output: 7", 7, 7),
        ("linear", "output: ..-3", -inf, -3.5),
        ("tanh", "class: b", 0.5, inf),
    ],
)
def test_what_an_output_aims_at(write, activation, expected, low, high):
    layers = f"layers: [{{theta: [0, 1], activation: {activation}}}]"
    spec = nnspec.load(
        write(f"inputs: 1\nclasses: [a, b]\n{layers}\ncases: [{{input: 1, {expected}}}]")
    )
    found = aims(targets_of(spec), spec.network.layers[0].activation)
    assert np.ravel(found) == pytest.approx([low, high])
