"""The verdict on code in another language, from the weights, inputs and results that it saved."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from nnspec.diagnosis.answer_forms import COMPANIONS, RIGHT_FORMS, WRONG_FORMS
from nnspec.diagnosis.describing import convention_sentences
from nnspec.diagnosis.diagnosis import Code, Diagnosis
from nnspec.diagnosis.explainer import Explainer, findings_of
from nnspec.diagnosis.recognising import (
    FREE_MISTAKES,
    Candidate,
    findings,
    may_be_meant,
    only_labels,
    recognise,
)
from nnspec.diagnosis.search import Match, Sample, first_rows, possible_forms
from nnspec.diagnosis.trials import balanced_thetas, spare_rows
from nnspec.diagnosis.wiring import Values, Wiring, wirings
from nnspec.errors import Place
from nnspec.formats.arrays.opening import open_arrays
from nnspec.mistakes.changes import changes
from nnspec.words import listed

SUFFIXES = (".mat", ".npz")
_MOST_RESULTS = 3  # the outputs, their sums, and labels
_MOST_ARRAYS = 30
_FEWEST_LABELS = 20  # fewer may well be right, or match a mistake, by luck
_HEADER = re.compile(r"^\s*function\s+\[?([\w\s,]+?)\]?\s*=\s*(\w+)\s*\(([^)]*)\)", re.MULTILINE)


def save_line(path: Path, report: Explainer) -> Diagnosis:
    """nnspec does not run Octave or MATLAB, so it says how to save a call."""
    header = _HEADER.search(path.read_text("utf-8-sig", "replace"))
    result, name, parameters = header.groups() if header else ("p", "predict", "Theta1, Theta2, X")
    result = re.findall(r"\w+", result)[0]
    arguments = re.findall(r"\w+", parameters)
    saved = ", ".join(f"'{variable}'" for variable in dict.fromkeys([*arguments, result]))
    line = f"{result} = {name}({', '.join(arguments)}); save('-v7', '{name}.mat', {saved})"
    then = report.say("then_check", saved=f"{name}.mat")
    return report.refusal(report.say("octave"), Code(line), then)


def check_saved(path: Path, report: Explainer) -> Diagnosis:
    values = _arrays_of(path)
    arrays = listed(f"{name} {array.shape}" for name, array in values.items())
    candidates = list(_candidates(values)) if len(values) <= _MOST_ARRAYS else []
    if not candidates:
        return report.cannot_tell("saved_no_network", arrays=arrays)
    found = recognise(candidates, report.activations)
    if found is None:
        if any(len(c.wiring.links) == len(report.activations or ()) for c in candidates):
            return report.wrong([], report.say("not_as_demanded"))
        return report.cannot_tell("no_match", arrays=arrays)

    wiring = found.candidate.wiring
    (sample,) = found.candidate.samples()
    if _says_too_little(sample):
        return report.cannot_tell("saved_too_little", least=_FEWEST_LABELS)
    wrong = findings(found, report)
    if any(may_be_meant(finding, found) for finding in wrong):
        return report.doubtful(wrong, "may_be_meant")
    if wrong:
        return report.wrong(wrong)
    match = found.matches[0]
    if rival := next(_rivals(sample, wiring, match), None):
        return report.doubtful(findings_of([rival]), "saved_hides")
    sentences = convention_sentences(report, wiring, match)
    return report.right("right_saved", sentences, match, has_more=False)


def _arrays_of(path: Path) -> Values:
    values = {}
    for name, array in open_arrays(path, Place(path)).arrays.items():
        if isinstance(array, np.ndarray) and array.size and array.dtype.kind in "biuf":
            values[name] = array.astype(float, order="C")
    return values


def _candidates(values: Values) -> Iterator[Candidate]:
    """Every array must be part of the network, or look like its answer. Sizes may be left over."""
    sizes = {name for name, array in values.items() if array.size == 1}
    shapes = {name: array.shape for name, array in values.items()}
    found = wirings(shapes, spare=_MOST_RESULTS + len(sizes))
    for wiring in sorted(found, key=lambda wiring: -len(wiring.names)):
        left = [name for name in values if name not in wiring.names]
        paths = [name for name in left if name not in sizes] or left
        sample = Sample(wiring.read(values), {name: values[name] for name in paths})
        forms = possible_forms(sample, [*RIGHT_FORMS, *COMPANIONS, *WRONG_FORMS])
        if paths and len(forms) == len(paths):
            yield Candidate(wiring, paths, [sample].copy)


def _says_too_little(sample: Sample) -> bool:
    if not only_labels([sample]):
        return False
    is_constant = all(np.ptp(part) == 0 for part in sample.parts.values())
    return is_constant or len(sample.trial.x) < _FEWEST_LABELS


def _rivals(sample: Sample, wiring: Wiring, match: Match) -> Iterator[Match]:
    """Mistakes that give the saved results too, though other numbers would show them."""
    random = np.random.default_rng(0)
    x = spare_rows(0, wiring.widths[0], random)
    thetas = balanced_thetas(wiring.widths, match.activations, x, random)
    for theta, link in zip(thetas, wiring.links, strict=True):
        if link.bias == "none":
            theta[:, 0] = 0
    if wiring.rows == 1:
        x = x[:1]
    other = Sample(replace(sample.trial, thetas=thetas, x=x), {})
    ending = other.ending(match.activations)
    other.parts.update({path: form.of(ending) for path, form in match.reading.items()})
    for change in changes(other.trial.network(match.activations), FREE_MISTAKES):
        rival = match._replace(change=change)
        if rival.fits(first_rows(sample)) and not rival.fits(other) and rival.fits(sample):
            yield rival
