"""What an exercise's data entry asks, in sentences."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from nnspec.claims.claim import Result
from nnspec.claims.evidence import Robustness, Scores
from nnspec.claims.expectations import Within
from nnspec.data.claim_origin import data_of
from nnspec.data.data_claim import CLASS_METRICS, Data
from nnspec.present.numbers import MAX_PERCENT_PLACES, TYPED_DIGITS, figure, percent
from nnspec.present.yaml_text import flow
from nnspec.reading.writers import claims_as_data
from nnspec.site.views.counted_rows import rows_needed
from nnspec.site.views.scene import Scene


def data_task(scene: Scene, result: Result) -> str:
    say = scene.say
    data = data_of(result.claim)
    evidence = result.evidence
    assert data
    assert isinstance(evidence, Scores | Robustness)
    (entry,) = claims_as_data(scene.spec, [result.claim])["data"]

    sentences = [say("task_rows", file=entry["file"], total=evidence.total)]
    if result.claim.fails:
        sentences.append(say("task_fails"))
    needed = rows_needed(evidence)
    if needed == evidence.total:
        sentences.append(say("task_all_rows"))
    elif needed:
        sentences.append(say("task_some_rows", n=needed))
    if needed:
        sentences += _what_is_right(scene, data)
    if isinstance(evidence, Robustness):
        sentences += _noise(scene, entry)
    else:
        sentences += _other_scores(scene, evidence)
    return say("space").join(sentences)


def _what_is_right(scene: Scene, data: Data) -> Iterator[str]:
    say = scene.say
    if data.classes:
        yield say("task_class")
    if not data.judges_values:
        return
    _, expected = next(data.blocks())
    values = [one for one in expected if isinstance(one, Within)]
    if any(one.is_truth for one in values):
        yield say("task_truth")
    if all(one.is_truth for one in values):
        return
    if data.tolerance is None:
        yield say("task_digits")
    elif data.tolerance == 0:
        yield say("task_equal")
    else:
        yield say("task_near", tolerance=figure(data.tolerance, TYPED_DIGITS))


def _noise(scene: Scene, entry: dict[str, Any]) -> Iterator[str]:
    yield scene.say("task_noise", noise=flow(entry["noise"]))
    if "within" in entry:
        yield scene.say("task_within", within=flow(entry["within"]))


def _other_scores(scene: Scene, scores: Scores) -> Iterator[str]:
    """One sentence for all the classes, or outputs, that share a metric and its limit."""
    say = scene.say
    others = [scored for scored in scores.figures if scored.metric != "accuracy"]
    for (metric, limit), alike in groupby(others, key=lambda one: (one.metric, one.limit)):
        names = say("comma").join(scene.words.word(scored.of) for scored in alike)
        if metric in CLASS_METRICS:
            yield say(f"task_{metric}", names=names, limit=percent(limit, MAX_PERCENT_PLACES))
        else:
            most = figure(float(limit), TYPED_DIGITS)
            yield say("task_error", names=names, score=say(metric), limit=most)
