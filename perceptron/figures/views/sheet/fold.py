"""A hidden layer folds the sheet, until the output neuron's flat boundary parts the classes."""

import math
from functools import lru_cache
from itertools import pairwise

import numpy as np

from perceptron.core.arrays import Floats, Ints
from perceptron.core.data.problem import Problem
from perceptron.core.text.numerals import num, vector
from perceptron.figures.axes2d import neuron_lines, shading
from perceptron.figures.axes2d.borders import borders
from perceptron.figures.axes2d.boundary import Boundary
from perceptron.figures.axes2d.output_bands import LOWEST, bands
from perceptron.figures.axes2d.plot import Axis, Plot, feature_axis, plot_box, window_around
from perceptron.figures.axes3d.camera import Camera
from perceptron.figures.axes3d.cuboid import Cuboid, Section
from perceptron.figures.axes3d.scatter import label_corner
from perceptron.figures.axes3d.walls import Cage
from perceptron.figures.drawing import marks
from perceptron.figures.drawing.grips import Cloud
from perceptron.figures.drawing.labels import Box
from perceptron.figures.drawing.palette import class_colour
from perceptron.figures.drawing.pen import Pen
from perceptron.figures.neurons import layer_nodes, leads, network_of
from perceptron.figures.subject import Remedy, Subject, UnsuitedError
from perceptron.figures.views.sheet import MOST_NAMED, draw_stages, mesh
from perceptron.figures.views.sheet.journey import FOLDED, INPUTS, MOST_AXES, WEIGHED, Journey

STAGES = ("inputs", "weigh", "fold")
ORBIT = (-58.0, 24.0)
WIDE = 700
"""Pixels. From this width, the sheet as it began stands beside the folded one."""
TOP = 52
PALE, DEEP = 7, 27
"""The tints of the two sides of the hidden space, and of the sheet that lies in it."""


def draw(pen: Pen, subject: Subject) -> str:
    *_, hidden, outputs = network_of(subject).sizes
    if hidden > MOST_AXES and outputs > 3:
        why = f"No flat picture of {hidden} hidden neurons shows how {outputs} classes are parted."
        raise UnsuitedError(why, Remedy("Use two hidden neurons", {"hidden": (2,)}))
    return _Fold(pen, subject).draw()


@lru_cache(maxsize=2)
def _cage_box(low: tuple[float, ...], high: tuple[float, ...]) -> Cuboid:
    """The same box for the same corners, so that its walls are drawn once."""
    return Cuboid.around(np.array(low), np.array(high), 0.03)


