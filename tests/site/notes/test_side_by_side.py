ENGLISH = """
    # Gates {#gates}

    One unit computes [AND](#and){#link} from $x_1$.

    $$
    z = 1
    $$

    ## The AND gate {#and}

    - short
    - list

    | input | z |
    |---|---|
    | off | 1 |

    ??? success "Answer"

        It is so:
        ```count
        once
        ```

        1. First

            $$y$$

        2. Second
"""
CHINESE = """
    # 逻辑门 {#gates}

    一个单元由 $x_1$ 算出[与](#and){#link}。

    $$
    z = 1
    $$

    ## 与门 {#and}

    - 短
    - 列表

    | 输入 | z |
    |---|---|
    | 关 | 1 |

    ??? success "答案"

        如下：

        ```count
        once
        ```

        1. 第一

            $$y$$

        2. 第二
"""


def test_prose_is_paired(render):
    page = render(CHINESE, ENGLISH)
    assert page.faults == []
    assert page.texts(".//div[@class='nn-pair']/*")[::2] == [
        "一个单元由 x1 算出与。",
        "短 列表",
        "如下：",
        "第一",
        "第二",
    ]
    assert page.texts(".//div[@class='nn-pair']/aside[@lang='en']") == [
        "One unit computes AND from x1.",
        "short list",
        "It is so:",
        "First",
        "Second",
    ]
    assert page.texts(".//summary/small[@lang='en']") == ["Answer"]


def test_formulas_tables_and_fences_appear_once_outside_the_columns(render):
    calls = []

    def count(source, *_, **__):
        calls.append(source)
        return "<figure></figure>"

    page = render(CHINESE, ENGLISH, fences=[{"name": "count", "class": "", "format": count}])
    assert calls == ["once"]
    assert len(page.all("details/figure")) == 1
    assert page.texts("div/math") == ["z=1"]
    assert page.texts("details/ol/li/div/math") == ["y"]
    assert page.texts(".//th") == ["输入", "z"]


def test_the_original_has_no_ids_and_no_place_in_the_contents(render):
    page = render(CHINESE, ENGLISH)
    ids = [element.get("id") for element in page.all(".//*[@id]")]
    assert ids == ["gates", "link", "and", "nn-print-answers"]
    assert page.texts("aside") == ["Gates", "The AND gate"]
    (title,) = page.toc
    assert [title["name"], *(section["name"] for section in title["children"])] == [
        "逻辑门",
        "与门",
    ]


def test_a_heading_without_an_id_takes_the_originals(render):
    assert render("## 偏置单元", "## The bias unit").all("h2")[0].get("id") == "the-bias-unit"


def test_what_is_the_same_in_both_appears_once(render):
    assert render("## XOR\n\nNg, 2011.", "## XOR\n\nNg, 2011.").texts("*") == ["XOR", "Ng, 2011."]


def test_a_footnote_appears_once(render):
    page = render("正文[^a]\n\n[^a]: 脚注", "Text[^a]\n\n[^a]: Note")
    assert page.faults == []
    assert "脚注" in page.html
    assert "Note" not in page.html
    assert page.html.count('class="footnote-ref"') == 1


def test_markdown_inside_html_is_paired(render):
    cards = '<div class="grid" markdown>\n\n- {}\n\n- {}\n\n</div>'
    page = render(cards.format("甲", "乙"), cards.format("A", "B"))
    assert page.texts("div/ul/li/div/aside") == ["A", "B"]


def test_an_exercise_is_numbered_once(render):
    assert render('!!! question "1. 试试"', '!!! question "1. Try"').texts("div/p") == [
        "1. 试试 Try"
    ]


def test_every_heading_has_the_id_of_its_original(render):
    headings = [
        "Example",
        "Example",
        "Mine {#example_1}",
        "Example",
        "[A](b.md) *c*",
        r"$\alpha$ &amp; d",
        "?",
        "?",
    ]
    translated = [
        "例",
        "例",
        "我 {#example_1}",
        "Example",
        "[甲](b.md)",
        r"$\alpha$ 乙",
        "问",
        "问",
    ]
    original, translation = (
        "\n\n".join(f"## {text}" for text in page) for page in (headings, translated)
    )
    ids = [heading["id"] for heading in render(original).toc]
    assert ids[:5] == ["example", "example_2", "example_1", "example_3", "a-c"]
    assert [heading["id"] for heading in render(translation, original).toc] == ids
