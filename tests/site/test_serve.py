import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest
from mkdocs.config import load_config

ROOT = Path(__file__).parents[2]


@pytest.fixture
def wait_for(write, tmp_path):
    """Runs `mkdocs serve`. `wait_for(words)` returns once the gallery shows them."""
    write("x1,x2,y\n1,1,1\n", "data/rows.csv")
    write(
        "inputs: 2\nlayers: [theta: [-30, 20, 20]]\ndata: [{file: ../data/rows.csv, output: y}]",
        "specs/d.yaml",
    )
    write("# Home", "docs/index.md")
    write("site_name: Test\ntheme: readthedocs\nplugins: [nnspec]", "mkdocs.yml")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"

    def wait_for(words):
        for _ in range(600):
            with (
                suppress(OSError),
                build_opener(ProxyHandler({})).open(f"http://{address}/gallery/") as page,
            ):
                if words in (text := page.read().decode()):
                    return text
            time.sleep(0.05)
        pytest.fail(f"the gallery never showed {words}")

    command = [sys.executable, "-m", "mkdocs", "serve", "--livereload", "--dev-addr", address]
    with subprocess.Popen(command, cwd=tmp_path) as server:
        yield wait_for
        server.terminate()


def test_folders_that_are_removed_and_put_back_are_still_watched(wait_for, write, tmp_path):
    wait_for("Tests passed: 1 of 1")
    shutil.rmtree(tmp_path / "data")
    wait_for("cannot be read")
    write("x1,x2,y\n1,1,1\n0,0,0\n", "data/rows.csv")
    wait_for("Tests passed: 1 of 1")
    shutil.rmtree(tmp_path / "specs")
    wait_for("<ul></ul>")
    write(
        "title: False claim\ninputs: 2\nlayers: [theta: [-30, 20, 20]]\nlogic: x1 or x2",
        "specs/d.yaml",
    )
    assert "Tests passed: 0 of 1" in wait_for("False claim")


# A build in a process of its own, which remembers nothing. As under `serve`, faults do not stop it.
CLEAN_BUILD = """
import sys
from mkdocs.commands.build import build
from mkdocs.config import load_config
folder, url = sys.argv[1:]
config = load_config(site_dir=folder, site_url=url)
config.plugins.on_startup(command="serve", dirty=False)
build(config, serve_url=url)
"""
GATE = "inputs: [x1, x2]\nlayers: [theta: [-30, 20, 20]]\nlogic: x1 and x2\n"
CHAPTER = """\
# {title} {{#top}}

{text} [→](second.md#end) $z = 1$

```nnspec
spec: outer
show: [weights, table, quiz]
```

```figure
redescribed
```
"""


class Served:
    """`mkdocs serve` in a project, with every file that it serves held to a clean build."""

    def __init__(self, project, scratch):
        self.project = project
        self.scratch = scratch
        self.log = scratch / "log.txt"
        self.site = {}
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.address = f"127.0.0.1:{probe.getsockname()[1]}"

    def __enter__(self):
        command = [sys.executable, "-m", "mkdocs", "serve", "-a", self.address]
        environment = os.environ | {"TMPDIR": str(self.scratch)}  # where it builds the site
        with self.log.open("w") as log:
            self.server = subprocess.Popen(command, cwd=self.project, env=environment, stderr=log)
        return self

    def __exit__(self, *_):
        self.server.terminate()
        self.server.wait()

    def wait_for_log(self, words):
        for _ in range(1200):
            if words in self.told():
                return
            time.sleep(0.1)
        pytest.fail(f"the server never said {words}:\n{self.told()}")

    def told(self):
        return self.log.read_text(encoding="utf-8", errors="replace")

    def replace(self, name, old, new):
        path = self.project / name
        text = path.read_text(encoding="utf-8")
        assert old in text
        path.write_text(text.replace(old, new), encoding="utf-8")

    def follows(self, edit):
        """Waits until the site is that of a clean build, which the edit must have changed."""
        clean = self.scratch / "clean"
        command = [sys.executable, "-c", CLEAN_BUILD, clean, f"http://{self.address}/"]
        build = subprocess.run(command, cwd=self.project, capture_output=True, errors="replace")
        assert build.returncode == 0, build.stderr
        expected = files_in(clean)
        assert expected != self.site, f"{edit} changed nothing"
        self.site = expected
        for _ in range(200):
            served = self._served()
            if served == expected:
                return
            time.sleep(0.2)
        stale = sorted(name for name in served | expected if served.get(name) != expected.get(name))
        pytest.fail(f"after {edit}, these differ: {stale}\n{self.told()[-3000:]}")

    def _served(self):
        (folder,) = self.scratch.glob("mkdocs_*")
        try:
            return files_in(folder)
        except OSError:  # a build is under way
            return {}

    def shows(self, words):
        return any(words.encode() in content for content in self.site.values())


