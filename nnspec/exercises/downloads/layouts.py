"""A download's one layout, decided from its top level, and the students that it gives."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from nnspec.errors import Place, SpecError, shown
from nnspec.exercises.downloads.listing import Entry, is_zip
from nnspec.exercises.downloads.systems import (
    BLACKBOARD,
    CANVAS,
    MOODLE,
    SYSTEMS,
    Student,
    is_named_by,
    students_of,
)
from nnspec.exercises.lab import Lab, Task, folded
from nnspec.words import listed

_ARRAYS = "npz|npy|csv|tsv|mat|onnx|pth?|safetensors|keras|h5"
_OTHERS = "ya?ml|txt|json|zip|rar|7z|pdf|docx?|odt|rtf|hwpx?|ipynb|py|md|html|png|jpe?g"
_ARRAY = re.compile(rf"\.({_ARRAYS})$", re.IGNORECASE)
_ENDINGS = re.compile(rf"(?<=.)(\.({_OTHERS}|{_ARRAYS}))+$", re.IGNORECASE)  # never a whole name
_WORK = re.compile(r"\.(ya?ml(\.txt)?|zip)$|/$", re.IGNORECASE)  # a spec, a zip or a folder
# hw_1_20231234_mina has a week and a student's number. A Canvas with so many files has longer IDs.
_TYPED_NUMBERS = re.compile(r"\D*_\d\d?_\d{6,}_")
_GRADESCOPE = "submission_metadata.yml"

# Each name at a top level, with its entries. A file has just itself.
# A folder's name ends with a slash, and its entries are named from inside it.
Tops = dict[str, list[Entry]]


@dataclass
class Layout:
    """How a download is arranged.

    Attributes:
        name: The layout, in words for the lecturer.
        top: The folder or zip whose names decided it.
        strays: The files that are no student's.
    """

    name: str
    top: Path
    students: list[Student]
    strays: list[Entry] = field(default_factory=list)


def lay_out(entries: list[Entry], top: Path, lab: Lab, canvas_ids: Collection[str]) -> Layout:
    """The first layout that fits. `canvas_ids` are those on the roster, if it is Canvas's."""
    tops = _by_top(entries)
    if _GRADESCOPE in tops:
        remedy = f"name each folder after its student, delete {_GRADESCOPE}, and mark that"
        raise SpecError.at(Place(top), f"a Gradescope export cannot be marked as it is; {remedy}")
    if system := _system(tops, entries, top, canvas_ids):
        strays = [entry for entry in entries if not is_named_by(system, entry.name)]
        return Layout(system, top, students_of(system, entries), strays)
    if _is_one_students(tops, lab):
        student = Student(stem(top.resolve().name), shown(top), entries=entries)
        return Layout("one student's files", top, [student])

    work = _work(tops)
    loose = [entry for entry in entries if "/" not in entry.name]
    if _are_exercise_folders(work, lab):
        students = _by_exercise(tops, top, lab)
        return Layout("a folder for each exercise", top, students, loose)
    if len(work) == 1 and _is_wrapper(work[0], tops[work[0]], lab):
        layout = lay_out(tops[work[0]], top / work[0], lab, canvas_ids)
        layout.strays += loose
        return layout
    return Layout("a folder or a file for each student", top, _by_name(tops, top, lab))


def stem(name: str) -> str:
    """A file's name without its endings. Only known ones go, since `mina.kim` is a name."""
    return _ENDINGS.sub("", name)


def is_array(name: str) -> bool:
    return bool(_ARRAY.search(name))


def _by_top(entries: list[Entry]) -> Tops:
    tops: Tops = {}
    for entry in entries:
        first, slash, rest = entry.name.partition("/")
        inside = tops.setdefault(first + slash, [])
        if not slash:
            inside.append(entry)
        elif rest:
            inside.append(entry._replace(name=rest))
    return tops


def _work(tops: Tops) -> list[str]:
    """The names that decide a layout. A readme or a picture beside them does not."""
    return [name for name in tops if _WORK.search(name)]


def _system(tops: Tops, entries: list[Entry], top: Path, canvas_ids: Collection[str]) -> str:
    """The course system that gave these names, or "" if none did."""
    # Moodle's and Blackboard's names are like no others, so one such name is enough.
    found = []
    for system in (MOODLE, BLACKBOARD):
        if any(is_named_by(system, name) for name in tops):
            found.append(system)
    if len(found) > 1:
        raise SpecError.at(Place(top), f"this mixes files from {listed(found)}; mark each apart")
    if found:
        return found[0]
    return CANVAS if _is_from_canvas(tops, entries, canvas_ids) else ""


