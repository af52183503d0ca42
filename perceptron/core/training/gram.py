"""What an update on one row does to the scores of the next few: a row of their Gram matrix.

If the weights gain the vector u, then v·weights gains v·u. With all the products within a block
of rows at hand, one addition brings the whole block up to date, however many features there are.
"""

import numpy as np

from perceptron.core.arrays import Floats, Ints
from perceptron.core.training import checkpoints
from perceptron.core.training.schedule import Rows, take_rows

BLOCK_ROWS = 20

Block = tuple[Floats, Floats]


class GramBlocks:
    """Cuts rows into blocks. In cyclic order the same blocks come again, so it keeps them."""

    def __init__(self, nudges: Floats, cyclic: bool) -> None:
        self._nudges = nudges
        count, width = nudges.shape
        self._stretch = BLOCK_ROWS * min(64, 1 + 2**16 // (BLOCK_ROWS * (BLOCK_ROWS + width)))
        self._kept: dict[tuple[int, int], tuple[Ints, list[Block]]] = {}
        self._room = 2 * checkpoints.BUDGET // (BLOCK_ROWS + width)  # rows that may be kept
        self._keeps = cyclic and count <= self._room
        # With updates further apart than this, leaping from one to the next is quicker.
        self.worthwhile_gap = 1200 // (40 + (width // 8 if self._keeps else width))

    def blocks(self, rows: Rows) -> tuple[Ints, list[Block]]:
        """The first few of the rows, and the `nudges` and `effects` of each block of them.

        effects[i] is what an update on row i adds to the block's levels and then to the weights.
        """
        first = int(rows[0]) if self._keeps else 0
        rows = rows[: self._stretch - first % self._stretch]
        key = first, len(rows)
        if key in self._kept:
            return self._kept[key]
        stretch = np.arange(rows.start, rows.stop) if isinstance(rows, range) else rows
        made = stretch, self._make(take_rows(self._nudges, rows))
        if self._keeps and len(rows) <= self._room:
            self._kept[key] = made
            self._room -= len(rows)
        return made

    def _make(self, nudges: Floats) -> list[Block]:
        size, width = BLOCK_ROWS, nudges.shape[1]
        if missing := -len(nudges) % size:  # NaN is never a low level.
            nudges = np.concatenate([nudges, np.full((missing, width), np.nan)])
        blocks = np.ascontiguousarray(nudges).reshape(-1, size, width)
        effects = np.empty((len(blocks), size, size + width))
        np.matmul(blocks, blocks.transpose(0, 2, 1).copy(), out=effects[:, :, :size])
        effects[:, :, size:] = blocks
        return list(zip(blocks, effects, strict=True))
