"""A network's weights and sizes, and what it computes for an input.

As in the notes, the inputs are layer 1, and theta j leads from layer j to layer j + 1.
"""

import numpy as np

from nnspec.claims.model import BadAnswer
from nnspec.engine.activations import Array
from nnspec.engine.network import Network, Trace
from nnspec.present.numbers import zero_if_only_rounding
from nnspec.site.values.value_syntax import SIZES, ValueRequest, fault, position_of
from nnspec.site.values.value_text import MAX_NUMBERS, Count, Matrix, Sum, Value, Vector
from nnspec.spec import NO_NETWORK, Spec
from nnspec.words import count, listed, quoted


def network_value(request: ValueRequest, spec: Spec) -> Value:
    if request.quantity in SIZES:
        return Count(_size(request, spec))
    if request.quantity == "theta":
        return _theta(request, spec)
    if request.quantity == "sum":
        return _sum(request, spec)
    if request.quantity == "output":
        return _output(request, spec)
    return _z_or_a(request, spec)


def _size(request: ValueRequest, spec: Spec) -> int:
    request.allow_names(1 if request.quantity in ("units", "weights") else 0)
    match request.quantity:
        case "inputs":
            return len(spec.inputs)
        case "outputs":
            return len(spec.outputs)
        case "layers":
            return len(_network(spec).sizes)
        case "units":
            sizes = _network(spec).sizes
            return sizes[_layer(request, "layer", first=1, last=len(sizes)) - 1]
    sizes = tuple(layer.theta.size for layer in _network(spec).layers)
    if request.names:
        return sizes[_layer(request, "matrix", first=1, last=len(sizes)) - 1]
    return sum(sizes)


def _theta(request: ValueRequest, spec: Spec) -> Value:
    request.allow_names(3)
    layers = _network(spec).layers
    j = _layer(request, "matrix", first=1, last=len(layers))
    theta = layers[j - 1].theta
    if len(request.names) == 1:
        _check_size(theta)
        return Matrix(theta.tolist())
    row = theta[position_of(request.names[1], _unit_names(spec, j + 1), "row")]
    if len(request.names) == 2:
        return _all_of(row)
    column = request.names[2]
    if column.lower() in ("0", "bias"):
        return float(row[0])
    return float(row[1 + position_of(column, _unit_names(spec, j), "column")])


def _output(request: ValueRequest, spec: Spec) -> Value:
    request.allow_names(1)
    trace = _trace(request, spec)
    outputs = _on_paper(trace.a[-1], trace.a_error[-1])
    if not request.names:
        return _all_of(outputs)
    return float(outputs[position_of(request.names[0], _output_names(spec), "output")])


def _z_or_a(request: ValueRequest, spec: Spec) -> Value:
    request.allow_names(2)
    j = _layer(request, "layer", first=2, last=len(_network(spec).sizes))
    trace = _trace(request, spec)
    if request.quantity == "z":
        values = _on_paper(trace.z[j - 2], trace.z_error[j - 2])
    else:
        values = _on_paper(trace.a[j - 2], trace.a_error[j - 2])
    if len(request.names) == 1:
        return _all_of(values)
    return float(values[position_of(request.names[1], _unit_names(spec, j), "unit")])


def _sum(request: ValueRequest, spec: Spec) -> Sum:
    request.allow_names(2)
    network = _network(spec)
    j = _layer(request, "layer", first=2, last=len(network.sizes))
    layer = network.layers[j - 2]
    if layer.scaling:
        raise fault(f"layer {j} standardizes what it is given, which a sum cannot show; ask for z")
    if len(request.names) == 2:
        unit = position_of(request.names[1], _unit_names(spec, j), "unit")
    elif layer.units == 1:
        unit = 0
    else:
        raise fault(f"layer {j} has {layer.units} sums; name a unit, as in 'sum {j} 1'")
    _check_size(layer.theta[unit])

    sources = None
    if request.input is not None:
        trace = _trace(request, spec)
        below = trace.x[0] if j == 2 else _on_paper(trace.a[j - 3], trace.a_error[j - 3])
        sources = below.tolist()
    return Sum(layer.theta[unit].tolist(), j - 1, sources)


def _network(spec: Spec) -> Network:
    if not isinstance(spec.model, Network):
        raise fault("a model that a runtime runs shows no weights; ask for an output or a score")
    return spec.model


def _layer(request: ValueRequest, what: str, first: int, last: int) -> int:
    """The number after the quantity."""
    numbers = [str(j) for j in range(first, last + 1)]
    remedy = f"choose from {listed(numbers)}, as in '{request.quantity} {last}'"
    if what == "layer":
        remedy += " (the inputs are layer 1)"
    if not request.names:
        raise fault(f"{request.quantity} needs the number of a {what}; {remedy}")
    if request.names[0] not in numbers:
        raise fault(
            f"there is no {request.quantity} of {what} {quoted(request.names[0])}; {remedy}"
        )
    return int(request.names[0])


def _unit_names(spec: Spec, layer: int) -> tuple[str, ...]:
    """A unit that has no name gets an empty one."""
    sizes = spec.network.sizes
    if layer == 1:
        return spec.inputs
    if layer < len(sizes):
        return spec.units[layer - 2] or ("",) * sizes[layer - 1]
    return _output_names(spec)


def _output_names(spec: Spec) -> tuple[str, ...]:
    has_unit_per_class = len(spec.classes) == len(spec.outputs)
    return spec.classes if has_unit_per_class else spec.outputs


@np.errstate(all="ignore")
def _trace(request: ValueRequest, spec: Spec) -> Trace:
    given = request.input or []
    if len(given) != len(spec.inputs):
        needed = f"{count(len(spec.inputs), 'value')} ({listed(spec.inputs)})"
        raise fault(f"the input needs {needed}, but has {len(given)}; write it in ( ), with commas")
    if spec.model is None:
        raise fault(NO_NETWORK)
    try:
        trace = spec.model.trace(given)
    except BadAnswer as error:
        raise fault(str(error)) from None
    if not trace.finite[0]:
        raise fault("the network overflows here; use a smaller input")
    for _ in trace.work_out(np.array([0])):
        pass  # exact arithmetic decides a half: 0.7 · 0.15 is 0.105, and not a little less
    return trace


def _on_paper(values: Array, errors: Array) -> Array:
    """The one row of a trace."""
    return np.array(list(map(zero_if_only_rounding, values[0], errors[0])))


def _all_of(values: Array) -> float | Vector:
    """A layer of one unit gives a plain number."""
    _check_size(values)
    if len(values) == 1:
        return float(values[0])
    return Vector(values.tolist())


def _check_size(numbers: Array) -> None:
    if numbers.size > MAX_NUMBERS:
        cause = f"this has {numbers.size:,} numbers, and the most is {MAX_NUMBERS}"
        raise fault(f"{cause}; name one of them, or use a fence")
