"""The `playground` view: the other views, drawn once here, with controls that a script brings to life."""

import json
import math
from dataclasses import replace

import numpy as np

from nnspec.binding import NamedNetwork
from nnspec.engine.network import Network
from nnspec.present.diagram import Drawing
from nnspec.present.diagram_layout import MAX_LABELLED
from nnspec.present.lines import MAX_LINES, Line, lines_of
from nnspec.present.markup import Attribute, Content, Html, join, note, tag
from nnspec.present.table import table_of_rows
from nnspec.present.table_html import badge
from nnspec.site.views import formulas
from nnspec.site.views.boundary import MAX_TILES, Maps
from nnspec.site.views.export import SCALES, model_of
from nnspec.site.views.scene import Scene
from nnspec.words import exact

MAX_WEIGHTS = 60
_SCORED = ("case", "logic")


def playground(scene: Scene) -> Html:
    if reason := obstacle(scene):
        raise scene.refuse("playground", reason)
    say, (scene, complete) = scene.say, _scored(scene)
    lines, _ = lines_of(scene.spec, scene.results)
    maps = Maps(scene) if len(scene.spec.inputs) == 2 else None
    controls = [_inputs(scene, lines), _weights(scene), _scale(scene)]
    return tag(
        "nn-playground",
        _header(scene, lines),
        tag(
            "div",
            Drawing(scene.spec, say, scene.input()).svg(),
            maps.panels() if maps else None,
            cls="nn-stage",
        ),
        maps.legend() if maps else None,
        tag("div", controls, cls="nn-controls nn-control"),
        scene.html(table_of_rows(scene.words, lines)),
        None if complete else note(say("not_scored")),
        formulas.trace(scene),
        tag("noscript", note(say("needs_script"))),
        data_model=json.dumps(model_of(scene, lines, maps), ensure_ascii=False, separators=(",", ":")),
    )


def obstacle(scene: Scene) -> str | None:
    """Why this scene can have no playground, if it cannot."""
    network = scene.spec.network
    weights = sum(layer.theta.size for layer in network.layers)
    if max(network.sizes) > MAX_LABELLED or sum(network.sizes[1:]) > MAX_TILES or weights > MAX_WEIGHTS:
        limits = f"{MAX_LABELLED} units in a layer, {MAX_TILES} in all and {MAX_WEIGHTS} weights"
        return f"it takes {limits} at most; try diagram"
    scored = _scored(scene)[0]
    if not scored.results:
        return "it scores cases and logic on the outputs, and there are none; add some"
    if not lines_of(scored.spec, scored.results)[1]:
        return f"it scores {MAX_LINES} cases at most; try table"
    return None


def _scored(scene: Scene) -> tuple[Scene, bool]:
    """The scene with the claims that the script can score, and whether those are all that it has."""
    # A spec can write down a scaling for its first layer only, and the playground copies itself as a spec.
    first, *later = scene.spec.network.layers
    network = Network((first, *(layer.unscaled() for layer in later)))
    spec = replace(scene.spec, model=network)
    if scene.goal:
        spec = scene.goal.spec.on_outputs()[0].answered_by(NamedNetwork(network), scene.request.place("goal"))
        spec = replace(spec, claims=tuple(claim for claim in spec.claims if not claim.fails))
    asked = [claim for claim in spec.claims if claim.kind in (scene.request.claims or [claim.kind])]
    claims = tuple(claim for claim in asked if claim.kind in _SCORED)
    spec = replace(spec, claims=claims, fails=spec.fails if claims == spec.claims else None)
    results = [spec.run(claim) for claim in claims]
    return replace(scene, spec=spec, results=results, is_live=True), len(claims) == len(asked)


