"""What the entries of several kinds of claim share: a name, inputs, and what is expected."""

from collections.abc import Sequence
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
from nnspec.words import Text, one_for_each, quoted

_TRUE_AND_FALSE = {"true": (0.5, np.inf), "false": (-np.inf, 0.5)}
MAX_LABEL = 40  # characters; longer inputs make a test's id hard to read and to type


class Heading(TypedDict):
    """The fields that every Claim has."""

    id: str
    place: Place
    name: str
    fails: Text | None
    secret: bool


def heading(noun: str, entry: Node, given: dict[str, Node], label: str, scope: Scope) -> Heading:
    """The `label` names the test where its author did not."""
    name = ""
    if "name" in given and not is_blank(given["name"]):
        name = prose(given["name"], "name")
    fails = reason(given["fails"]) if "fails" in given else None
    secret = "secret" in given and flag(given["secret"], "secret")
    if secret and not scope.is_exercise:
        remedy = "add 'exercise: true' to the spec"
        raise given["secret"].error(f"only an exercise keeps secrets; {remedy}")
    test_id = scope.test_id(noun, name or label)
    return Heading(id=test_id, place=entry.place, name=name, fails=fails, secret=secret)


def label_of(inputs: list[Node], position: int) -> str:
    """A name for an entry that has none: its inputs, or else its position."""
    label = "_".join([item.text for item in inputs])
    return label if len(label) <= MAX_LABEL else label_by_position(position)


def label_by_position(position: int) -> str:
    return f"entry{position}"


def input_nodes(entry: Node, given: dict[str, Node], scope: Scope) -> list[Node]:
    if "input" not in given:
        raise entry.error("this entry needs 'input', as in input: [0, 1]")
    if not scope.inputs:  # a mistake hides their number
        return one_or_list(given["input"])
    return one_each(given["input"], "input", scope.inputs)


def one_each(node: Node, what: str, names: Sequence[str]) -> list[Node]:
    """The items of a list that must have one for each of `names`."""
    items = one_or_list(node)
    if len(items) == len(names):
        return items
    # A wrong separator is the likelier cause. Reading each item raises the error that says so.
    for item in items:
        if _ends(item) is None:
            number(item)
    raise node.error(one_for_each(what, "value", names, len(items)))


def timeout_of(given: dict[str, Node]) -> float | None:
    if "timeout" not in given:
        return None
    seconds = number(given["timeout"])
    if seconds <= 0:
        raise given["timeout"].error("timeout needs a number of seconds above 0")
    return seconds


def by_unit(node: Node, what: str, scope: Scope) -> list[tuple[Unit, Node]]:
    """A mapping whose keys name units."""
    if node.is_mapping and not node.items:
        raise node.error(f"{what} is empty, so it cannot fail; name a unit")
    found: dict[Unit, Node] = {}
    for key, value in pairs(node, what):
        with scope.problems:
            unit = scope.unit(key)
            if unit in found:
                raise key.error(f"{quoted(unit.name)} is given twice; delete one")
            found[unit] = value
    return list(found.items())


def expectations(entry: Node, given: dict[str, Node], scope: Scope) -> tuple[Expectation, ...]:
    """The keys `output`, `units` and `class` of an entry."""
    if not ("output" in given or "class" in given or "units" in given):
        cause = "this entry expects nothing, so it cannot fail"
        scope.problems.add(entry, f"{cause}; add output, class or units")
    expected: list[Expectation] = []
    with scope.problems:
        tolerance, origin = scope.tolerance_of(given)
        for unit, node in _expected_values(given, scope):
            ends = _ends(node)
            if ends is None:
                expected.append(_near(unit, number(node), node.text, tolerance, origin))
            else:
                expected.append(between(unit, *ends, node.text))
        if "class" in given:
            expected.append(_wins(given["class"], scope))
    return tuple(expected)


def _expected_values(given: dict[str, Node], scope: Scope) -> list[tuple[Unit, Node]]:
    values: list[tuple[Unit, Node]] = []
    if "output" in given and scope.guessed:
        # The outputs are not known. Any unit will do, to find the mistakes in these values.
        values += [(scope.outputs[0], node) for node in one_or_list(given["output"])]
    elif "output" in given:
        nodes = one_each(given["output"], "output", [unit.name for unit in scope.outputs])
        values += zip(scope.outputs, nodes, strict=True)
    if "units" in given:
        values += by_unit(given["units"], "units", scope)
    return values


def _ends(node: Node) -> tuple[float, float] | None:
    """The ends of an interval, or of true or false. None for anything else."""
    return _TRUE_AND_FALSE.get(node.text.lower()) or interval(node)


@lru_cache(maxsize=1024)  # thousands of cases tend to expect the same few numbers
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
        is_listed = np.zeros(len(classes), dtype=bool)
        is_listed[list(chosen)] = True
        scope.shared_wins[chosen] = Wins(classes, is_listed)
    return scope.shared_wins[chosen]
