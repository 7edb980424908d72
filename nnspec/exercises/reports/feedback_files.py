"""Where the pages of feedback go: to a folder, or to a zip that Moodle's bulk upload takes."""

import re
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from nnspec.errors import Place, SpecError, shown
from nnspec.exercises.downloads.listing import is_zip, on_disk
from nnspec.exercises.downloads.systems import MOODLE, Student
from nnspec.exercises.marking.marks import Marked
from nnspec.exercises.reports.feedback import OPENING, Feedback
from nnspec.words import count, listed
from nnspec.writing import replacing

_LONGEST_NAME = 60  # characters; at four bytes each, a file's name stays within 255 bytes
_ZIP_COMMENT = b"Feedback written by nnspec"  # a zip ends with its comment


class PagesInFolder:
    """A page for each student, in a folder. It replaces only pages that nnspec wrote."""

    def __init__(self, folder: Path, students: list[Student], feedback: Feedback) -> None:
        self.folder = folder
        self.feedback = feedback
        if folder.is_file():
            cause = "this is a file; name a folder, or a file that ends in .zip"
            raise SpecError.at(Place(folder), cause)
        names = _page_names(students)
        self.paths = {student: folder / on_disk(name) for student, name in names.items()}
        for path in self.paths.values():
            if path.exists() and OPENING.encode() not in path.read_bytes():
                cause = "this is not a page of feedback; move it, or name another folder"
                raise SpecError.at(Place(path), cause)
        folder.mkdir(parents=True, exist_ok=True)

    def write(self, marked: Marked) -> None:
        self.paths[marked.student].write_bytes(self.feedback.page(marked))

    def finish(self) -> list[str]:
        return [f"Wrote {count(len(self.paths), 'page')} to {shown(self.folder)}."]


class PagesInZip:
    """The pages in a zip. It replaces only a zip that nnspec wrote, and only at the end."""

    def __init__(self, path: Path, students: list[Student], feedback: Feedback) -> None:
        self.path = path
        self.feedback = feedback
        is_own = path.is_file() and path.read_bytes().endswith(_ZIP_COMMENT)
        if path.exists() and not is_own:
            cause = "this is not a zip of feedback; move it, or choose another name"
            raise SpecError.at(Place(path), cause)
        self.names = _page_names(students)
        self.by_hand: list[Student] = []  # those whose page Moodle cannot deliver
        for student in students:
            if student.system == MOODLE and student.id.isdecimal():
                self.names[student] = _moodle_name(student)
            else:
                self.by_hand.append(student)
        self.content = BytesIO()
        self.archive = ZipFile(self.content, "w", ZIP_DEFLATED)
        self.archive.comment = _ZIP_COMMENT
        path.parent.mkdir(parents=True, exist_ok=True)

    def write(self, marked: Marked) -> None:
        self.archive.writestr(self.names[marked.student], self.feedback.page(marked))

    def finish(self) -> list[str]:
        self.archive.close()
        with replacing(self.path) as draft:
            draft.write_bytes(self.content.getvalue())
        notes = [f"Wrote {count(len(self.names), 'page')} to {shown(self.path)}."]
        if self.by_hand:
            names = listed(map(str, self.by_hand))
            notes.append(f"Moodle has no number for these; send their pages yourself: {names}.")
        return notes


def open_pages(target: Path, students: list[Student], language: str) -> PagesInFolder | PagesInZip:
    if is_zip(target.name):
        return PagesInZip(target, students, Feedback(language))
    return PagesInFolder(target, students, Feedback(language))


def _moodle_name(student: Student) -> str:
    """Moodle splits it at underscores, and goes by the participant's or group's number."""
    name = _safe(student.name).replace("_", " ").strip() or "Participant"
    return f"{name}_{student.id}_assignfeedback_file_feedback.html"


def _page_names(students: list[Student]) -> dict[Student, str]:
    """A file name for each student. They differ also on a disk that ignores letter case."""
    names = {}
    taken = set()
    for student in students:
        name = _safe(str(student)) or "_"
        while name.casefold() in taken:
            name += "_"
        taken.add(name.casefold())
        names[student] = f"{name}.html"
    return names


def _safe(name: str) -> str:
    return re.sub(r"[^\w ()+,-]+", "_", name)[:_LONGEST_NAME].strip()
