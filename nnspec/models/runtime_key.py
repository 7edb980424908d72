"""The key `runtime`: a model that can only be run is judged like a function."""

from dataclasses import replace

from nnspec.engine.activations import Array
from nnspec.functions.function import Function
from nnspec.models.model_file import Runnable
from nnspec.reading.declared import Declared
from nnspec.reading.tree import Node


def as_function(runnable: Runnable) -> Function:
    sizes = (runnable.inputs, runnable.outputs)
    return Function(runnable, sizes, threshold=runnable.threshold)


def completed(declared: Declared, runtime: Node) -> Function:
    """The declared function, with the spec's `classes`, `threshold` and `standardize`."""
    function = declared.model
    assert isinstance(function, Function)
    threshold = function.threshold if declared.threshold is None else declared.threshold
    needs_threshold = len(declared.classes) == 2 and function.sizes[1] == 1
    if needs_threshold and threshold is None:
        cause = "the output comes from no sigmoid or softmax, so nothing says which class it means"
        remedy = "write threshold: 0 for a logit, or threshold: 0.5 for a probability"
        raise runtime.error(f"{cause}; {remedy}")

    def call(rows: Array) -> object:
        if declared.scaling is not None:
            rows = declared.scaling.apply(rows.T).T
        return function.call(rows)

    return replace(function, call=call, classes=declared.classes, threshold=threshold)
