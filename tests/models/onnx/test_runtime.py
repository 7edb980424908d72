"""`runtime: onnxruntime`, held to scikit-learn and to arithmetic."""

import os

import numpy as np
import onnx
import pytest
from onnx import helper
from skl2onnx import to_onnx
from skl2onnx.common.data_types import FloatTensorType, Int64TensorType
from sklearn.compose import ColumnTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import LinearSVC

import nnspec
from nnspec import SpecError
from tests.models.loading import read
from tests.models.onnx.graphs import Graph

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")

RUNTIME = "runtime: onnxruntime"
EXTERNAL = {"save_as_external_data": True, "location": "weights.bin", "size_threshold": 0}
X = np.column_stack([np.random.default_rng(0).normal(size=(30, 2)), np.resize([3, 5, 8], 30)])


def cases_of(rows, labels):
    pairs = zip(rows.tolist(), labels, strict=True)
    return "cases:\n" + "".join(f"- {{input: {x}, class: {label}}}\n" for x, label in pairs)


def residual(shape=("rows", 2)):
    graph = Graph(shape)
    graph.node("Add", graph.node("Relu", graph.node("MatMul", "x", [[1.0, 0], [0, -1]])), "x")
    return graph


@pytest.mark.parametrize("shape", [("rows", 2), (1, 2), (2, 2), (2,), ("rows", 1, 2)])
def test_any_number_of_rows_whatever_the_file_declares(shape, tmp_path):
    model = read(residual(shape).save(tmp_path), RUNTIME).network
    assert (model.inputs, model.outputs) == (2, 2)
    assert model(np.array([[1.0, 2], [-3, -4], [5, 6]])).tolist() == [[2, 2], [-3, 0], [10, 6]]


def test_claims_are_checked(write, tmp_path):
    residual().save(tmp_path)
    spec = f"model: model.onnx\n{RUNTIME}\ncases: [{{input: [1, 2], output: [2, 2]}}]"
    assert nnspec.load(write(spec)).check()
    assert not nnspec.load(write(spec.replace("[2, 2]", "[2, 3]"))).check()


@pytest.mark.parametrize("labels", [["no", "yes"], [10, 2, 4]])
def test_a_column_transformer_with_an_input_for_each_column(labels, tmp_path):
    columns = ColumnTransformer(
        [("sizes", StandardScaler(), [0, 1]), ("kind", OneHotEncoder(), [2])]
    )
    model = make_pipeline(columns, LogisticRegression()).fit(X, np.resize(labels, 30))
    types = [(name, FloatTensorType([None, 1])) for name in "ab"] + [
        ("kind", Int64TensorType([None, 1]))
    ]
    onnx.save(to_onnx(model, initial_types=types), path := tmp_path / "model.onnx")
    network, classes, inputs = read(path, RUNTIME)
    assert (classes, inputs) == (tuple(map(str, sorted(labels))), ("a", "b", "kind"))
    np.testing.assert_allclose(network(X), model.predict_proba(X)[:, len(labels) == 2 :], atol=1e-5)
    with pytest.raises(SpecError, match=r"'kind' is int64, which cannot hold 3\.5"):
        network(np.array([[0, 0, 3.5]]))
    with pytest.raises(SpecError, match="ONNX Runtime cannot run it"):
        network(np.array([[0.0, 0, 4]]))


def test_three_targets_declared_as_one_column(tmp_path):
    model = MLPRegressor(hidden_layer_sizes=(4,), max_iter=3, random_state=0).fit(X, X)
    onnx.save(to_onnx(model, X[:1].astype("f4")), path := tmp_path / "model.onnx")
    np.testing.assert_allclose(read(path, RUNTIME).network(X), model.predict(X), atol=1e-5)


def test_one_score_that_is_no_probability_still_gives_the_class(write, tmp_path):
    model = LinearSVC().fit(X, np.where(X[:, 0] > 0.2, "b", "a"))
    onnx.save(to_onnx(model, X[:1].astype("f4")), path := tmp_path / "model.onnx")
    spec = nnspec.load(write(f"model: {path.name}\n{RUNTIME}\n{cases_of(X, model.predict(X))}"))
    assert spec.check()


def test_the_label_must_be_the_class_with_the_highest_score(tmp_path):
    graph = Graph()
    label = graph.node("ArrayFeatureExtractor", [5, 6], graph.node("ArgMax", "x", axis=1))
    path = graph.save(tmp_path, [label, graph.node("Neg", "x")])
    with pytest.raises(SpecError, match="label '6' is not the class with the highest score"):
        read(path, RUNTIME).network(np.array([[0.0, 1]]))


def test_one_of_several_outputs(tmp_path):
    path = residual().save(tmp_path, ["v0", "v2"])
    assert read(path, RUNTIME, "v0").network(np.array([[1.0, 2]])).tolist() == [[1, -2]]
    with pytest.raises(SpecError, match="choose one of v0, v2"):
        read(path, RUNTIME)


