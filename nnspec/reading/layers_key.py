"""The key `layers`."""

from collections.abc import Callable

import numpy as np

from nnspec.binding import NamedNetwork, with_inputs, with_outputs
from nnspec.engine.activations import SIGMOID
from nnspec.engine.layer import Layer
from nnspec.engine.network import Network
from nnspec.errors import SpecError
from nnspec.formats.files import Files
from nnspec.formats.limits import MAX_LAYERS
from nnspec.reading import keys
from nnspec.reading.activation_key import read_activation
from nnspec.reading.matrices import read_matrix, read_vector
from nnspec.reading.tree import Node
from nnspec.reading.values import Problems, entries, fields, names, one_or_list
from nnspec.words import Names, count

UnitNames = list[tuple[str, ...] | None]  # for each weight matrix, where its units have names
Used = Callable[[Node], NamedNetwork]  # reads a spec that `use` names


def read_layers(
    node: Node, inputs: tuple[str, ...], used: Used, files: Files, problems: Problems
) -> tuple[NamedNetwork, UnitNames] | None:
    """None where there is a mistake. The outputs and the classes may have their names from a used spec."""
    layers: list[Layer] = []
    units: UnitNames = []
    weights, problems_before = 0, len(problems)
    size, fed = len(inputs) or None, inputs
    for position, entry in enumerate(entries(node, "layers"), 1):
        width, size = size, None  # a mistake leaves the size unknown
        with problems:
            given = fields(entry, keys.LAYER, "a layer", problems)
            if (key := _matrix_key(entry, given)) == "use":
                added = _use(given["use"], width, fed, used, files)
            else:
                added = NamedNetwork(Network((_layer(entry, given, key, position, width, files),)))
            if layers and (g := layers[-1].activation).couples:
                problems.add(entry, f"this follows a {g.name}, which must come last; change or move that")
            size = added.network.layers[-1].units
            weights += sum(layer.theta.size for layer in added.network.layers)
            named = _unit_names(given["units"], size) if "units" in given else ()
            order = Names(added.outputs).order_of(named) if added.outputs and size > 1 else None
            layers += with_outputs(added.network, order).layers
            units += [*(None for _ in added.network.layers[1:]), named or None]
            fed = named or added.outputs
            classes = tuple(added.classes[i] for i in order) if order and added.classes else added.classes
        if len(layers) > MAX_LAYERS or weights > files.max_weights:
            raise _too_large(entry, files)
    if len(problems) > problems_before:
        return None
    return NamedNetwork(Network(tuple(layers)), outputs=fed, classes=classes), units


def _matrix_key(entry: Node, given: dict[str, Node]) -> str:
    chosen = [key for key in keys.MATRIX_KEYS if key in given]
    if len(chosen) != 1:
        found = " and ".join(chosen) or "none"
        raise entry.error(f"a layer needs exactly one of theta, weight, kernel and use; it has {found}")
    for extra in {"use": ("bias", "activation"), "theta": ("bias",)}.get(chosen[0], ()):
        if extra in given:
            raise given[extra].error(f"'{chosen[0]}' brings its own {extra}; delete this one")
    return chosen[0]


def _layer(
    entry: Node, given: dict[str, Node], key: str, position: int, inputs: int | None, files: Files
) -> Layer:
    theta = read_matrix(key, given[key], position, inputs, files)
    if key != "theta":
        if missing := [f"'{extra}'" for extra in ("bias", "activation") if extra not in given]:
            remedy = "for none, write bias: 0 or activation: linear"
            raise entry.error(f"{key} {position} needs {' and '.join(missing)}; {remedy}")
        bias = read_vector(given["bias"], f"bias {position}", len(theta), "unit", files, shared=False)
        theta = np.column_stack([bias, theta])
    g = read_activation(given["activation"]) if "activation" in given else SIGMOID
    if g.couples and len(theta) == 1:
        raise given["activation"].error(f"{g.name} over one unit is always the same; use sigmoid")
    return Layer(np.ascontiguousarray(theta), g)


def _use(node: Node, inputs: int | None, fed: tuple[str, ...], used: Used, files: Files) -> NamedNetwork:
    items = one_or_list(node)
    if not items:
        raise node.error("use is empty; name a spec, as in use: and.yaml")
    parts = list(map(used, items))
    if sum(part.network.layers[0].theta.size for part in parts) > files.max_weights:
        raise _too_large(node, files)
    first, side_by_side = parts[0].network.layers[0], []
    for item, part in zip(items, parts, strict=True):
        if len(part.inputs) != (inputs or first.inputs):
            sizes = f"takes {count(len(part.inputs), 'input')}, but is fed {inputs or first.inputs}"
            raise item.error(f"{item.text} {sizes}; use a spec that takes the whole previous layer")
        network = with_inputs(part.network, Names(part.inputs).order_of(fed))
        if len(items) == 1:
            return part._replace(network=network)
        layers = network.layers
        if len(layers) > 1:
            raise item.error(f"{item.text} has several layers; side by side, use one-layer specs")
        if (g := layers[0].activation).couples:
            raise item.error(f"{item.text} uses {g.name}, which needs a layer to itself; use it alone")
        if g != first.activation:
            differ = f"{item.text} uses {g.name}, but {items[0].text} uses {first.activation.name}"
            raise item.error(f"{differ}; specs side by side must share one activation")
        side_by_side.append(layers[0])
    return NamedNetwork(Network((Layer.side_by_side(side_by_side),)))


def _unit_names(node: Node, units: int) -> tuple[str, ...]:
    found = names(node, "units")
    if len(found) != units:
        sizes = f"the layer has {count(units, 'unit')}, but {count(len(found), 'name')}"
        raise node.error(f"{sizes}; give each one")
    return found


def _too_large(node: Node, files: Files) -> SpecError:
    limits = f"{MAX_LAYERS:,} layers and {files.max_weights:,} weights"
    return node.error(f"a network may have {limits}; make it smaller")
