"""A proof that a unit never falls as some inputs rise, or a pair of inputs between which it does."""

from collections.abc import Callable, Iterator

import numpy as np

from nnspec.engine.activations import Array, Indices, Interval
from nnspec.engine.network import Network
from nnspec.proofs.prover.bounds import Bounds, Chain
from nnspec.proofs.prover.branch_tree import cut_of
from nnspec.proofs.prover.empty_cells import cells_at_once, search_cells
from nnspec.proofs.prover.parts import Batch, Queue
from nnspec.proofs.prover.probes import Suspects, mean_slope, scatter, sums_at
from nnspec.proofs.prover.rates import Rates, Trends
from nnspec.proofs.prover.search import in_turns

_POINTS, _KEPT, _JITTERS = 512, 16, 10
_SUSPECTS = 4
_EXACT_TURNS = 24


class TrendProof:
    """One attempt. Each trend is an owner, with its own copy of the box. `tick` may raise to end the attempt.

    Attributes:
        wanted: The trends that are not proved yet.
    """

    def __init__(self, network: Network, trends: Trends, box: Interval, tick: Callable[[], None]) -> None:
        self.chain, self.trends = Chain(network, tick), trends
        self.boxes = Interval(*(np.tile(end, (len(trends.inputs), 1)) for end in box))
        self.wanted = np.ones(len(trends.inputs), dtype=bool)
        self._random = np.random.default_rng(0)
        self._halves = Queue(self.chain, self.boxes, self.chain.rows // 2)
        self._cells = Queue(self.chain, self.boxes, max(min(cells_at_once(network), self.chain.rows // 2), 1))

    @property
    def share(self) -> float:
        """How much of the box is proved for the trend that is furthest behind."""
        return float(np.where(self.wanted, self._halves.proved, 1).min())

    def suspects(self) -> Iterator[Suspects]:
        """Works on the proof, and on the way gives inputs near which the unit seems to fall."""
        searches = {self._search(self._halves): 1.0, self._jitter(): 0.3}
        # Cuts pay where they fix a slope. A jump could carry later units from one side of a cut to the other.
        hidden = [layer.activation for layer in self.chain.layers[: self.trends.layer]]
        has_corners = any(not (g.is_curved or g.is_identity) for g in hidden)
        if has_corners and not self.chain.jumps and cells_at_once(self.chain.network):
            searches[self._search(self._cells)] = 2
        self._searching = len(searches) - 1
        for suspects in in_turns(self.chain, searches, self.wanted):
            yield suspects
            if not self._searching:
                return

    def _search(self, queue: Queue) -> Iterator[Suspects]:
        """Cuts across inputs or across units, as suits the queue."""
        has_cuts, turn = queue is self._cells, 0
        while (parts := queue.take(self.wanted)) is not None:
            is_early = (turn := turn + 1) <= _EXACT_TURNS
            bounds = queue.bound(parts, is_early and not has_cuts, has_cuts)
            rates = Rates(bounds, self.trends.take(parts.owner))
            if is_early:
                rates.hold_exactly()
            box = np.flatnonzero(~rates.holds)
            rises, losses = rates.trace_back(box)
            is_open, points = ~rises, scatter(bounds.x.take(box), self._random)
            if has_cuts and is_open.any():
                is_empty, points[is_open] = search_cells(bounds, box[is_open], self.trends.layer)
                is_open[is_open] = ~is_empty
            is_open |= ~bounds.finite[box]
            box, losses = box[is_open], [loss[is_open] for loss in losses]
            queue.close(parts.take(np.setdiff1d(np.arange(len(parts.owner)), box)))
            self.wanted &= queue.open > 0
            self._split(queue, parts, bounds, box, losses)
            yield self._likeliest(parts.owner[box], points[is_open])
            if self.chain.jumps or not bounds.finite.all():  # no slope shows a step's fall, or an overflow
                yield Suspects(parts.owner[box[:_SUSPECTS]], points[is_open][:_SUSPECTS])
        self._searching -= 1

    def _split(self, queue: Queue, parts: Batch, bounds: Bounds, box: Indices, losses: list[Array]) -> None:
        parts, layers = parts.take(box), self.chain.layers
        if queue is self._halves:
            of_live = [loss[:, live] for loss, live in zip(losses, bounds.live, strict=False)]
            queue.halve(parts, bounds.loss_by_input(box, of_live)[box], self.boxes)
            return
        x, *z = queue.by_layer(parts)
        loss, at = np.zeros((2, *parts.ends[:, 0].shape))
        hidden = slice(x.low.shape[1], x.low.shape[1] + sum(each.shape[1] for each in losses))
        loss[:, hidden] = np.hstack(losses)
        at[:, hidden] = np.hstack([cut_of(layers[k].activation, z[k]) for k in range(len(losses))])
        queue.split(parts, np.where((parts.ends[:, 0] < at) & (at < parts.ends[:, 1]), loss, 0), at)

    def _jitter(self) -> Iterator[Suspects]:
        """Moves about the points where the unit rises least, by less and less, and then starts afresh."""
        while True:
            for trend in np.flatnonzero(self.wanted):
                owner = np.full(_POINTS, trend)
                boxes = self.boxes.take(owner)
                x, blur = scatter(boxes, self._random), self._random.choice([0.01, 0.1, 0.5, 1])
                for step in range(_JITTERS):
                    kept = x[self._rates_at(owner, x, blur * 0.7**step).argsort()[:_KEPT]]
                    moves = self._random.normal(size=x.shape) * (self._random.random(x.shape) < 0.5)
                    x = np.clip(np.resize(kept, x.shape) + 0.7**step * boxes.radius * moves, *boxes)
                    x[:_KEPT] = kept
                yield self._likeliest(owner, x)

    def _likeliest(self, owner: Indices, x: Array) -> Suspects:
        rates = self._rates_at(owner, x)
        rows = rates.argsort()[: min(_SUSPECTS, int((rates < 0).sum()))]
        return Suspects(owner[rows], x[rows])

    def _rates_at(self, owner: Indices, x: Array, blur: float = 0) -> Array:
        """A number with the sign of the unit's rate at each point. A last curve's flattening is left out.

        `blur` rounds off corners, over that share of a typical z, so that the rate shows which way to go.
        """
        trends, z = self.trends.take(owner), sums_at(self.chain, x)
        t = trends.first_rates(self.chain)
        for k in range(trends.layer):
            g, reach = self.chain.layers[k].activation, blur * abs(z[k]).sum(axis=0) / max(len(x), 1)
            slopes = mean_slope(g, z[k], reach) if blur and not g.is_curved else g.slope_at(z[k])
            t = (t * slopes) @ self.chain.weights[k + 1][:-1].T
            self.chain.spend(3 * z[k].size)
        g, last, own = self.chain.layers[trends.layer].activation, z[trends.layer], t[:, trends.unit]
        if g.couples:
            others = np.delete(last, trends.unit, axis=1)
            shares = np.exp(others - np.logaddexp.reduce(others, axis=1, keepdims=True))
            own -= np.vecdot(shares, np.delete(t, trends.unit, axis=1))
        elif not g.jumps:
            own *= np.sign(g.slope_at(last[:, trends.unit]))
        return own
