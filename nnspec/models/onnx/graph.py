"""The walk over a graph's nodes, from its one input to its outputs."""

from collections import Counter
from collections.abc import Callable
from math import prod
from typing import Any

import numpy as np

from nnspec.engine.network import Network
from nnspec.formats.limits import MAX_INPUTS, MAX_LAYERS, weights_limit
from nnspec.formats.refusal import Refused
from nnspec.models.chain import Signal
from nnspec.models.model_file import choose
from nnspec.models.onnx import activation_operators, arithmetic, labels, shapes
from nnspec.models.onnx.graph_values import DAMAGED, RUNTIME, Sizes, Value, Verdicts
from nnspec.models.onnx.patterns import JOINS, MAX_PATTERN_NODES, joined
from nnspec.models.onnx.proto import Tensors
from nnspec.words import listed, quoted

MAX_NODES = 10 * MAX_LAYERS
# Stands for any number of examples. It is a prime above MAX_INPUTS, so no other size divides it.
_ANY_ROWS = 1_000_003

_OPERATORS = arithmetic.OPERATORS | activation_operators.OPERATORS | shapes.OPERATORS | labels.OPERATORS
_STANDARD = ("", "ai.onnx")


def read_graph(
    model: Any,
    outputs: list[str],
    tensors: Tensors,
    file_size: int,
) -> tuple[Network, tuple[str, ...]]:
    graph = model.graph
    if len(graph.node) > MAX_NODES:
        raise Refused(f"a model may have {MAX_NODES:,} nodes; this one has {len(graph.node):,}")
    opset = max((entry.version for entry in model.opset_import if entry.domain in _STANDARD), default=0)
    operators = _OPERATORS | (activation_operators.BEFORE_OPSET_13 if opset < 13 else {})
    numbered = _needed(graph, outputs)
    nodes = list(numbered.values())
    uses = Counter([*outputs, *(name for node in nodes for name in node.input)])
    values: dict[str, Value] = {tensor.name: tensors.read(tensor) for tensor in graph.initializer}
    max_weights = weights_limit(file_size + tensors.external_size, tensors.files.max_weights)
    values |= _input(graph, values, max_weights)
    for position, (number, node) in enumerate(numbered.items()):
        title = f"node {quoted(str(node.name)) if node.name else number} ({str(node.op_type)[:60]})"
        recent = nodes[max(0, position - MAX_PATTERN_NODES) : position + 1]
        try:
            if any(name in values for name in node.output):
                raise ValueError("each value has a name of its own")
            results = _run(recent, operators, values, tensors)
        except Refused as error:
            # A refusal is handed on as a value, since a later node may show it to be part of a pattern.
            results = [Refused(f"{title} {error}. {RUNTIME}")] * len(node.output)
        except (ValueError, TypeError, LookupError, ArithmeticError, AttributeError):
            raise Refused(f"{title} does not fit its inputs, so {DAMAGED}") from None
        values |= {name: result for name, result in zip(node.output, results, strict=False) if name}
        for name in filter(None, recent[0].input if position >= MAX_PATTERN_NODES else ()):
            uses[name] -= 1
            if not uses[name]:  # free each copy of the weights once no pattern can need it
                values.pop(name, None)
    if not all(name in values for name in outputs):
        raise Refused(f"no node computes one of its outputs, so {DAMAGED}")
    return _network({name: values[name] for name in outputs})


def _needed(graph: Any, outputs: list[str]) -> dict[int, Any]:
    """The nodes that lead to these outputs, by their number in the file."""
    needed, nodes = set(outputs), {}
    for number, node in reversed(list(enumerate(graph.node, 1))):
        if needed.intersection(filter(None, node.output)):
            needed.update(node.input)
            nodes[number] = node
    return dict(reversed(nodes.items()))


