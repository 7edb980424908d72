"""A network and its claims."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from nnspec.binding import NamedNetwork, binding, class_names, with_inputs, with_outputs
from nnspec.claims.claim import Claim, Progress, Result, Unchecked, Verdict, in_turn, silent
from nnspec.claims.evidence import BadInput, Remark
from nnspec.claims.expectations import OUTPUT, Unit
from nnspec.claims.fails import WrongOnPurpose
from nnspec.claims.model import BadAnswer, Model
from nnspec.engine.layer import Scaling
from nnspec.engine.network import Network
from nnspec.errors import Place, SpecError
from nnspec.exercises.exercise import Exercise, NeedsWork, SizeLimit, refuse_if_trivial
from nnspec.functions.adapters import Adapter
from nnspec.functions.function import Function
from nnspec.words import Text, count, default_outputs, listed

NO_NETWORK = "this spec has no network; add 'layers' or 'model', or let `nnspec fit` find one"
NOTHING_CHECKED = "nothing was checked, since a function can pass none of these claims; add cases or data"
_NO_HIDDEN_UNITS = "a function does not show its hidden units"


class Results(tuple[Result, ...]):
    """A Result per test. It is true only when it passes, so `assert spec.check()` is safe."""

    @property
    def passed(self) -> bool:
        """Whether some test passes, and none fails."""
        return any(self) and not any(result.failed for result in self)

    @property
    def by_claim(self) -> list[Result]:
        """A Result per claim, also where `fails` makes the whole spec one test."""
        return [part for result in self for part in result.parts or (result,)]

    def __bool__(self) -> bool:
        return self.passed


@dataclass(frozen=True, eq=False)
class Spec:
    """One YAML file: a network, and what it must do.

    Attributes:
        title: Its title, or else the file's name. `str()` gives the English, and `.into("ko")` Korean.
        inputs: The names of the inputs.
        outputs: The names of the output units.
        classes: The names of the classes, if there are any.
        units: For each weight matrix, the names of its units, or None where they have none.
        names: Translations of those names, for pages.
        claims: In the order of the file.
        fails: Why the spec is wrong on purpose, if it is.
        files: Every file that it depends on, itself included.
    """

    path: Path
    title: Text
    description: Text | None
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    classes: tuple[str, ...]
    units: tuple[tuple[str, ...] | None, ...]
    names: dict[str, Text]
    model: Model | None
    scaling: Scaling | None  # its own `standardize`
    tolerance: float | None
    claims: tuple[Claim, ...]
    fails: Text | None
    fails_place: Place
    above_fails: str | None  # see WrongOnPurpose
    exercise: Exercise | None
    files: frozenset[Path]
    extra_tests: tuple[Claim, ...] = ()  # those that no claim of the file states
    threshold: float | None = None  # its own `threshold`

    @property
    def network(self) -> Network:
        """Call it on rows of input."""
        if isinstance(self.model, Function):
            cause = "this needs the network's weights, which 'runtime' hides; delete that key"
            raise SpecError.at(Place(self.path), cause)
        if self.model is None:
            raise SpecError.at(Place(self.path), NO_NETWORK)
        return self.model

    @property
    def tests(self) -> tuple[Claim, ...]:
        """The claims, or a single test of them all where the spec is marked `fails`."""
        if self.model is None and self.extra_tests:  # an exercise without its solution
            return self.extra_tests
        if self.fails:
            whole = WrongOnPurpose("fails", self.fails_place, "", self.fails, self.claims, self.above_fails)
            return (whole, *self.extra_tests)
        return self.claims + self.extra_tests

    @property
    def can_only_skip(self) -> bool:
        """Whether its model is a function, which can be shown to meet none of its tests."""
        return isinstance(self.model, Function) and all(test.needs_weights for test in self.tests)

    def check(self, progress: Progress = silent, *, model: Any = None, in_full: bool = False) -> Results:
        """Judge every claim.

        Args:
            progress: Called with the share of the work that is done, from 0 to 1.
            model: A function from rows to rows, to judge in place of the spec's network.
            in_full: Go on counting rows under `noise` once the verdict is settled.
        """
        spec = self if model is None else self.held_to(model)
        tests = [test.in_full() for test in spec.tests] if in_full else spec.tests
        return Results(spec.run(test, part) for test, part in in_turn(tests, progress))

    def run(self, test: Claim, progress: Progress = silent) -> Result:
        """Judge one of `tests`. A bad data file gives the verdict `ERROR`, so it hides no other claim."""
        if self.model is None and not isinstance(test, NeedsWork):
            raise SpecError.at(Place(self.path), NO_NETWORK)
        try:
            return test.check(self.model, progress)  # type: ignore[arg-type]
        except SpecError as error:
            return Result(test, Verdict.ERROR, BadInput(problems=error.problems))
        except BadAnswer as error:
            return Result(test, Verdict.ERROR, Remark(notes=tuple(str(error).split("\n"))))

    def held_to(self, model: Any) -> "Spec":
        """These claims, of a function or of an object with `predict`. It must agree with the spec's own."""
        from nnspec.functions.agreement import Agreement  # this loads the prover

        claims: list[Claim] = []
        for claim in self.claims:
            kept = _part_on_outputs(claim)
            claims += [kept] if kept else []
            if kept is not claim:
                test_id = f"{claim.id}-hidden" if kept else claim.id
                claims.append(Unchecked(test_id, claim.place, claim.name, None, _NO_HIDDEN_UNITS))
        only_classes = all(claim.only_classes for claim in claims)
        function = Function(
            self.adapter(only_classes)(model),
            (len(self.inputs), len(self.outputs)),
            self.classes,
            self._function_threshold(),
            only_classes,
            gives_scores=self.threshold is not None,
        )
        extra: tuple[Claim, ...] = ()
        if self.model and not self.exercise:  # an exercise has many right answers
            outputs = tuple(Unit(name, OUTPUT, i) for i, name in enumerate(self.outputs))
            about = "agreement", Place(self.path), "agreement with the spec's network", None
            extra = (Agreement(*about, self.model, self.claims, outputs, self.tolerance),)
        return replace(self, model=function, units=(self.outputs,), claims=tuple(claims), extra_tests=extra)

    def adapter(self, only_classes: bool) -> Adapter:
        names = self.inputs, self.outputs, self.classes
        return Adapter(*names, only_classes, self.threshold is not None, Place(self.path))

    def _function_threshold(self) -> float | None:
        """A function that must agree with the spec's model has that model's threshold."""
        if self.model is None or self.exercise:
            return self.threshold
        if isinstance(self.model, Function):
            return self.model.threshold
        return self.model.layers[-1].activation.middle

    def on_outputs(self) -> tuple["Spec", list[str]]:
        """The spec as another network must answer it, and sentences on how that differs."""
        pairs = [(claim, _part_on_outputs(claim)) for claim in self.claims]
        claims = tuple(kept for _, kept in pairs if kept)
        if not claims:
            raise SpecError.at(Place(self.path), "every claim is on hidden units; add one on the outputs")
        notes = []
        if trimmed := [claim.id for claim, kept in pairs if kept is not claim]:
            notes.append(f"Claims on hidden units are left out: {listed(trimmed)}.")
        if self.fails:
            notes.append(f"The 'fails' of {self.path.name} is about its own network, and is left out.")
        if marked := [claim.id for claim in claims if claim.fails]:
            notes.append(f"These are marked 'fails', so they must not hold: {listed(marked)}.")
        return replace(self, claims=claims + self._size_limit(), fails=None, extra_tests=()), notes

    def as_exercise(self, exercise: Exercise, place: Place) -> "Spec":
        """With the tests of an exercise: that its solution is small enough, and that zeros are none."""
        spec = replace(self, exercise=exercise)
        sizes = len(self.inputs), len(self.outputs)
        needs_work = NeedsWork("exercise", place, "exercise", None, spec.on_outputs()[0].claims, *sizes)
        return replace(spec, extra_tests=(*(spec._size_limit() if self.model else ()), needs_work))

    def refuse_if_trivial(self) -> None:
        """Raises SpecError if one constant output meets opposite claims."""
        refuse_if_trivial(self.claims)

    def answered_by(self, answer: NamedNetwork, place: Place) -> "Spec":
        """These claims, of another network. Its inputs and outputs match by name, or else by position."""
        network, outputs = answer.network, self.outputs
        only_classes = all(claim.only_classes for claim in self.claims)
        if len(self.classes) == 2 and network.sizes[-1] <= 2 and only_classes:
            outputs = default_outputs(network.sizes[-1])  # two classes may be one unit or two
        for names, size, noun in (
            (self.inputs, network.sizes[0], "input"),
            (outputs, network.sizes[-1], "output"),
        ):
            if size != len(names):
                wanted = f"{self.path.name} needs {len(names)} ({listed(names)})"
                raise SpecError.at(place, f"this network has {count(size, noun)}, but {wanted}")
        network = with_inputs(network, binding(answer.inputs, self.inputs, "inputs", place))
        by_unit = binding(answer.outputs, outputs, "outputs", place)
        its_classes = class_names(answer.classes, answer.outputs, self.classes)
        by_class = binding(its_classes, self.classes, "classes", place)
        cannot_swap = len(outputs) == 1 and (network.layers[-1].activation.jumps or not only_classes)
        if by_class and (cannot_swap or by_unit not in (None, by_class)):
            order = listed(self.classes)
            raise SpecError.at(place, f"{self.path.name} needs the classes in the order {order}")
        units = (*(None for _ in network.layers[1:]), outputs)
        model = with_outputs(network, by_unit or by_class)
        return replace(self, outputs=outputs, model=model, units=units, extra_tests=())

    def _size_limit(self) -> tuple[Claim, ...]:
        allowed = self.exercise and self.exercise.hidden_units
        if allowed is None or any(isinstance(claim, SizeLimit) for claim in self.claims):
            return ()
        return (SizeLimit("size", Place(self.path), "size", None, allowed),)


def _part_on_outputs(claim: Claim) -> Claim | None:
    """What made a claim wrong on purpose may be the very part that it would lose."""
    kept = claim.on_outputs()
    return kept if kept is claim or not claim.fails else None
