"""The verdict on a function, from a call of it that the student made."""

from functools import partial
from math import prod

import numpy as np

from nnspec.diagnosis.answer_forms import OUTPUTS, RIGHT_FORMS, WRONG_FORMS, differing
from nnspec.diagnosis.array_names import family, names_bias, names_input, names_labels
from nnspec.diagnosis.describing import convention_sentences
from nnspec.diagnosis.diagnosis import Diagnosis
from nnspec.diagnosis.explainer import Explainer, Finding, change_named
from nnspec.diagnosis.guard import Run, StuckError
from nnspec.diagnosis.own_call import OwnCall
from nnspec.diagnosis.probing import Prober, RefillError, sample_of
from nnspec.diagnosis.recognising import (
    WIRINGS_SEARCHED_FOR_MISTAKES,
    Candidate,
    Recognised,
    broadcast_matches,
    findings,
    may_be_meant,
    only_labels,
    recognise,
)
from nnspec.diagnosis.search import Match, possible_forms
from nnspec.diagnosis.unit_by_unit import unit_wirings
from nnspec.diagnosis.wiring import Shapes, Wiring, wirings
from nnspec.diagnosis.worked_example import expected_and_got
from nnspec.words import listed

_MOST_ARRAYS = 100  # each is probed by calls of its own
_BRIGHTEST_PIXEL = 255
_NOT_HER_FAULT = (ImportError, OSError, MemoryError)


def check_call(call: OwnCall, report: Explainer) -> Diagnosis:
    own = call.run_as_she_did()
    if own.error:
        return _raised(own.error, report)
    prints = "print" in getattr(getattr(call.function, "__code__", None), "co_names", ())
    if own.returned is None and not (own.parts or own.changed or prints):
        return report.wrong([Finding(("no_return",))])
    if not own.parts:
        return report.cannot_tell("no_numbers")
    if len(call.values) < 2:
        return report.cannot_tell("no_weights")
    if len(call.values) > _MOST_ARRAYS:
        return report.cannot_tell("too_many_arrays", most=_MOST_ARRAYS)
    try:
        return _Check(Prober(call), own, report).verdict()
    except RefillError as refill:
        return report.cannot_tell("other_numbers", report.error(refill.error))


def _raised(error: BaseException, report: Explainer) -> Diagnosis:
    if isinstance(error, StuckError):
        return report.stuck(error)
    if report.may_come_from_skipping(error):
        return report.needs_skipped(error)
    if isinstance(error, _NOT_HER_FAULT):
        return report.cannot_tell("missing", report.error(error))
    if isinstance(error, NotImplementedError):
        return report.wrong([Finding(("unfinished",))])
    return report.wrong([], report.say("own_call_raises"), report.error(error))


