"""Two lists of names for the same things. The same names in another order bind by name."""

from dataclasses import replace
from typing import NamedTuple

from nnspec.engine.activations import Array
from nnspec.engine.layer import Layer
from nnspec.engine.network import Network
from nnspec.errors import Place, SpecError
from nnspec.words import Names, listed, numbered, quoted


class NamedNetwork(NamedTuple):
    """A network, with the names that its author gave to its parts, if any."""

    network: Network
    inputs: tuple[str, ...] = ()
    outputs: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()


def class_names(
    classes: tuple[str, ...], outputs: tuple[str, ...], wanted: tuple[str, ...]
) -> tuple[str, ...]:
    """A network's own classes, or else its output units if they are named as the wanted classes."""
    if classes:
        return classes
    return outputs if Names(outputs).order_of(wanted) else ()


def binding(
    given: tuple[str, ...], wanted: tuple[str, ...], what: str, place: Place
) -> list[int] | None:
    """Where each wanted name stands among those given, or None if they match by position."""
    order = Names(given).order_of(wanted)
    if order is None:
        _refuse_if_crossed(given, wanted, what, place)
        return None
    return None if order == sorted(order) else order


def _refuse_if_crossed(
    given: tuple[str, ...], wanted: tuple[str, ...], what: str, place: Place
) -> None:
    """Lists that differ match by position. That cannot be right if a name is in both, but moved."""
    has_default_names = given in (numbered("x", len(given)), numbered("y", len(given)))
    if has_default_names or len(given) != len(wanted):
        return
    names = Names(given)
    for position, name in enumerate(wanted):
        found = names.find(name)
        if found is not None and found != position:
            lists = f"the {what} [{listed(given)}] and [{listed(wanted)}]"
            cause = f"{lists} have {quoted(name)} in different places, and differ in other names"
            raise SpecError.at(place, f"{cause}; use the same names, or the same order")


def with_inputs(network: Network, order: list[int] | None) -> Network:
    """The network whose input i is the old input `order[i]`."""
    if order is None or order == sorted(order):
        return network
    first, *rest = network.layers
    columns = [0, *(1 + i for i in order)]  # the bias stays first
    theta = first.theta[:, columns]
    scaling = None if first.scaling is None else first.scaling.in_order(order)
    source = None if first.source is None else first.source[:, columns]
    return Network((Layer(theta, first.activation, scaling, source), *rest))


def with_outputs(network: Network, order: list[int] | None) -> Network:
    """The network whose output i is the old output `order[i]`. One unit swaps its two classes."""
    if order is None or order == sorted(order):
        return network
    *rest, last = network.layers

    def reordered(matrix: Array) -> Array:
        return matrix[order] if last.units > 1 else -matrix

    source = None if last.source is None else reordered(last.source)
    return Network((*rest, replace(last, theta=reordered(last.theta), source=source)))
