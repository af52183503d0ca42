"""The page's canvases: which picture goes on each, and what it offered when last drawn."""

from typing import Any, NamedTuple

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.figures import charts, views
from perceptron.figures.drawing.grips import Grips
from perceptron.figures.drawing.palette import THEMES
from perceptron.figures.drawing.pen import DASHED, Pen
from perceptron.figures.drawing.screen import Screen
from perceptron.figures.subject import Subject, UnsuitedError
from perceptron.lab.state.scene import Scene


class Picture(NamedTuple):
    pen: Pen
    words: str
    refusal: UnsuitedError | None = None
    """Why there is no picture, if the view doesn't suit the scene."""

    def pixel(self, x: float, y: float) -> Floats:
        """The pixel at these shares of the canvas's width and height."""
        return np.array([x * self.pen.width, y * self.pen.height])


def draw_on(canvas: str, scene: Scene, pen: Pen, subject: Subject) -> str:
    """Draw the picture that belongs on a canvas, and return it in words."""
    name = {"figure": scene.chart or scene.view, "companion": "plane"}.get(canvas, canvas)
    draw = charts.draw if name in charts.CHARTS else views.draw
    return draw(name, pen, subject)


def _is_chart(canvas: str, scene: Scene) -> bool:
    return canvas in charts.CHARTS or (canvas == "figure" and bool(scene.chart))


class Canvases:
    def __init__(self) -> None:
        self.screens: dict[str, Screen] = {}
        self.pictures: dict[str, Picture] = {}
        self.held = ("", "")
        """The canvas that the keyboard is on, and the name of the grip that it holds."""
        self.motion = False
        """Whether the user's device lets pictures move by themselves."""
        self.coarse = False
        """Whether frames run late, and so are drawn in fewer pixels."""
        self.racing = False
        """Whether Play is too fast for the eye to follow single updates."""
        self._in_motion: set[str] = set()
        self._drawn: dict[str, object] = {}
        self._unsent: set[str] = set()

    def resize(
        self, sizes: dict[str, list[int]], ratio: float, theme: str, coarseness: float = 1
    ) -> None:
        """`sizes` has the canvases on show, in device pixels."""
        old, self.screens, self.coarse = self.screens, {}, coarseness > 1
        for canvas, (columns, rows) in sizes.items():
            size = max(columns, round(120 * ratio)), max(rows, round(100 * ratio))
            shape, same = (*size, ratio, theme, coarseness), old.pop(canvas, None)
            self.screens[canvas] = same if same and same.shape == shape else Screen(*shape)

    def picture(self, canvas: str, scene: Scene, subject: Subject) -> Picture:
        """Draw one canvas, unless it is up to date."""
        screen = self.screens[canvas]
        progress = (subject.run.length, subject.run.outcome) if subject.run else None
        state = scene, subject.step, subject.pocket and subject.pocket[1], screen, self.held
        beside = subject.run, subject.comparison, subject.experiment, subject.asked
        key = *state, *beside, self.racing, _is_chart(canvas, scene) and progress
        if self._drawn.get(canvas) != key:
            self._drawn.pop(canvas, None)
            old, self.pictures[canvas] = (
                self.pictures.get(canvas),
                self._draw(canvas, screen, scene, subject),
            )
            if old:  # Its grips refer back to it, and would keep its arrays until a collection.
                old.pen.grips = Grips()
            self._drawn[canvas] = key
            self._unsent.add(canvas)
        return self.pictures[canvas]

    def frames(
        self, scene: Scene, subject: Subject, moving: Subject | None = None
    ) -> list[tuple[dict[str, Any], memoryview]]:
        """The canvases that have changed: what the page needs to paint each, and its pixels.

        Views show `moving` if there is one, but their words and grips are those of `subject`.
        """
        if moving is None:
            for canvas in self._in_motion:
                self._drawn.pop(canvas, None)
        self.pictures = {canvas: self.picture(canvas, scene, subject) for canvas in self.screens}
        self._drawn = {canvas: self._drawn[canvas] for canvas in self.screens}
        frames, self._in_motion = [], set()
        for canvas, screen in self.screens.items():
            pen = self.pictures[canvas].pen
            if moving and not _is_chart(canvas, scene):
                pen = self._draw(canvas, screen, scene, moving).pen
                pen.grips = Grips()
                self._in_motion.add(canvas)
            elif canvas not in self._unsent:
                continue
            frames.append(({"canvas": canvas} | frame_of(screen, pen), screen.rgba()))
        self._unsent.clear()
        return frames

    def _draw(self, canvas: str, screen: Screen, scene: Scene, subject: Subject) -> Picture:
        layers, pen = screen.layers, screen.pen(like_last=True)
        pen.racing = self.racing
        try:
            words = draw_on(canvas, scene, pen, subject)
        except UnsuitedError as refusal:
            return Picture(screen.pen(), str(refusal), refusal.with_traceback(None))
        if screen.stale:
            screen.layers, screen.washed = layers, None
            return self._draw(canvas, screen, scene, subject)
        if self.held[0] == canvas:
            for grip in pen.grips.in_turn(scene.selected):
                if grip.name == self.held[1]:
                    square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
                    pen.outline(grip.at + 21 * square, "ink", 2, DASHED)
        return Picture(pen, words)


def frame_of(screen: Screen, pen: Pen) -> dict[str, Any]:
    """As the type `Frame` in static/canvas.js describes it."""
    return {
        "size": (screen.columns, screen.rows),
        "ratio": screen.ratio,
        "labels": pen.labels,
        "colours": THEMES[screen.theme],
    }
