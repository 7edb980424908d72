"""The quick pass must change no answer: a full trace of every row is the measure."""

import numpy as np
import pytest

from nnspec.claims.expectations import (
    MET,
    OUTPUT,
    UNSURE,
    Unit,
    judge,
    near,
    to_its_digits,
    truth,
    wins,
)
from nnspec.data.shortcut import predictions, sift
from nnspec.data.tally import Tally
from nnspec.engine.compare import winners
from nnspec.engine.exact import ExactArithmetic
from tests.awkward import network_and_rows

Y = Unit("y", OUTPUT, 0)


def classes_of(network):
    return tuple("abc"[: max(2, network.sizes[-1])])


def close_calls(rng, network, x):
    """Expectations that some rows meet, some miss, and many only just meet or miss."""
    y = network(x)[:, 0]
    hair = rng.choice([0, 1e-16, -1e-16, 1e-13, -1e-13, 1e-7, -1e-7], len(x)) * np.abs(y)
    target = y + rng.choice([0, 0.005, -0.005, 0.1, -0.1], len(x)) + hair
    return [
        near(Y, target, 0.1, "here"),
        near(Y, y + hair, 0.0, "here"),
        to_its_digits(Y, target, np.full(len(x), 0.005), column_size=np.abs(target).max()),
        truth(Y, rng.random(len(x)) < 0.5),
    ]


@pytest.mark.parametrize("seed", range(60))
def test_a_tally_counts_what_judge_finds(seed):
    rng = np.random.default_rng(seed)
    network, x = network_and_rows(rng, 40)
    for expectation in close_calls(rng, network, x):
        outcomes = judge((expectation,), network.trace(x))
        tally = Tally(network, 0, (), judges_values=True)
        tally.add(x, (expectation,), None, np.arange(len(x)))
        assert (tally.wrong, tally.unsure) == (sum(outcomes != MET), sum(outcomes == UNSURE))
        assert all(outcomes[row.number] != MET for row in tally.worst_rows)


@pytest.mark.parametrize("seed", range(60))
def test_classes_are_those_of_a_full_trace(seed):
    rng = np.random.default_rng(seed)
    network, x = network_and_rows(rng, 40)
    classes = classes_of(network)
    answers = winners(network.trace(x))
    assert predictions(network, x, classes)[1].tolist() == answers.tolist()

    labels = rng.integers(len(classes), size=len(x))
    confusion = np.zeros((len(classes), len(classes) + 1), dtype=int)
    np.add.at(confusion, (labels, answers), 1)
    tally = Tally(network, len(classes), (), judges_values=False)
    tally.add(x, (wins(classes, labels),), labels, np.arange(len(x)))
    assert tally.confusion.tolist() == confusion.tolist()
    assert tally.wrong == sum(labels != answers)


def test_these_networks_take_both_ways():
    in_doubt = 0
    for seed in range(60):
        network, x = network_and_rows(np.random.default_rng(seed), 40)
        classes = classes_of(network)
        labels = winners(network.trace(x)) % len(classes)
        sifted = sift(network, x, (wins(classes, labels),), ExactArithmetic(network.layers))
        in_doubt += sum(len(rows) for rows, _ in sifted.in_doubt)
    assert 0.1 < in_doubt / (60 * 40) < 0.9
