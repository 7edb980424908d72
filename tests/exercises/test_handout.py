"""An exercise is published as its starter. Each private part has a word or a number of its own."""

import base64
import gzip
import re
from pathlib import Path

import numpy as np
import pytest
from mkdocs.commands.build import build as build_site
from mkdocs.config import load_config
from mkdocs.exceptions import Abort
from pymdownx.superfences import SuperFencesException

import nnspec
from nnspec.exercises import handout
from nnspec.features import VIEWS
from nnspec.tasks import answered_by, on_outputs

PRIVATE = re.compile(
    r"21\.73|32\.59|19\.47|[.]91827|[.]07361|quokka|袋鼠|小袋|secret: true", re.IGNORECASE
)
TASK = """\
title: {en: Both <u>on</u>, zh: 都开}
description: Make an AND of <u>them</u>.
exercise: {points: 2, hidden_units: 2}
inputs: [left, right]
classes: [dark, lit]
logic: {lamp: left and right, quokka_unit: left and right}  # a quokka's comment
cases:
  - {input: [1, 1], class: dark, name: twin, fails: quokka reason, secret: true}
  - {input: [1, 1], class: lit, name: twin, units: {quokka_unit: true}}
  - {input: [0.91827, 1], output: true, name: quokka case, secret: true}
ranges:
  - {input: [0..0.07361, 0..1], output: false, secret: true}
  - {input: [0..0.01, 0..1], output: false}
data:
  - {file: rows.csv, class: label, where: {part: open}}
  - {file: rows.csv, class: label, where: {part: quokka}, secret: true}
names: {left: {zh: 左}, quokka_unit: {zh: 袋鼠}}
layers:
  - {theta: {file: weights.npy}, units: [quokka_unit]}
  - {theta: [[-9, 19.47]], units: [lamp]}
"""
ROWS = (
    "left,right,label,part,note\n"
    "0,1,dark,open,quokka\n"
    "0.91827,1,lit,quokka,\n"
    "1,1,lit,open,\n"
    "0,0,dark,open,\n"
)
AND = "inputs: 2\nlayers: [{theta: [-30, 20, 20]}]\nlogic: x1 and x2\n"


def fence(**keys):
    return "```nnspec\n" + "".join(f"{key}: {value}\n" for key, value in keys.items()) + "```\n\n"


def unpacked(content):
    """A file's text, with that of each download in it."""
    held = map(base64.b64decode, re.findall(rb"octet-stream;base64,([\w+/=]+)", content))
    return b"\n".join([content, *held]).decode(errors="replace")


def downloads(html):
    links = re.findall(r'download="([^"]+)" href="[^,]+,([^"]+)"', html)
    return {name: base64.b64decode(content) for name, content in links}


@pytest.fixture
def project(write):
    """Its specs are inside docs_dir, from where MkDocs would copy them."""
    write(TASK, "docs/specs/both.yaml")
    write(ROWS, "docs/specs/rows.csv")
    write(AND, "docs/specs/and.yaml")
    np.save("docs/specs/weights.npy", [[-32.59, 21.73, 21.73]])
    write("# Home\n", "docs/index.md")

    def build(command="build", plugins="search"):
        nnspec_plugin = "nnspec: {specs: docs/specs, gallery_values: true}"
        write(
            f"site_name: Lab\ntheme: material\nplugins: [{plugins}, {nnspec_plugin}]\n",
            "mkdocs.yml",
        )
        config = load_config("mkdocs.yml", strict=command == "build")
        config.plugins.on_startup(command=command, dirty=False)
        build_site(config)
        files = [
            p
            for p in Path("site").rglob("*.*")
            if not re.search("assets/(javas|styles)", p.as_posix())
        ]
        read = {
            p: gzip.decompress(p.read_bytes()) if p.suffix == ".gz" else p.read_bytes()
            for p in files
        }
        return {
            path.relative_to("site").as_posix(): unpacked(content) for path, content in read.items()
        }

    return build


def leaks(site):
    found = {name: PRIVATE.findall(text) for name, text in site.items()}
    return {name: words for name, words in found.items() if words}


@pytest.mark.parametrize(
    "more",
    ["", ", i18n: {languages: [{locale: en, name: E, default: true}, {locale: zh, name: Z}]}"],
)
def test_no_view_and_no_file_of_the_site_holds_the_solution_or_a_secret(project, write, more):
    write(TASK, "docs/specs/both.yaml.bak")
    views = [fence(spec="both", show=view) for view in VIEWS]
    views += [
        fence(spec="both", show=view, picture="1x2") for view in ("samples", "mistakes", "features")
    ]
    views += [fence(spec="both"), fence(spec="and", show="playground", goal="both")]
    write("".join(views), "docs/index.md")
    site = project(
        "serve", f"search{more}"
    )  # which goes on after a view that cannot show this spec
    assert leaks(site) == {}
    assert [name for name in site if name.startswith("specs/")] == ["specs/and.yaml"]
    assert "twin]-2" not in site["index.html"]  # the id that a secret twin would leave behind
    assert site["index.html"].count("<nn-playground") == 4
    for page in ("index.html", "gallery/both/index.html"):
        assert "Make an AND of &lt;u&gt;" in site[page]
        assert "<u>" not in Path("site", page).read_text(encoding="utf-8")
    assert "Hidden units: at most 2" in site["gallery/index.html"]


