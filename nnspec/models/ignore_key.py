"""The key `ignore`, and the rule that it lifts: `layers` may leave out no batch normalization."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from nnspec.errors import shown
from nnspec.formats.arrays import contents_of
from nnspec.formats.arrays.opening import MAX_LISTED
from nnspec.formats.arrays.stored import Arrays, shape_or_empty
from nnspec.formats.files import Files
from nnspec.reading.tree import Node
from nnspec.reading.values import one_or_list, words
from nnspec.words import listed, quoted

# The variance of a batch normalization, as PyTorch and Keras name it.
_VARIANCE = re.compile(r"(?P<module>.*?)[./_]?(running_var|moving_variance)(:0)?")
_UNNAMED = re.compile(r"arr_(?P<position>\d{1,9})")  # as numpy.savez calls an array without a name


def ignored_names(given: dict[str, Node], names: Iterable[str], prefix: str = "") -> set[str]:
    """The names that `ignore` covers. A module covers all that is within it."""
    if "ignore" not in given:
        return set()
    covered: dict[str, set[str]] = {}  # a.b.c is covered by a, by a.b and by itself
    for name in names:
        for end in re.finditer(r"[./]|$", name):
            covered.setdefault(name[: end.start()], set()).add(name)
    ignored = set()
    for item in one_or_list(given["ignore"]):
        name = words(item, "a name in ignore")
        found = covered.get(prefix + name) or covered.get(name)
        if not found:
            remedy = f"choose from {listed(covered, MAX_LISTED)}" if covered else "delete it"
            raise item.error(f"there is no module {quoted(name)} to ignore; {remedy}")
        ignored |= found
    return ignored


def check_batch_norms(given: dict[str, Node], used: dict[Path, set[str]], files: Files) -> None:
    """`used` has the arrays that `layers` names in each file, in lower case."""
    unused: dict[str, Path] = {}
    for path, names in used.items():
        arrays = contents_of(path, given["layers"].place, files).arrays
        left = {name: array for name, array in arrays.items() if name.casefold() not in names}
        unused |= dict.fromkeys(_batch_norms(left), path)
    ignored = ignored_names(given, unused)
    for name, path in unused.items():
        if name not in ignored:
            holds = f"{shown(path)} holds the batch normalization {quoted(name)}"
            cause = f"{holds}, which these layers leave out"
            remedy = "name a state_dict under 'model' with 'forward', or a .keras file"
            if_unused = f"If it is not part of this network, write ignore: [{name}]"
            raise given["layers"].error(f"{cause}; {remedy}. {if_unused}")


def _batch_norms(arrays: Arrays) -> Iterator[str]:
    for name in arrays:
        if found := _VARIANCE.fullmatch(name):
            yield found["module"] or name
        elif _is_unnamed_variance(name, arrays):
            yield name


def _is_unnamed_variance(name: str, arrays: Arrays) -> bool:
    """Keras's get_weights() has no names. It gives four flat arrays in a row, the variance last."""
    found = _UNNAMED.fullmatch(name)
    array = arrays[name]
    if not found or not isinstance(array, np.ndarray):
        return False
    if array.ndim != 1 or array.dtype.kind != "f" or not (array >= 0).all():
        return False
    position = int(found["position"])
    three_before = [arrays.get(f"arr_{position - back}") for back in (1, 2, 3)]
    return all(shape_or_empty(other) == array.shape for other in three_before)
