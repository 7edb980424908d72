"""Some rows of a claim, for a figure. Files are often sorted, so the first rows would mislead."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nnspec.claims.claim import Result
from nnspec.claims.evidence import Evidence, Row, Scores
from nnspec.claims.expectations import MET, Expectation, Wins, at_row, judge
from nnspec.engine.activations import Array, Indices
from nnspec.present.labels import Labels
from nnspec.present.markup import Html, note
from nnspec.spec import Spec

_KEPT = 500  # right rows, and as many wrong ones; no figure shows more


class Sampled(NamedTuple):
    """Right rows and wrong ones, each in a random order that is the same at every build."""

    right: list[Row]
    wrong: list[Row]
    total: int
    total_wrong: int

    def wrong_first(self, most: int, most_wrong: int) -> list[Row]:
        """Up to `most` rows. More than `most_wrong` are wrong only if too few are right."""
        room_for_wrong = max(most_wrong, most - len(self.right))
        rows = self.wrong[:room_for_wrong] + self.right
        return rows[:most]

    def note(self, rows: list[Row], say: Labels) -> Html | None:
        """What a reader must know of a figure that shows only these rows."""
        if len(rows) == self.total:
            return None
        wrong = sum(not row.holds for row in rows)
        key = "sampled_wrong" if wrong else "sampled"
        text = say(key, n=len(rows), total=self.total, wrong=wrong, all_wrong=self.total_wrong)
        return note(text)


class _Lottery:
    """Each row draws a lot from 0 to 1, and the rows with the lowest lots are kept."""

    def __init__(self) -> None:
        self._kept: list[tuple[float, Row]] = []  # by lot

    @property
    def rows(self) -> list[Row]:
        return [row for _, row in self._kept]

    def candidates(self, lots: Array, takes_part: NDArray[np.bool_]) -> Indices:
        """The places of the lots that may be low enough, so that few Rows have to be built."""
        is_full = len(self._kept) == _KEPT
        highest_kept = self._kept[-1][0] if is_full else 1
        places = np.flatnonzero(takes_part & (lots < highest_kept))
        return places[np.argsort(lots[places])[:_KEPT]]

    def add(self, drawn: list[tuple[float, Row]]) -> None:
        by_lot = sorted(self._kept + drawn, key=lambda pair: pair[0])
        self._kept = by_lot[:_KEPT]


def sampled(result: Result, spec: Spec) -> Sampled:
    assert spec.model
    rng = np.random.default_rng(0)
    right = _Lottery()
    wrong = _Lottery()
    total = 0
    total_wrong = 0
    for x, expected in result.claim.blocks():
        trace = spec.model.trace(x)
        holds = judge(deciding(expected, result.evidence), trace) == MET
        total += len(x)
        total_wrong += int(np.count_nonzero(~holds))

        lots = rng.random(len(x))
        for lottery, is_right in ((right, True), (wrong, False)):
            places = lottery.candidates(lots, takes_part=holds == is_right)
            drawn = [(lots[i], Row.of(trace, i, at_row(expected, i), is_right)) for i in places]
            lottery.add(drawn)
    return Sampled(right.rows, wrong.rows, total, total_wrong)


def deciding(expected: tuple[Expectation, ...], evidence: Evidence) -> tuple[Expectation, ...]:
    """Those of a claim's expectations that make a row right or wrong."""
    if judges_values(evidence):
        return expected
    return tuple(one for one in expected if isinstance(one, Wins))


def judges_values(evidence: Evidence) -> bool:
    """A claim that only limits the mean error has no right or wrong value in a single row."""
    if not isinstance(evidence, Scores):
        return True
    return any(figure.metric == "accuracy" for figure in evidence.figures)
