"""The scores and the counts of a claim on a data file. They are read from its Result."""

from fractions import Fraction

from nnspec.claims.claim import Result
from nnspec.claims.evidence import Figure, Robustness, Scores
from nnspec.site.values.value_syntax import SCORES, ValueRequest, fault, position_of
from nnspec.site.values.value_text import Count, Measured, Value, Vector, on_paper
from nnspec.spec import Results
from nnspec.words import listed

_ALL = Fraction(1)
_NONE = Fraction(0)


def claim_value(request: ValueRequest, results: Results) -> Value:
    evidence = _result(request, results).evidence
    if isinstance(evidence, Robustness):
        return _under_noise(request, evidence)
    if not isinstance(evidence, Scores):
        raise fault("this claim cannot be checked; correct that first")
    if request.quantity in ("recall", "precision"):
        return _of_class(request, evidence)
    if request.quantity in ("mae", "rmse"):
        return _of_output(request, evidence)
    return _of_rows(request, evidence)


def _result(request: ValueRequest, results: Results) -> Result:
    on_data = [result for result in results.by_claim if result.claim.kind == "data"]
    if not on_data:
        raise fault(f"{request.quantity} needs a claim under 'data'; add one to the spec")
    names = tuple(result.claim.name for result in on_data)
    if request.claim is not None:
        return on_data[position_of(request.claim, names, "claim under 'data'")]
    if len(on_data) > 1:
        cause = f"the spec has {len(on_data)} claims under 'data' ({listed(names)})"
        raise fault(f"{cause}; say which by its name or number, as in 'claim 1'")
    return on_data[0]


def _under_noise(request: ValueRequest, evidence: Robustness) -> Value:
    counts = {
        "rows": evidence.total,
        "proved": evidence.proved_rows,
        "refuted": evidence.wrong,
        "undecided": evidence.undecided_rows,
        "fooled": evidence.wrong - evidence.wrong_already,
    }
    known = ["accuracy", "noise", *counts]
    if request.quantity not in known:
        raise fault(f"a claim with noise has no {request.quantity}; choose from {listed(known)}")
    request.allow_names(0)
    if request.quantity == "accuracy":
        return _share(request, evidence.proved_rows, evidence.total, evidence.accuracy)
    if request.quantity == "noise":
        if evidence.noise.min() != evidence.noise.max():
            return Vector(evidence.noise.tolist())
        return float(evidence.noise.max())
    return Count(int(counts[request.quantity]))


def _of_rows(request: ValueRequest, scores: Scores) -> Value:
    request.allow_names(0)
    if request.quantity == "rows":
        return Count(scores.total)
    if request.quantity not in ("right", "wrong", *SCORES):
        raise fault(f"{request.quantity} needs a claim with 'noise'; try right or wrong")
    claimed = _claimed(scores, "accuracy", "")
    if not scores.classes and claimed is None:
        raise fault("no row is right or wrong under a claim on the mean error; try mae or rmse")
    right = scores.total - scores.wrong
    if request.quantity == "accuracy":
        return _share(request, right, scores.total, claimed.limit if claimed else None)
    return Count(right if request.quantity == "right" else scores.wrong)


def _of_class(request: ValueRequest, scores: Scores) -> Measured:
    request.allow_names(1)
    metric = request.quantity
    if scores.confusion is None:
        raise fault(f"{metric} needs a claim with a confusion matrix; give the claim a 'class'")
    if not request.names:
        raise fault(f"{metric} needs a class; choose from {listed(scores.classes)}")
    k = position_of(request.names[0], scores.classes, "class")
    among = scores.confusion[k] if metric == "recall" else scores.confusion[:, k]
    claimed = _claimed(scores, metric, scores.classes[k])
    limit = claimed.limit if claimed else None
    return _share(request, int(scores.confusion[k, k]), int(among.sum()), limit)


def _of_output(request: ValueRequest, scores: Scores) -> Measured:
    request.allow_names(1)
    metric = request.quantity
    figures = [scored for scored in scores.figures if scored.metric == metric]
    names = tuple(scored.of for scored in figures)
    if not figures:
        raise fault(f"the {metric} is measured only where it is claimed; add '{metric}' there")
    if len(figures) > 1 and not request.names:
        raise fault(f"{metric} needs an output; choose from {listed(names)}")
    scored = figures[0]
    if request.names:
        outputs = tuple(unit.name for unit in scores.outputs)
        name = outputs[position_of(request.names[0], outputs, "output")]
        if name not in names:
            raise fault(f"the {metric} of {name} is not claimed; choose from {listed(names)}")
        scored = figures[names.index(name)]
    if request.claimed:
        return _limit(request, scored.limit)
    return Measured(on_paper(scored.value), at_most=(scored.limit,))


def _claimed(scores: Scores, metric: str, of: str) -> Figure | None:
    for scored in scores.figures:
        if (scored.metric, scored.of) == (metric, of):
            return scored
    return None


def _share(request: ValueRequest, part: int, whole: int, least: Fraction | None) -> Measured:
    if request.claimed:
        return _limit(request, least)
    if not whole:
        raise fault(f"no row counts towards this {request.quantity}; choose another class")
    return Measured(Fraction(part, whole), at_least=(least or _NONE, _ALL), at_most=(_NONE,))


def _limit(request: ValueRequest, limit: Fraction | None) -> Measured:
    """A limit keeps all its digits, since it may not be rounded across itself."""
    if limit is None:
        raise fault(f"no {request.quantity} is claimed; add it to the spec, or delete 'claimed'")
    return Measured(limit, at_least=(limit,), at_most=(limit,))
