import re

XNOR = """
inputs: 2
layers:
  - {units: [both, neither], theta: [[-30, 20, 20], [10, -20, -20]]}
  - theta: [-10, 20, 20]
"""
OR = "inputs: 2\nlayers: [{theta: [-10, 20, 20]}]\n"


def test_a_truth_table_has_z_the_value_the_expectation_and_the_verdict(show):
    shown = show(f"{OR}logic: x1 or x2", "table")
    # g(10) = 1 / (1 + e^-10) = 0.9999546
    assert shown.rows() == [
        ["0", "0", "−10", "0.00005", "false", "right"],
        ["0", "1", "10", "0.99995", "true", "right"],
        ["1", "0", "10", "0.99995", "true", "right"],
        ["1", "1", "30", "1.00000", "true", "right"],
    ]
    assert shown.texts("nn-claims") == ["holds y = x1 or x2 4 of 4 rows right"]


def test_claims_on_one_input_share_a_line(show):
    shown = show(
        f"{XNOR}cases: [{{input: [1, 1], output: 1}}]\nlogic: {{y: x1 xnor x2, both: x1 and x2}}",
        "table",
    )
    assert len(shown.rows()) == 4
    assert shown.rows()[3] == [
        "1",
        "1",
        "0.99995true",
        "0.00000",
        "9.9991",
        "0.99995",
        "1",
        "right",
    ]


def test_a_line_is_wrong_if_any_of_its_claims_is(show):
    shown = show(
        f"{OR}cases: [{{input: [1, 1], output: 1}}]\nlogic: x1 xor x2\nfails: a line", "table"
    )
    assert shown.rows()[3][-2:] == ["1, false", "wrong"]
    assert "Meant to fail: a line" in shown.text


def test_a_case_that_is_wrong_on_purpose_keeps_its_own_line(show):
    shown = show(
        f"{OR}cases: [{{input: [0, 0], output: 1, fails: a slip}}]\nlogic: x1 or x2", "table"
    )
    assert [row[-1] for row in shown.rows()] == ["wrong", "right", "right", "right", "right"]
    assert shown.text_of(shown.all("tbody")[0]).endswith("Meant to fail: a slip")


def test_a_near_miss_gets_the_digits_that_show_it(show):
    spec = "inputs: 1\nlayers: [{theta: [0.4000001, 0], activation: linear}]\n"
    shown = show(spec + "cases: [{input: 0, output: ..0.4, fails: just over}]", "table")
    assert shown.rows()[0][-3:] == ["0.4000001", "≤ 0.4", "wrong"]


def test_a_sum_that_is_zero_on_paper_is_printed_as_zero(show):
    spec = "inputs: 2\nlayers: [{theta: [-0.3, 0.1, 0.2]}]\ncases: [{input: [1, 1], output: 0.5}]"
    assert show(spec, "table").rows()[0][2:4] == ["0", "0.50000"]


def test_a_tie_names_both_classes(show):
    spec = "inputs: 1\nclasses: [a, b]\nlayers: [{theta: [0, 1]}]\n"
    spec += "cases: [{input: 0, class: b, fails: a tie}]"
    assert show(spec, "table").rows()[0][-3:] == ["a = b", "b", "wrong"]


def test_a_long_truth_table_keeps_its_wrong_rows(show):
    formula = " and ".join(f"x{i}" for i in range(1, 13))
    spec = f"inputs: 12\nlayers: [{{theta: {[-5] + [0] * 12}}}]\nlogic: {formula}\nfails: never on"
    shown = show(spec, "table")
    assert len(shown.rows()) == 17
    assert shown.rows()[-1][0::4] == ["1" * 12, "wrong"]
    assert "4,095 of 4,096 rows right" in shown.text


def test_many_cases_keep_their_wrong_ones(show):
    cases = [f"{{input: [{i}, 1], output: 1}}" for i in range(99)] + [
        "{input: [99, 1], output: 0, fails: a slip}"
    ]
    shown = show(f"{OR}cases: [{', '.join(cases)}]", "table")
    assert shown.rows()[-1][0::5] == ["99", "wrong"]
    assert "Only 17 rows are shown" in shown.text


def test_ranges_are_listed_with_their_answers(show):
    narrow = "{input: [0.8..1, 1], output: 0.5..}"
    wide = "{input: [0.7..1, 0.7..1], output: 0.5.., fails: noise}"
    ranges = f"[{narrow}, {wide}]"
    spec = f"{XNOR}logic: x1 xnor x2\nranges: {ranges}"
    shown = show(spec, "table", claims="ranges")
    (proved, refuted), remark = shown.rows(), shown.all("td/p")[0].text
    assert proved == ["0.8 … 1", "1", "y > 0.5", "proved"]
    assert refuted[-1] == "refuted"
    assert remark.startswith("Counterexample: (0.7")
    assert len(show(spec, "table", claims="logic").rows()) == 4


def test_labels_follow_the_language(show):
    assert show(f"{OR}logic: x1 or x2", "table", "zh").rows()[0][-2:] == ["假", "正确"]
    assert show(f"{OR}logic: x1 or x2", "table", "ko").rows()[0][-2:] == ["거짓", "맞음"]


def test_a_formula_that_a_case_does_not_imply_is_shown_beside_it(show):
    spec = "inputs: 1\nlayers: [{theta: [-1, 1]}]\n"
    spec += "cases: [{input: 1, output: 0.5}]\nlogic: x1\nfails: a tie"
    assert show(spec, "table").rows()[1][-2:] == ["0.5, true", "wrong"]


def test_ranges_on_many_inputs_show_the_input_that_differs(show):
    def box(last):
        return f"{{input: [{', '.join(['0..1'] * 9)}, {last}], output: 0..}}"

    spec = f"inputs: 10\nlayers: [{{theta: {[1] * 11}}}]\nranges: [{box('2..3')}, {box('4..5')}]"
    assert [row[0] for row in show(spec, "table").rows()] == [
        "x10: 2 … 3\nthe other 9: 0 … 1",
        "x10: 4 … 5\nthe other 9: 0 … 1",
    ]


def test_a_pair_that_refutes_a_rise_is_plotted_on_its_curve(show):
    # |x1 − 1| falls until 1.
    layers = "[{theta: [[-1, 1], [1, -1]], activation: relu}, {theta: [0, 1, 1]}]"
    network = f"inputs: [dose]\nlayers: {layers}\n"
    ranges = "ranges: [{input: [1.5..3], rises: dose}, {input: [0..3], rises: dose, fails: a dip}]"
    shown = show(network + ranges, "table, report")
    assert shown.rows() == [
        ["1.5 … 3", "y rises with dose", "proved"],
        ["0 … 3", "y rises with dose", "refuted"],
    ]
    first, second = (
        re.findall(r"[\d.]+", star.get("transform")) for star in shown.of_class("nn-counterexample")
    )
    assert float(first[0]) < float(second[0])
    assert float(first[1]) < float(second[1])  # y runs down the page
    assert all(
        " ".join(star[:2]) in shown.of_class("nn-border")[0].get("d") for star in (first, second)
    )
    assert "refuted: raising dose from" in shown.text
