"""How each kind of claim is put into words: its name, its failure and its tables."""

from collections.abc import Iterator, Sequence
from functools import cache

from nnspec import features
from nnspec.claims.claim import Claim, Result
from nnspec.claims.evidence import AllRows, OneRow, Row
from nnspec.present.formula_hint import formula_hint
from nnspec.present.labels import Labels
from nnspec.present.misses import misses, wrong_rows
from nnspec.present.table import Table
from nnspec.present.wording import Wording


class ClaimWords:
    """The words of cases and logic. A feature's words are a subclass, listed in `features.WORDS`.

    Any claim may be skipped or meet bad input, so each method must accept any evidence.
    """

    def name(self, claim: Claim, say: Labels) -> str:
        """What a page calls the claim. It may be empty."""
        return claim.name

    def sentences(self, result: Result, words: Wording) -> list[str]:
        """What was measured, whether or not the claim holds."""
        if not isinstance(result.evidence, AllRows):
            return []
        right = result.total - result.wrong
        return [words.say("rows_right", n=right, total=result.total)]

    def failure(self, result: Result, words: Wording) -> Iterator[str]:
        """Why the claim does not hold, as lines for a terminal. The first one can stand alone."""
        match result.evidence:
            case OneRow(rows=(row,)):
                yield from misses(row, with_tolerance=True)
            case AllRows():
                verb = "is" if result.wrong == 1 else "are"
                yield f"{result.wrong:,} of {result.total:,} rows {verb} wrong"
                computed = formula_hint(words.spec, result)
                if computed:
                    yield computed
                yield from wrong_rows(words.spec, result.rows)

    def tables(self, results: Sequence[Result], words: Wording) -> list[Table]:
        """The tables of some claims of this kind.

        Cases and logic have none of their own. Their rows share one table: see `lines_of`.
        """
        return []

    def origin_of_row(self, result: Result, row: Row) -> dict[str, object]:
        """Where one of the result's wrong rows comes from, as more keys for `--json`."""
        return {}


def words_for(claim: Claim) -> ClaimWords:
    return _words_of_kind(claim.kind)


def tables_of(results: Sequence[Result], words: Wording) -> list[Table]:
    """The tables of these results, whose claims are all of one kind."""
    if not results:
        return []
    return words_for(results[0].claim).tables(results, words)


@cache
def _words_of_kind(kind: str) -> ClaimWords:
    if kind not in features.WORDS:
        return ClaimWords()
    subclass: type[ClaimWords] = features.load(features.WORDS[kind])
    return subclass()