def files_in(folder):
    files = {}
    for path in folder.rglob("*"):
        if path.is_file():
            files[path.relative_to(folder).as_posix()] = path.read_bytes()
    # Each writer of JSON has its own spacing.
    index = "search/search_index.json"
    with suppress(KeyError, ValueError):
        files[index] = json.dumps(json.loads(files[index])).encode()
    return files


@pytest.fixture
def small_copy(write, tmp_path):
    """This site's settings, hooks and figures, around a few short pages."""
    shutil.copytree(ROOT / "docs/figures", tmp_path / "docs/figures")
    for hook in (ROOT / "docs").glob("*.py"):
        shutil.copy(hook, tmp_path / "docs")
    settings = (ROOT / "mkdocs.yml").read_text(encoding="utf-8")
    write(re.sub(r"^nav:\n(  .*\n)+", "", settings, flags=re.MULTILINE), "mkdocs.yml")
    for suffix in ("", ".zh", ".ko"):
        write(f"# Home{suffix}\n\n@nn[inner: theta 1 1 0]", f"docs/index{suffix}.md")
        chapter = CHAPTER.format(title=f"First{suffix}", text=f"Words{suffix}.")
        write(chapter, f"docs/first{suffix}.md")
        write(f"# Second{suffix} {{#top}}\n\n## End {{#end}}\n", f"docs/second{suffix}.md")
        write("# Terms {#top}\n\n```glossary\n```\n", f"docs/terms{suffix}.md")
    names = "en: bias, zh: 偏置, ko: 편향"
    meaning = "meaning: {en: A weight., zh: 权重。, ko: 가중치.}"
    write(f"- {{{names}, {meaning}, chapter: second.md#end}}", "docs/glossary.yaml")
    write("# API\n\n::: tiny\n", "docs/manual/api.md")
    write('class A:\n    """One."""\n\ndef f(a: A) -> A:\n    """Two."""\n', "tiny.py")
    write("# Extra\n\nSoon gone.", "docs/manual/extra.md")
    write("print('a snippet')", "docs/snippet.py.txt")

    write(GATE, "specs/inner.yaml")
    write("inputs: [x1, x2]\nlayers: [use: inner.yaml]\nlogic: x1 and x2\n", "specs/outer.yaml")
    hidden = "{units: [both, neither], theta: [[-30, 20, 20], [10, -20, -20]]}"
    layers = f"layers: [{hidden}, theta: [-10, 20, 20]]"
    write(f"inputs: [x1, x2]\n{layers}\nlogic: x1 xnor x2\n", "specs/xnor.yaml")
    write("-30,20,20\n", "data/theta.csv")
    write("x1,x2,y\n1,1,1\n", "data/rows.csv")
    layers = "layers: [theta: {file: ../data/theta.csv}]"
    write(f"inputs: 2\n{layers}\ndata: [{{file: ../data/rows.csv, output: y}}]", "specs/files.yaml")
    return tmp_path


def test_this_site_is_that_of_a_clean_build_after_each_edit(small_copy, write, tmp_path_factory):
    with Served(small_copy, tmp_path_factory.mktemp("served")) as site:
        site.wait_for_log("Serving on")
        site.follows("the start")
        assert "WARNING -" not in site.told()  # a page with a fault is never kept
        edit_pages(site, write)
        edit_figures(site)
        edit_specs(site, write)
        edit_settings(site, write)


