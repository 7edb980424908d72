"""The exercises to mark, and which of them a name speaks of."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from nnspec.claims.opposites import refuse_if_trivial
from nnspec.errors import Place, SpecError
from nnspec.reading.declared import is_exercise
from nnspec.reading.document import read_document
from nnspec.reading.folders import find_specs
from nnspec.reading.specs import load_exercise
from nnspec.reading.values import entry_of
from nnspec.spec import Exercise, Spec
from nnspec.tasks import differences_on_outputs, on_outputs
from nnspec.words import listed

_SPEC_ENDING = re.compile(r"(\.ya?ml)+(\.txt)?$", re.IGNORECASE)
# Not between two letters, nor between two digits. Chinese has no spaces, so \b would not do.
_WORD_EDGE = r"(?!(?<=[a-z])[a-z]|(?<=\d)\d)"
_NOT_IN_A_NUMBER = re.compile(r"(?<=\D)(?=.)|(?<=\d)(?=\D)")  # a gap between two characters
_COPY_NUMBER = re.compile(r"\(\d\)$")  # a browser adds it to a second download
_NEVER = "(?!)"  # a pattern that matches nothing


@dataclass(frozen=True, eq=False)
class Task:
    """One exercise. `name` is its file's, without the ending. `spec` has the claims to mark."""

    name: str
    spec: Spec

    @property
    def points(self) -> float:
        terms = self.spec.exercise or Exercise()
        return terms.points

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """Finds its name or a title as whole words of a folded text, however they are spaced."""
        names = [self.name, *self.spec.title.translations.values()]
        unspaced = {folded(name).replace(" ", "") for name in names} - {""}
        longest_first = sorted(unspaced, key=len, reverse=True)
        return re.compile("|".join(map(_loosely, longest_first)) or _NEVER)


@dataclass(frozen=True)
class Lab:
    """The exercises that are marked together. `notes` tell how marking differs from a check."""

    name: str
    tasks: tuple[Task, ...]
    notes: tuple[str, ...]

    @property
    def has_points(self) -> bool:
        return any(task.spec.exercise for task in self.tasks)

    @property
    def points(self) -> float:
        return sum(task.points for task in self.tasks)

    @cached_property
    def files(self) -> frozenset[Path]:
        return frozenset(file.resolve() for task in self.tasks for file in task.spec.files)

    def named_in(self, text: str) -> list[Task]:
        """`Half Adder (1).YML` names half-adder, and not an exercise called adder."""
        text = folded(text)
        spans = {}
        for task in self.tasks:
            if found := task.pattern.search(text):
                spans[task] = found.span()
        return [task for task, span in spans.items() if not _is_inside(span, spans.values())]

    def answered_by(self, path: str, title: str) -> Task | None:
        """The exercise whose name a file has; or else the only one in its path and its title."""
        *folders, name = path.split("/")
        texts = [name]
        if not self.is_a_name(without_ending(name)):
            texts += [title, *folders]
        tasks = {task for text in texts for task in self.named_in(without_ending(text))}
        return tasks.pop() if len(tasks) == 1 else None

    def is_a_name(self, text: str) -> bool:
        """Whether it names an exercise, and says nothing else."""
        return bool(self.named_in(text)) and not self.without_names(text)

    def without_names(self, text: str) -> str:
        """`mina_half-adder` gives `mina`, and `Half Adder (1)` nothing."""
        text = folded(_COPY_NUMBER.sub("", text))
        for task in self.named_in(text):
            text = task.pattern.sub("", text)
        return " ".join(text.split())


def load_lab(path: Path, at_home: bool = False) -> Lab:
    """An exercise, or a folder of them.

    At home a student has only the public claims, so those need not rule out a network of zeros.
    """
    files, left_out = _exercise_files(path)
    notes = []
    if left_out:
        names = listed(file.name for file in left_out)
        notes.append(f"These have no 'exercise' key, and are left out: {names}.")
    tasks: dict[str, Task] = {}
    for file in files:
        exercise = load_exercise(file)
        name = without_ending(file.name)
        if name in tasks:
            raise SpecError.at(Place(file), f"another exercise is called {name} too; rename one")
        spec = on_outputs(exercise)
        refuse_if_trivial(spec.claims)
        if not at_home:
            _refuse_if_zeros_pass(exercise)
        prefix = f"{name}: " if len(files) > 1 else ""
        notes += [prefix + note for note in differences_on_outputs(exercise)]
        tasks[name] = Task(name, spec)
    return Lab(without_ending(path.resolve().name), tuple(tasks.values()), tuple(notes))


def _exercise_files(path: Path) -> tuple[list[Path], list[Path]]:
    """The specs to mark, and those left out. If some have the key `exercise`, only they count."""
    found = find_specs(path)
    if found.problems:
        raise SpecError(*found.problems)
    files = found.files
    if path.is_dir():
        documents = [document for document in map(read_document, files) if document]
        exercises = [each for each in documents if is_exercise(entry_of(each.root, "exercise"))]
        files = [document.path for document in exercises or documents]
    if not files:
        cause = "there is no exercise here; name a spec, or a folder of them"
        raise SpecError.at(Place(path), cause)
    return files, [file for file in found.files if file not in files]


def _refuse_if_zeros_pass(exercise: Spec) -> None:
    for test in exercise.extra_tests:
        if test.kind != "exercise":
            continue
        result = exercise.run(test)
        if result.problems:
            raise SpecError(*result.problems)
        if not result:
            raise SpecError.at(test.place, "; ".join(result.notes))


def without_ending(name: str) -> str:
    """A spec's name without `.yaml`, also where Notepad has added `.txt`."""
    return _SPEC_ENDING.sub("", name)


def folded(text: str) -> str:
    """Words in lower case, with one space between them. `HalfAdder` is two words."""
    text = unicodedata.normalize("NFKC", text)
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)
    words = re.findall(r"[^\W_]+", text.casefold())
    return " ".join(words)


def _loosely(name: str) -> str:
    """A pattern for the name as whole words, with or without spaces inside.

    `or` is not found in `xor`, nor `ex1` in `ex10`, nor `ex11` in `ex1 (1)`.
    """
    spaced = _NOT_IN_A_NUMBER.sub(" ?", name)
    return f"{_WORD_EDGE}{spaced}{_WORD_EDGE}"


def _is_inside(span: tuple[int, int], others: Iterable[tuple[int, int]]) -> bool:
    """Whether a longer span covers this one."""
    start, end = span
    return any(other != span and other[0] <= start and end <= other[1] for other in others)
