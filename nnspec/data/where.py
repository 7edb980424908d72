"""The key `where`: which rows of a file a claim is about."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from nnspec.engine.activations import Array, Indices, Mask
from nnspec.formats.tables.request import Texts, Wanted
from nnspec.reading.tree import Node
from nnspec.reading.values import interval, names, number, one_or_list, pairs, words
from nnspec.words import Names, listed

NOT_FOUND = -1


def positions_among(wanted: Names, column: Texts) -> Indices:
    """Where each row's value stands among the names, or NOT_FOUND."""
    found = [wanted.find_label(value) for value in column.values]
    positions = [NOT_FOUND if position is None else position for position in found]
    return np.array(positions)[column.codes]


class Condition(NamedTuple):
    """One column of `where`. A row meets the condition if it matches any of the `items`.

    Attributes:
        intervals: One for each item, if the column is read as numbers. Otherwise it is empty.
    """

    column: Wanted
    items: list[Node]
    intervals: list[tuple[float, float]]

    @property
    def title(self) -> str:
        return self.column.items[0]

    @property
    def text(self) -> str:
        return f"{self.title} = {listed(item.text for item in self.items)}"

    def matches(self, column: Array | Texts) -> Mask:
        """items × rows."""
        if isinstance(column, Texts):
            values = Names([item.text for item in self.items])
            found = positions_among(values, column)
            matches: Mask = found == np.arange(len(self.items))[:, None]
            return matches
        return np.array([(low <= column) & (column <= high) for low, high in self.intervals])


class Choice(NamedTuple):
    """Rows of one batch, by position.

    Attributes:
        kept: Those that meet every condition.
        gaps: By column, those that are left out only because a cell is empty.
    """

    kept: slice | Indices
    gaps: dict[str, Indices]


class RowFilter:
    """Chooses rows during one reading of a file, and notes which items have matched a row."""

    def __init__(self, conditions: list[Condition]) -> None:
        self._conditions = conditions
        self._was_found = [np.zeros(len(one.items), dtype=bool) for one in conditions]

    def choose(self, numbers: Iterator[Array], texts: Iterator[Texts]) -> Choice:
        """Each condition takes the next column of its kind."""
        if not self._conditions:
            return Choice(kept=slice(None), gaps={})
        matches = []
        is_empty = []
        for condition in self._conditions:
            column = next(numbers) if condition.intervals else next(texts)
            matches.append(condition.matches(column))
            is_empty.append(_empty_cells(column))
        is_met = np.array([match.any(axis=0) for match in matches])
        rows = np.flatnonzero(is_met.all(axis=0))
        for was_found, match in zip(self._was_found, matches, strict=True):
            was_found |= match[:, rows].any(axis=1)

        could_be_kept = (is_met | is_empty).all(axis=0)
        gaps: dict[str, Indices] = {}
        for condition, empty in zip(self._conditions, is_empty, strict=True):
            gaps[condition.title] = np.flatnonzero(empty & could_be_kept)
        return Choice(rows, gaps)

    def finish(self, file_name: str) -> None:
        """Refuses an item that no row matched: a misspelt value would leave rows out in silence."""
        for condition, was_found in zip(self._conditions, self._was_found, strict=True):
            if was_found.all():
                continue
            item = condition.items[was_found.argmin()]
            cause = f"no row of {file_name} has {condition.title} = {item.text}"
            if len(self._conditions) > 1:
                cause += ", together with the other conditions"
            raise item.error(f"{cause}; correct 'where', or add such rows")


def _empty_cells(column: Array | Texts) -> Mask:
    if not isinstance(column, Texts):
        return np.zeros(len(column), dtype=bool)  # a gap among numbers is refused when it is read
    is_empty = np.array([not value.strip() for value in column.values])
    return is_empty[column.codes]


def read_conditions(node: Node) -> list[Condition]:
    conditions = [_condition(key, value) for key, value in pairs(node, "where")]
    if not conditions:
        raise node.error("where is empty; name a column and its value, as in {group: b}")
    return conditions


def _condition(key: Node, value: Node) -> Condition:
    column = Wanted("where:", (words(key, "a column"),), 1, key.place)
    items = one_or_list(value)
    if any(".." in item.text for item in items):
        return Condition(column, items, [_as_interval(item) for item in items])
    names(value, f"where {key.text}", commas=True)  # raises unless the items are names
    return Condition(column, items, [])


def _as_interval(item: Node) -> tuple[float, float]:
    """A single number is an interval with equal ends."""
    ends = interval(item)
    if ends is None:
        return number(item), number(item)
    return ends
