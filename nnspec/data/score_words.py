"""The scores of a data file in words, for the terminal and for pages."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import groupby
from math import isnan
from typing import NamedTuple

import numpy as np

from nnspec.claims.evidence import Evidence, Figure, Robustness, Row, Scores
from nnspec.present.lines import Line
from nnspec.present.numbers import (
    MAX_PERCENT_PLACES,
    TYPED_DIGITS,
    beside,
    figure,
    interval,
    percent,
)
from nnspec.present.table import Table, table_of_rows
from nnspec.present.wording import Wording

_MAX_ALIKE = 5  # scores with one limit, such as the recall of each class


class Score(NamedTuple):
    """Such as "recall of cat", "80%", "4 of 5" and "claimed at least 75%"."""

    name: str
    value: str
    counts: str
    claimed: str
    holds: bool | None


def scores_of(evidence: Evidence, words: Wording) -> list[Score]:
    """What a data claim measured. Of many scores with one limit, the worst stand for all."""
    if isinstance(evidence, Robustness):
        return [_proved_share(evidence, words)]
    if not isinstance(evidence, Scores):
        return []
    shown: list[Figure] = []
    for _, alike in groupby(evidence.figures, key=lambda scored: (scored.metric, scored.limit)):
        shown += _worst(list(alike))
    return [_score(scored, evidence, words) for scored in shown]


def score_sentences(evidence: Evidence, words: Wording) -> list[str]:
    """A sentence for each score. Under noise, more sentences say what became of the rows."""
    say = words.say
    sentences = []
    for score in scores_of(evidence, words):
        template = say.template("score_counted" if score.counts else "score")
        sentences.append(template.format_map(score._asdict()))
    if isinstance(evidence, Robustness):
        counts = [say(f"rows_{verdict}", n=n) for verdict, n in rows_by_verdict(evidence).items()]
        sentences.append(say("comma").join(counts))
        if evidence.wrong_already:
            sentences.append(say("rows_wrong_already", n=evidence.wrong_already))
    return sentences


def noise_text(evidence: Robustness) -> str:
    return interval(evidence.noise.min(), evidence.noise.max())


def rows_by_verdict(evidence: Robustness) -> dict[str, int]:
    counts = {
        "proved": evidence.proved_rows,
        "refuted": evidence.wrong,
        "undecided": evidence.undecided_rows,
    }
    untried = evidence.total - sum(counts.values())
    if untried:
        counts["untried"] = untried
    return counts


def judges_rows(scores: Scores) -> bool:
    """Whether a row is right or wrong. Under a claim on the mean error alone, it is neither."""
    return bool(scores.classes) or any(scored.counts for scored in scores.figures)


def table_of_data(words: Wording, evidence: Scores | Robustness, rows: Sequence[Row]) -> Table:
    """These rows of a file. Under noise, each refuted row and the change that fools the network."""
    if isinstance(evidence, Robustness):
        pairs = [row for change in evidence.changes for row in (change.original, change.changed)]
        return _table_of(words, [*pairs, *evidence.wrong_rows])
    if judges_rows(evidence):
        return _table_of(words, rows)
    unmarked = [replace(row, holds=True) for row in rows]
    return _table_of(words, unmarked)._replace(verdicts=[])


def _table_of(words: Wording, rows: Sequence[Row]) -> Table:
    return table_of_rows(words, [Line([row]) for row in rows])


def confusions(scores: Scores) -> list[tuple[int, int, int]]:
    """The expected class, the computed one and the number of rows, commonest first."""
    if scores.confusion is None:
        return []
    found = []
    for expected, computed in np.argwhere(scores.confusion).tolist():
        if expected != computed:
            found.append((expected, computed, int(scores.confusion[expected, computed])))
    return sorted(found, key=lambda confusion: confusion[2], reverse=True)


def _worst(alike: list[Figure]) -> list[Figure]:
    """All of a few scores. Of many, a few that miss the limit, or else the one nearest to it."""
    if len(alike) <= _MAX_ALIKE:
        return alike
    ranked = sorted(alike, key=_goodness)
    missed = [scored for scored in ranked[:_MAX_ALIKE] if not scored.holds]
    return missed or ranked[:1]


def _goodness(scored: Figure) -> tuple[bool, float]:
    """A share is better when it is high, and an error when it is low."""
    value = float(np.nan_to_num(scored.value))
    return bool(scored.holds), value if scored.counts else -value


def _score(scored: Figure, scores: Scores, words: Wording) -> Score:
    name = _name_of_score(scored, scores, words)
    if scored.counts:
        return _share(name, scored.counts, scored.limit, scored.holds, words)
    limit = float(scored.limit)
    value = "—" if isnan(scored.value) else beside(scored.value, limit)
    claimed = words.say("at_most", limit=figure(limit, TYPED_DIGITS))
    return Score(name, value, "", claimed, scored.holds)


def _name_of_score(scored: Figure, scores: Scores, words: Wording) -> str:
    say = words.say
    if not scored.of:
        return say(_label_of_rows_that_hold(scores))
    alike = sum(other.metric == scored.metric for other in scores.figures)
    stands_for_all = alike > _MAX_ALIKE and scored.holds
    key = "worst_score_of" if stands_for_all else "score_of"
    return say(key, score=say(scored.metric), name=words.word(scored.of))


def _label_of_rows_that_hold(scores: Scores) -> str:
    """Only true classes have an accuracy: two networks may agree on a wrong one."""
    if scores.is_agreement:
        return "agreement"
    return "accuracy" if scores.classes else "within_tolerance"


def _proved_share(evidence: Robustness, words: Wording) -> Score:
    needed = evidence.accuracy * evidence.total
    not_refuted = evidence.total - evidence.wrong
    if evidence.proved_rows >= needed:
        holds = True
    elif not_refuted < needed:
        holds = False
    else:
        holds = None
    counts = (evidence.proved_rows, evidence.total)
    return _share(words.say("proved_share"), counts, evidence.accuracy, holds, words)


def _share(
    name: str, counts: tuple[int, int], limit: Fraction, holds: bool | None, words: Wording
) -> Score:
    part, whole = map(int, counts)
    value = percent(Fraction(part, whole), limit=limit) if whole else "—"
    counted = words.say("part_of", n=part, total=whole)
    claimed = words.say("at_least", limit=percent(limit, MAX_PERCENT_PLACES))
    return Score(name, value, counted, claimed, holds)
