"""A proof that a unit never falls as some inputs rise, or a pair of inputs between which it does."""

from collections.abc import Callable, Iterator
from itertools import count

import numpy as np

from nnspec.engine.activations import Array, Indices, Interval
from nnspec.engine.network import Network
from nnspec.engine.proof.bounds import Bounds, Chain
from nnspec.engine.proof.branching import cut_of
from nnspec.engine.proof.halving import Parts, Queue
from nnspec.engine.proof.lines import P
from nnspec.engine.proof.probes import scatter, sums_at
from nnspec.engine.proof.rates import Rates, SlopeLines, Trends
from nnspec.engine.proof.search import Suspects, in_turns
from nnspec.engine.proof.tuning import tune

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
        self._jumps = any(layer.activation.jumps for layer in network.layers)
        self._random = np.random.default_rng(0)
        self._halves, self._cells = (Queue(self.chain, self.boxes, self.chain.rows // 2) for _ in range(2))

    @property
    def share(self) -> float:
        """How much of the box is proved for the trend that is furthest behind."""
        return float(np.where(self.wanted, self._halves.proved, 1).min())

    def suspects(self) -> Iterator[Suspects]:
        """Works on the proof, and on the way gives inputs near which the unit seems to fall."""
        searches = {self._search(self._halves): P("WH", 1), self._jitter(): P("WJ", 0.3)}
        # A jump could carry later units from one side of a cut to the other.
        if not self._jumps:
            searches[self._search(self._cells)] = P("WC", 3)
        for suspects in in_turns(self.chain, searches, self.wanted):
            yield suspects
            if self._halves.is_empty and (self._jumps or self._cells.is_empty):
                return

    def _search(self, queue: Queue) -> Iterator[Suspects]:
        for turn in count():
            if (parts := queue.take(self.wanted)) is None:
                return
            bounds = queue.bound(parts, exact=turn < _EXACT_TURNS)
            rates = Rates(bounds, self.trends.take(parts.owner))
            if turn < _EXACT_TURNS:
                rates.hold_exactly(np.flatnonzero(~rates.holds))
            is_empty = np.any([(z.low > z.high).any(axis=1) for z in bounds.z], axis=0)
            box = np.flatnonzero(~(rates.holds | is_empty & bounds.finite))
            constant, on_s, losses = rates.trace_back(box)
            least, points = rates.least(box, constant, on_s), scatter(bounds.x.take(box), self._random)
            if queue is self._cells and len(box) and on_s:
                tuned, points = _with_slope_lines(rates, box, constant, on_s)
                least = np.fmax(least, tuned)
            unproved = ~(least >= 0) | ~bounds.finite[box]
            box, losses = box[unproved], [loss[unproved] for loss in losses]
            queue.close(parts.take(np.setdiff1d(np.arange(len(parts.owner)), box)))
            self.wanted &= queue.open > 0
            self._split(queue, parts, bounds, box, losses)
            yield self._likeliest(parts.owner[box], points[unproved])
            if self._jumps:  # no slope shows where a step falls
                yield Suspects(parts.owner[box[:_SUSPECTS]], bounds.middle[box[:_SUSPECTS]])

    def _split(self, queue: Queue, parts: Parts, bounds: Bounds, box: Indices, losses: list[Array]) -> None:
        parts, layers = parts.take(box), self.chain.layers
        if queue is self._halves:
            of_live = [np.zeros((len(bounds.finite), len(live))) for live in bounds.live[: len(losses)]]
            for k, loss in enumerate(losses):
                of_live[k][box] = loss[:, bounds.live[k]]
            queue.halve(parts, bounds.loss_by_input(of_live)[box], self.boxes)
            return
        x, *z = queue.by_layer(parts)
        at = np.hstack(
            [x.low, *(cut_of(layer.activation, ends) for layer, ends in zip(layers, z, strict=True))]
        )
        loss = np.hstack([0 * x.low, *losses, *(np.zeros_like(ends.low) for ends in z[len(losses) :])])
        queue.split(parts, np.where((parts.ends[:, 0] < at) & (at < parts.ends[:, 1]), loss, 0), at)

    def _jitter(self) -> Iterator[Suspects]:
        """Moves about the points where the unit rises least, by less and less, and then starts afresh."""
        while True:
            for trend in np.flatnonzero(self.wanted):
                owner = np.full(_POINTS, trend)
                boxes = self.boxes.take(owner)
                x = scatter(boxes, self._random)
                for step in range(_JITTERS):
                    kept = x[self._rates_at(owner, x).argsort()[:_KEPT]]
                    moves = self._random.normal(size=x.shape) * (self._random.random(x.shape) < 0.5)
                    x = np.clip(np.resize(kept, x.shape) + 0.7**step * boxes.radius * moves, *boxes)
                    x[:_KEPT] = kept
                yield self._likeliest(owner, x)

    def _likeliest(self, owner: Indices, x: Array) -> Suspects:
        rates = self._rates_at(owner, x)
        rows = rates.argsort()[: min(_SUSPECTS, int((rates < 0).sum()))]
        return Suspects(owner[rows], x[rows])

    def _rates_at(self, owner: Indices, x: Array) -> Array:
        """A number with the sign of the unit's rate at each point. A last curve's flattening is left out."""
        trends, z = self.trends.take(owner), sums_at(self.chain, x)
        t = trends.first_rates(self.chain)
        for k in range(trends.layer):
            t = (t * self.chain.layers[k].activation.slope_at(z[k])) @ self.chain.weights[k + 1][:-1].T
            self.chain.spend(3 * t.size)
        g, last, own = self.chain.layers[trends.layer].activation, z[trends.layer], t[:, trends.unit]
        if g.couples:
            others = np.delete(last, trends.unit, axis=1)
            shares = np.exp(others - np.logaddexp.reduce(others, axis=1, keepdims=True))
            return own - np.vecdot(shares, np.delete(t, trends.unit, axis=1))
        return own * (1 if g.jumps else np.sign(g.slope_at(last[:, trends.unit])))


def _with_slope_lines(rates: Rates, box: Indices, constant: Array, on_s: list[Array]) -> tuple[Array, Array]:
    bounds = rates.bounds
    sizes = np.hstack([c * s.size[box] for c, s in zip(on_s, rates.s, strict=True)])
    typical = np.sqrt((sizes**2).mean(axis=1, keepdims=True)) + 1e-30
    # A unit that is 0 throughout has no line, and a slope of 0.
    lines = [SlopeLines(bounds, k, box, c[:, bounds.live[k]], typical) for k, c in enumerate(on_s)]
    return tune(bounds, np.zeros_like(lines[-1].turn), constant, box, lines, None)
