"""Whose each file is, from the names that Moodle, Canvas, Blackboard or the lecturer gave it."""

import glob
import os
import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from nnspec.errors import Place, SpecError, shown
from nnspec.marking.entries import Entry, encoding_of_names, file_entry, folder_entries, zip_entries
from nnspec.marking.lab import Lab
from nnspec.words import is_yaml

_SYSTEMS = {
    "Moodle": r"(?P<name>[^/]*?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(/|$|(?<=_))",
    "Blackboard": r"(?P<id>[^/]+?)_(attempt|[^ -~]+)_(?P<time>\d{4}-\d\d-\d\d[-\d]*)(_|(?=\.txt$))",
    "Canvas": r"(?P<name>[^/]*?)(?P<late>_LATE|_late)?_(?P<id>\d+)_(\d+_|(?=(text|link)\.html$))(?=[^/]+$)",
}
_ARRAYS = "npz|npy|csv|tsv|mat|onnx|pth?|safetensors|keras|h5"
_ARRAY_ENDING = re.compile(rf"\.({_ARRAYS})$", re.IGNORECASE)
_ENDINGS = re.compile(rf"(?<=.)(\.(ya?ml|txt|json|zip|rar|7z|pdf|docx?|rtf|hwp|{_ARRAYS}))+$", re.IGNORECASE)
_RECEIPT = re.compile(r"[^:：\n]+[:：] *(?P<name>.+?) *\((?P<id>[^()\n]+)\)\s")
_NAMES_UNCLEAR = (
    "this zip does not say how its names are encoded; add --encoding gbk for Chinese, cp949 for Korean "
    "or cp850 for western Europe"
)


@dataclass(eq=False)
class Student:
    """One person's submission. Its entries have the names that the student gave them.

    Attributes:
        place: Their folder or first file, for the lecturer.
        id: What `system`, the course system, knows them by. Both are empty where there is none.
        assignment: Its name, where the download gives it.
    """

    name: str
    place: str
    id: str = ""
    system: str = ""
    assignment: str = ""
    is_late: bool = False
    entries: list[Entry] = field(default_factory=list)

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.id not in ("", self.name) else self.name


