"""What a right function computes, and what it relies on, in sentences."""

from nnspec.diagnosis.explainer import Explainer
from nnspec.diagnosis.search import Match
from nnspec.diagnosis.wiring import Wiring
from nnspec.words import dashed, listed


def convention_sentences(report: Explainer, wiring: Wiring, match: Match) -> list[str]:
    return [
        _network(report, wiring, match),
        *_weights(report, wiring),
        *report.result_sentences(match),
    ]


def _network(report: Explainer, wiring: Wiring, match: Match) -> str:
    inputs, *units = wiring.widths
    widths = (inputs - 1 if wiring.expects_ones else inputs, *units)
    if wiring.rows == 1:
        layout = "one_example"
    else:
        layout = "in_columns" if wiring.x.order == "F" else "in_rows"
    return report.say(
        "computes",
        sizes=dashed(widths),
        activations=report.activations_of(match),
        layout=report.say(layout),
    )


def _weights(report: Explainer, wiring: Wiring) -> list[str]:
    last = wiring.links[-1]
    orders = {link.table.order for link in wiring.links}
    if last.table.start:
        layout = f"packed_{last.table.order}"
    elif any(link.table.goes_on_in for link in wiring.links):
        layout = "weights_by_unit"
    else:
        layout = "weights_mixed" if len(orders) > 1 else f"weights_{last.table.order}"
    sentences = [report.say(layout, weights=listed(wiring.weight_names))]

    if wiring.bias_names:
        sentences.append(report.say("biases_apart", biases=listed(wiring.bias_names)))
    else:
        sentences.append(report.say(f"biases_{last.bias}"))
    if wiring.bias_names and not all(link.bias_names for link in wiring.links):
        sentences.append(report.say("some_without_bias"))
    if wiring.expects_ones:
        sentences.append(report.say("brings_ones", x=wiring.x.name))
    if wiring.x.divisor != 1:
        sentences.append(report.say("divides", x=wiring.x.name, divisor=wiring.x.divisor))
    if wiring.ends_in_label:
        sentences.append(report.say("ends_in_label", x=wiring.x.name))
    return sentences
