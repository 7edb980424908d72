import csv
import gzip
import io
import tracemalloc

import numpy as np
import pytest

from nnspec import SpecError
from nnspec.errors import Place
from nnspec.formats.data_file import read_rows
from nnspec.formats.tables import chunks, stream
from nnspec.formats.tables.request import Request, Wanted

CLEAN = [[1234.5, 4.0, "cat"], [-0.25, 7.0, "NA"]]


def batches(path, inputs=("weight", "ear length"), label="kind", width=2):
    place = Place(path.with_name("spec.yaml"), 5)
    request = Request(
        (Wanted("input:", inputs, width, place),), Wanted("class:", (label,), 1, place)
    )
    return read_rows(path, request, place)


def read(path, *columns, **options):
    """Each row's numbers and label, by its row number."""
    rows = {}
    for numbers, ((_, labels, codes),), lines, *_ in batches(path, *columns, **options):
        rows |= {
            int(n): [*x.tolist(), labels[c].strip()]
            for n, x, c in zip(lines, numbers, codes, strict=True)
        }
    return rows


@pytest.fixture(params=["cell by cell", "pyarrow"])
def table(request, write, monkeypatch):
    """Writes a table, which is then read in each of the two ways."""
    if request.param == "pyarrow":
        monkeypatch.setattr(stream, "WORTH_ARROW_CHARACTERS", 0)
    return lambda text: write(text if isinstance(text, bytes) else text.encode(), "rows.csv")


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("weight,ear length,kind\n1234.5,4,cat\n-0.25,7,NA", [2, 3]),
        (
            "\ufeffPets, 2026;;;\r\n;;;\r\nID;Ear  Length;WEIGHT;Kind\r\n"
            "1;4;1.234,5;cat\r\n\r\n2;7;-0,25;NA\r\n",
            [4, 6],
        ),
        ('"weight","ear\nlength","kind"\n"1,234.5","4","cat"\n"-0.25","7","NA"\n', [3, 4]),
        ('weight,ear length,kind\n"1234,5",4,cat\n"-0,25",7,NA\n', [2, 3]),
        ("weight\tear length\tkind\r1 234,5\t4\tcat\r−0,25\t７\tNA\r", [2, 3]),
        ("sep=|\nweight|ear length|kind\n1234.5|4|cat\n-2.5e-1|+7|NA\n", [3, 4]),
        ("weight，ear length，kind\n1234.5，4，cat\n-0.25，7，NA\n", [2, 3]),
        ('weight  "ear length" kind\n  1234.5 4\tcat\n-0.25   7 NA\n', [2, 3]),
        ('# weight, ear length, kind\n1234.5 , 4, "cat"\n-0.25, 7 , NA \n', [2, 3]),
        ("weight,ear length,kind\r\r\n1234.5,4,cat\r\r\n-0.25,7,NA\r\r\n", [3, 5]),
        (
            'weight,ear length,kind,note\n1234.5,4,cat,"a\n1,b,cat,""b"""\n-0.25,7,NA,5" tall\n',
            [2, 4],
        ),
        ("weight,ear length,kind,note\n1234.5,4,cat\n-0.25,7,NA,,,\n", [2, 3]),
    ],
)
def test_a_table_as_people_save_it_reads_like_the_clean_one(text, lines, table):
    assert (
        read(table(text))
        == read(table(gzip.compress(text.encode())))
        == dict(zip(lines, CLEAN, strict=True))
    )


@pytest.mark.parametrize(
    ("text", "inputs", "label"),
    [
        ("1234.5,4,cat\n-0.25,7,NA\n", ("1..2",), "3"),
        ("cat;4;1234,5\nNA;7;-0,25\n", ("3", "2"), "1"),
        ("id,a,b,kind\n9,1234.5,4,cat\n9,-0.25,7,NA\n", ("a..b",), "kind"),
        ("id,a,b,kind\n9,1234.5,4,cat\n9,-0.25,7,NA\n", ("2..3",), "kind"),
        (",0,1,kind\n9,1234.5,4,cat\n9,-0.25,7,NA\n", ("0..1",), "kind"),
    ],
)
def test_columns_by_number_and_by_range(text, inputs, label, table):
    assert list(read(table(text), inputs, label).values()) == CLEAN


def test_the_rest_of_a_file_says_what_three_digits_mean(table):
    assert read(table("weight;ear length;kind\n1.250;0,5;a"))[2] == [1250, 0.5, "a"]
    assert read(table("weight;ear length;kind\n1.250;0.5;a"))[2] == [1.25, 0.5, "a"]
    assert read(table("weight;ear length;kind\n1,250;5;a"))[2] == [1.25, 5, "a"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("1,,cat", r"row 3, column 2 \('ear length'\) is empty"),
        ("1", r"row 3, column 2 \('ear length'\) is empty"),
        *(
            (f"{word},2,cat", f"column 1 .* holds '{word}'")
            for word in ("big", "nan", "inf", "1e999", "1_0", "0x1")
        ),
        ("1,5,2,cat,x", "row 3 has 5 cells, but the header has 4"),
        ('"1,5",2,cat', "with a decimal comma, but other cells have a point"),
        ('1,2,cat,"open\n3,4,cat,', "row 3 has a quote that does not close"),
        ('1,2,cat,"open', "row 3 has a quote that does not close"),
    ],
)
def test_a_bad_row_is_named(row, cause, table):
    with pytest.raises(SpecError, match=f"rows.csv:3: .*{cause}"):
        read(table(f"weight,ear length,kind,note\n0.5,2,cat,\n{row}\n"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no rows"),
        ("weight,ear length,kind\n,,\n", "no rows"),
        (
            "weight,ear lenght,kind\n1,2,a",
            "spec.yaml:5: rows.csv has no column 'ear length'; did you mean 'ear lenght'",
        ),
        ("weight,ear length,kind,weight\n1,2,a,3", "two columns named 'weight'"),
        ("1,2,cat\n", r"no header .* as in input: 1\.\.2"),
        (
            "1,2,cat\nweight,ear length,kind\n3,4,cat\n",
            "rows.csv:1: this line holds a number, but lies above the header",
        ),
        ("weight;ear length;kind\n1.250;5;a", "could be 1.25 or 1250"),
        ('weight,ear length,kind\n"1,250",5,a', "could be 1.25 or 1250"),
        ("weight,ear length,kind\n1,2,고양이\n".encode("cp949"), "rows.csv:2: this is not UTF-8"),
        ("weight,ear length,kind\n1,2,a\n".encode("utf-16-le"), "save the file as UTF-8"),
        (gzip.compress(b"weight,ear length,kind\n1,2,a\n", mtime=0)[:-5], "cut short"),
    ],
)
def test_a_bad_table_is_refused(text, cause, table):
    with pytest.raises(SpecError, match=cause):
        read(table(text))


