"""Where a `data` entry gets its rows, and what is expected of them."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from nnspec.data.data_claim import Sample
from nnspec.data.reference import Reference, read_reference
from nnspec.data.where import NOT_FOUND, Condition, RowFilter, positions_among, read_conditions
from nnspec.engine.activations import Indices
from nnspec.errors import Place, SpecError
from nnspec.formats.data_file import read_rows
from nnspec.formats.tables.request import Batch, Request, Texts, Wanted
from nnspec.formats.tables.span import read_span
from nnspec.formats.tables.totals import Totals, captioned_lines, may_hold_caption
from nnspec.reading.scope import Scope
from nnspec.reading.tree import Node
from nnspec.reading.values import as_data, names, path_of, words
from nnspec.words import Names, quoted, suggest

_MAX_NOISE_TEXT = 18  # characters; a longer list of noises is left out of a label

# An output from `agrees` is not typed, so its "last digit" is that network's own rounding.
_REFERENCE_ROUNDING = 1e-12  # as a share of the output
_MAX_REFERENCE_ROUNDING = 1e-6


@dataclass(frozen=True)
class DataSource:
    """Call it to read the rows. `given` has the keys of its entry.

    A batch's numbers are the inputs, the outputs, and then the columns of `where`. Its texts are
    the label, and then the columns of `where`.
    """

    given: dict[str, Node]
    path: Path
    request: Request
    classes: Names
    conditions: list[Condition]
    reference: Reference | None
    has_values: bool
    has_labels: bool

    @property
    def details(self) -> list[tuple[str, str]]:
        """What sets this entry apart from others on the same file, as in ("with noise", "0.5")."""
        details = []
        if "rows" in self.given:
            details.append(("rows", self.given["rows"].text.strip()))
        for position, condition in enumerate(self.conditions):
            word = "where" if position == 0 else "and"
            details.append((word, condition.text))
        if "noise" in self.given:
            noise = str(as_data(self.given["noise"]))
            shown = noise.replace("'", "") if len(noise) <= _MAX_NOISE_TEXT else ""
            details.append(("with noise", shown))
        if self.reference:
            details.append(("as", self.reference.node.text))
        return details

    @property
    def label(self) -> str:
        phrases = [f"{word} {text}".strip() for word, text in self.details]
        return " ".join([self.path.name, *phrases])

    def __call__(self) -> Iterator[Sample]:
        row_filter = RowFilter(self.conditions)
        totals = Totals(self.path, self.request)
        first_line = 0
        for batch in read_rows(self.path, self.request, self.given["file"].place):
            where_numbers = batch.numbers[:, self._inputs + self._outputs :].T
            where_texts = batch.texts[1:] if self.request.label else batch.texts
            rows, gaps = row_filter.choose(iter(where_numbers), iter(where_texts))
            first_line = first_line or int(batch.rows[0])
            if not self.request.rows:
                self._refuse_gaps(batch, gaps, first_line)
            totals.look_at(batch, rows)
            if len(batch.rows[rows]):
                yield self._with_reference(self._sample(batch, rows))
        totals.finish()
        row_filter.finish(self.path.name)

    def _refuse_gaps(self, batch: Batch, gaps: dict[str, Indices], first_line: int) -> None:
        """An empty cell may mean "as above", as in a CSV file that was saved from merged cells."""
        for title, rows in gaps.items():
            if not len(rows):
                continue
            lines = np.setdiff1d(batch.rows[rows], captioned_lines(batch))  # a total has no group
            if len(lines):
                line = int(lines[0])
                cause = f"row {line} has nothing under {quoted(title)}, which 'where' reads"
                offer = self.request.offer_rows(first_line)
                remedy = f"fill it in or, to leave such rows out, write {offer}"
                raise SpecError.at(Place(self.path, line), f"{cause}; {remedy}")

    @property
    def _inputs(self) -> int:
        return self.request.numbers[0].width

    @property
    def _outputs(self) -> int:
        """How many outputs the file itself gives."""
        return self.request.numbers[1].width if "output" in self.given else 0

    def _sample(self, batch: Batch, rows: slice | Indices) -> Sample:
        x = batch.numbers[rows, : self._inputs]
        outputs = batch.numbers[rows, self._inputs : self._inputs + self._outputs]
        half_digits = batch.half_digits[rows] if batch.half_digits.size else np.zeros_like(outputs)
        lines = batch.rows[rows]
        labels = None
        if self.request.label:
            column = batch.texts[0]
            labels = self._classes_of(column._replace(codes=column.codes[rows]), lines)
        return Sample(x, outputs, half_digits, labels, lines, batch.share)

    def _with_reference(self, sample: Sample) -> Sample:
        """Under `agrees`, the other model's answers become what is expected."""
        if self.reference is None:
            return sample
        classes = tuple(self.classes.names) if self.has_labels else ()
        outputs, labels = self.reference.answers(sample.x, sample.numbers, classes)
        if self.has_values:
            rounding = np.minimum(_REFERENCE_ROUNDING * np.abs(outputs), _MAX_REFERENCE_ROUNDING)
            sample = sample._replace(outputs=outputs, half_digits=rounding)
        if self.has_labels:
            sample = sample._replace(labels=labels)
        return sample

    def _classes_of(self, column: Texts, lines: Indices) -> Indices:
        labels = positions_among(self.classes, column)
        unknown = np.flatnonzero(labels == NOT_FOUND)
        if len(unknown):
            first = unknown[0]
            line = int(lines[first])
            label = column.values[column.codes[first]].strip()
            raise SpecError.at(Place(self.path, line), self._unknown_label(label, line))
        return labels

    def _unknown_label(self, label: str, line: int) -> str:
        if not label:
            return f"row {line} has no label; fill in a class, or delete the row"
        remedy = suggest(label, self.classes.names)
        if may_hold_caption([label]) and not self.request.rows:
            remedy += f"; if it is a total, end the table on line {line - 1} with 'rows'"
        return f"row {line} has the label {quoted(label)}, which is not a class; {remedy}"


