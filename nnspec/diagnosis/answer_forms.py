"""The forms that an answer may take, and which of them a returned value has."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from nnspec.diagnosis.trials import Trial
from nnspec.engine.activations import Array, Indices

# The arrays inside a returned value, by position. Positions count from the end, where the output layer is.
ArraysByPath = dict[tuple[int, ...], Array]

NUMBERINGS: dict[str, Callable[[Indices, int], Indices]] = {
    "from_1": lambda index, classes: index + 1,
    "from_0": lambda index, classes: index,
    "ten_as_0": lambda index, classes: (index + 1) % 10,
    "last_as_0": lambda index, classes: (index + 1) % classes,
}


class Form(NamedTuple):
    """How an answer follows from the last layer's a and z, and the `y` that was passed."""

    name: str
    of: Callable[[Array, Array, Indices], Any]
    tolerance: float = 1e-5  # float32 is close enough

    def agreement(self, got: Array | None, a: Array, z: Array, y: Indices) -> float:
        """The share of the numbers that are right, or -1 if the shape is another."""
        expected = np.squeeze(self.of(a, z, y))
        if got is None or got.squeeze().shape != expected.shape:
            return -1
        return float(np.isclose(got.squeeze(), expected, 1e-6, self.tolerance, equal_nan=True).mean())


def _labels(numbering: str) -> Form:
    return Form(numbering, lambda a, z, y: NUMBERINGS[numbering](a.argmax(axis=1), a.shape[1]))


def _miscounted(name: str, index: Callable[[Array], Any], starts: tuple[int, int] = (0, 1)) -> list[Form]:
    def counted_from(start: int) -> Form:
        return Form(name, lambda a, z, y: index(a) + start)

    return [counted_from(start) for start in starts]


LABELS = {numbering: _labels(numbering) for numbering in NUMBERINGS}
OUTPUTS = [Form("outputs", lambda a, z, y: a), Form("outputs", lambda a, z, y: a.T)]
ONE_HOT = Form("one_hot", lambda a, z, y: np.eye(a.shape[1])[a.argmax(axis=1)])
ACCURACIES = [  # they may be rounded
    Form("accuracy", lambda a, z, y: np.mean(a.argmax(axis=1) == y), 0.0051),
    Form("accuracy", lambda a, z, y: 100 * np.mean(a.argmax(axis=1) == y), 0.51),
    Form("accuracy", lambda a, z, y: np.sum(a.argmax(axis=1) == y)),
]
RIGHT_FORMS = [*OUTPUTS, *LABELS.values(), ONE_HOT, *ACCURACIES]
SUMS = [Form("sums", lambda a, z, y: z), Form("sums", lambda a, z, y: z.T)]  # right only beside the outputs
WRONG_FORMS = [
    *_miscounted("off_by_one", lambda a: a.argmax(axis=1), (-1, 2)),
    *_miscounted("wrong_axis", lambda a: a.argmax(axis=0)),
    *_miscounted("no_axis", lambda a: a.argmax()),
    *_miscounted("argmin", lambda a: a.argmin(axis=1)),
    *_miscounted("max", lambda a: a.max(axis=1)),
]


def parts_of(value: Any, position: tuple[int, ...] = ()) -> ArraysByPath:
    """An array, number or table is one part. A tuple, a dict or a list of layers is several."""
    value = value.tolist() if hasattr(value, "tolist") else value
    value = list(value) if isinstance(value, Iterator) else value
    value = tuple(value.values()) if isinstance(value, Mapping) else value
    value = value.removesuffix("%") if isinstance(value, str) else value
    several = isinstance(value, tuple) and not all(isinstance(item, int | np.integer) for item in value)
    try:
        if value is not None and not several and (array := np.array(value, dtype=float)).squeeze().ndim < 3:
            return {position: array}
    except (TypeError, ValueError):
        pass
    items = enumerate(value, -len(value)) if isinstance(value, list | tuple) else ()
    return {at: part for index, item in items for at, part in parts_of(item, (*position, index)).items()}


def answer_positions(parts: ArraysByPath, trial: Trial, has_y: bool) -> list[tuple[int, ...]]:
    """The parts that look like outputs or labels. All of them must be right, so none can excuse another."""
    rows, classes = trial.outputs.shape
    label_sizes = (rows, classes) if has_y else (rows, classes, 1)
    answers = [
        position
        for position, part in parts.items()
        if part.size == rows * classes or (part.size in label_sizes and np.array_equal(part, part.round()))
    ]
    return answers or list(parts)[-1:]
