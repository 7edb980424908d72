"""A spec's values in sentences. Expected numbers are worked out by hand."""

import html
import random
import re
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

import pytest
from markdown import markdown
from mkdocs.commands.build import build as build_site
from mkdocs.config import load_config
from mkdocs.exceptions import Abort, BuildError

NET = """\
inputs: [sun, wind]
layers:
  - {units: [up, down], activation: linear, theta: [[-2, 6, -4], [0.5, -1, 1]]}
  - theta: [[0, 1, -2.675]]
cases: [{input: [0, 0], output: false}]
"""
# It answers by the sign of x1, and is right on 46 of the 49 ones and on the only zero.
SORTER = """\
inputs: 1
classes: [1, 0]
layers: [{theta: [[0, 1], [0, -1]]}]
data:
  - {file: rows.csv, class: label, accuracy: 0.9, recall: {1: 0.9385}, name: plain}
  - {file: rows.csv, class: label, accuracy: 0.875, noise: 0.5}
"""
ROWS = "x1,label\n" + "1,1\n" * 44 + "0.25,1\n" * 2 + "-1,1\n" * 3 + "-1,0\n"
LINE = """\
inputs: 1
layers: [{theta: [0, 1], activation: linear}]
data: [{file: line.csv, output: y, mae: 0.126}]
"""
EXTENSIONS = ["extra", "admonition", "pymdownx.details", "toc"]
LANGUAGES = "i18n: {languages: [{locale: en, name: E, default: true}, {locale: ko, name: K}]}"


@pytest.fixture(autouse=True)
def specs(write):
    write(NET, "specs/net.yaml")
    write(SORTER, "specs/sorter.yaml")
    write(ROWS, "specs/rows.csv")
    write(LINE, "specs/line.yaml")
    write("x1,y\n" + "1,1.125\n" * 1200, "specs/line.csv")


def convert(text, *more):
    return markdown(text, extensions=[*EXTENSIONS, *more, "nnspec.site"])


def text_of(text):
    return html.unescape(re.sub("<[^>]*>", "", convert(text)))


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("net: theta 1", "((−2, 6, −4), (0.5, −1, 1))"),
        ("net: theta 1 2", "(0.5, −1, 1)"),
        ("net: theta 1 1 2", "−4"),
        ("net: theta 1 down bias", "0.5"),
        ("net: theta 1 up sun", "6"),
        ("net: theta 2 y down .2", "−2.68"),
        ("net: theta 1 1 times -1", "(2, −6, 4)"),
        ("net: theta 2 1 0 times -1", "0"),
        ("net: theta 1 1 2 factor", "(−4)"),
        ("net: theta 1 1 1 factor", "6"),
        ("net: theta 1 1 2 signed", "− 4"),
        ("net: theta 1 1 1 signed", "+ 6"),
        ("net: z 2 (1, 0.5)", "(2, 0)"),
        ("net: z 2 up (0.3, -0.05)", "0"),
        ("net: z 2 up (0.333, 0) .2", "0.00"),
        ("net: a 2 down (0.395, 0) .2", "0.11"),
        ("net: z 3 (1, 0.5)", "2"),
        ("net: output(1, 0.5)", "0.8808"),
        ("net: output(1, 0.5) .2", "0.88"),
        ("net: output (1, 0.5) .0%", "88%"),
        ("net: output(0.5, 0) .0", "1"),
        ("net: output(-1, -1) .3", "0.005"),
        ("net: output(0, 2)", "5.6586 × 10⁻⁸"),
        ("net：output（１，0.5） .2", "0.88"),
        ("net:\n  Output(1,\n  0.5) .2", "0.88"),
        ("net: sum 2 up (1, -0.5)", "−2 + 6 · 1 − 4 · (−0.5)"),
        ("net: sum 2 down", "0.5 − x₁ + x₂"),
        ("net: sum 3", "0 + a₁⁽²⁾ − 2.675a₂⁽²⁾"),
        ("net: sum 3 (1, 0) .1", "0 + 1 · 4.0 − 2.675 · (−0.5)"),
        ("net: inputs", "2"),
        ("net: outputs", "1"),
        ("net: layers", "3"),
        ("net: units 2", "2"),
        ("net: weights", "9"),
        ("net: weights 1", "6"),
        ("sorter: output 0 (2) .2", "0.12"),
        ("sorter: rows claim plain", "50"),
        ("sorter: right claim 1", "47"),
        ("sorter: wrong claim 1", "3"),
        ("sorter: accuracy claim 1", "0.94"),
        ("sorter: accuracy claim 1 .1%", "94.0%"),
        ("sorter: accuracy claim 1 .0", "0.9"),
        ("sorter: recall 1 claim 1 %", "93.88%"),
        ("sorter: recall 1 claim 1 .0%", "94%"),
        ("sorter: recall 1 claim 1 .1", "0.94"),
        ("sorter: recall 0 claim 1 %", "100%"),
        ("sorter: precision 0 claim 1 %", "25%"),
        ("sorter: accuracy claim 2 %", "90%"),
        ("sorter: accuracy claim 2 claimed .0%", "87.5%"),
        ("sorter: proved claim 2", "45"),
        ("sorter: refuted claim 2", "5"),
        ("sorter: fooled claim 2", "2"),
        ("sorter: undecided claim 2", "0"),
        ("sorter: noise claim 2", "0.5"),
        ("line: rows", "1,200"),
        ("line: mae .1", "0.1"),
        ("line: mae .2", "0.125"),
        ("line: mae claimed", "0.126"),
    ],
)
def test_a_value_in_a_sentence(typed, shown):
    assert text_of(f"It is @nn[{typed}].") == f"It is {shown}."


