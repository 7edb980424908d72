"""The format as JSON Schema, for completion in editors."""

from typing import Any

from nnspec.engine.activations import ACTIVATIONS, WORDS
from nnspec.reading import keys

Schema = dict[str, Any]


def _mapping(properties: keys.Keys, *required: str) -> Schema:
    return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}


def _list(item: Schema) -> Schema:
    return {"type": "array", "items": item, "minItems": 1}


def _one_or_list(item: Schema) -> Schema:
    return {"anyOf": [item, _list(item)]}


def _by_name(item: Schema) -> Schema:
    return {"type": "object", "additionalProperties": item, "minProperties": 1}


def json_schema() -> Schema:
    words, number, flag = {"type": "string"}, {"type": "number"}, {"type": "boolean"}
    name = {"type": ["string", "number", "boolean"]}
    layer = _mapping(keys.LAYER) | {
        "oneOf": [{"required": [key]} for key in keys.MATRIX_KEYS],
        "dependencies": {key: ["bias", "activation"] for key in ("weight", "kernel")},
    }
    definitions: Schema = {
        "name": name,
        "number": number,
        "names": _one_or_list(name),
        "text": {"anyOf": [words, _by_name(words)]},
        "values": _one_or_list(name),
        "unit_values": _by_name(name),
        "tolerance": number | {"minimum": 0},
        "share": number | {"exclusiveMinimum": 0, "maximum": 1},
        "inputs": {"anyOf": [{"type": "integer", "minimum": 1}, _list(name)]},
        "activation": {"anyOf": [{"enum": list(ACTIVATIONS)}, {"pattern": rf"^({'|'.join(WORDS)})\b"}]},
        "array": {"anyOf": [number, _list(_one_or_list(number)), _mapping(keys.ARRAY_FILE, "file")]},
        "layers": _list(layer),
        "standardize": _mapping(keys.STANDARDIZE, "mean", "std"),
        "model": {"anyOf": [words, _mapping(keys.MODEL_FILE, "file")]},
        "runtime": {"enum": ["onnxruntime"]},
        "exercise": {"anyOf": [flag, _mapping(keys.EXERCISE)]},
        "translations": _by_name(_by_name(name)),
        "limits": {"anyOf": [number, _by_name(number)]},
        "where": _by_name(_one_or_list(name)),
        "flag": flag,
        "count": {"type": "integer", "minimum": 0},
    }
    for key, kind in keys.KINDS.items():
        entries = kind.entry and _list(_mapping(kind.entry, next(iter(kind.entry))))
        definitions[key] = entries or {"anyOf": [words, _by_name(words)]}
    header = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "nnspec spec"}
    return header | _mapping(keys.SPEC) | {"definitions": definitions}
