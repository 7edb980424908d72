"""The values at the outputs of a graph, to one Network and the names of its classes."""

import numpy as np

from nnspec.engine.network import Network
from nnspec.formats.refusal import Refused
from nnspec.models.model_file import choose, several_outputs
from nnspec.models.onnx import labels
from nnspec.models.onnx.graph_values import (
    RUNTIME,
    Sizes,
    Value,
    Verdicts,
)
from nnspec.models.signals import Signal
from nnspec.words import quoted


def network_of(outputs: dict[str, Value]) -> tuple[Network, tuple[str, ...]]:
    """All outputs must show one last layer: its values, the winner, or the scores by label."""
    _check_outputs(outputs)
    scores: list[Signal] = []
    winners: list[Signal] = []
    class_lists = set()
    for value in outputs.values():
        if isinstance(value, Signal):
            scores.append(value)
        elif isinstance(value, Verdicts):
            if value.is_winner:
                winners.append(value.source)
            else:
                scores.append(value.source)
            if value.classes:
                class_lists.add(value.classes)
    if not scores and not winners:  # scikit-learn's list of labels, for one, is a constant
        raise Refused("no output depends on its input; export it again, or choose another output")

    first = scores[0] if scores else winners[0]
    try:
        layers = first.finished()
        scores_agree = all(_same_scores(other, first) for other in scores)
        all_agree = scores_agree and all(_same_winner(other, first) for other in winners)
    except Refused as error:
        raise Refused(f"its last step {error}. {RUNTIME}") from None
    if not all_agree or len(class_lists) > 1:
        raise several_outputs(outputs)
    classes = class_lists.pop() if class_lists else ()
    return Network(layers), classes


def _check_outputs(outputs: dict[str, Value]) -> None:
    usable = [name for name, value in outputs.items() if isinstance(value, Signal | Verdicts)]
    for name, value in outputs.items():
        if isinstance(value, Refused):
            if usable:
                raise Refused(f"{value}, or {choose(usable)}")
            raise value
        if isinstance(value, Sizes):
            raise Refused(f"its output {quoted(str(name))} is a shape; {choose(outputs)}")


def _same_scores(one: Signal, other: Signal) -> bool:
    return one.layers is other.layers and one.pending is other.pending


def _same_winner(winner: Signal, scores: Signal) -> bool:
    """The winner may be chosen from the sums, before the activation that gives the scores."""
    if winner.width != scores.width:
        winner = labels.one_unit(winner) or winner
    *winner_hidden, winner_last = winner.finished()
    *scores_hidden, scores_last = scores.finished()
    return (
        winner_hidden == scores_hidden
        and np.array_equal(winner_last.theta, scores_last.theta)
        and np.array_equal(winner_last.scaling or (), scores_last.scaling or ())
        and labels.rises(scores_last)
    )
