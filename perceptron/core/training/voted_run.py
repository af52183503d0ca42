"""A perceptron's run with all its weights kept, and their vote. The rule is in rule/voted.py."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from perceptron.core.arrays import Floats, row_blocks
from perceptron.core.hyperplane import fires, layer_scores
from perceptron.core.model import Model
from perceptron.core.rule import PerceptronRun
from perceptron.core.text.phrases import count

Tallies = dict[bytes, tuple[Floats, Floats]]
"""For some points, by their bytes: the votes when they were last counted, and the result."""

REMEMBERED = 4
BLOCK = 2**16
"""The most scores worked out at once."""


@dataclass(frozen=True, eq=False)
class VotedModel(Model):
    """Its score is the votes for the positive class, less those against."""

    voters: Floats
    """Their weights, (m, d + 1). Some may have no votes."""
    votes: Floats
    tallies: Tallies | None = None
    """Shared by the models of one run, so that each asks only the voters whose votes differ."""
    weight_fields = "voters", "last"

    def scores(self, X: Floats) -> Floats:
        points = X.reshape(-1, X.shape[-1])
        if self.tallies is None or X.ndim == 1:
            return self._count(points, self.votes).reshape(*X.shape[:-1], 1)
        votes, tally = self.tallies.pop(key := X.tobytes(), (np.zeros(0), np.zeros(len(points))))
        if len(votes) > len(self.voters):  # A later model counted them last.
            votes, tally = votes[:0], 0 * tally
        change = np.zeros(len(self.voters))
        change[: len(self.votes)] = self.votes
        change[: len(votes)] -= votes
        tally = tally + self._count(points, change)
        self.tallies[key] = self.votes, tally
        if len(self.tallies) > REMEMBERED:
            del self.tallies[next(iter(self.tallies))]
        return tally.reshape(*X.shape[:-1], 1)

    def formula(self) -> str:
        voters = count(int(np.count_nonzero(self.votes)), "set")
        return f"z = votes for − votes against, from {voters} of weights"

    def _count(self, X: Floats, votes: Floats) -> Floats:
        ayes, asked = np.zeros(len(X)), np.flatnonzero(votes)
        most = max(64, BLOCK // max(len(X), 1))
        for start in range(0, len(asked), most):
            some = asked[start : start + most]
            for rows in row_blocks(ayes[:, None], 2 * BLOCK // len(some)):
                ayes[rows] += (
                    fires(layer_scores(X[rows], self.voters[some]), self.tie) @ votes[some]
                )
        net: Floats = 2 * ayes - votes.sum()
        return net


class VotedRun(PerceptronRun):
    """A `PerceptronRun` whose history counts the points that the vote gets wrong.

    most: it stops short of the update after this many, as `is_full`, with the outcome "limit".
    """

    def __init__(self, X: Floats, y: Floats, theta: Floats, *, most: int, **options: Any) -> None:
        super().__init__(X, y, theta, **options)
        self._most, self.is_full = most, False
        self._voters = self._start
        self._tallies: Tallies = {}

    def voters(self) -> Floats:
        """The start, and the weights after each update so far."""
        if len(self._voters) <= len(self._steps):
            new = self.weights_after(range(len(self._voters), len(self._steps) + 1))
            self._voters = np.concatenate([self._voters, new])
        return self._voters

    def votes_at(self, step: int) -> Floats:
        """The visits after which each voter so far was held. Before any, the start has a vote."""
        updates = np.frombuffer(self._steps[: self.updates_at(step)], dtype=np.int64)
        return np.diff(np.concatenate([[1.0], updates, [max(step, 1) + 1]]))

    def model_at(self, step: int, *, signed: bool = False) -> VotedModel:
        vote = self.voters(), self.votes_at(step), self._tallies
        return VotedModel(*vote, tie=self._tie, signed=signed, last=self.theta_at(step))

    def _compute(self) -> None:
        super()._compute()
        if len(self._steps) > self._most:
            self.length, self.outcome, self.is_full = self._steps[self._most] - 1, "limit", True
            del self._steps[self._most :]

    def _scores_at(self, step: int) -> Floats:
        return self.model_at(step).scores(self._X)
