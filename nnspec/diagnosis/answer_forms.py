"""The forms that an answer may take, and the arrays inside a returned value."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from nnspec.engine.activations import Array, Indices

Parts = dict[str, Array]  # the arrays inside a returned value, by a path such as `[1]['A2']`

_RELATIVE_TOLERANCE = 1e-5  # float32 is close enough
_DEEPEST_PART = 5  # a result may contain itself

NUMBERINGS: dict[str, Callable[[Indices, int], Indices]] = {
    "from_1": lambda index, classes: index + 1,
    "from_0": lambda index, classes: index,
    "ten_as_0": lambda index, classes: (index + 1) % 10,
    "last_as_0": lambda index, classes: (index + 1) % classes,
}


class Ending(NamedTuple):
    """The last layer's z and a (rows × units), and the labels that the function was given."""

    z: Array
    a: Array
    y: Indices | None = None


class Form(NamedTuple):
    """How an answer follows from the last layer.

    Attributes:
        is_whole: Whether it holds only whole numbers.
        compares: Whether it compares the outputs of a row, so that it needs several.
    """

    name: str
    of: Callable[[Ending], Any]
    is_whole: bool = False
    compares: bool = False
    tolerance: float = 1e-5

    def agreement(self, got: Array | None, ending: Ending) -> float:
        """The share of the numbers that are right, or -1 if the shape is another."""
        expected = np.squeeze(self.of(ending))
        if got is None or got.squeeze().shape != expected.shape:
            return -1
        allowed = self.tolerance + _RELATIVE_TOLERANCE * np.abs(expected)
        is_close = (np.abs(got.squeeze() - expected) <= allowed) & np.isfinite(expected)
        return float(np.count_nonzero(is_close) / expected.size)

    def may_be(self, got: Array, ending: Ending) -> bool:
        """Whether the array has the shape and the kind of numbers of this form."""
        if self.compares and ending.a.shape[1] == 1:
            return False
        if self.name == "accuracy" and ending.y is None:
            return False
        if got.squeeze().shape != np.squeeze(self.of(ending)).shape:
            return False
        return not self.is_whole or is_whole(got)


def is_whole(array: Array) -> bool:
    return bool(np.array_equal(array, array.round()))


def _best(ending: Ending) -> Indices:
    best: Indices = ending.a.argmax(axis=1)
    return best


def _labels(numbering: str) -> Form:
    def labels(ending: Ending) -> Indices:
        return NUMBERINGS[numbering](_best(ending), ending.a.shape[1])

    return Form(numbering, labels, is_whole=True, compares=True)


def _either_way(form: Form) -> list[Form]:
    """With a row for each example, and with a column for each."""
    return [form, form._replace(of=lambda ending: form.of(ending).T)]


def _one_hot(ending: Ending) -> Array:
    return np.eye(ending.a.shape[1])[_best(ending)]


def _above_half(ending: Ending) -> Array:
    return (ending.a > 0.5).astype(float)


def _accuracy(scale: Callable[[Ending], float], tolerance: float) -> Form:
    def accuracy(ending: Ending) -> float:
        return float(np.mean(_best(ending) == ending.y)) * scale(ending)

    return Form("accuracy", accuracy, compares=True, tolerance=tolerance)


def _misread(
    name: str, index: Callable[[Array], Any], starts: tuple[int, int] = (0, 1)
) -> list[Form]:
    def counted_from(start: int) -> Form:
        return Form(name, lambda ending: index(ending.a) + start, name != "max", compares=True)

    return [counted_from(start) for start in starts]


LABELS = {numbering: _labels(numbering) for numbering in NUMBERINGS}
OUTPUTS = _either_way(Form("outputs", lambda ending: ending.a))
ONE_HOT = _either_way(Form("one_hot", _one_hot, is_whole=True, compares=True))
ABOVE_HALF = _either_way(Form("above_half", _above_half, is_whole=True))
ACCURACIES = [  # a share, a percentage and a count; the first two may be rounded
    _accuracy(lambda ending: 1, tolerance=0.0051),
    _accuracy(lambda ending: 100, tolerance=0.51),
    _accuracy(lambda ending: len(ending.a), tolerance=1e-5),
]
RIGHT_FORMS = [*OUTPUTS, *LABELS.values(), *ONE_HOT, *ABOVE_HALF, *ACCURACIES]

# These are right only beside another answer: z beside the outputs, and a confidence beside labels.
SUMS = _either_way(Form("sums", lambda ending: ending.z))
CONFIDENCE = Form("confidence", lambda ending: ending.a.max(axis=1), compares=True)
COMPANIONS = [*SUMS, CONFIDENCE]

WRONG_FORMS = [
    *_misread("off_by_one", lambda a: a.argmax(axis=1), starts=(-1, 2)),
    *_misread("wrong_axis", lambda a: a.argmax(axis=0)),
    *_misread("no_axis", lambda a: a.argmax()),
    *_misread("argmin", lambda a: a.argmin(axis=1)),
    *_misread("max", lambda a: a.max(axis=1)),
]


def parts_of(value: Any, path: str = "") -> Parts:
    """An array, number or table is one part. A tuple, a dict or a list of layers is several."""
    if isinstance(value, Iterator):
        value = list(value)
    array = _as_one_array(value)
    if array is not None:
        return {path: array}
    parts: Parts = {}
    if path.count("[") < _DEEPEST_PART:
        for key, item in _items(value):
            parts |= parts_of(item, f"{path}[{key!r}]")
    return parts


def _as_one_array(value: Any) -> Array | None:
    if value is None or isinstance(value, Mapping):
        return None
    if isinstance(value, tuple) and not all(isinstance(item, int | np.integer) for item in value):
        return None
    if isinstance(value, str):
        value = value.removesuffix("%")
    elif hasattr(value, "tolist") and not isinstance(value, np.ndarray):
        value = value.tolist()  # a tensor, perhaps with a gradient
    try:
        array = np.array(value, dtype=float)
    except (TypeError, ValueError):
        return None
    is_list_of_layers = isinstance(value, list) and array.squeeze().ndim > 2
    return None if is_list_of_layers else array


def _items(value: Any) -> list[tuple[Any, Any]]:
    if isinstance(value, Mapping):
        return list(value.items())
    if isinstance(value, tuple):
        return list(enumerate(value))
    if isinstance(value, list):  # counted from the end, where the output layer is at any depth
        return list(enumerate(value, -len(value)))
    return []


def differing(parts: Parts, others: Parts) -> set[str]:
    """The paths at which two results differ."""
    return {
        path
        for path, part in parts.items()
        if path not in others or not np.array_equal(part, others[path], equal_nan=True)
    }


def without_copies_of(arrays: Collection[Array], parts: Parts) -> Parts:
    return {
        path: part
        for path, part in parts.items()
        if not any(np.array_equal(part, array) for array in arrays)
    }
