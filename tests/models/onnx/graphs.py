"""Builds ONNX files a node at a time."""

import numpy as np
import onnx
from onnx import helper, numpy_helper

from tests.models.loading import read


class Graph:
    def __init__(self, shape=("rows", 2), opset=17, dtype=np.float32):
        self.shape, self.opset, self.dtype = shape, opset, dtype
        self.nodes, self.constants, self.inputs, self.last = [], [], ["x"], "x"

    def node(self, op, *inputs, name=None, **attributes):
        """Text names a value, `...` is the latest one, and anything else is a constant."""
        names = [
            self.last if v is ... else v if isinstance(v, str) else self._constant(v)
            for v in inputs
        ]
        self.last = f"v{len(self.nodes)}"
        domain = (
            "ai.onnx.ml"
            if op in ("Scaler", "ZipMap", "ArrayFeatureExtractor", "Normalizer")
            else None
        )
        self.nodes.append(
            helper.make_node(op, names, [self.last], name, domain=domain, **attributes)
        )
        return self.last

    def _constant(self, value):
        array = np.asarray(value)
        array = array.astype(self.dtype) if array.dtype.kind == "f" else array
        self.constants.append(numpy_helper.from_array(array, f"c{len(self.constants)}"))
        return self.constants[-1].name

    def model(self, outputs=None):
        kind = helper.np_dtype_to_tensor_dtype(np.dtype(self.dtype))
        inputs = [helper.make_tensor_value_info(name, kind, self.shape) for name in self.inputs]
        outputs = [helper.make_empty_tensor_value_info(name) for name in outputs or [self.last]]
        opsets = [helper.make_opsetid("", self.opset), helper.make_opsetid("ai.onnx.ml", 1)]
        graph = helper.make_graph(self.nodes, "graph", inputs, outputs, self.constants)
        return helper.make_model(graph, opset_imports=opsets, ir_version=9)

    def save(self, folder, outputs=None, **options):
        onnx.save(self.model(outputs), folder / "model.onnx", **options)
        return folder / "model.onnx"


def load(path, root=None):
    return read(path, root=root)[:2]
