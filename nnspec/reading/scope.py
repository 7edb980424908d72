"""What a spec's claims may refer to: its inputs, units and classes."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from nnspec.claims.expectations import OUTPUT, Unit, Wins
from nnspec.formats.files import Files
from nnspec.reading.declared import Declared, has_network, is_exercise
from nnspec.reading.implied import implied_outputs
from nnspec.reading.networks import NetworkReader
from nnspec.reading.tree import Node
from nnspec.reading.values import Problems, number, words
from nnspec.words import Names, canonical, count, quoted, suggest

_UNSAFE_IN_ID = re.compile(r"[^\w.+-]+")
_MAX_LABEL_IN_ID = 60


@dataclass
class Scope:
    """The names of one spec.

    Attributes:
        guessed: A mistake hides the network, so claims are not held to the names of its units.
        shared_wins: One Wins for each choice of classes, since each holds a flag for every class.
    """

    networks: NetworkReader
    problems: Problems
    inputs: tuple[str, ...]
    outputs: list[Unit]
    hidden: list[Unit]
    guessed: bool
    is_exercise: bool
    classes: tuple[str, ...] = ()
    tolerance: float | None = None
    shared_wins: dict[frozenset[int], Wins] = field(default_factory=dict)
    _uses_of_id: dict[str, int] = field(default_factory=dict)

    @property
    def files(self) -> Files:
        return self.networks.files

    @cached_property
    def class_names(self) -> Names:
        return Names(self.classes)

    @cached_property
    def unit_names(self) -> Names:
        return Names([unit.name for unit in self.outputs + self.hidden])

    def class_named(self, node: Node) -> int:
        name = words(node, "class")
        classes = self.classes_for(node)
        index = self.class_names.find(name)
        if index is None:
            raise node.error(f"there is no class {quoted(name)}; {suggest(name, classes)}")
        return index

    def unit(self, node: Node) -> Unit:
        name = words(node, "a unit's name")
        index = self.unit_names.find(name)
        if index is None:
            remedy = suggest(name, self.unit_names.names)
            raise node.error(f"no unit is named {quoted(name)}; {remedy}")
        if index < len(self.outputs):
            return self.outputs[index]
        return self.hidden[index - len(self.outputs)]

    def classes_for(self, node: Node) -> tuple[str, ...]:
        """The spec's classes, which this node needs."""
        if not self.classes:
            remedy = "add classes: [first, second]"
            raise node.error(f"'class' needs the spec to name its classes; {remedy}")
        return self.classes

    def tolerance_of(self, given: dict[str, Node]) -> tuple[float | None, str]:
        """A claim's tolerance and where it came from, or None for the default."""
        if "tolerance" in given:
            return _tolerance(given["tolerance"]), "set on this claim"
        return self.tolerance, "set on the spec"

    def test_id(self, kind: str, label: str) -> str:
        """An id that `-k` and `::` can select, and that no other test of the spec has."""
        safe_label = _UNSAFE_IN_ID.sub("_", label).strip("_")
        test_id = f"{kind}[{safe_label[:_MAX_LABEL_IN_ID]}]"
        uses = self._uses_of_id.get(test_id, 0) + 1
        self._uses_of_id[test_id] = uses
        return test_id if uses == 1 else f"{test_id}-{uses}"


def read_scope(
    given: dict[str, Node], declared: Declared, networks: NetworkReader, problems: Problems
) -> Scope:
    exercise = False
    with problems:
        exercise = is_exercise(given.get("exercise"))
    output_names = _output_names(given, declared, exercise, networks.files)
    scope = Scope(
        networks=networks,
        problems=problems,
        inputs=declared.inputs,
        outputs=[Unit(name, OUTPUT, i) for i, name in enumerate(output_names)],
        hidden=_hidden_units(declared),
        guessed=has_network(given) and declared.model is None,
        is_exercise=exercise,
        classes=declared.classes,
    )
    _check_unit_names(given, scope)
    _check_number_of_classes(given, scope)
    with problems:
        if "tolerance" in given:
            scope.tolerance = _tolerance(given["tolerance"])
    return scope


def _output_names(
    given: dict[str, Node], declared: Declared, exercise: bool, files: Files
) -> tuple[str, ...]:
    if not declared.outputs:
        return implied_outputs(given, declared.classes, files)
    if exercise and not any(declared.units):
        # An exercise's outputs have the same names with its solution as without.
        implied = implied_outputs(given, declared.classes, files)
        if len(implied) == len(declared.outputs):
            return implied
    return declared.outputs


def _hidden_units(declared: Declared) -> list[Unit]:
    """Those that have names."""
    units = []
    for layer, names in enumerate(declared.units[:-1]):
        for position, name in enumerate(names or ()):
            units.append(Unit(name, layer, position))
    return units


def _check_unit_names(given: dict[str, Node], scope: Scope) -> None:
    if not scope.hidden:  # the names within one layer are already checked
        return
    seen = set()
    for unit in scope.outputs + scope.hidden:
        if canonical(unit.name) in seen:
            message = f"two units are named {quoted(unit.name)}; rename one"
            scope.problems.add(given["layers"], message)
        seen.add(canonical(unit.name))


def _check_number_of_classes(given: dict[str, Node], scope: Scope) -> None:
    classes = len(scope.classes)
    outputs = len(scope.outputs)
    if not classes or scope.guessed or classes == max(2, outputs):
        return
    cause = f"there are {count(classes, 'class', 'classes')} for {count(outputs, 'output')}"
    culprit = given["classes"] if "classes" in given else given["model"]
    scope.problems.add(culprit, f"{cause}; give a name per output, or two for a single output")


def _tolerance(node: Node) -> float:
    tolerance = number(node)
    if tolerance < 0:
        raise node.error("a tolerance cannot be negative; 0 asks for the exact value")
    return tolerance
