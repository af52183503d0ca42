"""What a part keeps from the student: whatever would change its problem or give its answer away.

An assessed part shows only what is listed here. So a view, a setting or a readout that is added
to the lab stays hidden there until someone has found it safe.
"""

from perceptron.lab.exercises.exercise import Part
from perceptron.lab.markup import Readouts
from perceptron.lab.rules import RULES
from perceptron.lab.state.derived import problem_of
from perceptron.lab.state.scene import PARTS, SETTINGS, Scene, with_effect
from perceptron.lab.state.setting_types import LOOK

ALWAYS = ("data", "setup", "tools", "lessons", "share")
"""Parts of the page that are hidden in practice too."""

SAFE_PARTS = {"equation", "weights", "bias", "scale", "point"}
SAFE_VIEWS = ("plane", "space", "lift", "sheet")
SAFE_LOOKS = {
    *("view", "morph", "fold", "equation", "outputs"),
    *("stride", "speed", "code", "turn", "tool", "panel", "bare", "hide"),
}
"""Of the settings that only change how a scene looks."""
SAFE_CONTENTS = {
    *("equation-line", "symbols", "decision", "more-weights", "point-numbers", "figure-words"),
    *("data-name", "about", "view-about", "hint", "unsuited-why", "message-text", "working-on"),
    *("rule-options", "rule-about", "source", "hand-in-about"),
    *(f"homework-{name}" for name in ("head", "text", "answer", "feedback", "help", "foot")),
    *SETTINGS,  # Their menus.
}
"""The ids of the elements that Python may fill."""

OF_TRAINING = {"converged", "updates", "start_mistakes"}
"""Measures that need the rule to run."""
MOST_BY_HAND = 3
"""Nobody is expected to place more weights than this without training."""

_KEPT_BACK = {n: SETTINGS[n].default for n in with_effect(LOOK) if n not in SAFE_LOOKS} | {
    "measure": False,
    "judged": False,
    "pins": (),
}


def as_set(scene: Scene, part: Part, *, assessed: bool) -> Scene:
    """A part's scene as the student sees it."""
    hidden, is_worked_out = {*scene.hide, *ALWAYS}, part.kind in ("number", "trace")
    if is_worked_out:
        hidden |= {"rule", "weights", "bias", "scale"}
    scene = scene.having(turn=part.kind == "trace")
    if scene.turn:  # The student's own steps take the place of the run.
        hidden.add("learn")
        scene = scene.having(step=0, panel="", chart="", pins=(), selected=-1, probe=())
    if assessed:
        training = {"learn", "rule"} if _needs_training(scene, part) else set()
        hidden |= {*PARTS} - SAFE_PARTS - training
        scene = kept_back(scene).having(panel="", sided=part.kind in ("goal", "sentence"))
    if assessed and is_worked_out:
        hidden.add("point")
        scene = scene.having(view="plane")
    if assessed and part.kind == "number" and part.quantity == "updates":
        scene = scene.having(step=0)
    hide = tuple(name for name in PARTS if name in hidden)
    return scene.having(hide=hide, bare=False, title="", instructions="", tool="move")


def kept_back(scene: Scene) -> Scene:
    """The scene less all that an assessed part may not show. It is the same one if it had none."""
    wanted = _KEPT_BACK | {"view": scene.view if scene.view in SAFE_VIEWS else "plane"}
    changes = {name: value for name, value in wanted.items() if scene.value(name) != value}
    return scene.having(**changes) if changes else scene


def may_offer(setting: str, scene: Scene) -> bool:
    """Whether a control for this setting would be allowed to act."""
    return scene.judged or setting not in _KEPT_BACK


def blank(out: Readouts) -> None:
    """Empty every element that an assessed part may not fill."""
    for key in out.entries:
        kind, _, name = key.partition(":")
        if kind == "content" and name not in SAFE_CONTENTS:
            out.entries[key] = ()


def _needs_training(scene: Scene, part: Part) -> bool:
    if part.kind != "goal":
        return False
    if not OF_TRAINING.isdisjoint(name for name, *_ in part.goal):
        return True
    if scene.hidden:  # A network of steps has no slope to follow, so it is set by hand.
        return bool(scene.value("activation") != "step")
    is_placed = RULES[scene.rule].has_weights and not scene.layer
    return not (is_placed and problem_of(scene).width <= MOST_BY_HAND)
