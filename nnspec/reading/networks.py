"""The network keys of a spec, to a model and the names of its parts."""

import os
import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from nnspec.binding import NamedNetwork, binding, class_names, with_inputs
from nnspec.claims.model import Model
from nnspec.engine.layer import Scaling
from nnspec.engine.network import Network
from nnspec.errors import Problem, SpecError
from nnspec.formats.files import Files
from nnspec.formats.limits import MAX_INPUTS
from nnspec.reading import keys
from nnspec.reading.document import NOT_A_SPEC, Document, read_document
from nnspec.reading.layers_key import UnitNames, read_layers
from nnspec.reading.matrices import read_scaling
from nnspec.reading.tree import MAX_DEPTH, Node
from nnspec.reading.values import (
    Problems,
    entry_of,
    fields,
    flag,
    names,
    number,
    one_or_list,
    path_of,
    with_keys,
)
from nnspec.words import count, default_outputs, listed, nearest, numbered

MAX_CLASSES = 10_000
_MAX_COUNT_DIGITS = 9  # `int` refuses a very long number with an error of its own
_KEYS_THAT_BEAR_ON_NETWORK = (*keys.NETWORK_KEYS, "forward", "ignore", "runtime", "threshold")


@dataclass
class Declared:
    """What the network keys say. A part is empty where it is absent or has a mistake.

    Attributes:
        known_outputs: The names of the outputs, here or in a used spec.
        reordered: Whether `classes` was typed in another order than the network has them.
        threshold: The key `threshold`.
    """

    inputs: tuple[str, ...] = ()
    model: Model | None = None
    scaling: Scaling | None = None
    units: UnitNames = field(default_factory=list)
    classes: tuple[str, ...] = ()
    known_outputs: tuple[str, ...] = ()
    reordered: bool = False
    threshold: float | None = None

    @property
    def outputs(self) -> tuple[str, ...]:
        if self.model is None:
            return ()
        return self.units[-1] or default_outputs(self.model.sizes[-1])


