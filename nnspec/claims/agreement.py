"""A claim that a function answers as the spec's own network does."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from nnspec.claims.claim import Claim, Progress, Result, silent
from nnspec.claims.expectations import Expectation, Unit, near, wins
from nnspec.claims.function import Function, Model
from nnspec.claims.ranges import Range
from nnspec.claims.rows import all_rows
from nnspec.claims.tolerance import FUNCTIONS_SHARE, float32_cap
from nnspec.engine.activations import Array
from nnspec.engine.compare import winners
from nnspec.engine.network import Trace

_ROWS_PER_CLAIM = 4096
_DRAWN_ROWS = 256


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
        x = np.concatenate([np.empty((0, model.sizes[0])), *self._known_inputs()])
        random = np.random.default_rng(0)
        if len(x) < 2:
            x = np.vstack([x, random.normal(size=(_DRAWN_ROWS, x.shape[1]))])
        first, second = x[random.integers(len(x), size=(2, _DRAWN_ROWS))]
        mixes = random.random((_DRAWN_ROWS, x.shape[1]))  # each input by itself, or all could lie on one line
        x = np.vstack([x, first + mixes * (second - first)])
        blocks = np.array_split(x, 1 + len(x) // self.reference.block_rows)
        return all_rows(self, (self._compared(model, block) for block in blocks))

    def _known_inputs(self) -> Iterator[Array]:
        random = np.random.default_rng(0)
        for claim in self.claims:
            if isinstance(claim, Range):
                yield claim.low + random.random((_DRAWN_ROWS, len(claim.low))) * (claim.high - claim.low)
            yield from (block.x[:_ROWS_PER_CLAIM] for block in islice(claim.blocks(), 1))

    def _compared(self, function: Function, x: Array) -> tuple[Trace, tuple[Expectation, ...]]:
        own, answer = self.reference.trace(x), function.answer(x)
        trace = function.read(x, answer)
        if function.gives_labels(answer):
            labels = winners(own)
            clear = np.flatnonzero(labels < len(function.classes))  # at a tie, any label will do
            return trace.only(clear), (wins(function.classes, labels[clear]),)
        if trace.a[-1].shape[1] > len(self.outputs):  # two columns, for one unit with two classes
            trace = Trace.of_outputs(x, trace.a[-1][:, 1:])
        target = own.a[-1]
        if self.tolerance is not None:
            origin, tolerance = "set on the spec", np.full(target.shape, self.tolerance)
        else:
            origin = "what float32 can change; for a coarser model, set 'tolerance' on the spec"
            size = np.maximum(np.abs(target).max(axis=0), 1.0 if function.classes else 1e-30)
            cap = np.broadcast_to(float32_cap(0.0, size), target.shape)
            tolerance = np.fmin(own.float32_error, cap) if own.network else FUNCTIONS_SHARE * cap
        columns = zip(self.outputs, target.T, tolerance.T, strict=True)
        return trace, tuple(near(unit, value, reach, origin) for unit, value, reach in columns)
