"""The walk over a graph's nodes, from its one input to its outputs."""

from collections import Counter
from collections.abc import Callable
from math import prod
from typing import Any

from nnspec.engine.network import Network
from nnspec.formats.arrays.stored import clipped, shape_or_empty
from nnspec.formats.limits import MAX_INPUTS, MAX_LAYERS, weights_limit
from nnspec.formats.refusal import Refused
from nnspec.models.model_file import FIXED_SIZE
from nnspec.models.onnx import activation_operators, arithmetic, labels, shapes
from nnspec.models.onnx.graph_values import (
    DAMAGED,
    RUNTIME,
    STANDARD_DOMAINS,
    Value,
    operator_of,
)
from nnspec.models.onnx.outputs import network_of
from nnspec.models.onnx.patterns import JOINS, MAX_PATTERN_NODES, joined
from nnspec.models.onnx.proto import Tensors
from nnspec.models.signals import Signal, honoured_settings
from nnspec.words import listed, quoted

MAX_NODES = 10 * MAX_LAYERS
# Stands for any number of examples. It is a prime above MAX_INPUTS, so no other size divides it.
_ANY_ROWS = 1_000_003

Operators = dict[str, Callable[..., Value]]


def read_graph(
    model: Any,
    outputs: list[str],
    tensors: Tensors,
    file_size: int,
) -> tuple[Network, tuple[str, ...]]:
    """The network, and the names of its classes if the graph has them."""
    graph = model.graph
    if len(graph.node) > MAX_NODES:
        raise Refused(f"a model may have {MAX_NODES:,} nodes; this one has {len(graph.node):,}")
    values: dict[str, Value] = {tensor.name: tensors.read(tensor) for tensor in graph.initializer}
    max_weights = weights_limit(file_size + tensors.external_size, tensors.files.max_weights)
    values |= _input(graph, values, max_weights)
    _walk(model, outputs, values, tensors)
    if not all(name in values for name in outputs):
        raise Refused(f"no node computes one of its outputs, so {DAMAGED}")
    return network_of({name: values[name] for name in outputs})


def _walk(model: Any, outputs: list[str], values: dict[str, Value], tensors: Tensors) -> None:
    """Runs the nodes that the outputs need, and adds what each computes to `values`."""
    operators = _operators(model)
    numbered = _needed(model.graph, outputs)
    uses_left = Counter(outputs)
    for node in numbered.values():
        uses_left.update(node.input)

    recent: list[Any] = []  # the nodes that a pattern may be made of
    for number, node in numbered.items():
        recent.append(node)
        try:
            if any(name in values for name in node.output):
                raise ValueError("each value has a name of its own")
            results = _run(recent, operators, values, tensors)
        except Refused as error:
            # It is handed on as a value, since a later node may show it to be part of a pattern.
            refusal = Refused(f"{_title(node, number)} {error}. {RUNTIME}")
            results = [refusal] * len(node.output)
        except (ValueError, TypeError, LookupError, ArithmeticError, AttributeError):
            raise Refused(f"{_title(node, number)} does not fit its inputs, so {DAMAGED}") from None
        for name, result in zip(node.output, results, strict=False):
            if name:  # an output that is not wanted has no name
                values[name] = result
        if len(recent) > MAX_PATTERN_NODES:
            _free_inputs(recent.pop(0), uses_left, values)


def _free_inputs(node: Any, uses_left: Counter[str], values: dict[str, Value]) -> None:
    """Each value may hold a copy of the weights, so it is dropped once no pattern can need it."""
    for name in node.input:
        uses_left[name] -= 1
        if name and not uses_left[name]:
            values.pop(name, None)


def _title(node: Any, number: int) -> str:
    name = quoted(str(node.name)) if node.name else number
    return f"node {name} ({clipped(str(node.op_type))})"


def _operators(model: Any) -> Operators:
    """The operators that are read, with the meaning that they have in this model's opset."""
    operators = arithmetic.OPERATORS | activation_operators.OPERATORS
    operators |= shapes.OPERATORS | labels.OPERATORS
    versions = [entry.version for entry in model.opset_import if entry.domain in STANDARD_DOMAINS]
    if max(versions, default=0) < 13:
        operators |= activation_operators.BEFORE_OPSET_13
    return operators


