"""The weights in a Keras file, which is HDF5 or holds it, and which layer each belongs to."""

import pickle
import re
import subprocess
import sys
from collections import deque
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from nnspec.engine.activations import Array
from nnspec.errors import Place, require
from nnspec.formats.limits import too_large
from nnspec.formats.refusal import DAMAGED, Refused
from nnspec.models.keras.layer_types import MODELS, USED_TWICE, kind_of, layers_of
from nnspec.models.signals import numbers
from nnspec.words import quoted

Tree = dict[str, Any]  # groups within groups, and arrays at the ends

MAX_SECONDS = 30
_MAX_QUOTED_CHARACTERS = 200  # of h5py's own error
_OUTSIDE = "it has a link or an array that needs another file; save the model again with Keras"


def read_hdf5(content: bytes | memoryview, limit: int, place: Place) -> tuple[Tree, Any]:
    """The arrays, and the architecture if the file has it."""
    if not find_spec("h5py"):  # only the other process needs to import it
        require("h5py", "files", place)
    script = Path(__file__).with_name("hdf5.py")
    # With -P, the files beside the script cannot be imported in place of a library.
    command = [sys.executable, "-P", str(script), str(limit)]
    try:
        done = subprocess.run(
            command, input=content, capture_output=True, timeout=MAX_SECONDS, check=True
        )
    except subprocess.SubprocessError as error:
        raise _damaged(getattr(error, "stderr", None) or b"") from None
    result: tuple[Tree, Any] | str = pickle.loads(done.stdout)  # our own script wrote this
    if result == "large":
        raise too_large(limit)
    if isinstance(result, str):
        raise Refused(_OUTSIDE)
    return result


def _damaged(stderr: bytes) -> Refused:
    last_line = stderr.decode(errors="replace").strip().rpartition("\n")[2]
    if not last_line:
        return Refused(DAMAGED)
    return Refused(f"{DAMAGED}. h5py says: {last_line[:_MAX_QUOTED_CHARACTERS]}")


def by_position(model: Any, tree: Tree) -> dict[int, Tree]:
    """Each layer's arrays, by the layer's id.

    A `.keras` file ignores the names of layers, and numbers them by class: dense, dense_1, dense_2.
    """
    groups = tree.get("layers") or tree.get("_layer_checkpoint_dependencies", {})
    _refuse_gaps(tree.get("layers", {}))
    queues: dict[str, deque[Tree]] = {}
    for name in sorted(groups, key=lambda name: (len(name), name)):  # dense_9 before dense_10
        kind = re.sub(r"_\d+$", "", name).replace("_", "")
        queues.setdefault(kind, deque()).append(groups[name])
    found: dict[int, Tree] = {}
    for layer in layers_of(model):
        queue = queues.get(layer["class_name"].lower())
        group = queue.popleft() if queue else {}
        if kind_of(layer) in MODELS:
            found |= by_position(layer, group)
        else:
            found[id(layer)] = group.get("vars", {})
    return found


def _refuse_gaps(groups: Tree) -> None:
    """A Sequential lists a repeated layer once. The only sign is a gap: dense, dense_2."""
    for name in groups:
        found = re.fullmatch(r"(.+)_(\d+)", name)
        if not found:
            continue
        kind = found[1]
        position = int(found[2])
        before = f"{kind}_{position - 1}" if position > 1 else kind
        if before not in groups:
            raise Refused(f"a layer of the kind {quoted(kind)} {USED_TWICE}")


def by_name(model: Any, tree: Tree, is_nested: bool = False) -> dict[int, Tree]:
    """Each layer's arrays, by the layer's id. An `.h5` file has them under the layer's name."""
    found: dict[int, Tree] = {}
    for layer in layers_of(model):
        name = layer["config"]["name"]
        if is_nested:
            groups = [part for key, part in _walk(tree) if key == name]
        else:
            groups = [tree.get(name, {})]
        if kind_of(layer) in MODELS:
            found |= by_name(layer, groups[0] if groups else {}, is_nested=True)
        else:
            found[id(layer)] = _arrays_within(groups)
    return found


def _arrays_within(groups: list[Tree]) -> Tree:
    arrays = {}
    for group in groups:
        for key, part in _walk(group):
            if not isinstance(part, dict):
                name = key.partition(":")[0]  # Keras 2 writes kernel:0
                arrays[name] = part
    return arrays


def _walk(tree: Tree) -> Iterator[tuple[str, Any]]:
    """Every group and array, at any depth."""
    for name, part in tree.items():
        yield name, part
        if isinstance(part, dict):
            yield from _walk(part)


def named(arrays: Tree, names: list[str]) -> dict[str, Array]:
    """A layer's weights, which must be exactly these. They are stored by name or by number."""
    keys = names
    if set(arrays) != set(keys):
        keys = [str(index) for index in range(len(names))]
    if set(arrays) != set(keys):
        cause = f"does not have the weights {', '.join(names)}"
        if_shared = "if it is used twice, make a new layer for each place"  # Keras saves it once
        raise Refused(f"{cause}; build and save the model again or, {if_shared}")
    weights = {}
    for name, key in zip(names, keys, strict=True):
        if name != "count":  # a Normalization layer's tally of examples, which is an integer
            weights[name] = numbers(arrays[key])
    return weights
