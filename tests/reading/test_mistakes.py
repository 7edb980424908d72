"""Every mistake gets its file, line, column, cause and remedy."""

import re

import pytest

import nnspec

AND = """\
inputs: [x1, x2]
layers:
  - theta: [[-30, 20, 20]]
cases:
  - {input: [1, 1], output: 1}
"""
THETA = "theta: [[-30, 20, 20]]"
BOMB = "".join(f"k{i}: &a{i} [{', '.join([f'*a{i - 1}' if i else 'x'] * 9)}]\n" for i in range(12))


def mistakes(path):
    with pytest.raises(nnspec.SpecError) as caught:
        nnspec.load(path)
    return str(caught.value).splitlines()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "-30, ",
            "",
            "3:13: theta 1 takes 2 inputs, so each row needs 3 numbers"
            " .* put each unit's bias first",
        ),
        ("[[-30, 20, 20]]", "[[-30], [20], [20]]", "3:13: .*transpose"),
        (
            "[[-30, 20, 20]]",
            "[[-30, 20, 20], [1, 2]]",
            "3:28: this row has 2 numbers, but the first has 3",
        ),
        (
            THETA,
            "{weight: [[20], [20]], bias: 0, activation: relu}",
            "3:15: .*write it as 'kernel'",
        ),
        (THETA, "{weight: [[20, 20]], activation: relu}", "3:5: weight 1 needs 'bias'"),
        (
            THETA,
            "{weight: [[20, 20]], bias: [1, 2], activation: relu}",
            "3:32: bias 1 needs 1 number",
        ),
        (THETA, f"{{{THETA}, bias: 1}}", "3:36: 'theta' brings its own bias"),
        (THETA, f"{{{THETA}, activation: sigmod}}", "3:42: .*did you mean 'sigmoid'"),
        (THETA, f"{{{THETA}, activation: softmax}}", "3:42: softmax over one unit"),
        (
            THETA,
            f"{{theta: [[0, 0, 0], [0, 0, 0]], activation: softmax}}\n  - {THETA}",
            "4:5: .*come last",
        ),
        (THETA, "use: spec.yaml", "3:10: 'use' goes round in a cycle"),
        (THETA, "use: spce.yaml", "3:10: there is no file spce.yaml; did you mean 'spec.yaml'"),
        ("-30, 20", "-30，20", "3:17: '，' is a full-width comma"),
        ("-30, 20, 20", "-30 20 20", "3:14: .*put commas between"),
        ("[1, 1], ", "[1, 1]，", "5:19: '，' is a full-width comma"),
        ("[x1, x2]", "[x1，x2]", "1:12: '，' is a full-width comma"),
        ("layers:", "layers：", "2:7: '：' is a full-width colon"),
        ("  - theta", "\t- theta", "3:1: .*use spaces"),
        ("-30", "nan", "3:14: 'nan' is not a number"),
        ("-30", "1e999", "3:14: '1e999' is not a number"),
        ("-30", "1_0", "3:14: '1_0' is not a number"),
        ("-30", "10²", "3:14: '10²' is not a number"),
        ("cases", "casse", "4:1: a spec has no key 'casse'; did you mean 'cases'"),
        ("output: 1", "output: 1, output: 0", "5:32: 'output' is given twice"),
        ("output: 1", "output: 0,5", "5:31: ',5' looks like a decimal comma"),
        ("output: 1", "output: [1, 0]", "5:29: output needs 1 value"),
        ("output: 1", "output: ..", "5:29: '..' takes in every number"),
        ("output: 1", "output: 1..0", "5:29: .*lower end first"),
        ("output: 1", "output: 0...5", "5:29: .*three dots"),
        ("output: 1", "units: {}", "5:28: units is empty"),
        ("output: 1", "units: {h: 1}", "5:29: no unit is named 'h'"),
        ("output: 1", "class: a", "5:28: .*add classes"),
        ("output: 1}", "class: [a, b]}\nclasses: [a, b]", "5:28: a list of every class"),
        ("output: 1}", "class: 1}\nclasses: [a, b]", "5:28: there is no class '1'"),
        ("output: 1", "output: 1, tolerance: -1", "5:43: a tolerance cannot be negative"),
        (", output: 1", "", "5:5: this entry expects nothing"),
        ("[1, 1]", "[1]", r"5:13: input needs 2 values \(x1, x2\), but has 1"),
        ("cases:", "classes: [10, 10.0]\ncases:", "4:15: classes has '10.0' twice"),
        ("cases:", "classes: [a, b, c]\ncases:", "4:10: .*a name per output"),
        ("cases:", "standardize: {mean: 0, std: [1, 0]}\ncases:", "4:29: the std of input 2"),
        ("cases:", "fails: No\ncases:", "4:8: fails needs a reason"),
        ("cases:", "fails: 아니오.\ncases:", "4:8: fails needs a reason"),
        ("cases:", "fails: ｆａｌｓｅ ＃注释\ncases:", "4:8: fails needs a reason"),
        (
            "output: 1",
            "output: 1, name: 全开，tolerance：0",
            "5:38: name runs on into 'tolerance：'",
        ),
        ("cases:", "title: 或门\n logic：x1\ncases:", "4:8: title runs on into 'logic：'"),
        ("cases:", "logic:x1\ncases:", "4:6: this colon needs a space"),
        ("cases:", "＃ 与门\ncases:", "4:1: a comment starts with"),
        ("cases:", "logic: ｘ１\ncases:", "4:8: 'ｘ' is a full-width character"),
        ("cases:", "\u200bcases:", "4:1: .*invisible character; delete it"),
        ("output: 1", "output: 0.8～1", "5:29: .*two dots"),
        ("output: 1", "output: >0.5", "5:29: .*two dots"),
        ("[1, 1]", "[0..1, 1]", "5:14: .*under 'ranges'"),
        ("[x1, x2]", "[x1 x2]", "1:9: inputs needs commas"),
        ("[x1, x2]", "[2]", "1:9: inputs needs names, or a bare"),
        (THETA, 'use: "C:\\Users\\and.yaml"', "3:.*write the path with '/'"),
        ("cases:", "fails:\ncases:", "4:7: fails is empty"),
        ("cases:", "logic: ! x1\ncases:", "4:8: YAML reads '!' as a tag"),
        ("cases:", "logic: {}\ncases:", "4:8: logic is empty"),
        ("cases:", "---\ncases:", "5:1: a second YAML document"),
        ("cases:", "title: {en: this, or that}\ncases:", "4:19: .*in quotes"),
        ("cases:", "title: a\x00\ncases:", "4:9: a control character"),
        ("cases:", "title: &a [*a]\ncases:", r"4:12: \*a needs a complete &a"),
        (
            "cases:",
            f"title: {'[' * 33}{']' * 33}\ncases:",
            "4:39: this is nested more than 32 deep",
        ),
        ("cases:", f"title: {'[' * 900}\ncases:", "4:39: this is nested more than 32 deep"),
        ("cases:", f"{BOMB}cases:", r"10:\d+: the aliases expand to more than 8 MB"),
        ("[x1, x2]", "99999999999", "1:9: inputs needs names, or a bare whole number"),
    ],
    ids=lambda text: re.sub(r"[^ -~]", "?", text[:30]),
)
def test_one_mistake_gives_one_message(write, old, new, message):
    (found,) = mistakes(write(AND.replace(old, new)))
    assert re.match(f"spec.yaml:{message}", found)


