"""A plane's normal in three dimensions: the arrow, its right angle, and what dragging does."""

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.geometry import length
from perceptron.core.text.numerals import rounded
from perceptron.figures.axes2d.boundary import Boundary
from perceptron.figures.axes2d.measures import draw_update
from perceptron.figures.axes2d.plot import Plot
from perceptron.figures.axes3d.camera import Camera
from perceptron.figures.axes3d.cuboid import Section
from perceptron.figures.axes3d.scatter import crowded
from perceptron.figures.drawing.grips import Change, Grip
from perceptron.figures.drawing.marks import draw_vector, share_in_view
from perceptron.figures.drawing.pen import DOTTED, Pen
from perceptron.figures.subject import Subject

DIMMED = 70
"""The strength, in percent, of an arrow behind its plane."""
SHORT = 24
"""An arrow of fewer pixels is continued by a dotted line."""


class Normal:
    """The vector `w` standing on a plane at `tail`, and what it was before a training step."""

    def __init__(
        self, pen: Pen, camera: Camera, plane: Section, tail: Floats, w: Floats, old: Floats | None
    ) -> None:
        self.pen, self.camera, self.plane = pen, camera, plane
        self.tail, self.w, self.old = tail, w, old
        self.tail_pixel = camera.pixels(tail)
        self.share = min(map(self._share, [w] if old is None else [w, old]))
        """The share of its true length at which the arrow is drawn."""
        self.drawn = self.share * w
        self.tip_pixel = camera.pixels(tail + self.drawn)

    def draw(self, subject: Subject, name: str, side: Floats, colour: str = "w") -> None:
        """The arrow, and its right angle with `side`: a unit vector in the plane."""
        pen, tail, named = self.pen, self.tail_pixel, self.tip_pixel
        unit, heading = self.camera.reach(np.array([self.plane.normal, side])) / self.camera.scale
        if self.share == 1 and length(self.w) * self.camera.scale < SHORT:
            named, name = tail + 2 * SHORT * unit, f"{name} is short"
            pen.line([self.tip_pixel, named], colour, 2.5, DOTTED)
        size = 18 if pen.small else 22
        if crowded(subject) and not pen.draft:  # Clear a way through the points.
            pen.line([tail, self.tip_pixel], "paper", 9)
            pen.markers([self.tip_pixel], "o", 15, "paper/70")
        pen.right_angle(tail, size * unit, size * heading)
        self._draw_shaft(colour)
        pen.avoid(tail, 12)
        pen.avoid(self.tip_pixel, 11)
        size = 14 if pen.small or (len(name) > 8 and pen.width < 600) else 18
        whole = name
        if pen.small and self.old is not None:  # The break in the arrow says that it is shortened.
            size = 12
        elif self.share < 1:
            whole, size = f"{name} (shortened)", 14 if pen.width < 600 else size
        pen.tag(whole, named, unit, colour, size, gap=14, brief=name)

    def draw_update(self, subject: Subject, x: str, was: str) -> None:
        """The old vector and the step, tip to tail. `x` names an example, `was` the old vector."""
        if self.old is None:
            return
        # On these axes a unit is a pixel, and the tail is the origin.
        (left, top), (x0, y0) = self.pen.room.centre, self.tail_pixel.tolist()
        screen = Plot(self.pen.room, left - x0, y0 - top, 1, 1)
        vectors = np.array([self.w, self.old, subject.after[:3]])
        now, old, new = self.camera.reach(self.share * vectors) * (1, -1)
        line = Boundary(screen, now, 0, np.empty((0, 2)), np.zeros(2))
        draw_update(self.pen, line, old, new, 1, subject.step_name(x), was)

    def turned_by(self, pixels: Floats) -> Floats:
        """The vector whose tip is so many pixels away, and as near to the eye as before."""
        share = self.share or 1
        moved = self.w + self.camera.lifted(pixels) / share
        return np.array([rounded(value, 0.5 / self.camera.scale / share) for value in moved])

    def _share(self, vector: Floats) -> float:
        longest = 0.65 * self.camera.box.radius
        share = longest / length(vector) if length(vector) > longest else 1.0
        reach = self.camera.reach(share * vector)
        room = self.pen.room.inset(24)
        above_caption = room._replace(bottom=room.bottom - 14)
        return share * share_in_view(above_caption, self.tail_pixel, reach)

    def _draw_shaft(self, colour: str) -> None:
        """Draw the arrow, faded for as far as it runs behind the plane."""
        facing, covered = float(self.plane.normal @ self.camera.toward), 0.0
        if facing < -1e-4:
            on_plane = self.drawn - length(self.drawn) / facing * self.camera.toward
            covered = self.plane.box.share_inside(self.tail, on_plane)
        tail, tip, shortened = self.tail_pixel, self.tip_pixel, self.share < 1
        draw_vector(
            self.pen,
            tail,
            tip,
            f"{colour}:{DIMMED}" if covered == 1 else colour,
            shortened=shortened,
        )
        if 0 < covered < 1 and not shortened:
            self.pen.line([tail, tail + min(covered, 0.8) * (tip - tail)], f"{colour}:{DIMMED}", 4)


def offer_slide(
    pen: Pen, subject: Subject, camera: Camera, name: str, at: Floats, way: Floats
) -> None:
    """A knob at a pixel. It moves the boundary along the unit vector `way` by changing b alone."""
    seen = camera.reach(way) / camera.scale
    if length(seen) < 0.25:  # Nearly end-on: up the screen stands for it, at a steady pace.
        seen = np.array([0.0, -1.0])
    per_pixel = subject.norm / camera.scale

    def drag(start: Floats, now: Floats) -> Change:
        moved = float((now - start) @ seen) / float(seen @ seen)
        return {"weights": (subject.w, rounded(subject.b - moved * per_pixel, per_pixel))}

    pen.handle(Grip(name, at, drag), "b", radius=10)
    if pen.live:
        pen.markers([at], "o", 5, "b", "paper", 1.5)
