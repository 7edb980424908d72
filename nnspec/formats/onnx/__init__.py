"""An ONNX file to a Network. Whatever is not a dense network is refused, and never skipped."""

from pathlib import Path

import numpy as np

from nnspec.engine.network import Network
from nnspec.errors import Place, SpecError, shown
from nnspec.formats.files import Files
from nnspec.formats.onnx.graph import read_graph
from nnspec.formats.onnx.proto import Tensors, parse_model
from nnspec.formats.onnx.values import Refused


def load_model(path: Path, files: Files, place: Place) -> tuple[Network, tuple[str, ...]]:
    """The network, and the names of its classes if the file has them. Errors are reported at `place`."""
    try:
        with np.errstate(all="ignore"):
            return read_graph(parse_model(path, place), Tensors(path.parent, files, place))
    except Refused as error:
        raise SpecError.at(place, f"{shown(path)}: {error}") from None
    except OSError as error:
        raise SpecError.at(place, f"{shown(path)} cannot be read: {error.strerror}") from None
