"""A spec and its Results without the rows of its data files.

Scores, counts and row numbers stay. Nothing that is left holds a row, or can read one.
"""

from dataclasses import fields, replace
from typing import Any

from nnspec.claims.claim import Claim, Parts, Result, Verdict
from nnspec.claims.evidence import BadInput, Evidence, Row
from nnspec.claims.fails import WrongOnPurpose
from nnspec.data.claim_origin import Withheld, data_of, origin_of
from nnspec.errors import Problem
from nnspec.spec import Results, Spec
from nnspec.words import listed

_SEE_THE_TERMINAL = "the message may quote private rows; see the terminal, or run nnspec check"


def without_rows(spec: Spec, results: Results) -> tuple[Spec, Results]:
    worst = {result.claim.id: _worst_rows(result.evidence) for result in results.by_claim}
    claims = {claim.id: _stand_in(claim, worst.get(claim.id, ())) for claim in spec.claims}
    public_spec = replace(spec, claims=tuple(claims.values()))
    return public_spec, Results(_public_result(result, claims) for result in results)


def _worst_rows(evidence: Evidence) -> tuple[int, ...]:
    """Their numbers in the file."""
    return tuple(row.number for row in evidence.rows if row.number is not None)


def _stand_in(claim: Claim, worst_rows: tuple[int, ...]) -> Claim:
    if not data_of(claim):
        return claim
    return Withheld(
        claim.id,
        claim.place,
        claim.name,
        claim.fails,
        origin_of(claim),
        worst_rows,
        claims_values=not claim.only_classes,
    )


def _public_result(result: Result, claims: dict[str, Claim]) -> Result:
    """`claims` are the spec's public ones, by id."""
    claim = result.claim
    evidence = result.evidence
    if isinstance(claim, WrongOnPurpose):
        claim = replace(claim, claims=tuple(claims.values()))
    elif data_of(claim):
        claim = claims[claim.id]
    else:
        return replace(result, spec=None)  # its spec could read the rows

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
    changes: dict[str, Any] = {}
    for field in fields(evidence):
        if _holds_rows(getattr(evidence, field.name)):
            changes[field.name] = ()
    numbers = _worst_rows(evidence)
    if numbers:
        changes["notes"] = (f"worst rows: {listed(map(str, numbers))}", *evidence.notes)
    return replace(evidence, **changes)


def _holds_rows(value: object) -> bool:
    if isinstance(value, tuple | list):
        return any(map(_holds_rows, value))
    return isinstance(value, Row)