def read_source(
    entry: Node,
    given: dict[str, Node],
    scope: Scope,
    has_values: bool,
    has_labels: bool,
    digits: bool,
) -> DataSource:
    """`digits` says whether to note how many digits each output was typed with."""
    numbers = [_wanted_inputs(entry, given, scope)]
    if "output" in given:
        outputs = _wanted(given, "output", len(scope.outputs))
        numbers.append(outputs._replace(digits=digits))
    if "class" in given:
        words(given["class"], "class")  # raises for a list, since a class is one column
    conditions = read_conditions(given["where"]) if "where" in given else []
    numbers += [condition.column for condition in conditions if condition.intervals]
    texts = [condition.column for condition in conditions if not condition.intervals]

    lines = given.get("rows")
    request = Request(
        tuple(numbers),
        _wanted(given, "class", 1) if "class" in given else None,
        classes=scope.class_names,
        columns=tuple(texts),
        encoding=words(given["encoding"], "encoding") if "encoding" in given else "utf-8",
        sheet=words(given["sheet"], "sheet") if "sheet" in given else None,
        rows=None if lines is None else read_span(lines.text, "rows:", lines.place),
    )
    reference = read_reference(given["agrees"], scope, has_values) if "agrees" in given else None
    path = scope.files.admit(path_of(given["file"]), given["file"].place)
    return DataSource(
        given, path, request, scope.class_names, conditions, reference, has_values, has_labels
    )


def _wanted_inputs(entry: Node, given: dict[str, Node], scope: Scope) -> Wanted:
    """The columns that `input` names or, by default, those with the names of the inputs."""
    if "input" in given:
        return _wanted(given, "input", len(scope.inputs))
    return Wanted("input:", scope.inputs, len(scope.inputs), entry.place, typed=False)


def _wanted(given: dict[str, Node], key: str, width: int) -> Wanted:
    return Wanted(f"{key}:", names(given[key], key), width, given[key].place)
