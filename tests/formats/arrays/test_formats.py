"""Each format, as its own library writes it."""

import gzip
import os
import struct
import subprocess
import sys

import ml_dtypes
import numpy as np
import pytest
import scipy.io
from safetensors.numpy import save_file

import nnspec
from nnspec.errors import Place
from nnspec.formats.arrays import load_array, npy
from nnspec.formats.arrays.opening import open_arrays
from nnspec.formats.files import Files

W = np.array([[1.5, -2.0, 3.0], [0.25, 5.0, -6.0]])

OCTAVE = """\
# Created by Octave 7.3.0, Sat Jan 02 08:12:49 2027 UTC <ada@lab>
# name: W
# type: global matrix
# rows: 2
# columns: 3
 1.5 -2 3
 0.25 5 -6


# name: f
# type: function handle
@<anonymous>
@(x) W * x
# length: 1
# name: W
# type: scalar
9


# name: bytes
# type: uint8 matrix
# ndims: 2
 2 2
  1
  3
  2
  4


# name: steps
# type: double_range
# base, limit, increment
1 7 2


# name: unit
# type: diagonal matrix
# rows: 2
# columns: 2
1
1


# name: net
# type: scalar struct
# ndims: 2
 1 1
# length: 1
# name: b
# type: cell
# rows: 1
# columns: 2
# name: <cell-element>
# type: scalar
7



# name: <cell-element>
# type: bool matrix
# ndims: 2
 1 2
 1
 0


# name: note
# type: sq_string
# elements: 1
# length: 5
hello

"""


def load(path, name=None):
    return load_array(path, name, Place(path.with_name("spec.yaml"), 3), Files())


@pytest.mark.parametrize("seed", range(30))
def test_any_array_comes_back_from_every_binary_format(seed, tmp_path):
    rng = np.random.default_rng(seed)
    dtype = rng.choice(["f8", "f4", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "?"])
    array = rng.uniform(0, 100, rng.integers(1, 5, rng.integers(2, 4))).astype(dtype)
    arrays = {"first": np.ones(seed + 1), "w" * (seed + 1): array, "last": W}
    np.save(
        tmp_path / "a.npy",
        np.asfortranarray(array, array.dtype.newbyteorder(">")) if seed % 2 else array,
    )
    (np.savez_compressed if seed % 2 else np.savez)(tmp_path / "a.npz", **arrays)
    scipy.io.savemat(tmp_path / "a.mat", arrays, do_compression=seed % 2)
    save_file(arrays, tmp_path / "a.safetensors", metadata={"format": "pt"})
    for path in tmp_path.iterdir():
        loaded = load(path, None if path.suffix == ".npy" else "w" * (seed + 1))
        np.testing.assert_array_equal(loaded, array.astype(np.float64), strict=True)


@pytest.mark.parametrize("dtype", [np.float16, ml_dtypes.bfloat16])
def test_half_precision(dtype, tmp_path):
    save_file({"w": W.astype(dtype)}, tmp_path / "a.safetensors")
    assert load(tmp_path / "a.safetensors").tolist() == W.tolist()


def test_parts_of_structs_and_cells_beside_things_that_are_not_arrays(tmp_path):
    cells = np.empty(2, dtype=object)
    cells[:] = [W, W.T]
    others = {"z": 1j, "sparse": scipy.sparse.eye(2), "note": "hi", "nothing": []}
    scipy.io.savemat(
        path := tmp_path / "a.mat", {**others, "net": {"cells": cells, "deep": {"b": 4.0}}}
    )
    assert load(path, "net.cells{2}").tolist() == W.T.tolist()
    assert load(path, "net.deep.b").tolist() == [[4]]
    for name, cause in zip(
        others, ["is complex", "is sparse", "no numbers", "no numbers"], strict=True
    ):
        with pytest.raises(nnspec.SpecError, match=cause):
            load(path, name)


def test_no_array_of_an_archive_spoils_the_others(tmp_path):
    odd = {
        "raw": [b"\xff"],
        "half": ["\ud800"],
        "day": np.datetime64("2020"),
        "none": np.empty(0, "S1"),
    }
    np.savez(path := tmp_path / "a.npz", W=W, names=["猫".encode()], one=b"a", **odd)
    assert load(path, "W").tolist() == W.tolist()
    assert open_arrays(path, Place(path)).arrays["names"].tolist() == ["猫"]
    with pytest.raises(nnspec.SpecError, match="not UTF-8"):
        load(path, "raw")


