"""A proof that goals hold throughout some boxes, or a counterexample in each.

Two searches share the time and the same bounds. Halving the boxes wins where few inputs vary, and cutting
hidden units elsewhere.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from nnspec.engine.activations import Interval, Mask
from nnspec.engine.network import Network
from nnspec.proofs.prover.bounds import Chain
from nnspec.proofs.prover.branching import Branching
from nnspec.proofs.prover.goals import Goal
from nnspec.proofs.prover.halving import Halving
from nnspec.proofs.prover.probes import Probes, Suspects

# The number of inputs at which the two searches do about equally well on random networks.
_EVEN_IF_STRAIGHT, _EVEN_IF_CURVED = 9, 15
_HEAD_START = 3e5
_MAX_TUNED = 1 << 21  # lines for one clause: under a very wide softmax, they would not fit in memory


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
        self.chain, self.proved = Chain(network, tick), np.zeros(len(boxes.low), dtype=bool)
        self._probes = Probes(self.chain, goals, boxes)
        self._halving = Halving(self._probes, self.proved)
        self.wanted, self.share = self._probes.wanted, self._halving.queue.proved

    def suspects(self, first_look_only: bool = False) -> Iterator[Suspects]:
        """Works on the proof, and on the way gives inputs that the caller should try."""
        yield from self._halving.first_look()
        if self.wanted.any() and not first_look_only:
            searches = {self._halving.suspects(): self._odds()}
            sums = max((goal.plus.shape[2] for goal in self._probes.goals), default=0)
            if sums * sum(self.chain.network.sizes[:-1]) < _MAX_TUNED:
                searches[Branching(self._probes, self.proved).suspects()] = 1
            yield from in_turns(self.chain, searches, self.wanted)

    def _odds(self) -> float:
        """Those of halving, which makes 2ⁿ parts. An input that barely moves the first layer counts less."""
        effect = self._probes.boxes.radius[self.wanted] * np.linalg.norm(self.chain.weights[0], axis=0)
        inputs = np.nan_to_num(effect.sum(axis=1) ** 2 / (effect**2).sum(axis=1)).mean()
        is_curved = any(layer.activation.is_curved for layer in self.chain.layers[:-1])
        return float(2 ** np.clip((_EVEN_IF_CURVED if is_curved else _EVEN_IF_STRAIGHT) - inputs, -5, 5))


def in_turns(chain: Chain, searches: dict[Iterator[Suspects], float], wanted: Mask) -> Iterator[Suspects]:
    """Shares the work among the searches by their weights, until none is left or no box is wanted."""
    spent = {search: _HEAD_START / weight for search, weight in searches.items()}
    while spent and wanted.any():
        search, before = min(spent, key=spent.__getitem__), chain.work
        if (suspects := next(search, None)) is None:
            del spent[search]
        else:
            spent[search] += (chain.work - before) / searches[search]
            yield suspects
