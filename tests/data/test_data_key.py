"""The key `data`, and files of arrays as rows."""

import numpy as np
import pytest
import scipy.io

import nnspec

# The class is that of the larger input.
NETWORK = "inputs: [a, b]\nlayers: [{weight: [[1, 0], [0, 1]], bias: 0, activation: linear}]\n"
X = np.array([[2, 1], [1, 2], [3, 0]], dtype=np.uint8)


@pytest.fixture
def check(write):
    def check(entry, classes="[10, 255]"):
        return nnspec.load(write(f"{NETWORK}classes: {classes}\ndata:\n  - {{{entry}}}\n")).check()[
            0
        ]

    return check


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("class: y", "needs 'file'"),
        ("file: rows.csv", "expects nothing"),
        ("file: row.csv, class: y", "did you mean 'rows.csv'"),
        ("file: rows.csv, class: [y, z]", "class needs plain text"),
        ("file: rows.csv, input: [a, a], class: y", "'a' twice"),
        *(
            (f"file: rows.csv, class: y, accuracy: {a}", "write 0.975")
            for a in ("0", "97.5", "97.5%", "-1")
        ),
    ],
)
def test_a_bad_entry(entry, cause, check, write):
    write("", "rows.csv")
    with pytest.raises(nnspec.SpecError, match=f"spec.yaml:5:.*{cause}"):
        check(entry)


def test_class_needs_classes(write):
    with pytest.raises(nnspec.SpecError, match="name its classes"):
        nnspec.load(write(NETWORK + "data: [{file: spec.yaml, class: y}]"))


def test_the_file_is_read_at_each_check_and_not_at_load(write):
    write(b"\xff", "rows.csv")
    spec = nnspec.load(
        write(NETWORK + "data: [{file: rows.csv, output: [a, b], fails: on purpose}]")
    )
    (result,) = spec.check()
    assert (result.verdict, result.passed, result.claim.id) == ("error", False, "data[rows.csv]")
    write("a,b\n1,2\n", "rows.csv")
    assert spec.check()[0].verdict == "holds"


@pytest.mark.parametrize(
    ("arrays", "columns", "classes"),
    [
        (
            {"X": X, "y": np.array([[10], [255], [255]], np.uint8)},
            "input: X, class: y",
            "[10, 255]",
        ),
        ({"X": X.reshape(3, 1, 2), "y": [10.0, 255.0, 255.0]}, "input: X, class: y", "[10, 255]"),
        ({"b": X[:, 1], "A": X[:, 0], "y": ["cat", "猫", "猫"]}, "class: y", "[cat, 猫]"),
        ({"X": X, "y": [False, True, True]}, "input: X, class: y", "[0, 1]"),
        ({"all": np.column_stack([[10, 255, 255], X])}, "input: 2..3, class: 1", "[10, 255]"),
    ],
)
@pytest.mark.parametrize("file", ["rows.npz", "rows.mat"])
def test_arrays_as_rows(arrays, columns, classes, file, check):
    np.savez("rows.npz", **arrays)
    scipy.io.savemat("rows.mat", arrays)
    result = check(f"file: {file}, {columns}", classes)
    assert (result.total, [row.number for row in result.rows]) == (3, [3])
    assert result.confusion.tolist() == [[1, 0, 0], [1, 1, 0]]


def test_labels_in_a_cell_array(check):
    scipy.io.savemat("rows.mat", {"X": X, "y": np.array(["no", "yes", "no"], dtype=object)})
    assert check("file: rows.mat, input: X, class: y", "[no, yes]")


@pytest.mark.parametrize(
    ("arrays", "cause"),
    [
        ({"X": X.T, "y": [10] * 3}, "'X' is 2 × 3; transpose it"),
        ({"X": X, "y": [10] * 2}, "'X' has 3 rows, but 'y' has 2"),
        ({"X": X, "y": np.eye(3)[:, :2]}, "argmax"),
        ({"X": X, "y": [10, 0, 1]}, "row 2 has the label '0', which is not a class"),
        ({"X": [[1, 2], [3, np.inf]], "y": [10, 10]}, "row 2, column 2 of 'X' is inf"),
        ({"X": X.astype(str), "y": [10] * 3}, "'X' holds text"),
        ({"X": X[:0], "y": []}, "no rows"),
        ({"X": X, "labels": [10] * 3}, "no array 'y', only X (3 × 2), labels (3)"),
    ],
)
def test_bad_arrays(arrays, cause, check):
    np.savez("rows.npz", **arrays)
    (problem,) = check("file: rows.npz, input: X, class: y").problems
    assert cause in problem.message


def test_labels_match_by_name(check, write):
    write("a;b;y\n2;1;10.0\n2;1;1e1\n1;2; 255,0\n", "rows.csv")
    assert check("file: rows.csv, class: y")
    write("a,b,y\n2,1,10\n\n2,1,\n", "rows.csv")
    assert str(check("file: rows.csv, class: y").problems[0]).startswith(
        "rows.csv:4: row 4 has no label"
    )


@pytest.mark.parametrize(
    ("table", "entry", "cause"),
    [
        ("1,2,cat\n2,1,cat\n", "input: 1..2, class: cat", "looks like a row of data"),
        ("1,2,cat\na,b,k,note\n2,1,cat,\n", "class: k", "lies above the header"),
    ],
)
def test_a_wrong_first_row_is_never_dropped(table, entry, cause, check, write):
    write(table, "rows.csv")
    assert cause in check(f"file: rows.csv, {entry}", "[cat, dog]").problems[0].message
