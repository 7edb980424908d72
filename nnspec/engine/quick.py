"""A quick pass over many rows.

A full trace spends most of its time on rounding errors. Here one bound on them serves all the rows.
"""

from math import inf
from typing import NamedTuple

import numpy as np

from nnspec.engine.activations import Array
from nnspec.engine.forward import forward, outputs
from nnspec.engine.network import Network, Trace
from nnspec.engine.rounding import SHALLOW, float32_error_of, measured_margin, safe_margin

_MIN_BLOCK_ROWS = 64
_USELESS_MARGIN = 1e-4  # about a usual tolerance, so it would leave most rows in doubt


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
    hidden_layers, last_layer = network.layers[:-1], network.layers[-1:]
    step = max(_MIN_BLOCK_ROWS, network.block_rows // 2)
    blocks = [slice(start, start + step) for start in range(0, len(x), step)]

    z, a = np.empty((2, network.sizes[-1], len(x)))
    float32_error = np.empty_like(a).T if for_float32 else None
    for block in blocks:
        fed = outputs(hidden_layers, x[block].T)
        z[:, block], a[:, block] = next(forward(last_layer, fed))
        if float32_error is not None:
            passed = [(z[:, block], a[:, block])]
            float32_error[block] = float32_error_of(last_layer, fed, passed).T

    finite = np.ones(len(x), dtype=bool)  # if a row could overflow, the margin is infinite
    trace = Trace(x, z=[z.T], a=[a.T], z_error=[], a_error=[], finite=finite, network=network)
    return QuickPass(trace, _margin(network, x, blocks), float32_error)


def _margin(network: Network, x: Array, blocks: list[slice]) -> float:
    """The worst case or, in a deep network where that is too wide to help, a measured margin."""
    largest_input = float(np.maximum(x.max(initial=0), -x.min(initial=0)))
    worst_case = safe_margin(network.layers, largest_input)
    is_deep = len(network.layers) > SHALLOW
    if is_deep and _USELESS_MARGIN < worst_case < inf:
        measured = [measured_margin(network.layers, x[block].T) for block in blocks]
        return min(worst_case, max(measured, default=0.0))
    return worst_case
