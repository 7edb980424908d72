"""The `samples`, `mistakes` and `features` views, for networks whose inputs are a picture."""

from collections import defaultdict
from itertools import chain, zip_longest
from math import isqrt

import numpy as np

from nnspec.claims.evidence import Change, Robustness, Row
from nnspec.engine.activations import Array
from nnspec.present.lines import Line
from nnspec.present.markup import Content, Html, caption, join, legend, note, ramp, tag
from nnspec.present.numbers import figure
from nnspec.site.views import raster
from nnspec.site.views.scene import Scene

_SAMPLES, _WRONG_SAMPLES = 20, 4
_MAX_CHANGES = 4
_MAX_FEATURES = 64
_LEAST_PIXELS = 16
_SIGNED = raster.diverging(255)


def samples(scene: Scene) -> Html:
    say, sample = scene.say, scene.sampled(scene.data("samples")[0])
    by_class: dict[int, list[Row]] = defaultdict(list)
    for row in sample.right:
        by_class[Line([row]).class_position].append(row)
    turns = zip_longest(*(by_class[position] for position in sorted(by_class)))
    in_turn = [row for row in chain.from_iterable(turns) if row]
    rows = sample._replace(right=in_turn).wrong_first(_SAMPLES, _WRONG_SAMPLES)
    scale, tiles = np.array([row.input for row in sample.right + sample.wrong]), []
    for row in rows:
        text = ", ".join(map(scene.words.expected, row.expected[-3:]))
        got = say("read_as", got=scene.words.winners(row)) if Line([row]).wins else say("wrong")
        mistake = None if row.holds else tag("small", got, data_missed=True)
        tiles.append(_tile(_inked(scene, row, scale, say("picture_of", name=text)), text, mistake))
    return join(tag("div", tiles, cls="nn-album nn-small"), sample.note(rows, say))


def mistakes(scene: Scene) -> Html:
    say, result = scene.say, scene.data("mistakes")[0]
    shape(scene)
    if not result.rows:
        return note(say("no_mistakes"))
    if isinstance(result.evidence, Robustness):
        return refuted(scene, result.evidence)
    shown = len(result.rows)
    more = note(say("some_mistakes", n=shown, total=result.wrong)) if result.wrong > shown else None
    return join(_wrong_pictures(scene, result.rows), more)


def _wrong_pictures(scene: Scene, rows: tuple[Row, ...]) -> Html:
    say, scale, tiles = scene.say, np.array([row.input for row in rows]), []
    for row in rows:
        line, text, where = Line([row]), say("row_number", n=row.number or 0), None
        if line.wins and line.missed(line.wins):
            where = tag("small", text)
            text = say("mistaken", expected=scene.words.expected(line.wins), got=scene.words.winners(row))
        tiles.append(_tile(_inked(scene, row, scale, say("picture_of", name=text)), text, where))
    return tag("div", tiles, cls="nn-album nn-large")


def refuted(scene: Scene, evidence: Robustness) -> Html:
    """The most fragile pictures, and then those that are wrong without noise."""
    parts: list[Content] = []
    if evidence.changes:
        parts += [caption(scene.say("smallest_changes")), _changes(scene, evidence.changes)]
    if evidence.wrong_rows:
        parts += [caption(scene.say("wrong_already_rows")), _wrong_pictures(scene, evidence.wrong_rows)]
    return join(parts)


def _changes(scene: Scene, changes: tuple[Change, ...]) -> Html:
    """Each picture, the change that fools the network, and the picture so changed."""
    say, albums = scene.say, []

    def answer(row: Row, missed: bool) -> Html:
        got = (scene.words.got(expectation, row) for expectation in row.expected[-3:])
        return tag("small", say("read_as", got=say("comma").join(got)), data_missed=missed)

    for change in changes[:_MAX_CHANGES]:
        original, changed = change
        scale, where = np.array([original.input, changed.input]), say("row_number", n=original.number or 0)
        size = tag("small", say("change_size", size=figure(change.distance, 3)))
        tiles = [
            _tile(_inked(scene, original, scale, where), where, answer(original, False)),
            _tile(_signed(scene, changed.input - original.input, say("change")), say("change"), size),
            _tile(_inked(scene, changed, scale, say("changed")), say("changed"), answer(changed, True)),
        ]
        albums.append(tag("div", tiles, cls="nn-album nn-change"))
    return join(tag("div", albums, cls="nn-maps"), legend(ramp(say("lowered"), say("raised"))))


def features(scene: Scene) -> Html:
    say, weight = scene.say, scene.spec.network.layers[0].weight
    tiles = [
        _tile(_signed(scene, row, say("weights_of", name=str(name))), name.html())
        for name, row in zip(scene.names[1], weight[:_MAX_FEATURES], strict=False)
    ]
    key = legend(ramp(say("negative"), say("positive")))
    return join(tag("div", tiles, cls="nn-album"), key, scene.left_out(len(weight) - _MAX_FEATURES))


def has_pictures(scene: Scene) -> bool:
    """Whether the fence says so, or the inputs are many and make a square."""
    inputs = len(scene.spec.inputs)
    return bool(scene.request.picture) or (inputs >= _LEAST_PIXELS and isqrt(inputs) ** 2 == inputs)


def _inked(scene: Scene, row: Row, scale: Array, alt: str) -> Html:
    """The least value in `scale` is blank paper, and the greatest is solid ink."""
    return raster.inked((folded(scene, row.input) - scale.min()) / (np.ptp(scale) or 1), alt)


def _signed(scene: Scene, values: Array, alt: str) -> Html:
    shades = raster.shades(folded(scene, values) / (np.abs(values).max() or 1))
    return tag("img", src=raster.png(shades, _SIGNED), alt=alt)


def _tile(picture: Html, *caption: Content) -> Html:
    return tag("div", tag("span", picture), tag("p", caption))


def folded(scene: Scene, values: Array) -> Array:
    return values.reshape(shape(scene), order="C" if scene.request.order == "rows" else "F")


def shape(scene: Scene) -> tuple[int, int]:
    inputs, given = len(scene.spec.inputs), scene.request.picture
    height, width = given or (isqrt(inputs), isqrt(inputs))
    if height * width != inputs:
        cause = f"{height}x{width} is {height * width:,} pixels" if given else "they make no square"
        remedy = "give the height and the width, as in picture: 8x8"
        raise scene.request.error("picture", f"the network has {inputs:,} inputs, but {cause}; {remedy}")
    return height, width
