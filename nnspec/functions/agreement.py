"""A claim that a function answers as the spec's own network does."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from nnspec.claims.all_rows import all_rows
from nnspec.claims.claim import Claim, Progress, Result, silent
from nnspec.claims.expectations import Expectation, Unit, Within, near, wins
from nnspec.claims.model import Model
from nnspec.claims.tolerance import FLOAT32_CAP, FUNCTIONS_SHARE
from nnspec.engine.activations import Array
from nnspec.engine.compare import winners
from nnspec.engine.network import Trace
from nnspec.functions.function import Function
from nnspec.proofs.monotony import Monotony
from nnspec.proofs.ranges import Range

_ROWS_PER_CLAIM = 4096
_DRAWN_ROWS = 256
_DEFAULT = "what float32 can change; for a coarser model, set 'tolerance' on the spec"


@dataclass(eq=False)
class Agreement(Claim):
    """It is tried on the first rows of each of `claims`, in their boxes, and between those inputs."""

    kind = "agreement"
    reference: Model
    claims: tuple[Claim, ...]
    outputs: tuple[Unit, ...]
    tolerance: float | None

    def check(self, model: Model, progress: Progress = silent) -> Result:
        assert isinstance(model, Function)
        x = self._inputs(model.sizes[0])
        blocks = np.array_split(x, 1 + len(x) // self.reference.block_rows)
        largest = np.max([np.abs(self.reference(block)).max(axis=0) for block in blocks], axis=0)
        if model.classes:  # a small probability may be computed as 1 − p, and is no finer than 1 is
            largest = np.maximum(largest, 1.0)
        return all_rows(self, (self._compared(model, block, largest) for block in blocks))

    def _inputs(self, width: int) -> Array:
        random = np.random.default_rng(0)
        known = [np.empty((0, width))]
        for claim in self.claims:
            if isinstance(claim, Range | Monotony):
                shares = random.random((_DRAWN_ROWS, width))
                known.append(claim.low + shares * (claim.high - claim.low))
            known += _first_rows(claim)
        x = np.concatenate(known)
        if len(x) < 2:
            x = np.vstack([x, random.normal(size=(_DRAWN_ROWS, width))])
        first, second = x[random.integers(len(x), size=(2, _DRAWN_ROWS))]
        mixes = random.random((_DRAWN_ROWS, width))  # one for each input, or all could lie on a line
        return np.vstack([x, first + mixes * (second - first)])

    def _compared(
        self, function: Function, x: Array, largest: Array
    ) -> tuple[Trace, tuple[Expectation, ...]]:
        own, answer = self.reference.trace(x), function.answer(x)
        trace = function.read(x, answer)
        if function.gives_labels(answer):
            labels = winners(own)
            clear = np.flatnonzero(labels < len(function.classes))  # at a tie, any label will do
            return trace.only(clear), (wins(function.classes, labels[clear]),)
        if trace.a[-1].shape[1] > len(self.outputs):  # two columns, for one unit with two classes
            trace = Trace.of_outputs(x, trace.a[-1][:, 1:])
        return trace, tuple(self._near(unit, own, largest[unit.position]) for unit in self.outputs)

    def _near(self, unit: Unit, own: Trace, largest: float) -> Within:
        """The network's own outputs are held like a column of a file, with all their digits."""
        target = own.a[-1][:, unit.position]
        if self.tolerance is not None:
            return near(unit, target, self.tolerance, "set on the spec")
        if own.network is None:
            return near(unit, target, FUNCTIONS_SHARE * largest, _DEFAULT)
        allowed = np.fmin(own.float32_error[:, unit.position], FLOAT32_CAP * largest)
        return near(unit, target, allowed, _DEFAULT)._replace(closed=True)


def _first_rows(claim: Claim) -> Iterator[Array]:
    wanted = _ROWS_PER_CLAIM
    for block in claim.blocks():
        yield block.x[:wanted]
        wanted -= len(block.x)
        if wanted <= 0:
            return
