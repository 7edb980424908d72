"""The `equations` and `trace` views: each unit's sum, in symbols or for one input.

Every term is a formula of its own, because browsers break no lines inside MathML.
"""

from collections.abc import Iterator, Sequence

from nnspec.engine.activations import Activation
from nnspec.engine.network import Trace
from nnspec.present.markup import Content, Html, join, note, scrolling, tag
from nnspec.present.numbers import a_in_sums, elided, factor, figure, z_text
from nnspec.present.wording import Name
from nnspec.site.views.scene import Scene

_MAX_TERMS = 8
_MAX_UNITS = 12
_SYMBOLS = {"sigmoid": "g"}  # as in the notes


def is_short(sizes: Sequence[int]) -> bool:
    return max(sizes) <= _MAX_TERMS and sum(sizes[1:]) <= 2 * _MAX_UNITS


def equations(scene: Scene) -> Html:
    rows: list[Content] = []
    for j, layer in enumerate(scene.spec.network.layers):
        sources = [_fed(name, scaled=bool(layer.scaling)) for name in scene.names[j]]
        rows += _scalings(scene, j)
        for i in elided(range(layer.units), _MAX_UNITS):
            if i is None:
                rows.append(_equation(_op("⋮"), []))
                continue
            terms = _terms(scene, j, i, sources, in_symbols=True)
            left = scene.names[j + 1][i].mathml()
            if layer.activation.couples:
                left = Name("z", str(i + 1), f"({j + 2})").mathml()
            elif not layer.activation.is_identity:
                terms[0] = [_g(layer.activation), _bracket("("), terms[0]]
                terms[-1] = [terms[-1], _bracket(")")]
            rows.append(_equation([left, _op("=")], terms))
        if layer.activation.couples:
            z = Name("z", sup=f"({j + 2})").mathml()
            rows.append(_equation([tag("mi", "y"), _op("=")], [_call(layer.activation, z)]))
    listing = tag("div", rows, cls="nn-equation-list")
    return join(scrolling(listing, label=scene.say("sums_of", title=scene.title)), _definitions(scene))


def _definitions(scene: Scene) -> Iterator[Html]:
    """A formula names only the kind of activation, so its parameters are given here."""
    for j, layer in enumerate(scene.spec.network.layers):
        if (g := layer.activation).parameters:
            yield note(f"{scene.say('layer', n=j + 2)}: {g.word}(z) = {g.definition}")


def trace(scene: Scene) -> Html:
    say, network = scene.say, scene.spec.network
    passed = network.trace(scene.input())
    inputs = [
        _math(_op("⋯"))
        if k is None
        else _math(scene.names[0][k].mathml(), _op("="), _number(figure(passed.x[0, k]), scene.live("x", k)))
        for k in elided(range(network.sizes[0]), _MAX_UNITS)
    ]
    steps = [_step(say("layer", n=1), say("input"), tag("div", inputs, cls="nn-given"))]
    for j, layer in enumerate(network.layers):
        units = elided(range(layer.units), _MAX_UNITS)
        rows = [tag("div", _math(_op("⋮"))) if i is None else _unit(scene, passed, j, i) for i in units]
        g = say.activation(layer.activation.name)
        steps.append(_step(say("layer", n=j + 2), g, [_scalings(scene, j, passed), rows]))
    return scrolling(tag("div", steps, cls="nn-steps"), label=say("sums_of", title=scene.title))


def _step(title: str, subtitle: str, rows: Content) -> Html:
    return tag("div", tag("p", tag("b", title), " ", tag("span", subtitle)), tag("div", rows), cls="nn-step")


def _unit(scene: Scene, passed: Trace, j: int, i: int) -> Html:
    layer, name = scene.spec.network.layers[j], scene.names[j + 1][i]
    z = Name("z", str(i + 1) * (layer.units > 1), f"({j + 2})").mathml()
    total = _number(z_text(passed, j, i), scene.live("z", j, i))
    terms: list[Content] = [total]
    if layer.inputs <= _MAX_TERMS:
        value = _scaled_value if layer.scaling else _value
        fed = [value(scene, passed, j, k) for k in range(layer.inputs)]
        relation = _op("≈" if _is_rounded(scene, j) else "=")
        terms = [*_terms(scene, j, i, fed, in_symbols=False), [relation, total]]
    a = _number(a_in_sums(passed, j, i), scene.live("a", j, i), "nn-result")
    result: list[Content] = [name.mathml()]
    if not (layer.activation.is_identity or layer.activation.couples):
        result += [_op("="), _call(layer.activation, total)]
    result.append(_op("≈" if layer.activation.is_curved else "="))
    return tag("div", _equation([z, _op("=")], terms), _math(result, a), cls="nn-unit")


