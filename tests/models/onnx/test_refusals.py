import numpy as np
import onnx
import pytest
from onnx import TensorProto

from nnspec import SpecError
from tests.models.loading import read
from tests.models.onnx.graphs import Graph, load

SQUARE = [[1.0, 2.0], [3.0, 4.0]]
EXTERNAL = {"save_as_external_data": True, "location": "weights.bin", "size_threshold": 0}


@pytest.fixture
def graph():
    graph = Graph()
    graph.node("Gemm", "x", SQUARE, [1.0, -1.0])
    return graph


@pytest.mark.parametrize(
    ("op", "inputs", "attributes", "cause"),
    [
        ("Softsign", [...], {}, "is not supported.*add 'runtime: onnxruntime'"),
        ("LeakyRelu", [...], {"alpha": 2.0}, "from 0 to 1"),
        ("PRelu", [..., [0.1, 0.2]], {}, "for each unit"),
        ("LogSoftmax", [...], {"axis": 0}, "axis=0"),
        ("Log", [...], {}, "only after a softmax"),
        ("Normalizer", [...], {"norm": "L1"}, "its own size"),
        ("Add", [..., "x"], {}, "without branches"),
        ("MatMul", [SQUARE, ...], {}, "without branches"),
        ("Concat", [..., "x"], {"axis": 1}, "without branches"),
        ("Gemm", [..., SQUARE], {"transA": 1}, "transA=1"),
        ("Relu", [...], {"alpha": 0.1}, "attribute 'alpha'"),
        ("Add", [..., [1.0, 2.0]], {"axis": 0}, "attribute 'axis'"),
        ("Softmax", [...], {"axis": 0}, "axis=0"),
        ("ArgMax", [...], {}, "axis=0"),
        ("Add", [..., SQUARE], {}, "not one number per unit"),
        ("Add", [..., [1, 2]], {}, "integers"),
        ("Div", [1.0, ...], {}, "divides by a computed value"),
        ("Div", [..., [1.0, 0.0]], {}, "divides by zero"),
        ("Mul", [..., [1.0, np.nan]], {}, "NaN or infinite"),
        ("Sqrt", [...], {}, "where a constant belongs"),
        ("Cast", [...], {"to": TensorProto.INT64}, "change the numbers"),
        ("Transpose", [...], {}, "order of the numbers"),
        ("Gather", [..., [0]], {"axis": 1}, "picks out"),
        ("Dropout", [..., 0.5, True], {}, "training mode"),
        ("BatchNormalization", [..., *SQUARE, *SQUARE], {"training_mode": 1}, "training mode"),
        ("Conv", [..., np.ones((1, 2, 1))], {"pads": [1, 1]}, "convolution"),
        ("MatMul", [..., np.ones((3, 3))], {}, "takes 3 numbers"),
        ("Add", [..., "nowhere"], {}, "damaged"),
    ],
)
def test_a_node_is_refused_by_name(graph, op, inputs, attributes, cause, tmp_path):
    graph.node(op, *inputs, name="culprit", **attributes)
    with pytest.raises(
        SpecError, match=rf"spec.yaml:1:8: .*model.onnx .*: node 'culprit' \({op}\) .*{cause}"
    ):
        load(graph.save(tmp_path))


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        ([("Softmax", ...), ("Relu", ...)], r"node 3 \(Relu\) follows a softmax"),
        ([("Softmax", ...), ("Mul", ..., 100.0)], "last step follows a softmax"),
        ([("MatMul", ..., [[1.0], [1.0]]), ("Softmax", ...)], "softmax over one unit"),
        ([("Reshape", ..., [-1, 1]), ("MatMul", ..., [[1.0]])], "part of an example"),
        ([("Reshape", ..., [-1]), ("Add", ..., 1.0)], "different examples"),
        ([("Shape", ...), ("Div", "v0", ...)], "computed value where a constant belongs"),
        ([("Tanh", ...), ("Mul", ..., "v0")], r"computes Tanh\(x\)\*x, which is not an activation"),
        (
            [("Mul", ..., 1.01), ("Sigmoid", ...), ("Mul", ..., "v0")],
            r"computes Sigmoid\(1.01\*x\)\*x",
        ),
        ([("Mul", ..., [1.0, 2.0]), ("Sigmoid", ...), ("Mul", ..., "v0")], "without branches"),
    ],
)
def test_a_sequence_is_refused(graph, steps, cause, tmp_path):
    for step in steps:
        graph.node(*step)
    with pytest.raises(SpecError, match=cause):
        load(graph.save(tmp_path))