class _Fold:
    def __init__(self, pen: Pen, subject: Subject) -> None:
        self.pen, self.subject, self.problem = pen, subject, subject.problem
        self.model, problem = network_of(subject), subject.problem
        self.shown = marks.sample(len(problem.y))
        fineness = 2 if pen.racing or pen.draft else 4 if pen.live else 6
        self.mesh = mesh.mesh_of(problem, fineness) if problem.inputs == 2 else None
        knots = self.mesh.knots if self.mesh else problem.X[:0]
        focus = subject.focus.x if subject.focus else np.zeros(problem.width)
        self.inputs = np.vstack([knots, problem.X[self.shown], focus])
        """All that travels: the mesh's knots, then the points, then the focus."""
        self.points = slice(len(knots), -1)
        self.journey = Journey(subject, self.inputs)
        self.progress = self.journey.progress
        self.leads = leads(subject, self.journey.scores[: len(knots)])
        self.low, self.high = self.journey.bounds(subject, len(self.inputs) - 1)

    def draw(self) -> str:
        pen, subject = self.pen, self.subject
        if self.mesh:
            pen.still(self.progress, lambda: draw_stages(pen, STAGES, self.progress))
        pen.room, pen.point_scale = pen.box._replace(left=10), 0.8
        marks.draw_legend(pen, subject, 41)
        pen.room = pen.box
        pen.caption(self.explain() + marks.sample_note(subject, self.shown))
        whole = Box(0, TOP, pen.width, max(pen.taken[-1].top - 2, TOP + 60))
        if self.mesh and pen.width >= WIDE and whole.height > 240:
            side = round(min(0.3 * pen.width, whole.height - 70))
            self.draw_beginning(whole._replace(right=side + 60), side)
            whole = whole._replace(left=side + 64)
        pen.room = whole
        pixels = self.draw_in_space() if len(self.low) == 3 else self.draw_in_plane()
        pen.grips.cloud = Cloud(lambda: pixels[self.points], self.problem.rows[self.shown])
        stage = math.ceil(self.progress)
        return (
            f"The input plane as a sheet, on its way to the hidden space. {marks.tally(subject)}"
            f" Stage {stage} of 2: {STAGES[stage]}."
        )

    def explain(self) -> list[str]:
        pen, model, kind = self.pen, self.model, self.problem.kind
        curve = model.hidden_activation.replace("relu", "ReLU")
        cut = "flat plane" if len(self.low) == 3 else "straight line"
        if self.progress == INPUTS:
            note = "The sheet has the colour of the network's answer." + pen.hint(" Slide Fold.")
        elif self.progress <= WEIGHED and len(model.layers) > 2:
            note = "The first layer bends the sheet, and the second's weights stretch it."
        elif self.progress <= WEIGHED:
            note = "Weights and biases only turn, stretch and shift. Straight lines stay straight."
        elif model.curve.flat:
            note = "The step tears the sheet, and each piece lands on one corner."
        elif self.progress < FOLDED:
            note = f"{curve} bends the sheet."
        elif kind == "numeric":
            note = f"Once {curve} has bent it, places of equal output lie on a {cut}."
        elif kind == "layer":
            note = f"After {curve} has bent the sheet, the borders between classes are flat."
        else:
            note = f"Once {curve} has bent it, the boundary is one {cut}."
        if not self.mesh:
            note = "Each point is placed by the hidden neurons' outputs."
        notes = [note, *marks.data_notes(self.subject)]
        if self.journey.projected:
            edge = "levels" if kind == "numeric" else "boundary"
            notes.append(f"{model.sizes[-2]} hidden neurons, seen along the output's {edge}.")
        return notes

    def axes(self) -> list[Axis]:
        """They have names only where the sheet has come to rest."""
        names = [node.name for node in layer_nodes(self.model, -2)]
        if self.progress == INPUTS:
            return [feature_axis(self.problem, 0), feature_axis(self.problem, 1), Axis("")]
        if self.journey.projected:
            names = ["along the output's w", "across it"]
        elif self.progress == WEIGHED:
            names = [f"z of {name}" for name in names]
        names = names if self.progress in (WEIGHED, FOLDED) else []
        return [Axis(name) for name in (*names, "", "", "")[:3]]

    def draw_beginning(self, room: Box, side: float) -> None:
        """The sheet unfolded, with the first layer's lines, and an arrow on to the fold."""
        pen, problem, y = self.pen, self.problem, room.centre[1] - 10
        knots = self.inputs[: self.points.start, :2]
        window = window_around(knots[0], knots[-1], 0.01)
        shape = np.array(window[2:]) / max(window[2:])
        across, up = (side / 2 * shape.clip(0.3)).round().tolist()
        x = 14 + side // 2
        pen.room = box = Box(x - across, round(y) - up, x + across, round(y) + up)
        plot = Plot.equal(box, window)
        pixels, scale = plot.pixels(self.inputs[:, :2]), pen.point_scale
        self.draw_sheet(pixels, flat=True)
        pen.point_scale = 0.5
        radius = 0.0 if len(problem.y) > marks.FEW else 5.5
        pen.still(
            (problem, plot),
            lambda: marks.draw_points(pen, self.subject, pixels[self.points], self.shown, radius),
        )
        if not pen.racing:
            marks.keep_labels_off(pen, pixels[self.points])
        if self.subject.focus and not pen.racing:
            marks.draw_focus(pen, self.subject, pixels[-1])
        if problem.derived == "none":
            self.draw_creases(plot)
        pen.room, pen.point_scale = pen.box, scale
        pen.text("The input plane", (box.centre[0], box.top - 14), size=15, bold=True)
        pen.text("x₁ across, x₂ up", (box.centre[0], box.bottom + 14), "quiet", 13)
        pen.arrow(np.array([box.right + 10, y]), np.array([room.right + 2, y]), "quiet", 4)

    def draw_creases(self, plot: Plot) -> None:
        """The first layer's lines, along which the sheet bends."""
        nodes = layer_nodes(self.model, 0)
        lines = {node: neuron_lines.line_of(self.subject, plot, node) for node in nodes}
        neuron_lines.draw_lines(self.pen, lines, -1)
        for node, line in lines.items():
            if len(line.ends) and not self.pen.racing:
                near = 0.88 * line.ends[0] + 0.12 * line.ends[1]
                self.pen.tag(node.name, near, line.normal, "w", 14, gap=2)

    def draw_in_plane(self) -> Floats:
        pen, (left, top, _, bottom) = self.pen, self.pen.room
        usual = plot_box(pen, top)
        box = usual._replace(left=left + usual.left)
        pen.room = box = box._replace(bottom=max(round(bottom - pen.height + box.bottom), top + 30))
        plot = Plot.equal(box, window_around(self.low, self.high, self.margin))
        horizontal, vertical, _ = axes = self.axes()
        last = self.model.layers[-1]
        theta = np.column_stack([last[:, :-1] @ self.journey.basis, last[:, -1]])
        cuts = self.progress == FOLDED and self.problem.kind != "numeric"
        if cuts and len(theta) == 1:
            shading.fill_sides(pen, plot, theta[0, :2], theta[0, 2], self.model.tie, PALE)
        elif cuts:
            shading.fill_winners(pen, plot, theta, PALE)
        pen.still((plot, *axes, pen.room), lambda: _draw_axes(pen, plot, horizontal, vertical))
        pixels = plot.pixels(self.journey.places)
        self.draw_sheet(pixels)
        if cuts:
            self.draw_output_lines(plot, theta, pixels)
        elif self.progress == FOLDED:
            self.draw_levels(plot, theta[0], pixels)
        else:
            self.draw_data(pixels)
        return pixels

    @property
    def margin(self) -> float:
        return 0.25 if len(self.problem.y) <= 8 else 0.12

    def draw_output_lines(self, plot: Plot, theta: Floats, pixels: Floats) -> None:
        """The output's boundary with the points on top, and its arrow if that can be dragged."""
        pen, subject = self.pen, self.subject
        if len(theta) > 1:
            pen.lines(borders(plot, theta), "ink", 3)
            self.draw_data(pixels)
            return
        (output,) = layer_nodes(self.model, -1)
        line = Boundary.on(plot, theta[0, :2], theta[0, 2], np.array([plot.x, plot.y]))
        pen.line(line.ends, "ink", 3.5)
        self.draw_data(pixels)
        if not self.journey.projected:
            line = neuron_lines.line_of(subject, plot, output)
            neuron_lines.draw_arrows(pen, subject, {output: line})

    def draw_levels(self, plot: Plot, theta: Floats, pixels: Floats) -> None:
        """For a number: the straight lines of equal output, with the points on top."""
        pen, model, lines = self.pen, self.model, {}
        for level, _ in bands(self.problem.y):
            b = theta[2] - (level - model.middle) / model.spread
            if len(ends := Boundary.on(plot, theta[:2], b, np.array([plot.x, plot.y])).ends):
                lines[level] = ends
        pen.lines([*lines.values()], "quiet", 1.2)
        self.draw_data(pixels)
        for level, ends in lines.items():
            low, high = ends[ends[:, 1].argsort()]
            pen.tag(num(level), 0.95 * low + 0.05 * high, (1, 0), "quiet", 13, 2, optional=True)

    def draw_in_space(self) -> Floats:
        pen, room = self.pen, self.pen.room
        box = _cage_box(tuple(self.low.tolist()), tuple(self.high.tolist()))
        camera = Camera(pen, box, self.subject.look, ORBIT, room=room)
        first, second, third = self.axes()
        cage, pixels = Cage(pen, camera, (first, second, third)), camera.pixels(self.journey.places)
        cage.draw_walls()
        last = self.model.layers[-1]
        cuts = self.progress == FOLDED and self.problem.kind == "binary"
        plane = Section.of(box, last[0, :-1] * cuts, last[0, -1])
        corners = camera.pixels(plane.corners)
        pen.fill(corners, "quiet:15", smooth=False)
        self.draw_sheet(pixels)
        pen.outline(corners, "ink", 3)
        self.draw_data(pixels)
        cage.draw_near_edges()
        label_corner(
            pen, camera, corners, np.array([1, -0.3]), "the output's plane", optional=False
        )
        camera.offer_grips(pen, lambda: camera.edge_on(plane.normal))
        cage.write_numbers()
        return pixels

    def draw_sheet(self, pixels: Floats, *, flat: bool = False) -> None:
        """In the colours of the network's answers. It is see-through, so a fold shows darker."""
        if self.mesh is None:
            return
        pen, cells, pieces = self.pen, self.mesh.cells, self.journey.pieces
        if not flat and pieces.any():
            cells = cells[np.ptp(pieces[cells], axis=1) == 0]
        # Agg would let a face that has turned over cancel one that lies beneath it.
        up = mesh.face_up(pixels, cells)
        faces = [face for face in (cells[up], cells[~up]) if len(face)]
        tint = f"/{DEEP}" if len(faces) > 1 else f":{DEEP}"
        z = self.journey.scores[: self.points.start]
        for face in faces:
            if self.problem.kind == "numeric":
                self.fill_bands(pixels, face, self.model.outputs(z)[:, 0])
                continue
            for index, lead in enumerate(self.leads.T):
                mesh.fill(pen, pixels, face, lead, class_colour(index) + tint)
        mesh.stroke(pen, pixels, self.mesh.rulings, pieces, "quiet:60", 0.8)
        mesh.stroke(pen, pixels, self.mesh.rim, pieces, "quiet", 2)

    def fill_bands(self, pixels: Floats, cells: Ints, output: Floats) -> None:
        """Lowest first. A band leaves out the cells that the next will cover."""
        lowest = output.take(cells).min(axis=1)
        coats = [(output.min(), LOWEST), *bands(self.problem.y), (math.inf, "")]
        for (level, colour), (following, _) in pairwise(coats):
            mesh.fill(self.pen, pixels, cells[lowest < following], output - level, colour)

    def draw_data(self, pixels: Floats) -> None:
        pen, subject, points = self.pen, self.subject, pixels[self.points]
        marks.draw_points(pen, subject, points, self.shown)
        if not pen.racing:
            marks.keep_labels_off(pen, points)
        wrong = self.shown.searchsorted(marks.ringed(subject, self.shown))
        marks.draw_rings(pen, subject, points[wrong])
        if subject.focus and pen.room.holds(*pixels[-1]) and not pen.racing:
            marks.draw_focus(pen, subject, pixels[-1])
        for name, index, at in _names(self.problem, points):
            pen.tag(name, at, (0, -1), class_colour(index), 13, 14)


def _draw_axes(pen: Pen, plot: Plot, horizontal: Axis, vertical: Axis) -> None:
    """The second axis is named beside its numbers, as the figure's edge may be far off."""
    plot.draw_axes(pen, horizontal, vertical._replace(name=""))
    at = plot.box.left - (34 if pen.small else 44), plot.box.centre[1]
    pen.text(vertical.name, at, size=12 if pen.small else 14, upright=True, room=plot.box.height)


def _names(problem: Problem, pixels: Floats) -> list[tuple[str, int, Floats]]:
    """For a handful of points, each one's inputs, class and pixel, so that it can be followed."""
    if len(problem.y) > MOST_NAMED or problem.inputs != 2:
        return []
    names = (vector(x[:2], 3) for x in problem.X)
    return list(zip(names, problem.classes.tolist(), pixels, strict=True))
