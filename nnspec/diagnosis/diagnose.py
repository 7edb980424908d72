"""From a function or a file to its diagnosis."""

import inspect
import os
import re
from collections.abc import Callable
from contextlib import chdir, suppress
from itertools import product
from typing import Any
from unittest.mock import patch

import numpy as np

from nnspec.diagnosis.answer_forms import (
    ACCURACIES,
    LABELS,
    ONE_HOT,
    OUTPUTS,
    RIGHT_FORMS,
    SUMS,
    answer_positions,
)
from nnspec.diagnosis.calls import Convention, possible_calls
from nnspec.diagnosis.diagnosis import Diagnosis, Explainer
from nnspec.diagnosis.guard import StuckError, quiet, within
from nnspec.diagnosis.mistakes import SEARCHES, Finding
from nnspec.diagnosis.student import Reading, StudentFunction
from nnspec.diagnosis.trials import Trial, make_trial, smaller_trials, special_trials
from nnspec.errors import shown
from nnspec.user_code import UserFile, split_name
from nnspec.words import listed

TIMEOUT = 5.0
_MISSING = (FileNotFoundError, ImportError)  # data and libraries, which the function itself may not need
_USES_MATRIX = re.compile(r"\b(np|numpy)\.(mat|matrix|asmatrix)\b|\.(A1?|getA1?)\b")


def check_code(
    function: Callable[..., Any],
    *,
    language: str = "en",
    labels_from: int | None = None,
    timeout: float = TIMEOUT,
) -> Diagnosis:
    """Test a forward pass that you wrote, such as `predict(Theta1, Theta2, X)`, and name its mistake.

    Args:
        function: The function itself, not its result.
        language: `en`, `zh` or `ko`.
        labels_from: 0 or 1, to demand labels that count from there. By default any usual answer will do.
        timeout: The seconds that one call may take.

    Returns:
        A diagnosis to read, which is false unless the function is right.
    """
    report = Explainer(language, labels_from, timeout)
    source = ""
    with suppress(OSError, TypeError):
        source = inspect.getsource(function)
    with quiet():
        return _check(function, source, report)


def check_file(text: str, language: str, labels_from: int | None, timeout: float) -> Diagnosis:
    """The same for `FILE.py[:FUNCTION]`."""
    report = Explainer(language, labels_from, timeout)
    path, name = split_name(text)
    report.file = shown(path)
    if not os.path.isfile(path) or path.suffix.lower() in (".ipynb", ".m"):  # noqa: PTH113 (as in user_code)
        return report.refusal("notebook" if path.suffix.lower() == ".ipynb" else "no_file")
    file = UserFile(path)
    with quiet(), patch.dict(os.environ, MPLBACKEND="Agg"), file.imports():
        with chdir(file.path.parent):  # scripts open their data by name
            report.skipped, error = within(2 * timeout, lambda: file.run(skipping=_MISSING))
        if isinstance(error, SyntaxError):
            return report.refusal("syntax", error)
        if error:
            return report.refusal("file_stuck" if isinstance(error, StuckError) else "file_error", error)
        own = [key for key, value in vars(file.module).items() if inspect.isfunction(value)]
        function = file.find(name or _likely_name(file, own))
        if not callable(function) and report.skipped:
            return report.refusal("file_error", report.skipped)
        if not callable(function):
            return report.refusal("no_function", name=name or "predict", found=listed(own))
        with quiet():  # again, since the file may have imported pyplot
            return _check(function, file.path.read_text("utf-8", "replace"), report)


def _likely_name(file: UserFile, functions: list[str]) -> str:
    """`predict`, or else the only function that could be a forward pass."""
    named = [name for name in functions if re.search("predict|forward", name, re.IGNORECASE)]
    fitting = [name for name in named or functions if _calls(file.find(name), "")]
    return fitting[0] if len(fitting) == 1 and not file.find("predict") else "predict"


def _calls(function: Callable[..., Any], source: str) -> list[Convention]:
    # Every misuse of `*` is right for np.matrix, so that convention counts only where the student uses it.
    outer = getattr(function, "__globals__", {}).values()
    matrix = bool(_USES_MATRIX.search(source)) or any(isinstance(value, np.matrix) for value in outer)
    try:
        return possible_calls(inspect.signature(function), matrix)
    except (TypeError, ValueError):
        return []


@np.errstate(all="ignore")
def _check(function: Callable[..., Any], source: str, report: Explainer) -> Diagnosis:
    report.name = getattr(function, "__name__", type(function).__name__)
    if not (calls := _calls(function, source)):
        return report.refusal("arguments" if callable(function) else "not_callable")
    student = StudentFunction(function, report.timeout)
    if all(student.run(call, call.trials[0]).error for call in calls):
        # A small x is one example, as in the notes. A capital X is a table, so it has to take many.
        singles = [call for call in calls if not str(call.name("x")).startswith("X")]
        calls += [call._replace(row_shape=shape) for shape in ((-1,), (-1, 1)) for call in singles]
    for call in calls:
        if reading := student.read(call, call.trials):
            return _check_further(student, call, reading, report)
    calls = [call for call in calls if not _only_y_differs(student, call)]
    # The convention that the student meant is most likely the one that gets furthest.
    calls.sort(key=lambda call: -_progress(student, call))
    for search, call in product(SEARCHES, calls):
        if not student.stuck and (findings := list(search(student, call))):
            return _failed(student, findings, call.trials, report)
    return _failed(student, [Finding((), calls[0], {})], calls[0].trials, report)


