"""A proof that a unit never falls as some inputs rise, or inputs near which it does.

Three searches take turns. One halves the box. One cuts it into cells, across hidden units. One
only looks for a fall.
"""

from collections.abc import Callable, Iterator

import numpy as np

from nnspec.engine.activations import Array, Indices, Interval
from nnspec.engine.network import Network
from nnspec.proofs.prover.bounds import Bounds
from nnspec.proofs.prover.branch_tree import cut_of
from nnspec.proofs.prover.chain import Chain
from nnspec.proofs.prover.empty_cells import cells_at_once, search_cells
from nnspec.proofs.prover.parts import Batch, Queue
from nnspec.proofs.prover.probes import Suspects, copies, mean_slope, scatter, z_at
from nnspec.proofs.prover.proof import in_turns
from nnspec.proofs.prover.rates import Rates, Trends

# How the work is shared.
_WEIGHT_OF_HALVES = 1.0
_WEIGHT_OF_CELLS = 2.0
_WEIGHT_OF_JITTER = 0.3

_SUSPECTS = 4  # from one turn
_EXACT_TURNS = 24  # fractions are slow, so only the first turns use them

_POINTS = 512  # in a jitter
_KEPT = 16  # of those points, from one step to the next
_JITTERS = 10  # steps before a fresh start
_SHRINKING = 0.7  # of the moves and the blur, in each step
_BLURS = (0.01, 0.1, 0.5, 1)  # as shares of a typical z


