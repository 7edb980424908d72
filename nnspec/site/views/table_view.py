"""The `table` view: cases and truth tables row by row, ranges box by box, and a line for each other claim."""

import numpy as np

from nnspec.claims.evidence import Box, Monotone, OneRow, Remark
from nnspec.data.score_words import sentences
from nnspec.present.lines import lines_of
from nnspec.present.markup import Html, join, note, tag
from nnspec.present.table import on_purpose, table_of_rows
from nnspec.proofs.range_words import pair_texts, raised_input, table_of_ranges
from nnspec.site.views import map_marks
from nnspec.site.views.axes import Plane
from nnspec.site.views.scene import Scene
from nnspec.site.views.verdicts import summary

_CURVE_POINTS = 200


def table(scene: Scene) -> Html:
    say, words = scene.say, scene.words
    lines, complete = lines_of(scene.spec, scene.results)
    ranges = scene.having(Box)
    scored = scene.data_results if "scores" in scene.request.show else []
    others = [
        summary(r, [*r.notes] if isinstance(r.evidence, Remark) else sentences(r.evidence, words), say)
        for r in scene.results
        if not isinstance(r.evidence, OneRow | Box) and r not in scored
    ]
    monotone = (result.evidence for result in ranges if isinstance(result.evidence, Monotone))
    curves = [_curve(scene, box) for box in monotone if len(box.rows) == 2]
    return join(
        scene.html(table_of_rows(words, lines)) if lines else None,
        None if complete else note(say("some_rows", n=len(lines))),
        tag("ul", (tag("li", other) for other in others), cls="nn-claims") if others else None,
        scene.html(table_of_ranges(words, ranges), "ranges_of") if ranges else None,
        tag("div", curves, cls="nn-maps") if curves else None,
        map(note, on_purpose(scene.spec.fails, say)),
    )


def _curve(scene: Scene, box: Monotone) -> Html:
    """The unit along the input that the refuting pair raises, with the other inputs held as in the pair."""
    assert scene.spec.model
    k, unit, texts = raised_input(box), box.unit, pair_texts(scene.words, box)
    first, second = (row.input[k] for row in box.rows)
    # A narrow dip would vanish in a plot of the whole range.
    room = 4 * (second - first)
    across = np.linspace(max(box.low[k], first - room), min(box.high[k], second + room), _CURVE_POINTS)
    across = np.union1d(across, [first, second])
    x = np.tile(box.rows[0].input, (len(across), 1))
    x[:, k] = across
    points = np.column_stack([x[:, k], scene.spec.model.trace(x).a[unit.layer][:, unit.position]])
    points = points[np.isfinite(points[:, 1])]
    plane = Plane.around(points, margin=0.08)
    path = "M" + " ".join(f"{plane.x(x):.1f} {plane.y(y):.1f}" for x, y in points)
    pair = [map_marks.point("counterexample", *plane.at(p), 6) for p in points if p[0] in (first, second)]
    label, names = scene.say("pair_in_words", **texts), (texts["name"], texts["unit"])
    svg = plane.plot(tag("path", d=path, cls="nn-border"), pair, names=names, label=label)
    return tag("div", svg, note(label), cls="nn-plot")
