"""The `scores` view: how a network does on each of its data files."""

from collections.abc import Iterator, Sequence

import numpy as np

from nnspec.claims.claim import Result
from nnspec.claims.evidence import Robustness, Row, Scores
from nnspec.data import picture_views
from nnspec.data.confusion import confusion
from nnspec.data.data_claims import Withheld, origin_of
from nnspec.data.score_words import (
    Score,
    judges_rows,
    noise_text,
    rows_by_verdict,
    scores_of,
    table_of_data,
)
from nnspec.present.lines import Line
from nnspec.present.markup import Content, Html, caption, join, legend, note, tag
from nnspec.present.table import table_of_rows
from nnspec.present.table_html import badge
from nnspec.site.views import map_marks
from nnspec.site.views.axes import SIDE, Plane
from nnspec.site.views.scene import Scene
from nnspec.site.views.verdicts import summary

_MAX_PLOTS = 4
_MAX_DOTS = 500


def scores(scene: Scene) -> Html:
    return join(tag("section", _section(scene, result)) for result in scene.data("scores"))


def _section(scene: Scene, result: Result) -> Iterator[Content]:
    say, evidence = scene.say, result.evidence
    yield tag("p", summary(result, [], say), cls="nn-claims")
    cards = [_scored(score) for score in scores_of(evidence, scene.words)]
    match evidence:
        case Scores():
            counts = {"mistakes": result.wrong} if judges_rows(evidence) else {"count": result.total}
            yield tag("dl", cards, (_card(say(key), f"{n:,}") for key, n in counts.items()))
            origin = origin_of(result.claim)
            agrees = origin and origin.has_reference
            yield confusion(evidence, scene.words, "reference_class" if agrees else "true_class")
            if evidence.outputs and scene.sampled(result).total:
                yield _error_plots(scene, result, evidence)
            yield _worst_rows(scene, result, evidence)
            listed = len(result.rows) + len(_private_numbers(result))
            if judges_rows(evidence) and result.wrong > listed:
                yield note(say("some_mistakes", n=listed, total=result.wrong))
        case Robustness():
            cards.append(_card(say("noise"), noise_text(evidence)))
            counts = {key: n for key, n in rows_by_verdict(evidence).items() if key != "proved"}
            if evidence.wrong_already:
                counts["wrong_already"] = evidence.wrong_already
            yield tag("dl", cards, (_card(say(key), f"{n:,}") for key, n in counts.items()))
            yield _refuted_rows(scene, result, evidence)


def _refuted_rows(scene: Scene, result: Result, evidence: Robustness) -> Iterator[Content]:
    """The most fragile rows, and then those that are wrong without noise."""
    if evidence.rows and picture_views.has_pictures(scene):
        yield picture_views.refuted(scene, evidence)
    elif evidence.rows:
        pairs = [row for change in evidence.changes for row in change]
        yield _table(scene, "smallest_changes", pairs)
        yield _table(scene, "wrong_already_rows", evidence.wrong_rows)
    else:
        fragile = [n for n in _private_numbers(result) if n not in evidence.wrong_numbers]
        yield _numbers(scene, "fragile_rows", fragile)
        yield _numbers(scene, "wrong_already_rows", evidence.wrong_numbers)


def _scored(score: Score) -> Html:
    state = "undecided" if score.holds is None else "pass" if score.holds else "fail"
    counts = tag("small", score.counts) if score.counts else None
    return _card(score.name, [score.value, counts, tag("small", badge(state, score.claimed))])


def _card(name: str, value: Content) -> Html:
    return tag("div", tag("dt", name), tag("dd", value))


def _worst_rows(scene: Scene, result: Result, evidence: Scores) -> Content:
    if not evidence.rows:
        return _numbers(scene, "worst_rows", _private_numbers(result))
    table = table_of_data(scene.words, evidence, evidence.rows)
    return caption(scene.say("worst_rows")), scene.html(table)


def _table(scene: Scene, title: str, rows: Sequence[Row]) -> Content:
    if not rows:
        return None
    table = table_of_rows(scene.words, [Line([row]) for row in rows])
    return caption(scene.say(title)), scene.html(table)


def _numbers(scene: Scene, title: str, numbers: Sequence[int]) -> Content:
    if not numbers:
        return None
    text = scene.say("comma").join(map(str, numbers))
    return caption(scene.say(title)), note(scene.say("private_rows", rows=text))


def _private_numbers(result: Result) -> tuple[int, ...]:
    return result.claim.worst_rows if isinstance(result.claim, Withheld) else ()


def _error_plots(scene: Scene, result: Result, evidence: Scores) -> Html:
    say, sample, outputs = scene.say, scene.sampled(result), len(evidence.outputs)
    rows = sample.wrong_first(_MAX_DOTS, _MAX_DOTS // 2)
    is_all = len(rows) == result.total
    lines = [Line([row]) for row in (rows if is_all else [*rows, *result.rows]) if row.trace.finite[0]]
    margins = [[e.margin(line.row.trace)[0] for e in line.values] for line in lines]
    worst = sorted(np.min(margins, axis=0).argsort(kind="stable")[:_MAX_PLOTS]) if lines else []
    plots = [_error_plot(scene, lines, position, judges_rows(evidence)) for position in worst]
    keys = [map_marks.key("above", say("right")), map_marks.key("wrong", say("wrong"))]
    return join(
        tag("div", plots, cls="nn-maps"),
        legend(keys) if judges_rows(evidence) else None,
        None if is_all else note(say("plotted_rows", n=len(rows), total=result.total)),
        note(say("worst_outputs", n=len(worst), total=outputs)) if 0 < len(worst) < outputs else None,
    )


def _error_plot(scene: Scene, lines: list[Line], position: int, marks_wrong: bool) -> Html:
    say, name = scene.say, scene.names[-1][position]
    pairs = [(line, line.values[position]) for line in lines]
    points = [(e.nominal, e.got(line.row.trace, 0) - e.nominal) for line, e in pairs]
    # The mirror images put zero in the middle.
    plane = Plane.around(np.vstack([points, np.multiply(points, [1, -1])]), margin=0.08)
    dots = [
        map_marks.cross(x, y, 2.4) if marks_wrong and line.missed(e) else map_marks.dot(x, y)
        for (x, y), (line, e) in zip(map(plane.at, points), pairs, strict=True)
    ]
    zero = tag("path", d=f"M0 {plane.y(0):.1f}H{SIDE}", cls="nn-frame")
    label = say("errors_in_words", unit=str(name), n=len(lines))
    svg = plane.plot(zero, dots, names=(say("expected"), say("difference")), label=label)
    return tag("div", tag("p", name.html()), svg, cls="nn-plot")
