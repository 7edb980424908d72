"""The search for weights. Only the real checker decides that it has succeeded."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import count, pairwise
from typing import NamedTuple

import numpy as np

from nnspec.binding import NamedNetwork
from nnspec.claims.claim import Block, Progress, Result, in_turn, silent
from nnspec.claims.evidence import Bounded, Robustness
from nnspec.claims.opposites import refuse_if_trivial
from nnspec.engine.activations import SIGMOID
from nnspec.engine.cores import one_blas_thread
from nnspec.engine.layer import Layer
from nnspec.engine.network import Network
from nnspec.errors import Place, SpecError, require
from nnspec.fit.single_unit import solve
from nnspec.fit.targets import Targets, targets_of
from nnspec.fit.training import Objective
from nnspec.spec import Results, Spec
from nnspec.tasks import answered_by

MAX_WEIGHTS = 1_000_000

# Each start first descends with weight decay, which generalises, and then without, which is exact.
_STAGES = ((1.0, 100), (0.0, 300), (0.0, 1200))
_GAINS = (1.0, 2.0, 4.0)
_MAX_STARTS = 30
# Effort is counted in multiplications and not in seconds, so that a seed always gives one result.
_EFFORT = 3e11


class Fitted(NamedTuple):
    """Layers that pass; or rows that no single unit can meet; or else what the best try missed."""

    layers: tuple[Layer, ...] = ()
    conflict: Block | None = None
    missed: tuple[Result, ...] = ()
    starts: int = 0


@one_blas_thread()
@np.errstate(all="ignore")
def fit(spec: Spec, hidden: Sequence[int], seed: int, progress: Progress = silent) -> Fitted:
    """Search for layers that meet the claims, all of which are on the outputs."""
    require("scipy.optimize", "fit", Place(spec.path))
    refuse_if_trivial(spec.claims)
    if spec.exercise and (allowed := spec.exercise.hidden_units) is not None and sum(hidden) > allowed:
        cause = f"--hidden asks for {sum(hidden)} units, but 'hidden_units' allows {allowed}"
        raise SpecError.at(Place(spec.path), f"{cause}; use fewer")
    sizes = [len(spec.inputs), *hidden, len(spec.outputs)]
    weights = sum((1 + inputs) * units for inputs, units in pairwise(sizes))
    if weights > MAX_WEIGHTS:
        raise SpecError.at(Place(spec.path), f"fit takes {MAX_WEIGHTS:,} weights at most; use fewer units")
    targets = targets_of(spec)
    if not len(targets.x):
        raise SpecError.at(Place(spec.path), "fit learns from cases, logic or data that hold; add some")
    if not hidden:
        theta, conflict = solve(spec, targets)
        if conflict:
            return Fitted(conflict=conflict)
        if theta is not None and pasted(spec, [unit := Layer(theta, SIGMOID)]).check():
            return Fitted((unit,))
    steps = sum(steps for _, steps in _STAGES)
    starts = int(np.clip(_EFFORT / (steps * weights * len(targets.x)), 2, _MAX_STARTS))
    rng = np.random.default_rng(seed)
    bounds = targets.sigmoid_bounds()
    only_sides = bounds is not None and not np.isfinite(bounds).all(axis=0).any()
    best: Results | None = None
    for start, part in in_turn(range(starts), progress):
        # Numbers between 0 and 1 may suit a linear output or a sigmoid, so the starts take turns.
        sigmoid = only_sides or (bounds is not None and start % 2 == 0)
        objective = Objective(spec, targets, hidden, sigmoid, ranked=start % 2 == 1)
        flat = objective.start(rng, _GAINS[start % len(_GAINS)])
        reports = map(part, (step / steps for step in count()))
        for decay, max_steps in _STAGES:
            decay *= min(1.0, len(targets.x) / 1000)  # a few exact rows need hardly any
            flat = objective.descend(flat, decay, max_steps, partial(next, reports))
            layers = objective.layers(flat)
            results = pasted(spec, layers).check()
            if results:
                return Fitted(layers)
            best = results if best is None or _badness(results) < _badness(best) else best
        targets = Targets.joined([targets, *_counterexamples(results, len(spec.outputs))])
    assert best is not None
    return Fitted(missed=tuple(result for result in best if not result), starts=starts)


def pasted(spec: Spec, layers: Sequence[Layer]) -> Spec:
    """The spec as it would be with these layers pasted in."""
    network = Network((replace(layers[0], scaling=spec.scaling), *layers[1:]))
    return answered_by(spec, NamedNetwork(network), Place(spec.path))


def shortened(spec: Spec, layers: tuple[Layer, ...]) -> tuple[Layer, ...]:
    """The layers in the fewest digits that get no more rows wrong. Whole numbers stay whole."""
    allowed = _badness(pasted(spec, layers).check())
    for digits in (2, 3, 4, 6, 9, 12):
        shorter = tuple(replace(layer, theta=_rounded(layer.theta, digits)) for layer in layers)
        if _badness(pasted(spec, shorter).check()) <= allowed:
            return shorter
    return layers


@np.vectorize
def _rounded(weight: float, digits: int) -> float:
    return float(round(weight) if abs(weight) >= 10**digits else f"{weight:.{digits}g}")


def _badness(results: Results) -> tuple[int, int]:
    return sum(not result for result in results), sum(r.wrong for r in results if not r.claim.fails)


def _counterexamples(results: Results, outputs: int) -> list[Targets]:
    """A box lists no rows, so training learns of it through the inputs that refute it."""
    boxes = [result.evidence for result in results if not result.claim.fails]
    rows = [row for box in boxes if isinstance(box, Bounded | Robustness) for row in box.rows]
    return [Targets.of(Block(row.input[None], row.expected), outputs, True) for row in rows]
