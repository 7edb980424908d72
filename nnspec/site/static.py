"""The style sheets, the scripts and the font: published by the plugin, or else written into the page."""

import re
from pathlib import Path

from nnspec.site.markup import Html

ASSETS = Path(__file__).with_name("assets")
STYLES = ("math.css", "views.css", "figures.css", "playground.css")
SCRIPT = "playground.js"

_IMPORT = re.compile(r'^import .* from "\./(.*)";$', re.MULTILINE)


def published() -> list[Path]:
    return sorted(path for path in ASSETS.rglob("*") if path.is_file())


def inline_assets(html: str, already: set[str]) -> Html:
    """What this HTML needs and the page does not have yet. Formulas then take the system's font."""
    parts = []
    if "style" not in already:
        styles = "".join(_read(ASSETS / name) for name in STYLES)
        parts.append(f"<style>{re.sub(r'@font-face {[^}]*}', '', styles)}</style>")
        already.add("style")
    if "script" not in already and "<nn-playground" in html:
        parts.append(f'<script type="module">{_with_imports(ASSETS / SCRIPT, set())}</script>')
        already.add("script")
    return Html("".join(parts))


def _with_imports(module: Path, seen: set[Path]) -> str:
    """The module as one text, with each module that it imports in place of the first import."""
    if module in seen:
        return ""
    seen.add(module)
    return _IMPORT.sub(lambda found: _with_imports(module.parent / found[1], seen), _read(module))


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