def test_the_site_is_the_same_whatever_the_solution_and_however_many_secrets(project, write):
    first = project()
    more = "cases:\n  - {input: [0, 0.1], output: false, secret: true}\n"
    deeper = "  - {theta: [[-5, 10]]}\n  - {theta: [[-9, 18]], activation: step,"
    write(
        TASK.replace("cases:\n", more).replace("  - {theta: [[-9, 19.47]],", deeper),
        "docs/specs/both.yaml",
    )
    assert project() == first


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("-9, 19.47", "9, 19.47"),
        ("[0.91827, 1]", "[0.91827x, 1]"),
        ("[0.91827, 1]", "[0.91827, 1"),
        ("units: [quokka_unit]", "units: [quokka_unti]"),
        ("part: quokka", "part: quokkas"),
        ("hidden_units: 2", "hidden_units: 0"),
    ],
)
def test_a_fault_fails_the_build_and_only_the_terminal_says_why(
    project, write, caplog, right, wrong
):
    write(TASK.replace(right, wrong), "docs/specs/both.yaml")
    write(fence(spec="both") + fence(spec="and", show="playground", goal="both"), "docs/index.md")
    site = project("serve")
    assert leaks(site) == {}
    assert "specs/weights.npy" not in site
    assert "both.yaml: this exercise has a fault" in site["index.html"]
    assert re.search(r"both\.yaml(:\d+|: Both)", caplog.text)
    with pytest.raises(Abort):
        project()


def test_a_starter_that_the_lecturer_put_in_the_docs_is_published(project, write):
    write(
        "exercise: true\ninputs: 2\nlayers: [{theta: [0, 0, 0]}]\nlogic: x1 or x2\n",
        "docs/start.yaml",
    )
    write(f"exercise: true\n{AND}", "docs/solved.yaml")
    assert {"start.yaml", "solved.yaml"} & set(project()) == {"start.yaml"}


def verdicts(exercise, network):
    spec = answered_by(on_outputs(exercise), nnspec.binding.NamedNetwork(network), None)
    return sorted(
        (r.claim.kind, r.verdict, r.total, r.wrong) for r in spec.check() if not r.claim.secret
    )


@pytest.mark.parametrize(
    "claims",
    [
        "classes: [lo, hi]\ndata: [{file: t.csv, class: label, where: {part: a}, recall: 0.5}]",
        "classes: [lo, hi]\ndata: [{file: t.csv, class: label, noise: 0.05, accuracy: 0.7}]",
        "data: [{file: t.csv, output: 'out put', accuracy: 0.5}]",  # to its digits: 0.50 is not 0.5
        "tolerance: 0.2\ndata: [{file: t.csv, input: [q, p], output: 'out put'}]",
        "data: [{file: t.csv, output: 'out put', mae: 0.1}]",
        "data: [{file: t.csv, agrees: ../teacher.yaml, tolerance: 0.1}]",
        "tolerance: 0.1\n"
        "cases: [{input: [1, 1], output: 0.9}, {input: [0, 0], output: 0.5, fails: easy}]",
        "logic: {w: p and q, v: p or q}\nranges: [{input: [0..1, 0..1], rises: p, of: v}]",
    ],
)
def test_the_starter_gives_the_verdicts_of_marking(show, write, claims):
    rows = (
        "p;q;out put;label;part\n"
        "0;0;0,50;lo;a\n"
        "1;1;0,88;hi;a\n"
        "0,3;0,9;0,769;hi;b\n"
        "-2;0,5;0,2;lo;a\n"
    )
    write(rows, "specs/t.csv")
    write("inputs: [p, q]\nlayers: [{theta: [0, 1, 1]}]\n", "teacher.yaml")
    for name, content in downloads(
        show(f"exercise: true\ninputs: [p, q]\n{claims}", "exercise").html
    ).items():
        write(content, f"home/{name}")
    starter, exercise = nnspec.load("home/it-starter.yaml"), nnspec.load("specs/it.yaml")
    assert (starter.inputs, starter.outputs) == (exercise.inputs, exercise.outputs)
    assert not any(layer.theta.any() for layer in starter.network.layers)
    rng, seen = np.random.default_rng(0), set()
    for spread in (0, 0.01, 0.03, 0.3, 1, 3, 3, 3):
        theta = [0, 1, 1] + spread * rng.normal(size=(len(starter.outputs), 3))
        network = nnspec.Network((handout.Layer(theta, handout.SIGMOID),))
        assert verdicts(starter, network) == verdicts(exercise, network)
        seen.add(str(verdicts(starter, network)))
    assert len(seen) > 1


