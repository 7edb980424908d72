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

_ROWS_PER_CLAIM = 4096
_DRAWN_ROWS = 256
_DEFAULT_ORIGIN = "what float32 can change; for a coarser model, set 'tolerance' on the spec"


@dataclass(eq=False)
class Agreement(Claim):
    """A function gives the outputs of `reference`, or else its classes.

    It is tried on the first rows of each of `claims`, in their boxes, and between those inputs.
    """

    kind = "agreement"
    reference: Model
    claims: tuple[Claim, ...]
    outputs: tuple[Unit, ...]
    tolerance: float | None

    def check(self, model: Model, progress: Progress = silent) -> Result:
        assert isinstance(model, Function)
        x = _inputs_to_try(self.claims, width=model.sizes[0])
        block_count = 1 + len(x) // self.reference.block_rows
        blocks = np.array_split(x, block_count)
        largest = self._largest_outputs(blocks)
        if model.classes:
            # A small probability may be computed as 1 − p, so it is no more precise than 1 is.
            largest = np.maximum(largest, 1.0)
        return all_rows(self, (self._compared(model, block, largest) for block in blocks))

    def _largest_outputs(self, blocks: list[Array]) -> Array:
        """For each output of the reference, the largest size that it has on any row."""
        by_block = [np.abs(self.reference(block)).max(axis=0) for block in blocks]
        largest: Array = np.max(by_block, axis=0)
        return largest

    def _compared(
        self, function: Function, x: Array, largest: Array
    ) -> tuple[Trace, tuple[Expectation, ...]]:
        """What the function gives for these rows, and what the reference expects of it."""
        reference = self.reference.trace(x)
        answer = function.answer(x)
        trace = function.read(x, answer)
        if function.gives_labels(answer):
            labels = winners(reference)
            # At a tie any label will do. `winners` gives a tie the number after the last class.
            untied = np.flatnonzero(labels < len(function.classes))
            return trace.only(untied), (wins(function.classes, labels[untied]),)
        outputs = trace.a[-1]
        if outputs.shape[1] > len(self.outputs):  # two columns, for one unit with two classes
            trace = Trace.of_outputs(x, outputs[:, 1:])
        expected = [self._near(unit, reference, largest[unit.position]) for unit in self.outputs]
        return trace, tuple(expected)

    def _near(self, unit: Unit, reference: Trace, largest: float) -> Within:
        """The reference's outputs count like a column of a file that has all their digits."""
        target = reference.a[-1][:, unit.position]
        if self.tolerance is not None:
            return near(unit, target, self.tolerance, "set on the spec")
        if reference.network is None:
            return near(unit, target, FUNCTIONS_SHARE * largest, _DEFAULT_ORIGIN)
        float32_error = reference.float32_error[:, unit.position]
        allowed = np.fmin(float32_error, FLOAT32_CAP * largest)
        # The ends pass, because some rows may be allowed no error at all.
        return near(unit, target, allowed, _DEFAULT_ORIGIN)._replace(closed=True)


def _inputs_to_try(claims: tuple[Claim, ...], width: int) -> Array:
    """The inputs that the claims speak of, then random ones between pairs of those."""
    random = np.random.default_rng(0)
    drawn_shape = (_DRAWN_ROWS, width)
    parts = [np.empty((0, width))]
    for claim in claims:
        box = claim.box()
        if box is not None:
            parts.append(_between(box.low, box.high, random.random(drawn_shape)))
        parts += _first_rows(claim)
    known = np.concatenate(parts)
    if len(known) < 2:  # too few to make a pair
        known = np.vstack([known, random.normal(size=drawn_shape)])

    first, second = random.integers(len(known), size=(2, _DRAWN_ROWS))
    shares = random.random(drawn_shape)  # one for each input, or all rows could lie on a line
    return np.vstack([known, _between(known[first], known[second], shares)])


def _between(start: Array, end: Array, shares: Array) -> Array:
    return start + shares * (end - start)


def _first_rows(claim: Claim) -> Iterator[Array]:
    wanted = _ROWS_PER_CLAIM
    for block in claim.blocks():
        yield block.x[:wanted]
        wanted -= len(block.x)
        if wanted <= 0:
            return
