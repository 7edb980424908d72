"""The key `exercise`, and the tests that it adds to a spec."""

from dataclasses import dataclass, replace

import numpy as np

from nnspec.claims.claim import Claim, Progress, Result, Verdict, silent
from nnspec.claims.evidence import Remark
from nnspec.claims.model import Model
from nnspec.claims.opposites import refuse_if_trivial
from nnspec.engine.activations import LINEAR, SIGMOID, STEP
from nnspec.engine.layer import Layer
from nnspec.engine.network import Network
from nnspec.errors import Place
from nnspec.reading import keys
from nnspec.reading.tree import Node
from nnspec.reading.values import Problems, fields, number
from nnspec.spec import Exercise, Spec
from nnspec.tasks import on_outputs, size_limit

# A starter lacks the secret claims, which may be the only ones that rule zeros out.
_IF_AN_ANSWER = "If this file is your answer, check it with --against and the starter"


def read_exercise(node: Node, problems: Problems) -> Exercise:
    """The terms in a mapping, or the default ones for `exercise: true`."""
    exercise = Exercise()
    if not node.is_mapping:
        return exercise
    given = fields(node, keys.EXERCISE, "exercise", problems)
    if "points" in given:
        exercise = exercise._replace(points=_points(given["points"]))
    if "hidden_units" in given:
        exercise = exercise._replace(hidden_units=_hidden_units(given["hidden_units"]))
    return exercise


def _points(node: Node) -> float:
    points = number(node)
    if points < 0:
        raise node.error("points cannot be negative")
    return points


def _hidden_units(node: Node) -> int:
    most = number(node)
    if most < 0 or not most.is_integer():
        raise node.error("hidden_units needs a whole number: the most that are allowed")
    return int(most)


def as_exercise(spec: Spec, exercise: Exercise, place: Place) -> Spec:
    """The spec with two more tests: its solution is small enough, and zeros do not solve it."""
    spec = replace(spec, exercise=exercise)
    needs_work = NeedsWork(
        id="exercise",
        place=place,
        name="exercise",
        fails=None,
        claims=on_outputs(spec).claims,
        inputs=len(spec.inputs),
        outputs=len(spec.outputs),
    )
    if spec.model is None:
        return replace(spec, extra_tests=(needs_work,))
    return replace(spec, extra_tests=(*size_limit(spec), needs_work))


@dataclass(eq=False)
class NeedsWork(Claim):
    """No answer that ignores its inputs earns the points."""

    kind = "exercise"
    needs_model = False
    claims: tuple[Claim, ...]
    inputs: int
    outputs: int

    def check(self, model: Model | None = None, progress: Progress = silent) -> Result:
        refuse_if_trivial(self.claims)
        for activation in (SIGMOID, LINEAR, STEP):
            theta = np.zeros((self.outputs, 1 + self.inputs))
            zeros = Network((Layer(theta, activation),))
            if all(claim.check(zeros).passed for claim in self.claims):
                cause = f"a network of zeros ({activation.name}) meets every claim"
                note = f"{cause}; add one that it misses. {_IF_AN_ANSWER}"
                return Result(self, Verdict.REFUTED, Remark(notes=(note,)))
        note = "a network of zeros does not solve it"
        return Result(self, Verdict.HOLDS, Remark(notes=(note,)))
