"""The `pad` view: the reader draws a picture, and sees what each layer makes of it.

What is written here shows one test picture, and is all that print gets. assets/pad.js brings it to life.
"""

from typing import Any

import numpy as np

from nnspec.claims.evidence import Row
from nnspec.data.habits import Habits, label_of, pictures_of, rows_by_kind
from nnspec.data.picture_views import shape
from nnspec.engine.activations import Array
from nnspec.engine.layer import Layer
from nnspec.present.markup import Content, Html, for_script, join, note, tag
from nnspec.present.numbers import a_text
from nnspec.site.views import raster
from nnspec.site.views.export import layer_data
from nnspec.site.views.scene import Scene

MAX_WEIGHTS = 1_000_000
_MAX_EXAMPLES = 10
_MAX_UNITS = 64


def pad(scene: Scene) -> Html:
    say, layers, (height, width) = scene.say, scene.spec.network.layers, shape(scene)
    if (weights := sum(layer.theta.size for layer in layers)) > MAX_WEIGHTS:
        cause = f"a page takes {MAX_WEIGHTS:,} weights at most, and it has {weights:,}"
        raise scene.refuse("pad", f"{cause}; try samples")
    habits = scene.digest
    assert isinstance(habits, Habits)
    kinds = rows_by_kind(scene)[:_MAX_EXAMPLES]
    examples = [_most_typical(rows, habits.levels(pictures_of(scene, rows))) for rows in kinds]
    model: dict[str, Any] = {
        "layers": [layer_data(layer) for layer in layers],
        "classes": scene.words.classes,
        "width": width,
        "height": height,
        "byColumns": scene.request.order == "columns",
        "paper": habits.paper,
        "ink": habits.ink,
        "usual": habits.usual,
        "examples": [picture.ravel().tolist() for _, picture in examples],
        "readAs": say.template("read_as"),
    }
    row, picture = examples[0] if examples else (None, np.zeros((height, width)))
    letters = max(map(len, scene.words.classes), default=1)
    return tag(
        "nn-pad",
        _sheet(scene, picture),
        _tools(scene),
        _stage("input", say("pad_input", height=height, width=width), _paper(picture)),
        _hidden(scene, row),
        _outputs(scene, row),
        _examples(scene, examples),
        tag("noscript", note(say("pad_needs_script"))),
        tag("span", cls="nn-unseen", role="status"),
        role="group",
        aria_label=say("pad_of", title=scene.title),
        style=f"--nn-shape: {width} / {height}; --nn-letters: {letters}",
        data_model=for_script(model),
    )


def _most_typical(rows: list[Row], pictures: Array) -> tuple[Row, Array]:
    nearest = int(np.square(pictures - pictures.mean(axis=0)).sum(axis=(1, 2)).argmin())
    return rows[nearest], pictures[nearest]


def _sheet(scene: Scene, picture: Array) -> Html:
    say = scene.say
    canvas = tag("canvas", tabindex=0, role="application", aria_label=f"{say('pad_draw')}. {say('pad_keys')}")
    invitation = tag("b", say("pad_draw"), cls="nn-pad-control", aria_hidden="true")
    sheet = tag("div", raster.inked(picture), canvas, invitation, tag("i"), cls="nn-pad-paper")
    return _stage("sheet", say("pad_picture"), sheet)


def _tools(scene: Scene) -> Html:
    say = scene.say
    return tag(
        "div",
        tag("button", say("pad_clear"), type="button", name="clear"),
        tag("button", say("pad_eraser"), type="button", name="eraser", aria_pressed="false"),
        tag("label", tag("input", type="checkbox", name="tidy", checked=True), say("pad_tidy")),
        tag("small", say("pad_keys"), aria_hidden="true"),
        cls="nn-pad-tools nn-pad-control",
    )


def _hidden(scene: Scene, row: Row | None) -> Content:
    say, layers, groups = scene.say, scene.spec.network.layers[:-1], list[Html | None]()
    for n, layer in enumerate(layers):
        levels = _levels(layer, row.trace.a[n][0]) if row else np.zeros(len(layer.theta))
        units = (tag("i", style=_filled(level)) for level in levels[:_MAX_UNITS])
        label = say("pad_units", layer=n + 2, n=len(levels))
        groups.append(tag("div", units, cls="nn-pad-units", role="img", aria_label=label))
        groups.append(scene.left_out(len(levels) - _MAX_UNITS))
    return _stage("hidden", say("pad_hidden"), groups) if groups else None


def _outputs(scene: Scene, row: Row | None) -> Html:
    say, layer, names = scene.say, scene.spec.network.layers[-1], scene.names[-1]
    bars = []
    for i, level in enumerate(_levels(layer, row.trace.a[-1][0]) if row else np.zeros(len(names))):
        value = tag("dd", tag("i"), tag("span", a_text(row.trace, -1, i, 2, digits=3) if row else ""))
        bars.append(tag("div", tag("dt", names[i].html()), value, style=_filled(level)))
    answer = None
    if scene.spec.classes:
        answer = _stage("answer", say("pad_answer"), tag("strong", scene.words.winners(row) if row else "?"))
    return join(_stage("outputs", say("pad_outputs"), tag("dl", bars)), answer)


def _examples(scene: Scene, examples: list[tuple[Row, Array]]) -> Html | None:
    say = scene.say
    buttons = [
        tag("button", raster.inked(picture, say("picture_of", name=label_of(scene, row))), type="button")
        for row, picture in examples
    ]
    return _stage("examples nn-pad-control", say("pad_examples"), tag("div", buttons)) if buttons else None


def _levels(layer: Layer, a: Array) -> Array:
    """How full to draw each unit. Where the activation has no end, the furthest unit stands in for it."""
    low, high = layer.activation.limits
    low, high = low if np.isfinite(low) else min(a.min(), 0), high if np.isfinite(high) else max(a.max(), 0)
    return np.asarray(np.nan_to_num((a - low) / ((high - low) or 1)))


def _filled(level: float) -> str:
    return f"--level: {level:.2f}"


def _stage(name: str, title: str, content: Content) -> Html:
    return tag("div", tag("p", title), content, cls=f"nn-pad-{name}")


def _paper(picture: Array) -> Html:
    return tag("div", raster.inked(picture), tag("canvas", aria_hidden="true"), cls="nn-pad-paper")
