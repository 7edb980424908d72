"""The style sheets, scripts and font. The plugin publishes them; without it, a page holds them.

A page with the element `<nn-NAME>` gets `assets/NAME.js` and `assets/NAME.css`, where they exist.
"""

import re
from pathlib import Path

from nnspec.present.markup import Html
from nnspec.present.styles import style_sheet

ASSETS = Path(__file__).with_name("assets")
FONT_FILES = sorted(ASSETS.glob("latin-modern-math*"))
STYLE = "nnspec.css"

_THEME_KEYS = ASSETS / "theme_keys.js"  # every live view needs it
_IMPORT = re.compile(r'^import [^;]* from "(\.[^"]*)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)
_LIVE_ELEMENT = re.compile(r"<nn-([a-z-]+)")
_FONT_FACE = re.compile(r"@font-face {[^}]*}")


def needed_by(html: str) -> list[str]:
    """The files of the live views in this HTML."""
    views = dict.fromkeys(_LIVE_ELEMENT.findall(html))
    names = (f"{view}.{suffix}" for view in views for suffix in ("css", "js"))
    return [name for name in names if (ASSETS / name).is_file()]


def text_of(name: str) -> str:
    """The text of a style sheet or a script, as it is published."""
    if name == STYLE:
        sheets = [ASSETS / "math.css", *sorted((ASSETS / "styles").glob("*.css"))]
        return "\n".join([style_sheet(), *map(_read, sheets)])
    if name.endswith(".css"):
        return _read(ASSETS / name)
    return script_of(_THEME_KEYS) + script_of(ASSETS / name)


def script_of(module: Path) -> str:
    """Browsers refuse modules in a site that is opened from a folder, so they become one script."""
    script = _with_imports(module, seen=set())
    return '(() => {\n"use strict";\n' + script + "})();\n"


def link(url: str) -> str:
    if url.endswith(".css"):
        return f'<link rel="stylesheet" href="{url}">'
    return f'<script defer src="{url}"></script>'


def inline_assets(html: str, already: set[str]) -> Html:
    """What this HTML needs and the page does not have yet."""
    names = [name for name in [STYLE, *needed_by(html)] if name not in already]
    already.update(names)
    return Html("".join(map(_inline, names)))


def _inline(name: str) -> str:
    text = text_of(name)
    if name.endswith(".css"):
        without_font = _FONT_FACE.sub("", text)  # formulas then take the system's font
        return f"<style>{without_font}</style>"
    return f'<script type="module">{text}</script>'  # a module waits for the rest of the page


def _with_imports(module: Path, seen: set[Path]) -> str:
    """The module as one text, with each module that it imports in place of the first import."""
    if module.resolve() in seen:
        return ""
    seen.add(module.resolve())
    text = _EXPORT.sub("", _read(module))
    return _IMPORT.sub(lambda found: _with_imports(module.parent / found[1], seen), text)


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
