"""The key `ranges`."""

from collections.abc import Iterator
from math import isinf
from typing import Any

import numpy as np

from nnspec.claims.expectations import Unit, without_float32
from nnspec.claims.monotony import Monotony
from nnspec.claims.ranges import Range
from nnspec.engine.activations import Mask
from nnspec.reading import keys
from nnspec.reading.entries import expectations, heading, input_nodes, label_of, timeout_of
from nnspec.reading.scope import Scope
from nnspec.reading.tree import Node
from nnspec.reading.values import entries, fields, interval, names, number
from nnspec.reading.writers import expected_keys, labelled, one_or_more
from nnspec.spec import Spec
from nnspec.words import Names, exact, quoted, suggest

DEFAULT_TIMEOUT = 10.0


def read(node: Node, scope: Scope) -> Iterator[Range | Monotony]:
    for position, entry in enumerate(entries(node, "ranges"), 1):
        with scope.problems:
            given = fields(entry, keys.RANGE, "a range", scope.problems)
            is_trend = "rises" in given or "falls" in given
            expected = () if is_trend else expectations(entry, given, scope)
            inputs = input_nodes(entry, given, scope)
            low, high = np.array([_side_of_box(item) for item in inputs]).T
            timeout = timeout_of(given) or DEFAULT_TIMEOUT
            about = heading("range", entry, given, label_of(inputs, position), scope)
            if is_trend and not scope.guessed:
                unit, rises, falls = _trend(entry, given, low < high, scope)
                yield Monotony(
                    **about, low=low, high=high, timeout=timeout, unit=unit, rises=rises, falls=falls
                )
            elif "of" in given and not is_trend:
                raise given["of"].error("'of' goes with rises or falls; for a unit's value, write units")
            else:
                yield Range(**about, expected=without_float32(expected), low=low, high=high, timeout=timeout)


def _side_of_box(node: Node) -> tuple[float, float]:
    low, high = interval(node) or (number(node), number(node))
    if isinf(low) or isinf(high):
        raise node.error("an input's interval needs both ends, as in 0..0.2")
    return low, high


def _trend(
    entry: Node, given: dict[str, Node], varies: Mask, scope: Scope
) -> tuple[Unit, tuple[int, ...], tuple[int, ...]]:
    for key in ("output", "class", "units", "tolerance"):
        if key in given:
            raise given[key].error(f"rises and falls are a claim of their own; give '{key}' another entry")
    if "of" not in given and len(scope.outputs) > 1:
        example = f"of: {scope.outputs[0].name}"
        raise entry.error(f"there are {len(scope.outputs)} outputs, so name the one that is meant: {example}")
    rises = _varying(given["rises"], "rises", varies, scope) if "rises" in given else ()
    falls = _varying(given["falls"], "falls", varies, scope) if "falls" in given else ()
    return _unit(given["of"], scope) if "of" in given else scope.outputs[0], rises, falls


def _unit(node: Node, scope: Scope) -> Unit:
    """A class stands for its output unit."""
    is_class = len(scope.outputs) > 1 and scope.unit_names.find(node.text) is None
    position = scope.class_names.find(node.text) if is_class else None
    return scope.unit(node) if position is None else scope.outputs[position]


def _varying(node: Node, key: str, varies: Mask, scope: Scope) -> tuple[int, ...]:
    positions = []
    for name in names(node, key):
        if (position := Names(scope.inputs).find(name)) is None:
            raise node.error(f"no input is named {quoted(name)}; {suggest(name, scope.inputs)}")
        if not varies[position]:
            raise node.error(f"{name} is fixed in this box, so the claim cannot fail; give it an interval")
        positions.append(position)
    return tuple(positions)


def write(spec: Spec, ranges: list[Range | Monotony]) -> list[dict[str, Any]]:
    return [labelled(claim, _entry(spec, claim)) for claim in ranges]


def _entry(spec: Spec, claim: Range | Monotony) -> dict[str, Any]:
    sides = zip(map(exact, claim.low), map(exact, claim.high), strict=True)
    entry: dict[str, Any] = {"input": [low if low == high else f"{low}..{high}" for low, high in sides]}
    if isinstance(claim, Range):
        entry |= expected_keys(spec, claim.expected)
    else:
        entry["rises"] = one_or_more([spec.inputs[i] for i in claim.rises])
        entry["falls"] = one_or_more([spec.inputs[i] for i in claim.falls])
        entry["of"] = claim.unit.name
    return entry | {"timeout": claim.timeout != DEFAULT_TIMEOUT and exact(claim.timeout)}
