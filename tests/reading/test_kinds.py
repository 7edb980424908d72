import sys
from dataclasses import dataclass
from types import SimpleNamespace

import jsonschema
import pytest
import yaml

import nnspec
from nnspec import features
from nnspec.claims.claim import Claim, Result, Verdict
from nnspec.claims.evidence import Remark
from nnspec.present.yaml_text import block
from nnspec.reading import keys
from nnspec.reading.schema import json_schema
from nnspec.reading.writers import claims_as_data

NETWORK = """\
inputs: [a, b c]
classes: ["no", "yes, please"]
layers:
  - {theta: [[0, 1, 0], [0, 0, 1]], units: [h, k], activation: leaky_relu(0.1)}
  - theta: [-1, 2, -1]
"""
CLAIMS = """\
cases:
  - {name: "first: one", input: [1, 0], output: 0.7311, units: {h: 1}}
  - {input: [0, 0], output: true, fails: it is false}
  - {input: [0, 0], output: 0.3, tolerance: 0.05, class: "no"}
logic: {h: a, y: a or b c}
data: [{file: rows.csv, class: kind, where: {a: 0..1}, recall: {"no": 1}}]
ranges:
  - {input: [0.6..1, 0], class: "yes, please", timeout: 3}
  - {input: [0..1, 0..1], rises: a, falls: [b c]}
"""


def test_written_claims_read_back_alike(write):
    write("a,b c,kind\n0,0,no\n5,0,no\n", "rows.csv")
    spec = nnspec.load(write(NETWORK + CLAIMS))
    text = block(claims_as_data(spec, spec.claims))
    for results in (spec.check(), nnspec.load(write(NETWORK + text)).check()):
        assert [result.passed for result in results] == [
            True,
            True,
            True,
            True,
            False,
            True,
            True,
            True,
        ]
    assert yaml.load(text, yaml.BaseLoader)["cases"] == yaml.load(CLAIMS, yaml.BaseLoader)["cases"]


def test_the_schema_knows_every_kind():
    assert jsonschema.Draft7Validator(json_schema()).is_valid(yaml.safe_load(NETWORK + CLAIMS))


def test_a_new_kind_is_one_module_and_one_entry(write, monkeypatch, cli):
    @dataclass(eq=False)
    class Depth(Claim):
        kind = "depth"

        def check(self, model, progress=None):
            verdict = Verdict.HOLDS if len(model.sizes) == int(self.name) else Verdict.REFUTED
            return Result(self, verdict, Remark(notes=(f"it has {len(model.sizes)} layers",)))

    module = SimpleNamespace(read=lambda node, scope: [Depth("depth", node.place, node.text, None)])
    monkeypatch.setitem(sys.modules, "nnspec.depth", module)
    monkeypatch.setitem(features.READERS, "depth", "depth")
    monkeypatch.setitem(keys.KINDS, "depth", keys.Kind("depth", None, "How many layers there are."))
    monkeypatch.setitem(keys.SPEC, "depth", {})  # which the module derives from KINDS as it loads
    run = cli("check", write(NETWORK + "depth: 4"))
    assert (run.status, "it has 3 layers" in run.out) == (1, True)


@pytest.mark.parametrize("nothing", ["", "~", "null", "{}"])
def test_a_title_of_nothing_is_no_title(write, nothing):
    spec = nnspec.load(
        write(f"title: {nothing}\n \t\n\t# a comment\n{NETWORK}logic: a", "plain.yaml")
    )
    assert str(spec.title) == "plain"


def test_names_are_translated_for_what_exists(write):
    spec = nnspec.load(write(NETWORK + "logic: a\nnames: {H: {zh: 甲}}"))
    assert [spec.names["h"].into(language) for language in ("zh", "ko", "en")] == ["甲", "h", "h"]
    with pytest.raises(nnspec.SpecError, match="no input, unit or class is named 'q'"):
        nnspec.load(write(NETWORK + "logic: a\nnames: {q: {zh: 甲}}"))


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("LeakyReLU(0.5)", -1),
        ("leaky_relu(negative_slope=0.25)", -0.5),
        ("'clip(-1, 1)'", -1),
        ("clip(0.5..)", 0.5),
    ],
)
def test_activations_as_frameworks_spell_them(write, typed, expected):
    spec = nnspec.load(
        write(f"inputs: 1\nlayers: [{{theta: [0, 1], activation: {typed}}}]\nlogic: x1")
    )
    assert spec.network([-2]).tolist() == [expected]


@pytest.mark.parametrize("typed", ["celu", "relu6", "gelu_new", "prelu"])
def test_no_other_activation_is_taken_for_relu(write, typed):
    with pytest.raises(nnspec.SpecError, match="is not an activation; choose from"):
        nnspec.load(
            write(f"inputs: 1\nlayers: [{{theta: [0, 1], activation: {typed}}}]\nlogic: x1")
        )
