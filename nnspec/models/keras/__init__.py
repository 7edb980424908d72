"""A Keras file to a Network, without Keras: `.keras` and `.h5`, from Keras 2 and 3."""

import json
from collections.abc import Iterator
from functools import partial
from math import prod
from pathlib import Path
from typing import Any

from nnspec.engine.network import Network
from nnspec.errors import Place
from nnspec.formats.arrays.stored import clipped, unzipped
from nnspec.formats.limits import MAX_INPUTS, check_size, unpacked_limit, weights_limit
from nnspec.formats.refusal import Refused, parsing
from nnspec.models.keras.layer_types import (
    MODELS,
    TO_ONNX,
    USED_TWICE,
    apply_layer,
    kind_of,
    layers_of,
)
from nnspec.models.keras.weights import Tree, by_name, by_position, named, read_hdf5
from nnspec.models.model_file import FIXED_SIZE, ModelFile, chosen, several_outputs
from nnspec.models.signals import Signal
from nnspec.words import quoted

_MAX_CONFIG_BYTES = 16 << 20  # a layer takes about 1 kB, and parsed JSON many times its size


@parsing()
def load_keras(
    path: Path, is_archive: bool, output: str | None, max_weights: int, place: Place
) -> ModelFile:
    check_size(path)
    size = path.stat().st_size
    model, tree = _contents(path, is_archive, unpacked_limit(size), place)
    if kind_of(model) not in MODELS:
        raise Refused(f"it is a {quoted(kind_of(model))}, whose code is not in the file; {TO_ONNX}")
    _refuse_shared_layers(model, set())
    weights = by_position(model, tree) if is_archive else by_name(model, tree["model_weights"])
    signal = None
    for layer in _chain(model, output):
        if signal is None:
            signal = _input(layer, model, weights_limit(size, max_weights))
        own_weights = partial(named, weights[id(layer)])
        try:
            signal = apply_layer(signal, layer, own_weights)
        except Refused as error:
            raise Refused(f"{_title(layer)} {error}") from None
    if signal is None:
        raise ValueError("no layers")
    try:
        return ModelFile(Network(signal.finished()))
    except Refused as error:
        raise Refused(f"its last layer {error}") from None


def _contents(path: Path, is_archive: bool, limit: int, place: Place) -> tuple[Any, Tree]:
    """The architecture and the arrays."""
    if is_archive:
        members = dict(unzipped(path, limit, only=("config.json", "model.weights.h5")))
        tree, _ = read_hdf5(members["model.weights.h5"], limit, place)
        config = bytes(members["config.json"])
    else:
        tree, config = read_hdf5(path.read_bytes(), limit, place)
    if not config:
        remedy = "save the whole model with model.save('FILE.keras')"
        cause = "it is HDF5 with arrays but no architecture, as save_weights writes"
        raise Refused(f"{cause}; {remedy}")
    if len(config) > _MAX_CONFIG_BYTES:
        cause = f"its architecture takes over {_MAX_CONFIG_BYTES >> 20} MB, which is the limit"
        raise Refused(f"{cause}; save the model again with Keras")
    return json.loads(config), tree


def _refuse_shared_layers(model: Any, seen_ids: set[int]) -> None:
    """Keras stores such a layer's weights once, so those after it would get the wrong ones."""
    seen_names = set()
    for layer in layers_of(model):
        name = _name(layer)
        shared_id = layer.get("shared_object_id")
        if name in seen_names or shared_id in seen_ids:
            raise Refused(f"layer {quoted(name)} {USED_TWICE}")
        seen_names.add(name)
        if shared_id is not None:
            seen_ids.add(shared_id)
        if kind_of(layer) in MODELS:
            _refuse_shared_layers(layer, seen_ids)


def _name(layer: Any) -> str:
    return str(layer.get("name") or layer["config"].get("name", ""))


def _title(layer: Any) -> str:
    return f"layer {quoted(_name(layer))} ({clipped(kind_of(layer))})"


def _chain(model: Any, output: str | None = None) -> Iterator[Any]:
    """The layers from the input to the output, with nested models written out."""
    if kind_of(model) == "Sequential":
        layers = layers_of(model)
        chosen([_name(layers[-1])], output)  # refuses any other output
    else:
        layers = _path_to(model, output)
    for layer in layers:
        if kind_of(layer) in MODELS:
            yield from _chain(layer)
        else:
            yield layer


def _path_to(model: Any, output: str | None) -> list[Any]:
    """A functional model's layers, followed back from its output."""
    all_outputs = list(_sources(model["config"]["output_layers"]))
    outputs = chosen(all_outputs, output)
    if len(outputs) != 1:
        raise several_outputs(outputs)
    inputs = list(_sources(model["config"]["input_layers"]))
    if len(inputs) != 1:
        raise Refused(f"a model needs one input, but this one has several; {TO_ONNX}")
    unused = {_name(layer): layer for layer in layers_of(model)}
    path = [unused.pop(outputs[0])]  # a layer is taken only once, so a circle cannot go on
    while kind_of(path[-1]) != "InputLayer":
        path.append(unused.pop(_only_source(path[-1])))
    return path[::-1]


def _only_source(layer: Any) -> str:
    """The name of the layer that feeds this one."""
    calls = layer["inbound_nodes"]
    sources = list(_sources(calls))
    if len(calls) != 1 or len(sources) != 1:
        cause = f"{_title(layer)} joins branches or is used twice, and nnspec reads one chain"
        raise Refused(f"{cause}; {TO_ONNX}")
    if '"training": true' in json.dumps(calls):
        raise Refused(f"{_title(layer)} is called with training=True; build the model without that")
    return sources[0]


def _sources(value: Any) -> Iterator[str]:
    """The layers that are referred to within `value`. A reference is [name, call, output]."""
    parts: list[Any] = []
    match value:
        case [str(name), int(), _, *parts]:
            yield name
        case list():
            parts = value
        case dict():
            parts = list(value.values())
    for part in parts:
        yield from _sources(part)


def _input(first: Any, model: Any, max_weights: int) -> Signal:
    shape = _declared_shape(first, model)
    if isinstance(shape, dict):  # a tuple or a TensorShape, wrapped for JSON
        shape = shape["config"]
    if shape is not None:
        sizes = shape[1:]  # the first axis counts the examples
        is_fixed = all(type(size) is int and size > 0 for size in sizes)
        if is_fixed and prod(sizes) <= MAX_INPUTS:
            return Signal((1, *sizes), prod(sizes), max_weights)
    remedy = "begin the model with keras.Input, and save it again"
    raise Refused(f"its input needs {FIXED_SIZE}; {remedy}")


def _declared_shape(first: Any, model: Any) -> Any:
    """The shape of the input, or None. Each version of Keras keeps it in another place."""
    return (
        first["config"].get("batch_shape")
        or first["config"].get("batch_input_shape")
        or first.get("build_config", {}).get("input_shape")
        or model["config"].get("build_input_shape")
        or None
    )
