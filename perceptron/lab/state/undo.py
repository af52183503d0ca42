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

    def undone(self) -> Scene:
        """The scene that undo would lead to."""
        return self._after(self.past[-1])

    def _move(self, source: deque[Move], sink: deque[Move]) -> None:
        if source:
            now, self.scene, self._gesture = self.scene, self._after(source.pop()), None
            sink.append(Move(self.scene, now))

    def _after(self, move: Move) -> Scene:
        """A view, a title or the like stays as it is now, unless the step itself changed it."""
        origin, target = move
        untouched = (n for n in with_effect(LOOK) if origin.value(n) == target.value(n))
        return target.having(**{name: self.scene.value(name) for name in untouched})
