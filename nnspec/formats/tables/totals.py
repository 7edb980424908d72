"""A row of totals or means is no example. It is known by its caption, and never by its numbers."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nnspec.engine.activations import Indices
from nnspec.errors import Place, SpecError
from nnspec.formats.tables.request import Batch, Request, Texts
from nnspec.words import quoted

Kept = slice | Indices  # which rows of a batch count
_ALL_ROWS = slice(None)

# A space here stands for any gap, or for none: `sub total` is also Subtotal and Sub-total.
_CAPTIONS = (
    "(?:grand |sub )?totals?|sums?|summe|gesamt",
    "(?:grand |overall )?(?:means?|avg)|(?:grand |overall )average|averages",
    "median|std|std? dev|standard deviation",
    "[合总總小共累] [计計]|[总總] 和|汇 总",
    "[总總]?平 均[值値数數分]?|均 值|中位[数數]|[标標][准準]差",
    "[합총소누] 계|총 합 계?|(?:전체 |총 )?평 균 값?|중앙값|표준 편차",
)
# These are also ordinary values, as in poor, average, good. A value repeats; a caption does not.
_CAPTIONS_IF_SINGLE = ("average", "all", "overall", "sd", "전체", "계")
_SPACES = " \t\u00a0\u3000"
_GAP = f"[-_.{_SPACES}]*"
_PADDING = f"{_SPACES}:：.*()（）[]【】"
_DIGIT = re.compile(r"\d")

_WORDS = "|".join(_CAPTIONS + _CAPTIONS_IF_SINGLE).replace(" ", _GAP)
_ANY_PADDING = f"[{re.escape(_PADDING)}]*"
CAPTION_PATTERN = f"(?im)^{_ANY_PADDING}(?:{_WORDS}){_ANY_PADDING}$"  # pyarrow reads it too
_CAPTION = re.compile(CAPTION_PATTERN)


def may_hold_caption(cells: Sequence[str]) -> bool:
    return bool(_CAPTION.search("\n".join(cells)))


def captioned_lines(batch: Batch) -> list[int]:
    """The lines that have a caption, or a word that may be one."""
    found: list[int] = []
    for column in batch.captions:
        for _, lines in _captions_in(column, batch.rows, _ALL_ROWS):
            found += lines.tolist()
    return found


class _Caption(NamedTuple):
    """The smallest of these is the first in the file."""

    line: int
    cell: str


class Totals:
    """Refuses a summary row. Show it the rows that count, batch by batch, and then `finish`."""

    def __init__(self, path: Path, request: Request) -> None:
        self.path = path
        self.request = request
        self.first_line = 0
        # By column and word, for the words that are captions only if single:
        self.uses: Counter[tuple[str, str]] = Counter()
        self.first_use: dict[tuple[str, str], _Caption] = {}

    def look_at(self, batch: Batch, kept: Kept = _ALL_ROWS) -> None:
        self.first_line = self.first_line or int(batch.rows[0])
        captions = []
        for column in batch.captions:
            for cell, lines in _captions_in(column, batch.rows, kept):
                caption = _Caption(int(lines[0]), cell)
                word = cell.strip(_PADDING).casefold()
                if _may_be_a_value(word, column):
                    self.uses[column.title, word] += len(lines)
                    self.first_use.setdefault((column.title, word), caption)
                else:
                    captions.append(caption)
        if captions:
            raise self._error(min(captions + self._singles()))

    def finish(self) -> None:
        if singles := self._singles():
            raise self._error(min(singles))

    def _singles(self) -> list[_Caption]:
        return [self.first_use[key] for key, uses in self.uses.items() if uses == 1]

    def _error(self, caption: _Caption) -> SpecError:
        line, cell = caption
        cause = f"row {line} looks like a total or a mean, by its caption {quoted(cell.strip())}"
        remedy = "delete it"
        if line > self.first_line:
            remedy += f", or end above it with {self.request.offer_rows(self.first_line, line - 1)}"
        else:
            remedy += f", or write {self.request.offer_rows(line + 1)}"
            if self.request.names:  # names would make this line the header
                remedy += " and give the columns by number"
        as_row = f"if it is a real row, write {self.request.offer_rows(self.first_line)}"
        return SpecError.at(Place(self.path, line), f"{cause}; {remedy}; {as_row}")


def _may_be_a_value(word: str, column: Texts) -> bool:
    """Among ids such as 7 or S07, `Average` is no rating. It repeats if each group has one."""
    if word == "average" and any(map(_DIGIT.search, column.values)):
        return False
    return word in _CAPTIONS_IF_SINGLE


def _captions_in(column: Texts, lines: Indices, kept: Kept) -> list[tuple[str, Indices]]:
    """Each cell of the kept rows that is a caption, with the lines that have it."""
    codes = column.codes[kept]
    lines = lines[kept]
    found = []
    for code in np.unique(codes).tolist():
        cell = column.values[code]
        if _CAPTION.fullmatch(cell):
            found.append((cell, lines[codes == code]))
    return found
