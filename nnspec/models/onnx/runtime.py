"""Any ONNX graph, run by ONNX Runtime as it is deployed."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from nnspec.engine.activations import Array
from nnspec.errors import Place, require
from nnspec.formats.files import Files
from nnspec.formats.limits import MAX_INPUTS
from nnspec.formats.refusal import Refused, reading
from nnspec.models.model_file import FIXED_SIZE, ModelFile, chosen, several_outputs
from nnspec.models.onnx.feeds import FLOAT_TENSORS, WHOLE_TENSORS, cast_for, feed_of
from nnspec.models.onnx.labels import class_count, stored_classes
from nnspec.models.onnx.proto import Tensors, parse_model
from nnspec.words import canonical, quoted

_NO_TELEMETRY = "ORT_DISABLE_TELEMETRY"
_LOG_ONLY_FATAL_ERRORS = 4
_MAX_QUOTED_CHARACTERS = 400  # of the runtime's own error
_TIE = 1e-6  # scores this close may be equal in float32, so either label is right
_SUM_TOLERANCE = 1e-2  # each probability may be rounded to 8 bits
_PROBABILITIES = ("Sigmoid", "Softmax")
# These only move or pick the numbers of their first input.
_MOVES = ("Identity", "Cast", "Reshape", "Flatten", "Squeeze", "Unsqueeze", "Gather", "Slice")


def load_runnable(path: Path, output: str | None, files: Files, place: Place) -> ModelFile:
    model = parse_model(path, place)
    tensors = Tensors(path.parent, files, place)
    classes = stored_classes(model.graph, tensors)
    for part in _parts(model):
        kind = part.DESCRIPTOR.name
        if kind == "TensorProto" and part.data_location == part.EXTERNAL:
            _bring_inside(part, tensors)
        elif kind == "NodeProto" and part.op_type == "Loop":
            raise Refused("it has a Loop, which may never end; export the model without it")
    runner = Runner(model, output, classes, path, place)
    names = tuple(given.name for given in runner.feeds)
    has_input_per_column = runner.inputs > 1 and len(names) == runner.inputs
    return ModelFile(runner, runner.classes, names if has_input_per_column else ())


def _bring_inside(tensor: Any, tensors: Tensors) -> None:
    """The runtime gets bytes and no path, so it opens no file."""
    with _explained():
        tensor.raw_data = tensors.external(tensor)
    tensor.data_location = tensor.DEFAULT
    tensor.ClearField("external_data")


class Runner:
    """Rows × inputs to rows × outputs. Several inputs take the columns in their order.

    Two probabilities that sum to 1 count as one output: that of the second class.
    """

    def __init__(
        self, model: Any, output: str | None, classes: tuple[str, ...], path: Path, place: Place
    ) -> None:
        self._path = path
        self._place = place
        self._stored_classes = classes
        self._session = _session(model, place)
        self.feeds = [feed_of(given) for given in self._session.get_inputs()]
        self.inputs = sum(given.width for given in self.feeds)
        if not 0 < self.inputs <= MAX_INPUTS:
            raise Refused(f"its inputs need {FIXED_SIZE}")

        types = {given.name: given.type for given in self._session.get_outputs()}
        self._names = _outputs_to_run(types, output, with_label=bool(classes))
        scores_name = self._names[0]

        # Declared shapes are often wrong, as skl2onnx's 3n × 1 is, so one row is tried.
        trial_session = _lenient(model, place) or self._session
        scores, labels = self._run(trial_session, np.zeros((1, self.inputs)))
        self._columns = scores.shape[1]

        has_one_label = labels is None or labels.shape[1] == 1
        fits_classes = len(classes) == class_count(self._columns)
        is_classifier = has_one_label and fits_classes and types[scores_name] not in WHOLE_TENSORS
        self.classes = classes if is_classifier else ()
        self._has_two_probabilities = is_classifier and self._columns == 2 and _sum_to_one(scores)
        self.outputs = 1 if self._has_two_probabilities else self._columns

        self.threshold: float | None = None
        if self._has_two_probabilities or _source_of(model.graph, scores_name) in _PROBABILITIES:
            self.threshold = 0.5
        elif is_classifier and labels is not None:
            self.threshold = 0.0  # a distance from the boundary; each row's own label confirms it

    def __call__(self, rows: Array) -> Array:
        with reading(self._path, self._place):
            if not len(rows):
                return np.empty((0, self.outputs))
            scores, labels = self._run(self._session, rows)
            if scores.shape[1] != self._columns:
                cause = "the number of its outputs changes from row to row"
                raise Refused(f"{cause}; choose another output")
            if self.classes and labels is not None:
                self._check_labels(scores, labels.ravel())
            if self._has_two_probabilities:
                if not _sum_to_one(scores):
                    cause = "its two scores sum to 1 for some rows only"
                    raise Refused(f"{cause}; export it with a softmax at the end")
                scores = scores[:, 1:]
            return np.asarray(scores, dtype=np.float64)

    def _check_labels(self, scores: Array, labels: Any) -> None:
        """Claims take the class from the scores, so the model's own label must agree."""
        if scores.shape[1] == 1:  # the second class must beat the threshold
            scores = np.hstack([np.full(scores.shape, self.threshold), scores])
        for label in np.unique(labels):
            name = canonical(str(label))
            rows = scores[labels == label]
            own_score = rows[:, self.classes.index(name)] if name in self.classes else -np.inf
            if (own_score < rows.max(axis=1) - _TIE).any():
                cause = f"its label {quoted(name)} is not the class with the highest score"
                example = f"model: {{file: FILE, output: {self._names[0]}}}"
                raise Refused(f"{cause}; to test the scores alone, write {example}")

    def _run(self, session: Any, rows: Array) -> tuple[Any, Any]:
        """The scores, and the labels or None. Each has a row per example."""
        # A model may take a fixed number of rows. Copies of the last row then fill the last batch.
        step = max(given.rows for given in self.feeds) or len(rows)
        missing_rows = -len(rows) % step
        padded = np.pad(rows, ((0, missing_rows), (0, 0)), "edge")
        columns = self._split(padded)
        batches = []
        with _explained():
            for start in range(0, len(rows), step):
                feed = {}
                for given, part in zip(self.feeds, columns, strict=True):
                    feed[given.name] = part[start : start + step].reshape(given.shape)
                results = session.run(self._names, feed)
                batches.append([self._table(result).reshape(step, -1) for result in results])
            tables = [np.vstack(blocks)[: len(rows)] for blocks in zip(*batches, strict=True)]
        labels = tables[1] if len(tables) > 1 else None
        return tables[0], labels

    def _split(self, rows: Array) -> list[Any]:
        """The columns for each input, in its own type."""
        ends = np.cumsum([given.width for given in self.feeds])
        parts = np.hsplit(rows, ends[:-1])
        return [cast_for(part, given) for part, given in zip(parts, self.feeds, strict=True)]

    def _table(self, result: Any) -> Any:
        """ZipMap gives a dict for each row, whose order is not that of the labels."""
        if not isinstance(result, list):
            return result
        keys = sorted(result[0], key=lambda key: self._stored_classes.index(canonical(str(key))))
        return np.array([[row[key] for key in keys] for row in result])


