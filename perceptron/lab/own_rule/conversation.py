"""The lab's side of a run in the sandbox: what to ask next, and when to give up."""

import json
from collections.abc import Generator
from time import perf_counter
from typing import Any, NamedTuple, TypeVar

import numpy as np

from perceptron.lab.own_rule import intake, limits
from perceptron.lab.own_rule.recordings import Failure, Recording, settings_of
from perceptron.lab.state.derived import problem_of
from perceptron.lab.state.scene import Scene


class Question(NamedTuple):
    """For `recorder.handle`. The page goes on to ask for further slices for a moment."""

    request: str
    payload: bytes | None
    steps: int
    """How many have been recorded so far."""


class Answer(NamedTuple):
    replies: list[Any]
    numbers: bytes
    lost: str
    """Why the sandbox was ended after these, if it was: "stopped", or a key of `LOSSES`."""


T = TypeVar("T")
Conversation = Generator[Question, Answer, T]

STOPPED = "You stopped it."
LOSSES = {
    "silent": f"The code was ended, since it gave no answer for {limits.SILENT_SECONDS} seconds.",
    "died": "The Python that ran the code has crashed. It may have run out of memory.",
    "absent": "The Python that runs the code could not start. Check the connection, and try again.",
    "nonsense": "The code interfered with its recording, so the rest was thrown away.",
}


def record(scene: Scene, most_steps: int = limits.MOST_STEPS) -> Conversation[Recording]:
    """Have the scene's code run. Whatever happens, the steps so far are kept."""
    run, source = Recording(scene), scene.value("source")
    task = {"source": source, "width": len(scene.w), "settings": settings_of(scene)}
    numbers = np.append(np.column_stack(problem_of(scene).examples), run.theta_at(0))
    question = Question(json.dumps(task | {"most_steps": most_steps}), numbers.tobytes(), 0)
    run.outcome, began = "cut", 0.0
    while not (run.is_complete or run.failure or run.why_cut):
        replies, payload, lost = yield question
        began = began or perf_counter()  # The sandbox may have had to start first.
        try:
            if replies or not lost:
                intake.take(run, scene, most_steps, replies, payload)
        except intake.NonsenseError:
            lost = "nonsense"
        if lost in LOSSES and (lost == "nonsense" or not run.failure):
            run.failure = Failure(LOSSES[lost])
        elif not run.is_complete and not run.failure:
            run.why_cut = STOPPED if lost else _limit(run, scene, most_steps, began)
        question = Question("", None, run.length)
    return run


def _limit(run: Recording, scene: Scene, most_steps: int, began: float) -> str:
    if run.length == most_steps:
        return f"That is the limit of {most_steps:,} steps."
    if run.updates_at(run.length) == (most := intake.most_updates(scene)):
        return f"That is the limit of {most:,} updates, for this many weights."
    if perf_counter() - began > limits.RUN_SECONDS:
        return f"It had run for the limit of {limits.RUN_SECONDS} seconds."
    return ""
