"""The questions, held to a forward pass in plain Python."""

import numpy as np
import pytest

import nnspec
from nnspec.engine.activations import KINDS, SIGMOID
from nnspec.engine.layer import Layer
from nnspec.quiz.generator import questions_of
from nnspec.quiz.question import NoQuestions
from nnspec.quiz.routes import named
from tests.quiz.pencil import keep, spec_text, to_places, work_out

SHAPES = [
    ((2, 1), ["sigmoid"]),
    ((3, 3, 1), ["sigmoid", "sigmoid"]),
    ((2, 3, 4), ["sigmoid", "sigmoid"]),
    ((2, 3, 3, 1), ["tanh", "tanh", "tanh"]),
    ((4, 5, 3), ["tanh", "softmax"]),
    ((2, 2, 2), ["relu", "softmax"]),
    ((2, 4, 8), ["sigmoid", "softmax"]),
    ((2, 3, 3), ["softplus", "log_softmax"]),
    ((2, 2, 2, 1), ["step", "step", "step"]),
    ((2, 3, 2), ["leaky_relu(0.01)", "linear"]),
    ((2, 2, 1), ["elu(2)", "selu"]),
    ((2, 2, 1), ["silu", "clip(-1..1)"]),
    ((2, 2, 1), ["gelu", "gelu_tanh"]),
]
TWO, THREE = to_places(2), to_places(3)
HONEST_WAYS = [
    (TWO, keep),
    (TWO, TWO),
    (THREE, TWO),
    (keep, TWO),
    (THREE, THREE),
    (to_places(4), keep),
    (lambda value: round(value, 2), keep),
    (lambda value: TWO(THREE(value)), keep),
]


@pytest.fixture
def ask(write):
    def ask(sizes, activations, count=100, seed=5, has_classes=False):
        spec = nnspec.load(write(spec_text(sizes, activations, has_classes)))
        return questions_of(spec, count, seed)

    return ask


def answers(question, activations, **way):
    """Each gap with her answer to it."""
    thetas = [layer.theta for layer in question.layers]
    passed = work_out(question.x, thetas, activations, **way)
    for layer, (z, a) in zip(question.layers, passed, strict=True):
        yield from zip(layer.z + layer.a, z + a, strict=True)


def matches(answer, known):
    return abs(answer - known.value) <= known.margin


def test_every_kind_of_activation_is_tried():
    tried = {g.partition("(")[0] for _, activations in SHAPES for g in activations}
    assert tried == set(KINDS)


@pytest.mark.parametrize(("sizes", "activations"), SHAPES, ids=str)
def test_honest_rounding_is_right_and_known_mistakes_are_not(ask, sizes, activations):
    for question in ask(sizes, activations):
        for gap, answer in answers(question, activations):
            assert gap.value == pytest.approx(answer, abs=0.0000501)
            assert gap.margin <= 0.201
            for slip in gap.slips:
                room = abs(slip.value - gap.value) - slip.margin - gap.margin
                assert room > (0 if slip.is_carried else 0.047)
        for rounded, inner in HONEST_WAYS:
            for gap, answer in answers(question, activations, rounded=rounded, inner=inner):
                assert matches(answer, gap)


@pytest.mark.parametrize(("sizes", "activations"), SHAPES, ids=str)
def test_a_bias_left_out_is_named_in_every_sum(ask, sizes, activations):
    for question in ask(sizes, activations, count=50):
        thetas = [layer.theta for layer in question.layers]
        passed = work_out(question.x, thetas, activations, rounded=TWO, bias=0)
        for layer, (z, _) in zip(question.layers, passed, strict=True):
            for gap, answer in zip(layer.z, z, strict=True):
                first = next(slip for slip in gap.slips if matches(answer, slip))
                assert (first.mistake.name, first.is_carried) == ("no_bias", False)


def test_a_lost_minus_sign_is_named_in_every_activation(ask):
    activations = ["sigmoid"] * 2
    for question in ask((3, 3, 2), activations):
        thetas = [layer.theta for layer in question.layers]
        passed = work_out(question.x, thetas, activations, rounded=TWO, sign=-1)
        for layer, (_, a) in zip(question.layers, passed, strict=True):
            for gap, answer in zip(layer.a, a, strict=True):
                first = next(slip for slip in gap.slips if matches(answer, slip))
                assert first.mistake.name == "sigmoid_sign"


@pytest.mark.parametrize("name", ["no_bias", "bias_last", "bias_sign", "transposed"])
def test_a_wrong_sum_is_the_catalogues_own(ask, name):
    mistake = named(name)
    for question in ask((3, 3), ["sigmoid"], count=20):
        (asked,) = question.layers
        layer = Layer(np.array(asked.theta), SIGMOID)
        z, _ = mistake.step(layer, np.array([question.x]))
        listed = [slip.value for gap in asked.z for slip in gap.slips if slip.mistake is mistake]
        assert listed == z[0].tolist()


@pytest.mark.parametrize(("g", "low"), [("sigmoid", 0), ("tanh", -1), ("softmax", 0)])
def test_numbers_are_small_and_no_unit_is_saturated(ask, g, low):
    hidden = "sigmoid" if g == "softmax" else g
    for question in ask((3, 3, 3), [hidden, g]):
        weights = [weight for layer in question.layers for row in layer.theta for weight in row]
        assert all(0 < abs(number) <= 3 and number % 0.5 == 0 for number in question.x + weights)
        for layer in question.layers:
            assert all(0.05 <= (gap.value - low) / (1 - low) <= 0.95 for gap in layer.a)


@pytest.mark.parametrize("last", ["sigmoid", "softmax", "relu", "step"])
def test_one_class_wins_however_she_rounds(ask, last):
    activations = ["sigmoid", last]
    questions = ask((2, 2, 3), activations, has_classes=True)
    for question in questions:
        thetas = [layer.theta for layer in question.layers]
        _, a = work_out(question.x, thetas, activations, rounded=TWO, inner=TWO)[-1]
        assert [i for i, value in enumerate(a) if value == max(a)] == [question.winner]
    assert {question.winner for question in questions} == {0, 1, 2}


def test_one_output_decides_between_two_classes(ask):
    for question in ask((2, 1), ["sigmoid"], has_classes=True):
        assert question.winner == (question.layers[0].a[0].value > 0.5)


def test_a_seed_gives_one_sequence_of_different_questions(ask):
    many = ask((2, 1), ["sigmoid"], count=1000)
    assert ask((2, 1), ["sigmoid"], count=3) == many[:3]
    assert ask((2, 1), ["sigmoid"], count=3, seed=6) != many[:3]
    assert len({str((question.x, question.layers[0].theta)) for question in many}) == 1000


@pytest.mark.parametrize(
    ("sizes", "activations", "words"),
    [
        ((9, 1), ["sigmoid"], "at most 8 units"),
        ((8, 8, 1), ["relu"] * 2, "at most 60 weights"),
        ((1, 1, 1, 1, 1), ["relu"] * 4, "at most 3 weight matrices"),
        ((2, 2), ["leaky_relu(0.9999)"], "could hide a mistake; use"),
    ],
)
def test_what_does_not_suit_a_pencil_is_refused(ask, sizes, activations, words):
    with pytest.raises(NoQuestions, match=words):
        ask(sizes, activations)
