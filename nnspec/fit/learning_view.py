"""The `learning` view: a network of the spec's shape learns its claims while the reader watches."""

from dataclasses import replace

import numpy as np

from nnspec.binding import NamedNetwork
from nnspec.engine.layer import count_weights
from nnspec.engine.network import Network
from nnspec.errors import Place
from nnspec.fit.descent import Plan, train
from nnspec.fit.learning_player import Frame, Player
from nnspec.fit.targets import Targets, targets_of
from nnspec.present.diagram_layout import MAX_DRAWN
from nnspec.present.markup import Html, join, note
from nnspec.site.views.scene import Scene
from nnspec.tasks import answered_by

MAX_LAYERS = 4
MAX_ROWS = 300
_MAX_FRAMES = 200
_MAX_NUMBERS = 6000  # the weights of all frames together, which the page must carry
_MAX_ERROR = 1e100
_DECIMALS = 3  # of a weight on the page


def learning(scene: Scene) -> Html:
    obstacle = _obstacle(scene)
    if obstacle is not None:
        raise scene.refuse("learning", obstacle)
    key = ("learning", scene.request, scene.say)
    return scene.checked.remember(key, lambda: _figure(scene))


def _obstacle(scene: Scene) -> str | None:
    """Why the view cannot be drawn, if so."""
    inputs, *units = scene.spec.network.sizes
    if inputs != 2:
        return f"it draws two inputs, not {inputs:,}; try diagram"
    if max(units) > MAX_DRAWN or len(units) > MAX_LAYERS:
        return f"it draws up to {MAX_LAYERS} layers of {MAX_DRAWN} units; use a smaller network"
    if any(layer.activation.jumps for layer in scene.spec.network.layers):
        return "training follows slopes, and step has none; use sigmoid"
    if scene.lacks_rows:
        return (
            "it would publish the rows of a data file; add 'values: true' if they are public, "
            "or leave them out with 'claims: [cases, logic]'"
        )
    return None


def _figure(scene: Scene) -> Html:
    request = scene.request
    remember = scene.checked.remember
    plan = Plan(request.seed, request.start == "identical", request.steps, request.rate)
    rows, total = remember(("learning rows", request.claims), lambda: _rows(scene))
    frames = remember(("learning run", request.claims, plan), lambda: _frames(scene, rows, plan))
    # The hidden units lose the author's names, since they learn features of their own.
    trained = answered_by(scene.spec, NamedNetwork(frames[-1].network), Place(scene.spec.path))
    player = Player(replace(scene, spec=trained), rows, frames)
    sampled = None
    if total > MAX_ROWS:
        sampled = note(scene.say("sampled", n=MAX_ROWS, total=total))
    return join(player.html(), sampled)


def _rows(scene: Scene) -> tuple[Targets, int]:
    """The rows to learn from, and how many the claims have."""
    on_outputs = [result.claim.on_outputs() for result in scene.results]
    claims = tuple(claim for claim in on_outputs if claim is not None)
    rows = targets_of(replace(scene.spec, claims=claims))
    total = len(rows.x)
    if total == 0:
        cause = "it learns from cases, logic or data on the outputs"
        raise scene.refuse("learning", f"{cause}; add some")
    shuffled = np.random.RandomState(0).permutation(total)
    return rows.take(np.sort(shuffled[:MAX_ROWS])), total


def _frames(scene: Scene, rows: Targets, plan: Plan) -> list[Frame]:
    """Evenly spaced steps of the run, as many as a page can carry."""
    history = train(scene.spec.network.layers, rows, plan)
    if not np.max(history.errors) < _MAX_ERROR:  # a NaN, too
        raise scene.refuse("learning", "its error overflows; lower 'rate', or use smaller units")
    weights = count_weights(history.layers[0])
    gaps = min(plan.steps, _MAX_FRAMES, _MAX_NUMBERS // weights)
    frames = []
    for n in range(gaps + 1):
        step = n * plan.steps // gaps
        error = float(f"{history.errors[step]:.3g}")
        layers = history.layers[step]
        rounded = tuple(replace(layer, theta=layer.theta.round(_DECIMALS)) for layer in layers)
        frames.append(Frame(step, error, Network(rounded)))
    return frames
