"""A data set as the neuron sees it: chosen features, opposed classes, scaled and split."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from perceptron.core import randomness
from perceptron.core.arrays import Floats, Ints, Mask, row_blocks
from perceptron.core.data.dataset import Dataset, Edit, edited, look_like_pictures, side_of
from perceptron.core.data.feature_maps import DERIVED, with_derived
from perceptron.core.data.scaling import Scaler, lopsided

REST = -1
"""In place of a class: every class but the positive one."""

LARGE = 1_000_000
"""Numbers in a table. Beyond this, a copy costs more in memory than it gains in speed."""


class Framing(NamedTuple):
    """The choices that turn a data set into a problem."""

    features: tuple[int, ...]
    positive: int = 1
    negative: int = REST
    layer: bool = False
    units: float = 1.0
    """The first feature is multiplied by this, as if measured in other units."""
    derived: str = "none"
    scale: bool = False
    centre: bool = True
    test: int = 0
    """The percentage of rows held out."""
    seed: int = 0


@dataclass(frozen=True, eq=False)
class Problem:
    X: Floats
    """The points, (n, d), scaled and with any derived features last."""
    y: Floats
    """±1 for two classes, the class index for a layer, or the number to predict."""
    kind: Literal["binary", "layer", "numeric"]
    rows: Ints
    """Each point's row number in the data set."""
    numbers: Ints
    """What each point is called: its place, from 1, among the rows that the edits leave."""
    train: Mask
    feature_names: tuple[str, ...]
    class_names: tuple[str, ...]
    """For two classes: the negative one, then the positive."""
    label_name: str
    scaler: Scaler
    """How the inputs are scaled. Derived features are made from them afterwards."""
    derived: str
    target: Floats | None = None
    """The true boundary (w, b) on these inputs, if there is one and they are all that it needs."""

    @property
    def width(self) -> int:
        return len(self.feature_names)

    @property
    def inputs(self) -> int:
        return len(self.scaler.shift)

    @property
    def derived_names(self) -> tuple[str, ...]:
        return self.feature_names[self.inputs :]

    @property
    def side(self) -> int:
        """The side of each point as a square picture of some class, or 0 if it can't be one."""
        return side_of(self.width) if self.class_names and self.width == self.inputs else 0

    @property
    def neurons(self) -> int:
        return len(self.class_names) if self.kind == "layer" else 1

    @cached_property
    def classes(self) -> Ints:
        """Each point's index into `class_names`; 0 for a numeric target."""
        if self.kind == "layer":
            return self.y.astype(np.intp)
        return ((self.y > 0) & (self.kind == "binary")).astype(np.intp)

    @cached_property
    def counts(self) -> list[int]:
        """How many points each class has."""
        return [int(n) for n in np.bincount(self.classes, minlength=len(self.class_names))]

    @cached_property
    def training(self) -> Ints:
        """The indices of the training points."""
        return np.flatnonzero(self.train)

    @cached_property
    def examples(self) -> tuple[Floats, Floats]:
        """`X` and `y` of the training points."""
        if self.X.size > LARGE and len(self.training) == len(self.y):
            return self.X, self.y
        return _by_rows(self.X, self.training), self.y[self.training]

    @cached_property
    def lopsided(self) -> bool:
        return lopsided(self.X) and not look_like_pictures(self.width, lambda j: self.X[:, j])

    @cached_property
    def bounds(self) -> tuple[Floats, Floats]:
        """The lowest and highest value of each feature."""
        if not len(self.X):
            return np.full(self.width, -3.0), np.full(self.width, 3.0)
        return self.X.min(axis=0), self.X.max(axis=0)

    def targets(self, low: float, high: float, indices: list[int] | None = None) -> Floats:
        """What each neuron should output, (n, k), for these points or all the training points."""
        y = (self.examples[1] if indices is None else self.y[indices])[:, None]
        if self.kind == "numeric":
            return y
        wanted = y == np.arange(self.neurons) if self.kind == "layer" else y > 0
        return np.where(wanted, high, low)

    def index_of(self, row: int) -> int | None:
        """Where a row of the data set is among these points."""
        index = int(self.rows.searchsorted(row))
        return index if index < len(self.rows) and self.rows[index] == row else None