def test_a_big_endian_mat_that_packs_doubles_into_bytes(write):
    matrix = (
        struct.pack(">4I2I2i", 6, 8, 6, 0, 5, 8, 2, 2) + b"\0\1\0\1w\0\0\0" + b"\0\4\0\2\1\2\3\4"
    )
    path = write(
        b"MATLAB 5.0".ljust(124) + b"\1\0MI" + struct.pack(">2I", 14, len(matrix)) + matrix, "a.mat"
    )
    assert load(path).tolist() == scipy.io.loadmat(path)["w"].tolist() == [[1, 3], [2, 4]]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_octave_text(newline, write):
    path = write(OCTAVE.replace("\n", newline).encode(), "a.mat")
    expected = {
        "W": W.tolist(),
        "bytes": [[1, 2], [3, 4]],
        "steps": [[1, 3, 5, 7]],
        "unit": [[1, 0], [0, 1]],
        "net.b{1}": 7,
        "net.b{2}": [[1, 0]],
    }
    assert {name: load(path, name).tolist() for name in expected} == expected


MATRIX = "matrix\n# rows: 1\n# columns: 2\n 1 3\n"


@pytest.mark.parametrize(
    "first",
    [
        f"lazy_index\n# name: index_value\n# type: {MATRIX}",
        f"function handle\n@<anonymous>\n@(x) W * x\n# length: 1\n# name: W\n# type: {MATRIX}",
        f"class\n# classname: old\n# length: 1\n# name: W\n# type: {MATRIX}",
        "string\n# elements: 1\n# length: 31\n猫\n# name: W\n# type: scalar\n9\n\n",
        "sq_string\n# elements: 2\n# length: 1\na\n# length: 1\nb\n",
        "scalar struct\n# ndims: 2\n 1 1\n# length: 0\n",
    ],
)
def test_no_octave_entry_shifts_those_after_it(first, write):
    cell = "# name: <cell-element>\n# type: "
    text = f"# name: c\n# type: cell\n# rows: 1\n# columns: 2\n{cell}{first}\n{cell}scalar\n2\n"
    text += "# name: s\n# type: scalar struct\n# ndims: 2\n 1 1\n# length: 2\n"
    text += f"# name: i\n# type: {first}\n"
    path = write(
        f"{text}# name: W\n# type: scalar\n3\n# name: W\n# type: scalar\n4\n".encode(), "a.mat"
    )
    assert [load(path, name) for name in ("c{2}", "s.W", "W")] == [2, 3, 4]
    if first.startswith("lazy_index"):
        assert load(path, "c{1}").tolist() == load(path, "s.i").tolist() == [[1, 3]]


@pytest.mark.parametrize(
    "text",
    [
        "1.5,-2,3\n0.25,5,-6",
        "\ufeff1.5, -2, 3,\r\n\r\n0.25, 5, -6,\r\n",
        "1,5;-2;3\n0,25;5;-6\n",
        "1,5\t-2\t3\r0,25\t5\t-6\r",
        "1.5，−2，３\n0.25，5，-6\n",
        " 1.50000000e+00  -2.00000000e+00\t3\n .25 +5 -6. \n",
        "# 2 3\n% trained 2026\n1.5 -2 3\n0.25 5 -6\n",
        "Weights of layer 1,,\nbias,x1,x2\n1.5,-2,3\n0.25,5,-6\n",
    ],
)
def test_text_as_people_save_it(text, write):
    assert load(write(text.encode(), "a.mat")).tolist() == W.tolist()
    assert load(write(gzip.compress(text.encode()), "a.txt.gz")).tolist() == W.tolist()


def test_one_row_or_column_of_text_is_a_flat_list(write):
    assert load(write("1\n2\n", "a.txt")).tolist() == load(write("1 2", "b.txt")).tolist() == [1, 2]


def test_a_file_is_parsed_once_for_each_load(write, monkeypatch):
    reads, read = [], npy.read
    monkeypatch.setattr(npy, "read", lambda path, limit: reads.append(path) or read(path, limit))
    layer = "{weight: {file: a.npz, name: w}, bias: {file: a.npz, name: b}, activation: linear}"
    spec = write(f"inputs: 1\nlayers: [{layer}]")
    np.savez("a.npz", w=[2.0], b=[1.0])
    assert nnspec.load(spec, need_claims=False).network([10]) == 21
    assert len(reads) == 1
    before = spec.with_name("a.npz").stat()
    np.savez("a.npz", w=[3.0], b=[1.0])
    os.utime("a.npz", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert nnspec.load(spec, need_claims=False).network([10]) == 31


def test_no_heavy_library_is_loaded_for_arrays_or_a_small_table(write):
    write("x1,y\n1,3\n", "rows.csv")
    scipy.io.savemat("a.mat", {"theta": [1.0, 2.0]})
    write(
        "inputs: 1\nlayers: [{theta: {file: a.mat}, activation: linear}]\n"
        "data: [{file: rows.csv, output: y}]"
    )
    script = "import nnspec, sys; assert nnspec.load('spec.yaml').check(); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, check=True
    ).stdout.split()
    assert not {b"scipy", b"pyarrow", b"onnx", b"pandas"} & set(loaded)
