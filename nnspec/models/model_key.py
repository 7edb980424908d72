"""The keys `model`, `output` and `runtime`: a trained network, as its framework saved it."""

from pathlib import Path

import numpy as np

from nnspec.formats.files import Files
from nnspec.formats.recognize import format_of, refuse
from nnspec.formats.refusal import reading
from nnspec.models.model_file import ModelFile
from nnspec.reading.keys import MODEL_FILE
from nnspec.reading.tree import Node
from nnspec.reading.values import Problems, entry_of, fields, one_or_list, path_of, words
from nnspec.words import quoted

STATE_DICTS = ("torch", "safetensors", "npy")
_KERAS = ("keras", "hdf5")
ONNX = ("onnx", "text")  # a file of no known format is tried as ONNX, whose first bytes vary


@np.errstate(all="ignore")
def read_model(given: dict[str, Node], files: Files, problems: Problems) -> ModelFile:
    """`given` holds a spec's keys, `model` among them. A format's reader is loaded when needed."""
    node = given["model"]
    parts = fields(node, MODEL_FILE, "model", problems) if node.is_mapping else {"file": node}
    if "file" not in parts:
        raise node.error("model needs 'file', as in {file: policy.onnx, output: actions}")
    place = parts["file"].place
    path = files.admit(path_of(parts["file"]), place)
    output = words(parts["output"], "output") if "output" in parts else None
    found = format_of(path, place)
    with reading(path, place):
        if found not in (*STATE_DICTS, *_KERAS, *ONNX):
            refuse(found)
        _check_keys(given | parts, found)
        if found in STATE_DICTS:
            from nnspec.models.forward_key import read_forward

            return read_forward(given, path, files)
        if found in _KERAS:
            from nnspec.models.keras import load_keras

            is_archive = found == "keras"
            return load_keras(path, is_archive, output, files.max_weights, place)
        if "runtime" in given:
            from nnspec.models.onnx.runtime import load_runnable

            return load_runnable(path, output, files, place)
        from nnspec.models.onnx import load_onnx

        return load_onnx(path, output, files, place)


def _check_keys(given: dict[str, Node], found: str) -> None:
    """Refuses a key that would have no effect on this kind of file."""
    if runtime := given.get("runtime"):
        if words(runtime, "runtime").lower() != "onnxruntime":
            cause = f"{quoted(runtime.text)} is not a runtime"
            raise runtime.error(f"{cause}; write runtime: onnxruntime")
        if found not in ONNX:
            remedy = "export the model to one, or delete 'runtime'"
            raise runtime.error(f"ONNX Runtime runs only ONNX files; {remedy}")
    for key in ("forward", "ignore"):
        if key in given and found not in STATE_DICTS:
            cause = f"'{key}' is for a state_dict, but this file has its own architecture"
            raise given[key].error(f"{cause}; delete it")
    if "output" in given and found in STATE_DICTS:
        remedy = "end 'forward' at the one you want"
        raise given["output"].error(f"a state_dict has no named outputs; {remedy}")


def refuse_unused_batch_norm(given: dict[str, Node], files: Files) -> None:
    """Without its batch normalization a network is wrong, yet it often scores well."""
    used: dict[Path, set[str]] = {}
    for layer in one_or_list(given["layers"]):
        for value in layer.items or []:
            file = entry_of(value, "file")
            name = entry_of(value, "name")
            if file and name:
                path = files.admit(path_of(file), file.place)
                used.setdefault(path, set()).add(name.text.strip().casefold())
    if used or "ignore" in given:
        from nnspec.models.ignore_key import check_batch_norms

        check_batch_norms(given, used, files)
