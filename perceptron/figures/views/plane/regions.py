"""The plane where the largest score wins: a region and an arrow for each class."""

import math
from functools import partial

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.geometry import length, turned
from perceptron.core.text.numerals import rounded, vector
from perceptron.figures.axes2d import measures, shading
from perceptron.figures.axes2d.borders import borders
from perceptron.figures.axes2d.boundary import Boundary
from perceptron.figures.drawing import marks
from perceptron.figures.drawing.grips import Change, Grip
from perceptron.figures.drawing.palette import class_colour
from perceptron.figures.drawing.pen import DASHED, Pen
from perceptron.figures.subject import Subject
from perceptron.figures.views.plane import Plane

MOST_ARROWS = 12


class Regions(Plane):
    """All the arrows leave one point, at one scale, so that they can be compared."""

    def __init__(self, pen: Pen, subject: Subject) -> None:
        super().__init__(pen, subject)
        self.theta = self.on_axes(subject.theta)
        tail = np.zeros(2)
        if not self.plot.box.inset(40).holds(*self.plot.pixel(*tail)):
            tail = np.array([self.plot.x, self.plot.y])
        self.hub = Boundary(self.plot, np.zeros(2), 0.0, np.empty((0, 2)), tail)
        self.moves = self.latest_moves()
        vectors = [*self.theta[:, :2], *(w for move in self.moves.values() for w in move)]
        self.share = self.hub.share(*vectors)

    def on_axes(self, theta: Floats) -> Floats:
        return np.column_stack([theta[:, :-1] @ self.flat.basis, theta[:, -1]])

    def latest_moves(self) -> dict[int, tuple[Floats, Floats]]:
        """By class, w before and after the update on show."""
        subject, event = self.subject, self.subject.event
        if event is None or not event.updated:
            return {}
        moved = (event.before != event.after).any(axis=1)
        if (subject.theta[~moved] != event.after[~moved]).any():  # It is passing several updates.
            return {}
        before, after = self.on_axes(event.before), self.on_axes(event.after)
        return {int(c): (before[c, :2], after[c, :2]) for c in np.flatnonzero(moved)}

    def draw(self) -> str:
        pen, subject, X = self.pen, self.subject, self.problem.X
        pen.caption(self.notes() + self.notes_on_rivals())
        self.plot.keep_labels_off_axis(pen)
        if self.curved:
            self.draw_curved_regions()
            self.draw_rivals()
        else:
            shading.fill_winners(pen, self.plot, self.theta)
            self.draw_data()
            self.draw_rivals()
            if subject.pocket:
                pen.lines(borders(self.plot, self.on_axes(subject.pocket[0])), "w", 2.5, DASHED)
            pen.lines(borders(self.plot, self.theta), "ink", 3)
        marks.draw_rings(pen, subject, self.pixels(X[marks.ringed(subject)]))
        if subject.visited is not None:
            marks.draw_focus(pen, subject, self.pixels(X[subject.visited]), probe=False)
            if self.moves and self.direct:
                measures.draw_position(pen, self.hub, self.flat.place(X[subject.visited]))
        if subject.chosen:
            marks.draw_focus(pen, subject, self.pixels(subject.chosen.x))
        if self.has_arrows:
            self.draw_class_arrows()
        self.offer_grips()
        return self.words()

    @property
    def has_arrows(self) -> bool:
        return self.direct and self.pen.square and len(self.theta) <= MOST_ARROWS

    def draw_curved_regions(self) -> None:
        from perceptron.figures.axes2d.contours import Contours  # Downloaded on demand.
        from perceptron.figures.views.plane.curved_boundary import ahead

        pen, problem = self.pen, self.problem
        lead = partial(ahead, problem, self.subject.model)
        regions = [Contours(self.plot, partial(lead, c), 48) for c in range(problem.neurons)]
        pen.wash(shading.winner_colour(0))
        for index, region in reversed(list(enumerate(regions))):
            region.fill(pen, -1e-300, math.inf, shading.winner_colour(index))
        self.draw_data()
        for region in regions:
            region.stroke(pen, 0, "ink", 3)

    def tip_of(self, w: Floats) -> Floats:
        return self.hub.tail_pixel + self.share * self.hub.reach(w)

    def draw_class_arrows(self) -> None:
        pen, tail = self.pen, self.hub.tail_pixel
        tips = [self.tip_of(w) for w in self.theta[:, :2]]
        steps = {c: (self.tip_of(old), self.tip_of(new)) for c, (old, new) in self.moves.items()}
        for index, (old, _) in steps.items():
            pen.arrow(tail, old, class_colour(index), 2, DASHED)
        for index, tip in enumerate(tips):
            pen.line([tail, tip], "paper", 7)
            pen.arrow(tail, tip, class_colour(index), 4)
        for old, new in steps.values():
            pen.arrow(old, new, "focus", 3)
        pen.markers([tail], "o", 4, "ink")
        for index, tip in enumerate(tips):
            own = index == self.look.neuron
            name = "the arrow's tip" if own else f"the tip of arrow {index + 1}"
            grip = Grip(name, tip, partial(self.turn, index))
            pen.handle(grip, class_colour(index))
        for index, tip in enumerate(tips):
            if self.theta[index, :2].any():
                name = f"w of {self.problem.class_names[index]}"
                pen.tag(name, tip, tip - tail, class_colour(index), 13 if pen.small else 16, gap=13)
        for index, (old, new) in steps.items():
            if length(new - old) > 12 and self.subject.visited is not None:
                sign = "+" if index == self.problem.classes[self.subject.visited] else "−"
                middle, side = (old + new) / 2, turned(new - old)
                outward = side if side @ (middle - tail) >= 0 else -side
                pen.tag(f"{sign}{self.subject.step_name()}", middle, outward, "focus", 16)

    def turn(self, index: int, start: Floats, now: Floats) -> Change:
        """Move one class's tip. Its bias stays."""
        w, pace = self.subject.theta[:, :-1].copy(), 1 / (self.plot.across * (self.share or 1))
        moved = self.theta[index, :2] + pace * (now - start) * (1, -1)
        w[index] = [rounded(value, pace / 2) for value in moved[: w.shape[1]]]
        return {"w": tuple(w.ravel().tolist())}

    def fit(self) -> Change:
        return {"window": ()}

    def notes(self) -> list[str]:
        pen, subject = self.pen, self.subject
        notes = [] if pen.live else marks.thinning_note(subject)
        if not subject.theta[:, :-1].any():
            notes.append("Every w is 0, so one class wins everywhere.")
        elif not pen.small:
            notes.append("The largest score wins. On a border, two classes score the same.")
        if self.has_arrows and self.share < 1:
            notes.append("The arrows are shortened, all alike.")
        if subject.pocket and self.direct:
            notes.append("Dashed green: the pocket's borders.")
        return notes

    def words(self) -> str:
        subject = self.subject
        pairs = zip(self.problem.class_names[:MOST_ARROWS], subject.theta, strict=False)
        arrows = "; ".join(f"{name}, {vector(theta[:-1])}" for name, theta in pairs)
        return f"The plane, in a region for each class. {marks.tally(subject)} Each w: {arrows}."
