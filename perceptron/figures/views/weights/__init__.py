"""Weight space: each data point is a line, the weights are a point, and training is a path."""

import math
from functools import lru_cache
from itertools import product

import numpy as np

from perceptron.core.arrays import Floats, Ints
from perceptron.core.data.problem import Problem
from perceptron.core.geometry import length, turned
from perceptron.core.margin import solutions, verdict
from perceptron.core.text.numerals import num, rounded, vector
from perceptron.core.text.phrases import count
from perceptron.core.training.run import Event
from perceptron.figures.axes2d.plot import Axis, Plot, Window, plot_box, window_around
from perceptron.figures.drawing import marks
from perceptron.figures.drawing.grips import Change, Cloud, Grip
from perceptron.figures.drawing.labels import text_width
from perceptron.figures.drawing.palette import class_colour
from perceptron.figures.drawing.pen import DOTTED, Pen
from perceptron.figures.look import MOST_STRETCHED
from perceptron.figures.subject import Needs, Subject, UnsuitedError
from perceptron.figures.views.weights.constraints import FAR, Constraints, draw_pointers, places_on
from perceptron.figures.views.weights.shaded_region import THIN, WIDE, Region

FEW = 20
"""Up to this many training points all have their lines drawn. More are sampled."""
SAMPLED, MOST_NAMED, MOST_STOPS = 4, 6, 150
GROWTH, MOST_GROWN = 1.5, 16
"""Weights that go further than that are running away, and the window lets them go."""
RECENT = 12
"""Of a long path that wanders, only so many of the last stops are bold."""
CLEAR = 40
"""Pixels around the weights that no point's mark should be in."""
NEEDS = Needs(2, "and", one_neuron=True)


def draw(pen: Pen, subject: Subject) -> str:
    problem = subject.problem
    if problem.kind == "layer":
        raise UnsuitedError("Weight space shows one neuron, and this is a whole layer.", NEEDS)
    if problem.width != 2:
        has = count(problem.width, "feature")
        raise UnsuitedError(f"Weight space needs two features. This neuron has {has}.", NEEDS)
    return _Weights(pen, subject).draw()


@lru_cache(maxsize=2)
def home(problem: Problem, activation: str | None, bias: bool, projects: bool = False) -> Window:
    """Where training is likely to go, judged from the data alone, so that the view holds still.

    `activation` is None for the perceptron rule, whose steps are as long as the points are.
    A rule that `projects` takes shorter steps for longer points.
    """
    reach = float(np.hypot(*problem.X.T).max(initial=0))
    if activation == "identity" and len(problem.training):
        from perceptron.figures.views.weights.loss_map import least_squares  # Downloaded on demand.

        best = least_squares(problem, bias).clip(-1e99, 1e99)
        half = max(1.3 * length(best), 2.0)
        return 0.7 * float(best[0]), 0.7 * float(best[1]), half, half
    half = max(2.5, 1.5 * reach) if activation is None else max(4.0, 10 / max(reach, 0.1))
    half = 5 / max(reach, 1e-100) if projects else half
    half, lean = min(half, 1e100), np.zeros(2)
    if verdict.has_two_sides(problem):  # w tends to point from one class to the other.
        X, y = problem.examples
        lean = X[y > 0].mean(axis=0) - X[y < 0].mean(axis=0)
    x, y = 0.45 * half * (lean / (length(lean) or 1))
    return float(x), float(y), half, half


def _framing(weights: Floats, margin: float, stretch: float = 1) -> Window:
    drawn = weights * (stretch, 1)
    x, y, across, up = window_around(drawn.min(axis=0), drawn.max(axis=0), margin)
    return x / stretch, y, min(max(across / stretch, 1e-100), 1e100), min(max(up, 1e-100), 1e100)


