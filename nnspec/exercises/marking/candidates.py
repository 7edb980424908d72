"""Which of a student's files answers which exercise, and the network in it."""

import time
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path, PurePosixPath

from nnspec.binding import NamedNetwork
from nnspec.errors import Place, Problem, SpecError
from nnspec.exercises.lab import Lab, Task, without_ending
from nnspec.exercises.marking.own_files import AnswerFiles, OwnFile
from nnspec.reading.document import Document, read_document
from nnspec.reading.specs import load_network
from nnspec.reading.values import entry_of
from nnspec.words import is_yaml

MAX_ANSWER_BYTES = 1_000_000
MAX_UNITS = 20_000
MAX_WEIGHTS = 5_000_000
_MAX_RIVALS = 10  # of more files for one exercise, none is read
_TEXT_ENDINGS = ("", ".txt", ".json")  # a spec may have been saved under one of these

_TOO_LARGE = f"an answer may have {MAX_UNITS:,} units; make it smaller"
_NOT_A_SPEC = "this is not a spec; hand in the YAML file itself"
_TOO_LONG = f"an answer may hold {MAX_ANSWER_BYTES // 10**6} MB of YAML; move large arrays to files"


@dataclass(frozen=True, eq=False)
class Answer:
    """A file's network, or the problems that hide it. `parts` are the other files that it reads."""

    file: OwnFile
    network: NamedNetwork | None
    problems: tuple[Problem, ...]
    parts: frozenset[Path] = frozenset()

    @property
    def is_blank(self) -> bool:
        """Whether every weight is 0, as in the starter."""
        if self.network is None:
            return False
        return self.network.network.is_blank


def read_answer(file: OwnFile, files: AnswerFiles, seconds: float) -> Answer:
    deadline = time.monotonic() + seconds
    files = replace(files, seen=set(), opened={}, max_weights=MAX_WEIGHTS, deadline=deadline)
    place = Place(file.path)
    network = None
    problems: tuple[Problem, ...] = ()
    try:
        network = _read_network(file, files)
    except SpecError as error:
        problems = error.problems
    except Exception as error:  # whatever one student's file does, the others get their marks
        problems = (Problem(place, f"reading this ended in {error!r}"),)
    if network is None and _is_another_format(file):
        problems = (Problem(place, _NOT_A_SPEC),)
    parts = frozenset(files.seen - {file.path.resolve()})
    return Answer(file, network, problems, parts)


def _read_network(file: OwnFile, files: AnswerFiles) -> NamedNetwork:
    place = Place(file.path)
    if file.refusal:
        raise SpecError.at(place, file.refusal)
    if file.path.stat().st_size > MAX_ANSWER_BYTES:
        raise SpecError.at(place, _TOO_LONG)
    named = load_network(file.path, files)
    if sum(named.network.sizes[1:]) > MAX_UNITS:
        raise SpecError.at(place, _TOO_LARGE)
    return named


def _is_another_format(file: OwnFile) -> bool:
    """A message about YAML would not help the owner of a Word document."""
    if file.refusal or is_yaml(file.name) or file.path.suffix.lower() in _TEXT_ENDINGS:
        return False
    return _titles_if_spec(file) is None


def sort_files(own: list[OwnFile], lab: Lab) -> tuple[dict[Task, list[OwnFile]], list[OwnFile]]:
    """For each exercise the files that could be its answer; and the specs that answer none."""
    found: dict[Task, list[OwnFile]] = {task: [] for task in lab.tasks}
    nameless = []
    no_specs = []
    for file in own:
        title = _titles_if_spec(file)
        if title is None:
            no_specs.append(file)
        elif task := lab.answered_by(file.name, title):
            found[task].append(file)
        else:
            nameless.append(file)
    for task in lab.tasks:
        if not found[task] and len(lab.tasks) == 1:
            found[task] = nameless
        if not found[task]:
            # half-adder.docx holds no network, but reading it gives its student the cause.
            found[task] = [file for file in no_specs if _has_name_of(task, file, lab)]
    return found, nameless


def _has_name_of(task: Task, file: OwnFile, lab: Lab) -> bool:
    stem = PurePosixPath(file.name).stem
    return lab.is_a_name(stem) and lab.named_in(stem) == [task]


def rivals(candidates: list[OwnFile], files: AnswerFiles, seconds: float) -> list[Answer]:
    """The candidates that may be the answer.

    Left out are a part of another candidate, a starter that is still blank, and an exact copy.
    """
    if len(candidates) > _MAX_RIVALS:
        return [Answer(file, None, ()) for file in candidates]
    answers = [read_answer(file, files, seconds) for file in candidates]
    if len(answers) < 2:
        return answers
    parts = {path for answer in answers for path in answer.parts}
    wholes = [answer for answer in answers if answer.file.path not in parts] or answers
    worked_on = [answer for answer in wholes if not answer.is_blank] or wholes
    distinct: dict[object, Answer] = {}
    for answer in worked_on:
        distinct.setdefault(_digest(answer), answer)
    return list(distinct.values())


def _digest(answer: Answer) -> object:
    """Equal for exact copies. An answer that cannot be read equals only itself."""
    if not answer.network:
        return answer
    paths = [answer.file.path, *sorted(answer.parts)]
    return tuple(sha256(path.read_bytes()).digest() for path in paths)


def _titles_if_spec(file: OwnFile) -> str | None:
    """Its title in every language, or None if it is no spec.

    A file is a spec if it declares a network, or if its name ends as a spec's does.
    """
    document = _document_with_network(file)
    if document is None:
        has_spec_ending = without_ending(file.name) != file.name
        return "" if has_spec_ending else None
    title = entry_of(document.root, "title")
    if not title:
        return ""
    return " / ".join(node.text for node in title.items or [title])


def _document_with_network(file: OwnFile) -> Document | None:
    if file.refusal or file.path.stat().st_size > MAX_ANSWER_BYTES:
        return None
    try:
        document = read_document(file.path)
    except SpecError:
        return None
    if document and (entry_of(document.root, "layers") or entry_of(document.root, "model")):
        return document
    return None
