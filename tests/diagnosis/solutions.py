"""Solutions, written out from a convention and a mistake. They share no code with the checker."""

from typing import NamedTuple

TEMPLATE = """\
import math
import numpy as np

random = np.random.default_rng(1)
G1, G2 = random.normal(size=(5, 4)), random.normal(size=(4, 6))

def sigmoid(z):
    return {sigmoid}

def front(a):
    return np.hstack([np.ones((len(a), 1)), a])

def back(a):
    return np.hstack([a, np.ones((len(a), 1))])

def predict({parameters}):
    {unpack}
    {before}
    a1 = {a1}
    z2 = {z2}
    a2 = {a2}
    z3 = {z3}
    h = {h}
    p = {p}
    {after}
    return {result}
"""
RIGHT = {
    "sigmoid": "1 / (1 + np.exp(-z))",
    "before": "",
    "a1": "front(X)",
    "z2": "a1 @ T1.T",
    "a2": "front(sigmoid(z2))",
    "z3": "a2 @ T2.T",
    "h": "sigmoid(z3)",
    "p": "np.argmax(h, axis=1)",
    "after": "",
}
PARAMETERS = {
    "Theta1, Theta2, X": "T1, T2 = Theta1, Theta2",
    "X, theta_1, theta_2": "T1, T2 = theta_1, theta_2",
    "w2, w1, data": "T1, T2, X = w1, w2, data",
    "X, w_out, w_hidden, verbose=False": "T1, T2 = w_hidden, w_out",
    "a, b, c": "T1, T2, X = a, b, c",
    "输入, 甲, 乙": "X, T1, T2 = 输入, 甲, 乙",
    "Theta1, Theta2, X, num_labels": "T1, T2 = Theta1, Theta2",
    "Theta1, Theta2, X, m": "T1, T2 = Theta1, Theta2; assert m == len(X)",
    "X, *, T1, T2": "",
}
# What is returned, and words of the report for it.
RESULTS = {
    "p + 1": "labels counted from 1.",
    "p": "labels counted from 0",
    "(p + 1.0).reshape(-1, 1)": "labels counted from 1.",
    "np.reshape(p + 1, (1, -1))": "labels counted from 1.",
    "np.ravel(p).tolist()": "labels counted from 0",
    "(p + 1) % 10": "10 written as 0",
    "h": "the outputs",
    "h.T": "the outputs",
    "h.astype(np.float32)": "the outputs",
    "a1, z2, a2, z3, h": "the outputs",
    "p + 1, h": "the outputs",
    "{'hidden': a2, 'output': h}": "the outputs",
    "np.mean(p + 1 == y)": "accuracy against labels counted from 1",
    "round(100 * np.mean(p == y.ravel()), 1)": "accuracy against labels counted from 0",
}
MISTAKES = [
    ("no_bias", {"z3": "a2[:, 1:] @ T2[:, 1:].T"}),
    ("no_bias", {"z2": "a1[:, 1:] @ T1[:, 1:].T", "z3": "a2[:, 1:] @ T2[:, 1:].T"}),
    ("no_bias", {"a2": "sigmoid(z2)"}),
    ("bias_last", {"a2": "back(sigmoid(z2))"}),
    ("bias_last", {"z2": "back(a1[:, 1:]) @ T1.T", "a2": "back(sigmoid(z2))"}),
    ("bias_through_sigmoid", {"a2": "sigmoid(front(z2))"}),
    ("no_sigmoid", {"a2": "front(z2)"}),
    ("no_sigmoid", {"sigmoid": "z"}),
    ("sigmoid_sign", {"sigmoid": "1 / (1 + np.exp(z))"}),
    ("sigmoid_formula", {"sigmoid": "1 / (1 - np.exp(-z))"}),
    ("sigmoid_twice", {"a2": "front(sigmoid(sigmoid(z2)))"}),
    ("other_activation", {"a2": "front(np.tanh(z2))"}),
    ("transposed", {"z2": "a1 @ T1"}),
    ("transposed", {"z2": "a1 @ T1", "z3": "a2 @ T2"}),
    ("swapped", {"before": "T1, T2 = T2, T1"}),
    ("star", {"z2": "a1 * T1.T", "z3": "a2 * T2.T", "after": "p = np.asarray(p).ravel()"}),
    ("fixed_rows", {"a2": "np.hstack([np.ones((5000, 1)), sigmoid(z2)])"}),
    ("fixed_size", {"z3": "a2 @ T2.reshape(10, 26).T"}),
    ("global_weights", {"z2": "a1 @ G1.T", "z3": "a2 @ G2.T"}),
    ("global_weights", {"z3": "a2 @ G2.T"}),
    ("changed", {"after": "T1[:, 0] = 0"}),
    ("changed", {"after": "X *= 2"}),
    ("overflow", {"sigmoid": "np.exp(z) / (1 + np.exp(z))"}),
    ("overflow", {"sigmoid": "1 / (1 + np.vectorize(math.exp)(-z))"}),
    ("whole_numbers", {"z2": "(a1 @ T1.T).astype(X.dtype)"}),
    ("one_row", {"a2": "front(np.squeeze(sigmoid(z2)))"}),
    ("unfinished", {"before": "raise NotImplementedError"}),
    ("no_return", {"before": "return"}),
    # Nothing in the catalogue fits these, so nothing may be named.
    (None, {"z2": "1.02 * a1 @ T1.T"}),
    (None, {"a2": "front(sigmoid(z2).round(1))"}),
    (None, {"a2": "back(z2)"}),
    (None, {"z2": "(a1 @ T1.T).clip(-3, 3)"}),
    (None, {"z2": "np.where(a1 @ T1.T > 100, -1, a1 @ T1.T)"}),
    (None, {"z3": "a2 @ undefined"}),
]


class Convention(NamedTuple):
    parameters: str = "Theta1, Theta2, X"
    result: str = "p + 1"
    ones: bool = False
    y: bool = False

    def source(self, **lines):
        has_y = self.y or "y" in self.result.replace("astype", "")
        first, comma, rest = self.parameters.partition(", ")
        parameters = f"{first}, y{comma}{rest}" if has_y else self.parameters
        lines = RIGHT | ({"a1": "X"} if self.ones else {}) | {"result": self.result} | lines
        return TEMPLATE.format(parameters=parameters, unpack=PARAMETERS[self.parameters], **lines)

    def function(self, **lines):
        return defined(self.source(**lines))


def defined(source):
    names = {}
    exec("import numpy as np\n" + source, names)
    return names["predict"]
