"""`nnspec new`. The models are so small that their outputs are worked out here, with NumPy."""

import os
import re
import shlex
import shutil
from pathlib import Path

import numpy as np
import onnx
import pytest
import yaml

import nnspec
from tests.models.loading import FILES
from tests.models.onnx.graphs import Graph

# z = 0.1·income − 0.2·debt − 2, so the output rises with income and falls with debt.
WEIGHT, BIAS = [[0.1], [-0.2]], [-2.0]
LOANS = (
    "income,debt,decision\n"
    "91.37,10.21,yes\n61.43,5.77,yes\n31.59,21.83,no\n52.11,20.47,yes\n12.93,33.19,no\n8.61,2.39,no\n"
)
DRAFT = Path("specs/loan.yaml")


def save(*last, weight=WEIGHT, bias=BIAS, name="loan.onnx"):
    """A dense layer, and then these operators. nnspec cannot compute `Sinh` itself."""
    graph = Graph(shape=("rows", len(weight)))
    graph.node("Gemm", ..., np.array(weight, float), np.array(bias, float))
    for operator in last:
        graph.node(operator, ...)
    Path(name).parent.mkdir(exist_ok=True)
    onnx.save(graph.model(), name)


def keys_of(path=DRAFT):
    return yaml.load(path.read_text(encoding="utf-8"), yaml.BaseLoader)


def edit(old, new, path=DRAFT):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def table(header, *columns):
    return "\n".join([header, *(",".join(map(str, row)) for row in zip(*columns, strict=True))])


@pytest.fixture
def new(cli, write):
    save("Sigmoid")

    def run(rows=LOANS, target="decision", model="loan.onnx"):
        write(rows, "loans.csv")
        return cli("new", model, "loans.csv", "--target", target)

    return run


def test_a_draft_has_the_tables_names_and_todays_score(new):
    assert new().status == 0
    keys = keys_of()
    assert keys["inputs"] == ["income", "debt"]
    assert keys["classes"] == ["no", "yes"]
    assert keys["data"] == [{"file": "../loans.csv", "class": "decision", "accuracy": "0.83"}]
    assert nnspec.load(DRAFT).check()
    assert "not what is right" in DRAFT.read_text(encoding="utf-8")


def test_pinned_outputs_are_the_models_and_notice_a_change(new):
    new()
    cases = keys_of()["cases"]
    assert len(cases) == 3
    for case in cases:
        income, debt = map(float, case["input"])
        output = 1 / (1 + np.exp(2 - 0.1 * income + 0.2 * debt))
        assert abs(float(case["output"]) - output) < float(case["tolerance"]) / 10
    save("Sigmoid", bias=[-2.05])
    assert [result.passed for result in nnspec.load(DRAFT).check()] == [True, False, False, False]


def test_no_value_of_a_row_is_written(new):
    new()
    text = DRAFT.read_text(encoding="utf-8")
    assert not [cell for cell in re.findall(r"\d+\.\d+", LOANS) if cell in text]


@pytest.mark.parametrize("values", [2, 3, 8])
def test_a_pinned_input_is_no_row_even_where_nearly_all_are(new, values):
    rows = [(a, b) for a in range(values) for b in range(values)][: max(4, values**2 - 1)]
    assert new(table("a,b,y", *zip(*rows, strict=True), np.arange(len(rows)) % 2), "y").status == 0
    pinned = {tuple(map(float, case["input"])) for case in keys_of()["cases"]}
    assert pinned
    assert not pinned & set(rows)


def test_proved_trends_are_comments_that_pass_once_taken(new):
    new()
    assert "ranges" not in keys_of()
    edit("# ranges:\n# ", "ranges:\n")
    (entry,) = keys_of()["ranges"]
    assert entry == {
        "input": ["0..100", "0..40"],
        "of": "yes",
        "rises": ["income"],
        "falls": ["debt"],
    }
    assert nnspec.load(DRAFT).check()


def test_an_input_that_goes_both_ways_is_not_offered(new):
    graph = Graph()  # |income − 50| − debt
    graph.node("Gemm", ..., np.array([[1.0, -1, 0], [0, 0, 1]]), np.array([-50.0, 50, 0]))
    graph.node("Relu", ...)
    graph.node("MatMul", ..., np.array([[1.0], [1], [-1]]))
    onnx.save(graph.model(), "loan.onnx")
    new()
    assert "of: yes, falls: [debt]}" in DRAFT.read_text(encoding="utf-8")


