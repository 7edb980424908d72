"""The keys of the format. The readers accept these, and `nnspec schema` describes them.

The keys of the features stand here too, so that the schema needs to load none of them.
"""

from typing import Any, NamedTuple

Keys = dict[str, dict[str, Any]]

NETWORK_KEYS = ("inputs", "layers", "model", "classes", "standardize")
MATRIX_KEYS = ("theta", "weight", "kernel", "use")


def _key(shape: str, description: str) -> dict[str, Any]:
    """`shape` names one of the shapes in schema.py."""
    return {"$ref": f"#/definitions/{shape}", "description": description}


_CLAIM = {
    "name": _key("name", "A name for the test."),
    "tolerance": _key(
        "tolerance", "A number passes when it is nearer than this to the one expected."
    ),
    "fails": _key("text", "Why this is wrong on purpose. It passes only when it is refuted."),
    "secret": _key("flag", "In an exercise: this is marked, but never shown to students."),
}
_EXPECTED = {
    "output": _key(
        "values", "A number, an interval such as 0.8..1, true or false, for each output."
    ),
    "class": _key("names", "The class that wins, or a list of which one wins."),
    "units": _key("unit_values", "A number or an interval for each named unit, in any layer."),
}

LAYER: Keys = {
    "theta": _key("array", "A row for each unit, bias first."),
    "weight": _key("array", "Units x inputs, as in PyTorch."),
    "kernel": _key("array", "Inputs x units, as in Keras and scikit-learn."),
    "use": _key("names", "Another spec's network, or a list of one-layer specs side by side."),
    "bias": _key("array", "A number for each unit; 0 means none."),
    "activation": _key(
        "activation", "Required with weight and kernel. With theta the default is sigmoid."
    ),
    "units": _key("names", "The names of the layer's units."),
}
STANDARDIZE: Keys = {
    "mean": _key("array", "A number for each input, or one for all."),
    "std": _key("array", "A positive number for each input, or one for all."),
}
ARRAY_FILE: Keys = {
    "file": _key("name", "A path, relative to the spec."),
    "name": _key("name", "Which array, where the file holds several."),
    "rows": _key("name", "Exactly these lines are the rows: 3..120, or 2.. for no end."),
}
CASE: Keys = {"input": _key("values", "A number for each input."), **_EXPECTED, **_CLAIM}
RANGE: Keys = {
    "input": _key("values", "An interval or a number for each input."),
    **_EXPECTED,
    **_CLAIM,
    "timeout": _key("tolerance", "Seconds to try for. The default is 10."),
    "rises": _key("names", "Inputs, of which raising any one never lowers the output."),
    "falls": _key("names", "Inputs, of which raising any one never raises the output."),
    "of": _key("name", "The unit or the class that rises or falls."),
}
DATA: Keys = {
    "file": ARRAY_FILE["file"],
    "input": _key(
        "names", "The input columns or array. The default is the columns named as the inputs."
    ),
    "output": _key("names", "The columns or array of expected outputs."),
    "class": _key("name", "The column or array of expected classes."),
    "agrees": _key(
        "name", "Another spec, whose network supplies the expected class, or else outputs."
    ),
    "accuracy": _key(
        "share", "The least share of rows that must hold. It is 1 if no score is claimed."
    ),
    "recall": _key("limits", "The least recall, for every class or by class."),
    "precision": _key("limits", "The least precision, for every class or by class."),
    "mae": _key("limits", "The largest mean absolute error, for every output or by output."),
    "rmse": _key("limits", "The largest root mean square error, for every output or by output."),
    "where": _key(
        "where", "Only the rows whose columns have these values, or lie in these intervals."
    ),
    "noise": _key("values", "A row counts only if it is proved for every input this near to it."),
    "within": _key("values", "With noise: an interval that inputs never leave, or one for each."),
    "timeout": _key("tolerance", "With noise: seconds to try for."),
    "encoding": _key(
        "name", "The table's encoding, such as gbk, cp949 or utf-16. The default is UTF-8."
    ),
    "rows": ARRAY_FILE["rows"],
    "sheet": _key("name", "Which sheet, where a workbook has several."),
    **_CLAIM,
}
MODEL_FILE: Keys = {
    "file": ARRAY_FILE["file"],
    "output": _key("name", "Which output, where there are several."),
}
EXERCISE: Keys = {
    "points": _key("tolerance", "What the exercise is worth. The default is 1."),
    "hidden_units": _key("count", "The most hidden units that an answer may have."),
}


class Kind(NamedTuple):
    """A kind of claim. `features.READERS` says where its reader and its writer are.

    Attributes:
        noun: The `kind` of its claims.
        entry: The keys of each entry, the first of which is required.
            None stands for text, alone or by name.
    """

    noun: str
    entry: Keys | None
    description: str


KINDS = {
    "cases": Kind("case", CASE, "Inputs, each with what is expected of it."),
    "logic": Kind(
        "logic",
        None,
        "A formula that the output, or each named unit, equals for all binary inputs.",
    ),
    "data": Kind("data", DATA, "Files of rows, with what is expected of them."),
    "ranges": Kind("range", RANGE, "Boxes of inputs, each with what is expected everywhere in it."),
}
TELLING_KEYS = (*NETWORK_KEYS, *KINDS)  # a YAML file with one of these is meant as a spec

SPEC: Keys = {
    "title": _key("text", "The title of the spec's page."),
    "description": _key("text", "A paragraph for the spec's page."),
    "names": _key(
        "translations", "Translations of the names of inputs, units and classes, for pages."
    ),
    "exercise": _key(
        "exercise", "Makes this a task for students, whose network is never published."
    ),
    "inputs": _key("inputs", "The names of the inputs, or their count: 2 means x1, x2."),
    "layers": _key("layers", "An entry for each weight matrix."),
    "model": _key("model", "An ONNX or Keras file, or a state_dict, in place of layers."),
    "forward": _key(
        "names", "For a state_dict: its modules and activations, in the order of forward()."
    ),
    "ignore": _key("names", "Modules of a state_dict that are left out on purpose."),
    "runtime": _key(
        "runtime", "Runs an ONNX file as it is deployed, with no proofs and no hidden units."
    ),
    "classes": _key("names", "A name for each output unit, or two names for a single unit."),
    "threshold": _key("number", "For a function or a runtime: one output above it is class two."),
    "standardize": _key("standardize", "Inputs become (x - mean) / std. Claims stay in raw units."),
    **{key: _key(key, kind.description) for key, kind in KINDS.items()},
    "tolerance": _CLAIM["tolerance"],
    "fails": _CLAIM["fails"],
}
