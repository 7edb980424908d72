"""What a spec's claims may refer to: its inputs, units and classes."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from nnspec.claims.expectations import OUTPUT, Unit
from nnspec.reading.files import Files
from nnspec.reading.networks import Declared
from nnspec.reading.tree import Node
from nnspec.reading.values import Problems, names, number, one_or_list, words
from nnspec.words import Names, canonical, count, default_outputs, quoted, suggest


@dataclass
class Scope:
    """The names of one spec.

    Attributes:
        guessed: A mistake hides the network, so claims are not held to the names of its units.
    """

    files: Files
    problems: Problems
    inputs: tuple[str, ...]
    outputs: list[Unit]
    hidden: list[Unit]
    guessed: bool
    classes: tuple[str, ...] = ()
    tolerance: float | None = None
    _ids: dict[str, int] = field(default_factory=dict)

    @cached_property
    def class_names(self) -> Names:
        return Names(self.classes)

    @cached_property
    def _unit_names(self) -> Names:
        return Names([unit.name for unit in self.outputs + self.hidden])

    def unit(self, node: Node) -> Unit:
        name = words(node, "a unit's name")
        index = self._unit_names.find(name)
        if index is None:
            raise node.error(f"no unit is named {quoted(name)}; {suggest(name, self._unit_names.names)}")
        return self.outputs[index] if index < len(self.outputs) else self.hidden[index - len(self.outputs)]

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


_UNSAFE_IN_ID = re.compile(r"[^\w.+-]+")


def read_scope(given: dict[str, Node], declared: Declared, files: Files, problems: Problems) -> Scope:
    classes = declared.classes
    with problems:
        if "classes" in given:
            classes = names(given["classes"], "classes")
    outputs = (declared.units[-1] if declared.network else None) or _implied_outputs(given, classes)
    layers = declared.units[:-1] if declared.network else []
    scope = Scope(
        files,
        problems,
        declared.inputs or (),
        [Unit(name, OUTPUT, i) for i, name in enumerate(outputs)],
        [Unit(name, j, i) for j, units in enumerate(layers) for i, name in enumerate(units or ())],
        guessed=declared.network is None and ("layers" in given or "model" in given),
        classes=classes,
    )
    seen = set()
    for unit in scope.outputs + scope.hidden if scope.hidden else ():
        if canonical(unit.name) in seen:
            problems.add(given["layers"], f"two units are named {quoted(unit.name)}; rename one")
        seen.add(canonical(unit.name))
    if classes and not scope.guessed and len(classes) != max(2, len(outputs)):
        sizes = f"{count(len(outputs), 'output')} need {max(2, len(outputs))} classes, not {len(classes)}"
        problems.add(given["classes"], f"{sizes}; give a name per output, or two for a single output")
    with problems:
        if "tolerance" in given:
            scope.tolerance = _tolerance(given["tolerance"])
    return scope


def _tolerance(node: Node) -> float:
    if number(node) < 0:
        raise node.error("a tolerance cannot be negative; 0 asks for the exact value")
    return number(node)


def _implied_outputs(given: dict[str, Node], classes: tuple[str, ...]) -> tuple[str, ...]:
    """Without a network, the outputs are what the claims speak of."""
    mappings, width = [given["logic"]] if "logic" in given else [], len(classes) if len(classes) > 2 else 1
    for key in ("cases", "ranges", "data"):
        for entry in one_or_list(given[key]) if key in given else []:
            parts = entry.items or [] if entry.is_mapping else []
            for name, value in zip(parts[::2], parts[1::2], strict=True):
                if name.text.lower() == "units":
                    mappings.append(value)
                elif name.text.lower() == "output":
                    columns = key == "data" and re.fullmatch(r"(\d{1,6})\.\.(\d{1,6})", value.text)
                    width = max(
                        width, int(columns[2]) - int(columns[1]) + 1 if columns else len(one_or_list(value))
                    )
    named = [key.text for node in mappings if node.is_mapping for key in (node.items or [])[::2]]
    numbers = [re.fullmatch(r"y(\d{1,4})", name) for name in named]
    if not all(numbers):
        return tuple(dict.fromkeys(named))
    return default_outputs(max([width, *(max(2, int(found[1])) for found in numbers if found)]))
