"""Views: each is one function from a Scene to HTML. They present Results and never judge."""

from collections.abc import Callable

import numpy as np

from nnspec.present.diagram import Drawing, diagram
from nnspec.present.labels import Labels
from nnspec.present.markup import Html, join, tag
from nnspec.site.library import Checked
from nnspec.site.request import Request
from nnspec.site.views import (
    boundary,
    fit,
    formulas,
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
    "fit": fit.fit,
    "scores": scores.scores,
    "samples": pictures.samples,
    "mistakes": pictures.mistakes,
    "features": pictures.features,
}


@np.errstate(all="ignore")  # an overflow is shown, not warned of
def render(request: Request, checked: Checked, goal: Checked | None, say: Labels) -> Html:
    scene = Scene.of(request, checked, goal, say)
    return join(
        tag("figure", VIEWS[name](scene), cls=f"nn-view nn-{name}", data_search_exclude="true")
        for name in request.show
    )


def suited(scene: Scene) -> dict[str, list[str]]:
    """The sections of a spec's own page, each with the views that this spec can fill."""
    sizes, data = scene.spec.network.sizes, scene.of_kind("data")
    sections = {
        "network": {"diagram": True, "weights": True, "equations": formulas.is_short(sizes)},
        "claims": {"table": len(data) < len(scene.results), "scores": bool(data)},
        "boundary": {"boundary": sizes[0] == 2},
        "playground": {"playground": playground.obstacle(scene) is None},
        "source": {"source": True},
    }
    chosen = {name: [view for view, suits in views.items() if suits] for name, views in sections.items()}
    return {name: views for name, views in chosen.items() if views}


@np.errstate(all="ignore")
def thumbnail(scene: Scene) -> Html:
    picture = (
        boundary.thumbnail(scene)
        if len(scene.spec.inputs) == 2
        else Drawing(scene.spec, scene.say).thumbnail()
    )
    return tag("div", picture, cls="nn-thumbnail", aria_hidden="true")
