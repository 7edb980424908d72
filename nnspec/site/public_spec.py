"""The one door through which a spec reaches a site.

Of an exercise only the starter comes through, and no fault is quoted, since that might show the
solution or a secret entry.
"""

import re
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Protocol

from nnspec.errors import Place, SpecError
from nnspec.present.labels import Labels
from nnspec.present.markup import Html
from nnspec.reading.specs import load
from nnspec.spec import Spec
from nnspec.words import is_yaml

# The three bytes are the wide colon of a Chinese keyboard, in UTF-8.
_EXERCISE_KEY = re.compile(rb"\bexercise[\"' ]*(:|\xef\xbc\x9a)", re.IGNORECASE)
_WITHHELD = (
    "this exercise has a fault, which a page must not show; see the terminal, or run nnspec check"
)


class Handout(Protocol):
    """What students get of an exercise.

    Attributes:
        spec: The starter.
        has_secrets: Whether answers are also marked on claims that the starter lacks.
        failures: They say no more than that the exercise fails.
    """

    spec: Spec
    has_secrets: bool
    failures: list[str]

    def terms(self, say: Labels) -> str:
        """What the exercise is worth, and how large an answer may be."""

    def downloads(self, say: Labels) -> Html:
        """Links to the starter and its data files."""

    def how_to_check(self, say: Labels) -> Html | None:
        """The command that checks an answer, if any claim is public."""


def load_public(path: Path) -> tuple[Spec, Handout | None]:
    """A spec as a site may see it. Its `files` are those that its author edits."""
    files: frozenset[Path] = frozenset()
    try:
        spec = load(path)
        if not spec.exercise:
            return spec, None
        files = spec.files
        from nnspec.exercises.handout import handout_of

        handout = handout_of(spec)
    except SpecError as error:
        public_error = _public_error(path, error)
        public_error.files = error.files | files
        raise public_error from None
    return replace(handout.spec, files=files), handout


def _public_error(path: Path, error: SpecError) -> SpecError:
    at_fault = {problem.place.file for problem in error.problems}
    specs = {path, *(file for file in at_fault if is_yaml(file.name))}
    if any(may_be_exercise(spec) for spec in specs):
        return withheld_error(path, str(error))
    return error


def may_be_exercise(path: Path) -> bool:
    """Whether the file has the key `exercise`, even if it cannot be parsed or decoded."""
    return path.is_file() and bool(_EXERCISE_KEY.search(searchable_bytes(path)))


def searchable_bytes(path: Path) -> bytes:
    """The file without its zero bytes, so that an ASCII word is found in UTF-16 too."""
    return path.read_bytes().replace(b"\0", b"")


def withheld_error(path: Path, details: str) -> SpecError:
    """An error that a page may show. The details go to the terminal."""
    _tell_the_terminal(details, path.stat().st_mtime_ns)
    return SpecError.at(Place(path), _WITHHELD)


@lru_cache
def _tell_the_terminal(details: str, saved_at: int) -> None:
    """Once each time the file is saved, however many fences name the exercise."""
    from nnspec.site.plugin_base import log  # a notebook uses the views without MkDocs

    log.warning(details)
