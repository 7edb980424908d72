"""A layer's numbers, inline or in a file, checked against the shape that its key promises."""

import numpy as np

from nnspec.engine.activations import Array
from nnspec.engine.layer import Scaling
from nnspec.formats.files import Files
from nnspec.reading import keys
from nnspec.reading.tree import Node
from nnspec.reading.values import Problems, fields, number, one_or_list, path_of, words
from nnspec.words import count

_LAYOUTS = {"theta": "units × (1 + inputs)", "weight": "units × inputs", "kernel": "inputs × units"}


def read_array(node: Node, files: Files) -> Array:
    """A number or a flat list gives one dimension, and a list of rows gives two."""
    problems = Problems()
    if node.is_mapping:
        given = fields(node, keys.ARRAY_FILE, "an array in a file", problems)
        problems.raise_any()
        if "file" not in given:
            raise node.error("an array in a file needs 'file', as in {file: weights.npz, name: W1}")
        from nnspec.formats.arrays import load_array  # most specs hold their own numbers
        from nnspec.formats.tables.span import read_span

        name = words(given["name"], "name") if "name" in given else None
        path = files.admit(path_of(given["file"]), given["file"].place)
        lines = given.get("rows")
        span = None if lines is None else read_span(lines.text, "rows:", lines.place)
        return load_array(path, name, node.place, files, span)
    items = one_or_list(node)
    nested = bool(items) and items[0].is_list
    rows = []
    for row in items if nested else [node]:
        with problems:
            rows.append([number(item) for item in one_or_list(row)])
            if not rows[-1]:
                raise row.error("this list is empty; fill in its numbers")
            if len(rows[-1]) != len(rows[0]):
                lengths = f"this row has {count(len(rows[-1]), 'number')}, but the first has {len(rows[0])}"
                raise row.error(f"{lengths}; make them the same length")
    problems.raise_any()
    return np.array(rows if nested else rows[0])


def read_matrix(key: str, node: Node, position: int, inputs: int | None, files: Files) -> Array:
    """The matrix with a row per unit. `inputs` is None where an earlier mistake leaves it unknown."""
    array = read_array(node, files)
    if array.ndim > 2:
        raise node.error(f"{key} {position} needs a matrix, but this array has shape {array.shape}")
    if array.ndim < 2:
        # A flat list is one unit or, where there is one input, a weight per unit.
        per_unit = inputs == 1 and key != "theta"
        array = array.reshape((-1, 1) if per_unit != (key == "kernel") else (1, -1))
    matrix = array.T if key == "kernel" else array
    if inputs is None or matrix.shape[1] == inputs + (key == "theta"):
        return matrix
    rows, columns = array.shape
    if key == "kernel":
        rule = f"it needs {count(inputs, 'row')}; this one has {rows}"
    elif key == "theta":
        rule = f"each row needs {inputs + 1} numbers (bias first); this one has {columns}"
    else:
        rule = f"each row needs {count(inputs, 'number')}; this one has {columns}"
    culprit = node.items[0] if node.is_list and node.items and node.items[0].is_list else node
    message = f"{key} {position} takes {count(inputs, 'input')}, so {rule}"
    raise culprit.error(message + _remedy(key, rows, columns, inputs))


def _remedy(key: str, rows: int, columns: int, inputs: int) -> str:
    fits = {"weight": columns == inputs, "kernel": rows == inputs, "theta": columns == inputs + 1}
    remedies = [f"write it as '{other}' ({_LAYOUTS[other]})" for other in fits if fits[other]]
    if key == "theta" and fits["weight"]:
        remedies.insert(0, "put each unit's bias first")
    if rows == inputs + 1:
        remedies.insert(key != "theta", "transpose it to a 'theta' with a row per unit")
    return f". For this {rows} × {columns} matrix, " + (", or ".join(remedies) or "check the layer before")


def read_vector(node: Node, what: str, length: int, noun: str, files: Files, shared: bool) -> Array:
    """A number per unit or input. With `shared`, a bare number stands for all of them."""
    array = read_array(node, files)
    if node.items is None and (shared or not array.any()):
        return np.full(length, array[0])
    if array.size != length or max(array.shape, default=1) != length:
        found = " × ".join(map(str, array.shape))
        raise node.error(f"{what} needs {count(length, 'number')}, one per {noun}; this one has {found}")
    return array.reshape(length)


def read_scaling(node: Node, inputs: int, files: Files, problems: Problems) -> Scaling:
    given = fields(node, keys.STANDARDIZE, "standardize", problems)
    if len(given) < 2:
        raise node.error("standardize needs both 'mean' and 'std'; write mean: 0 or std: 1 for no change")
    mean, std = (read_vector(given[key], key, inputs, "input", files, shared=True) for key in ("mean", "std"))
    if (std <= 0).any():
        culprit = int(np.argmax(std <= 0)) + 1
        raise given["std"].error(f"the std of input {culprit} is not above 0; use 1 for a constant input")
    return Scaling(mean, std)