def _outputs_to_run(types: dict[str, str], output: str | None, with_label: bool) -> list[str]:
    """The name of the scores and, if it is wanted and there is one, the name of the label."""
    names = chosen(list(types), output)
    scores = [name for name in names if types[name] in FLOAT_TENSORS or "map" in types[name]]
    if not scores:  # a model that gives only whole numbers
        scores = names
    if len(scores) != 1:
        raise several_outputs(types)
    others = [name for name in names if name not in scores]
    if with_label and others:
        return [scores[0], others[0]]
    return scores


def _source_of(graph: Any, name: str) -> str:
    """The operator that computed the numbers of this value."""
    for node in reversed(graph.node):
        if name in node.output:
            if node.op_type not in _MOVES:
                return str(node.op_type)
            name = node.input[0]
    return ""


def _sum_to_one(scores: Array) -> bool:
    errors = abs(scores.sum(axis=1) - 1)
    return not (errors > _SUM_TOLERANCE).any()


def _parts(message: Any) -> Iterator[Any]:
    """Every message within this one: in subgraphs, functions and attributes too."""
    yield message
    for field in message.DESCRIPTOR.fields:
        # Descriptions of types hold no tensors and no nodes.
        if not field.message_type or field.message_type.name in ("ValueInfoProto", "TypeProto"):
            continue
        value = getattr(message, field.name)
        is_list = not hasattr(value, "DESCRIPTOR")
        if is_list:
            for part in value:
                yield from _parts(part)
        elif message.HasField(field.name):
            yield from _parts(value)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except Refused:
        raise
    except Exception as error:  # the runtime's errors share no other base
        one_line = " ".join(str(error).split())
        raise Refused(f"ONNX Runtime cannot run it: {one_line[:_MAX_QUOTED_CHARACTERS]}") from None


def _session(model: Any, place: Place) -> Any:
    """ONNX Runtime sends telemetry to its maker, unless a variable says not to when it starts."""
    was_set = _NO_TELEMETRY in os.environ
    os.environ.setdefault(_NO_TELEMETRY, "1")
    try:
        runtime = require("onnxruntime", "runtime", place)
        options = runtime.SessionOptions()
        options.log_severity_level = _LOG_ONLY_FATAL_ERRORS
        with _explained():
            content = model.SerializeToString()
            return runtime.InferenceSession(content, options, ["CPUExecutionProvider"])
    finally:
        if not was_set:
            del os.environ[_NO_TELEMETRY]


def _lenient(model: Any, place: Place) -> Any:
    """A session whose one-hot encoders take any category, or None if they already do.

    The trial row of zeros may have a category that the model does not know. This changes `model`.
    """
    is_changed = False
    for node in model.graph.node:
        if node.op_type != "OneHotEncoder":
            continue
        for attribute in node.attribute:
            if attribute.name == "zeros" and not attribute.i:
                attribute.i = 1
                is_changed = True
    return _session(model, place) if is_changed else None
