"""A Python mapping as the tree that YAML would give, so that the same readers serve both.

A node has no line here. Its place is the way to it, such as `<mapping>.layers[0].theta`.
"""

import os
from collections.abc import Iterable, Mapping
from functools import cached_property
from numbers import Number
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nnspec.engine.activations import Array
from nnspec.numerals import MAX_WHOLE
from nnspec.reading.document import Document
from nnspec.reading.tree import MAPPING, MAX_DEPTH, Node


def document_of(mapping: Mapping[Any, Any]) -> Document:
    root = _node(mapping, MAPPING.name, depth=0)
    return Document(MAPPING, root, [])


class _Float(Node):
    """Its `text` has the digits that Python prints. For a float32, those are not all it holds."""

    __slots__ = ("value",)

    def __init__(self, value: float | np.floating[Any], way: str) -> None:
        super().__init__(MAPPING, way, _printed(value))
        self.value = float(value)

    def exact_value(self) -> float:
        return self.value


def _printed(value: float | np.floating[Any]) -> str:
    """The fewest digits that tell it from its neighbours, whatever NumPy's print options are."""
    if isinstance(value, float):
        return repr(float(value))
    return repr(float(np.format_float_scientific(value)))


class _Numbers(Node):
    """An array. A layer takes it whole, so its items are made only if a reader asks for them."""

    def __init__(self, array: NDArray[Any], way: str) -> None:
        super().__init__(MAPPING, way)
        del self.items  # so that the property below is used
        self.array = array
        self.is_flow = True

    @cached_property
    def items(self) -> list[Node]:  # type: ignore[override]
        return _items(self.array, self.mark, depth=0)

    def exact_array(self) -> Array | None:
        numbers = np.array(self.array, dtype=np.float64)  # a copy, which later edits do not reach
        limit = np.inf if self.array.dtype.kind == "f" else MAX_WHOLE
        if numbers.size and (np.abs(numbers) < limit).all():
            return numbers
        return None  # it is then read item by item, which finds the fault and its place


def _node(value: object, way: str, depth: int) -> Node:
    if depth > MAX_DEPTH:
        message = f"this is nested more than {MAX_DEPTH} deep; look for a list that holds itself"
        raise _text("", way).error(message)
    if value is None:
        return _text("", way)
    if isinstance(value, float | np.floating):
        return _Float(value, way)
    if isinstance(value, str | Number | np.bool_):
        return _text(str(value), way)
    if isinstance(value, os.PathLike):
        return _text(os.fsdecode(value), way)
    if isinstance(value, Mapping):
        return _mapping(value, way, depth)
    if hasattr(value, "__array__") and not isinstance(value, np.generic):
        return _array(value, way, depth)
    if isinstance(value, Iterable) and not isinstance(value, set | frozenset | bytes):
        return _list(list(value), way, depth)
    cause = f"a spec cannot hold this {type(value).__name__}"
    raise _text("", way).error(f"{cause}; give text, a number, an array, a list or a dict")


def _text(text: str, way: str) -> Node:
    return Node(MAPPING, way, text)


def _mapping(mapping: Mapping[Any, Any], way: str, depth: int) -> Node:
    items = []
    for key, value in mapping.items():
        way_to_value = f"{way}.{key}"
        items += [_text(str(key), way_to_value), _node(value, way_to_value, depth + 1)]
    node = _collection(items, way)
    node.is_mapping = True
    return node


def _array(value: Any, way: str, depth: int) -> Node:
    """NumPy's own, or one that it can convert, such as a tensor or a table."""
    try:
        array = np.asanyarray(value)
    except (TypeError, ValueError, RuntimeError) as error:
        raise _text("", way).error(f"NumPy cannot read this array: {error}") from None
    if np.ma.is_masked(array):  # the numbers under the mask must not count
        raise _text("", way).error("this array has masked values; fill them in")
    array = np.asarray(array)
    if array.ndim == 0:
        return _node(array[()], way, depth + 1)
    if array.dtype.kind in "fiu":  # floats, and whole numbers with or without a sign
        return _Numbers(array, way)
    return _list(list(array), way, depth)


def _list(values: list[Any], way: str, depth: int) -> Node:
    if all(type(value) is float for value in values):  # as from `tolist()`, so it may be long
        return _Numbers(np.array(values), way)
    return _collection(_items(values, way, depth), way)


def _items(values: Iterable[Any], way: str, depth: int) -> list[Node]:
    return [_node(value, f"{way}[{i}]", depth + 1) for i, value in enumerate(values)]


def _collection(items: list[Node], way: str) -> Node:
    node = Node(MAPPING, way, items=items)
    node.is_flow = True  # it has no indent that could be wrong
    return node
