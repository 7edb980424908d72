"""A diagnosis in words, for a terminal or a notebook. The words themselves are in words.yaml."""

import html
import re
import reprlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from textwrap import indent
from typing import Any

import numpy as np
import yaml

from nnspec.diagnosis.answer_forms import LABELS
from nnspec.diagnosis.calls import Convention
from nnspec.diagnosis.guard import StuckError
from nnspec.diagnosis.mistakes import Finding
from nnspec.diagnosis.student import Reading, Run
from nnspec.diagnosis.trials import Trial
from nnspec.user_code import describe_error
from nnspec.words import listed, number

LANGUAGES = ("en", "zh", "ko")
_SHORTENED: Any = {"threshold": 60, "edgeitems": 2}
_MAX_TERMS = 10  # of a sum that is written out


class Code(str):
    """A paragraph that keeps its lines and its spaces."""


@dataclass(frozen=True, repr=False)
class Diagnosis:
    """What `check_code` found. It is true only if the function is right, and prints as the whole report.

    Attributes:
        status: 0 if the function is right, 1 if it is wrong, and 2 if it could not be tested.
        mistakes: The short names of the mistakes found, such as `bias_last`. Empty if none is known to fit.
    """

    status: int
    mistakes: tuple[str, ...]
    paragraphs: tuple[str, ...]
    language: str

    def __bool__(self) -> bool:
        return self.status == 0

    def __repr__(self) -> str:
        lines = [indent(text, "  ") if isinstance(text, Code) else f"\n{text}" for text in self.paragraphs]
        return "\n".join(lines).strip()

    def _repr_html_(self) -> str:
        def block(text: str) -> str:
            if isinstance(text, Code):
                return f'<pre style="overflow-x:auto;white-space:pre">{html.escape(text)}</pre>'
            return "<p>" + re.sub("`([^`]+)`", r"<code>\1</code>", html.escape(text)) + "</p>"

        title, *rest = map(block, self.paragraphs)
        style = f"border-left:4px solid {'#2e9e5b' if self else '#d9483b'};padding-left:1em"
        start = f'<div lang="{self.language}" class="tex2jax_ignore mathjax_ignore" style="{style}">'
        return f'{start}<div style="font-weight:bold">{title}</div>{"".join(rest)}</div>'


@cache
def words() -> dict[str, dict[str, str]]:
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    return dict(yaml.load(Path(__file__).with_name("words.yaml").read_bytes(), loader))


