"""A student with a pencil: a forward pass in plain Python, which rounds as she goes."""

import math
from decimal import ROUND_HALF_UP, Decimal


def spec_text(sizes, activations, has_classes=False):
    text = f"title: By hand\ninputs: {sizes[0]}\nlayers:\n"
    for inputs, units, g in zip(sizes, sizes[1:], activations, strict=False):
        text += f"  - theta: {[[1] * (1 + inputs)] * units}\n    activation: {g}\n"
    if has_classes:
        text += f"classes: {[f'c{i}' for i in range(max(2, sizes[-1]))]}\n"
    outputs = [99] * sizes[-1]
    return text + f"fails: it is blank\ncases: [{{input: {[0] * sizes[0]}, output: {outputs}}}]\n"


def keep(value):
    return value


def to_places(places):
    """Rounds halves away from 0, as at school."""
    step = Decimal(10) ** -places
    return lambda value: float(Decimal(f"{value:.12f}").quantize(step, ROUND_HALF_UP))


def activate(g, z, inner=keep):
    """`inner` rounds what she reads off a calculator or a table inside the formula."""

    def exp(value):
        return inner(math.exp(value))

    def gelu_gate(v):
        return inner((1 + math.tanh(math.sqrt(2 / math.pi) * (v + 0.044715 * v**3))) / 2)

    formulas = {
        "linear": lambda v: v,
        "relu": lambda v: max(v, 0),
        "leaky_relu(0.01)": lambda v: max(v, 0.01 * v),
        "clip(-1..1)": lambda v: min(max(v, -1), 1),
        "step": lambda v: float(v >= 0),
        "sigmoid": lambda v: 1 / (1 + exp(-v)),
        "tanh": lambda v: (exp(v) - exp(-v)) / (exp(v) + exp(-v)),
        "softplus": lambda v: math.log(1 + exp(v)),
        "elu(2)": lambda v: v if v >= 0 else 2 * (exp(v) - 1),
        "selu": lambda v: 1.050700987 * v if v >= 0 else 1.758099341 * (exp(v) - 1),
        "silu": lambda v: v / (1 + exp(-v)),
        "gelu": lambda v: v * inner((1 + math.erf(v / math.sqrt(2))) / 2),
        "gelu_tanh": lambda v: v * gelu_gate(v),
        "softmax": lambda v: exp(v) / sum(map(exp, z)),
        "log_softmax": lambda v: v - inner(math.log(sum(map(exp, z)))),
    }
    return [formulas[g](value) for value in z]


def work_out(x, thetas, activations, rounded=keep, inner=keep, bias=1, sign=1):
    """z and a of each layer. `bias=0` and `sign=-1` are mistakes, which she makes in every one."""
    passed, a = [], x
    for theta, g in zip(thetas, activations, strict=True):
        z = []
        for b, *weights in theta:
            products = [inner(w * value) for w, value in zip(weights, a, strict=True)]
            z.append(rounded(bias * b + sum(products)))
        a = [rounded(value) for value in activate(g, [sign * value for value in z], inner)]
        passed.append((z, a))
    return passed
