"""Any ONNX graph, run by ONNX Runtime as it is deployed."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from math import prod
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from nnspec.engine.activations import Array
from nnspec.errors import Place, require
from nnspec.formats.files import Files
from nnspec.formats.limits import MAX_INPUTS
from nnspec.formats.refusal import Refused, reading
from nnspec.models.model_file import ModelFile, choose, chosen
from nnspec.models.onnx.labels import stored_classes
from nnspec.models.onnx.proto import Tensors, parse_model
from nnspec.words import canonical, number, quoted

_FLOATS = {"tensor(float)": "f4", "tensor(double)": "f8", "tensor(float16)": "f2"}
_WHOLE = {f"tensor({sign}int{8 * n})": f"{sign or 'i'}{n}" for sign in ("", "u") for n in (1, 2, 4, 8)}
_TYPES = _FLOATS | _WHOLE | {"tensor(bool)": "?"}
_NO_TELEMETRY = "ORT_DISABLE_TELEMETRY"
_PROBABILITIES = ("Sigmoid", "Softmax")
# These only move or pick the numbers of their first input.
_MOVES = ("Identity", "Cast", "Reshape", "Flatten", "Squeeze", "Unsqueeze", "Gather", "Slice")


class _Input(NamedTuple):
    """`rows` is how many examples it takes at once, or 0 for any number."""

    name: str
    dtype: str
    shape: tuple[int, ...]
    rows: int
    width: int


def load_runnable(path: Path, output: str | None, files: Files, place: Place) -> ModelFile:
    model, tensors = parse_model(path, place), Tensors(path.parent, files, place)
    classes = stored_classes(model.graph, tensors)
    for part in _parts(model):
        # The runtime gets bytes and no path, so it opens no file.
        if part.DESCRIPTOR.name == "TensorProto" and part.data_location == part.EXTERNAL:
            with _explained():
                part.raw_data = tensors.external(part)
            part.data_location = part.DEFAULT
            part.ClearField("external_data")
        elif part.DESCRIPTOR.name == "NodeProto" and part.op_type == "Loop":
            raise Refused("it has a Loop, which may never end; export the model without it")
    runner = Runner(model, output, classes, path, place)
    names = tuple(given.name for given in runner.feeds)
    return ModelFile(runner, runner.classes, names if len(names) == runner.inputs > 1 else ())


class Runner:
    """Rows × inputs to rows × outputs. Several inputs take the columns in their order."""

    def __init__(
        self, model: Any, output: str | None, classes: tuple[str, ...], path: Path, place: Place
    ) -> None:
        self._path, self._place, self._session = path, place, _session(model, place)
        self.feeds = [_input(given) for given in self._session.get_inputs()]
        self.inputs = sum(given.width for given in self.feeds)
        if not 0 < self.inputs <= MAX_INPUTS:
            raise Refused(f"its inputs need a fixed size of 1 to {MAX_INPUTS:,} numbers for each example")
        types = {given.name: given.type for given in self._session.get_outputs()}
        names = chosen(list(types), output)
        scores = [name for name in names if types[name] in _FLOATS or "map" in types[name]] or names
        if len(scores) != 1:
            raise Refused(f"it has several different outputs; {choose(types)}")
        self._names = scores + [name for name in names if classes and name not in scores][:1]
        self._labels = classes
        # Declared shapes are often wrong, as skl2onnx's 3n × 1 is, so one row is tried.
        found, *label = self._run(_lenient(model, place) or self._session, np.zeros((1, self.inputs)))
        width = found.shape[1]
        is_label = all(part.shape[1] == 1 for part in label)  # and not one column for each of several labels
        self.classes = (
            classes if is_label and len(classes) == max(2, width) and types[scores[0]] not in _WHOLE else ()
        )
        self._has_two_probabilities = len(self.classes) == width == 2 and _sum_to_one(found)
        self._columns = width
        self.outputs = 1 if self._has_two_probabilities else width
        self.threshold: float | None = None
        if self._has_two_probabilities or _source_of(model.graph, scores[0]) in _PROBABILITIES:
            self.threshold = 0.5
        elif self.classes and label:
            self.threshold = 0.0  # a distance from the boundary; each row's own label confirms it

    def __call__(self, rows: Array) -> Array:
        with reading(self._path, self._place):
            if not len(rows):
                return np.empty((0, self.outputs))
            scores, *label = self._run(self._session, rows)
            if scores.shape[1] != self._columns:
                raise Refused("the number of its outputs changes from row to row; choose another output")
            if self.classes and label:
                self._check_labels(scores, label[0].ravel())
            if self._has_two_probabilities:
                if not _sum_to_one(scores):
                    cause = "its two scores sum to 1 for some rows only"
                    raise Refused(f"{cause}; export it with a softmax at the end")
                scores = scores[:, 1:]
            return np.asarray(scores, dtype=np.float64)

    def _check_labels(self, scores: Array, labels: Any) -> None:
        """Claims take the class from the scores, so the model's own label must not say otherwise."""
        if scores.shape[1] == 1:  # the second class must beat the threshold
            scores = np.hstack([np.full(scores.shape, self.threshold), scores])
        for label in np.unique(labels):
            rows, name = scores[labels == label], canonical(str(label))
            own = rows[:, self.classes.index(name)] if name in self.classes else -np.inf
            if (own < rows.max(axis=1) - 1e-6).any():
                remedy = f"to test the scores alone, write model: {{file: FILE, output: {self._names[0]}}}"
                raise Refused(f"its label {quoted(name)} is not the class with the highest score; {remedy}")

    def _run(self, session: Any, rows: Array) -> list[Any]:
        """Each output, with a row per example."""
        step = max(given.rows for given in self.feeds) or len(rows)
        ends = np.cumsum([given.width for given in self.feeds])[:-1]
        padded = np.pad(rows, ((0, -len(rows) % step), (0, 0)), "edge")
        columns = list(map(_cast, np.hsplit(padded, ends), self.feeds))
        parts = []
        with _explained():
            for start in range(0, len(rows), step):
                cut = zip(self.feeds, (part[start : start + step] for part in columns), strict=True)
                feed = {given.name: part.reshape(given.shape) for given, part in cut}
                results = map(self._table, session.run(self._names, feed))
                parts.append([result.reshape(step, -1) for result in results])
            return [np.vstack(blocks)[: len(rows)] for blocks in zip(*parts, strict=True)]

    def _table(self, result: Any) -> Any:
        """ZipMap gives a dict for each row, whose order is not that of the labels."""
        if not isinstance(result, list):
            return result
        keys = sorted(result[0], key=lambda key: self._labels.index(canonical(str(key))))
        return np.array([[row[key] for key in keys] for row in result])


