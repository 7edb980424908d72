import pickle
import zlib

import pytest

from nnspec import SpecError
from tests.formats.arrays.test_bad_files import MAT_HEADER, zipped
from tests.models.loading import FILES, read


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.sav", pickle.dumps([]), "a pickle.*skl2onnx"),
        ("a.joblib", zlib.compress(pickle.dumps([])), "a pickle.*skl2onnx"),
        ("a.skops", zipped("schema.json"), "skops.*skl2onnx"),
        ("a.pt", zipped("a/constants.pkl"), "TorchScript.*state_dict"),
        ("a.pt2", zipped("a/archive_format"), "torch.export"),
        ("a.tflite", b"\x1c\0\0\0TFL3", "TensorFlow Lite.*tf2onnx"),
        ("a.ort", b"\x14\0\0\0ORTM", "ONNX Runtime's own"),
        ("a.mat", MAT_HEADER, "MATLAB.*'layers'"),
        ("a.json", b"{}", "JSON"),
        ("a.h5", b"version https://git-lfs.github.com/spec/v1", "git lfs pull"),
        ("a.keras", b"<html>", "does not match its name"),
        ("a.csv", b"1,2\n", "not an ONNX model"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else None,
)
def test_a_format_is_called_by_its_name(name, content, cause, write):
    with pytest.raises(SpecError, match=cause):
        read(write(content, name))


def test_a_saved_model_is_a_folder(write):
    with pytest.raises(SpecError, match="TensorFlow SavedModel"):
        read(write(b"\x08\x01\x12", "model/saved_model.pb").parent)


@pytest.mark.parametrize(
    ("name", "keys", "cause"),
    [
        ("keras3-chain.keras", "forward: [dense]", "'forward' is for a state_dict"),
        ("torch-dynamo20.onnx", "ignore: [a]", "'ignore' is for a state_dict"),
        ("torch-dynamo20.onnx", "runtime: torch", "write runtime: onnxruntime"),
    ],
)
def test_a_key_without_effect_is_a_mistake(name, keys, cause):
    with pytest.raises(SpecError, match=cause):
        read(FILES / name, keys)


@pytest.mark.parametrize("name", ["keras3-chain.h5", "torch-dynamo20.onnx", "bfloat16.pt"])
def test_every_format_keeps_to_a_lower_limit_on_weights(name):
    with pytest.raises(SpecError, match="or 4 weights"):
        read(FILES / name, "forward: weight" if name.endswith(".pt") else "", max_weights=4)
