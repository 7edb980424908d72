"""The models of PyTorch and scikit-learn, and answers from pandas, as plain rows in and rows out.

None of them is imported here unless the user's model already has.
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
    """What a spec calls its inputs, outputs and classes, and whether labels will do for its claims."""

    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    classes: tuple[str, ...]
    only_classes: bool
    has_threshold: bool
    place: Place

    def __call__(self, model: Any) -> Callable[[Array], Any]:
        if not callable(model):
            found = [getattr(model, name) for name in self._methods if hasattr(model, name)]
            if not found:
                kind = type(model).__name__
                raise TypeError(f"model must be callable or have a predict method, but is a {kind}")
            model = found[0]
        return lambda rows: self._in_order(model, _answer(model, self._as_fitted(model, rows)))

    @property
    def _methods(self) -> tuple[str, ...]:
        """The methods of an estimator that may answer, best first."""
        if self.has_threshold:  # predict would apply a threshold of its own
            return "predict_proba", "decision_function", "predict"
        if self.only_classes:
            return "predict", "predict_proba"
        return "predict_proba", "predict"

    def _as_fitted(self, call: Any, rows: Array) -> Any:
        """An estimator that was fitted on named columns gets them."""
        own = _names(call, "feature_names_in_")
        if len(own) != len(self.inputs):
            return rows
        order = binding(self.inputs, own, "inputs", self.place)
        return import_module("pandas").DataFrame(rows[:, order] if order else rows, columns=own)

    def _in_order(self, call: Any, answer: Any) -> Any:
        """Columns that have names are matched by them. A classifier's labels become text."""
        columns, classes = tuple(map(str, getattr(answer, "columns", ()))), _names(call, "classes_")
        if classes and call.__name__ == "predict":
            return np.asarray(answer).astype(str) if self.only_classes else answer
        order = binding(columns, self.outputs, "outputs", self.place)
        if np.ndim(answer) == 2 and np.shape(answer)[1] == len(classes or columns):
            named = classes or (columns if columns[:1] != ("0",) else ())  # pandas numbers unnamed columns
            order = order or binding(named, self.classes, "classes", self.place)
        return np.asarray(answer)[:, order] if order else answer


def _names(call: Any, attribute: str) -> tuple[str, ...]:
    """From the estimator whose method this is."""
    return tuple(map(str, getattr(getattr(call, "__self__", None), attribute, ())))


def _answer(call: Any, rows: Any) -> Any:
    """A PyTorch module gets a tensor of its own type, and runs as it does once deployed."""
    torch = sys.modules.get("torch")
    if torch and isinstance(call, torch.nn.Module):
        weight = next(call.parameters(), torch.zeros(()))
        modes = {module: module.training for module in call.modules()}
        try:
            with torch.no_grad():
                answer = call.eval()(torch.as_tensor(rows).to(weight))
        finally:
            for module, training in modes.items():
                module.training = training
    else:
        answer = call(rows)
    return answer.detach().cpu() if torch and isinstance(answer, torch.Tensor) else answer
