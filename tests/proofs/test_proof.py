"""The search: what it counts as proved, and what it does when memory is short."""

import tracemalloc
from itertools import pairwise

import numpy as np
import pytest

from nnspec.engine.activations import LINEAR, RELU, SIGMOID, TANH, Interval
from nnspec.engine.layer import Layer
from nnspec.engine.network import Network
from nnspec.proofs.prover import branch_tree, halving, parts
from nnspec.proofs.prover.branching import Branching
from nnspec.proofs.prover.goals import Goal
from nnspec.proofs.prover.proof import Proof

IDENTITY = Network((Layer(np.array([[0.0, 1]]), LINEAR),))
# |x1 − x2| − |x1 − x2| is 0, which the bounds see only in narrow boxes along the diagonal.
FOLD = Network(
    (
        Layer(np.array([[0.0, 1, -1], [0, -1, 1]] * 2), RELU),
        Layer(np.array([[0.0, 1, 1, -1, -1]]), LINEAR),
    )
)


def at_most(network, end):
    (goal,) = Goal.limit(network, len(network.layers) - 1, -1, np.array([0]), np.array([[end]]))
    box = Interval(np.zeros((1, network.sizes[0])), np.ones((1, network.sizes[0])))
    return Proof(network, [goal], box, lambda: None)


@np.errstate(all="ignore")
def advance(proof, steps=10_000):
    for _, (_, x) in zip(range(steps), proof.suspects(), strict=False):
        assert ((x >= 0) & (x <= 1)).all()
    return proof


@pytest.fixture
def only_halving(monkeypatch):
    monkeypatch.setattr(Branching, "suspects", lambda _: iter(()))


def test_the_share_is_the_volume_in_which_the_goal_holds():
    proof = advance(at_most(IDENTITY, 0.3), steps=60)
    assert 0.299 < proof.share[0] <= 0.3
    assert not proof.proved[0]


def test_a_complete_proof_covers_the_whole_volume(only_halving):
    proof = advance(at_most(FOLD, 0.001))
    assert (proof.proved[0], proof.share[0]) == (True, 1)


def test_a_box_too_small_to_halve_is_not_proved():
    proof = advance(at_most(IDENTITY, np.nextafter(1, 0)))
    assert proof.share[0] == pytest.approx(1)
    assert not proof.proved[0]


def test_going_deep_to_save_memory_still_completes(monkeypatch, only_halving):
    monkeypatch.setattr(parts, "_QUEUE_BYTES", 5_000)
    monkeypatch.setattr(halving, "_MAX_PARTS", 2)
    assert advance(at_most(FOLD, 0.01)).proved[0]


def test_boxes_dropped_to_save_memory_are_not_proved(monkeypatch, only_halving):
    monkeypatch.setattr(parts, "_QUEUE_BYTES", 100)
    proof = advance(at_most(FOLD, 0.001))
    assert proof.share[0] < 1
    assert not proof.proved[0]


def four_units(g):
    """g(p) + g(q) − g(−p − q) − 2·g(p + q), and its largest value. p and q each sum 50 inputs."""
    p, q = np.kron(np.eye(2), np.full(50, 4 / 50))
    hidden = np.array([[-2, *p], [-2, *q], [4, *(-p - q)], [-4, *(p + q)]])
    p, q = np.meshgrid(*[np.linspace(-2, 2, 201)] * 2)
    largest = (g.at(p) + g.at(q) - g.at(-p - q) - 2 * g.at(p + q)).max()
    return Network((Layer(hidden, g), Layer(np.array([[0.0, 1, 1, -1, -2]]), LINEAR))), largest


@pytest.mark.parametrize("g", [RELU, SIGMOID, TANH], ids=lambda g: g.name)
def test_cutting_units_proves_what_halving_cannot(g):
    network, largest = four_units(g)
    proof = advance(at_most(network, largest + 0.1), steps=300)
    assert (proof.proved[0], proof.share[0]) == (True, 0)


def test_a_full_tree_proves_nothing_false(monkeypatch):
    monkeypatch.setattr(branch_tree, "MAX_NODES", 3)
    network, largest = four_units(RELU)
    assert not advance(at_most(network, largest - 1e-6), steps=100).proved[0]


def test_memory_does_not_grow_with_inputs_times_units():
    """A slope on each of 3,000 inputs for each of 3,000 units would take 72 MB."""
    rng = np.random.default_rng(0)
    network = Network(
        tuple(Layer(rng.normal(size=(m, n + 1)), TANH) for n, m in pairwise([3000, 2, 3000, 1]))
    )
    tracemalloc.start()
    advance(at_most(network, 0), steps=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 70e6
