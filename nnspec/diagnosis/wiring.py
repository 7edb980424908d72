"""The ways in which some arrays may form a network: its inputs, its weights and its biases."""

from collections.abc import Iterator, Mapping
from itertools import islice
from math import prod
from typing import Literal, NamedTuple

import numpy as np

from nnspec.diagnosis.array_names import family, names_bias, names_input, names_theta, numbers_in
from nnspec.diagnosis.trials import Trial, sigmoids
from nnspec.engine.activations import Array

Values = dict[str, Array]
Shapes = Mapping[str, tuple[int, ...]]
Order = Literal["C", "F"]  # row by row, or column by column

_MOST_STEPS = 3000  # from one input; arrays that all have one size can be chained in many ways
MOST_WIRINGS = 60  # likewise


class Table(NamedTuple):
    """A matrix that lies in an array. A transposed one lies there column by column.

    Attributes:
        goes_on_in: More arrays, if each row has one of its own.
        divisor: What the function first divides the numbers by.
    """

    name: str
    shape: tuple[int, int]
    order: Order = "C"
    start: int = 0
    goes_on_in: tuple[str, ...] = ()
    divisor: int = 1

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.goes_on_in)

    @property
    def span(self) -> slice:
        return slice(self.start, self.start + prod(self.shape))

    def read(self, values: Values) -> Array:
        matrix = _joined(values, self.names)[self.span].reshape(self.shape, order=self.order)
        return matrix if self.divisor == 1 else matrix / self.divisor

    def write(self, values: Values, matrix: Array) -> None:
        numbers = _joined(values, self.names).copy()
        numbers[self.span] = matrix.ravel(self.order) * self.divisor
        _share_out(values, self.names, numbers)


def _joined(values: Values, names: tuple[str, ...]) -> Array:
    flat = [values[name].ravel() for name in names]
    return flat[0] if len(flat) == 1 else np.concatenate(flat)


def _share_out(values: Values, names: tuple[str, ...], numbers: Array) -> None:
    for name in names:
        old = values[name]
        values[name] = numbers[: old.size].reshape(old.shape)
        numbers = numbers[old.size :]


class Link(NamedTuple):
    """One layer. Its table has a row for each unit.

    Attributes:
        bias: `first` or `last` in the table, `apart` in the arrays `bias_names`, or `none`.
    """

    table: Table
    bias: str
    bias_names: tuple[str, ...] = ()

    @property
    def units(self) -> int:
        return self.table.shape[0]

    def read(self, values: Values) -> Array:
        """Theta, with the biases first."""
        matrix = self.table.read(values)
        if self.bias == "first":
            return matrix
        if self.bias == "last":
            return np.roll(matrix, 1, axis=1)
        bias = _joined(values, self.bias_names) if self.bias == "apart" else np.zeros(1)
        return np.column_stack([np.broadcast_to(bias, self.units), matrix])

    def write(self, values: Values, theta: Array) -> None:
        if self.bias == "first":
            self.table.write(values, theta)
        elif self.bias == "last":
            self.table.write(values, np.roll(theta, -1, axis=1))
        else:
            self.table.write(values, theta[:, 1:])
        _share_out(values, self.bias_names, theta[:, 0])


class Wiring(NamedTuple):
    """A convention. The table `x` has a row for each example."""

    x: Table
    links: tuple[Link, ...]
    ends_in_label: bool = False  # whether one more number follows the inputs

    @property
    def rows(self) -> int:
        return self.x.shape[0]

    @property
    def widths(self) -> tuple[int, ...]:
        return (self.x.shape[1], *(link.units for link in self.links))

    @property
    def weight_names(self) -> list[str]:
        return list(dict.fromkeys(name for link in self.links for name in link.table.names))

    @property
    def bias_names(self) -> list[str]:
        return [name for link in self.links for name in link.bias_names]

    @property
    def names(self) -> set[str]:
        return {self.x.name, *self.weight_names, *self.bias_names}

    @property
    def is_of_the_notes(self) -> bool:
        return all(map(names_theta, self.weight_names)) and not self.bias_names

    @property
    def expects_ones(self) -> bool:
        """Whether the inputs must bring the bias unit, which later layers add for themselves."""
        return self.links[0].bias == "none" and self.links[-1].bias in ("first", "last")

    def read(self, values: Values) -> Trial:
        thetas = tuple(link.read(values) for link in self.links)
        return Trial(thetas, self.x.read(values), sigmoids(len(thetas)))

    def with_rows(self, rows: int) -> "Wiring":
        return self._replace(x=self.x._replace(shape=(rows, self.widths[0])))

    def with_divisor(self, divisor: int) -> "Wiring":
        return self._replace(x=self.x._replace(divisor=divisor))

    def with_weights(self, values: Values, thetas: tuple[Array, ...]) -> Values:
        changed = dict(values)
        for link, theta in zip(self.links, thetas, strict=True):
            link.write(changed, theta)
        return changed


def wirings(shapes: Shapes, spare: int = 0) -> list[Wiring]:
    """The wirings that leave at most `spare` arrays unused. The likeliest input comes first."""
    found: list[Wiring] = []
    for name in sorted(shapes, key=lambda name: not names_input(name)):
        others = {other: shapes[other] for other in sorted(shapes, key=numbers_in) if other != name}
        for x in _input_tables(name, shapes[name]):
            chains = islice(_chains((), x.shape[1], others, spare), _MOST_STEPS)
            whole = [links for links in chains if _arrays_in(links) >= len(others) - spare]
            whole = [links for links in whole if _is_uniform(links, shapes)]
            whole.sort(key=_lie_both_ways)
            whole += _packed_chains(x.shape[1], others, spare)
            found += [Wiring(x, links) for links in whole[:MOST_WIRINGS]]
    return found


