"""The verdict on a function that comes without a call, as the network of chapter 4."""

import inspect
import re
import reprlib
from collections.abc import Callable
from itertools import product
from typing import Any

import numpy as np

from nnspec.diagnosis.answer_forms import ACCURACIES, LABELS, OUTPUTS, RIGHT_FORMS, SUMS, Form
from nnspec.diagnosis.diagnosis import Diagnosis
from nnspec.diagnosis.explainer import Explainer, Finding
from nnspec.diagnosis.search import Match, possible_forms, right_matches
from nnspec.diagnosis.signature_mistakes import SEARCHES, Lead
from nnspec.diagnosis.signatures import Convention, conventions
from nnspec.diagnosis.student import StudentFunction
from nnspec.diagnosis.trials import Trial, make_trial, smaller_trials, special_trials
from nnspec.diagnosis.worked_example import as_text, expected, worked_example
from nnspec.mistakes.changes import NO_CHANGE
from nnspec.words import listed

_USES_MATRIX = re.compile(r"\b(np|numpy)\.(mat|matrix|asmatrix)\b|\.(A1?|getA1?)\b")
_MOSTLY = 0.8  # so many labels must be right to show how she counts them

# These are mistakes only in the network of the notes. Other courses do them on purpose.
_USUAL_ELSEWHERE = {
    *("no_bias", "bias_last", "bias_sign", "other_activation"),
    *("transposed", "transposed_x", "only_one_row", "depth"),
}


def check_signature(function: Callable[..., Any], source: str, report: Explainer) -> Diagnosis:
    calls = _conventions(function, source, report)
    if not calls:
        return report.cannot_tell("give_a_call")
    return _Check(StudentFunction(function, report.timeout), report).verdict(calls)


def _conventions(function: Callable[..., Any], source: str, report: Explainer) -> list[Convention]:
    # Every misuse of `*` is right for np.matrix, so that counts only where the student uses it.
    outer = getattr(function, "__globals__", {}).values()
    has_matrix = any(isinstance(value, np.matrix) for value in outer)
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):
        return []
    return conventions(
        signature, has_matrix or bool(_USES_MATRIX.search(source)), report.activations
    )


