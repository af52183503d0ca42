"""Comparing a recording with a built-in rule's run, step by step."""

from functools import cache
from typing import NamedTuple

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.text.phrases import count
from perceptron.core.training.run import Run
from perceptron.lab.own_rule import slips
from perceptron.lab.own_rule.recordings import Recording, settings_of
from perceptron.lab.rules import RULES
from perceptron.lab.sharing.links import read_link
from perceptron.lab.state.consistency import consistent
from perceptron.lab.state.derived import problem_of, start_of
from perceptron.lab.state.scene import Scene

MOST_STEPS = 5000
SET_PASSES = 30
CLOSE = 1e-7
"""Weights that differ by this share of the largest so far are the same, but for rounding."""
KEPT = ("rule", "rate", "options", "against", "bias", "panel", "hide", "title", "instructions")
KEPT_OF_LESSON = ("lesson", "page", "guess")
"""What a small set takes from the scene that is being checked."""


class Finding(NamedTuple):
    """How a recording compares."""

    words: str
    agrees: bool
    step: int
    """The one to open."""


class Trial(NamedTuple):
    title: str
    scene: Scene
    finding: Finding


class Report(NamedTuple):
    """A whole check. Its first trial is on the user's own data."""

    against: tuple[object, ...]
    """See `reference_of`."""
    trials: list[Trial]

    @property
    def agrees(self) -> bool:
        return all(trial.finding.agrees for trial in self.trials)


def reference_of(scene: Scene) -> tuple[object, ...]:
    """The built-in rule to compare with, and its settings."""
    return scene.against, scene.rate, *map(scene.value, RULES[scene.against].options)


def title_of(scene: Scene) -> str:
    """That rule, as a sentence names it."""
    title = RULES[scene.against].title
    if title.endswith("descent") or title[0].isupper():
        return title
    return f"the {title.removesuffix(' rule')} rule"


def built_in_run(scene: Scene) -> Run:
    """The run to compare with: one example a step, in the order that a recording takes."""
    theirs = scene.having(rule=scene.against, batch=False, order=settings_of(scene)["order"])
    theirs = consistent(theirs)[0]
    return RULES[theirs.rule].run(theirs, problem_of(theirs), start_of(theirs))


def can_follow_order(scene: Scene) -> bool:
    controls = RULES[scene.against].controls(scene.having(batch=False))
    known = next((control.choices for control in controls if control.name == "order"), ())
    return not known or settings_of(scene)["order"] in known


def small_sets(scene: Scene) -> dict[str, Scene]:
    kept = {name: getattr(scene, name) for name in (*KEPT, *KEPT_OF_LESSON)}
    return {title: consistent(_small_set(title).having(**kept))[0] for title in slips.SETS}


@cache
def _small_set(title: str) -> Scene:
    scene = read_link(f"{slips.SETS[title]}&classes=y%20%3D%20−1,y%20%3D%201&outputs=pm")[0]
    return scene.having(passes=SET_PASSES)


def compare(mine: Recording, scene: Scene, slack: float = 0.0) -> Finding:
    """The first step that differs is marked in the recording.

    slack: how far its numbers may have been moved by being written down.
    """
    theirs, last = built_in_run(scene), min(mine.length, MOST_STEPS)
    theirs.advance(last)
    size, step = float(abs(mine.theta_at(0)).max()), 0
    while (step := _next_change(step, mine, theirs)) <= last:
        if step > theirs.length and theirs.outcome == "diverged":
            return Finding(f"The same until {title_of(scene)} diverges.", True, theirs.length)
        ours, wanted = mine.theta_at(step)[0], theirs.theta_at(min(step, theirs.length))[0]
        size = max(size, float(abs(wanted).max()))
        if abs(ours - wanted).max() > CLOSE * size + slack:
            return _difference(mine, theirs, scene, step, CLOSE * size + slack)
    if mine.failure:
        return Finding(f"It fails at step {mine.length + 1:,}.", False, mine.length)
    updates = count(mine.updates_at(last), "update")
    extent = f"all {last:,}" if mine.is_complete else f"the first {last:,}"
    return Finding(f"The same at {extent} steps, with {updates}.", True, last)


def picture_for(run: Recording, scene: Scene) -> dict[str, object]:
    """The settings that show both results, if they differ: as lines where those can be seen."""
    if not run.expected:
        return {"chart": ""} if scene.chart == "update" else {}
    (step, _, theirs), problem = run.expected, problem_of(scene)
    if not problem.width == problem.inputs == 2:
        return {"chart": "update"}
    low, high = problem.bounds
    results = np.vstack([theirs, run.theta_at(step)])
    w, b = results[:, :-1], results[:, -1]
    is_near = abs(w @ (low + high) / 2 + b) < abs(w) @ (high - low) * 0.6
    is_plain = is_near[0] and (is_near[1] or not w[1].any())
    return {"view": "plane", "chart": "", "window": ()} if is_plain else {"chart": "update"}


def _next_change(step: int, *runs: Run) -> int:
    return min(run.next_update(step) or MOST_STEPS + 1 for run in runs)


def _difference(mine: Recording, theirs: Run, scene: Scene, step: int, slack: float) -> Finding:
    event, (X, Y) = mine.event_at(step), problem_of(scene).examples
    before, wanted = event.before[0], theirs.theta_at(min(step, theirs.length))
    x, y = X[event.row], float(Y[event.row])
    z = float(x @ before[:-1] + before[-1])
    moves = event.after[0] - before, wanted[0] - before
    on_paper = float(np.ravel(theirs.event_at(step).score or 0)[0]) if step <= theirs.length else z
    one_moved = min(abs(move).max() for move in moves) <= slack
    if one_moved and not mine.is_pasted and _is_rounding(scene, before, x, y, on_paper):
        words = (
            f"The same up to step {step:,}, where a tie on paper is off by {abs(z - on_paper):.0e}"
            " in floats. That is rounding, and no slip."
        )
        return Finding(words, True, step)
    earlier = (mine.event_at(at).row for at in range(max(1, step - 50), step))
    positive = any(Y[row] > 0 for row in earlier)
    mine.expected = step, title_of(scene), wanted
    visit = slips.Visit(x, y, on_paper, float(before[-1]), *moves, positive, slack)
    return Finding(f"Step {step:,} differs. {slips.diagnosis(visit)}", False, step)


def _is_rounding(scene: Scene, weights: Floats, x: Floats, y: float, on_paper: float) -> bool:
    """Whether the lab's exact sums and plain floats disagree about a score at the threshold."""
    threshold = y * RULES[scene.against].model(scene, weights[None], None, 0).margin
    z, size = weights[:-1] @ x + weights[-1], abs(weights[:-1]) @ abs(x) + abs(weights[-1])
    return bool(abs(z - threshold) <= 1e-9 * size and not z == on_paper == threshold)