@pytest.mark.parametrize("is_in_subgraph", [False, True])
def test_external_data_stays_in_the_folder(is_in_subgraph, tmp_path, link):
    graph = residual()
    if is_in_subgraph:
        branch, graph = graph.model().graph, Graph()
        branch.ClearField("input")
        graph.node("If", True, then_branch=branch, else_branch=branch, name="choice")
        graph.nodes[0].output[0] = graph.last = "y"
        graph.constants[0].name = graph.nodes[0].input[0] = "yes"
    path = graph.save(tmp_path, **EXTERNAL)
    assert read(path, RUNTIME, root=tmp_path).network(np.ones((1, 2))).tolist() == [[2, 1]]
    (copy := tmp_path / "student" / "model.onnx").parent.mkdir()
    copy.write_bytes(path.read_bytes())
    link(copy.with_name("weights.bin"), tmp_path / "weights.bin")
    with pytest.raises(SpecError, match="outside the folder"):
        read(copy, RUNTIME, root=copy.parent)


def test_a_custom_operator_and_a_loop_are_refused(tmp_path):
    graph = residual()
    graph.nodes[1].domain = "com.example"
    with pytest.raises(SpecError, match="ONNX Runtime cannot run it"):
        read(graph.save(tmp_path), RUNTIME)
    graph.nodes[1] = helper.make_node("Loop", ["", "", "v0"], ["v1"])
    with pytest.raises(SpecError, match="may never end"):
        read(graph.save(tmp_path), RUNTIME)


def test_telemetry_is_off_and_the_environment_is_restored(tmp_path, monkeypatch):
    import onnxruntime

    seen, start = [], onnxruntime.InferenceSession
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    monkeypatch.setattr(
        onnxruntime,
        "InferenceSession",
        lambda *given: seen.append(os.getenv("ORT_DISABLE_TELEMETRY")) or start(*given),
    )
    read(residual().save(tmp_path), RUNTIME)
    assert (seen, os.getenv("ORT_DISABLE_TELEMETRY")) == (["1"], None)


@pytest.fixture
def ending(write, tmp_path):
    """A spec whose model is x1 and then these operators. It claims that 0.2 is b, and -2 is a."""

    def ending(*operators, keys=""):
        graph = Graph()
        graph.node("MatMul", "x", [[1.0], [0]])
        for operator in operators:
            graph.node(operator, ...)
        graph.save(tmp_path)
        cases = cases_of(np.array([[0.2, 0], [-2, 0]]), "ba")
        return write(f"model: model.onnx\n{RUNTIME}\nclasses: [a, b]\n{keys}\n{cases}")

    return ending


@pytest.mark.parametrize("operators", [["Sigmoid"], ["Sigmoid", "Flatten", "Identity"]])
def test_a_sigmoid_needs_no_threshold_but_may_have_one(ending, operators):
    assert nnspec.load(ending(*operators)).check()
    assert not nnspec.load(ending(*operators, keys="threshold: 0.6")).check()  # g(0.2) = 0.55


@pytest.mark.parametrize("operators", [[], ["Tanh"], ["Neg", "Neg"], ["Sigmoid", "Neg"]])
def test_any_other_output_needs_a_threshold(ending, operators):
    with pytest.raises(SpecError, match="write threshold: 0 for a logit"):
        nnspec.load(ending(*operators))


def test_a_threshold_divides_the_classes(ending):
    for threshold, passes in ((-3, False), (-1, True), (0, True), (0.5, False)):
        assert nnspec.load(ending(keys=f"threshold: {threshold}")).check().passed is passes


def test_a_spec_that_is_agreed_with_keeps_its_threshold(ending, write):
    other = ending(keys="threshold: 1")
    write("x1,x2\n0.5,0\n2,0\n", "rows.csv")
    spec = f"inputs: 2\nclasses: [a, b]\ndata: [{{file: rows.csv, agrees: {other.name}}}]\n"
    assert nnspec.load(write(spec + "layers: [theta: [-1, 1, 0]]", "mine.yaml")).check()
    assert not nnspec.load(write(spec + "layers: [theta: [0, 1, 0]]", "mine.yaml")).check()
    write(f"model: model.onnx\n{RUNTIME}", other.name)
    (result,) = nnspec.load(write(spec + "layers: [theta: [0, 1, 0]]", "mine.yaml")).check()
    assert "add 'classes'" in result.notes[0]


def test_a_threshold_is_refused_for_two_outputs(write, tmp_path):
    residual().save(tmp_path)
    spec = f"model: model.onnx\n{RUNTIME}\nclasses: [a, b]\nthreshold: 0\n"
    with pytest.raises(SpecError, match="is for one output"):
        nnspec.load(write(spec + "cases: [{input: [1, 2], class: a}]"))
