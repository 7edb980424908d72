"""What a spec declares of its network, and the keys `inputs`, `classes` and `threshold`."""

import re
from dataclasses import dataclass, field

from nnspec.binding import binding, class_names
from nnspec.claims.model import Model
from nnspec.engine.layer import Scaling
from nnspec.engine.network import Network
from nnspec.formats.limits import MAX_INPUTS
from nnspec.reading.layers_key import UnitNames
from nnspec.reading.tree import Node
from nnspec.reading.values import flag, names, number, one_or_list
from nnspec.words import default_outputs, numbered

MAX_CLASSES = 10_000
_MAX_COUNT_DIGITS = 9  # `int` refuses a very long number with an error of its own


@dataclass
class Declared:
    """What the network keys say. A part is empty where it is absent or has a mistake.

    Attributes:
        known_outputs: The names of the outputs, here or in a used spec.
        reordered: Whether `classes` was typed in another order than the network has them.
        threshold: The key `threshold`.
    """

    inputs: tuple[str, ...] = ()
    model: Model | None = None
    scaling: Scaling | None = None
    units: UnitNames = field(default_factory=list)
    classes: tuple[str, ...] = ()
    known_outputs: tuple[str, ...] = ()
    reordered: bool = False
    threshold: float | None = None

    @property
    def outputs(self) -> tuple[str, ...]:
        if self.model is None:
            return ()
        return self.units[-1] or default_outputs(self.model.sizes[-1])


def has_network(given: dict[str, Node]) -> bool:
    """Whether a spec has a key for its network, be it right or wrong."""
    return "layers" in given or "model" in given


def is_exercise(node: Node | None) -> bool:
    """From the value of the key `exercise`, if there is one."""
    if node is None:
        return False
    return node.is_mapping or flag(node, "exercise")


def read_inputs(root: Node, given: dict[str, Node]) -> tuple[str, ...]:
    """The key `inputs`. A model file may do without it."""
    if "inputs" not in given:
        if "model" in given:
            return ()
        raise root.error("this spec needs 'inputs': their names, as in [x1, x2], or their count")
    node = given["inputs"]
    items = one_or_list(node)
    only_item = items[0].text if len(items) == 1 else ""
    if re.fullmatch(r"\w+\d([\s;；]+\w+\d)+", only_item):  # such as "x1 x2"
        raise node.error("inputs needs commas between the names, as in [x1, x2]")
    starts_like_a_number = re.match(r"[-+]?\d", only_item)
    if not starts_like_a_number:
        return names(node, "inputs")
    is_count = node.text.isdecimal() and len(node.text) <= _MAX_COUNT_DIGITS
    if not is_count or not 1 <= int(node.text) <= MAX_INPUTS:
        raise node.error(f"inputs needs names, or a bare whole number from 1 to {MAX_INPUTS:,}")
    return numbered("x", int(node.text))


def name_classes(node: Node, declared: Declared) -> None:
    """The key `classes`. Where the network knows the same names, its own order stands."""
    own = declared.classes
    typed = names(node, "classes")
    declared.classes = typed
    if len(typed) > MAX_CLASSES:
        raise node.error(f"a spec may have {MAX_CLASSES:,} classes; claim outputs instead")
    if isinstance(declared.model, Network) and len(declared.outputs) > 1:
        activation = declared.model.layers[-1].activation
        if activation.dip:
            cause = f"{activation.name} may give a smaller z the larger output"
            raise node.error(f"{cause}, so no class is sure to win; claim the outputs instead")
    own = class_names(own, declared.known_outputs, typed)
    positions = binding(own, typed, "classes", node.place)
    if positions is not None:
        by_position = sorted(zip(positions, typed, strict=True))
        declared.classes = tuple(name for _, name in by_position)
        declared.reordered = True


def read_threshold(given: dict[str, Node], declared: Declared) -> float:
    """Refuses the key wherever it would have no effect."""
    node = given["threshold"]
    has_weights = has_network(given) or is_exercise(given.get("exercise"))
    if has_weights and "runtime" not in given:
        cause = "'threshold' is for a function or 'runtime', and a network's class changes at z = 0"
        remedy = "delete it, and claim an output such as 0.3.. for another limit"
        raise node.error(f"{cause}; {remedy}")
    is_unread = "model" in given and declared.model is None  # the file may have brought classes
    if len(declared.classes) != 2 and not is_unread:
        raise node.error("'threshold' divides two classes; write classes: [first, second]")
    return number(node)
