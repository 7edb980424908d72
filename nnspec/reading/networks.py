"""The network keys of a spec, to a model and the names of its parts."""

import os
import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from nnspec.binding import NamedNetwork, binding, class_names, with_inputs
from nnspec.claims.model import Model
from nnspec.engine.layer import Scaling
from nnspec.engine.network import Network
from nnspec.errors import SpecError
from nnspec.formats.files import Files
from nnspec.formats.limits import MAX_INPUTS
from nnspec.functions.function import Function
from nnspec.models.model_key import read_model, refuse_unused_batch_norm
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
        return self.units[-1] or default_outputs(self.model.sizes[-1]) if self.model else ()


@dataclass
class NetworkReader:
    """Reads one spec's network, and those that it names."""

    files: Files
    _using: list[Path] = field(default_factory=list)
    _used: dict[str, Declared | SpecError] = field(default_factory=dict)

    def alone(self, document: Document) -> Declared:
        """The network alone: the file's claims are not read."""
        problems = Problems(document.problems)
        problems.raise_any()
        given = fields(with_keys(document.root, _bears_on_network), keys.SPEC, "a spec", problems)
        declared = self.read(document.root, given, problems)
        problems.raise_any()
        if declared.model is None:
            raise document.root.error("this spec has no network; add 'layers' or 'model'")
        return declared

    def read(self, root: Node, given: dict[str, Node], problems: Problems) -> Declared:
        declared = Declared()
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
                self._model(given, declared, problems)
            elif stray := [key for key in ("forward", "runtime") if key in given]:
                raise given[stray[0]].error(f"'{stray[0]}' goes with 'model'; add that, or delete this")
            elif "layers" in given:
                self._layers(given, declared, problems)
        self._using.pop()
        with problems:
            if "classes" in given:
                _name_classes(given["classes"], declared)
            elif "model" not in given:
                declared.classes = ()  # a used spec does not bring its own
        with problems:
            if "standardize" in given and declared.inputs:
                inputs = len(declared.inputs)
                declared.scaling = read_scaling(given["standardize"], inputs, self.files, problems)
                declared.model = declared.model and _standardized(declared.model, declared.scaling)
        with problems:
            if "threshold" in given:
                declared.threshold = _threshold(given, declared)
            if isinstance(declared.model, Function):
                declared.model = _with_classes(declared.model, declared, given["runtime"])
        return declared

    def named_by(self, node: Node, key: str) -> Declared:
        """The network of the spec that `use` or `agrees` names."""
        path = self.files.admit(path_of(node), node.place)
        users = self._using or [node.file]
        if any(map(path.samefile, users)):
            cycle = " uses ".join(file.name for file in [*users, path])
            raise node.error(f"'{key}' goes round in a cycle: {cycle}; name another spec")
        if len(users) > MAX_DEPTH:
            raise node.error(f"'use' may nest {MAX_DEPTH} deep; write some layers out in full")
        real = os.path.realpath(path)
        if real not in self._used:
            try:
                document = read_document(path)
            except SpecError as error:
                raise _unusable(node, error) from None
            if document is None:
                raise node.error(f"{node.text} is not a spec: {NOT_A_SPEC}")
            if is_exercise(entry_of(document.root, "exercise")):
                raise node.error(f"{node.text} is an exercise, whose solution is private; name another spec")
            try:
                self._used[real] = self.alone(document)
            except SpecError as error:
                self._used[real] = error
        if isinstance(used := self._used[real], SpecError):
            raise _unusable(node, used)
        return used

    def _model(self, given: dict[str, Node], declared: Declared, problems: Problems) -> None:
        file = read_model(given, self.files, problems)
        model: Model
        if isinstance(loaded := file.network, Network):
            model = loaded
        else:
            model = Function(loaded, (loaded.inputs, loaded.outputs), threshold=loaded.threshold)
        declared.inputs = declared.inputs or file.inputs or numbered("x", model.sizes[0])
        if len(declared.inputs) != model.sizes[0]:
            sizes = f"the model takes {count(model.sizes[0], 'input')}, not {len(declared.inputs)}"
            raise given["inputs"].error(f"{sizes}; correct 'inputs', or delete it")
        typed = given.get("inputs")
        if typed and (order := binding(file.inputs, declared.inputs, "inputs", typed.place)):
            if not isinstance(model, Network):
                raise typed.error(f"list the inputs in the model's order: {listed(file.inputs)}")
            model = with_inputs(model, order)
        declared.model, declared.classes, declared.units = model, file.classes, [None] * len(model.sizes[1:])

    def _layers(self, given: dict[str, Node], declared: Declared, problems: Problems) -> None:
        found = read_layers(given["layers"], declared.inputs, self._used_by, self.files, problems)
        if found and declared.inputs:
            refuse_unused_batch_norm(given, self.files)
            named, declared.units = found
            declared.model, _, declared.known_outputs, declared.classes = named

    def _used_by(self, node: Node) -> NamedNetwork:
        used = self.named_by(node, "use")
        if not isinstance(used.model, Network):
            raise node.error(f"{node.text} has 'runtime', which hides its weights; delete that key")
        return NamedNetwork(used.model, used.inputs, used.known_outputs, used.classes)


