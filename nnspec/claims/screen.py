"""A quick first look at many rows, which leaves to the full trace only those that might not hold.

A trace spends most of its time on rounding errors. Here one bound on them serves a whole block of rows.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nnspec.claims.expectations import Expectation
from nnspec.engine.activations import Array, Mask
from nnspec.engine.layer import EPS
from nnspec.engine.network import CARRIED_ERROR, Network, Trace

_CACHED_NUMBERS = 1 << 15
_FEW_NUMBERS = 1 << 14
_FAR_FROM_OVERFLOW = 1e300


class Glance(NamedTuple):
    """The output layer for some rows.

    Attributes:
        trace: Its z and a, with no errors.
        doubt: A margin beyond any rounding error; infinite if a row could jump or overflow.
    """

    trace: Trace
    doubt: float

    @np.errstate(all="ignore")
    def surely_hold(self, expected: tuple[Expectation, ...]) -> Mask:
        """Rows that `all_hold` would pass. Of the others, this says nothing."""
        sure: Mask = np.all([expectation.margin(self.trace) > self.doubt for expectation in expected], axis=0)
        return sure


@np.errstate(all="ignore")
def glance(network: Network, x: Array) -> Glance:
    *hidden, last = network.layers
    z, reach = np.empty((last.units, len(x))), 0.0
    step = max(64, _CACHED_NUMBERS // max(network.sizes[1:]))
    for start in range(0, len(x), step):
        a = x[start : start + step].T
        for layer in hidden:
            a = layer.activation.apply(layer.sums(a))
        reach = max(reach, _reach(a))
        z[:, start : start + step] = last.sums(a)
    trace = Trace(x, [z.T], [last.activation.apply(z.copy()).T], [], [], np.ones(len(x), dtype=bool))
    if network.has_step or not all(size < _FAR_FROM_OVERFLOW for size in largest_sums(network, _reach(x))):
        return Glance(trace, inf)
    # The last layer's error is largest where its inputs are, at one end or the other.
    ends = np.tile([-reach, reach], (last.inputs, 1))
    error = last.rounding(ends, CARRIED_ERROR * (1 + reach)).sum(axis=1).max()
    return Glance(trace, 4 * float(error + EPS))


def traces(network: Network, x: Array, chosen: Mask) -> Iterator[tuple[NDArray[np.intp], Trace]]:
    """The full trace of the chosen rows, some at a time, with their indices."""
    indices = np.flatnonzero(chosen)
    for start in range(0, len(indices), network.block_rows):
        rows = indices[start : start + network.block_rows]
        yield rows, network.trace(x[rows])


@contextmanager
def spare_cores(numbers: int) -> Iterator[None]:
    """Keeps BLAS off the other cores, which parse a long file or run other tests.

    Args:
        numbers: The size of the job, or of its first part.
    """
    if numbers < _FEW_NUMBERS:  # done sooner than the import
        yield
        return
    from nnspec.engine.cores import one_blas_thread

    with one_blas_thread():
        yield


def _reach(a: Array) -> float:
    return max(float(a.max()), -float(a.min()))


def largest_sums(network: Network, reach: float) -> list[float]:
    """For each layer, a bound on |z| while no input is further than `reach` from 0."""
    largest = []
    for layer in network.layers:
        if layer.scaling is not None:
            reach = float(((reach + np.abs(layer.scaling.mean)) / np.abs(layer.scaling.std)).max())
        largest.append((1 + reach) * float(np.abs(layer.theta).sum(axis=1).max()))
        reach = min(largest[-1] + 1, layer.activation.high)
    return largest
