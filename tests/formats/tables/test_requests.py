"""Encodings, workbooks, further columns and the digits typed."""

import zipfile
from math import inf

import numpy as np
import openpyxl
import pytest

from nnspec import SpecError
from nnspec.errors import Place
from nnspec.formats.data_file import read_rows
from nnspec.formats.tables import stream, workbook
from nnspec.formats.tables.request import Request, Wanted

ROWS = [["Pets"], [], ["x", "種類", "note"], [1.251, "猫", "a\nb"], [], [True, "犬"], ["3", "猫"]]


def read(path, label=None, columns=(), **options):
    def wanted(name, **flags):
        return Wanted("input:", (name,), 1, Place(path), **flags)

    columns = tuple(map(wanted, columns))
    request = Request(
        (wanted("x", digits=True),), label and wanted(label), columns=columns, **options
    )
    (batch,) = read_rows(path, request, Place(path))
    return batch


def cells(batch):
    return [[values[code] for code in codes] for _, values, codes in batch.texts]


@pytest.fixture
def book(tmp_path):
    def book(**sheets):
        made = openpyxl.Workbook()  # its first sheet stays empty
        for title, rows in sheets.items():
            sheet = made.create_sheet(title)
            for row in rows:
                sheet.append(row)
        made.save(tmp_path / "rows.xlsx")
        return tmp_path / "rows.xlsx"

    return book


@pytest.mark.parametrize("encoding", ["gbk", "cp949", "utf-16", "UTF8"])
def test_an_encoding_is_named_and_never_guessed(encoding, write):
    path = write("x,種類\r\n1,猫\r\n".encode(encoding), "rows.csv")
    assert cells(read(path, "種類", encoding=encoding)) == [["猫"]]
    if encoding != "UTF8":
        with pytest.raises(SpecError, match=r"not UTF-8 text.*encoding: gbk"):
            read(path, "種類")


@pytest.mark.parametrize("encoding", ["ansi!", "zlib", "", "a\0"])
def test_an_unknown_encoding(encoding, write):
    with pytest.raises(SpecError, match=r"encoding: .* is not an encoding"):
        read(write("x\n1\n", "rows.csv"), encoding=encoding)


@pytest.mark.parametrize("shortcut_from", [0, 1 << 30])
@pytest.mark.parametrize("mark", ".,")
@pytest.mark.parametrize(
    "halves",
    [{"0.50": 5e-3, "9.000e-7": 5e-11, "1": 0.5, " -12.E+02": 50}, {"True": inf, "false": inf}],
)
def test_the_digits_typed_and_a_column_that_is_also_text(
    halves, mark, shortcut_from, write, monkeypatch
):
    monkeypatch.setattr(stream, "WORTH_ARROW_CHARACTERS", shortcut_from)
    typed = [cell.replace(".", mark) for cell in halves]
    path = write("x;kind\n" + "".join(f"{cell};a\n" for cell in typed), "rows.csv")
    assert read(path).half_digits[:, 0] == pytest.approx(list(halves.values()), rel=1e-14, abs=0)
    batch = read(path, "kind", ["x", "kind"])
    assert cells(batch) == [
        ["a"] * len(typed),
        [cell.strip() for cell in typed],
        ["a"] * len(typed),
    ]
    assert batch.numbers[:, 0].tolist() in ([0.5, 9e-7, 1, -1200], [1, 0])


@pytest.mark.parametrize(
    ("x", "half"),
    [([0.7, 1000, 0], 0), ([3.0, 1000, 0], 0.5), ([3, 1, 0], 0.5), ([True, False], inf)],
)
def test_an_array_has_no_typed_digits(x, half, tmp_path):
    np.savez(tmp_path / "rows.npz", x=x)
    assert read(tmp_path / "rows.npz").half_digits[:, 0].tolist() == [half] * len(x)


