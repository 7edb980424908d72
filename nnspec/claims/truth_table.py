"""One unit's answer to all 2ⁿ binary inputs, a page of rows at a time.

The low bits of a row's number choose its place in a page, and the high bits choose the page. The first
layer's sum is a low part plus a high part, and hand-built networks have few distinct parts, so each
distinct pair is evaluated once. A page's answers are Python integers with a bit per row.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nnspec.claims.expectations import Unit, all_hold, truth
from nnspec.engine.activations import Array, Mask
from nnspec.engine.network import CARRIED_ERROR, Network

Indices = NDArray[np.intp]

_PAGE_BITS = 16
_PAGE_NUMBERS = 1 << 20
_PAGES_REMEMBERED = 1024
_WORTH_MERGING = 1024


class Page(NamedTuple):
    """Bit i of each integer is row `start + i`."""

    start: int
    every: int
    inputs: list[int]
    true: int
    false: int
    overflowed: int


def binary_rows(numbers: Any, inputs: int) -> Array:
    """The rows of a truth table that have these numbers; the first input is the highest bit."""
    bits: Indices = np.asarray(numbers)[..., None] >> np.arange(inputs - 1, -1, -1) & 1
    return bits.astype(np.float64)


def pages(network: Network, unit: Unit) -> Iterator[Page]:
    inputs = network.sizes[0]
    low_bits = min(inputs, _PAGE_BITS, max(1, _PAGE_NUMBERS // network.sizes[1]).bit_length() - 1)
    high_bits = inputs - low_bits
    every = (1 << (1 << low_bits)) - 1
    answer = _Answers(network, unit, low_bits) if high_bits else None
    for page in range(1 << high_bits):
        high = [page >> bit & 1 for bit in reversed(range(high_bits))]
        start = page << low_bits
        if answer:
            answers = answer(start, high)
        else:
            answers = [_packed(flags) for flags in _judged(network, unit, np.arange(1 << low_bits))]
        yield Page(start, every, [every if bit else 0 for bit in high] + _columns(low_bits), *answers)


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
        self.remembered: dict[bytes, list[int]] = {}

    @np.errstate(all="ignore")
    def __call__(self, start: int, high: list[int]) -> list[int]:
        parts = np.dot(high, self.high_parts)
        key = parts.tobytes()
        if key in self.remembered:
            return self.remembered[key]
        flags = self._flags(start, parts[: len(self.low_sums), None])
        merged = len(self.examples) < len(self.example_of_row)
        answers = [_packed(f.take(self.example_of_row) if merged else f) if f.any() else 0 for f in flags]
        if len(self.remembered) < _PAGES_REMEMBERED:
            self.remembered[key] = answers
        return answers

    def _flags(self, start: int, high_sums: Array) -> Mask:
        flags = np.zeros((3, len(self.examples)), dtype=bool)
        if self.doubt < 0.5:
            step = self.up_to_unit.block_rows
            for i in range(0, len(self.examples), step):
                a = self.up_to_unit.resume(self.low_sums[:, i : i + step] + high_sums)[self.unit.position]
                np.greater(a, 0.5 + self.doubt, flags[0, i : i + step])
                np.less(a, 0.5 - self.doubt, flags[1, i : i + step])
        doubtful = np.flatnonzero(flags[0] == flags[1])
        flags[:, doubtful] = _judged(self.network, self.unit, start + self.examples[doubtful])
        return flags


def _judged(network: Network, unit: Unit, numbers: Indices) -> Mask:
    """Whether the unit is true, is false, and overflows, in each of these rows."""
    flags = np.empty((3, len(numbers)), dtype=bool)
    for i in range(0, len(numbers), network.block_rows):
        block = slice(i, i + network.block_rows)
        trace = network.trace(binary_rows(numbers[block], network.sizes[0]))
        flags[:2, block] = all_hold((truth(unit, np.array([[True], [False]])),), trace)
        flags[2, block] = ~trace.finite
    return flags


def _doubt(network: Network, up_to_unit: Network) -> float:
    """A distance from 0.5 beyond any rounding error, or infinity if a row could jump or overflow."""
    reach, reaches = 1.0, []
    for layer in network.layers:
        if layer.scaling is not None:
            reach = float(((reach + np.abs(layer.scaling.mean)) / np.abs(layer.scaling.std)).max())
        reaches.append((1 + reach) * float(np.abs(layer.theta).sum(axis=1).max()))
        reach = min(reaches[-1] + 1, layer.activation.high)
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
            sums = np.vstack([sums, sums + part], dtype=np.float64).copy(order="C")
            keys = sums.view(f"V{sums[0].nbytes}")[:, 0]
            _, first, merged = np.unique(keys, return_index=True, return_inverse=True)
            sums, examples, group = sums[first], examples[first], merged[group]
    return examples, group


@cache
def _columns(bits: int) -> list[int]:
    rows = np.arange(1 << bits)
    return [_packed(rows & (1 << bit) > 0) for bit in reversed(range(bits))]


def _packed(flags: Mask) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")
