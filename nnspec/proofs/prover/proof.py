"""A proof that goals hold throughout some boxes, or a counterexample in each.

Two searches share the time and the same bounds. Halving the boxes wins where few inputs vary, and
cutting hidden units elsewhere.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from nnspec.engine.activations import Interval, Mask
from nnspec.engine.network import Network
from nnspec.proofs.prover.branching import Branching
from nnspec.proofs.prover.chain import Chain
from nnspec.proofs.prover.goals import Goal
from nnspec.proofs.prover.halving import Halving
from nnspec.proofs.prover.probes import Probes, Suspects

# The number of inputs at which the two searches do about equally well on random networks.
_EVEN_IF_STRAIGHT = 9
_EVEN_IF_CURVED = 15
_MAX_DOUBLINGS = 5  # neither search gets more than 2⁵ times the work of the other
_HEAD_START = 3e5  # work that each search is charged at first, so that the favourite begins
_MAX_TUNED = 1 << 21  # lines for one clause: under a very wide softmax, more would not fit


class Proof:
    """One attempt, for many boxes. `tick` is called often, and may raise to end the attempt.

    Attributes:
        proved: Which boxes are proved.
        wanted: Which are still worked on. The caller clears those that it has refuted.
        share: How much of each box is proved by halving. It may round to 1, so it is no proof.
    """

    def __init__(
        self, network: Network, goals: Sequence[Goal], boxes: Interval, tick: Callable[[], object]
    ) -> None:
        self.chain = Chain(network, tick)
        self.proved = np.zeros(len(boxes.low), dtype=bool)
        self._probes = Probes(self.chain, goals, boxes)
        self._halving = Halving(self._probes, self.proved)
        self.wanted = self._probes.wanted
        self.share = self._halving.queue.proved

    def suspects(self, first_look_only: bool = False) -> Iterator[Suspects]:
        """Works on the proof, and on the way gives inputs that the caller should try."""
        yield from self._halving.first_look()
        if first_look_only or not self.wanted.any():
            return
        searches = {self._halving.suspects(): self._odds()}
        if self._branching_fits():
            branching = Branching(self._probes, self.proved)
            searches[branching.suspects()] = 1
        yield from in_turns(self.chain, searches, self.wanted)

    def _branching_fits(self) -> bool:
        """Branching keeps a line for each unit and each sum of a clause."""
        sums = max((goal.width for goal in self._probes.goals), default=0)
        units = sum(self.chain.network.sizes[:-1])
        return sums * units < _MAX_TUNED

    def _odds(self) -> float:
        """How many times as much work halving gets as branching. Each input doubles its parts."""
        radius = self._probes.boxes.radius[self.wanted]
        effect = radius * np.linalg.norm(self.chain.weights[0], axis=0)  # boxes × inputs
        # This is n for n inputs of equal effect. One that barely moves the first layer counts less.
        inputs_that_count = effect.sum(axis=1) ** 2 / (effect**2).sum(axis=1)
        inputs = np.nan_to_num(inputs_that_count).mean()
        is_curved = any(layer.activation.is_curved for layer in self.chain.layers[:-1])
        even = _EVEN_IF_CURVED if is_curved else _EVEN_IF_STRAIGHT
        doublings = np.clip(even - inputs, -_MAX_DOUBLINGS, _MAX_DOUBLINGS)
        return float(2**doublings)


def in_turns(
    chain: Chain, searches: dict[Iterator[Suspects], float], wanted: Mask
) -> Iterator[Suspects]:
    """Shares the work among searches by their weights, until all end or no box is wanted."""
    spent = {search: _HEAD_START / weight for search, weight in searches.items()}
    while spent and wanted.any():
        search = min(spent, key=lambda search: spent[search])
        work_before = chain.work
        suspects = next(search, None)
        if suspects is None:
            del spent[search]
        else:
            spent[search] += (chain.work - work_before) / searches[search]
            yield suspects
