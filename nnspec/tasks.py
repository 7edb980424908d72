"""A spec's claims, put to another network: a student's answer, or one that `fit` has found."""

from dataclasses import dataclass, replace

from nnspec.binding import NamedNetwork, binding, class_names, with_inputs, with_outputs
from nnspec.claims.claim import Claim, Progress, Result, Verdict, silent
from nnspec.claims.evidence import Remark
from nnspec.claims.model import Model
from nnspec.engine.network import Network
from nnspec.errors import Place, SpecError
from nnspec.spec import Spec
from nnspec.words import count, default_outputs, listed


@dataclass(eq=False)
class SizeLimit(Claim):
    """The network has at most `hidden_units` hidden units, in all its layers together."""

    kind = "size"
    only_classes = True  # it says nothing of any unit's value
    hidden_units: int

    def check(self, model: Model, progress: Progress = silent) -> Result:
        if not isinstance(model, Network):
            return self.skipped("a function's hidden units cannot be counted")
        used = model.hidden_units
        size = count(used, "hidden unit")
        note = f"the network has {size}, and the exercise allows {self.hidden_units:,}"
        verdict = Verdict.HOLDS if used <= self.hidden_units else Verdict.REFUTED
        return Result(self, verdict, Remark(notes=(note,)))


def size_limit(spec: Spec) -> tuple[Claim, ...]:
    """The test of `hidden_units`, if the spec sets that limit and does not claim it yet."""
    if spec.exercise is None or spec.exercise.hidden_units is None:
        return ()
    if any(isinstance(claim, SizeLimit) for claim in spec.claims):
        return ()
    most = spec.exercise.hidden_units
    limit = SizeLimit(id="size", place=Place(spec.path), name="size", fails=None, hidden_units=most)
    return (limit,)


def on_outputs(spec: Spec) -> Spec:
    """The spec as another network must answer it. That network has hidden units of its own."""
    parts = [part_on_outputs(claim) for claim in spec.claims]
    claims = tuple(part for part in parts if part is not None)
    if not claims:
        message = "every claim is on hidden units; add one on the outputs"
        raise SpecError.at(Place(spec.path), message)
    return replace(spec, claims=claims + size_limit(spec), fails=None, extra_tests=())


def part_on_outputs(claim: Claim) -> Claim | None:
    """What another network can be asked of this claim: all of it, a part, or nothing."""
    part = claim.on_outputs()
    if claim.fails and part is not claim:
        return None  # what made it wrong on purpose may be the very part that it would lose
    return part


def differences_on_outputs(spec: Spec) -> list[str]:
    """Sentences on how `on_outputs(spec)` differs from the spec."""
    trimmed = []
    marked = []
    for claim in spec.claims:
        if part_on_outputs(claim) is not claim:
            trimmed.append(claim.id)
        elif claim.fails:
            marked.append(claim.id)
    notes = []
    if trimmed:
        notes.append(f"Claims on hidden units are left out: {listed(trimmed)}.")
    if spec.fails:
        notes.append(f"The 'fails' of {spec.path.name} is about its own network, and is left out.")
    if marked:
        notes.append(f"These are marked 'fails', so they must not hold: {listed(marked)}.")
    return notes


def answered_by(spec: Spec, answer: NamedNetwork, place: Place) -> Spec:
    """The spec with another network. Inputs and outputs match by name, or else by position."""
    network = answer.network
    outputs = spec.outputs
    if len(spec.classes) == 2 and network.sizes[-1] <= 2 and spec.only_classes:
        outputs = default_outputs(network.sizes[-1])  # two classes may be one unit or two
    _check_size(spec, "input", network.sizes[0], spec.inputs, place)
    _check_size(spec, "output", network.sizes[-1], outputs, place)

    network = with_inputs(network, binding(answer.inputs, spec.inputs, "inputs", place))
    network = with_outputs(network, _output_order(spec, answer, outputs, place))
    unnamed_layers = (None,) * (len(network.layers) - 1)
    units = (*unnamed_layers, outputs)
    return replace(spec, outputs=outputs, model=network, units=units, extra_tests=())


def _check_size(spec: Spec, noun: str, size: int, names: tuple[str, ...], place: Place) -> None:
    if size != len(names):
        wanted = f"{spec.path.name} needs {len(names)} ({listed(names)})"
        raise SpecError.at(place, f"this network has {count(size, noun)}, but {wanted}")


def _output_order(
    spec: Spec, answer: NamedNetwork, outputs: tuple[str, ...], place: Place
) -> list[int] | None:
    """Where each of the spec's outputs stands in the answer, or None if they are in order."""
    by_unit = binding(answer.outputs, outputs, "outputs", place)
    its_classes = class_names(answer.classes, answer.outputs, spec.classes)
    by_class = binding(its_classes, spec.classes, "classes", place)
    if not by_class:
        return by_unit

    # One unit swaps its two classes by negating z. That changes its value, and a step at 0.
    last_activation = answer.network.layers[-1].activation
    can_negate = spec.only_classes and not last_activation.jumps
    cannot_swap = len(outputs) == 1 and not can_negate
    orders_differ = by_unit is not None and by_unit != by_class
    if cannot_swap or orders_differ:
        order = listed(spec.classes)
        raise SpecError.at(place, f"{spec.path.name} needs the classes in the order {order}")
    return by_class
