"""The `nnspec` command. Each subcommand is a module with `configure` and `run`, loaded when it is used."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from nnspec.errors import SpecError
from nnspec.present.terminal import say

COMMANDS = {
    "check": "Judge the claims of specs, or mark answers to an exercise.",
    "check-code": "Test your own forward pass against specs, and name its mistake.",
    "show": "Print a spec's computed table, or every layer for one input.",
    "predict": "Write the outputs for the rows of a data file, as CSV.",
    "fit": "Find weights that meet a spec's claims.",
    "init": "Start a project: a spec, a page and mkdocs.yml.",
    "schema": "Print the format as JSON Schema, for completion in editors.",
}
_STATUS = "Exit status: 0 all hold; 1 a claim fails or is undecided, or fit finds nothing; 2 bad input."


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    # argparse would take the value of `--input -1,2` for another option.
    arguments = "\0".join(arguments).replace("--input\0-", "--input=-").split("\0") if arguments else []
    parser = argparse.ArgumentParser(
        prog="nnspec", description="Tests and pages for small neural networks, from YAML.", epilog=_STATUS
    )
    parser.add_argument("--version", action="store_true", help="print the version")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(
            name, help=summary, description=summary, formatter_class=argparse.RawDescriptionHelpFormatter
        )
        if name in arguments[:1]:
            module = import_module(f"nnspec.cli.{name.replace('-', '_')}")
            module.configure(command)
            command.set_defaults(run=module.run)
    args = parser.parse_args(arguments)
    if args.version:
        say(f"nnspec {import_module('importlib.metadata').version('nnspec')}")
        return 0
    if "run" not in args:
        parser.print_help(sys.stderr)
        return 2
    try:
        status: int = args.run(args)
        sys.stdout.flush()
        return status
    except SpecError as error:
        say(str(error), "red", sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has gone. Python would complain again as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
