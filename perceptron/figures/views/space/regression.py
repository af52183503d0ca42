"""Two inputs and a number to predict: the neuron's output as a surface, and how far it misses."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from perceptron.core.activations import ACTIVATIONS
from perceptron.core.arrays import Floats
from perceptron.core.data.feature_maps import with_derived
from perceptron.core.data.problem import Problem
from perceptron.core.text.numerals import num
from perceptron.figures.axes2d.plot import Axis, feature_axis
from perceptron.figures.axes3d import scatter
from perceptron.figures.axes3d.camera import Camera
from perceptron.figures.axes3d.cuboid import UP, Cuboid, Section
from perceptron.figures.axes3d.walls import Cage
from perceptron.figures.drawing import marks
from perceptron.figures.drawing.pen import Pen
from perceptron.figures.subject import Subject

ORBIT = -125.0, 20.0
WIRES, KNOTS = 11, 33
MOST_RESIDUALS = 200


class Ground(NamedTuple):
    """The box, and the target's axis, which has a scale of its own."""

    box: Cuboid
    target: Axis

    def height(self, y: Floats) -> Floats:
        """The heights of target values. One far outside the box is brought nearer, but not in."""
        reach = 3 * self.box.high[2] * self.target.spread
        return np.clip(y - self.target.shift, -reach, reach) / self.target.spread


@lru_cache(maxsize=2)
def ground_of(problem: Problem, activation: str) -> Ground:
    low, high = (bound[:2] for bound in problem.bounds)
    floor = Cuboid.around(low[[0, 1, 1]], high[[0, 1, 1]], 0.2)
    least, most = (float(problem.y.min()), float(problem.y.max())) if len(problem.y) else (0, 1)
    curve = ACTIVATIONS[activation]
    if curve.bounded:
        least, most = min(least, curve.low), max(most, curve.high)
    elif max(least, -most) < 2 * (most - least):  # Training starts from outputs near 0.
        least, most = min(least, 0), max(most, 0)
    span = Cuboid.around(np.full(3, float(least)), np.full(3, float(most)), 0.3)
    top = 0.85 * float(floor.half.max())
    box = Cuboid(np.append(floor.low[:2], -top), np.append(floor.high[:2], top))
    return Ground(box, Axis(problem.label_name, float(span.centre[2]), float(span.half[2]) / top))


def draw_relief(pen: Pen, subject: Subject) -> str:
    return _Relief(pen, subject).draw()


