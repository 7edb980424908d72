"""The key `logic`."""

from collections.abc import Iterator

from nnspec.claims.logic import MAX_LOGIC_INPUTS, Logic
from nnspec.reading.entries import by_unit
from nnspec.reading.formula_parser import read_formula
from nnspec.reading.scope import Scope
from nnspec.reading.tree import Node
from nnspec.spec import Spec


def read(node: Node, scope: Scope) -> Iterator[Logic]:
    if not (inputs := len(scope.inputs)):
        return
    if inputs > MAX_LOGIC_INPUTS:
        limit = f"logic tries every row, so it takes {MAX_LOGIC_INPUTS} inputs at most, not {inputs}"
        raise node.error(f"{limit}; use cases or data")
    if not (node.is_mapping and node.items) and len(scope.outputs) > 1 and not scope.guessed:
        example = f"{{{scope.outputs[0].name}: {scope.inputs[0]}}}"
        raise node.error(f"there are {len(scope.outputs)} outputs, so name each formula's unit: {example}")
    for unit, typed in by_unit(node, "logic", scope) if node.is_mapping else [(scope.outputs[0], node)]:
        with scope.problems:
            formula, text = read_formula(typed, scope.inputs), " ".join(typed.text.split())
            test_id = scope.test_id("logic", unit.name)
            yield Logic(test_id, typed.place, f"{unit.name} = {text}", None, unit, formula, text, inputs)


def write(spec: Spec, formulas: list[Logic]) -> dict[str, str]:
    return {claim.unit.name: claim.text for claim in formulas}
