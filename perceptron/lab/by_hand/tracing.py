"""Tracing some updates by hand, and judging that. Its text is part of every hand-in's format.

Each step is judged from the student's own weights, so one slip costs one update's marks. If they
rounded the last ones, they may go on from the rounded weights or from the exact.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.text.phrases import count
from perceptron.core.training.run import Run
from perceptron.lab.by_hand.question import (
    Attempt,
    Question,
    asked_again,
    question_from,
    question_of,
    why_not_tabled,
)
from perceptron.lab.by_hand.slips import slip_in
from perceptron.lab.rules import RULES
from perceptron.lab.state.derived import problem_of, start_of
from perceptron.lab.state.scene import Scene
from perceptron.lab.state.setting_types import InputError, read_number, write_number

MOST_STEPS = 100
NO_UPDATE = "-"


class Row(NamedTuple):
    question: Question
    attempt: Attempt
    slip: str
    """Nothing, if the attempt is right."""


class Trace(NamedTuple):
    rows: tuple[Row, ...]
    wanted: int
    """The updates that are asked for."""
    weights: Floats
    """Where the student has got to."""
    following: Question | None
    """The next step, unless the trace is finished."""

    def as_typed(self) -> "Trace":
        """The trace at the weights last typed. Exact ones would give away that a step was right."""
        if not (typed := _last_typed(self.rows)):
            return self
        following = self.following and asked_again(self.following, typed)
        return self._replace(weights=np.array(typed), following=following)

    @property
    def made(self) -> int:
        return sum(bool(row.attempt) for row in self.rows)

    @property
    def earned(self) -> int:
        """The updates that are right, as is every step since the update before."""
        earned, faultless = 0, True
        for _, attempt, slip in self.rows:
            faultless = faultless and not slip
            if attempt:
                earned, faultless = earned + faultless, True
        return earned

    @property
    def share(self) -> float:
        return self.earned / self.wanted if self.wanted else 0.0

    @property
    def slips(self) -> tuple[str, ...]:
        return tuple(row.slip for row in self.rows if row.slip)


def write_attempts(attempts: list[Attempt]) -> str:
    """As in "-;1,2,-1;-": no update, an update to w = (1, 2) and b = −1, no update."""
    return ";".join(",".join(map(write_number, attempt)) or NO_UPDATE for attempt in attempts)


@lru_cache(maxsize=8)
def judge_trace(scene: Scene, updates: int, answer: str) -> Trace:
    """As much of an answer as can be read, step by step. A run may have fewer `updates`."""
    theta, rows, made = start_of(scene)[0], list[Row](), 0
    if why_not_traced(scene):
        return Trace((), 0, theta, None)
    run = _run(scene)
    wanted = min(updates, run.updates_at(min(run.length, MOST_STEPS)))
    attempts = _read(answer, scene)
    while made < wanted and len(rows) < MOST_STEPS and not _has_settled(scene, rows):
        try:
            question = _next(scene, rows, theta)
        except InputError:  # The student's weights are too large to go on from.
            break
        if len(rows) == len(attempts):
            return Trace(tuple(rows), wanted, theta, question)
        attempt = attempts[len(rows)]
        rows.append(_judged(question, attempt, _last_typed(rows)))
        if attempt:
            theta = np.array(attempt) if rows[-1].slip else rows[-1].question.step.after
            made += 1
    return Trace(tuple(rows), wanted, theta, None)


def right_answer(scene: Scene, updates: int) -> str:
    """The answer that earns every mark."""
    wanted, attempts = judge_trace(scene, updates, "").wanted, list[Attempt]()
    while sum(map(bool, attempts)) < wanted:
        question = question_of(scene, _run(scene).event_at(len(attempts) + 1))
        attempts.append(tuple(question.step.after.tolist()) if question.updates else ())
    return write_attempts(attempts)


def why_not_traced(scene: Scene) -> str:
    rule = RULES[scene.rule]
    if rule.is_recorded or not rule.has_weights:
        return "A trace needs a built-in rule that changes w and b. Choose one in the Training tab."
    return why_not_tabled(scene)


def warning_for(scene: Scene, updates: int) -> str:
    """What a teacher should know before asking for this trace."""
    found = judge_trace(scene, updates, "").wanted
    short = f"This run makes only {count(found, 'update')} in its first {MOST_STEPS} steps"
    short += ", and students will see that it asks for no more." if found else "."
    return why_not_traced(scene) or (short if found < updates else "")


@lru_cache(maxsize=8)
def _run(scene: Scene) -> Run:
    run = RULES[scene.rule].run(scene, problem_of(scene), start_of(scene))
    run.advance(MOST_STEPS)
    return run


def _judged(question: Question, attempt: Attempt, typed: Attempt) -> Row:
    slip = slip_in(question, attempt)
    if slip and typed and typed != tuple(question.step.before):
        from_rounded = asked_again(question, typed)
        if from_rounded.is_answered_by(attempt):
            return Row(from_rounded, attempt, "")
    return Row(question, attempt, slip)


def _last_typed(rows: Sequence[Row]) -> Attempt:
    return next((row.attempt for row in reversed(rows) if row.attempt), ())


def _has_settled(scene: Scene, rows: list[Row]) -> bool:
    """Whether the student has passed every point since their last update. A slip can lead there."""
    passed = takewhile(lambda row: not row.attempt, reversed(rows))
    visits = {visit.row for row in passed if (visit := row.question.step.visit)}
    return len(visits) == len(problem_of(scene).training)


def _next(scene: Scene, rows: list[Row], theta: Floats) -> Question:
    """The step after these rows: the run's own, for as long as the student keeps to it."""
    run, number = _run(scene), len(rows) + 1
    event = run.event_at(number) if number <= run.length else None
    if event and not any(row.slip for row in rows) and np.array_equal(event.before[0], theta):
        return question_of(scene, event)
    last = rows[-1].question.step.visit
    if last is None:
        row = None
    elif scene.order == "restart" and not rows[-1].question.always_updates and rows[-1].attempt:
        row = 0
    elif event and scene.order != "restart":
        row = event.row
    else:
        row = (last.row + 1) % len(problem_of(scene).training)
    return question_from(scene, theta, row)


def _read(answer: str, scene: Scene) -> list[Attempt]:
    """The attempts up to the first that makes no sense."""
    attempts: list[Attempt] = []
    for text in answer.split(";", MOST_STEPS)[:MOST_STEPS]:
        cells = [] if text == NO_UPDATE else text.split(",", len(scene.w) + 1)
        if len(cells) not in (0, len(scene.w) + 1):
            break
        try:
            attempts.append(tuple(map(read_number, cells)))
        except InputError:
            break
    return attempts
