"""The scene now, and the scenes that undo and redo lead to."""

from collections import deque
from dataclasses import replace

from perceptron.lab.state.scene import LOOK, SETTINGS, Scene

MOST_STEPS = 200
_LOOKS = [name for name, setting in SETTINGS.items() if setting.effect is LOOK]


class History:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.past: deque[Scene] = deque(maxlen=MOST_STEPS)
        self.future: deque[Scene] = deque(maxlen=MOST_STEPS)
        self._gesture: object = None

    def record(self, scene: Scene, gesture: object = None) -> None:
        """Go to a scene by a step that can be undone. One gesture, such as a drag, is one step."""
        if scene == self.scene:
            return
        if gesture is None or gesture != self._gesture:
            self.past.append(self.scene)
        self.future.clear()
        self.scene, self._gesture = scene, gesture

    def undo(self) -> None:
        self._move(self.past, self.future)

    def redo(self) -> None:
        self._move(self.future, self.past)

    def _move(self, source: deque[Scene], sink: deque[Scene]) -> None:
        if not source:
            return
        now, then = self.scene, source.pop()
        sink.append(now)
        if all(
            getattr(now, name) == getattr(then, name) for name in ("data", "own", "lesson", "page")
        ):
            looks = replace(then, **{name: getattr(now, name) for name in _LOOKS})
            then = then if looks == now else looks
        self.scene, self._gesture = then, None
