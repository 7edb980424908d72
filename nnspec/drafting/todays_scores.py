"""The `data` entry of a draft: the scores that the model has now, rounded to the safe side."""

from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from fractions import Fraction

import numpy as np

from nnspec.claims.evidence import Scores
from nnspec.claims.tolerance import FLOAT32_CAP
from nnspec.drafting.draft import COMMAND, Draft, Keys
from nnspec.drafting.survey import Survey
from nnspec.engine.activations import Array
from nnspec.engine.network import Network
from nnspec.errors import SpecError
from nnspec.present.yaml_text import flow
from nnspec.spec import Spec
from nnspec.words import count, listed, number

_DIGITS = 2
_MAX_DIGITS = 8
_FLOAT64_SHARE = 1e-9  # of the largest target; far more than another machine's sums can differ
_NEARLY_AS_BAD = 0.95  # of a constant's error; a model that is lost may still win a few rows
_MEDIOCRE = 0.5  # of a constant's error
_HUGE_SUM = 50  # a first hidden layer that gets scaled inputs stays far below this
_UNTIL_FINISHED = (
    "Until the scores are known, this claims only that the model beats a constant. So it may pass "
    "with a wrong line above. To be sure of that line, claim your framework's own outputs too."
)


def claim_accuracy(draft: Draft, entry: Keys, survey: Survey) -> None:
    draft.new_paragraph()
    spec, scores = _scored(draft, entry | {"accuracy": 1})
    total = scores.total
    right = total - scores.wrong
    commonest = max(survey.labels.values())
    beats_constant = _share_above(min(commonest + 1, total), commonest, total)
    if not draft.is_finished:
        draft.comment(_UNTIL_FINISHED)
        draft.add({"data": [entry | {"accuracy": beats_constant}]})
        return

    draft.comment(f"Today {right:,} of {count(total, 'row')} get the right class.")
    draft.comment(f"Always answering the commonest class would get {commonest:,}.")
    if commonest < total:
        _refuse_wrong_order(scores, constants_wrong=total - commonest)
        _warn_if_weak(draft, spec, survey, "accuracy", scores.wrong / (total - commonest))
    if "runtime" in draft.keys and right > 1:
        draft.comment("One more row may go wrong, since float32 differs between machines.")
        right -= 1
    least = _share_above(right, commonest, total) if right else beats_constant  # 0 is no claim
    draft.add({"data": [entry | {"accuracy": least}]})


def claim_errors(draft: Draft, entry: Keys, survey: Survey) -> None:
    draft.new_paragraph()
    spec, scores = _scored(draft, entry | {"mae": 1, "rmse": 1})
    targets = np.concatenate(survey.targets)
    constants_rmse = targets.std(axis=0)
    if not draft.is_finished:
        draft.comment(_UNTIL_FINISHED)
        draft.add({"data": [entry | {"rmse": _by_output(spec, constants_rmse, ROUND_FLOOR)}]})
        return

    mae = _figures(scores, "mae")
    rmse = _figures(scores, "rmse")
    draft.comment(f"Today the rmse on {count(scores.total, 'row')} is {_in_words(rmse)}.")
    draft.comment(f"Always answering the mean would give {_in_words(constants_rmse)}.")
    if constants_rmse.all():
        _warn_if_weak(draft, spec, survey, "rmse", float((rmse / constants_rmse).mean()))
    share = FLOAT32_CAP if "runtime" in draft.keys else _FLOAT64_SHARE
    room = share * (abs(targets).max(axis=0) + rmse)
    limits = {
        "mae": _by_output(spec, mae + room, ROUND_CEILING),
        "rmse": _by_output(spec, rmse + room, ROUND_CEILING),
    }
    draft.add({"data": [entry | limits]})


def _scored(draft: Draft, entry: Keys) -> tuple[Spec, Scores]:
    """Any limit will do in the entry, since only the scores beside it are read."""
    spec = draft.tried(data=[entry])
    (result,) = spec.check()
    if result.problems:
        raise SpecError(*result.problems)
    if not isinstance(result.evidence, Scores):
        raise SpecError.at(COMMAND, " ".join(result.notes))
    return spec, result.evidence


