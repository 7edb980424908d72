"""Captions, `rows`, merged cells and formulas, as a data claim meets them."""

import random
import re
import zipfile

import numpy as np
import openpyxl
import pytest

import nnspec
from nnspec import SpecError
from nnspec.formats.tables import chunks, stream

SUM = "inputs: 2\nlayers: [{theta: [0, 1, 1], activation: linear}]\n"


@pytest.fixture(params=["cell by cell", "pyarrow"])
def counted(request, write, monkeypatch):
    """The numbers of the rows that a data claim reads."""
    if request.param == "pyarrow":
        monkeypatch.setattr(stream, "WORTH_ARROW_CHARACTERS", 0)

    def counted(table, keys="", columns="output: y"):
        file = write(table.encode(), "rows.csv") if isinstance(table, str) else table
        (claim,) = nnspec.load(
            write(f"{SUM}data: [{{file: {file.name}, {columns}, {keys}}}]")
        ).claims
        return [int(number) for sample in claim.source() for number in sample.numbers]

    return counted


@pytest.mark.parametrize(
    "caption", ["Total", " SUBTOTAL: ", "Mean", "Average", "All", "合计：", "평균"]
)
@pytest.mark.parametrize("line", [2, 3, 4])
@pytest.mark.parametrize("cells", ["{},,1,2,3,", "7,{},1,2,3,", "7,,1,2,3,{}"])
def test_a_caption_counts_in_any_unread_column_and_at_any_place(caption, line, cells, counted):
    lines = ["id,name,x1,x2,y,note", "1,p,1,1,2,", "2,q,2,2,4,"]
    lines.insert(line - 1, cells.format(caption))
    table = "\n".join(lines)
    with pytest.raises(SpecError, match=rf"rows.csv:{line}: .*looks like a total.*rows: 2\.\.$"):
        counted(table)
    assert counted(table, "rows: 2..") == [2, 3, 4]


@pytest.mark.parametrize(
    "cells", [("Total Recall", "Meanwhile"), ("average", "Average"), ("SD", "SD")]
)
def test_part_of_a_cell_and_a_value_that_repeats_are_no_captions(cells, counted, monkeypatch):
    monkeypatch.setattr(chunks, "CHUNK_CHARACTERS", 20)
    table = f"name,x1,x2,y\n{cells[0]},1,2,3\n" + "p,1,2,3\n" * 9 + f"{cells[1]},1,2,3\n"
    assert counted(table) == list(range(2, 13))


@pytest.mark.parametrize(
    "caption",
    ["Grand-total", "Std. Dev.", "**Total**", "(all)", "【合计】", "总平均", "총 합계", "전체"],
)
def test_gaps_and_brackets_do_not_hide_a_caption(caption, counted):
    with pytest.raises(SpecError, match=":3: row 3 looks like a total"):
        counted(f"name,x1,x2,y\np,1,2,3\n{caption},1,2,3\n")


def test_an_average_for_each_group_is_a_caption_among_ids(counted):
    table = "id,x1,x2,y\nS1,1,2,3\nAverage,1,2,3\nS2,2,3,5\nAverage,2,3,5\n"
    with pytest.raises(SpecError, match=":3: row 3 looks like a total"):
        counted(table)


def test_a_total_in_the_first_row_is_told_how_to_start_below_it(counted):
    table = "name,x1,x2,y\n합계,3,5,8\np,1,2,3\nq,2,3,5\n"
    with pytest.raises(SpecError, match=r"rows: 3\.\. and give the columns by number"):
        counted(table)
    assert counted(table, "rows: 3..", "input: 2..3, output: 4") == [3, 4]


def test_where_refuses_an_empty_cell_that_alone_leaves_a_row_out(counted):
    table = "group,site,x1,x2,y\np,u,1,2,3\n,v,2,3,5\nq,u,1,1,2\n"
    with pytest.raises(SpecError, match=r":3: row 3 has nothing under 'group'.*rows: 2\.\.$"):
        counted(table, "where: {group: p}")
    assert counted(table, "where: {group: p}, rows: 2..") == [2]
    assert counted(table, "where: {group: p, site: u}") == [2]


