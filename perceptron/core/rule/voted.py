"""The voted perceptron: train as usual, keep every set of weights, and let them vote.

Weights that lasted longer have more votes. Each has a straight boundary, but the vote's is bent.
"""

import numpy as np

from perceptron.core.rule.perceptron import needs_update, update

Array = np.ndarray
Voter = tuple[Array, float, int]


def train(
    X: Array, Y: Array, w: Array, b: float, rate: float = 1, tie: str = "mistake", passes: int = 100
) -> list[Voter]:
    """Each w and b with its votes: one for every visit after which it was held."""
    voters: list[Voter] = []
    votes = 0
    for _ in range(passes):
        earlier = len(voters)
        for x, y in zip(X, Y, strict=True):
            if needs_update(x @ w + b, y, tie):
                voters.append((w, b, votes))
                w, b = update(w, b, x, y, rate)
                votes = 0
            votes += 1
        if len(voters) == earlier:
            break
    return [*voters, (w, b, votes)]


def score(voters: list[Voter], x: Array, tie: str = "mistake") -> int:
    """The votes for the positive class, less those against."""
    total = 0
    for w, b, votes in voters:
        z = x @ w + b
        fires = z > 0 if tie == "negative" else z >= 0
        total += votes if fires else -votes
    return total
