"""The `exercise` view: the task, and all that a student needs for it. It sees only the starter."""

from nnspec.claims.claim import Result
from nnspec.claims.evidence import Box, OneRow, Robustness, Scores
from nnspec.exercises.data_task import data_task
from nnspec.present.markup import Html, join, note, tag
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
        tag("li", _statement(scene, result))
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


def _statement(scene: Scene, result: Result) -> Html:
    """A data entry in words, or a formula."""
    if isinstance(result.evidence, Scores | Robustness):
        return join(data_task(scene, result))
    return tag("code", result.claim.name)
