import json
import re
import sys
from html import unescape
from pathlib import Path

import pytest
from mkdocs.commands.build import build as build_site
from mkdocs.config import load_config
from mkdocs.exceptions import Abort
from onnx import TensorProto, helper

from nnspec.site import library

I18N = """
  - i18n:
      languages:
        - {locale: en, name: English, default: true}
        - {locale: zh, name: 中文}
        - {locale: ko, name: 한국어}
"""


@pytest.fixture
def build(write, and_gate):
    """Builds a project strictly, and gives a function that reads its pages."""
    write("# Home\n\n```nnspec\nspec: and\n```\n", "docs/index.md")

    def build(plugins="[nnspec]", more="", theme="material", command="build"):
        write(f"site_name: Test\ntheme: {theme}\nplugins: {plugins}\n{more}", "mkdocs.yml")
        config = load_config("mkdocs.yml", strict=command == "build")
        config.plugins.on_startup(command=command, dirty=False)
        build_site(config)
        return lambda address: Path("site", address, "index.html").read_text(encoding="utf-8")

    return build


def test_one_line_gives_the_fence_the_gallery_and_the_assets(build):
    page = build()
    assert "0.99995" in page("")
    assert 'href="gallery/and/"' in page("")
    assert 'href="and/">AND gate</a>' in page("gallery")
    assert "Tests passed: 3 of 3" in page("gallery")
    views = re.findall(r'class="nn-view nn-(\w+)', page("gallery/and"))
    assert views == ["table", "boundary", "playground", "source", "diagram", "equations", "weights"]
    for address, names in [("", ["nnspec.css"]), ("gallery/and", ["nnspec.css", "playground.js"])]:
        assets = re.findall(r'"([./]*assets/nnspec/[^"]+)"', page(address))
        assert [
            Path(asset).name for asset in assets if not asset.endswith("playground.css")
        ] == names
        assert all(Path("site", address, asset).is_file() for asset in assets)


@pytest.mark.parametrize("theme", ["material", "mkdocs"])
def test_nothing_is_asked_of_another_server(build, theme):
    html = build(more="repo_url: https://example.com/a/b", theme=theme)("")
    html += Path("site/404.html").read_text(encoding="utf-8")
    assert not re.findall(r'<(?:link|script|img)\b[^>]*="(?:https?:)?//[^>]*', html)
    assert 'data-md-component="source"' not in html


def test_a_font_that_the_author_chose_is_kept(build):
    assert "family=Lato" in build(theme="{name: material, font: {text: Lato}}")("")


def test_outside_requests_can_be_allowed(build):
    assert "family=Roboto" in build("[nnspec: {outside_requests: true}]")("")


@pytest.mark.parametrize("nav", ["", "nav: [index.md]"])
def test_each_language_gets_its_labels_and_the_spec_is_checked_once(build, write, monkeypatch, nav):
    loaded = []
    monkeypatch.setattr(
        library,
        "load_public",
        lambda path, load=library.load_public: loaded.append(path) or load(path),
    )
    write("# 首页\n\n```nnspec\nspec: and\n```\n", "docs/index.zh.md")
    page = build(f"\n  - nnspec{I18N}", f"site_url: https://example.com/course/\n{nav}")
    assert len(loaded) == 1
    assert "正确" in page("zh")
    assert "网络一览" in page("zh")
    assert "网络一览" not in page("ko")
    assert ">right<" in page("ko")  # which is the English page, standing in
    assert "AND 게이트" in page("ko/gallery/and")
    assert re.search(r'href="[./]*zh/gallery/and/" hreflang="zh"', page("ko/gallery/and"))
    assert "course/ko/gallery/and/" in Path("site/sitemap.xml").read_text(encoding="utf-8")


def test_the_themes_language_sets_the_labels(build):
    assert "맞음" in build(theme="{name: material, language: ko}")("")


def test_every_fault_is_reported_with_its_place_even_if_no_page_names_it(build, write, caplog):
    write("inputs: 1\nlayers: [{theta: [10, -20]}]\nlogic: x1\n", "specs/false.yaml")
    write("inputs: 2\nlayers: [{theta: [20, 20]}]\nlogic: x1\n", "specs/short.yaml")
    write("---\ntitle: B\n---\n\n```nnspec\nspec: and\nshow: tabel\n```\n", "docs/b.md")
    with pytest.raises(Abort):
        build()
    places = re.findall(r"\w+\.(?:yaml|md):[\d:]+ ", caplog.text)
    assert places == ["false.yaml:3: ", "short.yaml:2:18: ", "b.md:7:7: "]


def test_a_failing_spec_fails_the_build_without_a_gallery_too(build, write):
    write("inputs: 1\nlayers: [{theta: [10, -20]}]\nlogic: x1\n", "specs/and.yaml")
    with pytest.raises(Abort):
        build("[nnspec: {gallery: false}]")


