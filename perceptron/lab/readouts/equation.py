"""Printing weights with enough digits that the equation, worked by hand, gives the same outputs."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.data.problem import Problem
from perceptron.core.model import LinearModel
from perceptron.core.rounding import settle
from perceptron.core.text.precision import MOST_TERMS, PRECISIONS, Precision
from perceptron.figures.subject import Subject

TOLERANCE = 0.002
"""How far off a score worked by hand may be, as a share of the largest score."""


class Printed(NamedTuple):
    theta: Floats
    precision: Precision


def printed(subject: Subject, *, original_units: bool = False) -> Printed:
    """The weights on show, or those that score the unscaled features as these do the scaled."""
    problem, scaler, theta = subject.problem, subject.problem.scaler, subject.theta
    if original_units:
        theta = scaler.original_weights(theta)
        largest = abs(theta[:, :-1] * scaler.spread).max(axis=1, keepdims=True)
        theta[:, :-1] = settle(theta[:, :-1], size=largest / scaler.spread)
    if problem.inputs > MOST_TERMS or not len(problem.y):
        return Printed(theta, PRECISIONS[0])
    reach = _reach(problem, original_units)
    for precision in PRECISIONS:
        for candidate in _candidates(subject, theta, precision, reach, original_units):
            seen = _as_read(candidate, precision)
            if not original_units and (seen == theta).all():
                return Printed(theta, precision)
            error = float(((abs(seen - theta) + 1e-15 * abs(theta)) @ reach).max())
            if _agrees(subject, seen, error, original_units):
                return Printed(candidate, precision)
    return Printed(theta, PRECISIONS[-1])


@lru_cache(maxsize=2)
def _reach(problem: Problem, original_units: bool) -> Floats:
    """The largest input that each weight meets."""
    ends = np.array(problem.bounds)
    return np.append(abs(problem.scaler.undo(ends) if original_units else ends).max(axis=0), 1.0)


def _as_read(theta: Floats, precision: Precision) -> Floats:
    return np.array([[precision.value(weight) for weight in row] for row in theta.tolist()])


def _candidates(
    subject: Subject, theta: Floats, precision: Precision, reach: Floats, converted: bool
) -> Iterator[Floats]:
    """Converted weights may have no short form that keeps a point exactly on the boundary.

    Then b is rounded, not to the nearest, but towards the side that such a point counts as on.
    """
    tied = converted and len(subject.ties) > 0
    if not tied or precision.digits <= 10:
        yield theta
    if tied:
        slack = float(abs(_as_read(theta, precision) - theta)[0] @ reach)
        slack += 10.0 ** (1 - precision.digits) * abs(theta[0, -1])
        leaning = theta.copy()
        leaning[0, -1] += -slack if subject.model.tie == "negative" else slack
        yield leaning


def _agrees(subject: Subject, seen: Floats, error: float, original_units: bool) -> bool:
    """Whether the weights `seen`, whose scores are off by at most `error`, decide as ours do."""
    z, model, problem = subject.scores, subject.model, subject.problem
    if error > TOLERANCE * max(z.max(), -z.min()) and z.any():
        return False
    if problem.kind == "numeric" or not isinstance(model, LinearModel):
        return True
    if problem.kind == "layer":
        second, best = np.sort(z, axis=1)[:, -2:].T
        close = np.flatnonzero(best - second <= 2 * error)
    else:
        close = np.flatnonzero(abs(model.lead(subject.z)) <= error)
    if not len(close):
        return True
    X = problem.scaler.undo(problem.X[close]) if original_units else problem.X[close]
    by_hand = replace(model, theta=seen).scores(X)
    return bool((model.classes(by_hand) == model.classes(z[close])).all())