@pytest.mark.parametrize("top", ["a,b,kind", "a,a,a", "a,b,cat", "Pets", "Pets,,\na,b,kind"])
def test_a_first_row_of_words_is_a_header_over_numbered_columns(top, table):
    rows = read(table(f"{top}\n1,2,cat\n"), ("1..2",), "3")
    assert rows == {2 + top.count("\n"): [1, 2, "cat"]}


def test_columns_must_exist_and_come_to_the_right_number(table):
    with pytest.raises(
        SpecError, match=r"0\.\.1 is not within the file's columns, which count 1\.\.3"
    ):
        read(table("1,2,cat\n"), ("0..1",), "3")
    with pytest.raises(SpecError, match="gives 3 columns, but must give 2"):
        read(table("1,2,3\n"), ("1..3",), "3")


def test_endless_lines_and_endless_empty_rows_are_refused(table, monkeypatch):
    monkeypatch.setattr(chunks, "CHUNK_CHARACTERS", 64)
    monkeypatch.setattr(chunks, "MAX_LINE_CHARACTERS", 200)
    monkeypatch.setattr(stream, "MAX_EMPTY_ROWS", 200)
    for filler, cause in (("1", "a line may hold"), ("\n", "empty rows follow")):
        with pytest.raises(SpecError, match=cause):
            read(table("weight,ear length,kind\n1,2,a\n" + filler * 1000))


@pytest.mark.parametrize("seed", range(40))
def test_any_table_comes_back_wherever_its_chunks_end(seed, table, monkeypatch):
    rng = np.random.default_rng(seed)
    monkeypatch.setattr(chunks, "CHUNK_CHARACTERS", int(rng.integers(120, 400)))
    separator, newline = str(rng.choice([",", ";", "\t"])), str(rng.choice(["\n", "\r\n", "\r"]))
    mark, quoting = str(rng.choice([".", ","])), int(rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
    writer = csv.writer(
        file := io.StringIO(), delimiter=separator, lineterminator=newline, quoting=quoting
    )
    writer.writerow(["ear length", "kind", "weight", "note"])
    expected = {}
    for _ in range(100):
        x, label = (
            rng.normal(size=2) * 10.0 ** rng.integers(-9, 9),
            str(rng.choice(["NA", "01", 'a "b"', "猫,;"])),
        )
        note = f"{newline}1{separator}a{separator}b{separator}" * (rng.random() < 0.05) * 3
        expected[len(file.getvalue().splitlines()) + 1] = [*x.tolist(), label]
        weight, ear = (str(value).replace(".", mark) for value in x)
        writer.writerows(
            [[ear, label, weight, note], *[[""] * rng.choice([0, 4])] * (rng.random() < 0.05)]
        )
    assert read(table(file.getvalue())) == expected


def test_the_shortcut_changes_no_result_of_a_damaged_table(write, monkeypatch):
    rng, rows = np.random.default_rng(0), 'cat,1.5,-2e3,"a b"\n"dog",+.25,7,c\n' * 2
    outcomes = {1 << 30: [], 0: []}
    for _ in range(250):
        at = rng.integers(len(rows))
        damaged = rows[:at] + rng.choice([*',"\n\r \t.-+e1x#é', ""]) + rows[at + rng.integers(2) :]
        path = write(f"kind,weight,ear length,note\n{damaged}".encode(), "rows.csv")
        for threshold, found in outcomes.items():
            monkeypatch.setattr(stream, "WORTH_ARROW_CHARACTERS", threshold)
            try:
                found.append((damaged, read(path)))
            except SpecError as error:
                found.append((damaged, str(error)))
    assert outcomes[0] == outcomes[1 << 30]


@pytest.mark.parametrize("newline", [b"\r\n", b"\r\r\n"])
def test_a_long_clean_table_takes_little_memory(newline, write, monkeypatch):
    monkeypatch.setattr(chunks, "CHUNK_CHARACTERS", 1 << 15)
    monkeypatch.setattr(stream, "WORTH_ARROW_CHARACTERS", 1 << 14)
    path = write(
        b"weight,ear length,kind\r\n" + (b'1.5,2.5,"a cat"' + newline) * 300_000, "rows.csv"
    )
    next(batches(path))  # imports pyarrow before memory is traced
    tracemalloc.start()
    rows = sum(len(batch.rows) for batch in batches(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert rows == 300_000
    assert peak < path.stat().st_size / 3