@pytest.mark.parametrize(
    ("terms", "output", "sizes", "last"),
    [
        ("{hidden_units: 0}", "true", (2, 1), "sigmoid"),
        ("{hidden_units: 7}", "1", (2, 7, 1), "sigmoid"),
        ("true", "2.5", (2, 4, 1), "linear"),
        ("{hidden_units: 50}", "true", (2, 50, 1), "sigmoid"),
    ],
)
def test_the_network_starts_blank_at_the_allowed_size(show, write, terms, output, sizes, last):
    shown = show(
        f"exercise: {terms}\n"
        "inputs: 2\n"
        f"cases: [{{input: [1, 1], output: {output}}}]\n"
        "logic: x1 and x2",
        "exercise",
    )
    network = nnspec.load(write(downloads(shown.html)["it-starter.yaml"])).network
    assert (network.sizes, network.layers[-1].activation.name) == (sizes, last)
    assert (
        ("too large to do in the page" in shown.text)
        == (not shown.all("nn-playground"))
        == (50 in sizes)
    )


def test_an_exercise_may_be_all_secret(show):
    shown = show(
        "exercise: true\ninputs: 2\ncases: [{input: [1, 0.91827], output: 0.8, secret: true}]",
        "exercise",
    )
    assert "Not scored here: secret claims" in shown.text
    assert not PRIVATE.search(unpacked(shown.html.encode()))


def test_a_challenge_that_is_too_large_for_its_goal_is_refused(show, write):
    write("exercise: {hidden_units: 0}\ninputs: 2\nlogic: x1 or x2", "specs/goal.yaml")
    with pytest.raises(SuperFencesException, match="more hidden units than the goal allows"):
        show(
            "inputs: 2\nlayers: [{theta: [-5, 9, 9]}, {theta: [-5, 9]}]\nlogic: x1 or x2",
            "playground",
            goal="goal",
        )


def test_too_much_public_data_is_refused(show, write, monkeypatch, caplog):
    monkeypatch.setattr(handout, "MAX_DATA_BYTES", 50)
    write("x1,y\n" + "1,2\n" * 20, "specs/t.csv")
    with pytest.raises(SuperFencesException):
        show("exercise: true\ninputs: 1\ndata: [{file: t.csv, output: y}]", "exercise")
    assert "use fewer, or add 'secret: true'" in caplog.text


def test_a_handout_keeps_the_digits_of_large_numbers(write):
    write("x1,y\n1234567.8,1.23457e6\n2,2\n", "specs/t.csv")
    layers = "layers: [{theta: [0, 1], activation: linear}]"
    exercise = nnspec.load(
        write(f"exercise: true\ninputs: 1\n{layers}\ndata: [{{file: specs/t.csv, output: y}}]")
    )
    given = handout.handout_of(exercise)
    (rows,) = given.spec.path.parent.glob("*.csv")
    assert rows.read_text(encoding="utf-8-sig").split()[1:] == ["1234567.8,123457e1", "2,2"]


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        (
            "class: kind, accuracy: 0.7",
            "at least 3 of them right. For a row to be right, the class",
        ),
        ("class: kind, noise: 0.1, within: 0..9", "off by up to 0.1. The inputs never leave 0..9."),
        ("class: kind, recall: 0.5", "For lo, hi: your network must find at least 50% of the rows"),
        (
            "output: y, tolerance: 0.25",
            "must differ from the number in the file by less than 0.25.",
        ),
        ("output: y, rmse: 0.125", "For y: the root mean square error must be at most 0.125."),
    ],
)
def test_a_data_entry_is_stated_in_words(show, write, entry, words):
    write("p,y,kind\n0,0.1,lo\n1,0.9,hi\n2,0.9,hi\n0,0.1,lo\n", "specs/t.csv")
    classes = "classes: [lo, hi]\n" if "class" in entry else ""
    spec = f"exercise: true\ninputs: [p]\n{classes}data: [{{file: t.csv, {entry}}}]"
    (task,) = show(spec, "exercise").all("li")
    assert task.text.startswith("it-1.csv has 4 rows. ")
    assert words in task.text


def test_marking_refuses_a_multiplexer_that_noise_breaks(cli, write):
    """Its truth table is right, but with a = 0.9 and s = 0.1 the first unit has z = −0.5."""
    answer = "inputs: [s, a, b]\nlayers:\n"
    answer += "  - theta: [[-16.5, -20, 20, 0], [-30, 20, 0, 20]]\n  - theta: [[-10, 20, 20]]\n"
    exercise = Path(__file__).parents[2] / "specs/lab/multiplexer.yaml"
    run = cli("check", write(answer), "--against", exercise)
    assert run.status == 1
    assert "failed, 8 of 10 claims hold" in run.out
