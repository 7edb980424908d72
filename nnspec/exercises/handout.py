"""What a site is given of an exercise.

Its starter is written into a folder of its own: a blank network, the public claims, and their rows of data.
The site then loads that folder, so no view ever holds the solution or a secret entry.
"""

import csv
import shutil
import weakref
from dataclasses import replace
from itertools import islice
from math import isinf, log10
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

import numpy as np

from nnspec.claims.claim import Claim, Expecting
from nnspec.claims.expectations import Within
from nnspec.data.data_claim import Data
from nnspec.data.data_claims import data_of
from nnspec.engine.activations import LINEAR, RELU, SIGMOID
from nnspec.engine.layer import Layer
from nnspec.engine.network import Network
from nnspec.errors import SpecError
from nnspec.exercises.student_files import StudentFiles
from nnspec.present.labels import ENGLISH
from nnspec.present.report import describe
from nnspec.reading.specs import load
from nnspec.reading.writers import claims_as_data
from nnspec.site.public_spec import withheld_error
from nnspec.site.template import spec_text
from nnspec.spec import Spec
from nnspec.words import exact, numbered

MAX_DATA_BYTES = 10_000_000
_MAX_BLANK_WEIGHTS = 20_000
_HIDDEN_UNITS = 4  # where any number is allowed; the solution's own number would be a hint
_ABOUT_THE_FILE = ("file", "input", "output", "class", "agrees", "where", "encoding", "sheet")


def handout_of(exercise: Spec) -> StudentFiles:
    details = "\n".join(describe(exercise, result) for result in exercise.check() if result.failed)
    marked = exercise.on_outputs()[0].claims
    public = [claim for claim in marked if not claim.secret]
    path = Path(mkdtemp(prefix="nnspec-")) / exercise.path.name
    try:
        starter = _write_starter(exercise, public, path)
    except SpecError:
        shutil.rmtree(path.parent)
        raise
    failures = [str(withheld_error(exercise.path, details))] if details else []
    handout = StudentFiles(starter, len(public) < len(marked), failures)
    weakref.finalize(handout, shutil.rmtree, path.parent, ignore_errors=True)
    return handout


def _write_starter(exercise: Spec, public: list[Claim], path: Path) -> Spec:
    claims = claims_as_data(exercise, public)
    for n, data in enumerate(filter(None, map(data_of, public))):
        kept = {key: value for key, value in claims["data"][n].items() if key not in _ABOUT_THE_FILE}
        claims["data"][n] = _write_rows(exercise, data, path.with_name(f"{path.stem}-{n + 1}.csv")) | kept
    blank = _blank(exercise, public)
    units = (*(None for _ in blank.layers[1:]), exercise.outputs)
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
    inputs, outputs, allowed = len(exercise.inputs), len(exercise.outputs), exercise.exercise.hidden_units
    hidden = min(_HIDDEN_UNITS if allowed is None else allowed, _MAX_BLANK_WEIGHTS // (inputs + outputs))
    inner, last = (RELU, LINEAR) if any(map(_is_beyond_a_sigmoid, public)) else (SIGMOID, SIGMOID)
    before = [Layer(np.zeros((hidden, 1 + inputs)), inner)] if hidden else []
    return Network((*before, Layer(np.zeros((outputs, 1 + (hidden or inputs))), last)))


def _is_beyond_a_sigmoid(claim: Claim) -> bool:
    parts = [claim] if isinstance(claim, Expecting) else islice(claim.blocks(), 1)
    values = (e for part in parts for e in part.expected if isinstance(e, Within))
    return any(np.any((e.low >= 1) | (e.high <= 0)) for e in values)


def _write_rows(exercise: Spec, data: Data, path: Path) -> dict[str, Any]:
    """Only the rows and columns that the claim reads: the rest of its file may be secret."""
    inputs, outputs = exercise.inputs, tuple(unit.name for unit in data.outputs)
    names = [name.casefold() for name in (*inputs, *outputs, "class")]
    if len(set(names)) < len(names) or not all(map(str.isidentifier, names)):
        inputs, outputs = numbered("x", len(inputs)), numbered("y", len(outputs))
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        size = writer.writerow([*inputs, *outputs, *["class"] * bool(data.classes)])
        for sample in data.source():
            for i, x in enumerate(sample.x):
                label = [] if sample.labels is None else [data.classes[sample.labels[i]]]
                expected = map(_as_typed, sample.outputs[i], sample.half_digits[i])
                if (size := size + writer.writerow([*map(exact, x), *expected, *label])) > MAX_DATA_BYTES:
                    cause = f"a page can hand out {MAX_DATA_BYTES // 10**6} MB of an entry's rows"
                    raise SpecError.at(data.place, f"{cause}; use fewer, or add 'secret: true'")
    renamed = inputs != exercise.inputs
    entry = {"input": renamed and inputs, "output": outputs, "class": data.classes and "class"}
    return {"file": path.name} | {key: value for key, value in entry.items() if value}


def _as_typed(value: float, half_digit: float) -> str:
    """Its digits set the default tolerance, so 0.50 must not become 0.5."""
    if isinf(half_digit):
        return "True" if value else "False"
    if not half_digit:
        return exact(value)
    place = round(log10(2 * half_digit))
    if place > 0:  # 1.23e6 must not become 1230000
        return f"{value / 10**place:.0f}e{place}"
    return f"{value:.{-place}f}"
