"""The playground's script, held to the engine, and used as a reader uses it."""

import re
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from markdown import markdown

import nnspec
from nnspec.engine.activations import ACTIVATIONS

SHIPPED = Path(__file__).parents[2] / "specs"
# Sums of tenths are often zero on paper and a rounding error away from it in floating point.
TENTHS = "[[-0.3, 0.1, 0.2], [0.1, -0.3, 0.2]]"
POINTS = [[0, 0], [1, 1], [1, 0], [0.1, 0.7], [3, -1]]
EXPECTED = ["output: [0.., ..0.5]", "output: [0.5, 0..1]", "class: a", "class: b", "units: {h: 0}"]
HOSTILE = "</title><script>window.loose = 1</script> | <u> zebra </u>"


def hard_spec(g):
    claims = [
        text for text in EXPECTED if not (g.dip and "class" in text)
    ]  # a dip allows no classes
    cases = "".join(f"  - {{input: {x}, {expected}}}\n" for x in POINTS for expected in claims)
    return (
        f"inputs: 2\n{'' if g.dip else 'classes: [a, b]'}\nlayers:\n"
        f"  - {{theta: {TENTHS}, activation: {'linear' if g.couples else g.name}, units: [h, k]}}\n"
        f"  - {{theta: {TENTHS}, activation: {g.name}}}\n"
        f"cases:\n{cases}  - {{input: [2, 1], units: {{k: 0.1}}, tolerance: 0}}\n"
        "logic: {y1: x1 or x2, h: x1 and x2}\nfails: these claims contradict each other\n"
    )


EXTRA = {re.sub(r"\W", "_", name): hard_spec(g) for name, g in ACTIVATIONS.items()} | {
    "scaled": f"""
        title: "{HOSTILE}"
        inputs: ["키: cm", "no"]
        classes: ["1.0", "#2"]
        standardize: {{mean: [170, 0.1], std: [10, 0.3]}}
        layers: [{{theta: [0, 1, -1]}}]
        tolerance: 0.25
        cases:
          - {{name: "a, b", input: [180, 0.4], class: "#2", fails: a tie}}
          - {{input: [190, 0.1], class: "#2", output: 0.7}}
        """,
    "inner": """
        inputs: 2
        layers: [{theta: [[0, 10, 0], [0, 0, 1]], activation: linear}, {use: scaled.yaml}]
        cases: [{input: [19, 0.1], output: 0.8808}]
        """,
}
SHOWN = [
    p.stem
    for p in sorted(SHIPPED.glob("*.yaml"))
    if re.search(rb"(?m)^(cases|logic|ranges):", p.read_bytes())
]
CHALLENGES = [("and", "or"), ("three-units", "xor"), ("and", "or")]

# All weights change at once, so that the page is drawn once and not for each of them.
TYPE = """(playground, thetas) => {
    playground.state.thetas = thetas;
    playground.update();
}"""
READ = """playground => [...playground.querySelectorAll("[data-line]")].map(row => ({
    input: playground.model.lines[row.dataset.line].input,
    holds: row.dataset.state == "pass",
    values: [...row.querySelectorAll("[data-live^=cell], [data-live^=z]")]
        .map(cell => [cell.dataset.live, cell.textContent]),
}))"""
FORWARD = """({model}, x) => window.module.forward(model.layers, x, true).map(({z, a}) => [z, a])"""
LIVE_TEXTS = (
    "[...document.querySelectorAll('[data-live]:not([data-live=scale])')].map(e => e.textContent)"
)
MAPS = """playground => Promise.all(
  [...playground.querySelectorAll("svg[data-live]")].map(async map => {
    const src = map.querySelector("image").getAttribute("href");
    const image = Object.assign(new Image(), {src});
    await image.decode();
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.fillStyle = "white";
    context.fillRect(0, 0, image.width, image.height);
    context.drawImage(image, 0, 0);
    const {data} = context.getImageData(0, 0, image.width, image.height);
    return [data.join(), map.querySelector("path").getAttribute("d")];
}))"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("playgrounds")
    shutil.copytree(SHIPPED, folder / "specs")
    fences = [
        f"```nnspec\nspec: {spec}\nshow: playground\ngoal: {goal}\n```\n"
        for spec, goal in CHALLENGES
    ]
    files = {f"specs/{name}.yaml": text for name, text in EXTRA.items()} | {
        "mkdocs.yml": "site_name: Playgrounds\ntheme: material\nplugins: [search, nnspec]\n",
        "docs/index.md": "\n".join(["# Challenges\n", *fences]),
    }
    alone = markdown(
        fences[0],
        extensions=["nnspec.site"],
        extension_configs={"nnspec.site": {"specs": str(SHIPPED)}},
    )
    files["docs/alone.html"] = (
        f'<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">{alone}'
    )
    (folder / "docs").mkdir()
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def url(publish, project):
    return publish(project).url


def with_thetas(spec, thetas):
    first, *later = spec.network.layers
    layers = [first, *(layer.unscaled() for layer in later)]
    layers = [replace(layer, theta=theta) for layer, theta in zip(layers, thetas, strict=True)]
    return replace(spec, model=nnspec.Network(tuple(layers)))


def trials(spec):
    """Its own weights, then tenths (which tie), halves, any numbers, and numbers that overflow."""
    rng = np.random.default_rng(0)
    own = [
        layer.unscaled().theta if j else layer.theta for j, layer in enumerate(spec.network.layers)
    ]
    yield own
    for scale, places in [(0.2, 1)] * 6 + [(1, 0), (15, 0), (3, 9)]:
        yield [(scale * rng.normal(size=theta.shape)).round(places) for theta in own]
    yield [np.full(theta.shape, 1e308) for theta in own]


def lines_of(spec):
    """A case is a line; a formula's row joins the first case at its input."""
    lines, by_input = [], {}
    for claim in (claim for claim in spec.claims if claim.kind != "data"):
        for row in claim.rows(spec.network, 64):
            by_input.setdefault(tuple(row.input), []).append((claim.kind, row.holds))
    for x, rows in by_input.items():
        cases, formulas = (
            [holds for kind, holds in rows if kind == wanted] for wanted in ("case", "logic")
        )
        lines += [(x, all([*cases[:1], *formulas])), *((x, holds) for holds in cases[1:])]
    return sorted(lines)


