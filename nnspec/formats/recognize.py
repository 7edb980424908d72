"""Which format a file has. Its content decides, since a `.mat` or a `.pt` may be one of several."""

from pathlib import Path
from typing import NoReturn

from nnspec.errors import Place
from nnspec.formats.refusal import Refused, parsing, reading

TABLE_FORMATS = ("text", "workbook")
# The formats that may hold a model. Those that are not read get advice on converting them.
MODEL_FORMATS = (
    *("onnx", "keras", "hdf5", "torch", "safetensors", "npy"),
    *(
        "pickle",
        "skops",
        "torchscript",
        "pt2",
        "savedmodel",
        "checkpoint",
        "tflite",
        "coreml",
        "ort",
    ),
)

SAVE_STATE_DICT = (
    "save the weights alone with torch.save(model.state_dict(), 'FILE.pt'), and add 'forward'"
)
_SAVE_V7 = "save it again with save('FILE.mat', '-v7')"
_SAVE_KERAS = "model.save('FILE.keras')"
_SKL2ONNX = "skl2onnx.to_onnx(model, x[:1])"
_TO_ONNX = "and name the ONNX file under 'model'"
# For each format that may be refused: what the file is, and what to do.
_ADVICE = {
    "checkpoint": f"it is a TensorFlow checkpoint; load it in Keras, then use {_SAVE_KERAS}",
    "coreml": f"it is a Core ML model; export the original model to ONNX, {_TO_ONNX}",
    "gguf": (
        "it is a GGUF file, made for language models; nnspec reads ONNX, Keras and PyTorch files"
    ),
    "hdf5": (
        "it is HDF5; name a whole Keras model under 'model', "
        "and save other arrays with numpy.savez, or with Octave's save -v7"
    ),
    "json": f"it is JSON; save a Keras or TensorFlow.js model with {_SAVE_KERAS}, and data as CSV",
    "keras": "it is a whole Keras model, which a spec names with 'model'",
    "lfs": "it is a Git LFS pointer, and not the file itself; run: git lfs pull",
    "matlab": "it is a MATLAB file of arrays; name them under 'layers'",
    "matlab7.3": f"it is a MATLAB v7.3 file; {_SAVE_V7}",
    "octave": "it is an Octave file of arrays; name them under 'layers'",
    "octave binary": f"it is in Octave's own binary format; {_SAVE_V7}",
    "onnx": "it is a whole ONNX network, which a spec names with 'model'",
    "ort": "it is in ONNX Runtime's own format; use the .onnx file that it was made from",
    "parquet": "it is a Parquet file; save it as CSV or .npz",
    "pickle": (
        "it is a pickle, which can run code and is never opened; "
        f"convert a scikit-learn model with {_SKL2ONNX} {_TO_ONNX}, or save arrays with numpy.savez"
    ),
    "pt2": f"it is a program from torch.export; {SAVE_STATE_DICT}, or use torch.onnx.export",
    "savedmodel": (
        f"it is a TensorFlow SavedModel or graph; use {_SAVE_KERAS}, or convert it with "
        f"python -m tf2onnx.convert --saved-model FOLDER --output FILE.onnx, {_TO_ONNX}"
    ),
    "skops": f"it is a skops file; convert the model with {_SKL2ONNX} {_TO_ONNX}",
    "tflite": (
        "it is a TensorFlow Lite model; "
        f"run python -m tf2onnx.convert --tflite FILE.tflite --output FILE.onnx, {_TO_ONNX}"
    ),
    "torchscript": (
        f"it is TorchScript, which holds code; load it with torch.jit.load, {SAVE_STATE_DICT}"
    ),
    "workbook": "it is an Excel workbook; name a sheet of weights under 'layers'",
    "xls": (
        "it is an Excel workbook of the old kind, or has a password; save the sheet as 'CSV UTF-8'"
    ),
    "zip": "it is a zip archive, but not one from numpy.savez; unpack it",
}

