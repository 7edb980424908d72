"""The weights in a Keras file, which is HDF5 or holds it, and which layer each belongs to."""

import re
from collections.abc import Iterator
from io import BytesIO
from math import prod
from typing import Any

from nnspec.engine.activations import Array
from nnspec.errors import Place, require
from nnspec.formats.arrays.formats import Budget
from nnspec.formats.chain import numbers
from nnspec.formats.keras.layers import MODELS, kind_of, layers_of
from nnspec.formats.refusal import DAMAGED, Refused

Tree = dict[str, Any]  # groups within groups, and arrays at the ends

_BUILT_IN_FILTERS = {1, 2, 3}  # gzip, shuffle and checksums; for others, HDF5 would look for a plugin


def read_hdf5(content: bytes, place: Place) -> tuple[Tree, Any]:
    """The arrays, and the architecture if the file has it."""
    h5py = require("h5py", "files", place)
    tree: Tree = {}
    budget, links = Budget(), {}
    try:
        with h5py.File(BytesIO(content), "r") as file:
            file.visititems_links(links.__setitem__)
            if not all(isinstance(link, h5py.HardLink) for link in links.values()):
                raise Refused(
                    "it has a link, which may lead to another file; save the model again with Keras"
                )
            for path in links:
                *groups, name = re.split(r"[/\\]", path)  # Keras 2 on Windows writes backslashes
                if not [*groups, name][0].startswith("optimizer"):
                    parent = tree
                    for group in groups:
                        parent = parent.setdefault(group, {})
                    part = file[path]
                    parent.setdefault(name, _array(part, budget) if isinstance(part, h5py.Dataset) else {})
            return tree, file.attrs.get("model_config")
    except (OSError, RuntimeError, MemoryError, SystemError):
        raise Refused(DAMAGED) from None


def _array(dataset: Any, budget: Budget) -> Any:
    settings = dataset.id.get_create_plist()
    filters = {settings.get_filter(i)[0] for i in range(settings.get_nfilters())}
    if dataset.external or dataset.is_virtual or filters - _BUILT_IN_FILTERS:
        raise Refused("it has an array that needs another file or a plugin; save the model again with Keras")
    budget.spend(8 * max(dataset.size or 0, prod(dataset.chunks or ())))
    return dataset[...] if dataset.dtype.kind in "fiu" else None


def by_position(model: Any, tree: Tree) -> dict[int, Tree]:
    """Each layer's arrays, by the layer's id. A `.keras` file numbers them by class: dense, dense_1, ...."""
    groups = tree.get("layers") or tree.get("_layer_checkpoint_dependencies", {})
    queues: dict[str, list[Tree]] = {}
    for name in sorted(groups, key=lambda name: (len(name), name), reverse=True):
        queues.setdefault(re.sub(r"_\d+$|_", "", name), []).append(groups[name])
    found = {}
    for layer in layers_of(model):
        queue = queues.get(layer["class_name"].lower())
        group = queue.pop() if queue else {}
        found |= by_position(layer, group) if kind_of(layer) in MODELS else {id(layer): group.get("vars", {})}
    return found


def by_name(model: Any, tree: Tree, is_nested: bool = False) -> dict[int, Tree]:
    """The same for an `.h5` file, where a layer's arrays lie at any depth under its name."""
    found = {}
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
