"""A classifier's tail, which turns the outputs into a label. It becomes the names of the classes."""

from collections.abc import Callable, Sequence

import numpy as np

from nnspec.engine.activations import RELU, SIGMOID, STEP
from nnspec.formats.onnx.proto import FLOAT_TYPES, STRING
from nnspec.formats.onnx.values import BRANCH, Refused, Signal, Value, Verdicts, constant, signal_of
from nnspec.words import canonical


def both_classes(parts: Sequence[Value], axis: int) -> Verdicts:
    """scikit-learn reports its one sigmoid unit y as the two columns 1 − y and y."""
    if len(parts) == 2 and all(isinstance(part, Signal) for part in parts):
        no, yes = parts
        is_sigmoid = bool(yes.layers) and yes.layers[-1].activation is SIGMOID and not yes.pending
        is_opposite = no.layers is yes.layers and np.array_equal(no.pending or (), [[-1], [1]])
        if is_sigmoid and is_opposite and len(yes.shape) == 2 and yes.spans(-1) and axis in (1, -1):
            return Verdicts("both", yes)
    raise Refused(f"joins several computed values; {BRANCH}")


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
    if source.finished()[-1].activation in (RELU, STEP):
        raise Refused("follows an activation that makes ties of different sums; export the model without it")
    return Verdicts("index", source, tuple(map(str, range(classes))))


def look_up(names: Value, index: Value) -> Verdicts:
    if not isinstance(index, Verdicts) or index.form != "index" or constant(names).ndim != 1:
        raise Refused("picks out some of the numbers; export the model with all of its inputs and outputs")
    return Verdicts("label", index.source, _names(names.tolist(), len(index.classes)))


def zip_map(
    x: Value, *, classlabels_int64s: tuple[int, ...] = (), classlabels_strings: tuple[str, ...] = ()
) -> Verdicts:
    source, classes = _scores(x)
    if not source.spans(-1):
        raise Refused("needs a row of scores for each example")
    return Verdicts("map", source, _names(classlabels_int64s or classlabels_strings, classes))


def cast(x: Verdicts, to: int) -> Verdicts:
    whole = x.form != "both" and all(name.removeprefix("-").isdecimal() for name in x.classes)
    if to in FLOAT_TYPES or (to in (6, 7) and whole) or (to == STRING and x.form == "label"):
        return x
    raise Refused("casts to a type that would change the labels; use integers or strings as labels")


def _names(labels: Sequence[object], classes: int) -> tuple[str, ...]:
    names = tuple(canonical(str(label)) for label in labels)
    if not len(set(names)) == len(names) == classes or "" in names:
        raise Refused(f"needs {classes} labels that differ, one for each class")
    return names


OPERATORS: dict[str, Callable[..., Value]] = {
    "ArgMax": arg_max,
    "ai.onnx.ml.ArrayFeatureExtractor": look_up,
    "ai.onnx.ml.ZipMap": zip_map,
}
