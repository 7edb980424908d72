"""The `samples`, `mistakes` and `features` views, for networks whose inputs are a picture."""

from itertools import chain, zip_longest
from math import isqrt

import numpy as np

from nnspec.claims.claim import Row
from nnspec.engine.activations import Array
from nnspec.present.markup import Content, Html, join, note, tag
from nnspec.site.views import raster
from nnspec.site.views.lines import Line
from nnspec.site.views.rows import expected_text, winners
from nnspec.site.views.scene import Scene

_SAMPLES = 20
_MAX_FEATURES = 64
_WEIGHT_COLOURS = raster.diverging(255)


def samples(scene: Scene) -> Html:
    rows = scene.rows(scene.data("samples")[0].claim)
    by_class: dict[str, list[Row]] = {name: [] for name in ("", *scene.spec.classes)}
    for row in rows:
        wins = Line([row]).wins
        by_class[wins.names[0] if wins else ""].append(row)
    # One of each class in turn, since files are often sorted by class.
    chosen = [row for row in chain.from_iterable(zip_longest(*by_class.values())) if row][:_SAMPLES]
    captions = [", ".join(expected_text(e, scene.say) for e in row.expected[-3:]) for row in chosen]
    return _album(scene, chosen, rows, [(text, text) for text in captions], "nn-small")


def mistakes(scene: Scene) -> Html:
    say, result = scene.say, scene.data("mistakes")[0]
    _shape(scene)
    if not result.rows:
        return note(say("no_mistakes"))
    captions: list[tuple[Content, str]] = []
    for row in result.rows:
        line, where = Line([row]), say("row_number", n=row.number or 0)
        text = where
        if line.wins and line.missed(line.wins):
            text = say("mistaken", expected=expected_text(line.wins, say), got=winners(line, line.wins))
        captions.append(([text, tag("small", where) if text != where else None], text))
    album = _album(scene, list(result.rows), [*result.rows], captions, "nn-large")
    more = result.wrong > len(result.rows)
    return join(album, note(say("some_mistakes", n=len(result.rows), total=result.wrong)) if more else None)


def features(scene: Scene) -> Html:
    say, weight = scene.say, scene.spec.network.layers[0].weight
    tiles = []
    for name, row in zip(scene.names[1], weight[:_MAX_FEATURES], strict=False):
        shades = raster.shades(_folded(scene, row) / (np.abs(row).max() or 1))
        tiles.append(
            _tile(raster.png(shades, _WEIGHT_COLOURS), say("weights_of", name=str(name)), name.html())
        )
    ramp = tag("span", say("negative"), tag("i", cls="nn-ramp"), say("positive"))
    left_out = len(weight) - _MAX_FEATURES
    return join(
        tag("div", tiles, cls="nn-album"),
        tag("p", ramp, cls="nn-legend"),
        note(say("units_left_out", n=left_out)) if left_out > 0 else None,
    )


def _album(
    scene: Scene, rows: list[Row], scale: list[Row], captions: list[tuple[Content, str]], size: str
) -> Html:
    """The least value in `scale` is blank paper, and the greatest is solid ink."""
    low, high = min(row.input.min() for row in scale), max(row.input.max() for row in scale)
    tiles = []
    for row, (caption, spoken) in zip(rows, captions, strict=True):
        ink = np.rint(255 * ((_folded(scene, row.input) - low) / (high - low or 1)))
        tiles.append(_tile(raster.png(ink, raster.INK), scene.say("picture_of", name=spoken), caption))
    return tag("div", tiles, cls=f"nn-album nn-ink {size}")


def _tile(url: str, alt: str, caption: Content) -> Html:
    return tag("div", tag("span", tag("img", src=url, alt=alt)), tag("p", caption))


def _folded(scene: Scene, values: Array) -> Array:
    return values.reshape(_shape(scene), order="C" if scene.request.order == "rows" else "F")


def _shape(scene: Scene) -> tuple[int, int]:
    inputs, given = len(scene.spec.inputs), scene.request.picture
    height, width = given or (isqrt(inputs), isqrt(inputs))
    if height * width != inputs:
        cause = f"{height}x{width} is {height * width:,} pixels" if given else "they make no square"
        remedy = "give the height and the width, as in picture: 8x8"
        raise scene.request.error("picture", f"the network has {inputs:,} inputs, but {cause}; {remedy}")
    return height, width
