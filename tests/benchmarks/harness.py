"""Timing for the benchmarks. Each bench_*.py has `run(bench)`, which measures and reports."""

import json
import os
import subprocess
import sys
import tempfile
import time
import tracemalloc
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

os.environ["ORT_DISABLE_TELEMETRY"] = (
    "1"  # the peers inherit it; ONNX Runtime reports home by default
)

# A forked child starts with its parent's peak memory, so a small launcher does the measuring.
_LAUNCHER = """
import os, subprocess, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[2:]).pid, 0)
megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
seconds = time.perf_counter() - start
print(seconds, megabytes, os.waitstatus_to_exitcode(status), file=open(sys.argv[1], "w"))
"""


class Timing(NamedTuple):
    seconds: float
    megabytes: float | None = None
    answer: Any = None


def call(function, repeat=5, loops=1):
    """The best time of a function in this process, its peak memory, and what it returns."""
    best = float("inf")
    for _ in range(repeat):
        start = time.perf_counter()
        for _ in range(loops):
            answer = function()
        best = min(best, (time.perf_counter() - start) / loops)
    if best > 2:
        return Timing(best, None, answer)
    tracemalloc.start()
    function()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return Timing(best, peak / 2**20, answer)


def command(*arguments, cwd=None, repeat=3, status=0, env=None):
    """The best time of a program from this environment, its peak memory, and what it prints."""
    program = Path(sys.executable).with_name(arguments[0])
    timings = []
    with tempfile.TemporaryDirectory() as scratch:
        figures = Path(scratch, "figures")
        for _ in range(repeat):
            launch = [
                sys.executable,
                "-S",
                "-c",
                _LAUNCHER,
                figures,
                program,
                *map(str, arguments[1:]),
            ]
            done = subprocess.run(
                launch,
                cwd=cwd,
                env=os.environ | (env or {}),
                capture_output=True,
                encoding="utf-8",
                check=True,
            )
            seconds, megabytes, code = map(float, figures.read_text(encoding="utf-8").split())
            assert code == status, (
                f"{arguments} gave {code}:\n{done.stdout[-2000:]}{done.stderr[-2000:]}"
            )
            timings.append(Timing(seconds, megabytes, done.stdout))
    return min(timings, key=lambda timing: timing.seconds)


@dataclass
class Bench:
    """What a benchmark gets: seeded randomness, an empty folder, and others' networks."""

    rng: np.random.Generator
    folder: Path
    acas_xu: Path | None
    mnistfc: Path | None

    def other_interfaces(self, work, spec):
        """Time a spec that passes through pytest, and as a table in a site of one page."""
        self.report(work, "pytest", command("pytest", spec, cwd=self.folder, repeat=2))
        site = self.folder / "one-page"
        (site / "docs").mkdir(parents=True, exist_ok=True)
        (site / "docs/index.md").write_text(
            f"```nnspec\nspec: {spec.stem}\n```\n", encoding="utf-8"
        )
        plugin = {"nnspec": {"specs": str(spec.parent), "gallery": False}}
        config = {"site_name": "One page", "theme": "material", "plugins": [plugin]}
        (site / "mkdocs.yml").write_text(json.dumps(config), encoding="utf-8")
        self.report(work, "site build", command("mkdocs", "build", "--strict", cwd=site, repeat=2))

    def report(self, work, interface, ours, peer_name="", peer=None, target=None):
        """Prints a row of the table. `target` is the least ratio of the peer's time to ours."""
        ratio = peer.seconds / ours.seconds if peer else None
        goal = (
            "" if target is None else f"{target:.2g}×" + (" **missed**" if ratio < target else "")
        )
        cells = [
            work,
            interface,
            _duration(ours.seconds),
            "" if ours.megabytes is None else f"{ours.megabytes:.0f}",
            peer_name,
            _duration(peer.seconds) if peer else "",
            f"{ratio:.{1 if ratio > 1.2 else 2}f}×" if peer else "",
            goal,
        ]
        print(f"| {' | '.join(cells)} |", flush=True)
        return ratio


def _duration(seconds):
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{float(f'{seconds * scale:.3g}'):g}\u00a0{unit}"
