"""The CSS for the markup that `present` makes."""

from pathlib import Path

from nnspec.present.table_html import WIDTHS

# A query cannot read a variable, so each width that a table's column may need has a rule.
_FOLD = '@container rows (width < Nem) {[data-needs="N"] {--column: none; --copy: inline-block; --word: 0}}'


def style_sheet() -> str:
    sheets = [sheet.read_text(encoding="utf-8") for sheet in sorted(Path(__file__).parent.glob("*.css"))]
    return "\n".join([*sheets, *(_FOLD.replace("N", str(width)) for width in WIDTHS), ""])
