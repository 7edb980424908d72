"""The wirings of a network that keeps a vector of weights for each unit, as in `Neuron` objects."""

from collections.abc import Iterator
from itertools import islice

from nnspec.diagnosis.array_names import names_input
from nnspec.diagnosis.wiring import MOST_WIRINGS, Link, Shapes, Table, Wiring


def unit_wirings(shapes: Shapes) -> list[Wiring]:
    """The units must lie in the order of their layers, and so must their biases."""
    vectors = {name: shape[0] for name, shape in shapes.items() if len(shape) == 1}
    biases = [name for name, shape in shapes.items() if not shape]
    if len(vectors) + len(biases) < len(shapes) or len(biases) not in (0, len(vectors) - 1):
        return []
    found = (
        wiring
        for x in sorted(vectors, key=lambda name: not names_input(name))
        for wiring in _from_input(x, vectors, biases)
    )
    return list(islice(found, MOST_WIRINGS))


def _from_input(x: str, vectors: dict[str, int], biases: list[str]) -> Iterator[Wiring]:
    units = [(name, size) for name, size in vectors.items() if name != x]
    inputs = vectors[x]
    for bias in ("apart",) if biases else ("none", "last", "first"):
        for links in _layers(inputs, units, bias, biases):
            yield Wiring(Table(x, (1, inputs)), links)
    # A row of a data set ends in its label, where a unit's weights end in their bias.
    if inputs > 1 and not biases:
        for links in _layers(inputs - 1, units, "last", biases):
            yield Wiring(Table(x, (1, inputs - 1)), links, ends_in_label=True)


def _layers(
    width: int, units: list[tuple[str, int]], bias: str, biases: list[str]
) -> Iterator[tuple[Link, ...]]:
    """Every way to cut all these units into layers, after a layer with `width` units."""
    if not units:
        yield ()
    columns = width + 1 if bias in ("first", "last") else width
    for count, (_, size) in enumerate(units, start=1):
        if size != columns:
            return
        first, *others = (name for name, _ in units[:count])
        table = Table(first, (count, columns), goes_on_in=tuple(others))
        link = Link(table, bias, tuple(biases[:count]))
        for later in _layers(count, units[count:], bias, biases[count:]):
            yield (link, *later)
