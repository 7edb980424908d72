"""The one table that says where the code of each key, command and view lives.

The shared code reaches a feature through this table, and loads it on first use. So a spec of
cases and logic loads no feature at all. mypy cannot see through an address, which is why
tests/test_features.py resolves every one.
"""

from importlib import import_module
from typing import Any, NamedTuple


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
    "init": Command(
        "cli.init_command",
        "Start a project: a spec, a page and mkdocs.yml.",
    ),
    "schema": Command(
        "cli.schema_command",
        "Print the format as JSON Schema, for completion in editors.",
    ),
}
