"""Random numbers in the arrays of her call, and which results depend on which arrays.

Her own numbers will not do, since examples are full of zeros and ones that hide mistakes.
"""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil, prod

import numpy as np

from nnspec.diagnosis.answer_forms import Parts, differing, is_whole, without_copies_of
from nnspec.diagnosis.array_names import names_input, names_labels
from nnspec.diagnosis.guard import StuckError
from nnspec.diagnosis.own_call import OwnCall
from nnspec.diagnosis.search import Sample
from nnspec.diagnosis.trials import Activations, balanced_thetas, spare_rows, telling_rows
from nnspec.diagnosis.wiring import Values, Wiring
from nnspec.engine.activations import Array

_MANY_ROWS = 60
_FEWER_ROWS = 41  # unlike the size of any usual layer
_FEWEST_CALLS = 3
_OUTPUTS_WANTED = 24
_LABELS_WANTED = 150  # a label says much less than an output
_FEWEST_PROBES = 3  # a ReLU may hide one change
_MOST_PROBES = 40
_CONFIRMING_NETWORKS = 3
_CONFIRMING_ROWS = 40


class RefillError(Exception):
    """Her call runs, but not with other numbers."""

    def __init__(self, error: BaseException) -> None:
        self.error = error


class Prober:
    """Repeats her call.

    Attributes:
        shapes: Of the arrays that can take other numbers. Labels that serve as indices cannot.
    """

    def __init__(self, call: OwnCall) -> None:
        self.call = call
        self._random = np.random.default_rng(0)
        self.shapes = {name: values.shape for name, values in call.values.items()}
        self._runs_by_input: dict[str, list[tuple[Values, Parts]]] = {}
        self._shorten_the_data()
        if self._fails():
            self._keep_what_must_stay()

    def _fails(self) -> bool:
        error = self.call.run(self.draw()).error
        if isinstance(error, StuckError):
            raise RefillError(error)
        return error is not None

    def _shorten_the_data(self) -> None:
        """A few examples will do, and thousands would be slow."""
        whole = self.shapes
        data = [name for name in whole if names_input(name) or names_labels(name)]
        widths = {length for name in whole if name not in data for length in whole[name]}
        long_axes = {
            length
            for name in filter(names_input, whole)
            for length in whole[name]
            if length > _MANY_ROWS and _counts_examples(length, whole[name], widths)
        }
        self.shapes = dict(whole)
        for name in data:
            self.shapes[name] = tuple(_FEWER_ROWS if n in long_axes else n for n in whole[name])
        if long_axes and self._fails():
            self.shapes = whole

    def _keep_what_must_stay(self) -> None:
        shapes = self.shapes
        self.shapes = {}
        for name, shape in shapes.items():
            self.shapes[name] = shape
            if self._fails():
                del self.shapes[name]

    def _noise(self, name: str, scale: float) -> Array:
        return np.asarray(self._random.normal(0, scale, self.shapes[name]))

    def draw(self, x: str = "") -> Values:
        """Weights are scaled by their size, or 400 inputs would saturate every unit."""
        values = {}
        for name, shape in self.shapes.items():
            scale = 1 if name == x else min(1, 2 / np.sqrt(max(shape, default=1)))
            values[name] = self._noise(name, scale)
        return values

    def results(self, values: Values) -> Parts:
        run = self.call.run(values)
        if run.error:
            raise RefillError(run.error)
        return run.parts

    def _computed(self, values: Values) -> Parts:
        """The results, without the arguments that the call hands back in a cache.

        Samples need them all, since an output equals its bias when every ReLU is at 0.
        """
        return without_copies_of(values.values(), self.results(values))

    def is_random(self) -> bool:
        draws = [self.draw() for _ in range(_FEWEST_CALLS)]
        return any(differing(self.results(values), self.results(values)) for values in draws)

    def sources(self) -> dict[str, set[str]]:
        """For each result, the arrays that it depends on."""
        sources: dict[str, set[str]] = {}
        idle = set(self.shapes)
        for probe in range(_MOST_PROBES):
            values = self.draw()
            before = self._computed(values)
            if probe >= _FEWEST_PROBES and not (idle and _say_little(before)):
                break
            for name in self.shapes if probe < _FEWEST_PROBES else sorted(idle):
                after = self._computed(values | {name: self._noise(name, 1 + probe % 4 * 2)})
                for path in differing(before, after):
                    sources.setdefault(path, set()).add(name)
                    idle.discard(name)
        return sources

    def first_run(self, x: str) -> tuple[Values, Parts]:
        """A call in which this array has the size of inputs."""
        if x not in self._runs_by_input:
            values = self.draw(x)
            self._runs_by_input[x] = [(values, self.results(values))]
        return self._runs_by_input[x][0]

    def samples(self, wiring: Wiring, paths: list[str]) -> list[Sample]:
        """Enough calls to tell networks apart. Wirings with the same input share them."""
        runs = self._runs_by_input.setdefault(wiring.x.name, [])
        while not _are_enough([parts for _, parts in runs], paths):
            values = self.draw(wiring.x.name)
            runs.append((values, self.results(values)))
        return [sample_of(wiring, values, parts, paths) for values, parts in runs]

    def confirming_samples(
        self, wiring: Wiring, activations: Activations, paths: list[str]
    ) -> Iterator[Sample]:
        """Calls near the decision boundaries of this network, where a small error shows."""
        calls = ceil(_CONFIRMING_ROWS / wiring.rows)
        for _ in range(_CONFIRMING_NETWORKS):
            x = spare_rows(calls * wiring.rows, wiring.widths[0], self._random)
            thetas = balanced_thetas(wiring.widths, activations, x, self._random)
            values = wiring.with_weights(self.draw(), thetas)
            pool = replace(wiring.read(values), x=x, activations=activations)
            telling = telling_rows(pool, calls * wiring.rows, self._random)
            for rows in np.split(telling.x, calls):
                wiring.x.write(values, rows)
                yield sample_of(wiring, values, self.results(values), paths)

    def with_another_row(self, wiring: Wiring, paths: list[str]) -> Sample:
        """A call with one example more. Its sample has no parts if it raises."""
        shape = list(self.shapes[wiring.x.name])
        shape[-1 if wiring.x.order == "F" else 0] += 1
        longer = wiring.with_rows(wiring.rows + 1)
        values = self.draw() | {wiring.x.name: self._random.normal(size=shape)}
        return sample_of(longer, values, self.call.run(values).parts, paths)


def sample_of(wiring: Wiring, values: Values, parts: Parts, paths: list[str]) -> Sample:
    return Sample(wiring.read(values), {path: parts[path] for path in paths if path in parts})


def _counts_examples(length: int, shape: tuple[int, ...], widths: set[int]) -> bool:
    """Some weights fit the rest of the shape, with or without a bias, and none fit this length."""
    rest = prod(shape) // length
    return widths.isdisjoint((length, length + 1)) and not widths.isdisjoint((rest, rest + 1))


def _say_little(parts: Parts) -> bool:
    """A change to an array may well leave a few labels or outputs as they were."""
    return all(
        part.size < (_LABELS_WANTED if is_whole(part) else _OUTPUTS_WANTED)
        for part in parts.values()
    )


def _are_enough(results: list[Parts], paths: list[str]) -> bool:
    if len(results) < _FEWEST_CALLS:
        return False
    answers = [parts[path] for parts in results for path in paths if path in parts]
    numbers = max(len(results), sum(answer.size for answer in answers))
    return numbers >= (_LABELS_WANTED if all(map(is_whole, answers)) else _OUTPUTS_WANTED)