@pytest.mark.parametrize(
    ("typed", "latex"),
    [
        ("@nn[net: theta 1]", r"\begin{bmatrix} −2 & 6 & −4 \\ 0.5 & −1 & 1 \end{bmatrix}"),
        (r"a \\ @nn[net: z 2 (1, 0.5) column]", r"a \\ \begin{bmatrix} 2 \\ 0 \end{bmatrix}"),
        ("@nn[net: sum 2 1 (1, -1)]", r"−2 + 6 \cdot 1 − 4 \cdot (−1)"),
        ("g(@nn[net: sum 2 1])", "g(−2 + 6x_{1} − 4x_{2})"),
        ("e^@nn[net: theta 1 1 0]", "e^{−2}"),
        (r"\frac{@nn[line: rows]}{2}", r"\frac{1{,}200}{2}"),
        ("@nn[sorter: accuracy claim 1 %]", r"94\%"),
        ("@nn[net: output(0, 2)]", r"5.6586 \times 10^{−8}"),
    ],
)
@pytest.mark.parametrize("signs", ["${}$", r"\({}\)", "$$\n{}\n$$", "\\[\n{}\n\\]"])
@pytest.mark.parametrize("mathematics", ["nnspec.site.notes", "pymdownx.arithmatex"])
def test_a_value_in_a_formula_is_latex(typed, latex, signs, mathematics):
    filled, by_hand = (convert(signs.format(text), mathematics) for text in (typed, latex))
    assert html.unescape(filled) == html.unescape(by_hand)


@pytest.mark.parametrize(
    "page",
    [
        "# Top {} {{#top}}",
        "# Top {}\n\n[TOC]",
        "| a | b |\n|---|---|\n| {0} | *{0}* |",
        '??? note "Is it {0}?"\n\n    Yes, {0}.',
        "> - one\n>\n>     {}",
        "Note[^1]\n\n[^1]: It is {}.",
        "[{0}](a.md) ![{0}](a.png) [b]\n\n[b]: b.md '{0}'",
        "*[N]: {}\n\nN",
        "<table><tr><td>{}</td></tr></table>",
        '<div markdown="1">\n{0}\n<p>{0}</p>\n</div>',
        "`a` {0} `b` \\` {0} \\` costs ${0} or ${0}",
    ],
)
def test_a_value_may_stand_wherever_text_may(page):
    assert convert(page.format("@nn[line: rows]")) == convert(page.format("1,200"))


@pytest.mark.parametrize(
    "page",
    [
        "`@nn[no: such]` and `` ` @nn[no: such] ``",
        "```\n@nn[no: such]\n```",
        "- a\n\n    ~~~ jinja\n    {{ x }} @nn[no: such]\n    ~~~",
        "Code:\n\n    @nn[no: such]",
        "<pre>@nn[no: such]</pre>\n\nA <code>@nn[no: such]</code> <!-- @nn[no: such] -->",
        "bob@nn.org, @nn (a friend), nn[i], cnn[a: z], @[TOC], [@key], @(x) x, {{ a: z }}",
        r"$\begin{array}{@{}l@{ }r@{}} a \end{array}$",
    ],
)
def test_code_and_other_text_stay_as_they_are(page):
    others = [*EXTENSIONS, "pymdownx.superfences"]
    assert convert(page) == markdown(page, extensions=others)


