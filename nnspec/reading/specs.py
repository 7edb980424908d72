"""A file to a Spec, or to a bare network."""

from os import PathLike
from pathlib import Path

from nnspec import features
from nnspec.binding import NamedNetwork
from nnspec.claims.claim import Claim
from nnspec.engine.network import Network
from nnspec.errors import Place, SpecError
from nnspec.exercises.exercise import Exercise
from nnspec.formats.files import Files
from nnspec.reading import keys
from nnspec.reading.document import NOT_A_SPEC, Document, read_document
from nnspec.reading.networks import NetworkReader
from nnspec.reading.prose import is_blank, reason, text, translated_names
from nnspec.reading.scope import read_scope
from nnspec.reading.tree import Node
from nnspec.reading.values import Problems, entry_of, fields, number, one_or_list, with_keys
from nnspec.spec import NO_NETWORK, Spec
from nnspec.words import Text, listed

_ADD_A_CLAIM = "add cases, logic, data or ranges, or move a part that is only for 'use' out of this folder"


def load(path: str | PathLike[str], *, need_claims: bool = True) -> Spec:
    """Read a spec. One without a network can still be checked with a function.

    Args:
        path: A YAML file.
        need_claims: Pass False to accept a network that has no claims.

    Raises:
        SpecError: With every mistake found, each at its file, line and column.
    """
    return spec_of(_document(Path(path)), need_claims, need_network=not need_claims)


def load_exercise(path: Path, to_fit: bool = False) -> Spec:
    """A spec that is about to be fitted may have broken layers."""
    document = _document(path)
    try:
        return spec_of(document, need_network=False)
    except SpecError:
        # Without the layers, a claim on a hidden unit would be taken for one on an output.
        layers = entry_of(document.root, "layers")
        if not to_fit or not layers or any(entry_of(layer, "units") for layer in one_or_list(layers)[:-1]):
            raise
    root = with_keys(document.root, lambda key: key.lower() != "layers")
    return spec_of(document._replace(root=root), need_network=False)


def load_network(path: Path, files: Files) -> NamedNetwork:
    """A spec's network alone, from what `files` admits."""
    declared = NetworkReader(files).alone(_document(files.admit(path, Place(path))))
    if not isinstance(declared.model, Network):
        raise SpecError.at(Place(path), "an answer must show its weights; delete 'runtime'")
    return NamedNetwork(declared.model, declared.inputs, declared.outputs, declared.classes)


def _document(path: Path) -> Document:
    document = read_document(path)
    if document is None:
        raise SpecError.at(Place(path), f"this is not a spec: {NOT_A_SPEC}")
    return document


def spec_of(document: Document, need_claims: bool = True, need_network: bool = True) -> Spec:
    """An exercise never needs a network."""
    files = Files()
    try:
        return _read(document, files, need_claims, need_network)
    except SpecError as error:
        error.files = frozenset(files.seen)
        raise


def _read(document: Document, files: Files, need_claims: bool, need_network: bool) -> Spec:
    path, root, problems = document.path, document.root, Problems(document.problems)
    problems.raise_any()
    given, networks = fields(root, keys.SPEC, "a spec", problems), NetworkReader(files)
    declared = networks.read(root, given, problems)
    scope = read_scope(given, declared, networks, problems)
    claims: list[Claim] = []
    texts: dict[str, Text] = {}
    names, exercise = {}, Exercise()
    for key, node in given.items():
        with problems:
            if key in keys.KINDS:
                claims += features.load(features.READERS[key]).read(node, scope)
            elif key == "fails":
                texts[key] = reason(node)
            elif key in ("title", "description") and not is_blank(node):
                texts[key] = text(node, key)
            elif key == "names" and not scope.guessed:
                names = translated_names(node, (*scope.inputs, *scope.unit_names.names, *scope.classes))
            elif key == "exercise" and node.is_mapping:
                exercise = _exercise(fields(node, keys.EXERCISE, "exercise", problems))
    if need_network and "layers" not in given and "model" not in given and not scope.is_exercise:
        problems.add(root, NO_NETWORK)
    if declared.threshold is not None and not scope.guessed and len(scope.outputs) != 1:
        cause = f"'threshold' is for one output, but this spec has {len(scope.outputs)}"
        problems.add(given["threshold"], f"{cause}, of which the largest wins; delete it")
    if need_claims and not any(key in given for key in keys.KINDS):
        problems.add(root, f"this spec claims nothing, so it cannot fail; {_ADD_A_CLAIM}")
    if declared.reordered and not all(claim.only_classes for claim in claims):
        order = f"the network has its classes in the order {listed(declared.classes)}"
        problems.add(given["classes"], f"{order}; list them so, since some claims go by position")
    problems.raise_any()
    outputs = tuple(unit.name for unit in scope.outputs)
    spec = Spec(
        path,
        title=texts.get("title") or Text({"en": path.stem}),
        description=texts.get("description"),
        inputs=scope.inputs,
        outputs=outputs,
        classes=scope.classes,
        units=(*declared.units[:-1], outputs),
        names=names,
        model=declared.model,
        scaling=declared.scaling,
        tolerance=scope.tolerance,
        claims=tuple(claims),
        fails=texts.get("fails"),
        fails_place=given.get("fails", root).place,
        above_fails=_entry_above_fails(given, claims),
        exercise=None,
        files=frozenset([path, *files.seen]),
        threshold=declared.threshold,
    )
    return spec.as_exercise(exercise, given["exercise"].place) if scope.is_exercise and claims else spec


def _exercise(given: dict[str, Node]) -> Exercise:
    points = number(given["points"]) if "points" in given else 1.0
    if points < 0:
        raise given["points"].error("points cannot be negative")
    if "hidden_units" not in given:
        return Exercise(points)
    if (most := number(given["hidden_units"])) < 0 or not most.is_integer():
        raise given["hidden_units"].error("hidden_units needs a whole number: the most that are allowed")
    return Exercise(points, int(most))


def _entry_above_fails(given: dict[str, Node], claims: list[Claim]) -> str | None:
    """The id of an entry, written a key to a line, that `fails` follows with at most a tolerance between."""
    if "fails" not in given:
        return None
    line = given["fails"].place.line
    above = [key for key, node in given.items() if node.place.line < line and key != "tolerance"]
    key = max(above, key=lambda key: given[key].place, default="")
    last = one_or_list(given[key])[-1] if key in keys.KINDS and given[key].is_list else None
    if last is None or last.is_flow:
        return None
    ids = [claim.id for claim in claims if claim.place == last.place and not claim.fails]
    return ids[-1] if ids else None
