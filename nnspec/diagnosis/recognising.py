"""From wirings and their samples to a finding. Her own call and a saved file both come here."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from nnspec.diagnosis.answer_forms import is_whole
from nnspec.diagnosis.array_names import names_bias
from nnspec.diagnosis.explainer import Explainer, Finding, change_named, findings_of
from nnspec.diagnosis.search import (
    Match,
    Sample,
    commonest_activations,
    match_of,
    right_matches,
    usual_activations,
    wrong_matches,
)
from nnspec.diagnosis.trials import Activations
from nnspec.diagnosis.wiring import Wiring
from nnspec.engine.activations import LINEAR, RELU, SIGMOID
from nnspec.mistakes.catalogue import BROADCASTS, CATALOGUE
from nnspec.mistakes.changes import Change

WIRINGS_SEARCHED_FOR_MISTAKES = 3  # each takes about a tenth of a second

# Unless she names the activations, any usual one is right.
FREE_MISTAKES = [mistake for mistake in CATALOGUE if mistake.name != "other_activation"]


class Candidate(NamedTuple):
    """A wiring under which the results have the shape of an answer."""

    wiring: Wiring
    paths: list[str]  # of the results that are computed from the whole network
    samples: Callable[[], list[Sample]]


class Recognised(NamedTuple):
    candidate: Candidate
    matches: list[Match]  # one right network, or else all the mistakes that fit


def only_labels(samples: list[Sample]) -> bool:
    return all(is_whole(part) for sample in samples for part in sample.parts.values())


def recognise(candidates: list[Candidate], demanded: Activations | None) -> Recognised | None:
    """The right network that gives her results. Only if there is none, the mistakes that do."""
    for candidate in candidates:
        samples = candidate.samples()
        depth = len(candidate.wiring.links)
        choices = usual_activations(depth, only_labels(samples))
        if demanded and len(demanded) == depth:
            choices.insert(0, demanded)
        for match in right_matches(samples, choices):
            return Recognised(candidate, [match])
    for candidate in candidates[:WIRINGS_SEARCHED_FOR_MISTAKES]:
        samples = candidate.samples()
        for activations in _choices_for_mistakes(candidate.wiring, samples, demanded):
            matches = list(wrong_matches(samples, activations, FREE_MISTAKES))
            if matches:
                return Recognised(candidate, matches)
    return None


def _choices_for_mistakes(
    wiring: Wiring, samples: list[Sample], demanded: Activations | None
) -> list[Activations]:
    depth = len(wiring.links)
    # A lost activation is found under the first choice, and only the notes promise a sigmoid.
    first = SIGMOID if wiring.is_of_the_notes else RELU
    choices = commonest_activations(depth, only_labels(samples), first)
    if demanded and len(demanded) == depth:
        choices.insert(0, demanded)
    return choices


def broadcast_matches(candidate: Candidate) -> Iterator[Match]:
    """A column of biases that meets a flat input gives results of another shape."""
    wiring = candidate.wiring
    if wiring.rows > 1 or wiring.links[0].bias != "apart":
        return
    samples = candidate.samples()
    for activations in commonest_activations(len(wiring.links), False, SIGMOID):
        for mistake in BROADCASTS:
            if match := match_of(samples, activations, Change(mistake, (0,))):
                yield match


def findings(found: Recognised, report: Explainer) -> list[Finding]:
    """What is wrong with a recognised network. It is empty if the network is right."""
    wiring = found.candidate.wiring
    depth = len(wiring.links)
    match = found.matches[0]
    if match.mistakes:
        return findings_of(found.matches)
    if wiring.is_of_the_notes and wiring.links[-1].bias == "last":
        layers = tuple(index for index, link in enumerate(wiring.links) if link.bias == "last")
        return [Finding(("bias_last",), change_named("bias_last", layers), depth)]
    if report.activations and match.activations != report.activations:
        return [report.other_activations(match)]
    ends_without_sigmoid = match.activations[-2:] == (SIGMOID, LINEAR)
    if wiring.is_of_the_notes and ends_without_sigmoid and not report.activations:
        return [Finding(("no_sigmoid",), change_named("no_sigmoid", (depth - 1,)), depth)]
    return report.numbering_findings(set(match.forms))


def may_be_meant(finding: Finding, found: Recognised) -> bool:
    """Whether some course does this on purpose, so that it is no evidence of a mistake."""
    wiring = found.candidate.wiring
    if finding.mistakes == ("no_sigmoid",) and not found.matches[0].mistakes:
        return True  # a linear output is right for a regression
    if wiring.is_of_the_notes:
        return False
    if finding.mistakes == ("bias_sign",):  # a threshold is subtracted
        return not wiring.bias_names or not all(map(names_bias, wiring.bias_names))
    return finding.mistakes == ("transposed",)
