"""YAML that has none of our keys. Among specs it may be meant as one, so it is not skipped."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from nnspec.errors import Place, SpecError
from nnspec.reading.document import declares_another_format, read_document
from nnspec.reading.folders import find_specs, has_spec_name
from nnspec.reading.tree import parse_all, read_text

_NOT_A_SPEC = (
    "this file lies among specs, but is not one. A spec needs 'inputs' and 'layers' (or 'model'), "
    "and a claim: 'cases', 'logic', 'data' or 'ranges'. "
    "If the file is something else, move it, or give it a '$schema' key"
)


def is_named_specs(folder: Path) -> bool:
    """Folders above the working one do not count: a project may well live in ~/specs."""
    return folder.name.lower() == "specs" and folder not in Path.cwd().parents


@dataclass
class Strays:
    """Judges the files of one run that are not specs.

    Attributes:
        is_spec_folder: Whether a folder is one for specs. Such a folder counts together with all
            that is in it. Any other counts by itself.
    """

    is_spec_folder: Callable[[Path], bool] = is_named_specs
    _holds_spec: dict[Path, bool] = field(default_factory=dict)

    def refuse_among_specs(self, path: Path) -> None:
        """Raises SpecError if the file lies among specs, and does not say what else it is."""
        if path.name.startswith("."):  # a tool's settings, such as .pre-commit-config.yaml
            return
        roots, _ = parse_all(read_text(path), path)
        if any(declares_another_format(root) for root in roots):
            return
        absolute = Path(os.path.abspath(path))  # noqa: PTH100 (Path.resolve would follow links)
        if self._lies_among_specs(absolute):
            place = roots[0].place if roots else Place(path)
            raise SpecError.at(place, _NOT_A_SPEC)

    def _lies_among_specs(self, path: Path) -> bool:
        spec_folders = [folder for folder in path.parents if self.is_spec_folder(folder)]
        folder = spec_folders[-1] if spec_folders else path.parent  # the last is the outermost
        if folder not in self._holds_spec:
            if spec_folders:
                files = find_specs(folder).files
            else:
                files = [file for file in folder.glob("*") if has_spec_name(file)]
            self._holds_spec[folder] = any(_is_spec(file) for file in files)
        return self._holds_spec[folder]


def _is_spec(path: Path) -> bool:
    try:
        return path.is_file() and read_document(path) is not None
    except SpecError:
        return False  # it is reported in its own turn
