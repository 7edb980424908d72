"""The format as JSON Schema, for completion in editors."""

from typing import Any

from nnspec.engine.activations import ACTIVATIONS, WORDS
from nnspec.reading import keys

Schema = dict[str, Any]

_WORDS = {"type": "string"}
_NUMBER = {"type": "number"}
_FLAG = {"type": "boolean"}
_NAME = {"type": ["string", "number", "boolean"]}  # an editor reads 1 and true as no strings


def json_schema() -> Schema:
    shapes = _shapes()
    for key, kind in keys.KINDS.items():
        shapes[key] = _claims(kind.entry)
    header = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "nnspec spec"}
    return header | _mapping(keys.SPEC) | {"definitions": shapes}


def _shapes() -> Schema:
    """The shapes that keys.py refers to by name."""
    activation_with_numbers = {"pattern": rf"^({'|'.join(WORDS)})\b"}
    array_in_file = _mapping(keys.ARRAY_FILE, "file")
    return {
        "name": _NAME,
        "number": _NUMBER,
        "names": _one_or_list(_NAME),
        "text": _any_of(_WORDS, _by_name(_WORDS)),
        "values": _one_or_list(_NAME),
        "unit_values": _by_name(_NAME),
        "tolerance": _NUMBER | {"minimum": 0},
        "share": _NUMBER | {"exclusiveMinimum": 0, "maximum": 1},
        "inputs": _any_of({"type": "integer", "minimum": 1}, _list(_NAME)),
        "activation": _any_of({"enum": list(ACTIVATIONS)}, activation_with_numbers),
        "array": _any_of(_NUMBER, _list(_one_or_list(_NUMBER)), array_in_file),
        "layers": _list(_layer()),
        "standardize": _mapping(keys.STANDARDIZE, "mean", "std"),
        "model": _any_of(_WORDS, _mapping(keys.MODEL_FILE, "file")),
        "runtime": {"enum": ["onnxruntime"]},
        "exercise": _any_of(_FLAG, _mapping(keys.EXERCISE)),
        "translations": _by_name(_by_name(_NAME)),
        "limits": _any_of(_NUMBER, _by_name(_NUMBER)),
        "where": _by_name(_one_or_list(_NAME)),
        "flag": _FLAG,
        "count": {"type": "integer", "minimum": 0},
    }


def _layer() -> Schema:
    one_matrix = [{"required": [key]} for key in keys.MATRIX_KEYS]
    needed_beside = {key: ["bias", "activation"] for key in ("weight", "kernel")}
    return _mapping(keys.LAYER) | {"oneOf": one_matrix, "dependencies": needed_beside}


def _claims(entry: keys.Keys | None) -> Schema:
    """A list of entries, each with at least its first key. None stands for text, alone or named."""
    if entry is None:
        return _any_of(_WORDS, _by_name(_WORDS))
    first_key = next(iter(entry))
    return _list(_mapping(entry, first_key))


def _mapping(properties: keys.Keys, *required: str) -> Schema:
    return {
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": False,
    }


def _list(item: Schema) -> Schema:
    return {"type": "array", "items": item, "minItems": 1}


def _one_or_list(item: Schema) -> Schema:
    return _any_of(item, _list(item))


def _by_name(item: Schema) -> Schema:
    return {"type": "object", "additionalProperties": item, "minProperties": 1}


def _any_of(*choices: Schema) -> Schema:
    return {"anyOf": list(choices)}
