"""From a fence to its HTML. Views present Results, and never judge."""

from dataclasses import replace

import numpy as np

from nnspec.engine.network import Network
from nnspec.features import VIEWS, View, load
from nnspec.present.diagram import class_note
from nnspec.present.labels import Labels
from nnspec.present.markup import Html, join, tag
from nnspec.site.fence import FenceRequest
from nnspec.site.library import Checked
from nnspec.site.views.scene import Scene


@np.errstate(all="ignore")  # an overflow is shown, not warned of
def render(request: FenceRequest, checked: Checked, goal: Checked | None, say: Labels) -> Html:
    first_with_output = _first_with_output(request)
    figures = []
    for name in request.show:
        scene = _scene_for(name, request, checked, goal, say)
        draw = load(VIEWS[name].address)
        html = draw(scene)
        key = class_note(scene.spec, say) if name == first_with_output else None
        cls = f"nn-view nn-{name}"
        figures.append(tag("figure", html, key, cls=cls, data_search_exclude="true"))
    return join(figures)


def _first_with_output(request: FenceRequest) -> str | None:
    """The view under which the note on the classes stands. A fence needs that note once."""
    for name in request.show:
        view = VIEWS[name]
        if view.shows_output or (view.values_show_output and request.values):
            return name
    return None


def _scene_for(
    name: str, request: FenceRequest, checked: Checked, goal: Checked | None, say: Labels
) -> Scene:
    """The one place that decides what a view may publish. It is given nothing else."""
    view = VIEWS[name]
    gets_rows = _gets_rows(view, request, checked)
    given = checked if gets_rows else checked.without_rows
    if goal and not goal.handout:
        goal = goal.without_rows
    scene = Scene.of(request, given, goal, say)

    if checked.handout and not view.for_exercises:
        reason = "it would give away the exercise's answer; show a spec without 'exercise'"
        raise scene.refuse(name, reason)
    if view.needs_weights and not isinstance(scene.spec.model, Network):
        reason = "a model that a runtime runs has no weights to show; try table or scores"
        raise scene.refuse(name, reason)

    if view.digest is None:
        return scene
    whole = Scene.of(request, checked, goal, say)
    is_all_public = given is checked  # also where the spec has no data file
    sum_up = load(view.digest)
    return replace(scene, digest=sum_up(whole, is_all_public))


def _gets_rows(view: View, request: FenceRequest, checked: Checked) -> bool:
    if "values" in view.options and request.values is not None:
        return request.values
    if view.hands_out_rows:
        return checked.handout is not None
    return view.draws_rows
