"""What both MkDocs plugins do: report faults, and add to the site's configuration."""

from pathlib import Path
from typing import Any, Literal

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import get_plugin_logger

log = get_plugin_logger("nnspec")


class Reporter:
    serving = False

    def on_startup(self, *, command: Literal["build", "gh-deploy", "serve"], dirty: bool) -> None:
        self.serving = command == "serve"

    def report(self, faults: list[str]) -> None:
        """Call it once every page has been read, so that all faults are reported together."""
        if faults and not self.serving:
            raise PluginError("\n".join(dict.fromkeys(faults)))
        for fault in dict.fromkeys(faults):
            log.warning(fault)


def add_extensions(config: MkDocsConfig, *extensions: Any) -> None:
    config.markdown_extensions += [one for one in extensions if one not in config.markdown_extensions]


def add_style(config: MkDocsConfig, uri: str) -> None:
    if uri not in config.extra_css:
        config.extra_css.insert(0, uri)  # so that the site's own style sheets win


def override_material(config: MkDocsConfig, templates: Path) -> None:
    """These templates replace Material's, and those in the site's `custom_dir` replace these."""
    if config.theme.name == "material" and str(templates) not in config.theme.dirs:
        config.theme.dirs.insert(1 if config.theme.custom_dir else 0, str(templates))
