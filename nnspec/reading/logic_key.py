"""The key `logic`."""

from collections.abc import Iterator

from nnspec.claims.expectations import Unit
from nnspec.claims.logic import MAX_LOGIC_INPUTS, Logic
from nnspec.reading.entries import by_unit
from nnspec.reading.formula_parser import read_formula
from nnspec.reading.scope import Scope
from nnspec.reading.tree import Node
from nnspec.spec import Spec


def read(node: Node, scope: Scope) -> Iterator[Logic]:
    inputs = len(scope.inputs)
    if not inputs:  # their mistake is already reported
        return
    if inputs > MAX_LOGIC_INPUTS:
        limit = f"{MAX_LOGIC_INPUTS} inputs at most, not {inputs}"
        raise node.error(f"logic tries every row, so it takes {limit}; use cases or data")
    for unit, typed in _formulas_by_unit(node, scope):
        with scope.problems:
            formula = read_formula(typed, scope.inputs)
            on_one_line = " ".join(typed.text.split())
            yield Logic(
                id=scope.test_id("logic", unit.name),
                place=typed.place,
                name=f"{unit.name} = {on_one_line}",
                fails=None,
                unit=unit,
                formula=formula,
                text=on_one_line,
                inputs=inputs,
            )


def _formulas_by_unit(node: Node, scope: Scope) -> list[tuple[Unit, Node]]:
    """A formula that names no unit is for the only output."""
    outputs = len(scope.outputs)
    if outputs > 1 and not node.keys and not scope.guessed:
        example = "{" + f"{scope.outputs[0].name}: {scope.inputs[0]}" + "}"
        raise node.error(f"there are {outputs} outputs, so name each formula's unit: {example}")
    if node.is_mapping:
        return by_unit(node, "logic", scope)
    return [(scope.outputs[0], node)]


def write(spec: Spec, formulas: list[Logic]) -> dict[str, str]:
    return {claim.unit.name: claim.text for claim in formulas}
