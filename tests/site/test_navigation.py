import pytest

from nnspec.site.navigation import with_section

PAGES = ["g/index.md", "g/a.md", "g/b.md"]


@pytest.mark.parametrize(
    ("nav", "expected"),
    [
        (None, None),
        (["index.md"], ["index.md", {"Gallery": PAGES}]),
        (["g/index.md", "z.md"], [{"Gallery": PAGES}, "z.md"]),
        ([{"Nets": "g/index.md"}, "z.md"], [{"Nets": PAGES}, "z.md"]),
        ([{"Part": ["g/index.md", "z.md"]}], [{"Part": [*PAGES, "z.md"]}]),
        ([{"Part": [{"Nets": "g/index.md"}]}], [{"Part": [{"Nets": PAGES}]}]),
        ([{"First": "g/a.md"}], [{"First": "g/a.md"}, {"Gallery": ["g/index.md", "g/b.md"]}]),
        ({"Home": "index.md"}, [{"Home": "index.md"}, {"Gallery": PAGES}]),
    ],
)
def test_the_gallery_goes_where_the_nav_names_it_or_else_last(nav, expected):
    assert with_section(nav, "Gallery", PAGES) == expected
