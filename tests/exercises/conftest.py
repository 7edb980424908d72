import csv
import io
import json
import zipfile
from pathlib import Path

import pytest

ADDER = """
title: {en: Half adder, zh: 半加器, ko: 반가산기}
exercise: {points: 2, hidden_units: 2}
inputs: [a, b]
logic: {sum: a xor b, carry: a and b}
cases:
  - {name: nearly on, input: [0.8125, 0.8125], output: [false, true], secret: true}
"""
NAND = "title: Not both\nexercise: true\ninputs: [a, b]\nlogic: a nand b\n"


class Answers:
    """The hidden units of each adder are OR and AND."""

    adder = (
        "inputs: [a, b]\nlayers:\n- theta: [[-10, 20, 20], [-30, 20, 20]]\n"
        "- theta: [[-10, 20, -20], [-10, 0, 20]]\n"
    )
    or_for_xor = adder.replace("20, -20]", "20, 0]")
    misses_the_secret = adder.replace("[-30, 20, 20]", "[-36, 20, 20]")
    nand = "inputs: 2\nlayers: [theta: [30, -20, -20]]\n"
    nor = nand.replace("30", "10")


@pytest.fixture
def answers():
    return Answers


@pytest.fixture
def zipped():
    def zipped(files, encoding=None):
        """With an encoding, the names are in it and the zip does not say so, as on Windows."""
        names = {name: name.encode(encoding) for name in files} if encoding else {}
        stand_ins = {name: f"{i:Q<{len(raw)}}" for i, (name, raw) in enumerate(names.items())}
        with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for name, text in files.items():
                archive.writestr(stand_ins.get(name, name), text)
        content = content.getvalue()
        for name, raw in names.items():
            content = content.replace(stand_ins[name].encode(), raw)
        return content

    return zipped


@pytest.fixture
def lab(write):
    write(ADDER, "lab/half-adder.yaml")
    write(NAND, "lab/nand.yaml")


@pytest.fixture
def mark(lab, write, cli, zipped):
    def mark(files, *options, as_zip=False, against="lab"):
        """Gives the run, with its JSON as `report` and each student's states as `states`."""
        if as_zip:
            write(zipped(files), "class.zip")
        for name, text in {} if as_zip else files.items():
            write(text, f"class/{name}")
        run = cli(
            "check", "class.zip" if as_zip else "class", "--against", against, "--json", *options
        )
        run.report, run.states = json.loads(run.out or "{}"), {}
        for row in run.report.get("files", []):
            run.states.setdefault(row["student"], []).append(row["state"])
        return run

    return mark


@pytest.fixture
def sheet():
    def sheet(name="grades.csv", encoding="utf-8-sig", separator=","):
        with Path(name).open(encoding=encoding, newline="") as file:
            return list(csv.reader(file, delimiter=separator))

    return sheet
