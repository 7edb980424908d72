import markdown
import pytest
from pymdownx.superfences import SuperFencesException


def test_inline_formula_is_not_read_as_markdown(render):
    page = render(r"So $a_1 * b_2 * \{c\}$ holds.")
    assert page.texts(".//msub") == ["a1", "b2"]
    assert page.texts(".//mo") == ["∗", "∗", "{", "}"]
    assert page.faults == []


@pytest.mark.parametrize(
    "text",
    [
        "Before\n\n$$\nx\n- y\n$$\n\nafter",
        "Before\n$$\nx\n- y\n$$\nafter",
        "Before\n\n$$x - y$$\n\nafter",
        "Before\n\n\\[x - y\\]\n\nafter",
        "Before\n\\[\nx\n- y\n\\]\nafter",
        "Before\r\n\r\n$$\r\nx\r\n- y\r\n$$\r\n\r\nafter",
        '??? success "Answer"\n\n    Before\n\n    $$\n    x\n    - y\n    $$\n\n    after',
        "1. Before\n\n    $$\n    x\n    - y\n    $$\n\n    after",
        "> Before\n> $$\n> x\n> - y\n> $$\n> after",
    ],
)
def test_display_formula(render, text):
    page = render(text)
    assert page.texts(".//div/math[@display='block']") == ["x−y"]
    assert page.texts(".//p") == ["Before", "after"]
    assert page.faults == []


@pytest.mark.parametrize(
    "text", ["From $5 to $10.", "It is 5$ or 6$.", r"\$x\$", "`$x_1$`", "```\n$$x$$\n```"]
)
def test_money_and_code_are_left_alone(render, text):
    page = render(text)
    assert page.all(".//math") == []
    assert page.html.count("$") == text.count("$")
    assert page.faults == []


@pytest.mark.parametrize(
    ("text", "kept"), [("设 $x$，则", "x，"), ("값 $x$는 크다", "x는"), ("a ($x$). b", "(x).")]
)
def test_punctuation_and_particles_stay_with_their_formula(render, text, kept):
    assert render(text).texts(".//span[@class='nn-unbroken']") == [kept]


def test_brackets_give_what_dollars_give(render):
    assert (
        render(r"So (\(a_1 * (b_2)\)), \( c \).").html == render(r"So ($a_1 * (b_2)$), $c$.").html
    )
    rows = r"\begin{aligned} a &= [1] \\[2pt] b &= 2 \end{aligned}"
    assert render(f"\\[\n{rows}\n\\]").html == render(f"$$\n{rows}\n$$").html


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (r"See \[1\] and \[my\_name\].", "See [1] and [my_name]."),
        (r"\[1\] Ng \[2011\]", "[1] Ng [2011]"),
        (r"[a](https://example.org/a_\(b\)_\(c\))", "a"),
        (r"`\(x\)` and \\(x)", r"\(x\) and \(x)"),
    ],
)
def test_escaped_brackets_that_hold_no_formula_stay_text(render, text, shown):
    page = render(text)
    assert (page.texts("p"), page.faults) == ([shown], [])


@pytest.mark.parametrize(
    ("latex", "label"),
    [
        (r"x \tag{3}", "(3)"),
        (r"\tag{2.1a} x", "(2.1a)"),
        (r"x \tag*{A}", "A"),
        (r"\begin{aligned} x &= 1 \tag{3} \end{aligned}", "(3)"),
        (r"\begin{align} x &= 1 \tag{3} \end{align}", "(3)"),
    ],
)
def test_a_tag_labels_its_formula(render, latex, label):
    page = render(f"$$ {latex} $$")
    assert (page.texts(".//mtext"), page.texts(".//mi"), page.faults) == ([label], ["x"], [])


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"\frac{1}{2}x^2", "(1/2)x²"),
        (r"\frac{1}{1+e^{-z}}", "(1/(1+e^(−z)))"),
        (r"\Theta_{10}^{(1)}", "Θ₁₀⁽¹⁾"),
        (r"\sqrt{a+b}", "√(a+b)"),
        (r"\sqrt[3]{x}", "x^(1/3)"),
        (r"\log h_\theta", "log h_θ"),
        (r"a<b>c", "a&lt;b&gt;c"),
    ],
)
def test_the_contents_keep_a_formulas_meaning(render, latex, text):
    assert render(f"## On ${latex}$").toc[0]["name"] == f"On {text}"


def test_spaces_in_a_formula(render):
    assert render(r"$a\ b~c\,\text{ or \& }$").texts(".//math") == ["a b c or &"]


def test_a_named_function(render):
    assert render(r"$\log x$").texts(".//math") == ["log\N{FUNCTION APPLICATION}x"]


def test_text_in_a_formula_stays_text(render):
    assert render(r"$\text{<script>}$").texts(".//mtext") == ["<script>"]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (
            "---\ntitle: T\n---\n\nOne\ntwo $\\thetta$",
            'a.md:6: bad formula: Unknown command "\\thetta".',
        ),
        (
            "!!! note\n\n    $$\n    a \\\\\n    \\oops\n    $$",
            'a.md:5: bad formula: Unknown command "\\oops".',
        ),
        ("$\\frac{1}{2}$\n\n$\\frac{1$", "a.md:3: bad formula: Expected closing token"),
        ("One\n\nSee $$x$$ here", "a.md:3: a $$ formula needs lines of its own"),
        ("$$x$$\n\n$$\ny\n\nz", "a.md:3: a $$ formula needs lines of its own"),
        ("One\n\nSee $ \\theta $ here", "a.md:3: this $ opens no formula"),
        ("One\n\nSee $x + 1 here", "a.md:3: this $ opens no formula"),
        ("| a |\n|---|\n| $|x|$ |", "a.md:3: this $ opens no formula"),
        ("One\n\nSee \\(x here", "a.md:3: this \\( opens no formula"),
        ("One\n\nSee \\[x\\] here", "a.md:3: a \\[ formula needs lines of its own"),
        ("One\n\nSee \\[ a^2 \\] here", "a.md:3: a \\[ formula needs lines of its own"),
        ("One\n\n\\[\nx\n\ny\n\\]", "a.md:3: a \\[ formula needs lines of its own"),
        ("One\n\n\\begin{align}\nx\n\\end{align}", "a.md:3: this \\begin is outside a formula"),
        ("One\n\nSee \\(\\oops\\)", "a.md:3: bad formula"),
        ("\\[\nx \\tag{1}\n\\oops\n\\]", "a.md:3: bad formula"),
        ("One\n\nSee $x_1 here", "a.md:3: this $ opens no formula"),
    ],
)
def test_a_fault_names_its_line(render, text, fault):
    assert render(text).faults[0].startswith(fault)


def test_the_extension_works_without_the_plugin():
    assert "<mi>x</mi>" in markdown.markdown("$x$", extensions=["nnspec.site.notes"])
    with pytest.raises(SuperFencesException, match="page:3: bad formula"):
        markdown.markdown("a\n\n$\\oops$", extensions=["nnspec.site.notes"])