def test_the_text_of_a_spec_holds_no_value(write):
    write(NET + "# @nn[no: such]\ntitle: '@nn[no: such]'", "specs/net.yaml")
    assert "@nn[no: such]" in text_of("```nnspec\nspec: net\nshow: [source, diagram]\n```")


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("@nn[nte: inputs]", "there is no spec 'nte' in specs; did you mean 'net'?"),
        ("@nn[../specs/net: inputs]", "there is no spec"),
        ("@nn[net inputs]", "needs a spec, a colon and what to show"),
        ("@nn[]", "needs a spec, a colon"),
        ("@nn[net: inputs", "this is no value; write @nn["),
        ("@nn[net: theta[1]]", "no other [, ] or | inside"),
        ("@nn[net: output(1, 0) | 2]", "this is no value"),
        ("@nn[net: `inputs`]", "did you mean 'inputs'?"),
        ("@nn(net inputs)", "this is no value"),
        ("@nn{net: inputs}", "this is no value"),
        ("@NN[net: inputs]", "this is no value"),
        ("@nn [net: inputs]", "this is no value"),
        ("＠nn【net：inputs】", "this is no value"),
        ("nn[net: inputs]", "this is no value"),
        ("@[net: inputs]", "this is no value"),
        ("@nn[net: ouput(1, 0)]", "did you mean 'output'?"),
        ("@nn[net: theta1]", "did you mean 'theta 1'?"),
        ("@nn[net: __import__('os')]", "a spec has no value '__import__'"),
        ("@nn[net: output(1 + 1, 0)]", "'1 + 1' is not a number"),
        ("@nn[net: output(nan, 0)]", "'nan' is not a number"),
        ("@nn[net: output(1, 0]", "a ( lacks its partner"),
        ("@nn[net: output(1)]", "the input needs 2 values (sun, wind), but has 1"),
        ("@nn[net: output]", "but has 0"),
        ("@nn[net: output(1e308, -1e308)]", "overflows"),
        ("@nn[net: theta 1 1 1 times 1e308]", "too large"),
        ("@nn[net: output(1, 0) 2]", "there is no output '2'"),
        ("@nn[net: output(1, 0) .2f]", "round with .2"),
        ("@nn[net: output(1, 0) .2 .3]", "the rounding is given twice"),
        ("@nn[net: output(1, 0) .99]", "the most is .15"),
        ("@nn[net: theta]", "theta needs the number of a matrix; choose from 1, 2"),
        ("@nn[net: theta 0]", "choose from 1, 2"),
        ("@nn[net: theta 1 0]", "there is no row '0'; choose from 1 to 2, up, down"),
        ("@nn[net: theta 1 1 wnid]", "did you mean 'wind'?"),
        ("@nn[net: theta 1, 1]", "commas go only inside"),
        ("@nn[net: theta 1 (1, 1)]", "theta takes no ( )"),
        ("@nn[net: theta 1 1 1 singed]", "did you mean 'signed'?"),
        ("@nn[net: theta 1 signed]", "'signed' is for one number"),
        ("@nn[net: theta 1 1 1 column]", "'column' is for a list"),
        ("@nn[net: theta 1 times]", "'times' needs a number"),
        ("@nn[net: z 1 (1, 0)]", "the inputs are layer 1"),
        ("@nn[net: sum 2]", "name a unit"),
        ("@nn[net: weights %]", "weights is no share"),
        ("@nn[net: accuracy]", "needs a claim under 'data'"),
        ("@nn[sorter: output 2 (1)]", "there is no output '2'; choose from 1, 0"),
        ("@nn[sorter: accuracy]", "has 2 claims under 'data'"),
        ("@nn[sorter: proved claim 1]", "needs a claim with 'noise'"),
        ("@nn[sorter: recall 1 claim 2]", "a claim with noise has no recall"),
        ("@nn[sorter: recall claim 1]", "recall needs a class"),
        ("@nn[sorter: recall 0 claim 1 claimed]", "no recall is claimed"),
        ("@nn[line: accuracy]", "no row is right or wrong"),
        ("@nn[line: rmse]", "measured only where it is claimed"),
    ],
)
def test_a_mistake_stops_the_build_at_its_line(typed, message):
    sound = f"```\n{typed}\n```\n\n``{typed}`` @nn[net: inputs]\n\n"
    page = f"{sound}!!! note\n\n    It is {typed} here.\n"
    with pytest.raises(BuildError) as caught:
        convert(page)
    assert caught.value.message.startswith("page:9:11: in ")
    assert message in caught.value.message
    assert "\n" not in caught.value.message


