"""A copy of this site can keep one language, as the manual says."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
I18N_SETTINGS = re.compile(r"^  - i18n:\n(?:    .*\n)+", re.MULTILINE)


def only(language):
    return lambda text: text.replace("# build_only_locale: zh", f"build_only_locale: {language}")


def without_i18n(text):
    return I18N_SETTINGS.sub("", text)


@pytest.mark.parametrize(
    ("edit", "language", "suffix"),
    [
        (without_i18n, "en", ""),
        (only("en"), "en", ""),
        (only("zh"), "zh", ".zh"),
        (only("ko"), "ko", ".ko"),
    ],
    ids=["without-i18n", "en", "zh", "ko"],
)
def test_a_copy_keeps_one_language(tmp_path, edit, language, suffix):
    for folder in ("docs", "specs"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    cache = tmp_path / "docs/__pycache__"
    cache.mkdir(exist_ok=True)
    (cache / "old.pyc").touch()
    settings = (ROOT / "mkdocs.yml").read_text(encoding="utf-8")
    (tmp_path / "mkdocs.yml").write_text(edit(settings), encoding="utf-8")

    command = [sys.executable, "-m", "mkdocs", "build", "--strict"]
    build = subprocess.run(command, cwd=tmp_path, capture_output=True, errors="replace")
    assert build.returncode == 0, build.stderr

    site = tmp_path / "site"
    home = (site / "index.html").read_text(encoding="utf-8")
    source = (ROOT / f"docs/index{suffix}.md").read_text(encoding="utf-8")
    title = re.search(r"^# (.*)", source, re.MULTILINE)[1]
    assert title in home
    assert f'<html lang="{language}"' in home
    assert "nn-show-original" not in home

    assert 'id="nnspec.load"' in (site / "manual/api/index.html").read_text(encoding="utf-8")
    for page, is_english in [("manual/cli", True), ("manual/tour", False), ("notes/06-xor", False)]:
        html = (site / page / "index.html").read_text(encoding="utf-8")
        assert ('<div lang="en"><h1' in html) == (is_english and language != "en")
    assert (site / "gallery/xor/index.html").exists()
    starter = ROOT / f"docs/notes/predict{suffix}.py"
    assert (site / "notes/predict.py").read_bytes() == starter.read_bytes()

    names = [path.name for path in site.rglob("*")]
    assert not {"en", "zh", "ko", "__pycache__", "one_language.py"} & set(names)
    assert not [name for name in names if re.search(r"\.(zh|ko)(\.py)?$", name)]
