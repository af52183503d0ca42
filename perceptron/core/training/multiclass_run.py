"""The run of the multiclass rule, with weights (k, d + 1) and a class for each point."""

from dataclasses import replace

import numpy as np

from perceptron.core.arrays import Floats, Ints, column_sizes, with_constant
from perceptron.core.model import WinnerModel
from perceptron.core.rounding import ROUNDING
from perceptron.core.rule import multiclass
from perceptron.core.training.binding import BoundRule
from perceptron.core.training.learner import Learner
from perceptron.core.training.pocket import Pocket
from perceptron.core.training.rule_run import RuleRun
from perceptron.core.training.run import Event, Run, starting_weights
from perceptron.core.training.schedule import Rows, take_rows
from perceptron.core.training.units import Units

_BLOCK = 2**18  # the most multiplications in one look at a block of rows
_LEAPS = 64  # the most blocks looked at between two pauses
_SWEEP = 128  # the rows whose scores are kept current together
_UPDATES = 2 * _SWEEP  # more than there can be between two pauses
_FEW_WEIGHTS, _SHORT_GAP = 128, 12  # Below both, sweeping is quicker than leaping.


class MulticlassRun(RuleRun):
    """The multiclass rule on points X (n, d) of the classes y = 0, 1, …, starting from theta.

    Nothing is validated; `Perceptron` does that.
    """

    def __init__(
        self,
        X: Floats,
        y: Floats,
        theta: Floats,
        *,
        rate: float = 1,
        order: str = "cyclic",
        fit_intercept: bool = True,
        max_epochs: int = 1000,
        seed: int = 0,
    ) -> None:
        Run.__init__(self, len(X), max_epochs)
        self._X, self._y = np.asarray(X, dtype=np.float64), np.array(y, dtype=np.float64)
        self._tie, self._low_output = "positive", 0.0
        self._start = starting_weights(theta, fit_intercept)
        with np.errstate(all="ignore"):
            learner = _Learner(self._X, self._y, self._start, rate, fit_intercept)
        self._learner, self.unit = learner, learner.unit
        """`unit` is what makes every weight whole when multiplied by it, if anything does."""
        self._follow(order, seed)
        self._pocket = _Pocket(self._X, self._y, self._tie)

    def event_at(self, step: int) -> Event:
        event = super().event_at(step)
        model = WinnerModel(event.before)
        score = model.scores(self._X[event.row])
        return replace(event, score=score, output=model.outputs(score))

    def path(self, step: int, most: int) -> Floats:
        path = self._learner.path(self.updates_at(step), most)
        path[0] = self._start
        return path

    def pocket_at(self, step: int, seconds: float | None = None) -> tuple[Floats, int]:
        thetas, wrong = super().pocket_at(step, seconds)
        return thetas[0], wrong

    def _after(self, updates: int) -> Floats:
        theta: Floats = super()._after(updates)[0]
        return theta

    def _standing(self, step: int) -> tuple[int, float]:
        """The loss is the mean of how far the true class's score is behind the largest."""
        z = WinnerModel(self.theta_at(step)).scores(self._X)
        behind = z.max(axis=1) - z[np.arange(len(z)), self._y.astype(np.intp)]
        return int(np.count_nonzero(z.argmax(axis=1) != self._y)), float(behind.mean())


class _Pocket(Pocket):
    def _count_wrong(self, thetas: Floats) -> list[int]:
        guesses = (WinnerModel(theta).scores(self._X).argmax(axis=1) for theta in thetas)
        return [int(np.count_nonzero(guess != self._y)) for guess in guesses]


