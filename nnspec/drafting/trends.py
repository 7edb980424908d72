"""The `rises` and `falls` that can be proved in a moment, offered as comments."""

import time

from nnspec.drafting.draft import Draft, Keys
from nnspec.drafting.survey import Survey
from nnspec.engine.network import Network
from nnspec.spec import Spec
from nnspec.words import exact

_MAX_INPUTS = 16
_MAX_OUTPUTS = 10
_SECONDS = 1.5  # for all proofs together
_LEAST_SECONDS_EACH = 0.1

Trend = tuple[str, str, str]  # an output, `rises` or `falls`, and an input


def offer_trends(draft: Draft, spec: Spec, survey: Survey) -> None:
    is_small = len(spec.inputs) <= _MAX_INPUTS and len(spec.outputs) <= _MAX_OUTPUTS
    has_names = isinstance(draft.keys.get("inputs"), list)
    if not (isinstance(spec.model, Network) and has_names and is_small):
        return
    box = [f"{exact(low)}..{exact(high)}" for low, high in zip(*survey.box(), strict=True)]
    entries: dict[str, Keys] = {}
    for output, direction, name in _proved(draft, spec, box):
        entry = entries.setdefault(output, {"input": box, "of": output})
        entry.setdefault(direction, []).append(name)

    draft.new_paragraph()
    if not entries:
        draft.comment("In a short try, no input was proved to only raise or only lower an output.")
        return
    draft.comment(
        "Proved for every input within these ranges: raising an input under 'rises' never lowers "
        "the output, and raising one under 'falls' never raises it. The other inputs go both ways, "
        "or were not decided in a short try. To claim this, take the '# ' off the lines below."
    )
    draft.offer({"ranges": list(entries.values())})


def _proved(draft: Draft, spec: Spec, box: list[str]) -> list[Trend]:
    inputs = draft.keys["inputs"]
    classes = draft.keys.get("classes", [])
    outputs = classes[-len(spec.outputs) :] or spec.outputs  # one unit is the second class
    trends = [
        (output, direction, name)
        for output in outputs
        for name in inputs
        for direction in ("rises", "falls")
    ]
    # Of the two directions, one is nearly always refuted at once.
    timeout = max(2 * _SECONDS / len(trends), _LEAST_SECONDS_EACH)
    ranges = [
        {"input": box, "of": output, direction: [name], "timeout": timeout}
        for output, direction, name in trends
    ]
    trial = draft.tried(ranges=ranges)
    claims = [claim for claim in trial.claims if claim.kind == "range"]

    deadline = time.monotonic() + _SECONDS
    proved = []
    for trend, claim in zip(trends, claims, strict=True):
        if time.monotonic() < deadline and trial.run(claim).passed:
            proved.append(trend)
    return proved
