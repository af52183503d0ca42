"""The perceptron rule on a hidden target, many times over. The page's Many runs calls this too."""

import warnings
from typing import NamedTuple

import numpy as np

from perceptron.core import validation
from perceptron.core.data import hidden_target
from perceptron.core.data.catalogue import Recipe
from perceptron.core.data.hidden_target import UNIT
from perceptron.core.data.loading import checked_recipe
from perceptron.core.rule import PerceptronRun
from perceptron.core.slices import Steps, finish
from perceptron.core.trials.lockstep import ORDERS
from perceptron.core.trials.results import Trials, to_the_end

MOST_RUNS = 1_000_000
SMALL = 4000
"""Numbers in a run's table. Past this, a look at every point for each update no longer pays."""
_NUMBERS, _RUNS = 400_000, 1000  # the most that are advanced together
_SCORED = 50  # the runs whose errors are measured at a time


class Training(NamedTuple):
    order: str
    fit_intercept: bool
    max_epochs: int


def trials(
    n: int = 100,
    runs: int = 1000,
    d: int = 2,
    order: str = "random-mistake",
    seed: int = 0,
    *,
    gap: float = 0.0,
    noise: float = 0.0,
    fit_intercept: bool = True,
    max_epochs: int = 1000,
) -> Trials:
    """Train from zero on n points of a hidden target in d dimensions, `runs` times.

    Run i has the seed `seed + i`, for its target, its points and its order. A run that
    `max_epochs` stops is marked in `.capped`, with a warning.

    >>> found = trials(n=10)
    >>> float(found.updates.mean().round(1)), float(found.error.mean().round(2))
    (9.3, 0.11)
    """
    recipe = checked_recipe(n, seed, gap, noise, d)
    if validation.whole("runs", runs, least=1) > MOST_RUNS:
        raise ValueError(f"runs must be at most {MOST_RUNS:,}, not {runs:,}")
    if abs(recipe.seed) > 2**62:
        raise ValueError(f"seed must be at most 2**62 in size, not {seed}")
    if not (-1 <= recipe.gap <= 3 and 0 <= recipe.noise <= 2):
        raise ValueError(f"gap must be from -1 to 3 and noise from 0 to 2, not {gap} and {noise}")
    validation.choice("order", order, ORDERS)
    bias = validation.switch("fit_intercept", fit_intercept)
    passes = min(validation.whole("max_epochs", max_epochs, least=1), 10**12)
    training, size = Training(order, bias, passes), at_a_time(recipe)
    seeds = range(recipe.seed, recipe.seed + int(runs))
    batches = (seeds[first : first + size] for first in range(0, len(seeds), size))
    found = Trials.joined([finish(batch_of_runs(recipe, batch, training)) for batch in batches])
    if capped := int(found.capped.sum()):
        warnings.warn(
            f"{capped:,} of {runs:,} runs hit the cap of {max_epochs:,} passes."
            " For the others, take .updates[result.finished].",
            RuntimeWarning,
            stacklevel=2,
        )
    return found


def at_a_time(recipe: Recipe) -> int:
    """The most seeds to give `batch_of_runs`."""
    size = recipe.n * (recipe.d + 1)
    return min(_RUNS, _NUMBERS // size) if size <= SMALL else 1


def batch_of_runs(recipe: Recipe, seeds: range, training: Training) -> Steps[Trials]:
    """A run for each of up to `at_a_time` seeds, in place of the recipe's. Nothing is validated."""
    if at_a_time(recipe) == 1:
        return (yield from _one_run(recipe._replace(seed=seeds[0]), training))
    targets = hidden_target.targets(seeds, recipe.d)
    X, y = hidden_target.labelled(recipe, seeds, targets, range(recipe.n))
    nudges = np.dstack([X, np.full(y.shape, UNIT * training.fit_intercept)]) * y[..., None]
    yield 0.0
    runs = ORDERS[training.order](nudges, seeds, training.max_epochs)
    yield from runs.train()
    error = np.empty(len(seeds))
    for first in range(0, len(seeds), _SCORED):
        some = slice(first, first + _SCORED)
        error[some] = hidden_target.fresh_errors(recipe, targets[some] / UNIT, runs.weights[some])
        yield 1.0
    outcomes = np.where(runs.converged, "converged", "limit")
    return Trials(np.array(seeds, dtype=np.int64), runs.updates, error, runs.length, outcomes)


def _one_run(recipe: Recipe, training: Training) -> Steps[Trials]:
    data, zero = hidden_target.generate(recipe), np.zeros((1, recipe.d + 1))
    run = PerceptronRun(data.X, 2 * data.y - 1, zero, seed=recipe.seed, **training._asdict())
    yield from to_the_end(run)
    error = hidden_target.fresh_errors(recipe, np.array([data.target]), run.theta_at(run.length))
    return Trials.of(recipe.seed, run, error[0])
