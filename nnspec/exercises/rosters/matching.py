"""Which rows of a roster are whose. A submission that is in doubt gets no row."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection

from nnspec.exercises.downloads.systems import BLACKBOARD, CANVAS, MOODLE, Student
from nnspec.exercises.lab import folded
from nnspec.exercises.rosters import worksheet
from nnspec.exercises.rosters.sheets import BLACKBOARD_ENDING, Sheet

# Each submission's places in `Sheet.people`. Only a group has several.
Rows = dict[Student, list[int]]
# For each row of one column, the ways to write its student's name.
_Spellings = list[list[str]]

# A heading made only of these words is about the row's own student. `partner name` is not.
_OWN_WORDS = {
    *("student", "full", "name", "fullname", "user", "username", "login", "sis", "netid"),
    *("id", "studentid", "userid", "identifier", "number", "no", "e", "mail", "email", "address"),
    *("学生", "姓名", "学生姓名", "名字", "学号", "學號", "邮箱", "电子邮件", "用户名"),
    *("학생", "학생명", "이름", "성명", "학번", "이메일", "아이디"),
}
_FAMILY_NAMES = ("last name", "lastname", "surname", "family name", "last", "姓", "성")
_GIVEN_NAMES = ("first name", "firstname", "given name", "first", "名", "이름")


def match_rows(sheet: Sheet, students: list[Student], mark_columns: Collection[int]) -> Rows:
    """A system's id counts only on that system's sheet. Other submissions go by their names."""
    from_system = []
    others = []
    for student in students:
        if student.system and student.system == sheet.system:
            from_system.append(student)
        else:
            others.append(student)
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

    return _undisputed(rows)


def _undisputed(rows: Rows) -> Rows:
    """If two submissions claim one row, neither gets any row."""
    claims = Counter(row for own in rows.values() for row in own)
    certain = {}
    for student, own in rows.items():
        if own and all(claims[row] == 1 for row in own):
            certain[student] = own
    return certain


def _in_moodle(sheet: Sheet, students: list[Student]) -> Rows:
    """A group's number is not a participant's, so a group goes by its name alone."""
    numbers = _index([re.sub(r"\D", "", cell) for cell in sheet.cells(0)])
    group_column = worksheet.group_column(sheet, (student.name for student in students))
    groups = [""] * len(sheet.people) if group_column is None else sheet.cells(group_column)
    members_of = _index([worksheet.in_file_name(name) for name in groups])
    rows = {}
    for student in students:
        members = members_of.get(worksheet.in_file_name(student.name))
        if members:
            is_one_group = len({groups[row] for row in members}) == 1
            if is_one_group:
                rows[student] = members
            continue
        row = _only_row(numbers, student.id)
        if row is None:
            continue
        identifier, full_name = sheet.people[row][:2]
        names = [full_name, identifier.removesuffix(student.id)]  # "Participant", if blind
        # Older Moodles give each member a copy, and put the group before the name.
        names += [f"{groups[row]} {name}" for name in names]
        if any(_same_letters(student.name, name) for name in names):
            rows[student] = [row]
    return rows


def _in_canvas(sheet: Sheet, students: list[Student]) -> Rows:
    """A group's files and anonymous work have an id too, but not the name of that id's owner."""
    ids = _index(sheet.cells(sheet.id_column))
    rows = {}
    for student in students:
        row = _only_row(ids, student.id)
        if row is None:
            continue
        name_in_file = "" if student.name == student.id else student.name
        name = " ".join(sheet.people[row][: sheet.id_column])
        # Canvas may drop accents, or all letters that are not ASCII.
        without_accents = _ascii(unicodedata.normalize("NFKD", name))
        spellings = [name, without_accents, _ascii(name)]
        if any(_same_letters(name_in_file, spelling) for spelling in spellings):
            rows[student] = [row]
    return rows


def _in_blackboard(sheet: Sheet, students: list[Student]) -> Rows:
    usernames = _index([cell.casefold() for cell in sheet.cells(sheet.id_column)])
    rows = {}
    for student in students:
        has_receipt = student.name != student.id  # only a receipt gives a name
        if has_receipt:
            row = _only_row(usernames, student.id.casefold())
            if row is not None and _has_name_in(sheet.people[row], student):
                rows[student] = [row]
            continue
        row = _only_row(usernames, _username(student, sheet).casefold())
        if row is not None:
            rows[student] = [row]
    return rows


def _has_name_in(cells: list[str], student: Student) -> bool:
    """Whether the receipt has this row's last name or first name. A row with neither agrees."""
    names = [_joined(cell) for cell in cells[:2] if _joined(cell)]
    return not names or any(name in _joined(student.name) for name in names)


def _username(student: Student, sheet: Sheet) -> str:
    """Without a receipt, the assignment is taken to be the start that all files share.

    That may hold a username's start too. So if it has several underscores, it must be a column's.
    """
    if student.assignment.count("_") == 1:
        return student.id
    titles = {_joined(BLACKBOARD_ENDING.sub("", heading)) for heading in sheet.header}
    found = []
    for gap in re.finditer("_", student.assignment):
        if _joined(student.assignment[: gap.start()]) in titles:
            found.append(student.assignment[gap.end() :] + student.id)
    return found[0] if len(found) == 1 else ""


