"""Building a site, against markdown-exec with matplotlib; and a save under `mkdocs serve`."""

import re
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from urllib.error import URLError
from urllib.request import ProxyHandler, build_opener

import numpy as np
from harness import Timing, command
from peers import random_thetas, textbook, write_spec

ROOT = Path(__file__).parents[2]
CORNERS = [[0, 0], [0, 1], [1, 0], [1, 1]]
CONFIG = "site_name: Timing\ntheme: {name: material, font: false}\nplugins: [search, %s]\n"
OUR_PAGE = "# Network\n\n```nnspec\nspec: %s\nshow: [table, boundary]\n```\n"
THEIR_PAGE = """# Network

```python exec="on" html="on"
import io, matplotlib, numpy as np, yaml
matplotlib.use("svg")
import matplotlib.pyplot as plt
spec = yaml.safe_load(open("specs/%s.yaml"))
def forward(a):
    for layer in spec["layers"]:
        theta = np.array(layer["theta"])
        a = 1 / (1 + np.exp(-(a @ theta[:, 1:].T + theta[:, 0])))
    return a[:, 0]
x = np.array([case["input"] for case in spec["cases"]])
rows = (f"<tr><td>{a}<td>{b}<td>{y:.5f}" for (a, b), y in zip(x, forward(x)))
print("<table>", *rows, "</table>")
grid = np.meshgrid(*[np.linspace(-0.25, 1.25, 50)] * 2)
plt.contourf(*grid, forward(np.stack(grid, -1).reshape(-1, 2)).reshape(50, 50))
plt.scatter(*x.T)
plt.savefig(figure := io.StringIO(), format="svg")
plt.close()
print(figure.getvalue())
```
"""
# What is saved, its file, and a page that shows it.
OWN_SAVES = [
    ("a chapter", "docs/notes/05-gates.md", "notes/05-gates/"),
    ("a spec", "specs/nand.yaml", "gallery/nand/"),
    ("the most used spec", "specs/and.yaml", "gallery/and/"),
]
NEW_SAVES = [("a spec", "specs/and.yaml", "gallery/and/")]


def run(bench):
    for count in (5, 50, 500):
        folder, repeat = bench.folder / str(count), 1 if count > 50 else 3
        write_sites(bench.rng, folder, count)
        ours, peer = (
            command("mkdocs", "build", "--strict", "-f", f"{side}.yml", cwd=folder, repeat=repeat)
            for side in ("ours", "theirs")
        )
        assert_same_numbers(folder, count)
        work = f"{count} pages with a table and a boundary"
        bench.report(work, "site build", ours, "markdown-exec", peer, 2.5 if count >= 50 else None)
    own = bench.folder / "own"
    for name in ("docs", "specs"):
        shutil.copytree(ROOT / name, own / name)
    shutil.copy(ROOT / "mkdocs.yml", own)
    bench.report(
        "this site", "site build", command("mkdocs", "build", "--strict", cwd=own, repeat=2)
    )
    report_saves(bench, "this site", own, OWN_SAVES)
    new = bench.folder / "new"
    subprocess.run([sys.executable, "-m", "nnspec", "init", new], check=True, capture_output=True)
    report_saves(bench, "a new project", new, NEW_SAVES)


def write_sites(rng, folder, count):
    for side, plugin in (("ours", "nnspec: {gallery: false}"), ("theirs", "markdown-exec")):
        (folder / side).mkdir(parents=True)
        extensions = "markdown_extensions: [pymdownx.superfences]\n"
        config = f"{CONFIG % plugin}{extensions}docs_dir: {side}\nsite_dir: {side}-site\n"
        (folder / f"{side}.yml").write_text(config, encoding="utf-8")
    for name in (f"net{i}" for i in range(count)):
        thetas = [theta.round(1) for theta in random_thetas(rng, (2, 2, 1))]
        cases = [
            {"input": x, "output": round(textbook(thetas, np.array(x)).item(), 4)} for x in CORNERS
        ]
        write_spec(folder / "specs" / f"{name}.yaml", thetas, cases=cases)
        (folder / "ours" / f"{name}.md").write_text(OUR_PAGE % name, encoding="utf-8")
        (folder / "theirs" / f"{name}.md").write_text(THEIR_PAGE % name, encoding="utf-8")


def assert_same_numbers(folder, count):
    for i in range(count):
        ours, theirs = (
            (folder / f"{side}-site/net{i}/index.html").read_text(encoding="utf-8")
            for side in ("ours", "theirs")
        )
        outputs = [
            row.rpartition("<td>")[2].split()[0]
            for row in theirs.split("</table>")[0].split("<tr>")[1:]
        ]
        assert len(outputs) == 4
        # Near the edge of its tolerance, we print a value with more than their five decimals.
        table = ours.partition("<table")[2].partition("</table>")[0]
        printed = np.array(re.findall(r"\d\.\d+", table), dtype=float)
        for output in map(float, outputs):
            assert abs(printed - output).min() < 0.500001e-5


def report_saves(bench, site, folder, saves):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    serve = [sys.executable, "-m", "mkdocs", "serve", "--livereload", "--quiet", "-a", address]
    with subprocess.Popen(serve, cwd=folder, stderr=subprocess.DEVNULL) as server:
        try:
            wait_for(f"http://{address}/", "<html")
            for what, file, page in saves:
                seconds = save_to_page(folder / file, f"http://{address}/{page}")
                work = f"{site}, from saving {what} to the fresh page"
                bench.report(work, "`mkdocs serve`", Timing(seconds))
        finally:
            server.terminate()


def save_to_page(file, url):
    """The median of five saves. Each adds a comment, which the page's HTML then holds."""
    text = file.read_text(encoding="utf-8")
    comment = "# saved{}" if file.suffix == ".yaml" else "<!-- saved{} -->"
    waits = []
    for i in range(5):
        time.sleep(1 + i / 10)  # MkDocs looks for changes every 0.5 s: meet it at five moments
        file.write_text(f"{text}\n{comment.format(i)}\n", encoding="utf-8")
        waits.append(wait_for(url, f"saved{i}"))
    return median(waits)


def wait_for(url, words):
    start, opener = time.perf_counter(), build_opener(ProxyHandler({}))
    while time.perf_counter() - start < 60:
        try:
            with opener.open(url, timeout=60) as page:
                if words in page.read().decode():
                    return time.perf_counter() - start
        except URLError:
            pass  # the server is still starting
        time.sleep(0.05)
    raise TimeoutError(f"{url} never showed {words}")
