"""One unit's answer to all 2ⁿ binary inputs, a page of rows at a time.

The low bits of a row's number choose its place in a page, and the high bits choose the page. So
the first layer's sum is a low part plus a high part. Networks that are built by hand have few
distinct parts, and each distinct pair is evaluated once. Answers are packed, with a bit per row.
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
from nnspec.numerals import MAX_WHOLE

Bits = NDArray[np.uint8]

_PAGE_BITS = 16  # a page has at most 2 ** 16 rows
_MIN_PAGE_ROWS = 8  # one whole byte of answers
_PAGE_NUMBERS = 1 << 20  # the most sums in a page, so a wide first layer gets shorter pages
_PAGES_AT_ONCE = 16
_PAGES_REMEMBERED = 1024
_FEW_UNITS = 8  # a wider layer may have a formula for each unit, so its units are judged together
_ROWS_AT_ONCE = 1024  # when they are judged together
_WORTH_MERGING = 1024  # with more distinct sums than this, looking for equal ones does not pay
_FLAG_BITS = np.array([[1], [2], [4], [8]], dtype=np.uint8)  # for the four flags of `Answers`


class Answers(NamedTuple):
    """Some pages of the table, from row `start`. Every array is, or broadcasts to, pages × bytes.

    A row at exactly 0.5 is both `not_true` and `not_false`. So is one that overflowed, and one
    that is undecided.
    """

    start: int
    inputs: list[Bits]
    not_true: Bits
    not_false: Bits
    overflowed: Bits
    undecided: Bits


def binary_rows(numbers: Any, inputs: int) -> Array:
    """The rows of a truth table that have these numbers; the first input is the highest bit."""
    shifts = np.arange(inputs - 1, -1, -1)
    bits: Indices = (np.asarray(numbers)[..., None] >> shifts) & 1
    return bits.astype(np.float64)


def truth_table(network: Network, layer: int, position: int) -> Iterator[Answers]:
    inputs = network.sizes[0]
    rows_that_fit = max(_MIN_PAGE_ROWS, _PAGE_NUMBERS // network.sizes[1])
    low_bits = min(inputs, _PAGE_BITS, rows_that_fit.bit_length() - 1)
    high_bits = inputs - low_bits

    is_short_and_wide = inputs <= _PAGE_BITS and network.layers[layer].units > _FEW_UNITS
    if high_bits == 0 or is_short_and_wide:
        flags = _whole_layer(network, layer)[:, position, None]
        yield Answers(0, _columns(inputs), *flags)
        return

    pages = _Pages(network, layer, position, low_bits)
    page_count = 1 << high_bits
    for first_page in range(0, page_count, _PAGES_AT_ONCE):
        numbers = range(first_page, min(first_page + _PAGES_AT_ONCE, page_count))
        high_inputs = binary_rows(numbers, high_bits)
        answers = [
            pages.answers(number << low_bits, high)
            for number, high in zip(numbers, high_inputs, strict=True)
        ]
        # A high input is the same all through a page, so one byte of 0s or 1s stands for it.
        high_columns = (0xFF * high_inputs.T[:, :, None]).astype(np.uint8)
        columns = [*high_columns, *_columns(low_bits)]
        yield Answers(first_page << low_bits, columns, *np.stack(answers, axis=1))


class _Pages:
    """Judges pages quickly. Only the rows that rounding could decide get a full trace.

    Rows of a page that have the same low part form a group, and one example stands for them all.
    """

    @np.errstate(all="ignore")
    def __init__(self, network: Network, layer: int, position: int, low_bits: int) -> None:
        self.network = network
        self.layer = layer
        self.position = position
        self.exact = ExactArithmetic(network.layers)
        depth = layer % len(network.layers) + 1
        self.layers = network.layers[:depth]
        can_overflow = safe_margin(network.layers, reach=1.0) == inf
        self.margin = inf if can_overflow else safe_margin(self.layers, reach=1.0)

        parts = _exact_parts(network.layers[0])
        self.high_parts = parts[:-low_bits]
        self.examples, self.example_of_row = _distinct_sums(parts[-low_bits:])

        first = network.layers[0].unscaled()
        self.high_weights = first.weight[:, :-low_bits]
        low_weights = first.weight[:, -low_bits:]
        self.low_sums = low_weights @ binary_rows(self.examples, low_bits).T + first.bias
        self.remembered: dict[bytes, Bits] = {}

    @np.errstate(all="ignore")
    def answers(self, start: int, high_inputs: Array) -> Bits:
        """The four flags of `Answers`, for the page that begins at row `start`."""
        high_part = (high_inputs @ self.high_parts).tobytes()
        if high_part in self.remembered:
            return self.remembered[high_part]
        flags = self._flags_of_examples(start, self.high_weights @ high_inputs[:, None])
        # The four flags go to their rows as one byte, since this look-up is the slow step.
        byte_of_example = (flags * _FLAG_BITS).sum(axis=0, dtype=np.uint8)
        byte_of_row = byte_of_example.take(self.example_of_row)
        page = np.packbits(byte_of_row & _FLAG_BITS, axis=1)
        if len(self.remembered) < _PAGES_REMEMBERED:
            self.remembered[high_part] = page
        return page

    def _flags_of_examples(self, start: int, high_sums: Array) -> Mask:
        flags = np.zeros((len(_FLAG_BITS), len(self.examples)), dtype=bool)
        not_true, not_false = flags[:2]  # views, so writing to them fills `flags`
        if self.margin < 0.5:
            step = self.network.block_rows
            for first in range(0, len(self.examples), step):
                block = slice(first, first + step)
                first_a = self.layers[0].activation.apply(self.low_sums[:, block] + high_sums)
                a = outputs(self.layers[1:], first_a)[self.position]
                np.less(a, 0.5 - self.margin, out=not_true[block])
                np.greater(a, 0.5 + self.margin, out=not_false[block])
        unsure = np.flatnonzero(not_true == not_false)
        if len(unsure):
            unit = slice(self.position, self.position + 1)
            numbers = start + self.examples[unsure]
            flags[:, unsure] = _judged(self.network, self.exact, self.layer, unit, numbers)[:, 0]
        return flags


@lru_cache(maxsize=4)
def _whole_layer(network: Network, layer: int) -> Bits:
    """The table as one page, for every unit, so that a layer's formulas share one forward pass."""
    numbers = np.arange(1 << network.sizes[0])
    exact = ExactArithmetic(network.layers)
    every_unit = slice(None)
    pieces = []
    for start in range(0, len(numbers), _ROWS_AT_ONCE):
        flags = _judged(network, exact, layer, every_unit, numbers[start : start + _ROWS_AT_ONCE])
        pieces.append(np.packbits(flags, axis=2))
    return np.concatenate(pieces, axis=2)


