"""Data claims, `predict` and model files, as whole commands beside the scripts they replace."""

import json
import shutil

import numpy as np
import onnx
import pyarrow as pa
import scipy.io
from harness import call, command
from onnx import helper, numpy_helper
from pyarrow import csv

import nnspec

COLUMNS = [f"x{i}" for i in range(1, 21)]
CLASSES = ["ant", "bee", "cat"]
MAX_MEGABYTES = 300

PANDAS = """
import sys, numpy, onnxruntime, pandas
table = pandas.read_csv(sys.argv[1])
x = table.drop(columns="kind").to_numpy(numpy.float32)
(y,) = onnxruntime.InferenceSession("model.onnx").run(None, {"a0": x})
chosen = numpy.array(["ant", "bee", "cat"])[y.argmax(axis=1)]
"""
SCORE = PANDAS + "print((table.kind != chosen).sum())"
METRICS = """
from sklearn import metrics
# scikit-learn is several times quicker on numbers than on words.
labels, chosen = pandas.Categorical(table.kind, ["ant", "bee", "cat"]).codes, y.argmax(axis=1)
precision, recall, *_ = metrics.precision_recall_fscore_support(labels, chosen)
print(metrics.accuracy_score(labels, chosen), precision, recall)
"""
PREDICT = (
    PANDAS
    + "table[['kind']].assign(y1=y[:, 0], y2=y[:, 1], y3=y[:, 2], c=chosen)"
    + ".to_csv(sys.stdout, index=False)"
)
ONE_ROW = """
import numpy, onnxruntime
session = onnxruntime.InferenceSession("model.onnx")
print(session.run(None, {"a0": numpy.zeros((1, 20), numpy.float32)}))
"""
SCIPY = """
import numpy, scipy.io
weights, data = scipy.io.loadmat("weights.mat"), scipy.io.loadmat("digits.mat")
a = data["X"]
for theta in weights["Theta1"], weights["Theta2"]:
    a = 1 / (1 + numpy.exp(-(a @ theta[:, 1:].T + theta[:, 0])))
print((a.argmax(axis=1) + 1 != data["y"][:, 0]).sum())
"""
PEER = "pandas + ONNX Runtime"


def run(bench):
    folder, forward = bench.folder, write_model(bench)
    write_table(bench, "small.csv", 150, forward)
    write_table(bench, "million.csv", 1_000_000, forward)
    score(bench, "150 rows × 20 columns", "small.csv", 2)
    million = score(bench, "1,000,000 rows × 20 columns", "million.csv", 1)
    work, spec = "accuracy on a CSV, 1,000,000 rows × 20 columns", folder / "million.yaml"
    bench.report(work, "Python", call(lambda: nnspec.load(spec).check(), repeat=2))
    bench.other_interfaces(work, spec)

    several_metrics(bench)

    ours = command("nnspec", "predict", "million.yaml", "million.csv", cwd=folder, repeat=2)
    peer = command("python", "-c", PREDICT, "million.csv", cwd=folder, repeat=2)
    assert ours.answer.count("\n") == peer.answer.count("\n") == 1_000_001
    bench.report("outputs for 1,000,000 rows", "`nnspec predict`", ours, PEER, peer, 2)

    with (folder / "ten-million.csv").open("wb") as long:
        for copy in range(10):
            with (folder / "million.csv").open("rb") as short:
                long.write(short.readline() * (copy == 0))
                shutil.copyfileobj(short, long)
    ten_million = score(bench, "10,000,000 rows × 20 columns", "ten-million.csv", 1, repeat=1)
    assert ten_million.megabytes < min(MAX_MEGABYTES, 1.15 * million.megabytes)

    zeros = [0] * len(COLUMNS)
    write_spec(
        folder / "one.yaml", model="model.onnx", cases=[{"input": zeros, "output": ["0..1"] * 3}]
    )
    ours = command("nnspec", "check", "one.yaml", cwd=folder, repeat=5)
    peer = command("python", "-c", ONE_ROW, cwd=folder, repeat=5)
    bench.report("load an ONNX file, and run one row", "command line", ours, "ONNX Runtime", peer)
    digits(bench)


def score(bench, work, file, target, repeat=3):
    spec = (bench.folder / file).with_suffix(".yaml")
    write_spec(
        spec,
        model="model.onnx",
        classes=CLASSES,
        data=[{"file": file, "class": "kind", "accuracy": 0.8}],
    )
    ours = command("nnspec", "check", "--json", spec, cwd=bench.folder, repeat=repeat)
    peer = command("python", "-c", SCORE, file, cwd=bench.folder, repeat=repeat)
    # The peer works in float32, which may turn a near tie.
    assert abs(wrong_rows(ours) - int(peer.answer)) <= int(peer.answer) / 1000
    bench.report(f"accuracy on a CSV, {work}", "command line", ours, PEER, peer, target)
    return ours