def test_a_value_of_a_failing_spec_stops_the_build(write):
    write(NET.replace("false", "true"), "specs/net.yaml")
    with pytest.raises(BuildError, match=r"net\.yaml:5"):
        convert("@nn[net: inputs]")


def test_a_huge_matrix_is_refused(write):
    write(
        f"inputs: 400\nlayers: [theta: {[0] * 401}]\ncases: [{{input: {[0] * 400}, output: 0.5}}]",
        "specs/wide.yaml",
    )
    with pytest.raises(BuildError, match="this has 401 numbers, and the most is 400"):
        convert("@nn[wide: theta 1]")


def test_rounding_agrees_with_decimal_arithmetic():
    rng = random.Random(0)
    for _ in range(150):
        sun, wind = (Decimal(rng.randint(-400, 400)) / 400 for _ in range(2))
        places = rng.randint(0, 3)
        z = (-2 + 6 * sun - 4 * wind).quantize(Decimal(10) ** -places, ROUND_HALF_UP)
        expected = f"{z:zf}".replace("-", "−")
        assert text_of(f"@nn[net: z 2 1 ({sun}, {wind}) .{places}]") == expected


def test_any_jumble_of_parts_gives_a_number_or_a_message():
    rng = random.Random(0)
    quantities = ["theta", "z", "a", "sum", "output", "units", "recall", "mae", "accuracy", "noise"]
    parts = ["0", "1", "1", "2", "2", "up", "(1)", "(1, 2)", "()", ".0", "%", "times", "claim"]
    parts += ["claimed", "signed", "column", '"', '""', "-1", "²", "1e400"]
    for _ in range(300):
        what = " ".join([rng.choice(quantities), *rng.choices(parts, k=rng.randint(0, 3))])
        try:
            outcome = text_of(f"@nn[{rng.choice(['net', 'sorter', 'line'])}: {what}]")
        except BuildError as error:
            outcome = error.message
        assert re.match(r"[(−+ ]*\d|page:1:1: in .*; ", outcome), what


def build(write, english, korean):
    write(english, "docs/index.md")
    write(korean, "docs/index.ko.md")
    plugins = f"search, nnspec: {{gallery: false}}, nnspec-notes, {LANGUAGES}"
    write(f"site_name: T\ntheme: material\nplugins: [{plugins}]\n", "mkdocs.yml")
    build_site(load_config("mkdocs.yml", strict=True))
    return Path("site/ko/index.html").read_text(encoding="utf-8")


def test_both_columns_the_title_and_search_follow_the_spec(write):
    english = "# Top @nn[net: theta 1 1 1]\n\nA bias of @nn[net: theta 1 1 0].\n"
    korean = "# 위 @nn[net: theta 1 1 1]\n\n편향은 @nn[net:  theta 1 1 0]입니다.\n"
    assert "A bias of −2." in build(write, english, korean)
    write(NET.replace("-2, 6", "-3, 7"), "specs/net.yaml")
    page = build(write, english, korean)
    assert "A bias of −3." in page
    assert "편향은 −3입니다." in page
    assert "@nn" not in page
    assert "Top 7" in page
    index = Path("site/search/en.js").read_text(encoding="utf-8")
    assert "Top 7" in index
    assert "@nn" not in index


@pytest.mark.parametrize(
    ("english", "korean", "message"),
    [
        ("It is @nn[net: inputs].", "2입니다.", "index.ko.md:3: @nn[net: inputs] is missing here"),
        ("@nn[net: inputs]", "@nn[net: inputs] @nn[net: layers]", "@nn[net: layers] stands here"),
        ("| a |\n|---|\n| @nn[net: inputs] |", "| a |\n|---|\n| 2 |", "is missing here"),
        ("$@nn[net: inputs]$", "$@nn[net: layers]$", "$@nn[net: inputs]$ is missing here"),
        (r"$@nn[net: inputs] \aprox 2$", r"$@nn[net: inputs] \aprox 2$", "index.md:3: bad formula"),
        ("a\nb @nn[net: input]", "가\n나 @nn[net: input]", "index.md:4:3: in '@nn[net: input]'"),
    ],
)
def test_a_fault_in_a_translated_page_has_its_line(write, caplog, english, korean, message):
    rest = "\n\n@nn[net: outputs]\n"
    with pytest.raises(Abort):
        build(write, f"# Top\n\n{english}{rest}", f"# 위\n\n{korean}{rest}")
    assert message in caplog.text
