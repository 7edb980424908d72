"""The one claim of a spec that is wrong on purpose: that one of its claims is refuted."""

from dataclasses import dataclass, replace

from nnspec.claims.claim import Claim, Parts, Progress, Result, Verdict, in_turn, silent
from nnspec.claims.evidence import Remark
from nnspec.claims.model import Model
from nnspec.errors import SpecError

# The first of these that any part gives is the verdict of the whole.
_PRECEDENCE = (Verdict.REFUTED, Verdict.OVERFLOW, Verdict.UNDECIDED, Verdict.SKIPPED, Verdict.HOLDS)


@dataclass(eq=False)
class WrongOnPurpose(Claim):
    """All the claims of a spec that is marked `fails`, as one test.

    Attributes:
        above: The id of the entry just above `fails`, if that key may belong to the entry and
            have lost its indent. Then no other claim may fail.
    """

    kind = "the whole spec"
    claims: tuple[Claim, ...]
    above: str | None

    def in_full(self) -> "WrongOnPurpose":
        return replace(self, claims=tuple(claim.in_full() for claim in self.claims))

    def check(self, model: Model, progress: Progress = silent) -> Result:
        parts = tuple(claim.check(model, part) for claim, part in in_turn(self.claims, progress))
        self._refuse_if_misplaced(parts)
        verdict = _verdict_of_whole(parts)
        if verdict is Verdict.SKIPPED:
            note = "no claim that a function can be held to is refuted"
            return Result(self, Verdict.UNDECIDED, Remark(notes=(note,)))
        total = sum(part.total for part in parts)
        wrong = sum(part.wrong for part in parts)
        return Result(self, verdict, Parts(total=total, wrong=wrong, parts=parts))

    def _refuse_if_misplaced(self, parts: tuple[Result, ...]) -> None:
        if self.above is None:
            return
        for part in parts:
            if part.failed and not part.claim.fails and part.claim.id != self.above:
                line = part.claim.place.line
                cause = f"this 'fails' may belong to the entry above it, but line {line} fails"
                remedy = "indent it, or move it to the top to excuse the whole spec"
                raise SpecError.at(self.place, f"{cause}; {remedy}")


def _verdict_of_whole(parts: tuple[Result, ...]) -> Verdict:
    """An entry with a `fails` of its own must keep that promise, and does not keep the spec's."""
    broken_promises = [part for part in parts if part.claim.fails and part.failed]
    unmarked = [part for part in parts if not part.claim.fails]
    deciding = broken_promises or unmarked
    verdicts = [part.verdict for part in deciding]
    return min(verdicts, key=_PRECEDENCE.index, default=Verdict.HOLDS)
