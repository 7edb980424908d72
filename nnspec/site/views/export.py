"""What the playground's script is told: the network, what each line accepts, and the maps."""

from math import inf, isinf, nextafter
from typing import Any

from nnspec.claims.evidence import Bounded, Box
from nnspec.engine.activations import Activation
from nnspec.engine.layer import Layer
from nnspec.present.lines import Line
from nnspec.present.numbers import is_squashed
from nnspec.reading.writers import claims_as_data
from nnspec.site.template import scaling_data, spec_template
from nnspec.site.views import maps
from nnspec.site.views.accepted import accepted, finite_or_none
from nnspec.site.views.boundary import Maps
from nnspec.site.views.challenge import Challenge
from nnspec.site.views.counted_rows import CountedRows
from nnspec.site.views.scene import Scene

# The stops of the slider that multiplies all weights.
SCALES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 10, 20, 50, 100)
# The labels that the script writes.
_WORDS = (
    "right",
    "wrong",
    "rows_right",
    "solved",
    "partly_checked",
    "ranges_refuted",
    "refuted",
    "undecided",
    "counterexample_at",
    "none_found",
    "copied",
    "not_a_number",
    "damaged_link",
    "do_undo",
    "do_swap_back",
    "counting",
    "rows_too_near",
)


def model_of(challenge: Challenge, drawn: Maps | None) -> dict[str, Any]:
    scene = challenge.scene
    spec = scene.spec
    address_key = f"nn.{scene.checked.spec.path.stem}"
    if scene.goal:
        address_key += f".{spec.path.stem}"
    # A map may add rows of data after the table's lines. They are not counted in the score.
    lines = drawn.lines if drawn else scene.lines
    claims = claims_as_data(spec, spec.claims)
    return {
        "key": address_key,
        "exercise": _exercise_name(scene),
        "layers": [layer_data(layer) for layer in spec.network.layers],
        "classes": scene.words.classes,
        "input": scene.input().tolist(),
        "scales": SCALES,
        "lines": [_line(line) for line in lines],
        "counted": len(scene.lines),
        "ranges": [_range(box) for box in challenge.boxes],
        "data": [_data_entry(scene, counted) for counted in challenge.counted],
        "outcome": challenge.best_outcome,
        "maps": maps.script_data(drawn.plane, drawn.shadings) if drawn else None,
        "template": spec_template(spec, claims, scene.say),
        "file": spec.path.name,
        "words": {key: scene.say.template(key) for key in _WORDS},
    }


def layer_data(layer: Layer) -> dict[str, Any]:
    """A layer as playground/forward.js takes it."""
    return {
        "theta": layer.theta.tolist(),
        "activation": _activation(layer.activation),
        "scaling": scaling_data(layer.scaling),
    }


def _activation(g: Activation) -> dict[str, Any]:
    ends = (g.low, g.high)
    if not g.reaches_ends:  # a float may round to an end that the value on paper never reaches
        ends = (nextafter(g.low, inf), nextafter(g.high, -inf))
    return {
        "word": g.word,
        "parameters": [finite_or_none(value) for value in g.parameters],
        "ends": [None if isinf(limit) else end for limit, end in zip(g.limits, ends, strict=True)],
        "jumps": g.jumps,
        "middle": g.middle,
        "squashed": is_squashed(g),
    }


def _line(line: Line) -> dict[str, Any]:
    return {
        "input": line.row.input.tolist(),
        "expected": [accepted(e, line.row.trace) for e in line.expected],
    }


def _range(box: Box) -> dict[str, Any] | None:
    """The checker's counterexample is among the points to try. Monotony is not tried."""
    if not isinstance(box, Bounded):
        return None
    return {
        "low": box.low.tolist(),
        "high": box.high.tolist(),
        "expected": [accepted(e) for e in box.expected],
        "suspects": [row.input.tolist() for row in box.rows],
    }


def _data_entry(scene: Scene, counted: CountedRows) -> dict[str, Any]:
    return {
        "file": counted.file,
        "total": counted.result.total,
        "needed": counted.needed,
        "decides": counted.decides,
        "remark": counted.remark(scene.say),
        "blocks": scene.checked.remember(("counted", counted.result), counted.blocks),
    }


def _exercise_name(scene: Scene) -> str | None:
    """What the browser keeps the work under. Work on anything but an exercise is not kept."""
    if not scene.played.handout:
        return None
    if scene.goal and scene.goal.name != scene.checked.name:
        return f"{scene.goal.name} from {scene.checked.name}"
    return scene.checked.name
