"""Which classes a network takes for which."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from nnspec.claims.evidence import Scores
from nnspec.data.score_words import confusions
from nnspec.engine.activations import Indices
from nnspec.present.labels import Labels
from nnspec.present.markup import Content, Html, caption, join, matrix, scrolling, tag
from nnspec.present.numbers import percent
from nnspec.present.table import Table, text_column
from nnspec.present.table_html import table_html
from nnspec.present.wording import Wording

_MAX_IN_MATRIX = 20
_MAX_LETTERS_ACROSS = 20
_MAX_LISTED = 100
_MAX_CONFUSIONS = 10


def confusion(scores: Scores, words: Wording, truth: str) -> Content:
    """A matrix; where that is too large to read, its largest mistakes and the classes found least often.

    `truth` is the label of the expected classes.
    """
    say, classes, counts = words.say, words.classes, scores.confusion
    if counts is None:
        return None
    if len(classes) <= _MAX_IN_MATRIX:
        table = _matrix(counts, classes, say, truth)
        return caption(say("confusion")), scrolling(table, label=say("confusion"))
    answers = [*classes, say("tie")]
    commonest = [(classes[i], answers[k], f"{n:,}") for i, k, n in confusions(scores)[:_MAX_CONFUSIONS]]
    right, true, said = counts.diagonal(), counts.sum(axis=1), counts.sum(axis=0)
    weakest = np.argsort(np.where(true, right / true.clip(1), 2), kind="stable")[:_MAX_LISTED]
    rates = [(classes[i], _rate(right[i], said[i]), _rate(right[i], true[i])) for i in weakest]
    return (
        _list(say, "confusions", (truth, "answer", "count"), commonest) if commonest else None,
        _list(say, "weakest_classes", ("class", "precision", "recall"), rates),
    )


def _rate(part: int, whole: int, places: int = 2) -> str:
    return percent(Fraction(int(part), int(whole)), places) if whole else "—"


def _matrix(counts: Indices, classes: Sequence[str], say: Labels, truth: str) -> Html:
    """The last column counts ties, and is left out when there are none."""
    answers = [*classes, say("tie")][: len(classes) + bool(counts[:, -1].any())]
    places = 2 if len(classes) <= 5 else 0  # more digits would not fit on a phone

    def rate(part: int, whole: int) -> Html:
        return tag("td", _rate(part, whole, places).removesuffix("%"), cls="nn-rate")

    head = [
        [tag("td"), tag("th", say("answer"), colspan=len(answers), scope="colgroup"), tag("td")],
        [tag("th", text, scope="col") for text in (say(truth), *answers, f"{say('recall')} %")],
    ]
    body = []
    for i, name in enumerate(classes):
        row, total = counts[i, : len(answers)], counts[i].sum()
        cells = [_count(n, total, "right" if k == i else "wrong") for k, n in enumerate(row)]
        body.append([tag("th", name, scope="row"), cells, rate(row[i], total)])
    precision = [rate(counts[k, k], counts[:, k].sum()) for k in range(len(classes))]
    foot = [tag("th", f"{say('precision')} %", scope="row"), precision]
    is_long = len("".join(answers)) > _MAX_LETTERS_ACROSS
    return matrix(head, [*body, foot], "nn-confusion nn-upright" if is_long else "nn-confusion")


def _count(n: int, of: int, kind: str) -> Html:
    if not n:
        return tag("td", "0", cls="nn-none")
    return tag("td", f"{n:,}", cls=f"nn-{kind}", style=f"--share:{n / of:.2f}")


def _list(say: Labels, title: str, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> Html:
    columns = [text_column("claim", say(key), (row[i] for row in rows)) for i, key in enumerate(headings)]
    return join(caption(say(title)), table_html(Table(columns), say, say(title)))