def pose(data: Dataset, edits: tuple[Edit, ...], framing: Framing) -> Problem:
    """Frame the data. Split and scale come from the unedited rows, so an edit moves one point."""

    def in_play(y: Floats) -> Mask:
        everyone = framing.layer or framing.negative == REST or not data.class_names
        opposed: Mask = (y == framing.positive) | (y == framing.negative)
        return opposed | everyone

    original = np.flatnonzero(in_play(data.y))
    held_out = np.zeros(len(data.y) + 1, dtype=bool)  # The last place stands for added points.
    if count := int(len(original) * framing.test / 100 + 0.5):
        held_out[
            original[randomness.permutation(framing.seed, len(original), stream=7)[:count]]
        ] = True
    scaler = Scaler.identity(len(framing.features))
    if framing.scale:
        scaler = _standard(data.X, original[~held_out[original]], framing)

    rows, X, y = edited(data, edits)
    keep = in_play(y)
    numbers = np.flatnonzero(keep) + 1
    X = _inputs(X, None if keep.all() else numbers - 1, framing, scaler)
    rows, y = rows[keep], y[keep]
    kind: Literal["binary", "layer", "numeric"] = "layer" if data.class_names else "numeric"
    class_names = data.class_names
    if class_names and not framing.layer:
        kind, y = "binary", np.where(y == framing.positive, 1.0, -1.0)
        class_names = _opposed(class_names, framing)
    X = np.asfortranarray(with_derived(X, framing.derived))
    train = ~held_out.take(rows, mode="clip")
    names = _feature_names(data, framing)
    return Problem(
        X,
        y,
        kind,
        rows,
        numbers,
        train,
        names,
        class_names,
        data.label_name,
        scaler,
        framing.derived,
        _target(data, framing, scaler),
    )


def as_seen(X: Floats, framing: Framing, scaler: Scaler) -> Floats:
    """Other rows like the data set's, as the neuron would see them."""
    return with_derived(_inputs(X, None, framing, scaler), framing.derived)


def _target(data: Dataset, framing: Framing, scaler: Scaler) -> Floats | None:
    if data.target is None or len(framing.features) < data.width:
        return None
    theta = data.target[[*framing.features, -1]]
    theta[0] /= framing.units
    scaled: Floats = scaler.scaled_weights(theta[None])[0]
    return scaled


def _column(X: Floats, place: int, rows: Ints | None, framing: Framing) -> Floats:
    """The feature in this place among the chosen ones, for some rows or for all."""
    column = X[:, framing.features[place]]
    column = column if rows is None else column[rows]
    return column * framing.units if place == 0 else column


def _standard(X: Floats, rows: Ints, framing: Framing) -> Scaler:
    """A large table is measured a few columns at a time, so that it is never copied whole."""
    places, parts = np.arange(len(framing.features)), []
    for group in np.array_split(places, min(len(places), 1 + len(places) * len(rows) // LARGE)):
        columns = np.column_stack([_column(X, place, rows, framing) for place in group])
        parts.append(Scaler.standard(columns, centre=framing.centre))
    return Scaler(*map(np.concatenate, zip(*parts, strict=True)))


def _inputs(X: Floats, rows: Ints | None, framing: Framing, scaler: Scaler) -> Floats:
    """The chosen features, scaled. If that changes nothing, X itself."""
    is_whole = rows is None and framing.features == tuple(range(X.shape[1]))
    if is_whole and framing.units == 1 and not framing.scale:
        return X
    inputs = np.empty((len(X if rows is None else rows), len(framing.features)), order="F")
    for place, (shift, spread) in enumerate(zip(*scaler, strict=True)):
        inputs[:, place] = (_column(X, place, rows, framing) - shift) / spread
    return inputs


def _by_rows(X: Floats, rows: Ints) -> Floats:
    """X[rows], stored a row at a time, which is how training reads it."""
    taken = np.empty((len(rows), X.shape[1]))
    for block in row_blocks(taken):
        taken[block] = X[rows[block]]
    return taken


def _opposed(names: tuple[str, ...], framing: Framing) -> tuple[str, str]:
    if framing.negative != REST:
        return names[framing.negative], names[framing.positive]
    rest = names[1 - framing.positive] if len(names) == 2 else "the rest"
    return rest, names[framing.positive]


def _feature_names(data: Dataset, framing: Framing) -> tuple[str, ...]:
    names = [data.feature_names[feature] for feature in framing.features]
    if framing.units != 1:
        names[0] += f" × {framing.units:g}"
    if framing.derived in DERIVED:
        names += DERIVED[framing.derived].names
    return tuple(names)
