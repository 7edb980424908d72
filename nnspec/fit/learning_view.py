"""The `learning` view: a network of the spec's shape, trained on its claims while the reader watches."""

from dataclasses import replace

import numpy as np

from nnspec.binding import NamedNetwork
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


def learning(scene: Scene) -> Html:
    if obstacle := _obstacle(scene):
        raise scene.refuse("learning", obstacle)
    return scene.checked.remember(("learning", scene.request, scene.say), lambda: _figure(scene))


def _obstacle(scene: Scene) -> str | None:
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
    ask = scene.request
    plan = Plan(ask.seed, ask.start == "identical", ask.steps, ask.rate)
    rows, total = scene.checked.remember(("learning rows", ask.claims), lambda: _rows(scene))
    frames = scene.checked.remember(("learning run", ask.claims, plan), lambda: _frames(scene, rows, plan))
    # The hidden units lose the author's names, since they learn features of their own.
    trained = answered_by(scene.spec, NamedNetwork(frames[-1].network), Place(scene.spec.path))
    sampled = note(scene.say("sampled", n=MAX_ROWS, total=total)) if total > MAX_ROWS else None
    return join(Player(replace(scene, spec=trained), rows, frames).html(), sampled)


def _rows(scene: Scene) -> tuple[Targets, int]:
    """The rows to learn from, and how many the claims have."""
    claims = tuple(filter(None, (result.claim.on_outputs() for result in scene.results)))
    rows = targets_of(replace(scene.spec, claims=claims))
    if not (total := len(rows.x)):
        raise scene.refuse("learning", "it learns from cases, logic or data on the outputs; add some")
    chosen = np.sort(np.random.RandomState(0).permutation(total)[:MAX_ROWS])
    return Targets._make(array[chosen] for array in rows), total


def _frames(scene: Scene, rows: Targets, plan: Plan) -> list[Frame]:
    run = train(scene.spec.network.layers, rows, plan)
    if not np.max(run.errors) < _MAX_ERROR:
        raise scene.refuse("learning", "its error overflows; lower 'rate', or use smaller units")
    gaps = min(plan.steps, _MAX_FRAMES, _MAX_NUMBERS // sum(layer.theta.size for layer in run.layers[0]))
    frames = []
    for step in (n * plan.steps // gaps for n in range(gaps + 1)):
        layers = (replace(layer, theta=layer.theta.round(3)) for layer in run.layers[step])
        frames.append(Frame(step, float(f"{run.errors[step]:.3g}"), Network(tuple(layers))))
    return frames
