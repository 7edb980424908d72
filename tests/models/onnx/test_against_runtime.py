"""What we read from a file computes what ONNX Runtime computes from it."""

import ml_dtypes
import numpy as np
import onnx
import onnxruntime
import pytest
from onnx import TensorProto, helper
from skl2onnx import to_onnx
from sklearn import linear_model, svm
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from nnspec import SpecError
from tests.models.loading import read
from tests.models.onnx.graphs import Graph, load

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")


def run(path, x):
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(path, options)
    return session.run(None, {session.get_inputs()[0].name: x})


def assert_same(path, shape):
    network, _ = load(path)
    x = np.random.default_rng(0).normal(size=shape).astype(np.float32)
    ours = network(x.reshape(-1, network.sizes[0]))
    np.testing.assert_allclose(ours, run(path, x)[0].reshape(ours.shape), rtol=2e-4, atol=2e-4)
    return network


def add_dense(graph, rng, inputs, units):
    weight, bias = rng.normal(size=(inputs, units)) / inputs**0.5, rng.normal(size=units)
    match rng.integers(5):
        case 0:
            graph.node("Gemm", ..., weight.T, bias, transB=1)
        case 1:
            graph.node("Gemm", ..., weight, bias[None], alpha=0.5, beta=-2.0)
        case 2:
            graph.node("MatMul", ..., weight)
            graph.node("Add", bias, ...)
        case 3:
            before = graph.last
            graph.node("MatMul", before, graph.node("Transpose", weight.T, perm=[1, 0]))
        case 4:
            graph.node("Reshape", ..., [0, inputs, 1, 1])
            graph.node("Conv", ..., weight.T[:, :, None, None], bias, kernel_shape=[1, 1])
            graph.node("Flatten", ...)


def add_decoration(graph, rng, width):
    factors = rng.uniform(0.5, 2, width) * rng.choice([1, 1, -1], width)
    constant = [factors, factors[None], factors[0]][rng.integers(3)]
    match rng.integers(13):
        case 0 | 1:
            graph.node(str(rng.choice(["Add", "Sub", "Mul", "Div"])), ..., constant)
        case 2:
            graph.node(str(rng.choice(["Add", "Sub", "Mul"])), constant, ...)
        case 3:
            graph.node(
                "Scaler", ..., offset=rng.normal(size=width).tolist(), scale=factors.tolist()
            )
        case 4:
            graph.node(
                "BatchNormalization", ..., *rng.normal(size=(3, width)), abs(factors), epsilon=0.1
            )
        case 5:
            graph.node("Cast", ..., to=TensorProto.DOUBLE)
            graph.node("Cast", ..., to=TensorProto.FLOAT)
        case 6:
            graph.node("Reshape", ..., [-1, 1, width])
            graph.node("Transpose", ..., perm=[0, 2, 1])
            graph.node("Flatten", ...)
        case 7:
            graph.node(str(rng.choice(["Identity", "Dropout"])), ...)
        case 8:
            graph.node(str(rng.choice(["Sigmoid", "Tanh", "Relu"])), ...)
        case 9:
            graph.node(str(rng.choice(["Neg", "Softplus", "Selu", "Elu", "LeakyRelu"])), ...)
        case 10:
            graph.node(
                str(rng.choice(["Elu", "LeakyRelu", "Selu"])), ..., alpha=rng.uniform(0.1, 0.9)
            )
        case 11:
            for op in rng.choice(["Min", "Max"], 2):
                graph.node(str(op), ..., rng.normal())
            graph.node("Clip", ..., *np.sort(rng.normal(size=2) * 2))
        case 12:
            graph.node("Mul", *rng.permutation([graph.last, graph.node("Sigmoid", ...)]).tolist())


@pytest.mark.parametrize("seed", range(120))
def test_generated_graphs(seed, tmp_path):
    rng = np.random.default_rng(seed)
    sizes = rng.integers(1, 6, rng.integers(2, 5)).tolist()
    graph = Graph((["rows", 7][seed % 2], sizes[0]), opset=int(rng.choice([11, 13, 17, 21])))
    for inputs, units in zip(sizes, [*sizes[1:], None], strict=True):
        for _ in range(rng.integers(4)):
            add_decoration(graph, rng, inputs)
        if units:
            add_dense(graph, rng, inputs, units)
            graph.node(str(rng.choice(["Sigmoid", "Tanh", "Relu", "Identity"])), ...)
    if sizes[-1] > 1 and rng.random() < 0.4:
        graph.node(str(rng.choice(["Softmax", "LogSoftmax"])), ...)
    assert_same(graph.save(tmp_path), (7, sizes[0]))


