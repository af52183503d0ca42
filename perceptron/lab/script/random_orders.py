"""The page's random orders, in a form that a script can make for itself."""

from typing import NamedTuple

from perceptron.core import randomness
from perceptron.core.training.schedule import SHUFFLE_STREAM
from perceptron.lab.state.scene import Scene

NUMBERS = '''\
def random_numbers(state):
    """The page's random numbers, from 0 up to 1 (SplitMix64). Any others would do as well."""
    while True:
        state = (state + 0x9E3779B97F4A7C15) % 2**64
        bits = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
        yield ((bits ^ bits >> 31) >> 11) / 2**53
'''
SHUFFLED = """\
def shuffled():
    order = np.argsort([next(chance) for _ in X])
    return list(zip(X[order], {targets}[order]))
"""
SHUFFLED_STEP = """\
if step % len(X) == 0:
    examples = shuffled()
x, {target} = examples[step % len(X)]\
"""


class Visits(NamedTuple):
    """Code that goes through the examples, pass after pass."""

    helpers: list[str]
    examples: str
    """An expression for one pass."""
    at_step: str
    """Statements that take the example for `step`, which counts from 0."""


def numbers(seed: int, stream: int) -> list[str]:
    """Code that defines `chance`, an iterator over a stream of `randomness.uniform`."""
    return [NUMBERS, f"chance = random_numbers({randomness.origin(seed, stream)})  # seed {seed}"]


def visits(scene: Scene, target: str = "y") -> Visits:
    """In turn, unless the scene shuffles. The targets are in the array of that letter's capital."""
    targets = target.upper()
    if scene.order != "shuffle":
        at_step = f"x, {target} = X[step % len(X)], {targets}[step % len(X)]"
        return Visits([], f"zip(X, {targets})", at_step)
    helpers = [*numbers(scene.seed, SHUFFLE_STREAM), SHUFFLED.format(targets=targets)]
    return Visits(helpers, "shuffled()", SHUFFLED_STEP.format(target=target))