def _arrays_in(links: tuple[Link, ...]) -> int:
    return sum(1 + len(link.bias_names) for link in links)


def _lie_both_ways(links: tuple[Link, ...]) -> bool:
    """That is rare, so such chains are tried last."""
    return len({link.table.order for link in links}) > 1


def _is_bias(name: str, shape: tuple[int, ...]) -> bool:
    """A vector of such a name is tried in no other place, which keeps the search short."""
    return names_bias(name) and prod(shape) in shape


def _input_tables(name: str, shape: tuple[int, ...]) -> list[Table]:
    if not shape or _is_bias(name, shape):
        return []
    size = prod(shape)
    one_example = Table(name, (1, size))
    in_rows = Table(name, (shape[0], size // shape[0]))
    if len(shape) == 1 or shape == (size, 1):
        return list(dict.fromkeys([one_example, in_rows]))
    if shape == (1, size):
        return [one_example, Table(name, (size, 1), "F")]
    if len(shape) == 2:
        return [in_rows, Table(name, (shape[1], shape[0]), "F"), one_example]
    return list(dict.fromkeys([in_rows, one_example]))  # images, which the function flattens


def _weight_tables(name: str, shape: tuple[int, ...]) -> list[Table]:
    if _is_bias(name, shape):
        return []
    if len(shape) == 1:
        return [Table(name, (1, shape[0]))]
    if len(shape) == 2:
        return [Table(name, (shape[0], shape[1])), Table(name, (shape[1], shape[0]), "F")]
    return []


def _next_in_line(shapes: Shapes) -> list[str]:
    """Of `W1` and `W2` with one shape, only `W1` can come next."""
    first: dict[object, str] = {}
    for name, shape in shapes.items():
        first.setdefault((family(name), shape), name)
    return list(first.values())


def _chains(
    links: tuple[Link, ...], width: int, unused: Shapes, spare: int
) -> Iterator[tuple[Link, ...]]:
    """Every way to add one or more layers, after a layer with `width` units."""
    biases = sum(_is_bias(name, shape) for name, shape in unused.items())
    most_layers = len(unused) - biases
    if biases > most_layers + spare:
        return
    for link in _next_links(width, unused):
        if links and not (_may_follow(links, link) and _squares_lie_alike((*links, link))):
            continue
        used = (link.table.name, *link.bias_names)
        rest = {name: shape for name, shape in unused.items() if name not in used}
        yield from _chains((*links, link), link.units, rest, spare)
        yield (*links, link)


def _next_links(width: int, unused: Shapes) -> Iterator[Link]:
    in_line = _next_in_line(unused)
    for name in in_line:
        for table in _weight_tables(name, unused[name]):
            units, columns = table.shape
            if columns == width:
                for other in in_line:
                    if other != name and _may_be_bias(unused[other], units):
                        yield Link(table, "apart", (other,))
                yield Link(table, "none")
            elif columns == width + 1:
                yield Link(table, "first")
                yield Link(table, "last")


def _may_be_bias(shape: tuple[int, ...], units: int) -> bool:
    """It has a number for each unit, or one for all."""
    return prod(shape) == 1 or (prod(shape) == units and units in shape)


def _may_follow(links: tuple[Link, ...], link: Link) -> bool:
    """A network keeps all its biases in one way. Its inputs may come with their ones."""
    before = links[-1].bias
    if len(links) == 1 and before == "none":
        return True
    return before == link.bias or {before, link.bias} == {"apart", "none"}


def _is_square(table: Table) -> bool:
    return table.shape[0] == table.shape[1] > 1


def _squares_lie_alike(links: tuple[Link, ...]) -> bool:
    """Otherwise, each layer of a deep network would double the number of chains."""
    return len({link.table.order for link in links if _is_square(link.table)}) <= 1


def _is_uniform(links: tuple[Link, ...], shapes: Shapes) -> bool:
    """A square matrix fits either way round, so it must lie as another matrix does."""
    tables = [link.table for link in links if len(shapes[link.table.name]) == 2]
    squares = {t.order for t in tables if _is_square(t)}
    others = {t.order for t in tables if t.shape[0] != t.shape[1]}
    return squares <= others or not others


def _packed_chains(inputs: int, shapes: Shapes, spare: int) -> Iterator[tuple[Link, ...]]:
    """Two matrices with their biases, unrolled one after the other into a vector."""
    if len(shapes) > 1 + spare:
        return
    orders: tuple[Order, ...] = ("C", "F")
    for name, shape in shapes.items():
        size = prod(shape)
        if size not in shape:
            continue
        for hidden in range(1, size // (inputs + 1) + 1):
            start = hidden * (inputs + 1)
            outputs, left_over = divmod(size - start, hidden + 1)
            if left_over or not outputs:
                continue
            for order in orders:
                first = Table(name, (hidden, inputs + 1), order)
                second = Table(name, (outputs, hidden + 1), order, start)
                yield Link(first, "first"), Link(second, "first")
