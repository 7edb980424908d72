"""A file or a mapping to a Spec, or to a bare network."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

from nnspec import features
from nnspec.binding import NamedNetwork
from nnspec.claims.claim import Claim
from nnspec.engine.network import Network
from nnspec.errors import Place, SpecError
from nnspec.formats.files import Files
from nnspec.reading import keys
from nnspec.reading.declared import Declared, has_network
from nnspec.reading.document import NOT_A_SPEC, Document, read_document
from nnspec.reading.networks import NetworkReader
from nnspec.reading.prose import is_blank, reason, text, translated_names
from nnspec.reading.scope import Scope, read_scope
from nnspec.reading.tree import MAPPING, Node
from nnspec.reading.values import Problems, entry_of, fields, one_or_list, with_keys
from nnspec.spec import NO_NETWORK, Spec
from nnspec.words import Text, listed

_NO_CLAIMS = "this spec claims nothing, so it cannot fail; add cases, logic, data or ranges"
_ELSE_FOR_A_FILE = "move a part that is only for 'use' out of this folder"
_ELSE_FOR_A_MAPPING = "pass need_claims=False"


def load(path: str | PathLike[str] | Mapping[str, Any], *, need_claims: bool = True) -> Spec:
    """Read a spec. One without a network can still be checked with a function.

    Args:
        path: A YAML file, or a mapping with the same keys, whose numbers may be arrays.
        need_claims: Pass False to accept a network that has no claims.

    Raises:
        SpecError: With every mistake found, each at its file, line and column.
    """
    if isinstance(path, Mapping):
        from nnspec.reading.from_python import document_of

        document = document_of(path)
    else:
        document = _document(Path(path))
    return spec_of(document, need_claims, need_network=not need_claims)


def load_exercise(path: Path, to_fit: bool = False) -> Spec:
    """A spec whose claims are for another network. With `to_fit`, its own may be broken."""
    document = _document(path)
    try:
        return spec_of(document, need_network=False)
    except SpecError:
        if not (to_fit and _can_drop_layers(document.root)):
            raise
    root = with_keys(document.root, lambda key: key.lower() != "layers")
    return spec_of(document._replace(root=root), need_network=False)


def _can_drop_layers(root: Node) -> bool:
    """Without the layers, a claim on a hidden unit would be taken for one on an output."""
    layers = entry_of(root, "layers")
    if layers is None:
        return False
    hidden_layers = one_or_list(layers)[:-1]
    return not any(entry_of(layer, "units") for layer in hidden_layers)


def load_network(path: Path, files: Files) -> NamedNetwork:
    """A spec's network alone, from what `files` admits."""
    document = _document(files.admit(path, Place(path)))
    declared = NetworkReader(files).alone(document)
    if not isinstance(declared.model, Network):
        raise SpecError.at(Place(path), "an answer must show its weights; delete 'runtime'")
    return NamedNetwork(declared.model, declared.inputs, declared.outputs, declared.classes)


def _document(path: Path) -> Document:
    document = read_document(path)
    if document is None:
        raise SpecError.at(Place(path), f"this is not a spec: {NOT_A_SPEC}")
    return document


def spec_of(document: Document, need_claims: bool = True, need_network: bool = True) -> Spec:
    """The Spec of a parsed file. An exercise never needs a network."""
    files = Files()
    try:
        return _read(document, files, need_claims, need_network)
    except SpecError as error:
        error.files = frozenset(files.seen)
        raise


@dataclass
class _Contents:
    """What a spec says beside its network."""

    claims: list[Claim] = field(default_factory=list)
    title: Text | None = None
    description: Text | None = None
    fails: Text | None = None
    names: dict[str, Text] = field(default_factory=dict)

    def read(self, key: str, node: Node, scope: Scope) -> None:
        if key in keys.KINDS:
            reader = features.load(features.READERS[key])
            self.claims += reader.read(node, scope)
        elif key == "title" and not is_blank(node):
            self.title = text(node, key)
        elif key == "description" and not is_blank(node):
            self.description = text(node, key)
        elif key == "fails":
            self.fails = reason(node)
        elif key == "names" and not scope.guessed:
            known = (*scope.inputs, *scope.unit_names.names, *scope.classes)
            self.names = translated_names(node, known)


