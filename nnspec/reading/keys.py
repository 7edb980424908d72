"""The keys of the format. The readers accept these, and `nnspec schema` describes them."""

from typing import Any

Keys = dict[str, dict[str, Any]]

NETWORK_KEYS = ("inputs", "layers", "model", "classes", "standardize")
CLAIM_KEYS = ("cases", "logic", "data", "ranges")
MATRIX_KEYS = ("theta", "weight", "kernel", "use")


def _key(shape: str, description: str) -> dict[str, Any]:
    return {"$ref": f"#/definitions/{shape}", "description": description}


_CLAIM = {
    "name": _key("name", "A name for the test."),
    "tolerance": _key("tolerance", "A number passes when it is nearer than this to the one expected."),
    "fails": _key("text", "Why this is wrong on purpose. It passes only when it is refuted."),
}
_EXPECTED = {
    "output": _key("values", "A number or an interval such as 0.8..1, for each output."),
    "class": _key("names", "The class that wins, or a list of which one wins."),
    "units": _key("unit_values", "A number or an interval for each named unit, in any layer."),
}

SPEC: Keys = {
    "title": _key("text", "The title of the spec's page."),
    "description": _key("text", "A paragraph for the spec's page."),
    "inputs": _key("inputs", "The names of the inputs, or their count: 2 means x1, x2."),
    "layers": _key("layers", "An entry for each weight matrix."),
    "model": _key("name", "An ONNX file, in place of layers."),
    "classes": _key("names", "A name for each output unit, or two names for a single unit."),
    "standardize": _key("standardize", "Inputs become (x - mean) / std. Claims stay in raw units."),
    "cases": _key("cases", "Inputs, each with what is expected of it."),
    "logic": _key("logic", "A formula that the output, or each named unit, equals for all binary inputs."),
    "data": _key("data", "Files of rows, with what is expected of them."),
    "ranges": _key("ranges", "Boxes of inputs, each with what is expected everywhere in it."),
    "tolerance": _CLAIM["tolerance"],
    "fails": _CLAIM["fails"],
}
LAYER: Keys = {
    "theta": _key("array", "A row for each unit, bias first."),
    "weight": _key("array", "Units x inputs, as in PyTorch."),
    "kernel": _key("array", "Inputs x units, as in Keras and scikit-learn."),
    "use": _key("names", "Another spec's network, or a list of one-layer specs side by side."),
    "bias": _key("array", "A number for each unit; 0 means none."),
    "activation": _key("activation", "Required with weight and kernel. With theta the default is sigmoid."),
    "units": _key("names", "The names of the layer's units."),
}
STANDARDIZE: Keys = {
    "mean": _key("array", "A number for each input, or one for all."),
    "std": _key("array", "A positive number for each input, or one for all."),
}
ARRAY_FILE: Keys = {
    "file": _key("name", "A path, relative to the spec."),
    "name": _key("name", "Which array, where the file holds several."),
}
CASE: Keys = {"input": _key("values", "A number for each input."), **_EXPECTED, **_CLAIM}
RANGE: Keys = {
    "input": _key("values", "An interval or a number for each input."),
    **_EXPECTED,
    **_CLAIM,
    "timeout": _key("tolerance", "Seconds to try for. The default is 10."),
}
DATA: Keys = {
    "file": ARRAY_FILE["file"],
    "input": _key("names", "The input columns or array. The default is the columns named as the inputs."),
    "output": _key("names", "The columns or array of expected outputs."),
    "class": _key("name", "The column or array of expected classes."),
    "accuracy": _key("share", "The least share of rows that must hold. The default is 1."),
    **_CLAIM,
}
