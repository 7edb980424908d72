"""The keys of a draft that make its network."""

from pathlib import Path
from typing import Any

from nnspec.drafting.draft import COMMAND, Draft, Keys, located
from nnspec.errors import Place, SpecError
from nnspec.formats.files import Files
from nnspec.formats.recognize import format_of
from nnspec.formats.refusal import reading
from nnspec.models.forward_key import BLANK_STEP, modules_of, steps_with
from nnspec.models.model_key import STATE_DICTS
from nnspec.models.onnx.graph_values import RUNTIME
from nnspec.models.state_dict import kind_of, listing
from nnspec.reading.document import read_document
from nnspec.reading.specs import spec_of
from nnspec.reading.tree import Node
from nnspec.reading.values import as_data, entry_of, pairs, path_of
from nnspec.spec import Spec
from nnspec.words import is_yaml

_NETWORK_KEYS = (
    "model",
    "forward",
    "ignore",
    "runtime",
    "inputs",
    "standardize",
    "classes",
    "threshold",
)


def add_model(draft: Draft, model: Path) -> Spec | None:
    """Gives a spec without claims, or None if not even the network's sizes are known."""
    model = Files().admit(model, COMMAND)
    if is_yaml(model.name):
        draft.add(_keys_of_spec(model))
        if "forward" in draft.keys:
            draft.warn(
                "A wrong 'forward' can score well too, and this draft cannot tell. "
                "To be sure of it, claim your framework's own outputs."
            )
        return draft.tried()
    draft.add({"model": located(model)})
    if format_of(model, COMMAND) in STATE_DICTS:
        return _add_forward(draft, model)
    try:
        return draft.tried()
    except SpecError as error:
        if RUNTIME not in str(error):  # the ONNX reader's own advice, where it applies
            raise
    draft.comment(
        "This is more than a chain of dense layers. So it is run as it is, with no proofs."
    )
    draft.add({"runtime": "onnxruntime"})
    return draft.tried()


def _add_forward(draft: Draft, model: Path) -> Spec | None:
    with reading(model, COMMAND):
        modules = modules_of(model, COMMAND, Files())
    draft.warn(
        "Finish 'forward', since a state_dict holds neither the order of its modules nor their "
        f"activations. Put the modules in the order of your forward(). Replace each {BLANK_STEP} "
        "with what is applied there: relu, tanh, sigmoid, softmax, ..., or linear for none."
    )
    draft.comment(f"The file holds {listing(modules, modules)}.")
    draft.add({"forward": [*steps_with(BLANK_STEP, modules), BLANK_STEP]})
    # Only the sizes are needed here, and batch normalizations are often declared out of order.
    batch_norms = [name for name in modules if kind_of(modules[name]) == "BatchNorm"]
    others = {name: modules[name] for name in modules if name not in batch_norms}
    draft.stand_ins["forward"] = steps_with("linear", others)
    if batch_norms:
        draft.stand_ins["ignore"] = batch_norms
    try:
        return draft.tried()
    except SpecError as error:
        cause = error.problems[0].message
        draft.warn(f"Nothing is claimed yet, since the modules do not fit as listed: {cause}.")
        return None


def _keys_of_spec(path: Path) -> Keys:
    """The network of a spec that the user began, or finished."""
    document = read_document(path)
    if document is None or entry_of(document.root, "model") is None:
        remedy = "give the model's own file, or a spec with a line such as model: churn.onnx"
        raise SpecError.at(Place(path), f"this names no model file; {remedy}")
    spec_of(document, need_claims=False)  # reports a mistake at its own line
    keys = {}
    for key in _NETWORK_KEYS:
        if node := entry_of(document.root, key):
            keys[key] = _with_paths(key, node)
    return keys


def _with_paths(key: str, node: Node) -> Any:
    """As plain data, in which each file is a Path, since the draft may lie in another folder."""
    if node.is_mapping:
        return {name.text: _with_paths(name.text, value) for name, value in pairs(node, key)}
    if key.lower() in ("model", "file"):
        return located(path_of(node))
    return as_data(node)
