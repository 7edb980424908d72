"""The scores of a data file in words, for the terminal and for pages."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import groupby
from math import isnan
from typing import NamedTuple

import numpy as np

from nnspec.claims.evidence import AllRows, Evidence, Figure, Robustness, Row, Scores
from nnspec.present.lines import Line
from nnspec.present.numbers import beside, figure, interval, percent
from nnspec.present.table import Table, table_of_rows
from nnspec.present.wording import Wording

_MAX_ALIKE = 5
_CLAIMED_PLACES = 12


class Score(NamedTuple):
    """Such as "recall of cat", "80%", "4 of 5" and "claimed at least 75%"."""

    name: str
    value: str
    counts: str
    claimed: str
    holds: bool | None


def scores_of(evidence: Evidence, words: Wording) -> list[Score]:
    """What a data claim measured. Of many scores with one limit, the worst stand for all."""
    match evidence:
        case Scores():
            alike = groupby(evidence.figures, lambda scored: (scored.metric, scored.limit))
            return [_score(each, evidence, words) for _, group in alike for each in _worst(list(group))]
        case Robustness():
            return [_proved_share(evidence, words)]
    return []


def sentences(evidence: Evidence, words: Wording) -> list[str]:
    say = words.say
    texts = [
        say.template("score_counted" if score.counts else "score").format_map(score._asdict())
        for score in scores_of(evidence, words)
    ]
    if isinstance(evidence, Robustness):
        counts = (say(f"rows_{key}", n=n) for key, n in rows_by_verdict(evidence).items())
        texts.append(say("comma").join(counts))
        if evidence.wrong_already:
            texts.append(say("rows_wrong_already", n=evidence.wrong_already))
    if isinstance(evidence, AllRows):
        texts.append(say("rows_right", n=evidence.total - evidence.wrong, total=evidence.total))
    return texts


def noise_text(evidence: Robustness) -> str:
    return interval(evidence.noise.min(), evidence.noise.max())


def rows_by_verdict(evidence: Robustness) -> dict[str, int]:
    counts = {"proved": evidence.proved_rows, "refuted": evidence.wrong, "undecided": evidence.undecided_rows}
    untried = evidence.total - sum(counts.values())
    return counts | {"untried": untried} if untried else counts


def judges_rows(scores: Scores) -> bool:
    """Whether a row is right or wrong. Under a claim on the mean error alone, it is neither."""
    return bool(scores.classes) or any(scored.counts for scored in scores.figures)


def table_of_data(words: Wording, evidence: Scores | Robustness, rows: Sequence[Row]) -> Table:
    """Some rows of a file; under noise, each before any change that fools the network."""
    if isinstance(evidence, Robustness):
        pairs = [row for change in evidence.changes for row in change]
        rows = [*pairs, *evidence.wrong_rows]
    elif not judges_rows(evidence):
        return table_of_rows(words, [Line([replace(row, holds=True)]) for row in rows])._replace(verdicts=[])
    return table_of_rows(words, [Line([row]) for row in rows])


def confusions(scores: Scores) -> list[tuple[int, int, int]]:
    """The expected class, the computed one and the number of rows, commonest first."""
    if scores.confusion is None:
        return []
    found = [
        (int(i), int(k), int(scores.confusion[i, k])) for i, k in np.argwhere(scores.confusion) if i != k
    ]
    return sorted(found, key=lambda confusion: -confusion[2])


def _worst(alike: list[Figure]) -> list[Figure]:
    if len(alike) <= _MAX_ALIKE:
        return alike
    ranked = sorted(alike, key=lambda f: (bool(f.holds), np.nan_to_num(f.value) * (1 if f.counts else -1)))
    return [scored for scored in ranked[:_MAX_ALIKE] if not scored.holds] or ranked[:1]


def _score(scored: Figure, scores: Scores, words: Wording) -> Score:
    say = words.say
    name = say(scored.metric if scored.of else _label_of_rows_that_hold(scores))
    if scored.of:
        is_alone = sum(other.metric == scored.metric for other in scores.figures) <= _MAX_ALIKE
        key = "score_of" if is_alone or not scored.holds else "worst_score_of"
        name = say(key, score=name, name=words.word(scored.of))
    if scored.counts:
        return _share(name, scored.counts, scored.limit, scored.holds, words)
    value = "—" if isnan(scored.value) else beside(scored.value, float(scored.limit))
    return Score(name, value, "", say("at_most", limit=figure(float(scored.limit), 15)), scored.holds)


def _label_of_rows_that_hold(scores: Scores) -> str:
    """Only true classes have an accuracy: two networks may agree on a wrong one."""
    if scores.is_agreement:
        return "agreement"
    return "accuracy" if scores.classes else "within_tolerance"


def _proved_share(evidence: Robustness, words: Wording) -> Score:
    name = words.say("proved_share")
    needed = evidence.accuracy * evidence.total
    is_open = evidence.proved_rows < needed <= evidence.total - evidence.wrong
    holds = None if is_open else evidence.proved_rows >= needed
    return _share(name, (evidence.proved_rows, evidence.total), evidence.accuracy, holds, words)


def _share(name: str, counts: tuple[int, int], limit: Fraction, holds: bool | None, words: Wording) -> Score:
    part, whole = map(int, counts)
    value = percent(Fraction(part, whole), limit=limit) if whole else "—"
    claimed = words.say("at_least", limit=percent(limit, _CLAIMED_PLACES))
    return Score(name, value, words.say("part_of", n=part, total=whole), claimed, holds)
