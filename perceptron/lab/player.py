"""Moving along a training run, in slices short enough that Pause always answers."""

import math
from dataclasses import dataclass
from time import perf_counter

from perceptron.core.training.run import Run
from perceptron.lab import glide
from perceptron.lab.state.scene import Scene
from perceptron.lab.state.timeline import SLICE, Timeline


@dataclass
class Player:
    playing: bool = False
    owed: float = 0.0
    """Strides asked for and not yet taken. Infinite: run to the end."""

    def stop(self) -> None:
        self.playing, self.owed = False, 0.0

    @property
    def running(self) -> bool:
        return self.playing or self.owed >= 1

    def glide_seconds(self, speed: float) -> float:
        """How long the picture may take to follow the next stride."""
        if self.playing:
            return glide.seconds_at(speed)
        return glide.LONGEST if 1 <= self.owed < math.inf else 0.0

    def work(self, scene: Scene, timeline: Timeline, elapsed: float) -> Scene:
        """Do one slice of training, `elapsed` seconds after the last, and return the scene."""
        run = timeline.run_of(scene) if scene.step or self.running else None
        if run is None:
            self.stop()
            return scene
        if self.playing:  # Strides that there was no time for are let go.
            self.owed = min(self.owed, 1) + scene.speed * min(elapsed, 0.1)
        step = scene.step
        if step > run.length:
            run.advance(step, 8 * SLICE)
        elif self.owed == math.inf:
            run.advance(None, 3 * SLICE)
            step = run.length
        elif self.owed >= 1:
            step = self._forward(run, step, scene.stride)
        if run.outcome and step >= run.length:
            step = run.length
            self.stop()
        return scene if step == scene.step else scene.having(step=step)

    def _forward(self, run: Run, step: int, stride: str) -> int:
        if stride == "update":
            return self._by_updates(run, step)
        size = run.pass_length if stride == "pass" else 1
        goal = (step // size + int(self.owed)) * size
        run.advance(goal, SLICE)
        reached = min(goal, run.length)
        self.owed -= reached // size - step // size
        return reached

    def _by_updates(self, run: Run, step: int) -> int:
        deadline = perf_counter() + SLICE
        while self.owed >= 1:
            if following := run.next_update(step):
                step, self.owed = following, self.owed - 1
            elif run.outcome:
                return run.length
            else:
                run.advance(run.length + 1, SLICE)
            if perf_counter() > deadline:
                break
        return step


def step_back(run: Run, step: int, stride: str) -> int:
    if stride == "update":
        return run.previous_update(step) or 0
    size = run.pass_length if stride == "pass" else 1
    return max(0, (step - 1) // size * size)