def test_one_of_several_outputs_is_chosen(graph, tmp_path):
    heads = [graph.node("Tanh", "v0"), graph.node("Neg", "v0"), graph.node("Softsign", "v0")]
    with pytest.raises(SpecError, match="several different outputs; choose one of v1, v2, as in"):
        load(graph.save(tmp_path, heads[:2]))
    path = graph.save(tmp_path, heads)
    assert read(path, output="v2").network([1, 1]).tolist() == [-5, -5]
    with pytest.raises(SpecError, match="no output 'v9'; choose one of v1, v2, v3"):
        read(path, output="v9")


@pytest.mark.parametrize("op", ["Relu", "Gelu"])
def test_the_largest_output_must_have_the_largest_sum(graph, op, tmp_path):
    scores = graph.node(op, "v0")
    graph.node("ArgMax", scores, axis=1)
    with pytest.raises(SpecError, match="largest sum may not win"):
        load(graph.save(tmp_path))
    with pytest.raises(SpecError, match="different outputs"):
        load(graph.save(tmp_path, [scores, graph.node("ArgMax", "v0", axis=1)]))


def test_labels_must_come_from_the_scores_and_agree(graph, tmp_path):
    label = graph.node("ArrayFeatureExtractor", [5, 6], graph.node("ArgMax", "v0", axis=1))
    assert load(graph.save(tmp_path))[1] == ("5", "6")
    scores = graph.node("ZipMap", "v0", classlabels_int64s=[6, 5])
    with pytest.raises(SpecError, match="different output"):
        load(graph.save(tmp_path, [label, scores]))


def test_two_columns_must_be_one_minus_y_and_y(graph, tmp_path):
    y = graph.node("Sigmoid", graph.node("MatMul", ..., [[1.0], [1.0]]))
    graph.node("Concat", y, graph.node("Sub", 1.0, y), axis=1)
    with pytest.raises(SpecError, match="joins several"):
        load(graph.save(tmp_path))


def test_a_second_input(graph, tmp_path):
    graph.inputs.append("mask")
    with pytest.raises(SpecError, match="one input, but this one has 'x', 'mask'"):
        load(graph.save(tmp_path))


def test_an_operator_of_another_domain(graph, tmp_path):
    graph.nodes[0].domain = "com.example"
    with pytest.raises(SpecError, match="is not supported"):
        load(graph.save(tmp_path))


def test_a_wide_input_cannot_ask_for_a_huge_layer(tmp_path):
    graph = Graph(("rows", 1_000_000))
    graph.node("Relu", "x")
    with pytest.raises(SpecError, match="8,388,608 weights"):
        load(graph.save(tmp_path))


def test_external_data_that_is_missing_or_short(graph, tmp_path):
    path, weights = graph.save(tmp_path, **EXTERNAL), tmp_path / "weights.bin"
    weights.write_bytes(weights.read_bytes()[:-1])
    with pytest.raises(SpecError, match=r"'weights\.bin' are cut short"):
        load(path)
    weights.unlink()
    with pytest.raises(SpecError, match=r"second file, but there is no file .*weights\.bin"):
        load(path)


def test_external_data_stays_in_the_folder(graph, tmp_path, link):
    model = onnx.load(graph.save(tmp_path, **EXTERNAL), load_external_data=False)
    (path := tmp_path / "student" / "model.onnx").parent.mkdir()
    path.write_bytes(model.SerializeToString())
    link(path.with_name("weights.bin"), tmp_path / "weights.bin")
    with pytest.raises(SpecError, match="outside the folder being checked"):
        load(path, root=path.parent)
    model.graph.initializer[0].external_data[0].value = "../weights.bin"
    path.write_bytes(model.SerializeToString())
    with pytest.raises(SpecError, match="outside its folder"):
        load(path)


def test_a_file_cut_anywhere_is_refused(graph, write):
    content = graph.model().SerializeToString()
    # The last entry only declares ai.onnx.ml, which this model does not use.
    for length in range(content.index(b"ai.onnx.ml") - 4):
        with pytest.raises(SpecError, match="not an ONNX model"):
            load(write(content[:length], "model.onnx"))


def test_a_damaged_file_gives_a_network_or_an_error(graph, write):
    y = graph.node("Softmax", graph.node("Reshape", ..., [-1, 2]), axis=1)
    label = graph.node(
        "ArrayFeatureExtractor", np.array(["a", "b"], object), graph.node("ArgMax", y, axis=1)
    )
    content = graph.model(
        [label, graph.node("ZipMap", y, classlabels_strings=["a", "b"])]
    ).SerializeToString()
    rng, refused = np.random.default_rng(0), 0
    for position in [*range(len(content))] * 2:
        damaged = bytearray(content)
        damaged[position] = rng.choice(
            [rng.integers(256), damaged[position] ^ 1 << rng.integers(8)]
        )
        try:
            network, _ = load(write(bytes(damaged), "model.onnx"))
            assert network([0, 0]).shape == (2,)
        except SpecError:
            refused += 1
    assert refused > len(content)
