"""What would go wrong unseen in a site that has the Markdown extension but not the plugin.

The extension can neither leave a file out of the site nor have a page built again. So it refuses.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from markdown import Markdown

from nnspec.errors import shown
from nnspec.site.library import Library
from nnspec.site.private_files import private_files

# The preprocessor through which Zensical gives its settings.
_ZENSICAL_CONTEXT = "rendering_context"


class Builder(NamedTuple):
    """The program that builds the site.

    Attributes:
        docs: The folder that it copies into the site.
        watched: The paths whose changes make it build its pages again. None if it always does.
    """

    docs: Path
    watched: list[Path] | None


def builder_of(md: Markdown) -> Builder:
    if _ZENSICAL_CONTEXT not in md.preprocessors:
        return Builder(Path("docs").absolute(), watched=None)
    settings = vars(md.preprocessors[_ZENSICAL_CONTEXT])["config"]
    root = Path(settings["root_dir"]).absolute()
    watched = [(root / path).resolve() for path in settings["watch"]]
    return Builder(root / settings["docs_dir"], watched)


def exposed_files(builder: Builder, library: Library) -> list[str]:
    """A fault for each private file that the builder would copy."""
    if builder.docs in library.safe_folders or not builder.docs.is_dir():
        return []
    copied = sorted(path for path in builder.docs.rglob("*") if path.is_file())
    cause = "this belongs to a spec, and would be copied into the site"
    remedy = f"move it out of {shown(builder.docs)}"
    faults = [f"{shown(path)}: {cause}; {remedy}" for path in private_files(copied, library)]
    if not faults:
        library.safe_folders.add(builder.docs)  # a search for every page would be slow
    return faults


def unwatched_files(builder: Builder, files: Iterable[Path]) -> list[str]:
    """A fault for each folder in which a change would leave an old page in the site."""
    if builder.watched is None:
        return []
    folders = set()
    for file in files:
        path = file.resolve()
        if not any(path.is_relative_to(watched) for watched in builder.watched):
            folders.add(path.parent)
    cause = "Zensical would keep the old page when a file here changes"
    remedy = "add this folder to 'watch' in its settings, as in watch: [specs]"
    return [f"{shown(folder)}: {cause}; {remedy}" for folder in sorted(folders)]
