"""The style sheets, the scripts and the font: published by the plugin, or else written into the page."""

import re
from pathlib import Path

from nnspec.site.markup import Html

ASSETS = Path(__file__).with_name("assets")
STYLE, SCRIPT = "nnspec.css", "playground.js"

# Later sheets build on earlier ones.
_SHEETS = ("base", "tables", "formulas", "diagram", "maps", "data", "playground", "controls", "gallery")
_IMPORT = re.compile(r'^import [^;]* from "\./(.*)";$', re.MULTILINE)


def published() -> list[Path]:
    """The files to publish as they are, beside `style_sheet()`."""
    return sorted(path for path in ASSETS.rglob("*") if path.is_file() and path.suffix != ".css")


def style_sheet() -> str:
    sheets = [ASSETS / "math.css", *(ASSETS / "styles" / f"{name}.css" for name in _SHEETS)]
    return "\n".join(map(_read, sheets))


def inline_assets(html: str, already: set[str]) -> Html:
    """What this HTML needs and the page does not have yet. Formulas then take the system's font."""
    parts = []
    if STYLE not in already:
        parts.append(f"<style>{re.sub(r'@font-face {[^}]*}', '', style_sheet())}</style>")
        already.add(STYLE)
    if SCRIPT not in already and "<nn-playground" in html:
        parts.append(f'<script type="module">{_with_imports(ASSETS / SCRIPT, set())}</script>')
        already.add(SCRIPT)
    return Html("".join(parts))


def _with_imports(module: Path, seen: set[Path]) -> str:
    """The module as one text, with each module that it imports in place of the first import."""
    if module in seen:
        return ""
    seen.add(module)
    return _IMPORT.sub(lambda found: _with_imports(module.parent / found[1], seen), _read(module))


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