def _judged(
    network: Network, exact: ExactArithmetic, layer: int, units: slice, numbers: Indices
) -> Mask:
    """The four flags of `Answers`, from a full trace: 4 × units × rows."""
    blocks = []
    for start in range(0, len(numbers), network.block_rows):
        x = binary_rows(numbers[start : start + network.block_rows], network.sizes[0])
        trace = network.trace(x, exact)
        signs = side(trace, layer, units, 0.5)
        overflowed = np.isnan(signs) & ~trace.finite
        undecided = np.isnan(signs) & trace.finite
        blocks.append([signs != 1, signs != -1, overflowed, undecided])
    return np.concatenate(blocks, axis=2)


def _exact_parts(layer: Layer) -> Array:
    """Whole numbers for each input. Two sets of inputs with equal totals have equal z on paper."""
    digits = layer.decimals.digits[:, 1:]
    largest_sum = np.abs(digits).sum(axis=1).max()
    if layer.scaling is None and largest_sum < MAX_WHOLE:
        return digits.T
    # Otherwise only inputs with the same weights and the same std can stand in for each other.
    weights = layer.weight if layer.source is None else layer.source[:, 1:]
    if layer.scaling is not None:
        _, std = layer.scaling.on_paper()
        weights = np.vstack([weights, std])
    by_input = weights.T
    are_alike = (by_input[:, None] == by_input).all(axis=2)
    return np.asarray(are_alike, dtype=np.float64)


def _distinct_sums(parts: Array) -> tuple[Indices, Indices]:
    """Groups the subsets of `parts` by their sum. A subset is a number with a bit for each part.

    Returns:
        An example of each group, and the group of each subset.
    """
    # At first there is only the empty subset. Each part then doubles the subsets.
    sums = np.zeros((1, parts.shape[1]))
    examples = np.zeros(1, dtype=np.intp)
    group = np.zeros(1, dtype=np.intp)
    for bit, part in enumerate(parts[::-1]):
        group = np.concatenate([group, group + len(examples)])
        examples = np.concatenate([examples, examples + (1 << bit)])
        if len(examples) <= _WORTH_MERGING:
            sums = np.ascontiguousarray(np.vstack([sums, sums + part]))
            rows_as_bytes = sums.view(f"V{sums[0].nbytes}")[:, 0]  # faster than unique(axis=0)
            _, first, merged = np.unique(rows_as_bytes, return_index=True, return_inverse=True)
            sums = sums[first]
            examples = examples[first]
            group = merged[group]
    return examples, group


@cache
def _columns(bits: int) -> list[Bits]:
    """The packed column of each input, in a table of this many inputs."""
    rows = np.arange(1 << bits)
    return [np.packbits((rows >> bit) & 1) for bit in reversed(range(bits))]
