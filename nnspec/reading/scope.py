"""What a spec's claims may refer to: its inputs, units and classes."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from nnspec.claims.expectations import OUTPUT, Unit, Wins
from nnspec.formats.files import Files
from nnspec.reading.implied import implied_outputs
from nnspec.reading.networks import Declared, NetworkReader, is_exercise
from nnspec.reading.tree import Node
from nnspec.reading.values import Problems, number, words
from nnspec.words import Names, canonical, count, quoted, suggest

_UNSAFE_IN_ID = re.compile(r"[^\w.+-]+")


@dataclass
class Scope:
    """The names of one spec.

    Attributes:
        guessed: A mistake hides the network, so claims are not held to the names of its units.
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
    _ids: dict[str, int] = field(default_factory=dict)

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
        name, classes = words(node, "class"), self.classes_for(node)
        if (index := self.class_names.find(name)) is None:
            raise node.error(f"there is no class {quoted(name)}; {suggest(name, classes)}")
        return index

    def unit(self, node: Node) -> Unit:
        name = words(node, "a unit's name")
        if (index := self.unit_names.find(name)) is None:
            raise node.error(f"no unit is named {quoted(name)}; {suggest(name, self.unit_names.names)}")
        return self.outputs[index] if index < len(self.outputs) else self.hidden[index - len(self.outputs)]

    def classes_for(self, node: Node) -> tuple[str, ...]:
        if not self.classes:
            raise node.error("'class' needs the spec to name its classes; add classes: [first, second]")
        return self.classes

    def tolerance_of(self, given: dict[str, Node]) -> tuple[float | None, str]:
        """A claim's tolerance and where it came from, or None for the default."""
        if "tolerance" in given:
            return _tolerance(given["tolerance"]), "set on this claim"
        return self.tolerance, "set on the spec"

    def test_id(self, kind: str, label: str) -> str:
        """An id that `-k` and `::` can select, and that no other test of the spec has."""
        label = _UNSAFE_IN_ID.sub("_", label).strip("_")[:60]
        uses = self._ids[kind + label] = self._ids.get(kind + label, 0) + 1
        return f"{kind}[{label}]" if uses == 1 else f"{kind}[{label}]-{uses}"


def read_scope(
    given: dict[str, Node], declared: Declared, networks: NetworkReader, problems: Problems
) -> Scope:
    classes, outputs, exercise = declared.classes, declared.outputs, False
    with problems:
        exercise = is_exercise(given.get("exercise"))
    hidden: list[Unit] = []
    for layer, names in enumerate(declared.units[:-1]):
        hidden += [Unit(name, layer, position) for position, name in enumerate(names or ())]
    if not outputs or (exercise and not declared.units[-1] and not hidden):
        # An exercise's outputs have the same names with its solution as without.
        implied = implied_outputs(given, classes, networks.files)
        outputs = implied if len(outputs) in (0, len(implied)) else outputs
    scope = Scope(
        networks,
        problems,
        declared.inputs,
        [Unit(name, OUTPUT, i) for i, name in enumerate(outputs)],
        hidden,
        guessed=declared.model is None and ("layers" in given or "model" in given),
        is_exercise=exercise,
        classes=classes,
    )
    seen = set()
    for unit in scope.outputs + scope.hidden if scope.hidden else ():
        if canonical(unit.name) in seen:
            problems.add(given["layers"], f"two units are named {quoted(unit.name)}; rename one")
        seen.add(canonical(unit.name))
    if classes and not scope.guessed and len(classes) != max(2, len(outputs)):
        sizes = f"there are {count(len(classes), 'class', 'classes')} for {count(len(outputs), 'output')}"
        culprit = given.get("classes") or given["model"]
        problems.add(culprit, f"{sizes}; give a name per output, or two for a single output")
    with problems:
        if "tolerance" in given:
            scope.tolerance = _tolerance(given["tolerance"])
    return scope


def _tolerance(node: Node) -> float:
    if number(node) < 0:
        raise node.error("a tolerance cannot be negative; 0 asks for the exact value")
    return number(node)
