"""Her own call, in the conventions of several courses."""

from functools import partial
from itertools import pairwise
from threading import Thread

import numpy as np
import pytest

from nnspec.diagnosis.diagnose import check_code

HELPERS = """
import numpy as np
def sigmoid(z): return 1 / (1 + np.exp(-z))
def relu(z): return np.maximum(z, 0)
def softmax(z, axis=-1): return np.exp(z) / np.exp(z).sum(axis=axis, keepdims=True)
def front(a): return np.insert(a, 0, 1, axis=1)
def back(a): return np.c_[a, np.ones(len(a))]
def o(*shape): return np.ones(shape)
"""
COLUMNS = """
def f(X, p):
    Z1 = {Z1}
    A1 = {A1}
    Z2 = {Z2}
    A2 = {A2}
    cache = dict(Z1=Z1, A1=A1, Z2=Z2, A2=A2)
    return {result}
call = o(2, 3), dict(W2=o(3, 4), b2=o(3, 1), W1=o(4, 2), b1=o(4, 1))
"""
METHOD = """
class Net:
    def __init__(self):
        self.sizes = [3, 3, 3, 3, 3, 3]
        self.weights = [o(3, 3) for _ in range(5)]
        self.biases = [o(3, 1) for _ in range(5)]
    def f(self, a):
        for w, b in zip(self.weights, self.biases):
            a = sigmoid({z})
        return a
f, call = Net().f, [{a}]
"""
NOTES = """
def f(Theta1, Theta2, X):
    a2 = front(sigmoid(front(X) @ Theta1.T))
    z3 = {z3}
    return {h}
call = o(25, 401), o(10, 26), o(100, 400)
"""
NEURONS = """
class Neuron:
    def __init__(self, inputs):
        self.weights, self.bias = o(inputs), 0
layers = [[Neuron(2), Neuron(2), Neuron(2)], [Neuron(3)]]
def f(layers, a):
    for layer in layers:
        a = [relu({z}) for unit in layer]
    return a[0]
call = layers, [1, 2]
"""
LABELLED_ROW = """
def f(network, a):
    for layer in network:
        a = [sigmoid(u['w'][-1] + np.dot(u['w'][:-1], a[: len(u['w']) - 1])) for u in layer]
    return a
call = [[dict(w=[1, 2, 3]), dict(w=[1, 2, 3])], [dict(w=[1, 2, 3])]], [1, 0, {label}]
"""
STORING = """
class Layer:
    def __init__(self):
        self.w, self.b, self.rate = o(2), 0, 0.1
        self.rows, self.out = o(3, 2), o(1)
    def f(self, x):
        {line}
f, call = Layer().f, [o(2)]
f(*call)
"""
DEEP = """
def f(X, weights, biases):
    for w, b in zip(weights, biases):
        X = np.tanh(X @ w + b)
    return X
call = o(5, 4), [o(4, 4) for _ in range(12)], [o(4) for _ in range(12)]
"""
THETAS = "\ncall = o(5, 4), o(3, 6), o(7, 3)"


def columns(**lines):
    right = {
        "Z1": "p['W1'] @ X + p['b1']",
        "A1": "np.tanh(Z1)",
        "Z2": "p['W2'] @ A1 + p['b2']",
        "A2": "sigmoid(Z2)",
        "result": "A2, cache",
    }
    return COLUMNS.format(**right | lines)


def defined(source):
    names = {}
    exec(HELPERS + source, names)
    return names


