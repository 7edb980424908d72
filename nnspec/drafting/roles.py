"""Which columns of a file are the inputs: all but the target. Nothing is picked among them."""

from math import prod
from pathlib import Path
from typing import NamedTuple

from nnspec.drafting.draft import COMMAND
from nnspec.errors import Place, SpecError
from nnspec.formats.arrays.opening import Contents, open_arrays
from nnspec.formats.files import Files
from nnspec.formats.recognize import TABLE_FORMATS, format_of
from nnspec.formats.tables.header import Header
from nnspec.formats.tables.request import Request, Wanted, by_position
from nnspec.formats.tables.stream import layout_of
from nnspec.spec import Spec
from nnspec.words import count, listed, numbered

_MAX_NAMES = 50  # more would bury the rest of the spec
_MAX_LISTED = 30


class Roles(NamedTuple):
    """Columns as a data entry names them.

    Attributes:
        names: For the key `inputs`. It is empty where the columns have none, or too many.
        target_width: How many columns the target comes to.
    """

    inputs: tuple[str, ...]
    names: tuple[str, ...]
    target: tuple[str, ...]
    target_width: int


def roles_in(data: Path, spec: Spec, typed_target: tuple[str, ...]) -> Roles:
    Files().admit(data, COMMAND)
    found = format_of(data, COMMAND)
    contents = None if found in TABLE_FORMATS else open_arrays(data, COMMAND)
    width = _width_of(typed_target, len(spec.outputs), contents)
    target = Wanted("--target", typed_target, width, COMMAND)

    has_own_names = spec.inputs != numbered("x", len(spec.inputs))
    if has_own_names:
        inputs = names = spec.inputs
    elif contents is None:
        inputs, names = _in_table(data, found == "workbook", spec, target)
    else:
        inputs, names = _in_arrays(contents, spec, target)
    return Roles(inputs, names, typed_target, width)


def _width_of(target: tuple[str, ...], outputs: int, contents: Contents | None) -> int:
    """A target has one column, or one for each output."""
    if len(target) != 1 or ".." in target[0]:
        return outputs
    if contents is not None and len(contents.arrays) > 1:  # the target is a whole array
        _, array = contents.pick(target[0], COMMAND)
        if array.shape[1:] == (outputs,):
            return outputs
    return 1


Columns = tuple[tuple[str, ...], tuple[str, ...]]  # `inputs` and `names` of Roles


def _in_table(data: Path, is_workbook: bool, spec: Spec, target: Wanted) -> Columns:
    first_column = Wanted("the model", ("1",), 1, COMMAND)  # a request needs some numbers
    request = Request((first_column,), columns=(target,) if target.items else ())
    layout = layout_of(data, request, is_workbook)
    if not layout.titles:
        return _by_number(data, layout.width, spec, target)

    header = Header(layout.titles)
    taken = header.columns(target, data.name) if target.items else []
    # Spreadsheets may save empty columns at the right.
    width = max(number for number, title in enumerate(header.titles, 1) if title)
    others = [index for index in range(width) if index not in taken]
    titles = [header.titles[index] or f"column {index + 1}" for index in others]
    _refuse_misfit(data, titles, spec, target)
    if len(others) <= _MAX_NAMES and all(header.titles[index] for index in others):
        return _spans(others), tuple(titles)
    by_title = f"{titles[0]}..{titles[-1]}"
    if header.find(by_title) == others:
        return (by_title,), ()
    return _spans(others), ()


def _in_arrays(contents: Contents, spec: Spec, target: Wanted) -> Columns:
    if len(contents.arrays) == 1:
        _, array = contents.pick(None, COMMAND)
        return _by_number(contents.path, prod(array.shape[1:]), spec, target)
    taken = [contents.pick(name, COMMAND)[0] for name in target.items]
    others = tuple(name for name in contents.arrays if name not in taken)
    if len(others) == 1:
        return others, ()
    if len(others) == len(spec.inputs) and all(_is_flat(contents, name) for name in others):
        return others, others
    cause = f"this file holds {contents.listing()}"
    remedy = "save one with only the inputs and the target, and name that array with --target"
    raise SpecError.at(Place(contents.path), f"{cause}; {remedy}")


def _is_flat(contents: Contents, name: str) -> bool:
    _, array = contents.pick(name, COMMAND)
    return array.ndim == 1


def _by_number(data: Path, width: int, spec: Spec, target: Wanted) -> Columns:
    taken = []
    for item in target.items:
        taken += by_position(target, item, width)
    others = [index for index in range(width) if index not in taken]
    _refuse_misfit(data, [str(index + 1) for index in others], spec, target)
    return _spans(others), ()


def _spans(indices: list[int]) -> tuple[str, ...]:
    """Columns by number, with neighbours joined: 1..3 and 5."""
    runs: list[list[int]] = []
    for index in indices:
        if runs and runs[-1][-1] == index:
            runs[-1].append(index + 1)
        else:
            runs.append([index + 1])
    return tuple(f"{run[0]}..{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def _refuse_misfit(data: Path, columns: list[str], spec: Spec, target: Wanted) -> None:
    inputs = len(spec.inputs)
    if len(columns) == inputs:
        return
    has = count(len(columns), "column") + (" besides the target" if target.items else "")
    cause = f"the model takes {count(inputs, 'input')}, but this file has {has}"
    if len(columns) < inputs:
        remedy = "save the columns as the model got them in training, such as one-hot"
    elif not target.items:
        remedy = "name what the model should answer with --target, and delete any other column"
    else:
        remedy = "delete the others, or name the model's own, as in inputs: [age, income]"
    message = f"{cause} ({listed(columns, _MAX_LISTED) or 'none'}); {remedy}"
    raise SpecError.at(Place(data), message)
