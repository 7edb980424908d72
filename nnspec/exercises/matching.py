"""Which rows of a roster are whose. A submission that is in doubt gets no row."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection

from nnspec.exercises import worksheet
from nnspec.exercises.lab import folded
from nnspec.exercises.sheets import Sheet
from nnspec.exercises.systems import BLACKBOARD, CANVAS, MOODLE, Student
from nnspec.words import quoted

# Each submission's places in `Sheet.people`. Only a group has several.
Rows = dict[Student, list[int]]

# A heading made only of these words is about the row's own student. `partner name` is not.
_OWN_WORDS = {
    *("student", "full", "name", "fullname", "user", "username", "login", "sis", "netid"),
    *("id", "studentid", "userid", "identifier", "number", "no", "e", "mail", "email", "address"),
    *("学生", "姓名", "学生姓名", "名字", "学号", "學號", "邮箱", "电子邮件", "用户名"),
    *("학생", "이름", "성명", "학번", "이메일", "아이디"),
}
_FAMILY_NAMES = ("last name", "lastname", "surname", "family name", "last", "姓", "성")
_GIVEN_NAMES = ("first name", "firstname", "given name", "first", "名", "이름")


def match_rows(sheet: Sheet, students: list[Student], mark_columns: Collection[int]) -> Rows:
    from_system = [s for s in students if s.system and s.system == sheet.system]
    others = [s for s in students if not s.system or s.system != sheet.system]
    rows = _by_repository(sheet, others)
    if not rows:
        rows = _by_name(sheet, others, mark_columns)
        _doubt_split_work(rows, others)
    if sheet.system == MOODLE:
        rows |= _in_moodle(sheet, from_system)
    elif sheet.system == CANVAS:
        rows |= _in_canvas(sheet, from_system)
    elif sheet.system == BLACKBOARD:
        rows |= _in_blackboard(sheet, from_system)

    claims = Counter(row for own in rows.values() for row in own)
    return {s: own for s, own in rows.items() if own and all(claims[row] == 1 for row in own)}


def _in_moodle(sheet: Sheet, students: list[Student]) -> Rows:
    """A group's number is not a participant's, so a group goes by its name alone."""
    numbers = _index([re.sub(r"\D", "", cell) for cell in sheet.cells(0)])
    group = worksheet.group_column(sheet, (student.name for student in students))
    groups = [""] * len(sheet.people) if group is None else sheet.cells(group)
    members = _index([worksheet.in_file_name(name) for name in groups])
    rows = {}
    for student in students:
        own = members.get(worksheet.in_file_name(student.name), [])
        if own:
            is_one_group = len({groups[i] for i in own}) == 1
            rows[student] = own if is_one_group else []
            continue
        for i in _single(numbers, student.id):
            identifier, full_name = sheet.people[i][:2]
            names = [full_name, identifier.removesuffix(student.id)]  # "Participant", if blind
            # Older Moodles give each member a copy, and put the group before the name.
            names += [f"{groups[i]} {name}" for name in names]
            if any(_same_letters(student.name, name) for name in names):
                rows[student] = [i]
    return rows


def _in_canvas(sheet: Sheet, students: list[Student]) -> Rows:
    """A group's files and anonymous work have an id too, but not its owner's name."""
    ids = _index(sheet.cells(sheet.id_column))
    rows = {}
    for student in students:
        in_file = "" if student.name == student.id else student.name
        for i in _single(ids, student.id):
            name = " ".join(sheet.people[i][: sheet.id_column])
            # Canvas may drop accents, or all letters that are not ASCII.
            spellings = name, _ascii(name), _ascii(unicodedata.normalize("NFKD", name))
            if any(_same_letters(in_file, spelling) for spelling in spellings):
                rows[student] = [i]
    return rows


def _in_blackboard(sheet: Sheet, students: list[Student]) -> Rows:
    usernames = _index([cell.casefold() for cell in sheet.cells(sheet.id_column)])
    rows = {}
    for student in students:
        if student.name != student.id:  # both are from the receipt
            for i in _single(usernames, student.id.casefold()):
                last_and_first = sheet.people[i][:2]
                if any(_joined(part) in _joined(student.name) for part in last_and_first):
                    rows[student] = [i]
        else:
            head = (student.assignment + student.id).casefold()
            endings = [head[gap.end() :] for gap in re.finditer("_", head)]
            found = [i for ending in endings for i in usernames.get(ending, [])]
            rows[student] = found if len(found) == 1 else []
    return rows


def _by_repository(sheet: Sheet, students: list[Student]) -> Rows:
    """GitHub Classroom's `lab1-ada`. Usernames have hyphens too, so most must share one prefix."""
    column = sheet.find("github username")
    if column is None:
        return {}
    usernames = _index([cell.casefold() for cell in sheet.cells(column)])
    by_prefix: dict[str, Rows] = defaultdict(dict)
    uses: Counter[str] = Counter()
    for student in students:
        name = student.name.casefold()
        for cut in [0, *(hyphen.end() for hyphen in re.finditer("-", name))]:
            uses[name[:cut]] += 1
            if found := _single(usernames, name[cut:]):
                by_prefix[name[:cut]][student] = found
    shared = [rows for prefix, rows in by_prefix.items() if uses[prefix] > len(students) / 2]
    most = max(map(len, shared), default=0)
    best = [rows for rows in shared if len(rows) == most]
    return best[0] if len(best) == 1 else {}


