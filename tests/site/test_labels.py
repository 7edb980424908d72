import re
from pathlib import Path
from string import Formatter

import pytest
import yaml

import nnspec.present.labels
from nnspec import Verdict
from nnspec.present.labels import Labels, all_labels


def test_every_label_has_every_language_with_the_same_gaps():
    for key, text in all_labels().items():
        assert set(text.translations) == {"en", "zh", "ko"}, key
        gaps = {
            frozenset(gap for _, gap, _, _ in Formatter().parse(t) if gap)
            for t in text.translations.values()
        }
        assert len(gaps) == 1, key


def test_every_label_that_the_code_names_exists():
    code = "".join(
        path.read_text(encoding="utf-8") for path in Path(nnspec.__file__).parent.rglob("*.py")
    )
    named = set(re.findall(r'\bsay\(\s*"(\w+)"[,)]', code))
    assert len(named) > 40
    assert named | set(Verdict) <= set(all_labels())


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
