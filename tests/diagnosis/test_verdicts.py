"""No right function is accused, no wrong one passes, and no mistake is misnamed."""

import random
import re
from itertools import product

import numpy as np
import pytest

from nnspec.diagnosis.diagnose import check_code
from tests.diagnosis.solutions import MISTAKES, PARAMETERS, RESULTS, Convention, defined

CONVENTIONS = [
    Convention(*choice) for choice in product(PARAMETERS, RESULTS, (False, True), (False, True))
]
USUAL_ELSEWHERE = ("no_bias", "bias_last", "other_activation", "transposed")
LOOP = """
def predict({parameters}):
    for theta in {matrices}:
        {x} = 1 / (1 + np.exp(-({sums})))
    return {x}
"""
ROWS, ONE_ROW = "theta[:, 0] + X @ theta[:, 1:].T", "theta @ np.insert({}, 0, 1)"


def loop(parameters="thetas, X", matrices="thetas", sums=ROWS, x="X"):
    return defined(LOOP.format(parameters=parameters, matrices=matrices, sums=sums, x=x))


@pytest.mark.parametrize("result", RESULTS)
def test_a_right_function_passes_and_its_convention_is_stated(result):
    for convention in random.Random(result).sample(
        [c for c in CONVENTIONS if c.result == result], 3
    ):
        diagnosis = check_code(convention.function())
        assert diagnosis, convention
        assert RESULTS[result] in repr(diagnosis)
        assert ("must already start with" in repr(diagnosis)) == convention.ones
        assert ("cannot show a missing sigmoid" in repr(diagnosis)) == (
            RESULTS[result] != "the outputs"
        )


@pytest.mark.parametrize(("name", "lines"), MISTAKES)
def test_a_mistake_is_named_under_any_convention(name, lines):
    for convention in [Convention(), *random.Random(str(lines)).sample(CONVENTIONS, 1)]:
        diagnosis = check_code(convention.function(**lines))
        may_be_another_course = name in USUAL_ELSEWHERE and "heta" not in convention.parameters
        expected = (2, ()) if name is None or may_be_another_course else (1, (name,))
        # One bias for every output changes no label, just like no bias at all.
        named = tuple(each for each in diagnosis.mistakes if each != "one_bias_for_all")
        assert (diagnosis.status, named) == expected, convention


@pytest.mark.parametrize(
    "function",
    [
        loop(),
        loop("X, weights", "weights"),
        loop("X, *thetas"),
        loop("W1, W2, W3, X", "W1, W2, W3"),
        loop("thetas, x", sums=ONE_ROW.format("x"), x="x"),
        loop("thetas, x", sums="theta @ np.vstack([[1], x])", x="x"),
        Convention().function(sigmoid="0.5 + 0.5 * np.tanh(z / 2)"),
        Convention().function(
            sigmoid="np.where(z > 0, 1 / (1 + np.exp(-z)), np.exp(z) / (1 + np.exp(z)))"
        ),
        Convention(result="h").function(sigmoid="1 / (1 + np.exp(-np.clip(z, -30, 30)))"),
        Convention(result="h").function(before="T1, T2 = np.float32(T1), np.float32(T2)"),
        Convention().function(h="z3"),  # labels cannot show it, and the report says so
        Convention(result="np.eye(len(T2))[p]").function(),
        Convention(result="f'{100 * np.mean(p == y):.1f}%'").function(),
    ],
)
def test_other_right_functions(function):
    assert check_code(function)


