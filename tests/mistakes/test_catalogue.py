"""The catalogue of mistakes, against sums that are worked by hand."""

from math import exp, tanh

import numpy as np
import pytest

from nnspec.engine.activations import SIGMOID, SOFTMAX
from nnspec.engine.layer import Layer, Scaling
from nnspec.engine.network import Network
from nnspec.mistakes.catalogue import BROADCASTS, CATALOGUE, words
from nnspec.mistakes.changes import NO_CHANGE, changes

THETA = np.array([[1.0, 2, 3], [-4, 5, 6]])
X = np.array([[1.0, -1]])  # so the products are -1 and -1, and the sums are 0 and -5
NETWORK = Network((Layer(THETA, SIGMOID), Layer(THETA, SOFTMAX)))


def g(z):
    return 1 / (1 + exp(-z))


def first(name):
    return next(mistake for mistake in CATALOGUE if mistake.name == name)


@pytest.mark.parametrize(
    ("name", "sums"),
    [
        ("no_bias", [-1, -1]),
        ("bias_last", [2, -3]),
        ("bias_sign", [-2, 3]),
        ("bias_twice", [1, -9]),
        ("bias_before_product", [-11, -20]),
        ("bias_in_every_term", [1, -9]),
        ("bias_through_sigmoid", [-1 + g(1), -1 - 4 * g(1)]),
        ("one_bias_for_all", [0, 0]),
        ("transposed", [-2, -7]),
    ],
)
def test_wrong_sums(name, sums):
    z, a = first(name).step(Layer(THETA, SIGMOID), X)
    assert z[0] == pytest.approx(sums)
    assert a[0] == pytest.approx([g(total) for total in sums])


@pytest.mark.parametrize(
    ("name", "activation", "outputs"),
    [
        ("no_sigmoid", SIGMOID, [0, -5]),
        ("sigmoid_sign", SIGMOID, [0.5, g(5)]),
        ("sigmoid_twice", SIGMOID, [g(0.5), g(g(-5))]),
        ("bias_after_activation", SIGMOID, [g(-1) + 1, g(-1) - 4]),
        ("softmax_wrong_axis", SOFTMAX, [1, 1]),
        ("softmax_without_exp", SOFTMAX, [0, 1]),
        ("softmax_not_divided", SOFTMAX, [1, exp(-5)]),
    ],
)
def test_wrong_activations(name, activation, outputs):
    _, a = first(name).step(Layer(THETA, activation), X)
    assert a[0] == pytest.approx(outputs)


def test_a_softmax_over_the_batch_halves_two_equal_rows():
    _, a = first("softmax_over_batch").step(Layer(THETA, SOFTMAX), np.vstack([X, X]))
    assert a[1] == pytest.approx([g(5) / 2, g(-5) / 2])


def test_only_no_standardize_ignores_the_scaling():
    layer = Layer(THETA, SIGMOID, Scaling(np.array([1.0, 1]), np.array([2.0, 2])))
    assert first("no_standardize").step(layer, X)[0].tolist() == [[0, -5]]
    assert first("no_bias").step(layer, X)[0].tolist() == [[-3, -6]]


def test_a_change_alters_only_its_own_layers():
    with_tanh = next(
        change
        for change in changes(NETWORK)
        if change.layers == (0,) and change.mistake.say("short").startswith("You used tanh")
    )
    hidden = [0, tanh(-5)]
    (_, a), (z, _) = with_tanh.forward(NETWORK, X)
    assert a[0] == pytest.approx(hidden)
    assert z[0] == pytest.approx([1 + 3 * hidden[1], -4 + 6 * hidden[1]])
    assert with_tanh.where(2) == "in the step to the hidden layer"
    assert NO_CHANGE.outputs(NETWORK, X) == pytest.approx(NETWORK(X))


def test_the_first_layer_has_no_sigmoid_before_it():
    found = list(changes(NETWORK, [first("bias_through_sigmoid")]))
    assert [change.layers for change in found] == [(1,)]


@pytest.mark.parametrize("language", ["en", "zh", "ko"])
def test_every_mistake_has_its_words(language):
    mistakes = [*CATALOGUE, *BROADCASTS]
    assert {mistake.name for mistake in mistakes} == set(words()) - {"where"}
    for mistake in mistakes:
        assert mistake.say("short", language)
        assert "{" not in mistake.say("long", language, where="here")
