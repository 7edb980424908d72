"""The key `layers`."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from nnspec.binding import with_inputs, with_outputs
from nnspec.engine.activations import SIGMOID
from nnspec.engine.layer import Layer
from nnspec.engine.network import Network
from nnspec.errors import SpecError
from nnspec.formats.files import Files
from nnspec.formats.limits import MAX_LAYERS
from nnspec.reading import keys
from nnspec.reading.activations import read_activation
from nnspec.reading.matrices import read_matrix, read_vector
from nnspec.reading.tree import Node
from nnspec.reading.values import Problems, entries, fields, names, one_or_list
from nnspec.words import Names, count


@dataclass
class Stack:
    """Layers, with the names of their units, of their inputs and of their classes, where these have any."""

    layers: list[Layer]
    units: list[tuple[str, ...] | None]
    inputs: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()
    outputs: tuple[str, ...] = ()  # also those that only a used spec names


def read_layers(
    node: Node,
    inputs: tuple[str, ...] | None,
    used: Callable[[Node], Stack],
    files: Files,
    problems: Problems,
) -> Stack | None:
    """None where there is a mistake. `used` reads a spec that `use` names."""
    stack, weights, before = Stack([], []), 0, len(problems)
    size, fed = len(inputs) if inputs else None, inputs or ()
    for position, entry in enumerate(entries(node, "layers"), 1):
        width, size = size, None
        with problems:
            given = fields(entry, keys.LAYER, "a layer", problems)
            if _matrix_key(entry, given) == "use":
                added = _use(given["use"], width, fed, used, files)
            else:
                added = Stack([_layer(entry, given, position, width, files)], [None])
            if stack.layers and (g := stack.layers[-1].activation).couples:
                problems.add(entry, f"this follows a {g.name}, which must come last; change or move that")
            size = added.layers[-1].units
            weights += sum(layer.theta.size for layer in added.layers)
            named = _unit_names(given["units"], size) if "units" in given else ()
            fed = named or added.units[-1] or ()
            order = Names(added.units[-1] or ()).order_of(named) if size > 1 else None
            stack.layers += with_outputs(Network(tuple(added.layers)), order).layers
            stack.units += [*[None] * len(added.layers[1:]), named or None]
            stack.outputs = fed
            stack.classes = (
                tuple(added.classes[i] for i in order) if order and added.classes else added.classes
            )
        if len(stack.layers) > MAX_LAYERS or weights > files.max_weights:
            raise _too_large(entry, files)
    return stack if len(problems) == before else None


def _matrix_key(entry: Node, given: dict[str, Node]) -> str:
    chosen = [key for key in keys.MATRIX_KEYS if key in given]
    if len(chosen) != 1:
        found = " and ".join(chosen) or "none"
        raise entry.error(f"a layer needs exactly one of theta, weight, kernel and use; it has {found}")
    for extra in {"use": ("bias", "activation"), "theta": ("bias",)}.get(chosen[0], ()):
        if extra in given:
            raise given[extra].error(f"'{chosen[0]}' brings its own {extra}; delete this one")
    return chosen[0]


def _layer(entry: Node, given: dict[str, Node], position: int, inputs: int | None, files: Files) -> Layer:
    key = _matrix_key(entry, given)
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


def _use(
    node: Node, inputs: int | None, fed: tuple[str, ...], used: Callable[[Node], Stack], files: Files
) -> Stack:
    items = one_or_list(node)
    if not items:
        raise node.error("use is empty; name a spec, as in use: and.yaml")
    stacks = list(map(used, items))
    if sum(stack.layers[0].theta.size for stack in stacks) > files.max_weights:
        raise _too_large(node, files)
    first, side_by_side = stacks[0].layers[0], []
    for item, stack in zip(items, stacks, strict=True):
        if len(stack.inputs) != (inputs or first.inputs):
            sizes = f"takes {count(len(stack.inputs), 'input')}, but is fed {inputs or first.inputs}"
            raise item.error(f"{item.text} {sizes}; use a spec that takes the whole previous layer")
        layers = with_inputs(Network(tuple(stack.layers)), Names(stack.inputs).order_of(fed)).layers
        if len(items) == 1:
            return Stack(list(layers), [stack.outputs or None], classes=stack.classes)
        if len(layers) > 1:
            raise item.error(f"{item.text} has several layers; side by side, use one-layer specs")
        if (g := layers[0].activation).couples:
            raise item.error(f"{item.text} uses {g.name}, which needs a layer to itself; use it alone")
        if g != first.activation:
            differ = f"{item.text} uses {g.name}, but {items[0].text} uses {first.activation.name}"
            raise item.error(f"{differ}; specs side by side must share one activation")
        side_by_side.append(layers[0])
    return Stack([Layer.side_by_side(side_by_side)], [None])


def _unit_names(node: Node, units: int) -> tuple[str, ...]:
    found = names(node, "units")
    if len(found) != units:
        raise node.error(
            f"the layer has {count(units, 'unit')}, but {count(len(found), 'name')}; give each one"
        )
    return found


def _too_large(node: Node, files: Files) -> SpecError:
    return node.error(
        f"a network may have {MAX_LAYERS:,} layers and {files.max_weights:,} weights; make it smaller"
    )
