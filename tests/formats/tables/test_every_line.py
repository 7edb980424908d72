"""Every line that holds a number is either counted or named in an error."""

import random

import pytest

from nnspec import SpecError
from nnspec.errors import Place
from nnspec.formats.arrays import load_array
from nnspec.formats.data_file import read_rows
from nnspec.formats.files import Files
from nnspec.formats.tables import chunks, stream
from nnspec.formats.tables.request import Request, Wanted

NAMES = ("a", "b", "c")
SLIPS = [
    lambda cells, separator: ["", *cells[1:]],
    lambda cells, separator: [cells[0], "", cells[2]],
    lambda cells, separator: ["O" + cells[0], *cells[1:]],
    lambda cells, separator: ["one", "two", cells[2]],
    lambda cells, separator: [cell + "kg" for cell in cells],
    lambda cells, separator: ["NULL"] * 3,
    lambda cells, separator: ["nan", "#DIV/0!", "?"],
    lambda cells, separator: ["####", *cells[1:]],
    lambda cells, separator: ["，".join(cells)],
    lambda cells, separator: [("|" if separator == ";" else ";").join(cells)],
    lambda cells, separator: [f"unit {'、'.join(cells)}"],
    lambda cells, separator: cells[:2],
    lambda cells, separator: ["[" + cells[0], cells[1], cells[2] + "]"],
    lambda cells, separator: ['"' + cells[0], *cells[1:]],
]


def read(path, use):
    if use == "weights":
        return load_array(path, None, Place(path), Files()).tolist()
    items = NAMES if use == "named" else ("1..3",)
    request = Request((Wanted("input:", items, 3, Place(path)),), others=use == "predict")
    return [
        row for batch in read_rows(path, request, Place(path)) for row in batch.numbers.tolist()
    ]


@pytest.mark.parametrize("use", ["named", "numbered", "predict", "weights"])
@pytest.mark.parametrize("shortcut_from", [0, 1 << 30])
def test_a_line_with_a_number_is_counted_or_named(use, shortcut_from, write, monkeypatch):
    monkeypatch.setattr(stream, "WORTH_ARROW_CHARACTERS", shortcut_from)
    monkeypatch.setattr(chunks, "CHUNK_CHARACTERS", 150)
    for seed in range(100):
        rng = random.Random(seed)
        separator = rng.choice(",;\t ")
        rows = [[round(rng.uniform(-9, 9), 2) for _ in NAMES] for _ in range(rng.randint(4, 14))]
        has_header = use == "named" or rng.random() < 0.5
        lines = ["Results"] * (has_header and rng.random() < 0.5) + [
            separator.join(NAMES)
        ] * has_header
        lines += [separator.join(map(str, row)) for row in rows]
        for _ in range(rng.randint(0, 3)):
            lines.insert(rng.randint(0, len(lines)), rng.choice(["", separator * 2, "# a comment"]))
        newline = rng.choice(["\n", "\r\n", "\r"])
        assert read(write(newline.join(lines).encode(), "rows.csv"), use) == rows, lines

        at = rng.choice([0, 0, 1, 2, len(lines), rng.randint(0, len(lines))])
        lines.insert(at, separator.join(rng.choice(SLIPS)(["1.5", "-2", "30"], separator)))
        with pytest.raises(SpecError) as caught:
            read(write(newline.join(lines).encode(), "rows.csv"), use)
        # If a short first row sets the width, the error is at the next row and names the first.
        problem = caught.value.problems[0]
        is_named = problem.place.line == at + 1 or problem.message.endswith(f"on line {at + 1}")
        assert is_named or "the first row has" in problem.message, (
            problem.place.line,
            problem.message,
            lines[:5],
        )