class _Check:
    def __init__(self, student: StudentFunction, report: Explainer) -> None:
        self.student = student
        self.report = report

    def verdict(self, calls: list[Convention]) -> Diagnosis:
        student = self.student
        if all(student.run(call, call.trials[0]).error for call in calls):
            # A small x is one example, as in the notes. A capital X is a table.
            singles = [call for call in calls if not str(call.name("x")).startswith("X")]
            shapes = [(-1,), (-1, 1)]
            calls += [call._replace(row_shape=shape) for shape in shapes for call in singles]
        for call in calls:
            for match in right_matches(student.samples(call, call.trials), [call.activations]):
                return self._further(call, match)
        calls = [call for call in calls if not self._only_y_differs(call)]
        # The convention that the student meant is most likely the one that gets furthest.
        calls.sort(key=self._progress, reverse=True)
        for search, call in product(SEARCHES, calls):
            leads = [] if student.stuck else list(search(student, call))
            if leads:
                return self._failed(call, leads, call.trials)
        return self._failed(calls[0], [], calls[0].trials)

    def _only_y_differs(self, call: Convention) -> bool:
        """Another form of `y` is worth a search only if the answer may be an accuracy."""
        usual = call._replace(y_numbering="from_1", y_shape="flat")
        trial = call.trials[0]
        if call == usual or not self.student.run(usual, trial).parts:
            return False
        return all(part.size > 1 for part in self.student.run(call, trial).parts.values())

    def _progress(self, call: Convention) -> float:
        error = self.student.run(call, call.trials[0]).error
        if error is None:
            return np.inf
        code = getattr(inspect.unwrap(self.student.function), "__code__", None)
        step = error.__traceback__
        while step and step.tb_frame.f_code is not code:
            step = step.tb_next
        return step.tb_lasti if step else 0

    def _further(self, call: Convention, match: Match) -> Diagnosis:
        """It is right on the plain trials, so a special one that it fails shows the cause."""
        student, report = self.student, self.report
        sentences = self._sentences(call, match)
        if student.final_paths(call) - set(match.reading):
            return report.cannot_tell("more_than_outputs", report.paragraph(sentences))

        forms = {call.y_numbering if name == "accuracy" else name for name in match.forms}
        any_depth = bool(call.name("list")) and not report.activations
        trials = [*call.trials, *special_trials(call.activations, any_depth)]
        if "ten_as_0" not in forms:  # which has no meaning past ten classes
            trials.append(make_trial((12, 30, 14), call.activations, 100))
        for trial in trials:
            if student.failure(call, trial, [match]):
                return self._failed(call, self._special_leads(call, trial, match), [trial], match)

        if findings := report.numbering_findings(forms):
            wanted = f"from_{report.labels_from}"
            path, form = list(match.reading.items())[-1]
            demanded = {path: form if form.name == "accuracy" else LABELS[wanted]}
            lead = Lead(findings[0], match._replace(reading=demanded))
            return self._failed(call._replace(y_numbering=wanted), [lead], call.trials)
        has_more = len(student.run(call, trials[0]).parts) > len(match.reading)
        return report.right("right", sentences, match, has_more, networks=len(trials))

    def _special_leads(self, call: Convention, trial: Trial, match: Match) -> list[Lead]:
        run = self.student.run(call, trial)
        if self.student.failure(call, trial, [match]) == "changed":
            return [Lead(Finding(("changed",), detail=listed(run.changed)), match)]
        overflowed = run.made_nan or isinstance(run.error, OverflowError | FloatingPointError)
        if not trial.kind or (trial.kind == "overflow" and not overflowed):
            return []
        return [Lead(Finding((trial.kind,)), match)]

    def _y(self, call: Convention) -> str:
        return self.report.say("one_hot" if call.y_shape == "one_hot" else call.y_numbering)

    def _sentences(self, call: Convention, match: Match) -> list[str]:
        say = self.report.say
        sentences = [
            say("called", arguments=", ".join(name for name, _ in call.roles)),
            say("of_any_size", activations=self.report.activations_of(match)),
            say("with_ones" if call.ones else "without_ones", x=call.name("x")),
        ]
        if call.name("list"):
            sentences.append(say("list", list=call.name("list")))
        if call.row_shape:
            sentences.append(say("row_by_row"))
        if call.matrix:
            sentences.append(say("matrix"))
        return [*sentences, *self.report.result_sentences(match, self._y(call))]

    def _failed(
        self, call: Convention, leads: list[Lead], trials: list[Trial], match: Match | None = None
    ) -> Diagnosis:
        """Our call is only a guess, so it takes a known mistake to make the function wrong."""
        student, report = self.student, self.report
        if student.stuck and student.stuck.error:
            return report.stuck(student.stuck.error)
        match = leads[0].match if leads else match
        rights = self._right_readings(call, trials[0], match)
        trial = self._smallest_failure(call, trials, rights, leads)
        run = student.run(call, trial)
        if isinstance(run.error, NameError) and report.skipped:
            return report.needs_skipped(run.error)

        findings = [lead.finding for lead in leads]
        mistakes = {name for finding in findings for name in finding.mistakes}
        details = self._example(call, trial, rights)
        if run.error and mistakes != {"unfinished"}:
            details.insert(0, report.error(run.error))
        if run.changed and "changed" not in mistakes:
            details.insert(0, report.say("changed", detail=listed(run.changed)))

        if not findings and run.error:
            next_step = report.say("give_a_call")
            return report.cannot_tell("our_call_raises", report.error(run.error), next_step)
        if not findings and report.activations:
            return report.wrong([], report.say("not_as_demanded"), *details)
        if not findings and not call.is_of_the_notes:
            return report.cannot_tell("give_a_call")
        if not findings:
            return report.cannot_tell("unknown", *details, report.say("give_a_call"))
        if not call.is_of_the_notes and not report.activations and _is_usual_elsewhere(findings):
            return report.doubtful(findings, "not_of_the_notes", report.say("give_a_call"))
        return report.wrong(findings, *details)

    def _smallest_failure(
        self, call: Convention, trials: list[Trial], rights: list[Match], leads: list[Lead]
    ) -> Trial:
        """The smallest trial that fails in the same way."""
        student = self.student
        failed = next((t for t in trials if student.failure(call, t, rights)), trials[0])
        failure = student.failure(call, failed, rights)
        exact = leads[0].match if leads and leads[0].is_exact else None
        for trial in smaller_trials(failed):
            fails_alike = student.failure(call, trial, rights) == failure
            if fails_alike and (exact is None or student.fits(call, trial, exact)):
                return trial
        return failed

    def _right_readings(self, call: Convention, trial: Trial, match: Match | None) -> list[Match]:
        """What the function should have returned. Very wrong labels may count from 1 or from 0."""
        right = Match(call.activations, NO_CHANGE, {})
        if match and not match._replace(change=NO_CHANGE).mistakes:
            return [right._replace(reading=match.reading)]
        score, path, form = self._closest_form(call, trial)
        forms = [form]
        if form.name == "accuracy":
            forms = ACCURACIES
        elif score < 0 or (form.name in LABELS and score < _MOSTLY):
            forms = [LABELS["from_1"], LABELS["from_0"]]
        return [right._replace(reading={path: form}) for form in forms]

    def _closest_form(self, call: Convention, trial: Trial) -> tuple[float, str, Form]:
        """The answer that is most wrong, with the right form that it is closest to."""
        sample = self.student.sample(call, trial)
        ending = sample.ending(trial.activations)
        closest = []
        for path, forms in possible_forms(sample, [*RIGHT_FORMS, *SUMS]).items():
            scores = [form.agreement(sample.parts[path], ending) for form in forms]
            best = forms[int(np.argmax(scores))]
            closest.append((max(scores), path, best if best in RIGHT_FORMS else OUTPUTS[0]))
        wrong = [entry for entry in closest if entry[0] < 1]
        if not sample.parts:
            return 0, "", OUTPUTS[0]
        nothing_fits = (-1, next(iter(sample.parts)), OUTPUTS[0])
        return min(wrong, key=lambda entry: entry[0], default=nothing_fits)

    def _example(self, call: Convention, trial: Trial, rights: list[Match]) -> list[str]:
        report = self.report
        run = self.student.run(call, trial)
        ending = self.student.sample(call, trial).ending(trial.activations)
        answers = {path: form for path, form in rights[0].reading.items() if form in RIGHT_FORMS}
        # Of several parts, show the one that is most wrong.
        path = min(answers, key=lambda path: answers[path].agreement(run.parts.get(path), ending))
        forms = [answers[path]]
        if len(rights) > 1 and answers[path].name in LABELS:
            forms.append(LABELS["from_0"])
        paragraphs = worked_example(report, trial, call.arguments(trial))
        paragraphs += [expected(report, form, ending, self._y(call)) for form in forms]
        if not run.error:
            got = as_text(run.parts[path]) if path in run.parts else reprlib.repr(run.returned)
            paragraphs.append(report.say("got", value=" ".join(got.split())))
        return paragraphs


def _is_usual_elsewhere(findings: list[Finding]) -> bool:
    for finding in findings:
        is_output_only = finding.change.layers == (finding.depth - 1,)
        if finding.mistakes == ("no_sigmoid",) and is_output_only:
            return True
        if _USUAL_ELSEWHERE.issuperset(finding.mistakes):
            return True
    return False
