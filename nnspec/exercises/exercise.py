"""What an exercise asks beyond its claims: a small network, and claims that no constant meets."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from nnspec.claims.claim import Claim, Expecting, Progress, Result, Verdict, silent
from nnspec.claims.evidence import Remark
from nnspec.claims.expectations import Unit, Within
from nnspec.claims.model import Model
from nnspec.engine.activations import LINEAR, SIGMOID, STEP
from nnspec.engine.layer import Layer
from nnspec.engine.network import Network
from nnspec.errors import SpecError
from nnspec.words import count, number

_MAX_BLOCKS = 256  # of a file or a truth table; a longer one is taken to rule out a constant


class Exercise(NamedTuple):
    """The key `exercise`. `hidden_units` is the most that an answer may have, or None for any number."""

    points: float = 1.0
    hidden_units: int | None = None


@dataclass(eq=False)
class SizeLimit(Claim):
    kind = "size"
    only_classes = True  # it says nothing of any unit's value
    hidden_units: int

    def check(self, model: Model, progress: Progress = silent) -> Result:
        if not isinstance(model, Network):
            return self.skipped("a function's hidden units cannot be counted")
        used = sum(model.sizes[1:-1])
        note = f"the network has {count(used, 'hidden unit')}, and the exercise allows {self.hidden_units:,}"
        verdict = Verdict.HOLDS if used <= self.hidden_units else Verdict.REFUTED
        return Result(self, verdict, Remark(notes=(note,)))


@dataclass(eq=False)
class NeedsWork(Claim):
    """No answer that ignores its inputs earns the points. This needs no network of the spec's own."""

    kind = "exercise"
    claims: tuple[Claim, ...]
    inputs: int
    outputs: int

    def check(self, model: Model | None = None, progress: Progress = silent) -> Result:
        refuse_if_trivial(self.claims)
        for g in (SIGMOID, LINEAR, STEP):
            zeros = Network((Layer(np.zeros((self.outputs, 1 + self.inputs)), g),))
            if all(claim.check(zeros) for claim in self.claims):
                note = f"a network of zeros ({g.name}) meets every claim; add one that it misses"
                return Result(self, Verdict.REFUTED, Remark(notes=(note,)))
        return Result(self, Verdict.HOLDS, Remark(notes=("a network of zeros does not solve it",)))


class _End(NamedTuple):
    """The tightest end on one side of a unit, with its interval and the claim that has it."""

    order: tuple[float, bool]  # a floor's is below a ceiling's just where some value meets both
    interval: Within
    claim: Claim


def refuse_if_trivial(claims: tuple[Claim, ...]) -> None:
    """Refuses claims that pull an output both ways, such as `..0` and `0..`, yet leave it one value."""
    floors: dict[Unit, _End] = {}
    ceilings: dict[Unit, _End] = {}
    for claim, blocks_read, e in _intervals(claims):
        highest, lowest = e.at(int(np.argmax(e.low))), e.at(int(np.argmin(e.high)))
        floor = _End((highest.low, not e.closed), highest, claim)
        ceiling = _End((lowest.high, e.closed), lowest, claim)
        if e.unit not in floors or floor.order > floors[e.unit].order:
            floors[e.unit] = floor
        if e.unit not in ceilings or ceiling.order < ceilings[e.unit].order:
            ceilings[e.unit] = ceiling
        if blocks_read > _MAX_BLOCKS or floors[e.unit].order >= ceilings[e.unit].order:
            return  # no constant meets them
    for unit, (_, upper, up) in floors.items():
        _, lower, down = ceilings[unit]
        if lower.low < upper.low and lower.high < upper.high:
            opposites = "some of its rows" if up is down else f"this and line {down.place.line}"
            value = number(upper.low / 2 + lower.high / 2)
            cause = f"{opposites} are opposites, yet {unit.name} = {value} meets both"
            raise SpecError.at(up.place, f"{cause}; leave a gap between them, or write true and false")


def _intervals(claims: tuple[Claim, ...]) -> Iterator[tuple[Claim, int, Within]]:
    for claim in (claim for claim in claims if not claim.fails):
        parts = [claim.expected] if isinstance(claim, Expecting) else (b.expected for b in claim.blocks())
        for blocks_read, expected in enumerate(parts):
            yield from ((claim, blocks_read, e) for e in expected if isinstance(e, Within))
