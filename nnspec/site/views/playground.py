"""The `playground` view: other views, drawn once here, with controls that a script makes live."""

from collections.abc import Iterator

import numpy as np

from nnspec.claims.evidence import AllRows, Bounded, Box, OneRow
from nnspec.claims.expectations import Wins, Within
from nnspec.engine.activations import Array
from nnspec.engine.layer import count_weights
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
from nnspec.site.views.counted_rows import CountedRows
from nnspec.site.views.export import model_of
from nnspec.site.views.scene import Scene
from nnspec.site.views.texts import check_against

MAX_WEIGHTS = 60


def playground(scene: Scene, with_files: bool = True) -> Html:
    reason = obstacle(scene)
    if reason:
        raise scene.refuse("playground", reason)
    challenge = challenge_of(scene)
    scene = challenge.scene
    ends = input_ends(_inputs_seen(challenge))
    maps = None
    if len(scene.spec.inputs) == 2:
        maps = Maps(scene, also=() if ends is None else ends)

    bench = [
        Drawing(scene.spec, scene.say, scene.input()).svg(),
        tag("div", _status(challenge), maps.panels() if maps else None, cls="nn-watch"),
        controls(scene, ends),
    ]
    return tag(
        "nn-playground",
        _header(scene),
        _notices(scene) if scene.played.handout else None,
        tag("div", bench, cls="nn-bench nn-mapped" if maps else "nn-bench"),
        maps.legend() if maps else None,
        scene.html(table_of_rows(scene.words, scene.lines)) if scene.lines else None,
        _ranges(scene) if challenge.boxes else None,
        note(" ".join(_rules(challenge))),
        equations.trace(scene),
        _footer(challenge, with_files),
        tag("noscript", note(scene.say("needs_script"))),
        data_model=for_script(model_of(challenge, maps)),
    )


def obstacle(scene: Scene) -> str | None:
    """Why this scene can have no playground, if it cannot."""
    network = scene.spec.network
    units = sum(network.sizes[1:])
    weights = count_weights(network.layers)
    if max(network.sizes) > MAX_DRAWN or units > MAX_TILES or weights > MAX_WEIGHTS:
        limits = f"{MAX_DRAWN} units in a layer, {MAX_TILES} in all and {MAX_WEIGHTS} weights"
        return f"it takes {limits} at most; try diagram"

    scored = challenge_of(scene).scene
    exercise = scored.spec.exercise
    allowed = exercise.hidden_units if exercise else None
    if allowed is not None and network.hidden_units > allowed:
        return "it has more hidden units than the goal allows; start from a smaller network"
    if not exercise and not scored.having(OneRow, AllRows, Bounded):
        return "it scores cases, logic and ranges on the outputs, and there are none; add some"
    _, is_complete = lines_of(scored.spec, scored.results)
    if not is_complete:
        return f"it scores {MAX_LINES} cases at most; try table"
    return None


def _inputs_seen(challenge: Challenge) -> Array:
    """The inputs that the sliders must be able to reach."""
    scene = challenge.scene
    seen = [scene.input(), *(line.row.input for line in scene.lines)]
    for box in challenge.boxes:
        middle = box.low / 2 + box.high / 2  # so that the range 0..1 is not taken for a bit
        seen += [box.low, middle, box.high]
    for result in scene.data_results:
        sample = scene.sampled(result)
        seen += [row.input for row in sample.right + sample.wrong]
    return np.array(seen)


def _header(scene: Scene) -> Html:
    say = scene.say
    title = say("challenge", title=say.text(scene.spec.title)) if scene.goal else scene.title
    buttons = [
        _button(scene, "reset"),
        _button(scene, "undo", hidden=True),
        _button(scene, "link"),
        _button(scene, "copy"),
        _button(scene, "download") if scene.spec.exercise else None,
    ]
    field = tag("textarea", readonly=True, rows=8)
    return join(
        tag("header", tag("b", title), tag("span", buttons, cls="nn-control", aria_live="polite")),
        tag("p", role="alert", cls="nn-alert"),
        tag("label", say("copy_by_hand"), field, hidden=True, cls="nn-by-hand"),
    )


def _button(scene: Scene, action: str, hidden: bool = False) -> Html:
    label = scene.say(f"do_{action}")
    return tag("button", label, type="button", data_action=action, hidden=hidden)


