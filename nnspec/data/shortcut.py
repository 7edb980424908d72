"""What a model answers for many rows, of which nothing is expected."""

from math import inf

import numpy as np

from nnspec.claims.model import BadAnswer, Model
from nnspec.engine.activations import Array, Indices
from nnspec.engine.compare import scores, winners
from nnspec.engine.exact import ExactArithmetic
from nnspec.engine.network import Trace
from nnspec.engine.quick import quick_pass, retrace
from nnspec.functions.function import Function


def predictions(model: Model, x: Array, has_classes: bool, max_error: float = inf) -> tuple[Trace, Indices]:
    """The output layer, and `winners` if there are classes. Rows that may be `max_error` off are traced."""
    if isinstance(model, Function):
        if has_classes and model.sizes[1] == 1 and not model.classes:
            cause = "the other spec has one output and no classes, so it gives no class"
            raise BadAnswer(f"{cause}; add 'classes' to it")
        trace = model.trace(x)
        return trace, winners(trace)
    quick, margin, _ = quick_pass(model, x)
    score = scores(quick.z[-1])
    chosen, is_sure = score.argmax(axis=1), np.full(len(x), margin < max_error)
    if has_classes and margin < max_error:
        is_sure = (score >= score.max(axis=1, keepdims=True) - margin).sum(axis=1) == 1
    for rows, trace in retrace(model, quick, ~is_sure, ExactArithmetic(model.layers)):
        if has_classes:
            chosen[rows] = winners(trace)
    return quick, chosen