class _Learner(Learner):
    """Scores rows in blocks, counting in whole units if it can."""

    def __init__(self, X: Floats, y: Floats, start: Floats, rate: float, bias: bool) -> None:
        units = Units(X, start.ravel(), rate)
        self.unit = units.weight if units.exact else None
        if units.exact:
            self._nudges = np.ascontiguousarray(units.nudges(X, np.ones(len(X)), bias))
            start = units.start.reshape(start.shape)
        else:
            self._nudges = rate * with_constant(X, bias)
        # Any positive multiple of a row has the same winner, and a whole one has exact scores.
        self._inputs = self._nudges if units.exact else with_constant(X, bias)
        super().__init__(BoundRule(multiclass, rate, "positive", {}), X, y, start)
        self._classes, self._doubt = y.astype(np.intp), 0.0
        self._largest = column_sizes(self._inputs)
        self._growth = float(column_sizes(self._nudges) @ self._largest)
        self._gap = 4  # the recent number of steps from one update to the next
        self.reach = 8 + _BLOCK // start.size
        self._places = np.arange(self.reach) * len(start)
        self.pause()

    def pause(self) -> None:
        """Also work out how close two scores must be to need a second look."""
        super().pause()
        size = float((abs(self._weights) @ self._largest).max()) + _UPDATES * self._growth
        self._may_overflow = not size < 1e290
        if not (self.unit and ROUNDING * size < 1):
            self._doubt = max(self._doubt, 2 * ROUNDING * size)  # Looking back uses it too.

    def pause_is_due(self) -> bool:
        return len(self._fresh) * self._weights.size > _BLOCK

    def _winner(self, weights: Floats, row: int) -> int:
        x = self._inputs[row]
        z: list[float] = weights.dot(x).tolist()
        best = max(z)
        if self._doubt and not best - sorted(z)[-2] > self._doubt:
            return multiclass.winner(WinnerModel.levelled(np.array(z), abs(weights) @ abs(x)))
        return z.index(best)

    def needs_update(self, row: int) -> bool:
        return bool(self._winner(self._weights, row) != self._classes.item(row))

    def learn(self, step: int, row: int) -> None:
        self._correct(step, row, self._winner(self._weights, row))

    def _correct(self, step: int, row: int, guess: int) -> None:
        weights = self._moved(self._weights, row, guess)
        if self._may_overflow:
            self._finite_size(abs(weights).max(axis=0) / (self.unit or 1), step)
        self._record(step, row, weights)

    def _after(self, weights: Floats, row: int) -> Floats:
        return self._moved(weights, row, self._winner(weights, row))

    def _moved(self, weights: Floats, row: int, guess: int) -> Floats:
        after, nudge = weights.copy(), self._nudges[row]
        right, wrong = after[self._classes.item(row)], after[guess]
        right += nudge
        wrong -= nudge
        return after

    def _suspects(self, inputs: Floats, classes: Ints) -> bytes:
        """1 for each of at most `reach` rows that is wrong, or too nearly so to tell."""
        z = inputs.dot(self._weights.T)
        if self._doubt:
            z.ravel()[self._places[: len(z)] + classes] -= self._doubt
        suspects: bytes = (z.argmax(axis=1) != classes).tobytes()
        return b"\1" * len(z) if self._may_overflow else suspects

    def needing_update(self, rows: range) -> Ints:
        part = slice(rows.start, rows.stop)
        suspects = self._suspects(self._inputs[part], self._classes[part])
        found = rows.start + np.flatnonzero(np.frombuffer(suspects, dtype=bool))
        return found[[*map(self.needs_update, found.tolist())]] if self._doubt else found

    def first_needing_update(self, start: int, stop: int) -> int | None:
        suspects = self._suspects(self._inputs[start:stop], self._classes[start:stop])
        place = suspects.find(1)
        while place >= 0 and not self.needs_update(start + place):
            place = suspects.find(1, place + 1)
        return None if place < 0 else start + place

    def visit(self, done: int, rows: Rows) -> int:
        frequent = self._gap < _SHORT_GAP and self._weights.size < _FEW_WEIGHTS
        if frequent and len(rows) >= _SWEEP // 2 and not self._may_overflow:
            earlier, block = len(self.steps), rows[:_SWEEP]
            if visited := self._sweep(done, block):
                self._gap = (self._gap + visited) // (len(self.steps) - earlier + 1)
                return done + visited
        return done + self._leap(done, rows)

    def _leap(self, done: int, rows: Rows) -> int:
        """Score a block of rows and jump to its first mistake, for when mistakes are rare."""
        rows = rows[: 4 * self.reach]
        inputs = take_rows(self._inputs, rows)
        classes = self._classes[slice(rows.start, rows.stop) if isinstance(rows, range) else rows]
        at, gap = 0, self._gap
        least = min(8, 1 + 4096 // self._weights.size)  # Rows past a mistake are scored in vain.
        for _ in range(_LEAPS):
            stop = at + min(least + gap, self.reach)
            suspects = self._suspects(inputs[at:stop], classes[at:stop])
            if (first := suspects.find(1)) < 0:
                at, gap = at + len(suspects), 2 * len(suspects)
            else:
                at, gap = at + first + 1, gap // 2 + first
                row = int(rows[at - 1])
                if (guess := self._winner(self._weights, row)) != self._classes.item(row):
                    self._correct(done + at, row, guess)
            if at == len(rows) or self.pause_is_due():
                break
        self._gap = gap
        return at

    def _sweep(self, done: int, block: Rows) -> int:
        """Keep a block's scores current through each update. It stops short of a close call."""
        if self._fresh:
            self.pause()
        rows = np.arange(block.start, block.stop) if isinstance(block, range) else block
        inputs, classes, doubt = self._inputs[rows].T, self._classes[rows], 4 * self._doubt
        effects, z = self._nudges[rows].dot(inputs), self._weights.dot(inputs)
        z[classes, np.arange(len(rows))] -= doubt  # What still wins is surely right.
        by_class, found, visited = list(z), list[int](), len(rows)
        live = zip(*(line.data for line in by_class), strict=True)  # each as it is at its turn
        for place, (scores, true) in enumerate(zip(live, classes.tolist(), strict=True)):
            best = max(scores)
            if (guess := scores.index(best)) == true:
                continue
            if doubt and best - sorted(scores)[-2] <= 2 * doubt:
                visited = place
                break
            effect = effects[place]
            by_class[true] += effect
            by_class[guess] -= effect
            found += place, guess
        if found:
            places, guesses = np.array(found, dtype=np.int64).reshape(-1, 2).T
            moves, each = np.zeros((len(places), *self._weights.shape)), np.arange(len(places))
            moves[each, classes[places]] = nudges = self._nudges[rows[places]]
            moves[each, guesses] = -nudges
            self._record_many(done + 1 + places, rows[places], moves)
        return visited

    def thetas(self, updates: range) -> Floats:
        return super().thetas(updates) / (self.unit or 1) + 0.0

    def path(self, updates: int, most: int) -> Floats:
        return super().path(updates, most) / (self.unit or 1) + 0.0