def edit_pages(site, write):
    site.replace("docs/first.zh.md", "Words.zh", "Other words")
    site.follows("a translation")
    kept, pages = re.findall(r"Kept (\d+) of (\d+)", site.told())[-2]  # in Chinese
    assert int(kept) == int(pages) - 1
    site.replace("docs/first.md", "Words", "New words")
    site.follows("an original")
    site.replace("docs/second.md", "# Second", "# Renamed")
    site.follows("a title")
    site.replace("docs/second.md", "{#end}", "{#gone}")
    site.follows("an anchor that a kept page links to")
    site.wait_for_log("Doc file 'first.md' contains a link 'second.md#end'")
    site.replace("docs/second.md", "{#gone}", "{#end}")
    site.replace("docs/glossary.yaml", "A weight", "The first weight")
    site.follows("the glossary")
    site.replace("docs/first.ko.md", "redescribed", "no such figure")
    site.wait_for_log("there is no figure")
    site.replace("docs/first.ko.md", "no such figure", "redescribed")
    (site.project / "docs/manual/extra.md").unlink()
    site.follows("a deleted page, after a crash")
    write("# More\n\nSee [f][tiny.f].", "docs/manual/more.md")
    site.follows("a new page")
    site.replace("docs/manual/more.md", "[f][tiny.f]", "[A][tiny.A]")
    site.follows("a link into the API page")
    (site.project / "docs/manual/more.md").unlink()


def edit_figures(site):
    site.replace("docs/figures/words.yaml", "en: ", "en: Now ")
    site.replace("docs/figures/figure_planes.py", '"ABCD"', '"PQRS"')
    site.replace("docs/snippet.py.txt", "a snippet", "another")
    site.follows("a figure's words and code, and a file to download")
    site.replace("specs/xnor.yaml", "[-10, 20, 20]", "[-15, 20, 20]")
    site.follows("a spec that a figure draws")


def edit_specs(site, write):
    specs = site.project / "specs"
    site.replace("specs/outer.yaml", "inputs", "description: Now described.\ninputs")
    site.follows("a spec")
    site.replace("specs/inner.yaml", "-30", "-31.625")
    site.follows("a spec reached by use")
    site.replace("data/rows.csv", "1,1,1", "1,1,1\n0,0,0")
    site.follows("a data file")
    site.replace("data/theta.csv", "-30", "-33")
    site.follows("a weights file")
    site.replace("specs/inner.yaml", "layers", "layres")
    site.replace("specs/xnor.yaml", "layers", "layres")
    site.follows("broken specs")
    site.replace("specs/inner.yaml", "layres", "layers")
    site.replace("specs/xnor.yaml", "layres", "layers")
    site.follows("mended specs")
    write(GATE.replace("-30", "-28.375"), "specs/added.yaml")
    site.follows("a new spec")
    assert site.shows("28.375")
    site.replace("specs/added.yaml", "inputs", "exercise: {points: 1}\ninputs")
    site.follows("a spec that became an exercise")
    assert not site.shows("28.375")
    (specs / "outer.yaml").rename(specs / "renamed.yaml")
    site.follows("a renamed spec")
    (specs / "renamed.yaml").rename(specs / "outer.yaml")
    (specs / "added.yaml").unlink()
    site.follows("a removed spec")


def edit_settings(site, write):
    """With an extension that reads files of its own, every page is built every time."""
    write("Included.", "included.txt")
    write('# Snippet\n\n--8<-- "included.txt"\n', "docs/manual/snippet.md")
    site.replace("mkdocs.yml", "  - def_list", "  - def_list\n  - pymdownx.snippets")
    site.follows("the settings")
    for word in ("Again", "Once more"):
        write(word, "included.txt")
        write(f"# Home {word}", "docs/index.md")
        site.follows("a snippet")


def test_a_new_project_is_that_of_a_clean_build_after_each_edit(tmp_path, tmp_path_factory):
    subprocess.run([sys.executable, "-m", "nnspec", "init", tmp_path], check=True)
    with Served(tmp_path, tmp_path_factory.mktemp("served")) as site:
        site.wait_for_log("Serving on")
        site.follows("the start")
        site.replace("specs/and.yaml", "-30", "-28.375")
        site.follows("a spec")
        site.replace("specs/and.yaml", "inputs", "exercise: {points: 1}\ninputs")
        site.follows("a spec that became an exercise")
        assert not site.shows("28.375")


def test_nothing_in_this_site_stops_pages_from_being_kept(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "docs")
    config = load_config(str(ROOT / "mkdocs.yml"))
    assert import_module("surroundings").obstacle(config) is None