def check(source, **options):
    names = defined(source)
    return check_code(names["f"], *names["call"], **options)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (columns(), "a 2-4-3 network, tanh then sigmoid, with examples in columns"),
        (columns(), "Those were not checked"),
        (columns(A1="relu(Z1)", A2="softmax(Z2, 0)"), "relu then softmax"),
        (columns(result="A2.argmax(axis=0)"), "labels counted from 0"),
        (columns(result="A2 > 0.5"), "tanh then a threshold"),
        (columns(result="A2.argmax(axis=0), A2.max(axis=0)"), "`result[0]` holds labels"),
        ("def f(a, W, b, g): return g(a @ W + b)\ncall = o(2), o(2, 3), o(3), sigmoid", "sigmoid"),
        (
            "def f(X, y, W):\n    print(np.mean((X @ W > 0) == y))\n    return X @ W > 0\n"
            "call = o(300, 2), o(300), o(2)",
            "a threshold",
        ),
        (columns(result="p.update(cache)"), "`p['A2']` holds the outputs"),
        ("def f(x, w):\n    global a\n    a = relu(x @ w)\ncall = o(2), o(2, 3)", "`a` holds"),
        (STORING.format(line="self.out = sigmoid(x @ self.w[:, None] + self.b)"), "`self.out`"),
        (STORING.format(line="self.out[:] = sigmoid(x @ self.w + self.b)"), "2-1 network"),
        (STORING.format(line="self.out = float(sigmoid(x @ self.w + self.b))"), "2-1 network"),
        (NEURONS.format(z="unit.weights @ a + unit.bias"), "2-3-1 network, relu then relu"),
        (LABELLED_ROW.format(label=None), "last item of `a` is not used"),
        (LABELLED_ROW.format(label=1), "2-2-1 network, sigmoid then sigmoid"),
        (
            "def f(x, W1, b1, W2, b2): return relu(x @ W1 + b1) @ W2 + b2\n"
            "call = o(3), o(3, 2), o(2), o(2, 4), o(4)",
            "3-2-4 network, relu then linear",
        ),
        (DEEP, "a column for each unit"),
        (columns(Z1="p['W1'] @ (X / 255.0) + p['b1']"), "divides `X` by 255"),
        (METHOD.format(z="w @ a + b", a="o(3, 1)"), "3-3-3-3-3-3 network"),
        (
            "def f(x, w, b): return x.reshape(len(x), -1) @ w + b, (x, w, b)\n"
            "call = o(2, 4, 5), o(20, 3), o(3)",
            "a 20-3 network, linear, with examples in rows",
        ),
        (
            "def f(a, W, b, g): return g(a @ W + b)\n"
            "call = np.array([1, 2]), np.eye(2, dtype=int), [0, 0], np.tanh",
            "2-2 network, tanh, for one example",
        ),
        (
            "def f(w, b, X): return sigmoid(w.T @ X + b) > 0.5\ncall = o(2, 1), 0, o(2, 3)",
            "separate, in `b`",
        ),
        (
            "U, V = o(3, 4), o(4, 1)\ndef f(x): return sigmoid(sigmoid(x @ U) @ V)\n"
            "call = [o(5, 3)]",
            "adds no biases",
        ),
        (
            "def f(w1, w2, X): return back(relu(back(X) @ w1.T)) @ w2.T" + THETAS,
            "last weight is its bias",
        ),
        (
            "def f(T1, T2, X): return front(sigmoid(X @ T1.T)) @ T2.T\n"
            "call = o(5, 4), o(3, 6), o(7, 4)",
            "`X` must already hold",
        ),
        (
            "def f(flat, X, y, hidden):\n"
            "    T1 = flat[:20].reshape(hidden, -1, order='F')\n"
            "    T2 = flat[20:].reshape(-1, hidden + 1, order='F')\n"
            "    h = sigmoid(front(sigmoid(front(X) @ T1.T)) @ T2.T)\n"
            "    print(h[range(len(y)), y])\n"
            "    return h\n"
            "call = o(38), o(7, 3), np.zeros(7, int), 5",
            "unrolled column by column",
        ),
    ],
)
def test_right_says_what_it_computes(source, words):
    diagnosis = check(source)
    assert diagnosis, diagnosis
    assert words in repr(diagnosis)


