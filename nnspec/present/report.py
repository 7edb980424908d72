"""Results to text, for the terminal, pytest and pages alike."""

from collections.abc import Iterator

from nnspec.claims.claim import Result, Verdict
from nnspec.claims.evidence import OneRow
from nnspec.errors import Place
from nnspec.present.claim_words import words_for
from nnspec.present.float32_hint import float32_hint
from nnspec.present.misses import inputs_text
from nnspec.present.terminal import one_line
from nnspec.present.wording import Wording
from nnspec.spec import Spec
from nnspec.words import quoted

_LONG_NAME = 200  # such as a huge formula, which is cut short


def describe(spec: Spec, result: Result) -> str:
    """Why a test did not pass."""
    if result.problems:
        return "\n".join(one_line(problem) for problem in result.problems)
    if parts := _parts_at_fault(result):
        return "\n".join(describe(spec, part) for part in parts)
    place = Place(result.claim.place.file, result.claim.place.line)
    heading = f"{place}: {spec.title}, {_subject(spec, result)}"
    lines = [heading, *_details(spec, result)]
    return "\n  ".join(map(one_line, lines))


def describe_with_hint(spec: Spec, result: Result) -> str:
    """The same for the spec's author. The hint draws on all rows, so it is not for a page."""
    from nnspec.present.change_hint import change_hint

    text = describe(spec, result)
    hint = change_hint(spec, result)
    return f"{text}\n  {hint}" if hint else text


def headline(spec: Spec, result: Result) -> str:
    """Why a test did not pass, in one line."""
    if result.problems:
        return one_line(result.problems[0])
    if parts := _parts_at_fault(result):
        return headline(spec, parts[0])
    first_detail = next(_details(spec, result), result.verdict)
    return one_line(f"{_subject(spec, result)}: {first_detail}")


def score_lines(spec: Spec, result: Result) -> list[str]:
    """A line for each score that a claim reached, beside its limit."""
    sentences = words_for(result.claim).sentences(result, Wording(spec))
    return [one_line(f"{result.claim.name}: {sentence}") for sentence in sentences]


def _parts_at_fault(result: Result) -> list[Result]:
    """In a spec that is marked `fails`, the claims that gave it its verdict, if some did."""
    broken_promises = [part for part in result.parts if part.claim.fails and part.failed]
    if broken_promises:
        return broken_promises
    if result.verdict is Verdict.HOLDS:
        return []
    return [part for part in result.parts if part.verdict is result.verdict]


def _subject(spec: Spec, result: Result) -> str:
    name = result.claim.name
    if len(name) >= _LONG_NAME:
        name = quoted(name)
    if not isinstance(result.evidence, OneRow):
        return name or result.claim.kind
    given = f"input {inputs_text(spec, result.rows[0].input)}"
    return f"{name}, {given}" if name else given


def _details(spec: Spec, result: Result) -> Iterator[str]:
    fails = result.claim.fails
    if fails and result.verdict is Verdict.HOLDS:
        yield f"it holds, yet is marked 'fails: {fails}'; correct it, or delete the mark"
        return
    yield from words_for(result.claim).failure(result, Wording(spec))
    if not spec.exercise:  # an answer to an exercise cannot set a tolerance
        hint = float32_hint(result.evidence)
        if hint:
            yield hint
    yield from result.notes
    if fails and result.verdict is not Verdict.REFUTED:
        yield "only a refutation satisfies 'fails'"
