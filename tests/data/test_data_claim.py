import numpy as np
import pytest

import nnspec
from nnspec.claims.expectations import MET, OUTPUT, Unit, judge, near, wins
from nnspec.data import data_claim
from nnspec.data.tally import Tally
from nnspec.engine.activations import ACTIVATIONS
from nnspec.engine.layer import Layer, Scaling
from nnspec.present.report import describe

SIGN = "inputs: 1\nclasses: [low, high]\nlayers: [{theta: [0, 1]}]\n"


@pytest.fixture
def check(write):
    def check(network, rows, keys):
        write("x1,y\n" + "".join(f"{x},{y}\n" for x, y in rows), "rows.csv")
        return nnspec.load(write(f"{network}data: [{{file: rows.csv, {keys}}}]")).check()[0]

    return check


@pytest.mark.parametrize(
    ("right", "total", "accuracy", "holds"),
    [
        (4880, 5000, 0.976, True),
        (4880, 5000, 0.9762, False),
        (7, 100, 0.07, True),
        (2, 3, 0.6667, False),
    ],
)
def test_accuracy_is_compared_exactly(right, total, accuracy, holds, check):
    result = check(
        SIGN,
        [(1, "high")] * right + [(1, "low")] * (total - right),
        f"class: y, accuracy: {accuracy}",
    )
    assert (result.passed, result.total, result.wrong) == (holds, total, total - right)
    assert not result.claim.needs_every_row


def test_a_failure_shows_accuracy_confusions_and_the_worst_rows(check):
    result = check(
        SIGN,
        [(1, "low"), (-2, "low"), (0, "high"), (5, "low"), (3, "high"), (-4, "high")],
        "class: y",
    )
    assert result.confusion.tolist() == [[1, 2, 0], [1, 1, 1]]
    assert [row.number for row in result.rows] == [5, 7, 2, 4]
    text = describe(nnspec.load("spec.yaml"), result)
    assert "accuracy 33.33% (2 of 6), claimed at least 100%" in text
    assert (
        "low taken for high (2), high taken for low (1), high taken for no single class (1)" in text
    )
    assert "row 5, input x1=5\n    expected class low, got high" in text


def test_a_tie_on_paper_has_no_winner(check):
    result = check(SIGN.replace("[0, 1]", "[-0.3, 3]"), [(0.1, "high"), (0.1, "low")], "class: y")
    assert result.confusion.tolist() == [[0, 0, 1], [0, 0, 1]]


def test_an_overflow_fails_and_refutes_nothing(check):
    network = SIGN.replace("{theta: [0, 1]}", "{theta: [0, 1e300]}, {theta: [0, 1]}")
    result = check(network, [(1e300, "high"), (1, "high")], "class: y, fails: too large")
    assert (result.verdict, result.wrong, result.passed) == ("overflow", 1, False)


def test_counts_and_worst_rows_match_plain_numpy_across_blocks(write, monkeypatch):
    monkeypatch.setattr(data_claim, "_BLOCK_NUMBERS", 1000)
    rng, shares = np.random.default_rng(0), []
    x, y, first, second = (
        rng.normal(size=(9000, 3)),
        rng.integers(4, size=9000),
        *rng.normal(size=(2, 4, 4)),
    )
    z = np.tanh(x @ first[:, 1:].T + first[:, 0]) @ second.T
    layers = f"{{theta: {first.tolist()}, activation: tanh}}, "
    layers += f"{{weight: {second.tolist()}, bias: 0, activation: softmax}}"
    spec = write(
        f"inputs: 3\nclasses: [0, 1, 2, 3]\nlayers: [{layers}]\n"
        "data: [{file: a.npz, input: x, class: y}]"
    )
    np.savez("a.npz", x=x, y=y)
    (result,) = nnspec.load(spec).check(shares.append)
    assert result.confusion.tolist() == [
        [sum(z[y == i].argmax(1) == j) for j in range(5)] for i in range(4)
    ]
    assert [row.number - 1 for row in result.rows] == np.argsort(z[range(9000), y] - z.max(1))[
        :12
    ].tolist()
    assert shares[-1] == 1
    assert np.array_equal(np.vstack([block.x for block in result.claim.blocks()]), x)


@pytest.mark.parametrize("seed", range(24))
def test_the_quick_pass_counts_as_the_full_trace_does(seed):
    """Weights and inputs of one decimal make many ties, which rounding turns either way."""
    rng = np.random.default_rng(seed)
    sizes, scale = [3, *rng.integers(1, 4, rng.integers(1, 4))], 10.0 ** rng.choice([0, 0, 8, 160])
    layers = [
        Layer(
            rng.integers(-3, 4, (sizes[i + 1], sizes[i] + 1)) / 10 * scale,
            ACTIVATIONS[rng.choice(["linear", "relu", "relu", "tanh", "sigmoid", "step"])],
            Scaling(np.full(3, 0.3), np.full(3, 0.1)) if i == 0 and seed % 2 else None,
        )
        for i in range(len(sizes) - 1)
    ]
    network, x = nnspec.Network(tuple(layers)), rng.integers(-3, 4, (300, 3)) / 10
    classes = tuple("abc"[: max(2, sizes[-1])])
    winner = wins(classes, rng.integers(len(classes), size=len(x)))
    for expected in ((winner,), (near(Unit("y", OUTPUT, 0), 0.1 * scale, 0.1 * scale, ""),)):
        tally = Tally(network, 0, (), judges_values=True)
        tally.add(x, expected, None, np.arange(len(x)))
        assert tally.wrong == (judge(expected, network.trace(x)) != MET).sum()
