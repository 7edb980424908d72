"""A classifier's tail, which turns the outputs into a label. It becomes the names of the classes."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from nnspec.engine.activations import LINEAR, SIGMOID, SOFTMAX
from nnspec.engine.layer import Layer
from nnspec.formats.refusal import Refused
from nnspec.models.chain import Signal
from nnspec.models.onnx.arithmetic import linear_regressor
from nnspec.models.onnx.graph_values import BRANCH, Value, Verdicts, constant, signal_of
from nnspec.models.onnx.proto import FLOAT_TYPES, STRING, Tensors
from nnspec.words import canonical


def rises(layer: Layer) -> bool:
    """Whether a larger sum always gives a larger output."""
    g = layer.activation
    return g.dip is None and (g.is_curved or g.is_identity)


def both_classes(parts: Sequence[Value], axis: int) -> Verdicts:
    """scikit-learn reports one unit y as two columns: 1 − y and y for a sigmoid, and otherwise −y and y."""
    if len(parts) == 2 and all(isinstance(part, Signal) for part in parts):
        no, yes = parts
        if no.layers is yes.layers and yes.width == 1 and len(yes.shape) == 2 and axis in (1, -1):
            columns = np.array([part.pending or ([1], [0]) for part in parts]).reshape(2, 2)
            g = yes.last_activation
            if g in (SIGMOID, LINEAR) and (columns.sum(axis=0) == [0, g == SIGMOID]).all():
                return Verdicts("both", yes)
    raise Refused(f"joins several computed values; {BRANCH}")


def one_unit(x: Signal) -> Signal | None:
    """scikit-learn's linear models write one unit as two with opposite weights. This keeps the second."""
    *before, last = x.finished()
    if x.width != 2 or last.activation not in (SIGMOID, LINEAR) or last.theta.sum(axis=0).any():
        return None
    return Signal((*x.shape[:-1], 1), 1, x.max_weights, (*before, replace(last, theta=last.theta[1:])))


def linear_classifier(
    x: Value,
    *,
    coefficients: tuple[float, ...],
    intercepts: tuple[float, ...],
    classlabels_ints: tuple[int, ...] = (),
    classlabels_strings: tuple[str, ...] = (),
    multi_class: int = 0,
    post_transform: str = "NONE",
) -> list[Value]:
    """Its two outputs: the label and the scores."""
    g = {"NONE": LINEAR, "LOGISTIC": SIGMOID, "SOFTMAX": SOFTMAX}.get(post_transform)
    if g is None or len(intercepts) < 2:
        raise Refused(f"has one score or post_transform={post_transform[:60]}, which is not honoured")
    sums = linear_regressor(x, coefficients=coefficients, intercepts=intercepts, targets=len(intercepts))
    scores = sums.activated(g)
    names = class_names(classlabels_ints or classlabels_strings, scores.width)
    if single := one_unit(scores):
        return [Verdicts("label", single, names), Verdicts("both", single)]
    return [Verdicts("label", scores, names), scores]


def normalizer(x: Value, *, norm: str = "MAX") -> Value:
    """Read only where the scores already sum to 1."""
    if isinstance(x, Signal) and x.spans(-1) and (single := one_unit(x)):
        x = Verdicts("both", single)
    if norm == "L1" and isinstance(x, Verdicts) and x.form == "both" and x.source.last_activation == SIGMOID:
        return x
    if norm == "L1" and isinstance(x, Signal) and x.last_activation == SOFTMAX and x.spans(-1):
        return x
    raise Refused("divides each row by its own size, which no dense layer does")


def _scores(x: Value) -> tuple[Signal, int]:
    """The network's outputs, and how many classes they stand for."""
    if isinstance(x, Verdicts) and x.form == "both":
        return x.source, 2
    if signal_of(x).width == 1:
        raise Refused("chooses among one output, so its answer never changes")
    return x, x.width


def arg_max(x: Value, *, axis: int = 0, keepdims: int = 1, select_last_index: int = 0) -> Verdicts:
    source, classes = _scores(x)
    if not source.spans(axis) or (source.width == 1 and axis not in (1, -1)):
        raise Refused(f"has axis={axis}, which does not run over the units; use the last axis")
    if not rises(source.finished()[-1]):
        raise Refused("follows an activation under which the largest sum may not win; export it without that")
    return Verdicts("index", source, tuple(map(str, range(classes))))


def look_up(names: Value, index: Value) -> Value:
    if isinstance(names, Verdicts) and names.form == "both" and constant(index).ravel().tolist() == [1]:
        return names.source
    if not isinstance(index, Verdicts) or index.form != "index" or constant(names).ndim != 1:
        raise Refused("picks out some of the numbers; export the model with all of its inputs and outputs")
    return Verdicts("label", index.source, class_names(names.tolist(), len(index.classes)))


def zip_map(
    x: Value, *, classlabels_int64s: tuple[int, ...] = (), classlabels_strings: tuple[str, ...] = ()
) -> Verdicts:
    source, classes = _scores(x)
    if not source.spans(-1):
        raise Refused("needs a row of scores for each example")
    return Verdicts("map", source, class_names(classlabels_int64s or classlabels_strings, classes))


def cast(x: Verdicts, to: int) -> Verdicts:
    whole = x.form != "both" and all(name.removeprefix("-").isdecimal() for name in x.classes)
    if to in FLOAT_TYPES or (to in (6, 7) and whole) or (to == STRING and x.form == "label"):
        return x
    raise Refused("casts to a type that would change the labels; use integers or strings as labels")


def class_names(labels: Sequence[object], classes: int) -> tuple[str, ...]:
    names = tuple(canonical(str(label)) for label in labels)
    if not len(set(names)) == len(names) == classes or "" in names:
        raise Refused(f"needs {classes} labels that differ, one for each class")
    return names


def stored_classes(graph: Any, tensors: Tensors) -> tuple[str, ...]:
    """The labels in a classifier's tail, found without reading the rest of the graph."""
    constants = {tensor.name: tensor for tensor in graph.initializer}
    winners = {name for node in graph.node if node.op_type == "ArgMax" for name in node.output}
    for node in reversed(graph.node):
        stored: list[object] = []
        for attribute in node.attribute:
            if str(attribute.name).startswith("classlabels_"):
                stored += [*attribute.ints, *(text.decode(errors="replace") for text in attribute.strings)]
        is_look_up = node.op_type in ("ArrayFeatureExtractor", "Gather")
        if is_look_up and winners.intersection(node.input[1:]) and node.input[0] in constants:
            stored = tensors.read(constants[node.input[0]]).ravel().tolist()
        if stored:
            return class_names(stored, len(stored))
    return ()


OPERATORS: dict[str, Callable[..., Value]] = {
    "ArgMax": arg_max,
    "ai.onnx.ml.ArrayFeatureExtractor": look_up,
    "ai.onnx.ml.LinearClassifier": linear_classifier,
    "ai.onnx.ml.Normalizer": normalizer,
    "ai.onnx.ml.ZipMap": zip_map,
}
