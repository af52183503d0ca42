"""What a part keeps from the student: whatever would change its problem or give its answer away."""

from perceptron.lab.exercises.exercise import Part
from perceptron.lab.lessons.goals import OF_A_POINT
from perceptron.lab.rules import RULES
from perceptron.lab.state.derived import problem_of
from perceptron.lab.state.scene import PARTS, Scene

ALWAYS = ("data", "setup", "tools", "lessons", "share")
ASSESSED = ("views", "facts", "trace", "theory", "show")
REACHED_BY_HAND = {"mistakes", "w1", "w2", "b", "ratio", "heading", "own_margin", *OF_A_POINT}
"""Measures that don't need the rule to run."""
MOST_BY_HAND = 3
"""Nobody is expected to place more weights than this without training."""


def as_set(scene: Scene, part: Part, *, assessed: bool) -> Scene:
    """A part's scene as the student sees it."""
    hidden = {*scene.hide, *ALWAYS}
    if part.kind in ("number", "trace"):
        hidden |= {"rule", "weights", "bias", "scale"}
    scene = scene.having(turn=part.kind == "trace")
    if scene.turn:  # The student's own steps take the place of the run.
        hidden.add("learn")
        scene = scene.having(step=0, panel="", chart="", pins=(), selected=-1, probe=())
    if assessed:
        hidden |= {*ASSESSED, *(() if _needs_training(scene, part) else ("learn",))}
        scene = scene.having(margin=False, least_squares=False, pocket=False, panel="", pins=())
        scene = scene.having(judged=False, sided=not scene.turn)
    if assessed and part.kind in ("number", "trace"):
        hidden.add("point")
        scene = scene.having(measure=False, shade=False, chart="", view="plane", beside=False)
    if assessed and part.kind == "number" and part.quantity == "updates":
        scene = scene.having(step=0)
    hide = tuple(name for name in PARTS if name in hidden)
    return scene.having(hide=hide, bare=False, title="", instructions="", tool="move")


def _needs_training(scene: Scene, part: Part) -> bool:
    if part.kind != "goal":
        return False
    is_placed = RULES[scene.rule].has_weights and not (scene.hidden or scene.layer)
    is_small = problem_of(scene).width <= MOST_BY_HAND
    return not (is_placed and is_small and {name for name, *_ in part.goal} <= REACHED_BY_HAND)
