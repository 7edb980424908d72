"""What a site is given of an exercise.

Its starter is written into a folder of its own: a blank network, the public claims, and their rows
of data. The site then loads that folder, so no view ever holds the solution or a secret entry.
"""

import csv
import shutil
import weakref
from collections.abc import Iterator
from dataclasses import replace
from math import isinf, log10
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

import numpy as np

from nnspec.claims.claim import Claim
from nnspec.claims.expectations import Within
from nnspec.data.claim_origin import data_of
from nnspec.data.data_claim import Data
from nnspec.engine.activations import LINEAR, RELU, SIGMOID
from nnspec.engine.layer import Layer
from nnspec.engine.network import Network
from nnspec.errors import SpecError
from nnspec.exercises.handed_out import rows_name
from nnspec.exercises.student_files import StudentFiles
from nnspec.present.labels import ENGLISH
from nnspec.present.report import describe
from nnspec.reading.specs import load
from nnspec.reading.writers import claims_as_data
from nnspec.site.public_spec import withheld_error
from nnspec.site.template import spec_text
from nnspec.spec import Spec
from nnspec.tasks import on_outputs
from nnspec.words import exact, numbered

MAX_DATA_BYTES = 10_000_000
_MAX_BLANK_WEIGHTS = 20_000
_HIDDEN_UNITS = 4  # where any number is allowed; the solution's own number would be a hint
_ABOUT_THE_FILE = (
    "file",
    "encoding",
    "sheet",
    "rows",
    "where",
    "input",
    "output",
    "class",
    "agrees",
)


def handout_of(exercise: Spec) -> StudentFiles:
    """The files stay on the disk for as long as the result is in use."""
    details = [describe(exercise, result) for result in exercise.check() if result.failed]
    marked = on_outputs(exercise).claims
    public = [claim for claim in marked if not claim.secret]
    folder = Path(mkdtemp(prefix="nnspec-"))
    try:
        starter = _write_starter(exercise, public, folder / exercise.path.name)
    except SpecError:
        shutil.rmtree(folder)
        raise
    failures = []
    if details:
        failures.append(str(withheld_error(exercise.path, "\n".join(details))))
    has_secrets = len(public) < len(marked)
    handout = StudentFiles(starter, has_secrets, failures)
    weakref.finalize(handout, shutil.rmtree, folder, ignore_errors=True)
    return handout


def _write_starter(exercise: Spec, public: list[Claim], path: Path) -> Spec:
    claims = claims_as_data(exercise, public)
    data_claims = filter(None, map(data_of, public))
    for index, data in enumerate(data_claims):
        entry = claims["data"][index]
        kept = {key: value for key, value in entry.items() if key not in _ABOUT_THE_FILE}
        about_the_file = _write_rows(exercise, data, path.with_name(rows_name(exercise, index)))
        claims["data"][index] = about_the_file | kept

    blank = _blank(exercise, public)
    unnamed_layers = [None] * (len(blank.layers) - 1)
    units = (*unnamed_layers, exercise.outputs)
    text = spec_text(replace(exercise, model=blank, units=units), claims, ENGLISH)
    path.write_text(text, encoding="utf-8")
    shown = (*exercise.inputs, *exercise.outputs, *exercise.classes)
    return replace(
        load(path, need_claims=False),
        title=exercise.title,
        description=exercise.description,
        names={name: words for name, words in exercise.names.items() if name in shown},
        exercise=exercise.exercise,
        extra_tests=(),
    )


def _blank(exercise: Spec, public: list[Claim]) -> Network:
    """One hidden layer of the allowed size, and sigmoids unless a claim is out of their reach."""
    assert exercise.exercise
    inputs = len(exercise.inputs)
    outputs = len(exercise.outputs)
    allowed = exercise.exercise.hidden_units
    hidden = _HIDDEN_UNITS if allowed is None else allowed
    hidden = min(hidden, _MAX_BLANK_WEIGHTS // (inputs + outputs))

    is_beyond = any(map(_is_beyond_a_sigmoid, public))
    hidden_activation = RELU if is_beyond else SIGMOID
    output_activation = LINEAR if is_beyond else SIGMOID
    if hidden == 0:
        return Network((Layer(np.zeros((outputs, 1 + inputs)), output_activation),))
    hidden_layer = Layer(np.zeros((hidden, 1 + inputs)), hidden_activation)
    output_layer = Layer(np.zeros((outputs, 1 + hidden)), output_activation)
    return Network((hidden_layer, output_layer))


def _is_beyond_a_sigmoid(claim: Claim) -> bool:
    """Whether it asks for a value outside 0 to 1. Of a file, only the first rows are read."""
    first_block = next(iter(claim.expected_by_block()), ())
    intervals = [expected for expected in first_block if isinstance(expected, Within)]
    return any(np.any((each.low >= 1) | (each.high <= 0)) for each in intervals)


def _write_rows(exercise: Spec, data: Data, path: Path) -> dict[str, Any]:
    """Writes the claim's rows, and gives the keys that read them back.

    Only the rows and columns that the claim reads are written: the rest may be secret.
    """
    inputs = exercise.inputs
    outputs = tuple(unit.name for unit in data.outputs)
    if not _are_plain_headings([*inputs, *outputs, "class"]):
        inputs = numbered("x", len(inputs))
        outputs = numbered("y", len(outputs))
    header = [*inputs, *outputs]
    keys: dict[str, Any] = {"file": path.name}
    if inputs != exercise.inputs:
        keys["input"] = inputs
    if outputs:
        keys["output"] = outputs
    if data.classes:
        keys["class"] = "class"
        header.append("class")

    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        size = writer.writerow(header)
        for row in _rows(data):
            size += writer.writerow(row)
            if size > MAX_DATA_BYTES:
                cause = f"a page can hand out {MAX_DATA_BYTES // 10**6} MB of an entry's rows"
                raise SpecError.at(data.place, f"{cause}; use fewer, or add 'secret: true'")
    return keys


def _are_plain_headings(names: list[str]) -> bool:
    """Whether each is one word, and they differ in more than letter case."""
    lowered = {name.casefold() for name in names}
    return len(lowered) == len(names) and all(name.isidentifier() for name in lowered)


def _rows(data: Data) -> Iterator[list[str]]:
    for sample in data.source():
        for i, x in enumerate(sample.x):
            row = [exact(value) for value in x]
            row += map(_as_typed, sample.outputs[i], sample.half_digits[i])
            if sample.labels is not None:
                row.append(data.classes[sample.labels[i]])
            yield row


def _as_typed(value: float, half_digit: float) -> str:
    """A value with the digits that it was typed with. They set the tolerance: 0.50 is not 0.5.

    `half_digit` is half a unit of its last digit. It is infinite for true and false.
    """
    if isinf(half_digit):
        return "True" if value else "False"
    if not half_digit:
        return exact(value)
    place = round(log10(2 * half_digit))
    if place > 0:  # 1.23e6 must not become 1230000
        return f"{value / 10**place:.0f}e{place}"
    return f"{value:.{-place}f}"
