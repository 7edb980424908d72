"""Without a network, the outputs are what the claims speak of."""

import re
from collections.abc import Iterator
from math import prod

from nnspec.errors import SpecError
from nnspec.formats.files import Files
from nnspec.reading.keys import KINDS
from nnspec.reading.tree import Node
from nnspec.reading.values import entry_of, one_or_list, path_of
from nnspec.words import default_outputs

# The digits are limited, so that a slip cannot ask for millions of outputs.
_DEFAULT_NAME = re.compile(r"y(?P<number>\d{1,4})")
_SPAN_OF_COLUMNS = re.compile(r"\D*(?P<first>\d{1,6})\.\.\D*(?P<last>\d{1,6})")  # such as p0..p9


def implied_outputs(
    given: dict[str, Node], classes: tuple[str, ...], files: Files
) -> tuple[str, ...]:
    """The names of the outputs, from nodes that are not yet validated.

    The mistakes in those nodes are reported later, when the claims are read.
    """
    names = _named_units(given)
    numbers = []
    for name in names:
        default_name = _DEFAULT_NAME.fullmatch(name)
        if default_name is None:
            return names  # the author has chosen them
        numbers.append(int(default_name["number"]))
    for_classes = len(classes) if len(classes) > 2 else 1  # one output is enough for two
    width = max([for_classes, *numbers, *_widths_of_output(given, files)])
    if names and width == 1:
        return names
    return default_outputs(width)


def _entries(given: dict[str, Node]) -> Iterator[tuple[str, Node]]:
    """Every entry of every kind of claim, after the key of its kind."""
    for key in KINDS:
        if key in given:
            for entry in one_or_list(given[key]):
                yield key, entry


def _named_units(given: dict[str, Node]) -> tuple[str, ...]:
    """The units that `logic` and `units` name, each once."""
    mappings = [given.get("logic")]
    mappings += [entry_of(entry, "units") for _, entry in _entries(given)]
    names = {}
    for mapping in mappings:
        if mapping is not None:
            for key in mapping.keys:
                names[key.text.casefold()] = key.text
    return tuple(names.values())


def _widths_of_output(given: dict[str, Node], files: Files) -> Iterator[int]:
    """For each key `output`, how many outputs it speaks of."""
    for key, entry in _entries(given):
        output = entry_of(entry, "output")
        if output is None:
            continue
        if key == "data":
            yield _columns(entry, output, files)
        else:
            yield len(one_or_list(output))


def _columns(entry: Node, output: Node, files: Files) -> int:
    """In a data entry, `output` is a span of columns, the name of an array, or a list."""
    span = _SPAN_OF_COLUMNS.fullmatch(output.text)
    if span:
        return int(span["last"]) - int(span["first"]) + 1
    file = entry_of(entry, "file")
    if file and output.text:
        shape = _shape_of_array(file, output.text, files)
        if shape is not None:
            is_vector = 1 in shape  # MATLAB may store it as a row
            return 1 if is_vector else prod(shape[1:])
    return len(one_or_list(output))


def _shape_of_array(file: Node, name: str, files: Files) -> tuple[int, ...] | None:
    """None where the file is text, or has no such array."""
    from nnspec.formats.arrays.opening import open_arrays
    from nnspec.formats.recognize import format_of

    try:
        path = files.admit(path_of(file), file.place)
        if format_of(path, file.place) == "text":
            return None
        _, array = open_arrays(path, file.place).pick(name, file.place)
    except SpecError:
        return None
    return tuple(array.shape)
