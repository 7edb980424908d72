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
    by_key = {key: [claim for claim in claims if claim.kind == kind.noun] for key, kind in keys.KINDS.items()}
    return {
        key: features.load(features.READERS[key]).write(spec, chosen)
        for key, chosen in by_key.items()
        if chosen
    }


def labelled(claim: Claim, entry: dict[str, Any]) -> dict[str, Any]:
    """The entry, with the keys that every entry may have."""
    whole = {"name": claim.name, **entry, "fails": claim.fails and str(claim.fails)}
    return {key: value for key, value in whole.items() if value}


def case_entry(spec: Spec, x: Iterable[float], expected: tuple[Expectation, ...]) -> dict[str, Any]:
    return {"input": list(map(exact, x)), **expected_keys(spec, expected)}


def expected_keys(spec: Spec, expected: tuple[Expectation, ...]) -> dict[str, Any]:
    values = [e for e in expected if isinstance(e, Within)]
    outputs = values[: len(spec.outputs)]
    if [e.unit[1:] for e in outputs] != [(OUTPUT, i) for i in range(len(spec.outputs))]:
        outputs = []
    entry = {
        "output": one_or_more([e.typed for e in outputs]),
        "units": {e.unit.name: e.typed for e in values[len(outputs) :]},
        "class": one_or_more([name for e in expected if isinstance(e, Wins) for name in e.names]),
        "tolerance": next((exact(e.tolerance) for e in values if e.origin), None),
    }
    return {key: value for key, value in entry.items() if value}


def one_or_more(items: list[str]) -> str | list[str]:
    return items[0] if len(items) == 1 else items
