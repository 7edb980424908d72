"""A table's header, and the columns that a user's names stand for."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from nnspec.formats.tables.request import Wanted, by_position, positions
from nnspec.words import Names, canonical, listed, quoted, suggest

_INDEX_TITLES = ("", "Unnamed: 0", "...1")  # what pandas and R put above the row numbers


def _tidy(name: str) -> str:
    return " ".join(name.split())


class Header:
    """A row read as the names of columns."""

    INDEX_REMEDY = (
        "if it counts the rows, save the file with index=False (pandas) or row.names=FALSE (R)"
    )

    def __init__(self, cells: list[str]) -> None:
        self.titles = [_tidy(cell) for cell in cells]
        if self.titles and self.titles[0].startswith("# "):  # as numpy.savetxt writes it
            self.titles[0] = self.titles[0].removeprefix("# ")
        self._names = Names(self.titles)
        self.has_index = bool(self.titles) and self.titles[0] in _INDEX_TITLES

    @cached_property
    def _uses(self) -> Counter[str]:
        return Counter(map(canonical, self.titles))

    def find(self, item: str) -> list[int] | None:
        """The columns of a name, or of `first..last`, or None if the header lacks them."""
        index = self._index_of(item)
        if index is not None:
            return [index]
        numbers = positions(item)
        if numbers is not None:
            return self._titled_by_numbers(numbers)
        first, _, last = item.partition("..")
        if not first or not last:
            return None
        start = self._index_of(first)
        end = self._index_of(last)
        if start is None or end is None:
            return None
        return list(range(start, end + 1))

    def _index_of(self, name: str) -> int | None:
        return self._names.find(_tidy(name))

    def _titled_by_numbers(self, numbers: range) -> list[int] | None:
        """The columns that have these numbers as their names, if every number has one."""
        indices = []
        for number in numbers:
            index = self._names.find(str(number))
            if index is None:
                return None
            indices.append(index)
        return indices or None

    def count(self, items: Iterable[str]) -> int:
        """How many of the items the header has."""
        return sum(self.find(item) is not None for item in items)

    def columns(self, wanted: Wanted, file: str) -> list[int]:
        """A number is a position only where no column has it as its name."""
        indices: list[int] = []
        for item in wanted.items:
            found = self.find(item)
            if found is None and positions(item) is None:
                raise wanted.error(f"{file} has no column {self._missing(wanted, item)}")
            if found is None:
                found = by_position(wanted, item, len(self.titles))
            elif found:
                title = self.titles[found[0]]
                if self._uses[canonical(title)] > 1:
                    raise wanted.error(f"{file} has two columns named {quoted(title)}; rename one")
            indices += found
        wanted.check_width(len(indices))
        return indices

    def _missing(self, wanted: Wanted, item: str) -> str:
        """The name that is missing, and the remedy."""
        titles = [title for title in self.titles if title]
        if not wanted.typed:
            choice = f"choose {wanted.width:,} with {wanted.key} first..last"
            remedy = f"name the columns as the inputs, or {choice}"
            return f"{quoted(item)}, only {listed(titles)}; {remedy}"
        missing_ends = [end for end in item.split("..") if end and self.find(end) is None]
        name = missing_ends[0] if missing_ends else item
        return f"{quoted(name)}; {suggest(name, titles)}"
