"""The folders, zips and files that were named, opened and shared out among their students."""

import glob
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from nnspec.errors import Place, SpecError, shown
from nnspec.exercises.downloads.layouts import Layout, is_array, lay_out, stem
from nnspec.exercises.downloads.listing import (
    ASK_FOR_ENCODING,
    ZIP_ERRORS,
    Entry,
    file_entry,
    folder_entries,
    is_zip,
    open_zip,
    zip_entries,
)
from nnspec.exercises.downloads.systems import RECEIPT_NAME, Student
from nnspec.exercises.lab import Lab
from nnspec.words import count


@dataclass
class Download:
    """What the lecturer named to be marked.

    Attributes:
        outputs: The gradebook, the roster and the feedback, which may lie among the answers.
        zips: Keeps the zips open until their files are read.
        layouts: For each folder or zip, a sentence that says how it was read.
        ignored: Leftovers and receipts.
        strays: Other files that are no student's, each with the cause.
    """

    lab: Lab
    outputs: set[Path]
    encoding: str | None
    zips: ExitStack
    layouts: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    strays: dict[str, str] = field(default_factory=dict)

    def students(self, named: Sequence[Path], canvas_ids: Collection[str] = ()) -> list[Student]:
        students = []
        for top, entries in self._sources(named):
            layout = lay_out(self._handed_in(entries), top, self.lab, canvas_ids)
            self._record(layout)
            students += layout.students
        if not students:
            remedy = "name a folder or a zip of the answers"
            raise SpecError.at(Place(named[0]), f"no answer found; {remedy}")

        names = Counter(student.name for student in students)
        for student in students:
            self._drop_receipts(student)
            if names[student.name] > 1 and not student.system:
                student.id = student.place  # to tell namesakes apart
        return students

    def _sources(self, named: Sequence[Path]) -> Iterator[tuple[Path, list[Entry]]]:
        """Each folder or zip; then the files that were named one by one, with their arrays."""
        loose: dict[Path, list[Path]] = defaultdict(list)
        for path in dict.fromkeys(named):
            if not path.exists():
                raise SpecError.at(Place(path), "there is no such file or folder; check the path")
            if path.is_dir():
                yield path, list(folder_entries(path, path))
            elif is_zip(path.name):
                yield path, self._unzipped(path)
            else:
                loose[path.parent] += [path, *_arrays_beside(path)]
        for folder, files in loose.items():
            yield folder, [file_entry(file, folder) for file in dict.fromkeys(files)]

    def _unzipped(self, path: Path) -> list[Entry]:
        try:
            archive, _ = open_zip(path, self.encoding)
            self.zips.enter_context(archive)
            return list(zip_entries(archive, shown(path)))
        except UnicodeError:
            raise SpecError.at(Place(path), ASK_FOR_ENCODING) from None
        except ZIP_ERRORS:
            raise SpecError.at(Place(path), "this zip is damaged; download it again") from None

    def _handed_in(self, entries: list[Entry]) -> list[Entry]:
        """Without the lecturer's own files, and what programs leave behind."""
        kept = []
        for entry in entries:
            path = _place_on_disk(entry)
            if entry.is_folder and self._holds_exercise(path):
                continue
            if path in self.lab.files:
                self.strays[entry.shown] = "it is the exercise itself, or one of its files"
            elif not entry.is_leftover and not self._is_output(path):
                kept.append(entry)
            elif not entry.is_folder:
                self.ignored.append(entry.shown)
        return kept

    def _holds_exercise(self, folder: Path | None) -> bool:
        return any(folder in file.parents for file in self.lab.files)

    def _is_output(self, path: Path | None) -> bool:
        if path is None:
            return False
        is_feedback_page = path.suffix == ".html" and path.parent in self.outputs
        return is_feedback_page or path in self.outputs

    def _record(self, layout: Layout) -> None:
        submissions = count(len(layout.students), "submission")
        self.layouts.append(f"Layout of {shown(layout.top)}: {layout.name} ({submissions}).")
        for entry in layout.strays:
            if not entry.is_folder:
                self.strays[entry.shown] = "it is outside every student's submission"

    def _drop_receipts(self, student: Student) -> None:
        self.ignored += [entry.shown for entry in student.entries if entry.name == RECEIPT_NAME]
        not_files = (RECEIPT_NAME, "")  # Moodle's folder itself has no name left
        student.entries = [entry for entry in student.entries if entry.name not in not_files]


def _arrays_beside(path: Path) -> list[Path]:
    """`mina.npz`, for `mina.yaml`."""
    namesakes = path.parent.glob(f"{glob.escape(stem(path.name))}.*")
    return [file for file in namesakes if is_array(file.name)]


def _place_on_disk(entry: Entry) -> Path | None:
    """A link is not followed, so one to the lecturer's file stays the student's, and is refused."""
    if entry.path is None:
        return None
    return entry.path.parent.resolve() / entry.path.name
