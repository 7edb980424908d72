import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.pipeline import make_pipeline

import nnspec

AND = "inputs: 2\ncases: [{input: [1, 1], output: 1}]\nlogic: x1 and x2\n"
LAYERS = "layers: [theta: [-30, 20, 20]]\n"
PETS = "inputs: 1\nclasses: [dog, cat, ant]\ndata: [{file: pets.csv, class: kind}]\n"


def gate(x, bias=-30):
    return 1 / (1 + np.exp(-bias - 20 * x.sum(axis=1)))


def verdicts(results):
    return {result.claim.id: result.verdict for result in results}


@pytest.mark.parametrize(
    "model",
    [
        gate,
        lambda x: gate(x)[:, None],
        lambda x: gate(x.astype("f")),
        lambda x: gate(x).squeeze().tolist(),
    ],
)
@pytest.mark.parametrize("layers", ["", LAYERS])
def test_a_right_function_passes(write, layers, model):
    results = nnspec.load(write(AND + layers)).check(model=model)
    assert results
    assert ("agreement" in verdicts(results)) == bool(layers)


def test_a_function_gets_the_same_evidence_as_its_network(write):
    wrong = nnspec.load(write(AND + "layers: [theta: [-10, 20, 20]]")).check()[1]
    found = nnspec.load(write(AND)).check(model=lambda x: gate(x, -10))[1]
    assert (found.verdict, found.wrong, found.total) == ("refuted", 2, 4)
    assert [row.input.tolist() for row in found.rows] == [row.input.tolist() for row in wrong.rows]


def test_a_function_that_meets_the_claims_must_still_agree(write):
    spec = AND + LAYERS
    *claims, agreement = nnspec.load(write(spec)).check(model=lambda x: gate(x, -29.9))
    assert all(claims)
    assert agreement.verdict == "refuted"
    assert agreement.rows[0].got[0] == pytest.approx(gate(agreement.rows[0].input[None], -29.9)[0])
    assert nnspec.load(write(spec + "tolerance: 0.03")).check(model=lambda x: gate(x, -29.9))


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (lambda x: np.hstack([x, x]), "returned shape"),
        (lambda x: x.sum(axis=1) * np.nan, "must be finite"),
        (lambda x: None, "returned None"),
        (lambda x: ["yes"] * len(x), "return numbers"),
        (lambda x: x[:, 5], "IndexError"),
        (lambda x: exit(0), "SystemExit"),
    ],
)
def test_a_bad_answer_fails_even_a_claim_that_is_marked_fails(write, model, message):
    for mark in ("", "fails: on purpose\n"):
        results = nnspec.load(write(mark + AND)).check(model=model)
        assert all(result.failed and message in " ".join(result.notes) for result in results)


def test_a_function_may_change_its_argument(write):
    def model(x):
        outputs = gate(x)
        x[:] = 9
        return outputs

    assert nnspec.load(write(AND + LAYERS)).check(model=model)


def test_hidden_units_and_ranges_are_skipped_and_never_passed(write):
    spec = """
        inputs: 2
        layers: [{theta: [-30, 20, 20], units: [h]}, {theta: [0, 1], activation: linear}]
        cases: [{name: both, input: [1, 1], output: 1, units: {h: 1}}]
        logic: {h: x1 and x2}
        ranges:
          - {name: low, input: [0..0.2, 0..1], output: false}
          - {name: high, input: [0..1, 0..1], output: false}
    """
    assert verdicts(nnspec.load(write(spec)).check(model=gate)) == {
        "case[both]": "holds",
        "case[both]-hidden": "skipped",
        "logic[h]": "skipped",
        "range[low]": "skipped",
        "range[high]": "refuted",
        "agreement": "holds",
    }


def test_a_run_that_checked_nothing_fails(write):
    results = nnspec.load(
        write("inputs: 2\nranges: [{input: [0..0.2, 0..1], output: false}]")
    ).check(model=gate)
    assert results[0].skipped
    assert not results