@pytest.mark.parametrize("seed", range(8))
def test_errors_are_rounded_up_and_only_a_little(new, seed):
    rng = np.random.default_rng(seed)
    scale = 10.0 ** rng.integers(-6, 7)
    weight = (rng.normal(size=(2, 2)) * scale).astype("f4")
    save(weight=weight, bias=[0, 0])
    x = rng.normal(size=(30, 2)) * 10.0 ** rng.integers(-3, 4)
    errors = rng.normal(size=(30, 2)) * (x @ weight).std() / 10
    assert new(table("u,a,v,b", *np.c_[x @ weight + errors, x].T[[0, 2, 1, 3]]), "u,v").status == 0
    (entry,) = keys_of()["data"]
    for metric, true in [("mae", abs(errors).mean(0)), ("rmse", (errors**2).mean(0) ** 0.5)]:
        limits = np.array([float(entry[metric][name]) for name in ("y1", "y2")])
        assert (true < limits).all()
        assert (limits < 1.011 * true).all()


def test_a_rare_class_gets_a_limit_that_a_constant_fails(new):
    income = [90] * 4 + [1] * 996
    new(table("income,debt,decision", income, [0] * 1000, [1] * 5 + [0] * 995))
    assert keys_of()["data"][0]["accuracy"] == "0.999"


def test_a_graph_that_needs_the_runtime_leaves_room_for_float32(new):
    save("Sinh", "Sigmoid")
    assert new().status == 0
    keys = keys_of()
    assert keys["runtime"] == "onnxruntime"
    assert keys["data"][0]["accuracy"] == "0.66"  # 5 of 6, less one row
    assert "ranges" not in DRAFT.read_text(encoding="utf-8")


def test_a_threshold_is_left_to_the_user(new, cli):
    save("Sinh")
    assert "Finish 'threshold'" in new().out
    assert cli("check").status == 2
    edit("threshold: NUMBER", "threshold: 0")
    assert cli("check").status == 0


def test_a_state_dict_passes_only_once_forward_is_finished(new, cli):
    np.savez("loan.npz", **{"fc.weight": np.transpose(WEIGHT), "fc.bias": BIAS})
    drafted = new(model="loan.npz")
    assert keys_of()["forward"] == ["fc", "ACTIVATION"]
    assert "forward is not finished; replace each ACTIVATION" in cli("check").out
    edit("ACTIVATION]", "sigmoid]")
    assert cli("check").status == 0

    (again,) = re.findall(r"^  nnspec (.*)", drafted.out, re.MULTILINE)
    redrafted = cli(*shlex.split(again.replace(os.sep, "/")))
    assert redrafted.status == 0
    assert "A wrong 'forward' can score well too" in redrafted.out
    keys = keys_of(Path("specs/loan-2.yaml"))
    assert (keys["data"][0]["accuracy"], len(keys["cases"])) == ("0.83", 3)


def test_a_state_dict_whose_order_does_not_fit_still_gets_its_line(cli, write):
    run = cli("new", shutil.copy(FILES / "net.pt", "loan.pt"))
    assert "do not fit as listed" in run.out
    assert {"fc1", "out", "ACTIVATION"} < set(keys_of()["forward"])
    assert cli("check").status == 2


def test_a_missing_scaler_is_named_and_can_be_given_in_a_spec(new, write):
    save("Sigmoid", weight=[[1], [1]], bias=[0])  # yes, where a + b is above its mean
    rows = table("a,b,decision", [90, 80, 10, 20, 30], [70, 60, 30, 20, 40], [1, 1, 0, 0, 0])
    assert "scaler" in new(rows).out
    assert "scaler" in DRAFT.read_text(encoding="utf-8")
    DRAFT.unlink()

    np.savez("scaler.npz", mean=[50, 50])
    write("model: loan.onnx\nstandardize: {mean: {file: scaler.npz}, std: 20}", "loan.yaml")
    assert "scaler" not in new(rows, model="loan.yaml").out
    assert keys_of()["data"][0]["accuracy"] == "1"
    assert nnspec.load(DRAFT).check()