def _source_of(graph: Any, name: str) -> str:
    """The operator that computed the numbers of this value."""
    for node in reversed(graph.node):
        if name in node.output:
            if node.op_type not in _MOVES:
                return str(node.op_type)
            name = node.input[0]
    return ""


def _sum_to_one(scores: Array) -> bool:
    return not (abs(scores.sum(axis=1) - 1) > 1e-2).any()  # each may be rounded to 8 bits


def _parts(message: Any) -> Iterator[Any]:
    """Every message within this one: in subgraphs, functions and attributes too."""
    yield message
    for field in message.DESCRIPTOR.fields:
        if field.message_type and field.message_type.name not in ("ValueInfoProto", "TypeProto"):
            value = getattr(message, field.name)
            for part in [value] * message.HasField(field.name) if hasattr(value, "DESCRIPTOR") else value:
                yield from _parts(part)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except Refused:
        raise
    except Exception as error:  # the runtime's errors share no other base
        raise Refused(f"ONNX Runtime cannot run it: {' '.join(str(error).split())[:400]}") from None


def _session(model: Any, place: Place) -> Any:
    """ONNX Runtime sends telemetry to its maker, unless a variable says not to when it starts."""
    was_set = _NO_TELEMETRY in os.environ
    os.environ.setdefault(_NO_TELEMETRY, "1")
    try:
        runtime = require("onnxruntime", "runtime", place)
        options = runtime.SessionOptions()
        options.log_severity_level = 4
        with _explained():
            return runtime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])
    finally:
        if not was_set:
            del os.environ[_NO_TELEMETRY]


def _lenient(model: Any, place: Place) -> Any:
    """A session whose one-hot encoders take any category, if there are some that refuse unknown ones."""
    settings = (s for node in model.graph.node if node.op_type == "OneHotEncoder" for s in node.attribute)
    strict = [setting for setting in settings if setting.name == "zeros" and not setting.i]
    for setting in strict:
        setting.i = 1
    return _session(model, place) if strict else None


def _input(given: Any) -> _Input:
    if given.type not in _TYPES:
        remedy = "encode its words as numbers before the model, and export it again"
        raise Refused(f"its input {quoted(given.name)} is a {given.type}, but a spec gives numbers; {remedy}")
    shape = [size if isinstance(size, int) and size > 0 else 0 for size in given.shape] or [1]
    if len(shape) == 1 and shape[0]:  # one example, with no axis for examples
        return _Input(given.name, _TYPES[given.type], tuple(given.shape), 1, shape[0])
    if not all(shape[1:]) or shape[0] * prod(shape[1:]) > 100 * MAX_INPUTS:
        raise Refused(f"its input {quoted(given.name)} needs a fixed size; leave only the first axis dynamic")
    return _Input(given.name, _TYPES[given.type], (-1, *shape[1:]), shape[0], prod(shape[1:]))


def _cast(columns: Array, given: _Input) -> Any:
    with np.errstate(all="ignore"):
        cast = columns.astype(given.dtype)
    if cast.dtype.kind != "f" and (changed := cast != columns).any():
        raise Refused(
            f"its input {quoted(given.name)} is {cast.dtype}, which cannot hold {number(columns[changed][0])}"
        )
    return cast
