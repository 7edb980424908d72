"""The key `agrees`: another spec's model supplies what is expected of each row."""

from typing import NamedTuple

import numpy as np

from nnspec.binding import binding, class_names
from nnspec.claims.model import BadAnswer, Model
from nnspec.data.shortcut import predictions
from nnspec.engine.activations import Array, Indices
from nnspec.engine.compare import scores
from nnspec.engine.network import Network
from nnspec.reading.scope import Scope
from nnspec.reading.tree import Node
from nnspec.words import Names, count

_MAX_ERROR = 1e-7  # if its quick pass may be this far off, the rows are traced in full


class Reference(NamedTuple):
    """The model that `agrees` names.

    Attributes:
        inputs: Where this spec's inputs stand in it, or None if the order is the same.
        outputs: The same for the outputs.
        classes: The same for the classes.
        gives_class: False for a function with one output whose spec names no classes.
    """

    model: Model
    node: Node
    inputs: list[int] | None
    outputs: list[int] | None
    classes: list[int] | None
    gives_class: bool

    def answers(
        self, x: Array, numbers: Indices, classes: tuple[str, ...]
    ) -> tuple[Array, Indices]:
        """Each row's outputs and class, in this spec's order. `classes` may be empty."""
        if classes and not self.gives_class:
            cause = "the other spec has one output and no classes, so it gives no class"
            raise BadAnswer(f"{cause}; add 'classes' to it")
        if self.inputs is not None:
            x = x[:, np.argsort(self.inputs)]
        seen, _ = predictions(self.model, x, classes, _MAX_ERROR)
        if not seen.finite.all():
            row = numbers[seen.finite.argmin()]
            raise self.node.error(f"{self.node.text} overflows for row {row}")

        outputs = seen.a[-1]
        if self.outputs is not None:
            outputs = outputs[:, self.outputs]
        labels = _last_best(scores(seen.z[-1]))
        if self.classes is not None:
            labels = np.argsort(self.classes)[labels]
        return outputs, labels


def _last_best(z: Array) -> Indices:
    """Each row's best class. Of classes that tie it is the last, just as a step is on at 0."""
    from_the_end = z[:, ::-1].argmax(axis=1)
    best: Indices = z.shape[1] - 1 - from_the_end
    return best


def read_reference(node: Node, scope: Scope, has_values: bool) -> Reference | None:
    """None if either spec has a problem, which is reported elsewhere."""
    other = scope.networks.named_by(node, "agrees")
    if scope.guessed or other.model is None:
        return None
    _refuse_other_sizes(node, other.model, scope, has_values)

    outputs = tuple(unit.name for unit in scope.outputs)
    its_classes = class_names(other.classes, other.outputs, scope.classes)
    class_order = binding(its_classes, scope.classes, "classes", node.place)
    if class_order and has_values and len(outputs) == 1:
        raise node.error(f"{node.text} has its classes the other way round; claim only the class")
    output_order = binding(other.outputs, outputs, "outputs", node.place)
    input_order = binding(other.inputs, scope.inputs, "inputs", node.place)

    # Where the names of one kind give no order, each class goes with its output.
    if not Names(its_classes).order_of(scope.classes):
        class_order = output_order
    if not output_order:
        output_order = class_order

    has_one_score = not isinstance(other.model, Network) and other.model.sizes[-1] == 1
    return Reference(
        model=other.model,
        node=node,
        inputs=input_order,
        outputs=output_order if has_values else None,
        classes=class_order,
        gives_class=bool(other.classes) or not has_one_score,
    )


def _refuse_other_sizes(node: Node, model: Model, scope: Scope, has_values: bool) -> None:
    its_inputs, its_outputs = model.sizes[0], model.sizes[-1]
    if has_values:
        outputs_fit = its_outputs == len(scope.outputs)
    else:
        # Only classes are compared, and one output makes two classes, just as two outputs do.
        outputs_fit = max(2, its_outputs) == max(2, len(scope.outputs))
    if its_inputs != len(scope.inputs) or not outputs_fit:
        sizes = f"{count(its_inputs, 'input')} and {count(its_outputs, 'output')}"
        raise node.error(f"{node.text} has {sizes}; name a spec with the same sizes as this one")
