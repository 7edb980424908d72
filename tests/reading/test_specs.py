"""Specs as people type them."""

import json
import random

import jsonschema
import numpy as np
import pytest
import yaml

import nnspec

AND = "inputs: [x1, x2]\nlayers:\n  - theta: [[-30, 20, 20]]\nlogic: x1 and x2\n"


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + AND.replace("\n", "\r\n"),
        f"%YAML 1.1\n---\n\n{AND}description:\n---\n",
        AND.replace("inputs", "Inputs").replace("theta", "THETA").replace("x1 and", "X1 AND"),
        AND.replace("[[-30, 20, 20]]", "[−3e1, +20., ２０]"),
        AND.replace("20, 20", "&w 020, *w"),
        AND.replace(
            "theta: [[-30, 20, 20]]", "{weight: [[20, 20]], bias: [-30], activation: Sigmoid}"
        ),
        AND.replace(
            "theta: [[-30, 20, 20]]", "{kernel: [[20], [20]], bias: [[-30]], activation: sigmoid}"
        ),
        AND.replace(
            "theta: [[-30, 20, 20]]",
            "{<<: {kernel: [20, 20], bias: 0}, bias: [-30], activation: sigmoid}",
        ),
        AND.replace("[x1, x2]", "2"),
    ],
)
def test_spellings_of_one_network(write, text):
    spec = nnspec.load(write(text))
    assert spec.network.layers[0].theta.tolist() == [[-30, 20, 20]]
    assert spec.check()


@pytest.mark.parametrize("seed", range(10))
def test_what_yaml_dump_writes_reads_back_exactly(write, seed):
    rng = np.random.default_rng(seed)
    theta = (rng.normal(size=(3, 4)) * 10.0 ** rng.integers(-30, 30, (3, 4))).tolist()
    spec = {"inputs": 3, "layers": [{"theta": theta}, {"theta": theta}]}
    network = nnspec.load(
        write(yaml.dump(spec, default_flow_style=bool(seed % 2))), need_claims=False
    ).network
    assert [layer.theta.tolist() for layer in network.layers] == [theta, theta]


def test_use_takes_each_networks_scaling(write):
    line = (
        "inputs: 1\nstandardize: {mean: %d, std: %d}\nlayers: [{theta: [1, 2], activation: linear}]"
    )
    write(line % (3, 2), "parts/a.yaml")  # x - 2
    write(line % (1, 4), "parts/b.yaml")  # (x + 1) / 2
    outer = "inputs: 1\nstandardize: {mean: 10, std: 10}\n"
    outer += "layers: [use: parts/a.yaml, use: [parts/a.yaml, parts\\b.yaml]]"
    assert nnspec.load(write(outer), need_claims=False).network([90]) == pytest.approx([4, 3.5])


def test_use_takes_neither_names_nor_claims(write):
    write(AND.replace("x1 and x2", "{nonsense: q}"), "and.yaml")
    spec = nnspec.load(
        write("inputs: [p, q]\nlayers: [{use: and.yaml, units: [r]}]\nlogic: {r: p and q}")
    )
    assert spec.check()


def test_names_stay_text(write):
    network = "inputs: [no, y]\nclasses: [01, 1]\nlayers: [theta: [1, 0, 0]]\n"
    spec = nnspec.load(write(network + "cases: [{input: [0, 0], class: 1}]"))
    assert (spec.inputs, spec.classes) == (("no", "y"), ("01", "1"))
    assert spec.check()


def test_damaged_specs_load_or_raise_spec_error(write):
    whole = """\
title: {en: a, ko: b}
inputs: [x1, x2]
classes: [a, b]
standardize: {mean: [0, 0], std: 1}
layers:
  - {weight: [[1, 2], [3, 4]], bias: [0, 1], activation: relu, units: [p, q]}
  - theta: &t [[-30, 20, 20]]
cases:
  - {input: [0, 1], output: 0.5.., class: b, units: {p: 2}, tolerance: 1e-3, fails: so}
logic: {y: x1 or (not x2 and x1), q: x1}
"""
    rng, refused = random.Random(0), 0
    pieces = [*"[]{},:-&*!#'\"\n\t .0e，", "", "[]", "{}", "*t", "..", "<<: ", "1e999", "? "]
    for _ in range(1500):
        text = whole
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice(pieces) + text[at + rng.choice([0, 1, 1, 4, 9]) :]
        try:
            assert len(nnspec.load(write(text.encode())).check()) > 0
        except nnspec.SpecError:
            refused += 1
    assert 500 < refused < 1500


def test_the_schema_accepts_the_shipped_specs_and_refuses_a_misspelling(cli, pytestconfig):
    schema = json.loads(cli("schema").out)
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    for path in pytestconfig.rootpath.glob("specs/*.yaml"):
        validator.validate(yaml.safe_load(path.read_bytes()))
    assert not validator.is_valid(yaml.safe_load(AND.replace("theta", "thetas")))
