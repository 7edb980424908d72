"""An exercise's files, as a page offers them to students."""

from base64 import b64encode
from dataclasses import dataclass
from pathlib import Path

from nnspec.present.labels import Labels
from nnspec.present.markup import Html, join, tag
from nnspec.reading.writers import claims_as_data
from nnspec.site.template import spec_text
from nnspec.site.views.texts import check_against
from nnspec.spec import Spec
from nnspec.words import exact


@dataclass(eq=False)
class StudentFiles:
    """The site's `Handout`: a starter, alone in a folder with its data files."""

    spec: Spec
    has_secrets: bool
    failures: list[str]

    @property
    def data_files(self) -> list[Path]:
        starter = self.spec.path
        return sorted(path for path in starter.parent.iterdir() if path != starter)

    @property
    def starter_name(self) -> str:
        """The exercise's own name is left to the answer, since marking looks for that."""
        path = self.spec.path
        return f"{path.stem}-starter{path.suffix}"

    def terms(self, say: Labels) -> str:
        exercise = self.spec.exercise
        assert exercise
        worth = say("worth", points=exact(exercise.points))
        if exercise.hidden_units is None:
            size = say("any_size")
        else:
            size = say("hidden_at_most", n=exercise.hidden_units)
        return f"{worth} · {size}"

    def downloads(self, say: Labels) -> Html:
        claims = claims_as_data(self.spec, self.spec.claims)
        starter = spec_text(self.spec, claims, say)
        links = [_link(self.starter_name, starter.encode())]
        links += [_link(path.name, path.read_bytes()) for path in self.data_files]
        lead = say("starter_and_data" if self.data_files else "starter")
        return tag("p", lead, [join(" ", link) for link in links])

    def how_to_check(self, say: Labels) -> Html | None:
        if not self.spec.claims:
            return None
        answer_name = self.spec.path.name
        command = check_against(self.starter_name, answer_name)
        return tag("p", say("check_the_answer", name=answer_name), " ", command)


def _link(name: str, content: bytes) -> Html:
    """The link holds its own content, so that it works wherever the page does."""
    url = f"data:application/octet-stream;base64,{b64encode(content).decode()}"
    return tag("a", name, download=name, href=url)
