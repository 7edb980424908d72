"""The `weights` view: each matrix Θ, with its rows and columns named."""

from nnspec.present.diagram import scaling_note
from nnspec.present.markup import Html, join, matrix, scrolling, tag
from nnspec.present.numbers import elided, figure, sign_of
from nnspec.present.wording import Name
from nnspec.site.views.scene import Scene

_MAX_SHOWN = 10


def weights(scene: Scene) -> Html:
    matrices = (_matrix(scene, layer) for layer in range(len(scene.spec.network.layers)))
    return join(tag("div", matrices, cls="nn-matrices"), scaling_note(scene.spec, scene.say))


def _matrix(scene: Scene, index: int) -> Html:
    layer, say = scene.spec.network.layers[index], scene.say
    sources = [say("bias"), *(name.html() for name in scene.names[index])]
    columns = elided(range(len(sources)), _MAX_SHOWN)
    head = [tag("td"), (tag("td", "⋯") if k is None else tag("th", sources[k], scope="col") for k in columns)]
    body = []
    for i in elided(range(layer.units), _MAX_SHOWN):
        if i is None:
            body.append(
                [tag("th", "⋮", scope="row"), (tag("td", "⋱" if k is None else "⋮") for k in columns)]
            )
        else:
            cells = [tag("td", "⋯") if k is None else _weight(layer.theta[i, k]) for k in columns]
            body.append([tag("th", scene.names[index + 1][i].html(), scope="row"), cells])
    symbol = Name("Θ", sup=f"({index + 1})")
    shape = f"{layer.units:,} × {layer.inputs + 1:,} · {say.activation(layer.activation.name)}"
    caption = tag("caption", symbol.html(), tag("span", shape))
    return scrolling(matrix([head], body, "nn-matrix", caption), label=str(symbol))


def _weight(value: float) -> Html:
    return tag("td", figure(value, 4), data_sign=sign_of(value))
