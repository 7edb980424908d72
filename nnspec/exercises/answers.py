"""Which of a student's files answers which exercise, and the network in it."""

import time
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path, PurePosixPath

from nnspec.binding import NamedNetwork
from nnspec.errors import Place, Problem, SpecError
from nnspec.exercises.lab import Lab, Task, without_ending
from nnspec.exercises.own_files import AnswerFiles, OwnFile
from nnspec.reading.document import read_document
from nnspec.reading.specs import load_network
from nnspec.reading.values import entry_of
from nnspec.words import is_yaml

MAX_ANSWER_BYTES = 1_000_000
MAX_UNITS = 20_000
MAX_WEIGHTS = 5_000_000
_MAX_RIVALS = 10

_TOO_LARGE = f"an answer may have {MAX_UNITS:,} units; make it smaller"
_NOT_A_SPEC = "this is not a spec; hand in the YAML file itself"
_TOO_LONG = f"an answer may hold {MAX_ANSWER_BYTES // 10**6} MB of YAML; move large arrays to files"


@dataclass(frozen=True, eq=False)
class Answer:
    """A network, or else the problems that hide it. `parts` are the other files that it reads."""

    file: OwnFile
    network: NamedNetwork | None
    problems: tuple[Problem, ...]
    parts: frozenset[Path] = frozenset()

    @property
    def is_blank(self) -> bool:
        return bool(self.network and not any(layer.theta.any() for layer in self.network.network.layers))


def read_answer(file: OwnFile, files: AnswerFiles, seconds: float) -> Answer:
    files = replace(
        files, seen=set(), opened={}, max_weights=MAX_WEIGHTS, deadline=time.monotonic() + seconds
    )
    place = Place(file.path)
    try:
        if file.refusal or file.path.stat().st_size > MAX_ANSWER_BYTES:
            raise SpecError.at(place, file.refusal or _TOO_LONG)
        named = load_network(file.path, files)
        if sum(named.network.sizes[1:]) > MAX_UNITS:
            raise SpecError.at(place, _TOO_LARGE)
        return Answer(file, named, (), frozenset(files.seen - {file.path.resolve()}))
    except SpecError as error:
        problems = error.problems
    except Exception as error:  # whatever one student's file does, the others get their marks
        problems = (Problem(place, f"reading this ended in {error!r}"),)
    if not (file.refusal or is_yaml(file.name) or file.path.suffix.lower() in ("", ".txt", ".json")):
        problems = problems if _titles_if_spec(file) is not None else (Problem(place, _NOT_A_SPEC),)
    return Answer(file, None, problems, frozenset(files.seen - {file.path.resolve()}))


def sort_files(own: list[OwnFile], lab: Lab) -> tuple[dict[Task, list[OwnFile]], list[OwnFile]]:
    """For each exercise the files that could be its answer; and the specs that answer none."""
    found: dict[Task, list[OwnFile]] = {task: [] for task in lab.tasks}
    nameless, no_specs = [], []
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
    """Those that remain without parts of another, a starter that is still blank, and exact copies."""
    if len(candidates) > _MAX_RIVALS:
        return [Answer(file, None, ()) for file in candidates]
    answers = [read_answer(file, files, seconds) for file in candidates]
    if len(answers) < 2:
        return answers
    parts = {path for answer in answers for path in answer.parts}
    wholes = [answer for answer in answers if answer.file.path not in parts] or answers
    worked_on = [answer for answer in wholes if not answer.is_blank] or wholes
    return list({_digest(answer): answer for answer in reversed(worked_on)}.values())[::-1]


def _digest(answer: Answer) -> object:
    if not answer.network:
        return answer
    return tuple(sha256(path.read_bytes()).digest() for path in (answer.file.path, *sorted(answer.parts)))


def _titles_if_spec(file: OwnFile) -> str | None:
    """Its content decides, whatever its name. A YAML file that cannot be read counts as a spec."""
    has_yaml_ending = without_ending(file.name) != file.name
    unreadable = "" if has_yaml_ending else None
    if file.refusal or file.path.stat().st_size > MAX_ANSWER_BYTES:
        return unreadable
    try:
        document = read_document(file.path)
    except SpecError:
        return unreadable
    if not document:
        return unreadable
    if not entry_of(document.root, "layers") and not entry_of(document.root, "model"):
        return unreadable
    title = entry_of(document.root, "title")
    return " / ".join(node.text for node in title.items or [title]) if title else ""
