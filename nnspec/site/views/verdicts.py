"""The verdict of a claim, and of a whole spec."""

from nnspec.claims.claim import Result
from nnspec.present.claim_words import words_for
from nnspec.present.labels import Labels
from nnspec.present.markup import Html, join, tag
from nnspec.present.table import on_purpose, verdict_key
from nnspec.present.table_html import badge
from nnspec.spec import Results


def summary(result: Result, details: list[str], say: Labels) -> Html:
    verdict = verdict_key(result)
    spans = (join(" ", tag("span", text)) for text in [*details, *on_purpose(result.claim.fails, say)])
    name = words_for(result.claim).name(result.claim, say) or result.claim.id
    return join(badge(verdict, say(verdict)), " ", tag("code", name), spans)


def overall(results: Results, say: Labels) -> Html:
    text = say("tests_passed", n=sum(result.passed for result in results), total=len(results))
    marked = any(result.claim.fails for result in results)
    return join(
        badge("pass" if results.passed else "fail", text),
        tag("span", say("has_marks"), cls="nn-marked") if marked else None,
    )
