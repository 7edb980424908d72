"""Without a network, the outputs are what the claims speak of."""

import re
from contextlib import suppress
from math import prod

from nnspec.errors import SpecError
from nnspec.formats.files import Files
from nnspec.reading.keys import KINDS
from nnspec.reading.tree import Node
from nnspec.reading.values import entry_of, one_or_list, path_of
from nnspec.words import default_outputs


def implied_outputs(given: dict[str, Node], classes: tuple[str, ...], files: Files) -> tuple[str, ...]:
    """A guess from nodes that are not yet validated; their mistakes are reported as they are read."""
    mappings = [given.get("logic")]
    widths = [len(classes) if len(classes) > 2 else 1]
    for key in KINDS:
        for entry in one_or_list(given[key]) if key in given else []:
            mappings.append(entry_of(entry, "units"))
            if output := entry_of(entry, "output"):
                widths.append(_columns(entry, output, files) if key == "data" else len(one_or_list(output)))
    keys = [key for node in mappings if node and node.is_mapping for key in (node.items or [])[::2]]
    named = list({key.text.casefold(): key.text for key in keys}.values())
    numbers = [int(found[1]) for name in named if (found := re.fullmatch(r"y(\d{1,4})", name))]
    width = max(widths + numbers)
    return tuple(named) if len(numbers) < len(named) or (named and width == 1) else default_outputs(width)


def _columns(entry: Node, output: Node, files: Files) -> int:
    from nnspec.formats.arrays.opening import open_arrays
    from nnspec.formats.recognize import format_of

    if span := re.fullmatch(r"\D*(\d{1,6})\.\.\D*(\d{1,6})", output.text):
        return int(span[2]) - int(span[1]) + 1
    if (file := entry_of(entry, "file")) and output.text:
        with suppress(SpecError):
            if format_of(path := files.admit(path_of(file), file.place), file.place) != "text":
                shape = open_arrays(path, file.place).pick(output.text, file.place)[1].shape
                return 1 if 1 in shape else prod(shape[1:])
    return len(one_or_list(output))