@pytest.mark.parametrize(
    ("source", "mistake"),
    [
        (columns(Z2="p['W2'] @ A1"), "no_bias"),
        (columns(Z1="p['W1'] @ X", result="A2.argmax(axis=0)"), "no_bias"),
        (columns(Z2="p['W2'] @ A1 - p['b2']"), "bias_sign"),
        (columns(Z2="p['W2'] @ Z1 + p['b2']"), "no_activation"),
        (columns(A2="sigmoid(-Z2)"), "sigmoid_sign"),
        (columns(A2="softmax(Z2, None)"), "softmax_over_batch"),
        (columns(A2="softmax(Z2, 1)"), "softmax_wrong_axis"),
        (columns(result="A2.argmax(axis=0) + 2"), "off_by_one"),
        (columns(result="None"), "no_return"),
        (STORING.format(line="z = x @ self.w"), "no_return"),
        (NEURONS.format(z="unit.weights @ a - unit.bias"), "bias_sign"),
        (
            "X = o(3, 2)\n" + STORING.format(line="return sigmoid(X @ self.w + self.b)"),
            "global_weights",
        ),
        (columns(Z1="p['W1'] @ (X / 255) - p['b1']"), "bias_sign"),
        (columns(result="np.zeros(3)"), "constant"),
        (columns(Z1="W1 @ X + p['b1']") + "W1 = call[1]['W1']", "global_weights"),
        (columns(Z1="p['W1'] @ X + p['b1'] * o(4, 3)"), "fixed_rows"),
        (
            "def f(a, W, b, g): return a @ W + b\ncall = o(2), o(2, 3), o(3), relu",
            "activation_unused",
        ),
        (NOTES.format(z3="a2 @ Theta2.reshape(10, 26).T", h="sigmoid(z3)"), "fixed_size"),
        (METHOD.format(z="w @ (a + b)", a="o(3, 1)"), "bias_before_product"),
        (METHOD.format(z="w @ a + b", a="o(3)"), "bias_broadcast"),
        (
            "def f(Theta1, Theta2, X): return back(sigmoid(back(X) @ Theta1.T)) @ Theta2.T"
            + THETAS,
            "bias_last",
        ),
        (
            "def f(w1, w2, X): return front(sigmoid(front(X) @ w1.T)) @ w2.T - w2[:, 0]" + THETAS,
            "no_bias",
        ),
    ],
)
def test_wrong_names_the_mistake(source, mistake):
    diagnosis = check(source)
    assert (diagnosis.status, diagnosis.mistakes) == (1, (mistake,)), diagnosis


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        (columns(result="np.sum(A2**2)"), "one number, such as a cost"),
        (columns(result="A2, A2 @ A1.T"), "a cost or a gradient"),
        (NOTES.format(z3="a2 @ Theta2.T", h="z3"), "may be on purpose"),
        (columns(result="print(A2)"), "returns no numbers"),
        (columns(result="A1"), "had no effect"),
        (columns(Z2="p['W2'] @ A1 + p['b1'][:3]"), "`p['b2']` had no effect"),
        (STORING.format(line="return sigmoid(self.rows @ self.w + self.b)"), "`x` had no effect"),
        (columns(result="A1, cache"), "first result is not the output layer"),
        (columns(A1="np.tanh(Z1) * (np.random.rand(*Z1.shape) > 0.5)"), "dropout"),
        (columns(A1="np.tanh(1.02 * Z1)"), "No usual network"),
        (columns(A1="np.tanh(1.1 * Z1)", result="A2.argmax(axis=0)"), "usual network"),
        ("def f(x1, x2): return int(x1 + x2 > 1.5)\ncall = 0, 1", "For a gate"),
        ("def f(x): return sigmoid(x @ o(2, 2))\ncall = [o(2)]", "Pass both"),
        ("def f(x, w): import absent\ncall = o(2), o(2)", "missing here"),
        ("def f(x, w): return x @ w\ncall = [o(2)]", "do not fit"),
    ],
)
def test_cannot_tell_gives_the_reason(source, reason):
    diagnosis = check(source)
    assert diagnosis.status == 2, diagnosis
    assert reason in repr(diagnosis)


@pytest.mark.parametrize(("widths", "rows"), [((3, 2, 4, 3, 4), 4), ((5, 4, 5, 2, 2), 1)])
def test_labels_that_hardly_vary_are_no_evidence(widths, rows):
    def f(x, weights, biases):
        for w, b in zip(weights, biases, strict=True):
            x = 1 / (1 + np.exp(-(x @ w + b)))
        return x.argmax(axis=1)

    weights = [np.ones(shape) for shape in pairwise(widths)]
    biases = [np.ones(units) for units in widths[1:]]
    assert check_code(f, np.ones((rows, widths[0])), weights, biases).status != 1


def test_the_right_answer_to_her_own_call_is_shown():
    source = "def f(x, w, b): return sigmoid(-(x @ w + b))\ncall = o(100, 2), o(2), 0"
    expected, got = repr(check(source)).split("Expected")[1].split("Got")
    assert "0.8808" in expected  # 1 / (1 + exp(-2))
    assert "0.1192" in got


def test_her_own_call_that_raises_is_wrong():
    diagnosis = check(columns(Z1="p['W1'] * X"))
    assert diagnosis.status == 1
    assert "could not be broadcast" in repr(diagnosis)


def test_activations_can_be_demanded():
    assert check(columns(), activations=["tanh", "sigmoid"])
    assert check(columns(result="A2.argmax(axis=0)"), activations=["tanh", "softmax"])
    assert check(columns(A1="Z1"), activations=["linear", "sigmoid"])
    assert check(columns(), activations=["relu", "sigmoid"]).mistakes == ("other_activation",)
    assert check(columns(A1="np.sin(Z1)"), activations=["tanh", "sigmoid"]).status == 1
    with pytest.raises(ValueError, match="did you mean 'tanh'"):
        check(columns(), activations=["tahn"])


def test_keywords_and_partial_calls():
    names = defined("def f(x, w, b, g): return g(w @ x + b)")
    layer = partial(names["f"], w=np.ones((3, 2)), b=np.zeros(3))
    assert check_code(layer, np.ones(2), g=np.tanh)


