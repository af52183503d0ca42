"""The solution region as it lies in a view of weight space, and what to say if it doesn't."""

from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.data.problem import Problem
from perceptron.core.geometry import length
from perceptron.core.hyperplane import is_wrong
from perceptron.core.margin import solutions
from perceptron.figures.axes2d.plot import Plot
from perceptron.figures.drawing.labels import text_width
from perceptron.figures.drawing.pen import Pen
from perceptron.figures.subject import Subject
from perceptron.figures.views.weights.constraints import Constraints

THIN, WIDE = 7, 20
"""Pixels. A thin region can't be told from its edges, and a wide one is easy to see."""


class Region(NamedTuple):
    subject: Subject
    corners: Floats
    """Its corners in pixels. There are none if no part of it is in view."""
    shapers: list[int]
    """The points whose lines form its edges."""

    @classmethod
    def on(cls, plot: Plot, subject: Subject) -> Self:
        if subject.problem.kind != "binary" or not _origin_right(subject, subject.b):
            return cls(subject, np.empty((0, 2)), [])
        return cls(subject, *_in_view(subject.problem, plot, subject.b))

    @property
    def visible(self) -> bool:
        return len(self.corners) > 0

    @property
    def area(self) -> float:
        """In square pixels, of the part in view."""
        corners = self.corners.tolist()
        sides = zip(corners, corners[1:] + corners[:1], strict=True)
        return abs(float(sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in sides))) / 2

    @property
    def thickness(self) -> float:
        """Its mean width in pixels, across its longest direction."""
        if not self.visible:
            return 0.0
        return self.area / (length(self.corners.max(axis=0) - self.corners.min(axis=0)) or 1)

    @property
    def thin(self) -> bool:
        return self.visible and self.thickness < THIN

    @property
    def example(self) -> Floats | None:
        """Some weights inside it, in view or not. None if it is empty."""
        return _example(self.subject, self.subject.b)

    def fill(self, pen: Pen) -> None:
        pen.fill(self.corners, "w:28", smooth=False)

    def label(self, pen: Pen) -> None:
        """Name the region inside it or, if it is too small for that, at the end of a leader."""
        if not (self.visible and len(self.subject.problem.training)):
            return
        name, size, middle = "solution region", 13 if pen.small else 15, self.corners.mean(axis=0)
        if self.area > (0.9 * text_width(name, size)) ** 2:
            pen.tag(name, middle, (0, -1), "w", size, gap=-9)
            return
        pen.tag(name, middle, (-1, 1), "w", size, gap=50)
        pen.markers([middle], "o", 2, "w")

    def notes(self, fit: str) -> list[str]:
        """`fit` ends a note on a region that another window would show better."""
        problem, look = self.subject.problem, self.subject.look
        if problem.kind != "binary":
            return []
        if not _origin_right(self.subject, self.subject.b):
            return [f"x = (0, 0) is wrong for every w. {self._why_empty()}"]
        notes = []
        if len(solutions.at_origin(problem)):
            notes.append(
                "x = (0, 0) has no line: at this b any w gets it right."
                if look.bias
                else "x = (0, 0) has no line: any w gets it right."
            )
        if self.thin and self.example is not None:
            return [*notes, f"The solution region is thin here{fit}."]
        if self.visible:
            return notes
        if self.example is None:
            return [*notes, self._why_empty()]
        return [*notes, f"The solution region is outside this view{fit}."]

    def _why_empty(self) -> str:
        why = "The solution region is empty at every b: no line separates the classes."
        if not self.subject.look.bias:
            why = "The solution region is empty without a bias."
        elif _example(self.subject, -1.0) is not None:
            why = "The solution region is empty at this b: try a negative b."
        elif _example(self.subject, 1.0) is not None:
            why = "The solution region is empty at this b: try a positive b."
        else:
            return why
        ties_matter = self.subject.model.tie != "mistake" or len(self.subject.ties)
        return f"{why} That leaves ties aside." if ties_matter else why


def _origin_right(subject: Subject, b: float) -> bool:
    y = subject.problem.y[solutions.at_origin(subject.problem)]
    return not (len(y) and is_wrong(np.full(len(y), b), y, subject.model.tie).any())


def _example(subject: Subject, b: float) -> Floats | None:
    if subject.problem.kind != "binary" or not _origin_right(subject, b):
        return None
    return solutions.solution_at(subject.problem, b)


@lru_cache(maxsize=2)
def _in_view(problem: Problem, plot: Plot, b: float) -> tuple[Floats, list[int]]:
    indices = solutions.deciding(problem)
    normals, offsets = Constraints.on(plot, problem.X[indices], problem.y[indices], b)
    left, top, right, bottom = plot.box
    view = np.array([(left, top), (right, top), (right, bottom), (left, bottom)], dtype=float)
    corners, cutters = solutions.common_part(view, normals, offsets)
    # Lines that meet in a point, or lie on each other, leave corners with nothing between them.
    if len(corners) and (normals @ corners.mean(axis=0) + offsets < 1e-9).any():
        corners = corners[:0]
    return corners, indices[cutters].tolist()