@dataclass
class NetworkReader:
    """Reads one spec's network, and the networks of the specs that it names."""

    files: Files
    _being_read: list[Path] = field(default_factory=list)  # each uses the next
    _used: dict[str, Declared | SpecError] = field(default_factory=dict)  # by real path

    def alone(self, document: Document) -> Declared:
        """The network alone: the file's claims are not read."""
        problems = Problems(document.problems)
        problems.raise_any()
        root = with_keys(document.root, _bears_on_network)
        given = fields(root, keys.SPEC, "a spec", problems)
        declared = self.read(document.root, given, problems)
        problems.raise_any()
        if declared.model is None:
            raise document.root.error("this spec has no network; add 'layers' or 'model'")
        return declared

    def read(self, root: Node, given: dict[str, Node], problems: Problems) -> Declared:
        """Each key is read by itself, so that one mistake does not hide the next."""
        declared = Declared()
        with problems:
            declared.inputs = _read_inputs(root, given)
        self._being_read.append(root.file)
        with problems:
            self._read_model_or_layers(given, declared, problems)
        self._being_read.pop()
        with problems:
            if "classes" in given:
                _name_classes(given["classes"], declared)
            elif "model" not in given:
                declared.classes = ()  # a used spec does not bring its own
        with problems:
            if "standardize" in given and declared.inputs:
                self._standardize(given["standardize"], declared, problems)
        with problems:
            if "threshold" in given:
                declared.threshold = _threshold(given, declared)
            if declared.model is not None and not isinstance(declared.model, Network):
                from nnspec.models import runtime_key

                declared.model = runtime_key.completed(declared, given["runtime"])
        return declared

    def named_by(self, node: Node, key: str) -> Declared:
        """The network of the spec that `use` or `agrees` names. Each spec is read once."""
        path = self.files.admit(path_of(node), node.place)
        users = self._being_read or [node.file]
        if any(path.samefile(user) for user in users):
            cycle = " uses ".join(file.name for file in [*users, path])
            raise node.error(f"'{key}' goes round in a cycle: {cycle}; name another spec")
        if len(users) > MAX_DEPTH:
            raise node.error(f"'use' may nest {MAX_DEPTH} deep; write some layers out in full")
        real_path = os.path.realpath(path)
        if real_path not in self._used:
            document = _usable_document(path, node)
            try:
                self._used[real_path] = self.alone(document)
            except SpecError as error:
                self._used[real_path] = error
        used = self._used[real_path]
        if isinstance(used, SpecError):
            raise _unusable(node, used)
        return used

    def _read_model_or_layers(
        self, given: dict[str, Node], declared: Declared, problems: Problems
    ) -> None:
        if "model" in given:
            if "layers" in given:
                raise given["model"].error("a spec has 'layers' or 'model', not both; delete one")
            self._read_model(given, declared, problems)
            return
        for key in ("forward", "runtime"):
            if key in given:
                raise given[key].error(f"'{key}' goes with 'model'; add that, or delete this")
        if "layers" in given:
            self._read_layers(given, declared, problems)

    def _read_model(self, given: dict[str, Node], declared: Declared, problems: Problems) -> None:
        from nnspec.models import model_key, runtime_key

        file = model_key.read_model(given, self.files, problems)
        model: Model
        if isinstance(file.network, Network):
            model = file.network
        else:
            model = runtime_key.as_function(file.network)
        if declared.inputs:
            model = _with_typed_inputs(model, file.inputs, declared.inputs, given["inputs"])
        else:
            declared.inputs = file.inputs or numbered("x", model.sizes[0])
        declared.model = model
        declared.classes = file.classes
        declared.units = [None for _ in model.sizes[1:]]

    def _read_layers(self, given: dict[str, Node], declared: Declared, problems: Problems) -> None:
        found = read_layers(given["layers"], declared.inputs, self._used_by, self.files, problems)
        if found is None or not declared.inputs:
            return
        if "ignore" in given or _names_a_file(given["layers"]):
            from nnspec.models import model_key

            model_key.refuse_unused_batch_norm(given, self.files)
        named, declared.units = found
        declared.model = named.network
        declared.known_outputs = named.outputs
        declared.classes = named.classes

    def _used_by(self, node: Node) -> NamedNetwork:
        used = self.named_by(node, "use")
        if not isinstance(used.model, Network):
            raise node.error(f"{node.text} has 'runtime', which hides its weights; delete that key")
        return NamedNetwork(used.model, used.inputs, used.known_outputs, used.classes)

    def _standardize(self, node: Node, declared: Declared, problems: Problems) -> None:
        scaling = read_scaling(node, len(declared.inputs), self.files, problems)
        declared.scaling = scaling
        if isinstance(declared.model, Network):
            first, *rest = declared.model.layers
            first = replace(first, scaling=scaling.then(first.scaling))
            declared.model = Network((first, *rest))


def has_network(given: dict[str, Node]) -> bool:
    """Whether a spec has a key for its network, be it right or wrong."""
    return "layers" in given or "model" in given


def is_exercise(node: Node | None) -> bool:
    """From the value of the key `exercise`, if there is one."""
    if node is None:
        return False
    return node.is_mapping or flag(node, "exercise")


def _usable_document(path: Path, node: Node) -> Document:
    try:
        document = read_document(path)
    except SpecError as error:
        raise _unusable(node, error) from None
    if document is None:
        raise node.error(f"{node.text} is not a spec: {NOT_A_SPEC}")
    if is_exercise(entry_of(document.root, "exercise")):
        cause = f"{node.text} is an exercise, whose solution is private"
        raise node.error(f"{cause}; name another spec")
    return document


def _unusable(node: Node, error: SpecError) -> SpecError:
    """The problems of a used spec, and one at the place that uses it."""
    here = Problem(node.place, f"{node.text} cannot be used until it is fixed")
    return SpecError(*error.problems, here)