def test_a_picture_flattened_by_its_own_shape(tmp_path):
    graph = Graph(("rows", 1, 2, 3))
    scaled = graph.node("Sub", "x", np.array([[0.5], [0.25]]))
    graph.node("Gather", graph.node("Shape", scaled), 0, axis=0)
    graph.node("Concat", graph.node("Unsqueeze", ..., [0]), [-1], axis=0)
    graph.node("Gemm", graph.node("Reshape", scaled, ...), np.arange(6.0)[:, None])
    graph.node("Squeeze", ..., [1])
    assert assert_same(graph.save(tmp_path), (4, 1, 2, 3)).sizes == (6, 1)


def test_matlab_writes_dense_layers_as_convolutions(tmp_path):
    rng, graph = np.random.default_rng(1), Graph((1, 2, 3, 4), opset=8)
    graph.node("Sub", "x", rng.normal(size=(1, 2, 3, 4)))
    graph.node(
        "Conv", ..., rng.normal(size=(5, 2, 3, 4)), rng.normal(size=5), pads=[0] * 4, strides=[1, 1]
    )
    graph.node("Softmax", ...)
    assert assert_same(graph.save(tmp_path), (1, 2, 3, 4)).sizes == (24, 5)


@pytest.mark.parametrize(
    ("declared", "fed"), [((2,), (2,)), ((None, None), (3, 2)), (None, (3, 2))]
)
def test_inputs_without_a_batch_or_without_a_size(declared, fed, tmp_path):
    graph = Graph(declared)
    graph.node("MatMul", "x", [[1.0, 2, 3], [4, 5, 6]])
    assert assert_same(graph.save(tmp_path), fed).sizes == (2, 3)


def test_a_step_is_one_at_its_threshold(tmp_path):
    graph = Graph()
    graph.node("GreaterOrEqual", graph.node("MatMul", "x", [[1.0], [1.0]]), 2.0)
    graph.node("Cast", ..., to=TensorProto.FLOAT)
    assert assert_same(graph.save(tmp_path), (50, 2))([[1, 1], [1, 0.9]]).tolist() == [[1], [0]]


def test_scaling_stays_apart_from_the_weights(tmp_path):
    graph = Graph()
    graph.node("Sub", "x", [10.0, 20.0])
    graph.node("Div", "v0", graph.node("Sqrt", [4.0, 16.0]))
    graph.node("Gemm", ..., [[1.0], [3.0]], [5.0])
    (layer,) = assert_same(graph.save(tmp_path), (3, 2)).layers
    assert (layer.theta.tolist(), np.array(layer.scaling).tolist()) == (
        [[5, 1, 3]],
        [[10, 20], [2, 4]],
    )


@pytest.mark.parametrize("dtype", [np.float16, ml_dtypes.bfloat16, np.float32, np.float64])
@pytest.mark.parametrize("raw", [False, True])
def test_every_way_to_store_a_tensor(dtype, raw, tmp_path):
    graph, weight = Graph(), np.array([[1.5], [-0.375]], dtype)
    kind = helper.np_dtype_to_tensor_dtype(weight.dtype)
    tensor = helper.make_tensor("w", kind, (2, 1), weight.tobytes() if raw else weight, raw=raw)
    graph.node("MatMul", "x", graph.node("Constant", value=tensor))
    assert load(graph.save(tmp_path))[0].layers[0].theta.tolist() == [[0, 1.5, -0.375]]


def test_external_data(tmp_path):
    graph = Graph()
    graph.node("Gemm", "x", [[1.0], [2.0]], [3.0])
    path = graph.save(
        tmp_path, save_as_external_data=True, location="weights.bin", size_threshold=0
    )
    assert not onnx.load(path, load_external_data=False).graph.initializer[0].raw_data
    assert load(path)[0].layers[0].theta.tolist() == [[3, 1, 2]]


