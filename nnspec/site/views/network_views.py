"""The views of a network alone: its `diagram`, and its `weights` as named matrices Θ."""

from nnspec.present import diagram as drawing
from nnspec.present.markup import Content, Html, join, matrix, scrolling, tag
from nnspec.present.numbers import elided, figure, sign_of
from nnspec.present.wording import Name
from nnspec.site.views.scene import Scene

_MAX_SHOWN = 10  # rows of a matrix, and columns


def diagram(scene: Scene) -> Html:
    return drawing.diagram(scene.spec, scene.say)


def weights(scene: Scene) -> Html:
    layers = scene.spec.network.layers
    matrices = [_matrix(scene, index) for index in range(len(layers))]
    return join(
        tag("div", matrices, cls="nn-matrices"),
        drawing.scaling_note(scene.spec, scene.say),
    )


def _matrix(scene: Scene, index: int) -> Html:
    say = scene.say
    layer = scene.spec.network.layers[index]
    sources = [say("bias"), *(name.html() for name in scene.names[index])]
    columns = elided(range(len(sources)), _MAX_SHOWN)  # None stands for those that are left out

    head = [tag("td")]
    for k in columns:
        head.append(tag("td", "⋯") if k is None else tag("th", sources[k], scope="col"))

    body: list[Content] = []
    for i in elided(range(layer.units), _MAX_SHOWN):
        if i is None:
            heading = join("⋮")
            cells = [tag("td", "⋱" if k is None else "⋮") for k in columns]
        else:
            heading = scene.names[index + 1][i].html()
            cells = [tag("td", "⋯") if k is None else _weight(layer.theta[i, k]) for k in columns]
        body.append([tag("th", heading, scope="row"), cells])

    symbol = Name("Θ", sup=f"({index + 1})")
    shape = f"{layer.units:,} × {len(sources):,}"
    activation = say.activation(layer.activation.name)
    caption = tag("caption", symbol.html(), tag("span", f"{shape} · {activation}"))
    return scrolling(matrix([head], body, "nn-matrix", caption), label=str(symbol))


def _weight(value: float) -> Html:
    return tag("td", figure(value, 4), data_sign=sign_of(value))
