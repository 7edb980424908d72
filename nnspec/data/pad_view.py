"""The `pad` view: the reader draws a picture, and sees what each layer makes of it.

What is written here shows one example, and is all that a printed page gets. site/assets/pad.js
brings it to life.
"""

from typing import Any, NamedTuple

import numpy as np

from nnspec.claims.evidence import Row
from nnspec.data.habits import Habits, label_of, pictures_of, rows_by_kind
from nnspec.data.picture_views import shape
from nnspec.engine.activations import Array
from nnspec.engine.layer import Layer, count_weights
from nnspec.present.markup import Content, Html, for_script, note, tag
from nnspec.present.numbers import a_text
from nnspec.site.views import raster
from nnspec.site.views.export import layer_data
from nnspec.site.views.scene import Scene

MAX_WEIGHTS = 1_000_000
_MAX_EXAMPLES = 10
_MAX_UNITS = 64


class _Example(NamedTuple):
    row: Row
    picture: Array  # 0 for paper, and 1 for ink


def pad(scene: Scene) -> Html:
    say = scene.say
    height, width = shape(scene)
    weights = count_weights(scene.spec.network.layers)
    if weights > MAX_WEIGHTS:
        cause = f"a page takes {MAX_WEIGHTS:,} weights at most, and it has {weights:,}"
        raise scene.refuse("pad", f"{cause}; try samples")

    habits = scene.digest
    assert isinstance(habits, Habits)
    kinds = rows_by_kind(scene)[:_MAX_EXAMPLES]
    examples = [_most_typical(scene, rows, habits) for rows in kinds]
    # The pad opens with the first example, or else blank.
    row = examples[0].row if examples else None
    picture = examples[0].picture if examples else np.zeros((height, width))
    longest_class = max(map(len, scene.words.classes), default=1)
    return tag(
        "nn-pad",
        _sheet(scene, picture),
        _tools(scene),
        _stage("input", say("pad_input", height=height, width=width), _paper(picture)),
        _hidden(scene, row),
        _outputs(scene, row),
        _answer(scene, row),
        _examples(scene, examples),
        tag("noscript", note(say("pad_needs_script"))),
        tag("span", cls="nn-unseen", role="status"),
        role="group",
        aria_label=say("pad_of", title=scene.title),
        style=f"--nn-shape: {width} / {height}; --nn-letters: {longest_class}",
        data_model=for_script(_script_data(scene, habits, examples)),
    )


def _script_data(scene: Scene, habits: Habits, examples: list[_Example]) -> dict[str, Any]:
    height, width = shape(scene)
    return {
        "layers": [layer_data(layer) for layer in scene.spec.network.layers],
        "classes": scene.words.classes,
        "width": width,
        "height": height,
        "byColumns": scene.request.order == "columns",
        "paper": habits.paper,
        "ink": habits.ink,
        "usual": habits.usual,
        "examples": [example.picture.ravel().tolist() for example in examples],
        "readAs": scene.say.template("read_as"),
    }


def _most_typical(scene: Scene, rows: list[Row], habits: Habits) -> _Example:
    """The row whose picture is nearest to the mean of them all."""
    pictures = habits.levels(pictures_of(scene, rows))
    distances = np.square(pictures - pictures.mean(axis=0)).sum(axis=(1, 2))
    nearest = int(distances.argmin())
    return _Example(rows[nearest], pictures[nearest])


def _sheet(scene: Scene, picture: Array) -> Html:
    """Where the reader draws."""
    say = scene.say
    spoken = f"{say('pad_draw')}. {say('pad_keys')}"
    canvas = tag("canvas", tabindex=0, role="application", aria_label=spoken)
    invitation = tag("b", say("pad_draw"), cls="nn-pad-control", aria_hidden="true")
    cursor = tag("i")  # for those who draw with the keys
    sheet = tag("div", raster.inked(picture), canvas, invitation, cursor, cls="nn-pad-paper")
    return _stage("sheet", say("pad_picture"), sheet)


def _tools(scene: Scene) -> Html:
    say = scene.say
    # A test picture turns it off. With autocomplete, Back would bring that state back alone.
    tidy = tag("input", type="checkbox", name="tidy", checked=True, autocomplete="off")
    return tag(
        "div",
        tag("button", say("pad_clear"), type="button", name="clear"),
        tag("button", say("pad_eraser"), type="button", name="eraser", aria_pressed="false"),
        tag("label", tidy, say("pad_tidy")),
        tag("small", say("pad_keys"), aria_hidden="true"),
        cls="nn-pad-tools nn-pad-control",
    )


def _hidden(scene: Scene, row: Row | None) -> Content:
    say = scene.say
    groups: list[Html | None] = []
    for j, layer in enumerate(scene.spec.network.layers[:-1]):
        levels = _levels(layer, row.trace.a[j][0]) if row else np.zeros(layer.units)
        units = [tag("i", style=_filled(level)) for level in levels[:_MAX_UNITS]]
        label = say("pad_units", layer=j + 2, n=layer.units)  # the inputs are layer 1
        groups.append(tag("div", units, cls="nn-pad-units", role="img", aria_label=label))
        groups.append(scene.left_out(layer.units - _MAX_UNITS))
    if not groups:
        return None
    return _stage("hidden", say("pad_hidden"), groups)


def _outputs(scene: Scene, row: Row | None) -> Html:
    layer = scene.spec.network.layers[-1]
    levels = _levels(layer, row.trace.a[-1][0]) if row else np.zeros(layer.units)
    bars = []
    for i, name in enumerate(scene.names[-1]):
        text = a_text(row.trace, layer=-1, unit=i, places=2, digits=3) if row else ""
        value = tag("dd", tag("i"), tag("span", text))
        bars.append(tag("div", tag("dt", name.html()), value, style=_filled(levels[i])))
    return _stage("outputs", scene.say("pad_outputs"), tag("dl", bars))


def _answer(scene: Scene, row: Row | None) -> Html | None:
    if not scene.spec.classes:
        return None
    winners = scene.words.winners(row) if row else "?"
    return _stage("answer", scene.say("pad_answer"), tag("strong", winners))


def _examples(scene: Scene, examples: list[_Example]) -> Html | None:
    if not examples:
        return None
    say = scene.say
    buttons = []
    for row, picture in examples:
        alt = say("picture_of", name=label_of(scene, row))
        buttons.append(tag("button", raster.inked(picture, alt), type="button"))
    return _stage("examples nn-pad-control", say("pad_examples"), tag("div", buttons))


def _levels(layer: Layer, a: Array) -> Array:
    """How full to draw each unit. Where the activation has no end, the furthest unit is the end."""
    low, high = layer.activation.limits
    if not np.isfinite(low):
        low = min(a.min(), 0)
    if not np.isfinite(high):
        high = max(a.max(), 0)
    span = (high - low) or 1
    return np.asarray(np.nan_to_num((a - low) / span))


def _filled(level: float) -> str:
    return f"--level: {level:.2f}"


def _stage(name: str, title: str, content: Content) -> Html:
    return tag("div", tag("p", title), content, cls=f"nn-pad-{name}")


def _paper(picture: Array) -> Html:
    return tag("div", raster.inked(picture), tag("canvas", aria_hidden="true"), cls="nn-pad-paper")
