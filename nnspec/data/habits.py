"""What a spec's pictures usually look like, which the pad needs even where they are private."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from nnspec.claims.evidence import Row
from nnspec.data.picture_views import folded, last_expected
from nnspec.engine.activations import Array
from nnspec.present.lines import Line
from nnspec.site.views.scene import Scene

_FAINT = 0.25  # a lower level is not counted as ink, as in pad/prepare.js
_BRIGHT_BORDER = 0.85  # borders this far up the scale mean dark ink on bright paper
_PIXELS = (1, 2)  # the axes of one picture, in a stack of them
_PRIVATE_DIGITS = 3  # enough for the usual scales: 1, 16 and 255


class Habits(NamedTuple):
    """The values of blank paper and of full ink, and the `usual` interval of each measure."""

    paper: float
    ink: float
    usual: dict[str, tuple[float, float]]

    def levels(self, pictures: Array) -> Array:
        """0 for paper, and 1 for ink."""
        return (pictures - self.paper) / (self.ink - self.paper)


def habits_of(whole: Scene, with_rows: bool) -> Habits:
    """The pad's digest. `whole` has every row."""
    pictures = [pictures_of(whole, rows) for rows in rows_by_kind(whole)]
    paper, ink = _paper_and_ink(whole, pictures, exact=with_rows)
    scale = Habits(paper, ink, usual={})
    levels = [scale.levels(kind) for kind in pictures]
    return Habits(paper, ink, usual(levels))


def rows_by_kind(scene: Scene) -> list[list[Row]]:
    """The rows of the first data claim, or else the cases, by what is expected of them."""
    scene.require_sound_files("pad")
    if scene.data_results:
        sample = scene.sampled(scene.data_results[0])
        rows = sample.right + sample.wrong
    else:
        rows = [line.row for line in scene.lines]
    kinds: dict[tuple[int, str], list[Row]] = defaultdict(list)
    for row in rows:
        kind = (Line([row]).class_position, label_of(scene, row))
        kinds[kind].append(row)
    return [kinds[key] for key in sorted(kinds)]


def pictures_of(scene: Scene, rows: list[Row]) -> Array:
    return np.array([folded(scene, row.input) for row in rows])


def label_of(scene: Scene, row: Row) -> str:
    """What is expected of a row: its class if it has one, or else its values."""
    wins = Line([row]).wins
    if wins:
        return scene.words.expected(wins)
    return ", ".join(map(scene.words.expected, last_expected(row)))


def usual(pictures: list[Array]) -> dict[str, tuple[float, float]]:
    """For each measure, the interval that holds the typical picture of every kind.

    The script brings a drawing within these. So it centres digits, but it leaves alone whatever
    tells one kind from another.
    """
    medians: dict[str, list[float]] = defaultdict(list)
    for kind in pictures:
        with_ink = kind[kind.max(axis=_PIXELS) >= _FAINT]
        if len(with_ink):
            for name, values in measures(with_ink).items():
                medians[name].append(float(np.median(values)))
    return {name: (min(values), max(values)) for name, values in medians.items()}


def measures(pictures: Array) -> dict[str, Array]:
    """How much ink each picture has, how thick its strokes are, and its place, size and slant."""
    _, height, width = pictures.shape
    rows, columns = np.indices((height, width))
    across = (columns + 0.5) / width  # the centre of each pixel, from 0 to 1
    down = (rows + 0.5) / height
    ink = pictures.sum(axis=_PIXELS)
    shares = pictures / ink[:, None, None]

    def mean(values: Array) -> Array:
        """Over the ink of each picture."""
        return np.asarray((shares * values).sum(axis=_PIXELS))

    x = mean(across)
    y = mean(down)
    # A pixel is a square and not a point, which adds a twelfth of its side squared to a variance.
    x_variance = mean(across * across) - x * x + 1 / 12 / width**2
    y_variance = mean(down * down) - y * y + 1 / 12 / height**2
    covariance = mean(across * down) - x * y

    row_has_ink = pictures.max(axis=2) >= _FAINT
    blank_above = row_has_ink.argmax(axis=1)
    blank_below = row_has_ink[:, ::-1].argmax(axis=1)
    outline = _rises(pictures, axis=1) + _rises(pictures, axis=2)
    return {
        "ink": pictures.mean(axis=_PIXELS),
        "stroke": ink / outline,
        "top": blank_above / height,
        "tall": 1 - (blank_above + blank_below) / height,
        "x": x,
        "y": y,
        "wide": np.sqrt(x_variance - covariance**2 / y_variance),  # once it is set upright
        "slant": covariance / y_variance,
    }


def _rises(pictures: Array, axis: int) -> Array:
    """The length of the edges at which ink begins, going along this axis."""
    steps = np.diff(pictures, axis=axis, prepend=0)
    return np.asarray(steps.clip(min=0).sum(axis=_PIXELS))


def _paper_and_ink(scene: Scene, pictures: list[Array], exact: bool) -> tuple[float, float]:
    """The two ends of the pixels' values. Paper is the lower, unless the borders are bright."""
    every = np.concatenate(pictures) if pictures else np.zeros((1, 1, 1))
    low = float(every.min())
    high = float(every.max())
    if not exact:  # each is the value of some private cell
        low = float(f"{low:.{_PRIVATE_DIGITS}g}")
        high = float(f"{high:.{_PRIVATE_DIGITS}g}")
    if low == high:
        reason = "it needs some pictures to learn what ink is; add 'data' or 'cases'"
        raise scene.refuse("pad", reason)

    edges = [every[:, 0], every[:, -1], every[:, :, 0], every[:, :, -1]]
    border = np.hstack(edges).mean()
    if border - low > _BRIGHT_BORDER * (high - low):
        return high, low
    return low, high
