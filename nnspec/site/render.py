"""From a fence to its HTML. Views present Results, and never judge."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from nnspec.claims.evidence import AllRows, Box, OneRow
from nnspec.data import pad_view, picture_views, scores_view
from nnspec.data.habits import Habits, habits_of
from nnspec.engine.network import Network
from nnspec.exercises import exercise_view
from nnspec.fit import fit_view, learning_view
from nnspec.fit.fit_view import OneUnit
from nnspec.present.diagram import Drawing, class_note, closed_box, diagram
from nnspec.present.labels import Labels
from nnspec.present.markup import Html, join, tag
from nnspec.site.fence import MAY_SHOW_VALUES, FenceRequest
from nnspec.site.library import Checked
from nnspec.site.views import boundary, equations, playground, table_view, texts, weights_view
from nnspec.site.views.scene import Scene

VIEWS: dict[str, Callable[[Scene], Html]] = {
    "table": table_view.table,
    "diagram": lambda scene: diagram(scene.spec, scene.say),
    "weights": weights_view.weights,
    "equations": equations.equations,
    "trace": equations.trace,
    "boundary": boundary.boundary,
    "source": texts.source,
    "report": texts.report,
    "playground": playground.playground,
    "exercise": exercise_view.exercise,
    "fit": fit_view.fit,
    "scores": scores_view.scores,
    "samples": picture_views.samples,
    "mistakes": picture_views.mistakes,
    "features": picture_views.features,
    "pad": pad_view.pad,
    "learning": learning_view.learning,
}

_NEED_NO_WEIGHTS = ("table", "source", "report", "fit", "scores", "samples", "mistakes")
# To name one of these is to ask for the values in a data file. The other views need `values: true`.
_DRAW_ROWS = ("boundary", "samples", "mistakes", "pad")
# These show an exercise's starter. Any other view is refused, since it might find an answer.
_FOR_EXERCISES = (
    *("exercise", "playground", "table", "diagram", "weights", "equations", "trace", "boundary"),
    *("source", "report", "scores", "samples", "mistakes", "features", "pad"),
)
# The only functions that see private rows. Each boils them down for its view, and writes no HTML.
_DIGESTS: dict[str, Callable[[Scene, bool], Habits | OneUnit]] = {
    "fit": fit_view.one_unit,
    "pad": habits_of,
}
# These show the output unit, and so does `scores` where it lists rows.
_SHOW_OUTPUT = (
    *("exercise", "playground", "table", "diagram", "weights", "equations", "trace", "boundary"),
    *("pad", "learning"),
)


@np.errstate(all="ignore")  # an overflow is shown, not warned of
def render(request: FenceRequest, checked: Checked, goal: Checked | None, say: Labels) -> Html:
    with_output = (*_SHOW_OUTPUT, "scores") if request.values else _SHOW_OUTPUT
    first_with_output = next((name for name in request.show if name in with_output), None)
    figures = []
    for name in request.show:
        scene = _scene_for(name, request, checked, goal, say)
        html = VIEWS[name](scene)
        key = class_note(scene.spec, say) if name == first_with_output else None
        cls = f"nn-view nn-{name}"
        figures.append(tag("figure", html, key, cls=cls, data_search_exclude="true"))
    return join(figures)


def _scene_for(
    view: str, request: FenceRequest, checked: Checked, goal: Checked | None, say: Labels
) -> Scene:
    """The one place that decides what a view may publish. It is given nothing else."""
    given = checked if _gets_rows(view, request, checked) else checked.without_rows
    if goal and not goal.handout:
        goal = goal.without_rows
    scene = Scene.of(request, given, goal, say)
    if checked.handout and view not in _FOR_EXERCISES:
        reason = "it would give away the exercise's answer; show a spec without 'exercise'"
        raise scene.refuse(view, reason)
    if not isinstance(scene.spec.model, Network) and view not in _NEED_NO_WEIGHTS:
        reason = "a model that a runtime runs has no weights to show; try table or scores"
        raise scene.refuse(view, reason)
    if view not in _DIGESTS:
        return scene
    whole = Scene.of(request, checked, goal, say)
    return replace(scene, digest=_DIGESTS[view](whole, given is checked))


def _gets_rows(view: str, request: FenceRequest, checked: Checked) -> bool:
    if view in MAY_SHOW_VALUES and request.values is not None:
        return request.values
    if view in ("exercise", "playground"):
        return checked.handout is not None  # whose public rows they hand out
    return view in _DRAW_ROWS


def suited(scene: Scene) -> dict[str, list[str]]:
    """The sections of a spec's own page, each with the views that this spec can fill. Verdicts come first."""
    model, data = scene.spec.model, scene.data_results
    sections = {"claims": {"scores": bool(data), "table": len(data) < len(scene.results)}}
    if isinstance(model, Network):
        sections["boundary"] = {"boundary": _has_map(scene)}
        sections["playground"] = {"playground": playground.obstacle(scene) is None}
    sections["source"] = {"source": True}
    if isinstance(model, Network):
        sections["network"] = {"diagram": True, "equations": equations.is_short(model.sizes), "weights": True}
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
    has_points = bool(scene.having(OneRow, AllRows, Box)) or not scene.lacks_rows
    return len(scene.spec.inputs) == 2 and has_points
