"""Descent by rows on ½(t - z)², as in Adaline, with a block of rows worked out at once.

Row i moves the weights by rate·eᵢ·xᵢ, where eᵢ is its error once the rows before it have had their
turn. If rᵢ was its error when the block began, then eᵢ = rᵢ - rate·Σ (xᵢ·xⱼ)·eⱼ over j < i. That is
a triangular system whose matrix depends on the rows alone, so its inverse serves in every pass.
"""

from typing import NamedTuple

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.training import checkpoints
from perceptron.core.training.schedule import Rows, take_rows

BLOCK_ROWS = 24


class Block(NamedTuple):
    inputs: Floats
    targets: Floats
    solver: Floats
    """It turns the errors at the block's start into rate·e for each row."""


class LinearDescent:
    """Inputs (n, d + 1), which end in the bias's constant, and targets (n, k)."""

    def __init__(self, inputs: Floats, targets: Floats, rate: float, cyclic: bool) -> None:
        self._inputs, self._targets, self._rate = inputs, targets, rate
        numbers = (inputs.shape[1] + BLOCK_ROWS) * targets.shape[1]
        self.burst = BLOCK_ROWS * (1 + 2**15 // (BLOCK_ROWS * numbers))
        """The rows that take about a millisecond."""
        self._keeps = cyclic and len(inputs) * numbers <= 2 * checkpoints.BUDGET
        self._kept: dict[tuple[int, int], tuple[Floats, list[Block]]] = {}

    @property
    def is_stable(self) -> bool:
        """Whether no step can magnify an error. Otherwise the system would magnify rounding."""
        return bool(self._rate * np.einsum("ij,ij->i", self._inputs, self._inputs).max() <= 2)

    def learn_each(self, theta: Floats, rows: Rows) -> Floats:
        """theta (k, d + 1) after each of these rows in turn."""
        inputs, blocks = self._blocks(rows)
        weights, sizes = theta.T.copy(), []
        for x, targets, solver in blocks:
            sizes.append(solver.dot(targets - x.dot(weights)))
            weights += x.T.dot(sizes[-1])
        moves: Floats = np.concatenate(sizes)[: len(rows), :, None] * inputs[:, None]
        moves[0] += theta
        return np.cumsum(moves, axis=0, out=moves)

    def _blocks(self, rows: Rows) -> tuple[Floats, list[Block]]:
        key = int(rows[0]), len(rows)
        if key in self._kept:
            return self._kept[key]
        inputs = take_rows(self._inputs, rows)
        x, targets = _in_blocks(inputs), _in_blocks(take_rows(self._targets, rows))
        # Inverted as upper triangles, which need no pivoting, so no row affects an earlier one.
        systems = np.eye(BLOCK_ROWS) + np.triu(self._rate * x @ x.transpose(0, 2, 1), 1)
        solvers = self._rate * np.linalg.inv(systems).transpose(0, 2, 1)
        made = inputs, list(map(Block, x, targets, solvers))
        if self._keeps:
            self._kept[key] = made
        return made


def _in_blocks(table: Floats) -> Floats:
    """The last is filled up with rows of zeros, which move nothing."""
    padding = np.zeros((-len(table) % BLOCK_ROWS, table.shape[1]))
    return np.concatenate([table, padding]).reshape(-1, BLOCK_ROWS, table.shape[1])
