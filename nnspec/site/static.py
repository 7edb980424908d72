"""The style sheets, the scripts and the font: published by the plugin, or else written into the page.

A page that holds the element `<nn-NAME>` gets `assets/NAME.js`, and `assets/NAME.css` if there is one.
"""

import re
from pathlib import Path

from nnspec.present.markup import Html
from nnspec.present.styles import style_sheet

ASSETS = Path(__file__).with_name("assets")
FONT_FILES = sorted(ASSETS.glob("latin-modern-math*"))
STYLE = "nnspec.css"

_IMPORT = re.compile(r'^import [^;]* from "(\.[^"]*)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def needed_by(html: str) -> list[str]:
    """The files of the live views in this HTML."""
    views = dict.fromkeys(re.findall(r"<nn-([a-z-]+)", html))
    names = (f"{view}.{suffix}" for view in views for suffix in ("css", "js"))
    return [name for name in names if (ASSETS / name).is_file()]


def text_of(name: str) -> str:
    """A script is joined with its imports, since browsers refuse modules in a site opened from a folder."""
    if name == STYLE:
        sheets = [ASSETS / "math.css", *sorted((ASSETS / "styles").glob("*.css"))]
        return "\n".join([style_sheet(), *map(_read, sheets)])
    if name.endswith(".css"):
        return _read(ASSETS / name)
    return f'(() => {{\n"use strict";\n{_with_imports(ASSETS / name, set())}}})();\n'


def link(url: str) -> str:
    is_style = url.endswith(".css")
    return f'<link rel="stylesheet" href="{url}">' if is_style else f'<script defer src="{url}"></script>'


def inline_assets(html: str, already: set[str]) -> Html:
    """What this HTML needs and the page does not have yet. Formulas then take the system's font."""
    names = [name for name in [STYLE, *needed_by(html)] if name not in already]
    already.update(names)
    return Html("".join(map(_inline, names)))


def _inline(name: str) -> str:
    if name.endswith(".css"):
        return f"<style>{re.sub(r'@font-face {[^}]*}', '', text_of(name))}</style>"
    return f'<script type="module">{text_of(name)}</script>'  # a module waits for the rest of the page


def _with_imports(module: Path, seen: set[Path]) -> str:
    """The module as one text, with each module that it imports in place of the first import."""
    if module.resolve() in seen:
        return ""
    seen.add(module.resolve())
    text = _EXPORT.sub("", _read(module))
    return _IMPORT.sub(lambda found: _with_imports(module.parent / found[1], seen), text)


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
