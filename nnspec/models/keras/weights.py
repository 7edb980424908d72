"""The weights in a Keras file, which is HDF5 or holds it, and which layer each belongs to."""

import pickle
import re
import subprocess
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from nnspec.engine.activations import Array
from nnspec.errors import Place, require
from nnspec.formats.limits import too_large
from nnspec.formats.refusal import DAMAGED, Refused
from nnspec.models.chain import numbers
from nnspec.models.keras.layer_types import MODELS, USED_TWICE, kind_of, layers_of
from nnspec.words import quoted

Tree = dict[str, Any]  # groups within groups, and arrays at the ends

MAX_SECONDS = 30
_OUTSIDE = "it has a link or an array that needs another file; save the model again with Keras"


def read_hdf5(content: bytes | memoryview, limit: int, place: Place) -> tuple[Tree, Any]:
    """The arrays, and the architecture if the file has it."""
    if not find_spec("h5py"):
        require("h5py", "files", place)
    command = [sys.executable, "-P", str(Path(__file__).with_name("hdf5.py")), str(limit)]
    try:
        done = subprocess.run(command, input=content, capture_output=True, timeout=MAX_SECONDS, check=True)
    except subprocess.SubprocessError as error:
        said = (getattr(error, "stderr", None) or b"").decode(errors="replace").strip().rpartition("\n")[2]
        raise Refused(f"{DAMAGED}. h5py says: {said[:200]}" if said else DAMAGED) from None
    result: tuple[Tree, Any] | str = pickle.loads(done.stdout)  # our own script wrote this
    if isinstance(result, str):
        raise too_large(limit) if result == "large" else Refused(_OUTSIDE)
    return result


def by_position(model: Any, tree: Tree) -> dict[int, Tree]:
    """Each layer's arrays, by the layer's id. A `.keras` file numbers them by class: dense, dense_1, ...."""
    groups = tree.get("layers") or tree.get("_layer_checkpoint_dependencies", {})
    _refuse_gaps(tree.get("layers", {}))
    queues: dict[str, list[Tree]] = {}
    for name in sorted(groups, key=lambda name: (len(name), name), reverse=True):
        queues.setdefault(re.sub(r"_\d+$|_", "", name), []).append(groups[name])
    found: dict[int, Tree] = {}
    for layer in layers_of(model):
        queue = queues.get(layer["class_name"].lower())
        group = queue.pop() if queue else {}
        found |= by_position(layer, group) if kind_of(layer) in MODELS else {id(layer): group.get("vars", {})}
    return found


def _refuse_gaps(groups: Tree) -> None:
    """A Sequential lists a repeated layer once. The only sign is a gap: dense, dense_2."""
    for name in groups:
        found = re.fullmatch(r"(.+)_(\d+)", name)
        if not found:
            continue
        kind, position = found[1], int(found[2])
        before = f"{kind}_{position - 1}" if position > 1 else kind
        if before not in groups:
            raise Refused(f"a layer of the kind {quoted(kind)} {USED_TWICE}")


def by_name(model: Any, tree: Tree, is_nested: bool = False) -> dict[int, Tree]:
    """The same for an `.h5` file, where a layer's arrays lie at any depth under its name."""
    found: dict[int, Tree] = {}
    for layer in layers_of(model):
        name = layer["config"]["name"]
        groups = [part for key, part in _walk(tree) if key == name] if is_nested else [tree.get(name, {})]
        if kind_of(layer) in MODELS:
            found |= by_name(layer, groups[0] if groups else {}, is_nested=True)
        else:
            arrays = [(key.split(":")[0], part) for group in groups for key, part in _walk(group)]
            found[id(layer)] = {key: part for key, part in arrays if not isinstance(part, dict)}
    return found


def _walk(tree: Tree) -> Iterator[tuple[str, Any]]:
    for name, part in tree.items():
        yield name, part
        if isinstance(part, dict):
            yield from _walk(part)


def named(arrays: Tree, names: list[str]) -> dict[str, Array]:
    """A layer's weights, which must be exactly these. They are stored by name or by number."""
    keys = names if set(arrays) == set(names) else [str(i) for i in range(len(names))]
    if set(arrays) != set(keys):
        raise Refused(f"does not have the weights {', '.join(names)}; build and save the model again")
    return {name: numbers(arrays[key]) for name, key in zip(names, keys, strict=True) if name != "count"}
