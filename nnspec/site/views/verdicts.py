"""The verdict of a claim, and of a whole spec."""

from nnspec.claims.claim import Result
from nnspec.present.claim_words import words_for
from nnspec.present.labels import Labels
from nnspec.present.markup import Html, join, tag
from nnspec.present.table import on_purpose, verdict_key
from nnspec.present.table_html import badge
from nnspec.spec import Results


def summary(result: Result, details: list[str], say: Labels) -> Html:
    """One line: the verdict, the claim's name, and these details."""
    verdict = verdict_key(result)
    remarks = [*details, *on_purpose(result.claim.fails, say)]
    spans = [join(" ", tag("span", text)) for text in remarks]
    name = words_for(result.claim).name(result.claim, say) or result.claim.id
    return join(badge(verdict, say(verdict)), " ", tag("code", name), spans)


def overall(results: Results, say: Labels) -> Html:
    """How many of a spec's tests pass, and whether any is marked `fails`."""
    passed = sum(result.passed for result in results)
    text = say("tests_passed", n=passed, total=len(results))
    is_marked = any(result.claim.fails for result in results)
    return join(
        badge("pass" if results.passed else "fail", text),
        tag("span", say("has_marks"), cls="nn-marked") if is_marked else None,
    )
