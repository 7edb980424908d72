"""The `playground` view: the other views, drawn once here, with controls that a script brings to life."""

from collections.abc import Iterator

import numpy as np

from nnspec.claims.evidence import AllRows, Bounded, Box, OneRow
from nnspec.claims.expectations import Wins, Within
from nnspec.engine.activations import Array
from nnspec.present.claim_words import tables_of
from nnspec.present.diagram import Drawing
from nnspec.present.diagram_layout import MAX_DRAWN
from nnspec.present.lines import MAX_LINES, lines_of
from nnspec.present.markup import Html, for_script, join, note, tag
from nnspec.present.table import table_of_rows
from nnspec.present.table_html import badge, table_html
from nnspec.site.views import equations
from nnspec.site.views.boundary import MAX_TILES, Maps
from nnspec.site.views.challenge import Challenge, challenge_of
from nnspec.site.views.controls import controls, input_ends
from nnspec.site.views.export import model_of
from nnspec.site.views.scene import Scene
from nnspec.site.views.texts import check_against

MAX_WEIGHTS = 60


def playground(scene: Scene, with_files: bool = True) -> Html:
    if reason := obstacle(scene):
        raise scene.refuse("playground", reason)
    challenge = challenge_of(scene)
    scene, say = challenge.scene, scene.say
    ends = input_ends(_inputs_seen(challenge))
    maps = Maps(scene, also=() if ends is None else ends) if len(scene.spec.inputs) == 2 else None
    bench = [
        Drawing(scene.spec, say, scene.input()).svg(),
        tag("div", _status(challenge), maps.panels() if maps else None, cls="nn-watch"),
        controls(scene, ends),
    ]
    return tag(
        "nn-playground",
        _header(scene),
        tag("div", bench, cls="nn-bench nn-mapped" if maps else "nn-bench"),
        maps.legend() if maps else None,
        scene.html(table_of_rows(scene.words, scene.lines)) if scene.lines else None,
        _ranges(scene) if challenge.boxes else None,
        note(" ".join(_rules(challenge))),
        equations.trace(scene),
        _left_to_the_checker(challenge, with_files),
        tag("noscript", note(say("needs_script"))),
        data_model=for_script(model_of(challenge, maps)),
    )


def obstacle(scene: Scene) -> str | None:
    """Why this scene can have no playground, if it cannot."""
    sizes, weights = scene.spec.network.sizes, sum(layer.theta.size for layer in scene.spec.network.layers)
    if max(sizes) > MAX_DRAWN or sum(sizes[1:]) > MAX_TILES or weights > MAX_WEIGHTS:
        limits = f"{MAX_DRAWN} units in a layer, {MAX_TILES} in all and {MAX_WEIGHTS} weights"
        return f"it takes {limits} at most; try diagram"
    scored = challenge_of(scene).scene
    exercise = scored.spec.exercise
    if exercise and exercise.hidden_units is not None and sum(sizes[1:-1]) > exercise.hidden_units:
        return "it has more hidden units than the goal allows; start from a smaller network"
    if not exercise and not scored.having(OneRow, AllRows, Bounded):
        return "it scores cases, logic and ranges on the outputs, and there are none; add some"
    if not lines_of(scored.spec, scored.results)[1]:
        return f"it scores {MAX_LINES} cases at most; try table"
    return None


def _inputs_seen(challenge: Challenge) -> Array:
    scene = challenge.scene
    seen = [scene.input(), *(line.row.input for line in scene.lines)]
    seen += [x for box in challenge.boxes for x in (box.low, box.low / 2 + box.high / 2, box.high)]
    for sample in map(scene.sampled, scene.data_results):
        seen += [row.input for row in (*sample.right, *sample.wrong)]
    return np.array(seen)


def _header(scene: Scene) -> Html:
    say = scene.say
    title = say("challenge", title=say.text(scene.spec.title)) if scene.goal else scene.title
    actions = ["reset", "link", "copy", *["download"] * bool(scene.spec.exercise)]
    buttons = [tag("button", say(f"do_{key}"), type="button", data_action=key) for key in actions]
    field = tag("textarea", readonly=True, rows=8)
    return join(
        tag("header", tag("b", title), tag("span", buttons, cls="nn-control", aria_live="polite")),
        tag("p", role="alert", cls="nn-alert"),
        tag("label", say("copy_by_hand"), field, hidden=True, cls="nn-by-hand"),
    )


def _status(challenge: Challenge) -> Html:
    scene, lines = challenge.scene, challenge.scene.lines
    right = sum(line.holds for line in lines)
    outcome = challenge.best_outcome if right == len(lines) else None
    state = "fail" if right < len(lines) else "undecided" if outcome == "partly_checked" else "pass"
    score = badge(state, scene.say("rows_right", n=right, total=len(lines)), scene.live("score"))
    verdict = tag("b", outcome and scene.say(outcome), data_outcome=outcome, data_live=scene.live("outcome"))
    return tag("p", score if lines else None, verdict, role="status")


def _ranges(scene: Scene) -> Html:
    say, results = scene.say, scene.having(Box)
    show = tag("button", say("do_show"), type="button", data_action="show")
    tried = [isinstance(result.evidence, Bounded) for result in results]
    (checked,) = tables_of(results, scene.words)
    table = checked._replace(
        verdicts=["undecided" if is_tried else "skipped" for is_tried in tried],
        remarks=[
            [join(tag("span", data_live=scene.live("range", n)), " ", show)] * is_tried
            for n, is_tried in enumerate(tried)
        ],
    )
    return tag("div", table_html(table, say, say("ranges_of", title=scene.title)), cls="nn-ranges")


def _rules(challenge: Challenge) -> Iterator[str]:
    say = challenge.scene.say
    expected = [e for line in challenge.scene.lines for e in line.expected]
    expected += [e for box in challenge.boxes if isinstance(box, Bounded) for e in box.expected]
    values = [e for e in expected if isinstance(e, Within)]
    if tolerances := sorted({float(e.tolerance) for e in values if e.target is not None}):
        ends = (np.format_float_positional(end, trim="-") for end in (tolerances[0], tolerances[-1]))
        yield say("rule_near", tolerance=" … ".join(dict.fromkeys(ends)))
    if any(e.is_truth for e in values):
        yield say("rule_truth")
    if any(isinstance(e, Wins) for e in expected):
        yield say("rule_class")


def _left_to_the_checker(challenge: Challenge, with_files: bool) -> Html | None:
    scene, say = challenge.scene, challenge.scene.say
    checked = scene.goal or scene.checked
    told: list[Html | None] = []
    if any(isinstance(box, Bounded) for box in challenge.boxes):
        told.append(tag("p", say("ranges_only_tried")))
    if challenge.unscored:
        told.append(tag("p", say("not_scored", claims=say("comma").join(map(say, challenge.unscored)))))
    if checked.handout:
        told += [checked.handout.downloads(say) if with_files else None, checked.handout.how_to_check(say)]
    elif told:
        is_whole = not {"unscored_data", "unscored_others"} & set(challenge.unscored)
        command = tag("code", "nnspec check mine.yaml") if is_whole else check_against(checked.name)
        told.append(tag("p", say("check_the_copy"), " ", command))
    return tag("footer", told) if told else None
