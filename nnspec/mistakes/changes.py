"""A mistake in some layers of a network. Arrays here have a row per example."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from nnspec.engine.activations import Array
from nnspec.engine.network import Network
from nnspec.mistakes.catalogue import CATALOGUE, NO_MISTAKE, Mistake, words


@dataclass(frozen=True)
class Change:
    """One mistake, made in these layers. They are counted by weight matrix, from 0."""

    mistake: Mistake
    layers: tuple[int, ...]

    def forward(self, network: Network, x: Array) -> list[tuple[Array, Array]]:
        """z and a of every layer, in plain float64. They may hold infinities or NaN."""
        passed = []
        a = x
        for index, layer in enumerate(network.layers):
            mistake = self.mistake if index in self.layers else NO_MISTAKE
            z, a = mistake.step(layer, a)
            passed.append((z, a))
        return passed

    def outputs(self, network: Network, x: Array) -> Array:
        return self.forward(network, x)[-1][1]

    def where(self, depth: int, language: str = "en") -> str:
        """Its place in a network of so many matrices, such as "in every layer"."""
        place = words()["where"][self._place(depth)][language]
        return place.format(numbers=", ".join(str(index + 1) for index in self.layers))

    def _place(self, depth: int) -> str:
        every = tuple(range(depth))
        if self.layers == every[-1:]:
            return "last"
        if self.layers == every:
            return "every"
        if self.layers == every[:-1]:
            return "hidden" if depth == 2 else "every_hidden"
        if self.layers == every[1:]:
            return "later"
        return "numbered"


NO_CHANGE = Change(NO_MISTAKE, ())


def suited_layers(mistake: Mistake, network: Network) -> tuple[int, ...]:
    """The layers in which the mistake can be made."""
    suited = []
    before = None
    for index, layer in enumerate(network.layers):
        follows_rightly = mistake.after is None or mistake.after == before
        if follows_rightly and mistake.suits(layer):
            suited.append(index)
        before = layer.activation
    return tuple(suited)


def changes(network: Network, mistakes: Iterable[Mistake] = CATALOGUE) -> Iterator[Change]:
    """Each mistake: in every layer that suits it, in each alone, and in all but an end."""
    last = len(network.layers) - 1
    for mistake in mistakes:
        suited = suited_layers(mistake, network)
        alone = [(index,) for index in suited]
        hidden = tuple(index for index in suited if index != last)
        later = tuple(index for index in suited if index != 0)
        for layers in dict.fromkeys([suited, *alone, hidden, later]):
            if layers:
                yield Change(mistake, layers)
