"""A quick pass over many rows, which leaves to the full trace only those that rounding could decide.

A trace spends most of its time on rounding errors. Here one bound on them serves all the rows.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from nnspec.engine.activations import Array, Indices, Mask
from nnspec.engine.forward import forward, outputs
from nnspec.engine.network import Network, Trace
from nnspec.engine.rounding import safe_margin


class QuickPass(NamedTuple):
    """The output layer for some rows.

    Attributes:
        trace: Its z and a, with no errors. Do not pass it to `compare`.
        margin: A distance beyond any rounding error; infinite if a row could jump or overflow.
    """

    trace: Trace
    margin: float


@np.errstate(all="ignore")
def quick_pass(network: Network, x: Array) -> QuickPass:
    z, a = np.empty((2, network.sizes[-1], len(x)))
    step = max(64, network.block_rows // 2)
    for block in (slice(start, start + step) for start in range(0, len(x), step)):
        hidden = outputs(network.layers[:-1], x[block].T)
        z[:, block], a[:, block] = next(forward(network.layers[-1:], hidden))
    margin = safe_margin(network.layers, float(np.maximum(x.max(initial=0), -x.min(initial=0))))
    return QuickPass(Trace(x, [z.T], [a.T], [], [], np.ones(len(x), dtype=bool)), margin)


def traces(network: Network, x: Array, chosen: Mask) -> Iterator[tuple[Indices, Trace]]:
    """The full trace of the chosen rows, some at a time, with their indices."""
    indices = np.flatnonzero(chosen)
    for start in range(0, len(indices), network.block_rows):
        rows = indices[start : start + network.block_rows]
        yield rows, network.trace(x[rows])
