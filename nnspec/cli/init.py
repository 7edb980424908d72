"""`nnspec init`."""

import argparse
from pathlib import Path

from nnspec.errors import Place, SpecError, shown
from nnspec.present.terminal import say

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
plugins: [search, nnspec]
""",
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", nargs="?", type=Path, default=Path(), help="default: here")
    parser.epilog = "Files that exist are kept as they are."


def run(args: argparse.Namespace) -> int:
    for name, content in _FILES.items():
        path = args.folder / name
        if path.exists() or path.is_symlink():
            say(f"kept     {shown(path)}")
            continue
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("x", encoding="utf-8") as file:
                file.write(content)
        except OSError as error:
            raise SpecError.at(
                Place(path), f"cannot be written: {error.strerror}; choose another folder"
            ) from None
        say(f"created  {shown(path)}")
    say(f"\nIn {args.folder.resolve().name}, `pytest` tests the specs and `mkdocs serve` shows the site.")
    return 0
