import csv
import io
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

SUM = "inputs: [a, b]\nlayers: [{theta: [0, 1, 1], activation: linear}]\n"


@pytest.fixture
def predict(write, cli):
    def predict(table, *options, spec=SUM):
        return cli("predict", write(spec), write(table.encode(), "rows.csv"), *options)

    return predict


def test_other_columns_pass_through_as_typed(predict):
    done = predict('Pets\nid;B;note;a\n007;1,5;"big, ""loud""";-2\n\n008;1;猫;2\n')
    assert (done.status, done.out) == (0, 'id,note,y\n007,"big, ""loud""",-0.5\n008,猫,3\n')


def test_the_class_is_left_empty_at_a_tie(predict):
    done = predict("a,b\n1,2\n-1,0\n1,-1\n", spec=SUM + "classes: [low, high]")
    assert done.out == "y,class\n3,high\n-1,low\n0,\n"


def test_outputs_never_take_the_name_of_a_column(predict):
    assert predict("a,b,Y\n1,2,4\n").out == "Y,predicted y\n4,3\n"


@pytest.mark.parametrize(
    ("table", "options", "out"),
    [
        ("p,q,r\n1,2,4\n", ["--input", "r, p"], "q,y\n2,5\n"),
        ("p,q,r\n1,2,4\n", ["--input", "q..r"], "p,y\n1,6\n"),
        ("Title,,\np,q,r\n1,2,4\n", ["--input", "1..2"], "r,y\n4,3\n"),
        ("400,410,id\n1,2,4\n", ["--input", "400,410"], "id,y\n4,3\n"),
        ("1,2,4\n", ["--input", "1..2"], "column 3,y\n4,3\n"),
        ("1,2\n3,4\n", [], "y\n3\n7\n"),
    ],
)
def test_choosing_the_inputs(table, options, out, predict):
    assert predict(table, *options).out == out


def test_rows_settles_what_is_a_row(predict):
    table = "id,a,b\np,1,2\nq,3,4\nTotal,4,6\n"
    assert "end above it with --rows 2..3" in predict(table).err
    assert predict(table, "--rows", "2..3").out == "id,y\np,3\nq,7\n"
    assert predict("0,1\n1,1\n", "--rows", "1..").out == "y\n1\n2\n"
    assert "--rows needs the first and the last line" in predict(table, "--rows", "2-3").err


def test_no_terminal_escape_passes_through(predict):
    table = "a,b,\x1b[2Jnote\n1,2,\x1b]0;x\x07\x9b\tend\n"
    expected = "\\x1b[2Jnote,y\n\\x1b]0;x\\x07\\x9b\tend,3\n"
    assert predict(table).out == expected
    assert predict(table, "-o", "out.csv").status == 0
    assert Path("out.csv").read_text(encoding="utf-8-sig") == expected


def test_arrays(write, cli):
    spec = write(SUM)
    np.savez("rows.npz", X=[[1, 2], [3, 4]], label=[7.0, 8.5], seed=1)
    np.save("rows.npy", [[1, 2], [3, 4]])
    assert cli("predict", spec, "rows.npz", "--input", "X").out == "label,y\n7,3\n8.5,7\n"
    assert cli("predict", spec, "rows.npy").out == "y\n3\n7\n"
    assert "--input NAME" in cli("predict", spec, "rows.npz").err


@pytest.mark.parametrize(
    ("cell", "written"),
    [
        *((cell, f"'{cell}") for cell in ("=1+1", "+A1", "-2+3", "@SUM(A1)", "\u3000＝1")),
        ("x;=1+1;", "x;'=1+1;"),
        *((cell, cell) for cell in ("-2.5", "+1e-3", "a=b", "2026-01-02")),
    ],
)
def test_no_cell_is_a_formula(cell, written, predict):
    done = predict(f'a,b,"{cell}"\n1,2,"{cell}"\n', spec=SUM + f"classes: [low, '{cell.strip()}']")
    header, row = csv.reader(io.StringIO(done.out))
    assert row[0] == written
    assert header[0] == row[2] == written.replace("\u3000", "")


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("p,q\n1,2\n", "rows.csv has no column 'a', only p, q; name the columns as the inputs"),
        ("a,b\n1,\n", "rows.csv:2: row 2, column 2 ('b') is empty"),
        ("a,b\n1,2\n1e308,1e308\n", "z overflows for row 3"),
    ],
)
def test_bad_input(table, cause, predict):
    done = predict(table)
    assert (done.status, done.out) == (2, "")
    assert cause in done.err


def test_an_output_file_is_written_whole_or_not_at_all(predict):
    assert predict("a,b\n1,2\n", "-o", "out.csv").status == 0
    assert predict("a,b\n1,x\n", "-o", "out.csv").status == 2
    assert Path("out.csv").read_bytes() == b"\xef\xbb\xbfy\n3\n"
    assert "is being read" in predict("a,b\n1,2\n", "-o", "rows.csv").err
    assert "cannot be written" in predict("a,b\n1,2\n", "-o", "nowhere/out.csv").err
    assert sorted(path.name for path in Path().iterdir()) == ["out.csv", "rows.csv", "spec.yaml"]


def test_a_long_file_is_utf_8_whatever_the_console(write):
    rows = write("a,b,name\n" + "".join(f"{i},0.5,고양이{i}\n" for i in range(100_000)), "rows.csv")
    command = [sys.executable, "-m", "nnspec", "predict", write(SUM), rows]
    done = subprocess.run(
        command, capture_output=True, check=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"}
    )
    assert done.stdout.decode().splitlines() == [
        "name,y",
        *(f"고양이{i},{i}.5" for i in range(100_000)),
    ]


def test_an_encoding_and_a_sheet(write, cli):
    spec, rows = write(SUM), write("a,b,이름\n1,2,고양이\n".encode("cp949"), "rows.csv")
    assert cli("predict", spec, rows, "--encoding", "cp949").out == "이름,y\n고양이,3\n"
    assert "--encoding" in cli("predict", spec, rows).err
    assert "delete --sheet" in cli("predict", spec, rows, "--sheet", "one").err
