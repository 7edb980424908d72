"""The key `layers`."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from nnspec.binding import NamedNetwork, with_inputs, with_outputs
from nnspec.engine.activations import SIGMOID
from nnspec.engine.layer import Layer, count_weights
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

_INCLUDED_IN = {"use": ("bias", "activation"), "theta": ("bias",)}


def read_layers(
    node: Node, inputs: tuple[str, ...], used: Used, files: Files, problems: Problems
) -> tuple[NamedNetwork, UnitNames] | None:
    """None where there is a mistake. A used spec may give names to the outputs and the classes."""
    problems_before = len(problems)
    stack = _Stack(used, files, problems, width=len(inputs) or None, top_names=inputs)
    for position, entry in enumerate(entries(node, "layers"), 1):
        with problems:
            stack.add(entry, position)
        if len(stack.layers) > MAX_LAYERS or stack.weights > files.max_weights:
            raise _too_large(entry, files)
    if len(problems) > problems_before:
        return None
    network = Network(tuple(stack.layers))
    return NamedNetwork(network, outputs=stack.top_names, classes=stack.classes), stack.units


@dataclass
class _Stack:
    """The layers that have been read so far.

    Attributes:
        width: How many values the next layer is fed, or None where a mistake hides that.
        top_names: The names of those values, if they have any.
        classes: The classes of the last entry, if that uses a spec with classes.
    """

    used: Used
    files: Files
    problems: Problems
    width: int | None
    top_names: tuple[str, ...]
    classes: tuple[str, ...] = ()
    layers: list[Layer] = field(default_factory=list)
    units: UnitNames = field(default_factory=list)
    weights: int = 0

    def add(self, entry: Node, position: int) -> None:
        inputs = self.width
        self.width = None  # so it stays, if this entry has a mistake
        given = fields(entry, keys.LAYER, "a layer", self.problems)
        key = _matrix_key(entry, given)
        if key == "use":
            added = _use(given["use"], inputs, self.top_names, self.used, self.files)
        else:
            layer = _layer(entry, given, key, position, inputs, self.files)
            added = NamedNetwork(Network((layer,)))
        if self.layers and self.layers[-1].activation.couples:
            cause = f"this follows a {self.layers[-1].activation.name}, which must come last"
            self.problems.add(entry, f"{cause}; change or move that")
        self.width = added.network.layers[-1].units
        self.weights += count_weights(added.network.layers)
        unit_names = _unit_names(given["units"], self.width) if "units" in given else ()
        self._put_on_top(added, unit_names)

    def _put_on_top(self, added: NamedNetwork, unit_names: tuple[str, ...]) -> None:
        """Where `units` has the names of a used spec's outputs, they come in its order."""
        order = None
        if len(added.outputs) > 1:
            order = Names(added.outputs).order_of(unit_names)
        self.layers += with_outputs(added.network, order).layers
        self.units += [None for _ in added.network.layers[:-1]]
        self.units.append(unit_names or None)
        self.top_names = unit_names or added.outputs
        self.classes = added.classes
        if order and added.classes:
            self.classes = tuple(added.classes[i] for i in order)


def _matrix_key(entry: Node, given: dict[str, Node]) -> str:
    """The one key that gives this entry its weights."""
    found = [key for key in keys.MATRIX_KEYS if key in given]
    if len(found) != 1:
        rule = "a layer needs exactly one of theta, weight, kernel and use"
        raise entry.error(f"{rule}; it has {' and '.join(found) or 'none'}")
    key = found[0]
    for included in _INCLUDED_IN.get(key, ()):
        if included in given:
            raise given[included].error(f"'{key}' brings its own {included}; delete this one")
    return key


def _layer(
    entry: Node, given: dict[str, Node], key: str, position: int, inputs: int | None, files: Files
) -> Layer:
    matrix = read_matrix(key, given[key], position, inputs, files)
    units = len(matrix)
    if key == "theta":
        theta = matrix
    else:
        missing = [f"'{needed}'" for needed in ("bias", "activation") if needed not in given]
        if missing:
            remedy = "for none, write bias: 0 or activation: linear"
            raise entry.error(f"{key} {position} needs {' and '.join(missing)}; {remedy}")
        bias = read_vector(given["bias"], f"bias {position}", units, "unit", files, shared=False)
        theta = np.column_stack([bias, matrix])
    activation = read_activation(given["activation"]) if "activation" in given else SIGMOID
    if activation.couples and units == 1:
        cause = f"{activation.name} over one unit is always the same"
        raise given["activation"].error(f"{cause}; use sigmoid")
    return Layer(np.ascontiguousarray(theta), activation)


def _use(
    node: Node, inputs: int | None, input_names: tuple[str, ...], used: Used, files: Files
) -> NamedNetwork:
    """The key `use`: the network of one spec, or the single layers of several side by side."""
    items = one_or_list(node)
    if not items:
        raise node.error("use is empty; name a spec, as in use: and.yaml")
    parts = [used(item) for item in items]
    first_layers = [part.network.layers[0] for part in parts]
    if count_weights(first_layers) > files.max_weights:
        raise _too_large(node, files)
    width = inputs or first_layers[0].inputs
    if len(items) == 1:
        return parts[0]._replace(network=_fed(items[0], parts[0], width, input_names))

    side_by_side = []
    shared = first_layers[0].activation
    for item, part in zip(items, parts, strict=True):
        layer = _only_layer(item, _fed(item, part, width, input_names))
        if layer.activation != shared:
            this = f"{item.text} uses {layer.activation.name}"
            first = f"{items[0].text} uses {shared.name}"
            raise item.error(f"{this}, but {first}; specs side by side must share one activation")
        side_by_side.append(layer)
    return NamedNetwork(Network((Layer.side_by_side(side_by_side),)))


def _fed(item: Node, part: NamedNetwork, width: int, input_names: tuple[str, ...]) -> Network:
    """A used network, which takes its inputs by name if it is fed the same names."""
    if len(part.inputs) != width:
        cause = f"{item.text} takes {count(len(part.inputs), 'input')}, but is fed {width}"
        raise item.error(f"{cause}; use a spec that takes the whole previous layer")
    return with_inputs(part.network, Names(part.inputs).order_of(input_names))


def _only_layer(item: Node, network: Network) -> Layer:
    """The layer of a network that is to stand beside others."""
    if len(network.layers) > 1:
        raise item.error(f"{item.text} has several layers; side by side, use one-layer specs")
    layer = network.layers[0]
    if layer.activation.couples:
        cause = f"{item.text} uses {layer.activation.name}, which needs a layer to itself"
        raise item.error(f"{cause}; use it alone")
    return layer


def _unit_names(node: Node, units: int) -> tuple[str, ...]:
    found = names(node, "units")
    if len(found) != units:
        sizes = f"the layer has {count(units, 'unit')}, but {count(len(found), 'name')}"
        raise node.error(f"{sizes}; give each one")
    return found


def _too_large(node: Node, files: Files) -> SpecError:
    limits = f"{MAX_LAYERS:,} layers and {files.max_weights:,} weights"
    return node.error(f"a network may have {limits}; make it smaller")