def copied(playground, tmp_path):
    path = tmp_path / "copied.yaml"
    path.write_text(playground.locator("textarea").input_value(), encoding="utf-8")
    return nnspec.load(path)


def test_every_shipped_spec_that_can_have_a_playground_is_tried(url, visit):
    page = visit(url)
    names = [path.stem for path in sorted(SHIPPED.glob("*.yaml"))]
    assert [
        n for n in names if "<nn-playground" in page.request.get(f"{url}gallery/{n}/").text()
    ] == SHOWN


@pytest.mark.parametrize("name", SHOWN + list(EXTRA))
def test_numbers_verdicts_and_the_copy_agree_with_the_engine(url, project, visit, tmp_path, name):
    page = visit(f"{url}gallery/{name}/")
    playground = page.locator("nn-playground:defined")
    original = nnspec.load(project / "specs" / f"{name}.yaml")
    for thetas in trials(original):
        spec = with_thetas(original, thetas)
        playground.evaluate(TYPE, [theta.tolist() for theta in thetas])
        lines = playground.evaluate(READ)
        assert sorted((tuple(line["input"]), line["holds"]) for line in lines) == lines_of(spec)
        for line in lines:
            trace = spec.network.trace(line["input"])
            for live, text in line["values"] if trace.finite[0] else []:
                kind, layer, unit = live.split()
                value = (trace.z if kind == "z" else trace.a)[int(layer)][0, int(unit)]
                assert float(text.replace("−", "-")) == pytest.approx(value, rel=5.1e-5, abs=5.1e-6)
        copy = copied(playground, tmp_path)
        assert all(map(np.array_equal, (layer.theta for layer in copy.network.layers), thetas))
        assert lines_of(copy) == lines_of(spec)
        assert len(copy.claims) == sum(claim.kind != "data" for claim in spec.claims)
        refuted = playground.evaluate("playground => playground.refuting.map(Boolean)")
        ranges = [result for result in copy.check() if result.claim.kind == "range"]
        assert refuted == [not result for result in ranges]
        assert copy.check().passed == (all(line["holds"] for line in lines) and not any(refuted))


@pytest.mark.parametrize("name", list(EXTRA))
def test_the_forward_pass_matches_in_every_digit(url, project, visit, load_module, name):
    spec = nnspec.load(project / "specs" / f"{name}.yaml")
    x = np.random.default_rng(1).normal(size=(40, 2)) * np.logspace(-2, 3, 40)[:, None]
    trace = with_thetas(spec, next(trials(spec))).network.trace(x)
    page = visit(f"{url}gallery/{name}/")
    load_module(page, "playground/forward.js")
    for j, layer in enumerate(
        page.locator("nn-playground:defined").evaluate(FORWARD, x.T.tolist())
    ):
        np.testing.assert_allclose(layer, [trace.z[j].T, trace.a[j].T], rtol=1e-12, atol=1e-13)


@pytest.mark.parametrize("name", ["triangle", "traffic", "relu", "tanh", "scaled"])
def test_the_script_draws_what_python_drew(url, visit, name):
    still = visit(f"{url}gallery/{name}/", java_script_enabled=False)
    page = visit(f"{url}gallery/{name}/")
    playground = page.locator("nn-playground:defined")
    drawn = playground.evaluate(MAPS)
    playground.locator("[data-scale]").press("End")
    assert playground.evaluate(MAPS) != drawn
    playground.get_by_role("button", name="Reset").click()
    assert page.evaluate(LIVE_TEXTS) == still.evaluate(LIVE_TEXTS)
    for (pixels, line), (first_pixels, first_line) in zip(
        playground.evaluate(MAPS), drawn, strict=True
    ):
        colours, first_colours = (
            np.array(text.split(","), dtype=int) for text in (pixels, first_pixels)
        )
        assert np.mean(np.abs(colours - first_colours) > 6) < 0.02
        ends, first_ends = (
            np.array(re.findall(r"[\d.]+", d), dtype=float).reshape(-1, 1, 2)
            for d in (line, first_line)
        )
        distances = np.abs(ends - first_ends.transpose(1, 0, 2)).max(axis=2)
        assert max(distances.min(axis=axis, initial=99).max(initial=0) for axis in (0, 1)) < 0.15
    assert not still.locator(".nn-controls input").first.is_visible()
    assert still.locator("nn-playground table").is_visible()


