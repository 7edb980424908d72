"""An exercise's files, as links that hold their own content, so that they work wherever the page does."""

from base64 import b64encode

from nnspec.exercises.handout import Handout
from nnspec.present.labels import Labels
from nnspec.present.markup import Html, join, tag
from nnspec.reading.writers import claims_as_data
from nnspec.site.template import spec_text


def files_of(handout: Handout, say: Labels) -> Html:
    spec = handout.spec
    starter = spec_text(spec, claims_as_data(spec, spec.claims), say)
    files = {
        spec.path.name: starter.encode(),
        **{path.name: path.read_bytes() for path in handout.data_files},
    }
    links = [join(" ", _link(name, content)) for name, content in files.items()]
    return tag("p", say("starter_and_data" if handout.data_files else "starter"), links)


def check_at_home(handout: Handout, say: Labels) -> Html | None:
    command = against(handout.spec.path.name)
    return tag("p", say("check_the_answer"), " ", command) if handout.spec.claims else None


def against(name: str) -> Html:
    option = tag("span", "--against")  # which must not wrap after its dashes
    return tag("code", "nnspec check mine.yaml ", option, " ", f'"{name}"' if " " in name else name)


def _link(name: str, content: bytes) -> Html:
    return tag(
        "a", name, download=name, href=f"data:application/octet-stream;base64,{b64encode(content).decode()}"
    )