def _figures(scores: Scores, metric: str) -> Array:
    values = np.array([figure.value for figure in scores.figures if figure.metric == metric])
    if not np.isfinite(values).all():
        raise SpecError.at(COMMAND, "the model's errors overflow; check the units of the table")
    return values


def _in_words(values: Array) -> str:
    return listed(number(value, 4) for value in values)


def _share_above(part: int, constants_part: int, total: int) -> str:
    """part / total, rounded down. It gets more digits where a constant would otherwise pass."""
    for digits in range(_DIGITS, _MAX_DIGITS):
        share = Context(digits, ROUND_FLOOR).divide(part, total)
        if part <= constants_part or Fraction(share) * total > constants_part:
            break
    return f"{share:f}"


def _by_output(spec: Spec, values: Array, rounding: str) -> float | dict[str, float]:
    context = Context(_DIGITS + 1, rounding)
    limits = [float(context.plus(Decimal(value))) for value in values.tolist()]
    if len(limits) == 1:
        return limits[0]
    return dict(zip(spec.outputs, limits, strict=True))


def _refuse_wrong_order(scores: Scores, constants_wrong: int) -> None:
    """Or else the draft would pass with a useless score, and offer proofs of the wrong class."""
    if scores.confusion is None:
        return
    without_ties = scores.confusion[:, :-1]
    usual_labels = without_ties.argmax(axis=0).tolist()  # for each answer of the model
    in_order = list(range(len(scores.classes)))
    is_another_order = usual_labels != in_order and sorted(usual_labels) == in_order
    if not (is_another_order and without_ties.any(axis=0).all()):
        return
    would_be_right = int(without_ties.max(axis=0).sum())
    if scores.total - would_be_right >= _MEDIOCRE * constants_wrong:
        return  # poor in either order, which has other causes
    right = scores.total - scores.wrong
    better = flow([scores.classes[label] for label in usual_labels])
    cause = (
        f"with the classes in the order {flow(list(scores.classes))}, the model gets {right:,} of "
        f"{count(scores.total, 'row')} right, but in another it gets {would_be_right:,}"
    )
    remedy = f"if training had that order, write classes: {better}; if not, correct the labels"
    raise SpecError.at(COMMAND, f"{cause}; {remedy}")


def _warn_if_weak(draft: Draft, spec: Spec, survey: Survey, score: str, error: float) -> None:
    """`error` is the model's, as a share of a constant's."""
    if error >= _NEARLY_AS_BAD:
        sign = f"The {score} is little or no better than a constant's."
    elif error >= _MEDIOCRE and _has_huge_sums(spec, survey):
        sign = f"The {score} is poor, and these inputs give huge sums in the first layer."
    else:
        return
    if spec.scaling is not None:
        cause = "Check that 'standardize' is the scaler of training, and that the table is raw."
    elif isinstance(spec.model, Network) and spec.model.layers[0].scaling is not None:
        cause = "The model has a scaler of its own, so check that the table is raw."
    else:
        cause = (
            "The likely cause is a scaler that was saved apart from the model. If there is one, "
            "write it as 'standardize' in a spec with 'model', and give that spec to nnspec new."
        )
    others = "Also check that the columns are in the order of training"
    if score == "rmse":
        others += ", and that the target is scaled as it was there"
    else:
        others += ", and the classes too"
    draft.warn(f"{sign} {cause} {others}.")


def _has_huge_sums(spec: Spec, survey: Survey) -> bool:
    """Whether the first hidden layer is far from where it was likely trained."""
    if not isinstance(spec.model, Network) or len(spec.model.layers) == 1:
        return False
    low, high = survey.box()
    first_sums = spec.model.trace(low / 2 + high / 2).z[0]
    return bool(np.median(abs(first_sums)) > _HUGE_SUM)
