"""A spec written out in one file, with a gap for each theta that the playground fills."""

from typing import Any

from nnspec.engine.layer import Scaling
from nnspec.present.labels import Labels
from nnspec.present.yaml_text import block, flow
from nnspec.spec import Spec

_THETA = "    theta: "


def spec_template(spec: Spec, claims: dict[str, Any], say: Labels) -> list[str]:
    """The text before each theta, and then the text after the last.

    `claims` are the keys that state the spec's claims.
    """
    keys = _task(spec, say)
    keys["inputs"] = spec.inputs
    keys["classes"] = spec.classes
    keys["standardize"] = scaling_data(spec.network.layers[0].scaling)

    pieces = []
    for layer, units in zip(spec.network.layers, spec.units, strict=True):
        piece = f"\n  - activation: {layer.activation.name}\n"
        if units:
            piece += f"    units: {flow(units)}\n"
        pieces.append(piece + _THETA)
    pieces[0] = f"{block(keys)}layers:  # {say('row_of_theta')}{pieces[0]}"
    return [*pieces, "\n" + block(claims)]


def spec_text(spec: Spec, claims: dict[str, Any], say: Labels) -> str:
    """The template with the spec's own weights, as playground/state.js writes them."""
    *pieces, ending = spec_template(spec, claims, say)
    between_rows = ",\n" + " " * len(f"{_THETA}[")  # each row stands under the first
    text = ""
    for piece, layer in zip(pieces, spec.network.layers, strict=True):
        rows = between_rows.join(flow(row) for row in layer.theta.tolist())
        text += f"{piece}[{rows}]"
    return text + ending


def scaling_data(scaling: Scaling | None) -> dict[str, Any] | None:
    """The value of the key `standardize`."""
    if scaling is None:
        return None
    return {"mean": scaling.mean.tolist(), "std": scaling.std.tolist()}


def _task(spec: Spec, say: Labels) -> dict[str, Any]:
    """The keys that tell a student what to do, if the spec is an exercise."""
    if spec.exercise is None:
        return {}
    description = None
    if spec.description:
        description = " ".join(say.text(spec.description).split())
    terms = {key: value for key, value in spec.exercise._asdict().items() if value is not None}
    return {"title": say.text(spec.title), "description": description, "exercise": terms}
