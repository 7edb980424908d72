"""The views of a network apart from its claims."""

from itertools import combinations, pairwise

import numpy as np
import pytest

WORKED = """
inputs: [x1, wind]
layers:
  - theta: [[1, 2, -1], [-2, 0, 3]]
  - {theta: [-2, 4, 0.5], activation: relu}
cases: [{input: [2, 1], output: 0..}]
"""


def any_network(*sizes):
    rng = np.random.default_rng(0)
    thetas = [
        rng.normal(size=(units, 1 + inputs)).round(2).tolist() for inputs, units in pairwise(sizes)
    ]
    layers = "".join(f"  - theta: {theta}\n" for theta in thetas)
    case = f"{{input: {[0] * sizes[0]}, output: {['0.000001..'] * sizes[-1]}}}"
    return f"inputs: {sizes[0]}\nlayers:\n{layers}cases: [{case}]"


def test_the_diagram_prints_each_weight_with_its_sign_and_size(show):
    shown = show(WORKED, "diagram")
    assert shown.texts("nn-weight") == ["1", "2", "−1", "−2", "0", "3", "−2", "4", "0.5"]
    edges = shown.of_class("nn-edge")
    assert [edge.get("data-sign")[0] for edge in edges] == list("ppnnzpnpp")
    assert [edge.get("style") for edge in edges[-3:]] == [
        "--size:0.50",
        "--size:1.00",
        "--size:0.12",
    ]
    assert len(shown.of_class("nn-bias")) == 2
    assert "y: −2, 4, 0.5" in shown.of_class("nn-net")[0].get("aria-label")


@pytest.mark.parametrize(
    "sizes", [(1, 1), (2, 2, 1), (3, 3, 1), (2, 3, 4), (5, 1), (1, 5), (5, 5, 5)]
)
def test_no_label_of_the_diagram_covers_another_or_a_unit(show, sizes):
    shown = show(any_network(*sizes), "diagram")
    labels = [
        (float(t.get("x")), float(t.get("y")), 3.8 * len(t.text))
        for t in shown.of_class("nn-weight")
    ]
    assert len(labels) == sum(units * (1 + inputs) for inputs, units in pairwise(sizes))
    for (x1, y1, half1), (x2, y2, half2) in combinations(labels, 2):
        assert abs(y1 - y2) >= 16 or abs(x1 - x2) >= half1 + half2
    for node in shown.of_class("nn-node"):
        assert all(
            abs(x - float(node.get("cx"))) >= half + float(node.get("r")) for x, _, half in labels
        )


def test_a_large_network_is_summarised(show):
    shown = show(any_network(400, 25, 10), "diagram, weights, equations, trace, table, source")
    assert "10,285 weights in all" in shown.text  # 25 × 401 + 10 × 26
    assert "25 × 401" in shown.text
    assert len(shown.html) < 100_000


def test_weights_are_laid_out_as_theta(show):
    shown = show(WORKED, "weights")
    assert shown.rows("thead")[0] == ["", "bias", "x1", "wind"]
    assert [row[1:] for row in shown.rows()] == [
        ["1", "2", "−1"],
        ["−2", "0", "3"],
        ["−2", "4", "0.5"],
    ]


def test_equations_have_the_numbers_filled_in(show):
    assert show(WORKED, "equations").texts("nn-equation") == [
        "a1(2)=g(1+2x1−wind)",
        "a2(2)=g(−2+0x1+3⋅wind)",
        "y=relu(−2+4a1(2)+0.5a2(2))",
    ]


def test_a_trace_writes_out_every_sum(show):
    # g(−2) = 0.119203, g(1) = 0.731059, and −2 + 0.476812 + 0.365529 = −1.157659
    assert show(WORKED, "trace", input="[-1, 1]").texts("nn-unit") == [
        "z1(2)=1+2⋅(−1)−1⋅1=−2a1(2)=g(−2)≈0.1192",
        "z2(2)=−2+0⋅(−1)+3⋅1=1a2(2)=g(1)≈0.7311",
        "z(3)=−2+4⋅0.1192+0.5⋅0.7311≈−1.1577y=relu(−1.1577)=0",
    ]


def test_a_trace_starts_from_the_first_case(show):
    assert show(WORKED, "trace").texts("nn-given") == ["x1=2wind=1"]


def test_scaling_is_part_of_the_sums(show):
    spec = "inputs: 1\nstandardize: {mean: 10, std: 4}\n"
    spec += "layers: [{theta: [0, 3], activation: linear}]\n"
    shown = show(spec + "cases: [{input: 8, output: -1.5}]", "trace")
    assert shown.texts("nn-equation") == ["x1′=(8−10)/4≈−0.5", "z(2)=0+3⋅(−0.5)≈−1.5"]


@pytest.mark.parametrize(
    ("language", "activation", "sentence"),
    [
        ("en", "sigmoid", "y above 0.5 means the class “lit”, and below 0.5 it means “dark”."),
        ("en", "tanh", "y above 0 means the class “lit”"),
        ("en", "relu", "z above 0 means the class “lit”"),
        ("zh", "sigmoid", "y 大于 0.5 表示类别“亮”"),
        ("ko", "sigmoid", "y 값이 0.5보다 크면 “lit” 클래스"),
    ],
)
def test_a_fence_says_once_which_class_a_single_output_is(show, language, activation, sentence):
    spec = f"""
    inputs: 1
    classes: [dark, lit]
    names: {{lit: {{zh: 亮}}}}
    layers: [{{theta: [-5, 10], activation: {activation}}}]
    cases: [{{input: [1], class: lit}}, {{input: [0], class: dark}}]
    """
    assert show(spec, "diagram, table", language).text.count(sentence) == 1
