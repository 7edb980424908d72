"""The `fit` view: whether one unit can meet a spec's claims, as `nnspec fit` answers it."""

from dataclasses import replace

from nnspec.claims.claim import Block
from nnspec.claims.expectations import Within
from nnspec.fit import search
from nnspec.present.markup import Html, join, scrolling, tag
from nnspec.present.numbers import figure
from nnspec.site.views.scene import Scene
from nnspec.site.views.verdicts import badge
from nnspec.site.views.weights import weights


def fit(scene: Scene) -> Html:
    exercise = scene.spec.on_outputs()[0]
    answer = scene.checked.remember("fit", lambda: search.fit(exercise, hidden=(), seed=0))
    if answer.conflict:
        return _conflict(scene, answer.conflict)
    if not answer.layers:
        raise scene.refuse("fit", "it finds neither weights nor a conflict; `nnspec fit` says what to try")
    solved = replace(scene, spec=search.pasted(exercise, answer.layers))
    return join(_finding("pass", scene.say("fit_found")), weights(solved))


def _conflict(scene: Scene, rows: Block) -> Html:
    say = scene.say
    head = [tag("th", name.html(), scope="col") for name in scene.names[0]]
    (expected,) = rows.expected
    assert isinstance(expected, Within)
    unit = scene.names[-1][expected.unit.position].html()
    head.append(tag("th", say("expected"), " ", unit, scope="col", cls="nn-first"))
    body = [
        tag("tr", (tag("td", figure(value, 9)) for value in x), tag("td", str(int(true)), cls="nn-first"))
        for x, true in zip(rows.x, expected.high > 1, strict=True)
    ]
    table = tag("table", tag("thead", tag("tr", head)), tag("tbody", body), cls="nn-grid")
    finding = _finding("fail", say("fit_conflict", n=len(rows.x)))
    return join(finding, scrolling(table, label=say("table_of", title=scene.title)))


def _finding(state: str, text: str) -> Html:
    return tag("p", tag("code", "nnspec fit"), " ", badge(state, text), cls="nn-finding")
