"""A network, and the record of a forward pass through it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from nnspec.displayed import Displayed
from nnspec.engine.activations import STEP, Array, Indices, Mask
from nnspec.engine.activations.precise import Span
from nnspec.engine.cores import share_out
from nnspec.engine.exact import ExactArithmetic, ExactValues, as_float
from nnspec.engine.forward import outputs
from nnspec.engine.layer import Layer
from nnspec.engine.rounding import FloatValues, float32_error_of, with_errors
from nnspec.engine.typed import are_small_sixteenths

_CACHED_NUMBERS = 1 << 16  # half a megabyte, which fits in a core's cache
_MIN_BLOCK_ROWS = 32
_BLOCKS_WORTH_SHARING = 4
_FEW_ROWS = 16  # so few that a person may read their values
_VISIBLE_ERROR = 1e-6  # pages and reports show about six digits


@dataclass(frozen=True, eq=False, repr=False)
class Network(Displayed):
    """A stack of dense layers, evaluated in float64.

    Attributes:
        layers: One per weight matrix, each with its `theta` and `activation`.
    """

    layers: tuple[Layer, ...]

    @cached_property
    def sizes(self) -> tuple[int, ...]:
        """The number of inputs, then of units in each layer."""
        return (self.layers[0].inputs, *(layer.units for layer in self.layers))

    @property
    def hidden_units(self) -> int:
        """How many there are, in all layers together."""
        return sum(self.sizes[1:-1])

    @property
    def is_blank(self) -> bool:
        """Whether every weight is 0, as in an exercise's starter."""
        return not any(layer.theta.any() for layer in self.layers)

    @cached_property
    def threshold(self) -> float:
        """What a single output must exceed for the second class."""
        return self.layers[-1].activation.middle

    @cached_property
    def block_rows(self) -> int:
        """How many rows to evaluate at once: few enough for the cache, but enough for BLAS."""
        widest = max(self.sizes[1:])
        return max(_MIN_BLOCK_ROWS, _CACHED_NUMBERS // widest)

    @cached_property
    def _jumps(self) -> bool:
        return any(layer.activation.jumps for layer in self.layers)

    @cached_property
    def _has_round_gates(self) -> bool:
        """Whether every sum is exact for round inputs, as in a logic circuit built by hand."""
        if any(layer.scaling or layer.source is not None for layer in self.layers):
            return False
        are_round = all(are_small_sixteenths(layer.theta) for layer in self.layers)
        return are_round and all(layer.activation == STEP for layer in self.layers[:-1])

    def __call__(self, x: ArrayLike) -> Array:
        """The outputs: rows × inputs gives rows × outputs, and one flat row gives one flat row."""
        rows = self._checked(x)
        if rows.ndim == 1:
            return self._outputs(rows[:, None])[:, 0]
        results = np.empty((len(rows), self.sizes[-1]))

        def fill(start: int) -> None:
            block = slice(start, start + self.block_rows)
            results[block] = self._outputs(rows[block].T).T

        starts = range(0, len(rows), self.block_rows)
        if len(starts) < _BLOCKS_WORTH_SHARING:
            for start in starts:
                fill(start)
        else:
            share_out(fill, starts)
        return results

    @np.errstate(all="ignore")
    def trace(self, x: ArrayLike, exact: ExactArithmetic | None = None) -> "Trace":
        """z and a of every layer, for rows × inputs. A flat row counts as one row.

        Traces that are given the same `exact` share one limit on exact arithmetic.
        """
        rows = np.atleast_2d(self._checked(x))
        passed = with_errors(self.layers, rows.T)
        finite, needs_work = self._inspect(passed, len(rows))
        trace = Trace(
            x=rows,
            z=[values.z.T for values in passed],
            a=[values.a.T for values in passed],
            z_error=[values.z_error.T for values in passed],
            a_error=[values.a_error.T for values in passed],
            finite=finite,
            network=self,
            exact=exact or ExactArithmetic(self.layers),
        )
        if needs_work.any():
            for _ in trace.work_out(np.flatnonzero(needs_work & finite)):
                pass  # each step writes better values into the trace
        return trace

    def _inspect(self, passed: list[FloatValues], rows: int) -> tuple[Mask, Mask]:
        """For each row, whether it stayed finite, and whether it needs exact arithmetic at once."""
        finite = np.ones(rows, dtype=bool)
        needs_work = np.zeros(rows, dtype=bool)
        for layer, values in zip(self.layers, passed, strict=True):
            if values.z_error.max(initial=0) < _VISIBLE_ERROR and not layer.activation.jumps:
                continue  # the usual case, in which nothing can have overflowed either
            finite &= np.isfinite(values.z).all(axis=0)
            if layer.activation.jumps:
                needs_work |= values.a_error.any(axis=0)  # a step may have flipped
            if rows <= _FEW_ROWS:
                shows_wrong_digit = values.z_error > _VISIBLE_ERROR * (1 + np.abs(values.z))
                needs_work |= shows_wrong_digit.any(axis=0)
        return finite, needs_work

    @np.errstate(all="ignore")
    def _outputs(self, x: Array) -> Array:
        if not self._jumps:
            return outputs(self.layers, x)
        if self._has_round_gates and are_small_sixteenths(x):
            return outputs(self.layers, x)
        # The slightest rounding can flip a step, and only a trace notices that.
        return self.trace(x.T).a[-1].T

    def _checked(self, x: ArrayLike) -> Array:
        rows = np.asarray(x, dtype=np.float64)
        inputs = self.sizes[0]
        if rows.ndim not in (1, 2) or rows.shape[-1] != inputs:
            shapes = f"(rows, {inputs}) or ({inputs},)"
            raise ValueError(f"the network takes shape {shapes}, but got {rows.shape}")
        return rows


@dataclass(frozen=True, eq=False, repr=False)
class Trace(Displayed):
    """Everything that a forward pass computed. Each list has an array per weight matrix.

    Attributes:
        x: The inputs, rows × inputs.
        z: The weighted sums, rows × units.
        a: The activations, rows × units; `a[-1]` is the output.
        z_error: How far rounding may have moved each z from its value on paper; 0 if it is exact.
        a_error: The same for each a.
        finite: For each row, whether every z is a finite number.
        network: The network, unless the outputs came from somewhere else.
    """

    x: Array
    z: list[Array]
    a: list[Array]
    z_error: list[Array]
    a_error: list[Array]
    finite: Mask
    network: Network | None = None
    exact: ExactArithmetic | None = None

    @staticmethod
    def of_outputs(x: Array, outputs: Array) -> "Trace":
        """Rows × outputs that other code computed. They are taken as they are, with no error."""
        a = np.asarray(outputs, dtype=np.float64)
        no_error = np.broadcast_to(0.0, a.shape)
        finite = np.asarray(np.isfinite(a).all(axis=1))
        return Trace(x, z=[a], a=[a], z_error=[no_error], a_error=[no_error], finite=finite)

    @cached_property
    def float32_error(self) -> Array:
        """How far the outputs of its network may well be in float32: rows × outputs."""
        return self.float32_error_in(-1)

    @np.errstate(all="ignore")
    def float32_error_in(self, layer: int) -> Array:
        """The same for the units of any weight matrix, from 0."""
        assert self.network is not None
        depth = layer % len(self.z) + 1
        passed = [(z.T, a.T) for z, a in zip(self.z[:depth], self.a[:depth], strict=True)]
        return float32_error_of(self.network.layers[:depth], self.x.T, passed).T

    def only(self, rows: slice | Indices | Mask) -> "Trace":
        """The trace of some of the rows."""
        return Trace(
            x=self.x[rows],
            z=[z[rows] for z in self.z],
            a=[a[rows] for a in self.a],
            z_error=[error[rows] for error in self.z_error],
            a_error=[error[rows] for error in self.a_error],
            finite=self.finite[rows],
            network=self.network,
            exact=self.exact,
        )

    def work_out(self, rows: Indices) -> Iterator[tuple[Indices, list[ExactValues]]]:
        """Repeats these rows in exact arithmetic, up to its limit, and keeps the better values.

        Yields:
            Each group of equal rows, with the values of its layers.
        """
        if self.exact is None:
            return
        for same in equal_rows(self.x[rows], rows):
            passed = self.exact.forward(self.x[same[0]])
            if passed is None:
                return
            for layer, values in enumerate(passed):
                _improve(self.z[layer], self.z_error[layer], same, values.z)
                _improve(self.a[layer], self.a_error[layer], same, values.a)
            yield same, passed


def _improve(values: Array, errors: Array, rows: Indices, spans: list[Span]) -> None:
    new_values, new_errors = np.transpose([as_float(span) for span in spans])
    is_good_already = errors[rows] <= new_errors
    values[rows] = np.where(is_good_already, values[rows], new_values)
    errors[rows] = np.fmin(errors[rows], new_errors)


def equal_rows(keys: Array, rows: Indices) -> Iterator[Indices]:
    """Splits `rows` into groups with the same key. `keys` has a row of numbers for each row."""
    if not len(rows):
        return
    order = np.lexsort(keys.T)
    sorted_keys = keys[order]
    sorted_rows = rows[order]
    differs_from_next = (sorted_keys[:-1] != sorted_keys[1:]).any(axis=1)
    ends = np.flatnonzero(differs_from_next) + 1
    for start, end in pairwise([0, *ends, len(rows)]):
        yield sorted_rows[start:end]
