"""A fresh problem to practise on: small whole numbers, and a short run."""

from itertools import count

import numpy as np

from perceptron.core import randomness
from perceptron.core.data.catalogue import CLASSES
from perceptron.core.data.dataset import Dataset
from perceptron.lab.rules import RULES
from perceptron.lab.state.consistency import consistent
from perceptron.lab.state.derived import problem_of, start_of, weights_in
from perceptron.lab.state.scene import Scene

FEWEST_UPDATES, MOST_UPDATES = 3, 8
POINTS, REACH, MOST_PASSES = 4, 3, 5
TRIES = 40
KEPT = ("bias", "order", "equation", "outputs", "panel", "hide", "turn")
"""With the rule, these are the conventions that the student is practising."""


def practice_problem(old: Scene, seed: int) -> Scene:
    """A new scene to practise on, under the old rule if possible, or else the perceptron's."""
    plain = Scene().having(**{name: getattr(old, name) for name in KEPT})
    rate = old.rate if old.rate == round(old.rate, 2) and old.rate <= 10 else 1.0
    same = plain.having(rule=old.rule, options=old.options, rate=rate)
    plans = [(same, None), (same, 1), (same, FEWEST_UPDATES)]
    if old.hidden:
        curve = old.value("activation").replace("step", "sigmoid")
        plans = [(same.having(hidden=(2,), batch_size=1, activation=curve), 1)]
    elif old.layer:
        plans = [(base.having(layer=True), passes) for base, passes in plans]
    elif RULES[old.rule].is_recorded:
        plans = []
    for attempt in count():
        # A rule that doesn't come to an end by itself is stopped after a few passes.
        base, passes = plans[attempt // TRIES] if attempt < TRIES * len(plans) else (plain, None)
        scene = _drawn(base.having(passes=passes or Scene.passes), seed, attempt)
        if scene and _is_short(scene, to_the_limit=bool(passes)):
            return scene
    raise AssertionError("count() has no end")


def _drawn(base: Scene, seed: int, attempt: int) -> Scene | None:
    """Distinct points, on both sides of a hidden line."""
    draws = randomness.uniform(seed, 2 * POINTS + 6, stream=100 + attempt)
    numbers = np.floor(draws * (2 * REACH + 1)) - REACH
    X, hidden, start = numbers[:-6].reshape(POINTS, 2), numbers[-6:-3], numbers[-3:]
    z = X @ hidden[:2] + hidden[2] * base.bias
    if not (z.all() and z.min() < 0 < z.max() and len({*map(tuple, X.tolist())}) == POINTS):
        return None
    *w, b = (np.trunc(start / 2) + 0.0).tolist()
    table = Dataset(X, (z > 0).astype(float), ("x₁", "x₂"), CLASSES)
    scene = base.having(own=table, w=tuple(w), b=(b * base.bias + 0.0,))
    if base.layer:  # The point that is furthest on its side starts a third class.
        y = np.where(np.arange(POINTS) == np.argmax(z * np.sign(np.median(z) or 1)), 2, table.y)
        if len({*y.tolist()}) < 3:
            return None
        scene = scene.having(own=Dataset(X, y, table.feature_names, ("A", "B", "C")), w=(), b=())
    if base.hidden:
        halves = (
            np.floor(5 * randomness.uniform(seed, weights_in(scene), stream=1000 + attempt)) - 2
        )
        scene = scene.having(network=tuple((np.where(halves, halves, 1) / 2).tolist()))
    return consistent(scene)[0]


def _is_short(scene: Scene, *, to_the_limit: bool) -> bool:
    run = RULES[scene.rule].run(scene, problem_of(scene), start_of(scene))
    run.advance(POINTS * MOST_PASSES)
    ended = run.outcome == "converged" or (to_the_limit and run.outcome == "limit")
    brief = ended and run.length <= POINTS * MOST_PASSES
    return brief and FEWEST_UPDATES <= run.updates_at(run.length) <= MOST_UPDATES
