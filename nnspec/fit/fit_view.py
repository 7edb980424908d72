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
from nnspec.site.views.network_views import weights
from nnspec.site.views.scene import Scene
from nnspec.tasks import on_outputs

_INPUT_DIGITS = 9


class OneUnit(NamedTuple):
    """The layers that were found, or else how many rows conflict. The rows are kept if public."""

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
    say = scene.say
    answer = scene.digest
    assert isinstance(answer, OneUnit)
    if answer.conflicts:
        finding = _finding("fail", say("fit_conflict", n=answer.conflicts))
        rows = _conflict(scene, answer.rows) if answer.rows else note(say("fit_private"))
        return join(finding, rows)
    if not answer.layers:
        cause = "it finds neither weights nor a conflict"
        raise scene.refuse("fit", f"{cause}; `nnspec fit` says what to try")
    solved = replace(scene, spec=weight_search.pasted(on_outputs(scene.spec), answer.layers))
    return join(_finding("pass", say("fit_found")), weights(solved))


def _conflict(scene: Scene, rows: Block) -> Html:
    (expected,) = rows.expected
    assert isinstance(expected, Within)
    columns = []
    for name, values in zip(scene.names[0], rows.x.T, strict=True):
        columns.append(input_column(name, [figure(x, _INPUT_DIGITS) for x in values]))
    heading = f"{scene.say('expected')} {scene.words.unit(expected.unit)}"
    # A row that should be true has no upper end.
    cells = [Cell("1" if high > 1 else "0") for high in expected.high]
    columns.append(Column("claim", heading, cells))
    return scene.html(Table(columns))


def _finding(state: str, text: str) -> Html:
    return tag("p", tag("code", "nnspec fit"), " ", badge(state, text), cls="nn-finding")
