"""An ONNX file to a Network. Whatever is not a dense network is refused, and never skipped."""

from pathlib import Path

from nnspec.errors import Place
from nnspec.formats.files import Files
from nnspec.models.model_file import ModelFile, chosen
from nnspec.models.onnx.graph import read_graph
from nnspec.models.onnx.labels import class_count, stored_classes
from nnspec.models.onnx.proto import Tensors, parse_model


def load_onnx(path: Path, output: str | None, files: Files, place: Place) -> ModelFile:
    model = parse_model(path, place)
    tensors = Tensors(path.parent, files, place)
    outputs = chosen([value.name for value in model.graph.output], output)
    network, classes = read_graph(model, outputs, tensors, path.stat().st_size)
    # A classifier's labels belong to its scores too, when those alone are chosen.
    if output and not classes:
        stored = stored_classes(model.graph, tensors)
        if len(stored) == class_count(network.sizes[-1]):
            classes = stored
    return ModelFile(network, classes)