def _only_y_differs(student: StudentFunction, call: Convention) -> bool:
    """Another form of `y` is worth a search only if the answer may be an accuracy."""
    usual, trial = call._replace(y_numbering="from_1", y_shape="flat"), call.trials[0]
    if call == usual or not student.run(usual, trial).parts:
        return False
    return all(part.size > 1 for part in student.run(call, trial).parts.values())


def _progress(student: StudentFunction, call: Convention) -> float:
    error = student.run(call, call.trials[0]).error
    step, code = error and error.__traceback__, getattr(inspect.unwrap(student.function), "__code__", None)
    while step and step.tb_frame.f_code is not code:
        step = step.tb_next
    return step.tb_lasti if step else (0 if error else np.inf)


def _check_further(
    student: StudentFunction, call: Convention, reading: Reading, report: Explainer
) -> Diagnosis:
    """The function is right on the plain trials, so a special one that it fails shows the cause."""
    found = {call.y_numbering if form.name == "accuracy" else form.name for form in reading.values()}
    trials = [*call.trials, *special_trials(call.depth, any_depth=bool(call.name("list")))]
    if "ten_as_0" not in found:  # which has no meaning past ten classes
        trials.append(make_trial((12, 30, 14), call.depth, 100))
    for trial in trials:
        if failure := student.failure(call, trial, [reading]):
            run, mistake = student.run(call, trial), "changed" if failure == "changed" else trial.kind
            overflowed = run.made_nan or isinstance(run.error, OverflowError | FloatingPointError)
            mistakes = (mistake,) if mistake and (mistake != "overflow" or overflowed) else ()
            finding = Finding(mistakes, call, reading, detail=listed(run.changed))
            return _failed(student, [finding], [trial], report)
    if report.labels_from is None or (wanted := f"from_{report.labels_from}") in found:
        return report.success(call, reading, student.run(call, trials[0]), len(trials))
    position, form = list(reading.items())[-1]
    demanded = {position: form if form.name == "accuracy" else LABELS[wanted]}
    mistake = "numbering" if found & set(LABELS) else "labels_wanted"
    finding = Finding((mistake,), call._replace(y_numbering=wanted), demanded, detail=str(report.labels_from))
    return _failed(student, [finding], call.trials, report)


def _failed(
    student: StudentFunction, findings: list[Finding], trials: list[Trial], report: Explainer
) -> Diagnosis:
    """Find the smallest trial that fails in the same way, and report it."""
    _, call, reading, _, _, model = findings[0]
    readings = [reading]
    if not reading or not {*reading.values()} <= {*RIGHT_FORMS, *SUMS}:
        readings = _likely_readings(student, call, trials[0])
    failed = next((trial for trial in trials if student.failure(call, trial, readings)), trials[0])
    failure = student.failure(call, failed, readings)
    alike = (
        trial
        for trial in smaller_trials(failed)
        if student.failure(call, trial, readings) == failure
        if not model or student.fits(call, trial, reading, model)
    )
    example = failed if failure == StuckError.__name__ else next(alike, failed)
    return report.failure(findings, example, student.run(call, example), readings)


def _likely_readings(student: StudentFunction, call: Convention, trial: Trial) -> list[Reading]:
    """The right form that a wrong answer is closest to. Very wrong labels may count from 1 or from 0."""
    parts, (z, a) = student.run(call, trial).parts, trial.layers[-1]
    forms = [form for form in RIGHT_FORMS if call.name("y") or form.name != "accuracy"]
    if not all(np.isin(part, (0, 1)).all() for part in parts.values()):
        forms.remove(ONE_HOT)  # saturated outputs look much like it
    closest = []
    for position in answer_positions(parts, trial, bool(call.name("y"))):
        scores = [form.agreement(parts[position], a, z, trial.y) for form in forms]
        if not student.fits(call, trial, {position: SUMS[0]}) or len(parts) == 1:
            closest.append((max(scores), position, forms[int(np.argmax(scores))]))
    score, position, form = min(closest, key=lambda entry: entry[0], default=(0, (), OUTPUTS[0]))
    if form.name == "accuracy":
        return [{position: form} for form in ACCURACIES]
    if score < 0 or (form.name in LABELS and score < 0.5):
        return [{position: LABELS["from_1"]}, {position: LABELS["from_0"]}]
    return [{position: form}]
