"""Which runs a person can take a turn in, and the way to one that they can."""

from typing import NamedTuple

from perceptron.lab.by_hand.question import LARGEST_BATCH
from perceptron.lab.rules import RULES
from perceptron.lab.state.derived import problem_of, weights_in
from perceptron.lab.state.scene import Scene

MOST_TYPED = 40
"""Numbers to type for one step."""
LARGEST_NETWORK_BATCH = 4


class Obstacle(NamedTuple):
    why: str
    settings: tuple[tuple[str, object], ...] = ()
    """Those that would remove it, if the data can stay."""


def obstacle_in(scene: Scene) -> Obstacle | None:
    problem, rule = problem_of(scene), RULES[scene.rule]
    if not (points := len(problem.training)):
        return Obstacle("There are no points to learn from.")
    if (weights := weights_in(scene)) > MOST_TYPED:
        return Obstacle(
            f"A step here works with {weights:,} weights, and by hand the limit is {MOST_TYPED}."
        )
    if scene.hidden and scene.value("activation") == "step":
        return Obstacle("A network of steps has no slope to follow, so no step changes it.")
    size, most = points, LARGEST_BATCH
    if scene.hidden:
        size, most = min(points, scene.value("batch_size")), LARGEST_NETWORK_BATCH
    if rule.in_batches(scene) and size > most:
        singly = ("batch_size", 1) if scene.hidden else ("batch", False)
        return Obstacle(f"A batch of {size:,} points is too long to work by hand.", (singly,))
    return None
