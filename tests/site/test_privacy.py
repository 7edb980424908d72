"""Private values are planted, every view is shown with every option, and the site is searched."""

import base64
import gzip
import html
import re
from dataclasses import fields
from itertools import permutations, product
from pathlib import Path

import numpy as np
import pytest
from markdown import Extension, markdown
from markdown.preprocessors import Preprocessor
from mkdocs.commands.build import build as build_site
from mkdocs.config import load_config
from mkdocs.exceptions import Abort, BuildError

from nnspec.claims.evidence import Row
from nnspec.data.sources import DataSource
from nnspec.errors import SpecError
from nnspec.features import VIEWS, View, load
from nnspec.site.fence import FenceRequest, read_request
from nnspec.site.values.value_syntax import QUANTITIES

# Every private number begins 41.7, 42.7, 43.7 or 44.7, and then has a 3: this finds it in 4 digits.
PLANTED = re.compile(r"(?<![\d.])4[1-4]\.73|quokka")
SOLUTION = re.compile(r"21\.73|32\.59|91827|nnspec fit</code>|<nn-learning")
# A value for every option of a fence. `values: true` is what asks for the rows.
OPTIONS = {
    "input": ["[1, 0]"],
    "goal": ["classes", "task"],
    "claims": ["cases", "data", "[cases, data]"],
    "picture": ["1x2"],
    "order": ["columns\npicture: 1x2"],
    "values": ["false"],
    "start": ["identical"],
    "seed": ["1"],
    "steps": ["2"],
    "rate": ["0.5"],
}
ASK_FOR_ROWS = {
    "samples",
    "mistakes",
    "boundary",
    "pad",
}  # unless `values: false`, as the manual says
# The labels are those of XOR, so some rows are wrong, and one unit finds a conflict.
ROWS = """\
x1,x2,label,amount,note
41.731,41.732,off,43.733,quokka
41.731,42.734,on,44.731,quokka
42.735,41.732,on,43.736,quokka
42.735,42.734,off,44.737,quokka
"""
CLASSES = """\
fails: it is one unit
inputs: 2
classes: ["off", "on"]
layers: [{theta: [-84, 1, 1]}]
cases: [{input: [0, 0], class: "off"}]
data:
  - {file: ../docs/rows.csv, class: label}
  - {file: ../docs/rows.csv, class: label, noise: 0.5, timeout: 5}
"""
AMOUNTS = """\
inputs: 2
layers: [{theta: [0, 1, 1], activation: linear}]
cases: [{input: [0, 0], output: 0}]
data: [{file: ../docs/rows.csv, output: amount, mae: 1, fails: it only adds}]
"""
TASK = """\
exercise: true
inputs: 2
layers: [{theta: [-32.59, 21.73, 21.73]}]
logic: x1 and x2
cases: [{input: [0.91827, 1], output: true, secret: true}]
data: [{file: ../docs/secret.csv, output: y, secret: true}]
"""
AND = "inputs: 2\nlayers: [{theta: [-30, 20, 20]}]\nlogic: x1 and x2\n"
LANGUAGES = "i18n: {languages: [{locale: en, name: E, default: true}, {locale: ko, name: K}]}"


@pytest.fixture(autouse=True)
def project(write):
    write(ROWS, "docs/rows.csv")
    write("x1,x2,y\n41.731,42.734,True\n", "docs/secret.csv")
    write("# Home\n", "docs/index.md")
    for name, text in {"classes": CLASSES, "amounts": AMOUNTS, "task": TASK}.items():
        write(text, f"specs/{name}.yaml")


def built(command="build", plugins="search, nnspec"):
    """The text of each file of the site. `serve` goes on after a fence that is refused."""
    Path("mkdocs.yml").write_text(f"site_name: T\ntheme: material\nplugins: [{plugins}]\n")
    config = load_config("mkdocs.yml", strict=command == "build")
    config.plugins.on_startup(command=command, dirty=False)
    build_site(config)
    site = {}
    for path in Path("site").rglob("*"):
        name = path.relative_to("site").as_posix()
        if path.is_file() and not name.startswith(("assets/javascripts", "assets/stylesheets")):
            site[name] = unpacked(path)
    return site


