"""1,000 questions on the networks of the notes. Each must take under 5 s."""

from pathlib import Path

from harness import command

SPECS = Path(__file__).parents[2] / "specs"
SHAPES = {"picnic": "2-1", "three-three-one": "3-3-1", "traffic": "2-3-4"}


def run(bench):
    seed = bench.rng.integers(10_000)
    for name, shape in SHAPES.items():
        for ending, form in (("xml", "for Moodle"), ("html", "to print")):
            output = bench.folder / f"{name}.{ending}"
            options = ("-n", 1000, "--seed", seed, "-o", output, "--force")
            timing = command("nnspec", "quiz", SPECS / f"{name}.yaml", *options)
            bench.report(f"1,000 questions on a {shape} network, {form}", "command", timing)
