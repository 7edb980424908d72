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
    """`above` is the entry just above `fails`, where that may be a key of its own that lost its indent."""

    kind = "the whole spec"
    claims: tuple[Claim, ...]
    above: str | None

    def in_full(self) -> "WrongOnPurpose":
        return replace(self, claims=tuple(claim.in_full() for claim in self.claims))

    def check(self, model: Model, progress: Progress = silent) -> Result:
        parts = tuple(claim.check(model, part) for claim, part in in_turn(self.claims, progress))
        # An entry with a `fails` of its own has to keep that promise, and does not keep this one.
        unmarked = [part for part in parts if not part.claim.fails]
        deciding = [part for part in parts if part.claim.fails and part.failed] or unmarked
        verdict = min((part.verdict for part in deciding), key=_PRECEDENCE.index, default=Verdict.HOLDS)
        others = [part.claim for part in unmarked if part.failed and part.claim.id != self.above]
        if self.above and others:
            cause = f"this 'fails' may belong to the entry above it, but line {others[0].place.line} fails"
            remedy = "indent it, or move it to the top to excuse the whole spec"
            raise SpecError.at(self.place, f"{cause}; {remedy}")
        if verdict is Verdict.SKIPPED:
            notes = ("no claim that a function can be held to is refuted",)
            return Result(self, Verdict.UNDECIDED, Remark(notes=notes))
        total, wrong = sum(part.total for part in parts), sum(part.wrong for part in parts)
        return Result(self, verdict, Parts(total=total, wrong=wrong, parts=parts))