def several_metrics(bench):
    entry = {
        "file": "million.csv",
        "class": "kind",
        "accuracy": 0.8,
        "recall": 0.01,
        "precision": 0.01,
    }
    write_spec(bench.folder / "metrics.yaml", model="model.onnx", classes=CLASSES, data=[entry])
    ours = command("nnspec", "check", "--json", "metrics.yaml", cwd=bench.folder)
    peer = command("python", "-c", PANDAS + METRICS, "million.csv", cwd=bench.folder)
    assert abs(1 - wrong_rows(ours) / 1e6 - float(peer.answer.split()[0])) < 1e-4
    assert ours.megabytes < MAX_MEGABYTES
    work = "accuracy, recall and precision, 1,000,000 rows × 20 columns"
    bench.report(work, "command line", ours, f"{PEER} + scikit-learn", peer, 2)


def digits(bench):
    rng, folder = bench.rng, bench.folder
    thetas = {"Theta1": rng.normal(0, 0.2, (25, 401)), "Theta2": rng.normal(0, 1, (10, 26))}
    x = rng.random((5000, 400)) * (rng.random((5000, 400)) < 0.3)
    scipy.io.savemat(folder / "weights.mat", thetas, do_compression=True)
    scipy.io.savemat(
        folder / "digits.mat", {"X": x, "y": rng.integers(1, 11, (5000, 1))}, do_compression=True
    )
    layers = [{"theta": {"file": "weights.mat", "name": name}} for name in thetas]
    data = [{"file": "digits.mat", "input": "X", "class": "y", "accuracy": 0.05}]
    write_spec(
        folder / "digits.yaml", inputs=400, classes=list(range(1, 11)), layers=layers, data=data
    )
    ours = command("nnspec", "check", "--json", "digits.yaml", cwd=folder, repeat=5)
    peer = command("python", "-c", SCIPY, cwd=folder, repeat=5)
    assert wrong_rows(ours) == int(peer.answer)
    bench.report(
        "accuracy on a `.mat`, 5,000 rows × 400", "command line", ours, "SciPy + NumPy", peer
    )


def wrong_rows(timing):
    return json.loads(timing.answer)["files"][0]["tests"][0]["wrong"]


def write_spec(path, **keys):
    path.write_text(json.dumps(keys), encoding="utf-8")


def write_model(bench):
    """A 20-64-32-3 classifier as PyTorch exports one. Gives its forward pass, up to the softmax."""
    nodes, arrays = [], {}
    for i, (inputs, units, g) in enumerate(
        [(20, 64, "Relu"), (64, 32, "Relu"), (32, 3, "Softmax")]
    ):
        arrays[f"w{i}"] = bench.rng.normal(0, inputs**-0.5, (units, inputs)).astype(np.float32)
        arrays[f"b{i}"] = bench.rng.normal(0, 0.1, units).astype(np.float32)
        nodes.append(helper.make_node("Gemm", [f"a{i}", f"w{i}", f"b{i}"], [f"z{i}"], transB=1))
        nodes.append(helper.make_node(g, [f"z{i}"], [f"a{i + 1}"]))
    ends = [
        [helper.make_tensor_value_info(a, onnx.TensorProto.FLOAT, [None, n])]
        for a, n in (("a0", 20), ("a3", 3))
    ]
    graph = helper.make_graph(
        nodes, "model", *ends, [numpy_helper.from_array(a, n) for n, a in arrays.items()]
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=9)
    onnx.save(model, bench.folder / "model.onnx")

    def forward(a):
        for i in range(3):
            z = a.astype(np.float32) @ arrays[f"w{i}"].T + arrays[f"b{i}"]
            a = np.maximum(z, 0)
        return z

    return forward


def write_table(bench, name, rows, forward):
    """Numbers with six decimals, and a label that is wrong in about one row of thirty."""
    x = bench.rng.normal(size=(rows, len(COLUMNS))).round(6)
    labels = np.where(
        bench.rng.random(rows) < 0.05, bench.rng.integers(0, 3, rows), forward(x).argmax(axis=1)
    )
    table = pa.table([*x.T, np.array(CLASSES)[labels]], names=[*COLUMNS, "kind"])
    csv.write_csv(table, bench.folder / name, csv.WriteOptions(quoting_style="none"))