def _balance(problem: Problem) -> float:
    """The stretch at which a pixel of either weight changes the scores about equally."""
    first, second = abs(problem.examples[0]).mean(axis=0).tolist()
    ratio = min(max(first / second, 1 / MOST_STRETCHED), MOST_STRETCHED) if second else 1.0
    return 1.0 if 0.5 < ratio < 2 else float(f"{ratio:.2g}")


def last_update(subject: Subject) -> Event | None:
    run, event = subject.run, subject.event
    if run is None or event is None or event.updated:
        return event
    step = run.previous_update(subject.step)
    return run.event_at(step) if step else None


class _Weights:
    def __init__(self, pen: Pen, subject: Subject) -> None:
        self.pen, self.subject = pen, subject
        self.problem, self.look = problem, look = subject.problem, subject.look
        self.descent = subject.model.loss is not None and len(problem.training) > 0
        activation = subject.activation if self.descent else None
        self.home = home(problem, activation, look.bias, subject.model.projects)
        run = subject.run if subject.step else None
        self.path = run.path(subject.step, MOST_STOPS)[:, 0, :2] if run else subject.w[None]
        x, y, half_width, half_height = look.region or self.home
        self.window: Window = x, y, half_width, half_height
        self.plot = Plot.stretched(plot_box(pen, top=26), self.window, look.stretch)
        self.grown = False
        if run and pen.live and look.region in ((), subject.opening_region):
            # Of a long path, only the stops that are kept count, so that the view holds still.
            self.grow_to_hold(
                self.path[: -1 if run.updates_at(subject.step) > MOST_STOPS else None]
            )
        pen.point_scale = 1.4  # Of a crowd, only a few points have marks here.
        self.region = Region.on(self.plot, subject)
        self.update = last_update(subject)
        self.at = self.pixels(subject.w)
        self.lined = self.choose_lines()

    def grow_to_hold(self, weights: Floats) -> None:
        """Widen a window that the user didn't choose, in a few large steps, to hold these."""
        plot, (x, y, half_width, half_height) = self.plot, self.window
        across, up = abs(weights - (x, y)).max(axis=0).tolist()
        inside = plot.box.inset(14)
        over = 2 * max(across * plot.across / inside.width, up * plot.up / inside.height)
        if over > 1:
            by = GROWTH ** math.ceil(math.log(min(over, MOST_GROWN), GROWTH))
            self.window, self.grown = (x, y, by * half_width, by * half_height), True
            self.plot = Plot.stretched(plot.box, self.window, self.look.stretch)

    def draw(self) -> str:
        pen, plot, subject = self.pen, self.plot, self.subject
        pen.caption(self.notes())
        pen.avoid(self.at, 14)
        plot.keep_labels_off_axis(pen)
        self.draw_heading()
        self.region.fill(pen)
        pen.still(("weights", plot), lambda: plot.draw_axes(pen, Axis("w₁"), Axis("w₂")))
        if self.descent:
            from perceptron.figures.views.weights.loss_map import (
                draw_contours,  # Downloaded on demand.
            )

            draw_contours(pen, subject, plot)
        self.highlight_focus()
        self.draw_constraints()
        self.draw_path()
        self.draw_update()
        self.draw_weights()
        self.region.label(pen)
        plot.offer_pan_and_zoom(pen, "region", self.window)
        pen.grips.fit = self.fit
        return self.words()

    def pixels(self, w: Floats) -> Floats:
        """Weights far out of view are drawn nearer, in the same direction."""
        offset = w - (self.plot.x, self.plot.y)
        most = FAR / max(self.plot.across, self.plot.up)
        nearer = offset * (most / np.maximum(abs(offset).max(axis=-1, keepdims=True), most))
        pixels: Floats = nearer * (self.plot.across, -self.plot.up) + self.plot.box.centre
        return pixels

    def choose_lines(self) -> Ints:
        """All of a few training points; of a crowd, some, and those that shape the region."""
        problem = self.problem
        if problem.kind != "binary":
            return problem.training[:0]
        n = len(problem.training)
        most = n if n <= FEW else SAMPLED
        if self.descent and n > MOST_NAMED:  # Leave room for the contours.
            most = 2
        chosen = {*problem.training[marks.sample(n, most)].tolist()}
        chosen.update(self.region.shapers[:4])
        if self.update and self.update.row is not None and not self.descent:
            chosen.add(int(problem.training[self.update.row]))
        indices = np.array(sorted(chosen), dtype=np.intp)
        return indices[problem.X[indices].any(axis=1)]

    def line_of(self, x: Floats, index: int | None) -> Constraints:
        """Where x scores 0 or, if it has a number to predict, that number."""
        b, label = self.subject.b, 1.0 if index is None else float(self.problem.y[index])
        if self.problem.kind == "numeric" and index is not None:
            b, label = b - label, 1.0
        return Constraints.on(self.plot, x[None], np.array([label]), b)

    def draw_heading(self) -> None:
        pen, size = self.pen, 12 if self.pen.small else 14
        x = 8 if pen.small or pen.frame else pen.room.left
        if self.look.bias:
            text = f"The slice at b = {num(self.subject.b)}"
            x += pen.text(text, (x, 13), "b", size, 0, bold=True, room=pen.width - x).width + 12
        keys = [
            "Each data point is a line. Its arrows show its good side.",
            "Arrows: a point's good side",
        ]
        if self.descent:
            keys = ["Contours of the loss"]
        room = pen.width - x - 4
        if key := next((k for k in keys if text_width(k, size) <= room), None):
            pen.text(key, (x, 13), "ink", size, 0)

    def draw_constraints(self) -> None:
        pen, subject, problem = self.pen, self.subject, self.problem
        lines = Constraints.on(self.plot, problem.X[self.lined], problem.y[self.lined], subject.b)
        chords, seen = lines.chords(self.plot.box)
        indices, chords, normals = self.lined[seen], chords[seen], lines.normals[seen]
        y, few = problem.y[indices], len(problem.training) <= MOST_NAMED
        lines, origin = Constraints(normals, lines.offsets[seen]), self.pixels(np.zeros(2))
        places, opposite = places_on(lines, self.plot.box, origin, 100 if few else 36)
        moved = np.hypot(*(places - self.at).T)[:, None] < CLEAR  # A mark makes way for w.
        places, opposite = np.where(moved, opposite, places), np.where(moved, places, opposite)
        # Among many lines, those that bound the region stand out.
        shapers = self.region.shapers if self.region.visible else indices.tolist()
        bold = np.array([few or index in shapers for index in indices.tolist()], dtype=bool)

        def draw() -> None:
            for index, members in enumerate((y < 0, y > 0)):
                pen.lines(chords[members & ~bold], f"{class_colour(index)}:55", 1)
            for index, members in enumerate((y < 0, y > 0)):
                colour = class_colour(index)
                pen.lines(chords[members & bold], colour, 2.2 if few else 1.5)
                draw_pointers(pen, places[members], normals[members], colour, 27 if few else 21)
                if few:
                    draw_pointers(pen, opposite[members], normals[members], colour, 18)
            marks.draw_points(pen, subject, places, indices)

        choices = indices.tobytes(), bold.tobytes(), moved.tobytes()
        pen.still((problem, self.plot, subject.b, choices), draw)
        marks.draw_rings(pen, subject, places[subject.wrong[indices]])
        marks.draw_ties(pen, subject, places[subject.z[indices] == 0])
        pen.grips.cloud = Cloud(lambda: places, problem.rows[indices])
        if few:
            for index, place, normal in zip(indices, places, normals, strict=True):
                name, colour = vector(problem.X[index], 3), class_colour(problem.classes[index])
                pen.tag(f"x = {name}", place, -normal, colour, 13, gap=15)

    def highlight_focus(self) -> None:
        pen, focus = self.pen, self.subject.focus
        if focus is None or not focus.x.any():
            return
        line = self.line_of(focus.x, focus.index)
        (chord,), (seen,) = line.chords(self.plot.box)
        if not seen:
            return
        pen.line(chord, *(("focus:50", 9) if focus.index in self.lined else ("focus", 3.5)))
        at, name = chord[0] + 0.3 * (chord[1] - chord[0]), "the probe scores 0"
        if focus.index is not None:
            name = f"point {self.problem.numbers[focus.index]}"
            if self.problem.kind == "numeric":
                name += ": z = y"
            else:
                draw_pointers(pen, at[None], line.normals, "focus", 26)
        if self.subject.chosen or len(self.problem.training) > MOST_NAMED:
            pen.tag(name, at, -line.normals[0], "focus", 13)

    def draw_path(self) -> None:
        if len(self.path) > 1:
            pen, stops = self.pen, self.pixels(self.path)
            recent = stops[-RECENT:] if len(stops) > 2 * RECENT and not self.descent else stops
            pen.line(stops[: len(stops) - len(recent) + 1], "quiet", 1.2)
            pen.line(recent, "ink", 2)
            pen.markers(recent, "o", 3, "ink")
            pen.markers(stops[:1], "s", 6, "paper", "ink", 2)
            if self.plot.box.holds(*stops[0]) and length(stops[0] - self.at) > 16:
                pen.tag("start", stops[0], stops[0] - stops[1], size=13)

    def draw_update(self) -> None:
        """The last step. On equal axes, dots carry it on to meet its point's line squarely."""
        pen, update, box = self.pen, self.update, self.plot.box
        if update is None:
            return
        tail = self.pixels(update.before[0, :2])
        model, tip = self.subject.model, self.at
        if model.margin or model.last is not None:
            from perceptron.figures.views.weights import guides  # Downloaded on demand.

            if model.margin:
                guides.draw_goal(pen, self.subject, self.plot, update, tail)
            if model.last is not None:
                guides.draw_last(pen, self.plot, tip := self.pixels(model.last[0, :2]))
        step = tip - tail
        if length(step) < 3 or not (box.holds(*tail) or box.holds(*tip)):
            return
        unit, fresh = step / length(step), update is self.subject.event
        colour = "focus" if fresh else "ink"
        if update.row is not None and not model.projects:
            index = int(self.problem.training[update.row])
            (normal,), (offset,) = self.line_of(self.problem.X[index], index)
            foot = tail - (normal @ tail + offset) * normal
            if self.look.stretch == 1 and box.holds(*foot) and box.holds(*tail):
                pen.line([tail, foot], colour, 2, DOTTED)
                side = normal if normal @ (tail + step / 2 - foot) > 0 else -normal
                pen.right_angle(foot, 12 * side, 12 * turned(normal))
        pen.arrow(tail, tip - min(5, length(step) / 2) * unit, colour, 3.5)
        if length(step) > 24 and box.holds(*(middle := tail + step / 2)):
            name = self.subject.step_name() if fresh else "last update"
            pen.tag(name, middle, turned(unit), colour, 14)

    def draw_weights(self) -> None:
        """The handle. For weights out of view it waits at the edge, on an arrow towards them."""
        pen, plot, b, at = self.pen, self.plot, self.subject.b, self.at
        name = f"{self.subject.arrow_name(new=False)} = {vector(self.subject.w, 3)}"
        heading = np.array([1.0, -1.0])
        pace = 1 / np.array([plot.across, plot.up])  # How far each weight moves for a pixel.
        if not plot.box.holds(*at):
            centre = np.array(plot.box.centre)
            heading = (centre - at) / length(centre - at)
            at = centre + marks.share_in_view(plot.box.inset(16), centre, at - centre) * (
                at - centre
            )
            pace *= length((self.subject.w - (plot.x, plot.y)) / pace) / max(length(at - centre), 1)
            marks.draw_vector(pen, at + 60 * heading, at, "w", shortened=True)
        else:
            pen.markers([at], "o", 6, "w", "paper", 1.5)

        def drag(start: Floats, now: Floats) -> Change:
            moved = self.subject.w + pace * (now - start) * (1, -1)
            held: Change = {"region": self.window} if self.grown else {}
            return held | {"weights": (np.array([*map(rounded, moved, pace)]), b)}

        pen.handle(Grip("the weights", at, drag), "w", radius=13)
        pen.tag(name, at, heading, "w", 14 if pen.small else 16, gap=16)

    def fit(self) -> Change:
        """Show the weights and the solution region, and as much else as leaves the region wide.

        Features of unequal size make it a sliver, which unequal axes open out. If it is thin in
        any view of both, a second Fit closes in on the region alone.
        """
        example, window, stretch = self.region.example, self.overview(), 1.0
        if example is not None and self.thickness_in(window) < WIDE:
            w = self.subject.w
            both = np.vstack([w, example, example + 0.6 * (example - w)])
            for by, wanted in product(
                (1.0, _balance(self.problem)), (np.vstack([both, self.path]), both)
            ):
                closer = _framing(wanted, 0.14, by)
                so_far = self.thickness_in(window, stretch)
                if so_far < WIDE and self.thickness_in(closer, by) >= max(THIN, so_far):
                    window, stretch = closer, by
            if self.region.thin and window == self.window:
                window, stretch = self.close_up(example), 1.0
        return {"region": () if window == self.home else window, "stretch": stretch}

    def overview(self) -> Window:
        """A window on the origin, the weights, their path and some of the solution region."""
        wanted = np.vstack([self.path, np.zeros(2)])
        if self.region.example is not None and self.thickness_in(self.home) < THIN:
            wanted = np.vstack([wanted, self.region.example])
        x, y, half_width, half_height = self.home
        reach = abs(wanted - (x, y)).max(axis=0) / (half_width, half_height)
        return self.home if not wanted.any() or 0.2 < reach.max() < 0.9 else _framing(wanted, 0.6)

    def thickness_in(self, window: Window, stretch: float = 1) -> float:
        return Region.on(Plot.stretched(self.plot.box, window, stretch), self.subject).thickness

    def close_up(self, inside: Floats) -> Window:
        """A window on some weights in the region, near enough to show that it has an inside."""
        half = length(inside) or 1.0
        for _ in range(40):
            window = _framing(np.array([inside - half, inside + half]), 0.1)
            if self.thickness_in(window) >= WIDE:
                break
            half /= 1.5
        return window

    def notes(self) -> list[str]:
        problem, n = self.problem, len(self.problem.training)
        if not n:
            return ["There are no training points yet, so any weights will do."]
        notes = self.region.notes(fit := self.pen.hint(": press Fit"))
        if not self.plot.box.holds(*self.at):
            notes.append(f"w is outside this view{fit}.")
        if self.look.stretch != 1:
            notes.append("The two axes have different scales.")
        if self.descent:
            from perceptron.figures.views.weights.loss_map import rows_used  # Downloaded on demand.

            if (used := rows_used(problem, self.subject.activation)) < n:
                notes.append(f"The loss is estimated from {used:,} of {n:,} points.")
        if problem.kind == "binary" and len(self.lined) + len(solutions.at_origin(problem)) < n:
            rest = "" if self.pen.width < 360 else "; the region uses all"
            notes.append(f"Lines for {len(self.lined)} of {n:,} points{rest}.")
        return notes

    def words(self) -> str:
        subject = self.subject
        words = f"Weight space. {marks.tally(subject)} w is the point {vector(subject.w)}."
        if self.look.bias:
            words += f" This is the slice at b = {num(subject.b)}."
        if self.region.visible:
            words += " The weights that get every training point right are shaded."
        if self.descent:
            words += " Contours show the loss."
        if len(self.path) > 1:
            words += f" Training has come here from {vector(self.path[0])}."
        return words
