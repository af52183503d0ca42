"""The rubber sheet: the plane is turned, stretched, shifted and flattened onto the score line."""

import math
from functools import lru_cache

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.data.problem import Problem
from perceptron.core.geometry import convex_hull, cut, length
from perceptron.core.hyperplane import fires
from perceptron.core.margin import verdict
from perceptron.core.text.numerals import num, vector
from perceptron.core.text.phrases import count
from perceptron.figures.axes2d.plot import Axis, plot_box
from perceptron.figures.axes2d.shading import side_colour
from perceptron.figures.drawing import marks
from perceptron.figures.drawing.grips import Cloud
from perceptron.figures.drawing.labels import text_width
from perceptron.figures.drawing.palette import class_colour
from perceptron.figures.drawing.pen import DASHED, DOTTED, Pen
from perceptron.figures.subject import Needs, Subject, UnsuitedError
from perceptron.figures.views.sheet.morph import Morph, camera, share, sheet_of

STAGES = ("inputs", "turn", "stretch", "shift", "flatten")
AXES = ("x₁", "distance along w", "w·x", "z = w·x + b", "the score z = w·x + b")
"""What the first axis measures at the end of each stage."""
INPUTS, TURN, STRETCH, SHIFT, FLATTEN = range(5)
FEW, MOST_NAMED = 20, 4
NEEDS = Needs(2, "xor")


def draw(pen: Pen, subject: Subject) -> str:
    problem = subject.problem
    if subject.model.has_hidden_layers:
        from perceptron.figures.views.sheet import fold  # Downloaded on demand.

        return fold.draw(pen, subject)
    if problem.inputs != 2:
        has = count(problem.inputs, "input")
        raise UnsuitedError(f"A sheet has room for two inputs. This neuron has {has}.", NEEDS)
    if problem.width != 2:
        raise UnsuitedError("A derived feature bends the sheet out of the plane: see 3D.", NEEDS)
    pen.still(subject.look.morph, lambda: draw_stages(pen, STAGES, subject.look.morph))
    return _Sheet(pen, subject).draw()


def draw_stages(pen: Pen, stages: tuple[str, ...], progress: float) -> None:
    """The stages in a row, with a bar that fills as the slider moves."""
    width, last = min(130, (pen.width - 16) / len(stages)), len(stages) - 1
    size = 12 if text_width("stretch", 15, True) > width - 20 else 15
    start, end, at = (pen.width / 2 + (stage - last / 2) * width for stage in (0, last, progress))
    for stage, name in enumerate(stages):
        now, x = stage == math.ceil(progress), start + stage * width
        pen.text(name, (x, 10), "ink" if now else "quiet", size, bold=now, room=width)
    pen.line([(start, 24), (end, 24)], "grid", 3)
    pen.line([(start, 24), (at, 24)], "ink", 3)
    pen.markers([(start + stage * width, 24) for stage in range(len(stages))], "o", 3, "quiet")
    pen.markers([(at, 24)], "o", 5, "ink")


@lru_cache(maxsize=2)
def knots(problem: Problem) -> list[Floats]:
    """Each class's hull, if there are few points and no line can part them."""
    if len(problem.y) > FEW or not verdict.has_two_sides(problem):
        return []
    X, y = problem.examples
    apart = verdict.widest(problem, True).separable
    return [] if apart else [convex_hull(X[y == label]) for label in (-1, 1)]


