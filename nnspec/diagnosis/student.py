"""The function under test: what it does with a trial, and whether that is the answer of a given network."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from nnspec.diagnosis.answer_forms import (
    RIGHT_FORMS,
    SUMS,
    ArraysByPath,
    Form,
    answer_positions,
    parts_of,
)
from nnspec.diagnosis.calls import Convention
from nnspec.diagnosis.guard import StuckError, within
from nnspec.diagnosis.trials import Trial
from nnspec.engine.activations import Array

Model = Callable[[Trial], tuple[Array, Array]]  # the z and a of the last layer
Reading = dict[tuple[int, ...], Form]  # the form of each part that is an answer


def right_model(trial: Trial) -> tuple[Array, Array]:
    return trial.layers[-1]


class Run(NamedTuple):
    """What came of one trial."""

    parts: ArraysByPath
    returned: Any = None
    error: BaseException | None = None
    changed: tuple[str, ...] = ()  # the arguments that the function wrote into
    made_nan: bool = False


@dataclass
class StudentFunction:
    function: Callable[..., Any]
    timeout: float
    stuck: Run | None = None  # once it has run out of time, it is never called again
    _runs: dict[tuple[Convention, Trial], Run] = field(default_factory=dict)

    def run(self, call: Convention, trial: Trial) -> Run:
        if (call, trial) not in self._runs and not self.stuck:
            work = self._row_by_row if call.row_shape else self._once
            run, error = within(self.timeout, lambda: work(call, trial))
            self._runs[call, trial] = run or Run({}, error=error)
            self.stuck = self._runs[call, trial] if isinstance(error, StuckError) else None
        return self._runs.get((call, trial), self.stuck or Run({}))

    def _once(self, call: Convention, trial: Trial) -> Run:
        arguments, parameters = call.arguments(trial), inspect.signature(self.function).parameters
        by_name = {n for n, p in parameters.items() if p.kind is p.KEYWORD_ONLY or p.default is not p.empty}
        positional = [value for name, value in arguments.items() if name not in by_name]
        invalid: list[str] = []
        with np.errstate(all="ignore", invalid="call", call=lambda kind, flag: invalid.append(kind)):
            returned = self.function(*positional, **{n: v for n, v in arguments.items() if n in by_name})
        changed = [name for name, value in call.arguments(trial).items() if _differ(value, arguments[name])]
        return Run(parts_of(returned), returned, None, tuple(changed), bool(invalid))

    def _row_by_row(self, call: Convention, trial: Trial) -> Run:
        runs = [self._once(call, replace(trial, x=row[None])) for row in trial.x]
        parts = {at: np.array([run.parts[at].squeeze() for run in runs]) for at in runs[0].parts}
        return runs[0]._replace(parts=parts, made_nan=any(run.made_nan for run in runs))

    def fits(self, call: Convention, trial: Trial, reading: Reading, model: Model = right_model) -> bool:
        parts = self.run(call, trial).parts
        if not parts or not reading:
            return False
        z, a = model(trial)
        return all(form.agreement(parts.get(at), a, z, trial.y) == 1 for at, form in reading.items())

    def read(
        self,
        call: Convention,
        trials: Sequence[Trial],
        model: Model = right_model,
        forms: Sequence[Form] = RIGHT_FORMS,
    ) -> Reading:
        """The one reading under which the function agrees with the model on every trial. Else it is empty."""
        reading, has_y = {}, bool(call.name("y"))
        forms = [form for form in [*forms, *SUMS] if has_y or form.name != "accuracy"]
        for position in answer_positions(self.run(call, trials[0]).parts, trials[0], has_y):
            fitting = (f for f in forms if all(self.fits(call, t, {position: f}, model) for t in trials))
            if not (form := next(fitting, None)):
                return {}
            reading[position] = form
        names = {form.name for form in reading.values()}
        return reading if "outputs" in names or "sums" not in names else {}

    def failure(self, call: Convention, trial: Trial, readings: Sequence[Reading]) -> str:
        """The way in which a trial fails under all these readings, or "" if it passes under one."""
        run = self.run(call, trial)
        if run.error:
            return type(run.error).__name__
        if not any(self.fits(call, trial, reading) for reading in readings):
            return "wrong"
        return "changed" if run.changed else ""


def _differ(before: Any, after: Any) -> bool:
    if isinstance(before, list):
        return len(before) != len(after) or any(map(_differ, before, after))
    return not np.array_equal(before, after)
