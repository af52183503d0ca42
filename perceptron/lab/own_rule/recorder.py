"""The sandbox's door: it calls a student's `update` at each visit, and reports what happens.

A request is JSON. One with a "source" begins a run, and its payload is X, y and the start, as
floats. An empty one asks for the next slice of the run, and the reply is "" if there is no more.
`intake.py` reads the slices.
"""

import io
import json
import random
from collections.abc import Iterator
from contextlib import redirect_stderr, redirect_stdout
from time import perf_counter
from typing import Any

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.training.recorded_run import RecordedRun
from perceptron.lab.own_rule import limits
from perceptron.lab.own_rule.plain_errors import explained
from perceptron.lab.own_rule.student_code import StudentCode

Reply = tuple[str, list[memoryview]]

SLICE_SECONDS = 0.02
GROWTH = 8
"""A slice adds at most one step for this many so far, so ending the sandbox loses few."""
PRINT_OPTIONS = np.get_printoptions()

_slices: Iterator[Reply] = iter(())


def handle(request: str, payload: bytes | None = None) -> Reply:
    global _slices
    task = json.loads(request or "{}")
    if "source" in task:
        _slices = _Recorder(np.frombuffer(payload or b""), **task).slices()
    elif request:  # It asks only whether the sandbox is ready.
        _slices = iter(())
    return next(_slices, ("", []))


class _Output(io.TextIOBase):
    """What the code prints, up to just past the limits, so that the lab can tell it was cut."""

    def __init__(self) -> None:
        self.text, self.room = "", limits.PRINTED_A_RUN + 1

    def write(self, text: str) -> int:
        kept = text[: min(self.room, limits.PRINTED_A_STEP + 1 - len(self.text))]
        self.text += kept
        self.room -= len(kept)
        return len(text)

    def close(self) -> None:
        """`exit()` and the like can't close it."""


class _Recorder:
    def __init__(
        self, numbers: Floats, source: str, width: int, most_steps: int, settings: dict[str, Any]
    ) -> None:
        table = numbers[: -width - 1].reshape(-1, width + 1)
        self.X, self.y = table[:, :-1], table[:, -1].astype(int).tolist()
        self.weights: list[float] = numbers[-width - 1 :].tolist()
        self.run = RecordedRun(self.X, table[:, -1], np.array(self.weights), **settings)
        self.bias, self.seed = settings["fit_intercept"], settings["seed"]
        self.most_steps, self.most_updates = most_steps, limits.MOST_NUMBERS // (width + 2)
        self.code, self.output = StudentCode(source), _Output()
        self.updates: list[list[float]] = []
        self.prints: list[tuple[int, str]] = []

    def slices(self) -> Iterator[Reply]:
        work, failure = self.load, None
        while not failure and not self.is_over:
            try:
                quietly = np.errstate(all="ignore")  # What isn't finite gets an error of its own.
                with redirect_stdout(self.output), redirect_stderr(self.output), quietly:
                    work()
            except BaseException as error:
                failure = explained(error, self.code.last_line)
                failure["loading"] = work == self.load
                self.note_output(0 if work == self.load else self.run.length + 1)
            report = {"length": self.run.length, "prints": self.prints, "failure": failure}
            updates = np.array(self.updates, dtype=np.float64).tobytes()
            work, self.updates, self.prints = self.visit_some, [], []
            yield json.dumps(report | {"bytes": len(updates)}), [memoryview(updates)]

    @property
    def is_over(self) -> bool:
        run = self.run
        return run.is_complete or run.length == self.most_steps or not self.most_updates

    def load(self) -> None:
        """Load the code, after resetting what an earlier run of the same Check may have changed."""
        np.set_printoptions(**PRINT_OPTIONS)
        random.seed(self.seed)
        if "random" in self.code.source:  # numpy's module is large, and loads on demand.
            np.random.seed(self.seed)  # noqa: NPY002
        self.code.load()
        self.note_output(0)

    def visit_some(self) -> None:
        deadline = perf_counter() + SLICE_SECONDS
        for _ in range(1 + self.run.length // GROWTH):
            self.visit(self.run.length + 1)
            if self.is_over or perf_counter() > deadline:
                break

    def visit(self, step: int) -> None:
        """The function gets copies, which it may change or keep."""
        row, (*w, b) = self.run.row_at(step), self.weights
        after = self.code.update(np.array(w), b, self.X[row].copy(), self.y[row])
        if not self.bias:
            after[-1] = 0.0
        if after == self.weights:
            self.run.reach(step)
        else:
            self.run.reach(step, after)
            self.updates.append([step, *after])
            self.weights, self.most_updates = after, self.most_updates - 1
        self.note_output(step)

    def note_output(self, step: int) -> None:
        if self.output.text:
            self.prints.append((step, self.output.text))
            self.output.text = ""
