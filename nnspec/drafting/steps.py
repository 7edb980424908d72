"""The steps from a model and a table to the text of a spec."""

from dataclasses import dataclass
from pathlib import Path

from nnspec.drafting import labels_to_classes, model_lines, todays_scores
from nnspec.drafting.draft import Draft, Keys, located
from nnspec.drafting.pins import pin_cases
from nnspec.drafting.roles import Roles, roles_in
from nnspec.drafting.survey import Survey, survey_of
from nnspec.drafting.trends import offer_trends
from nnspec.errors import SpecError
from nnspec.reading.writers import one_or_more
from nnspec.spec import Spec


@dataclass(frozen=True)
class Order:
    """What the user asked for. `again` is the command that drafts anew from the draft itself."""

    model: Path
    data: Path | None
    target: tuple[str, ...]
    again: str


def fill(draft: Draft, order: Order) -> None:
    spec = model_lines.add_model(draft, order.model)
    if spec is not None:
        _add_claims(draft, spec, order)
    if not draft.is_finished:
        draft.new_paragraph()
        draft.warn("Once that line is finished, this drafts scores, cases and proofs for it:")
        draft.show_command(order.again)


def _add_claims(draft: Draft, spec: Spec, order: Order) -> None:
    survey = None
    if order.data is not None:
        roles = roles_in(order.data, spec, order.target)
        survey = _add_table(draft, spec, order.data, roles)
    if draft.is_finished:
        pin_cases(draft, spec, survey)
        if survey is not None:
            offer_trends(draft, spec, survey)


def _add_table(draft: Draft, spec: Spec, data: Path, roles: Roles) -> Survey:
    """Adds the names from the table and, if it has a target, the scores on it."""
    entry: Keys = {"file": located(data)}
    if "inputs" not in draft.keys and _can_be_names(roles.names):
        if roles.names != spec.inputs:
            draft.comment(
                "The table's columns. They must be in the order that the model takes them."
            )
        draft.add({"inputs": list(roles.names)})
    elif roles.inputs != spec.inputs:
        entry["input"] = one_or_more(list(roles.inputs))

    may_be_labels = bool(roles.target) and roles.target_width == 1
    if may_be_labels:
        survey = survey_of(data, spec, roles, as_labels=True)
        if labels_to_classes.add_classes(draft, spec, survey.labels):
            entry["class"] = roles.target[0]
            todays_scores.claim_accuracy(draft, entry, survey)
            return survey
    survey = survey_of(data, spec, roles, as_labels=False)
    if roles.target:
        entry["output"] = one_or_more(list(roles.target))
        todays_scores.claim_errors(draft, entry, survey)
    return survey


def _can_be_names(names: tuple[str, ...]) -> bool:
    """Some titles cannot be names, such as a lone one that starts with a digit."""
    if not names:
        return False
    try:
        Draft(Path()).tried(inputs=list(names))
    except SpecError:
        return False
    return True
