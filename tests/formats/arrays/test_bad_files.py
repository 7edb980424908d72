import io
import pickle
import struct
import zipfile
import zlib

import numpy as np
import pytest
import safetensors.numpy
import scipy.io

from nnspec import SpecError
from nnspec.formats import limits
from tests.formats.arrays.test_formats import OCTAVE, W, load

MAT_HEADER = b"MATLAB 5.0".ljust(124) + b"\0\1IM"


def saved(save, *arguments, **keywords):
    save(file := io.BytesIO(), *arguments, **keywords)
    return file.getvalue()


def zipped(name):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(name, "")
    return file.getvalue()


MIXED = {"s": {"c": np.array(["ab", "c"], dtype=object)}, "W": W}
FILES = {
    "a.npy": saved(np.save, W),
    "a.npz": saved(np.savez, W=W),
    "packed.npz": saved(np.savez_compressed, W=W),
    "a.safetensors": safetensors.numpy.save({"W": W}),
    "a.mat": saved(scipy.io.savemat, MIXED),
    "packed.mat": saved(scipy.io.savemat, MIXED, do_compression=True),
    "text.mat": OCTAVE.encode(),
}
HUGE_NPY = saved(
    np.lib.format.write_array_header_1_0,
    {"descr": "<f8", "fortran_order": False, "shape": (10**10,)},
)
HUGE_MAT = zlib.compress(struct.pack("<2I", 14, 2**31))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pkl", pickle.dumps(W), "a pickle, which can run code"),
        ("a.npy", saved(np.save, np.array([{}])), "is pickled objects"),
        ("a.keras", zipped("model.weights.h5"), "whole Keras model"),
        (
            "a.mat",
            b"# name: c\n# type: cell\n# rows: 1\n# columns: 1\n# name: W\n# type: scalar\n1\n",
            "damaged",
        ),
        ("a.zip", zipped("a.csv"), "unpack it"),
        (
            "a.mat",
            b"MATLAB 7.3 MAT-file".ljust(512) + b"\x89HDF",
            r"v7\.3 file; save it again .*'-v7'",
        ),
        ("a.mat", b"Octave-1-L\0", "'-v7'"),
        ("a.mat", saved(scipy.io.savemat, {"W": W}, format="4"), "'-v7'"),
        ("a.mat", MAT_HEADER, "holds no arrays"),
        ("a.mat", MAT_HEADER + struct.pack("<2I", 15, len(HUGE_MAT)) + HUGE_MAT, "more than 1 GB"),
        ("a.mat", b"# name: r\n# type: range\n1 1e15 1\n", "more than 1 GB"),
        ("a.npy", HUGE_NPY, "damaged or cut short"),
        ("a.npy", b"1,2,3", "does not match its name"),
        ("a.npy", saved(np.save, [1j]), "of type complex128"),
        ("a.npy", saved(np.save, [[1, 2], [np.nan, 4]]), r"has nan at \(2, 1\)"),
        ("a.onnx", b"\x08\x07", "names with 'model'"),
        ("a.csv", b"", "no rows"),
        ("a.csv", b"a,b\n", "no numbers"),
        ("a.csv", b"1,2\n3,4,5\n", "a.csv:2: row 2 has 3 cells, but the first row has 2"),
        ("a.csv", b"1,2,3\n4,5\n", "row 2, column 3 is empty"),
        ("a.txt", b"1 2 3\n4   6\n", "row 2 has 2 cells"),
        ("a.csv", b"nan,nan\n3,4\n", "row 1, column 1 holds 'nan'"),
        ("a.csv", b"#DIV/0!,2\n3,4\n", "row 1, column 1 holds '#DIV/0!'"),
        ("a.csv", b"O.5,2\n3,4\n", "row 1, column 1 holds 'O.5'"),
        ("a.csv", b"0,1,2,3\n0.5,1,1,1\n", "header from pandas"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else None,
)
def test_the_cause_is_named(name, content, cause, write):
    with pytest.raises(SpecError, match=cause) as caught:
        load(write(content, name))
    assert "allow_pickle" not in str(caught.value)


def test_a_wrong_or_missing_name_lists_the_arrays(write):
    path = write(saved(np.savez, Theta1=W, b=[1, 2], extra=np.array([{}])), "a.npz")
    listing = r"Theta1 \(2 × 3\), b \(2\), extra \(pickled objects\)"
    with pytest.raises(
        SpecError, match=f"spec.yaml:3: a.npz holds {listing}; choose one with 'name'"
    ):
        load(path)
    with pytest.raises(
        SpecError, match=f"no array 'Theta2', only {listing}; did you mean 'Theta1'"
    ):
        load(path, "Theta2")
    assert load(path, "theta1").tolist() == W.tolist()


def test_an_archive_is_measured_before_it_is_unpacked(write, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 1000)
    with pytest.raises(SpecError, match="the limit"):
        load(write(saved(np.savez_compressed, a=np.zeros(100), b=np.zeros(100)), "a.npz"), "a")


@pytest.mark.parametrize("name", FILES)
def test_a_file_cut_anywhere_never_gives_other_numbers(name, write):
    content, array = FILES[name], None if name == "a.npy" else "W"
    for length in range(len(content)):
        try:
            loaded = load(write(content[:length], name), array)
        except SpecError:
            continue
        assert (name, loaded.tolist()) == ("text.mat", W.tolist())


@pytest.mark.parametrize("name", FILES)
def test_a_damaged_file_gives_numbers_or_an_error(name, write):
    rng, content, array = np.random.default_rng(0), FILES[name], None if name == "a.npy" else "W"
    for position in range(len(content)):
        damaged = bytearray(content)
        damaged[position] = rng.choice(
            [rng.integers(256), damaged[position] ^ 1 << rng.integers(8)]
        )
        try:
            loaded = load(write(bytes(damaged), name), array)
        except SpecError:
            continue
        has_checksum = name in ("a.npz", "packed.npz", "packed.mat")
        assert loaded.tolist() == W.tolist() if has_checksum else np.isfinite(loaded).all()
