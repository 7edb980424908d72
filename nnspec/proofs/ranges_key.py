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
            if "of" in given and not is_trend:
                remedy = "for a unit's value, write units"
                raise given["of"].error(f"'of' goes with rises or falls; {remedy}")
            if is_trend and not scope.guessed:
                trend = _trend(entry, given, low < high, scope)
                yield Monotony(**about, low=low, high=high, timeout=timeout, **trend._asdict())
            else:
                yield Range(**about, expected=expected, low=low, high=high, timeout=timeout)


def _side_of_box(node: Node) -> tuple[float, float]:
    """An input's interval. A single number fixes the input."""
    ends = interval(node)
    if ends is None:
        ends = (number(node), number(node))
    low, high = ends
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
            cause = "rises and falls are a claim of their own"
            raise given[key].error(f"{cause}; give '{key}' another entry")
    if "of" not in given and len(scope.outputs) > 1:
        cause = f"there are {len(scope.outputs)} outputs"
        raise entry.error(f"{cause}, so name the one that is meant: of: {scope.outputs[0].name}")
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
    """The positions of the inputs that `rises` or `falls` names."""
    positions = []
    for name in names(node, key):
        position = Names(scope.inputs).find(name)
        if position is None:
            raise node.error(f"no input is named {quoted(name)}; {suggest(name, scope.inputs)}")
        if not varies[position]:
            cause = f"{name} is fixed in this box, so the claim cannot fail"
            raise node.error(f"{cause}; give it an interval")
        positions.append(position)
    return tuple(positions)


def write(spec: Spec, ranges: list[Range | Monotony]) -> list[dict[str, Any]]:
    return [labelled(claim, _entry(spec, claim)) for claim in ranges]


def _entry(spec: Spec, claim: Range | Monotony) -> dict[str, Any]:
    sides = [_side_text(low, high) for low, high in zip(claim.low, claim.high, strict=True)]
    entry: dict[str, Any] = {"input": sides}
    if isinstance(claim, Range):
        entry |= expected_keys(spec, claim.expected)
    else:
        rises, falls = claim.rises, claim.falls
        if claim.against:
            rises, falls = falls, rises
        entry["rises"] = one_or_more([spec.inputs[i] for i in rises])
        entry["falls"] = one_or_more([spec.inputs[i] for i in falls])
        entry["of"] = claim.against or claim.unit.name
    if claim.timeout != DEFAULT_TIMEOUT:
        entry["timeout"] = exact(claim.timeout)
    return entry


def _side_text(low: float, high: float) -> str:
    start, end = exact(low), exact(high)
    return start if start == end else f"{start}..{end}"
