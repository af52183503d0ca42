"""The plane: points, the boundary, and w leaving it at a right angle."""

import math
from functools import cached_property, lru_cache

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.data.problem import Problem
from perceptron.core.geometry import foot, length
from perceptron.core.margin import verdict
from perceptron.core.model import WinnerModel
from perceptron.core.text.numerals import num, sub, vector
from perceptron.figures.axes2d import measures, shading
from perceptron.figures.axes2d.boundary import Boundary
from perceptron.figures.axes2d.plot import Plot, Window, plot_box, window_around
from perceptron.figures.drawing import marks
from perceptron.figures.drawing.crowd import Crowd
from perceptron.figures.drawing.grips import CROWD, Change, Cloud, Grip
from perceptron.figures.drawing.labels import text_width
from perceptron.figures.drawing.palette import class_colour
from perceptron.figures.drawing.pen import DASHED, Pen
from perceptron.figures.subject import Subject
from perceptron.figures.views.plane.projection import Flat, anchor_of, flatten
from perceptron.figures.views.plane.separability import draw_proof
from perceptron.figures.views.plane.side_labels import label_line


def draw(pen: Pen, subject: Subject) -> str:
    if subject.model.has_hidden_layers and subject.problem.inputs <= 2:
        from perceptron.figures.views.plane.hidden_lines import HiddenLines  # Downloaded on demand.

        return HiddenLines(pen, subject).draw()
    if isinstance(subject.model, WinnerModel) and subject.problem.inputs <= 2:
        from perceptron.figures.views.plane.regions import Regions  # Downloaded on demand.

        return Regions(pen, subject).draw()
    if subject.problem.inputs > 2 and not subject.linear:
        from perceptron.figures.views.plane import by_output, by_score  # Downloaded on demand.

        laid_out = by_output.draw if subject.problem.kind == "numeric" else by_score.draw
        return laid_out(pen, subject)
    return Plane(pen, subject).draw()


@lru_cache(maxsize=2)
def _crowd(problem: Problem, plot: Plot, width: float, height: float) -> Crowd:
    points = problem.X[marks.sample(len(problem.y))] @ np.eye(problem.width, 2)
    return Crowd.of(plot.pixels(points), width, height)


