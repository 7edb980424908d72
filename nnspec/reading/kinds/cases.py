"""The key `cases`."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np

from nnspec.claims.cases import MAX_NEIGHBOURS, Case, Neighbours
from nnspec.claims.expectations import Unit, Within
from nnspec.claims.tolerance import float32_cap, size_if_saved
from nnspec.numerals import TRUTH_VALUES, half_last_digit
from nnspec.reading import keys
from nnspec.reading.entries import expectations, heading, input_nodes, label_of
from nnspec.reading.scope import Scope
from nnspec.reading.tree import Node
from nnspec.reading.values import entries, fields, number
from nnspec.reading.writers import case_entry, labelled
from nnspec.spec import Spec


def read(node: Node, scope: Scope) -> list[Case]:
    cases = list(_cases(node, scope))
    # The long numbers that are expected of one output count as its column.
    columns: dict[Unit, list[tuple[Case, Within]]] = defaultdict(list)
    for case in cases:
        for e in case.expected:
            if isinstance(e, Within) and len(e.typed) > 6 and e.float32_cap:
                columns[e.unit].append((case, e))
    for column in columns.values():
        targets, half_digits = np.array([(e.target, half_last_digit(e.typed)) for _, e in column]).T
        size = float(size_if_saved(targets, half_digits))
        for case, e in column:
            wider = e._replace(float32_cap=float32_cap(e.tolerance, size))
            case.expected = tuple(wider if other is e else other for other in case.expected)
    return cases


def _cases(node: Node, scope: Scope) -> Iterator[Case]:
    neighbours = Neighbours()
    for position, entry in enumerate(entries(node, "cases"), 1):
        with scope.problems:
            given = fields(entry, keys.CASE, "a case", scope.problems)
            expected = expectations(entry, given, scope)
            inputs = input_nodes(entry, given, scope)
            if len(neighbours.inputs) == MAX_NEIGHBOURS:
                neighbours = Neighbours()
            neighbours.inputs.append([_value(item) for item in inputs])
            about = heading("case", entry, given, label_of(inputs, position), scope)
            yield Case(**about, expected=expected, neighbours=neighbours, row=len(neighbours.inputs) - 1)


def _value(node: Node) -> float:
    bit = TRUTH_VALUES.get(node.text.lower())
    return number(node) if bit is None else bit


def write(spec: Spec, cases: list[Case]) -> list[dict[str, Any]]:
    return [labelled(case, case_entry(spec, case.input, case.expected)) for case in cases]