def test_labels_in_another_order_are_refused_until_their_order_is_given(new, write):
    rows = LOANS.replace("yes", "approve").replace("no", "refuse")
    run = new(rows)
    assert (run.status, DRAFT.exists()) == (2, False)
    assert "gets 1 of 6 rows right, but in another it gets 5" in run.err
    assert "classes: [refuse, approve]" in run.err

    write("model: loan.onnx\nclasses: [refuse, approve]", "loan.yaml")
    assert new(rows, model="loan.yaml").status == 0
    assert keys_of()["data"][0]["accuracy"] == "0.83"


def test_a_model_that_is_poor_in_either_order_is_not_refused(new):
    labels = ["no", "no", "yes", "yes", "yes", "no"]  # 2 right, or 4 in the other order
    run = new(table("income,debt,decision", [90, 91, 92, 1, 2, 3], [5] * 6, labels))
    assert run.status == 0
    assert "scaler" in run.out
    assert "and the classes too" in run.out


def test_a_draft_that_cannot_pass_says_so(new, write):
    write("model: loan.onnx\nclasses: [no, yes]", "loan.yaml")
    run = new("income,debt,decision\n90,1,no\n80,2,no", model="loan.yaml")
    assert (run.status, "does not pass" in run.out) == (1, True)


def test_an_array_may_hold_a_target_for_each_output(cli, write):
    weight = [[1.0, 2.0], [3.0, -1.0]]
    save(weight=weight, bias=[0, 0])
    x = np.arange(20.0).reshape(10, 2)
    np.savez("rows.npz", X=x, Y=x @ weight + [0.5, -2])
    assert cli("new", "loan.onnx", "rows.npz", "--target", "Y").status == 0
    assert keys_of()["data"][0]["mae"] == {"y1": "0.501", "y2": "2.01"}


def test_a_batch_norm_that_was_declared_last_does_not_stop_the_claims(new, cli):
    arrays = {
        "fc.weight": np.eye(2),
        "fc.bias": np.zeros(2),
        "out.weight": np.transpose(WEIGHT),
        "out.bias": BIAS,
        "bn.running_mean": np.zeros(2),
        "bn.running_var": np.ones(2),
    }
    np.savez("loan.npz", **arrays)
    new(model="loan.npz")
    assert "ignore" not in keys_of()
    assert cli("check").status == 2
    edit("fc, ACTIVATION, out, bn(0.00001), ACTIVATION", "fc, bn, relu, out")
    assert cli("check").status == 0


def test_a_model_with_a_scaler_of_its_own_is_not_told_to_get_one(new):
    graph = Graph(shape=("rows", 2))
    graph.node("Scaler", ..., offset=[-900.0, 0.0], scale=[1.0, 1.0])
    graph.node("Gemm", ..., np.array(WEIGHT), np.array(BIAS))
    onnx.save(graph.model(), "loan.onnx")
    assert "has a scaler of its own" in new().out


@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        ([10, 9, 100], ["9", "10", "100"]),
        (["2.0", "0.0", "0"], ["0", "1", "2"]),
        (["b", "a", "c"], ["a", "b", "c"]),
    ],
)
def test_classes_are_the_sorted_labels(new, labels, classes):
    save("Softmax", weight=[[1, 0, 0], [0, 1, 0]], bias=[0, 0, 0])
    new(table("p,q,decision", [1, 2, 3], [2, 1, 0], labels))
    assert keys_of()["classes"] == classes


