"""Whether a target of one column holds classes, and which output stands for each."""

from collections.abc import Collection

from nnspec.drafting.draft import COMMAND, Draft
from nnspec.engine.network import Network
from nnspec.errors import SpecError
from nnspec.formats.tables.number_cells import is_number
from nnspec.numerals import parse_number
from nnspec.spec import Spec
from nnspec.words import count, exact, listed, quoted

_BLANK_THRESHOLD = "NUMBER"
_MIDDLE_OF_A_PROBABILITY = 0.5


def add_classes(draft: Draft, spec: Spec, labels: Collection[str]) -> bool:
    """Adds the classes, if the labels are any. Otherwise the target is a number to predict."""
    if spec.classes:
        if "classes" not in draft.keys:
            draft.add({"classes": list(spec.classes)})
        return True
    outputs = len(spec.outputs)
    is_quantity = len(labels) != 2 or any(map(_has_fraction, labels))
    if outputs == 1 and is_quantity and any(map(is_number, labels)):
        return False

    classes = _in_order_of_outputs(labels, max(2, outputs))
    draft.comment("The target's labels, sorted. They must be in the order that training gave them.")
    draft.add({"classes": classes})
    if outputs == 1:
        _say_where_the_class_changes(draft, spec, second=quoted(classes[1]))
    return True


def _has_fraction(label: str) -> bool:
    value = parse_number(label.replace(",", "."))
    return value is not None and not value.is_integer()


def _in_order_of_outputs(labels: Collection[str], classes: int) -> list[str]:
    """Sorted, as scikit-learn and pandas number them."""
    positions = [str(position) for position in range(classes)]
    if "0" in labels and set(labels) <= set(positions):  # some may have no row
        return positions
    if len(labels) != classes:
        raise _misfit(sorted(labels), classes)
    if any(parse_number(label) is None for label in labels):
        return sorted(labels)
    return sorted(labels, key=lambda label: parse_number(label) or 0.0)


def _misfit(labels: list[str], classes: int) -> SpecError:
    cause = f"the model's outputs stand for {classes:,} classes"
    if len(labels) > classes:
        found = f"the target has more labels ({listed(labels)})"
        remedy = "name the column of classes with --target, or a column for each output"
    else:
        found = f"the target has {count(len(labels), 'label')} ({listed(labels) or 'none'})"
        remedy = "give rows of every class, or list them all, as in classes: [cat, dog, fox]"
    return SpecError.at(COMMAND, f"{cause}, but {found}; {remedy}")


def _say_where_the_class_changes(draft: Draft, spec: Spec, second: str) -> None:
    assert spec.model is not None
    threshold = spec.model.threshold
    if threshold is None:
        draft.warn(
            f"Finish 'threshold', since the file does not say which outputs mean {second}. "
            f"Replace {_BLANK_THRESHOLD} with 0 for a logit, or with 0.5 for a probability."
        )
        draft.add({"threshold": _BLANK_THRESHOLD})
        draft.stand_ins["threshold"] = "0"
    elif draft.is_finished:
        draft.comment(f"An output above {exact(threshold)} means {second}.")
        if isinstance(spec.model, Network) and threshold != _MIDDLE_OF_A_PROBABILITY:
            draft.comment("If it was trained to be 0 or 1, claim 'output' and 'mae', not 'class'.")
