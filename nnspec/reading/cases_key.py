"""The key `cases`."""

from collections.abc import Iterator
from typing import Any

from nnspec.claims.cases import MAX_NEIGHBOURS, Case, Neighbours
from nnspec.numerals import TRUTH_VALUES
from nnspec.reading import keys
from nnspec.reading.entries import (
    MAX_LABEL,
    expectations,
    heading,
    input_nodes,
    label_by_position,
    label_of,
)
from nnspec.reading.scope import Scope
from nnspec.reading.tree import Node
from nnspec.reading.values import entries, fields, number
from nnspec.reading.writers import case_entry, labelled
from nnspec.spec import Spec


def read(node: Node, scope: Scope) -> Iterator[Case]:
    neighbours = Neighbours()
    for position, entry in enumerate(entries(node, "cases"), 1):
        with scope.problems:
            given = fields(entry, keys.CASE, "a case", scope.problems)
            expected = expectations(entry, given, scope)
            values, label = _input_and_label(entry, given, position, scope)
            if len(neighbours.inputs) == MAX_NEIGHBOURS:
                neighbours = Neighbours()
            neighbours.inputs.append(values)
            row = len(neighbours.inputs) - 1
            about = heading("case", entry, given, label, scope)
            yield Case(**about, expected=expected, neighbours=neighbours, row=row)


def _input_and_label(
    entry: Node, given: dict[str, Node], position: int, scope: Scope
) -> tuple[list[float], str]:
    """An array from Python that is too long for a label is taken whole, which is far quicker."""
    if len(scope.inputs) > MAX_LABEL and "input" in given:
        whole = given["input"].exact_array()
        if whole is not None and whole.shape == (len(scope.inputs),):
            return whole.tolist(), label_by_position(position)
    inputs = input_nodes(entry, given, scope)
    return [_value(item) for item in inputs], label_of(inputs, position)


def _value(node: Node) -> float:
    """An input is a number, or else true or false."""
    bit = TRUTH_VALUES.get(node.text.lower())
    return number(node) if bit is None else bit


def write(spec: Spec, cases: list[Case]) -> list[dict[str, Any]]:
    return [labelled(case, case_entry(spec, case.input, case.expected)) for case in cases]
