"""A Keras file to a Network, without Keras: `.keras` and `.h5`, from Keras 2 and 3."""

import json
from collections.abc import Iterator
from functools import partial
from math import prod
from pathlib import Path
from typing import Any

from nnspec.engine.network import Network
from nnspec.errors import Place
from nnspec.formats.arrays.formats import check_size, unzipped
from nnspec.formats.chain import Signal
from nnspec.formats.keras.layers import MODELS, TO_ONNX, apply_layer, kind_of, layers_of
from nnspec.formats.keras.weights import by_name, by_position, named, read_hdf5
from nnspec.formats.limits import MAX_INPUTS
from nnspec.formats.model_file import ModelFile, choose, chosen
from nnspec.formats.refusal import Refused, parsing
from nnspec.words import quoted


@parsing()
def load_keras(path: Path, is_archive: bool, output: str | None, max_weights: int, place: Place) -> ModelFile:
    check_size(path)
    members = dict(unzipped(path)) if is_archive else {}
    tree, config = read_hdf5(members["model.weights.h5"] if is_archive else path.read_bytes(), place)
    if not (config := members["config.json"] if is_archive else config):
        remedy = "save the whole model with model.save('FILE.keras')"
        raise Refused(f"it is HDF5 with arrays but no architecture, as save_weights writes; {remedy}")
    model = json.loads(config)
    if kind_of(model) not in MODELS:
        raise Refused(f"it is a {quoted(kind_of(model))}, whose code is not in the file; {TO_ONNX}")
    weights = by_position(model, tree) if is_archive else by_name(model, tree["model_weights"])
    signal = None
    for layer in _chain(model, output):
        signal = signal or _input(layer, model, max_weights)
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
