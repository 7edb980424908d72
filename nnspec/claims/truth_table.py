"""One unit's answer to all 2ⁿ binary inputs, a page of rows at a time.

The low bits of a row's number choose its place in a page, and the high bits choose the page. The first
layer's sum is a low part plus a high part, and hand-built networks have few distinct parts, so each
distinct pair is evaluated once. Answers are packed, with a bit per row.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nnspec.claims.expectations import Unit, truth
from nnspec.claims.screen import largest_sums
from nnspec.engine.activations import Array, Indices, Mask
from nnspec.engine.network import CARRIED_ERROR, Network

Bits = NDArray[np.uint8]

_PAGE_BITS = 16
_PAGE_NUMBERS = 1 << 20
_PAGES_IN_SHEET = 16
_FEW_UNITS = 8
_PAGES_REMEMBERED = 1024
_WORTH_MERGING = 1024
_FLAG_BITS = np.array([[1], [2], [4]], dtype=np.uint8)


class Sheet(NamedTuple):
    """Some pages of the table. Every array is, or broadcasts to, pages × bytes."""

    start: int
    inputs: list[Bits]
    not_true: Bits
    not_false: Bits
    overflowed: Bits


def binary_rows(numbers: Any, inputs: int) -> Array:
    """The rows of a truth table that have these numbers; the first input is the highest bit."""
    bits: Indices = np.asarray(numbers)[..., None] >> np.arange(inputs - 1, -1, -1) & 1
    return bits.astype(np.float64)


def sheets(network: Network, unit: Unit) -> Iterator[Sheet]:
    inputs = network.sizes[0]
    low_bits = min(inputs, _PAGE_BITS, max(8, _PAGE_NUMBERS // network.sizes[1]).bit_length() - 1)
    has_many_units = network.layers[unit.layer].units > _FEW_UNITS
    if low_bits == inputs or (inputs <= _PAGE_BITS and has_many_units):
        yield Sheet(0, _columns(inputs), *_whole_layer(network, unit.layer)[:, unit.position, None])
        return
    answer = _Answers(network, unit, low_bits)
    for pages in np.arange(1 << inputs - low_bits).reshape(-1, min(_PAGES_IN_SHEET, 1 << inputs - low_bits)):
        high = binary_rows(pages, inputs - low_bits)
        answers = np.stack(
            [answer(page << low_bits, bits) for page, bits in zip(pages, high, strict=True)], 1
        )
        high_columns = (255 * high.T[:, :, None]).astype(np.uint8)
        yield Sheet(int(pages[0]) << low_bits, [*high_columns, *_columns(low_bits)], *answers)


class _Answers:
    """Judges pages quickly, and leaves to the full trace only the rows that rounding could decide."""

    @np.errstate(all="ignore")
    def __init__(self, network: Network, unit: Unit, low_bits: int) -> None:
        self.network, self.unit = network, unit
        self.up_to_unit = Network(network.layers[: unit.layer % len(network.layers) + 1])
        self.doubt = _doubt(network, self.up_to_unit)
        first = network.layers[0].unscaled()
        # Sums merge only where their magnitudes agree too, since those decide what counts as a tie.
        parts = np.vstack([first.weight, np.abs(first.weight)]).T
        self.high_parts = parts[: len(parts) - low_bits]
        self.examples, self.example_of_row = _distinct_sums(parts[len(parts) - low_bits :])
        self.low_sums = first.weight[:, first.inputs - low_bits :] @ binary_rows(self.examples, low_bits).T
        self.low_sums += first.bias
        self.remembered: dict[bytes, Bits] = {}

    @np.errstate(all="ignore")
    def __call__(self, start: int, high: Array) -> Bits:
        parts = high @ self.high_parts
        key = parts.tobytes()
        if key in self.remembered:
            return self.remembered[key]
        flags = self._flags(start, parts[: len(self.low_sums), None])
        # The three flags go to their rows as one byte, since this look-up is the slow step.
        codes = (flags * _FLAG_BITS).sum(axis=0, dtype=np.uint8).take(self.example_of_row)
        answers = np.packbits(codes & _FLAG_BITS, axis=1)
        if len(self.remembered) < _PAGES_REMEMBERED:
            self.remembered[key] = answers
        return answers

    def _flags(self, start: int, high_sums: Array) -> Mask:
        flags = np.zeros((3, len(self.examples)), dtype=bool)
        if self.doubt < 0.5:
            step = self.up_to_unit.block_rows
            for i in range(0, len(self.examples), step):
                a = self.up_to_unit.resume(self.low_sums[:, i : i + step] + high_sums)[self.unit.position]
                np.less(a, 0.5 - self.doubt, flags[0, i : i + step])
                np.greater(a, 0.5 + self.doubt, flags[1, i : i + step])
        doubtful = np.flatnonzero(flags[0] == flags[1])
        if len(doubtful):
            numbers = start + self.examples[doubtful]
            flags[:, doubtful] = _judged(self.network, self.unit.layer, [self.unit.position], numbers)[:, 0]
        return flags


@lru_cache(maxsize=4)
def _whole_layer(network: Network, layer: int) -> Bits:
    """A table of one page, for every unit at once, so that a layer's formulas share one forward pass."""
    units, numbers = np.arange(network.layers[layer].units), np.arange(1 << network.sizes[0])
    pieces = np.split(numbers, max(1, len(numbers) // 1024))
    return np.concatenate([np.packbits(_judged(network, layer, units, piece), axis=2) for piece in pieces], 2)


def _judged(network: Network, layer: int, units: Any, numbers: Indices) -> Mask:
    """Whether each unit is not true, is not false, and overflows: 3 × units × rows."""
    flags = np.empty((3, len(units), len(numbers)), dtype=bool)
    sides = truth(Unit("", layer, units), np.array([True, False])[:, None, None])
    for i in range(0, len(numbers), network.block_rows):
        block = slice(i, i + network.block_rows)
        trace = network.trace(binary_rows(numbers[block], network.sizes[0]))
        with np.errstate(all="ignore"):
            flags[:2, :, block] = ~(sides.holds(trace).swapaxes(1, 2) & trace.finite)
        flags[2, :, block] = ~trace.finite
    return flags


def _doubt(network: Network, up_to_unit: Network) -> float:
    """A distance from 0.5 beyond any rounding error, or infinity if a row could jump or overflow."""
    reaches = largest_sums(network, 1.0)
    if up_to_unit.has_step or not np.isfinite(reaches).all():
        return np.inf
    return 10 * CARRIED_ERROR * (1 + max(reaches[: len(up_to_unit.layers)]))


def _distinct_sums(parts: Array) -> tuple[Indices, Indices]:
    """Groups the subsets of `parts` by their sum: an example of each group, and each subset's group."""
    sums = np.zeros((1, parts.shape[1]))
    examples, group = np.zeros((2, 1), dtype=np.intp)
    for bit, part in enumerate(parts[::-1]):
        group = np.concatenate([group, group + len(examples)])
        examples = np.concatenate([examples, examples + (1 << bit)])
        if len(examples) <= _WORTH_MERGING:
            sums = np.ascontiguousarray(np.vstack([sums, sums + part]))
            keys = sums.view(f"V{sums[0].nbytes}")[:, 0]
            _, first, merged = np.unique(keys, return_index=True, return_inverse=True)
            sums, examples, group = sums[first], examples[first], merged[group]
    return examples, group


@cache
def _columns(bits: int) -> list[Bits]:
    rows = np.arange(1 << bits)
    return [np.packbits(rows & (1 << bit) > 0) for bit in reversed(range(bits))]