def test_mistakes_come_together_and_in_order(write):
    text = AND.replace("-30, ", "").replace("[1, 1]", "[1, x]") + "logic: x1 and x3\ntitel: AND\n"
    assert [line.split(":")[1] for line in mistakes(write(text))] == ["3", "5", "6", "7"]


def test_a_flood_of_mistakes_is_cut_short(write):
    assert len(mistakes(write(AND + "  - {input: x, output: 1}\n" * 5000))) == 50


def test_a_spec_needs_a_network_and_a_claim(write, cli):
    assert "claims nothing" in mistakes(write(AND.split("cases")[0]))[0]
    assert "has no network" in cli("check", write("inputs: 1\nlogic: x1")).out


def test_limits_on_size_and_on_logic(write):
    assert "8 MB" in mistakes(write(AND + "#" * (8 << 20)))[0]
    assert (
        "30 inputs at most"
        in mistakes(write(f"inputs: 31\nlayers: [theta: {[0] * 32}]\nlogic: x1"))[0]
    )


def test_another_encoding_is_not_guessed(write):
    (found,) = mistakes(write(f"{AND}title: 논리곱".encode("cp949")))
    assert found == "spec.yaml:6:8: this is not UTF-8 text; save the file as UTF-8"


def test_use_cannot_double_without_end(write):
    write("inputs: 1\nlayers: [theta: [0, 1]]", "0.yaml")
    for i in range(1, 31):
        path = write(
            f"inputs: 1\nlayers: [use: {i - 1}.yaml, use: {i - 1}.yaml]\nlogic: x1", f"{i}.yaml"
        )
    assert any("10,000 layers" in line for line in mistakes(path))


def test_specs_side_by_side_share_an_activation(write):
    write(AND, "a.yaml")
    write(AND.replace(THETA, f"{{{THETA}, activation: step}}"), "b.yaml")
    assert (
        "share one activation"
        in mistakes(write("inputs: 2\nlayers: [use: [a.yaml, b.yaml]]\nlogic: {y1: x1}"))[0]
    )
