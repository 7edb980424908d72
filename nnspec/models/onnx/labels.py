"""A classifier's tail, which turns the outputs into a label. It gives the classes their names."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from nnspec.engine.activations import LINEAR, SIGMOID, SOFTMAX
from nnspec.engine.layer import Layer
from nnspec.formats.arrays.stored import clipped
from nnspec.formats.refusal import Refused
from nnspec.models.onnx.arithmetic import linear_regressor
from nnspec.models.onnx.graph_values import (
    BRANCH,
    PICKS_OUT,
    Value,
    Verdicts,
    constant,
    is_both_classes,
    signal_of,
)
from nnspec.models.onnx.proto import FLOAT_TYPES, INTEGER_TYPES, STRING, Tensors
from nnspec.models.signals import Signal, wrong_axis
from nnspec.words import canonical

_POST_TRANSFORMS = {"NONE": LINEAR, "LOGISTIC": SIGMOID, "SOFTMAX": SOFTMAX}
_COLUMN_AXES = (1, -1)  # two names for the second axis of a matrix


def class_count(outputs: int) -> int:
    """One output stands for two classes."""
    return max(2, outputs)


def rises(layer: Layer) -> bool:
    """Whether a larger sum always gives a larger output."""
    g = layer.activation
    return g.dip is None and (g.is_curved or g.is_identity)


def both_classes(parts: Sequence[Value], axis: int) -> Verdicts:
    """scikit-learn reports one unit y as two columns, which it puts side by side."""
    are_two_signals = len(parts) == 2 and all(isinstance(part, Signal) for part in parts)
    if are_two_signals and axis in _COLUMN_AXES:
        no, yes = parts
        if _are_opposites(no, yes):
            return Verdicts("both", yes)
    raise Refused(f"joins several computed values; {BRANCH}")


def _are_opposites(no: Signal, yes: Signal) -> bool:
    """Whether they are 1 − y and y after a sigmoid, or else −y and y, for one unit y."""
    is_one_column = yes.width == 1 and len(yes.shape) == 2
    if no.layers is not yes.layers or not is_one_column:
        return False
    if yes.last_activation not in (SIGMOID, LINEAR):
        return False
    no_scale, no_shift = _scale_and_shift(no)
    yes_scale, yes_shift = _scale_and_shift(yes)
    total = 1 if yes.last_activation == SIGMOID else 0
    return no_scale + yes_scale == 0 and no_shift + yes_shift == total


def _scale_and_shift(unit: Signal) -> tuple[float, float]:
    if not unit.pending:
        return 1.0, 0.0
    scale, shift = unit.pending
    return scale.item(), shift.item()


def one_unit(x: Signal) -> Signal | None:
    """scikit-learn's linear models write one unit as two opposite ones. This keeps the second."""
    *before, last = x.finished()
    if x.width != 2 or last.activation not in (SIGMOID, LINEAR):
        return None
    first_unit, second_unit = last.theta
    if (first_unit + second_unit).any():
        return None
    kept = replace(last, theta=last.theta[1:])
    return Signal((*x.shape[:-1], 1), width=1, max_weights=x.max_weights, layers=(*before, kept))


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
    g = _POST_TRANSFORMS.get(post_transform)
    units = len(intercepts)
    if g is None or units < 2:
        cause = f"has one score or post_transform={clipped(post_transform)}"
        raise Refused(f"{cause}, which is not honoured")
    sums = linear_regressor(x, coefficients=coefficients, intercepts=intercepts, targets=units)
    scores = sums.activated(g)
    names = class_names(classlabels_ints or classlabels_strings, scores.width)
    if single := one_unit(scores):
        return [Verdicts("label", single, names), Verdicts("both", single)]
    return [Verdicts("label", scores, names), scores]


def normalizer(x: Value, *, norm: str = "MAX") -> Value:
    """Read only where the scores already sum to 1."""
    sums_to_one = False
    if isinstance(x, Signal) and x.spans(-1):
        sums_to_one = x.last_activation == SOFTMAX
        if single := one_unit(x):
            x = Verdicts("both", single)
    if is_both_classes(x):
        sums_to_one = x.source.last_activation == SIGMOID
    if norm == "L1" and sums_to_one:
        return x
    raise Refused("divides each row by its own size, which no dense layer does")


def _scores(x: Value) -> tuple[Signal, int]:
    """The network's outputs, and how many classes they stand for."""
    if is_both_classes(x):
        return x.source, 2
    if signal_of(x).width == 1:
        raise Refused("chooses among one output, so its answer never changes")
    return x, x.width


def arg_max(x: Value, *, axis: int = 0, keepdims: int = 1, select_last_index: int = 0) -> Verdicts:
    source, classes = _scores(x)
    if not source.spans(axis) or (source.width == 1 and axis not in _COLUMN_AXES):
        raise wrong_axis(axis)
    if not rises(source.finished()[-1]):
        cause = "follows an activation under which the largest sum may not win"
        raise Refused(f"{cause}; export it without that")
    return Verdicts("index", source, tuple(map(str, range(classes))))


def look_up(names: Value, index: Value) -> Value:
    """Picks the winner's label from a list, or the second of the two columns of one unit."""
    if is_both_classes(names) and constant(index).ravel().tolist() == [1]:
        return names.source
    is_winners_index = isinstance(index, Verdicts) and index.form == "index"
    if not is_winners_index or constant(names).ndim != 1:
        raise Refused(PICKS_OUT)
    labels = class_names(names.tolist(), len(index.classes))
    return Verdicts("label", index.source, labels)


def zip_map(
    x: Value, *, classlabels_int64s: tuple[int, ...] = (), classlabels_strings: tuple[str, ...] = ()
) -> Verdicts:
    source, classes = _scores(x)
    if not source.spans(-1):
        raise Refused("needs a row of scores for each example")
    return Verdicts("map", source, class_names(classlabels_int64s or classlabels_strings, classes))


def cast(x: Verdicts, to: int) -> Verdicts:
    if to in FLOAT_TYPES:
        return x
    are_whole = all(name.removeprefix("-").isdecimal() for name in x.classes)
    if to in INTEGER_TYPES and x.form != "both" and are_whole:
        return x
    if to == STRING and x.form == "label":
        return x
    raise Refused("casts to a type that would change the labels; use integers or strings as labels")


def class_names(labels: Sequence[object], classes: int) -> tuple[str, ...]:
    names = tuple(canonical(str(label)) for label in labels)
    has_repeats = len(set(names)) < len(names)
    if len(names) != classes or has_repeats or "" in names:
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
                stored += attribute.ints
                stored += [text.decode(errors="replace") for text in attribute.strings]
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
