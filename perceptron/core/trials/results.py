"""How each of many runs ended."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from perceptron.core.arrays import Counts, Floats, Mask
from perceptron.core.slices import Steps
from perceptron.core.training.run import Run


@dataclass(frozen=True, eq=False, repr=False)
class Trials:
    """Arrays with one entry a run."""

    seeds: Counts
    updates: Counts
    error: Floats
    """The share of the fresh points that it gets wrong at its end."""
    steps: Counts
    outcomes: np.ndarray[tuple[int, ...], np.dtype[np.str_]]
    """As `Run.outcome`: "converged", or "limit" for a run that hit the cap."""

    def __len__(self) -> int:
        return len(self.seeds)

    def __repr__(self) -> str:
        ended = self.updates[self.finished]
        mean = f", mean updates of the finished {ended.mean():.4g}" if len(ended) else ""
        error = f", mean error of all {self.error.mean():.3g}" if len(self) else ""
        return f"<Trials: {len(self):,} runs, {self.capped.sum():,} capped{mean}{error}>"

    @property
    def capped(self) -> Mask:
        """The runs that the limit on passes stopped, even if they had settled into a cycle."""
        return np.asarray((self.outcomes == "limit") | (self.outcomes == "settled"))

    @property
    def diverged(self) -> Mask:
        return np.asarray(self.outcomes == "diverged")

    @property
    def finished(self) -> Mask:
        """The runs that came to an end by themselves."""
        return ~(self.capped | self.diverged)

    @classmethod
    def of(cls, seed: int, run: Run, error: float) -> Self:
        """One run that has ended."""
        counts = np.array([[seed], [run.updates_at(run.length)], [run.length]], dtype=np.int64)
        return cls(counts[0], counts[1], np.array([error]), counts[2], np.array([run.outcome]))

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        if not parts:
            none = np.empty(0, dtype=np.int64)
            return cls(none, none, np.empty(0), none, np.empty(0, dtype=np.str_))
        return cls(*(np.concatenate([getattr(p, f.name) for p in parts]) for f in fields(cls)))


def to_the_end(run: Run) -> Steps[None]:
    while run.outcome is None:
        run.advance(seconds=0.004)
        yield 0.0
