"""Reads the keys that make up a spec's network, and follows those that name another spec."""

import os
from dataclasses import dataclass, field, replace
from pathlib import Path

from nnspec.binding import NamedNetwork, binding, with_inputs
from nnspec.claims.model import Model
from nnspec.engine.network import Network
from nnspec.errors import Problem, SpecError
from nnspec.formats.files import Files
from nnspec.reading import keys
from nnspec.reading.declared import Declared, is_exercise, name_classes, read_inputs, read_threshold
from nnspec.reading.document import NOT_A_SPEC, Document, read_document
from nnspec.reading.layers_key import read_layers
from nnspec.reading.matrices import read_scaling
from nnspec.reading.tree import MAPPING, MAX_DEPTH, Node
from nnspec.reading.values import Problems, entry_of, fields, one_or_list, path_of, with_keys
from nnspec.words import count, listed, nearest, numbered

_KEYS_THAT_BEAR_ON_NETWORK = (*keys.NETWORK_KEYS, "forward", "ignore", "runtime", "threshold")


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
            declared.inputs = read_inputs(root, given)
        self._being_read.append(root.file)
        with problems:
            self._read_model_or_layers(given, declared, problems)
        self._being_read.pop()
        with problems:
            if "classes" in given:
                name_classes(given["classes"], declared)
            elif "model" not in given:
                declared.classes = ()  # a used spec does not bring its own
        with problems:
            if "standardize" in given and declared.inputs:
                self._standardize(given["standardize"], declared, problems)
        with problems:
            if "threshold" in given:
                declared.threshold = read_threshold(given, declared)
            if declared.model is not None and not isinstance(declared.model, Network):
                from nnspec.models import runtime_key

                declared.model = runtime_key.completed(declared, given["runtime"])
        return declared

    def named_by(self, node: Node, key: str) -> Declared:
        """The network of the spec that `use` or `agrees` names. Each spec is read once."""
        path = self.files.admit(path_of(node), node.place)
        users = self._being_read or [node.file]
        if any(path.samefile(user) for user in users if user != MAPPING):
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
