"""A spec and its Results without the rows of its data files.

Scores, counts and row numbers stay. Nothing that is left holds a row, or can read one.
"""

from dataclasses import fields, replace
from typing import Any

from nnspec.claims.claim import Claim, Parts, Result, Verdict
from nnspec.claims.evidence import BadInput, Evidence, Row
from nnspec.claims.fails import WrongOnPurpose
from nnspec.data.data_claims import Withheld, data_of, origin_of
from nnspec.errors import Problem
from nnspec.spec import Results, Spec
from nnspec.words import listed

_SEE_THE_TERMINAL = "the message may quote private rows; see the terminal, or run nnspec check"


def without_rows(spec: Spec, results: Results) -> tuple[Spec, Results]:
    if not any(map(data_of, spec.claims)):
        return spec, results
    worst = {result.claim.id: _worst_rows(result.evidence) for result in results.by_claim}
    claims = {claim.id: _stand_in(claim, worst.get(claim.id, ())) for claim in spec.claims}
    public_spec = replace(spec, claims=tuple(claims.values()))
    return public_spec, Results(_public_result(result, claims) for result in results)


def _worst_rows(evidence: Evidence) -> tuple[int, ...]:
    return tuple(row.number for row in evidence.rows if row.number is not None)


def _stand_in(claim: Claim, worst_rows: tuple[int, ...]) -> Claim:
    if not data_of(claim):
        return claim
    heading = claim.id, claim.place, claim.name, claim.fails
    return Withheld(*heading, origin_of(claim), worst_rows, claims_values=not claim.only_classes)


def _public_result(result: Result, claims: dict[str, Claim]) -> Result:
    """`claims` are the spec's public ones, by id."""
    claim, evidence = result.claim, result.evidence
    if isinstance(claim, WrongOnPurpose):
        claim = replace(claim, claims=tuple(claims.values()))
    elif data_of(claim):
        claim = claims[claim.id]
    else:
        return result

    if result.verdict is Verdict.ERROR:
        place = result.problems[0].place if result.problems else claim.place
        evidence = BadInput(problems=(Problem(place, _SEE_THE_TERMINAL),))
    elif isinstance(evidence, Parts):
        parts = tuple(_public_result(part, claims) for part in evidence.parts)
        evidence = replace(evidence, parts=parts)
    else:
        evidence = _public_evidence(evidence)
    return Result(claim, result.verdict, evidence)


def _public_evidence(evidence: Evidence) -> Evidence:
    """Every field that holds rows is emptied, whatever its name. A note gives their numbers."""
    names = [field.name for field in fields(evidence)]
    changes: dict[str, Any] = {name: () for name in names if _holds_rows(getattr(evidence, name))}
    if numbers := _worst_rows(evidence):
        changes["notes"] = (f"worst rows: {listed(map(str, numbers))}", *evidence.notes)
    return replace(evidence, **changes)


def _holds_rows(value: object) -> bool:
    if isinstance(value, tuple | list):
        return any(map(_holds_rows, value))
    return isinstance(value, Row)