def _read(document: Document, files: Files, need_claims: bool, need_network: bool) -> Spec:
    root = document.root
    problems = Problems(document.problems)
    problems.raise_any()

    given = fields(root, keys.SPEC, "a spec", problems)
    networks = NetworkReader(files)
    declared = networks.read(root, given, problems)
    scope = read_scope(given, declared, networks, problems)
    contents = _Contents()
    for key, node in given.items():
        with problems:
            contents.read(key, node, scope)
    if scope.is_exercise:
        from nnspec.exercises import exercise_key

        with problems:
            exercise = exercise_key.read_exercise(given["exercise"], problems)

    if need_network and not has_network(given) and not scope.is_exercise:
        problems.add(root, NO_NETWORK)
    if need_claims and not any(key in given for key in keys.KINDS):
        other_remedy = _ELSE_FOR_A_MAPPING if document.path == MAPPING else _ELSE_FOR_A_FILE
        problems.add(root, f"{_NO_CLAIMS}, or {other_remedy}")
    _check_keys_agree(given, declared, scope, contents.claims)
    problems.raise_any()

    spec = _assembled(document, given, declared, scope, contents)
    if scope.is_exercise and spec.claims:
        return exercise_key.as_exercise(spec, exercise, given["exercise"].place)
    return spec


def _check_keys_agree(
    given: dict[str, Node], declared: Declared, scope: Scope, claims: list[Claim]
) -> None:
    """Adds the problems that show only once the network and the claims are both read."""
    outputs = len(scope.outputs)
    if declared.threshold is not None and outputs != 1 and not scope.guessed:
        cause = f"'threshold' is for one output, but this spec has {outputs}"
        scope.problems.add(given["threshold"], f"{cause}, of which the largest wins; delete it")
    if declared.reordered and not all(claim.only_classes for claim in claims):
        cause = f"the network has its classes in the order {listed(declared.classes)}"
        remedy = "list them so, since some claims go by position"
        scope.problems.add(given["classes"], f"{cause}; {remedy}")


def _assembled(
    document: Document,
    given: dict[str, Node],
    declared: Declared,
    scope: Scope,
    contents: _Contents,
) -> Spec:
    path = document.path
    default_title = "untitled" if path == MAPPING else path.stem
    outputs = tuple(unit.name for unit in scope.outputs)
    return Spec(
        path=path,
        title=contents.title or Text({"en": default_title}),
        description=contents.description,
        inputs=scope.inputs,
        outputs=outputs,
        classes=scope.classes,
        units=(*declared.units[:-1], outputs),
        names=contents.names,
        model=declared.model,
        scaling=declared.scaling,
        tolerance=scope.tolerance,
        claims=tuple(contents.claims),
        fails=contents.fails,
        fails_place=given.get("fails", document.root).place,
        above_fails=_entry_above_fails(given, contents.claims),
        exercise=None,
        files=frozenset([path, *scope.files.seen]),
        threshold=declared.threshold,
    )


def _entry_above_fails(given: dict[str, Node], claims: list[Claim]) -> str | None:
    """The id of the entry that the spec's `fails` would belong to, if it were indented."""
    key = _key_above_fails(given)
    if key not in keys.KINDS or not given[key].is_list:
        return None
    last_entry = one_or_list(given[key])[-1]
    if last_entry.is_flow:  # its keys stand between braces, so none can have lost its indent
        return None
    for claim in reversed(claims):
        if claim.place == last_entry.place and not claim.fails:
            return claim.id
    return None


def _key_above_fails(given: dict[str, Node]) -> str:
    """It is empty if there is none. `tolerance` does not count: it may have lost its indent too."""
    if "fails" not in given:
        return ""
    line = given["fails"].place.line
    above = [key for key in given if given[key].place.line < line and key != "tolerance"]
    return max(above, key=lambda key: given[key].place, default="")
