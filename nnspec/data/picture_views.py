"""The `samples`, `mistakes` and `features` views, for networks whose inputs are a picture."""

from collections import defaultdict
from itertools import chain, zip_longest
from math import isqrt

import numpy as np

from nnspec.claims.evidence import Change, Robustness, Row
from nnspec.claims.expectations import Expectation
from nnspec.engine.activations import Array
from nnspec.present.lines import Line
from nnspec.present.markup import Content, Html, caption, join, legend, note, ramp, tag
from nnspec.present.numbers import figure
from nnspec.site.views import raster
from nnspec.site.views.scene import Scene

_SAMPLES = 20
_WRONG_SAMPLES = 4
_MAX_CHANGES = 4
_MAX_FEATURES = 64
_MAX_IN_CAPTION = 3  # expected values
_LEAST_PIXELS = 16  # 4 or 9 inputs make a square too, but are seldom a picture
_SIGNED = raster.diverging(opacity=255)


def samples(scene: Scene) -> Html:
    sample = scene.sampled(scene.data("samples")[0])
    mixed = sample._replace(right=_classes_in_turn(sample.right))
    rows = mixed.wrong_first(_SAMPLES, _WRONG_SAMPLES)
    scale = np.array([row.input for row in sample.right + sample.wrong])
    tiles = [_sample(scene, row, scale) for row in rows]
    return join(tag("div", tiles, cls="nn-album nn-small"), sample.note(rows, scene.say))


def _classes_in_turn(rows: list[Row]) -> list[Row]:
    """One row of each class, then a second of each, and so on."""
    by_class: dict[int, list[Row]] = defaultdict(list)
    for row in rows:
        by_class[Line([row]).class_position].append(row)
    turns = zip_longest(*(by_class[position] for position in sorted(by_class)))
    return [row for row in chain.from_iterable(turns) if row is not None]


def _sample(scene: Scene, row: Row, scale: Array) -> Html:
    say = scene.say
    text = ", ".join(map(scene.words.expected, last_expected(row)))
    mistake = None
    if not row.holds:
        got = say("read_as", got=scene.words.winners(row)) if Line([row]).wins else say("wrong")
        mistake = tag("small", got, data_missed=True)
    picture = _inked(scene, row, scale, alt=say("picture_of", name=text))
    return _tile(picture, text, mistake)


def mistakes(scene: Scene) -> Html:
    say = scene.say
    result = scene.data("mistakes")[0]
    shape(scene)  # refuses inputs that make no picture, even if there is no mistake to draw
    if not result.rows:
        return note(say("no_mistakes"))
    if isinstance(result.evidence, Robustness):
        return refuted(scene, result.evidence)
    shown = len(result.rows)
    more = note(say("some_mistakes", n=shown, total=result.wrong)) if result.wrong > shown else None
    return join(_wrong_pictures(scene, result.rows), more)


def _wrong_pictures(scene: Scene, rows: tuple[Row, ...]) -> Html:
    scale = np.array([row.input for row in rows])
    tiles = [_wrong_picture(scene, row, scale) for row in rows]
    return tag("div", tiles, cls="nn-album nn-large")


def _wrong_picture(scene: Scene, row: Row, scale: Array) -> Html:
    """Its caption is the row's number, below the mistake if that is a wrong class."""
    say = scene.say
    line = Line([row])
    where = say("row_number", n=row.number or 0)
    if line.wins and line.missed(line.wins):
        expected = scene.words.expected(line.wins)
        text = say("mistaken", expected=expected, got=scene.words.winners(row))
        below = tag("small", where)
    else:
        text = where
        below = None
    picture = _inked(scene, row, scale, alt=say("picture_of", name=text))
    return _tile(picture, text, below)


def refuted(scene: Scene, evidence: Robustness) -> Html:
    """The most fragile pictures, and then those that are wrong without noise."""
    parts: list[Content] = []
    if evidence.changes:
        parts += [caption(scene.say("smallest_changes")), _changes(scene, evidence.changes)]
    if evidence.wrong_rows:
        pictures = _wrong_pictures(scene, evidence.wrong_rows)
        parts += [caption(scene.say("wrong_already_rows")), pictures]
    return join(parts)


