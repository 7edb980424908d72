import re
from pathlib import Path
from string import Formatter

import pytest
import yaml

import nnspec.present.labels
from nnspec import Verdict
from nnspec.diagnosis import explainer
from nnspec.present.labels import Labels, all_labels

SOURCE = Path(nnspec.__file__).parent
DIAGNOSIS = set(SOURCE.glob("diagnosis/*.py"))  # it has a words.yaml of its own


def test_every_label_has_every_language_with_the_same_gaps():
    for key, text in all_labels().items():
        assert set(text.translations) == {"en", "zh", "ko"}, key
        gaps = {
            frozenset(gap for _, gap, _, _ in Formatter().parse(t) if gap)
            for t in text.translations.values()
        }
        assert len(gaps) == 1, key


def keys_named_in(files):
    """`mistake.say` takes a kind of text, and not a key."""
    code = "".join(file.read_text(encoding="utf-8") for file in files)
    return set(re.findall(r'(?<!mistake\.)\bsay\(\s*"(\w+)"[,)]', code))


def test_every_label_that_the_code_names_exists():
    named = keys_named_in(set(SOURCE.rglob("*.py")) - DIAGNOSIS)
    assert len(named) > 40
    assert named | set(Verdict) <= set(all_labels())


def test_every_text_that_a_diagnosis_names_exists():
    named = keys_named_in(DIAGNOSIS)
    assert len(named) > 20
    assert named <= set(explainer.words())


@pytest.mark.parametrize(
    ("language", "word"), [("zh", "偏置"), ("zh_CN", "偏置"), ("ko-KR", "편향"), ("fr", "bias")]
)
def test_a_language_falls_back_to_its_family_and_then_to_english(language, word):
    assert Labels(language)("bias") == word


def test_no_two_files_define_one_label():
    folder = Path(nnspec.present.labels.__file__).parent
    keys = [
        key
        for path in folder.glob("*.yaml")
        for key in yaml.load(path.read_bytes(), yaml.BaseLoader)
    ]
    assert sorted(keys) == sorted(all_labels())