def test_serve_shows_faults_in_the_page_and_recovers(build, write, and_gate):
    good = and_gate.read_bytes()
    write(good.replace(b"-30", b"-1"), "specs/and.yaml")
    write("layers: [<b>", "specs/broken.yaml")
    page = build(command="serve")
    assert "2 of 4 rows are wrong" in page("")
    assert ">wrong<" in page("")
    assert "cannot be read" in page("gallery")
    assert "broken.yaml:" in page("gallery/broken")
    write(good, "specs/and.yaml")
    assert "would fail" not in build(command="serve")("")


def test_a_misnamed_spec_fails_the_build(build, write, and_gate, caplog):
    write(and_gate.read_bytes(), "specs/or.ymal")
    with pytest.raises(Abort):
        build()
    assert "or.ymal" in caplog.text


@pytest.mark.parametrize("new_name", ["and.ymal", "and.yaml.rtf", "and", "and。yaml"])
def test_under_serve_a_misnamed_spec_keeps_its_page_and_says_why(build, and_gate, new_name):
    build(command="serve")
    and_gate.rename(and_gate.with_name(new_name))
    page = build(command="serve")
    assert "cannot be read" in page("gallery")
    for address in ("", "gallery/and"):
        assert f"{new_name}: this looks like a spec, but its name hides it" in page(address)


def test_stray_yaml_among_specs_fails_as_it_does_under_pytest(build, write, caplog):
    write("openapi: 3.1.0", "specs/api.yaml")
    write("Eingaben: 2", "specs/more/or.yaml")
    with pytest.raises(Abort):
        build()
    assert "or.yaml:1:1: this file lies among specs" in caplog.text
    assert "api.yaml" not in caplog.text
    assert "lies among specs" in build(command="serve")("gallery/more/or")


@pytest.mark.parametrize("unclosed", ["```nnspec\nspec: and", "```python\nx = 1"])
@pytest.mark.parametrize("after", ["", "```nnspec\nspec: and\n```", "```\noutput\n```"])
def test_an_unclosed_fence_is_reported_once_at_its_own_line(build, write, caplog, unclosed, after):
    write(f"```nnspec\nspec: and\n```\n\n{unclosed}\n\nText\n\n{after}\n", "docs/index.md")
    build(plugins="[nnspec, nnspec-notes]", command="serve")
    (fault,) = [message for message in caplog.messages if "index.md:" in message]
    assert "index.md:5: this fence is not closed" in fault


def test_the_sites_own_templates_win(build, write):
    write("my own link", "overrides/partials/source.html")
    page = build(
        more="repo_url: https://example.com/a/b", theme="{name: material, custom_dir: overrides}"
    )
    assert "my own link" in page("")


def test_a_title_stays_text_in_the_page_the_nav_and_the_gallery(build, write, and_gate):
    title = "</title><script>x</script> | *a* [b](c) `d` {#e} &amp; $f$"
    spec = and_gate.read_text(encoding="utf-8").partition("\n")[2]
    write(
        f"title: {json.dumps(title)}\ndescription: {json.dumps('# ' + title)}\n{spec}",
        "specs/and.yaml",
    )
    page = build()
    assert all("<script>x" not in page(address) for address in ("", "gallery", "gallery/and"))
    assert unescape(re.search(r"<h1[^>]*>(.*?)</h1>", page("gallery/and"))[1]) == title
    assert f"<p># {title}</p>" in unescape(page("gallery/and"))
    assert title in unescape(page(""))


def test_search_finds_a_spec_but_not_its_numbers(build):
    page = build("[search, nnspec]")
    index = Path("site/search/search_index.json").read_text(encoding="utf-8")
    assert "AND gate" in index
    assert "0.99995" not in index
    assert "0.99995" in page("")


def test_awkward_names_get_pages_and_the_sites_own_pages_are_kept(build, write, and_gate):
    for name in ("index", "a b#1", "논리/v1.2"):
        write(and_gate.read_bytes(), f"specs/{name}.yaml")
    write("# Mine", "docs/nets/and.md")
    page = build("[nnspec: {gallery: nets}]")
    assert all("0.99995" in page(f"nets/{name}") for name in ("index-spec", "a b#1", "논리/v1.2"))
    assert "0.99995" not in page("nets/and")
    assert 'href="a%20b%231/"' in page("nets")