def _bears_on_network(key: str) -> bool:
    """A misspelt `standardize` matters, but a student's `name` does not."""
    if key == "<<":  # YAML's merge key, which may bring any other
        return True
    if key.lower() in keys.SPEC:
        return key.lower() in _KEYS_THAT_BEAR_ON_NETWORK
    meant = nearest(key, keys.SPEC)
    if meant == "classes":  # `class: 2B` is where the student sits
        return False
    return meant in _KEYS_THAT_BEAR_ON_NETWORK


def _names_a_file(layers: Node) -> bool:
    """Whether any of the layers' arrays comes from a file."""
    for layer in one_or_list(layers):
        if any(entry_of(value, "file") for value in layer.items or []):
            return True
    return False


def _read_inputs(root: Node, given: dict[str, Node]) -> tuple[str, ...]:
    """The key `inputs`. A model file may do without it."""
    if "inputs" not in given:
        if "model" in given:
            return ()
        raise root.error("this spec needs 'inputs': their names, as in [x1, x2], or their count")
    node = given["inputs"]
    items = one_or_list(node)
    only_item = items[0].text if len(items) == 1 else ""
    if re.fullmatch(r"\w+\d([\s;；]+\w+\d)+", only_item):  # such as "x1 x2"
        raise node.error("inputs needs commas between the names, as in [x1, x2]")
    starts_like_a_number = re.match(r"[-+]?\d", only_item)
    if not starts_like_a_number:
        return names(node, "inputs")
    is_count = node.text.isdecimal() and len(node.text) <= _MAX_COUNT_DIGITS
    if not is_count or not 1 <= int(node.text) <= MAX_INPUTS:
        raise node.error(f"inputs needs names, or a bare whole number from 1 to {MAX_INPUTS:,}")
    return numbered("x", int(node.text))


def _with_typed_inputs(
    model: Model, own: tuple[str, ...], typed: tuple[str, ...], node: Node
) -> Model:
    """A file's model, which takes its inputs in the order that the key `inputs` has them."""
    if len(typed) != model.sizes[0]:
        cause = f"the model takes {count(model.sizes[0], 'input')}, not {len(typed)}"
        raise node.error(f"{cause}; correct 'inputs', or delete it")
    order = binding(own, typed, "inputs", node.place)
    if order is None:
        return model
    if not isinstance(model, Network):
        raise node.error(f"list the inputs in the model's order: {listed(own)}")
    return with_inputs(model, order)


def _name_classes(node: Node, declared: Declared) -> None:
    """The key `classes`. Where the network knows the same names, its own order stands."""
    own = declared.classes
    typed = names(node, "classes")
    declared.classes = typed
    if len(typed) > MAX_CLASSES:
        raise node.error(f"a spec may have {MAX_CLASSES:,} classes; claim outputs instead")
    if isinstance(declared.model, Network) and len(declared.outputs) > 1:
        activation = declared.model.layers[-1].activation
        if activation.dip:
            cause = f"{activation.name} may give a smaller z the larger output"
            raise node.error(f"{cause}, so no class is sure to win; claim the outputs instead")
    own = class_names(own, declared.known_outputs, typed)
    positions = binding(own, typed, "classes", node.place)
    if positions is not None:
        by_position = sorted(zip(positions, typed, strict=True))
        declared.classes = tuple(name for _, name in by_position)
        declared.reordered = True


def _threshold(given: dict[str, Node], declared: Declared) -> float:
    """Refuses the key wherever it would have no effect."""
    node = given["threshold"]
    has_weights = has_network(given) or is_exercise(given.get("exercise"))
    if has_weights and "runtime" not in given:
        cause = "'threshold' is for a function or 'runtime', and a network's class changes at z = 0"
        remedy = "delete it, and claim an output such as 0.3.. for another limit"
        raise node.error(f"{cause}; {remedy}")
    is_unread = "model" in given and declared.model is None  # the file may have brought classes
    if len(declared.classes) != 2 and not is_unread:
        raise node.error("'threshold' divides two classes; write classes: [first, second]")
    return number(node)