def _notices(scene: Scene) -> Html:
    """What the script may have to say of the work that the browser keeps."""
    extras = {
        "from_link": [_button(scene, "leave_link"), _button(scene, "keep_link")],
        "not_kept": [],
        "exercise_changed": [tag("code")],  # for her earlier weights
    }
    notices = [
        tag("div", tag("span", scene.say(name)), extra, data_notice=name, hidden=True)
        for name, extra in extras.items()
    ]
    return tag("div", notices, cls="nn-control", aria_live="polite")


def _status(challenge: Challenge) -> Html:
    """How many lines and rows of data are right and, once enough are, what that shows."""
    scene = challenge.scene
    total = len(scene.lines)
    right = sum(line.holds for line in scene.lines)
    has_enough_rows = all(_right_rows(scene, entry) >= entry.needed for entry in challenge.counted)
    outcome = challenge.best_outcome if right == total and has_enough_rows else None
    state = _state(is_enough=right == total, is_settled=outcome != "partly_checked")

    score = badge(state, scene.say("rows_right", n=right, total=total), scene.live("score"))
    text = scene.say(outcome) if outcome else None
    verdict = tag("b", text, data_outcome=outcome, data_live=scene.live("outcome"))
    data = [_data_score(scene, entry, number) for number, entry in enumerate(challenge.counted)]
    return tag("p", score if total else None, data, verdict, role="status")


def _state(is_enough: bool, is_settled: bool) -> str:
    if not is_enough:
        return "fail"
    return "pass" if is_settled else "undecided"


def _right_rows(scene: Scene, entry: CountedRows) -> int:
    sample = scene.sampled(entry.result)
    return sample.total - sample.total_wrong


def _data_score(scene: Scene, entry: CountedRows, number: int) -> Html:
    right = _right_rows(scene, entry)
    state = _state(is_enough=right >= entry.needed, is_settled=entry.decides)
    rows = scene.say("rows_right", n=right, total=entry.result.total)
    text = f"{entry.file}: {rows}{entry.remark(scene.say)}"
    return badge(state, text, scene.live("data", number))


def _ranges(scene: Scene) -> Html:
    """The table of the ranges. The script tries points in each, but it skips trends."""
    results = scene.having(Box)
    verdicts = []
    remarks: list[list[str]] = []
    for number, result in enumerate(results):
        if isinstance(result.evidence, Bounded):
            finding = tag("span", data_live=scene.live("range", number))
            verdicts.append("undecided")
            remarks.append([join(finding, " ", _button(scene, "show"))])
        else:
            verdicts.append("skipped")
            remarks.append([])
    (checked,) = tables_of(results, scene.words)
    table = checked._replace(verdicts=verdicts, remarks=remarks)
    label = scene.say("ranges_of", title=scene.title)
    return tag("div", table_html(table, scene.say, label), cls="nn-ranges")


def _rules(challenge: Challenge) -> Iterator[str]:
    """What counts as right: a sentence for each kind of expectation that occurs."""
    say = challenge.scene.say
    expected = [e for line in challenge.scene.lines for e in line.expected]
    for box in challenge.boxes:
        if isinstance(box, Bounded):
            expected.extend(box.expected)
    values = [e for e in expected if isinstance(e, Within)]

    tolerances = [float(e.tolerance) for e in values if e.target is not None]
    if tolerances:
        least = np.format_float_positional(min(tolerances), trim="-")
        most = np.format_float_positional(max(tolerances), trim="-")
        yield say("rule_near", tolerance=least if least == most else f"{least} … {most}")
    if any(e.is_truth for e in values):
        yield say("rule_truth")
    if any(isinstance(e, Wins) for e in expected):
        yield say("rule_class")


def _footer(challenge: Challenge, with_files: bool) -> Html | None:
    """What the page leaves to the checker, and the command that checks it."""
    scene = challenge.scene
    say = scene.say
    caveats = []
    if any(isinstance(box, Bounded) for box in challenge.boxes):
        caveats.append(tag("p", say("ranges_only_tried")))
    if challenge.unscored:
        claims = say("comma").join(say(label) for label in challenge.unscored)
        caveats.append(tag("p", say("not_scored", claims=claims)))

    checked = scene.played
    if checked.handout:
        files = checked.handout.downloads(say) if with_files else None
        return tag("footer", caveats, files, checked.handout.how_to_check(say))
    if not caveats:
        return None
    copy_lacks_claims = {"unscored_data", "unscored_others"} & set(challenge.unscored)
    if copy_lacks_claims:
        command = check_against(checked.name)
    else:
        command = tag("code", "nnspec check mine.yaml")
    return tag("footer", caveats, tag("p", say("check_the_copy"), " ", command))
