"""The `table` view: cases and truth tables by row, ranges by box, and a line per other claim."""

from nnspec import features
from nnspec.claims.claim import Result
from nnspec.claims.evidence import Box, OneRow, Remark
from nnspec.present.claim_words import tables_of, words_for
from nnspec.present.lines import lines_of
from nnspec.present.markup import Html, join, note, tag
from nnspec.present.table import on_purpose, table_of_rows
from nnspec.site.views.scene import Scene
from nnspec.site.views.verdicts import summary


def table(scene: Scene) -> Html:
    tables_of_ranges = tables_of(scene.having(Box), scene.words)
    return join(
        _rows(scene),
        _other_claims(scene),
        [scene.html(ranges, "ranges_of") for ranges in tables_of_ranges],
        _plots(scene),
        map(note, on_purpose(scene.spec.fails, scene.say)),
    )


def _rows(scene: Scene) -> Html:
    lines, is_complete = lines_of(scene.spec, scene.results)
    return join(
        scene.html(table_of_rows(scene.words, lines)) if lines else None,
        None if is_complete else note(scene.say("some_rows", n=len(lines))),
    )


def _other_claims(scene: Scene) -> Html | None:
    shown_as_scores = scene.data_results if "scores" in scene.request.show else []
    items = []
    for result in scene.results:
        has_own_row = isinstance(result.evidence, OneRow | Box)
        if not has_own_row and result not in shown_as_scores:
            items.append(tag("li", summary(result, _details(scene, result), scene.say)))
    return tag("ul", items, cls="nn-claims") if items else None


def _details(scene: Scene, result: Result) -> list[str]:
    if isinstance(result.evidence, Remark):
        return list(result.notes)
    return words_for(result.claim).sentences(result, scene.words)


def _plots(scene: Scene) -> Html | None:
    plots = []
    for result in scene.results:
        if result.claim.kind in features.PLOTS:
            draw = features.load(features.PLOTS[result.claim.kind])
            plots.append(draw(scene, result))
    return tag("div", plots, cls="nn-maps") if any(plots) else None