def unpacked(path):
    content = path.read_bytes()
    if path.suffix == ".gz":
        content = gzip.decompress(content)
    downloads = re.findall(rb"octet-stream;base64,([\w+/=]+)", content)
    text = b"\n".join([content, *map(base64.b64decode, downloads)]).decode(errors="replace")
    return html.unescape(re.sub(r' d="[^"]*"', "", text))  # the theme's icons have every number


def found(pattern, site):
    return {name: pattern.findall(text)[:3] for name, text in site.items() if pattern.search(text)}


def fences(spec):
    """Every view, alone and after every other, with every option that the fence then takes."""
    options = ["", *(f"{key}: {value}\n" for key, values in OPTIONS.items() for value in values)]
    bodies = [f"show: {view}\n{option}" for view in VIEWS for option in options]
    bodies += [f"show: [table, {view}]\nclaims: cases\n" for view in VIEWS]
    bodies += [f"show: [{one}, {other}]\n" for one, other in permutations(VIEWS, 2)]
    for body in bodies:
        for more in ("", "values: false\n"):
            try:
                request = read_request(f"spec: {spec}\n{body}{more}")
            except SpecError:
                continue
            if spec == "task" or request.values is False or not ASK_FOR_ROWS & set(request.show):
                yield f"```nnspec\nspec: {spec}\n{body}{more}```\n\n"


def test_the_options_here_are_all_that_a_fence_has():
    assert {field.name for field in fields(FenceRequest)} == {"spec", "show", "places", *OPTIONS}


@pytest.mark.parametrize("spec", ["classes", "amounts", "task"])
def test_no_view_with_any_option_publishes_a_private_value(write, spec):
    write("".join(fences(spec)), "docs/index.md")
    site = built("serve", "search, nnspec, nnspec-notes")
    assert found(PLANTED, site) == {}
    shown = set(re.findall(r'"nn-view nn-(\w+)"', site["index.html"]))
    if spec == "task":
        assert found(SOLUTION, site) == {}
        assert set(VIEWS) - shown >= {"fit", "learning"}
    if spec == "classes":
        assert set(VIEWS) - shown == {"samples", "mistakes", "exercise"}


@pytest.mark.parametrize("view", ["scores", "trace", "report", "fit"])
def test_the_search_does_find_values_that_are_asked_for(write, view):
    write(CLASSES.replace("cases:", "# cases:"), "specs/classes.yaml")
    write(f"```nnspec\nspec: classes\nshow: {view}\nvalues: true\n```", "docs/index.md")
    assert list(found(PLANTED, built())) == ["index.html"]


def values(spec):
    """Every quantity, with whatever it may take. Most of these are refused."""
    names = ["", "1", "2", "1 1", "1 1 0", "1 1 1", "on", "y", "none"]
    options = ["", "(1, 0)", "claim 1", "claim 2", "claim 9", "claimed"]
    for parts in product(QUANTITIES, names, options):
        yield f"@nn[{spec}: {' '.join(parts)}]\n\n"


@pytest.mark.parametrize(
    ("spec", "known"), [("classes", "−84"), ("amounts", "40.23"), ("task", "")]
)
def test_no_value_in_a_sentence_is_private(write, spec, known):
    write("".join(values(spec)), "docs/index.md")
    site = built("serve", "search, nnspec: {gallery: false}")
    assert found(PLANTED, site) == found(SOLUTION, site) == {}
    shown = set(re.findall("<p>([^<]*)</p>", site["index.html"]))
    if spec == "task":
        assert shown == {"?"}
        assert "would give away its answer" in site["index.html"]
    else:
        assert known in shown


