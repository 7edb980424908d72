"""Where a `data` entry gets its rows: the columns of a file, those that `where` keeps, and `agrees`."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nnspec.binding import binding, class_names
from nnspec.claims.model import Model
from nnspec.data.data_claim import Sample
from nnspec.data.predictions import predictions
from nnspec.engine.activations import Array, Indices, Mask
from nnspec.engine.compare import scores
from nnspec.errors import Place, SpecError
from nnspec.formats.data_file import read_rows
from nnspec.formats.tables.request import Request, Texts, Wanted
from nnspec.formats.tables.span import read_span
from nnspec.formats.tables.totals import Totals, may_hold_caption
from nnspec.reading.scope import Scope
from nnspec.reading.tree import Node
from nnspec.reading.values import (
    as_data,
    interval,
    names,
    number,
    one_or_list,
    pairs,
    path_of,
    words,
)
from nnspec.words import Names, count, listed, quoted, suggest

_MAX_REFERENCE_ERROR = 1e-7


def _positions(column: Texts, wanted: Names) -> Indices:
    """Where each row's value stands among the names, or −1."""
    found = [wanted.find_label(value) for value in column.values]
    return np.array([-1 if position is None else position for position in found])[column.codes]


class Condition(NamedTuple):
    """One column of `where`: it is in one of the intervals or, if there are none, has one of the values."""

    column: Wanted
    items: list[Node]
    intervals: list[tuple[float, float]]

    def matches(self, column: Array | Texts) -> Mask:
        """items × rows."""
        if isinstance(column, Texts):
            found = _positions(column, Names([item.text for item in self.items]))
            matches: Mask = found == np.arange(len(self.items))[:, None]
            return matches
        return np.array([(low <= column) & (column <= high) for low, high in self.intervals])


class Reference(NamedTuple):
    """The model that `agrees` names, and where this spec's inputs, outputs and classes stand in it."""

    model: Model
    node: Node
    inputs: list[int] | None
    outputs: list[int] | None
    classes: list[int] | None

    def answers(self, x: Array, numbers: Indices, has_classes: bool) -> tuple[Array, Indices]:
        """The outputs, and the class: the last of any that tie, as a step at 0 is on."""
        x = x if self.inputs is None else x[:, np.argsort(self.inputs)]
        seen, _ = predictions(self.model, x, has_classes, _MAX_REFERENCE_ERROR)
        if not seen.finite.all():
            raise self.node.error(f"{self.node.text} overflows for row {numbers[seen.finite.argmin()]}")
        z = scores(seen.z[-1])
        labels = z.shape[1] - 1 - z[:, ::-1].argmax(axis=1)
        outputs = seen.a[-1] if self.outputs is None else seen.a[-1][:, self.outputs]
        return outputs, labels if self.classes is None else np.argsort(self.classes)[labels]


@dataclass(frozen=True)
class DataSource:
    """Call it to read the rows. `given` has the keys of its entry."""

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
        """What sets this entry apart from others on the same file, such as ("with noise", "0.5")."""
        kept = [f"{c.column.items[0]} = {listed(item.text for item in c.items)}" for c in self.conditions]
        details = [("and" if n else "where", text) for n, text in enumerate(kept)]
        if "rows" in self.given:
            details.insert(0, ("rows", self.given["rows"].text.strip()))
        if "noise" in self.given:
            noise = str(as_data(self.given["noise"]))
            details.append(("with noise", noise.replace("'", "") if len(noise) <= 18 else ""))
        return details + ([("as", self.reference.node.text)] if self.reference else [])

    @property
    def label(self) -> str:
        return " ".join([self.path.name, *(f"{word} {text}".strip() for word, text in self.details)])

    def __call__(self) -> Iterator[Sample]:
        inputs = self.request.numbers[0].width
        end = inputs + (self.request.numbers[1].width if "output" in self.given else 0)
        seen = [np.zeros(len(c.items), dtype=bool) for c in self.conditions]
        totals = Totals(self.path, self.request)
        for batch in read_rows(self.path, self.request, self.given["file"].place):
            texts, numbers = iter(batch.texts), iter(batch.numbers[:, end:].T)
            labels = next(texts) if self.request.label else None
            rows: slice | Indices = slice(None)
            if self.conditions:
                matches = [c.matches(next(numbers) if c.intervals else next(texts)) for c in self.conditions]
                rows = np.flatnonzero(np.all([match.any(axis=0) for match in matches], axis=0))
                seen = [
                    before | match[:, rows].any(axis=1) for before, match in zip(seen, matches, strict=True)
                ]
            totals.look_at(batch, rows)
            if len(x := batch.numbers[rows, :inputs]):
                outputs, lines = batch.numbers[rows, inputs:end], batch.rows[rows]
                half_digits = batch.half_digits[rows] if batch.half_digits.size else np.zeros_like(outputs)
                classes = labels and self._classes_of(labels._replace(codes=labels.codes[rows]), lines)
                yield self._agreed(Sample(x, outputs, half_digits, classes, lines, batch.share))
        totals.finish()
        for condition, found in zip(self.conditions, seen, strict=True):
            if not found.all():  # a misspelt value would leave its rows out without a word
                item = condition.items[found.argmin()]
                others = ", together with the other conditions" if len(self.conditions) > 1 else ""
                cause = f"no row of {self.path.name} has {condition.column.items[0]} = {item.text}{others}"
                raise item.error(f"{cause}; correct 'where', or add such rows")

    def _agreed(self, sample: Sample) -> Sample:
        if self.reference is None:
            return sample
        outputs, labels = self.reference.answers(sample.x, sample.numbers, self.has_labels)
        outputs = outputs if self.has_values else sample.outputs
        half_digits = np.minimum(1e-12 * np.abs(outputs), 1e-6)  # the other network's own rounding
        return sample._replace(
            outputs=outputs, half_digits=half_digits, labels=labels if self.has_labels else None
        )

    def _classes_of(self, column: Texts, lines: Indices) -> Indices:
        labels = _positions(column, self.classes)
        if labels.min() < 0:
            row, label = int(lines[labels.argmin()]), column.values[column.codes[labels.argmin()]].strip()
            cause = "has no label; fill in a class, or delete the row"
            if label:
                remedy = suggest(label, self.classes.names)
                if may_hold_caption([label]) and not self.request.rows:
                    remedy += f"; if it is a total, end the table on line {row - 1} with 'rows'"
                cause = f"has the label {quoted(label)}, which is not a class; {remedy}"
            raise SpecError.at(Place(self.path, row), f"row {row} {cause}")
        return labels


