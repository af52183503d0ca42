"""The scene that a part opens with, and the scene that a student has made of it."""

from functools import lru_cache
from urllib.parse import unquote

from perceptron.core.training.run import Run
from perceptron.figures.subject import Subject
from perceptron.lab.exercises.exercise import Part
from perceptron.lab.lessons.goals import OF_A_POINT
from perceptron.lab.sharing.links import read_link
from perceptron.lab.state.consistency import consistent
from perceptron.lab.state.scene import SETTINGS, Scene, with_effect
from perceptron.lab.state.setting_types import LIMIT, RESTART, REWIND, InputError, quoted
from perceptron.lab.state.timeline import Timeline

MOST_STEPS = 200_000
"""How far a run is followed to judge a part. A count, so that every device gives the same marks."""

ANSWERING = (*with_effect(LIMIT, REWIND, RESTART), "step", "neuron")
"""The settings that a goal's answer holds. The rest only change how it looks."""

timeline = Timeline()
"""It keeps the last run, so that a student who steps through one is judged quickly."""


@lru_cache(maxsize=64)
def opening_of(link: str) -> Scene:
    return read_link(link)[0]


def changes_in(scene: Scene, part: Part) -> str:
    """A goal's answer: what the student has changed, written as in a link."""
    opening = opening_of(part.scene)
    changed = [name for name in _answering(part) if scene.value(name) != opening.value(name)]
    return "&".join(f"{name}={SETTINGS[name].kind.write(scene.value(name))}" for name in changed)


def scene_of(part: Part, answer: str) -> Scene:
    """The scene that a goal's answer stands for."""
    values = {}
    for name, _, text in (field.partition("=") for field in answer.split("&") if field):
        if name not in SETTINGS:
            raise InputError(f"{quoted(name)} is not a setting")
        kind, default, _effect = SETTINGS[name]
        values[name] = () if text == "" and default == () else kind.read(unquote(text))
    opening = opening_of(part.scene)
    return consistent(opening.having(**values))[0] if values else opening


@lru_cache(maxsize=2)
def subject_of(scene: Scene) -> Subject:
    """What the scene shows once its run has caught up with its step."""
    scene = scene.having(pins=(), chart="", panel="", pocket=False)
    if scene.step and (run := timeline.run_of(scene)):
        follow(run, scene.step)
    return timeline.subject_of(scene)


def follow(run: Run, step: int) -> None:
    """Work a run out as far as a step, or to its end."""
    run.advance(min(step, MOST_STEPS) + 1)  # Only the next step shows whether this is the last.
    if min(step, run.length) > MOST_STEPS:
        raise InputError(f"the run is longer than the limit of {MOST_STEPS:,} steps")


def _answering(part: Part) -> list[str]:
    """Any setting that the goal names counts too, and so may the choice of a point."""
    named = [condition.name for condition in part.goal if condition.name in SETTINGS]
    if part.point is None and any(condition.name in OF_A_POINT for condition in part.goal):
        named += ["probe", "selected"]
    return list(dict.fromkeys((*ANSWERING, *named)))
