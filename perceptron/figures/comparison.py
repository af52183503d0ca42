"""What is shown beside a subject: runs that have been pinned, and errors as training goes on."""

from dataclasses import dataclass

from perceptron.core.arrays import Floats
from perceptron.core.data.problem import Problem
from perceptron.core.model import Model
from perceptron.core.text.numerals import num

PIN_COLOURS = {"A": "class5", "B": "negative", "C": "class4"}
"""Each pinned run's letter, and its colour."""


@dataclass(frozen=True, eq=False)
class Curve:
    """A measure at some moments of a run."""

    passes: Floats
    training: Floats
    test: Floats | None
    """None where no points are held out."""


@dataclass(frozen=True, eq=False)
class Series:
    """One predictor's part of the chart."""

    name: str
    colour: str
    errors: Curve
    """The share of points wrong or, for a number to predict, the mean of ½(o − t)²."""
    losses: Curve | None
    """On classes, if it descends the same loss as the subject's run."""


@dataclass(frozen=True, eq=False)
class Rival:
    """Another boundary for the plane."""

    name: str
    colour: str
    problem: Problem
    """What its model sees, which may be scaled or derived in another way than the subject's."""
    model: Model
    comparable: bool
    """Whether it has the subject's inputs, and so can share its axes."""


@dataclass(frozen=True, eq=False)
class Comparison:
    rivals: tuple[Rival, ...] = ()
    series: tuple[Series, ...] = ()
    """The subject's own comes first."""
    passes: int = 0
    """How far the chart reaches."""


def error_in_words(error: float, numeric: bool) -> str:
    return num(error) if numeric else f"{num(100 * error, 3)}%"