@pytest.mark.parametrize("labels", [[3, 7], ["no", "yes"], [2, 4, 10], ["dog", "猫", "새"]])
@pytest.mark.parametrize("zipmap", [True, False])
def test_scikit_learn_classifiers(labels, zipmap, tmp_path):
    x = np.random.default_rng(0).normal(5, 3, (60, 4)).astype(np.float32)
    scaler = StandardScaler() if zipmap else MinMaxScaler()
    model = make_pipeline(
        scaler, MLPClassifier(hidden_layer_sizes=(5,), max_iter=3, random_state=0)
    )
    model.fit(x, np.resize(labels, 60))
    onnx.save(to_onnx(model, x[:1], options={"zipmap": zipmap}), tmp_path / "model.onnx")
    network, classes = load(tmp_path / "model.onnx")
    assert classes == tuple(map(str, model.classes_))
    np.testing.assert_allclose(network(x), model.predict_proba(x)[:, len(labels) == 2 :], atol=1e-5)


def test_a_scikit_learn_regressor_with_two_outputs(tmp_path):
    x = np.random.default_rng(0).normal(size=(30, 3)).astype(np.float32)
    model = MLPRegressor(hidden_layer_sizes=(4,), max_iter=3, random_state=0).fit(x, x[:, :2])
    onnx.save(to_onnx(model, x[:1]), tmp_path / "model.onnx")
    np.testing.assert_allclose(load(tmp_path / "model.onnx")[0](x), model.predict(x), atol=1e-5)


@pytest.mark.parametrize("shape", [(2, 2), (2, 3), (3, 2), (1, 3), (3, 1), (2, 3, 2), (2, 2, 2)])
@pytest.mark.parametrize("op", ["Scaler", "BatchNormalization", "Mul", "Softmax"])
def test_with_several_axes_the_right_one_is_taken_or_none(op, shape, tmp_path):
    rng, graph = np.random.default_rng(0), Graph(("rows", *shape))
    factors = rng.uniform(1, 9, (4, shape[0]))
    if op == "Scaler":
        graph.node(op, ..., offset=factors[0].tolist(), scale=factors[1].tolist())
    else:
        graph.node(
            op,
            ...,
            *{"BatchNormalization": factors, "Mul": [rng.normal(size=shape[-1])]}.get(op, []),
        )
    is_clear = {"Scaler": shape[0] in (1, shape[-1]), "Softmax": shape == (1, 3)}.get(op, True)
    if is_clear:
        assert_same(graph.save(tmp_path), (5, *shape))
    else:
        with pytest.raises(SpecError, match=op):
            load(graph.save(tmp_path))


def test_parameters_read_as_they_were_typed(tmp_path):
    graph = Graph()
    graph.node("LeakyRelu", ..., alpha=0.01)
    graph.node("Clip", ..., -0.3, 0.1)
    graph.node("Log", graph.node("Softmax", ...))
    network = assert_same(graph.save(tmp_path), (9, 2))
    assert [k.activation.name for k in network.layers] == [
        "leaky_relu(0.01)",
        "clip(-0.3..0.1)",
        "log_softmax",
    ]


@pytest.mark.parametrize("labels", [["no", "yes"], [2, 4, 10]])
@pytest.mark.parametrize(
    ("kind", "dtype"),
    [
        (linear_model.LogisticRegression, np.float32),
        (linear_model.LogisticRegression, np.float64),
        (linear_model.Perceptron, np.float32),
        (svm.LinearSVC, np.float32),
    ],
)
def test_linear_classifiers(kind, labels, dtype, tmp_path):
    x = np.random.default_rng(0).normal(5, 3, (60, 4)).astype(dtype)
    model = kind().fit(x, np.resize(labels, 60))
    onnx.save(exported := to_onnx(model, x[:1]), path := tmp_path / "model.onnx")
    has_probabilities = hasattr(model, "predict_proba")
    scores = (
        model.predict_proba(x)[:, len(labels) == 2 :]
        if has_probabilities
        else model.decision_function(x)
    )
    for output in (None, exported.graph.output[1].name):
        network, classes, _ = read(path, output=output)
        assert classes == tuple(map(str, labels))
        np.testing.assert_allclose(network(x), scores.reshape(60, -1), atol=1e-4)


@pytest.mark.parametrize("targets", [1, 3])
def test_linear_regression(targets, tmp_path):
    x = np.random.default_rng(0).normal(size=(30, 4)).astype(np.float32)
    model = linear_model.Ridge().fit(x, x[:, :targets] + 5)
    onnx.save(to_onnx(model, x[:1]), tmp_path / "model.onnx")
    np.testing.assert_allclose(
        load(tmp_path / "model.onnx")[0](x).ravel(), model.predict(x).ravel(), atol=1e-5
    )
