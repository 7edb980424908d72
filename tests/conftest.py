import os
from textwrap import dedent
from types import SimpleNamespace

import pytest

from nnspec.cli import main

pytest_plugins = ["tests.showing"]

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # for the tests that import ONNX Runtime themselves


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a file into an empty folder, which becomes the current one."""
    monkeypatch.chdir(tmp_path)

    def write(text, name="spec.yaml"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else dedent(text).encode())
        return path

    return write


@pytest.fixture
def link():
    def link(path, target):
        try:
            path.symlink_to(target, target.is_dir())
        except OSError:
            pytest.skip("Windows makes symbolic links only in developer mode")

    return link


@pytest.fixture
def cli(capsys):
    def run(*arguments):
        status = main(list(map(str, arguments)))
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return run
