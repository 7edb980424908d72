"""The three answers in words: right, wrong, and cannot tell. The words are in words.yaml."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

import yaml

from nnspec.diagnosis.answer_forms import LABELS
from nnspec.diagnosis.diagnosis import CANNOT_TELL, RIGHT, WRONG, Code, Diagnosis
from nnspec.diagnosis.guard import StuckError
from nnspec.diagnosis.search import Match
from nnspec.diagnosis.trials import Activations
from nnspec.mistakes.catalogue import CATALOGUE
from nnspec.mistakes.changes import NO_CHANGE, Change
from nnspec.user_code import describe_error
from nnspec.words import LANGUAGES, number

_USUAL_SECTION = "04-forward-propagation#rule"


class Finding(NamedTuple):
    """Mistakes that together explain a function. `detail` is a name or a size for their text."""

    mistakes: tuple[str, ...]
    change: Change = NO_CHANGE
    depth: int = 0
    detail: str = ""


def change_named(name: str, layers: tuple[int, ...]) -> Change:
    return Change(next(mistake for mistake in CATALOGUE if mistake.name == name), layers)


def findings_of(matches: Iterable[Match]) -> list[Finding]:
    findings = []
    for match in matches:
        depth = len(match.activations)
        findings.append(Finding(match.mistakes, match.change, depth))
        turns_outputs = match.mistakes == ("sigmoid_sign",) and match.change.layers == (depth - 1,)
        if turns_outputs and match.forms == ["accuracy"]:
            findings.append(Finding(("argmin",)))  # which gives the same accuracy
    return findings


@cache
def words() -> dict[str, dict[str, str]]:
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    return dict(yaml.load(Path(__file__).with_name("words.yaml").read_bytes(), loader))


@dataclass
class Explainer:
    """What she asked for, and the words for the answer.

    Attributes:
        skipped: The errors of the lines in her file that could not run.
    """

    language: str
    labels_from: int | None
    timeout: float
    activations: Activations | None = None
    name: str = ""
    file: str = ""
    skipped: list[BaseException] = field(default_factory=list)

    def __post_init__(self) -> None:
        if self.language not in LANGUAGES:
            choices = ", ".join(LANGUAGES)
            raise ValueError(f"language must be one of {choices}, not {self.language!r}")
        if self.labels_from not in (None, 0, 1) or not self.timeout > 0:
            raise ValueError("labels_from must be 0, 1 or None, and timeout must be above 0")

    def say(self, key: str, **values: object) -> str:
        return words()[key][self.language].format(name=self.name, file=self.file, **values)

    def error(self, error: BaseException) -> Code:
        return Code(error if isinstance(error, StuckError) else describe_error(error))

    def paragraph(self, sentences: Iterable[str]) -> str:
        return ("" if self.language == "zh" else " ").join(sentences)

    def _answer(self, status: int, mistakes: tuple[str, ...], *paragraphs: str) -> Diagnosis:
        if self.skipped:
            paragraphs += (self.say("skipped"), self.error(self.skipped[0]))
        return Diagnosis(status, mistakes, paragraphs, self.language)

    # Right

    def right(
        self, title: str, sentences: list[str], match: Match, has_more: bool, networks: int = 0
    ) -> Diagnosis:
        paragraphs = [self.say(title, networks=networks), self.paragraph(sentences)]
        if has_more:
            paragraphs.append(self.say("other_parts"))
        if "outputs" not in match.forms:
            paragraphs.append(self.say("labels_hide"))
        return self._answer(RIGHT, (), *paragraphs)

    def activations_of(self, match: Match) -> str:
        names = [g.name for g in match.activations]
        if "outputs" not in match.forms:
            names[-1] = self.say("a_threshold" if "above_half" in match.forms else "the_largest")
        return self.say("then").join(names)

    def result_sentences(self, match: Match, y: str = "") -> list[str]:
        """Which result is what. Where there are several, only the first of each form is named."""
        sentences = []
        for name in match.forms:
            paths = [path for path, form in match.reading.items() if form.name == name]
            path = min(paths, key=len)
            shown = f"result{path}" if path.startswith("[") else path
            form = self.say(name, y=y)
            sentences.append(self.say("holds" if path else "returns", form=form, path=shown))
        return sentences

    # Wrong

    def wrong(self, findings: list[Finding], *more: str) -> Diagnosis:
        mistakes, explanations = self._explained(findings)
        section = words()["sections"].get(mistakes[0]) if mistakes else None
        read = self.say("read", section=self.say(section or _USUAL_SECTION))
        return self._answer(WRONG, mistakes, self.say("wrong"), *explanations, *more, read)

    def _explained(self, findings: list[Finding]) -> tuple[tuple[str, ...], list[str]]:
        """Labels cannot tell some mistakes apart. Of those, the simplest are all given."""
        fewest = min((len(finding.mistakes) for finding in findings), default=0)
        simplest: dict[tuple[str, ...], Finding] = {}
        for finding in findings:
            if len(finding.mistakes) == fewest:
                simplest.setdefault(finding.mistakes, finding)
        paragraphs = [self.say("either")] if len(simplest) > 1 else []
        for finding in simplest.values():
            paragraphs += [self._explanation(name, finding) for name in finding.mistakes]
        names = [name for mistakes in simplest for name in mistakes]
        return tuple(dict.fromkeys(names)), paragraphs

    def _explanation(self, name: str, finding: Finding) -> str:
        change = finding.change
        if name != change.mistake.name:
            return self.say(name, detail=finding.detail)
        where = change.where(finding.depth, self.language)
        return change.mistake.say("long", self.language, where=where)

    def other_activations(self, match: Match) -> Finding:
        return Finding(("other_activation",), detail=self.activations_of(match))

    def numbering_findings(self, forms: set[str]) -> list[Finding]:
        """The network is right, but she may have demanded other labels than these forms."""
        if self.labels_from is None or f"from_{self.labels_from}" in forms:
            return []
        if "above_half" in forms and self.labels_from == 0:
            return []
        mistake = "labels_wanted" if forms.isdisjoint(LABELS) else "numbering"
        return [Finding((mistake,), detail=str(self.labels_from))]

    def stuck(self, error: BaseException) -> Diagnosis:
        return self.wrong([Finding(("stuck",), detail=number(self.timeout))], self.error(error))

    # Cannot tell

    def cannot_tell(self, reason: str, *more: str, **values: object) -> Diagnosis:
        paragraphs = self.say("cannot_tell"), self.say(reason, **values), *more
        return self._answer(CANNOT_TELL, (), *paragraphs)

    def doubtful(self, findings: list[Finding], reason: str, *more: str) -> Diagnosis:
        """A known mistake gives her numbers, but that is no evidence against her."""
        _, explanations = self._explained(findings)
        return self.cannot_tell(reason, *explanations, *more)

    def may_come_from_skipping(self, error: BaseException | None) -> bool:
        """A missing library leaves only names undefined. Another line may have left anything."""
        if isinstance(error, NameError):
            return bool(self.skipped)
        return any(not isinstance(skipped, ImportError | NameError) for skipped in self.skipped)

    def needs_skipped(self, error: BaseException) -> Diagnosis:
        causes = self.error(self.skipped[0]), self.error(error)
        return self.refusal(self.say("file_error"), *causes, self.say("file_error_remedy"))

    def refusal(self, *paragraphs: str) -> Diagnosis:
        """There is no function to test."""
        return Diagnosis(CANNOT_TELL, (), paragraphs, self.language)
