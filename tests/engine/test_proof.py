"""The search: what it counts as proved, and what it does when memory is short."""

import tracemalloc
from itertools import pairwise

import numpy as np
import pytest

from nnspec.engine.activations import LINEAR, RELU, TANH
from nnspec.engine.layer import Layer
from nnspec.engine.network import Network
from nnspec.engine.proof import search as module
from nnspec.engine.proof.goals import Limit
from nnspec.engine.proof.lines import Interval
from nnspec.engine.proof.search import Proof

IDENTITY = Network((Layer(np.array([[0.0, 1]]), LINEAR),))
# |x1 − x2| − |x1 − x2| is 0, which the bounds see only in narrow boxes along the diagonal.
FOLD = Network(
    (Layer(np.array([[0.0, 1, -1], [0, -1, 1]] * 2), RELU), Layer(np.array([[0.0, 1, 1, -1, -1]]), LINEAR))
)


def at_most(network, end):
    goal = Limit.of(len(network.layers) - 1, 1, LINEAR, -1, [(0, end, True)])
    box = Interval(np.zeros(network.sizes[0]), np.ones(network.sizes[0]))
    return Proof(network, [goal], box, lambda share: None)


@np.errstate(all="ignore")
def advance(proof, steps=10_000):
    for _, x in zip(range(steps), proof.suspects(), strict=False):
        assert ((x >= 0) & (x <= 1)).all()
    return proof


def test_the_share_is_the_volume_in_which_the_goal_holds():
    proof = advance(at_most(IDENTITY, 0.3), steps=60)
    assert 0.299 < proof.share <= 0.3
    assert not proof.complete


def test_a_complete_proof_covers_the_whole_volume():
    proof = advance(at_most(FOLD, 0.001))
    assert (proof.complete, proof.share) == (True, 1)


def test_a_box_too_small_to_halve_is_not_proved():
    proof = advance(at_most(IDENTITY, np.nextafter(1, 0)))
    assert proof.share == pytest.approx(1)
    assert not proof.complete


def test_going_deep_to_save_memory_still_completes(monkeypatch):
    monkeypatch.setattr(module, "_QUEUE_BYTES", 5_000)
    monkeypatch.setattr(module, "_MAX_BOXES", 2)
    assert advance(at_most(FOLD, 0.01)).complete


def test_boxes_dropped_to_save_memory_are_not_proved(monkeypatch):
    monkeypatch.setattr(module, "_QUEUE_BYTES", 100)
    proof = advance(at_most(FOLD, 0.001))
    assert proof.share < 1
    assert not proof.complete


def test_memory_does_not_grow_with_inputs_times_units():
    """A slope on each of 3,000 inputs for each of 3,000 units would take 72 MB."""
    rng = np.random.default_rng(0)
    network = Network(
        tuple(Layer(rng.normal(size=(m, n + 1)), TANH) for n, m in pairwise([3000, 2, 3000, 1]))
    )
    tracemalloc.start()
    advance(at_most(network, 0), steps=3)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50e6