@pytest.mark.parametrize(
    ("rows", "target", "message"),
    [
        ("id,a,b,y\n1,2,3,0", "y", r"takes 2 inputs, but .* 3 columns besides the target \(id, a"),
        ("a,y\n1,0", "y", "takes 2 inputs, but this file has 1 column"),
        (",a,y\n0,2,1\n1,3,0", "y", "index=False"),
        ("a,b,kind\n1,2,0", "knid", "did you mean 'kind'"),
        ("a,b,y\n1,2,p\n2,3,q\n3,4,r", "y", "2 classes, but the target has more labels"),
        ("a,b,y\n1,2,p\n1.79e308,3,q", "y", "loans.csv:3: row 3 has a number beyond 1e100"),
        ("a,b,y\n1,2,p\n2,,q", "y", "loans.csv:3: row 3, column 2"),
        ("a,b,y\n1,2,p\n2,3,q\n2,3,", "y", "row 4 has no label"),
        ("甲,乙,y\n1,2,0".encode("gbk"), "y", "(?s)UTF-8.*correct the table"),
    ],
)
def test_a_table_that_does_not_fit_is_refused(new, rows, target, message):
    run = new(rows, target)
    assert run.status == 2
    assert re.search(message, run.err)
    assert "loan.yaml" not in run.err
    assert not DRAFT.parent.exists()


def test_a_spec_may_name_the_inputs_among_other_columns(new, write):
    write("model: loan.onnx\ninputs: [income, debt]", "loan.yaml")
    assert new("id,debt,decision,income\na,1,1,90\nb,90,0,1", model="loan.yaml").status == 0
    assert keys_of()["data"][0]["accuracy"] == "1"


@pytest.mark.parametrize(
    "title",
    ["no", "a: b", "a #b", "[1]", "*a", "null", "1e3", "it's", "수입", "长，宽", "a..b", "2"],
)
def test_any_title_stays_text(new, title):
    rows = LOANS.replace("income", f'"{title}"').replace("yes", '"z\nfails: x"')
    assert new(rows).status == 0
    keys = keys_of()
    assert "fails" not in keys
    assert keys["data"][0]["accuracy"] == "0.83"
    assert keys.get("inputs") == ([title, "debt"] if "，" not in title else None)


def test_files_without_titles(new, cli):
    assert new("90,1,1\n1,0,90", "2").status == 0
    assert keys_of()["data"][0]["input"] == ["1", "3"]
    np.savez("rows.npz", x=[[90, 1], [1, 90]], y=[1, 0])
    assert cli("new", "loan.onnx", "rows.npz", "--target", "y", "-o", "a.yaml").status == 0
    assert keys_of(Path("a.yaml"))["data"][0]["input"] == "x"


def test_paths_are_relative_to_the_spec(cli, write, link, tmp_path, monkeypatch):
    save("Sigmoid", name="my models/loan.onnx")
    write(LOANS, "deep/down/loans.csv")
    link(tmp_path / "short", tmp_path / "deep/down")
    arguments = "short/loans.csv", "--target", "decision", "-o", "short/a/b.yaml"
    assert cli("new", tmp_path / "my models/loan.onnx", *arguments).status == 0
    assert keys_of(Path("short/a/b.yaml"))["model"] == "../../../my models/loan.onnx"
    monkeypatch.chdir("my models")
    assert nnspec.load("../short/a/b.yaml").check()


def test_nothing_is_overwritten(new, write):
    write("mine", DRAFT)
    run = new()
    assert (run.status, "-o" in run.err) == (2, True)
    assert DRAFT.read_text(encoding="utf-8") == "mine"


@pytest.mark.parametrize("file", ["keras3-chain.keras", "keras2-chain.h5", "torch-dynamo20.onnx"])
def test_a_model_alone_gets_cases(cli, write, file):
    assert cli("new", FILES / file, "-o", DRAFT).status == 0
    assert len(nnspec.load(DRAFT).check()) == 3


@pytest.mark.parametrize("file", ["keras3-chain.keras", "net.pt", "torch-dynamo20.onnx"])
def test_a_model_in_place_of_a_spec_gets_this_command(cli, write, file):
    shutil.copy(FILES / file, file)
    remedy = f"draft one with: nnspec new {file}"
    for command in (["check", file], ["show", file], ["predict", file, "a.csv"], ["fit", file]):
        run = cli(*command)
        assert (run.status, remedy in run.out + run.err) == (2, True)
    with pytest.raises(nnspec.SpecError, match=remedy):
        nnspec.load(file)


def test_pytest_names_this_command_for_a_model_file(pytester):
    shutil.copy(FILES / "net.pt", pytester.path)
    run = pytester.runpytest("net.pt")
    assert run.ret == pytest.ExitCode.USAGE_ERROR
    run.stdout.fnmatch_lines(["net.pt: *draft one with: nnspec new net.pt"])
