"""The `fit` view: whether one unit can meet a spec's claims, as `nnspec fit` answers it."""

from dataclasses import replace
from typing import NamedTuple

from nnspec.claims.claim import Block
from nnspec.claims.expectations import Within
from nnspec.engine.layer import Layer
from nnspec.fit import weight_search
from nnspec.present.markup import Html, join, note, tag
from nnspec.present.numbers import figure
from nnspec.present.table import Cell, Column, Table, input_column
from nnspec.present.table_html import badge
from nnspec.site.views.scene import Scene
from nnspec.site.views.weights_view import weights
from nnspec.tasks import on_outputs


class OneUnit(NamedTuple):
    """The layers that were found, or else how many rows conflict, and those rows if public."""

    layers: tuple[Layer, ...]
    conflicts: int
    rows: Block | None


def one_unit(whole: Scene, with_rows: bool) -> OneUnit:
    """The view's digest. `whole` has every row."""
    whole.require_sound_files("fit")
    task = on_outputs(whole.spec)
    answer = whole.checked.remember("fit", lambda: weight_search.fit(task, hidden=(), seed=0))
    if answer.conflict is None:
        return OneUnit(answer.layers, 0, None)
    return OneUnit((), len(answer.conflict.x), answer.conflict if with_rows else None)


def fit(scene: Scene) -> Html:
    say, answer = scene.say, scene.digest
    assert isinstance(answer, OneUnit)
    if answer.conflicts:
        finding = _finding("fail", say("fit_conflict", n=answer.conflicts))
        rows = _conflict(scene, answer.rows) if answer.rows else note(say("fit_private"))
        return join(finding, rows)
    if not answer.layers:
        raise scene.refuse("fit", "it finds neither weights nor a conflict; `nnspec fit` says what to try")
    solved = replace(scene, spec=weight_search.pasted(on_outputs(scene.spec), answer.layers))
    return join(_finding("pass", say("fit_found")), weights(solved))


def _conflict(scene: Scene, rows: Block) -> Html:
    say, (expected,) = scene.say, rows.expected
    assert isinstance(expected, Within)
    inputs = zip(scene.names[0], rows.x.T, strict=True)
    columns = [input_column(name, (figure(x, 9) for x in values)) for name, values in inputs]
    heading = f"{say('expected')} {scene.words.unit(expected.unit)}"
    columns.append(Column("claim", heading, [Cell(str(int(high > 1))) for high in expected.high]))
    return scene.html(Table(columns))


def _finding(state: str, text: str) -> Html:
    return tag("p", tag("code", "nnspec fit"), " ", badge(state, text), cls="nn-finding")
