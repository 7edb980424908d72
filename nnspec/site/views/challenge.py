"""Which claims a playground scores, which it only tries, and which it leaves to the checker."""

from dataclasses import replace
from typing import NamedTuple

from nnspec.binding import NamedNetwork
from nnspec.claims.claim import Claim, Result, Verdict
from nnspec.claims.evidence import Bounded, Box
from nnspec.engine.network import Network
from nnspec.site.views.counted_rows import CountedRows, counted_rows
from nnspec.site.views.scene import Scene
from nnspec.spec import Spec
from nnspec.tasks import answered_by, on_outputs


class Challenge(NamedTuple):
    """What a reader plays with.

    Attributes:
        scene: Its spec has the claims that a copy keeps, and its results those that the page draws.
        boxes: The evidence of its ranges, for the first weights.
        counted: The data entries whose right rows the page counts.
        unscored: The label of each kind of claim that the page does not score.
        is_task: Whether there is something to solve: a goal or an exercise.
    """

    scene: Scene
    boxes: list[Box]
    counted: list[CountedRows]
    unscored: list[str]
    is_task: bool

    @property
    def best_outcome(self) -> str | None:
        """The label for a network in which the page finds no fault."""
        if self.unscored or self.boxes:
            return "partly_checked"
        return "solved" if self.is_task else None


def challenge_of(scene: Scene) -> Challenge:
    handout = scene.played.handout
    is_task = bool(scene.goal or handout)
    spec = _played_spec(scene)

    asked = [claim for claim in spec.claims if scene.request.asks_for(claim.kind)]
    if not is_task:
        # `fails` speaks of the author's weights, and the page shows a wrong row as wrong.
        asked = [replace(claim, fails=None) for claim in asked]
    # A copy cannot bring a data file along, but an exercise hands its own out.
    kept = [claim for claim in asked if handout or claim.kind != "data"]
    scored = [claim for claim in kept if not claim.fails]

    # A proof may take long, and every language asks for it.
    key = ("challenge", scene.goal, scene.request.claims)
    results = scene.checked.remember(key, lambda: [spec.run(claim) for claim in scored])
    boxes = [result.evidence for result in results if isinstance(result.evidence, Box)]

    entries = [counted_rows(spec, result) for result in results]
    counted = [entry for entry in entries if entry]

    unscored = _unscored(spec, asked, boxes, counted)
    if handout and handout.has_secrets:
        unscored.append("unscored_secrets")
    live = replace(
        scene,
        spec=replace(spec, claims=tuple(kept)),
        results=[_open(result) for result in results],
        is_live=True,
    )
    return Challenge(live, boxes, counted, unscored, is_task)


def _played_spec(scene: Scene) -> Spec:
    """The scene's network, with the goal's claims or else its own."""
    # The playground copies itself as a spec, and a spec can standardize only its first layer.
    first, *later = scene.spec.network.layers
    network = Network((first, *(layer.unscaled() for layer in later)))
    if scene.goal is None:
        return replace(scene.spec, model=network, fails=None)
    goal = scene.goal.spec
    if not scene.goal.handout:  # a starter's claims are on the outputs already
        goal = on_outputs(goal)
    return answered_by(goal, NamedNetwork(network), scene.request.place("goal"))


def _unscored(
    spec: Spec, asked: list[Claim], boxes: list[Box], counted: list[CountedRows]
) -> list[str]:
    labels = []
    data_claims = [claim for claim in asked if claim.kind == "data"]
    if len(counted) < len(data_claims):
        labels.append("unscored_data")
    if not all(entry.decides for entry in counted):
        labels.append("unscored_scores")
    if not all(isinstance(box, Bounded) for box in boxes):
        labels.append("unscored_trends")
    if any(claim.fails for claim in asked):
        labels.append("unscored_fails")
    if len(asked) < len(spec.claims):
        labels.append("unscored_others")
    return labels


def _open(result: Result) -> Result:
    """A proof holds for the first weights only, so a range starts as undecided."""
    if not isinstance(result.evidence, Box):
        return result
    return Result(result.claim, Verdict.UNDECIDED, replace(result.evidence, rows=()))
