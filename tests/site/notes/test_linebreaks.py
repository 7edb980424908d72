import pytest


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("神经\n网络", "神经网络"),
        ("叫作\n**偏置**\n单元", "叫作偏置单元"),
        ("于是，\nXOR 不行", "于是，XOR 不行"),
        ("XOR\n（异或）", "XOR（异或）"),
        ("所谓\n“学习”\n就是", "所谓“学习”就是"),
        ("计算\nXOR\n的网络", "计算 XOR 的网络"),
        ("答案 $h$。\n于是\n（$x$）", "答案 h。于是（x）"),
        ("신경망의\n편향", "신경망의 편향"),
        ("“one”\n“two”", "“one” “two”"),
    ],
)
def test_a_wrapped_line_is_a_space_only_where_the_language_has_one(render, text, shown):
    assert render(text).texts("p") == [shown]


def test_code_keeps_its_lines(render):
    assert render("    神经\n    网络\n\n```\n神经\n网络\n```").html.count("神经\n网络") == 2


def test_a_particle_stays_with_its_bracket(render):
    page = render('[편향(bias)은](a.md "편향(bias)은") 3-3-1은')
    assert page.texts(".//span[@class='nn-unbroken']") == [")은", "3-3-1"]
    assert page.all(".//a")[0].get("title") == "편향(bias)은"


def test_a_long_formula_may_break_after_an_operator_but_not_after_a_sign(render):
    page = render(r"So ($z = 30 + 20 \cdot 1 + 100000 \cdot (-20) = 10$).")
    assert page.texts(".//span[@class='nn-unbroken']") == ["(z=30+20⋅1+", "100000⋅(−20)=", "10)."]


@pytest.mark.parametrize(
    ("latex", "pieces"),
    [
        ("n = 1{,}000{,}000{,}000{,}000{,}000{,}000", ["n=1,000,000,000,000,000,000"]),
        (r"\theta_{10} = (1, -2, 3 + 4)", ["θ10=(1,−2,3+4)"]),
        ("(1000, 2000, 3000, 4000, 5000, 6000)", ["(1000,2000,3000,4000,5000,", "6000)"]),
    ],
)
def test_a_number_never_breaks_and_a_bracket_only_when_long(render, latex, pieces):
    assert render(f"${latex}$").texts(".//math") == pieces
