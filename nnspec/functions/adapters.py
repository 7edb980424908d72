"""Models of PyTorch and scikit-learn, and answers from pandas, as plain rows in and rows out.

None of these libraries is imported here unless the user's model needs it.
"""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any

import numpy as np

from nnspec.binding import binding
from nnspec.engine.activations import Array
from nnspec.errors import Place


@dataclass(frozen=True)
class Adapter:
    """What a spec tells about the model that it wants.

    Attributes:
        only_classes: Whether the claims need no more than the class, so that labels will do.
        has_threshold: Whether the spec has the key `threshold`.
    """

    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    classes: tuple[str, ...]
    only_classes: bool
    has_threshold: bool
    place: Place

    def wrap(self, model: Any) -> Callable[[Array], Any]:
        """The model as a function whose inputs and outputs are in the spec's order."""
        call = model if callable(model) else self._best_method(model)

        def in_the_specs_order(rows: Array) -> Any:
            answer = _answer(call, self._as_fitted(call, rows))
            return self._in_order(call, answer)

        return in_the_specs_order

    def _best_method(self, estimator: Any) -> Any:
        if self.has_threshold:  # predict would apply a threshold of its own
            best_first = ["predict_proba", "decision_function", "predict"]
        elif self.only_classes:
            best_first = ["predict", "predict_proba"]
        else:
            best_first = ["predict_proba", "predict"]
        for name in best_first:
            if hasattr(estimator, name):
                return getattr(estimator, name)
        kind = type(estimator).__name__
        raise TypeError(f"model must be callable or have a predict method, but is a {kind}")

    def _as_fitted(self, call: Any, rows: Array) -> Any:
        """An estimator that was fitted on named columns gets them."""
        columns = _estimators_names(call, "feature_names_in_")
        if len(columns) != len(self.inputs):
            return rows
        order = binding(self.inputs, columns, "inputs", self.place)
        if order:
            rows = rows[:, order]
        return import_module("pandas").DataFrame(rows, columns=columns)

    def _in_order(self, call: Any, answer: Any) -> Any:
        """Columns that have names are matched by them. A classifier's labels become text."""
        classes = _estimators_names(call, "classes_")
        if classes and call.__name__ == "predict":
            return np.asarray(answer).astype(str) if self.only_classes else answer
        order = self._column_order(answer, classes)
        return np.asarray(answer)[:, order] if order else answer

    def _column_order(self, answer: Any, classes: tuple[str, ...]) -> list[int] | None:
        """By the names of the outputs, or else by those of the classes."""
        columns = _names(answer, "columns")
        by_output = binding(columns, self.outputs, "outputs", self.place)
        if by_output:
            return by_output
        if not classes and columns[:1] == ("0",):  # pandas numbers the columns that have no name
            return None
        names = classes or columns
        if np.ndim(answer) != 2 or np.shape(answer)[1] != len(names):
            return None
        return binding(names, self.classes, "classes", self.place)


def _names(owner: Any, attribute: str) -> tuple[str, ...]:
    return tuple(str(name) for name in getattr(owner, attribute, ()))


def _estimators_names(call: Any, attribute: str) -> tuple[str, ...]:
    """The names in an attribute of the estimator, if `call` is a method of one."""
    estimator = getattr(call, "__self__", None)
    return _names(estimator, attribute)


def _answer(call: Any, rows: Any) -> Any:
    torch = sys.modules.get("torch")
    if torch is not None and isinstance(call, torch.nn.Module):
        answer = _run_torch_module(torch, call, rows)
    else:
        answer = call(rows)
    if torch is not None and isinstance(answer, torch.Tensor):
        return answer.detach().cpu()
    return answer


def _run_torch_module(torch: Any, module: Any, rows: Any) -> Any:
    """It gets a tensor like its own weights, and runs as it does once deployed."""
    weight = next(module.parameters(), torch.zeros(()))
    was_training = {part: part.training for part in module.modules()}
    try:
        with torch.no_grad():
            tensor = torch.as_tensor(rows).to(weight)
            return module.eval()(tensor)
    finally:
        for part, training in was_training.items():
            part.training = training
