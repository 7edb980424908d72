"""The `learning` view's script: held to the stills that Python draws, and used as a reader does."""

import json
import re

import numpy as np
import pytest
from markdown import markdown

SPECS = {
    "xor": (
        "inputs: 2\nlayers: [{theta: [[0, 0, 0], [0, 0, 0]]}, {theta: [0, 0, 0]}]\nlogic: x1 xor x2"
    ),
    "classes": """
inputs: [year, pay]
classes: [a, b, c]
layers:
  - {theta: [[0, 0, 0], [0, 0, 0], [0, 0, 0]], activation: tanh}
  - {theta: [[0, 0, 0, 0], [0, 0, 0, 0]], activation: elu}
  - {theta: [[0, 0, 0], [0, 0, 0], [0, 0, 0]], activation: softmax}
cases: [{input: [1990, 5], class: a}, {input: [2020, 7], class: b}, {input: [2000, 90], class: c}]
""",
    "one_unit": "inputs: 2\nlayers: [{theta: [0, 0, 0], activation: linear}]\nlogic: x1 and x2",
}
ONE_SHADE = 5  # of 255; a value on the edge between two shades may round either way
PHONE = {"width": 360, "has_touch": True, "is_mobile": True}
PIXELS = """async image => {
    const picture = Object.assign(new Image(), {src: image.getAttribute("href")});
    await picture.decode();
    const paper = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    paper.fillStyle = "white";
    paper.fillRect(0, 0, 99, 99);
    paper.drawImage(picture, 0, 0);
    return [...paper.getImageData(0, 0, picture.width, picture.height).data];
}"""


@pytest.fixture
def player(visit, write, tmp_path):
    """`player(name, **context_options)` opens a long page from a folder, with that spec's run."""

    def player(name="xor", start="random", **options):
        write(f"{SPECS[name]}\nfails: it is blank", f"specs/{name}.yaml")
        fence = f"```nnspec\nspec: {name}\nshow: learning\nstart: {start}\n```"
        html = markdown(fence, extensions=["nnspec.site"])
        head = '<!doctype html><meta charset="utf-8">'
        head += '<meta name="viewport" content="width=device-width">'
        write(f'{head}{html}<div style="height: 3000px"></div>', "page.html")
        return visit((tmp_path / "page.html").as_uri(), **options)

    return player


def step(page):
    return int(page.locator("nn-learning input").first.input_value())


def numbers(text):
    return [float(number) for number in re.findall(r"-?[\d.]+(?:e-?\d+)?", text.replace("−", "-"))]


def colours(image, across=21):
    """At the points that a still's grid and the live one share."""
    pixels = np.array(image.evaluate(PIXELS))
    side = round((len(pixels) / 4) ** 0.5)
    gap = (side - 1) // (across - 1)
    return pixels.reshape(side, side, 4)[::gap, ::gap]


def swipe(page, box, start, across, down):
    session = page.context.new_cdp_session(page)
    x, y = box["x"] + start * box["width"], box["y"] + box["height"] / 2
    for n in range(11):
        point = {"x": x + across * n / 10, "y": y + down * n / 10}
        session.send(
            "Input.dispatchTouchEvent",
            {"type": "touchMove" if n else "touchStart", "touchPoints": [point]},
        )
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


