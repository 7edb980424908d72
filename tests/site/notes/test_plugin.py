import json

import pytest
from mkdocs import utils
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort

CONFIG = """
site_name: Notes
theme: {name: material, font: false}
plugins:
  - search
  - nnspec-notes: {untranslated: /manual/}
  - i18n:
      languages:
        - {locale: en, name: English, default: true}
        - {locale: ko, name: 한국어}
"""
PAGES = {
    "index.md": (
        "# Gates\n\n!!! note\n\n    Hidden $x$ words, and [more](manual/tour.md).\n\nLast words."
    ),
    "index.ko.md": "# 게이트\n\n!!! note\n\n    숨은 $x$ [더](manual/tour.md)\n\n마지막",
    "manual/tour.md": "# Tour",
}


@pytest.fixture
def make(tmp_path, monkeypatch):
    # mkdocs-static-i18n swaps this function out, and leaves it so when a build fails.
    monkeypatch.setattr(utils, "clean_directory", utils.clean_directory)

    def make(pages, settings=CONFIG, command="build"):
        for name, text in pages.items():
            (tmp_path / "docs" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "docs" / name).write_text(text, encoding="utf-8-sig", newline="\r\n")
        (tmp_path / "mkdocs.yml").write_text(settings, encoding="utf-8")
        config = load_config(str(tmp_path / "mkdocs.yml"), strict=command == "build")
        config.plugins.on_startup(command=command, dirty=False)
        build(config)
        return lambda name: (tmp_path / "site" / name).read_text(encoding="utf-8")

    return make


def sections(read, language):
    index = json.loads(read(f"search/{language}.js").partition("=")[2].rstrip(";\n"))
    return {section["address"]: section for section in index}


def test_a_bilingual_site(make):
    read = make(PAGES)
    korean = read("ko/index.html")
    assert "영어 원문" in korean
    assert korean.count('<a href="manual/tour/">') == 2
    assert "nn-switch" not in read("index.html")
    assert '<div lang="en"><h1' in read("ko/manual/tour/index.html")
    assert '<html lang="en"' in read("404.html")
    for language, prefix in [("en", ""), ("ko", "ko/")]:
        assert set(sections(read, language)) == {prefix, f"{prefix}manual/tour/"}
    home = sections(read, "ko")["ko/"]
    assert home["title"] == "게이트"
    assert "마지막" in home["text"]
    assert "words" not in home["text"]


def test_a_formula_in_a_heading_is_readable_in_the_title_the_contents_and_search(make):
    page = "# Why $\\frac{1}{2}x^2$\n\n## When $a<b_1$ {#when}\n\nText"
    read = make(PAGES | {"manual/tour.md": page})
    assert "<title>Why (1/2)x² - Notes</title>" in read("manual/tour/index.html")
    assert "When a&lt;b₁" in read("manual/tour/index.html")
    assert {"Why (1/2)x²", "When a<b₁"} < {
        section["title"] for section in sections(read, "en").values()
    }


def test_a_formula_is_readable_in_an_excerpt_and_whole_in_its_page(make):
    own = "<math><mi>a</mi><mo>&times;</mo><mi>b</mi></math>"
    read = make(PAGES | {"manual/tour.md": f"# Tour\n\nTake $\\frac{{1}}{{2}}x^2<b_1$, not {own}."})
    assert sections(read, "en")["manual/tour/"]["text"] == "Take (1/2)x²<b₁, not a×b."
    page = read("manual/tour/index.html")
    assert "<mfrac>" in page
    assert own in page
    assert "<!--nn" not in page


def test_mathematics_alone_needs_only_the_plugins_name(make):
    read = make({"index.md": "$x$"}, "site_name: Notes\nplugins: [nnspec-notes]")
    assert "<mi>x</mi>" in read("index.html")
    assert "assets/nnspec-notes/math.css" in read("index.html")
    assert "GUST" in read("assets/nnspec-notes/latin-modern-math-LICENSE.txt")


@pytest.mark.parametrize(
    ("pages", "fault"),
    [
        ({"new.md": "# New"}, "new.md:1: this page has no translation; write new.ko.md"),
        ({"index.ko.md": "\n"}, "index.ko.md:1: this translation is empty"),
        ({"old.ko.md": "# 옛"}, "old.ko.md:1: this translates old.md, which does not exist"),
        (
            {"index.ko.md": "# 게이트\n\n글"},
            'index.ko.md:3: a paragraph where index.md:3 has a box "note"',
        ),
        ({"manual/tour.md": "# Tour\n\n$\\oops$"}, "manual/tour.md:3: bad formula"),
    ],
)
def test_a_fault_fails_the_build(make, caplog, pages, fault):
    with pytest.raises(Abort):
        make(PAGES | pages)
    assert fault in caplog.text


def test_under_serve_a_fault_shows_in_its_page(make):
    read = make(PAGES | {"index.ko.md": "# 게이트"}, command="serve")
    assert "index.ko.md:1: a box" in read("ko/index.html")