class _Sheet:
    def __init__(self, pen: Pen, subject: Subject) -> None:
        self.pen, self.subject, self.problem = pen, subject, subject.problem
        self.progress = subject.look.morph
        self.stage = math.ceil(self.progress)
        self.sheet = sheet_of(self.problem)
        self.morph = Morph.of(subject.w, subject.b, self.progress)
        box, pen.point_scale = plot_box(pen, top=52), 0.75
        self.shown = marks.sample(len(self.problem.y))
        pen.caption(self.explain() + marks.sample_note(subject, self.shown))
        floor = max(pen.taken[-1].top, box.centre[1])  # The caption's first line is written last.
        self.plot = camera(box._replace(bottom=floor), self.sheet, self.morph, self.progress)
        self.origin = self.plot.pixel(0, 0).clip(-1e4, 1e4)

    def draw(self) -> str:
        marks.draw_legend(self.pen, self.subject, 41)
        if not self.pen.draft:
            self.draw_ruler()
        if self.stage == FLATTEN:
            self.draw_fall()
        boundary = self.draw_sheet()
        self.draw_axis()
        self.draw_knots()
        self.draw_data()
        self.draw_move()
        self.label_cut(boundary)
        self.name_points()
        return (
            f"The input plane as a rubber sheet. {marks.tally(self.subject)}"
            f" Stage {self.stage} of 4: {STAGES[self.stage]}."
        )

    def pixels(self, points: Floats) -> Floats:
        return self.plot.pixels(self.morph.move(points))

    @property
    def cuts(self) -> bool:
        """Whether a threshold decides anything."""
        return self.problem.kind == "binary"

    def explain(self) -> list[str]:
        subject, norm = self.subject, self.subject.norm
        degrees = Morph.of(subject.w, 0, TURN).angle * 180 / math.pi
        note = (
            "The inputs on a rubber sheet." + self.pen.hint(" Slide Morph."),
            f"Turn by {num(abs(degrees), 3)}°, so that w points along the axis.",
            f"Stretch along the axis by ‖w‖ = {num(norm)}."
            if norm >= 1
            else f"Shrink along the axis by ‖w‖ = {num(norm)}.",
            f"Shift along the axis by b = {num(subject.b)}.",
            "Flatten onto the score line, where 0 cuts."
            if self.cuts
            else "Flatten onto the score line.",
        )[self.stage]
        notes = [note, *marks.data_notes(subject)]
        if self.subject.look.judged and knots(self.problem):
            notes.append(
                "It never folds: no cut parts the classes."
                if self.pen.small
                else "It never folds, so the two classes stay tangled and no one cut parts them."
            )
        if self.problem.kind == "layer":
            notes.append(f"This is the neuron of {self.problem.class_names[subject.look.neuron]}.")
        return notes

    def draw_ruler(self) -> None:
        """Ticks for the first axis, behind the sheet."""
        pen = self.pen
        ruler = self.plot._replace(box=pen.room, y=0, up=1)
        axis = Axis(AXES[self.stage] if self.progress == self.stage else "")
        pen.still((ruler, axis), lambda: ruler.draw_axes(pen, axis, None, origin=False))

    def draw_sheet(self) -> Floats:
        """The sheet in the colours of its two sides. Returns the ends of its line z = 0."""
        pen, subject, corners = self.pen, self.subject, self.sheet.corners
        outline = self.pixels(corners)
        positive, ends = cut(corners, subject.w, subject.b)
        if not self.cuts:
            pen.fill(outline, "quiet:12", smooth=False)
        elif not subject.norm:
            colour = side_colour(bool(fires(np.array(subject.b), subject.model.tie)))
            pen.fill(outline, colour, smooth=False)
        else:
            negative, _ = cut(corners, -subject.w, -subject.b)
            pen.fill(self.pixels(negative), side_colour(False), smooth=False)
            pen.fill(self.pixels(positive), side_colour(True), smooth=False)
        if not pen.draft:
            pen.lines(self.pixels(self.sheet.grid), "quiet:55", 1)
        pen.outline(outline, "quiet", 2)
        ends = self.pixels(ends[:0] if self.problem.kind == "numeric" else ends[:2])
        pen.line(ends, "ink", 3)
        return ends

    def draw_fall(self) -> None:
        """Where the sheet, and each of a few points, stood before it was flattened."""
        upright = self.morph._replace(height=1.0)
        self.pen.outline(self.plot.pixels(upright.move(self.sheet.corners)), "quiet", 1, DASHED)
        if 0 < len(X := self.problem.X) <= FEW:
            above = self.plot.pixels(upright.move(X))
            self.pen.lines(np.stack([above, self.pixels(X)], axis=1), "quiet", 1.5, DOTTED)
            self.pen.markers(above, "o", 3, "quiet")

    def draw_axis(self) -> None:
        """The line that all will land on and, once it matters, the threshold across it."""
        pen, (x, y), (left, top, right, bottom) = self.pen, self.origin, self.plot.box
        pen.line([(left, y), (right, y)], "ink", 1.5)
        if self.stage >= SHIFT and self.cuts:
            pen.line([(x, top), (x, bottom)], "ink", 2, DASHED)
        else:
            pen.markers([self.origin], "P", 5, "ink")

    def draw_knots(self) -> None:
        """Join up each class. Flattened, the two would hide each other, so they part a little."""
        for index, hull in enumerate(knots(self.problem) if self.subject.look.judged else ()):
            aside = (0, (17 - 34 * index) * share(self.progress, SHIFT) ** 6)
            self.pen.outline(self.pixels(hull) + aside, class_colour(index), 3.5)

    def draw_data(self) -> None:
        pen, subject, problem = self.pen, self.subject, self.problem
        pixels = self.pixels(problem.X[self.shown])
        marks.draw_points(pen, subject, pixels, self.shown)
        marks.keep_labels_off(pen, pixels)
        if self.cuts:
            wrong = marks.ringed(subject, self.shown)
            marks.draw_rings(pen, subject, self.pixels(problem.X[wrong]))
            marks.draw_ties(pen, subject, self.pixels(problem.X[marks.tied(subject, self.shown)]))
        pen.grips.cloud = Cloud(lambda: pixels, problem.rows[self.shown])
        if focus := subject.focus:
            at = self.pixels(focus.x)
            if pen.room.holds(*at):
                marks.draw_focus(pen, subject, at)
                z = subject.score_of(focus.x)
                pen.tag(f"z = {num(z)}", at, (0, 1), "focus", 14, gap=22)

    def name_points(self) -> None:
        """Label a handful of points, so that each can be followed through the moves."""
        if 0 < len(X := self.problem.X) <= MOST_NAMED:
            upright = self.plot.pixels(self.morph._replace(height=1.0).move(X))
            level = upright[:, 1].mean()
            for x, at, y, index in zip(
                X, self.pixels(X), upright[:, 1], self.problem.classes, strict=True
            ):
                heading, gap = (0, 1 if y > level else -1), 23 if self.stage == FLATTEN else 14
                self.pen.tag(vector(x, 3), at, heading, class_colour(index), 13, gap)

    def draw_move(self) -> None:
        """Draw what causes the present move: w, its length, or b."""
        pen, subject, plot = self.pen, self.subject, self.plot
        tail = self.pixels(np.zeros(2) if self.sheet.has_origin else self.sheet.corners.mean(0))
        if self.stage <= TURN and subject.norm:
            heading = self.morph.move(subject.w / subject.norm) * (1, -1)
            span = min(max(subject.norm * plot.across, 30), 1e6)
            fits = marks.share_in_view(plot.box.inset(10), tail, span * heading)
            tip = tail + fits * span * heading
            marks.draw_vector(pen, tail, tip, "w", shortened=fits < 1)
            pen.tag("w", tip, heading, "w", 18)
        elif self.stage == STRETCH:
            outline = self.pixels(self.sheet.corners)
            (left, top), (right, _) = outline.min(axis=0), outline.max(axis=0)
            middle = np.array([(left + right) / 2, top - 7])
            label = pen.text(
                f"× {num(self.morph.stretch, 3)}", middle, "w", 16, bold=True, halo=True
            )
            for start, end in ((label.box.left - 4, left), (label.box.right + 4, right)):
                if label.width + 20 < right - left:
                    pen.arrow(np.array([start, top - 7]), np.array([end, top - 7]), "w")
        elif self.stage == SHIFT and self.sheet.has_origin:
            pen.arrow(self.origin, tail, "b", 4)
            name = "b" if self.progress == SHIFT else "shift"
            middle = (self.origin + tail) / 2
            pen.tag(f"{name} = {num(self.morph.shift, 3)}", middle, (0, 1), "b", 16, gap=10)

    def label_cut(self, boundary: Floats) -> None:
        pen, names = self.pen, self.problem.class_names
        if self.stage >= SHIFT and self.cuts:
            if pen.room.holds(x := self.origin[0], y := self.plot.box.top + 14):
                pen.tag("threshold 0", (x, self.plot.box.bottom - 14), (1, 0), size=14)
                for index, side in enumerate((-1, 1)):
                    text = f"z {'<>'[index]} 0: {names[index]}"
                    out = side * (10 + text_width(text, 14, True) / 2)
                    spots = [(x + out, y + down) for down in (0, 20, 40)]
                    pen.tag_at_best(text, spots, class_colour(index), 14, optional=True)
        elif len(boundary):
            low, high = sorted(boundary, key=lambda end: -end[1])
            if length(low - high):
                pen.tag("w·x + b = 0", low, low - high, size=14)
