"""Views: each is one function from a Scene to HTML. They present Results and never judge."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from nnspec.claims.evidence import AllRows, Box, OneRow
from nnspec.engine.network import Network
from nnspec.present.diagram import Drawing, closed_box, diagram
from nnspec.present.labels import Labels
from nnspec.present.markup import Html, join, tag
from nnspec.site.library import Checked
from nnspec.site.request import FenceRequest
from nnspec.site.views import (
    boundary,
    exercise,
    fit,
    formulas,
    learning,
    pad,
    pictures,
    playground,
    scores,
    table,
    texts,
    weights,
)
from nnspec.site.views.scene import Scene

VIEWS: dict[str, Callable[[Scene], Html]] = {
    "table": table.table,
    "diagram": lambda scene: diagram(scene.spec, scene.say),
    "weights": weights.weights,
    "equations": formulas.equations,
    "trace": formulas.trace,
    "boundary": boundary.boundary,
    "source": texts.source,
    "report": texts.report,
    "playground": playground.playground,
    "exercise": exercise.exercise,
    "fit": fit.fit,
    "scores": scores.scores,
    "samples": pictures.samples,
    "mistakes": pictures.mistakes,
    "features": pictures.features,
    "pad": pad.pad,
    "learning": learning.learning,
}

_NEED_NO_WEIGHTS = ("table", "source", "report", "fit", "scores", "samples", "mistakes")
# To name one of these is to ask for the values in a data file. The other views need `values: true`.
_DRAW_ROWS = ("boundary", "samples", "mistakes", "pad")


@np.errstate(all="ignore")  # an overflow is shown, not warned of
def render(request: FenceRequest, checked: Checked, goal: Checked | None, say: Labels) -> Html:
    scene, figures = Scene.of(request, checked, goal, say), []
    for name in request.show:
        if not isinstance(scene.spec.model, Network) and name not in _NEED_NO_WEIGHTS:
            reason = "a model that a runtime runs has no weights to show; try table or scores"
            raise scene.refuse(name, reason)
        asks = name in _DRAW_ROWS if request.values is None else request.values
        html = VIEWS[name](replace(scene, shows_values=asks))
        figures.append(tag("figure", html, cls=f"nn-view nn-{name}", data_search_exclude="true"))
    return join(figures)


def suited(scene: Scene) -> dict[str, list[str]]:
    """The sections of a spec's own page, each with the views that this spec can fill. Verdicts come first."""
    model, data = scene.spec.model, scene.data_results
    sections = {"claims": {"scores": bool(data), "table": len(data) < len(scene.results)}}
    if isinstance(model, Network):
        sections["boundary"] = {"boundary": _has_map(scene)}
        sections["playground"] = {"playground": playground.obstacle(scene) is None}
    sections["source"] = {"source": True}
    if isinstance(model, Network):
        sections["network"] = {"diagram": True, "equations": formulas.is_short(model.sizes), "weights": True}
    chosen = {name: [view for view, suits in views.items() if suits] for name, views in sections.items()}
    return {name: views for name, views in chosen.items() if views}


@np.errstate(all="ignore")
def thumbnail(scene: Scene) -> Html:
    if isinstance(scene.spec.model, Network):
        is_mapped = _has_map(scene) and not scene.checked.handout  # a blank network's map is blank
        picture = boundary.thumbnail(scene) if is_mapped else Drawing(scene.spec, scene.say).thumbnail()
    else:
        picture = closed_box(len(scene.spec.inputs), len(scene.spec.outputs))
    return tag("div", picture, cls="nn-thumbnail", aria_hidden="true")


def _has_map(scene: Scene) -> bool:
    """A map's axes come from its points, so private rows cannot give it any."""
    return len(scene.spec.inputs) == 2 and bool(scene.shows_values or scene.having(OneRow, AllRows, Box))
