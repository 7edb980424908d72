"""The key `data`, to claims. A file is opened only when its claim is checked."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np

from nnspec.claims.claim import Claim
from nnspec.claims.data import Data, Examples
from nnspec.engine.activations import Indices
from nnspec.errors import Place, SpecError
from nnspec.formats.rows import read_rows
from nnspec.formats.tables.request import Batch, Request, Wanted
from nnspec.numerals import PLAIN_DIGITS
from nnspec.reading import keys
from nnspec.reading.claims import name_and_reason
from nnspec.reading.scope import Scope
from nnspec.reading.tree import Node
from nnspec.reading.values import entries, fields, names, number, path_of, words
from nnspec.words import Names, quoted, suggest

# A logical array holds truth values where a spec would write 0 and 1.
_TRUTH_VALUES = {"false": "0", "true": "1"}
_WHOLE_WITH_COMMA = re.compile(r"^(-?[0-9]+),00?$")


def read_data(node: Node, scope: Scope) -> Iterator[Claim]:
    for entry in entries(node, "data"):
        with scope.problems:
            given = fields(entry, keys.DATA, "a data entry", scope.problems)
            if "file" not in given:
                raise entry.error("this entry needs 'file', as in file: test.csv")
            request = _request(entry, given, scope)
            accuracy = _accuracy(given["accuracy"]) if "accuracy" in given else Fraction(1)
            name, fails = name_and_reason(given)
            path = scope.files.admit(path_of(given["file"]), given["file"].place)
            yield Data(
                scope.test_id("data", name or path.name),
                entry.place,
                name or path.name,
                fails,
                _Source(path, request, scope.class_names, given["file"].place),
                tuple(scope.outputs) if "output" in given else (),
                scope.classes if "class" in given else (),
                accuracy,
                *scope.tolerance_of(given),
            )


def _request(entry: Node, given: dict[str, Node], scope: Scope) -> Request:
    def wanted(key: str, width: int) -> Wanted:
        return Wanted(f"{key}:", names(given[key], key), width, given[key].place)

    if "output" not in given and "class" not in given:
        raise entry.error("this entry expects nothing, so it cannot fail; add output or class")
    if "class" in given and not scope.guessed:
        scope.classes_for(given["class"])
    inputs = Wanted("input:", scope.inputs, len(scope.inputs), entry.place, typed=False)
    numbers = [wanted("input", inputs.width) if "input" in given else inputs]
    if "output" in given:
        numbers.append(wanted("output", len(scope.outputs)))
    if "class" in given:
        words(given["class"], "class")
    return Request(
        tuple(numbers), wanted("class", 1) if "class" in given else None, classes=scope.class_names
    )


def _accuracy(node: Node) -> Fraction:
    """Exactly as typed: in floating point, 0.07 × 100 is more than 7."""
    if node.text.strip().endswith(("%", "％")) or not 0 < number(node) <= 1:
        raise node.error("accuracy is a share above 0 and at most 1; for 97.5%, write 0.975")
    return Fraction(Decimal(node.text.strip().translate(PLAIN_DIGITS)))


@dataclass(frozen=True)
class _Source:
    path: Path
    request: Request
    classes: Names
    place: Place

    def __call__(self) -> Iterator[Examples]:
        inputs = self.request.numbers[0].width
        for batch in read_rows(self.path, self.request, self.place):
            labels = self._labels(batch) if self.request.label else None
            yield Examples(
                batch.numbers[:, :inputs], batch.numbers[:, inputs:], labels, batch.rows, batch.share
            )

    def _labels(self, batch: Batch) -> Indices:
        _, values, codes = batch.texts[0]
        labels: Indices = np.array([self._class_of(value) for value in values])[codes]
        if labels.min() < 0:
            culprit = int(labels.argmin())
            row, label = int(batch.rows[culprit]), values[codes[culprit]].strip()
            cause = (
                f"has the label {quoted(label)}, which is not a class; {suggest(label, self.classes.names)}"
            )
            cause = cause if label else "has no label; fill in a class, or delete the row"
            raise SpecError.at(Place(self.path, row), f"row {row} {cause}")
        return labels

    def _class_of(self, label: str) -> int:
        label = label.strip()
        index = self.classes.find(label)
        if index is None:
            plain = _TRUTH_VALUES.get(label.lower()) or _WHOLE_WITH_COMMA.sub(r"\1", label)
            index = self.classes.find(plain.translate(PLAIN_DIGITS))
        return -1 if index is None else index
