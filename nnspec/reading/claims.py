"""The keys `cases`, `ranges` and `logic`, to claims."""

from collections.abc import Iterator
from functools import lru_cache
from math import isinf

import numpy as np

from nnspec.claims.cases import BATCH_ROWS, Batch, Case
from nnspec.claims.claim import Claim
from nnspec.claims.expectations import Expectation, Unit, Wins, Within, default_tolerance, near
from nnspec.claims.logic import MAX_INPUTS, Logic
from nnspec.numerals import half_last_digit
from nnspec.reading import keys
from nnspec.reading.formulas import read_formula
from nnspec.reading.prose import prose, reason
from nnspec.reading.scope import Scope
from nnspec.reading.tree import Node
from nnspec.reading.values import (
    entries,
    fields,
    interval,
    number,
    one_or_list,
    pairs,
    words,
)
from nnspec.words import Text, count, listed, quoted, suggest

DEFAULT_TIMEOUT = 10.0


def read_cases(node: Node, scope: Scope) -> Iterator[Claim]:
    batch = Batch()
    for position, entry in enumerate(entries(node, "cases"), 1):
        with scope.problems:
            given = fields(entry, keys.CASE, "a case", scope.problems)
            expected = _expectations(entry, given, scope)
            inputs = _inputs(entry, given, scope)
            if len(batch.inputs) == BATCH_ROWS:
                batch = Batch()
            batch.inputs.append([number(item) for item in inputs])
            name, fails = name_and_reason(given)
            test_id = scope.test_id("case", name or _label(inputs, position))
            yield Case(test_id, entry.place, name, fails, expected, batch, len(batch.inputs) - 1)


def read_ranges(node: Node, scope: Scope) -> Iterator[Claim]:
    from nnspec.claims.ranges import Range  # the prover is loaded only for specs that need it

    for position, entry in enumerate(entries(node, "ranges"), 1):
        with scope.problems:
            given = fields(entry, keys.RANGE, "a range", scope.problems)
            expected = _expectations(entry, given, scope)
            inputs = _inputs(entry, given, scope)
            low, high = np.array([_side_of_box(item) for item in inputs]).T
            timeout = number(given["timeout"]) if "timeout" in given else DEFAULT_TIMEOUT
            if timeout <= 0:
                raise given["timeout"].error("timeout needs a number of seconds above 0")
            name, fails = name_and_reason(given)
            test_id = scope.test_id("range", name or _label(inputs, position))
            tolerance, _ = scope.tolerance_of(given)
            yield Range(test_id, entry.place, name, fails, expected, low, high, timeout, tolerance)


def read_logic(node: Node, scope: Scope) -> Iterator[Claim]:
    if not scope.inputs:
        return
    if len(scope.inputs) > MAX_INPUTS:
        limit = f"logic tries every row, so it takes {MAX_INPUTS} inputs at most, not {len(scope.inputs)}"
        raise node.error(f"{limit}; use cases or data")
    if not (node.is_mapping and node.items) and len(scope.outputs) > 1 and not scope.guessed:
        example = f"{{{scope.outputs[0].name}: {scope.inputs[0]}}}"
        raise node.error(f"there are {len(scope.outputs)} outputs, so name each formula's unit: {example}")
    formulas = _by_unit(node, "logic", scope) if node.is_mapping else [(scope.outputs[0], node)]
    for unit, text in formulas:
        with scope.problems:
            formula = read_formula(text, scope.inputs)
            name = f"{unit.name} = {' '.join(text.text.split())}"
            yield Logic(
                scope.test_id("logic", unit.name), text.place, name, None, unit, formula, len(scope.inputs)
            )


def name_and_reason(given: dict[str, Node]) -> tuple[str, Text | None]:
    name = prose(given["name"], "name") if "name" in given else ""
    return name, reason(given["fails"]) if "fails" in given else None


def _label(inputs: list[Node], position: int) -> str:
    label = "_".join([item.text for item in inputs])
    return label if len(label) <= 40 else f"entry{position}"


def _inputs(entry: Node, given: dict[str, Node], scope: Scope) -> list[Node]:
    if "input" not in given:
        raise entry.error("this entry needs 'input', as in input: [0, 1]")
    return _one_each(given["input"], "input", scope.inputs) if scope.inputs else one_or_list(given["input"])


def _one_each(node: Node, what: str, names: tuple[str, ...] | list[str]) -> list[Node]:
    items = one_or_list(node)
    if len(items) != len(names):
        for item in items:  # a wrong separator is the likelier cause
            _ = interval(item) or number(item)
        raise node.error(f"{what} needs {count(len(names), 'value')} ({listed(names)}), but has {len(items)}")
    return items


def _side_of_box(node: Node) -> tuple[float, float]:
    low, high = interval(node) or (number(node), number(node))
    if isinf(low) or isinf(high):
        raise node.error("an input's interval needs both ends, as in 0..0.2")
    return low, high


def _by_unit(node: Node, what: str, scope: Scope) -> list[tuple[Unit, Node]]:
    found: dict[Unit, Node] = {}
    if node.is_mapping and not node.items:
        raise node.error(f"{what} is empty, so it cannot fail; name a unit")
    for key, value in pairs(node, what):
        with scope.problems:
            unit = scope.unit(key)
            if unit in found:
                raise key.error(f"{quoted(unit.name)} is given twice; delete one")
            found[unit] = value
    return list(found.items())


def _expectations(entry: Node, given: dict[str, Node], scope: Scope) -> tuple[Expectation, ...]:
    if not ("output" in given or "class" in given or "units" in given):
        scope.problems.add(entry, "this entry expects nothing, so it cannot fail; add output, class or units")
    expected: list[Expectation] = []
    with scope.problems:
        tolerance, origin = scope.tolerance_of(given)
        values = []
        if "output" in given and scope.guessed:
            values += [(scope.outputs[0], node) for node in one_or_list(given["output"])]
        elif "output" in given:
            nodes = _one_each(given["output"], "output", [unit.name for unit in scope.outputs])
            values += zip(scope.outputs, nodes, strict=True)
        if "units" in given:
            values += _by_unit(given["units"], "units", scope)
        for unit, node in values:
            if ends := interval(node):
                expected.append(Within(unit, *ends, typed=node.text))
            else:
                expected.append(_near(unit, number(node), node.text, tolerance, origin))
        if "class" in given:
            expected.append(_wins(given["class"], scope))
    return tuple(expected)


@lru_cache(maxsize=1024)
def _near(unit: Unit, target: float, typed: str, tolerance: float | None, origin: str) -> Within:
    if tolerance is None:
        tolerance = float(default_tolerance(target, half_last_digit(typed)))
        origin = f"the default for a number typed as {typed}"
    return near(unit, target, tolerance, origin, typed)


def _wins(node: Node, scope: Scope) -> Wins:
    classes, chosen = scope.classes_for(node), set()
    for item in one_or_list(node):
        name = words(item, "class")
        if (index := scope.class_names.find(name)) is None:
            raise item.error(f"there is no class {quoted(name)}; {suggest(name, classes)}")
        chosen.add(index)
    if len(chosen) in (0, len(classes)):
        raise node.error("a list of every class, or of none, tests nothing; list some of them")
    key = frozenset(chosen)
    if key not in scope.shared_wins:
        scope.shared_wins[key] = Wins(classes, np.bincount(list(chosen), minlength=len(classes)) > 0)
    return scope.shared_wins[key]
