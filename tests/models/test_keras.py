"""Keras files give the outputs that Keras gave. write_files.py wrote them."""

import json
import shutil
import zipfile

import h5py
import numpy as np
import pytest

from nnspec import SpecError
from nnspec.models.keras import weights
from tests.models.loading import FILES, read


def assert_outputs(network, framework, name):
    saved = np.load(FILES / f"{framework}-outputs.npz")
    np.testing.assert_allclose(network(saved["x"]), saved[name], rtol=1e-4, atol=1e-6)


@pytest.mark.parametrize("suffix", ["keras", "h5"])
@pytest.mark.parametrize("version", ["keras2", "keras3"])
def test_both_formats_of_both_versions(version, suffix):
    assert_outputs(read(FILES / f"{version}-chain.{suffix}").network, version, "chain")
    forked = FILES / f"{version}-forked.{suffix}"
    for output in ("value", "action"):
        assert_outputs(read(forked, output=output).network, version, output)
    with pytest.raises(SpecError, match="several different outputs; choose one of value, action"):
        read(forked)


def test_an_export_to_onnx_has_a_layer_for_each_dense():
    network = read(FILES / "keras3-exported.onnx").network
    assert_outputs(network, "keras3", "exported")
    assert [layer.activation.name for layer in network.layers] == [
        "gelu",
        "silu",
        "elu(0.5)",
        "clip(0..1)",
    ]


@pytest.fixture
def h5(tmp_path):
    return shutil.copyfile(FILES / "keras3-chain.h5", tmp_path / "model.h5")


@pytest.mark.parametrize(
    ("kind", "change", "cause"),
    [
        ("Dropout", {"class_name": "Lambda"}, r"\(Lambda\) is not supported"),
        ("Dense", {"module": "mine"}, r"\(mine.Dense\) is not supported"),
        ("Dense", {"activation": "mish"}, "activation 'mish'"),
        (
            "Dense",
            {"activation": {"class_name": "function", "module": "mine", "config": "relu"}},
            "'mine.relu'",
        ),
        (
            "Dense",
            {"activation": {"class_name": "function", "module": None, "config": "relu"}},
            "'custom.relu'",
        ),
        ("Dense", {"lora_rank": 2}, "setting 'lora_rank'"),
        ("Dense", {"dtype": "int8_from_float32"}, "quantized"),
        ("Dense", {"use_bias": False}, "does not have the weights kernel;"),
        ("Flatten", {"data_format": "channels_first"}, "channels_first"),
        ("Normalization", {"axis": [0]}, r"axis=\[0\]"),
        ("InputLayer", {"batch_shape": [None, None]}, "fixed size"),
    ],
)
def test_a_layer_or_setting_is_refused_by_name(h5, kind, change, cause):
    with h5py.File(h5, "r+") as file:
        model = json.loads(file.attrs["model_config"])
        layer = next(layer for layer in model["config"]["layers"] if layer["class_name"] == kind)
        (layer if change.keys() & {"class_name", "module"} else layer["config"]).update(change)
        file.attrs["model_config"] = json.dumps(model)
    with pytest.raises(SpecError, match=cause):
        read(h5)


@pytest.mark.parametrize("way", ["link", "soft link", "storage", "virtual"])
def test_a_file_may_not_reach_another(h5, way):
    other = str(shutil.copyfile(h5, h5.with_name("other.h5")))
    with h5py.File(h5, "r+") as file:
        if way == "storage":
            file.create_dataset("model_weights/x", (4,), "f4", external=[(other, 0, 16)])
        elif way == "virtual":
            layout = h5py.VirtualLayout((4,), "f4")
            layout[:] = h5py.VirtualSource(other, "x", (4,))
            file.create_virtual_dataset("model_weights/x", layout)
        else:
            file["model_weights/x"] = (
                h5py.ExternalLink(other, "/") if way == "link" else h5py.SoftLink("/")
            )
    with pytest.raises(SpecError, match="another file"):
        read(h5)


def test_an_array_is_measured_before_it_is_read(h5):
    with h5py.File(h5, "r+") as file:
        file.create_dataset("model_weights/x", (10**6, 10**6), "f4", chunks=True)
    with pytest.raises(SpecError, match="more than 1 GB"):
        read(h5)


@pytest.mark.parametrize("script", ["import os; os._exit(139)", "while True: pass"])
def test_a_crash_or_a_hang_of_the_library_is_a_damaged_file(script, write, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(write(script, "broken/h5py.py").parent))
    monkeypatch.setattr(weights, "MAX_SECONDS", 0.5)
    with pytest.raises(SpecError, match="damaged"):
        read(FILES / "keras3-chain.h5")


def test_weights_alone_are_called_so(write):
    with zipfile.ZipFile(FILES / "keras3-chain.keras") as archive:
        path = write(archive.read("model.weights.h5"), "a.weights.h5")
    with pytest.raises(SpecError, match=r"no architecture, as save_weights writes; .*model\.save"):
        read(path)


@pytest.mark.parametrize("suffix", ["keras", "h5"])
def test_a_file_that_is_cut_short(suffix, write):
    content = (FILES / f"keras3-chain.{suffix}").read_bytes()
    for length in (100, len(content) - 100):
        with pytest.raises(SpecError, match="cut short"):
            read(write(content[:length], f"a.{suffix}"))


def chain(tmp_path, names, groups, **more):
    """A Sequential of one-unit dense layers that each double their input, as Keras 3 saves it."""
    start = {"class_name": "InputLayer", "config": {"name": "x", "batch_shape": [None, 1]}}
    dense = [{"class_name": "Dense", "config": {"name": name, "units": 1}} for name in names]
    for layer in dense:
        layer.update(more)
    model = {"class_name": "Sequential", "config": {"name": "all", "layers": [start, *dense]}}
    with h5py.File(tmp_path / "weights.h5", "w") as file:
        for group in groups:
            file[f"layers/{group}/vars/0"], file[f"layers/{group}/vars/1"] = [[2.0]], [0.0]
    with zipfile.ZipFile(tmp_path / "a.keras", "w") as archive:
        archive.writestr("config.json", json.dumps(model))
        archive.write(tmp_path / "weights.h5", "model.weights.h5")
    return tmp_path / "a.keras"


def test_a_layer_that_is_used_twice_is_refused(tmp_path):
    assert read(chain(tmp_path, "ab", ["dense", "dense_1"])).network([1]) == 4
    for names, groups, more in (
        ("ab", ["dense", "dense_2"], {}),  # Sequential([a, a, b])
        ("aa", ["dense"], {}),
        ("ab", ["dense", "dense_1"], {"shared_object_id": 7}),
    ):
        with pytest.raises(SpecError, match="used twice"):
            read(chain(tmp_path, names, groups, **more))
