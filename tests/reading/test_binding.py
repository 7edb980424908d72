"""The same names in another order bind by name."""

from pathlib import Path

import pytest

import nnspec
from nnspec.errors import Place
from nnspec.formats.files import Files
from nnspec.reading.specs import load_network
from nnspec.tasks import answered_by

TASK = "inputs: [a, b]\nlogic: {only: a and not b, both: a and b}"
ONLY, BOTH = [-10, 20, -20], [-30, 20, 20]


@pytest.fixture
def marks(write):
    def marks(task, answer):
        exercise, path = nnspec.load(write(task, "task.yaml")), write(answer)
        return [
            bool(r) for r in answered_by(exercise, load_network(path, Files()), Place(path)).check()
        ]

    return marks


@pytest.mark.parametrize(
    ("inputs", "theta", "units", "expected"),
    [
        ("[a, b]", [BOTH, ONLY], "[both, only]", [True, True]),
        ("[a, b]", [ONLY, BOTH], "[Both, only]", [False, False]),
        ("[p, q]", [ONLY, BOTH], "[s, t]", [True, True]),
        ("[b, a]", [[-10, -20, 20], BOTH], "[only, both]", [True, True]),
        ("[b, a]", [ONLY, BOTH], "[only, both]", [False, True]),
    ],
)
def test_an_answers_inputs_and_outputs(marks, inputs, theta, units, expected):
    assert (
        marks(TASK, f"inputs: {inputs}\nlayers: [{{theta: {theta}, units: {units}}}]") == expected
    )


def test_a_shared_name_in_another_place_is_refused(marks):
    with pytest.raises(nnspec.SpecError, match="'both' in different places"):
        marks(TASK, f"inputs: 2\nlayers: [{{theta: {[ONLY, BOTH]}, units: [both, other]}}]")


@pytest.mark.parametrize(
    ("theta", "right"), [([0, -1], True), ([0, 1], False), ([[0, 1], [0, -1]], True)]
)
def test_an_answers_classes(marks, theta, right):
    task = "inputs: 1\nclasses: [low, high]\ncases: [{input: 1, class: high}]"
    assert marks(task, f"inputs: 1\nclasses: [high, low]\nlayers: [theta: {theta}]") == [right]


def test_a_used_specs_inputs_and_units(write):
    write(f"inputs: [a, b]\nlayers: [{{theta: {[ONLY, BOTH]}, units: [only, both]}}]", "part.yaml")
    spec = TASK.replace("[a, b]", "[b, a]") + "\nlayers: [{use: part.yaml, units: [both, only]}]"
    assert nnspec.load(write(spec)).check()


@pytest.mark.parametrize("network", ["layers: [use: part.yaml]", "model: part.onnx"])
def test_classes_in_another_order_than_the_networks(write, network):
    from skl2onnx import to_onnx
    from sklearn.neural_network import MLPClassifier

    write("inputs: 1\nclasses: [approve, reject]\nlayers: [theta: [0, -1]]", "part.yaml")
    trained = MLPClassifier(2, "tanh", solver="lbfgs", random_state=0).fit(
        [[-1], [1]], ["reject", "approve"]
    )
    Path("part.onnx").write_bytes(
        to_onnx(trained, trained.coefs_[0][:, :1].astype("f")).SerializeToString()
    )
    spec = f"inputs: 1\nclasses: [reject, approve]\n{network}\n"
    claims = "ranges: [{input: 0.8..1, class: reject}, {input: 0.8..1, class: approve}]"
    assert [result.verdict for result in nnspec.load(write(spec + claims)).check()] == [
        "refuted",
        "holds",
    ]
    with pytest.raises(nnspec.SpecError, match="in the order approve, reject"):
        nnspec.load(write(spec + "cases: [{input: 1, output: false}]"))


def test_names_pass_from_one_used_spec_to_the_next(write):
    write(
        "inputs: 2\nlayers: [{theta: [[0, 1, 0], [0, 0, 1]], activation: linear, units: [p, q]}]",
        "first.yaml",
    )
    write("inputs: [q, p]\nlayers: [{theta: [0, 1, 0], activation: linear}]", "second.yaml")
    assert nnspec.load(
        write("inputs: 2\nlayers: [use: first.yaml, use: second.yaml]\nlogic: x2")
    ).check()
    for layer in ("use: first.yaml", "{use: first.yaml, units: [p, q]}"):
        spec = (
            f"inputs: 2\nclasses: [q, p]\nlayers: [{layer}]\ncases: [{{input: [0, 1], class: q}}]"
        )
        assert nnspec.load(write(spec)).check()