@pytest.mark.parametrize(
    ("function", "mistakes"),
    [
        (Convention(result="h").function(h="z3"), {"no_sigmoid"}),
        (Convention(result="p, h").function(h="z3"), {"no_sigmoid"}),
        (Convention(result="p + 2").function(), {"off_by_one"}),
        (Convention(result="p - 1").function(), {"off_by_one"}),
        (Convention().function(p="h.argmax(axis=0)"), {"wrong_axis"}),
        (Convention(result="p, h").function(p="h.argmax(axis=0)"), {"wrong_axis"}),
        (Convention().function(before="X = np.atleast_2d(X)", p="h.argmax()"), {"no_axis"}),
        (Convention().function(p="h.max(axis=1)"), {"max"}),
        (Convention().function(p="h.argmin(axis=1)"), {"argmin", "sigmoid_sign"}),
        (
            Convention(result="np.mean(p == y)").function(p="h.argmin(axis=1)"),
            {"argmin", "sigmoid_sign"},
        ),
        (
            Convention().function(a2="back(sigmoid(z2))", p="h.argmax(axis=0)"),
            {"bias_last", "wrong_axis"},
        ),
        (Convention().function(a1="front(X.T)"), {"transposed_x"}),
        (Convention().function(p="np.zeros(len(X))"), {"constant"}),
        (Convention().function(p="h[:, :10].argmax(axis=1)"), set()),
        (Convention(result="y").function(), set()),
        (Convention(result="1.0", y=True).function(), set()),
        (Convention(result="h * np.nan").function(), {"constant"}),
        (Convention(result="[]").function(), {"constant"}),
        (Convention(result="'done'").function(), set()),
        (Convention(result="np.where(p == 0, 10, p)").function(), set()),
        (loop(matrices="thetas[0], thetas[1]"), {"depth"}),
        (loop(matrices="[thetas.pop(0) for _ in list(thetas)]"), {"changed"}),
        (loop(sums=ONE_ROW.format("X")), {"only_one_row"}),
    ],
)
def test_other_mistakes(function, mistakes):
    diagnosis = check_code(function)
    assert (diagnosis.status, set(diagnosis.mistakes)) == (1 if mistakes else 2, mistakes)


def test_star_is_right_only_for_a_student_who_uses_np_matrix():
    function = Convention(result="a1, z2, a2, z3, h").function(z2="a1 * T1.T", z3="a2 * T2.T")
    assert check_code(function).mistakes == ("star",)
    with pytest.warns(PendingDeprecationWarning):
        function.__globals__["data"] = np.matrix([[1.0]])
    assert check_code(function)
    assert "must be `np.matrix`" in repr(check_code(function))


@pytest.mark.parametrize(
    ("result", "mistakes"),
    [
        ("p + 1", ()),
        ("p + 1, h", ()),
        ("np.mean(p + 1 == y)", ()),
        ("p", ("numbering",)),
        ("(p + 1) % 10", ("numbering",)),
        ("np.mean(p == y)", ("numbering",)),
        ("h", ("labels_wanted",)),
    ],
)
def test_labels_from_1_can_be_demanded(result, mistakes):
    diagnosis = check_code(Convention(result=result).function(), labels_from=1)
    assert (bool(diagnosis), diagnosis.mistakes) == (not mistakes, mistakes)


@pytest.mark.parametrize("result", ["p + 1", "p", "h"])
@pytest.mark.parametrize("lines", [{"a2": "sigmoid(front(z2))"}, {"a2": "back(z2)"}])
def test_the_example_is_small_and_really_fails(result, lines):
    convention = Convention(result=result)
    text = repr(check_code(convention.function(**lines)))
    arguments = [
        np.array(eval(value), float) for value in re.findall(r"^  (?:Theta\d|X) = (.*)", text, re.M)
    ]
    right, wrong = convention.function()(*arguments), convention.function(**lines)(*arguments)
    assert sum(argument.size for argument in arguments) <= 17
    assert not np.allclose(right, wrong)
    assert np.allclose(eval(re.search("Got: `(.*)`", text)[1]), wrong, rtol=1e-4)
    assert any(
        np.allclose(eval(value), right, rtol=1e-4) for value in re.findall("Expected.*`(.*)`", text)
    )
    sums = re.findall(r"= g\((.*)\) = g\((.*)\) = (.*)", text)
    assert len(sums) >= 4
    for terms, z, a in sums:
        assert eval(terms.replace("·", "*")) == pytest.approx(float(z), abs=1e-3)
        assert 1 / (1 + np.exp(-float(z))) == pytest.approx(float(a), abs=1e-4)