@dataclass
class Download:
    """`outputs` are the gradebook, the roster and the feedback. The zips stay open as long as `zips` does."""

    lab: Lab
    outputs: set[Path]
    encoding: str | None
    zips: ExitStack
    students: dict[tuple[str, str], Student] = field(default_factory=dict)
    ignored: list[str] = field(default_factory=list)  # leftovers and receipts
    lecturers: list[str] = field(default_factory=list)

    def add(self, named: Sequence[Path]) -> None:
        loose: dict[Path, dict[Path, None]] = defaultdict(dict)
        for path in dict.fromkeys(named):
            if path.is_dir():
                self._share_out(list(folder_entries(path)), path)
            elif not path.exists():
                raise SpecError.at(Place(path), "there is no such file or folder; check the path")
            elif is_zip(path.name):
                self._share_out(self._zip_entries(path), path)
            else:
                beside = path.parent.glob(f"{glob.escape(_stem(path.name))}.*")
                loose[path.parent] |= dict.fromkeys(
                    [path, *(f for f in beside if _ARRAY_ENDING.search(f.name))]
                )
        for folder, files in loose.items():
            self._share_out([file_entry(file, folder) for file in files], folder)
        if not self.students:
            raise SpecError.at(Place(named[0]), "no answer found; name a folder or a zip of the answers")

    def _zip_entries(self, path: Path) -> list[Entry]:
        try:
            archive = self.zips.enter_context(ZipFile(path))
        except (BadZipFile, NotImplementedError, ValueError):
            raise SpecError.at(Place(path), "this zip is damaged; download it again") from None
        if not (encoding := encoding_of_names(archive, self.encoding)):
            raise SpecError.at(Place(path), _NAMES_UNCLEAR)
        return list(zip_entries(archive, shown(path), encoding))

    def _share_out(self, entries: list[Entry], source: Path) -> None:
        entries, place = self._handed_in(entries), shown(source)
        while len(tops := _by_top(entries)) == 1 and self._holds_a_class(entries, source):
            (top,) = tops
            entries, place = [e for e in map(_inside, entries) if e.name], f"{place}/{top}"
        plain = self._from_course_systems(entries)
        if len(plain) == len(entries) and self._is_one_students(plain):
            self._student(place, "", Student(_stem(source.resolve().name), place)).entries += plain
            return
        owners = {self._owner(top): None for top in _by_top(plain) if not _ARRAY_ENDING.search(top)}
        for top, group in _by_top(plain).items():
            name = self._owner(top)
            if _ARRAY_ENDING.search(top) and name not in owners:  # mina-weights.npz is Mina's
                starts = (top[: cut.start()] for cut in re.finditer(r"[\W_]", top))
                name = max(filter(owners.__contains__, starts), key=len, default=name)
            student = self._student(place, name, Student(name, os.path.normpath(f"{place}/{top}")))
            student.entries += group

    def _handed_in(self, entries: list[Entry]) -> list[Entry]:
        kept = []
        for entry in entries:
            # A link to the lecturer's file is kept, so that it is refused as the student's answer.
            path = entry.path and entry.path.parent.resolve() / entry.path.name
            if path in self.lab.files:
                self.lecturers.append(entry.shown)
            elif not entry.is_leftover and not (path and self._is_output(path)):
                kept.append(entry)
            elif not entry.name.endswith("/"):
                self.ignored.append(entry.shown)
        return kept

    def _is_output(self, path: Path) -> bool:
        return path in self.outputs or (path.suffix == ".html" and path.parent in self.outputs)

    def _holds_a_class(self, entries: list[Entry], source: Path) -> bool:
        """Whether the one folder that holds them all is a wrapper, and not a class of one."""
        top, slash, _ = entries[0].name.partition("/")
        inside = [entry for entry in map(_inside, entries) if entry.name]
        if not slash or _system_of(entries[0]):
            return False
        if any(map(_system_of, inside)):
            return True
        answers = _by_top([entry for entry in inside if is_yaml(entry.name) or is_zip(entry.name)])
        if len(answers) == 1:
            return self._holds_a_class(answers.popitem()[1], source)
        # Zipping a folder, or unpacking a zip, adds a level. Otherwise loose specs are one student's.
        may_be_flat = is_zip(source.name) or top == source.name
        are_students = may_be_flat or not any(map(is_yaml, answers))
        return bool(answers) and are_students and not any(map(self._is_exercises_name, answers))

    def _is_one_students(self, entries: list[Entry]) -> bool:
        names = [entry.name for entry in entries if not _ARRAY_ENDING.search(entry.name)]
        return bool(names) and all(is_yaml(n) and "/" not in n and self._is_exercises_name(n) for n in names)

    def _is_exercises_name(self, name: str) -> bool:
        return bool(self.lab.named_in(name)) and not self.lab.without_names(_stem(name.rstrip("/")))

    def _owner(self, top: str) -> str:
        if top.endswith("/"):
            return top[:-1]
        stem = _stem(top)
        names_exercise = len(self.lab.tasks) > 1 and self.lab.named_in(stem)
        return self.lab.without_names(stem) or stem if names_exercise else stem

    def _from_course_systems(self, entries: list[Entry]) -> list[Entry]:
        """Gives these entries to their students, and returns the rest."""
        matches = [(entry, *found) for entry in entries if (found := _system_of(entry))]
        # Blackboard joins the assignment and the username with an underscore, and either may hold one.
        heads = [match["id"] for _, system, match in matches if system == "Blackboard"]
        cut = os.path.commonprefix(heads).rfind("_") + 1  # noqa: RUF071 (these are not paths)
        receipts = {m["id"]: _receipt(e) for e, _, m in matches if e.name[m.end() :] == ".txt"}
        attempts = defaultdict(set)
        for _, _, match in matches:
            attempts[match["id"]].add(match.groupdict().get("time"))
        for entry, system, match in matches:
            parts, own_name = match.groupdict(), entry.name[match.end() :]
            name, key, assignment = parts.get("name") or match["id"], match["id"], ""
            if system == "Blackboard":
                name, key = receipts.get(match["id"]) or (key[cut:], key[cut:])
                assignment = match["id"].removesuffix(key)
            student = self._student(system, key, Student(name, entry.shown, key, system, assignment))
            student.is_late |= bool(parts.get("late"))
            if own_name == ".txt":
                self.ignored.append(entry.shown)
            elif own_name:
                attempt = f"{match['time']}/" if len(attempts[match["id"]]) > 1 else ""
                student.entries.append(entry._replace(name=attempt + own_name))
        return [entry for entry in entries if not _system_of(entry)]

    def _student(self, group: str, key: str, new: Student) -> Student:
        return self.students.setdefault((group, key), new)


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _stem(name: str) -> str:
    return _ENDINGS.sub("", name)


def _system_of(entry: Entry) -> tuple[str, re.Match[str]] | None:
    matches = ((system, re.match(pattern, entry.name)) for system, pattern in _SYSTEMS.items())
    return next(((system, match) for system, match in matches if match), None)


def _receipt(entry: Entry) -> tuple[str, str] | None:
    """The name and the username, from a first line such as `Name: Mina Kim (mkim)`."""
    with suppress(Exception), entry.open() as file:  # zipfile has many ways to fail, and a name is no loss
        found = _RECEIPT.match(file.read(400).decode("utf-8-sig", "replace"))
        if found and f"_{found['id']}_" in entry.name:
            return found["name"], found["id"]
    return None


def _by_top(entries: list[Entry]) -> dict[str, list[Entry]]:
    """By the first part of the name, which ends with a slash if it is a folder."""
    groups = defaultdict(list)
    for entry in entries:
        groups["".join(entry.name.partition("/")[:2])].append(entry)
    return groups


def _inside(entry: Entry) -> Entry:
    return entry._replace(name=entry.name.partition("/")[2])
