"""The search for weights. Only the real checker decides that it has succeeded."""

from collections.abc import Callable, Sequence
from dataclasses import replace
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


class _Stage(NamedTuple):
    decay: float
    steps: int


# Each start first descends with weight decay, which generalises, and then without, which is exact.
_STAGES = (_Stage(1.0, 100), _Stage(0.0, 300), _Stage(0.0, 1200))
_STEPS = sum(stage.steps for stage in _STAGES)
_ROWS_FOR_FULL_DECAY = 1000  # a few exact rows need hardly any
_GAINS = (1.0, 2.0, 4.0)  # the sizes of the random starts, in turn
_MIN_STARTS = 2
_MAX_STARTS = 30
# Effort is counted in multiplications and not in seconds, so that a seed always gives one result.
_EFFORT = 3e11
_SHORT_DIGITS = (2, 3, 4, 6, 9, 12)


class Fitted(NamedTuple):
    """Layers that pass, or rows that no single unit can meet, or else what the best try missed."""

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
    _refuse_too_many_units(spec, hidden)
    targets = targets_of(spec)
    if not len(targets.x):
        cause = "fit learns from cases, logic or data that hold"
        raise SpecError.at(Place(spec.path), f"{cause}; add some")
    if not hidden:
        theta, conflict = solve(spec, targets)
        if conflict is not None:
            return Fitted(conflict=conflict)
        if theta is not None:
            layers = (Layer(theta, SIGMOID),)
            if pasted(spec, layers).check():
                return Fitted(layers)
    return _train(spec, targets, hidden, seed, progress)


def _refuse_too_many_units(spec: Spec, hidden: Sequence[int]) -> None:
    allowed = spec.exercise.hidden_units if spec.exercise else None
    if allowed is not None and sum(hidden) > allowed:
        cause = f"--hidden asks for {sum(hidden)} units, but 'hidden_units' allows {allowed}"
        raise SpecError.at(Place(spec.path), f"{cause}; use fewer")
    if _weight_count(spec, hidden) > MAX_WEIGHTS:
        cause = f"fit takes {MAX_WEIGHTS:,} weights at most"
        raise SpecError.at(Place(spec.path), f"{cause}; use fewer units")


def _weight_count(spec: Spec, hidden: Sequence[int]) -> int:
    sizes = [len(spec.inputs), *hidden, len(spec.outputs)]
    return sum((1 + inputs) * units for inputs, units in pairwise(sizes))


def _train(
    spec: Spec, targets: Targets, hidden: Sequence[int], seed: int, progress: Progress
) -> Fitted:
    """Descends from one random start after another, until the claims pass."""
    effort_of_a_start = _STEPS * _weight_count(spec, hidden) * len(targets.x)
    starts = int(np.clip(_EFFORT / effort_of_a_start, _MIN_STARTS, _MAX_STARTS))
    rng = np.random.default_rng(seed)
    sigmoid_turns = _sigmoid_turns(targets)
    best: Results | None = None
    for start, progress_of_start in in_turn(range(starts), progress):
        turn = start % 2
        objective = Objective(spec, targets, hidden, sigmoid_turns[turn], ranked=turn == 1)
        flat = objective.start(rng, _GAINS[start % len(_GAINS)])
        on_step = _step_reporter(progress_of_start)
        share_of_decay = min(1.0, len(targets.x) / _ROWS_FOR_FULL_DECAY)
        for stage in _STAGES:
            flat = objective.descend(flat, stage.decay * share_of_decay, stage.steps, on_step)
            layers = objective.layers(flat)
            results = pasted(spec, layers).check()
            if results:
                return Fitted(layers)
            if best is None or _badness(results) < _badness(best):
                best = results
        targets = Targets.joined([targets, *_counterexamples(results, len(spec.outputs))])
    assert best is not None
    return Fitted(missed=tuple(result for result in best if not result), starts=starts)


def _sigmoid_turns(targets: Targets) -> tuple[bool, bool]:
    """Whether the outputs are sigmoids in the even starts, and in the odd ones."""
    bounds = targets.sigmoid_bounds()
    if bounds is None:
        return False, False
    low, high = bounds
    has_two_ends = np.isfinite(low) & np.isfinite(high)
    if has_two_ends.any():  # numbers between 0 and 1 may suit a linear output just as well
        return True, False
    return True, True


def _step_reporter(progress: Progress) -> Callable[[], None]:
    """A function to call after each step of one start."""
    steps_done = count()
    return lambda: progress(next(steps_done) / _STEPS)


def pasted(spec: Spec, layers: Sequence[Layer]) -> Spec:
    """The spec as it would be with these layers pasted in."""
    first = replace(layers[0], scaling=spec.scaling)
    network = Network((first, *layers[1:]))
    return answered_by(spec, NamedNetwork(network), Place(spec.path))


def shortened(spec: Spec, layers: tuple[Layer, ...]) -> tuple[Layer, ...]:
    """The layers in the fewest digits that get no more rows wrong. Whole numbers stay whole."""
    allowed = _badness(pasted(spec, layers).check())
    for digits in _SHORT_DIGITS:
        shorter = tuple(replace(layer, theta=_rounded(layer.theta, digits)) for layer in layers)
        if _badness(pasted(spec, shorter).check()) <= allowed:
            return shorter
    return layers


@np.vectorize
def _rounded(weight: float, digits: int) -> float:
    if abs(weight) >= 10**digits:
        return float(round(weight))
    return float(f"{weight:.{digits}g}")


def _badness(results: Results) -> tuple[int, int]:
    """The claims that do not pass, and then the rows that are wrong."""
    claims = sum(not result for result in results)
    rows = sum(result.wrong for result in results if not result.claim.fails)
    return claims, rows


def _counterexamples(results: Results, outputs: int) -> list[Targets]:
    """A box lists no rows, so training learns of it through the inputs that refute it."""
    found = []
    for result in results:
        if result.claim.fails or not isinstance(result.evidence, Bounded | Robustness):
            continue
        for row in result.evidence.rows:
            block = Block(row.input[None], row.expected)
            found.append(Targets.of(block, outputs, firm=True))
    return found
