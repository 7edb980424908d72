"""The network keys of a spec, to a Network and the names of its parts."""

import os
import re
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from nnspec.engine.activations import ACTIVATIONS, SIGMOID, SOFTMAX, Activation
from nnspec.engine.layer import Layer, Scaling
from nnspec.engine.network import Network
from nnspec.errors import SpecError
from nnspec.formats.files import Files
from nnspec.formats.limits import MAX_INPUTS, MAX_LAYERS, MAX_WEIGHTS
from nnspec.reading import keys
from nnspec.reading.document import NOT_A_SPEC, Document, read_document
from nnspec.reading.matrices import read_matrix, read_scaling, read_vector
from nnspec.reading.tree import MAX_DEPTH, Node
from nnspec.reading.values import (
    Problems,
    entries,
    fields,
    hint_in,
    names,
    one_or_list,
    path_of,
    with_keys,
    words,
)
from nnspec.words import count, default_outputs, nearest, numbered, quoted, suggest


@dataclass
class Declared:
    """What the network keys say. A part is None where it is absent or has a mistake."""

    inputs: tuple[str, ...] | None = None
    network: Network | None = None
    scaling: Scaling | None = None
    units: list[tuple[str, ...] | None] = field(default_factory=list)
    classes: tuple[str, ...] = ()


@dataclass
class NetworkReader:
    """Reads one spec's network, and those that it uses."""

    files: Files
    _using: list[Path] = field(default_factory=list)
    _used: dict[str, Network | SpecError] = field(default_factory=dict)

    def network_of(self, document: Document) -> Network:
        """The network alone: the file's claims are not read."""
        problems = Problems(document.problems)
        problems.raise_any()
        given = fields(with_keys(document.root, _bears_on_network), keys.SPEC, "a spec", problems)
        network = self.read(document.root, given, problems).network
        problems.raise_any()
        if network is None:
            raise document.root.error("this spec has no network; add 'layers' or 'model'")
        return network

    def read(self, root: Node, given: dict[str, Node], problems: Problems) -> Declared:
        declared, layers = Declared(), []
        with problems:
            if "inputs" in given:
                declared.inputs = _inputs(given["inputs"])
            elif "model" not in given:
                raise root.error("this spec needs 'inputs': their names, as in [x1, x2], or their count")
        self._using.append(root.file)
        with problems:
            if "model" in given and "layers" in given:
                raise given["model"].error("a spec has 'layers' or 'model', not both; delete one")
            if "model" in given:
                layers = self._model(given, declared)
            elif "layers" in given:
                layers = self._layers(given["layers"], declared, problems)
        self._using.pop()
        with problems:
            if "standardize" in given and declared.inputs:
                scaling = read_scaling(given["standardize"], len(declared.inputs), self.files, problems)
                declared.scaling = scaling
                layers[:1] = [replace(first, scaling=scaling.then(first.scaling)) for first in layers[:1]]
        if layers and declared.inputs:
            declared.network = Network(tuple(layers))
            declared.units[-1] = declared.units[-1] or default_outputs(layers[-1].units)
        return declared

    def _model(self, given: dict[str, Node], declared: Declared) -> list[Layer]:
        from nnspec.formats.onnx import load_model  # most specs have none

        node = given["model"]
        network, declared.classes = load_model(
            self.files.admit(path_of(node), node.place), self.files, node.place
        )
        inputs = network.sizes[0]
        declared.inputs = declared.inputs or numbered("x", inputs)
        if len(declared.inputs) != inputs:
            sizes = f"the model takes {count(inputs, 'input')}, not {len(declared.inputs)}"
            raise given["inputs"].error(f"{sizes}; correct 'inputs', or delete it")
        declared.units = [None] * len(network.layers)
        return list(network.layers)

    def _layers(self, node: Node, declared: Declared, problems: Problems) -> list[Layer]:
        layers: list[Layer] = []
        inputs, weights, before = len(declared.inputs) if declared.inputs else None, 0, len(problems)
        for position, entry in enumerate(entries(node, "layers"), 1):
            width, inputs = inputs, None
            with problems:
                given = fields(entry, keys.LAYER, "a layer", problems)
                added = self._layer(entry, given, position, width)
                if layers and layers[-1].activation is SOFTMAX:
                    problems.add(entry, "this follows a softmax, which must come last; change or move that")
                layers += added
                inputs = added[-1].units
                weights += sum(layer.theta.size for layer in added)
                declared.units += [None] * len(added)
                if "units" in given:
                    declared.units[-1] = _unit_names(given["units"], inputs)
            if len(layers) > MAX_LAYERS or weights > MAX_WEIGHTS:
                raise _too_large(entry)
        return layers if len(problems) == before else []

    def _layer(self, entry: Node, given: dict[str, Node], position: int, inputs: int | None) -> list[Layer]:
        chosen = [key for key in keys.MATRIX_KEYS if key in given]
        if len(chosen) != 1:
            found = " and ".join(chosen) or "none"
            raise entry.error(f"a layer needs exactly one of theta, weight, kernel and use; it has {found}")
        key = chosen[0]
        for extra in {"use": ("bias", "activation"), "theta": ("bias",)}.get(key, ()):
            if extra in given:
                raise given[extra].error(f"'{key}' brings its own {extra}; delete this one")
        if key == "use":
            return self._use(given[key], inputs)
        theta = read_matrix(key, given[key], position, inputs, self.files)
        if key != "theta":
            if missing := [f"'{extra}'" for extra in ("bias", "activation") if extra not in given]:
                remedy = "for none, write bias: 0 or activation: linear"
                raise entry.error(f"{key} {position} needs {' and '.join(missing)}; {remedy}")
            bias = read_vector(
                given["bias"], f"bias {position}", len(theta), "unit", self.files, shared=False
            )
            theta = np.column_stack([bias, theta])
        g = _activation(given["activation"], len(theta)) if "activation" in given else SIGMOID
        return [Layer(np.ascontiguousarray(theta), g)]

    def _use(self, node: Node, inputs: int | None) -> list[Layer]:
        items = one_or_list(node)
        if not items:
            raise node.error("use is empty; name a spec, as in use: and.yaml")
        networks = [self._network_named_by(item) for item in items]
        first, inputs = networks[0].layers[0], inputs or networks[0].sizes[0]
        for item, network in zip(items, networks, strict=True):
            if network.sizes[0] != inputs:
                sizes = f"takes {count(network.sizes[0], 'input')}, but is fed {inputs}"
                raise item.error(f"{item.text} {sizes}; use a spec that takes the whole previous layer")
            if len(items) == 1:
                return list(network.layers)
            if len(network.layers) > 1:
                raise item.error(f"{item.text} has several layers; side by side, use one-layer specs")
            g = network.layers[0].activation
            if g is SOFTMAX:
                raise item.error(f"{item.text} uses softmax, which needs a layer to itself; use it alone")
            if g is not first.activation:
                differ = f"{item.text} uses {g.name}, but {items[0].text} uses {first.activation.name}"
                raise item.error(f"{differ}; specs side by side must share one activation")
        if sum(network.layers[0].theta.size for network in networks) > MAX_WEIGHTS:
            raise _too_large(node)
        return [Layer(np.vstack([net.layers[0].unscaled().theta for net in networks]), first.activation)]

    def _network_named_by(self, node: Node) -> Network:
        path = self.files.admit(path_of(node), node.place)
        if any(path.samefile(user) for user in self._using):
            cycle = " uses ".join(file.name for file in [*self._using, path])
            raise node.error(f"'use' goes round in a cycle: {cycle}; write one layer out in full")
        if len(self._using) > MAX_DEPTH:
            raise node.error(f"'use' may nest {MAX_DEPTH} deep; write some layers out in full")
        real = os.path.realpath(path)
        if real not in self._used:
            try:
                if (document := read_document(path)) is None:
                    raise node.error(f"{node.text} is not a spec: {NOT_A_SPEC}")
                self._used[real] = self.network_of(document)
            except SpecError as error:
                self._used[real] = error
        used = self._used[real]
        if isinstance(used, SpecError):
            raise SpecError(
                *used.problems, *node.error(f"{node.text} cannot be used until it is mended").problems
            )
        return used


