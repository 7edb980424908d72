"""Two lists of names for the same things. The same names in another order bind by name."""

from dataclasses import replace
from typing import NamedTuple

from nnspec.engine.layer import Layer
from nnspec.engine.network import Network
from nnspec.errors import Place, SpecError
from nnspec.words import Names, listed, numbered, quoted


class NamedNetwork(NamedTuple):
    """A network, with the names that its author gave to its parts. Each is empty where there are none."""

    network: Network
    inputs: tuple[str, ...] = ()
    outputs: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()


def class_names(
    classes: tuple[str, ...], outputs: tuple[str, ...], wanted: tuple[str, ...]
) -> tuple[str, ...]:
    """A network's own classes, or else its output units if those are named as the wanted classes."""
    return classes or (outputs if Names(outputs).order_of(wanted) else ())


def binding(given: tuple[str, ...], wanted: tuple[str, ...], what: str, place: Place) -> list[int] | None:
    """Where each wanted name stands among those given, or None if they match by position."""
    names = Names(given)
    if order := names.order_of(wanted):
        return None if order == sorted(order) else order
    is_named = given not in (numbered("x", len(given)), numbered("y", len(given)))
    for position, name in enumerate(wanted if is_named and len(given) == len(wanted) else ()):
        if names.find(name) not in (None, position):
            lists = f"[{listed(given)}] and [{listed(wanted)}]"
            cause = f"the {what} {lists} have {quoted(name)} in different places, and differ in other names"
            raise SpecError.at(place, f"{cause}; use the same names, or the same order")
    return None


def with_inputs(network: Network, order: list[int] | None) -> Network:
    """The network whose input i is the old input `order[i]`."""
    if order is None or order == sorted(order):
        return network
    first, *rest = network.layers
    scaling = first.scaling and first.scaling.in_order(order)
    columns = [0, *(1 + i for i in order)]
    source = None if first.source is None else first.source[:, columns]
    return Network((Layer(first.theta[:, columns], first.activation, scaling, source), *rest))


def with_outputs(network: Network, order: list[int] | None) -> Network:
    """The network whose output i is the old output `order[i]`. One unit swaps its two classes."""
    if order is None or order == sorted(order):
        return network
    *rest, last = network.layers
    rows, sign = (order, 1) if last.units > 1 else ([0], -1)
    source = None if last.source is None else sign * last.source[rows]
    return Network((*rest, replace(last, theta=sign * last.theta[rows], source=source)))
