"""`rises` and `falls`. The oracles are slopes worked out on paper, and dense sampling."""

from itertools import count, pairwise
from types import SimpleNamespace

import numpy as np
import pytest

import nnspec
from nnspec.claims.expectations import OUTPUT, Unit
from nnspec.engine.activations import ACTIVATIONS, LINEAR, RELU
from nnspec.engine.layer import Layer
from nnspec.engine.network import Network
from nnspec.proofs import proving
from nnspec.proofs.monotony import Monotony


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Time is counted in looks at the clock, so the verdicts are the same on any machine."""
    monkeypatch.setattr(proving, "time", SimpleNamespace(monotonic=count().__next__))


def layers(*pairs):
    return "[" + ", ".join(f"{{theta: {theta}, activation: '{g}'}}" for theta, g in pairs) + "]"


def two(hidden, g, output, last="linear"):
    return layers((hidden, g), (output, last))


@pytest.fixture
def load(write):
    def load(network, claim, box="0..1, 0..1"):
        entry = f"{{input: [{box}], timeout: 3000, {claim}}}"
        text = f"inputs: [a, b]\nlayers: {network}\nranges: [{entry}]"
        return nnspec.load(write(text))

    return load


RACE = layers(([[0, 2, 0], [0, 1, 1], [0, 3, 0]], "softmax"))


@pytest.mark.parametrize(
    ("network", "claim"),
    [
        (layers(([0, 1, -1], "sigmoid")), "rises: a, falls: b"),
        (layers(([-1, 1, 1], "step")), "rises: [a, b]"),
        (layers(([0, 1, 0], "linear")), "rises: [a, b], falls: b"),
        (layers(([-2, -1, 0], "relu")), "rises: a"),
        (layers(([-3, 1, -1], "gelu")), "falls: a, rises: b"),
        (layers(([-50, 48, 0], "gelu")), "falls: a"),  # the slope is far below its own rounding
        (layers(([-50, 48, 0], "silu")), "falls: a"),
        (layers(([9000, 1, 0], "sigmoid")), "rises: a"),
        # Slopes of exactly 0: every unit off, and terms that cancel.
        (two([[-0.5, 1, 0], [-0.7, 1, 1]], "relu", [0, 0.123456789012, 2]), "rises: [a, b]"),
        (two([[-0.2, 1, 0], [-0.6, 1, 0]], "relu", [0, 1, -1]), "rises: a"),
        (two([[1, 0.1, 0], [1, 0.2, 0], [-0.1, 0.3, 0]], "relu", [0, 1, 1, -1]), "rises: a"),
        (two([[0, 1, -1], [0, 1, 1]], "relu", [0, -0.5, 0.5]), "rises: b"),
        (two([[-0.5, 1, 1], [-1.5, 1, 1]], "step", [-0.5, 1, 1], "step"), "rises: [a, b]"),
        # The second unit is on only where the first is.
        (two([[-0.5, 1, 1], [-0.501, 1, 1]], "relu", [0, 1, -0.9]), "rises: a"),
        (RACE, "of: y3, rises: a, falls: b"),
        (RACE.replace("softmax", "log_softmax"), "of: y2, rises: b, falls: a"),
    ],
)
def test_proved(load, network, claim):
    (result,) = load(network, claim).check()
    assert (result.verdict, result.proved, result.rows) == ("holds", 1, ())


@pytest.mark.parametrize("theta", ["[0, 1, -1]", "[[0, -1, 1], [0, 1, -1]]"])
@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("of: dog, rises: a, falls: b", "holds"),
        ("of: cat, rises: b, falls: a", "holds"),
        ("of: dog, falls: a", "refuted"),
        ("of: cat, rises: a", "refuted"),
        ("of: cat, falls: b", "refuted"),
    ],
)
def test_of_takes_a_class_with_one_unit_or_two(load, theta, claim, verdict):
    spec = load(f"[{{theta: {theta}}}]\nclasses: [cat, dog]", claim)
    assert spec.check()[0].verdict == verdict


def test_a_refuted_claim_on_the_first_class_says_how_the_unit_bears_on_it(load, cli):
    load("[{theta: [0, 1, -1]}]\nclasses: [cat, dog]", "of: cat, rises: a")
    assert "cat is the first class, so it falls where y rises" in cli("check", "spec.yaml").out
    assert "cat rises with a (y falls with a)" in cli("show", "spec.yaml").out


def test_a_misspelt_class_is_offered_the_right_one(load):
    with pytest.raises(nnspec.SpecError, match=r"no class or unit is named 'dgo'.*dog"):
        load("[{theta: [0, 1, -1]}]\nclasses: [cat, dog]", "of: dgo, rises: a")


@pytest.mark.parametrize(
    ("network", "claim", "sign"),
    [
        (layers(([0, 1, -1], "sigmoid")), "rises: [a, b]", -1),
        (layers(([0, 1, 0], "linear")), "falls: a", 1),
        (layers(([-1, 1, 0], "gelu")), "rises: a", -1),
        (layers(([-1, 1, 1], "step")), "falls: a", 1),
        (layers(([50, -1, 0], "sigmoid")), "rises: a", 0),  # both outputs round to 1
        (two([[-0.5, 1, 1], [-1.5, 1, 1]], "step", [-0.5, 1, -1], "step"), "rises: a", -1),
        (
            two([[0, 1, 0], [-0.5, 1, 0], [-0.500000001, 1, 0]], "relu", [0, 1, -2, 2]),
            "rises: a",
            -1,
        ),
        (two([[1, 1, 0], [-0.5, 1, 0]], "relu", [0, 1, -1.000000000001]), "rises: a", -1),
        (RACE, "of: y1, rises: a", -1),
    ],
)
def test_refuted_by_a_pair_that_differs_in_one_input(load, monkeypatch, network, claim, sign):
    (result,) = (spec := load(network, claim)).check()
    assert result.verdict == "refuted"
    pair = np.array([row.input for row in result.rows])
    assert ((pair >= 0) & (pair <= 1)).all()
    assert sorted(np.sign(pair[1] - pair[0])) == [0, 1]
    assert np.sign(np.diff(spec.network(pair)[:, 0])) == sign
    # Nor would the bounds have proved it, had the pair been missed.
    monkeypatch.setattr(Monotony, "_failure", lambda *_: None)
    spec.claims[0].timeout = 400
    assert spec.check()[0].verdict == "undecided"


def test_an_overflow_neither_proves_nor_refutes(load):
    assert (
        load(layers(([0, 1e300, 0], "linear")), "rises: a", "0..1e10, 0").check()[0].verdict
        == "overflow"
    )


def test_a_function_can_be_refuted_but_not_proved(load):
    spec = load(layers(([0, 1, 0], "linear")), "rises: a")
    assert spec.check(model=lambda x: x[:, :1].astype(np.float32) ** 2)[0].verdict == "skipped"
    assert spec.check(model=lambda x: np.sin(3 * x[:, :1]))[0].verdict == "refuted"


@pytest.mark.parametrize("name", ACTIVATIONS)
def test_random_networks_against_dense_sampling(monkeypatch, name):
    rng, last, proved = np.random.default_rng(1), ACTIVATIONS[name], 0
    hidden = RELU if last.couples else last
    monkeypatch.setattr(Monotony, "_failure", lambda *_: None)
    for sizes in ([2, 5, 3], [2, 4, 4, 3]) * 3:
        thetas = [rng.normal(0.6, 0.8, (m, n + 1)) for n, m in pairwise(sizes)]
        thetas[-1][0, 1:] += 0.5
        network = Network(
            (*(Layer(theta, hidden) for theta in thetas[:-1]), Layer(thetas[-1], last))
        )
        low = rng.normal(size=2)
        claim = Monotony("", None, "", None, low, low + 1, 150, Unit("y", OUTPUT, 0), (0,), ())
        if claim.check(network).verdict == "holds":
            grid = (
                np.stack(np.meshgrid(np.linspace(0, 1, 200), np.linspace(0, 1, 20)), axis=-1) + low
            )
            assert np.diff(network(grid.reshape(-1, 2))[:, 0].reshape(20, 200)).min() > -1e-12
            proved += 1
    assert proved


@pytest.mark.parametrize(
    "name", ["relu", "leaky_relu(0.3)", "clip(-1..1)", "tanh", "elu(2)", "gelu"]
)
def test_a_slope_just_below_zero_is_never_proved_and_one_above_it_is(monkeypatch, name):
    """A unit that is straight throughout adds to the slope what brings its least to about 0."""
    rng, g = np.random.default_rng(2), ACTIVATIONS[name]
    theta, weights = rng.normal(size=(5, 3)), rng.normal(size=5)
    x = np.stack(np.meshgrid(*[np.linspace(-1, 1, 200)] * 2), axis=-1).reshape(-1, 2)
    least = (g.slope_at(x @ theta[:, 1:].T + theta[:, 0]) @ (weights * theta[:, 1])).min()
    hidden = Layer(np.vstack([theta, [0.3, 1e-6, 0]]), g)
    monkeypatch.setattr(Monotony, "_failure", lambda *_: None)
    for room, verdict in ((-1e-4, "undecided"), (0.1, "holds")):
        added = (room - least) / 1e-6 / g.slope_at(np.array([0.3]))[0]
        network = Network((hidden, Layer(np.array([[0, *weights, added]]), LINEAR)))
        claim = Monotony(
            "", None, "", None, -np.ones(2), np.ones(2), 600, Unit("y", OUTPUT, 0), (0,), ()
        )
        assert claim.check(network).verdict == verdict
