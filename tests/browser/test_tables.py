"""Tables and maps on a phone and on a desktop: what matters is in view, and nothing is cut."""

import shutil
from pathlib import Path

import pytest

SHIPPED = Path(__file__).parents[2] / "specs"
SPECS = {
    "iris": """
inputs: [sepal_length_cm, sepal_width_cm, petal_length_cm, petal_width_cm]
classes: [Iris-setosa, Iris-versicolor, Iris-virginica]
layers: [{theta: [[5, 0, 0, -2, 0], [0, 0, 0, 0, 0], [-17, 0, 0, 0, 10]], activation: softmax}]
cases:
  - {name: a small flower, input: [5.1, 3.5, 1.4, 0.2], class: Iris-setosa}
  - {input: [6.4, 3.2, 4.5, 1.5], class: Iris-versicolor, output: [0.1, 0.8273, 0.1],
     fails: a guess}
ranges:
  - {input: [4.3..5.8, 2.3..4.4, 1..1.9, 0.1..0.6], class: Iris-setosa}
  - {input: [4.3..7.9, 2..4.4, 1..6.9, 0.1..2.5], class: Iris-virginica, fails: too wide}
""",
    "many": f"""
inputs: 10
layers: [{{theta: {[1] * 11}}}]
ranges:
  - {{input: [{"0..1, " * 9} 2..3], output: 0.5..}}
  - {{input: [{"0..1, " * 9} 4..5], output: 0.5..}}
""",
    "sorted": """
inputs: 2
classes: [west, east]
layers: [{theta: [[0, 9, 0], [0, 0, 9]], units: [across, up]}, {theta: [-1, 2, 0]}]
data: [{file: sorted.csv, class: side, accuracy: 0.9}]
ranges: [{input: [0..1, 1..2], units: {up: 0.9..}}]
""",
    "outputs": f"""
inputs: 3
layers: [{{theta: {[[0.5, 1, -1, 0]] * 8}}}]
cases: [{{input: [0.125, 0.125, 1000000], output: {[0.6225] * 8}}}]
""",
}
TABLES = [*SPECS, "traffic", "xnor", "xnor-noise", "three-three-one", "three-units", "wrong-table"]

# Each text of a table that can be seen, but does not lie wholly inside the table's box.
CUT = """() => [...document.querySelectorAll(".nn-rows .nn-scroll")].flatMap(box => {
    const room = box.getBoundingClientRect();
    return [...box.querySelectorAll("th, td")].filter(cell => {
        const {left, right, width} = cell.getBoundingClientRect();
        const sticksOut = left < room.left - 1 || right > room.right + 1;
        return width && (sticksOut || cell.scrollWidth > width + 1);
    }).map(cell => cell.textContent);
})"""
HEADINGS = """cell => [...cell.closest("table").querySelectorAll("th")].filter(heading => {
    const [above, own] = [heading, cell].map(element => element.getBoundingClientRect());
    return Math.min(above.right, own.right) - Math.max(above.left, own.left) > 1;
}).map(heading => heading.textContent)"""


@pytest.fixture(scope="module", params=["en", "ko"])
def url(publish, tmp_path_factory, request):
    folder = tmp_path_factory.mktemp("tables")
    shutil.copytree(SHIPPED, folder / "specs")
    fences = [f"spec: {name}" for name in TABLES]
    fences += ["spec: three-units\nshow: playground\ngoal: xor", "spec: traffic\nshow: playground"]
    fences += ["spec: sorted\nshow: boundary"]
    rows = ["x1,x2,side", *["-1,0,west"] * 600, *["1,0,east"] * 600, *["-1,1,east"] * 30]
    (folder / "specs/sorted.csv").write_text("\n".join(rows), encoding="utf-8")
    files = {f"specs/{name}.yaml": text for name, text in SPECS.items()} | {
        "mkdocs.yml": f"site_name: Tables\ntheme: {{name: material, language: {request.param}}}\n"
        "plugins: [nnspec: {gallery: false}]\n",
        "docs/index.md": "# Tables\n\n"
        + "".join(f"```nnspec\n{fence}\n```\n\n" for fence in fences),
    }
    (folder / "docs").mkdir()
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return publish(folder).url


def seen(page, name):
    return page.locator(".nn-table").nth(TABLES.index(name)).inner_text()


@pytest.mark.parametrize("width", [320, 360, 600, 1440])
def test_nothing_is_cut_and_the_answers_are_in_view(url, visit, width):
    page = visit(url, width)
    assert page.evaluate(CUT) == []
    iris = seen(page, "iris")
    assert (
        seen(page, "traffic").count(
            "보행자" if page.get_attribute("html", "lang") == "ko" else "pedestrian"
        )
        >= 2
    )
    assert iris.count("Iris-versicolor") >= 2
    assert "0.8273" in iris  # what a missed output should have been
    assert all(value in iris for value in ("5.1", "0.2", "4.3 … 5.8", "0.1 … 2.5"))
    assert all(side in seen(page, "many") for side in ("x10: 2 … 3", "x10: 4 … 5"))
    assert seen(page, "outputs").count("0.62246") == seen(page, "outputs").count("0.6225") == 8
    for verdict in page.locator("td.nn-verdict").all():
        assert verdict.evaluate(HEADINGS) in (["verdict"], ["판정"])


def test_what_is_folded_away_can_be_shown(url, visit):
    page = visit(url, 360, java_script_enabled=False)
    assert "0.87792" not in seen(page, "traffic")
    page.locator(".nn-table").nth(TABLES.index("traffic")).get_by_role("checkbox").check()
    assert "0.87792" in seen(page, "traffic")


def test_a_map_shows_every_class_and_mistake_of_a_sorted_file_and_a_box_on_its_own_unit(url, visit):
    classes, unit = visit(url, 360).locator(".nn-boundary .nn-plot").all()
    assert classes.locator(".nn-cross").count() == 30
    assert classes.locator(".nn-class-1").count() > 30 < classes.locator(".nn-class-0").count()
    assert (classes.locator(".nn-box").count(), unit.locator("p").inner_text()) == (0, "up")
    assert unit.locator(".nn-box").is_visible()