def test_and_becomes_or_by_keyboard_and_the_address_keeps_it(url, visit):
    page = visit(url)
    challenge, _, twin = page.locator("nn-playground:defined").all()
    assert challenge.get_by_role("status").inner_text() == "2 of 4 rows right"
    for _ in range(20):
        challenge.get_by_role("slider", name="y: bias").press("ArrowRight")
    assert challenge.get_by_role("spinbutton", name="y: bias").input_value() == "-10"
    assert challenge.get_by_text("Solved!").is_visible()
    page.wait_for_url(f"{url}?nn.and.or=-10_20_20_1_0_0")
    page.reload()
    assert challenge.get_by_text("Solved!").is_visible()
    assert not twin.get_by_text("Solved!").is_visible()
    challenge.get_by_role("button", name="Reset").click()
    assert not challenge.get_by_text("Solved!").is_visible()
    page.wait_for_url(url)


def test_three_units_become_xor_and_the_copy_passes_the_checker(url, visit, cli, write):
    page = visit(url, permissions=["clipboard-read", "clipboard-write"])
    challenge = page.locator("nn-playground:defined").nth(1)
    for source, weight in {"bias": "30", "x1": "-20", "x2": "-20"}.items():
        challenge.get_by_role("spinbutton", name=f"a2(2): {source}").fill(weight)
    assert challenge.get_by_text("Solved!").is_visible()
    challenge.get_by_role("button", name="Copy as a spec").click()
    challenge.get_by_role("button", name="Copied").wait_for()
    path = write(page.evaluate("navigator.clipboard.readText()"))
    assert cli("check", path).status == 0
    assert cli("check", path, "--against", SHIPPED / "xor.yaml").status == 0


def test_without_a_clipboard_the_spec_is_shown(url, visit):
    page = visit(url)
    page.evaluate("Object.defineProperty(navigator, 'clipboard', {value: undefined})")
    page.get_by_role("button", name="Copy as a spec").first.click()
    assert (
        "theta: [[-30, 20, 20]]" in page.get_by_role("textbox", name="Copy this text").input_value()
    )


def test_a_row_a_switch_and_the_scale_change_the_sums(url, visit):
    playground = visit(url).locator("nn-playground:defined").first
    sums = playground.locator(".nn-unit")
    playground.locator("[data-line='3'] .nn-verdict").click()
    assert sums.text_content() == "z(2)=−30+20⋅1+20⋅1=10y=g(10)≈0.99995"
    playground.get_by_role("switch", name="x1").press("Space")
    assert playground.locator("[data-line='1'] button").get_attribute("aria-pressed") == "true"
    for _ in range(5):
        playground.locator("[data-scale]").press("ArrowLeft")
    assert sums.text_content() == "z(2)=−3+2⋅0+2⋅1=−1y=g(−1)≈0.2689"


def test_a_half_typed_number_changes_nothing(url, visit):
    playground = visit(url).locator("nn-playground:defined").first
    field = playground.get_by_role("spinbutton", name="y: bias")
    field.clear()
    field.press("-")
    assert playground.locator(".nn-weight").first.text_content() == "−30"
    field.press_sequentially("1.05")
    assert (field.input_value(), playground.locator(".nn-weight").first.text_content()) == (
        "-1.05",
        "−1.05",
    )
    field.clear()
    field.blur()
    assert field.input_value() == "-1.05"


@pytest.mark.parametrize(
    "state",
    [
        "1_2",
        "a_b_c_1_0_0",
        "-10_20_20_7_0_0",
        "-10_20__1_0_0",
        "1e999_20_20_1_0_0",
        "0x1_20_20_1_0_0",
        "",
    ],
)
def test_a_damaged_link_says_so_and_gives_the_first_state(url, visit, state):
    playground = visit(f"{url}?nn.and.or={state}").locator("nn-playground:defined").first
    assert playground.locator(".nn-weight").all_text_contents() == ["−30", "20", "20"]
    assert "This link is damaged" in playground.get_by_role("alert").inner_text()


def test_a_title_stays_text_in_the_browser_and_in_search(url, visit):
    page = visit(f"{url}gallery/scaled/")
    assert page.title() == f"{HOSTILE} - Playgrounds"
    page.get_by_role("textbox", name="Search").press_sequentially("zebra")
    page.locator(".md-search-result__link h1").wait_for()
    assert page.locator(".md-search-result__link h1").text_content() == HOSTILE
    assert page.evaluate("window.loose") is None
    assert not page.locator("u").count()


def test_it_plays_with_the_markdown_extension_alone(url, visit):
    page = visit(f"{url}alone.html")
    page.get_by_role("spinbutton", name="y: bias").fill("-10")
    assert page.get_by_text("Solved!").is_visible()
