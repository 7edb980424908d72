"""Specs in pages. This package is a Markdown extension; `plugin` sets it up for MkDocs."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from nnspec.errors import Place, require

if TYPE_CHECKING:
    from nnspec.site.extension import SpecExtension


def makeExtension(**options: Any) -> "SpecExtension":
    """The name under which Python-Markdown looks for the extension."""
    require("pymdownx", "docs", Place(Path("nnspec")))
    from nnspec.site.extension import SpecExtension

    return SpecExtension(**options)
