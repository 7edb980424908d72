"""A function that comes without a call: what it does with a trial, under a convention."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np

from nnspec.diagnosis.answer_forms import differing, parts_of
from nnspec.diagnosis.guard import Run, StuckError, within
from nnspec.diagnosis.search import Match, Sample
from nnspec.diagnosis.signatures import Convention
from nnspec.diagnosis.trials import Trial


@dataclass
class StudentFunction:
    function: Callable[..., Any]
    timeout: float
    stuck: Run | None = None  # once it has run out of time, it is never called again
    _runs: dict[tuple[Convention, Trial], Run] = field(default_factory=dict)

    def run(self, call: Convention, trial: Trial) -> Run:
        if (call, trial) in self._runs:
            return self._runs[call, trial]
        if self.stuck:
            return self.stuck
        work = self._row_by_row if call.row_shape else self._once
        run, error = within(self.timeout, partial(work, call, trial))
        self._runs[call, trial] = run or Run({}, error=error)
        if isinstance(error, StuckError):
            self.stuck = self._runs[call, trial]
        return self._runs[call, trial]

    def _once(self, call: Convention, trial: Trial) -> Run:
        arguments = call.arguments(trial)
        keywords = {
            name: arguments[name]
            for name, parameter in inspect.signature(self.function).parameters.items()
            if name in arguments and _goes_by_name(parameter)
        }
        positional = [value for name, value in arguments.items() if name not in keywords]
        invalid: list[str] = []
        with np.errstate(all="ignore", invalid="call", call=lambda kind, _: invalid.append(kind)):
            returned = self.function(*positional, **keywords)
        before = call.arguments(trial)
        changed = tuple(name for name in before if _differ(before[name], arguments[name]))
        return Run(parts_of(returned), returned, None, changed, made_nan=bool(invalid))

    def _row_by_row(self, call: Convention, trial: Trial) -> Run:
        runs = [self._once(call, replace(trial, x=row[None])) for row in trial.x]
        parts = {
            path: np.array([run.parts[path].squeeze() for run in runs]) for path in runs[0].parts
        }
        return runs[0]._replace(parts=parts, made_nan=any(run.made_nan for run in runs))

    def sample(self, call: Convention, trial: Trial) -> Sample:
        return Sample(trial, self.run(call, trial).parts, trial.y if call.name("y") else None)

    def samples(self, call: Convention, trials: Sequence[Trial]) -> list[Sample]:
        """A sample for each trial, or none at all if one gives no numbers."""
        samples = []
        for trial in trials:
            samples.append(self.sample(call, trial))
            if not samples[-1].parts:
                return []
        return samples

    def final_paths(self, call: Convention) -> set[str]:
        """The results that are computed from the outputs, such as labels, a cost or a gradient."""
        trial = call.trials[0]
        other_end = replace(trial, thetas=(*trial.thetas[:-1], -trial.thetas[-1]))
        other_rows = replace(trial, x=-trial.x)
        parts = self.run(call, trial).parts
        by_end = differing(parts, self.run(call, other_end).parts)
        return by_end & differing(parts, self.run(call, other_rows).parts)

    def failure(self, call: Convention, trial: Trial, matches: Sequence[Match]) -> str:
        """The way in which a trial fails under all these matches, or "" if it passes under one."""
        run = self.run(call, trial)
        if run.error:
            return type(run.error).__name__
        if not any(self.fits(call, trial, match) for match in matches):
            return "wrong"
        return "changed" if run.changed else ""

    def fits(self, call: Convention, trial: Trial, match: Match) -> bool:
        at_its_depth = match._replace(activations=trial.activations)
        return at_its_depth.fits(self.sample(call, trial))


def _goes_by_name(parameter: inspect.Parameter) -> bool:
    return parameter.kind is parameter.KEYWORD_ONLY or parameter.default is not parameter.empty


def _differ(before: Any, after: Any) -> bool:
    if isinstance(before, list):
        return len(before) != len(after) or any(map(_differ, before, after))
    return not np.array_equal(before, after)