def test_nothing_of_hers_is_changed():
    source = "W = o(2, 3)\ndef f(x, p):\n    p['seen'] = x\n    x *= 2\n    return x @ W"
    names = defined(source)
    weights, x, p = names["W"], np.ones(2), {}
    check_code(names["f"], x, p)
    assert names["W"] is weights
    assert (weights.tolist(), x.tolist(), p) == ([[1] * 3] * 2, [1, 1], {})


@pytest.mark.parametrize("language", ["zh", "ko"])
def test_the_report_is_translated(language):
    assert "network" not in repr(check(columns(), language=language))


@pytest.mark.parametrize(
    ("start", "end"),
    [
        ("", "f(*call)"),
        ("", "if __name__ == '__main__':\n    import absent\n    f(*call)"),
        ("", "def main():\n    while True:\n        f(*call)\nmain()"),
        ("%matplotlib inline\n!pip list\n", "input('Go on?')\nf(*call)\nopen('late.txt', 'w')"),
        ("get_ipython().system('ls')\n", "1 / 0\nf(*call)"),
        (
            "import matplotlib.pyplot as plt\n",
            "def main():\n    figure, axes = plt.subplots()\n    plt.show()\n    f(*call)\nmain()",
        ),
        ("def f(): pass\nf()\n", "f(*call)"),
    ],
)
def test_the_command_takes_the_first_call_in_the_file(write, cli, start, end):
    path = write(start + HELPERS + columns() + end, "mine.py")
    run = cli("check-code", "mine.py:f")
    assert run.status == 0, run
    assert "2-4-3 network" in run.out
    assert not path.with_name("late.txt").exists()


@pytest.mark.parametrize("name", ["", ":forward", ":Net.forward", ":net.forward"])
def test_a_method_in_a_file(write, cli, name):
    source = METHOD.format(z="w @ a + b", a="o(3, 1)").replace("def f(", "def forward(")
    write(HELPERS + source.replace("Net().f,", "0,") + "net = Net()\nnet.forward(*call)", "n.py")
    assert cli("check-code", f"n.py{name}").status == 0


def test_her_results_are_not_overwritten(write, cli):
    results = write("kept", "results.txt")
    end = "with open('results.txt', 'w') as file:\n    print(f(*call), file=file)"
    write(HELPERS + columns() + end, "mine.py")
    assert cli("check-code", "mine.py:f").status == 0
    assert results.read_text() == "kept"


def test_only_her_code_is_kept_from_writing(write):
    log = write("old", "log.txt")
    kept = []

    def forward(x, w):
        keep_open()
        writer = Thread(target=log.write_text, args=["from another thread"])
        writer.start()
        writer.join()
        return x @ w

    keep_open = partial(lambda found: found.append(open), kept)  # as `import tarfile` does
    assert check_code(forward, np.ones(2), np.ones((2, 3)))
    assert log.read_text() == "from another thread"
    with kept[0](log, "w") as file:
        file.write("afterwards")
    assert log.read_text() == "afterwards"


@pytest.mark.parametrize(
    ("name", "others"),
    [
        ("model_forward", "def linear_forward(a, w): return w @ a"),
        ("forward_prop", "def linear_forward(a, w): return w @ a\ndef get_predictions(a): pass"),
        ("my_sequential", "def linear_forward(a, w): return w @ a\ndef forward_test(): pass"),
    ],
)
def test_the_default_is_the_outermost_forward_pass(write, cli, name, others):
    source = columns(Z1="linear_forward(X, p['W1']) + p['b1']").replace("def f(", f"def {name}(")
    write(f"{HELPERS}{others}\nlinear_forward(o(2), o(2)){source}{name}(*call)", "mine.py")
    assert f"`{name}` is right" in cli("check-code", "mine.py").out


def test_the_first_call_decides_between_classes(write, cli):
    source = METHOD.format(z="w @ a + b", a="o(3, 1)").replace("def f(", "def forward(")
    other = "class Relu:\n    def forward(self, z): return relu(z)"
    write(HELPERS + other + source.replace("Net().f,", "0,") + "Net().forward(*call)", "n.py")
    assert cli("check-code", "n.py").status == 0


def test_the_current_folder_has_her_modules_and_data(write, cli):
    write(HELPERS, "ex2/helpers.py")
    write("3", "data/rows.txt")
    end = "rows = int(open('data/rows.txt').read())\nf(o(2, rows), call[1])"
    write("from ex2.helpers import *\n" + columns() + end, "ex3/mine.py")
    assert cli("check-code", "ex3/mine.py:f").status == 0