def _bears_on_network(key: str) -> bool:
    """A misspelt `standardize` matters, but a student's `name` does not."""
    meant = key.lower() if key.lower() in keys.SPEC else nearest(key, keys.SPEC)
    return key == "<<" or meant in ("inputs", "layers", "model", "standardize")


def _inputs(node: Node) -> tuple[str, ...]:
    first = one_or_list(node)[0].text if len(one_or_list(node)) == 1 else ""
    if re.fullmatch(r"\w+\d([\s;；]+\w+\d)+", first):
        raise node.error("inputs needs commas between the names, as in [x1, x2]")
    if not re.match(r"[-+]?\d", first):
        return names(node, "inputs")
    if not node.text.isdecimal() or len(node.text) > 9 or not 1 <= int(node.text) <= MAX_INPUTS:
        raise node.error(f"inputs needs names, or a bare whole number from 1 to {MAX_INPUTS:,}")
    return numbered("x", int(node.text))


def _unit_names(node: Node, units: int) -> tuple[str, ...]:
    found = names(node, "units")
    if len(found) != units:
        raise node.error(
            f"the layer has {count(units, 'unit')}, but {count(len(found), 'name')}; give each one"
        )
    return found


def _activation(node: Node, units: int) -> Activation:
    name = words(node, "activation")
    if name.lower() not in ACTIVATIONS:
        remedy = suggest(name, ACTIVATIONS)
        raise hint_in(node, name) or node.error(f"{quoted(name)} is not an activation; {remedy}")
    if name.lower() == "softmax" and units == 1:
        raise node.error("softmax over one unit is always 1; use sigmoid")
    return ACTIVATIONS[name.lower()]


def _too_large(node: Node) -> SpecError:
    return node.error(
        f"a network may have {MAX_LAYERS:,} layers and {MAX_WEIGHTS:,} weights; make it smaller"
    )
