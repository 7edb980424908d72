"""Which classes a network takes for which."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from nnspec.claims.evidence import Scores
from nnspec.data.data_claim import CLASS_METRICS
from nnspec.data.score_words import confusions
from nnspec.engine.activations import Indices
from nnspec.present.labels import Labels
from nnspec.present.markup import Content, Html, caption, join, matrix, scrolling, tag
from nnspec.present.numbers import percent
from nnspec.present.table import Table, text_column
from nnspec.present.table_html import table_html
from nnspec.present.wording import Wording

_MAX_IN_MATRIX = 20  # classes
_MAX_WITH_DECIMALS = 5  # with more classes, the decimals would not fit on a phone
_MAX_LETTERS_ACROSS = 20  # with more, the names of the columns stand upright
_MAX_LISTED = 100
_MAX_CONFUSIONS = 10

# The least that is claimed, by metric and class. It is 0 where nothing is.
_Limits = dict[tuple[str, int], Fraction]


def confusion(scores: Scores, words: Wording, truth: str) -> Content:
    """A matrix. Where that is too large to read, two lists stand in for it.

    `truth` is the label of the expected classes.
    """
    say = words.say
    counts = scores.confusion  # a row for each true class; a column for each answer, and for ties
    if counts is None:
        return None
    limits = _limits(scores)
    if len(words.classes) > _MAX_IN_MATRIX:
        return _commonest(scores, words, truth), _weakest(counts, words, limits)
    table = _matrix(counts, words.classes, say, truth, limits)
    return caption(say("confusion")), scrolling(table, label=say("confusion"))


def _limits(scores: Scores) -> _Limits:
    limits: _Limits = defaultdict(Fraction)
    for scored in scores.figures:
        if scored.metric in CLASS_METRICS:
            limits[scored.metric, scores.classes.index(scored.of)] = scored.limit
    return limits


def _commonest(scores: Scores, words: Wording, truth: str) -> Html | None:
    """The mistakes that are made most often."""
    answers = [*words.classes, words.say("tie")]
    rows = []
    for true, answer, n in confusions(scores)[:_MAX_CONFUSIONS]:
        rows.append((words.classes[true], answers[answer], f"{n:,}"))
    if not rows:
        return None
    return _list(words.say, "confusions", (truth, "answer", "count"), rows)


def _weakest(counts: Indices, words: Wording, limits: _Limits) -> Html:
    """The classes with the lowest recall. One without rows has none, and comes last."""
    right = counts.diagonal()
    expected = counts.sum(axis=1)
    answered = counts.sum(axis=0)
    recall = np.where(expected > 0, right / expected.clip(min=1), np.inf)
    rows = []
    for i in np.argsort(recall, kind="stable")[:_MAX_LISTED]:
        its_precision = _rate(right[i], answered[i], limits["precision", i])
        its_recall = _rate(right[i], expected[i], limits["recall", i])
        rows.append((words.classes[i], its_precision, its_recall))
    return _list(words.say, "weakest_classes", ("class", "precision", "recall"), rows)


def _rate(part: int, whole: int, limit: Fraction, places: int = 2) -> str:
    if not whole:
        return "—"
    return percent(Fraction(int(part), int(whole)), places, limit)


def _matrix(
    counts: Indices, classes: Sequence[str], say: Labels, truth: str, limits: _Limits
) -> Html:
    answers = list(classes)
    has_ties = counts[:, -1].any()
    if has_ties:
        answers.append(say("tie"))
    places = 2 if len(classes) <= _MAX_WITH_DECIMALS else 0

    def rate(metric: str, k: int, whole: int) -> Html:
        text = _rate(counts[k, k], whole, limits[metric, k], places)
        return tag("td", text.removesuffix("%"), cls="nn-rate")

    over_answers = tag("th", say("answer"), colspan=len(answers), scope="colgroup")
    headings = [say(truth), *answers, f"{say('recall')} %"]
    head = [
        [tag("td"), over_answers, tag("td")],
        [tag("th", text, scope="col") for text in headings],
    ]
    body = []
    for i, name in enumerate(classes):
        row = counts[i, : len(answers)]
        total = row.sum()
        cells = [_count(n, total, "right" if k == i else "wrong") for k, n in enumerate(row)]
        body.append([tag("th", name, scope="row"), cells, rate("recall", i, total)])
    precision = [rate("precision", k, counts[:, k].sum()) for k in range(len(classes))]
    body.append([tag("th", f"{say('precision')} %", scope="row"), precision])

    is_wide = len("".join(answers)) > _MAX_LETTERS_ACROSS
    return matrix(head, body, "nn-confusion nn-upright" if is_wide else "nn-confusion")


def _count(n: int, of: int, kind: str) -> Html:
    if not n:
        return tag("td", "0", cls="nn-none")
    return tag("td", f"{n:,}", cls=f"nn-{kind}", style=f"--share:{n / of:.2f}")


def _list(say: Labels, title: str, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> Html:
    columns = []
    for i, heading in enumerate(headings):
        columns.append(text_column("claim", say(heading), [row[i] for row in rows]))
    return join(caption(say(title)), table_html(Table(columns), say, say(title)))
