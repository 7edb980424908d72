"""The `nnspec` command. Each subcommand is a module with `configure` and `run`, loaded on use."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr, suppress

from nnspec import features
from nnspec.errors import SpecError
from nnspec.present.terminal import escaping_output, one_line, say

_DESCRIPTION = "Tests and pages for small neural networks, from YAML."
_STATUS = (
    "Exit status: 0 all hold; 1 a claim fails or is undecided, or fit finds nothing; "
    "2 bad input, or output that cannot be written."
)
_BAD_INPUT = 2
_INTERRUPTED = 130  # what shells report after Ctrl+C


def main(arguments: Sequence[str] | None = None) -> int:
    if arguments is None:
        arguments = sys.argv[1:]
    with redirect_stderr(sys.stderr or io.StringIO()):  # a closed stream is None
        if sys.stdout is None:
            return _refuse("nnspec: standard output is closed; send it to a file or a pipe")
        try:
            with escaping_output():
                return _run(arguments)
        except SpecError as error:
            return _refuse(*error.problems)
        except KeyboardInterrupt:
            return _INTERRUPTED
        except BrokenPipeError:  # the reader, such as `head`, has seen enough
            return _refuse()
        except OSError as error:
            return _refuse(_in_words(error))


def _run(arguments: Sequence[str]) -> int:
    parser = _parser(chosen=arguments[0] if arguments else None)
    args = parser.parse_args(_with_negative_input_attached(arguments))
    if args.version:
        from importlib.metadata import version  # it is slow to import

        say(f"nnspec {version('nnspec')}")
        return 0
    if "run" not in args:
        parser.print_help(sys.stderr)
        return _BAD_INPUT
    status: int = args.run(args)
    return status


def _parser(chosen: str | None) -> argparse.ArgumentParser:
    """It lists every command, but loads only the chosen one."""
    parser = argparse.ArgumentParser(prog="nnspec", description=_DESCRIPTION, epilog=_STATUS)
    parser.add_argument("--version", action="store_true", help="print the version")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, command in features.COMMANDS.items():
        subparser = commands.add_parser(
            name,
            help=command.summary,
            description=command.summary,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        if name == chosen:
            module = features.load(command.address)
            module.configure(subparser)
            subparser.set_defaults(run=module.run)
    return parser


def _with_negative_input_attached(arguments: Sequence[str]) -> list[str]:
    """`--input -1,2` becomes `--input=-1,2`, or argparse would take the value for an option."""
    attached: list[str] = []
    for argument in arguments:
        if attached and attached[-1] == "--input" and argument.startswith("-"):
            attached[-1] = f"--input={argument}"
        else:
            attached.append(argument)
    return attached


def _in_words(error: OSError) -> str:
    if error.filename:
        return f"{error.filename}: {error.strerror}; check the path and its permissions"
    return f"nnspec: {error.strerror or error}; check the disk, and where the output goes"


def _refuse(*problems: object) -> int:
    with suppress(OSError):
        for problem in problems:
            say(one_line(problem), "red", sys.stderr)
    for stream in (sys.stdout, sys.stderr):
        try:
            if stream is not None:
                stream.flush()
        except OSError:
            # Python would fail again, with another exit status, as it flushes at exit.
            nowhere = os.open(os.devnull, os.O_WRONLY)
            os.dup2(nowhere, stream.fileno())
    return _BAD_INPUT