class TrendProof:
    """One attempt. `tick` is called often, and may raise to end the attempt.

    Each trend is an owner, with its own copy of the box.

    Attributes:
        wanted: The trends that are not proved yet.
    """

    def __init__(
        self, network: Network, trends: Trends, box: Interval, tick: Callable[[], None]
    ) -> None:
        self.chain = Chain(network, tick)
        self.trends = trends
        self.boxes = copies(box, len(trends.inputs))
        self.wanted = np.ones(len(trends.inputs), dtype=bool)
        self._random = np.random.default_rng(0)
        batch_size = self.chain.rows // 2
        cells = min(cells_at_once(network), batch_size)
        self._halves = Queue(self.chain, self.boxes, batch_size)
        self._cells = Queue(self.chain, self.boxes, max(cells, 1))
        self._queues_at_work = 0

    @property
    def share(self) -> float:
        """How much of the box is proved for the trend that is furthest behind."""
        return float(np.where(self.wanted, self._halves.proved, 1).min())

    def suspects(self) -> Iterator[Suspects]:
        """Works on the proof, and on the way gives inputs near which the unit seems to fall."""
        searches = {
            self._search(self._halves): _WEIGHT_OF_HALVES,
            self._jitter(): _WEIGHT_OF_JITTER,
        }
        self._queues_at_work = 1
        if self._cells_can_help():
            searches[self._search(self._cells)] = _WEIGHT_OF_CELLS
            self._queues_at_work += 1
        for suspects in in_turns(self.chain, searches, self.wanted):
            yield suspects
            if not self._queues_at_work:  # the jitter would never end by itself
                return

    def _cells_can_help(self) -> bool:
        """Cuts pay where they fix a slope, as at the corner of a ReLU."""
        if self.chain.jumps:  # a jump could carry later units from one side of a cut to the other
            return False
        hidden = [layer.activation for layer in self.chain.layers[: self.trends.layer]]
        has_corners = any(not g.is_curved and not g.is_identity for g in hidden)
        return has_corners and cells_at_once(self.chain.network) > 0

    def _search(self, queue: Queue) -> Iterator[Suspects]:
        turn = 0
        while (parts := queue.take(self.wanted)) is not None:
            turn += 1
            yield from self._settle(queue, parts, exact=turn <= _EXACT_TURNS)
        self._queues_at_work -= 1

    def _settle(self, queue: Queue, parts: Batch, exact: bool) -> Iterator[Suspects]:
        """Closes the parts that are proved or empty. It cuts the others, and tries inputs."""
        has_cuts = queue is self._cells
        bounds = queue.bound(parts, exact and not has_cuts, has_cuts)
        rates = Rates(bounds, self.trends.take(parts.owner))
        if exact:
            rates.hold_exactly()

        doubtful = np.flatnonzero(~rates.holds)
        rises, losses = rates.trace_back(doubtful)
        is_open = ~rises
        points = scatter(bounds.x.take(doubtful), self._random)
        if has_cuts and is_open.any():
            is_empty, inside = search_cells(bounds, doubtful[is_open], self.trends.layer)
            points[is_open] = inside
            is_open[is_open] = ~is_empty
        is_open |= ~bounds.finite[doubtful]
        box = doubtful[is_open]
        points = points[is_open]
        losses = [loss[is_open] for loss in losses]

        closed = np.setdiff1d(np.arange(len(parts.owner)), box)
        queue.close(parts.take(closed))
        self.wanted &= queue.open > 0
        if has_cuts:
            self._cut_units(parts.take(box), losses)
        else:
            self._halve(parts.take(box), bounds, box, losses)

        owner = parts.owner[box]
        yield self._likeliest(owner, points)
        if self.chain.jumps or not bounds.finite.all():
            # No slope shows the fall of a step, or an overflow. So offer some points anyway.
            yield Suspects(owner[:_SUSPECTS], points[:_SUSPECTS])

    def _halve(self, parts: Batch, bounds: Bounds, box: Indices, losses: list[Array]) -> None:
        of_live_units = [loss[:, bounds.live[k]] for k, loss in enumerate(losses)]
        of_inputs = bounds.loss_by_input(box, of_live_units)[box]
        self._halves.halve(parts, of_inputs, self.boxes)

    def _cut_units(self, parts: Batch, losses: list[Array]) -> None:
        """Cuts each part across the hidden unit whose slope costs most."""
        layers = self.chain.layers
        x, *z = self._cells.by_layer(parts)
        low, high = parts.numbers
        inputs = x.low.shape[1]
        hidden = slice(inputs, inputs + sum(loss.shape[1] for loss in losses))
        score = np.zeros(low.shape)
        score[:, hidden] = np.hstack(losses)
        at = np.zeros(low.shape)
        at[:, hidden] = np.hstack([cut_of(layers[k].activation, z[k]) for k in range(len(losses))])
        can_cut = (low < at) & (at < high)
        self._cells.split(parts, np.where(can_cut, score, 0), at)

    def _jitter(self) -> Iterator[Suspects]:
        while True:
            for trend in np.flatnonzero(self.wanted):
                yield self._jitter_once(np.full(_POINTS, trend))

    def _jitter_once(self, owner: Indices) -> Suspects:
        """Moves about the points where the unit rises least, by less and less."""
        boxes = self.boxes.take(owner)
        x = scatter(boxes, self._random)
        blur = self._random.choice(_BLURS)
        for step in range(_JITTERS):
            shrink = _SHRINKING**step
            rates = self._rates_at(owner, x, blur * shrink)
            kept = x[rates.argsort()[:_KEPT]]
            moves = self._random.normal(size=x.shape)
            moves *= self._random.random(x.shape) < 0.5  # half of the inputs stay as they are
            moved = np.resize(kept, x.shape) + shrink * boxes.radius * moves
            x = np.clip(moved, boxes.low, boxes.high)
            x[:_KEPT] = kept
        return self._likeliest(owner, x)

    def _likeliest(self, owner: Indices, x: Array) -> Suspects:
        """The few points where the unit falls fastest."""
        rates = self._rates_at(owner, x)
        falling = int((rates < 0).sum())
        rows = rates.argsort()[: min(_SUSPECTS, falling)]
        return Suspects(owner[rows], x[rows])

    def _rates_at(self, owner: Indices, x: Array, blur: float = 0) -> Array:
        """A number with the sign of the unit's rate at each point.

        It leaves out how a last curve flattens. `blur` rounds off corners, over that share of a
        typical z, so that the rate shows which way to go.
        """
        trends = self.trends.take(owner)
        z = z_at(self.chain, x)
        t = trends.first_rates(self.chain)
        for k in range(trends.layer):
            g = self.chain.layers[k].activation
            if blur and not g.is_curved:
                reach = blur * abs(z[k]).sum(axis=0) / max(len(x), 1)
                slopes = mean_slope(g, z[k], reach)
            else:
                slopes = g.slope_at(z[k])
            t = (t * slopes) @ self.chain.weights[k + 1][:-1].T
            self.chain.spend(3 * z[k].size)

        g = self.chain.layers[trends.layer].activation
        last_z = z[trends.layer]
        rate = t[:, trends.unit]
        if g.couples:  # the unit must outrun the mean of its rivals, weighted by their shares
            rivals = np.delete(last_z, trends.unit, axis=1)
            shares = np.exp(rivals - np.logaddexp.reduce(rivals, axis=1, keepdims=True))
            rate -= np.vecdot(shares, np.delete(t, trends.unit, axis=1))
        elif not g.jumps:
            rate *= np.sign(g.slope_at(last_z[:, trends.unit]))
        return rate
