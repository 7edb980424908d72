"""Forward propagation."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from nnspec.engine.activations import SOFTMAX, STEP, Array, Mask
from nnspec.engine.layer import EPS, Layer

# Worst-case errors compound with depth far faster than real ones, until every z would count as a tie.
# So the error that one layer hands to the next is capped at this share of 1 + |a|.
CARRIED_ERROR = 1e-10

_CACHED_NUMBERS = 1 << 16
_BLOCKS_WORTH_SHARING = 4


class Trace(NamedTuple):
    """Everything that a forward pass computed. Each list has an array per weight matrix.

    Attributes:
        x: The inputs, rows × inputs.
        z: The weighted sums, rows × units.
        a: The activations, rows × units; `a[-1]` is the output.
        z_error: How far rounding may have moved each z from its value on paper.
        a_error: The same for each a.
        finite: For each row, whether every z is a finite number.
    """

    x: Array
    z: list[Array]
    a: list[Array]
    z_error: list[Array]
    a_error: list[Array]
    finite: Mask


@dataclass(frozen=True, eq=False)
class Network:
    """A stack of dense layers, evaluated in float64.

    Attributes:
        layers: One per weight matrix, each with its `theta` and `activation`.
    """

    layers: tuple[Layer, ...]

    @cached_property
    def sizes(self) -> tuple[int, ...]:
        """The number of inputs, then of units in each layer."""
        return (self.layers[0].inputs, *(layer.units for layer in self.layers))

    @cached_property
    def block_rows(self) -> int:
        """How many rows to evaluate at once: few enough for the cache, but enough for BLAS."""
        return max(32, _CACHED_NUMBERS // max(self.sizes[1:]))

    @cached_property
    def has_step(self) -> bool:
        return any(layer.activation is STEP for layer in self.layers)

    def __call__(self, x: ArrayLike) -> Array:
        """The outputs: rows × inputs gives rows × outputs, and one flat row gives one flat row."""
        rows = self._checked(x)
        if rows.ndim == 1:
            return self._outputs(rows[:, None])[:, 0]
        outputs = np.empty((len(rows), self.sizes[-1]))

        def fill(start: int) -> None:
            block = slice(start, start + self.block_rows)
            outputs[block] = self._outputs(rows[block].T).T

        starts = range(0, len(rows), self.block_rows)
        if len(starts) < _BLOCKS_WORTH_SHARING:
            for start in starts:
                fill(start)
        else:
            from nnspec.engine.cores import share_out  # small jobs start faster without it

            share_out(fill, starts)
        return outputs

    @np.errstate(all="ignore")
    def trace(self, x: ArrayLike) -> Trace:
        """z and a of every layer, for rows × inputs. A flat row counts as one row."""
        rows = np.atleast_2d(self._checked(x))
        trace = Trace(rows, [], [], [], [], np.ones(len(rows), dtype=bool))
        a: Array = rows.T
        carried: Array | float = 0.0
        for layer in self.layers:
            g = layer.activation
            z, z_error = layer.sums(a), layer.rounding(a, carried)
            np.logical_and(trace.finite, np.isfinite(z).all(axis=0), trace.finite)
            if g is STEP:
                z[np.isfinite(z) & (np.abs(z) <= z_error)] = 0.0
            a = g.apply(z.copy())
            size = np.abs(a)
            a_error = g.slope(a) * (2 * z_error.max(axis=0) if g is SOFTMAX else z_error) + EPS * size
            carried = np.minimum(a_error, CARRIED_ERROR * (1 + size))
            trace.z.append(z.T)
            trace.a.append(a.T)
            trace.z_error.append(z_error.T)
            trace.a_error.append(a_error.T)
        return trace

    def resume(self, z: Array) -> Array:
        """The outputs, given the first layer's sums, which are overwritten. Both are units × rows.

        This ignores rounding, so a step unit near its threshold needs `trace`.
        """
        a = self.layers[0].activation.apply(z)
        for layer in self.layers[1:]:
            a = layer.activation.apply(layer.sums(a))
        return a

    @np.errstate(all="ignore")
    def _outputs(self, x: Array) -> Array:
        return self.trace(x.T).a[-1].T if self.has_step else self.resume(self.layers[0].sums(x))

    def _checked(self, x: ArrayLike) -> Array:
        rows = np.asarray(x, dtype=np.float64)
        if rows.ndim not in (1, 2) or rows.shape[-1] != self.sizes[0]:
            n = self.sizes[0]
            raise ValueError(f"the network takes shape (rows, {n}) or ({n},), but got {rows.shape}")
        return rows
