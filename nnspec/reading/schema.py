"""The format as JSON Schema, for completion in editors."""

from typing import Any

from nnspec.engine.activations import ACTIVATIONS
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
    words, number = {"type": "string"}, {"type": "number"}
    name, value = {"type": ["string", "number", "boolean"]}, {"type": ["number", "string"]}
    layer = _mapping(keys.LAYER) | {
        "oneOf": [{"required": [key]} for key in keys.MATRIX_KEYS],
        "dependencies": {key: ["bias", "activation"] for key in ("weight", "kernel")},
    }
    definitions = {
        "name": name,
        "names": _one_or_list(name),
        "text": {"anyOf": [words, _by_name(words)]},
        "values": _one_or_list(value),
        "unit_values": _by_name(value),
        "tolerance": number | {"minimum": 0},
        "share": number | {"exclusiveMinimum": 0, "maximum": 1},
        "inputs": {"anyOf": [{"type": "integer", "minimum": 1}, _list(name)]},
        "activation": {"enum": list(ACTIVATIONS)},
        "array": {"anyOf": [number, _list(_one_or_list(number)), _mapping(keys.ARRAY_FILE, "file")]},
        "layers": _list(layer),
        "standardize": _mapping(keys.STANDARDIZE, "mean", "std"),
        "cases": _list(_mapping(keys.CASE, "input")),
        "logic": {"anyOf": [words, _by_name(words)]},
        "data": _list(_mapping(keys.DATA, "file")),
        "ranges": _list(_mapping(keys.RANGE, "input")),
    }
    header = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "nnspec spec"}
    return header | _mapping(keys.SPEC) | {"definitions": definitions}
