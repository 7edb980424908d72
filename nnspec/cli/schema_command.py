"""`nnspec schema`."""

import argparse
import json

from nnspec.reading.schema import json_schema


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "example:\n  nnspec schema > nnspec.schema.json"


def run(args: argparse.Namespace) -> int:
    print(json.dumps(json_schema(), indent=2))
    return 0