@dataclass
class Explainer:
    """Words the diagnosis of one function. `skipped` is why part of its file could not run."""

    language: str
    labels_from: int | None
    timeout: float
    name: str = ""
    file: str = ""
    skipped: BaseException | None = None

    def __post_init__(self) -> None:
        if self.language not in LANGUAGES:
            raise ValueError(f"language must be one of {', '.join(LANGUAGES)}, not {self.language!r}")
        if self.labels_from not in (None, 0, 1) or not self.timeout > 0:
            raise ValueError("labels_from must be 0, 1 or None, and timeout must be above 0")

    def _say(self, key: str, **values: object) -> str:
        return words()[key][self.language].format_map({"name": self.name, "file": self.file} | values)

    def refusal(self, cause: str, error: BaseException | None = None, **values: str) -> Diagnosis:
        text = self._say(cause, seconds=number(2 * self.timeout), **values)
        paragraphs = [text, _error(error), self._say(f"{cause}_remedy")] if error else [text]
        return Diagnosis(2, (), tuple(paragraphs), self.language)

    def success(self, call: Convention, reading: Reading, run: Run, networks: int) -> Diagnosis:
        forms = dict.fromkeys(form.name for form in reading.values() if form.name != "sums")
        paragraphs = [self._say("right", networks=networks), self._convention(call, *forms)]
        if len(run.parts) > len(reading):
            paragraphs.append(self._say("other_parts"))
        if "outputs" not in forms:
            paragraphs.append(self._say("labels_hide"))
        return self._verdict(0, (), paragraphs)

    def failure(self, findings: list[Finding], trial: Trial, run: Run, readings: list[Reading]) -> Diagnosis:
        if self.skipped and isinstance(run.error, NameError):  # the function may need what was skipped
            causes = (self._say("file_error"), _error(self.skipped), _error(run.error))
            return Diagnosis(2, (), (*causes, self._say("file_error_remedy")), self.language)
        if isinstance(run.error, StuckError):
            findings = [Finding(("stuck",), findings[0].call, {}, detail=number(self.timeout))]
        # Labels cannot tell some mistakes apart. Of those, the simplest explanations are all given.
        fewest = min(len(finding.mistakes) for finding in findings)
        simplest = {f.mistakes: f for f in reversed(findings) if len(f.mistakes) == fewest}
        paragraphs = [self._say("wrong"), *([self._say("either")] if len(simplest) > 1 else [])]
        for finding in simplest.values():
            where = self._say(f"in_{finding.where}") if finding.where else ""
            keys = finding.mistakes or ["raised" if run.error else "unknown"]
            paragraphs += [self._say(key, where=where, detail=finding.detail) for key in keys]
        mistakes = tuple(mistake for names in simplest for mistake in names)
        if run.changed and "changed" not in mistakes:
            paragraphs.append(self._say("changed", detail=listed(run.changed)))
        if mistakes != ("unfinished",) and run.error:
            paragraphs.append(_error(run.error))
        paragraphs += self._example(findings[0].call, trial, run, readings)
        section = self._say(words()[mistakes[0]]["read"] if mistakes else "04-forward-propagation#rule")
        return self._verdict(1, mistakes, [*paragraphs, self._say("read", section=section)])

    def _verdict(self, status: int, mistakes: tuple[str, ...], paragraphs: list[str]) -> Diagnosis:
        note = [self._say("skipped"), _error(self.skipped)] if self.skipped else []
        return Diagnosis(status, mistakes, (*paragraphs, *note), self.language)

    def _convention(self, call: Convention, *forms: str) -> str:
        keys = ["with_ones" if call.ones else "without_ones"]
        keys += ["list"] * bool(call.name("list")) + ["row_by_row"] * bool(call.row_shape)
        keys += ["matrix"] * call.matrix
        numbering = self._say(call.y_numbering if call.y_shape != "one_hot" else "one_hot")
        sentences = [self._say(key, x=call.name("x"), list=call.name("list")) for key in keys]
        sentences += [self._say("returns", form=self._say(form, y=numbering)) for form in forms]
        called = self._say("called", arguments=", ".join(name for name, _ in call.roles))
        return ("" if self.language == "zh" else " ").join([called, *sentences])

    def _example(self, call: Convention, trial: Trial, run: Run, readings: list[Reading]) -> Iterator[str]:
        yield self._say("example")
        yield Code("\n".join(f"{name} = {_array(value)}" for name, value in call.arguments(trial).items()))
        yield self._say("by_hand")
        yield Code("\n".join(_working(trial)))
        z, a = trial.layers[-1]
        # Of several parts, show the one that is most wrong.
        position, form = min(
            (item for item in readings[0].items() if item[1].name != "sums"),
            key=lambda item: item[1].agreement(run.parts.get(item[0]), a, z, trial.y),
        )
        expected = [form, LABELS["from_0"]] if len(readings) > 1 and form.name in LABELS else [form]
        numbering = self._say(call.y_numbering)
        for each in expected:
            name = self._say(each.name, y=numbering)
            yield self._say("expected", form=name, value=_array(each.of(a, z, trial.y)))
        if not run.error:
            got = _array(run.parts[position]) if position in run.parts else reprlib.repr(run.returned)
            yield self._say("got", value=" ".join(got.split()))


def _error(error: BaseException) -> Code:
    return Code(error if isinstance(error, StuckError) else describe_error(error))


def _array(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_array, value))}]"
    formatter: Any = {"all": lambda x: number(x) if np.isfinite(x) else str(x)}
    text = np.array2string(np.asarray(value), 10_000, separator=", ", formatter=formatter, **_SHORTENED)
    return text.replace("\n", "")


def _working(trial: Trial) -> Iterator[str]:
    """Each unit's sum, bias first, for the first two rows."""
    for row, x in enumerate(trial.x[:2]):
        yield f"a1 = {_array(x)}"
        inputs = x
        for layer, (theta, (z, a)) in enumerate(zip(trial.thetas, trial.layers, strict=True), 2):
            for unit, (bias, *weights) in enumerate(theta[:_MAX_TERMS]):
                factors = [f"({number(v)})" if v < 0 else number(v) for v in inputs[:_MAX_TERMS]]
                terms = [number(bias), *(f"{number(w)}·{v}" for w, v in zip(weights, factors, strict=False))]
                total = " + ".join(terms + ["..."] * (len(weights) > _MAX_TERMS)).replace("+ -", "- ")
                yield f"a{layer}_{unit + 1} = g({total}) = g({number(z[row, unit])}) = {number(a[row, unit])}"
            inputs = a[row]