def test_an_untranslated_page_has_working_links_in_every_language(make):
    tour = (
        "# The tour\n\n"
        "## Step\n\n"
        '![x](x.svg) [home](../index.md) [out](https://example.org/) `<a href="y">`'
    )
    korean = make(PAGES | {"manual/tour.md": tour, "manual/x.svg": "<svg/>"})(
        "ko/manual/tour/index.html"
    )
    assert "<title>The tour - Notes</title>" in korean
    assert '<a href="#step" class="md-nav__link">' in korean
    assert 'src="../../../manual/x.svg"' in korean
    assert '<a href="../..">home</a> <a href="https://example.org/">' in korean.replace(
        "../../", "../.."
    )
    assert '<code>&lt;a href="y"&gt;</code>' in korean


def test_an_api_reference_keeps_its_styles_in_every_language(make):
    settings = CONFIG.replace("  - search", "  - search\n  - mkdocstrings")
    read = make(PAGES | {"manual/tour.md": "::: textwrap.dedent"}, settings)
    assert 'id="textwrap.dedent"' in read("ko/manual/tour/index.html")
    assert ".doc-" in read("assets/_mkdocstrings.css")


def test_footnotes_need_no_setting(make):
    read = make({"index.md": "A[^1]\n\n[^1]: Two words.", "index.ko.md": "가[^1]\n\n[^1]: 각주."})
    assert '<li id="fn:1">\n<p>각주.' in read("ko/index.html")


def test_an_unclosed_fence_is_not_blamed_on_the_translation(make, caplog):
    fences = "# A\n\n```python\nx\n{}\n\nText\n\n```sh\necho $x\n```"
    make({"index.md": fences.format(""), "index.ko.md": fences.format("```")}, command="serve")
    assert "index.md:3: this fence is not closed" in caplog.text
    assert "index.ko.md" not in caplog.text


GLOSSARY = {
    "words.md": "```glossary\n```",
    "words.ko.md": "```glossary\n```",
    "index.md": "# Gates & more\n\n## AND {#and}",
    "index.ko.md": "# 게이트\n\n## 논리곱 {#and}",
}
ENTRY = "- en: AND\n  ko: 논리곱\n  meaning: {en: Both., ko: 둘 다.}\n  chapter: "


def test_a_glossary_entry_links_to_its_chapter_in_the_readers_language(make):
    read = make(GLOSSARY | {"glossary.yaml": ENTRY + "index.md#and"})
    assert '<a href="../#and">Gates &amp; more</a>' in read("words/index.html")
    assert '<a href="../#and">게이트</a>' in read("ko/words/index.html")
    assert sections(read, "ko")["ko/words/#term-and"]["chapter"] == "ko/#and"


@pytest.mark.parametrize(
    ("chapter", "cause"),
    [
        ("gates.md", "there is no page 'gates.md'"),
        ("index", "there is no page 'index'"),
        ("index.md#or", "index.md has no heading with {#or}"),
    ],
)
def test_a_chapter_that_does_not_exist_fails_the_build(make, caplog, chapter, cause):
    with pytest.raises(Abort):
        make(GLOSSARY | {"glossary.yaml": ENTRY + chapter})
    assert f"glossary.yaml:4:12: {cause}" in caplog.text


LINKED = {"manual/a b.svg": "", "manual/both.svg": "", "manual/both.ko.svg": ""}


@pytest.mark.parametrize(
    ("typed", "in_english", "in_korean"),
    [
        ('<img src="../a%20b.svg">', 'src="../a%20b.svg"', 'src="../../../manual/a%20b.svg"'),
        ("<IMG SRC='a b.svg'>", "src='../a%20b.svg'", "src='../../../manual/a%20b.svg'"),
        ("<p style=\"background: url('a b.svg')\">", "url('../a%20", "url('../../../manual/a%20"),
        ("<style>p {cursor: url(both.svg)}</style>", "url(../both.svg)", "url(../both.svg)"),
        ("<script>s = '<img src=no.png>'</script>", "<img src=no.png>", "<img src=no.png>"),
        ("<img src=../both.svg>", "src=../both.svg", "src=../both.svg"),
        ('<a href="../index.md#top">a</a>', 'href="../../#top"', 'href="../../#top"'),
        ('<a href="../../ko/">a</a>', '<a href="../../ko/">a', '<a href="../../">a'),
        (
            '<img alt="a > b" srcset="../a%20b.svg 1x, ../both.svg 2x">',
            'srcset="../a%20b.svg 1x, ../both.svg 2x"',
            'srcset="../../../manual/a%20b.svg 1x, ../both.svg 2x"',
        ),
        ('<!-- <img src="no.png"> --> `<img src="no.png">`', 'src="no.png"', 'src="no.png"'),
        ('<img src="data:,x"> <a href="#a">a</a>', 'src="data:,x"', 'src="data:,x"'),
    ],
)
def test_a_raw_link_works_in_every_language(make, typed, in_english, in_korean):
    read = make(PAGES | LINKED | {"manual/tour.md": f"# Tour\n\n{typed}"})
    assert in_english in read("manual/tour/index.html")
    assert in_korean in read("ko/manual/tour/index.html")


def test_a_raw_link_that_leads_nowhere_stops_a_strict_build(make, caplog):
    with pytest.raises(Abort):
        make(PAGES | {"manual/tour.md": '# Tour\n\n<video poster="no.png"></video>'})
    assert "manual/tour.md:3: 'no.png' leads to no file of the site" in caplog.text