class _Check:
    def __init__(self, prober: Prober, own: Run, report: Explainer) -> None:
        self.prober = prober
        self.call = prober.call
        self.own = own
        self.report = report
        self.sources = prober.sources()
        self.used: set[str] = set().union(*self.sources.values())
        self.idle = [name for name in prober.shapes if name not in self.used]
        self.idle_inputs = [
            name for name in self.idle if name in self.call.arguments and names_input(name)
        ]

    def verdict(self) -> Diagnosis:
        if self.prober.is_random():
            return self.report.cannot_tell("random")
        if not self.used:
            return self._constant()
        if len(self.used) < 2:
            return self.report.cannot_tell("no_weights")
        wired = self._candidates()
        candidates = [candidate for candidate in wired if self._looks_like_answer(candidate)]
        found = recognise(candidates, self.report.activations) or self._broadcast(wired)
        if found is None:
            return self._unrecognised(candidates, wired)
        is_right_network = not found.matches[0].mistakes
        if is_right_network or only_labels(found.candidate.samples()):
            found = found._replace(matches=self._not_by_luck(found))
            if not found.matches:
                return self.report.cannot_tell("nearly")
        wiring = found.candidate.wiring
        unused = self._unused_arguments(wiring) or self._unused_activations(found.matches[0])
        wrong = unused or findings(found, self.report)
        if any(may_be_meant(finding, found) for finding in wrong):
            return self.report.doubtful(wrong, "may_be_meant")
        if wrong:
            return self.report.wrong(wrong, *self._on_her_numbers(found))
        return self._confirmed(found.candidate, found.matches[0])

    def _not_by_luck(self, found: Recognised) -> list[Match]:
        """Random weights may hide a small error, or give all inputs one label that many fit."""
        wiring, paths, _ = found.candidate
        activations = found.matches[0].activations
        samples = list(self.prober.confirming_samples(wiring, activations, paths))
        return [match for match in found.matches if all(map(match.fits, samples))]

    def _constant(self) -> Diagnosis:
        is_hers_too = not differing(self.own.parts, self.prober.results(self.prober.draw()))
        values = np.unique(np.concatenate([part.ravel() for part in self.own.parts.values()]))
        if is_hers_too and len(values) == 1 and not self.own.changed and self.prober.shapes:
            return self.report.wrong([Finding(("constant",), detail=str(values[0]))])
        return self.report.cannot_tell("no_network", arrays=listed(self.call.values))

    def _candidates(self) -> list[Candidate]:
        """The results that depend on the most arrays come first, since they are the last layer."""
        candidates: list[Candidate] = []
        groups = dict.fromkeys(frozenset(names) for names in self.sources.values())
        for group in sorted(groups, key=len, reverse=True):
            paths = [path for path, names in self.sources.items() if names >= group]
            shapes = {name: shape for name, shape in self.prober.shapes.items() if name in group}
            for wiring in self._wirings(shapes):
                samples = partial(self.prober.samples, wiring, sorted(paths))
                candidates.append(Candidate(wiring, sorted(paths), samples))
            if candidates:
                break
        return candidates

    def _wirings(self, shapes: Shapes) -> list[Wiring]:
        found = [*wirings(shapes), *unit_wirings(shapes)]
        if not self.call.has_constant(_BRIGHTEST_PIXEL):
            return found
        pairs = [(wiring.with_divisor(_BRIGHTEST_PIXEL), wiring) for wiring in found]
        return [wiring for pair in pairs for wiring in pair]

    def _looks_like_answer(self, candidate: Candidate) -> bool:
        values, parts = self.prober.first_run(candidate.wiring.x.name)
        sample = sample_of(candidate.wiring, values, parts, candidate.paths)
        return bool(possible_forms(sample, [*RIGHT_FORMS, *WRONG_FORMS]))

    def _broadcast(self, wired: list[Candidate]) -> Recognised | None:
        for candidate in wired[:WIRINGS_SEARCHED_FOR_MISTAKES]:
            for match in broadcast_matches(candidate):
                return Recognised(candidate, [match])
        return None

    def _unrecognised(self, candidates: list[Candidate], wired: list[Candidate]) -> Diagnosis:
        demanded = self.report.activations
        if demanded and any(len(c.wiring.links) == len(demanded) for c in candidates):
            return self.report.wrong([], self.report.say("not_as_demanded"))
        if left_out := self._left_out(self.used):
            return self.report.cannot_tell("left_out", arrays=listed(left_out))
        likeliest_has_answer = bool(wired) and wired[0] in candidates
        if not likeliest_has_answer and all(part.size == 1 for part in self.own.parts.values()):
            return self.report.cannot_tell("one_number")
        arrays = listed(f"{name} {self.call.values[name].shape}" for name in sorted(self.used))
        if likeliest_has_answer:
            return self.report.cannot_tell("no_match", arrays=arrays)
        return self.report.cannot_tell("no_answer" if wired else "no_network", arrays=arrays)

    def _unused_arguments(self, wiring: Wiring) -> list[Finding]:
        """Arrays that she passed, and that the network should have used."""
        shapes = self.prober.shapes
        passed = [name for name in self.idle if name not in self.call.outer_names]
        if in_their_place := self._globals_in_place_of(passed, wiring):
            names = listed(name.removeprefix("global ") for name in in_their_place)
            return [Finding(("global_weights",), detail=names)]
        bias_sizes = {prod(shapes[name]) for name in passed if names_bias(name)}
        layers = tuple(
            index
            for index, link in enumerate(wiring.links)
            if link.bias == "none" and not wiring.expects_ones and link.units in bias_sizes
        )
        if layers:
            return [Finding(("no_bias",), change_named("no_bias", layers), len(wiring.links))]
        return []

    def _globals_in_place_of(self, passed: list[str], wiring: Wiring) -> list[str]:
        """An object may hold more than one method needs, and labels need not be used."""
        shapes = self.prober.shapes
        ignored = [name for name in passed if name not in self.call.owner_names]
        ignored_shapes = [shapes[name] for name in ignored if not names_labels(name)]
        return [
            name
            for name in sorted(wiring.names & self.call.outer_names)
            if shapes[name] in ignored_shapes or (name == wiring.x.name and self.idle_inputs)
        ]

    def _unused_activations(self, match: Match) -> list[Finding]:
        """Labels hide the last activation, so only outputs can show that one is unused."""
        if match.mistakes or "outputs" not in match.forms:
            return []
        unused = [g.name for g in self.call.passed_activations() if g not in match.activations]
        return [Finding(("activation_unused",), detail=listed(unused))] if unused else []

    def _on_her_numbers(self, found: Recognised) -> list[str]:
        """The right answer to her own call, if the mistake leaves no doubt about the network."""
        match = found.matches[0]
        wiring = found.candidate.wiring
        knows_network = match.mistakes and "no_activation" not in match.mistakes
        paths = [path for path, form in match.reading.items() if form in OUTPUTS]
        if not (knows_network and paths and paths[0] in self.own.parts):
            return []
        her_rows = wiring.rows * self.call.values[wiring.x.name].size
        her_rows //= prod(self.prober.shapes[wiring.x.name])
        sample = sample_of(wiring.with_rows(her_rows), self.call.values, self.own.parts, paths)
        ending = sample.ending(match.activations)
        form, got = match.reading[paths[0]], sample.parts[paths[0]]
        if form.agreement(got, ending) == 1:
            return [self.report.say("hidden_by_her_numbers")]
        return [self.report.say("in_her_call"), *expected_and_got(self.report, form, ending, got)]

    def _confirmed(self, candidate: Candidate, match: Match) -> Diagnosis:
        """A right network gives her results. It is right only if nothing else is amiss."""
        wiring, paths, _ = candidate
        report = self.report
        sentences = convention_sentences(report, wiring, match)
        if left_out := self._left_out(wiring.names - {wiring.x.name}):
            return report.cannot_tell(
                "left_out", report.paragraph(sentences), arrays=listed(left_out)
            )
        if set(paths) - set(match.reading) or self.used - wiring.names:
            return report.cannot_tell("more_than_outputs", report.paragraph(sentences))
        if self._answer_is_not_first(match):
            return report.cannot_tell("not_first", report.paragraph(sentences))
        if changed := sorted(wiring.names.intersection(self.own.changed)):
            finding = Finding(("changed",), detail=listed(changed))
            return report.doubtful([finding], "may_be_meant")
        if wiring.rows > 1 and not match.fits(self.prober.with_another_row(wiring, paths)):
            if self._rows_are_free(wiring):
                return report.wrong([Finding(("fixed_rows",), detail=str(wiring.rows))])
            sentences.append(report.say("only_these_rows", rows=wiring.rows))
        has_more = len(self.own.parts) > len(match.reading)
        return report.right("right_call", sentences, match, has_more)

    def _left_out(self, used: set[str]) -> list[str]:
        """Arrays without any effect, though they are named like inputs or like the weights."""
        families = {family(name) for name in used if not names_input(name)}
        return [name for name in self.idle if family(name) in families or name in self.idle_inputs]

    def _answer_is_not_first(self, match: Match) -> bool:
        """As in `return A1, cache`, where only the cache holds the outputs."""
        return "[0]" in self.own.parts and all(path.count("[") > 1 for path in match.reading)

    def _rows_are_free(self, wiring: Wiring) -> bool:
        """Whether nothing but the inputs tells the function how many examples there are."""
        if wiring.names & self.call.outer_names or self.call.is_method:
            return False
        numbers = [value for value in self.call.arguments.values() if isinstance(value, int)]
        passed = set(self.call.values) - self.call.outer_names - wiring.names
        shapes = [self.prober.shapes.get(name, self.call.values[name].shape) for name in passed]
        lengths = [length for shape in shapes for length in shape]
        return wiring.rows not in (*numbers, *lengths)
