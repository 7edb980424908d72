"""All that a view is given."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nnspec.claims.claim import Claim, Result, Row
from nnspec.engine.activations import Array
from nnspec.errors import SpecError
from nnspec.present.labels import Labels
from nnspec.present.markup import live_mark
from nnspec.present.names import Name, names_of
from nnspec.site.library import Checked
from nnspec.site.request import Request
from nnspec.spec import Spec
from nnspec.words import count, listed

MAX_LINES = 64
SAMPLE_ROWS = 500


@dataclass(frozen=True)
class Scene:
    """A checked spec, as one fence asks for it in one language.

    Attributes:
        spec: That of `checked`; in a challenge, its network with the goal's claims.
        results: One for each claim that the fence shows.
        is_live: Whether the playground's script will update what is drawn.
    """

    request: Request
    checked: Checked
    goal: Checked | None
    say: Labels
    spec: Spec
    results: list[Result]
    is_live: bool = False

    @classmethod
    def of(cls, request: Request, checked: Checked, goal: Checked | None, say: Labels) -> "Scene":
        results = [r for r in checked.results.by_claim if r.claim.kind in (request.claims or [r.claim.kind])]
        if not results and not goal:
            raise request.error("claims", f"{checked.spec.path.name} has no such claims; name those it has")
        return cls(request, checked, goal, say, checked.spec, results)

    @cached_property
    def names(self) -> list[list[Name]]:
        """For the inputs, then for each layer's units."""
        return names_of(self.spec, self.say)

    @property
    def title(self) -> str:
        return self.say.text(self.checked.spec.title)

    def of_kind(self, *kinds: str) -> list[Result]:
        return [result for result in self.results if result.claim.kind in kinds and not result.problems]

    def data(self, view: str) -> list[Result]:
        """The Results of the data claims, for a view that needs one."""
        if problems := [problem for result in self.checked.results for problem in result.problems]:
            raise SpecError(*problems)
        if not self.of_kind("data"):
            raise self.refuse(view, "it needs a claim under 'data'; add one, or try table")
        return self.of_kind("data")

    def rows(self, claim: Claim) -> list[Row]:
        """A claim's first rows, read once for all views and languages."""
        network, limit = self.spec.network, SAMPLE_ROWS if claim.kind == "data" else MAX_LINES
        return self.checked.remember((claim, network), lambda: claim.rows(network, limit))

    def input(self) -> Array:
        """The fence's input; without one, the first that a claim names."""
        inputs, given = self.spec.inputs, self.request.input
        if given is None:
            rows = (row for result in self.results for row in self._known_rows(result))
            return next((row.input for row in rows), np.zeros(len(inputs)))
        if len(given) != len(inputs):
            needed = f"{count(len(inputs), 'value')} ({listed(inputs)})"
            raise self.request.error("input", f"input needs {needed}, but has {len(given)}")
        return np.array(given)

    def live(self, what: str, *indices: int) -> str | None:
        return live_mark(what, *indices) if self.is_live else None

    def refuse(self, view: str, reason: str) -> SpecError:
        return self.request.error("show", f"{view} cannot show {self.checked.spec.path.name}: {reason}")

    def _known_rows(self, result: Result) -> list[Row]:
        return [] if result.problems else self.rows(result.claim) or list(result.rows)
