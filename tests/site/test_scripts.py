"""The scripts of the live views, as they are published."""

import re
from collections import Counter

import pytest

from nnspec.site import static

TOP_LEVEL_NAME = re.compile(r"^(?:const|let|class|function\*?) (\w+)", re.MULTILINE)


@pytest.mark.parametrize("name", [path.name for path in static.ASSETS.glob("*.js")])
def test_no_two_modules_of_a_script_declare_one_name(name):
    """They share one scope, in which a second function would replace the first in silence."""
    declared = Counter(TOP_LEVEL_NAME.findall(static.text_of(name)))
    assert [word for word, times in declared.items() if times > 1] == []
