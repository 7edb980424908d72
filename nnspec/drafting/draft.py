"""A spec that is being written, and can be tried out at each step."""

import os
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from nnspec.errors import Place, Problem, SpecError
from nnspec.present.terminal import one_line
from nnspec.present.yaml_text import block
from nnspec.reading.document import Document
from nnspec.reading.specs import spec_of
from nnspec.reading.tree import parse_all
from nnspec.spec import Spec

Keys = dict[str, Any]  # a file among the values is an absolute Path

COMMAND = Place(Path("nnspec new"))  # a mistake in the arguments is in no file
_COMMENT_WIDTH = 98


@dataclass
class Draft:
    """The keys so far, and their text.

    Attributes:
        stand_ins: For each key that the user must finish, a value with which the spec loads.
        warnings: The comments that are shown in the terminal too.
    """

    path: Path
    keys: Keys = field(default_factory=dict)
    stand_ins: Keys = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    text: str = ""

    @property
    def is_finished(self) -> bool:
        return not self.stand_ins

    def add(self, keys: Keys) -> None:
        self.keys |= keys
        self.text += block(self._relative(keys))

    def offer(self, keys: Keys) -> None:
        """Adds keys as comments, for the user to take or leave."""
        self.text += textwrap.indent(block(keys), "# ")

    def new_paragraph(self) -> None:
        self.text += "\n"

    def comment(self, sentences: str) -> None:
        lines = textwrap.wrap(
            one_line(sentences), _COMMENT_WIDTH, break_long_words=False, break_on_hyphens=False
        )
        self.text += "".join(f"# {line}\n" for line in lines)

    def warn(self, sentences: str) -> None:
        self.comment(sentences)
        self.warnings.append(sentences)

    def show_command(self, command: str) -> None:
        """Ends a warning with a command, which stays on one line so that it can be copied."""
        self.text += f"#   {one_line(command)}\n"
        self.warnings.append(f"  {command}")

    def tried(self, **more: Any) -> Spec:
        """The spec so far, with more keys, read as any other spec is."""
        text = block(self.keys | self.stand_ins | more)
        (root,), problems = parse_all(text, self.path)
        return spec_of(Document(self.path, root, problems), need_claims=False, need_network=False)

    @contextmanager
    def unwritten(self) -> Iterator[None]:
        """Meanwhile, no message points to a line of the draft, which nobody can see yet."""
        try:
            yield
        except SpecError as error:
            problems = [
                Problem(COMMAND if place.file == self.path else place, message)
                for place, message in error.problems
            ]
            raise SpecError(*problems) from None

    def _relative(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self._relative(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self._relative(item) for item in value]
        if not isinstance(value, Path):
            return value
        try:
            return Path(os.path.relpath(value, located(self.path).parent)).as_posix()
        except ValueError:  # on Windows, no relative path leads to another drive
            return value.as_posix()


def located(path: Path) -> Path:
    """The absolute path. Links to folders are followed, since `..` does not lead back over one."""
    return Path(os.path.realpath(path.parent), path.name)
