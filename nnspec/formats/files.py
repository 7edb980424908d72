"""The files that a spec names: where they are, and whether it may read them."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from nnspec.errors import Place, SpecError, shown
from nnspec.formats.limits import MAX_WEIGHTS
from nnspec.words import nearest, quoted


@dataclass
class Files:
    """The files of one load.

    Attributes:
        root: If given, nothing outside this folder may be read, even through a link.
        seen: Every file asked for, whether or not it exists.
        max_weights: The most weights that a network may have.
        opened: The arrays of the file that was read last.
    """

    root: Path | None = None
    seen: set[Path] = field(default_factory=set)
    max_weights: int = MAX_WEIGHTS
    opened: dict[Path, Any] = field(default_factory=dict, repr=False)

    def admit(self, path: Path, place: Place) -> Path:
        """The path, if it is a file that may be read. Errors are reported at `place`."""
        try:
            real = Path(os.path.realpath(path))
            if self.root and not real.is_relative_to(os.path.realpath(self.root)):
                message = f"{quoted(shown(path))} is outside the folder being checked; copy it in"
                raise SpecError.at(place, message)
            self.seen.add(real)
            if real.is_file():
                return path
            # A TensorFlow model is a folder. The file in it is recognized, and gets advice.
            if (real / "saved_model.pb").is_file():
                return self.admit(path / "saved_model.pb", place)
            beside = [other.name for other in real.parent.glob("*") if other.suffix == real.suffix]
        except (OSError, ValueError):
            beside = []
        meant = nearest(path.name, beside)
        remedy = f"did you mean '{meant}'?" if meant else "check the path, or put the file there"
        raise SpecError.at(place, f"there is no file {shown(path)}; {remedy}")
