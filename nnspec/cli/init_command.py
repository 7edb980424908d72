"""`nnspec init`."""

import argparse
import os
import re
from pathlib import Path

from nnspec.errors import shown
from nnspec.present.terminal import one_line, say
from nnspec.writing import create

_FILES = {
    "specs/and.yaml": """\
title: {en: AND gate, zh: 与门, ko: AND 게이트}
inputs: [x1, x2]
layers:
  - theta: [[-30, 20, 20]]   # a row per unit, bias first
cases:
  - {input: [0, 0], output: 0}
  - {input: [0, 1], output: 0}
  - {input: [1, 0], output: 0}
  - {input: [1, 1], output: 1}
logic: x1 and x2
""",
    "docs/index.md": """\
# My networks

The figure and the table are computed from `specs/and.yaml`.

```nnspec
spec: and
show: [diagram, table]
```
""",
    "mkdocs.yml": """\
site_name: My networks
theme:
  name: material
  font: false
markdown_extensions: [footnotes]
plugins: [search, nnspec]
""",
}
# A new file would hide these, or clash with them.
_OTHER_NAMES = {
    "specs/and.yaml": ["and.yml"],
    "docs/index.md": ["README.md", "index.en.md"],
    "mkdocs.yml": ["mkdocs.yaml"],
}
# The plugin's name in mkdocs.yml, on the line of `plugins:` or on a line of its own.
_PLUGIN = re.compile(rb"^(plugins:[^#\n]*|[ -]+)nnspec\s*([]:,#]|$)", re.MULTILINE)


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", metavar="DIR", nargs="?", type=Path, default=Path(), help="default: here")
    parser.epilog = "Files that exist are kept as they are."


def run(args: argparse.Namespace) -> int:
    folder = args.folder.resolve().name
    advice = [f"In {folder}, `pytest` tests the specs and `mkdocs serve` shows the site."]
    for name, content in _FILES.items():
        path = args.folder / name
        kept = _existing(path, _OTHER_NAMES[name])
        if kept is None:
            create(path, content)
            say(one_line(f"created  {shown(path)}"))
            continue
        if name == "mkdocs.yml" and not _lists_the_plugin(kept):
            example = "plugins: [search, nnspec]"
            advice.append(f"First add nnspec to the plugins in {kept.name}, as in: {example}")
        say(one_line(f"kept     {shown(kept)}"))
    say("")
    for line in advice:
        say(one_line(line))
    return 0


def _existing(path: Path, other_names: list[str]) -> Path | None:
    """The file that is there already, under one of its names. A broken link counts too."""
    for name in [path.name, *other_names]:
        if os.path.lexists(path.with_name(name)):
            return path.with_name(name)
    return None


def _lists_the_plugin(config: Path) -> bool:
    return config.is_file() and _PLUGIN.search(config.read_bytes()) is not None
