"""A network and its claims."""

from dataclasses import dataclass, fields, replace
from pathlib import Path

from nnspec.claims.claim import Claim, Progress, Result, Verdict, in_turn, silent
from nnspec.claims.fails import Whole
from nnspec.engine.layer import Scaling
from nnspec.engine.network import Network
from nnspec.errors import Place, SpecError
from nnspec.words import Text, count, default_outputs, listed


class Results(tuple[Result, ...]):
    """A Result per test. It is true only when all of them pass, so `assert spec.check()` is safe."""

    @property
    def passed(self) -> bool:
        """Whether there are tests, and every one passes."""
        return len(self) > 0 and all(self)

    @property
    def by_claim(self) -> list[Result]:
        """A Result per claim, also where `fails` makes the whole spec one test."""
        return [part for result in self for part in result.parts or (result,)]

    def __bool__(self) -> bool:
        return self.passed


@dataclass(frozen=True, eq=False)
class Exercise:
    """The claims of a spec, apart from any network.

    Attributes:
        scaling: Its own `standardize`.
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
    scaling: Scaling | None
    claims: tuple[Claim, ...]
    fails: Text | None
    fails_place: Place
    files: frozenset[Path]

    @property
    def tests(self) -> tuple[Claim, ...]:
        """The claims, or a single test of them all where the spec is marked `fails`."""
        return (Whole("fails", self.fails_place, "", self.fails, self.claims),) if self.fails else self.claims

    def on_outputs(self) -> tuple["Exercise", list[str]]:
        """The exercise as another network must answer it, and sentences on how that differs."""
        pairs = [(claim, claim.on_outputs()) for claim in self.claims]
        # What made a claim wrong on purpose may be the very part that it lost.
        claims = tuple(kept for claim, kept in pairs if kept and (kept is claim or not claim.fails))
        if not claims:
            raise SpecError.at(Place(self.path), "every claim is on hidden units; add one on the outputs")
        notes = []
        if trimmed := [claim.id for claim, kept in pairs if kept is not claim]:
            notes.append(f"Claims on hidden units are left out: {listed(trimmed)}.")
        if self.fails:
            notes.append(f"The 'fails' of {self.path.name} is about its own network, and is left out.")
        if marked := [claim.id for claim in claims if claim.fails]:
            notes.append(f"These are marked 'fails', so they must not hold: {listed(marked)}.")
        return replace(self, claims=claims, fails=None), notes

    def answered_by(self, network: Network, place: Place) -> "Spec":
        """These claims, of a network whose inputs and outputs match by position."""
        outputs = self.outputs
        if len(self.classes) == 2 and network.sizes[-1] <= 2 and all(c.only_classes for c in self.claims):
            outputs = default_outputs(network.sizes[-1])  # two classes may be one unit or two
        for names, size, noun in (
            (self.inputs, network.sizes[0], "input"),
            (outputs, network.sizes[-1], "output"),
        ):
            if size != len(names):
                wanted = f"{self.path.name} needs {len(names)} ({listed(names)})"
                raise SpecError.at(place, f"this network has {count(size, noun)}, but {wanted}")
        units = (*(None for _ in network.layers[1:]), outputs)
        return replace(self, outputs=outputs).with_network(network, units)

    def with_network(self, network: Network, units: tuple[tuple[str, ...] | None, ...]) -> "Spec":
        parts = {part.name: getattr(self, part.name) for part in fields(Exercise)}
        return Spec(**parts, network=network, units=units)


@dataclass(frozen=True, eq=False)
class Spec(Exercise):
    """One YAML file: a network, and what it must do.

    Attributes:
        title: Its title, or else the file's name. `str()` gives the English, and `.into("ko")` Korean.
        inputs: The names of the inputs.
        outputs: The names of the output units.
        classes: The names of the classes, if there are any.
        network: Call it on rows of input.
        units: For each weight matrix, the names of its units, or None where they have none.
    """

    network: Network
    units: tuple[tuple[str, ...] | None, ...]

    def check(self, progress: Progress = silent) -> Results:
        """Judge every claim.

        Args:
            progress: Called with the share of the work that is done, from 0 to 1.
        """
        return Results(self.run(test, part) for test, part in in_turn(self.tests, progress))

    def run(self, test: Claim, progress: Progress = silent) -> Result:
        """Judge one of `tests`. A bad data file gives the verdict `ERROR`, so it hides no other claim."""
        try:
            return test.check(self.network, progress)
        except SpecError as error:
            return Result(test, Verdict.ERROR, problems=error.problems)
