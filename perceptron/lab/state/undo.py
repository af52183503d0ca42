"""The scene now, and the scenes that undo and redo lead to."""

from collections import deque
from typing import NamedTuple

from perceptron.lab.state.scene import Scene, with_effect
from perceptron.lab.state.setting_types import LOOK

MOST_STEPS = 200


class Move(NamedTuple):
    """A step, pointing the way that undo or redo will take it."""

    origin: Scene
    target: Scene


class UndoHistory:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.past: deque[Move] = deque(maxlen=MOST_STEPS)
        self.future: deque[Move] = deque(maxlen=MOST_STEPS)
        self._gesture: object = None

    def record(self, scene: Scene, gesture: object = None) -> None:
        """Go to a scene by a step that can be undone. One gesture, such as a drag, is one step."""
        if scene == self.scene:
            return
        if gesture is None or gesture != self._gesture:
            self.past.append(Move(scene, self.scene))
        self.future.clear()
        self.scene, self._gesture = scene, gesture

    def undo(self) -> None:
        self._move(self.past, self.future)

    def redo(self) -> None:
        self._move(self.future, self.past)

    def _move(self, source: deque[Move], sink: deque[Move]) -> None:
        """A view, a title or the like stays as it is now, unless the step itself changed it."""
        if not source:
            return
        now, (origin, target) = self.scene, source.pop()
        untouched = (n for n in with_effect(LOOK) if origin.value(n) == target.value(n))
        self.scene = target.having(**{name: now.value(name) for name in untouched})
        self._gesture = None
        sink.append(Move(self.scene, now))