class Plane:
    def __init__(self, pen: Pen, subject: Subject) -> None:
        self.pen, self.subject = pen, subject
        self.problem, self.look = subject.problem, subject.look
        self.flat: Flat = flatten(subject)
        x, y, half_width, half_height = self.look.window or self.flat.window
        self.window: Window = x, y, half_width, half_height
        self.plot = Plot.equal(plot_box(pen, top=26), self.window)
        self.curved = self.problem.derived != "none" or not subject.linear
        self.direct = not (self.curved or self.flat.projected)
        """Whether the axes are the neuron's own, so that any line drawn on them is a neuron."""
        self.pinned = not self.look.bias
        self.shown = marks.sample(len(self.problem.y)) if self.flat.projected else None
        self.before = subject.before
        self.rivals = subject.comparison.rivals if subject.comparison else ()

    @cached_property
    def line(self) -> Boundary:
        return self.boundary_of(self.subject.theta[self.look.neuron])

    def draw(self) -> str:
        pen, subject = self.pen, self.subject
        notes = self.notes()
        draggable = pen.live and self.direct and not subject.asked
        if pen.small and draggable and marks.NO_BOUNDARY in notes:
            notes.remove(marks.NO_BOUNDARY)  # The handle's tag says it.
            pen.notes.append(marks.NO_BOUNDARY)
        pen.caption(notes + self.notes_on_rivals())
        if not self.flat.projected:
            self.plot.keep_labels_off_axis(pen)
        if self.curved:
            from perceptron.figures.views.plane.curved_boundary import (
                draw_curved,  # Downloaded on demand.
            )

            draw_curved(pen, subject, self.plot, self.draw_data)
            self.draw_rivals()
            self.draw_guides()
        else:
            levels = self.fill_background()
            self.draw_data()
            self.draw_rivals()
            self.draw_other_lines()
            pen.line(self.line.ends, subject.colour("ink"), 3)
        self.draw_target()
        self.draw_judgements()
        self.draw_focus()
        if not self.curved:
            if self.direct and subject.asked and subject.asked.attempt:
                from perceptron.figures.views.plane import attempt  # Downloaded on demand.

                attempt.draw(pen, subject.asked, self.line, self.boundary_of)
            elif pen.square:
                self.draw_normal()
            if self.direct and subject.event and subject.event.expected and not subject.destination:
                from perceptron.figures.views.plane import expected  # Downloaded on demand.

                expected.draw(pen, subject, self.boundary_of)
            label_line(pen, subject, self.line)
            self.label_levels(levels)
        self.offer_grips()
        return self.words()

    def pixels(self, X: Floats) -> Floats:
        return self.plot.pixels(self.flat.place(X))

    def boundary_of(self, theta: Floats) -> Boundary:
        anchor, pinned = anchor_of(self.subject), self.pinned and self.direct
        w, b = self.flat.boundary(theta)
        return Boundary.on(self.plot, w, b - self.subject.model.threshold, anchor, pinned=pinned)

    def fill_background(self) -> list[tuple[str, Floats]]:
        pen, plot, line = self.pen, self.plot, self.line
        if not self.look.sided:
            return []
        if self.problem.kind == "layer":
            if self.direct:
                lines = [np.append(*self.flat.boundary(theta)) for theta in self.subject.theta]
                shading.fill_winners(pen, plot, np.array(lines))
        elif (self.look.shade or self.problem.kind == "numeric") and self.subject.norm > 1e-150:
            return shading.fill_bands(pen, plot, line.w, line.b, self.subject.model.threshold)
        else:
            shading.fill_sides(pen, plot, line.w, line.b, self.subject.model.tie)
        return []

    def label_levels(self, levels: list[tuple[str, Floats]]) -> None:
        """Where the bands are narrow, only as many as stand well apart."""
        last = None
        for text, at in levels:
            if last is None or (abs(at - last) > (text_width(text, 12, True) + 16, 22)).any():
                self.pen.tag(text, at, colour="quiet", size=12, gap=-8, optional=True)
                last = at

    def draw_data(self) -> None:
        pen, problem, plot, flat = self.pen, self.problem, self.plot, self.flat

        def axes_and_points() -> None:
            plot.draw_axes(pen, flat.horizontal, flat.vertical, origin=not flat.projected)
            marks.draw_legend(pen, self.subject)
            indices = np.arange(len(problem.y)) if self.shown is None else self.shown
            pixels = self.pixels(problem.X if self.shown is None else problem.X[indices])
            marks.draw_points(pen, self.subject, pixels, indices)
            if flat.projected:
                marks.keep_labels_off(pen, pixels)
            if problem.kind == "numeric" and len(indices) <= 12:
                for at, target in zip(pixels, problem.y, strict=True):
                    if plot.box.holds(*at):
                        pen.tag(f"y = {num(target)}", at, gap=11)
            if flat.horizontal.spread != 1 and plot.box.holds(*plot.pixel(0, 0)):
                pen.tag("the neuron's origin", plot.pixel(0, 0), (-1, 1), "quiet", 12, gap=4)
                pen.markers([plot.pixel(0, 0)], "P", 5, "quiet")

        if flat.projected:
            axes_and_points()
        else:
            if len(problem.y) > marks.FEW and not pen.draft:
                pen.crowd = _crowd(problem, plot, pen.width, pen.height)
            pen.still((problem, plot, self.subject.is_judged), axes_and_points)

    def draw_judgements(self) -> None:
        """Rings round mistakes, and diamonds round ties."""
        pen, subject, X = self.pen, self.subject, self.problem.X
        if len(wrong := marks.ringed(subject, self.shown)):
            marks.draw_rings(pen, subject, self.pixels(X[wrong]))
        if len(subject.ties):
            marks.draw_ties(pen, subject, self.pixels(X[marks.tied(subject, self.shown)]))

    def draw_target(self) -> None:
        if (target := self.problem.target) is not None and self.look.judged:
            from perceptron.figures.views.plane.target_line import (  # Downloaded on demand.
                draw_target,
            )

            draw_target(self.pen, self.plot, self.flat, target)

    def notes_on_rivals(self) -> list[str]:
        if not self.rivals:
            return []
        from perceptron.figures.views.plane import rivals  # Downloaded on demand.

        return rivals.notes_on(self.rivals, self.problem)

    def draw_rivals(self) -> None:
        if self.rivals:
            from perceptron.figures.views.plane import rivals  # Downloaded on demand.

            rivals.draw(self.pen, self.rivals, self.problem, self.plot)

    def draw_other_lines(self) -> None:
        """The proof, the pocket, the line before the update, and a layer's other neurons."""
        pen, subject = self.pen, self.subject
        self.draw_guides()
        if not self.direct:
            return
        if self.look.margin and verdict.has_two_sides(self.problem):
            draw_proof(pen, subject, self.plot, self.flat)
        ghosts = [("before", "quiet", self.before, 0.15)]
        if subject.pocket:
            best, wrong = subject.pocket
            ghosts.append((f"pocket: {wrong:,} wrong", "w", best[0], 0.12))
        for name, colour, theta, place in ghosts:
            ghost = None if theta is None else self.boundary_of(theta)
            if ghost and len(ghost.ends):
                pen.line(ghost.ends, colour, 2.5, DASHED)
                at = (1 - place) * ghost.ends[0] + place * ghost.ends[1]
                pen.tag(name, at, ghost.normal, colour, 13)
        for neuron, theta in enumerate(subject.theta):
            other = self.boundary_of(theta) if neuron != self.look.neuron else None
            if other and len(other.ends):
                pen.line(other.ends, class_colour(neuron), 2)
                if other.has_arrow and pen.square:
                    name = self.problem.class_names[neuron]
                    share = min(other.share(other.w), 120 / length(other.reach(other.w)))
                    other.draw_arrow(pen, share, name, class_colour(neuron), minor=True)

    def draw_guides(self) -> None:
        """What the rule adds to the picture, where that can be drawn with straight lines."""
        if self.subject.has_guides and self.problem.derived == "none":
            from perceptron.figures.views.plane import guides  # Downloaded on demand.

            guides.draw_guides(
                self.pen, self.subject, self.boundary_of, projected=self.flat.projected
            )

    def draw_focus(self) -> None:
        """The point that training is at, and the one that the user has chosen."""
        pen, subject, chosen = self.pen, self.subject, self.subject.chosen
        if subject.visited is not None:
            x = self.flat.place(self.problem.X[subject.visited])
            marks.draw_focus(pen, subject, self.plot.pixel(*x), probe=False)
            if self.before is not None and self.direct:
                measures.draw_position(pen, self.line, x)
        if chosen:
            x = self.flat.place(chosen.x)
            marks.draw_focus(pen, subject, self.plot.pixel(*x))
            if self.look.measure and not self.curved and self.line.has_arrow and subject.norm:
                distance = (subject.score_of(chosen.x) - subject.model.threshold) / subject.norm
                # The card's angle is seen from the anchor, even when that is out of view.
                agrees = self.direct and self.line.is_at(anchor_of(subject))
                measures.draw_projection(pen, self.line, x, distance, angle=agrees)

    def draw_normal(self) -> None:
        pen, subject, line = self.pen, self.subject, self.line
        if not line.has_arrow:
            if self.before is not None and self.direct:  # The addition is worth seeing anyway.
                self.draw_arrows(
                    line._replace(tail=np.array([self.plot.x, self.plot.y]), ends=line.ends[:0])
                )
            return
        line = line.with_room()
        share = self.draw_arrows(line)
        if subject.asked:  # Dragging these would start another run.
            return
        if self.direct:
            line.offer_tip(
                pen, share, self.problem.width, subject.model.threshold, pinned=self.pinned
            )
        if self.has_pair:
            measures.draw_pair(pen, line, self.look.along)
        if subject.norm and not self.pinned:
            line.offer_line(pen, subject.w, line.b - subject.b)

    def draw_arrows(self, line: Boundary) -> float:
        """w and, after an update, the two vectors that add up to it. Returns the share drawn."""
        pen, subject = self.pen, self.subject
        old = (
            self.flat.boundary(self.before)[0] if self.before is not None and self.direct else None
        )
        share = line.share(line.w, *([] if old is None else [old]))
        if subject.norm:
            name = subject.arrow_name(new=old is not None)
            colour, crowd = subject.colour("w"), len(self.problem.y) > CROWD
            line.draw_arrow(pen, share, name, colour, cased=crowd)
        elif self.direct and pen.live and not subject.asked:
            text = "w = 0, no boundary: drag here" if pen.small else "w = 0: drag from here"
            pen.tag(text, line.tail_pixel, colour="w", size=13 if pen.small else 15, gap=16)
        if old is not None:
            new = self.flat.boundary(subject.after)[0]
            measures.draw_update(pen, line, old, new, share, subject.step_name())
        return share

    @property
    def has_pair(self) -> bool:
        in_view = self.line.has_arrow and len(self.line.ends) > 0
        return self.look.pair and self.direct and self.problem.width == 2 and in_view

    def offer_grips(self) -> None:
        grips, plot, problem = self.pen.grips, self.plot, self.problem
        plot.offer_pan_and_zoom(self.pen, "window", self.window)
        grips.fit = self.fit
        if self.shown is not None:
            shown = self.shown
            grips.cloud = Cloud(lambda: self.pixels(problem.X[shown]), problem.rows[shown])
            return

        def inputs_at(pixel: Floats) -> Floats:
            return plot.short_value(pixel)[: problem.inputs]

        def move(row: int, pixel: Floats) -> Change:
            return {"point": (row, inputs_at(pixel))}

        grips.inputs_at = inputs_at
        movable = None if self.subject.asked else move
        grips.cloud = Cloud(lambda: self.pixels(problem.X), problem.rows, movable)
        if self.look.probe and self.subject.chosen:
            at = self.pixels(self.subject.chosen.x)

            def drag(start: Floats, now: Floats) -> Change:
                return {"probe": tuple(inputs_at(at + now - start))}

            grips.parts.append(Grip("the probe", at, drag, "move"))

    def fit(self) -> Change:
        """Show the data and, if that leaves it out of sight, the line too."""
        if self.curved:
            return {"window": ()}
        x, y, half_width, half_height = self.flat.window
        line, centre = self.line, np.array([x, y])
        fitted = Boundary.on(Plot.equal(self.plot.box, self.flat.window), line.w, line.b, centre)
        if len(fitted.ends) or not self.subject.norm:
            return {"window": ()}
        nearest, half = foot(centre, line.w, line.b), np.array([half_width, half_height])
        low, high = np.minimum(centre - half, nearest), np.maximum(centre + half, nearest)
        return {"window": window_around(low, high, 0.3)}

    def notes(self) -> list[str]:
        subject, problem = self.subject, self.problem
        notes = marks.data_notes(subject)
        if not self.pen.live and self.shown is None:
            notes += marks.thinning_note(subject)
        if not subject.linear and subject.model.last is not None:
            from perceptron.figures.views.plane import vote  # Downloaded on demand.

            return [*notes, vote.note(subject)]
        if not subject.linear:
            from perceptron.figures.views.plane import counts  # Downloaded on demand.

            return [*notes, *counts.notes(subject)]
        line, narrow = self.line, self.pen.live and self.pen.width < 420
        if self.curved:
            made = problem.derived_names
            made = made if len(made) < 4 else (*made[:2], "…", made[-1])
            return [*notes, f"The curve is flat in (x₁, x₂, {', '.join(made)})."]
        if subject.norm and not len(line.ends):
            hint = self.pen.hint(" Press Fit to find it.")
            notes.append(f"The boundary is outside this view.{hint}")
        elif self.direct and problem.width == 2 and subject.norm and not all(subject.w.tolist()):
            unused, lie = (1, "vertical") if subject.w[0] else (0, "horizontal")
            notes.append(
                f"{sub('w', unused)} = 0: the line is {lie}; {sub('x', unused)} has no say."
            )
        if self.shown is not None:
            true = "" if narrow else ": each point is on its true side"
            notes.append(f"A projection of {problem.width} features{true}.")
            notes += marks.sample_note(subject, self.shown)
        if isinstance(subject.model, WinnerModel):
            why = "The largest z wins." if narrow else "It is the largest score that decides."
            notes.append(f"The line is one class's z = 0. {why}")
        if problem.kind == "layer" and self.direct and (self.pen.width > 600 or self.pen.frame):
            notes.append("Shading: the largest score wins. Lines: each neuron's own z = 0.")
        if self.has_pair:
            notes.append(measures.pair_note(line, self.look.along))
        return notes

    def words(self) -> str:
        subject = self.subject
        words = f"The plane. {marks.tally(subject)}"
        if self.direct and subject.norm and self.look.judged:
            line = self.line
            degrees = math.degrees(math.atan2(line.w[1], line.w[0]))
            words += (
                f" The boundary is a straight line through {vector(line.tail.tolist(), 3)}, and"
                f" w = {vector(subject.w.tolist())} leaves it at a right angle,"
                f" {num(round(degrees))}° from the first axis."
            )
        return words
