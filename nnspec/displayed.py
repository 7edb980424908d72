"""What makes a public object print briefly, and draw itself in a notebook."""

from nnspec.features import load


class Displayed:
    """The words and the drawings live in higher layers, and load only when someone looks."""

    __slots__ = ()

    def __repr__(self) -> str:
        return str(load("present.printing:as_repr")(self))

    def __str__(self) -> str:
        return str(load("present.printing:as_str")(self))

    def _repr_html_(self) -> str | None:
        """Jupyter calls this. Given None, it shows the `repr`."""
        html = load("site.notebook:as_html")(self)
        return None if html is None else str(html)