def test_a_number_in_a_workbook_has_the_digits_shown_or_stored(tmp_path):
    made = openpyxl.Workbook()
    made.active.append(["x"])
    for row, cell in enumerate([(0.5, "0.0000"), (0.125, "0.0"), (1, "0.0%"), (50, "0.00E+00")], 2):
        made.active.cell(row, 1, cell[0]).number_format = cell[1]
    made.save(tmp_path / "rows.xlsx")
    batch = read(tmp_path / "rows.xlsx")
    assert batch.numbers[:, 0].tolist() == [0.5, 0.125, 1, 50]
    assert batch.half_digits[:, 0].tolist() == [5e-5, 5e-4, 5e-4, 0.05]  # 5.00E+01


@pytest.mark.parametrize("shortcut_from", [0, 1 << 30])
def test_a_whole_number_is_never_rounded(shortcut_from, write, tmp_path, monkeypatch):
    monkeypatch.setattr(stream, "WORTH_ARROW_CHARACTERS", shortcut_from)
    assert read(write(f"x\n{-(2**60)}\n1.1e30\n", "rows.csv")).numbers[:, 0].tolist() == [
        -(2**60),
        1.1e30,
    ]
    np.savez(tmp_path / "rows.npz", x=[1, 2, 2**53 + 1])
    for path in write(f"x\n1\n{2**53 + 1}\n", "rows.csv"), tmp_path / "rows.npz":
        with pytest.raises(SpecError, match=r"row 3, .*9007199254740993.* too many digits"):
            read(path)


def test_a_workbook_reads_like_a_table_with_its_own_row_numbers(book):
    for batch in (
        read(book(pets=ROWS), "種類"),
        read(book(notes=[[1]], pets=ROWS), "種類", sheet="Pets"),
    ):
        assert batch.numbers[:, 0].tolist() == [1.251, 1, 3]
        assert (batch.rows.tolist(), cells(batch)) == ([4, 6, 7], [["猫", "犬", "猫"]])


@pytest.mark.parametrize(
    ("sheets", "options", "cause"),
    [
        ({"notes": [[1]], "pets": ROWS}, {}, "choose one, as in sheet: notes"),
        ({"pets": ROWS}, {"sheet": "pest"}, "did you mean 'pets'"),
        ({"pets": [*ROWS, ["#DIV/0!"]]}, {}, ":8: .*'#DIV/0!'"),
        ({"pets": [*ROWS, ["=1+1"]]}, {}, ":8: .*never calculated"),
        ({"pets": [*ROWS, ["1,250"]]}, {}, ":8: .*could be 1.25 or 1250; store it as a number"),
        ({}, {}, "no rows"),
    ],
)
def test_a_bad_workbook(sheets, options, cause, book):
    with pytest.raises(SpecError, match=cause):
        read(book(**sheets), **options)


def rewritten(path, old, new):
    with zipfile.ZipFile(path) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    assert any(old in data for data in entries.values())
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in entries.items():
            archive.writestr(name, data.replace(old, new))
    return path


def test_a_workbook_that_is_not_what_it_declares(book, monkeypatch):
    assert len(read(rewritten(book(pets=ROWS), b'ref="A1:C7"', b'ref="A1:A4"')).rows) == 3
    with pytest.raises(SpecError, match="damaged"):
        read(rewritten(book(pets=ROWS), b"</sheetData>", b""))
    monkeypatch.setattr(workbook, "MAX_CELLS", 10_000)
    with pytest.raises(SpecError, match="10,000 cells"):
        read(rewritten(book(pets=ROWS), b'<row r="7"', b'<row r="999999999"'))
    monkeypatch.setattr(workbook, "MAX_UNPACKED_BYTES", 1_000_000)
    with pytest.raises(SpecError, match="1 MB once unpacked"):
        read(rewritten(book(pets=ROWS), b"</sheetData>", b" " * 1_000_000 + b"</sheetData>"))


def test_a_single_column_may_have_decimal_commas(write):
    assert read(write("x\n1,5\n2\n", "rows.csv")).numbers.tolist() == [[1.5], [2]]