def _needed(graph: Any, outputs: list[str]) -> dict[int, Any]:
    """The nodes that lead to these outputs, by their number in the file."""
    needed = set(outputs)
    nodes = {}
    for number, node in reversed(list(enumerate(graph.node, 1))):
        if needed.intersection(filter(None, node.output)):
            needed.update(node.input)
            nodes[number] = node
    return dict(reversed(nodes.items()))


def _run(
    recent: list[Any], operators: Operators, values: dict[str, Value], tensors: Tensors
) -> list[Value]:
    """The outputs of the last of the recent nodes."""
    node = recent[-1]
    operator = operator_of(node)
    inputs = [values[name] if name else None for name in node.input]
    computed = [value for value in inputs if isinstance(value, Signal | Refused)]
    if operator in JOINS and len(computed) > 1:
        return [joined(recent, values)]
    for value in computed:
        if isinstance(value, Refused):
            return [value] * len(node.output)
    if operator not in operators:
        raise Refused("is not supported; nnspec reads dense layers and their activations")

    step = operators[operator]
    for attribute in node.attribute:
        if attribute.name not in honoured_settings(step):
            name = quoted(str(attribute.name))
            raise Refused(f"has the attribute {name}, which nnspec does not honour")
    attributes = {attribute.name: _attribute(attribute, tensors) for attribute in node.attribute}
    result = step(*inputs, **attributes)
    results = result if isinstance(result, list) else [result]
    # Dropout's second output is only its mask. BatchNormalization has more only in training mode.
    further_outputs = node.output[len(results) :]
    if any(further_outputs) and operator != "Dropout":
        raise Refused("has several outputs; export the model for inference, after model.eval()")
    return results


def _attribute(attribute: Any, tensors: Tensors) -> Any:
    match attribute.type:
        case attribute.FLOAT:
            return attribute.f
        case attribute.INT:
            return attribute.i
        case attribute.STRING:
            return attribute.s.decode("utf-8")
        case attribute.TENSOR:
            return tensors.read(attribute.t)
        case attribute.FLOATS:
            return tuple(attribute.floats)
        case attribute.INTS:
            return tuple(attribute.ints)
        case attribute.STRINGS:
            return tuple(text.decode("utf-8") for text in attribute.strings)
    raise ValueError("no operator that is read has an attribute of this type")


def _input(graph: Any, constants: dict[str, Value], max_weights: int) -> dict[str, Signal]:
    inputs = [value for value in graph.input if value.name not in constants]
    if len(inputs) != 1:
        names = listed(quoted(str(value.name)) for value in inputs) or "none"
        remedy = RUNTIME
        if any("/normalization" in str(value.name) for value in inputs[1:]):
            remedy = "The export lost a Normalization layer's numbers; name the .keras file"
        raise Refused(f"a model needs one input, but this one has {names}. {remedy}")

    # A size of 0 is one that the file leaves open.
    shape = [max(0, axis.dim_value) for axis in inputs[0].type.tensor_type.shape.dim]
    if not shape:
        shape = [0, 0]
    if len(shape) <= 2 and shape[-1] == 0:
        shape[-1] = _first_layer_inputs(graph, constants)
    width = prod(shape[1:]) if len(shape) > 1 else shape[0]  # a lone axis is one example
    if not 0 < width <= MAX_INPUTS:
        raise Refused(f"its input needs {FIXED_SIZE}; export it with only the first axis dynamic")
    rows = shape[0] or _ANY_ROWS
    return {inputs[0].name: Signal((rows, *shape[1:]), width, max_weights)}


def _first_layer_inputs(graph: Any, constants: dict[str, Value]) -> int:
    """How many numbers the first dense layer takes, or 0 if that cannot be told."""
    for node in graph.node:
        if node.op_type not in ("Gemm", "MatMul"):
            continue
        kernel = constants.get(node.input[1]) if len(node.input) > 1 else None
        shape = shape_or_empty(kernel)
        if len(shape) != 2:
            return 0
        is_transposed = any(each.name == "transB" and each.i for each in node.attribute)
        return shape[1] if is_transposed else shape[0]
    return 0