class _Relief:
    def __init__(self, pen: Pen, subject: Subject) -> None:
        self.pen, self.subject, self.problem = pen, subject, subject.problem
        self.ground = ground_of(self.problem, subject.activation)
        self.box = self.ground.box
        self.camera = Camera(pen, self.box, subject.look, ORBIT)
        self.flat = subject.activation == "identity" and self.problem.derived == "none"
        self.plane = self.plane_of(subject.theta[0])
        self.shown = marks.sample(len(self.problem.y))

    def draw(self) -> str:
        pen, subject, camera, problem = self.pen, self.subject, self.camera, self.problem
        pen.caption(self.notes())
        axes = feature_axis(problem, 0), feature_axis(problem, 1), self.ground.target
        cage = Cage(pen, camera, axes)
        cage.draw_walls()
        surface = self.draw_plane() if self.flat else self.draw_mesh()
        before = subject.before
        ghost = scatter.draw_ghost(pen, camera, None if before is None else self.plane_of(before))
        places = self.over(problem.X[self.shown], problem.y[self.shown])
        self.draw_residuals(places)
        scatter.draw_crowd(pen, subject, camera, self.plane, places, self.shown)
        cage.draw_near_edges()
        self.draw_focus()
        scatter.label_corner(pen, camera, surface, np.array([1, -0.3]), "the neuron's output", "w")
        scatter.label_corner(pen, camera, ghost, np.array([-1, -0.6]), "before", "quiet")
        facing = self.plane.normal if self.flat else UP
        camera.offer_grips(pen, lambda: camera.edge_on(facing))
        cage.write_numbers()
        scatter.draw_legend(pen, subject)
        shape = "The output is a plane." if self.flat else "The output is a curved surface."
        return f"Three dimensions. {marks.tally(subject)} {shape}"

    def over(self, X: Floats, y: Floats) -> Floats:
        """The places (..., 3) of values y above points X."""
        return np.concatenate([X[..., :2], self.ground.height(y)[..., None]], axis=-1)

    def output(self, X: Floats) -> Floats:
        z = self.subject.model.scores(X.reshape(-1, X.shape[-1]))
        return self.subject.model.outputs(z).reshape(X.shape[:-1])

    def plane_of(self, theta: Floats) -> Section:
        """Where the target equals the score: no plane, if the output is not one."""
        if not self.flat:
            return Section.of(self.box, np.zeros(3), 0)
        target = self.ground.target
        return Section.of(self.box, np.append(-theta[:2], target.spread), target.shift - theta[2])

    def draw_plane(self) -> Floats:
        corners = self.camera.pixels(self.plane.corners)
        self.pen.fill(corners, "w:14", smooth=False)
        self.pen.outline(corners, "w", 2.5)
        return corners

    def draw_mesh(self) -> Floats:
        """Draw the surface as wires, which hide nothing. Returns the pixels of their knots."""
        shares = np.stack(
            np.meshgrid(np.linspace(-1, 1, KNOTS), np.linspace(-1, 1, WIRES)), axis=-1
        )
        inputs = (
            self.box.centre[:2] + np.concatenate([shares, shares[..., ::-1]]) * self.box.half[:2]
        )
        knots = self.over(inputs, self.output(with_derived(inputs, self.problem.derived)))
        pixels, inside = self.camera.pixels(knots), np.abs(knots[..., 2]) <= self.box.high[2]
        self.pen.lines(np.where(inside[..., None], pixels, np.nan), "w:75", 1.3)
        return pixels.reshape(-1, 2).compress(inside.ravel(), axis=0)

    def draw_residuals(self, places: Floats) -> None:
        some = marks.sample(len(places), MOST_RESIDUALS)
        ends = self.on_surface(self.problem.X[self.shown[some]])
        lines, few = self.camera.pixels(np.stack([places[some], ends], axis=1)), len(some) <= 30
        self.pen.lines(lines, "ink", 2 if few else 1)
        if few:
            self.pen.markers(lines[np.abs(ends[:, 2]) < self.box.high[2], 1], "o", 3.5, "w")

    def on_surface(self, X: Floats) -> Floats:
        """The output's places over these points, stopping at the box's floor or ceiling."""
        places = self.over(X, self.output(X))
        places[..., 2] = places[..., 2].clip(self.box.low[2], self.box.high[2])
        return places

    def draw_focus(self) -> None:
        pen, subject, focus = self.pen, self.subject, self.subject.focus
        if focus is None:
            return
        output, end = self.output(focus.x), self.on_surface(focus.x)
        place, text = end, f"output {num(float(output))}"
        if focus.index is not None:
            y = self.problem.y[focus.index]
            place, text = self.over(focus.x, np.array(y)), f"residual {num(float(y - output))}"
        if (pixel := scatter.draw_focus(pen, subject, self.camera, place)) is not None:
            pen.line([pixel, self.camera.pixels(end)], "focus", 3.5)
            pen.tag(text, pixel, (1, 0), "focus", gap=22)

    def notes(self) -> list[str]:
        subject = self.subject
        notes = marks.sample_note(subject, self.shown)
        if not len(self.shown):
            return marks.data_notes(subject)
        if self.flat and not self.plane.seen:
            notes.append("The neuron's output lies outside this box.")
        return [*notes, "Upright lines are residuals: target − output."]
