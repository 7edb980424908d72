"""A download, shared out among its students."""

import glob
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from nnspec.errors import Place, SpecError, shown
from nnspec.marking.entries import (
    ASK_FOR_ENCODING,
    ZIP_ERRORS,
    Entry,
    file_entry,
    folder_entries,
    is_zip,
    open_zip,
    zip_entries,
)
from nnspec.marking.lab import Lab, folded
from nnspec.marking.systems import RECEIPT_NAME, Student, students_in, system_of

_ARRAYS = "npz|npy|csv|tsv|mat|onnx|pth?|safetensors|keras|h5"
_ARRAY = re.compile(rf"\.({_ARRAYS})$", re.IGNORECASE)
_ENDINGS = re.compile(rf"(?<=.)(\.(ya?ml|txt|json|zip|rar|7z|pdf|docx?|rtf|hwp|{_ARRAYS}))+$", re.IGNORECASE)
_WORK = re.compile(r"\.(ya?ml(\.txt)?|zip)$|/$", re.IGNORECASE)  # a spec, a zip or a folder


@dataclass
class Download:
    """The zips stay open as long as `zips` does.

    Attributes:
        outputs: The gradebook, the roster and the feedback, which may lie among the answers.
        ignored: Leftovers and receipts.
        strays: Other files that are no student's, each with the cause.
    """

    lab: Lab
    outputs: set[Path]
    encoding: str | None
    zips: ExitStack
    ignored: list[str] = field(default_factory=list)
    strays: dict[str, str] = field(default_factory=dict)
    _students: dict[tuple[object, ...], Student] = field(default_factory=dict)

    def students(self, named: Sequence[Path]) -> list[Student]:
        loose: dict[Path, list[Path]] = defaultdict(list)
        for path in dict.fromkeys(named):
            if not path.exists():
                raise SpecError.at(Place(path), "there is no such file or folder; check the path")
            if path.is_dir() or is_zip(path.name):
                self._share_out(self._handed_in(self._entries(path)), path)
            else:
                beside = path.parent.glob(f"{glob.escape(_stem(path.name))}.*")
                loose[path.parent] += [path, *(file for file in beside if _ARRAY.search(file.name))]
        for folder, files in loose.items():
            self._share_out(self._handed_in([file_entry(f, folder) for f in dict.fromkeys(files)]), folder)
        if not (students := list(self._students.values())):
            raise SpecError.at(Place(named[0]), "no answer found; name a folder or a zip of the answers")
        names = Counter(student.name for student in students)
        for student in students:
            student.id = student.id or (student.place if names[student.name] > 1 else "")
        return students

    def split(self, group: Student) -> list[Student]:
        """The students in a folder that was taken for one student's."""
        self._students = {}
        self._share_out(group.entries, Path(group.place))
        return list(self._students.values())

    def _entries(self, path: Path) -> list[Entry]:
        if path.is_dir():
            return list(folder_entries(path, path))
        try:
            archive, _ = open_zip(path, self.encoding)
            return list(zip_entries(self.zips.enter_context(archive), shown(path)))
        except UnicodeError:
            raise SpecError.at(Place(path), ASK_FOR_ENCODING) from None
        except ZIP_ERRORS:
            raise SpecError.at(Place(path), "this zip is damaged; download it again") from None

    def _handed_in(self, entries: list[Entry]) -> list[Entry]:
        kept = []
        for entry in entries:
            # A link to the lecturer's file is kept, so that it is refused as the student's answer.
            path = entry.path and entry.path.parent.resolve() / entry.path.name
            if entry.name.endswith("/") and any(path in file.parents for file in self.lab.files):
                continue
            if path in self.lab.files:
                self.strays[entry.shown] = "it is the exercise itself, or one of its files"
            elif not entry.is_leftover and not (path and self._is_output(path)):
                kept.append(entry)
            elif not entry.name.endswith("/"):
                self.ignored.append(entry.shown)
        return kept

    def _is_output(self, path: Path) -> bool:
        return path in self.outputs or (path.suffix == ".html" and path.parent in self.outputs)

    def _share_out(self, entries: list[Entry], source: Path, exercise: str = "") -> None:
        """`exercise` is the folder of `source` that they are in, where each exercise has one."""
        for student in students_in(entries):
            self._add((student.system, student.name, student.id), student, exercise)
        rest = [entry for entry in entries if not system_of(entry)]
        tops, has_class = _by_top(rest), len(rest) < len(entries)
        work = [top for top in tops if _WORK.search(top) and not self._is_exercises_name(top)]
        is_alone = len(work) == 1 and not has_class
        for top, inside in list(tops.items()):
            if self._is_for_an_exercise(top, inside):
                self._share_out(tops.pop(top), source, top)
                has_class = True
            elif self._holds_a_class(top, inside, source, is_alone and top in work):
                self._share_out(tops.pop(top), source / top, exercise)
                has_class = True
        people = [top for top in tops if not _ARRAY.search(top)]
        if has_class and not any(top in work or top.endswith("/") for top in tops):
            for top in tops:
                self.strays[shown(source / exercise / top)] = "it is outside every student's submission"
        elif people and all(map(self._is_exercises_name, people)) and not has_class:
            self._add((source,), Student(_stem(source.resolve().name), shown(source), entries=rest), exercise)
        else:
            owners = set(map(self._owner, people))
            for top, inside in tops.items():
                name = _owner_of_array(top, owners) or self._owner(top)
                self._add(
                    (source, name), Student(name, shown(source / exercise / top), entries=inside), exercise
                )

    def _add(self, key: tuple[object, ...], student: Student, exercise: str) -> None:
        entries, student.entries = student.entries, []
        student = self._students.setdefault(key, student)
        for entry in entries:
            if entry.name == RECEIPT_NAME:
                self.ignored.append(entry.shown)
            elif entry.name:
                student.entries.append(entry._replace(name=exercise + entry.name))

    def _holds_a_class(self, top: str, inside: list[Entry], source: Path, is_alone: bool) -> bool:
        """Beside other folders, only a course system's names show that a folder is not one student's."""
        if not top.endswith("/"):
            return False
        if ids := {found[1]["id"] for found in map(system_of, inside) if found}:
            return is_alone or len(ids) > 1
        if not is_alone:
            return False
        work = _by_top([entry for entry in inside if _WORK.search(entry.name.rstrip("/"))])
        if any(
            self._is_for_an_exercise(name, each) and len(_by_top(each)) > 1 for name, each in work.items()
        ):
            return True
        if not work or any(map(self._is_exercises_name, work)):
            return False
        if len(work) == 1:
            return self._holds_a_class(*work.popitem(), source, is_alone)
        # Zipping a folder, or unpacking a zip, adds a level. Otherwise loose specs are one student's.
        may_be_flat = any(map(is_zip, source.parts)) or top == f"{source.name}/"
        return may_be_flat or all(name.endswith("/") or is_zip(name) for name in work)

    def _is_for_an_exercise(self, top: str, inside: list[Entry]) -> bool:
        """Whether it is a folder with an exercise's name, and with students in it."""
        is_named = top.endswith("/") and bool(inside) and self._is_exercises_name(top)
        return is_named and not any(map(self._is_exercises_name, _by_top(inside)))

    def _is_exercises_name(self, name: str) -> bool:
        return self.lab.is_a_name(_stem(name.rstrip("/")))

    def _owner(self, top: str) -> str:
        if top.endswith("/"):
            return top[:-1]
        stem = _stem(top)
        names_exercise = len(self.lab.tasks) > 1 and self.lab.named_in(stem)
        return self.lab.without_names(stem) or stem if names_exercise else stem


def _owner_of_array(name: str, owners: set[str]) -> str | None:
    """`mina-weights.npz` is Mina's, and `mina-lee.npz` is Mina Lee's if there is one."""
    cuts = re.finditer(r"[\W_]", name) if _ARRAY.search(name) else ()
    starts = [start for cut in cuts for start in (folded(name[: cut.start()]), name[: cut.start()])]
    return next((start for start in reversed(starts) if start in owners), None)


def _stem(name: str) -> str:
    return _ENDINGS.sub("", name)


def _by_top(entries: list[Entry]) -> dict[str, list[Entry]]:
    """Each folder, which ends with a slash, with what is inside it; and each file with itself."""
    groups: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        top, slash, rest = entry.name.partition("/")
        groups[top + slash] += [entry._replace(name=rest)] * bool(rest) if slash else [entry]
    return groups
