"""A layer's numbers, inline or in a file, checked against the shape that its key promises."""

import numpy as np

from nnspec.engine.activations import Array
from nnspec.engine.layer import Scaling
from nnspec.formats.files import Files
from nnspec.reading import keys
from nnspec.reading.tree import Node
from nnspec.reading.values import Problems, fields, number, one_or_list, path_of, words
from nnspec.words import count

_LAYOUTS = {
    "theta": "units × (1 + inputs)",
    "weight": "units × inputs",
    "kernel": "inputs × units",
}


def read_array(node: Node, files: Files) -> Array:
    """A number or a flat list gives one dimension, and a list of rows gives two."""
    if node.is_mapping:
        return _array_in_file(node, files)
    whole: Array | None = node.exact_array()
    if whole is not None:
        return whole
    if _is_list_of_rows(node):
        return np.array(_rows(one_or_list(node)))
    return np.array(_rows([node])[0])


def _is_list_of_rows(node: Node) -> bool:
    items = one_or_list(node)
    return bool(items) and items[0].is_list


def _rows(nodes: list[Node]) -> list[Array | list[float]]:
    problems = Problems()
    rows = []
    for node in nodes:
        with problems:
            row = _row(node)
            rows.append(row)
            if len(row) == 0:
                raise node.error("this list is empty; fill in its numbers")
            if len(row) != len(rows[0]):
                length = count(len(row), "number")
                cause = f"this row has {length}, but the first has {len(rows[0])}"
                raise node.error(f"{cause}; make them the same length")
    problems.raise_any()
    return rows


def _row(node: Node) -> Array | list[float]:
    whole: Array | None = node.exact_array()
    if whole is not None and whole.ndim == 1:
        return whole
    return [number(item) for item in one_or_list(node)]


def _array_in_file(node: Node, files: Files) -> Array:
    from nnspec.formats.arrays import load_array  # most specs hold their own numbers
    from nnspec.formats.tables.span import read_span

    problems = Problems()
    given = fields(node, keys.ARRAY_FILE, "an array in a file", problems)
    problems.raise_any()
    if "file" not in given:
        raise node.error("an array in a file needs 'file', as in {file: weights.npz, name: W1}")
    name = words(given["name"], "name") if "name" in given else None
    path = files.admit(path_of(given["file"]), given["file"].place)
    span = None
    if "rows" in given:
        span = read_span(given["rows"].text, "rows:", given["rows"].place)
    return load_array(path, name, node.place, files, span)


def read_matrix(key: str, node: Node, position: int, inputs: int | None, files: Files) -> Array:
    """The matrix with a row per unit. `inputs` is None where an earlier mistake hides it."""
    what = f"{key} {position}"
    array = read_array(node, files)
    if array.ndim > 2:
        raise node.error(f"{what} needs a matrix, but this array has shape {array.shape}")
    if array.ndim == 2:
        matrix = array.T if key == "kernel" else array
    elif inputs == 1 and key != "theta":
        matrix = array.reshape(-1, 1)  # with one input, a flat list is a weight for each unit
    else:
        matrix = array.reshape(1, -1)  # any other flat list is one unit

    bias_columns = 1 if key == "theta" else 0
    if inputs is None or matrix.shape[1] == inputs + bias_columns:
        return matrix
    rows, columns = matrix.T.shape if key == "kernel" else matrix.shape  # as they were written
    cause = f"{what} takes {count(inputs, 'input')}, so {_rule(key, rows, columns, inputs)}"
    remedy = f"For this {rows} × {columns} matrix, {_remedy(key, rows, columns, inputs)}"
    culprit = one_or_list(node)[0] if _is_list_of_rows(node) else node
    raise culprit.error(f"{cause}. {remedy}")


def _rule(key: str, rows: int, columns: int, inputs: int) -> str:
    if key == "kernel":
        return f"it needs {count(inputs, 'row')}; this one has {rows}"
    if key == "theta":
        return f"each row needs {inputs + 1} numbers (bias first); this one has {columns}"
    return f"each row needs {count(inputs, 'number')}; this one has {columns}"


def _remedy(key: str, rows: int, columns: int, inputs: int) -> str:
    """Every way in which a matrix of this shape would fit, the likeliest first."""
    fits = {"weight": columns == inputs, "kernel": rows == inputs, "theta": columns == inputs + 1}
    remedies = [f"write it as '{other}' ({_LAYOUTS[other]})" for other in fits if fits[other]]
    if key == "theta" and fits["weight"]:
        remedies.insert(0, "put each unit's bias first")
    if rows == inputs + 1:
        rank = 0 if key == "theta" else 1
        remedies.insert(rank, "transpose it to a 'theta' with a row per unit")
    return ", or ".join(remedies) or "check the layer before"


def read_vector(node: Node, what: str, length: int, noun: str, files: Files, shared: bool) -> Array:
    """A number per unit or input. A bare 0 stands for all, and with `shared` any number does."""
    array = read_array(node, files)
    is_bare_number = node.items is None
    if is_bare_number and (shared or array[0] == 0):
        return np.full(length, array[0])
    longest_axis = max(array.shape, default=1)  # a row or a column will do
    if array.size != length or longest_axis != length:
        needed = f"{count(length, 'number')}, one per {noun}"
        found = " × ".join(str(size) for size in array.shape)
        raise node.error(f"{what} needs {needed}; this one has {found}")
    return array.reshape(length)


def read_scaling(node: Node, inputs: int, files: Files, problems: Problems) -> Scaling:
    """The key `standardize`."""
    given = fields(node, keys.STANDARDIZE, "standardize", problems)
    if "mean" not in given or "std" not in given:
        remedy = "write mean: 0 or std: 1 for no change"
        raise node.error(f"standardize needs both 'mean' and 'std'; {remedy}")
    mean = read_vector(given["mean"], "mean", inputs, "input", files, shared=True)
    std = read_vector(given["std"], "std", inputs, "input", files, shared=True)
    not_positive = np.flatnonzero(std <= 0)
    if not_positive.size:
        cause = f"the std of input {not_positive[0] + 1} is not above 0"
        raise given["std"].error(f"{cause}; use 1 for a constant input")
    return Scaling(mean, std)
