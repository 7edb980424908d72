"""Rebuilding under `mkdocs serve` when a spec, or a file that one names, changes.

MkDocs stops watching a path for good once it is removed, as it is when Git switches branches.
So MkDocs watches one file that stays, and the Watcher changes that file.
"""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread

from nnspec.site.library import Stamp, stamp_of

_INTERVAL = 0.1  # seconds; MkDocs then takes up to 0.6 s to notice the signal


class Watcher:
    """Touches `signal` when `files`, or any in `folder`, change. Set those two after each build."""

    def __init__(self, folder: Path, files: set[Path]) -> None:
        self.folder = folder
        self.files = files
        self._scratch = TemporaryDirectory(prefix="nnspec-")
        self.signal = Path(self._scratch.name, "changed")
        self.signal.touch()
        self._stopped = Event()
        self._thread = Thread(target=self._watch, args=[self._stamps()], daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        self._thread.join()
        self._scratch.cleanup()

    def _watch(self, seen: dict[Path, Stamp | None]) -> None:
        while not self._stopped.wait(_INTERVAL):
            stamps = self._stamps()
            if stamps != seen:
                seen = stamps
                self.signal.touch()

    def _stamps(self) -> dict[Path, Stamp | None]:
        paths = list(self.files)
        for folder, _, names in os.walk(self.folder):
            paths += [Path(folder, name) for name in names]
        return {path: stamp_of(path) for path in paths}
