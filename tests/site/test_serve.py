import shutil
import socket
import subprocess
import sys
import time
from contextlib import suppress
from urllib.request import ProxyHandler, build_opener

import pytest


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
