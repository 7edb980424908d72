"""The `table` view: cases and truth tables row by row, ranges box by box, and a line for each other claim."""

from typing import Any

from nnspec.claims.claim import Result, Row, Verdict
from nnspec.claims.expectations import Wins
from nnspec.present.markup import Content, Html, join, note, scrolling, tag
from nnspec.present.numbers import figure
from nnspec.present.report import got_text
from nnspec.site.views.lines import lines_of
from nnspec.site.views.rows import rows_table, statement
from nnspec.site.views.scene import Scene
from nnspec.site.views.verdicts import on_purpose, verdict_badge

_MAX_SIDES = 6


def table(scene: Scene) -> Html:
    lines, complete = lines_of(scene)
    ranges = scene.of_kind("range")
    counted = [r for r in scene.results if r.claim.kind not in ("case", "range") or r.problems]
    reason = on_purpose(scene.spec.fails, scene.say)
    return join(
        rows_table(scene, lines) if lines else None,
        None if complete else note(scene.say("some_rows", n=len(lines))),
        tag("ul", (tag("li", summary(scene, r)) for r in counted), cls="nn-claims") if counted else None,
        _ranges(scene, ranges) if ranges else None,
        reason and note(reason),
    )


def summary(scene: Scene, result: Result) -> Html:
    say = scene.say
    counts = say("rows_right", n=result.total - result.wrong, total=result.total) if result.total else None
    details = [counts, on_purpose(result.claim.fails, say)]
    spans = (join(" ", tag("span", detail)) for detail in details if detail)
    return join(verdict_badge(result, say), " ", tag("code", result.claim.name or result.claim.id), spans)


def _ranges(scene: Scene, results: list[Result]) -> Html:
    say, named = scene.say, any(result.claim.name for result in results)
    sides = [name.html() for name in scene.names[0][:_MAX_SIDES]]
    headings: list[Content] = [
        *[say("range")] * named,
        *sides,
        *["…"] * (len(scene.spec.inputs) > _MAX_SIDES),
    ]
    head = [tag("th", heading, scope="col") for heading in headings]
    head += [tag("th", say(key), scope="col", cls="nn-first nn-text") for key in ("expected", "verdict")]
    body = [row for result in results for row in _range(scene, result, named, len(head))]
    grid = tag("table", tag("thead", tag("tr", head)), tag("tbody", body), cls="nn-grid nn-ranges")
    return scrolling(grid, label=say("ranges_of", title=scene.title))


def _range(scene: Scene, result: Result, named: bool, columns: int) -> list[Html]:
    claim: Any = result.claim
    state = "pass" if result.verdict is Verdict.HOLDS else "fail"
    sides = [_side(low, high) for low, high in zip(claim.low, claim.high, strict=True)]
    expected = (tag("div", statement(scene, e)) for e in claim.expected)
    cells = [
        tag("td", claim.name, cls="nn-text") if named else None,
        (tag("td", side) for side in sides[:_MAX_SIDES] + ["…"] * (len(sides) > _MAX_SIDES)),
        tag("td", expected, cls="nn-first nn-text"),
        tag("td", verdict_badge(result, scene.say), cls="nn-first nn-verdict"),
    ]
    remarks = [_counterexample(scene, row) for row in result.rows[:1]]
    if result.verdict is Verdict.UNDECIDED:
        remarks.append(scene.say("share_proved", share=f"{int((result.proved or 0) * 1000) / 10:g}%"))
    remarks += filter(None, [on_purpose(claim.fails, scene.say)])
    remark = tag("td", (tag("div", text) for text in remarks), colspan=columns, cls="nn-remark")
    return [tag("tr", row, data_state=state) for row in ([cells, remark] if remarks else [cells])]


def _side(low: float, high: float) -> str:
    return figure(low, 9) if low == high else f"{figure(low, 9)} … {figure(high, 9)}"


def _counterexample(scene: Scene, row: Row) -> str:
    x = [figure(value, 9) for value in row.input[:_MAX_SIDES]] + ["…"] * (len(row.input) > _MAX_SIDES)
    got = [
        ("" if isinstance(e, Wins) else f"{e.unit.name} = ") + got_text(e, value)
        for e, value in zip(row.expected, row.got, strict=True)
    ]
    return scene.say("counterexample_gives", input=f"({', '.join(x)})", got=", ".join(got))
