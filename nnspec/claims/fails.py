"""The one claim of a spec that is wrong on purpose: that one of its claims is refuted."""

from dataclasses import dataclass

from nnspec.claims.claim import Claim, Progress, Result, Verdict, in_turn, silent
from nnspec.engine.network import Network

# The first of these that any part gives is the verdict of the whole.
_PRECEDENCE = (Verdict.REFUTED, Verdict.OVERFLOW, Verdict.UNDECIDED, Verdict.HOLDS)


@dataclass(eq=False)
class Whole(Claim):
    kind = "the whole spec"
    claims: tuple[Claim, ...]

    def check(self, network: Network, progress: Progress = silent) -> Result:
        parts = tuple(claim.check(network, part) for claim, part in in_turn(self.claims, progress))
        # An entry with a `fails` of its own still has to keep that promise.
        deciding = [part for part in parts if part.claim.fails and not part.passed] or parts
        verdict = min((part.verdict for part in deciding), key=_PRECEDENCE.index)
        total, wrong = sum(part.total for part in parts), sum(part.wrong for part in parts)
        return Result(self, verdict, total, wrong, parts=parts)
