"""For kept_pages.py: whether a site's pages may be kept, and the files that any page may read."""

import os
import re
from pathlib import Path

import nnspec
from nnspec.site.library import stamp_of

# What these read is known. Any other might read any file.
KNOWN_PLUGINS = {
    "nnspec",
    "nnspec-notes",
    "material/search",
    "i18n",
    "mkdocstrings",
    "docs/api_once.py",
    "docs/figures/hook.py",
    "docs/kept_pages.py",
    "docs/one_language.py",
}
KNOWN_EXTENSIONS = {
    "admonition",
    "attr_list",
    "def_list",
    "fenced_code",
    "footnotes",
    "md_in_html",
    "pymdownx.details",
    "pymdownx.highlight",
    "pymdownx.superfences",
    "pymdownx.tabbed",
    "tables",
    "toc",
}
NEEDED_PLUGINS = {"nnspec", "nnspec-notes", "material/search"}

CODE = re.compile(r"(`+).*?\1", re.DOTALL)
# [text][name] may lead into any page, and a page's names are known only once it is converted.
LINK_BY_NAME = re.compile(r"\]\s?\[")


def obstacle(config) -> str | None:
    """Why no page may be kept, if that is so. Ask before any plugin has added to the config."""
    plugins = set(config.plugins)
    unknown = (plugins - KNOWN_PLUGINS) | (set(config.markdown_extensions) - KNOWN_EXTENSIONS)
    if unknown:
        return f"mkdocs.yml has {min(map(str, unknown))}"
    if missing := NEEDED_PLUGINS - plugins:
        return f"mkdocs.yml lacks {min(missing)}"
    if config.mdx_configs.get("pymdownx.superfences", {}).get("custom_fences"):
        return "mkdocs.yml has custom_fences"
    if "INHERIT" in _text_of(Path(config.config_file_path)):
        return "mkdocs.yml has INHERIT"
    for page in Path(config.docs_dir).rglob("*.md"):
        if LINK_BY_NAME.search(CODE.sub("", _text_of(page))):
            return f"{page.name} has a link of the form [text][name]"
    return None


def stamps_of(config) -> dict:
    """The stamp of each file that a build may read. Of a page, only its presence counts here."""
    package = Path(nnspec.__file__).parent  # the API page shows its docstrings
    glossary = Path(config.docs_dir, config.plugins["nnspec-notes"].config.glossary)
    roots = [config.config_file_path, config.theme.custom_dir, package, glossary, *config.watch]
    stamps = {}
    for root in roots:
        if root:
            stamps |= {path: stamp_of(path) for path in _files_in(Path(root))}
    for path in _files_in(Path(config.docs_dir)):
        stamps[path] = None if path.suffix == ".md" else stamp_of(path)
    return stamps


def _files_in(root: Path) -> list[Path]:
    """Editors keep hidden files beside the one being edited. MkDocs leaves those out too."""
    if root.is_file():
        return [root]
    files = []
    for folder, subfolders, names in os.walk(root, followlinks=True):
        subfolders[:] = [name for name in subfolders if name != "__pycache__"]
        files += [Path(folder, name) for name in names if not name.startswith(".")]
    return files


def _text_of(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8", errors="replace")
    except OSError:  # such as an editor's lock, which is a link to nowhere
        return ""