def test_where_leaves_out_a_total_that_has_no_group(counted):
    assert counted("id,group,x1,x2,y\n1,p,1,2,3\nTotal,,1,2,3\n", "where: {group: p}") == [2]


def test_captions_count_after_where(counted):
    table = "sex,age,x1,x2,y\nTotal,Total,3,5,8\nTotal,young,1,2,3\nF,young,1,2,3\nM,Total,2,3,5\n"
    assert counted(table, "where: {sex: F}") == [4]
    assert counted(table, "where: {sex: Total, age: young}") == [3]
    with pytest.raises(SpecError, match=":5: row 5 looks like a total"):
        counted(table, "where: {sex: M}")


@pytest.mark.parametrize(
    ("table", "columns", "lines"),
    [
        ("Sums,2026\nx1,x2,y\n1,2,3\n", "output: y", [3]),
        ("id,x1,x2,y\np,1,2,3\nq,1,2,3\nTotal,2,4,6\n", "output: y", [2, 3]),
        ("x1,x2,y\n1,2,3\nSource: a book\n", "output: y", [2]),
        ("x1,x2,y\n1,2,3\nby A,B,C,and D\n", "output: y", [2]),
        ("0,1,2\n1,2,3\n", "input: 1..2, output: 3", [2]),
        (",b,c\n1,2,3\n", "input: 1..2, output: 3", [2]),
        ("a,b,2026\n1,2,3\n", "input: 1..2, output: 3", [2]),
    ],
)
def test_the_rows_that_a_refusal_offers_settle_it(table, columns, lines, counted):
    with pytest.raises(SpecError) as caught:
        counted(table, columns=columns)
    offer = re.search(r"rows: \d+\.\.\d*", str(caught.value))[0]
    assert counted(table, offer, columns) == lines


def test_rows_is_offered_for_a_line_of_units_but_not_to_drop_a_row(counted):
    with pytest.raises(SpecError, match=r"write rows: 3\.\. and give the columns by number"):
        counted("x1,x2,y\ncm,cm,cm\n1,2,3\n")
    with pytest.raises(SpecError, match=r"holds the separator$"):
        counted("x1,x2,y\n1,2,3\n1,2,3,4\n")


def test_a_caption_in_the_column_of_classes(write):
    write("x1,x2,kind\n1,2,b\n1,2,Total\n", "rows.csv")
    (claim,) = nnspec.load(
        write(SUM + "classes: [a, b]\ndata: [{file: rows.csv, class: kind}]")
    ).claims
    with pytest.raises(SpecError, match="end the table on line 2 with 'rows'"):
        list(claim.source())


@pytest.mark.parametrize("seed", range(25))
def test_rows_are_exactly_the_lines_named_wherever_chunks_end(seed, counted, monkeypatch):
    rng = random.Random(seed)
    monkeypatch.setattr(chunks, "CHUNK_CHARACTERS", rng.randint(30, 400))
    others = ["", "1.5;2", 'a "quote', "x1,x2,y,z", "9,9,9,Total"]
    above = rng.choices(others, k=rng.choice([0, 3, 400]))
    above += rng.choice([["x1,x2,y,note"], ["x1,x2,y,note", ",,,"], ['x1,x2,y,"a', 'note"']])
    rows = ["1,2,3,Total"] * rng.randint(1, 60)
    table = rng.choice(["\n", "\r\n"]).join(above + rows + rng.choices(others, k=rng.randint(0, 3)))
    first, last = len(above) + 1, len(above) + len(rows)
    for columns in "output: y", "input: 1..2, output: 3":
        assert counted(table, f"rows: {first}..{last}", columns) == list(range(first, last + 1))


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        *(
            (rows, "needs the first and the last line")
            for rows in ["..3", "0..3", "2-3", "[2, 3]", "''"]
        ),
        ("3..2", "is empty"),
        ("2..4", "past the end of rows.csv, whose last line is 3"),
        ("4..", "past the end"),
        ("3..", "the header is line 2 of rows.csv, which has no column 'x1'"),
        ("1..", "no header with the name 'x1' on the line above rows: 1.."),
    ],
)
def test_bad_rows(rows, cause, counted):
    with pytest.raises(SpecError, match=cause):
        counted("x1,x2,y\n1,2,3\n2,3,5\n", f"rows: {rows}")


