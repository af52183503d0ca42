"""The boundary line and its normal w, and what dragging each of them does."""

from typing import NamedTuple, Self

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.geometry import cut, foot, length, nearest_on_segment, turned
from perceptron.core.text.numerals import rounded
from perceptron.figures.axes2d.plot import Plot
from perceptron.figures.drawing.grips import Change, Grip
from perceptron.figures.drawing.marks import draw_vector, share_in_view
from perceptron.figures.drawing.pen import DOTTED, Pen

CRAMPED, SETBACK, SHORT_OF_LINE = 24, 90, 24
"""Pixels: too little room for w, how far back it then starts, and how far from the line it ends."""


def _y_down(v: Floats) -> Floats:
    """A direction on the axes as one in pixels, whose y runs down."""
    return np.array([v[0], -v[1]])


class Boundary(NamedTuple):
    """The line w·x + b = 0 as it lies on a plot."""

    plot: Plot
    w: Floats
    b: float
    ends: Floats
    """Where it leaves the view, in pixels: none if it is out of sight, or w = 0."""
    tail: Floats
    """The point of the line that w is drawn from."""
    setback: float = 0.0
    """Pixels. With no room ahead of the line, w starts this far behind it and points at it."""

    @classmethod
    def on(cls, plot: Plot, w: Floats, b: float, anchor: Floats, *, pinned: bool = False) -> Self:
        """The tail is the line's point nearest to `anchor` that is well in view, unless pinned."""
        if not any(w.tolist()):
            return cls(plot, w, b, np.empty((0, 2)), anchor)
        _, ends = cut(plot.corners(), w, b)
        tail = foot(anchor, w, b)
        x, y = plot.pixel(*tail.tolist()).tolist()
        if len(ends) and not pinned and not plot.box.inset(40).holds(x, y):
            _, inner = cut(plot.corners(40), w, b)
            tail = nearest_on_segment(anchor, *inner[:2]) if len(inner) else ends.mean(axis=0)
        return cls(plot, w, b, plot.pixels(ends[:2]), tail)

    @property
    def normal(self) -> Floats:
        """w's direction in pixels."""
        (w1, w2), norm = self.w.tolist(), length(self.w)
        return np.array([w1 / norm, -w2 / norm] if norm else [np.nan, np.nan])

    @property
    def tail_pixel(self) -> Floats:
        return self.plot.pixel(*self.tail.tolist())

    @property
    def start(self) -> Floats:
        """The pixel at which the arrow begins."""
        return self.tail_pixel - self.setback * self.normal if self.setback else self.tail_pixel

    def with_room(self) -> Self:
        """For a line so near the view's edge that w would be squeezed to nothing."""
        if not len(self.ends) or self.plot.box.inset(14 + CRAMPED).holds(*self.tail_pixel.tolist()):
            return self
        box, tail, normal = self.plot.box.inset(14), self.tail_pixel, self.normal
        if share_in_view(box, tail, CRAMPED * normal) == 1:
            return self
        behind = SETBACK * share_in_view(box, tail, -SETBACK * normal)
        return self._replace(setback=behind) if behind > SHORT_OF_LINE + CRAMPED else self

    @property
    def has_arrow(self) -> bool:
        """Whether the tail is in view."""
        return self.plot.box.holds(*self.tail_pixel.tolist()) and (
            len(self.ends) > 0 or not self.w.any()
        )

    def is_at(self, anchor: Floats) -> bool:
        """Whether the tail is the point nearest to the anchor, and wasn't moved into view."""
        return bool((self.tail == foot(anchor, self.w, self.b)).all())

    def reach(self, v: Floats) -> Floats:
        """A vector, in pixels."""
        v1, v2 = v.tolist()
        return np.array([v1 * self.plot.across, -v2 * self.plot.across])

    def share(self, *vectors: Floats) -> float:
        """The share of their length at which these vectors, drawn from the tail, all fit."""
        box, start = self.plot.box.inset(14), self.start
        share = min(share_in_view(box, start, self.reach(v)) for v in vectors)
        if self.setback:
            return min(share, (self.setback - SHORT_OF_LINE) / length(self.reach(self.w)))
        return share

    def draw_arrow(
        self,
        pen: Pen,
        share: float,
        name: str,
        colour: str,
        *,
        cased: bool = False,
        minor: bool = False,
    ) -> None:
        """w with its right angle, at a share of its true length.

        A `minor` arrow, of a neuron that is not on show, has a small label.
        """
        tail, normal = self.start, self.normal
        corner, tip = self.tail_pixel, tail + share * self.reach(self.w)
        named, heading = tip, normal
        if share == 1 and length(tip - tail) < 24:
            named, name = tail + 48 * normal, f"{name} is short"
        if self.setback:
            pen.line([tip, corner], colour, 2.5, DOTTED)
            named, heading = tail, -normal
        elif named is not tip:
            pen.line([tip, named], colour, 2.5, DOTTED)
        if cased:  # A pale edge sets it off from a crowd of points.
            pen.line([tail, tip], "paper", 9)
        if cased and pen.live:  # And its handle.
            pen.markers([tip], "o", 15, "paper")
        if len(self.ends):
            pen.right_angle(corner, 15 * heading, 15 * turned(normal))
        draw_vector(pen, tail, tip, colour, shortened=share < 1)
        pen.avoid(corner, 12)
        pen.avoid(tip, 11)
        whole = f"{name} (shortened)" if share < 1 and not minor else name
        size = 13 if minor else 14 if len(whole) > 8 and pen.width < 600 else 18
        pen.tag(whole, named, heading, colour, size, gap=14, brief=name)

    def turned_by(self, pixels: Floats, share: float, *, pinned: bool) -> tuple[Floats, float]:
        """The (w, b) once the tip, drawn at a share of its length, has moved by so many pixels."""
        grain, pace = 0.5 / self.plot.across, 1 / (self.plot.across * (share or 1))
        w = np.array([rounded(value, pace / 2) for value in self.w + pace * _y_down(pixels)])
        return w, 0.0 if pinned else rounded(-w @ self.tail, grain * length(w) / 2)

    def slid_by(self, pixels: Floats) -> float:
        """The b of the line moved by so many pixels."""
        per_pixel = length(self.w) / self.plot.across
        return rounded(self.b - float(pixels @ self.normal) * per_pixel, per_pixel)

    def offer_tip(
        self, pen: Pen, share: float, inputs: int, threshold: float, *, pinned: bool
    ) -> None:
        tip = self.start + share * self.reach(self.w)

        def drag(start: Floats, now: Floats) -> Change:
            w, b = self.turned_by(now - start, share, pinned=pinned)
            return {"weights": (w[:inputs], b + threshold), "anchor": tuple(self.tail)}

        pen.handle(Grip("the arrow's tip", tip, drag), "w", radius=13)

    def offer_line(self, pen: Pen, w: Floats, offset: float) -> None:
        """Dragging changes b alone. `w` is the neuron's own, and its b is ours less `offset`."""

        def drag(start: Floats, now: Floats) -> Change:
            return {"weights": (w, self.slid_by(now - start) - offset)}

        pen.grips.parts.append(Grip("the line", self.tail_pixel, drag, "grab", self.ends))
        if pen.live:
            pen.markers([self.tail_pixel], "o", 6.5, "b", "paper", 1.5)
