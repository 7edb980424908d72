"""The `samples`, `mistakes` and `features` views, for networks whose inputs are a picture."""

from collections import defaultdict
from itertools import chain, zip_longest
from math import isqrt

import numpy as np

from nnspec.claims.evidence import Robustness, Row
from nnspec.engine.activations import Array
from nnspec.present.lines import Line
from nnspec.present.markup import Content, Html, join, note, tag
from nnspec.present.numbers import figure
from nnspec.present.scores import smallest_changes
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
        wins = Line([row]).wins
        by_class[int(wins.listed.argmax()) if wins else 0].append(row)
    turns = zip_longest(*(by_class[position] for position in sorted(by_class)))
    in_turn = [row for row in chain.from_iterable(turns) if row]
    rows = sample._replace(right=in_turn).wrong_first(_SAMPLES, _WRONG_SAMPLES)
    scale, tiles = np.array([row.input for row in sample.right + sample.wrong]), []
    for row in rows:
        text = ", ".join(map(scene.words.expected, row.expected[-3:]))
        got = say("read_as", got=scene.words.winners(row)) if Line([row]).wins else say("wrong")
        mistake = None if row.holds else tag("small", got, data_missed=True)
        tiles.append(_tile(_inked(scene, row.input, scale), say("picture_of", name=text), [text, mistake]))
    return join(tag("div", tiles, cls="nn-album nn-small"), sample.note(rows, say))


def mistakes(scene: Scene) -> Html:
    say, result = scene.say, scene.data("mistakes")[0]
    shape(scene)
    if not result.rows:
        return note(say("no_mistakes"))
    if isinstance(result.evidence, Robustness):
        return changes(scene, result.evidence)
    scale, tiles = np.array([row.input for row in result.rows]), []
    for row in result.rows:
        line, text = Line([row]), say("row_number", n=row.number or 0)
        caption: Content = text
        if line.wins and line.missed(line.wins):
            where = tag("small", text)
            text = say("mistaken", expected=scene.words.expected(line.wins), got=scene.words.winners(row))
            caption = [text, where]
        tiles.append(_tile(_inked(scene, row.input, scale), say("picture_of", name=text), caption))
    more = note(say("some_mistakes", n=len(tiles), total=result.wrong)) if result.wrong > len(tiles) else None
    return join(tag("div", tiles, cls="nn-album nn-large"), more)


def changes(scene: Scene, evidence: Robustness) -> Html:
    """Each picture, the change that fools the network, and the picture so changed."""
    say, albums = scene.say, []

    def answer(row: Row) -> str:
        got = (scene.words.got(expectation, row) for expectation in row.expected[-3:])
        return say("read_as", got=say("comma").join(got))

    for original, changed, distance in smallest_changes(evidence)[:_MAX_CHANGES]:
        scale, where = np.array([original.input, changed.input]), say("row_number", n=original.number or 0)
        size = say("change_size", size=figure(distance, 3))
        tiles = [
            _tile(_inked(scene, original.input, scale), where, [where, tag("small", answer(original))]),
            _tile(
                _signed(scene, changed.input - original.input),
                say("change"),
                [say("change"), tag("small", size)],
            ),
            _tile(
                _inked(scene, changed.input, scale),
                say("changed"),
                [say("changed"), tag("small", answer(changed), data_missed=True)],
            ),
        ]
        albums.append(tag("div", tiles, cls="nn-album nn-change"))
    ramp = tag("span", say("lowered"), tag("i", cls="nn-ramp"), say("raised"))
    return join(tag("div", albums, cls="nn-maps"), tag("p", ramp, cls="nn-legend"))


def features(scene: Scene) -> Html:
    say, weight = scene.say, scene.spec.network.layers[0].weight
    tiles = [
        _tile(_signed(scene, row), say("weights_of", name=str(name)), name.html())
        for name, row in zip(scene.names[1], weight[:_MAX_FEATURES], strict=False)
    ]
    ramp = tag("span", say("negative"), tag("i", cls="nn-ramp"), say("positive"))
    left_out = len(weight) - _MAX_FEATURES
    return join(
        tag("div", tiles, cls="nn-album"),
        tag("p", ramp, cls="nn-legend"),
        note(say("units_left_out", n=left_out)) if left_out > 0 else None,
    )


def has_pictures(scene: Scene) -> bool:
    """Whether the fence says so, or the inputs are many and make a square."""
    inputs = len(scene.spec.inputs)
    return bool(scene.request.picture) or (inputs >= _LEAST_PIXELS and isqrt(inputs) ** 2 == inputs)


def _inked(scene: Scene, values: Array, scale: Array) -> tuple[str, str]:
    """The least value in `scale` is blank paper, and the greatest is solid ink."""
    ink = np.rint(255 * ((folded(scene, values) - scale.min()) / (np.ptp(scale) or 1)))
    return raster.png(ink, raster.INK), "nn-ink"


def _signed(scene: Scene, values: Array) -> tuple[str, str]:
    return raster.png(
        raster.shades(folded(scene, values) / (np.abs(values).max() or 1)), _SIGNED
    ), "nn-signed"


def _tile(picture: tuple[str, str], alt: str, caption: Content) -> Html:
    url, cls = picture
    return tag("div", tag("span", tag("img", src=url, alt=alt, cls=cls)), tag("p", caption))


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
