"""The plot under a page's table that shows where a unit goes against its claimed trend."""

import numpy as np

from nnspec.claims.claim import Result
from nnspec.claims.evidence import Monotone
from nnspec.engine.activations import Array
from nnspec.present.markup import Html, note, tag
from nnspec.proofs.range_words import pair_texts, raised_input
from nnspec.site.views import map_marks
from nnspec.site.views.axes import Plane
from nnspec.site.views.scene import Scene

_CURVE_POINTS = 200
_MARK_RADIUS = 6
# The plot reaches this many times the pair's distance to each side of it.
# A narrow dip would vanish in a plot of the whole range.
_REACH = 4


def plot(scene: Scene, result: Result) -> Html | None:
    """The unit's curve through the pair of inputs that refutes a trend, if there is such a pair."""
    box = result.evidence
    if not isinstance(box, Monotone) or len(box.rows) != 2:
        return None
    raised = raised_input(box)
    pair = [row.input[raised] for row in box.rows]
    points = _curve(scene, box, raised)
    plane = Plane.around(points, margin=0.08)
    path = "M" + " ".join(f"{plane.x(x):.1f} {plane.y(y):.1f}" for x, y in points)
    marks = [
        map_marks.point("counterexample", *plane.at(point), _MARK_RADIUS)
        for point in points
        if point[0] in pair
    ]
    texts = pair_texts(scene.words, box)
    label = scene.say("pair_in_words", **texts)
    axis_names = (texts["name"], texts["unit"])
    svg = plane.plot(tag("path", d=path, cls="nn-border"), marks, names=axis_names, label=label)
    return tag("div", svg, note(label), cls="nn-plot")


def _curve(scene: Scene, box: Monotone, raised: int) -> Array:
    """Rows of the raised input and the unit's value. The other inputs stay as in the pair."""
    assert scene.spec.model
    first, second = (row.input[raised] for row in box.rows)
    room = _REACH * (second - first)
    start = max(box.low[raised], first - room)
    end = min(box.high[raised], second + room)
    across = np.union1d(np.linspace(start, end, _CURVE_POINTS), [first, second])
    x = np.tile(box.rows[0].input, (len(across), 1))
    x[:, raised] = across
    values = scene.spec.model.trace(x).a[box.unit.layer][:, box.unit.position]
    points: Array = np.column_stack([across, values])[np.isfinite(values)]
    return points
