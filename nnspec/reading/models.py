"""The keys `model`, `forward`, `ignore` and `runtime`: a trained network, as its framework saved it."""

from nnspec.formats.files import Files
from nnspec.formats.model_file import ModelFile
from nnspec.reading.tree import Node
from nnspec.reading.values import Problems, path_of


def read_model(given: dict[str, Node], files: Files, problems: Problems) -> ModelFile:
    """`given` holds a spec's keys, `model` among them."""
    from nnspec.formats.onnx import load_model

    node = given["model"]
    return ModelFile(*load_model(files.admit(path_of(node), node.place), files, node.place))


def refuse_unused_batch_norm(layers: Node, files: Files) -> None:
    """Call this once `layers` has been read without a mistake."""
