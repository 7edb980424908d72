"""A network and its claims."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, cast

from nnspec.claims.claim import Claim, Progress, Result, Verdict, in_turn, silent
from nnspec.claims.evidence import BadInput, Remark
from nnspec.claims.fails import WrongOnPurpose
from nnspec.claims.model import BadAnswer, Model
from nnspec.displayed import Displayed
from nnspec.engine.layer import Scaling
from nnspec.engine.network import Network
from nnspec.errors import Place, SpecError
from nnspec.words import Text

NO_NETWORK = "this spec has no network; add 'layers' or 'model', or let `nnspec fit` find one"
NOTHING_CHECKED = (
    "nothing was checked, since a function can pass none of these claims; add cases or data"
)


class Exercise(NamedTuple):
    """What the key `exercise` says. A Spec only carries it.

    Attributes:
        hidden_units: The most that an answer may have, or None for any number.
    """

    points: float = 1.0
    hidden_units: int | None = None


class Results(Displayed, tuple[Result, ...]):
    """A Result per test. It is true only when it passes, so `assert spec.check()` is safe."""

    @property
    def passed(self) -> bool:
        """Whether some test passes, and none fails."""
        some_pass = any(result.passed for result in self)
        some_fail = any(result.failed for result in self)
        return some_pass and not some_fail

    @property
    def by_claim(self) -> list[Result]:
        """A Result per claim, also where `fails` makes the whole spec one test."""
        results: list[Result] = []
        for result in self:
            results += result.parts or [result]
        return results

    def __bool__(self) -> bool:
        return self.passed


@dataclass(frozen=True, eq=False, repr=False)
class Spec(Displayed):
    """One YAML file: a network, and what it must do.

    Attributes:
        title: Its title, or else the file's name.
            `str()` gives the English, and `.into("ko")` Korean.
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
    fails_place: Place  # of the key `fails`, or else of the whole spec
    above_fails: str | None  # see WrongOnPurpose
    exercise: Exercise | None
    files: frozenset[Path]
    extra_tests: tuple[Claim, ...] = ()  # those that no claim of the file states
    threshold: float | None = None  # its own `threshold`

    @property
    def required_model(self) -> Model:
        """Its model, for work that cannot do without one."""
        if self.model is None:
            raise SpecError.at(Place(self.path), NO_NETWORK)
        return self.model

    @property
    def network(self) -> Network:
        """Call it on rows of input."""
        model = self.required_model
        if not isinstance(model, Network):
            cause = "this needs the network's weights, which 'runtime' hides"
            raise SpecError.at(Place(self.path), f"{cause}; delete that key")
        return model

    @property
    def tests(self) -> tuple[Claim, ...]:
        """The claims, or a single test of them all where the spec is marked `fails`."""
        if self.model is None and self.extra_tests:  # only those can run without a model
            return self.extra_tests
        if self.fails:
            whole = WrongOnPurpose(
                id="fails",
                place=self.fails_place,
                name="",
                fails=self.fails,
                claims=self.claims,
                above=self.above_fails,
            )
            return (whole, *self.extra_tests)
        return self.claims + self.extra_tests

    @property
    def only_classes(self) -> bool:
        """Whether its claims say which class wins, and nothing of any unit's value."""
        return all(claim.only_classes for claim in self.claims)

    @property
    def can_only_skip(self) -> bool:
        """Whether its model hides the weights that every one of its tests needs."""
        if self.model is None or isinstance(self.model, Network):
            return False
        return all(test.needs_weights for test in self.tests)

    def check(
        self, progress: Progress = silent, *, model: Any = None, in_full: bool = False
    ) -> Results:
        """Judge every claim.

        Args:
            progress: Called with the share of the work that is done, from 0 to 1.
            model: A function from rows to rows, to judge in place of the spec's network.
            in_full: Go on counting rows under `noise` once the verdict is settled.
        """
        if model is not None:
            from nnspec.functions.holding import held_to

            return held_to(self, model).check(progress, in_full=in_full)
        tests = self.tests
        if in_full:
            tests = tuple(test.in_full() for test in tests)
        return Results(self.run(test, part) for test, part in in_turn(tests, progress))

    def run(self, test: Claim, progress: Progress = silent) -> Result:
        """Judge one of `tests`. Bad input gives the verdict `ERROR`, so it hides no other claim."""
        if self.model is None and test.needs_model:
            raise SpecError.at(Place(self.path), NO_NETWORK)
        model = cast(Model, self.model)  # None only for a test that does not look at it
        try:
            result = test.check(model, progress)
        except SpecError as error:
            result = Result(test, Verdict.ERROR, BadInput(problems=error.problems))
        except BadAnswer as error:
            lines = str(error).split("\n")
            result = Result(test, Verdict.ERROR, Remark(notes=tuple(lines)))
        result.spec = self
        for part in result.parts:
            part.spec = self
        return result
