"""The `scores` view: how a network does on each of its data files."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from nnspec.claims.claim import Result, Row
from nnspec.claims.expectations import Within
from nnspec.present.labels import Labels
from nnspec.present.markup import Content, Html, join, note, scrolling, tag
from nnspec.present.numbers import percent
from nnspec.site.views import marks
from nnspec.site.views.axes import SIDE, Plane
from nnspec.site.views.lines import Line
from nnspec.site.views.rows import rows_table
from nnspec.site.views.scene import Scene
from nnspec.site.views.table import summary

_MAX_IN_MATRIX = 20
_MAX_LISTED = 100
_MAX_CONFUSIONS = 10
_MAX_PLOTS = 4


def scores(scene: Scene) -> Html:
    return join(tag("section", _sections(scene, result)) for result in scene.data("scores"))


def _sections(scene: Scene, result: Result) -> Iterator[Content]:
    say = scene.say
    claim: Any = result.claim
    facts = {
        "accuracy": percent(result.total - result.wrong, result.total),
        "claimed": f"{float(claim.accuracy * 100):.10g}%",
        "mistakes": f"{result.wrong:,}",
    }
    yield tag("dl", (tag("div", tag("dt", say(key)), tag("dd", text)) for key, text in facts.items()))
    yield tag("p", summary(scene, result), cls="nn-claims")
    if result.confusion is not None:
        large = len(claim.classes) > _MAX_IN_MATRIX
        yield (_lists if large else _matrix)(result.confusion, claim.classes, say)
    if claim.outputs:
        yield _error_plots(scene, result)
    if result.rows:
        yield _heading(say("worst_rows"))
        yield rows_table(scene, [Line([row]) for row in result.rows])
    if result.wrong > len(result.rows):
        yield note(say("some_mistakes", n=len(result.rows), total=result.wrong))


def _heading(text: str) -> Html:
    return tag("p", text, cls="nn-caption")


def _matrix(confusion: Any, classes: Sequence[str], say: Labels) -> Html:
    """The last column counts ties, and is left out when there are none."""
    answers = [*classes, say("tie")][: len(classes) + bool(confusion[:, -1].any())]
    places = int(len(classes) <= 6)  # more digits would not fit on a phone

    def rate(part: int, whole: int) -> Html:
        return tag("td", percent(part, whole, places).removesuffix("%"), cls="nn-rate")

    head = [
        [tag("td"), tag("th", say("answer"), colspan=len(answers), scope="colgroup"), tag("td")],
        [tag("th", text, scope="col") for text in (say("true_class"), *answers, f"{say('recall')} %")],
    ]
    body = []
    for i, name in enumerate(classes):
        row, total = confusion[i, : len(answers)], confusion[i].sum()
        cells = [_count(n, total, "right" if k == i else "wrong") for k, n in enumerate(row)]
        body.append([tag("th", name, scope="row"), cells, rate(row[i], total)])
    precision = [rate(confusion[k, k], confusion[:, k].sum()) for k in range(len(classes))]
    foot = [tag("th", f"{say('precision')} %", scope="row"), precision]
    parts: dict[str, Sequence[Content]] = {"thead": head, "tbody": [*body, foot]}
    table = tag(
        "table",
        (tag(part, (tag("tr", row) for row in rows)) for part, rows in parts.items()),
        cls="nn-confusion",
    )
    return join(_heading(say("confusion")), scrolling(table, label=say("confusion")))


def _count(n: int, of: int, kind: str) -> Html:
    if not n:
        return tag("td", "0", cls="nn-none")
    return tag("td", f"{n:,}", cls=f"nn-{kind}", style=f"--share:{n / of:.2f}")


def _lists(confusion: Any, classes: Sequence[str], say: Labels) -> Html:
    """In place of a matrix too large to read: its largest mistakes, and the classes found least often."""
    right, answers = confusion.diagonal(), [*classes, say("tie")]
    pairs = [(i, k) for i, k in np.argwhere(confusion) if i != k]
    pairs.sort(key=lambda pair: -confusion[pair])
    confusions = [(classes[i], answers[k], f"{confusion[i, k]:,}") for i, k in pairs[:_MAX_CONFUSIONS]]
    true, said = confusion.sum(axis=1), confusion.sum(axis=0)
    weakest = np.argsort(np.where(true, right / true.clip(1), 2), kind="stable")[:_MAX_LISTED]
    rates = [(classes[i], percent(right[i], said[i]), percent(right[i], true[i])) for i in weakest]
    return join(
        _list(say, "confusions", ("true_class", "answer", "count"), confusions) if confusions else None,
        _list(say, "weakest_classes", ("class", "precision", "recall"), rates),
    )


def _list(say: Labels, title: str, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> Html:
    head = tag("thead", tag("tr", (tag("th", say(key), scope="col") for key in headings)))
    body = tag("tbody", (tag("tr", (tag("td", cell) for cell in row)) for row in rows))
    return join(_heading(say(title)), scrolling(tag("table", head, body, cls="nn-grid"), label=say(title)))


def _error_plots(scene: Scene, result: Result) -> Html:
    say, first = scene.say, scene.rows(result.claim)
    rows = [row for row in [*first, *result.rows] if row.trace.finite[0]]
    outputs = len(scene.spec.outputs)
    margins = [[e.margin(row.trace)[0] for e in row.expected[:outputs]] for row in rows]
    worst = sorted(np.min(margins, axis=0).argsort(kind="stable")[:_MAX_PLOTS]) if rows else []
    plots = [_error_plot(scene, rows, position) for position in worst]
    some = note(say("worst_outputs", n=len(worst), total=outputs)) if 0 < len(worst) < outputs else None
    keys = [marks.key("above", say("right")), marks.key("wrong", say("wrong"))]
    sampled = note(say("first_rows", n=len(first))) if len(first) < result.total else None
    return join(tag("div", plots, cls="nn-maps"), tag("p", keys, cls="nn-legend"), sampled, some)


def _error_plot(scene: Scene, rows: list[Row], position: int) -> Html:
    say, name = scene.say, scene.names[-1][position]
    points, missed = [], []
    for row in rows:
        expected = row.expected[position]
        assert isinstance(expected, Within)
        points.append((expected.target, expected.got(row.trace, 0) - expected.target))
        missed.append(Line([row]).missed(expected))
    # The mirror images put zero in the middle.
    plane = Plane.around(np.vstack([points, np.multiply(points, [1, -1])]), margin=0.08)
    dots = [
        marks.cross(plane.x(x), plane.y(y), 2.4) if wrong else marks.dot(plane.x(x), plane.y(y))
        for (x, y), wrong in zip(points, missed, strict=True)
    ]
    zero = tag("path", d=f"M0 {plane.y(0):.1f}H{SIDE}", cls="nn-frame")
    label = say("errors_in_words", unit=str(name), n=len(rows))
    svg = plane.plot(zero, dots, names=(say("expected"), say("difference")), label=label)
    return tag("div", tag("p", name.html()), svg, cls="nn-plot")
