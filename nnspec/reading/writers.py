"""Claims back to the plain data that their readers take."""

from collections.abc import Iterable
from typing import Any

from nnspec import features
from nnspec.claims.claim import Claim
from nnspec.claims.expectations import OUTPUT, Expectation, Wins, Within
from nnspec.reading import keys
from nnspec.spec import Spec
from nnspec.words import exact


def claims_as_data(spec: Spec, claims: Iterable[Claim]) -> dict[str, Any]:
    """The keys of a spec that state these claims. `secret` is not written."""
    claims = list(claims)
    data = {}
    for key, kind in keys.KINDS.items():
        of_this_kind = [claim for claim in claims if claim.kind == kind.noun]
        if of_this_kind:
            writer = features.load(features.READERS[key])
            data[key] = writer.write(spec, of_this_kind)
    return data


def labelled(claim: Claim, entry: dict[str, Any]) -> dict[str, Any]:
    """The entry, with the keys that every entry may have."""
    fails = str(claim.fails) if claim.fails else ""
    return _without_empty({"name": claim.name, **entry, "fails": fails})


def case_entry(spec: Spec, x: Iterable[float], expected: tuple[Expectation, ...]) -> dict[str, Any]:
    return {"input": [exact(value) for value in x], **expected_keys(spec, expected)}


def expected_keys(spec: Spec, expected: tuple[Expectation, ...]) -> dict[str, Any]:
    """The keys `output`, `units`, `class` and `tolerance` that state these expectations."""
    values = []
    classes = []
    for expectation in expected:
        if isinstance(expectation, Wins):
            classes += expectation.names
        else:
            values.append(expectation)
    outputs = _whole_output(values, len(spec.outputs))
    others = values[len(outputs) :]
    tolerances_set = [exact(value.tolerance) for value in values if value.origin]
    entry = {
        "output": one_or_more([value.typed for value in outputs]),
        "units": {value.unit.name: value.typed for value in others},
        "class": one_or_more(classes),
        "tolerance": tolerances_set[0] if tolerances_set else None,
    }
    return _without_empty(entry)


def _whole_output(values: list[Within], outputs: int) -> list[Within]:
    """The first values, if they are one for each output in turn, as the key `output` needs."""
    first = values[:outputs]
    units = [(value.unit.layer, value.unit.position) for value in first]
    if units == [(OUTPUT, position) for position in range(outputs)]:
        return first
    return []


def _without_empty(entry: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in entry.items() if value}


def one_or_more(items: list[str]) -> str | list[str]:
    return items[0] if len(items) == 1 else items
