"""The `equations` and `trace` views: each unit's sum, in symbols or for one input.

Every term is a formula of its own, because browsers break no lines inside MathML.

As in the notes, j counts the weight matrices, i the units that a matrix feeds, and k its inputs.
All three start at 0 here. A page counts layers from 1, so matrix j feeds layer j + 2.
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
_WEIGHT_DIGITS = 4
_SYMBOLS = {"sigmoid": "g"}  # as in the notes


def is_short(sizes: Sequence[int]) -> bool:
    """Whether a network of these sizes has few equations, and all of them fit in full."""
    return max(sizes) <= _MAX_TERMS and sum(sizes[1:]) <= 2 * _MAX_UNITS


def equations(scene: Scene) -> Html:
    layers = scene.spec.network.layers
    rows = [_layer_in_symbols(scene, j) for j in range(len(layers))]
    listing = tag("div", rows, cls="nn-equation-list")
    label = scene.say("sums_of", title=scene.title)
    return join(scrolling(listing, label=label), _definitions(scene))


def _layer_in_symbols(scene: Scene, j: int) -> Iterator[Html]:
    layer = scene.spec.network.layers[j]
    yield from _scalings(scene, j)
    for i in elided(range(layer.units), _MAX_UNITS):
        yield _equation(_op("⋮"), []) if i is None else _unit_in_symbols(scene, j, i)
    if layer.activation.couples:  # softmax takes all the sums together
        y = tag("mi", "y")
        yield _equation([y, _op("=")], [_call(layer.activation, _z(j))])


def _unit_in_symbols(scene: Scene, j: int, i: int) -> Html:
    layer = scene.spec.network.layers[j]
    sources = [_primed(name) if layer.scaling else name.mathml() for name in scene.names[j]]
    terms = _terms(scene, j, i, sources, in_symbols=True)
    if layer.activation.couples:
        return _equation([_z(j, i), _op("=")], terms)
    if not layer.activation.is_identity:
        terms[0] = [_symbol(layer.activation), _bracket("("), terms[0]]
        terms[-1] = [terms[-1], _bracket(")")]
    unit = scene.names[j + 1][i].mathml()
    return _equation([unit, _op("=")], terms)


def _definitions(scene: Scene) -> Iterator[Html]:
    """A formula names only the kind of activation, so its parameters are given here."""
    for j, layer in enumerate(scene.spec.network.layers):
        g = layer.activation
        if g.parameters:
            yield note(f"{scene.say('layer', n=j + 2)}: {g.word}(z) = {g.definition}")


def trace(scene: Scene) -> Html:
    say = scene.say
    network = scene.spec.network
    passed = network.trace(scene.input())
    steps = [_step(say("layer", n=1), say("input"), _given(scene, passed))]
    for j, layer in enumerate(network.layers):
        rows = list(_scalings(scene, j, passed))
        for i in elided(range(layer.units), _MAX_UNITS):
            if i is None:
                rows.append(tag("div", _math(_op("⋮"))))
            else:
                rows.append(_unit_in_numbers(scene, passed, j, i))
        activation = say.activation(layer.activation.name)
        steps.append(_step(say("layer", n=j + 2), activation, rows))
    label = say("sums_of", title=scene.title)
    return scrolling(tag("div", steps, cls="nn-steps"), label=label)


def _step(title: str, subtitle: str, rows: Content) -> Html:
    heading = tag("p", tag("b", title), " ", tag("span", subtitle))
    return tag("div", heading, tag("div", rows), cls="nn-step")


def _given(scene: Scene, passed: Trace) -> Html:
    """x1 = 0, x2 = 1."""
    names = scene.names[0]
    inputs = []
    for k in elided(range(len(names)), _MAX_UNITS):
        if k is None:
            inputs.append(_math(_op("⋯")))
        else:
            value = _number(figure(passed.x[0, k]), scene.live("x", k))
            inputs.append(_math(names[k].mathml(), _op("="), value))
    return tag("div", inputs, cls="nn-given")


def _unit_in_numbers(scene: Scene, passed: Trace, j: int, i: int) -> Html:
    """z = −30 + 20⋅0 + 20⋅1 = −10, and then y = g(−10) ≈ 0."""
    layer = scene.spec.network.layers[j]
    z = _z(j, i) if layer.units > 1 else _z(j)
    total = _number(z_text(passed, j, i), scene.live("z", j, i))
    terms: list[Content] = [total]
    if layer.inputs <= _MAX_TERMS:
        value_of = _scaled_value if layer.scaling else _value
        sources = [value_of(scene, passed, j, k) for k in range(layer.inputs)]
        terms = _terms(scene, j, i, sources, in_symbols=False)
        terms.append([_op("≈" if _is_rounded(scene, j) else "="), total])

    g = layer.activation
    result = [scene.names[j + 1][i].mathml()]
    if not g.is_identity and not g.couples:
        result += [_op("="), _call(g, total)]
    a = _number(a_in_sums(passed, j, i), scene.live("a", j, i), "nn-result")
    result += [_op("≈" if g.is_curved else "="), a]
    return tag("div", _equation([z, _op("=")], terms), _math(result), cls="nn-unit")


def _is_rounded(scene: Scene, j: int) -> bool:
    """Whether the numbers printed in the sums of matrix j are rounded ones."""
    layers = scene.spec.network.layers[: j + 1]
    if any(layer.scaling for layer in layers):
        return True
    if any(layer.activation.is_curved for layer in layers[:-1]):
        return True
    weights = (weight for layer in layers for weight in layer.theta.flat)
    return any(float(f"{weight:.{_WEIGHT_DIGITS}g}") != weight for weight in weights)


def _value(scene: Scene, passed: Trace, j: int, k: int) -> Html:
    """What unit k of the layer below hands to matrix j."""
    text = figure(passed.x[0, k]) if j == 0 else a_in_sums(passed, j - 1, k)
    return _number(factor(text), scene.live("factor", j, k))


def _scaled_value(scene: Scene, passed: Trace, j: int, k: int, in_product: bool = True) -> Html:
    """The same, once it is standardized."""
    scaling = scene.spec.network.layers[j].scaling
    assert scaling
    below = passed.x if j == 0 else passed.a[j - 1]
    text = figure(scaling.apply(below.T)[k, 0])
    if in_product:
        text = factor(text)
    return _number(text, scene.live("scaled", j, k, int(in_product)))


def _scalings(scene: Scene, j: int, passed: Trace | None = None) -> Iterator[Html]:
    """x′ = (x − mean)/std for each input of matrix j, if it standardizes them."""
    layer = scene.spec.network.layers[j]
    if layer.scaling is None:
        return
    for k in elided(range(layer.inputs), _MAX_TERMS):
        if k is None:
            continue
        name = scene.names[j][k]
        raw = _value(scene, passed, j, k) if passed else name.mathml()
        mean = _number(factor(figure(layer.scaling.mean[k])))
        std = _number(factor(figure(layer.scaling.std[k])))
        difference = [_bracket("("), raw, _op("−"), mean, _bracket(")")]
        terms: list[Content] = [[difference, _op("/"), std]]
        if passed:
            terms.append([_op("≈"), _scaled_value(scene, passed, j, k, in_product=False)])
        yield _equation([_primed(name), _op("=")], terms)


def _terms(scene: Scene, j: int, i: int, sources: list[Html], in_symbols: bool) -> list[Content]:
    """The bias of unit i, and then each weight times its source."""
    bias, *weights = scene.spec.network.layers[j].theta[i]
    terms: list[Content] = [_number(figure(bias, _WEIGHT_DIGITS), scene.live("weight", j, i, 0))]
    for k in elided(range(len(weights)), _MAX_TERMS):
        if k is None:
            terms.append([_op("+"), tag("mi", "⋯")])
            continue
        weight = weights[k]
        sign = _op("−" if weight < 0 else "+", scene.live("sign", j, i, k + 1))
        if in_symbols and abs(weight) == 1:
            terms.append([sign, sources[k]])
            continue
        digits = figure(abs(weight), _WEIGHT_DIGITS)
        size = _number(digits, scene.live("size", j, i, k + 1))
        # 20x reads well, but 20height and 2e5x do not.
        needs_dot = not in_symbols or scene.names[j][k].word or "e" in digits
        times = tag("mo", "⋅", lspace="0.12em", rspace="0.12em") if needs_dot else None
        terms.append([sign, size, times, sources[k]])
    return terms


def _z(j: int, i: int | None = None) -> Html:
    """The name of the sums of matrix j, or of that of its unit i."""
    unit = "" if i is None else str(i + 1)
    return Name("z", unit, f"({j + 2})").mathml()


def _primed(name: Name) -> Html:
    """The name of a standardized value."""
    return tag("mrow", name.mathml(), tag("mi", "′", mathvariant="normal"))


def _equation(left: Content, terms: list[Content]) -> Html:
    return tag("div", _math(left), tag("div", map(_math, terms)), cls="nn-equation")


def _symbol(activation: Activation) -> Html:
    return tag("mi", _SYMBOLS.get(activation.word, activation.word))


def _call(activation: Activation, argument: Html) -> Html:
    return join(_symbol(activation), _bracket("("), argument, _bracket(")"))


def _math(*parts: Content) -> Html:
    return tag("math", *parts)


def _number(text: str, live: str | None = None, cls: str | None = None) -> Html:
    return tag("mn", text, data_live=live, cls=cls)


def _op(sign: str, live: str | None = None) -> Html:
    return tag("mo", sign, form="infix", data_live=live)


def _bracket(sign: str) -> Html:
    return tag("mo", sign, stretchy="false")
