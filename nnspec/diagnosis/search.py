"""The one search: which activations, and which known mistake, give these results?"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from nnspec.diagnosis.answer_forms import (
    COMPANIONS,
    LABELS,
    RIGHT_FORMS,
    WRONG_FORMS,
    Ending,
    Form,
    Parts,
)
from nnspec.diagnosis.trials import Activations, Trial
from nnspec.engine.activations import (
    ACTIVATIONS,
    LINEAR,
    RELU,
    SIGMOID,
    SOFTMAX,
    TANH,
    Activation,
    Indices,
)
from nnspec.mistakes.catalogue import CATALOGUE, Mistake
from nnspec.mistakes.changes import NO_CHANGE, Change, changes

Reading = dict[str, Form]  # the form of each part that is an answer

HIDDEN = (RELU, SIGMOID, TANH)
OUTPUT = (SIGMOID, SOFTMAX, LINEAR, TANH, RELU)
_RARE_HIDDEN = (ACTIVATIONS["leaky_relu(0.01)"],)
_RARE_OUTPUT = (ACTIVATIONS["log_softmax"], *_RARE_HIDDEN)
_MOST_MIXED = 3  # hidden layers; in a deeper network, all must have the same activation
_FIRST_ROWS = 64  # most changes are refuted by so many, which saves time on a large file


class Sample(NamedTuple):
    """A trial, and the answers that the student's code gave to it."""

    trial: Trial
    parts: Parts
    y: Indices | None = None

    def ending(self, activations: Activations, change: Change = NO_CHANGE) -> Ending:
        z, a = change.forward(self.trial.network(activations), self.trial.x)[-1]
        return Ending(z, a, self.y)


class Match(NamedTuple):
    """An account of every answer in some samples."""

    activations: Activations
    change: Change
    reading: Reading

    @property
    def forms(self) -> list[str]:
        """The names of its forms, without those that only come beside an answer."""
        answers = [form for form in self.reading.values() if form not in COMPANIONS]
        return list(dict.fromkeys(form.name for form in answers))

    @property
    def mistakes(self) -> tuple[str, ...]:
        misread = [form.name for form in self.reading.values() if form in WRONG_FORMS]
        changed = [self.change.mistake.name] if self.change.layers else []
        return tuple(dict.fromkeys([*changed, *misread]))

    def fits(self, sample: Sample) -> bool:
        ending = sample.ending(self.activations, self.change)
        return all(
            form.agreement(sample.parts.get(path), ending) == 1
            for path, form in self.reading.items()
        )


def usual_activations(depth: int, only_labels: bool) -> list[Activations]:
    """What a right network may have. Labels are the same under any rising output activation."""
    hidden = [(g,) * (depth - 1) for g in (*HIDDEN, *_RARE_HIDDEN)]
    if depth - 1 <= _MOST_MIXED:
        hidden += product(HIDDEN, repeat=depth - 1)
    outputs = (SIGMOID,) if only_labels else (*OUTPUT, *_RARE_OUTPUT)
    return [(*start, g) for start in dict.fromkeys(hidden) for g in outputs]


def commonest_activations(depth: int, only_labels: bool, first: Activation) -> list[Activations]:
    """The few under which mistakes are looked for. Hidden layers have `first` in the first."""
    choices = []
    for hidden in (first, *HIDDEN):
        outputs = (SIGMOID,) if only_labels else (SIGMOID, SOFTMAX, LINEAR, hidden)
        choices += [(*(hidden,) * (depth - 1), g) for g in outputs]
    return list(dict.fromkeys(choices))


def right_matches(samples: Sequence[Sample], choices: Iterable[Activations]) -> Iterator[Match]:
    """The right networks that give every answer."""
    if not samples:
        return
    # Labels along the wrong axis have a shape of their own, but they are an answer too.
    along_wrong_axis = [form for form in WRONG_FORMS if form.name == "wrong_axis"]
    forms = possible_forms(samples[0], [*RIGHT_FORMS, *COMPANIONS, *along_wrong_axis])
    for activations in choices:
        match = Match(activations, NO_CHANGE, _read(samples, activations, NO_CHANGE, forms))
        if match.reading and not match.mistakes:
            yield match


