"""A quick and exact learner, for rules that add rate·y·x whenever y·z is below some threshold.

Each row's update is then a fixed vector, its nudge, and nudge·weights is a multiple of the row's
y·z: here, its level. Floats decide a level that is clearly above or below the threshold. The rule
itself is asked about the close calls.
"""

from functools import cached_property

import numpy as np

from perceptron.core.arrays import Floats, Ints, column_sizes, row_blocks
from perceptron.core.exact import WHOLE
from perceptron.core.hyperplane import scores
from perceptron.core.rounding import ROUNDING, UNDERFLOW
from perceptron.core.training.binding import BoundRule
from perceptron.core.training.gram import BLOCK_ROWS, GramBlocks
from perceptron.core.training.learner import Learner
from perceptron.core.training.schedule import Rows, take_rows
from perceptron.core.training.units import Units

_BLOCK = 2**16  # the most multiplications in one look at a block of rows
_LEAPS = 128  # the most blocks looked at between two pauses
_SLOW_CALLS = 8  # and the most close calls that need `scores`
_UPDATES = 4096  # more than there can be between two pauses


class AdditiveLearner(Learner):
    """It never calls the rule's `update`, since it has been promised what that does."""

    def __init__(
        self,
        rule: BoundRule,
        X: Floats,
        y: Floats,
        start: Floats,
        bias: bool,
        *,
        rate: float,
        threshold: float,
        cyclic: bool,
    ) -> None:
        self._units = units = Units(X, start, rate)
        super().__init__(rule, X, y, units.start)
        self._nudges = units.nudges(X, y, bias)
        self._largest = column_sizes(self._nudges)
        self._start_size = float(abs(units.start) @ self._largest)
        self._growth = float(
            self._largest @ self._largest
        )  # the most that an update adds to a level
        self._drift = ROUNDING * np.minimum(self._largest, 1e290)  # and its rounding error
        self._threshold = threshold
        self._gram = GramBlocks(self._nudges, cyclic)
        self._gap = 32  # the recent number of steps from one update to the next
        self.reach = 1 + _BLOCK // len(start)
        self.pause()

    def pause(self) -> None:
        """Also work out how far rounding could move a level before the next pause."""
        super().pause()
        size = self._start_size + (len(self.steps) + _UPDATES) * self._growth
        level = self._threshold * self._units.level
        doubt = 4 * ROUNDING * (size + abs(level)) + UNDERFLOW
        self._low, self._high = level - doubt, level + doubt
        self._high_array = np.array(self._high)  # numpy compares with this faster than with a float
        self._exact_levels = self._units.exact and size < WHOLE
        self._may_overflow = not size < 1e300 * min(1.0, self._units.level)
        self._slow_calls = 0
        self._answers: dict[tuple[int, bytes], bool] = {}

    def pause_is_due(self) -> bool:
        return self._slow_calls > _SLOW_CALLS

    # One row

    def needs_update(self, row: int) -> bool:
        level = float(self._nudges[row].dot(self._weights))
        if self._may_overflow or self._low <= level <= self._high:
            return self._close_call(row, level, self._weights, len(self.steps))
        return level < self._low

    def learn(self, step: int, row: int) -> None:
        weights = self._weights + self._nudges[row]
        if self._may_overflow:
            self._finite_size(weights / self._units.weight, step)
        self._record(step, row, weights)

    def _after(self, weights: Floats, row: int) -> Floats:
        after: Floats = weights + self._nudges[row]
        return after

    def _close_call(self, row: int, level: float, weights: Floats, updates: int) -> bool:
        """Ask the rule, with the score that the display shows."""
        y = self._y.item(row)
        if self._exact_levels:
            return self._rule.needs_update(y * level / self._units.level + 0.0, y)
        key = row, weights.tobytes()  # A run that goes round in a circle meets the same ties again.
        if key not in self._answers:
            self._slow_calls += 1
            theta = self._real(weights, updates)
            z = float(scores(self._X[row], theta[:-1], theta[-1]))
            self._answers[key] = bool(self._rule.needs_update(z, y))
        return self._answers[key]

    # Many rows

    def needing_update(self, rows: range) -> Ints:
        if self._may_overflow:
            return super().needing_update(rows)
        levels = take_rows(self._nudges, rows) @ self._weights
        return rows.start + self._places_needing_update(rows, levels)

    def _places_needing_update(self, rows: Rows, levels: Floats) -> Ints:
        """The places, among rows that have these levels, of those that need an update."""
        places = np.flatnonzero(levels <= self._high)
        close = places[levels[places] >= self._low]
        if not len(close):
            return places
        asked = close + rows.start if isinstance(rows, range) else rows[close]
        y = self._y[asked]
        if self._exact_levels:
            z = y * levels[close] / self._units.level + 0.0
        else:
            theta = self._real(self._weights, len(self.steps))
            z = scores(self._X[asked], theta[:-1], theta[-1])
        self._slow_calls += 1 + len(close) // 512
        needed, on = levels < self._low, y * z == self._threshold
        needed[close] = y * z < self._threshold
        needed[close[on]] = list(map(self._rule.needs_update, z[on].tolist(), y[on].tolist()))
        return np.flatnonzero(needed)

    def first_needing_update(self, start: int, stop: int) -> int | None:
        if self._may_overflow:
            return super().first_needing_update(start, stop)
        place = self._first(range(start, stop), 0, self._nudges[start:stop] @ self._weights)
        return None if place < 0 else start + place

    def _first(self, rows: Rows, at: int, levels: Floats) -> int:
        """The place of the first update among the rows from `at` on, given their levels; or -1."""
        first = (levels <= self._high_array).tobytes().find(1)
        if first < 0 or (level := levels.item(first)) < self._low:
            return first
        if self._close_call(int(rows[at + first]), level, self._weights, len(self.steps)):
            return first
        later = self._places_needing_update(rows[at:], levels)
        return int(later[0]) if len(later) else -1

    def visit(self, done: int, rows: Rows) -> int:
        if self._may_overflow:
            return super().visit(done, rows)
        earlier, frequent = len(self.steps), self._gap < self._gram.worthwhile_gap
        visited = self._sweep(done, rows) if frequent else self._leap(done, rows)
        self._gap = (self._gap + visited) // (len(self.steps) - earlier + 1)
        return done + visited

    def _leap(self, done: int, rows: Rows) -> int:
        """Score a block of rows and jump to its first update, for when updates are rare."""
        most, least = self.reach, 1 + 512 // len(self._weights)  # rows in a block
        rows = rows[: 4 * most if isinstance(rows, range) else most // 2 + 1]
        nudges, at, gap = take_rows(self._nudges, rows), 0, self._gap
        for _ in range(_LEAPS):
            levels = nudges[at : at + min(least + gap, most)] @ self._weights
            first = self._first(rows, at, levels)
            if first < 0:
                at, gap = at + len(levels), 2 * len(levels)
            else:
                at, gap = at + first + 1, gap // 2 + first
                self._record(done + at, int(rows[at - 1]), self._weights + nudges[at - 1])
            if at == len(rows) or self.pause_is_due():
                break
        return at

    def _sweep(self, done: int, rows: Rows) -> int:
        """Keep a block's levels current through each update, for when updates are frequent."""
        self.pause()
        stretch, blocks = self._gram.blocks(rows)
        low, high, earlier = self._low, self._high, len(self.steps)
        state = np.concatenate([np.empty(BLOCK_ROWS), self._weights])  # One addition updates both.
        levels, weights = state[:BLOCK_ROWS], state[BLOCK_ROWS:]
        live_levels = levels.data  # This gives plain floats, each as it is when its turn comes.
        places: list[int] = []  # of the updates, within the stretch
        at = 0
        for nudges, effects in blocks:
            nudges.dot(weights, levels)
            for place, level in enumerate(live_levels):
                if not level <= high:
                    continue
                if level >= low:
                    row, updates = stretch.item(at + place), earlier + len(places)
                    if not self._close_call(row, level, weights, updates):
                        continue
                state += effects[place]
                places.append(at + place)
            at += BLOCK_ROWS
            if self.pause_is_due():
                break
        if places:
            found = np.array(places, dtype=np.int64)
            updated = stretch[found]
            self._record_many(done + 1 + found, updated, self._nudges[updated])
        return min(at, len(stretch))

    # Looking back

    def thetas(self, updates: range) -> Floats:
        numbers = np.arange(updates.start, updates.stop, 1.0)[:, None]
        if len(updates) < 8:
            return self._real(super().thetas(updates), numbers)
        rows = np.frombuffer(self.rows[updates.start : updates.stop - 1], dtype=np.intc)
        first = super().thetas(updates[:1])
        return self._real(np.vstack([first, self._nudges[rows]]).cumsum(axis=0), numbers)

    def path(self, updates: int, most: int) -> Floats:
        return self._real(super().path(updates, most), 1)

    def _real(self, weights: Floats, updates: int | Floats) -> Floats:
        """Weights in the caller's units, cleared of the rounding error of that many updates."""
        if not self._units.exact:
            dust = (abs(weights) < updates * self._drift) & (weights != 0)
            if dust.any():
                weights = np.where(dust & (abs(weights) < self._smallest / 1024), 0.0, weights)
        return weights / self._units.weight + 0.0

    @cached_property
    def _smallest(self) -> Floats:
        """The least that goes into each weight. What is nearly as large is no rounding error."""
        parts = (
            self._units.start[None],
            *(self._nudges[rows] for rows in row_blocks(self._nudges)),
        )
        least = [np.where(part == 0, np.inf, abs(part)).min(axis=0) for part in parts]
        smallest: Floats = np.min(least, axis=0)
        return smallest
