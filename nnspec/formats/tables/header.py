"""A table's header, and the columns that a user's names stand for."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from nnspec.formats.tables.request import Wanted, by_position, positions
from nnspec.words import Names, canonical, listed, quoted, suggest


def _tidy(name: str) -> str:
    return " ".join(name.split())


class Header:
    """A row read as the names of columns."""

    INDEX_REMEDY = "if it counts the rows, save the file with index=False (pandas) or row.names=FALSE (R)"

    def __init__(self, cells: list[str]) -> None:
        self.titles = [_tidy(cell) for cell in cells]
        if self.titles and self.titles[0].startswith("# "):  # as numpy.savetxt writes it
            self.titles[0] = self.titles[0][2:]
        self._names = Names(self.titles)
        self.has_index = self.titles[:1] in ([""], ["Unnamed: 0"], ["...1"])  # as pandas and R leave it

    @cached_property
    def _uses(self) -> Counter[str]:
        return Counter(map(canonical, self.titles))

    def find(self, item: str) -> list[int] | None:
        """The columns of a name, or of `first..last`, or None if the header lacks them."""
        if (index := self._names.find(_tidy(item))) is not None:
            return [index]
        if (numbers := positions(item)) is not None:
            found = [self._names.find(str(number)) for number in numbers[: len(self.titles) + 1]]
            return [index for index in found if index is not None] if found and None not in found else None
        first, dots, last = item.partition("..")
        start, end = (self._names.find(_tidy(name)) if name else None for name in (first, last))
        return list(range(start, end + 1)) if dots and start is not None and end is not None else None

    def count(self, items: Iterable[str]) -> int:
        return sum(self.find(item) is not None for item in items)

    def columns(self, wanted: Wanted, file: str) -> list[int]:
        """A number is a position only where no column has it as its name."""
        indices: list[int] = []
        for item in wanted.items:
            found = self.find(item)
            if found is None and positions(item) is None:
                raise wanted.error(f"{file} has no column {self._missing(wanted, item)}")
            if found and self._uses[canonical(self.titles[found[0]])] > 1:
                raise wanted.error(
                    f"{file} has two columns named {quoted(self.titles[found[0]])}; rename one"
                )
            if found is None:
                found = by_position(wanted, item, len(self.titles))
            indices += found
        wanted.check_width(len(indices))
        return indices

    def _missing(self, wanted: Wanted, item: str) -> str:
        titles = list(filter(None, self.titles))
        if not wanted.typed:
            remedy = f"name the columns as the inputs, or choose {wanted.width:,} with {wanted.key}"
            return f"{quoted(item)}, only {listed(titles)}; {remedy} first..last"
        name = next((end for end in item.split("..") if end and self.find(end) is None), item)
        return f"{quoted(name)}; {suggest(name, titles)}"