def read_source(
    entry: Node, given: dict[str, Node], scope: Scope, has_values: bool, has_labels: bool, digits: bool
) -> DataSource:
    def wanted(key: str, width: int) -> Wanted:
        return Wanted(f"{key}:", names(given[key], key), width, given[key].place)

    inputs = Wanted("input:", scope.inputs, len(scope.inputs), entry.place, typed=False)
    numbers = [wanted("input", inputs.width) if "input" in given else inputs]
    if "output" in given:
        numbers.append(wanted("output", len(scope.outputs))._replace(digits=digits))
    if "class" in given:
        words(given["class"], "class")
    conditions = _conditions(given["where"]) if "where" in given else []
    lines = given.get("rows")
    request = Request(
        (*numbers, *(condition.column for condition in conditions if condition.intervals)),
        wanted("class", 1) if "class" in given else None,
        classes=scope.class_names,
        columns=tuple(condition.column for condition in conditions if not condition.intervals),
        encoding=words(given["encoding"], "encoding") if "encoding" in given else "utf-8",
        sheet=words(given["sheet"], "sheet") if "sheet" in given else None,
        rows=None if lines is None else read_span(lines.text, "rows:", lines.place),
    )
    reference = _reference(given["agrees"], scope, has_values) if "agrees" in given else None
    path = scope.files.admit(path_of(given["file"]), given["file"].place)
    return DataSource(given, path, request, scope.class_names, conditions, reference, has_values, has_labels)


def _conditions(node: Node) -> list[Condition]:
    conditions = []
    for key, value in pairs(node, "where"):
        column, items = Wanted("where:", (words(key, "a column"),), 1, key.place), one_or_list(value)
        if any(".." in item.text for item in items):
            intervals = [interval(item) or (number(item), number(item)) for item in items]
            conditions.append(Condition(column, items, intervals))
        else:
            names(value, f"where {key.text}", commas=True)
            conditions.append(Condition(column, items, []))
    if not conditions:
        raise node.error("where is empty; name a column and its value, as in {group: b}")
    return conditions


def _reference(node: Node, scope: Scope, has_values: bool) -> Reference | None:
    other = scope.networks.named_by(node, "agrees")
    if scope.guessed or other.model is None:
        return None
    outputs = tuple(unit.name for unit in scope.outputs)
    own = len(scope.inputs), len(outputs) if has_values else max(2, len(outputs))
    its = other.model.sizes[0], other.model.sizes[-1] if has_values else max(2, other.model.sizes[-1])
    if own != its:
        sizes = f"{count(other.model.sizes[0], 'input')} and {count(other.model.sizes[-1], 'output')}"
        raise node.error(f"{node.text} has {sizes}; name a spec with the same sizes as this one")
    its_classes = class_names(other.classes, other.outputs, scope.classes)
    by_class = binding(its_classes, scope.classes, "classes", node.place)
    if by_class and has_values and len(outputs) == 1:
        raise node.error(f"{node.text} has its classes the other way round; claim only the class")
    by_unit = binding(other.outputs, outputs, "outputs", node.place)
    if not Names(its_classes).order_of(scope.classes):  # then each class goes with its unit
        by_class = by_unit
    by_input = binding(other.inputs, scope.inputs, "inputs", node.place)
    return Reference(other.model, node, by_input, (by_unit or by_class) if has_values else None, by_class)