@pytest.mark.parametrize("name", SPECS)
def test_the_script_paints_what_python_draws(player, name):
    page = player(name)
    run = json.loads(page.locator("nn-learning").get_attribute("data-run"))
    stills = page.locator(".nn-stills > div").all()
    assert len(stills) == 6
    for at, still in zip(run["stills"], stills, strict=True):
        page.locator("input").fill(str(at))
        assert page.locator(".nn-readout").text_content() == still.locator("> svg").get_attribute(
            "aria-label"
        )
        drawn = colours(still.locator("image"))
        assert abs(colours(page.locator("[data-map] image")) - drawn).max() <= ONE_SHADE
        if name != "classes":
            tile = colours(page.locator("[data-tile] image").last, across=5)
            assert abs(tile - drawn[::5, ::5]).max() <= ONE_SHADE
        lines = (
            place.locator(".nn-unit-line").all() for place in (page.locator(".nn-plot"), still)
        )
        for live, wanted in zip(*lines, strict=True):
            assert numbers(live.get_attribute("d")) == pytest.approx(
                numbers(wanted.get_attribute("d")), abs=0.06
            )
        weights = np.concatenate([np.ravel(theta) for theta in run["frames"][at][2:]])
        assert numbers(" ".join(page.locator("td[data-sign]").all_text_contents())) == list(weights)
        signs = page.locator(".nn-edge").evaluate_all(
            "edges => edges.map(edge => edge.dataset.sign)"
        )
        assert signs == [
            ["zero", "positive", "negative"][int(np.sign(weight))] for weight in weights
        ]


def test_it_waits_then_plays_pauses_and_starts_again(player):
    page = player()
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 5)
    assert step(page) == 0
    page.get_by_role("button", name="Play").click()
    page.clock.run_for(1000)
    page.get_by_role("button", name="Pause").click()
    paused = step(page)
    page.clock.run_for(1000)
    assert 0 < paused == step(page) < 200
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    assert step(page) == paused + 1
    for key in ("End", "ArrowLeft", "Space"):
        page.keyboard.press(key)
    page.clock.run_for(500)
    assert (step(page), page.evaluate("scrollY")) == (200, 0)
    page.get_by_role("button", name="Play again").click()
    page.clock.run_for(200)
    assert step(page) < paused


def test_with_reduced_motion_it_plays_only_the_stills(player):
    page = player(reduced_motion="reduce")
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 5)
    page.get_by_role("button", name="Play").click()
    seen = set()
    for _ in range(20):
        page.clock.run_for(430)
        seen.add(step(page))
    assert seen == {0, 25, 50, 75, 100, 200}


@pytest.mark.parametrize("language", ["", "zh/", "ko/"])
def test_the_chapter_by_touch(site, visit, language):
    page = visit(f"{site.url}{language}notes/07-features/", **PHONE)
    assert page.locator("nn-learning").count() == 4
    track = page.locator(".nn-track").first
    track.evaluate("track => track.scrollIntoView({block: 'center'})")
    box = track.bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + 10)
    assert step(page) == pytest.approx(100, abs=3)
    swipe(page, box, 0.9, -0.7 * box["width"], 0)
    dragged, before = step(page), page.evaluate("scrollY")
    assert dragged == pytest.approx(40, abs=3)
    swipe(page, box, 0.8, 3, -150)
    assert step(page) == dragged
    assert page.evaluate("scrollY") > before + 50


@pytest.mark.parametrize("medium", ["screen", "print", "no script"])
def test_stills_take_the_place_of_the_stage_where_nothing_moves(player, medium):
    page = player(java_script_enabled=medium != "no script")
    page.emulate_media(media="print" if medium == "print" else "screen")
    parts = ".nn-stills", ".nn-run-stage", "button", "input", ".nn-track > svg"
    is_live = medium == "screen"
    assert [page.locator(part).is_visible() for part in parts] == [
        not is_live,
        *[is_live] * 3,
        True,
    ]


@pytest.mark.parametrize("name", ["xor", "classes"])
def test_twins_take_turns_on_a_line_that_stays_dashed(player, name):
    lines = player(name, start="identical").locator(".nn-plot .nn-unit-line").all()
    along = np.arange(72)
    inked = []
    for line in lines:
        dash, gap = numbers(line.evaluate("line => getComputedStyle(line).strokeDasharray"))
        offset = float(line.get_attribute("stroke-dashoffset"))
        inked.append((along + offset) % (dash + gap) < dash)
    assert np.sum(inked, axis=0).tolist() == 6 * ([1] * 6 + [0] * 6)
