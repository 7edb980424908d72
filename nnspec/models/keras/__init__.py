"""A Keras file to a Network, without Keras: `.keras` and `.h5`, from Keras 2 and 3."""

import json
from collections.abc import Iterator
from functools import partial
from math import prod
from pathlib import Path
from typing import Any

from nnspec.engine.network import Network
from nnspec.errors import Place
from nnspec.formats.arrays.stored import unzipped
from nnspec.formats.limits import MAX_INPUTS, check_size, unpacked_limit, weights_limit
from nnspec.formats.refusal import Refused, parsing
from nnspec.models.chain import Signal
from nnspec.models.keras.layer_types import (
    MODELS,
    TO_ONNX,
    USED_TWICE,
    apply_layer,
    kind_of,
    layers_of,
)
from nnspec.models.keras.weights import Tree, by_name, by_position, named, read_hdf5
from nnspec.models.model_file import ModelFile, choose, chosen
from nnspec.words import quoted

_MAX_CONFIG_BYTES = 16 << 20  # a layer takes about 1 kB, and parsed JSON many times its size


@parsing()
def load_keras(path: Path, is_archive: bool, output: str | None, max_weights: int, place: Place) -> ModelFile:
    check_size(path)
    size = path.stat().st_size
    model, tree = _contents(path, is_archive, unpacked_limit(size), place)
    if kind_of(model) not in MODELS:
        raise Refused(f"it is a {quoted(kind_of(model))}, whose code is not in the file; {TO_ONNX}")
    _refuse_shared_layers(model, set())
    weights = by_position(model, tree) if is_archive else by_name(model, tree["model_weights"])
    signal = None
    for layer in _chain(model, output):
        signal = signal or _input(layer, model, weights_limit(size, max_weights))
        try:
            signal = apply_layer(signal, layer, partial(named, weights[id(layer)]))
        except Refused as error:
            raise Refused(f"layer {quoted(_name(layer))} ({kind_of(layer)[:60]}) {error}") from None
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
        name, shared_id = _name(layer), layer.get("shared_object_id")
        if name in seen_names or shared_id in seen_ids:
            raise Refused(f"layer {quoted(name)} {USED_TWICE}")
        seen_names.add(name)
        if shared_id is not None:
            seen_ids.add(shared_id)
        if kind_of(layer) in MODELS:
            _refuse_shared_layers(layer, seen_ids)


def _name(layer: Any) -> str:
    return str(layer.get("name") or layer["config"].get("name", ""))


def _chain(model: Any, output: str | None = None) -> Iterator[Any]:
    """The layers from the input to the output, with nested models written out."""
    if kind_of(model) == "Sequential":
        layers = layers_of(model)
        chosen([_name(layers[-1])], output)
    else:
        layers = _path_to(model, output)
    for layer in layers:
        yield from _chain(layer) if kind_of(layer) in MODELS else [layer]


def _path_to(model: Any, output: str | None) -> list[Any]:
    """A functional model's layers, followed back from its output."""
    outputs = chosen(list(_sources(model["config"]["output_layers"])), output)
    if len(outputs) != 1:
        raise Refused(f"it has several different outputs; {choose(outputs)}")
    if len(list(_sources(model["config"]["input_layers"]))) != 1:
        raise Refused(f"a model needs one input, but this one has several; {TO_ONNX}")
    unused = {_name(layer): layer for layer in layers_of(model)}
    path = [unused.pop(outputs[0])]
    while kind_of(layer := path[-1]) != "InputLayer":
        calls = layer["inbound_nodes"]
        title, sources = f"layer {quoted(_name(layer))} ({kind_of(layer)[:60]})", list(_sources(calls))
        if len(calls) != 1 or len(sources) != 1:
            raise Refused(f"{title} joins branches or is used twice, and nnspec reads one chain; {TO_ONNX}")
        if '"training": true' in json.dumps(calls):
            raise Refused(f"{title} is called with training=True; build the model without that")
        path.append(unused.pop(sources[0]))
    return path[::-1]


def _sources(value: Any) -> Iterator[str]:
    """The layers that are referred to within `value`. A reference is [name, call, output]."""
    match value:
        case [str(name), int(), _, *rest]:
            yield name
            value = rest
    for part in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _sources(part)


def _input(first: Any, model: Any, max_weights: int) -> Signal:
    settings = first["config"]
    shape = settings.get("batch_shape") or settings.get("batch_input_shape")
    shape = shape or first.get("build_config", {}).get("input_shape")
    shape = shape or model["config"].get("build_input_shape")
    sizes = (shape["config"] if isinstance(shape, dict) else shape or [])[1:]
    if not shape or not all(type(n) is int and n > 0 for n in sizes) or prod(sizes) > MAX_INPUTS:
        rule = f"its input needs a fixed size of 1 to {MAX_INPUTS:,} numbers for each example"
        raise Refused(f"{rule}; begin the model with keras.Input, and save it again")
    return Signal((1, *sizes), prod(sizes), max_weights)
