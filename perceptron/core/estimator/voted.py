"""The voted perceptron as an estimator."""

from typing import Any, cast

import numpy as np

from perceptron.core.arrays import Counts, Floats
from perceptron.core.estimator.base import Training
from perceptron.core.estimator.perceptron import Perceptron
from perceptron.core.model import Model
from perceptron.core.text.phrases import count
from perceptron.core.training.run import Run
from perceptron.core.training.voted_run import VotedModel, VotedRun

MOST_UPDATES = 500_000
MOST_NUMBERS = 20_000_000
"""In all the voters' weights together: 160 MB."""


class VotedPerceptron(Perceptron):
    """The perceptron rule on two classes, with every set of weights kept to vote on a prediction.

    The options and attributes are `Perceptron`'s, and `coef_` and `intercept_` are the last
    weights. `voters_` (m, d + 1) has all that have a vote, with the bias last, and `votes_` (m,)
    the visits after which each was held. The score is the votes for, less the votes against.
    """

    rule = "voted"
    margin, average, pocket = 0, False, False
    voters_: Floats
    votes_: Counts

    def __init__(
        self,
        rate: float = 1,
        tie: str = "mistake",
        order: str = "cyclic",
        fit_intercept: bool = True,
        max_epochs: int = 1000,
        seed: int = 0,
        *,
        form: str = "yx",
    ) -> None:
        self.rate = rate
        self.tie = tie
        self.order = order
        self.fit_intercept = fit_intercept
        self.max_epochs = max_epochs
        self.seed = seed
        self.form = form
        self._check_options()

    def model_at(self, step: int | None = None) -> Model:
        """What predicts after a step of `run_`, or after all the training."""
        self._check_fitted()
        signed = self.form == "plus-minus"
        if step is not None:
            return cast(VotedRun, self.run_).model_at(step, signed=signed)
        votes, last = self.votes_.astype(float), np.column_stack([self.coef_, self.intercept_])
        return VotedModel(self.voters_, votes, tie=self.tie, signed=signed, last=last)

    def _most_classes(self) -> int:
        return 2

    def _goes_on(self, training: Training) -> bool:
        return training.is_partial and self.__sklearn_is_fitted__()

    def _run(self, training: Training) -> Run:
        X, y, start, options, _ = training
        return VotedRun(X, y, start, most=_most_updates(start.size), **options)

    def _finished_run(self, training: Training) -> Run:
        run = cast(VotedRun, super()._finished_run(training))
        earlier = self.n_updates_ if self._goes_on(training) else 0
        if run.is_full or earlier + run.updates_at(run.length) > _most_updates(training.start.size):
            most, passes = _most_updates(training.start.size), run.length // run.pass_length
            fewer = (
                f"Set max_epochs to at most {passes}, or use" if passes and not earlier else "Use"
            )
            raise ValueError(
                f"a vote keeps the weights of every update, and on"
                f" {count(training.X.shape[1], 'feature')} the limit is {most:,} updates."
                f" {fewer} Perceptron(average=True), which has no limit"
            )
        return run

    def _train(self, training: Training) -> None:
        earlier: Any = (self.voters_, self.votes_) if self._goes_on(training) else None
        super()._train(training)
        run = cast(VotedRun, self.run_)
        votes = run.votes_at(run.length).astype(np.int64)
        self.voters_, self.votes_ = run.voters()[votes > 0], votes[votes > 0]
        if earlier:
            if np.array_equal(earlier[0][-1], self.voters_[0]):  # It was still being held.
                self.votes_[0] += earlier[1][-1]
                earlier = earlier[0][:-1], earlier[1][:-1]
            self.voters_ = np.concatenate([earlier[0], self.voters_])
            self.votes_ = np.concatenate([earlier[1], self.votes_])


def _most_updates(weights: int) -> int:
    return min(MOST_UPDATES, MOST_NUMBERS // weights)