@pytest.mark.parametrize("spec", ["classes", "amounts"])
def test_a_value_is_looked_up_where_there_is_no_row(write, monkeypatch, spec):
    given = []

    def look_up(request, source):
        given.extend(reachable(source, {}))
        return 0.0

    monkeypatch.setattr("nnspec.site.values.filling.claim_value", look_up)
    monkeypatch.setattr("nnspec.site.values.filling.network_value", look_up)
    write(f"@nn[{spec}: rows] @nn[{spec}: inputs]", "docs/index.md")
    built()
    assert {tuple(row.input) for row in given if isinstance(row, Row)} == {(0, 0)}
    assert not any(isinstance(part, DataSource) for part in given)


def test_a_value_does_not_quote_the_fault_of_an_exercise(write):
    write(TASK.replace("21.73, 21.73", "21.73x, 21.73"), "specs/task.yaml")
    write("@nn[task: inputs]", "docs/index.md")
    site = built("serve", "nnspec: {gallery: false}")
    assert "this exercise has a fault" in site["index.html"]
    assert found(SOLUTION, site) == {}


def add_view(monkeypatch, draw):
    """A view named `new`, whose entry in the table gives only its address."""

    def load_with_new(address):
        return draw if address == "new" else load(address)

    monkeypatch.setitem(VIEWS, "new", View("new"))
    monkeypatch.setattr("nnspec.site.render.load", load_with_new)


def reachable(value, seen):
    """Every object of ours that can be reached from a value."""
    if id(value) in seen:
        return
    seen[id(value)] = value
    yield value
    parts = []
    if isinstance(value, tuple | list):
        parts = value
    elif isinstance(value, dict):
        parts = [*value, *value.values()]
    elif type(value).__module__.startswith("nnspec"):
        parts = getattr(value, "__dict__", {}).values()
    for part in parts:
        yield from reachable(part, seen)


@pytest.mark.parametrize("spec", ["classes", "amounts"])
def test_a_new_view_is_given_no_row_and_no_way_to_read_one(write, monkeypatch, spec):
    scenes = []
    add_view(monkeypatch, scenes.append)
    body = f"spec: {spec}\nshow: [scores, new, playground]\nvalues: true\ngoal: classes"
    write(f"```nnspec\n{body}\n```", "docs/index.md")
    built("serve")
    given = list(reachable(scenes[0], {}))
    assert {tuple(row.input) for row in given if isinstance(row, Row)} == {(0, 0)}
    assert not any(isinstance(part, DataSource) for part in given)


def test_a_new_view_is_refused_an_exercise(write, monkeypatch, caplog):
    add_view(monkeypatch, lambda scene: "an answer")
    write("```nnspec\nspec: task\nshow: new\n```", "docs/index.md")
    with pytest.raises(Abort):
        built()
    assert "would give away the exercise's answer" in caplog.text


@pytest.mark.parametrize(
    ("file", "right", "wrong", "told"),
    [
        ("specs/classes.yaml", "fails: it is one unit", "", "42.735"),
        ("specs/amounts.yaml", ", fails: it only adds", "", "41.731"),
        ("specs/amounts.yaml", "output: amount", "output: note", "quokka"),
        ("docs/rows.csv", ",on,", ",quokka,", "quokka"),
        ("docs/rows.csv", "42.735,", "42.735x,", "42.735x"),
    ],
)
def test_only_the_terminal_quotes_a_row_that_is_at_fault(write, caplog, file, right, wrong, told):
    write(Path(file).read_text().replace(right, wrong), file)
    bodies = [f"spec: {spec}\nshow: {view}" for spec in ("classes", "amounts") for view in VIEWS]
    bodies = [body + "\nvalues: false" * body.endswith(tuple(ASK_FOR_ROWS)) for body in bodies]
    write("".join(f"```nnspec\n{body}\n```\n\n" for body in bodies), "docs/index.md")
    site = built("serve")
    assert found(PLANTED, site) == {}
    assert "nn-faults" in site["gallery/amounts/index.html"] + site["gallery/classes/index.html"]
    assert told in caplog.text