def _is_rounded(scene: Scene, j: int) -> bool:
    """Whether the numbers printed in the sums of matrix j are rounded ones."""
    layers = scene.spec.network.layers[: j + 1]
    long = any(float(f"{weight:.4g}") != weight for layer in layers for weight in layer.theta.flat)
    return long or any(layer.scaling for layer in layers) or any(k.activation.is_curved for k in layers[:-1])


def _value(scene: Scene, passed: Trace, j: int, k: int) -> Html:
    """What unit k of the layer below hands to matrix j."""
    text = a_in_sums(passed, j - 1, k) if j else figure(passed.x[0, k])
    return _number(factor(text), scene.live("factor", j, k))


def _scaled_value(scene: Scene, passed: Trace, j: int, k: int, in_product: bool = True) -> Html:
    scaling = scene.spec.network.layers[j].scaling
    assert scaling
    text = figure(scaling.apply([passed.x, *passed.a][j].T)[k, 0])
    return _number(factor(text) if in_product else text, scene.live("scaled", j, k, int(in_product)))


def _scalings(scene: Scene, j: int, passed: Trace | None = None) -> Iterator[Html]:
    layer = scene.spec.network.layers[j]
    if layer.scaling is None:
        return
    for k in elided(range(layer.inputs), _MAX_TERMS):
        if k is not None:
            mean, std = (_number(factor(figure(values[k]))) for values in layer.scaling)
            raw = _value(scene, passed, j, k) if passed else scene.names[j][k].mathml()
            terms: list[Content] = [[_bracket("("), raw, _op("−"), mean, _bracket(")"), _op("/"), std]]
            terms += [[_op("≈"), _scaled_value(scene, passed, j, k, in_product=False)]] if passed else []
            yield _equation([_fed(scene.names[j][k], scaled=True), _op("=")], terms)


def _terms(scene: Scene, j: int, i: int, sources: list[Html], in_symbols: bool) -> list[Content]:
    bias, *weights = scene.spec.network.layers[j].theta[i]
    terms: list[Content] = [_number(figure(bias, 4), scene.live("weight", j, i, 0))]
    for k in elided(range(len(weights)), _MAX_TERMS):
        if k is None:
            terms.append([_op("+"), tag("mi", "⋯")])
            continue
        sign = _op("−" if weights[k] < 0 else "+", scene.live("sign", j, i, k + 1))
        size = _number(figure(abs(weights[k]), 4), scene.live("size", j, i, k + 1))
        if in_symbols and abs(weights[k]) == 1:
            terms.append([sign, sources[k]])
            continue
        beside = in_symbols and not scene.names[j][k].word and "e" not in figure(weights[k], 4)
        times = None if beside else tag("mo", "⋅", lspace="0.12em", rspace="0.12em")
        terms.append([sign, size, times, sources[k]])
    return terms


def _fed(name: Name, scaled: bool) -> Html:
    return tag("mrow", name.mathml(), tag("mi", "′", mathvariant="normal")) if scaled else name.mathml()


def _equation(left: Content, terms: list[Content]) -> Html:
    return tag("div", _math(left), tag("div", map(_math, terms)), cls="nn-equation")


def _g(activation: Activation) -> Html:
    return tag("mi", _SYMBOLS.get(activation.word, activation.word))


def _call(activation: Activation, argument: Html) -> Html:
    return join(_g(activation), _bracket("("), argument, _bracket(")"))


def _math(*parts: Content) -> Html:
    return tag("math", *parts)


def _number(text: str, live: str | None = None, cls: str | None = None) -> Html:
    return tag("mn", text, data_live=live, cls=cls)


def _op(sign: str, live: str | None = None) -> Html:
    return tag("mo", sign, form="infix", data_live=live)


def _bracket(sign: str) -> Html:
    return tag("mo", sign, stretchy="false")
