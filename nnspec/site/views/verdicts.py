"""Verdicts in words, with a sign beside each so that colour is never the only cue."""

from nnspec.claims.claim import Result, Verdict
from nnspec.present.labels import Labels
from nnspec.present.markup import Html, join, tag
from nnspec.spec import Results
from nnspec.words import Text


def badge(state: str, text: str, live: str | None = None) -> Html:
    """The state is pass, fail or open; the style sheet draws its sign."""
    return tag("span", text, cls="nn-badge", data_state=state, data_live=live)


def verdict_badge(result: Result, say: Labels) -> Html:
    if result.verdict is Verdict.HOLDS:
        return badge("pass", say("holds" if result.proved is None else "proved"))
    return badge("open" if result.verdict is Verdict.UNDECIDED else "fail", say(result.verdict.value))


def on_purpose(reason: Text | None, say: Labels) -> str | None:
    return reason and say("on_purpose", reason=say.text(reason))


def overall(results: Results, say: Labels) -> Html:
    passed = sum(map(bool, results))
    text = say("tests_passed", n=passed, total=len(results))
    marked = any(result.claim.fails for result in results)
    return join(
        badge("pass" if results.passed else "fail", text),
        tag("span", say("has_marks"), cls="nn-marked") if marked else None,
    )
