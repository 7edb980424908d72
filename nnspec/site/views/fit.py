"""The `fit` view: whether one unit can meet a spec's claims, as `nnspec fit` answers it."""

from dataclasses import replace

from nnspec.claims.claim import Block
from nnspec.claims.expectations import Within
from nnspec.fit import search
from nnspec.present.markup import Html, join, tag
from nnspec.present.numbers import figure
from nnspec.present.table import Cell, Column, Table, input_column
from nnspec.present.table_html import badge
from nnspec.site.views.scene import Scene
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
    say, (expected,) = scene.say, rows.expected
    assert isinstance(expected, Within)
    finding = _finding("fail", say("fit_conflict", n=len(rows.x)))
    if scene.hides_rows:
        return finding
    inputs = zip(scene.names[0], rows.x.T, strict=True)
    columns = [input_column(name, (figure(x, 9) for x in values)) for name, values in inputs]
    heading = f"{say('expected')} {scene.words.unit(expected.unit)}"
    columns.append(Column("claim", heading, [Cell(str(int(high > 1))) for high in expected.high]))
    return join(finding, scene.html(Table(columns)))


def _finding(state: str, text: str) -> Html:
    return tag("p", tag("code", "nnspec fit"), " ", badge(state, text), cls="nn-finding")