def test_an_estimators_classes_bind_by_name(write):
    write("x1,kind\n-9,ant\n0,cat\n9,dog\n", "pets.csv")
    estimator = LogisticRegression().fit([[-9], [0], [9]], ["ant", "cat", "dog"])
    spec = nnspec.load(write(PETS))
    for model in (estimator, estimator.predict, estimator.predict_proba):
        assert spec.check(model=model)
    assert "not a class" in spec.check(model=lambda x: np.arange(len(x)))[0].notes[0]


@pytest.mark.parametrize(
    ("model", "passes"),
    [
        (lambda x: np.where(x > 0, 0.9, 0.1), True),
        (lambda x: np.where(x > 0, [0.1, 0.9], [0.9, 0.1]), True),
        (lambda x: np.where(x > 0, 1, 2), True),
        (lambda x: np.where(x > 0, 2, 1), False),
        (lambda x: np.full(len(x), 0.5), False),
    ],
)
def test_two_classes_as_a_probability_two_columns_or_labels(write, model, passes):
    spec = nnspec.load(
        write("inputs: 1\nclasses: [2, 1]\ncases: [{input: -1, class: 2}, {input: 1, class: 1}]")
    )
    assert spec.check(model=model).passed is passes


def test_without_a_network_or_a_function_there_is_nothing_to_check(write):
    with pytest.raises(nnspec.SpecError, match="no network"):
        nnspec.load(write(AND)).check()


def test_one_parametrised_test_per_claim(pytester):
    ranges = "ranges: [{input: [0..0.2, 0..1], output: false}]\n"
    pytester.makefile(
        ".yaml", gate=AND + ranges, box="inputs: 2\n" + ranges, broken="inputs: 2\ncasse: 1"
    )
    pytester.makepyfile("""
        import pytest
        from nnspec import tests

        @pytest.fixture
        def model():
            return lambda x: x[:, 0]

        @pytest.mark.parametrize("test", tests("gate.yaml", "box.yaml", "broken.yaml"))
        def test_model(test, model):
            test(model)
    """)
    run = pytester.runpytest_subprocess("-rs")
    run.assert_outcomes(passed=1, failed=3, skipped=2)
    run.stdout.fnmatch_lines(
        ["*input x1=1 x2=0*", "*nothing was checked*", "*did you mean 'cases'*"]
    )


def test_labels_that_are_floats_are_not_read_as_probabilities(write):
    estimator = LogisticRegression().fit([[-1], [1]], [0.0, 1.0])
    spec = "inputs: 1\nclasses: [1, 0]\ncases: [{input: 5, class: %d}]"
    assert [bool(nnspec.load(write(spec % label)).check(model=estimator)) for label in (0, 1)] == [
        False,
        True,
    ]
    (result,) = nnspec.load(write(spec % 0)).check(model=lambda x: estimator.predict(x))
    assert "a label or a probability" in result.notes[0]


def test_named_columns_bind_by_name_both_ways(write):
    table = pd.DataFrame({"age": [1, 2, 4], "income": [5, 3, 9]})
    ages = make_pipeline(make_column_transformer(("passthrough", ["age"])), LinearRegression()).fit(
        table, table.age
    )
    assert nnspec.load(write("inputs: [income, age]\ncases: [{input: [7, 3], output: 3}]")).check(
        model=ages
    )
    spec = nnspec.load(write("inputs: [a, b]\nlogic: {first: a, second: b}"))
    assert not spec.check(model=lambda x: pd.DataFrame(x, columns=["second", "first"]))
    assert spec.check(model=lambda x: pd.DataFrame(x[:, ::-1], columns=["second", "first"]))


def test_a_fails_that_a_function_cannot_be_shown_to_keep_fails(write):
    spec = "fails: on purpose\n" + AND + "ranges: [{input: [0..0.2, 0..1], output: false}]"
    assert nnspec.load(write(spec)).check(model=gate)[0].failed


