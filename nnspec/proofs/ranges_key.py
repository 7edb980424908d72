"""The key `ranges`."""

from collections.abc import Iterator
from math import isinf
from typing import Any, NamedTuple

import numpy as np

from nnspec.claims.expectations import Unit
from nnspec.engine.activations import Mask
from nnspec.proofs.monotony import Monotony
from nnspec.proofs.ranges import Range
from nnspec.reading import keys
from nnspec.reading.entries import expectations, heading, input_nodes, label_of, timeout_of
from nnspec.reading.scope import Scope
from nnspec.reading.tree import Node
from nnspec.reading.values import entries, fields, interval, names, number, words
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
                trend = _trend(entry, given, low < high, scope)
                yield Monotony(**about, low=low, high=high, timeout=timeout, **trend._asdict())
            elif "of" in given and not is_trend:
                raise given["of"].error("'of' goes with rises or falls; for a unit's value, write units")
            else:
                yield Range(**about, expected=expected, low=low, high=high, timeout=timeout)


def _side_of_box(node: Node) -> tuple[float, float]:
    low, high = interval(node) or (number(node), number(node))
    if isinf(low) or isinf(high):
        raise node.error("an input's interval needs both ends, as in 0..0.2")
    return low, high


class _Trend(NamedTuple):
    """Some fields of a Monotony."""

    unit: Unit
    rises: tuple[int, ...]
    falls: tuple[int, ...]
    against: str = ""


def _trend(entry: Node, given: dict[str, Node], varies: Mask, scope: Scope) -> _Trend:
    for key in ("output", "class", "units", "tolerance"):
        if key in given:
            raise given[key].error(f"rises and falls are a claim of their own; give '{key}' another entry")
    if "of" not in given and len(scope.outputs) > 1:
        example = f"of: {scope.outputs[0].name}"
        raise entry.error(f"there are {len(scope.outputs)} outputs, so name the one that is meant: {example}")
    rises = _varying(given["rises"], "rises", varies, scope) if "rises" in given else ()
    falls = _varying(given["falls"], "falls", varies, scope) if "falls" in given else ()
    if "of" not in given:
        return _Trend(scope.outputs[0], rises, falls)
    position = _class_meant(given["of"], scope)
    if position is None:
        return _Trend(scope.unit(given["of"]), rises, falls)
    if len(scope.outputs) > 1:
        return _Trend(scope.outputs[position], rises, falls)
    # A single unit speaks for the second class, so the first class rises where the unit falls.
    if position == 0:
        return _Trend(scope.outputs[0], rises=falls, falls=rises, against=scope.classes[0])
    return _Trend(scope.outputs[0], rises, falls)


def _class_meant(node: Node, scope: Scope) -> int | None:
    """The position of the class that `of` names, or None if it must be a unit."""
    name = words(node, "of")
    if not scope.classes or scope.unit_names.find(name) is not None:
        return None
    position = scope.class_names.find(name)
    if position is None:
        known = list(dict.fromkeys([*scope.classes, *scope.unit_names.names]))
        raise node.error(f"no class or unit is named {quoted(name)}; {suggest(name, known)}")
    return position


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
        rises, falls = (claim.falls, claim.rises) if claim.against else (claim.rises, claim.falls)
        entry["rises"] = one_or_more([spec.inputs[i] for i in rises])
        entry["falls"] = one_or_more([spec.inputs[i] for i in falls])
        entry["of"] = claim.against or claim.unit.name
    return entry | {"timeout": claim.timeout != DEFAULT_TIMEOUT and exact(claim.timeout)}
