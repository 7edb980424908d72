"""The one table that says where the code of each key, command and view lives.

The shared code reaches a feature through this table, and loads it on first use. So a spec of
cases and logic loads no feature at all. mypy cannot see through an address, which is why
tests/test_features.py resolves every one.
"""

from functools import cache
from importlib import import_module
from typing import Any, NamedTuple


@cache
def load(address: str) -> Any:
    """The module at an address such as `fit.fit_command`, or the name at `fit.fit_view:fit`."""
    module, _, name = address.partition(":")
    loaded = import_module(f"nnspec.{module}")
    return getattr(loaded, name) if name else loaded


# For each key that holds claims, a module with `read` and `write`.
READERS = {
    "cases": "reading.cases_key",
    "logic": "reading.logic_key",
    "data": "data.data_key",
    "ranges": "proofs.ranges_key",
}

# For each kind of claim, its subclass of `ClaimWords`. Other kinds have that class itself.
WORDS = {
    "data": "data.data_words:DataWords",
    "range": "proofs.range_words:RangeWords",
}

# For a kind of claim, a function of a Scene and a Result that may draw under the `table` view.
PLOTS = {"range": "proofs.trend_plot:plot"}


class Command(NamedTuple):
    """A subcommand. Its module has `configure(parser)` and `run(args)`."""

    address: str
    summary: str


COMMANDS = {
    "check": Command(
        "cli.check_command",
        "Judge the claims of specs, or mark answers to an exercise.",
    ),
    "check-code": Command(
        "diagnosis.check_code_command",
        "Test your own forward pass, and name its mistake.",
    ),
    "show": Command(
        "cli.show_command",
        "Print a spec's computed table, or every layer for one input.",
    ),
    "predict": Command(
        "data.predict_command",
        "Write the outputs for the rows of a data file, as CSV.",
    ),
    "fit": Command(
        "fit.fit_command",
        "Find weights that meet a spec's claims.",
    ),
    "new": Command(
        "drafting.new_command",
        "Draft a spec for a model file, with its scores on a table.",
    ),
    "quiz": Command(
        "quiz.quiz_command",
        "Write questions to work out by hand, for Moodle or for paper.",
    ),
    "init": Command(
        "cli.init_command",
        "Start a project: a spec, a page and mkdocs.yml.",
    ),
    "schema": Command(
        "cli.schema_command",
        "Print the format as JSON Schema, for completion in editors.",
    ),
}


class View(NamedTuple):
    """What a fence can show. The defaults are safe: no row of a data file, and no exercise.

    Attributes:
        address: A function from a Scene to HTML.
        options: The keys of a fence that it takes, besides `spec` and `show`. If `values` is among
            them, that key decides whether it is given the rows of data files.
        draws_rows: Whether to name this view is to ask for those rows.
        for_exercises: Whether it may show an exercise's starter. It must never find an answer.
        hands_out_rows: Whether it is given an exercise's public rows, for students to download.
        needs_weights: Whether it refuses a model that a runtime runs.
        shows_output: Whether it shows the output unit, which may need a note on the classes.
        values_show_output: The same, for a view that shows that unit only with `values: true`.
        digest: A function that sees all rows, private or not, and sums them up for the view.
            It writes no HTML.
    """

    address: str
    options: tuple[str, ...] = ()
    draws_rows: bool = False
    for_exercises: bool = False
    hands_out_rows: bool = False
    needs_weights: bool = True
    shows_output: bool = False
    values_show_output: bool = False
    digest: str | None = None


VIEWS = {
    "table": View(
        "site.views.table_view:table",
        options=("claims",),
        for_exercises=True,
        needs_weights=False,
        shows_output=True,
    ),
    "diagram": View(
        "site.views.network_views:diagram",
        for_exercises=True,
        shows_output=True,
    ),
    "weights": View(
        "site.views.network_views:weights",
        for_exercises=True,
        shows_output=True,
    ),
    "equations": View(
        "site.views.equations:equations",
        for_exercises=True,
        shows_output=True,
    ),
    "trace": View(
        "site.views.equations:trace",
        options=("input", "values"),
        for_exercises=True,
        shows_output=True,
    ),
    "boundary": View(
        "site.views.boundary:boundary",
        options=("claims", "values"),
        draws_rows=True,
        for_exercises=True,
        shows_output=True,
    ),
    "source": View(
        "site.views.texts:source",
        for_exercises=True,
        needs_weights=False,
    ),
    "report": View(
        "site.views.texts:report",
        options=("claims", "values"),
        for_exercises=True,
        needs_weights=False,
    ),
    "playground": View(
        "site.views.playground:playground",
        options=("input", "goal", "claims"),
        for_exercises=True,
        hands_out_rows=True,
        shows_output=True,
    ),
    "exercise": View(
        "exercises.exercise_view:exercise",
        for_exercises=True,
        hands_out_rows=True,
        shows_output=True,
    ),
    "fit": View(
        "fit.fit_view:fit",
        options=("values",),
        needs_weights=False,
        digest="fit.fit_view:one_unit",
    ),
    "scores": View(
        "data.scores_view:scores",
        options=("picture", "order", "values"),
        for_exercises=True,
        needs_weights=False,
        values_show_output=True,
    ),
    "samples": View(
        "data.picture_views:samples",
        options=("picture", "order"),
        draws_rows=True,
        for_exercises=True,
        needs_weights=False,
    ),
    "mistakes": View(
        "data.picture_views:mistakes",
        options=("picture", "order"),
        draws_rows=True,
        for_exercises=True,
        needs_weights=False,
    ),
    "features": View(
        "data.picture_views:features",
        options=("picture", "order"),
        for_exercises=True,
    ),
    "pad": View(
        "data.pad_view:pad",
        options=("picture", "order", "values"),
        draws_rows=True,
        for_exercises=True,
        shows_output=True,
        digest="data.habits:habits_of",
    ),
    "quiz": View("quiz.quiz_view:quiz", options=("seed",)),
    "learning": View(
        "fit.learning_view:learning",
        options=("claims", "values", "start", "seed", "steps", "rate"),
        shows_output=True,
    ),
}
