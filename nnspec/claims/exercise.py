"""What an exercise asks beyond its claims: a small network, and claims that no constant meets."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from nnspec.claims.claim import Claim, Expecting, Progress, Result, Verdict, silent
from nnspec.claims.evidence import Remark
from nnspec.claims.expectations import Unit, Within
from nnspec.claims.function import Model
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
    hidden_units: int

    @property
    def only_classes(self) -> bool:
        return True  # it says nothing of any unit's value

    def check(self, model: Model, progress: Progress = silent) -> Result:
        if not isinstance(model, Network):
            return self.skipped("a function's hidden units cannot be counted")
        used = sum(model.sizes[1:-1])
        note = f"the network has {count(used, 'hidden unit')}, and the exercise allows {self.hidden_units:,}"
        return Result(
            self, Verdict.HOLDS if used <= self.hidden_units else Verdict.REFUTED, Remark(notes=(note,))
        )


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


def refuse_if_trivial(claims: tuple[Claim, ...]) -> None:
    """Refuses claims that pull an output both ways, such as `..0` and `0..`, yet leave it one value."""
    floors: dict[Unit, tuple[Within, Claim]] = {}  # for each unit, the row that asks for the most
    ceilings: dict[Unit, tuple[Within, Claim]] = {}
    for claim in (claim for claim in claims if not claim.fails):
        parts = [claim.expected] if isinstance(claim, Expecting) else (b.expected for b in claim.blocks())
        for read, expected in enumerate(parts):
            for e in (e for e in expected if isinstance(e, Within)):
                floor, ceiling = (e.at(int(np.argmax(e.low))), claim), (e.at(int(np.argmin(e.high))), claim)
                floors[e.unit] = max(floors.get(e.unit, floor), floor, key=_floor)
                ceilings[e.unit] = min(ceilings.get(e.unit, ceiling), ceiling, key=_ceiling)
                if read > _MAX_BLOCKS or _floor(floors[e.unit]) >= _ceiling(ceilings[e.unit]):
                    return  # no constant meets them
    for unit, (upper, up) in floors.items():
        lower, down = ceilings[unit]
        if lower.low < upper.low and lower.high < upper.high:
            opposites = "some of its rows" if up is down else f"this and line {down.place.line}"
            value = number(upper.low / 2 + lower.high / 2)
            cause = f"{opposites} are opposites, yet {unit.name} = {value} meets both"
            raise SpecError.at(up.place, f"{cause}; leave a gap between them, or write true and false")


def _floor(pair: tuple[Within, Claim]) -> tuple[float, bool]:
    """Below `_ceiling` just where some value meets both."""
    return pair[0].low, not pair[0].low_closed


def _ceiling(pair: tuple[Within, Claim]) -> tuple[float, bool]:
    return pair[0].high, pair[0].high_closed
