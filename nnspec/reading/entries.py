"""What the entries of several kinds of claim share: a name, inputs, and what is expected."""

from functools import lru_cache
from typing import TypedDict

import numpy as np

from nnspec.claims.expectations import Expectation, Unit, Wins, Within, between, near, to_its_digits
from nnspec.errors import Place
from nnspec.numerals import half_last_digit
from nnspec.reading.prose import is_blank, prose, reason
from nnspec.reading.scope import Scope
from nnspec.reading.tree import Node
from nnspec.reading.values import flag, interval, number, one_or_list, pairs
from nnspec.words import Text, count, listed, quoted

_TRUE_AND_FALSE = {"true": (0.5, np.inf), "false": (-np.inf, 0.5)}


class Heading(TypedDict):
    """The fields that every Claim has."""

    id: str
    place: Place
    name: str
    fails: Text | None
    secret: bool


def heading(noun: str, entry: Node, given: dict[str, Node], label: str, scope: Scope) -> Heading:
    """The `label` names the test where its author did not."""
    name = prose(given["name"], "name") if "name" in given and not is_blank(given["name"]) else ""
    fails = reason(given["fails"]) if "fails" in given else None
    secret = "secret" in given and flag(given["secret"], "secret")
    if secret and not scope.is_exercise:
        raise given["secret"].error("only an exercise keeps secrets; add 'exercise: true' to the spec")
    test_id = scope.test_id(noun, name or label)
    return Heading(id=test_id, place=entry.place, name=name, fails=fails, secret=secret)


def label_of(inputs: list[Node], position: int) -> str:
    label = "_".join([item.text for item in inputs])
    return label if len(label) <= 40 else f"entry{position}"


def input_nodes(entry: Node, given: dict[str, Node], scope: Scope) -> list[Node]:
    if "input" not in given:
        raise entry.error("this entry needs 'input', as in input: [0, 1]")
    return one_each(given["input"], "input", scope.inputs) if scope.inputs else one_or_list(given["input"])


def one_each(node: Node, what: str, names: tuple[str, ...] | list[str]) -> list[Node]:
    items = one_or_list(node)
    if len(items) != len(names):
        for item in items:  # a wrong separator is the likelier cause
            if _ends(item) is None:
                number(item)
        raise node.error(f"{what} needs {count(len(names), 'value')} ({listed(names)}), but has {len(items)}")
    return items


def timeout_of(given: dict[str, Node]) -> float | None:
    if "timeout" in given and number(given["timeout"]) <= 0:
        raise given["timeout"].error("timeout needs a number of seconds above 0")
    return number(given["timeout"]) if "timeout" in given else None


def by_unit(node: Node, what: str, scope: Scope) -> list[tuple[Unit, Node]]:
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


def expectations(entry: Node, given: dict[str, Node], scope: Scope) -> tuple[Expectation, ...]:
    if not ("output" in given or "class" in given or "units" in given):
        scope.problems.add(entry, "this entry expects nothing, so it cannot fail; add output, class or units")
    expected: list[Expectation] = []
    with scope.problems:
        tolerance, origin = scope.tolerance_of(given)
        values = []
        if "output" in given and scope.guessed:
            values += [(scope.outputs[0], node) for node in one_or_list(given["output"])]
        elif "output" in given:
            nodes = one_each(given["output"], "output", [unit.name for unit in scope.outputs])
            values += zip(scope.outputs, nodes, strict=True)
        if "units" in given:
            values += by_unit(given["units"], "units", scope)
        for unit, node in values:
            if ends := _ends(node):
                expected.append(between(unit, *ends, node.text))
            else:
                expected.append(_near(unit, number(node), node.text, tolerance, origin))
        if "class" in given:
            expected.append(_wins(given["class"], scope))
    return tuple(expected)


def _ends(node: Node) -> tuple[float, float] | None:
    return _TRUE_AND_FALSE.get(node.text.lower()) or interval(node)


@lru_cache(maxsize=1024)
def _near(unit: Unit, target: float, typed: str, tolerance: float | None, origin: str) -> Within:
    if tolerance is not None:
        return near(unit, target, tolerance, origin, typed)
    return to_its_digits(unit, target, half_last_digit(typed), typed=typed)


def _wins(node: Node, scope: Scope) -> Wins:
    classes = scope.classes_for(node)
    chosen = frozenset(scope.class_named(item) for item in one_or_list(node))
    if len(chosen) in (0, len(classes)):
        raise node.error("a list of every class, or of none, tests nothing; list some of them")
    if chosen not in scope.shared_wins:
        scope.shared_wins[chosen] = Wins(classes, np.bincount(list(chosen), minlength=len(classes)) > 0)
    return scope.shared_wins[chosen]
