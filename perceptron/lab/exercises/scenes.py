"""The scene that a part opens with, and the scene that a student has made of it."""

from functools import lru_cache
from urllib.parse import unquote

from perceptron.core.training.run import Run
from perceptron.figures.subject import Subject
from perceptron.lab.exercises import time_slices
from perceptron.lab.exercises.exercise import Part
from perceptron.lab.lessons.goals import OF_A_POINT
from perceptron.lab.rules import RULES
from perceptron.lab.sharing.links import read_link
from perceptron.lab.state.consistency import consistent
from perceptron.lab.state.derived import problem_of, weights_in
from perceptron.lab.state.scene import SETTINGS, Scene, with_effect
from perceptron.lab.state.setting_types import LIMIT, RESTART, REWIND, InputError, quoted
from perceptron.lab.state.timeline import Timeline, work_of

MOST_STEPS = 200_000
"""How far a run is followed to judge a part. A count, so that every device gives the same marks."""
MOST_WORK = 2 * 10**9
"""Nor further than this many uses of a weight on a point."""
MOST_RUNS = 2

ANSWERING = (*with_effect(LIMIT, REWIND, RESTART), "step", "neuron")
"""The settings that a goal's answer holds. The rest only change how it looks."""

_runs: dict[object, Run] = {}
"""A cache of the run on show and the one that is being judged, by all that each depends on."""


class TooLongError(InputError):
    """A run is past the limits, so the lab can't say whether an answer is right."""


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
    timeline = Timeline()
    if scene.step and len(problem_of(scene).training):
        timeline.keep(work_of(scene), followed(scene, scene.step))
    return timeline.subject_of(scene)


def followed(scene: Scene, step: int) -> Run:
    """The scene's run, worked out as far as a step or to its end."""
    most, end = _most_steps(scene)
    too_long = TooLongError(f"the run is longer than its limit of {most:,} steps")
    if min(step, end) > most and RULES[scene.rule].makes_every_pass:
        raise too_long
    time_slices.check()
    run = _runs.get(work_of(scene)) or Timeline().run_to_show(scene, unrun=True)
    remember(work_of(scene), run)
    time_slices.advance(run, min(step, most) + 1)  # Only the next shows whether this is the last.
    if min(step, run.length) > most:
        raise too_long
    return run


def remember(work: object, run: Run | None) -> None:
    """Keep a run, unless the one that is kept has got further."""
    if run is not None:
        kept = _runs.pop(work, run)
        _runs[work] = kept if kept.length > run.length else run
        if len(_runs) > MOST_RUNS:
            del _runs[next(iter(_runs))]


def _most_steps(scene: Scene) -> tuple[int, int]:
    """How far the run may be followed, and how far its passes could take it."""
    points, weights = len(problem_of(scene).training), weights_in(scene)
    steps = RULES[scene.rule].steps_in_a_pass(scene, points)
    return min(MOST_STEPS, MOST_WORK * steps // max(points * weights, 1)), steps * scene.passes


def _answering(part: Part) -> list[str]:
    """The settings in a goal's answer: the usual ones, any that it names, and a chosen point."""
    named = [condition.name for condition in part.goal if condition.name in SETTINGS]
    if part.point is None and any(condition.name in OF_A_POINT for condition in part.goal):
        named += ["probe", "selected"]
    return list(dict.fromkeys((*ANSWERING, *named)))