def _is_from_canvas(tops: Tops, entries: list[Entry], canvas_ids: Collection[str]) -> bool:
    """People type names such as `hw_1_20231234_mina.yaml` too, so the pattern is not enough."""
    students = students_of(CANVAS, entries)
    ids = {student.id for student in students}
    names = {student.name for student in students}
    if len(ids) < len(students):  # one id has two names
        return False
    if not ids.isdisjoint(canvas_ids):
        return True
    if any(map(_TYPED_NUMBERS.match, tops)):
        return False
    all_fit = all(is_named_by(CANVAS, name) for name in _work(tops))
    # If all files start with one word, that word is hardly a student's name.
    names_are_people = len(names) > 1 or names == {"anon"}
    return all_fit and names_are_people


def _is_one_students(tops: Tops, lab: Lab) -> bool:
    work = _work(tops)
    has_file = any(not name.endswith("/") for name in work)
    return has_file and all(_is_exercises_name(name, lab) for name in work)


def _are_exercise_folders(work: list[str], lab: Lab) -> bool:
    if len(lab.tasks) == 1 or not work:
        return False
    return all(name.endswith("/") and _is_exercises_name(name, lab) for name in work)


def _is_wrapper(name: str, inside: list[Entry], lab: Lab) -> bool:
    """Whether this folder holds the whole class, as it does when a folder was zipped.

    A folder is a student's own if it holds a file with an exercise's name, or one person's files.
    """
    if not name.endswith("/"):
        return False
    tops = _by_top(inside)
    work = _work(tops)
    files = [each for each in work if not each.endswith("/")]
    if any(_is_exercises_name(file, lab) for file in files):
        return False
    has_folder = len(files) < len(work)
    has_systems_name = any(is_named_by(system, each) for system in SYSTEMS for each in tops)
    owners = {_owner(file, lab) for file in files or tops}
    return has_folder or has_systems_name or len(owners) > 1


def _is_exercises_name(name: str, lab: Lab) -> bool:
    return lab.is_a_name(stem(name.rstrip("/")))


def _by_exercise(tops: Tops, top: Path, lab: Lab) -> list[Student]:
    students: dict[str, Student] = {}
    for folder in _work(tops):
        for part in _by_name(_by_top(tops[folder]), top / folder, lab):
            student = students.setdefault(folded(part.name), Student(part.name, part.place))
            for entry in part.entries:
                student.entries.append(entry._replace(name=folder + entry.name))
    return list(students.values())


def _by_name(tops: Tops, top: Path, lab: Lab) -> list[Student]:
    owners = {name: _owner(name, lab) for name in tops}
    people = {owner for name, owner in owners.items() if not is_array(name)}
    owned: dict[str, list[str]] = defaultdict(list)
    for name, owner in owners.items():
        if is_array(name):
            owner = _owner_by_start(name, people) or owner
        owned[owner].append(name)

    students = []
    for owner, names in owned.items():
        entries = [entry for name in names for entry in tops[name]]
        students.append(Student(owner, shown(top / names[0]), entries=entries))
    if len(lab.tasks) > 1:
        _doubt_misnamed_files(students, tops, lab)
    return students


def _doubt_misnamed_files(students: list[Student], tops: Tops, lab: Lab) -> None:
    """`mina_halfader.yaml` and `mina_xor_final.yaml` may be Mina's. Then she must not get a 0."""
    by_name = {student.name: student for student in students}
    people = set(by_name)
    for name in tops:
        is_submission = name.endswith("/") or is_zip(name)
        if is_submission or is_array(name):
            continue
        owner = _owner_by_start(_owner(name, lab), people)
        if owner and not _has_answered(by_name[owner], lab.named_in(stem(name)), lab):
            by_name[owner].may_also_own(name)


def _has_answered(student: Student, tasks: list[Task], lab: Lab) -> bool:
    """Whether one of the student's files names one of these exercises."""
    return any(task in tasks for entry in student.entries for task in lab.named_in(entry.name))


def _owner(name: str, lab: Lab) -> str:
    """A folder's name, or a file's without its ending.

    If the lab has several exercises, the exercise's name goes too: `mina_xor.yaml` is Mina's.
    """
    if name.endswith("/"):
        return name.removesuffix("/")
    name = stem(name)
    if len(lab.tasks) > 1 and lab.named_in(name):
        return lab.without_names(name) or name
    return name


def _owner_by_start(name: str, people: set[str]) -> str | None:
    """`mina-weights.npz` is Mina's, and `mina-lee.npz` is Mina Lee's if there is one."""
    starts = [name[: gap.start()] for gap in re.finditer(r"[\W_]", name)]
    for start in reversed(starts):
        for spelling in (start, folded(start)):
            if spelling in people:
                return spelling
    return None
