"""Results that a chapter types without all their arithmetic, worked out again.

A number that `@nn[…]` takes from a spec needs nothing here.

Each chapter has a module here, named after it: `08-one-vs-all.md` has `one_vs_all.py`.
The module holds
- `phrases()`, which yields text that the English chapter must contain;
- `GIVEN`, the numbers that the chapter chooses or reports, and so does not compute.
"""

from importlib import import_module


def results(chapter):
    return import_module(f"{__name__}.{chapter.partition('-')[2].replace('-', '_')}")
