import shlex

import pytest

from nnspec.words import command_line


def test_a_name_with_a_space_gets_the_quotes_that_windows_knows():
    assert command_line(["nnspec", "new", "my model.onnx"]) == 'nnspec new "my model.onnx"'


def test_what_a_shell_would_expand_stays_text():
    assert command_line(["$HOME", "`a b`"]) == "'$HOME' '`a b`'"


@pytest.mark.parametrize("word", ["a b", "it's", 'a "b"', "a b\\", "a b\\\\c", "모델 (1).pt", ""])
def test_a_command_splits_into_its_words_again(word):
    assert shlex.split(command_line(["check", word])) == ["check", word]
