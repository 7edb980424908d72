"""The `exercise` view: the task, and all that a student needs to do it. It sees only the starter."""

from nnspec.claims.claim import Claim
from nnspec.claims.evidence import Box, OneRow
from nnspec.data.data_claims import data_of
from nnspec.exercises.download_links import check_at_home, files_of
from nnspec.present.markup import Html, join, note, tag
from nnspec.present.yaml_text import flow
from nnspec.reading.writers import claims_as_data
from nnspec.site.views import playground, texts
from nnspec.site.views.scene import Scene
from nnspec.words import exact


def exercise(scene: Scene) -> Html:
    handout, spec, say = scene.checked.handout, scene.spec, scene.say
    if not handout:
        raise scene.refuse("exercise", "it is no exercise; add 'exercise: true' to it, or try playground")
    paragraphs = say.text(spec.description).split("\n\n") if spec.description else []
    results = scene.checked.results.by_claim
    stated = [_stated(scene, r.claim) for r in results if not isinstance(r.evidence, OneRow | Box)]
    task = tag(
        "div",
        (tag("p", paragraph) for paragraph in paragraphs),
        tag("ul", stated) if stated else None,
        tag("p", tag("b", terms(scene))),
        files_of(handout, say),
        cls="nn-task",
    )
    if playground.obstacle(scene) is None:
        return join(task, playground.playground(scene, with_files=False))
    secrets = tag("p", say("has_secrets")) if handout.has_secrets else None
    return join(
        task,
        note(say("no_playground")),
        texts.source(scene),
        tag("footer", secrets, check_at_home(handout, say)),
    )


def terms(scene: Scene) -> str:
    """What it is worth, and how large an answer may be."""
    assert scene.spec.exercise
    say, (points, most) = scene.say, scene.spec.exercise
    size = say("any_size") if most is None else say("hidden_at_most", n=most)
    return f"{say('worth', points=exact(points))} · {size}"


def _stated(scene: Scene, claim: Claim) -> Html:
    """A formula, or a data entry as the starter has it. The playground's tables show the other claims."""
    if not data_of(claim):
        return tag("li", tag("code", claim.name))
    (entry,) = claims_as_data(scene.spec, [claim])["data"]
    return tag("li", tag("code", flow(entry)[1:-1]))
