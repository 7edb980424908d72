"""Fresh networks, as a spec and as the ONNX Runtime session that it is timed against."""

from itertools import pairwise

import numpy as np
import onnxruntime
import yaml
from harness import call
from onnx import helper, numpy_helper


def random_thetas(rng, sizes):
    return [
        rng.normal(0, 2 / np.sqrt(inputs), (units, 1 + inputs)) for inputs, units in pairwise(sizes)
    ]


def write_spec(path, thetas, activation="sigmoid", **claims):
    layers = [{"theta": np.asarray(theta).tolist(), "activation": activation} for theta in thetas]
    layers[-1]["activation"] = "sigmoid"
    spec = {"inputs": len(thetas[0][0]) - 1, "layers": layers, **claims}
    path.parent.mkdir(parents=True, exist_ok=True)
    text = yaml.dump(spec, Dumper=yaml.CSafeDumper, default_flow_style=None, sort_keys=False)
    path.write_text(text, encoding="utf-8")
    return path


def textbook(thetas, x):
    for theta in thetas:
        x = 1 / (1 + np.exp(-(theta @ np.concatenate(([1.0], x)))))
    return x


def best_onnx_runtime(thetas, dtype, job, activation="sigmoid", repeat=5):
    """The timing of `job(forward)` with one thread or with all, whichever is faster."""
    model = _model(thetas, dtype, activation)
    timings = []
    for threads in (1, 0):
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        session = onnxruntime.InferenceSession(model, options)
        timings.append(call(lambda s=session: job(lambda x: s.run(None, {"a0": x})[0]), repeat))
        del session  # its idle threads spin
    return min(timings, key=lambda timing: timing.seconds)


def _model(thetas, dtype, activation):
    nodes, weights = [], []
    for i, theta in enumerate(map(np.asarray, thetas)):
        weights.append(numpy_helper.from_array(theta[:, 1:].T.astype(dtype), f"w{i}"))
        weights.append(numpy_helper.from_array(theta[:, 0].astype(dtype), f"b{i}"))
        nodes.append(helper.make_node("Gemm", [f"a{i}", f"w{i}", f"b{i}"], [f"z{i}"]))
        g = activation if i < len(thetas) - 1 else "sigmoid"
        nodes.append(helper.make_node(g.title(), [f"z{i}"], [f"a{i + 1}"]))
    kind = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
    ends = [[helper.make_tensor_value_info(f"a{i}", kind, [None, None])] for i in (0, len(thetas))]
    graph = helper.make_graph(nodes, "peer", *ends, weights)
    return helper.make_model(
        graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=9
    ).SerializeToString()
