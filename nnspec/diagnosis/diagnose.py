"""From a function or a file to its diagnosis."""

import inspect
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np

from nnspec.diagnosis import by_saved_file
from nnspec.diagnosis.array_names import names_theta
from nnspec.diagnosis.by_own_call import check_call
from nnspec.diagnosis.by_signature import check_signature
from nnspec.diagnosis.diagnosis import CANNOT_TELL, Diagnosis
from nnspec.diagnosis.explainer import Explainer
from nnspec.diagnosis.guard import StuckError, plots_optional, quiet, within
from nnspec.diagnosis.own_call import OwnCall
from nnspec.diagnosis.script import Called, Script
from nnspec.diagnosis.trials import Activations
from nnspec.engine.activations import ACTIVATIONS
from nnspec.errors import shown
from nnspec.user_code import UserFile, split_name
from nnspec.words import listed, number, suggest

TIMEOUT = 5.0


def check_code(
    function: Callable[..., Any],
    /,
    *arguments: Any,
    activations: Sequence[str] | None = None,
    language: str = "en",
    labels_from: int | None = None,
    timeout: float = TIMEOUT,
    **keywords: Any,
) -> Diagnosis:
    """Test a forward pass that you wrote, and name its mistake.

    For the call `forward(X, parameters)`, write `check_code(forward, X, parameters)`.

    Args:
        function: The function or method itself, not its result.
        *arguments: Those of a call that runs. `predict(Theta1, Theta2, X)` needs none.
        activations: Demands these, one for each layer. By default any usual ones will do.
        language: `en`, `zh` or `ko`.
        labels_from: 0 or 1, to demand labels that count from there.
        timeout: The seconds that one call may take.
        **keywords: The keyword arguments of the call.

    Returns:
        A diagnosis to read, which is false unless the function is right.
    """
    report = Explainer(language, labels_from, timeout, named_activations(activations))
    if not callable(function):
        return report.refusal(report.say("not_callable"))
    report.name = getattr(function, "__name__", type(function).__name__)
    source = ""
    with suppress(OSError, TypeError):
        source = inspect.getsource(function)
    called = None
    if arguments or keywords or _needs_no_arguments(function):
        called = Called(function, arguments, keywords)
    with quiet():
        return _check(function, called, source, report)


def named_activations(names: Sequence[str] | None) -> Activations | None:
    if names is None:
        return None
    if isinstance(names, str):
        names = names.split(",")
    found = []
    for name in names:
        word = str(name).strip().lower()
        if word not in ACTIVATIONS:
            raise ValueError(f"there is no activation {name!r}; {suggest(word, ACTIVATIONS)}")
        found.append(ACTIVATIONS[word])
    return tuple(found) or None


def _needs_no_arguments(function: Callable[..., Any]) -> bool:
    try:
        return not inspect.signature(function).parameters
    except (TypeError, ValueError):
        return False


@np.errstate(all="ignore")
def _check(
    function: Callable[..., Any], called: Called | None, source: str, report: Explainer
) -> Diagnosis:
    if called is None:
        return check_signature(function, source, report)
    try:
        call = OwnCall(*called, report.timeout)
    except (TypeError, ValueError) as error:
        return report.cannot_tell("arguments_do_not_fit", report.error(error))
    diagnosis = check_call(call, report)
    if diagnosis.status == CANNOT_TELL and _returns_one_number(call):
        # It may be an accuracy, which only labels that we made can test.
        by_signature = check_signature(function, source, report)
        return diagnosis if by_signature.status == CANNOT_TELL else by_signature
    if diagnosis and any(map(names_theta, call.arguments)):
        # The function of the notes must work at any size, which one call cannot show.
        by_signature = check_signature(function, source, report)
        return by_signature if "fixed_size" in by_signature.mistakes else diagnosis
    return diagnosis


def _returns_one_number(call: OwnCall) -> bool:
    return any(part.size == 1 for part in call.run({}).parts.values())


def check_file(text: str, report: Explainer) -> Diagnosis:
    """The same for `FILE.py[:FUNCTION]`, or for a saved file of weights, inputs and results."""
    path, name = split_name(text)
    report.file = shown(path)
    suffix = path.suffix.lower()
    if suffix == ".ipynb":
        return report.refusal(report.say("notebook"))
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
        return report.refusal(report.say("no_file"))
    if suffix == ".m":
        return by_saved_file.save_line(path, report)
    if suffix in by_saved_file.SUFFIXES:
        report.name = report.file
        with np.errstate(all="ignore"):
            return by_saved_file.check_saved(path, report)
    return _check_script(path, name, report)


def _check_script(path: Path, name: str | None, report: Explainer) -> Diagnosis:
    file = UserFile(path)
    try:
        script = Script(file)
    except (SyntaxError, ValueError) as error:
        return _not_imported("syntax", error, report)
    report.name = name = name or script.likely_name()
    with quiet(), patch.dict(os.environ, MPLBACKEND="Agg"), file.imports(), plots_optional():
        _, stopped = within(2 * report.timeout, partial(script.run, name))
        report.skipped = [stopped] if stopped else script.errors
        function = script.called.function if script.called else file.find(name)
        if not callable(function):
            return _no_function(script, name, report)
        with quiet():  # again, since the file may have imported pyplot
            return _check(function, script.called, path.read_text("utf-8", "replace"), report)


def _no_function(script: Script, name: str, report: Explainer) -> Diagnosis:
    is_method = any(other.endswith(f".{name}") for other in script.functions)
    if is_method:
        return report.cannot_tell("give_a_call")
    may_be_lost = name in script.functions or not script.functions or "." in name
    if report.skipped and may_be_lost:
        error = report.skipped[0]
        cause = "file_stuck" if isinstance(error, StuckError) else "file_error"
        return _not_imported(cause, error, report)
    return report.refusal(report.say("no_function", found=listed(script.functions, 30)))


def _not_imported(cause: str, error: BaseException, report: Explainer) -> Diagnosis:
    text = report.say(cause, seconds=number(2 * report.timeout))
    return report.refusal(text, report.error(error), report.say(f"{cause}_remedy"))
