"""The `nnspec` command. Each subcommand is a module with `configure` and `run`, loaded when it is used."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr, suppress
from importlib import import_module

from nnspec import features
from nnspec.errors import SpecError
from nnspec.present.terminal import escaping_output, one_line, say

_STATUS = (
    "Exit status: 0 all hold; 1 a claim fails or is undecided, or fit finds nothing; "
    "2 bad input, or output that cannot be written."
)


def main(arguments: Sequence[str] | None = None) -> int:
    with redirect_stderr(sys.stderr or io.StringIO()):  # a closed stream is None
        if sys.stdout is None:
            return _refuse("nnspec: standard output is closed; send it to a file or a pipe")
        try:
            with escaping_output():
                return _run(sys.argv[1:] if arguments is None else arguments)
        except SpecError as error:
            return _refuse(*error.problems)
        except KeyboardInterrupt:
            return 130
        except BrokenPipeError:  # the reader, such as `head`, has seen enough
            return _refuse()
        except OSError as error:
            if error.filename:
                return _refuse(f"{error.filename}: {error.strerror}; check the path and its permissions")
            return _refuse(f"nnspec: {error.strerror or error}; check the disk, and where the output goes")


def _refuse(*problems: object) -> int:
    with suppress(OSError):
        for problem in problems:
            say(one_line(problem), "red", sys.stderr)
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            # Python would fail again, with another exit status, as it flushes at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    return 2


def _run(arguments: Sequence[str]) -> int:
    # argparse would take the value of `--input -1,2` for another option.
    arguments = "\0".join(arguments).replace("--input\0-", "--input=-").split("\0") if arguments else []
    parser = argparse.ArgumentParser(
        prog="nnspec", description="Tests and pages for small neural networks, from YAML.", epilog=_STATUS
    )
    parser.add_argument("--version", action="store_true", help="print the version")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, (address, summary) in features.COMMANDS.items():
        command = commands.add_parser(
            name, help=summary, description=summary, formatter_class=argparse.RawDescriptionHelpFormatter
        )
        if name in arguments[:1]:
            module = features.load(address)
            module.configure(command)
            command.set_defaults(run=module.run)
    args = parser.parse_args(arguments)
    if args.version:
        say(f"nnspec {import_module('importlib.metadata').version('nnspec')}")
        return 0
    if "run" not in args:
        parser.print_help(sys.stderr)
        return 2
    status: int = args.run(args)
    return status