def test_no_two_specs_share_a_page(build, write, and_gate):
    names = [
        "index",
        "index-spec",
        "index-spec-spec",
        "index.html",
        "README",
        "README-spec",
        ".a",
        "_a",
    ]
    spec = and_gate.read_text(encoding="utf-8").partition("\n")[2]
    for name in names:
        write(f"title: Spec {name}\n{spec}", f"specs/{name}.yaml")
    page = build()
    links = dict(re.findall(r'<div><a href="([^"]+)">Spec (.*?)</a>', page("gallery")))
    assert sorted(links.values()) == sorted(names)
    assert links["index-spec/"] == "index-spec"
    assert all(f"<title>Spec {name} -" in page(f"gallery/{link}") for link, name in links.items())


def test_a_site_without_specs_is_told_so(build, caplog):
    Path("docs/index.md").write_text("# Home", encoding="utf-8")
    with pytest.raises(Abort):
        build("[nnspec: {specs: sepcs}]")
    assert "sepcs holds no spec" in caplog.text


def test_a_missing_extra_is_named(build, monkeypatch, caplog):
    monkeypatch.setitem(sys.modules, "pymdownx", None)
    with pytest.raises(Abort):
        build(theme="mkdocs")
    assert "nnspec[docs]" in caplog.text


LOANS = """
inputs: [age, income]
classes: [refused, granted]
layers: [{theta: [0, -1000, 1], activation: linear}]
data:
  - {file: people.csv, class: loan, accuracy: 0.5}
  - {file: people.csv, class: loan, recall: 1, fails: one is missed}
  - {file: people.csv, class: loan, noise: 0.001, accuracy: 0.5}
  - {file: people.csv, output: spare, mae: 1000000}
"""


def people(factor):
    """Scaling the inputs changes no class. The third row is wrong, and each error is 1, 2 or 3."""
    rows = [(31, 48213, "granted", 1), (67, 52977, "refused", 2), (59, 41386, "granted", 3)]
    lines = [
        f"{factor * age},{factor * income},{loan},{factor * (income - 1000 * age) + error}"
        for age, income, loan, error in rows
    ]
    return "\n".join(["age,income,loan,spare", *lines])


def published():
    files = (path for path in Path("site").rglob("*") if path.suffix in (".html", ".json"))
    return {path: path.read_text(encoding="utf-8") for path in files}


def test_nothing_that_is_published_depends_on_the_values_in_a_data_file(build, write):
    write(LOANS, "specs/loans.yaml")
    write(LOANS + "cases: [{input: [1, 1], class: refused}]", "specs/mapped.yaml")
    write(
        "# Home\n\n```nnspec\nspec: loans\nshow: [scores, table, trace, report]\n```\n",
        "docs/index.md",
    )
    sites = []
    for factor in (1, 2):
        write(people(factor), "specs/people.csv")
        page = build("[search, nnspec]")
        sites.append(published())
    assert sites[0] == sites[1]
    assert not re.search("48,?213|52,?977|41,?386", "".join(sites[0].values()))
    assert "Row numbers: 4." in page("gallery/loans")
    assert "nn-playground" in page("gallery/mapped")


def test_a_setting_or_a_fence_publishes_the_values(build, write):
    write(LOANS, "specs/loans.yaml")
    write(people(1), "specs/people.csv")
    write("# Home\n\n```nnspec\nspec: loans\nshow: scores\nvalues: true\n```\n", "docs/index.md")
    page = build()
    assert "41386" in page("")
    assert "41386" not in page("gallery/loans")
    assert "41386" in build("[nnspec: {gallery_values: true}]")("gallery/loans")


def test_a_model_that_a_runtime_runs_gets_a_page_without_weights(build, write):
    x, y = (helper.make_tensor_value_info(name, TensorProto.FLOAT, [None, 2]) for name in "xy")
    graph = helper.make_graph([helper.make_node("Sign", ["x"], ["y"])], "signs", [x], [y])
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
    write(model.SerializeToString(), "specs/signs.onnx")
    write("x1,x2,a,b\n-3,2,-1,1\n", "specs/signs.csv")
    claims = "cases: [{input: [-7, 4], output: [-1, 1]}]\nlogic: {y1: x1}\n"
    claims += "data: [{file: signs.csv, output: a..b}]"
    write(f"model: signs.onnx\nruntime: onnxruntime\n{claims}", "specs/signs.yaml")
    read = build("[nnspec: {gallery_values: true}]")
    assert re.search(r'"nn-thumbnail"[^>]*><svg(?:(?!<li>).)*href="signs/"', read("gallery"))
    page = read("gallery/signs")
    assert re.findall(r'class="nn-view nn-(\w+)', page) == ["scores", "table", "source"]
    assert "Tests passed: 3 of 3" in page
    assert "4 of 4 rows right" in page
    write("```nnspec\nspec: signs\nshow: weights\n```\n", "docs/index.md")
    assert "index.md:3:7: weights cannot show signs.yaml" in build(command="serve")("")