def test_rows_of_arrays(counted, tmp_path):
    np.savez(tmp_path / "rows.npz", x1=[1, 2, 3, 4], x2=[0, 0, 0, 0], y=[1, 2, 3, 4])
    assert counted(tmp_path / "rows.npz", "rows: 2..3") == [2, 3]
    with pytest.raises(SpecError, match="whose last row is 4"):
        counted(tmp_path / "rows.npz", "rows: 2..5")


def test_one_table_may_hold_several_arrays(write):
    write("layer 1,0.5\n0,1,2\n3,4,5\n\nlayer 2\n6,7,8\n", "w.csv")
    layers = [
        f"{{theta: {{file: w.csv, rows: {rows}}}, activation: linear}}" for rows in ("2..3", 6)
    ]
    spec = nnspec.load(
        write(f"inputs: 2\nlayers: [{', '.join(layers)}]\ncases: [{{input: [1, 1], output: 0}}]")
    )
    assert np.ravel(spec.network([1, 1])).tolist() == [6 + 7 * 3 + 8 * 12]


@pytest.fixture
def book(tmp_path):
    def book(rows, merged=(), edits=()):
        made, path = openpyxl.Workbook(), tmp_path / "rows.xlsx"
        sheet = made.create_sheet("second")
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
        made.save(path)
        with zipfile.ZipFile(path) as archive:
            parts = {name: archive.read(name).decode() for name in archive.namelist()}
        with zipfile.ZipFile(path, "w") as archive:
            for name, text in parts.items():
                for old, new in edits:
                    text = re.sub(old, new, text)
                archive.writestr(name, text)
        return path

    return book


def test_a_merged_cell_belongs_to_each_of_its_rows(book, counted):
    rows = [["Table 3.1"], ["group", "inputs", None, "y"], [None, "x1", "x2"]]
    rows += [["a", 1, 2, 3], [None, 2, 1], [None, 2, 2, 4], ["b", 1, 1, 2]]
    path = book(rows, ["A1:D1", "A2:A3", "B2:C2", "D2:D3", "A4:A6", "D4:D5"])
    assert counted(path, "where: {group: a}") == [4, 5, 6]


def test_a_row_that_is_two_lines_tall_counts_once(book, counted):
    path = book([["x1", "x2", "y"], [1, 2, 3], [], [2, 2, 4]], ["A2:A3", "B2:B3", "C2:C3"])
    assert counted(path) == [2, 4]


WITH_RESULT = (r"</f><v ?/>|</f><v></v>", "</f><v>0</v>")
SAVED_BY_EXCEL = (' fullCalcOnLoad="1"', "")


@pytest.mark.parametrize("edits", [[], [WITH_RESULT], [SAVED_BY_EXCEL]])
def test_a_formula_that_was_never_calculated_is_refused_where_it_is_read(edits, book, counted):
    path = book([["x1", "x2", "y", "z"], [0, 0, 0, "a"], [0, 0, 0, "=A3"]], edits=edits)
    assert counted(path) == [2, 3]
    assert counted(path, "where: {z: a}, rows: 2..2") == [2]
    for keys, columns in ("where: {z: a}", "output: y"), ("", "output: z"):
        path = book([["x1", "x2", "y", "z"], [0, 0, 0, "=A2"]], edits=edits)
        with pytest.raises(SpecError, match=r":2: row 2, column 4 \('z'\) .*never calculated"):
            counted(path, keys, columns)


def test_a_calculated_formula_gives_its_result(book, counted):
    path = book([["x1", "x2", "y"], [0, 0, "=A2+B2"]], edits=[WITH_RESULT, SAVED_BY_EXCEL])
    assert counted(path) == [2]
