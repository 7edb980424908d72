import pytest

FENCE = "```glossary\n```"
BIAS = (
    "- en: bias unit\n"
    "  zh: 偏置单元\n"
    "  ko: 편향 유닛\n"
    "  meaning: {en: Always $x_0$., zh: 恒为 $x_0$。}\n"
)


@pytest.fixture
def show(render, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def show(text, translated=True, encoding="utf-8"):
        path = tmp_path / "glossary.yaml"
        path.write_bytes(text.encode(encoding))
        return render(FENCE, FENCE if translated else None, glossary=str(path))

    return show


def test_a_translated_page_has_its_own_term_as_the_heading(show):
    page = show(BIAS)
    assert page.texts(".//h2[@id='term-bias-unit']") == ["偏置单元"]
    assert page.texts(".//section/p[@lang='en']") == ["bias unit"]
    assert page.texts(".//p/span[@lang]") == ["편향 유닛"]
    assert page.texts(".//section/div/p") == ["恒为 x0。"]
    assert page.texts(".//aside[@lang='en']") == ["Always x0."]


def test_other_names_stand_under_their_own_language(show):
    page = show(BIAS + "  also: {en: [bias node, <x0>], zh: 偏置节点, ko: [편향 노드]}")
    assert page.texts(".//section/div/p[@class='nn-also']") == ["也叫：偏置节点"]
    assert page.texts(".//aside/p[@class='nn-also']") == ["Also: bias node, <x0>"]


def test_the_original_has_one_meaning(show):
    page = show(BIAS, translated=False)
    assert page.texts(".//h2[@id='term-bias-unit']") == ["bias unit"]
    assert page.texts(".//section/div") == ["Always x0."]


def test_a_file_from_notepad_reads_the_same(show):
    assert show(BIAS.replace("\n", "\r\n"), encoding="utf-8-sig").html == show(BIAS).html


@pytest.mark.parametrize("term", ["no", "<script>", "010"])
def test_a_term_stays_text(show, term):
    assert show(BIAS.replace("偏置单元", term)).texts(".//h2") == [term]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (
            BIAS + BIAS.replace("  zh: 偏置单元\n", ""),
            "glossary.yaml:5:3: this entry has no term under `zh`",
        ),
        (
            BIAS.replace("Always", "Always, always"),
            "glossary.yaml:1:3: this entry has no meaning under `always",
        ),
        (BIAS.replace("  ko:", "  zh:"), "glossary.yaml:1:3: this entry has a key twice"),
        (BIAS.replace("x_0", r"\oops"), "glossary.yaml:1:3: bad formula"),
        (BIAS + "  also: [node]", "glossary.yaml:5:9: write other names as"),
        (BIAS + "  also: {en: [[node]]}", "glossary.yaml:5:14: write other names as"),
        (BIAS + "  also: {cn: [节点]}", "glossary.yaml:5:14: this entry has no term under `cn`"),
        (BIAS + "  chapter: [a.md]", "glossary.yaml:5:12: name one page"),
        (BIAS + "- axon", "glossary.yaml:5:3: write each entry as"),
        ("- a: b: c", "glossary.yaml:1:7: this is not valid YAML"),
        ("", "glossary.yaml:1:1: a glossary is a list"),
    ],
)
def test_a_fault_names_its_entry(show, text, fault):
    (found,) = show(text).faults
    assert found.startswith(fault)


def test_another_encoding_is_refused(show):
    assert "save the file as UTF-8" in show("- zh: 偏置", encoding="gbk").faults[0]


def test_a_missing_file_is_named(render, tmp_path):
    assert "terms.yaml" in render(FENCE, glossary=str(tmp_path / "terms.yaml")).faults[0]
