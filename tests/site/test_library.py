import os

import pytest

from nnspec.errors import Place, SpecError
from nnspec.site import library as module
from nnspec.site.library import Library


@pytest.fixture
def library(and_gate):
    return Library(and_gate.parent)


def test_a_spec_is_read_again_only_when_a_file_of_its_own_changes(library, and_gate, write):
    user = write("inputs: 2\nlayers: [{use: and.yaml}]\nlogic: x1 and x2", "specs/user.yaml")
    first = library.checked(user)
    write("anything", "specs/other.yaml")
    assert library.checked(user) is first
    later = and_gate.stat().st_mtime_ns - 10**10
    write(and_gate.read_bytes().replace(b"-30", b"-10"), "specs/and.yaml")
    os.utime(and_gate, ns=(later, later))
    assert first.results.passed
    assert not library.checked(user).results.passed


def test_a_file_saved_while_it_is_read_is_not_trusted(library, and_gate, monkeypatch):
    def load_then_save(path, load=module.load_public):
        spec = load(path)
        path.write_bytes(path.read_bytes().replace(b"-30", b"-10"))
        os.utime(path, ns=(module.time.time_ns(),) * 2)
        return spec

    with monkeypatch.context() as patch:
        patch.setattr(module, "load_public", load_then_save)
        assert library.checked(and_gate).results.passed
    assert not library.checked(and_gate).results.passed


def test_names_leave_out_other_yaml_but_not_a_broken_spec(library, write):
    write("openapi: 3", "specs/api.yaml")
    write("layers: [", "specs/deep/broken.yaml")
    assert library.names() == ["and", "deep/broken"]


def test_specs_that_differ_only_in_their_suffix_keep_it(library, and_gate, write):
    write(and_gate.read_bytes(), "specs/and.yml")
    assert library.names() == ["and.yaml", "and.yml"]
    with pytest.raises(SpecError, match="say which"):
        library.find("and", Place(and_gate))


def test_the_files_of_a_broken_spec_are_watched(library, write):
    weights = write("-30,20", "data/w.csv")
    broken = write(
        "inputs: 2\nlayers: [theta: {file: ../data/w.csv}]\nlogic: x1", "specs/broken.yaml"
    )
    with pytest.raises(SpecError):
        library.checked(broken)
    assert weights.resolve() in library.files