def _by_name(sheet: Sheet, students: list[Student], mark_columns: Collection[int]) -> Rows:
    """On the one column that knows the most submissions, unless another contradicts it."""
    # Where a system gave no name, its id stands in, and that means nothing on another's roster.
    students = [s for s in students if not (s.system and s.name.isdecimal())]
    tries = [_on_column(names, students) for names in _name_columns(sheet, mark_columns)]
    if not any(tries) and not sheet.system and 0 not in mark_columns:
        tries = [_on_column([[cell] for cell in sheet.cells(0)], students)]
    best = max(tries, key=len, default={})
    return {
        student: rows
        for student, rows in best.items()
        if len(rows) == 1 and all(rows[0] in other.get(student, rows) for other in tries)
    }


def _name_columns(sheet: Sheet, mark_columns: Collection[int]) -> list[list[list[str]]]:
    """For each column that says who a row's student is, each row's spellings."""
    headings = enumerate(map(_words, sheet.header))
    columns = {i for i, words in headings if words and words <= _OWN_WORDS}
    family, given = sheet.find(*_FAMILY_NAMES), sheet.find(*_GIVEN_NAMES)
    if sheet.system == MOODLE:
        columns = (columns | {1}) - {0}
    elif sheet.system == CANVAS:
        columns.discard(sheet.id_column)
    elif sheet.system == BLACKBOARD:
        columns.add(sheet.id_column)
        family, given = 0, min(1, sheet.id_column)

    found = []
    for column in sorted(columns.difference(mark_columns)):
        found.append([[cell, cell.partition("@")[0]] for cell in sheet.cells(column)])
    if family is not None and given is not None:
        pairs = zip(sheet.cells(family), sheet.cells(given), strict=True)
        found.append([[f"{last} {first}", f"{first} {last}"] for last, first in pairs])
    return found


def _on_column(spellings: list[list[str]], students: list[Student]) -> Rows:
    """The rows with each name as it is written; or else with other spaces, or in another order."""
    rows: Rows = {}
    for key in (folded, _joined, _sorted_words):
        index = defaultdict(set)
        for row, names in enumerate(spellings):
            for name in names:
                index[key(name)].add(row)
        index.pop("", None)
        for student in students:
            if found := index.get(key(student.name)):
                rows.setdefault(student, sorted(found))
    return rows


def _doubt_split_work(rows: Rows, students: list[Student]) -> None:
    """Beside `Mina Kim`, a `Mina Kim final` or a `Mina` that has no row may be hers too."""
    unknown = {s.name: _words(s.name) for s in students if s not in rows and not s.system}
    for student in rows:
        own = _words(student.name)
        for name, words in unknown.items():
            if words and (words <= own or own <= words):
                student.doubt = f"{quoted(name)} may be this student's work too; move or rename it"


def _index(cells: list[str]) -> dict[str, list[int]]:
    rows = defaultdict(list)
    for row, cell in enumerate(cells):
        if cell:
            rows[cell].append(row)
    return rows


def _single(index: dict[str, list[int]], key: str) -> list[int]:
    rows = index.get(key, [])
    return rows if len(rows) == 1 else []


def _same_letters(a: str, b: str) -> bool:
    """Enough to confirm an id, since systems reorder a name and drop its punctuation."""
    return sorted(_joined(a)) == sorted(_joined(b))


def _ascii(name: str) -> str:
    return name.encode("ascii", "ignore").decode()


def _words(name: str) -> set[str]:
    return set(folded(name).split())


def _joined(name: str) -> str:
    return folded(name).replace(" ", "")


def _sorted_words(name: str) -> str:
    """`Kim, Mina` is `Mina Kim`, but 李明 is not 明李."""
    return " ".join(sorted(folded(name).split()))
