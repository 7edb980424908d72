"""What both MkDocs plugins do: report faults, and add to the site's configuration."""

from pathlib import Path
from typing import Any, Literal

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import get_plugin_logger

log = get_plugin_logger("nnspec")


class Reporter:
    """Faults stop a build. Under `mkdocs serve` they are warnings, so that it keeps running."""

    serving = False
    dirty = False

    def on_startup(self, *, command: Literal["build", "gh-deploy", "serve"], dirty: bool) -> None:
        self.serving = command == "serve"
        self.dirty = dirty

    def report(self, faults: list[str]) -> None:
        """Call it once every page has been read, so that all faults are reported together."""
        distinct = list(dict.fromkeys(faults))
        if distinct and not self.serving:
            raise PluginError("\n".join(distinct))
        for fault in distinct:
            log.warning(fault)


def add_extensions(config: MkDocsConfig, *extensions: Any) -> None:
    missing = [one for one in extensions if one not in config.markdown_extensions]
    config.markdown_extensions += missing


def add_style(config: MkDocsConfig, uri: str) -> None:
    if uri not in config.extra_css:
        config.extra_css.insert(0, uri)  # so that the site's own style sheets win


def override_material(config: MkDocsConfig, templates: Path) -> None:
    """These templates replace Material's, and those in the site's `custom_dir` replace these."""
    if config.theme.name == "material" and str(templates) not in config.theme.dirs:
        position = 1 if config.theme.custom_dir else 0
        config.theme.dirs.insert(position, str(templates))