@pytest.mark.parametrize(
    ("text", "use", "cause"),
    [
        *(
            (f"{header}\n0.5,1,2\n", use, ":1: this looks like a header from pandas")
            for header in ["0,1,2"]
            for use in ["numbered", "predict", "weights"]
        ),
        ("0,1,2,kind\n5,1,2,cat\n", "predict", "header from pandas"),
        ("0,1,2,0\n5,1,2,1\n", "numbered", "header from pandas"),
        ("0,1\n5,1\n", "weights", "header from pandas"),
        ("0\n0.5\n1.5\n", "weights", "header from pandas"),
        (",0,1\n0,5,1\n1,2,3\n", "weights", "header from pandas"),
        (
            ",a,b,c\n0,5,1,2\n",
            "predict",
            "first column of rows.csv, which has no name.*index=False",
        ),
        ("Unnamed: 0,a,b,c\n0,5,1,2\n", "predict", "has no name"),
        ('"","V1","V2"\n"1",5,1\n"2",2,3\n', "weights", ":1: the first column has no name"),
        ('"V1" "V2"\n"1" 5 1\n"2" 2 3\n', "weights", ":1: the first column has no name"),
        ('"a" "b" "c"\n"1" 5 1 2\n', "named", "row.names=FALSE"),
        ("a,b\nfoo,bar\n1,2\n", "weights", ":2: .*'foo'"),
        ("bias=0.5\n2\n", "weights", ":1: .*'bias=0.5'"),
        (" w0 w1\n0 5 1\n1 2 3\n", "weights", ":1: the first column has no name"),
        ("O.5\n2\n", "weights", ":1: .*'O.5'"),
        ("5,6\n# 1,2\n", "weights", ":2: .*'# 1'"),
        ('a,b,c,note\n1,2,3,"\n4,5,6,\n7,8,9,"\n', "named", ":2: a quote joins rows 2 to 4"),
        ('a,b,c,"note\n1,2,3,x"\n4,5,6,\n', "named", ":1: a quote in this header"),
        (",,,cat\n1,2,3,dog\n", "numbered", ":1: row 1, column 1 is empty"),
        ("a,b,c\nkg,cm,cm\n1,2,3\n", "numbered", ":2: .*'kg'.*rows: 3.."),
        ("id,0,1,2\n5,1,2,1\n", "numbered", "header from pandas"),
        ("bias=-3.5 w1=2.5 w2=1\n1,2,3\n4,5,6\n", "weights", "the first row has"),
        (
            "a\tb\tc\n1.250\t2\t3\n" + "1\t2\t3\n" * 400 + "0,5\t2\t3\n",
            "named",
            ":403: .*decimal comma",
        ),
        ("a;b;c\n1,250;2;3\n" + "1;2;3\n" * 400 + "0.5;2;3\n", "named", ":403: .*decimal point"),
        ("title\n" * 300 + "a,b,c\n1,2,3\n", "named", "first 300 lines, the limit"),
        ("\n" * 300 + "1,2,3\n", "weights", "first 300 lines, the limit"),
        ("a,b,c,d\n1,2,3," + "x" * 140_000, "named", ":2: .*more than 131,072 characters"),
        ("a,b,c," + "x" * 140_000 + "\n1,2,3,4", "named", ":1: .*more than 131,072 characters"),
        ("a,b,c\nred,1,2\nblue,1,2\n", "named", "holds words such as 'red'.*one-hot"),
    ],
    ids=lambda value: value[:24],
)
def test_what_would_add_or_drop_a_row_is_refused(text, use, cause, write):
    with pytest.raises(SpecError, match=cause):
        read(write(text.encode(), "rows.csv"), use)


@pytest.mark.parametrize(
    ("text", "use", "last"),
    [
        ("Results of 2026\nSaved,2026-03-01 12:00\na,b,c\n1,2,3\n", "named", [1, 2, 3]),
        ("2026年春季数据\na,b,c\n1,2,3\n", "named", [1, 2, 3]),
        *(
            (f"{title}\n{rows}", use, [1, 2, 3])
            for title in ["实验 1", "Table 3.1: Test data", "2026년 1월 2일", "Model v1.2"]
            for rows in ["a,b,c\n4,5,6\n1,2,3\n", "a;b;c\n4;5;6\n1;2;3\n"]
            for use in ["named", "numbered", "predict", "weights"]
        ),
        *(
            ("1,2,3\n4,5,6\n1,1,1\n0.5,0,0\n6.5,8,10\n", use, [6.5, 8, 10])
            for use in ["numbered", "weights"]
        ),
        ("Results 2026\na b c\n1 2 3\n", "named", [1, 2, 3]),
        ("0,0,0\n0,1,1\n1,0,1\n1,1,2\n0.5,0.5,1\n", "numbered", [0.5, 0.5, 1]),
        ("# a b c\n1 2 3\n# 500 epochs\n", "named", [1, 2, 3]),
        ("# layer 1\n4 5 6\n1 2 3\n# epoch 500\n", "weights", [1, 2, 3]),
        ("id,a,b,c\n# 7,1,2,3\n", "named", [1, 2, 3]),
        (",a,b,c\n0,1,2,3\n", "named", [1, 2, 3]),
        ("a,b,c\nTrue,FALSE,true\n", "named", [1, 0, 1]),
        ("0.0,1,2\n0,1,2\n", "numbered", [0, 1, 2]),
        ("0,0,0\n0,1,1\n1,0,1\n1,1,2\n", "numbered", [1, 1, 2]),
        ("size,a,b,c\naverage,1,2,3\ngood,2,2,2\naverage,1,2,3\n", "named", [1, 2, 3]),
        ("a\tb\tc\n" + "1\t2\t3\n" * 400 + "0,5\t1.250\t3\n", "named", [0.5, 1250, 3]),
    ],
    ids=lambda value: str(value)[:24],
)
def test_what_only_looks_like_that_is_read(text, use, last, write):
    assert read(write(text.encode(), "rows.csv"), use)[-1] == last


def test_a_file_that_is_rewritten_while_it_is_read(write, monkeypatch):
    monkeypatch.setattr(chunks, "CHUNK_CHARACTERS", 100)
    path = write("1,2,3\n" * 10_000, "rows.csv")
    batches = read_rows(path, Request((Wanted("input:", ("1..3",), 3, Place(path)),)), Place(path))
    next(batches)
    path.write_text("1,2,3\n")
    with pytest.raises(SpecError, match="changed while it was read"):
        list(batches)
