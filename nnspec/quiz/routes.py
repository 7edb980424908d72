"""The ways through a network: the right one first, and then each with a known mistake."""

from typing import Literal, NamedTuple

import numpy as np

from nnspec.engine.activations import TANH, Array
from nnspec.engine.layer import Layer
from nnspec.engine.network import Network
from nnspec.mistakes.catalogue import CATALOGUE, NO_MISTAKE, Mistake
from nnspec.mistakes.changes import NO_CHANGE, Change, suited_layers

Step = Literal["z", "a"]

RIGHT = 0  # the position of the right route

# These are followed to the output, also when they are made in every layer.
COMMON = ("no_bias", "no_sigmoid", "no_activation", "sigmoid_sign")
# These are followed to the end of their layer. The rest of the catalogue is made only in code.
_RARER = (
    "bias_last",
    "bias_sign",
    "transposed",
    "sigmoid_formula",
    "other_activation",
    "softmax_not_divided",
)


class Visit(NamedTuple):
    """A route that has gone wrong by some step.

    Attributes:
        route: Its position.
        is_carried: Whether this step itself is done right.
        must_show: Whether a question is drawn so that this answer stands apart. Any other is
            named only where it happens to.
    """

    route: int
    mistake: Mistake
    is_carried: bool
    must_show: bool


class Stage(NamedTuple):
    """What every route does in one layer.

    Attributes:
        layer: The spec's own. Only its shape and its activation count.
        mistakes: For each route, the one that it makes here.
        rewirings: For each route, the matrix that turns theta into the weights that it uses.
        visits: For z and for a, the wrong routes that the step's gaps know.
    """

    layer: Layer
    mistakes: list[Mistake]
    rewirings: Array
    visits: dict[Step, list[Visit]]


def stages_of(network: Network) -> list[Stage]:
    routes = _routes(network)
    stages = []
    for j, layer in enumerate(network.layers):
        mistakes = [route.mistake if j in route.layers else NO_MISTAKE for route in routes]
        rewiring = {mistake: _rewiring(mistake, layer) for mistake in set(mistakes)}
        rewirings = np.stack([rewiring[mistake] for mistake in mistakes])
        visits: dict[Step, list[Visit]] = {
            "z": _visits(routes, j, layer, "z"),
            "a": _visits(routes, j, layer, "a"),
        }
        stages.append(Stage(layer, mistakes, rewirings, visits))
    return stages


def deciding_routes(stage: Stage) -> list[int]:
    """The routes that decide whether a unit is fair: the right one, and those that must show."""
    visits = stage.visits["z"] + stage.visits["a"]
    return sorted({RIGHT, *(visit.route for visit in visits if visit.must_show)})


def narrowed(stage: Stage, routes: list[int]) -> Stage:
    """The stage with only these routes, numbered anew."""
    visits: dict[Step, list[Visit]] = {}
    for step, every_visit in stage.visits.items():
        kept = [visit for visit in every_visit if visit.route in routes]
        visits[step] = [visit._replace(route=routes.index(visit.route)) for visit in kept]
    mistakes = [stage.mistakes[route] for route in routes]
    return Stage(stage.layer, mistakes, stage.rewirings[routes], visits)


def named(name: str) -> Mistake:
    """The first variant of that name, which is the commonest."""
    return next(mistake for mistake in CATALOGUE if mistake.name == name)


def _routes(network: Network) -> list[Change]:
    routes = [NO_CHANGE]
    for name in COMMON + _RARER:
        mistake = named(name)
        suited = suited_layers(mistake, network)
        suited = tuple(j for j in suited if _can_show(mistake, network, j))
        routes += [Change(mistake, (j,)) for j in suited]
        if name in COMMON and len(suited) > 1:
            routes.append(Change(mistake, suited))
    return routes


def _can_show(mistake: Mistake, network: Network, j: int) -> bool:
    """Whether some weights set the mistake apart in every unit of the layer."""
    layer = network.layers[j]
    if mistake.name == "transposed" and j > 0:
        return network.layers[j - 1].activation.is_curved  # zeros leave little but the diagonal
    if mistake.name == "bias_last":
        return layer.inputs > 1  # a lone input from a step is 1, just like the bias unit
    if mistake.name == "other_activation":
        return layer.activation != TANH  # sigmoid crosses it, just where its z has to lie
    return True


def _visits(routes: list[Change], j: int, layer: Layer, step: Step) -> list[Visit]:
    """Those that make their mistake in this very step come first."""
    visits = []
    for position, route in enumerate(routes):
        if position == RIGHT or not _shows_at(route, j, step):
            continue
        is_in_layer = j in route.layers
        is_made_here = is_in_layer and _step_of(route.mistake) == step
        is_common = route.mistake.name in COMMON
        follows_own_z = is_in_layer and step == "a" and not layer.activation.couples
        must_show = is_made_here or (is_common and follows_own_z)
        visits.append(Visit(position, route.mistake, not is_made_here, must_show))
    return sorted(visits, key=lambda visit: visit.is_carried)


def _shows_at(route: Change, j: int, step: Step) -> bool:
    first = route.layers[0]
    if j < first:
        return False
    if j > first:
        return route.mistake.name in COMMON
    if len(route.layers) > 1:
        return False  # so far it is the route that errs in this layer alone
    return step == "a" or _step_of(route.mistake) == "z"


def _step_of(mistake: Mistake) -> Step:
    return "a" if mistake.sums is NO_MISTAKE.sums else "z"


def _rewiring(mistake: Mistake, layer: Layer) -> Array:
    """A wrong sum is the right sum of other weights: each is dropped, moved or negated.

    Row k says what becomes of weight k. With that, many questions can be worked at once.
    """
    rows = []
    for one_weight in np.eye(layer.theta.size):
        probe = Layer(one_weight.reshape(layer.theta.shape), layer.activation)
        bias = mistake.sums(probe, np.zeros((1, layer.inputs)))
        weights = mistake.sums(probe, np.eye(layer.inputs)) - bias
        theta = np.vstack([bias, weights]).T
        rows.append(theta.ravel())
    return np.array(rows)
