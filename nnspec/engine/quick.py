"""A quick pass over many rows, which leaves to the full trace only those that rounding could decide.

A trace spends most of its time on rounding errors. Here one bound on them serves all the rows.
"""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

import numpy as np

from nnspec.engine.activations import Array, Indices, Mask
from nnspec.engine.exact import ExactArithmetic
from nnspec.engine.forward import forward, outputs
from nnspec.engine.network import Network, Trace
from nnspec.engine.rounding import SHALLOW, float32_error_of, measured_margin, safe_margin

_USELESS_MARGIN = 1e-4


class QuickPass(NamedTuple):
    """The output layer for some rows.

    Attributes:
        trace: Its z and a, with no errors. Do not pass it to `compare`.
        margin: A distance beyond any rounding error; infinite if a row could jump or overflow.
        float32_error: If it was asked for, the last layer's part of that estimate: rows × outputs.
    """

    trace: Trace
    margin: float
    float32_error: Array | None


@np.errstate(all="ignore")
def quick_pass(network: Network, x: Array, for_float32: bool = False) -> QuickPass:
    layers, step = network.layers, max(64, network.block_rows // 2)
    blocks = [slice(start, start + step) for start in range(0, len(x), step)]
    z, a = np.empty((2, network.sizes[-1], len(x)))
    error = np.empty_like(a) if for_float32 else None
    for block in blocks:
        fed = outputs(layers[:-1], x[block].T)
        z[:, block], a[:, block] = next(forward(layers[-1:], fed))
        if error is not None:
            error[:, block] = float32_error_of(layers[-1:], fed, [(z[:, block], a[:, block])])
    margin = safe_margin(layers, float(np.maximum(x.max(initial=0), -x.min(initial=0))))
    if len(layers) > SHALLOW and _USELESS_MARGIN < margin < inf:
        margin = min(margin, max((measured_margin(layers, x[block].T) for block in blocks), default=0.0))
    trace = Trace(x, [z.T], [a.T], [], [], np.ones(len(x), dtype=bool), network)
    return QuickPass(trace, margin, None if error is None else error.T)


def retrace(
    network: Network, quick: Trace, chosen: Mask, exact: ExactArithmetic
) -> Iterator[tuple[Indices, Trace]]:
    """The full trace of the chosen rows, some at a time, with their indices.

    Each is copied into `quick` once the caller has used it, since comparing may improve its values.
    """
    indices = np.flatnonzero(chosen)
    for start in range(0, len(indices), network.block_rows):
        rows = indices[start : start + network.block_rows]
        full = network.trace(quick.x[rows], exact)
        yield rows, full
        quick.z[-1][rows], quick.a[-1][rows], quick.finite[rows] = full.z[-1], full.a[-1], full.finite
