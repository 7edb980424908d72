"""What a spec's pictures usually look like, which the pad needs even where they are private."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from nnspec.claims.evidence import Row
from nnspec.data.picture_views import folded
from nnspec.engine.activations import Array
from nnspec.present.lines import Line
from nnspec.site.views.scene import Scene

_FAINT = 0.25  # as in pad/prepare.js
_BRIGHT_BORDER = 0.85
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
    scale = Habits(paper, ink, {})
    return scale._replace(usual=usual([scale.levels(kind) for kind in pictures]))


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
        kinds[Line([row]).class_position, label_of(scene, row)].append(row)
    return [kinds[key] for key in sorted(kinds)]


def pictures_of(scene: Scene, rows: list[Row]) -> Array:
    return np.array([folded(scene, row.input) for row in rows])


def label_of(scene: Scene, row: Row) -> str:
    wins = Line([row]).wins
    return ", ".join(map(scene.words.expected, [wins] if wins else row.expected[-3:]))


def usual(pictures: list[Array]) -> dict[str, tuple[float, float]]:
    """For each measure, the interval that holds the typical picture of every kind.

    The script brings a drawing within these. So it centres digits, but leaves alone what tells kinds apart.
    """
    inked = (kind[kind.max(axis=(1, 2)) >= _FAINT] for kind in pictures)
    found = [measures(kind) for kind in inked if len(kind)]
    medians = {name: [float(np.median(kind[name])) for kind in found] for name in found[0]}
    return {name: (min(values), max(values)) for name, values in medians.items()}


def measures(pictures: Array) -> dict[str, Array]:
    """How much ink each picture has, how thick its strokes are, and its place, size and slant."""
    _, height, width = pictures.shape
    v, u = (np.indices((height, width)) + 0.5) / [[[height]], [[width]]]
    shares = pictures / pictures.sum(axis=(1, 2), keepdims=True)
    x, y, xx, xy, yy = ((shares * term).sum(axis=(1, 2)) for term in (u, v, u * u, u * v, v * v))
    # A pixel is a square and not a point, which adds a twelfth of its side squared to each variance.
    xx, xy, yy = xx - x * x + 1 / 12 / width**2, xy - x * y, yy - y * y + 1 / 12 / height**2
    inked = pictures.max(axis=2) >= _FAINT
    above, below = inked.argmax(axis=1), inked[:, ::-1].argmax(axis=1)
    outline = sum(np.diff(pictures, axis=axis, prepend=0).clip(0).sum(axis=(1, 2)) for axis in (1, 2))
    return {
        "ink": pictures.mean(axis=(1, 2)),
        "stroke": pictures.sum(axis=(1, 2)) / outline,
        "top": above / height,
        "tall": 1 - (above + below) / height,
        "x": x,
        "y": y,
        "wide": np.sqrt(xx - xy**2 / yy),
        "slant": xy / yy,
    }


def _paper_and_ink(scene: Scene, pictures: list[Array], exact: bool) -> tuple[float, float]:
    """The two ends of the pixels' values. Paper is the lower, unless the borders are at the higher."""
    every = np.concatenate(pictures or [np.zeros((1, 1, 1))])
    low, high = float(every.min()), float(every.max())
    if not exact:  # each is the value of some cell
        low, high = (float(f"{end:.{_PRIVATE_DIGITS}g}") for end in (low, high))
    if low == high:
        raise scene.refuse("pad", "it needs some pictures to learn what ink is; add 'data' or 'cases'")
    border = np.hstack([every[:, 0], every[:, -1], every[:, :, 0], every[:, :, -1]]).mean()
    return (high, low) if border - low > _BRIGHT_BORDER * (high - low) else (low, high)
