"""The CSS for the markup that `present` makes."""

from pathlib import Path

from nnspec.present.folding import WIDTHS

_FOLDED = "{--column: none; --copy: inline-block; --word: 0}"


def style_sheet() -> str:
    files = sorted(Path(__file__).parent.glob("*.css"))
    sheets = [file.read_text(encoding="utf-8") for file in files]
    # A query cannot read a variable, so each width that a table's column may need has a rule.
    rules = [_fold_below(width) for width in WIDTHS]
    return "\n".join(sheets + rules) + "\n"


def _fold_below(width: int) -> str:
    return f'@container rows (width < {width}em) {{[data-needs="{width}"] {_FOLDED}}}'
