import random

import pytest

ORIGINAL = r"""---
title: Gates
---

# Gates {#gates}

Both $x_1$ and $x_2$ count, but `$x_3$` is code.

$$
z = 20 \text{ if on}
$$

??? success "Answer"

    - one
    - two

    ```yaml
    spec: and
    show: table
    ```

| z |
|---|
| 30 |

The end.
"""
TRANSLATION = r"""# 门 {#gates}

$x_2$ 和 $x_1$ 都算，$x_1$ 也是。

$$
z=20 \text{若开}
$$

??? success "答案"

    - 一
    - 二

    ```yaml
    spec: and
    show: table
    ```

| z |
|---|
| 30 |

完。
"""


def test_order_spaces_and_words_in_formulas_may_differ(render):
    assert render(TRANSLATION, ORIGINAL).faults == []


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (
            "{#gates}",
            "{#gate}",
            "a.zh.md:1: a # heading {#gate} where a.md:5 has a # heading {#gates};",
        ),
        (
            "# 门",
            "## 门",
            "a.zh.md:1: a ## heading {#gates} where a.md:5 has a # heading {#gates};",
        ),
        ("$x_2$", "它", "a.zh.md:3: $x_2$ is missing here, but stands in a.md:7"),
        ("也是", "$y$", "a.zh.md:3: $y$ stands here, but not in a.md:7"),
        ("z=20", "z=-20", "a.zh.md:6: this formula differs from a.md:10;"),
        ("也是。", "也是。\n\n多余。", "a.zh.md:5: a paragraph where a.md:10 has a $$ formula;"),
        (
            "??? success",
            "!!! success",
            'a.zh.md:9: a box "success" where a.md:13 has a fold-out "success";',
        ),
        ("    - 二\n", "", "a.zh.md:11: a list item at a.md:16 is missing after this;"),
        ("show: table", "show: trace", "a.zh.md:16: this fence differs from a.md:20;"),
        ("```yaml", "```text", "a.zh.md:14: this fence differs from a.md:18;"),
        ("| 30 |", "| 10 |", "a.zh.md:21: a cell holds 10 where a.md:25 has 30"),
        ("完。", "", "a.zh.md:19: a paragraph at a.md:27 is missing after this;"),
        ("完。", "完。\n\n完。", "a.zh.md:25: a paragraph that is not after a.md:27;"),
    ],
)
def test_drift_names_the_line_in_both_files(render, old, new, fault):
    (found,) = render(TRANSLATION.replace(old, new), ORIGINAL).faults
    assert found.startswith(fault)


BLOCKS = [
    "{w} $x_{n}$",
    "## {w} {{#s{n}}}",
    "$$\ny_{n}\n$$",
    "```\ncode {n}\n```",
    "!!! note\n\n    {w} $z_{n}$",
]


@pytest.mark.parametrize("seed", range(25))
def test_any_page_pairs_with_its_twin_and_any_lost_block_is_found(render, seed):
    chance = random.Random(seed)
    blocks = chance.choices(BLOCKS, k=8)
    english, chinese = (
        [b.format(w=word, n=n) for n, b in enumerate(blocks)] for word in ("word", "词")
    )
    page = render("\n\n".join(chinese), "\n\n".join(english))
    assert page.faults == []
    assert "".join(page.texts(".//aside")).count("word") == "".join(english).count("word")
    del chinese[chance.randrange(8)]
    assert render("\n\n".join(chinese), "\n\n".join(english)).faults
