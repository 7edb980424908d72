"""A file to a Spec, an Exercise or a bare Network."""

from collections.abc import Callable, Iterator
from os import PathLike
from pathlib import Path

from nnspec.claims.claim import Claim
from nnspec.engine.network import Network
from nnspec.errors import Place, SpecError
from nnspec.formats.files import Files
from nnspec.reading import keys
from nnspec.reading.claims import read_cases, read_logic, read_ranges
from nnspec.reading.document import NOT_A_SPEC, Document, read_document
from nnspec.reading.networks import NetworkReader
from nnspec.reading.prose import reason, text
from nnspec.reading.scope import Scope, read_scope
from nnspec.reading.tree import Node
from nnspec.reading.values import Problems, entry_of, fields, one_or_list, with_keys
from nnspec.spec import Exercise, Spec
from nnspec.words import Text

_ADD_A_CLAIM = "add cases, logic, data or ranges, or move a part that is only for 'use' out of this folder"


def _read_data(node: Node, scope: Scope) -> Iterator[Claim]:
    from nnspec.reading.data import read_data  # the table readers are loaded only for specs that need them

    return read_data(node, scope)


_CLAIM_READERS: dict[str, Callable[[Node, Scope], Iterator[Claim]]] = {
    "cases": read_cases,
    "logic": read_logic,
    "data": _read_data,
    "ranges": read_ranges,
}


def load(path: str | PathLike[str], *, need_claims: bool = True) -> Spec:
    """Read a spec.

    Args:
        path: A YAML file.
        need_claims: Pass False to accept a network that has no claims.

    Raises:
        SpecError: With every mistake found, each at its file, line and column.
    """
    return spec_of(_document(Path(path)), need_claims)


def spec_of(document: Document, need_claims: bool = True) -> Spec:
    spec = _read(document, need_claims, need_network=True)
    assert isinstance(spec, Spec)
    return spec


def load_exercise(path: Path, to_fit: bool = False) -> Exercise:
    """A spec that need not have a network. One that is about to be fitted may have broken layers."""
    document = _document(path)
    try:
        return _read(document, need_claims=True, need_network=False)
    except SpecError:
        # Without the layers, a claim on a hidden unit would be taken for one on an output.
        layers = entry_of(document.root, "layers")
        if not to_fit or not layers or any(entry_of(layer, "units") for layer in one_or_list(layers)[:-1]):
            raise
    root = with_keys(document.root, lambda key: key.lower() != "layers")
    return _read(document._replace(root=root), need_claims=True, need_network=False)


def load_network(path: Path, folder: Path) -> Network:
    """A spec's network alone, from files inside `folder` alone."""
    files = Files(folder)
    return NetworkReader(files).network_of(_document(files.admit(path, Place(path))))


def _document(path: Path) -> Document:
    document = read_document(path)
    if document is None:
        raise SpecError.at(Place(path), f"this is not a spec: {NOT_A_SPEC}")
    return document


def _read(document: Document, need_claims: bool, need_network: bool) -> Exercise:
    path, root, problems, files = document.path, document.root, Problems(document.problems), Files()
    problems.raise_any()
    given = fields(root, keys.SPEC, "a spec", problems)
    declared = NetworkReader(files).read(root, given, problems)
    scope = read_scope(given, declared, files, problems)
    claims: list[Claim] = []
    texts: dict[str, Text] = {}
    for key, node in given.items():
        with problems:
            if key in _CLAIM_READERS:
                claims += _CLAIM_READERS[key](node, scope)
            elif key == "fails":
                texts[key] = reason(node)
            elif key in ("title", "description") and (node.text or node.items):
                texts[key] = text(node, key)
    if need_network and "layers" not in given and "model" not in given:
        problems.add(root, "this spec has no network; add 'layers' or 'model', or let `nnspec fit` find one")
    if need_claims and not any(key in given for key in keys.CLAIM_KEYS):
        problems.add(root, f"this spec claims nothing, so it cannot fail; {_ADD_A_CLAIM}")
    try:
        problems.raise_any()
    except SpecError as error:
        error.files = frozenset(files.seen)
        raise
    exercise = Exercise(
        path,
        title=texts.get("title") or Text({"en": path.stem}),
        description=texts.get("description"),
        inputs=scope.inputs,
        outputs=tuple(unit.name for unit in scope.outputs),
        classes=scope.classes,
        scaling=declared.scaling,
        claims=tuple(claims),
        fails=texts.get("fails"),
        fails_place=given.get("fails", root).place,
        files=frozenset([path, *files.seen]),
    )
    return exercise.with_network(declared.network, tuple(declared.units)) if declared.network else exercise
