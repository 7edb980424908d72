"""The `exercise` view: the task, and all that a student needs for it. It sees only the starter."""

from nnspec.claims.claim import Claim
from nnspec.claims.evidence import Box, OneRow
from nnspec.data.data_claims import data_of
from nnspec.present.markup import Html, join, note, tag
from nnspec.present.yaml_text import flow
from nnspec.reading.writers import claims_as_data
from nnspec.site.public_spec import Handout
from nnspec.site.views import playground, texts
from nnspec.site.views.scene import Scene


def exercise(scene: Scene) -> Html:
    say = scene.say
    handout = scene.checked.handout
    if not handout:
        reason = "it is no exercise; add 'exercise: true' to it, or try playground"
        raise scene.refuse("exercise", reason)

    task = _task(scene, handout)
    if playground.obstacle(scene) is None:
        return join(task, playground.playground(scene, with_files=False))
    secrets = tag("p", say("has_secrets")) if handout.has_secrets else None
    return join(
        task,
        note(say("no_playground")),
        texts.source(scene),
        tag("footer", secrets, handout.how_to_check(say)),
    )


def _task(scene: Scene, handout: Handout) -> Html:
    say = scene.say
    description = scene.spec.description
    paragraphs = say.text(description).split("\n\n") if description else []
    stated = [
        tag("li", tag("code", _statement(scene, result.claim)))
        for result in scene.checked.results.by_claim
        if not isinstance(result.evidence, OneRow | Box)  # the playground's tables show these
    ]
    return tag(
        "div",
        [tag("p", paragraph) for paragraph in paragraphs],
        tag("ul", stated) if stated else None,
        tag("p", tag("b", handout.terms(say))),
        handout.downloads(say),
        cls="nn-task",
    )


def _statement(scene: Scene, claim: Claim) -> str:
    """A formula, or a data entry as the starter has it."""
    if not data_of(claim):
        return claim.name
    (entry,) = claims_as_data(scene.spec, [claim])["data"]
    return flow(entry).removeprefix("{").removesuffix("}")
