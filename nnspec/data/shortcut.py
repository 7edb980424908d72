"""The one shortcut for the many rows of a file, whether they are judged or only predicted.

A quick pass gives the outputs of all rows, and one bound on their rounding errors. A row that meets
its expectations by more than that bound is settled. Every other row takes the plain way: a full
trace. This is about four times as fast as a full trace of every row.
"""

from collections.abc import Iterable, Iterator
from math import inf
from typing import NamedTuple

import numpy as np

from nnspec.claims.expectations import Expectation, Within, wins
from nnspec.claims.model import Model
from nnspec.engine.activations import Array, Indices, Mask
from nnspec.engine.compare import scores, winners
from nnspec.engine.exact import ExactArithmetic
from nnspec.engine.network import Network, Trace
from nnspec.engine.quick import QuickPass, quick_pass


class Sifted(NamedTuple):
    """Rows, sifted into those that surely hold and those that must still be judged.

    Attributes:
        seen: The output layer of every row. It is final once `in_doubt` has been gone through.
        error: A bound on the errors of the rows that surely hold.
        in_doubt: The other rows, some at a time: their indices and their full trace.
    """

    seen: Trace
    error: float
    in_doubt: Iterable[tuple[Indices, Trace]]


def sift(
    model: Model, x: Array, expected: tuple[Expectation, ...], exact: ExactArithmetic
) -> Sifted:
    if not isinstance(model, Network):
        trace = model.trace(x)
        every_row = np.arange(len(x))
        return Sifted(trace, 0.0, [(every_row, trace)])
    allows_float32 = any(isinstance(one, Within) and one.column_size for one in expected)
    quick = quick_pass(model, x, for_float32=allows_float32)
    is_sure = _surely_met(expected, quick)
    error = quick.margin if is_sure.any() else 0.0
    return Sifted(quick.trace, error, _retraced(model, quick.trace, ~is_sure, exact))


def predictions(
    model: Model, x: Array, classes: tuple[str, ...], max_error: float = inf
) -> tuple[Trace, Indices]:
    """The output layer and, if there are classes, the `winners`.

    If the quick pass may be off by `max_error`, every row gets a full trace.
    """
    if not isinstance(model, Network):
        trace = model.trace(x)
        return trace, winners(trace)
    quick = quick_pass(model, x)
    chosen = scores(quick.trace.z[-1]).argmax(axis=1)
    # The class that leads in the quick pass is expected to win on paper too.
    expected = (wins(classes, chosen),) if classes else ()
    is_sure = _surely_met(expected, quick) & (quick.margin < max_error)
    for rows, trace in _retraced(model, quick.trace, ~is_sure, ExactArithmetic(model.layers)):
        if classes:
            chosen[rows] = winners(trace)
    return quick.trace, chosen


def _surely_met(expected: tuple[Expectation, ...], quick: QuickPass) -> Mask:
    """For each row, whether it meets every expectation by more than rounding could change."""
    is_sure = np.full(len(quick.trace.x), quick.margin < inf)
    for expectation in expected:
        room = expectation.margin(quick.trace)
        if isinstance(expectation, Within) and quick.float32_error is not None:
            float32_error = quick.float32_error[:, expectation.unit.position]
            room += np.fmin(float32_error, expectation.float32_cap)
        is_sure &= room > quick.margin
    return is_sure


def _retraced(
    network: Network, seen: Trace, in_doubt: Mask, exact: ExactArithmetic
) -> Iterator[tuple[Indices, Trace]]:
    """The full trace of the rows in doubt, some at a time, with their indices.

    Comparing may improve a trace's values. So each is copied into `seen` after the caller used it.
    """
    indices = np.flatnonzero(in_doubt)
    for start in range(0, len(indices), network.block_rows):
        rows = indices[start : start + network.block_rows]
        full = network.trace(seen.x[rows], exact)
        yield rows, full
        seen.z[-1][rows] = full.z[-1]
        seen.a[-1][rows] = full.a[-1]
        seen.finite[rows] = full.finite
