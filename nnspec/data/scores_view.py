"""The `scores` view: how a network does on each of its data files."""

from collections.abc import Iterator, Sequence

import numpy as np

from nnspec.claims.claim import Result
from nnspec.claims.evidence import Robustness, Row, Scores
from nnspec.data import picture_views
from nnspec.data.claim_origin import Withheld, origin_of
from nnspec.data.confusion import confusion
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
_PLOT_MARGIN = 0.08
_STATES = {True: "pass", False: "fail", None: "undecided"}  # by whether a score holds


def scores(scene: Scene) -> Html:
    return join(tag("section", _section(scene, result)) for result in scene.data("scores"))


def _section(scene: Scene, result: Result) -> Iterator[Content]:
    evidence = result.evidence
    yield tag("p", summary(result, [], scene.say), cls="nn-claims")
    if isinstance(evidence, Scores):
        yield _of_rows(scene, result, evidence)
    elif isinstance(evidence, Robustness):
        yield _under_noise(scene, result, evidence)


def _of_rows(scene: Scene, result: Result, evidence: Scores) -> Iterator[Content]:
    say = scene.say
    if judges_rows(evidence):
        counted = _card(say("mistakes"), f"{result.wrong:,}")
    else:
        counted = _card(say("count"), f"{result.total:,}")
    yield tag("dl", _score_cards(scene, result), counted)

    origin = origin_of(result.claim)
    truth = "reference_class" if origin and origin.has_reference else "true_class"
    yield confusion(evidence, scene.words, truth)
    if evidence.outputs and scene.sampled(result).total:
        yield _error_plots(scene, result, evidence)

    yield _worst_rows(scene, result, evidence)
    listed = len(result.rows) + len(_private_numbers(result))
    if judges_rows(evidence) and result.wrong > listed:
        yield note(say("some_mistakes", n=listed, total=result.wrong))


def _under_noise(scene: Scene, result: Result, evidence: Robustness) -> Iterator[Content]:
    say = scene.say
    cards = _score_cards(scene, result)
    cards.append(_card(say("noise"), noise_text(evidence)))
    for verdict, n in rows_by_verdict(evidence).items():
        if verdict != "proved":  # the score itself counts those
            cards.append(_card(say(verdict), f"{n:,}"))
    if evidence.wrong_already:
        cards.append(_card(say("wrong_already"), f"{evidence.wrong_already:,}"))
    yield tag("dl", cards)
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


def _score_cards(scene: Scene, result: Result) -> list[Html]:
    return [_score_card(score) for score in scores_of(result.evidence, scene.words)]


def _score_card(score: Score) -> Html:
    state = _STATES[score.holds]
    counts = tag("small", score.counts) if score.counts else None
    claimed = tag("small", badge(state, score.claimed))
    return _card(score.name, [score.value, counts, claimed])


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
    """The numbers of the worst rows, where the rows themselves are withheld."""
    return result.claim.worst_rows if isinstance(result.claim, Withheld) else ()


def _error_plots(scene: Scene, result: Result, evidence: Scores) -> Html:
    """For each of the worst outputs, its errors against its expected values."""
    say = scene.say
    rows = scene.sampled(result).wrong_first(_MAX_DOTS, _MAX_DOTS // 2)
    is_all = len(rows) == result.total
    plotted = rows if is_all else [*rows, *result.rows]  # a sample may lack the worst rows
    lines = [Line([row]) for row in plotted if row.trace.finite[0]]
    worst = _worst_outputs(lines)
    marks_wrong = judges_rows(evidence)

    plots = [_error_plot(scene, lines, position, marks_wrong) for position in worst]
    parts = [tag("div", plots, cls="nn-maps")]
    if marks_wrong:
        right = map_marks.key("above", say("right"))
        wrong = map_marks.key("wrong", say("wrong"))
        parts.append(legend(right, wrong))
    if not is_all:
        parts.append(note(say("plotted_rows", n=len(rows), total=result.total)))
    if 0 < len(worst) < len(evidence.outputs):
        parts.append(note(say("worst_outputs", n=len(worst), total=len(evidence.outputs))))
    return join(parts)


def _worst_outputs(lines: list[Line]) -> list[int]:
    """The positions of the outputs with the least margin in any line, in their own order."""
    if not lines:
        return []
    margins = []
    for line in lines:
        trace = line.row.trace
        margins.append([expectation.margin(trace)[0] for expectation in line.values])
    least_first = np.min(margins, axis=0).argsort(kind="stable")
    return sorted(least_first[:_MAX_PLOTS])


def _error_plot(scene: Scene, lines: list[Line], position: int, marks_wrong: bool) -> Html:
    say = scene.say
    name = scene.names[-1][position]
    points = []
    for line in lines:
        expectation = line.values[position]
        error = expectation.got(line.row.trace, 0) - expectation.nominal
        points.append((expectation.nominal, error))
    mirrored = np.multiply(points, [1, -1])  # these put zero in the middle
    plane = Plane.around(np.vstack([points, mirrored]), _PLOT_MARGIN)

    dots = []
    for line, point in zip(lines, points, strict=True):
        x, y = plane.at(point)
        if marks_wrong and line.missed(line.values[position]):
            dots.append(map_marks.cross(x, y, map_marks.DOT_SIZE))
        else:
            dots.append(map_marks.dot(x, y))
    zero = tag("path", d=f"M0 {plane.y(0):.1f}H{SIDE}", cls="nn-frame")
    label = say("errors_in_words", unit=str(name), n=len(lines))
    svg = plane.plot(zero, dots, names=(say("expected"), say("difference")), label=label)
    return tag("div", tag("p", name.html()), svg, cls="nn-plot")
