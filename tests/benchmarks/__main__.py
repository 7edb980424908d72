"""Runs the benchmarks.

python tests/benchmarks [NAME ...] [--seed N] [--acas-xu FOLDER] [--mnistfc FOLDER]
"""

import argparse
import importlib
import secrets
import tempfile
from pathlib import Path

import numpy as np
from harness import Bench

NAMES = sorted(
    path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")
)

parser = argparse.ArgumentParser(
    description="Time nnspec beside its peers, and print Markdown tables."
)
parser.add_argument(
    "names", nargs="*", metavar="NAME", help=f"any of {', '.join(NAMES)} (default: all)"
)
parser.add_argument(
    "--seed", type=int, default=secrets.randbelow(10_000), help="default: a fresh one"
)
parser.add_argument("--acas-xu", type=Path, metavar="FOLDER", help="the ACAS Xu networks, as ONNX")
parser.add_argument(
    "--mnistfc", type=Path, metavar="FOLDER", help="the mnistfc networks and properties"
)
args = parser.parse_args()
networks = [folder and folder.resolve() for folder in (args.acas_xu, args.mnistfc)]

print(f"Seed {args.seed}.")
for name in args.names or NAMES:
    print(
        f"\n## {name}\n\n"
        "| work | through | time | MB | peer | its time | ratio | target |\n"
        f"|{'---|' * 8}"
    )
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(np.random.default_rng(args.seed), Path(folder), *networks)
        importlib.import_module(f"bench_{name}").run(bench)
