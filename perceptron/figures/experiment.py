"""Many runs, as far as they have got: what their chart and their table are made from."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from perceptron.core.arrays import Floats, Mask
from perceptron.core.text.numerals import num
from perceptron.core.text.phrases import count
from perceptron.core.trials.results import Trials
from perceptron.figures.subject import Remedy


class Group(NamedTuple):
    """The runs at one value of the swept setting, or all the runs if none is swept."""

    value: float
    trials: Trials
    bounds: Floats
    """Each run's (R/γ)²: infinite if its points aren't separable, and NaN until it is known."""

    @property
    def percent_errors(self) -> Floats:
        return np.round(100 * self.trials.error, 9)

    @property
    def median_bound(self) -> float:
        """Of those that are known, or NaN if most runs have none."""
        known = np.minimum(self.bounds[~np.isnan(self.bounds)], 1e300)
        median = percentiles(known, 50)[0] if len(known) else np.nan
        return median if median < 1e290 else np.nan


@dataclass(frozen=True, eq=False)
class Experiment:
    groups: tuple[Group, ...] = ()
    planned: int = 0
    """How many runs there will be in all."""
    swept: str = ""
    """The title of the setting that is swept."""
    tried_on: str = ""
    """The points that an error is measured on."""
    of_error: bool = False
    """Whether the chart is of errors, and not of updates."""
    bounded: bool = False
    """Whether (R/γ)² applies."""
    current: tuple[int, int] | None = None
    """The group and the place of the run that the rest of the page shows."""
    refusal: tuple[str, Remedy | None] | None = None
    """Why there can be no runs."""

    @property
    def done(self) -> int:
        return sum(len(group.trials) for group in self.groups)

    @property
    def quantity(self) -> str:
        return f"error on {self.tried_on}, %" if self.of_error else "updates"

    @property
    def extent(self) -> str:
        """How many runs there are, and how many of them didn't finish."""
        whole = count(self.planned, "run")
        words = whole if self.done == self.planned else f"{self.done:,} of {whole}"
        capped = sum(int(group.trials.capped.sum()) for group in self.groups)
        diverged = sum(int(group.trials.diverged.sum()) for group in self.groups)
        words += f", {capped:,} capped" if capped else ""
        return words + (f", {diverged:,} diverged" if diverged else "")

    def heights(self, group: Group) -> Floats:
        """Each run's number on the chart."""
        return group.percent_errors if self.of_error else group.trials.updates.astype(float)

    def averaged(self, group: Group) -> Mask:
        """A run that was cut short has an error, but its updates are only a beginning."""
        return group.trials.finished | self.of_error


def percentiles(values: Floats, *percents: float) -> list[float]:
    """By straight lines between the sorted values. numpy's own would download its masked arrays."""
    places = np.array(percents) / 100 * (len(values) - 1)
    found: list[float] = np.interp(places, np.arange(len(values)), np.sort(values)).tolist()
    return found


def figure(value: float) -> str:
    """A statistic, to three digits or to the nearest whole."""
    return f"{value:,.0f}" if 100 <= value < 1e7 else num(value, 3)
