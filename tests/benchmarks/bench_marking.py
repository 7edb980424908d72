"""A Moodle download to a gradebook and feedback: 300 and 3,000 students, with five exercises."""

import csv
import json
import zipfile

import numpy as np
from harness import command

AND_OR = [[-30, 20, 20], [-10, 20, 20]]
# Each exercise's claims, and the weight matrices of a right answer.
LAB = {
    "xor": ("inputs: 2\nlogic: x1 xor x2", [AND_OR, [[-10, -20, 20]]]),
    "half-adder": (
        "inputs: [a, b]\nlogic: {sum: a xor b, carry: a and b}",
        [AND_OR, [[-10, -20, 20], [-10, 20, 0]]],
    ),
    "multiplexer": (
        "inputs: [s, a, b]\nlogic: (a and not s) or (b and s)",
        [[[-10, -20, 20, 0], [-30, 20, 0, 20]], [[-10, 20, 20]]],
    ),
    "square": (
        """inputs: 2
ranges:
  - {input: [0.35..0.65, 0.35..0.65], output: true}
  - {input: [0..0.15, 0..1], output: false}
  - {input: [0.85..1, 0..1], output: false}
  - {input: [0..1, 0..0.15], output: false, secret: true}
  - {input: [0..1, 0.85..1], output: false, secret: true}""",
        [[[-10, 40, 0], [30, -40, 0], [-10, 0, 40], [30, 0, -40]], [[-70, 20, 20, 20, 20]]],
    ),
    "three-classes": (
        """inputs: 2
classes: [low, right, up]
cases:
  - {input: [0, 0], class: low}
  - {input: [1, 0], class: right}
  - {input: [0, 1], class: up}
  - {input: [0.2, 0.2], class: low, secret: true}""",
        [[[5, 0, 0], [0, 10, 0], [0, 0, 10]]],
    ),
}


def write_download(path, students, rng):
    """Gives each student's total. All answers differ, and 40% have their last layer reversed."""
    right = rng.random((students, len(LAB))) < 0.6
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as download:
        for i, row in enumerate(right):
            for is_right, (name, (_, thetas)) in zip(row, LAB.items(), strict=True):
                own = [
                    np.round(theta + rng.uniform(-0.2, 0.2, np.shape(theta)), 2) for theta in thetas
                ]
                own[-1] *= 1 if is_right else -1
                layers = "".join(f"  - theta: {json.dumps(theta.tolist())}\n" for theta in own)
                file = f"Student {i}_{i}_assignsubmission_file/{name}.yaml"
                download.writestr(file, f"inputs: {len(thetas[0][0]) - 1}\nlayers:\n{layers}")
    return right.sum(axis=1).tolist()


def run(bench):
    (lab := bench.folder / "lab").mkdir()
    for name, (claims, _) in LAB.items():
        (lab / f"{name}.yaml").write_text(f"exercise: true\n{claims}\n", encoding="utf-8")
    for students, repeat in ((300, 3), (3000, 1)):
        totals = write_download(bench.folder / "download.zip", students, bench.rng)
        options = "--against", lab, "--gradebook", "grades.csv", "--force", "--feedback", "feedback"
        timing = command(
            "nnspec", "check", "download.zip", *options, cwd=bench.folder, repeat=repeat, status=1
        )
        with (bench.folder / "grades.csv").open(encoding="utf-8-sig") as file:
            assert [int(row["total"]) for row in csv.DictReader(file)] == totals
        bench.report(f"{students:,} students × 5 exercises, with feedback", "command line", timing)
