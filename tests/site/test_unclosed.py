import random

import pytest

from nnspec.site.unclosed import first_unclosed

FENCES = [
    ["```nnspec", "spec: and", "```"],
    ["```python", "", "x = 1", "```"],
    ["~~~ yaml", "a: 1", "~~~"],
    ["````markdown", "```nnspec", "spec: and", "```", "````"],
    ["    ```nnspec", "    spec: and", "    ```"],
    ["> ```sh", ">", "> ls", "> ```"],
]


@pytest.mark.parametrize("seed", range(40))
def test_whichever_fence_loses_its_end_is_the_one_reported(seed):
    chance = random.Random(seed)
    fences = chance.choices(FENCES, k=5)
    victim = chance.randrange(len(fences))
    lines = []
    for number, fence in enumerate(fences):
        lines += ["```Inline``` code.", ""]
        if number == victim:
            start, end = len(lines), len(lines) + len(fence) - 1
        lines += [*fence, ""]
    newline = chance.choice(["\n", "\r\n"])
    assert first_unclosed(newline.join(lines)) is None
    del lines[end]
    assert first_unclosed(newline.join(lines)).line == start + 1


def test_a_nameless_fence_does_not_take_the_blame_for_the_one_before():
    fault = first_unclosed("```nnspec\nspec: and\n\n```\noutput\n```\n")
    assert fault == (1, "this fence is not closed, or the ``` at line 6 is one too many")


def test_a_nameless_fence_is_reported_at_its_own_line():
    assert first_unclosed("```sh\nls\n```\n\n```\noutput\n").line == 5