def wrong_matches(
    samples: Sequence[Sample], activations: Activations, mistakes: Iterable[Mistake] = CATALOGUE
) -> Iterator[Match]:
    """The known mistakes that give every answer, in a network with these activations."""
    if not samples:
        return
    forms = possible_forms(samples[0], [*RIGHT_FORMS, *COMPANIONS, *WRONG_FORMS])
    if not forms:
        return
    start = first_rows(samples[0])
    start_forms = possible_forms(start, [*RIGHT_FORMS, *COMPANIONS, *WRONG_FORMS])
    for change in [NO_CHANGE, *changes(start.trial.network(activations), mistakes)]:
        is_written_once = change.mistake.name == "sigmoid_formula"
        if is_written_once and len(change.layers) < activations.count(SIGMOID):
            continue
        # In a softmax that is done wrongly, a row may depend on all the others.
        goes_row_by_row = change.layers and not change.mistake.name.startswith("softmax")
        can_refute = start is not samples[0] and goes_row_by_row
        if can_refute and not _read([start], activations, change, start_forms):
            continue
        match = Match(activations, change, _read(samples, activations, change, forms))
        if match.reading and match.mistakes:
            yield match


def match_of(samples: Sequence[Sample], activations: Activations, change: Change) -> Match | None:
    """The account of the answers by this one change, if it gives them all."""
    if not samples:
        return None
    ending = samples[0].ending(activations, change)
    forms = _forms_by_part(samples[0].parts, ending, [*RIGHT_FORMS, *COMPANIONS])
    reading = _read(samples, activations, change, forms)
    return Match(activations, change, reading) if reading else None


def possible_forms(sample: Sample, forms: Sequence[Form]) -> dict[str, list[Form]]:
    """For each part that looks like an answer, the forms that it may have."""
    zeros = np.zeros((len(sample.trial.x), len(sample.trial.thetas[-1])))
    return _forms_by_part(sample.parts, Ending(zeros, zeros, sample.y), forms)


def _forms_by_part(parts: Parts, ending: Ending, forms: Sequence[Form]) -> dict[str, list[Form]]:
    found = {path: [f for f in forms if f.may_be(part, ending)] for path, part in parts.items()}
    return {path: possible for path, possible in found.items() if possible}


def _read(
    samples: Sequence[Sample],
    activations: Activations,
    change: Change,
    forms: dict[str, list[Form]],
) -> Reading:
    """A form for every answer that holds on every sample, so none can excuse another."""
    left = dict(forms)
    for sample in samples if forms else ():
        ending = sample.ending(activations, change)
        for path, possible in left.items():
            got = sample.parts.get(path)
            left[path] = [form for form in possible if form.agreement(got, ending) == 1]
            if not left[path]:
                return {}
    names = {form.name for possible in left.values() for form in possible}
    reading = {}
    for path, possible in left.items():
        allowed = [form for form in possible if _has_company(form, names)]
        if not allowed:
            return {}
        reading[path] = allowed[0]
    return reading


def _has_company(form: Form, names: set[str]) -> bool:
    if form.name == "sums":
        return "outputs" in names
    if form.name == "confidence":
        return not names.isdisjoint(LABELS)
    return True


def first_rows(sample: Sample) -> Sample:
    rows = len(sample.trial.x)
    if rows <= 4 * _FIRST_ROWS or any(rows not in part.shape for part in sample.parts.values()):
        return sample
    parts = {
        path: part.take(range(_FIRST_ROWS), axis=part.shape.index(rows))
        for path, part in sample.parts.items()
    }
    return Sample(replace(sample.trial, x=sample.trial.x[:_FIRST_ROWS]), parts)