def _header(scene: Scene, lines: list[Line]) -> Html:
    say, right = scene.say, sum(line.holds for line in lines)
    title = say("challenge", title=say.text(scene.spec.title)) if scene.goal else scene.title
    state = "pass" if right == len(lines) else "fail"
    score = badge(state, say("rows_right", n=right, total=len(lines)), scene.live("score"))
    solved = tag("b", say("solved"), hidden=state != "pass", data_live=scene.live("solved"))
    buttons = [tag("button", say(key), type="button", data_action=key) for key in ("reset", "copy")]
    return join(
        tag(
            "header",
            tag("b", title),
            tag("span", score, solved if scene.goal else None, role="status"),
            tag("span", buttons, cls="nn-control", aria_live="polite"),
        ),
        tag(
            "label",
            say("copy_by_hand"),
            tag("textarea", readonly=True, rows=8),
            hidden=True,
            cls="nn-by-hand",
        ),
    )


def _inputs(scene: Scene, lines: list[Line]) -> Html:
    x, seen = scene.input(), np.array([line.row.input for line in lines])
    binary = set(seen.flat) | set(x) <= {0, 1}
    controls = []
    for k, name in enumerate(scene.names[0]):
        if binary:
            switch = tag("input", type="checkbox", role="switch", data_input=k, aria_label=str(name))
            controls.append(tag("label", name.html(), switch, cls="nn-flip"))
        else:
            low, high = min(0, x[k], *seen[:, k]), max(0, x[k], *seen[:, k])
            ends = (low, high) if high > low else (0, 1)
            controls.append(_slider(name.html(), str(name), *ends, steps=20, data_input=k))
    return _group(scene.say("inputs"), controls)


def _weights(scene: Scene) -> list[Html]:
    say, layers = scene.say, scene.spec.network.layers
    of_goal = scene.goal.spec.network.layers if scene.goal else ()
    reach = _reach(max(float(np.abs(layer.theta).max()) for layer in (*layers, *of_goal)))
    groups = []
    for j, units in enumerate(scene.names[1:]):
        sources = [(say("bias"), say("bias")), *((name.html(), str(name)) for name in scene.names[j])]
        for i, unit in enumerate(units):
            sliders = [
                _slider(
                    shown,
                    say("weight_name", unit=str(unit), source=spoken),
                    -reach,
                    reach,
                    80,
                    data_weight=f"{j} {i} {k}",
                )
                for k, (shown, spoken) in enumerate(sources)
            ]
            groups.append(_group([say("weights_into"), " ", unit.html()], sliders))
    return groups


def _reach(largest: float) -> float:
    """A round end for the sliders, with room beyond the largest weight."""
    wanted = min(max(1.3 * largest, 2), 1e300)
    power = 10.0 ** math.floor(math.log10(wanted))
    return next(size * power for size in (1, 2, 4, 8, 10) if size * power >= wanted)


def _slider(shown: Content, spoken: str, low: float, high: float, steps: int, **bound: Attribute) -> Html:
    low, high = max(low, -1e300), min(high, 1e300)
    step = 10.0 ** math.floor(math.log10(max((high - low) / steps, 1e-300)))
    low, high = (float(f"{end * step:.12g}") for end in (math.floor(low / step), math.ceil(high / step)))
    slider = tag(
        "input", type="range", min=exact(low), max=exact(high), step=exact(step), aria_label=spoken, **bound
    )
    field = tag("input", type="number", step="any", aria_label=spoken, **bound)
    return tag("div", tag("span", shown), slider, field, cls="nn-slider")


def _scale(scene: Scene) -> Html:
    say = scene.say
    spoken = say("weight_name", unit=say("all_weights"), source=say("scale"))
    slider = tag("input", type="range", min=0, max=len(SCALES) - 1, data_scale=True, aria_label=spoken)
    row = tag(
        "div", tag("span", say("scale")), slider, tag("span", data_live=scene.live("scale")), cls="nn-slider"
    )
    return _group(say("all_weights"), row)


def _group(title: Content, controls: Content) -> Html:
    return tag("fieldset", tag("legend", title), tag("div", controls))
