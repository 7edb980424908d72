"""A small file cannot make a reader allocate much."""

import json
import shutil
import tracemalloc
import zipfile

import h5py
import numpy as np
import pytest
import scipy.io

import nnspec
from tests.models.loading import FILES, read
from tests.models.onnx.graphs import Graph
from tests.models.test_torch import tensor

MB = 1 << 20
KERAS = FILES / "keras3-chain.keras"


@pytest.fixture
def refused(write):
    """Asserts that a spec is refused for its size, within little memory."""

    def refused(spec, most=20 * MB):
        path = write(spec)
        tracemalloc.start()
        try:
            with pytest.raises(nnspec.SpecError, match=r"once unpacked|limit|damaged"):
                nnspec.load(path, need_claims=False)
            assert tracemalloc.get_traced_memory()[1] < most
        finally:
            tracemalloc.stop()

    return refused


def layer_in(name):
    return f"inputs: 9000\nlayers: [theta: {{file: {name}}}]"


def padded(path, member, size):
    with zipfile.ZipFile(KERAS) as old:
        members = {name: old.read(name) for name in old.namelist()}
    members[member] = members.get(member, b"") + b" " * size
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new:
        for name, content in members.items():
            new.writestr(name, content)
    return path


def test_an_expanded_tensor(write, refused):
    write(tensor(0, (9000, 9001), (0, 0)), "a.pt")
    refused("model: a.pt\nforward: weight")
    refused(layer_in("a.pt"))
    small = read(write(tensor(1, (2, 3), (0, 0)), "a.pt"), "forward: weight")
    assert small.network([1, 2, 3]).tolist() == [6, 6]


@pytest.mark.parametrize("member", ["config.json", "model.weights.h5"])
def test_a_padded_keras_file(member, refused, tmp_path):
    padded(tmp_path / "a.keras", member, 70 * MB)
    refused("model: a.keras")


def test_a_keras_file_is_unpacked_only_where_it_is_needed(tmp_path):
    path = padded(tmp_path / "a.keras", "assets/notes", 70 * MB)
    assert read(path).network.sizes == read(KERAS).network.sizes


def test_hdf5_that_declares_more_than_it_stores(refused, tmp_path):
    with h5py.File(shutil.copyfile(FILES / "keras3-chain.h5", tmp_path / "a.h5"), "r+") as file:
        file.create_dataset("model_weights/x", (9000, 9000), "f4")
    refused("model: a.h5")


def test_keras_units_that_no_kernel_bears_out(refused, tmp_path):
    with h5py.File(shutil.copyfile(FILES / "keras3-chain.h5", tmp_path / "a.h5"), "r+") as file:
        model = json.loads(file.attrs["model_config"])
        dense = next(each for each in model["config"]["layers"] if each["class_name"] == "Dense")
        dense["config"]["units"] = 10**13
        file.attrs["model_config"] = json.dumps(model)
    refused("model: a.h5")


def test_compressed_zeros(refused, tmp_path):
    zeros = np.zeros((1000, 9001))
    np.savez_compressed(tmp_path / "a.npz", w=zeros)
    refused(layer_in("a.npz"))
    scipy.io.savemat(tmp_path / "a.mat", {"w": zeros}, do_compression=True)
    refused(layer_in("a.mat"))


def test_bytes_are_counted_before_they_become_float64(refused, tmp_path):
    np.savez_compressed(tmp_path / "a.npz", w=np.zeros((1000, 9001), "i1"))
    refused(layer_in("a.npz"))


def test_an_octave_range(write, refused):
    write("# name: w\n# type: range\n# base, limit, increment\n1 90000000 1\n", "a.mat")
    refused(layer_in("a.mat"))


def test_an_onnx_activation_on_a_wide_input(refused, tmp_path):
    graph = Graph(("rows", 9000))  # this asks for an identity matrix
    graph.node("Relu", "x")
    graph.save(tmp_path)
    refused("model: model.onnx")


def test_rows_of_data_may_compress_well(write, tmp_path):
    np.savez_compressed(tmp_path / "a.npz", x=[[0.0]], y=[0.5], unused=np.zeros(9 * MB))
    spec = "inputs: 1\nlayers: [theta: [0, 1]]\ndata: [{file: a.npz, input: x, output: y}]"
    assert nnspec.load(write(spec)).check()