def _changes(scene: Scene, changes: tuple[Change, ...]) -> Html:
    albums = [_change(scene, change) for change in changes[:_MAX_CHANGES]]
    key = legend(ramp(scene.say("lowered"), scene.say("raised")))
    return join(tag("div", albums, cls="nn-maps"), key)


def _change(scene: Scene, change: Change) -> Html:
    """A picture, the change that fools the network, and the picture so changed."""
    say = scene.say
    original, changed = change
    scale = np.array([original.input, changed.input])
    where = say("row_number", n=original.number or 0)
    before = _inked(scene, original, scale, alt=where)
    difference = _signed(scene, changed.input - original.input, alt=say("change"))
    after = _inked(scene, changed, scale, alt=say("changed"))
    size = tag("small", say("change_size", size=figure(change.distance, 3)))
    tiles = [
        _tile(before, where, _answer(scene, original, is_missed=False)),
        _tile(difference, say("change"), size),
        _tile(after, say("changed"), _answer(scene, changed, is_missed=True)),
    ]
    return tag("div", tiles, cls="nn-album nn-change")


def _answer(scene: Scene, row: Row, is_missed: bool) -> Html:
    say = scene.say
    got = [scene.words.got(expectation, row) for expectation in last_expected(row)]
    return tag("small", say("read_as", got=say("comma").join(got)), data_missed=is_missed)


def features(scene: Scene) -> Html:
    """The weights into each unit of the first layer, as a picture."""
    say = scene.say
    weight = scene.spec.network.layers[0].weight
    tiles = []
    for name, row in zip(scene.names[1], weight[:_MAX_FEATURES], strict=False):
        picture = _signed(scene, row, alt=say("weights_of", name=str(name)))
        tiles.append(_tile(picture, name.html()))
    key = legend(ramp(say("negative"), say("positive")))
    return join(tag("div", tiles, cls="nn-album"), key, scene.left_out(len(weight) - _MAX_FEATURES))


def has_pictures(scene: Scene) -> bool:
    """Whether the fence says so, or the inputs are many and make a square."""
    if scene.request.picture:
        return True
    inputs = len(scene.spec.inputs)
    return inputs >= _LEAST_PIXELS and isqrt(inputs) ** 2 == inputs


def last_expected(row: Row) -> tuple[Expectation, ...]:
    """As many of a row's expectations as fit in a caption."""
    return row.expected[-_MAX_IN_CAPTION:]


def _inked(scene: Scene, row: Row, scale: Array, alt: str) -> Html:
    """The least value in `scale` is blank paper, and the greatest is solid ink."""
    span = np.ptp(scale) or 1
    shares = (folded(scene, row.input) - scale.min()) / span
    return raster.inked(shares, alt)


def _signed(scene: Scene, values: Array, alt: str) -> Html:
    """Values above 0 are blue, and those below it orange."""
    largest = np.abs(values).max() or 1
    shades = raster.shades(folded(scene, values) / largest)
    return tag("img", src=raster.png(shades, _SIGNED), alt=alt)


def _tile(picture: Html, *caption: Content) -> Html:
    return tag("div", tag("span", picture), tag("p", caption))


def folded(scene: Scene, values: Array) -> Array:
    """A value for each input, as a picture."""
    by_rows = scene.request.order == "rows"
    return values.reshape(shape(scene), order="C" if by_rows else "F")


def shape(scene: Scene) -> tuple[int, int]:
    """The height and the width of the picture: those of the fence, or else a square's."""
    inputs = len(scene.spec.inputs)
    given = scene.request.picture
    height, width = given or (isqrt(inputs), isqrt(inputs))
    pixels = height * width
    if pixels == inputs:
        return height, width
    cause = f"{height}x{width} is {pixels:,} pixels" if given else "they make no square"
    remedy = "give the height and the width, as in picture: 8x8"
    message = f"the network has {inputs:,} inputs, but {cause}; {remedy}"
    raise scene.request.error("picture", message)
