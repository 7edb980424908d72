"""What both plugins add to a site's theme."""

from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig


def add_style(config: MkDocsConfig, uri: str) -> None:
    if uri not in config.extra_css:
        config.extra_css.insert(0, uri)  # so that the site's own style sheets win


def override_material(config: MkDocsConfig, templates: Path) -> None:
    """These templates replace Material's, and those in the site's `custom_dir` replace these."""
    if config.theme.name == "material" and str(templates) not in config.theme.dirs:
        config.theme.dirs.insert(1 if config.theme.custom_dir else 0, str(templates))