def is_exercise(node: Node | None) -> bool:
    return node is not None and (node.is_mapping or flag(node, "exercise"))


def _unusable(node: Node, error: SpecError) -> SpecError:
    return SpecError(*error.problems, *node.error(f"{node.text} cannot be used until it is fixed").problems)


def _bears_on_network(key: str) -> bool:
    """A misspelt `standardize` matters, but a student's `name` does not."""
    meant = key.lower() if key.lower() in keys.SPEC else nearest(key, keys.SPEC)
    if meant == "classes":  # `class: 2B` is where the student sits
        return key.lower() == meant
    return key == "<<" or meant in (*keys.NETWORK_KEYS, "forward", "ignore", "runtime", "threshold")


def _inputs(node: Node) -> tuple[str, ...]:
    first = one_or_list(node)[0].text if len(one_or_list(node)) == 1 else ""
    if re.fullmatch(r"\w+\d([\s;；]+\w+\d)+", first):
        raise node.error("inputs needs commas between the names, as in [x1, x2]")
    if not re.match(r"[-+]?\d", first):
        return names(node, "inputs")
    if not node.text.isdecimal() or len(node.text) > 9 or not 1 <= int(node.text) <= MAX_INPUTS:
        raise node.error(f"inputs needs names, or a bare whole number from 1 to {MAX_INPUTS:,}")
    return numbered("x", int(node.text))


def _name_classes(node: Node, declared: Declared) -> None:
    """Where the network knows the same names, its own order stands."""
    own, declared.classes = declared.classes, names(node, "classes")
    if len(declared.classes) > MAX_CLASSES:
        raise node.error(f"a spec may have {MAX_CLASSES:,} classes; claim outputs instead")
    g = declared.model.layers[-1].activation if isinstance(declared.model, Network) else None
    if g and g.dip and len(declared.outputs) > 1:
        cause = f"{g.name} may give a smaller z the larger output"
        raise node.error(f"{cause}, so no class is sure to win; claim the outputs instead")
    own = class_names(own, declared.known_outputs, declared.classes)
    if order := binding(own, declared.classes, "classes", node.place):
        declared.classes = tuple(name for _, name in sorted(zip(order, declared.classes, strict=True)))
        declared.reordered = True


def _threshold(given: dict[str, Node], declared: Declared) -> float:
    """Refuses the key wherever it would have no effect."""
    node = given["threshold"]
    has_weights = "layers" in given or "model" in given or is_exercise(given.get("exercise"))
    if has_weights and "runtime" not in given:
        cause = "'threshold' is for a function or 'runtime', and a network's class changes at z = 0"
        raise node.error(f"{cause}; delete it, and claim an output such as 0.3.. for another limit")
    is_unread = "model" in given and declared.model is None  # the file may have brought classes
    if len(declared.classes) != 2 and not is_unread:
        raise node.error("'threshold' divides two classes; write classes: [first, second]")
    return number(node)


def _with_classes(model: Function, declared: Declared, runtime: Node) -> Function:
    """A model under `runtime`, with its classes and the threshold between two of them."""
    threshold = model.threshold if declared.threshold is None else declared.threshold
    needs_threshold = len(declared.classes) == 2 and model.sizes[1] == 1
    if needs_threshold and threshold is None:
        cause = "the output comes from no sigmoid or softmax, so nothing says which class it means"
        remedy = "write threshold: 0 for a logit, or threshold: 0.5 for a probability"
        raise runtime.error(f"{cause}; {remedy}")
    return replace(model, classes=declared.classes, threshold=threshold)


def _standardized(model: Model, scaling: Scaling) -> Model:
    if isinstance(model, Function):
        return replace(model, call=lambda x: model.call(scaling.apply(x.T).T))
    first, *rest = model.layers
    return Network((replace(first, scaling=scaling.then(first.scaling)), *rest))
