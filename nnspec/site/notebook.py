"""The public objects in a notebook, drawn by the site's views. It needs no `docs` extra.

Each output holds its own styles, and loads nothing. An exercise is not drawn, since a saved
notebook would keep its solution and its secret claims.
"""

import re
from functools import cache
from pathlib import Path

from nnspec.claims.claim import Result
from nnspec.engine.network import Network, Trace
from nnspec.errors import Place
from nnspec.present.labels import ENGLISH
from nnspec.present.markup import Content, Html, join, note, tag
from nnspec.present.printing import counts, failures, in_one_line
from nnspec.present.styles import style_sheet
from nnspec.present.table_html import badge
from nnspec.reading.tree import MAPPING
from nnspec.site.fence import FenceRequest
from nnspec.site.library import Checked
from nnspec.site.render import render
from nnspec.site.static import ASSETS
from nnspec.spec import Results, Spec
from nnspec.words import Text, default_outputs, numbered

_ROWS_SHOWN = 4  # of a trace: enough for a gate's truth table
_LAYERS_DRAWN = 50
_STYLES = (
    ASSETS / "styles" / "formulas.css",
    ASSETS / "styles" / "maps.css",  # for the plot of `rises` and `falls`
    Path(__file__).with_name("notebook.css"),
)
_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
# Or else MathJax would take a user's text between two dollar signs for a formula.
_CLASSES = "nn-notebook tex2jax_ignore mathjax_ignore"


def as_html(thing: object) -> Html | None:
    """None where there is nothing to draw."""
    content = _content(thing)
    if content is None:
        return None
    return tag("div", tag("style", _style()), content, cls=_CLASSES)


def _content(thing: object) -> Content:
    match thing:
        case Spec(exercise=None, model=Network() as network) if _can_be_drawn(network):
            return [_figure(in_one_line(thing)), _view("diagram", thing)]
        case Network() if _can_be_drawn(thing):
            return _view("diagram", _spec_around(thing))
        case Trace(network=Network() as network) if _can_be_drawn(network) and len(thing.x):
            return _sums(thing, _spec_around(network))
        case Result():
            return _results(Results([thing]))
        case Results() if len(thing):
            return _results(thing)
    return None


def _can_be_drawn(network: Network) -> bool:
    return len(network.layers) <= _LAYERS_DRAWN


def _sums(trace: Trace, spec: Spec) -> Html:
    views = [_view("trace", spec, row=tuple(x)) for x in trace.x[:_ROWS_SHOWN]]
    if len(trace.x) > _ROWS_SHOWN:
        views.append(_figure(note(f"These are the first {_ROWS_SHOWN} of {len(trace.x):,} rows.")))
    return join(views)


def _results(results: Results) -> Html | None:
    spec = results[0].spec
    if spec is None or spec.exercise or spec.model is None:
        return None
    if any(result.spec is not spec for result in results):
        return None
    overall = badge("pass" if results.passed else "fail", counts(results))
    reasons = "\n".join(failures(results))
    return join(
        _figure(str(spec.title), ": ", overall),
        _view("table", spec, results),
        _figure(tag("pre", reasons)) if reasons else None,
    )


def _view(
    name: str, spec: Spec, results: tuple[Result, ...] = (), row: tuple[float, ...] | None = None
) -> Html:
    """What a fence with `show: name` gives."""
    request = FenceRequest(spec.path.name, (name,), row, places={"spec": Place(spec.path)})
    checked = Checked(spec.path.name, spec, Results(results), stamps={})
    return render(request, checked, None, ENGLISH)


def _figure(*content: Content) -> Html:
    return tag("figure", *content, cls="nn-view nn-words")


def _spec_around(network: Network) -> Spec:
    """A network knows no names, so it gets the usual ones."""
    outputs = default_outputs(network.sizes[-1])
    unnamed_layers = (None,) * (len(network.layers) - 1)
    return Spec(
        path=MAPPING,
        title=Text({"en": in_one_line(network)}),
        description=None,
        inputs=numbered("x", network.sizes[0]),
        outputs=outputs,
        classes=(),
        units=(*unnamed_layers, outputs),
        names={},
        model=network,
        scaling=None,
        tolerance=None,
        claims=(),
        fails=None,
        fails_place=Place(MAPPING),
        above_fails=None,
        exercise=None,
        files=frozenset(),
    )


@cache
def _style() -> Html:
    """Without comments and indents, since a notebook stores it with every output."""
    sheets = [style_sheet(), *(path.read_text(encoding="utf-8") for path in _STYLES)]
    without_comments = _COMMENT.sub("", "\n".join(sheets))
    return Html(" ".join(without_comments.split()))