_START_BYTES = 128  # every mark lies within these
_OLD_TORCH = b"\x8a\nl\xfc\x9cF\xf9 j\xa8P\x19"  # the pickled number that PyTorch wrote before 1.6
# An offset in the file, the bytes there, and the format. The first that matches wins.
_MARKS = (
    (5, b"\0\0\0{", "safetensors"),  # first, since the length before it could begin like anything
    (0, b"\x93NUMPY", "npy"),
    (0, b"MATLAB 7.3", "matlab7.3"),
    (0, b"MATLAB 5", "matlab"),
    (124, b"\0\1IM", "matlab"),
    (124, b"\1\0MI", "matlab"),
    (0, b"Octave-1-", "octave binary"),
    (0, b"\x89HDF", "hdf5"),
    (0, b"PAR1", "parquet"),
    (0, b"\xd0\xcf\x11\xe0", "xls"),
    (0, b"GGUF", "gguf"),
    (4, b"TFL3", "tflite"),
    (4, b"ORTM", "ort"),
    (0, b"version https://git-lfs", "lfs"),
    *[(0, bytes([8, version]), "onnx") for version in range(3, 32)],  # the field ir_version
    (2, _OLD_TORCH, "torch"),
    (11, _OLD_TORCH, "torch"),  # pickle protocol 4 has a longer heading
    *[(0, bytes([0x80, protocol]), "pickle") for protocol in range(2, 6)],
)
_ZIP_MARKS = (b"PK\x03\x04", b"PK\x05\x06")  # the second is an empty archive
_OCTAVE_MARKS = ("# Created by Octave", "# name: ")
# The first of these members tells a zip archive's format.
_MEMBERS = {
    "archive_format": "pt2",
    "serialized_exported_program.json": "pt2",
    "constants.pkl": "torchscript",
    "data.pkl": "torch",
    "model.weights.h5": "keras",
    "workbook.xml": "workbook",
    "schema.json": "skops",
}
# Formats that may have no mark.
_SUFFIXES = {
    ".onnx": "onnx",
    ".pb": "savedmodel",
    ".index": "checkpoint",
    ".data-00000-of-00001": "checkpoint",
    ".mlmodel": "coreml",
    ".json": "json",
    ".joblib": "pickle",
    ".pkl": "pickle",
    ".pickle": "pickle",
}
# Suffixes of formats that have a mark, and what writes each.
_WRITERS = {
    ".npy": "numpy.save",
    ".npz": "numpy.savez",
    ".safetensors": "safetensors' save_file",
    ".mat": "save('FILE.mat', '-v7')",
    ".pt": "torch.save",
    ".pth": "torch.save",
    ".keras": "Keras's model.save",
    ".h5": "Keras's model.save",
}


def format_of(path: Path, place: Place) -> str:
    """A short name for the format. Whatever is not recognized is `text`."""
    with reading(path, place):
        with path.open("rb") as file:
            start = file.read(_START_BYTES)
        for offset, mark, found in _MARKS:
            if start.startswith(mark, offset):
                return found
        if start.startswith(_ZIP_MARKS):
            return _zip_format(path)
        if start.decode("utf-8-sig", "replace").startswith(_OCTAVE_MARKS):
            return "octave"
        suffix = path.suffix.lower()
        is_text_mat = suffix == ".mat" and b"\0" not in start  # as save -ascii writes it
        if suffix in _WRITERS and not is_text_mat:
            remedy = f"write it with {_WRITERS[suffix]}"
            raise Refused(f"its content does not match its name; {remedy}")
        return _SUFFIXES.get(suffix, "text")


@parsing()
def _zip_format(path: Path) -> str:
    import zipfile

    with zipfile.ZipFile(path) as archive:
        names = {name.rpartition("/")[2] for name in archive.namelist()}
    for member, found in _MEMBERS.items():
        if member in names:
            return found
    if all(name.endswith(".npy") for name in names):
        return "npy"
    return "zip"


def refuse(found: str) -> NoReturn:
    raise Refused(_ADVICE[found])
