"""Some rows of a data file, for a figure. Files are often sorted, so the first rows would mislead."""

from typing import NamedTuple

import numpy as np

from nnspec.claims.claim import Result
from nnspec.claims.evidence import Row, Scores
from nnspec.claims.expectations import MET, Wins, at_row, judge
from nnspec.present.labels import Labels
from nnspec.present.markup import Html, note
from nnspec.spec import Spec

_KEPT = 500


class Sampled(NamedTuple):
    """Right rows and wrong ones, each in a random order that is the same at every build."""

    right: list[Row]
    wrong: list[Row]
    total: int
    total_wrong: int

    def wrong_first(self, most: int, most_wrong: int) -> list[Row]:
        """More wrong rows than `most_wrong` only where there are too few right ones."""
        return [*self.wrong[: max(most_wrong, most - len(self.right))], *self.right][:most]

    def note(self, rows: list[Row], say: Labels) -> Html | None:
        """What a reader must know of a figure that shows only these."""
        if len(rows) == self.total:
            return None
        wrong = sum(not row.holds for row in rows)
        key = "sampled_wrong" if wrong else "sampled"
        return note(say(key, n=len(rows), total=self.total, wrong=wrong, all_wrong=self.total_wrong))


def sampled(result: Result, spec: Spec) -> Sampled:
    """Each row draws a lot, and the lowest lots are kept."""
    assert spec.model
    scores = result.evidence
    judges_values = not isinstance(scores, Scores) or any(f.metric == "accuracy" for f in scores.figures)
    rng = np.random.default_rng(0)
    kept: dict[bool, list[tuple[float, Row]]] = {True: [], False: []}
    total = wrong = 0
    for x, expected in result.claim.blocks():
        trace = spec.model.trace(x)
        judged = tuple(e for e in expected if judges_values or isinstance(e, Wins))
        holds, lots = judge(judged, trace) == MET, rng.random(len(x))
        total, wrong = total + len(x), wrong + int(np.count_nonzero(~holds))
        for is_right, rows in kept.items():
            drawn = np.flatnonzero((holds == is_right) & (lots < (rows[-1][0] if len(rows) == _KEPT else 1)))
            for i in drawn[np.argsort(lots[drawn])[:_KEPT]]:
                rows.append((lots[i], Row.of(trace, i, at_row(expected, i), is_right)))
            rows[:] = sorted(rows, key=lambda pair: pair[0])[:_KEPT]
    return Sampled([row for _, row in kept[True]], [row for _, row in kept[False]], total, wrong)
