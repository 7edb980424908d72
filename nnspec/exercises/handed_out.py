"""A data claim as students know it: they get a file of its rows, and not the lecturer's."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from nnspec.claims.claim import Claim
from nnspec.claims.evidence import Robustness, Row, Scores
from nnspec.data.claim_origin import claim_name, data_of, source_of
from nnspec.data.data_claim import Data
from nnspec.engine.activations import Indices
from nnspec.present.labels import Labels
from nnspec.spec import Spec

_FIRST_ROW = 2  # a row's number is its line, and the header comes first


class HandedOut:
    """The file in which an exercise's page hands out the rows of one public claim."""

    def __init__(self, name: str, data: Data) -> None:
        self.name = name
        self._data = data

    def claim_name(self, claim: Claim, say: Labels) -> str:
        """Without `where` and `agrees`, which tell of files that students never see."""
        source = source_of(claim)
        if source is None or claim.name != source.label:
            return claim_name(claim, say)
        noise = dict(source.details).get("with noise")
        if noise is None:
            return self.name
        return self.name + say("file_with_noise", value=noise).rstrip()

    def renumbered(self, evidence: Scores | Robustness) -> Scores | Robustness:
        """The evidence, with each row's number in the file that students got."""
        rows = tuple(map(self._row, evidence.rows))
        if isinstance(evidence, Robustness):
            originals = tuple(map(self._row, evidence.originals))
            return replace(evidence, rows=rows, originals=originals)
        return replace(evidence, rows=rows)

    def _row(self, row: Row) -> Row:
        if row.number is None:
            return row
        rows_before = int(np.searchsorted(self._own_numbers, row.number))
        return replace(row, number=_FIRST_ROW + rows_before)

    @cached_property
    def _own_numbers(self) -> Indices:
        """The rows' numbers in the lecturer's file, in rising order."""
        return np.concatenate([sample.numbers for sample in self._data.source()])


def rows_name(exercise: Spec, index: int) -> str:
    """The name of the file for a public data claim, counting those claims from 0."""
    return f"{exercise.path.stem}-{index + 1}.csv"


def handed_out(exercise: Spec) -> dict[str, HandedOut]:
    """By the id of each public data claim. A spec without `exercise` hands out nothing."""
    files: dict[str, HandedOut] = {}
    if not exercise.exercise:
        return files
    for claim in exercise.claims:
        data = data_of(claim)
        if data and not claim.secret:
            files[claim.id] = HandedOut(rows_name(exercise, len(files)), data)
    return files
