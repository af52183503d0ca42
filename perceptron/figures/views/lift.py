"""The bias as one more weight: the data on the sheet x₀ = 1, cut by a plane through the origin.

A place here is (x₁, x₂, x₀), so that x₀ is up and a neuron's row (w₁, w₂, b) is the normal.
"""

import math
from functools import lru_cache

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.data.problem import Problem
from perceptron.core.geometry import cut, length, nearest_on_segment, overlap
from perceptron.core.hyperplane import fires
from perceptron.core.text.numerals import vector
from perceptron.figures.axes2d.plot import Axis, feature_axis
from perceptron.figures.axes2d.shading import TINT, side_colour
from perceptron.figures.axes3d import scatter
from perceptron.figures.axes3d.camera import Camera, Orbit
from perceptron.figures.axes3d.cuboid import UP, Cuboid, Section
from perceptron.figures.axes3d.normal import Normal, offer_slide
from perceptron.figures.axes3d.walls import Axes, Cage
from perceptron.figures.drawing import marks
from perceptron.figures.drawing.grips import Change, Grip
from perceptron.figures.drawing.pen import DASHED, DOTTED, Pen
from perceptron.figures.subject import Needs, Subject, UnsuitedError

ORBIT = -48.0, 20.0
WIDE = 3
"""Data that spans more than this dwarfs the sheet's height of 1."""
ORIGIN = np.zeros(3)


def draw(pen: Pen, subject: Subject) -> str:
    problem = subject.problem
    if problem.width != 2:
        raise UnsuitedError(
            "The lift needs exactly two features, since the constant 1 takes the third axis, and"
            f" the neuron has {problem.width}.",
            Needs(2, "and"),
        )
    return _Lift(pen, subject).draw()


@lru_cache(maxsize=2)
def box_of(problem: Problem) -> Cuboid:
    """It holds the data, the origin, and some of the plane above the sheet and below the origin."""
    low, high = np.minimum(problem.bounds[0], 0), np.maximum(problem.bounds[1], 0)
    reach = max(float((high - low).max()) / 2, 0.5)
    centre, half = (low + high) / 2, np.maximum((high - low) / 2, 0.35 * reach)
    half += max(0.1 * reach, 0.55)
    beyond = 0.1 * float(half.max()) + 0.3
    return Cuboid(np.append(centre - half, -beyond), np.append(centre + half, 1 + beyond))


@lru_cache(maxsize=2)
def orbit_for(problem: Problem, tall: bool = False) -> Orbit:
    """Wide data is seen from higher up, and long data aslant, so that it isn't flattened.

    A `tall` figure, such as a phone's, has room to look down more steeply.
    """
    low, high = problem.bounds
    if len(problem.y) < 2 or (high - low).max() <= WIDE:
        return ORBIT
    X = problem.X[marks.sample(len(problem.y))]
    X = (X - X.mean(axis=0)) / (high - low).max()
    (least, most), directions = np.linalg.eigh(X.T @ X)
    bearing = math.degrees(math.atan2(directions[1, 1], directions[0, 1]))
    side_on = most > 4 * least and abs((bearing - ORBIT[0]) % 180 - 90) < 30
    if tall:
        return -122.0 if side_on else ORBIT[0], 50.0
    return -112.0 if side_on else ORBIT[0], 40.0


@lru_cache(maxsize=2)
def axes_of(problem: Problem) -> Axes:
    """The sheet's edges run through the middle of the picture, so they get few numbers."""
    quarter = float(box_of(problem).half[:2].max()) / 2.05
    first, second = (feature_axis(problem, index) for index in range(2))
    first, second = (axis._replace(least_step=quarter * axis.spread) for axis in (first, second))
    return first, second, Axis("x₀")


def on_sheet(X: Floats) -> Floats:
    """Points (..., 2) with their constant 1."""
    return np.concatenate([X, np.ones((*X.shape[:-1], 1))], axis=-1)