def _run(
    recent: list[Any], operators: dict[str, Callable[..., Value]], values: dict[str, Value], tensors: Tensors
) -> list[Value]:
    """The outputs of the last of the recent nodes."""
    node = recent[-1]
    name = node.op_type if node.domain in _STANDARD else f"{node.domain}.{node.op_type}"
    inputs = [values[name] if name else None for name in node.input]
    if name in JOINS and sum(isinstance(value, Signal | Refused) for value in inputs) > 1:
        return [joined(recent, values)]
    if refusal := next((value for value in inputs if isinstance(value, Refused)), None):
        return [refusal] * len(node.output)
    if name not in operators:
        raise Refused("is not supported; nnspec reads dense layers and their activations")
    code = operators[name].__code__
    honoured = code.co_varnames[code.co_argcount :][: code.co_kwonlyargcount]
    for attribute in node.attribute:
        if attribute.name not in honoured:
            raise Refused(f"has the attribute {quoted(str(attribute.name))}, which nnspec does not honour")
    attributes = {attribute.name: _attribute(attribute, tensors) for attribute in node.attribute}
    result = operators[name](*inputs, **attributes)
    results = result if isinstance(result, list) else [result]
    # Dropout's second output is only its mask. BatchNormalization has more in training mode alone.
    if any(node.output[len(results) :]) and name != "Dropout":
        raise Refused("has several outputs; export the model for inference, after model.eval()")
    return results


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


def _input(graph: Any, constants: dict[str, Value], max_weights: int) -> dict[str, Signal]:
    inputs = [value for value in graph.input if value.name not in constants]
    if len(inputs) != 1:
        names = listed(quoted(str(value.name)) for value in inputs) or "none"
        lost = any("/normalization" in str(value.name) for value in inputs[1:])
        remedy = "The export lost a Normalization layer's numbers; name the .keras file" if lost else RUNTIME
        raise Refused(f"a model needs one input, but this one has {names}. {remedy}")
    shape = [max(0, axis.dim_value) for axis in inputs[0].type.tensor_type.shape.dim] or [0, 0]
    if len(shape) <= 2 and not shape[-1]:
        shape[-1] = _first_layer_inputs(graph, constants)
    width = prod(shape[1:] or shape)
    if not 0 < width <= MAX_INPUTS:
        rule = f"its input needs a fixed size of 1 to {MAX_INPUTS:,} numbers for each example"
        raise Refused(f"{rule}; export it with only the first axis dynamic")
    return {inputs[0].name: Signal((shape[0] or _ANY_ROWS, *shape[1:]), width, max_weights)}


def _first_layer_inputs(graph: Any, constants: dict[str, Value]) -> int:
    for node in graph.node:
        if node.op_type in ("Gemm", "MatMul"):
            shape = getattr(constants.get(node.input[1]) if len(node.input) > 1 else None, "shape", ())
            flipped = any(attribute.name == "transB" and attribute.i for attribute in node.attribute)
            return int(shape[flipped]) if len(shape) == 2 else 0
    return 0


def _network(outputs: dict[str, Value]) -> tuple[Network, tuple[str, ...]]:
    """All outputs must be views of one last layer: its values, the winner, or the scores by label."""
    scores: list[Signal] = []
    winners: list[Signal] = []
    classes = set()
    for name, value in outputs.items():
        if isinstance(value, Refused):
            others = [other for other in outputs if isinstance(outputs[other], Signal | Verdicts)]
            raise Refused(f"{value}, or {choose(others)}") if others else value
        if isinstance(value, Sizes):
            raise Refused(f"its output {quoted(str(name))} is a shape; {choose(outputs)}")
        if isinstance(value, Verdicts):
            (winners if value.form in ("index", "label") else scores).append(value.source)
            classes.add(value.classes)
        elif isinstance(value, Signal):
            scores.append(value)
    if not scores + winners:  # scikit-learn's list of labels, for one, is a constant
        raise Refused("no output depends on its input; export it again, or choose another output")
    first = (scores + winners)[0]
    try:
        layers = first.finished()
        same = all(other.layers is first.layers and other.pending is first.pending for other in scores)
        same = same and all(_same_winner(other, first) for other in winners)
    except Refused as error:
        raise Refused(f"its last step {error}. {RUNTIME}") from None
    if not same or len(classes - {()}) > 1:
        raise Refused(f"it has several different outputs; {choose(outputs)}")
    return Network(layers), max(classes, default=())


def _same_winner(winner: Signal, scores: Signal) -> bool:
    """The winner may be chosen from the sums, before the activation that gives the scores."""
    if winner.width != scores.width:
        winner = labels.one_unit(winner) or winner
    (*before, last), (*others, other) = winner.finished(), scores.finished()
    same_sums = before == others and np.array_equal(last.theta, other.theta)
    return same_sums and np.array_equal(last.scaling or (), other.scaling or ()) and labels.rises(other)
