"""Which claims a playground scores, which it can only try, and which it must leave to the checker."""

from dataclasses import replace
from typing import NamedTuple

from nnspec.binding import NamedNetwork
from nnspec.claims.claim import Result, Verdict
from nnspec.claims.evidence import Bounded, Box
from nnspec.engine.network import Network
from nnspec.site.views.scene import Scene
from nnspec.tasks import answered_by, on_outputs


class Challenge(NamedTuple):
    """What a reader plays with.

    Attributes:
        scene: Its spec has the claims that a copy keeps, and its results those that the page draws.
        boxes: The evidence of its ranges, for the first weights.
        unscored: The label of each kind of claim that the page does not score.
        is_task: Whether there is something to solve: a goal or an exercise.
    """

    scene: Scene
    boxes: list[Box]
    unscored: list[str]
    is_task: bool

    @property
    def best_outcome(self) -> str | None:
        """The label for a network in which the page finds no fault."""
        return "partly_checked" if self.unscored or self.boxes else "solved" if self.is_task else None


def challenge_of(scene: Scene) -> Challenge:
    # A spec can write down a scaling for its first layer only, and the playground copies itself as a spec.
    first, *later = scene.spec.network.layers
    network = Network((first, *(layer.unscaled() for layer in later)))
    spec, handout = replace(scene.spec, model=network, fails=None), (scene.goal or scene.checked).handout
    if scene.goal:
        goal = scene.goal.spec if handout else on_outputs(scene.goal.spec)
        spec = answered_by(goal, NamedNetwork(network), scene.request.place("goal"))
    is_task = bool(scene.goal or handout)
    asked = [claim for claim in spec.claims if claim.kind in (scene.request.claims or [claim.kind])]
    if not is_task:  # `fails` speaks of the author's weights, and the page shows a wrong row as wrong
        asked = [replace(claim, fails=None) for claim in asked]
    # A copy cannot bring a data file along, but an exercise hands its own out.
    kept = [claim for claim in asked if handout or claim.kind != "data"]
    key = ("challenge", scene.goal, scene.request.claims)  # a proof may take long, and every language asks
    results = scene.checked.remember(key, lambda: [spec.run(claim) for claim in kept if not claim.fails])
    boxes = [result.evidence for result in results if isinstance(result.evidence, Box)]
    unscored = {
        "unscored_data": any(claim.kind == "data" for claim in asked),
        "unscored_trends": not all(isinstance(box, Bounded) for box in boxes),
        "unscored_fails": any(claim.fails for claim in asked),
        "unscored_others": len(asked) < len(spec.claims),
        "unscored_secrets": bool(handout and handout.has_secrets),
    }
    spec = replace(spec, claims=tuple(kept))
    live = replace(scene, spec=spec, results=list(map(_open, results)), is_live=True)
    return Challenge(live, boxes, [label for label, is_so in unscored.items() if is_so], is_task)


def _open(result: Result) -> Result:
    """A proof holds for the first weights only, so a range starts as undecided."""
    if not isinstance(result.evidence, Box):
        return result
    return Result(result.claim, Verdict.UNDECIDED, replace(result.evidence, rows=()))