class _Lift:
    def __init__(self, pen: Pen, subject: Subject) -> None:
        self.pen, self.subject = pen, subject
        self.problem, self.look = subject.problem, subject.look
        self.theta = subject.theta[self.look.neuron]
        self.box = box_of(self.problem)
        orbit = orbit_for(self.problem, pen.height > 0.9 * pen.width)
        self.camera = Camera(pen, self.box, self.look, orbit, snug=True)
        self.plane = Section.of(self.box, self.theta, 0)
        self.sheet = on_sheet(self.box.corners[[0, 4, 6, 2], :2])
        self.line = self.line_of(self.plane)
        self.before = subject.before
        self.cramped = pen.width < 600 and self.before is not None
        """Whether an update's arrows need the room that lesser labels would take."""
        self.shown = marks.sample(len(self.problem.y))
        self.colour = subject.colour("ink")

    def draw(self) -> str:
        pen, subject, camera, problem = self.pen, self.subject, self.camera, self.problem
        pen.caption(self.notes())
        cage = Cage(pen, camera, axes_of(problem))
        cage.draw_far_edges()
        sheet, corners = camera.pixels(self.sheet), camera.pixels(self.plane.corners)
        self.draw_surfaces(cage, sheet, corners)
        if abs(camera.elevation) > 3:  # Edge-on, no point can be read against the ticks.
            cage.label_level(1)
        ghost, line = self.draw_ghost(), camera.pixels(self.line)
        pen.line(line, self.colour, 4)
        scatter.draw_crowd(
            pen, subject, camera, self.plane, on_sheet(problem.X[self.shown]), self.shown
        )
        self.draw_focus()
        if pen.room.holds(*camera.pixels(ORIGIN)):
            self.draw_origin()
        corner = np.array([1, 0] if pen.width > 600 else [0.4, -1])
        scatter.label_corner(pen, camera, sheet, corner, "the sheet x₀ = 1", "b", optional=False)
        away = camera.middle - camera.pixels(ORIGIN)  # The origin has labels enough.
        end = away if abs(away[0]) > 80 else np.array([-1, -1])
        name = subject.boundary_name
        if not self.cramped:
            scatter.label_corner(pen, camera, line, end, name, self.colour, optional=False)
        if pen.width > 600:
            name = "b·x₀ + w₁x₁ + w₂x₂ = 0"
            scatter.label_corner(pen, camera, corners, np.array([0.3, -1]), name, "quiet")
        scatter.label_corner(pen, camera, ghost, np.array([1, 1]), "before", "quiet")
        camera.offer_grips(pen, lambda: camera.level_with(self.plane.normal))
        cage.write_numbers()
        scatter.draw_legend(pen, subject)
        return self.words()

    def line_of(self, plane: Section) -> Floats:
        """The ends of a plane's cut with the sheet: none, if it misses."""
        return cut(self.sheet, plane.normal, 0)[1][:2]

    def draw_surfaces(self, cage: Cage, sheet: Floats, corners: Floats) -> None:
        """The plane and the sheet. Opaque fills, darker where they overlap, look see-through."""
        pen, camera, plane = self.pen, self.camera, self.plane
        pen.fill(corners, "quiet:15", smooth=False)
        if pen.draft:
            for positive, side in self.sides():
                pen.fill(camera.pixels(side), self.side_colour(positive, TINT), smooth=False)
            return
        pen.outline(corners, "quiet", 1.5)
        above = UP if camera.toward[2] >= 0 else -UP
        near, _ = cut(plane.corners, above, -above[2])
        near = camera.pixels(near)
        for positive, side in self.sides():
            pixels = camera.pixels(side)
            pen.fill(pixels, self.side_colour(positive, TINT), smooth=False)
            if len(near) > 2 and len(side):
                pen.fill(overlap(near, pixels), self.side_colour(positive, 2 * TINT), smooth=False)
        cage.rule_level(1, "quiet:35")
        pen.outline(sheet, "b", 1.5)
        pen.outline(corners, "quiet", 1.5, (4.0, 4.0))
        pen.outline(near, "quiet", 1.5)

    def sides(self) -> list[tuple[bool, Floats]]:
        """The parts of the sheet, and whether the neuron fires on each."""
        if not self.subject.norm:
            return [(bool(fires(np.array(self.subject.b), self.subject.model.tie)), self.sheet)]
        return [(sign > 0, cut(self.sheet, sign * self.plane.normal, 0)[0]) for sign in (1, -1)]

    def side_colour(self, positive: bool, tint: int) -> str:
        if self.problem.kind != "layer":
            return side_colour(positive, tint)
        return f"{self.colour}:{tint}" if positive else f"quiet:{tint // 2}"

    def draw_ghost(self) -> Floats:
        """The line before the training step. Returns its ends' pixels."""
        if self.before is None:
            return np.empty((0, 2))
        ends = self.camera.pixels(self.line_of(Section.of(self.box, self.before, 0)))
        self.pen.line(ends, "quiet", 2.5, DASHED)
        return ends

    def draw_focus(self) -> None:
        """The chosen point as the vector (1, x₁, x₂)."""
        pen, focus = self.pen, self.subject.focus
        pixel = (
            scatter.draw_focus(pen, self.subject, self.camera, on_sheet(focus.x)) if focus else None
        )
        if focus and pixel is not None:
            origin = self.camera.pixels(ORIGIN)
            if not self.cramped:
                pen.arrow(origin, pixel, "focus", 2)
            if self.subject.chosen:
                pen.tag(vector([1, *focus.x], 3), pixel, pixel - origin, "focus", gap=22)

    def draw_origin(self) -> None:
        """The x₀ axis from the origin up to the sheet, and the normal."""
        pen, camera = self.pen, self.camera
        origin, one = camera.pixels(np.array([ORIGIN, UP]))
        if not pen.draft:
            pen.line([origin, one], "b", 2, DOTTED)
            pen.markers([one], "o", 2.5, "b")
        normal = Normal(pen, camera, self.plane, ORIGIN, self.theta, self.before)
        if self.theta.any():
            self.draw_parts(normal)
            normal.draw(self.subject, "(b, w₁, w₂)", self.draw_riser(origin))
        normal.draw_update(self.subject, "(1, x)", "old (b, w)")

        def drag(start: Floats, now: Floats) -> Change:
            theta = normal.turned_by(now - start)
            return {"weights": (theta[:2], theta[2] if self.look.bias else 0.0)}

        pen.handle(Grip("the arrow's tip", normal.tip_pixel, drag), "w", radius=13)
        pen.markers([origin], "o", 5, "ink", "paper", 1)
        if pen.draft or self.cramped:
            return
        name = "the neuron's origin" if self.problem.scaler.shift.any() else "origin"
        under = Section.of(self.box, UP, -1).hides(ORIGIN[None], camera.toward)[0]
        name = f"{name}, under the sheet" if under and pen.width > 600 else name
        pen.tag(name, origin, origin - normal.tip_pixel, size=12 if pen.small else 14, gap=13)

    def draw_parts(self, normal: Normal) -> None:
        """The normal is w, which is level, and then b, which is upright."""
        if self.pen.draft:
            return
        tail, tip = normal.tail_pixel, normal.tip_pixel
        knee = self.camera.pixels(normal.drawn * (1, 1, 0))
        shortest = max(30, 0.09 * self.pen.height)  # Smaller parts would only crowd the origin.
        if self.before is None and min(length(knee - tail), length(tip - knee)) > shortest:
            for name, start, end, away in (("w", tail, knee, tip), ("b", knee, tip, tail)):
                self.pen.line([start, end], name, 2, (4.0, 4.0))
                self.pen.tag(name, (start + end) / 2, knee - away, name, gap=4)

    def draw_riser(self, origin: Floats) -> Floats:
        """A line in the plane from the origin to the cut. Returns its direction."""
        pen, subject, camera = self.pen, self.subject, self.camera
        if not len(self.line):
            side = camera.abreast(self.plane.normal)
            pen.line([origin, origin + 50 * camera.reach(side) / camera.scale], "ink", 1.5)
            return side
        top = nearest_on_segment(ORIGIN, *self.line)
        pixel = camera.pixels(top)
        pen.line([origin, pixel], "ink", 1.5)
        if self.look.bias:
            if camera.scale < 90:  # The riser is short, so its top is too near the arrow's tip.
                near, far = sorted(camera.pixels(self.line), key=lambda end: length(end - origin))
                pixel = far + 0.08 * (near - far)
            offer_slide(
                pen, subject, camera, "the line", pixel, np.append(subject.w / subject.norm, 0)
            )
        return top / length(top)

    def notes(self) -> list[str]:
        subject = self.subject
        notes = marks.data_notes(subject) + marks.sample_note(subject, self.shown)
        if self.box.radius > 40:
            notes.append("Beside features this large the 1 is too small to see: standardise them.")
        if len(self.line):
            notes.append("The boundary is where the plane cuts the sheet.")
        elif subject.norm:
            notes.append("The plane meets the sheet outside this box.")
        elif subject.b:
            notes.append("The plane is level, so it never meets the sheet.")
        return notes

    def words(self) -> str:
        words = f"The sheet x₀ = 1 in three dimensions. {marks.tally(self.subject)}"
        if self.theta.any():
            normal = vector(self.theta[[2, 0, 1]])
            words += f" The plane through the origin has the normal (b, w₁, w₂) = {normal}."
        return words