def test_agreement_looks_off_the_line_between_the_cases(write):
    cases = "cases: [{input: [0, 0], output: 0}, {input: [1, 1], output: 2}]"
    spec = nnspec.load(
        write(f"inputs: 2\nlayers: [{{theta: [0, 1, 1], activation: linear}}]\n{cases}")
    )
    assert [result.passed for result in spec.check(model=lambda x: 2 * x[:, 0])] == [
        True,
        True,
        False,
    ]


@pytest.mark.parametrize("model", [lambda x: 1 - 1 / (1 + np.exp(x.astype("f"))), lambda x: x > 0])
def test_small_probabilities_and_booleans_agree(write, model):
    cases = "cases: [{input: -11, class: a}, {input: -12, class: a}]"
    assert nnspec.load(
        write(f"inputs: 1\nclasses: [a, b]\nlayers: [theta: [0, 1]]\n{cases}")
    ).check(model=model)


TWO = """inputs: 1
classes: [low, high]
cases: [{input: 0.1, class: low}, {input: 0.4, class: high}]
"""


@pytest.mark.parametrize("model", [lambda x: x, lambda x: np.hstack([1 - x, x])])
def test_a_threshold_replaces_a_half(write, model):
    assert not nnspec.load(write(TWO)).check(model=model)
    assert nnspec.load(write(TWO + "threshold: 0.3")).check(model=model)
    assert not nnspec.load(write(TWO + "threshold: 0")).check(model=model)


def test_a_logit_asks_for_a_threshold(write):
    assert "threshold: 0" in nnspec.load(write(TWO)).check(model=lambda x: x - 0.2)[0].notes[0]
    assert nnspec.load(write(TWO + "threshold: 0")).check(model=lambda x: x - 0.2)


def test_a_threshold_is_not_put_to_one_of_two_logits(write):
    spec = nnspec.load(write(TWO + "threshold: 0"))
    results = spec.check(model=lambda x: np.hstack([x, x - 0.2]))
    assert all("do not sum to 1" in result.notes[0] for result in results)


def test_a_threshold_overrules_an_estimators_own(write):
    estimator = LogisticRegression().fit([[0], [1]], ["low", "high"])
    between = estimator.predict_proba([[0.25]])[0, 0]  # "high" sorts first
    assert not nnspec.load(write(TWO)).check(model=estimator)
    assert nnspec.load(write(f"{TWO}threshold: {between}")).check(model=estimator)


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        (AND, "divides two classes"),
        (PETS, "divides two classes"),
        (TWO + "layers: [theta: [0, 1]]\n", "for a function or 'runtime'"),
        (TWO + "exercise: true\n", "for a function or 'runtime'"),
    ],
)
def test_a_threshold_without_effect_is_refused(write, spec, cause):
    with pytest.raises(nnspec.SpecError, match=cause):
        nnspec.load(write(spec + "threshold: 0"))


def test_an_integer_means_the_same_whatever_the_other_rows_give(write):
    write("x1,y\n0,1\n1,2\n", "rows.csv")
    spec = "inputs: 1\nclasses: [1, 2]\ndata: [{file: rows.csv, class: y}]\n"
    (result,) = nnspec.load(write(spec)).check(model=lambda x: x.astype(int))
    assert "'0', which is not a class" in result.notes[0]
    assert nnspec.load(write(spec + "threshold: 0.5")).check(model=lambda x: x.astype(int))
    assert nnspec.load(write(TWO)).check(model=lambda x: (x > 0.2).astype(int))


@pytest.mark.parametrize(("slope", "status"), [(2, 0), (3, 1)])
def test_agreement_alone_is_a_test(write, cli, slope, status):
    spec = write("inputs: 1\nlayers: [{theta: [1, 2], activation: linear}]")
    write(f"def f(x): return 1 + {slope} * x", f"line{slope}.py")
    assert cli("check", spec, "--model", f"line{slope}.py:f").status == status
    assert [parameter.id for parameter in nnspec.tests(spec)] == ["spec-agreement"]
    assert cli("check", spec).status == 2
    without_network = write("inputs: 1\nclasses: [a, b]")
    assert "claims nothing" in cli("check", without_network, "--model", f"line{slope}.py:f").out