def _by_repository(sheet: Sheet, students: list[Student]) -> Rows:
    """GitHub Classroom's folders, such as `lab1-ada`.

    A username may have hyphens too, so the prefix must be one that most folders have.
    Of such prefixes, one must find more usernames than any other. A lone folder shows no prefix,
    so it is cut at its first hyphen.
    """
    column = sheet.find("github username")
    if column is None:
        return {}
    usernames = _index([cell.casefold() for cell in sheet.cells(column)])
    by_prefix: dict[str, Rows] = defaultdict(dict)
    uses: Counter[str] = Counter()
    for student in students:
        name = student.name.casefold()
        cuts = [0, *(hyphen.end() for hyphen in re.finditer("-", name))]
        if len(students) == 1:
            cuts = cuts[:2]
        for cut in cuts:
            prefix, username = name[:cut], name[cut:]
            uses[prefix] += 1
            row = _only_row(usernames, username)
            if row is not None:
                by_prefix[prefix][student] = [row]
    shared = [rows for prefix, rows in by_prefix.items() if uses[prefix] > len(students) / 2]
    most = max(map(len, shared), default=0)
    best = [rows for rows in shared if len(rows) == most]
    return best[0] if len(best) == 1 else {}


def _by_name(sheet: Sheet, students: list[Student], mark_columns: Collection[int]) -> Rows:
    """Matches on the one column that knows the most submissions, unless another contradicts it."""
    named = [student for student in students if not _is_only_an_id(student)]
    by_column = [_on_column(column, named) for column in _name_columns(sheet, mark_columns)]
    best = max(by_column, key=len, default={})
    certain = {}
    for student, rows in best.items():
        by_others = [other[student] for other in by_column if student in other]
        if len(rows) == 1 and all(rows[0] in found for found in by_others):
            certain[student] = rows
    return certain


def _is_only_an_id(student: Student) -> bool:
    """Where a system gave no name, its id stands in. That means nothing on another's roster."""
    return bool(student.system) and student.name.isdecimal()


def _name_columns(sheet: Sheet, mark_columns: Collection[int]) -> list[_Spellings]:
    """The columns that say who a row's student is. Family and given names count as one column."""
    columns = {i for i, heading in enumerate(sheet.header) if _is_about_own_student(heading)}
    family = sheet.find(*_FAMILY_NAMES)
    given = sheet.find(*_GIVEN_NAMES)
    if sheet.system == MOODLE:  # it starts with its own identifier, and then the name
        columns.discard(0)
        columns.add(1)
    elif sheet.system == CANVAS:
        columns.discard(sheet.id_column)
    elif sheet.system == BLACKBOARD:  # it starts with the family name and the given name
        columns.add(sheet.id_column)
        family = 0
        given = min(1, sheet.id_column)

    found = []
    for column in sorted(columns.difference(mark_columns)):
        # An email address also counts without its domain.
        found.append([[cell, cell.partition("@")[0]] for cell in sheet.cells(column)])
    if family is not None and given is not None:
        pairs = zip(sheet.cells(family), sheet.cells(given), strict=True)
        found.append([[f"{last} {first}", f"{first} {last}"] for last, first in pairs])
    return found


def _is_about_own_student(heading: str) -> bool:
    words = _words(heading)
    is_spaced_out = _joined(heading) in _OWN_WORDS  # 성 명
    return is_spaced_out or (bool(words) and words <= _OWN_WORDS)


def _on_column(spellings: _Spellings, students: list[Student]) -> Rows:
    """The rows with each name as it is written; or else with other spaces, or turned at a comma."""
    rows: Rows = {}
    for key in (folded, _joined, _turned):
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
    unmatched = [student for student in students if student not in rows and not student.system]
    unknown = {student.name: _words(student.name) for student in unmatched}
    for student in rows:
        own = _words(student.name)
        for name, words in unknown.items():
            if words and (words <= own or own <= words):
                student.may_also_own(name)


def _index(cells: list[str]) -> dict[str, list[int]]:
    """The rows that hold each text."""
    rows = defaultdict(list)
    for row, cell in enumerate(cells):
        if cell:
            rows[cell].append(row)
    return rows


def _only_row(index: dict[str, list[int]], key: str) -> int | None:
    rows = index.get(key, [])
    return rows[0] if len(rows) == 1 else None


def _same_letters(a: str, b: str) -> bool:
    """Enough to confirm an id, since systems reorder a name and drop its punctuation."""
    return sorted(_joined(a)) == sorted(_joined(b))


def _ascii(name: str) -> str:
    return name.encode("ascii", "ignore").decode()


def _words(name: str) -> set[str]:
    return set(folded(name).split())


def _joined(name: str) -> str:
    return folded(name).replace(" ", "")


def _turned(name: str) -> str:
    """`Kim, Mina` is `Mina Kim`. Without the comma, `Li Wei` and `Wei Li` are two people."""
    family, _, given = name.partition(",")
    return _joined(f"{given} {family}")
