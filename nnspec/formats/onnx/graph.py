"""The walk over a graph's nodes, from its one input to its outputs."""

from collections import Counter
from collections.abc import Callable
from math import prod
from typing import Any

from nnspec.engine.network import Network
from nnspec.formats.limits import MAX_INPUTS, MAX_LAYERS
from nnspec.formats.onnx import arithmetic, labels, shapes
from nnspec.formats.onnx.proto import Tensors
from nnspec.formats.onnx.values import BRANCH, DAMAGED, Refused, Signal, Sizes, Value, Verdicts
from nnspec.words import listed, quoted

MAX_NODES = 5 * MAX_LAYERS
# Stands for any number of examples. It is a prime above MAX_INPUTS, so no other size divides it.
_ANY_ROWS = 1_000_003

_OPERATORS = arithmetic.OPERATORS | shapes.OPERATORS | labels.OPERATORS
_STANDARD = ("", "ai.onnx")
_REMEDIES = {
    "LogSoftmax": "export the model without it, or with Softmax: the same class wins",
    "Binarizer": "for several labels at once, name the arrays under 'layers'",
    "LinearClassifier": "save coef_ and intercept_ as arrays, and name them under 'layers'",
    "LinearRegressor": "save coef_ and intercept_ as arrays, and name them under 'layers'",
}
_DENSE = "nnspec reads dense layers with sigmoid, tanh, relu, softmax or step"


def read_graph(model: Any, tensors: Tensors) -> tuple[Network, tuple[str, ...]]:
    graph = model.graph
    if len(graph.node) > MAX_NODES:
        raise Refused(f"a model may have {MAX_NODES:,} nodes; this one has {len(graph.node):,}")
    opset = max((entry.version for entry in model.opset_import if entry.domain in _STANDARD), default=0)
    steps = [(node, _operator(node, position, opset)) for position, node in enumerate(graph.node)]
    values: dict[str, Value] = {tensor.name: tensors.read(tensor) for tensor in graph.initializer}
    values |= _input(graph, values)
    uses = Counter(name for node in graph.node for name in node.input)
    uses.update(output.name for output in graph.output)
    makers = {}
    for position, (node, operator) in enumerate(steps):
        title = _title(node, position)
        try:
            value = _run(node, operator, values, tensors)
            if isinstance(value, Signal | Verdicts) and not uses[node.output[0]]:
                raise Refused(f"leads to no output; {BRANCH}")
        except Refused as error:
            raise Refused(f"{title} {error}") from None
        except (ValueError, TypeError, LookupError, OverflowError, AttributeError):
            raise Refused(f"{title} does not fit its inputs, so {DAMAGED}") from None
        values[node.output[0]], makers[node.output[0]] = value, title
        for name in filter(None, node.input):  # free each copy of the weights after its last use
            uses[name] -= 1
            if not uses[name]:
                del values[name]
    if any(output.name not in makers for output in graph.output):
        raise Refused(f"no node computes one of its outputs, so {DAMAGED}")
    return _network({makers[output.name]: values[output.name] for output in graph.output})


def _title(node: Any, position: int) -> str:
    return f"node {quoted(str(node.name)) if node.name else position + 1} ({str(node.op_type)[:60]})"


def _operator(node: Any, position: int, opset: int) -> Callable[..., Value]:
    name = node.op_type if node.domain in _STANDARD else f"{node.domain}.{node.op_type}"
    if name not in _OPERATORS:
        raise Refused(f"{_title(node, position)} is not supported; {_REMEDIES.get(node.op_type, _DENSE)}")
    return arithmetic.flattening_softmax if name == "Softmax" and opset < 13 else _OPERATORS[name]


def _run(node: Any, operator: Callable[..., Value], values: dict[str, Value], tensors: Tensors) -> Value:
    code = operator.__code__
    honoured = code.co_varnames[code.co_argcount :][: code.co_kwonlyargcount]
    for attribute in node.attribute:
        if attribute.name not in honoured:
            raise Refused(f"has the attribute {quoted(str(attribute.name))}, which nnspec does not honour")
    # Dropout's second output is only its mask. BatchNormalization has more in training mode alone.
    if any(node.output[1:]) and node.op_type != "Dropout":
        raise Refused("has several outputs; export the model for inference, after model.eval()")
    if not node.output[0] or node.output[0] in values:
        raise ValueError("each value has a name of its own")
    attributes = {attribute.name: _attribute(attribute, tensors) for attribute in node.attribute}
    return operator(*(values[name] if name else None for name in node.input), **attributes)


def _attribute(attribute: Any, tensors: Tensors) -> Any:
    readers: dict[int, Callable[[], Any]] = {
        attribute.FLOAT: lambda: attribute.f,
        attribute.INT: lambda: attribute.i,
        attribute.STRING: lambda: attribute.s.decode("utf-8"),
        attribute.TENSOR: lambda: tensors.read(attribute.t),
        attribute.FLOATS: lambda: tuple(attribute.floats),
        attribute.INTS: lambda: tuple(attribute.ints),
        attribute.STRINGS: lambda: tuple(text.decode("utf-8") for text in attribute.strings),
    }
    return readers[attribute.type]()


def _input(graph: Any, constants: dict[str, Value]) -> dict[str, Signal]:
    inputs = [value for value in graph.input if value.name not in constants]
    if len(inputs) != 1:
        names = listed(quoted(str(value.name)) for value in inputs) or "none"
        raise Refused(f"a model needs one input, but this one has {names}; export it with one, rows × inputs")
    shape = [max(0, axis.dim_value) for axis in inputs[0].type.tensor_type.shape.dim] or [0, 0]
    if len(shape) <= 2 and not shape[-1]:
        shape[-1] = _first_layer_inputs(graph, constants)
    width = prod(shape[1:] or shape)
    if not 0 < width <= MAX_INPUTS:
        rule = f"its input needs a fixed size of 1 to {MAX_INPUTS:,} numbers for each example"
        raise Refused(f"{rule}; export it with only the first axis dynamic")
    return {inputs[0].name: Signal((shape[0] or _ANY_ROWS, *shape[1:]), width)}


def _first_layer_inputs(graph: Any, constants: dict[str, Value]) -> int:
    for node in graph.node:
        if node.op_type in ("Gemm", "MatMul"):
            shape = getattr(constants.get(node.input[1]) if len(node.input) > 1 else None, "shape", ())
            flipped = any(attribute.name == "transB" and attribute.i for attribute in node.attribute)
            return int(shape[flipped]) if len(shape) == 2 else 0
    return 0


def _network(outputs: dict[str, Value]) -> tuple[Network, tuple[str, ...]]:
    """All outputs must be views of one last layer: its values, the winner, or the scores by label."""
    first: Signal | None = None
    classes: tuple[str, ...] = ()
    for maker, value in outputs.items():
        source = value.source if isinstance(value, Verdicts) else value
        if isinstance(value, Sizes):
            raise Refused(f"{maker} gives a shape as an output; export the model without it")
        if not isinstance(source, Signal):
            continue  # a constant, such as scikit-learn's list of labels
        first, named = first or source, value.classes if isinstance(value, Verdicts) else ()
        same = source.layers is first.layers and source.pending is first.pending
        if not same or (named and classes and named != classes):
            raise Refused(f"{maker} gives a second, different output; {BRANCH}")
        classes, last = classes or named, maker
    if first is None:
        raise Refused(f"no output depends on its input, so {DAMAGED}")
    try:
        return Network(first.finished()), classes
    except Refused as error:
        raise Refused(f"{last} {error}") from None
