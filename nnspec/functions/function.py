"""A model behind a function: rows in, rows out, and nothing known of its inside."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nnspec.claims.model import BadAnswer
from nnspec.engine.activations import Array
from nnspec.engine.network import Trace
from nnspec.errors import SpecError
from nnspec.words import Names, count, listed, number, quoted, suggest

_PROBABILITY_THRESHOLD = 0.5
_SUM_ERROR = 1e-2  # two probabilities may have been rounded to 8 bits each
_VALUES_SHOWN = 8

# NumPy's letters for kinds of array.
_BOOLEAN = "b"
_INTEGER = "iu"
_NUMERIC = "biuf"
_TEXT = "USO"


@dataclass(frozen=True, eq=False)
class Function:
    """A callable, with what a spec knows of its answers.

    Attributes:
        sizes: The number of inputs and of outputs.
        threshold: What a single output must exceed for the second class. None stands for a
            probability, which must lie in 0..1.
        only_classes: Whether the claims need no more than the class, so that labels will do.
        gives_scores: Whether the spec has the key `threshold`. Then no number is a label.
    """

    call: Callable[[Array], Any]
    sizes: tuple[int, int]
    classes: tuple[str, ...] = ()
    threshold: float | None = None
    only_classes: bool = False
    gives_scores: bool = False
    block_rows = 4096

    def __call__(self, x: ArrayLike) -> Array:
        return self.trace(x).a[-1]

    def trace(self, x: ArrayLike) -> Trace:
        rows = np.atleast_2d(np.asarray(x, dtype=np.float64))
        return self.read(rows, self.answer(rows))

    def answer(self, rows: Array) -> NDArray[Any]:
        """What the function returns, as an array with a row for each row."""
        try:
            returned = self.call(np.array(rows, order="C"))  # a copy, which it may change
            answer = np.asarray(returned)
            if answer.dtype == object:  # let NumPy find out whether these are numbers or text
                answer = np.array(answer.tolist())
        except SpecError:
            raise
        except (Exception, SystemExit) as error:
            from nnspec.user_code import describe_error  # only failures pay for the import

            cause = f"the function failed on input of shape {rows.shape}"
            raise BadAnswer(f"{cause}:\n{describe_error(error)}") from None
        if returned is None:
            raise BadAnswer("the function returned None; make it return its outputs")
        return self._as_rows(rows, answer)

    def _as_rows(self, rows: Array, answer: NDArray[Any]) -> NDArray[Any]:
        """A flat answer is a value for each row, or else the outputs of the only row."""
        if answer.size:
            if answer.ndim == 2 and len(answer) == len(rows):
                return answer
            if answer.shape == (len(rows),):
                return answer.reshape(-1, 1)
            if answer.ndim < 2 and len(rows) == 1:
                return answer.reshape(1, -1)
        raise self._wrong_shape(rows, answer.shape)

    def gives_labels(self, answer: NDArray[Any]) -> bool:
        """Whether the answer names a class for each row, and is not the outputs."""
        if not self.classes or answer.shape[1] != 1:
            return False
        if self.sizes[1] > 1 or answer.dtype.kind in _TEXT:
            return True
        # What remains is one number a row, for two classes on one output.
        if not self.only_classes:
            return False
        if answer.dtype.kind == _BOOLEAN:
            return True
        if self.gives_scores:
            return False
        if answer.dtype.kind in _INTEGER:  # labels, if the classes are named by whole numbers
            return all(name.removeprefix("-").isdecimal() for name in self.classes)
        return self.threshold is None and self._floats_name_classes(answer)

    def _floats_name_classes(self, answer: NDArray[Any]) -> bool:
        """Whether every value is a class's label, such as 2.0 for the class "2".

        Raises BadAnswer where a value means one class as a label, and the other as a probability.
        """
        has_fractions = (answer % 1).any()
        if has_fractions:
            return False
        names = Names(self.classes)
        positions = {value: names.find_label(str(value)) for value in np.unique(answer)}
        if None in positions.values():
            return False
        if positions.get(0) == 1 or positions.get(1) == 0:
            cause = "the function returned 0.0 or 1.0, which may be a label or a probability"
            raise BadAnswer(f"{cause}; return labels as integers, or write threshold: 0.5")
        return True

    def read(self, rows: Array, answer: NDArray[Any]) -> Trace:
        """An answer as a Trace, which can be judged like that of a network."""
        if self.gives_labels(answer):
            return Trace.of_outputs(rows, self._from_labels(answer[:, 0]))
        outputs = _finite_numbers(rows, answer)
        columns = outputs.shape[1]
        is_column_per_class = self.sizes[1] == 1 and len(self.classes) == 2 and columns == 2
        if is_column_per_class:
            needs_the_one_output = self.gives_scores or not self.only_classes
            if needs_the_one_output:
                outputs = _second_probability(outputs)
        elif columns != self.sizes[1]:
            raise self._wrong_shape(rows, answer.shape)
        trace = Trace.of_outputs(rows, outputs)
        if self.classes and outputs.shape[1] == 1:
            # The class is read from the sign of z, as in a network. The output itself stays in a.
            trace.z[-1] = outputs - self._threshold_for(outputs)
        return trace

    def _from_labels(self, labels: NDArray[Any]) -> Array:
        """Rows × classes, with 1 for the class that is named, and 0 for the others."""
        if not self.only_classes:
            cause = "the function returned one label a row"
            raise BadAnswer(f"{cause}, but the spec claims the outputs' values")
        names = Names(self.classes)
        is_flag = labels.dtype.kind == _BOOLEAN and len(self.classes) == 2
        if is_flag and names.find_label("true") is None:  # then True means the second class
            labels = np.array(self.classes)[labels.astype(int)]
        distinct, which = np.unique(labels.astype(str), return_inverse=True)
        positions = np.array([_class_position(label, names) for label in distinct])
        is_named = positions[which, None] == np.arange(len(self.classes))
        flags: Array = is_named.astype(np.float64)
        return flags

    def _threshold_for(self, outputs: Array) -> float:
        if self.threshold is not None:
            return self.threshold
        outside = outputs[(outputs < 0) | (outputs > 1)]
        if outside.size:
            cause = f"the function returned {number(outside[0])}, but a probability lies in 0..1"
            raise BadAnswer(f"{cause}; for a logit, write threshold: 0 in the spec")
        return _PROBABILITY_THRESHOLD

    def _wrong_shape(self, rows: Array, shape: tuple[int, ...]) -> BadAnswer:
        outputs = self.sizes[1]
        found = f"for input of shape {rows.shape} the function returned shape {shape}"
        wanted = f"({len(rows)}, {outputs}): {count(outputs, 'output')} for each row"
        return BadAnswer(f"{found}, not {wanted}")


def _class_position(label: str, classes: Names) -> int:
    position = classes.find_label(label)
    if position is None:
        cause = f"the function returned {quoted(label)}, which is not a class"
        raise BadAnswer(f"{cause}; {suggest(label, classes.names)}")
    return position


def _finite_numbers(rows: Array, answer: NDArray[Any]) -> Array:
    if answer.dtype.kind not in _NUMERIC:
        first = quoted(str(answer.flat[0]))
        raise BadAnswer(f"the function returned {first}; make it return numbers")
    outputs = answer.astype(np.float64)
    is_finite = np.isfinite(outputs).all(axis=1)
    if not is_finite.all():
        row = np.flatnonzero(~is_finite)[0]
        cause = f"the function returned [{_shown(outputs[row])}] for input [{_shown(rows[row])}]"
        raise BadAnswer(f"{cause}; every output must be finite")
    return outputs


def _shown(values: Array) -> str:
    return listed([number(value) for value in values], _VALUES_SHOWN)


def _second_probability(outputs: Array) -> Array:
    """Two columns, as from predict_proba, stand for one output: the second."""
    distance_from_1 = abs(outputs.sum(axis=1) - 1)
    if (distance_from_1 > _SUM_ERROR).any():
        cause = "the function returned two columns that do not sum to 1"
        raise BadAnswer(f"{cause}; return the one output alone, or two probabilities")
    return outputs[:, 1:]
