"""What the playground's script is told: the network, the values that each line accepts, and the maps."""

from math import inf, isinf, nextafter
from typing import Any

import numpy as np

from nnspec.claims.evidence import Bounded, Box
from nnspec.claims.expectations import Expectation, Wins
from nnspec.engine.activations.precise import as_typed
from nnspec.engine.layer import Layer
from nnspec.engine.network import Trace
from nnspec.present.numbers import is_squashed
from nnspec.reading.writers import claims_as_data
from nnspec.site.template import spec_template
from nnspec.site.views import maps
from nnspec.site.views.boundary import Maps
from nnspec.site.views.challenge import Challenge

SCALES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 10, 20, 50, 100)
_WORDS = (
    *("right", "wrong", "rows_right", "solved", "partly_checked", "ranges_refuted", "refuted", "undecided"),
    *("counterexample_at", "none_found", "copied", "not_a_number", "damaged_link"),
)


def model_of(challenge: Challenge, drawn: Maps | None) -> dict[str, Any]:
    """A map may show rows of data after the table's lines. They are not counted."""
    scene = challenge.scene
    return {
        "key": f"nn.{scene.checked.spec.path.stem}" + (f".{scene.spec.path.stem}" if scene.goal else ""),
        "layers": [layer_data(layer) for layer in scene.spec.network.layers],
        "classes": scene.words.classes,
        "input": scene.input().tolist(),
        "scales": SCALES,
        "lines": [
            {"input": ln.row.input.tolist(), "expected": [_accepted(e, ln.row.trace) for e in ln.expected]}
            for ln in (drawn.lines if drawn else scene.lines)
        ],
        "counted": len(scene.lines),
        "ranges": [_range(box) for box in challenge.boxes],
        "outcome": challenge.best_outcome,
        "maps": drawn and maps.script_data(drawn.plane, drawn.shadings),
        "template": spec_template(scene.spec, claims_as_data(scene.spec, scene.spec.claims), scene.say),
        "file": scene.spec.path.name,
        "words": {key: scene.say.template(key) for key in _WORDS},
    }


def layer_data(layer: Layer) -> dict[str, Any]:
    """A layer as playground/forward.js takes it."""
    g = layer.activation
    scaling = layer.scaling and {"mean": layer.scaling.mean.tolist(), "std": layer.scaling.std.tolist()}
    # A float may round to an end that the value on paper never reaches.
    ends = (g.low, g.high) if g.reaches_ends else (nextafter(g.low, inf), nextafter(g.high, -inf))
    activation = {
        "word": g.word,
        "parameters": list(map(_end, g.parameters)),
        "ends": [None if isinf(limit) else end for limit, end in zip(g.limits, ends, strict=True)],
        "jumps": g.jumps,
        "middle": g.middle,
        "squashed": is_squashed(g),
    }
    return {"theta": layer.theta.tolist(), "activation": activation, "scaling": scaling}


def _range(box: Box) -> dict[str, Any] | None:
    """The checker's counterexample is among the points to try. Monotony is not tried."""
    if not isinstance(box, Bounded):
        return None
    return {
        "low": box.low.tolist(),
        "high": box.high.tolist(),
        "expected": [_accepted(e) for e in box.expected],
        "suspects": [row.input.tolist() for row in box.rows],
    }


def _accepted(e: Expectation, trace: Trace | None = None) -> dict[str, Any]:
    if isinstance(e, Wins):
        return {"listed": e.listed.tolist()}
    ends = [e.low, e.high]
    if e.target is not None:
        reach = e.tolerance + (np.max(e.float32_allowance(trace)) if trace else 0)
        ends = [float(as_typed(e.target) + side * as_typed(reach)) for side in (-1, 1)]
    _, layer, position = e.unit
    return {"layer": layer, "position": position, "ends": list(map(_end, ends)), "closed": bool(e.closed)}


def _end(value: float) -> float | None:
    """JSON has no infinity."""
    return None if isinf(value) else float(value)
