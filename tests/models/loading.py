from pathlib import Path

from nnspec.formats.files import Files
from nnspec.models.model_key import read_model
from nnspec.reading.tree import parse
from nnspec.reading.values import Problems, pairs

FILES = Path(__file__).with_name("files")


def read(path, more="", output=None, **limits):
    """The model in a file, as a spec beside it names it. `more` has the spec's further keys."""
    model = f"{{file: {path.name}, output: {output}}}" if output else path.name
    spec, _ = parse(f"model: {model}\n{more}", path.with_name("spec.yaml"))
    return read_model(
        {key.text: value for key, value in pairs(spec, "a spec")}, Files(**limits), Problems()
    )
