"""One unit's answer to all 2ⁿ binary inputs, a page of rows at a time.

The low bits of a row's number choose its place in a page, and the high bits choose the page. The first
layer's sum is a low part plus a high part, and hand-built networks have few distinct parts, so each
distinct pair is evaluated once. Answers are packed, with a bit per row.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from math import inf
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nnspec.engine.activations import Array, Indices, Mask
from nnspec.engine.compare import side
from nnspec.engine.exact import ExactArithmetic
from nnspec.engine.forward import outputs
from nnspec.engine.layer import Layer
from nnspec.engine.network import Network
from nnspec.engine.rounding import safe_margin
from nnspec.engine.typed import MAX_WHOLE

Bits = NDArray[np.uint8]

_PAGE_BITS = 16
_PAGE_NUMBERS = 1 << 20
_PAGES_AT_ONCE = 16
_FEW_UNITS = 8
_PAGES_REMEMBERED = 1024
_WORTH_MERGING = 1024
_FLAG_BITS = np.array([[1], [2], [4], [8]], dtype=np.uint8)


class Answers(NamedTuple):
    """Some pages of the table, from row `start`. Every array is, or broadcasts to, pages × bytes.

    A row at exactly 0.5 is both `not_true` and `not_false`. So is one that overflowed or is undecided.
    """

    start: int
    inputs: list[Bits]
    not_true: Bits
    not_false: Bits
    overflowed: Bits
    undecided: Bits


def binary_rows(numbers: Any, inputs: int) -> Array:
    """The rows of a truth table that have these numbers; the first input is the highest bit."""
    bits: Indices = np.asarray(numbers)[..., None] >> np.arange(inputs - 1, -1, -1) & 1
    return bits.astype(np.float64)


def truth_table(network: Network, layer: int, position: int) -> Iterator[Answers]:
    inputs = network.sizes[0]
    low_bits = min(inputs, _PAGE_BITS, max(8, _PAGE_NUMBERS // network.sizes[1]).bit_length() - 1)
    if low_bits == inputs or (inputs <= _PAGE_BITS and network.layers[layer].units > _FEW_UNITS):
        yield Answers(0, _columns(inputs), *_whole_layer(network, layer)[:, position, None])
        return
    page = _Pages(network, layer, position, low_bits)
    for pages in np.arange(1 << inputs - low_bits).reshape(-1, min(_PAGES_AT_ONCE, 1 << inputs - low_bits)):
        high = binary_rows(pages, inputs - low_bits)
        flags = np.stack(
            [page(number << low_bits, bits) for number, bits in zip(pages, high, strict=True)], 1
        )
        high_columns = (255 * high.T[:, :, None]).astype(np.uint8)
        yield Answers(int(pages[0]) << low_bits, [*high_columns, *_columns(low_bits)], *flags)


class _Pages:
    """Judges pages quickly, and leaves to the full trace only the rows that rounding could decide."""

    @np.errstate(all="ignore")
    def __init__(self, network: Network, layer: int, position: int, low_bits: int) -> None:
        self.network, self.layer, self.position = network, layer, position
        self.exact = ExactArithmetic(network.layers)
        self.layers = network.layers[: layer % len(network.layers) + 1]
        can_overflow = safe_margin(network.layers, 1.0) == inf
        self.margin = inf if can_overflow else safe_margin(self.layers, 1.0)
        first, parts = network.layers[0].unscaled(), _exact_parts(network.layers[0])
        self.high_parts, self.high_weights = parts[:-low_bits], first.weight[:, :-low_bits]
        self.examples, self.example_of_row = _distinct_sums(parts[-low_bits:])
        self.low_sums = first.weight[:, -low_bits:] @ binary_rows(self.examples, low_bits).T + first.bias
        self.remembered: dict[bytes, Bits] = {}

    @np.errstate(all="ignore")
    def __call__(self, start: int, high: Array) -> Bits:
        key = (high @ self.high_parts).tobytes()
        if key in self.remembered:
            return self.remembered[key]
        flags = self._flags(start, self.high_weights @ high[:, None])
        # The flags go to their rows as one byte, since this look-up is the slow step.
        codes = (flags * _FLAG_BITS).sum(axis=0, dtype=np.uint8).take(self.example_of_row)
        page = np.packbits(codes & _FLAG_BITS, axis=1)
        if len(self.remembered) < _PAGES_REMEMBERED:
            self.remembered[key] = page
        return page

    def _flags(self, start: int, high_sums: Array) -> Mask:
        flags = np.zeros((len(_FLAG_BITS), len(self.examples)), dtype=bool)
        if self.margin < 0.5:
            step = self.network.block_rows
            for block in (slice(i, i + step) for i in range(0, len(self.examples), step)):
                first = self.layers[0].activation.apply(self.low_sums[:, block] + high_sums)
                a = outputs(self.layers[1:], first)[self.position]
                np.less(a, 0.5 - self.margin, flags[0, block])
                np.greater(a, 0.5 + self.margin, flags[1, block])
        unsure = np.flatnonzero(flags[0] == flags[1])
        if len(unsure):
            unit, numbers = slice(self.position, self.position + 1), start + self.examples[unsure]
            flags[:, unsure] = _judged(self.network, self.exact, self.layer, unit, numbers)[:, 0]
        return flags


@lru_cache(maxsize=4)
def _whole_layer(network: Network, layer: int) -> Bits:
    """A table of one page, for every unit at once, so that a layer's formulas share one forward pass."""
    numbers, exact = np.arange(1 << network.sizes[0]), ExactArithmetic(network.layers)
    pieces = (_judged(network, exact, layer, slice(None), numbers[i : i + 1024]) for i in numbers[::1024])
    return np.concatenate([np.packbits(piece, axis=2) for piece in pieces], axis=2)


def _judged(network: Network, exact: ExactArithmetic, layer: int, units: slice, numbers: Indices) -> Mask:
    """The four flags of `Answers`: 4 × units × rows."""
    blocks = []
    for i in range(0, len(numbers), network.block_rows):
        trace = network.trace(binary_rows(numbers[i : i + network.block_rows], network.sizes[0]), exact)
        signs = side(trace, layer, units, 0.5)
        unknown = np.isnan(signs)
        blocks.append([signs != 1, signs != -1, unknown & ~trace.finite, unknown & trace.finite])
    return np.concatenate(blocks, axis=2)


def _exact_parts(layer: Layer) -> Array:
    """Whole numbers for each input. Two sets of inputs with equal totals give equal sums on paper."""
    digits = layer.decimals.digits[:, 1:]
    if layer.scaling is None and np.abs(digits).sum(axis=1).max() < MAX_WHOLE:
        return digits.T
    # Otherwise only inputs that have the same weights can stand in for each other.
    weights = layer.weight if layer.source is None else layer.source[:, 1:]
    columns = np.vstack([weights, layer.scaling.on_paper()[1]] if layer.scaling else [weights]).T
    return np.asarray((columns[:, None] == columns).all(axis=2), dtype=np.float64)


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
