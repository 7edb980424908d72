"""All that a view is given. Whatever is in it may be published."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from nnspec.claims.claim import Result
from nnspec.claims.evidence import Evidence, Robustness, Scores
from nnspec.engine.activations import Array
from nnspec.errors import SpecError
from nnspec.present.labels import Labels
from nnspec.present.lines import Line, lines_of
from nnspec.present.markup import Html, live_mark, note
from nnspec.present.table import Table
from nnspec.present.table_html import table_html
from nnspec.present.wording import Name, Wording
from nnspec.site.fence import FenceRequest
from nnspec.site.library import Checked
from nnspec.site.views.sampling import Sampled, sampled
from nnspec.spec import Spec
from nnspec.words import one_for_each


@dataclass(frozen=True)
class Scene:
    """A checked spec, as one fence asks for it in one language.

    Attributes:
        spec: That of `checked`; in a challenge, its network with the goal's claims.
        results: One for each claim that the fence shows.
        digest: What the view's own `digest` worked out from all the rows, private or not.
        is_live: Whether the playground's script will update what is drawn.
    """

    request: FenceRequest
    checked: Checked
    goal: Checked | None
    say: Labels
    spec: Spec
    results: list[Result]
    digest: object = None
    is_live: bool = False

    @classmethod
    def of(cls, request: FenceRequest, checked: Checked, goal: Checked | None, say: Labels) -> Self:
        every = checked.results.by_claim
        results = [result for result in every if request.asks_for(result.claim.kind)]
        if request.claims and not results and not goal:
            message = f"{checked.spec.path.name} has no such claims; name those it has"
            raise request.error("claims", message)
        return cls(request, checked, goal, say, checked.spec, results)

    @cached_property
    def words(self) -> Wording:
        return Wording(self.spec, self.say)

    @property
    def names(self) -> list[list[Name]]:
        """The names of the units of each layer, beginning with the inputs."""
        return self.words.names

    @property
    def played(self) -> Checked:
        """Whose claims a playground scores: the goal's, or else the spec's own."""
        return self.goal or self.checked

    @property
    def title(self) -> str:
        return self.say.text(self.checked.spec.title)

    def having(self, *kinds: type[Evidence]) -> list[Result]:
        """The Results with one of these kinds of evidence."""
        return [result for result in self.results if isinstance(result.evidence, kinds)]

    @cached_property
    def lines(self) -> list[Line]:
        """The lines of the table of cases and logic."""
        lines, _ = lines_of(self.spec, self.results)
        return lines

    @property
    def data_results(self) -> list[Result]:
        return self.having(Scores, Robustness)

    @property
    def lacks_rows(self) -> bool:
        """Whether it shows a data claim whose rows it was not given."""
        shows_data = any(result.claim.kind == "data" for result in self.results)
        return shows_data and self.checked.rows_are_withheld

    def require_sound_files(self, view: str) -> None:
        """The fault itself is reported with the spec's failures, since it may quote a row."""
        if any(result.problems for result in self.checked.results):
            raise self.refuse(view, "a claim of it cannot be checked; correct that first")

    def data(self, view: str) -> list[Result]:
        """The Results of the data claims, for a view that needs one."""
        self.require_sound_files(view)
        if not self.data_results:
            raise self.refuse(view, "it needs a claim under 'data'; add one, or try table")
        return self.data_results

    def sampled(self, result: Result) -> Sampled:
        """Rows from all over a data file. All views and languages share them."""
        return self.checked.remember(result, lambda: sampled(result, self.spec))

    def input(self) -> Array:
        """The fence's input; without one, the first that a claim names."""
        given = self.request.input
        if given is None:
            return self._first_input()
        inputs = self.spec.inputs
        if len(given) != len(inputs):
            raise self.request.error("input", one_for_each("input", "value", inputs, len(given)))
        return np.array(given)

    def html(self, table: Table, label: str = "table_of") -> Html:
        return table_html(table, self.say, self.say(label, title=self.title), self.is_live)

    def left_out(self, units: int) -> Html | None:
        """A note that so many units are not drawn, if there are any."""
        if units <= 0:
            return None
        return note(self.say("units_left_out", n=units))

    def live(self, what: str, *indices: int) -> str | None:
        """The `data-live` by which the script finds an element, if this scene has the script."""
        return live_mark(what, *indices) if self.is_live else None

    def refuse(self, view: str, reason: str) -> SpecError:
        message = f"{view} cannot show {self.checked.spec.path.name}: {reason}"
        return self.request.error("show", message)

    def _first_input(self) -> Array:
        for result in self.results:
            if result.problems:
                continue
            # A range lists no rows, but its evidence may hold a counterexample.
            rows = result.claim.rows(self.spec.network, 1) or result.rows
            if rows:
                return rows[0].input
        return np.zeros(len(self.spec.inputs))