@pytest.mark.parametrize("plugins", [f"search, nnspec, {LANGUAGES}", "nnspec: {gallery: false}"])
def test_no_file_that_a_spec_names_is_copied(write, plugins):
    for name in ("used", "linked", "beside", "free"):
        write("x1,x2,y\n0,0,0\n", f"docs/{name}.csv")
    np.save("docs/weights.npy", [[-30, 20, 20]])
    write(AND.replace("[-30, 20, 20]", "{file: ../docs/weights.npy}"), "specs/and.yaml")
    write(AND + "data: [{file: ../docs/used.csv, output: y}]", "parts/part.yaml")
    write("inputs: 2\nlayers: [use: ../parts/part.yaml]\nlogic: x1 and x2", "specs/user.yaml")
    Path("specs/link.csv").hardlink_to("docs/linked.csv")
    write(AND + "data: [{file: link.csv, output: y}]", "specs/linker.yaml")
    write(AND + "data: [{file: beside.csv, output: y}]", "docs/example.yaml")
    write(TASK, "docs/solved.yaml")
    write("model: large\ndata: {a: b}\n", "docs/settings.yaml")
    copied = {name for name in built(plugins=plugins) if name.endswith((".csv", ".npy", ".yaml"))}
    assert copied == {"free.csv", "example.yaml", "settings.yaml"}


@pytest.mark.parametrize(
    ("right", "wrong"), [("exercise", "excercise"), ("inputs: 2", "inputs: [")]
)
def test_a_broken_spec_that_no_page_shows_keeps_its_files_private(write, right, wrong):
    write(TASK.replace(right, wrong).replace("../docs", ".."), "docs/specs/task.yaml")
    Path("docs/rows.csv").unlink()
    site = built(plugins="nnspec: {specs: docs/specs, gallery: false}")
    assert found(PLANTED, site) == found(SOLUTION, site) == {}


class Zensical(Extension):
    """Gives its settings to other extensions as Zensical 0.1 does."""

    def __init__(self, **settings):
        self.settings = {"root_dir": ".", "docs_dir": "pages", "watch": []} | settings

    def extendMarkdown(self, md):
        context = Preprocessor(md)
        context.config, context.run = self.settings, list
        md.preprocessors.register(context, "rendering_context", 0)


def test_without_the_plugin_a_private_file_among_the_pages_stops_the_build(write):
    with pytest.raises(BuildError, match=r"rows\.csv: .* move it out of docs\n.*secret\.csv"):
        markdown("# No fence", extensions=["nnspec.site"])
    write(TASK, "pages/task.yaml")
    with pytest.raises(BuildError, match=r"task\.yaml: .* move it out of pages$"):
        markdown("# No fence", extensions=["nnspec.site", Zensical()])


@pytest.mark.parametrize(("watch", "missing"), [([], "specs"), (["specs"], "docs")])
def test_zensical_must_watch_every_file_of_a_spec(watch, missing):
    fence = "```nnspec\nspec: amounts\n```"
    with pytest.raises(BuildError, match=f"{missing}: Zensical would keep the old page"):
        markdown("@nn[amounts: rows]", extensions=["nnspec.site", Zensical(watch=watch)])
    with pytest.raises(BuildError, match=f"{missing}: Zensical would keep the old page"):
        markdown(fence, extensions=["nnspec.site", Zensical(watch=watch)])
    assert "nn-table" in markdown(
        fence, extensions=["nnspec.site", Zensical(watch=["specs", "docs"])]
    )


def test_a_column_of_true_and_false_is_handed_out_as_it_is(write):
    write("x1,y\n0,FALSE\n1,true\n", "specs/t.csv")
    write("exercise: true\ninputs: 1\ndata: [{file: t.csv, output: y}]", "specs/truth.yaml")
    assert "x1,y\r\n0,False\r\n1,True\r\n" in built()["gallery/truth/index.html"]
