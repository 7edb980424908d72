"""A failing example, with its sums written out."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from nnspec.diagnosis.answer_forms import Ending, Form
from nnspec.diagnosis.diagnosis import Code
from nnspec.diagnosis.explainer import Explainer
from nnspec.diagnosis.trials import Trial
from nnspec.engine.activations import SIGMOID, Array
from nnspec.words import number

_SHORTENED: Any = {"threshold": 60, "edgeitems": 2, "max_line_width": 10_000}
_MAX_TERMS = 10  # of a sum that is written out
_ROWS_WORKED = 2


def worked_example(report: Explainer, trial: Trial, arguments: dict[str, Any]) -> list[str]:
    lines = [f"{name} = {as_text(value)}" for name, value in arguments.items()]
    paragraphs = [report.say("example"), Code("\n".join(lines))]
    if set(trial.activations) == {SIGMOID}:
        paragraphs += [report.say("by_hand"), Code("\n".join(_working(trial)))]
    return paragraphs


def expected(report: Explainer, form: Form, ending: Ending, y: str = "") -> str:
    return report.say("expected", form=report.say(form.name, y=y), value=as_text(form.of(ending)))


def expected_and_got(report: Explainer, form: Form, ending: Ending, got: Array) -> list[str]:
    return [expected(report, form, ending), report.say("got", value=as_text(got))]


def as_text(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(as_text, value))}]"
    formatter: Any = {"all": lambda x: number(x) if np.isfinite(x) else str(x)}
    text = np.array2string(np.asarray(value), separator=", ", formatter=formatter, **_SHORTENED)
    return " ".join(text.split())


def _working(trial: Trial) -> Iterator[str]:
    for row, x in enumerate(trial.x[:_ROWS_WORKED]):
        yield f"a1 = {as_text(x)}"
        inputs = x
        for layer, (theta, (z, a)) in enumerate(zip(trial.thetas, trial.layers, strict=True), 2):
            for unit, weights in enumerate(theta[:_MAX_TERMS]):
                total = _written_sum(weights, inputs)
                value = f"g({number(z[row, unit])}) = {number(a[row, unit])}"
                yield f"a{layer}_{unit + 1} = g({total}) = {value}"
            inputs = a[row]


def _written_sum(weights: Array, inputs: Array) -> str:
    terms = [number(weights[0])]
    for weight, value in zip(weights[1:], inputs[:_MAX_TERMS], strict=False):
        factor = f"({number(value)})" if value < 0 else number(value)
        terms.append(f"{number(weight)}·{factor}")
    if len(inputs) > _MAX_TERMS:
        terms.append("...")
    return " + ".join(terms).replace("+ -", "- ")
