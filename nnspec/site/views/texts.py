"""What a page quotes as code: the spec as typed (`source`), and the checker's words (`report`)."""

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import YamlLexer

from nnspec.claims.claim import Verdict
from nnspec.errors import shown
from nnspec.present.markup import Html, join, note, tag
from nnspec.present.report import describe
from nnspec.reading.tree import read_text
from nnspec.site.views.scene import Scene
from nnspec.words import shell_word

_MAX_LINES = 200
_MAX_COLUMNS = 400


def source(scene: Scene) -> Html:
    lines = read_text(scene.spec.path).splitlines()
    kept = [_shortened(line) for line in lines[:_MAX_LINES]]
    code = scene.checked.remember("source", lambda: _highlighted("\n".join(kept)))
    return join(
        _listing(scene.checked.name, code),
        note(scene.say("source_cut")) if kept != lines else None,
    )


def report(scene: Scene) -> Html:
    refuted = [result for result in scene.results if result.verdict is not Verdict.HOLDS]
    if not refuted:
        reason = "all of its claims hold, so there is nothing to report; try table"
        raise scene.refuse("report", reason)
    text = "\n\n".join(describe(scene.spec, result) for result in refuted)
    # A page must not show the folders of the machine that built it.
    text = text.replace(shown(scene.spec.path), scene.checked.name)
    return _listing("nnspec check", join(text))


def check_against(spec_name: str, answer_name: str = "mine.yaml") -> Html:
    """The command with which a reader holds their own network to a spec's claims."""
    option = tag("span", "--against")  # which must not wrap after its dashes
    start = f"nnspec check {shell_word(answer_name)} "
    return tag("code", start, option, " ", shell_word(spec_name))


def _shortened(line: str) -> str:
    if len(line) <= _MAX_COLUMNS:
        return line
    return f"{line[:_MAX_COLUMNS]} …"


def _highlighted(text: str) -> Html:
    return Html(highlight(text, YamlLexer(), HtmlFormatter(nowrap=True)))


def _listing(title: str, code: Html) -> Html:
    listing = tag("pre", tag("code", code, tabindex=0), lang="en")
    return tag("div", tag("span", title, cls="filename"), listing, cls="highlight")
