"""Constructions on the plane: one point measured against w, and two points on the boundary."""

import math
from collections.abc import Iterator
from itertools import chain

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.geometry import angle_from, length, turned
from perceptron.core.hyperplane import scores
from perceptron.core.text.numerals import factor, num, rounded
from perceptron.figures.axes2d.boundary import Boundary
from perceptron.figures.drawing.grips import Change, Grip
from perceptron.figures.drawing.labels import LINE_HEIGHT, Label, around, text_width
from perceptron.figures.drawing.pen import DASHED, DOTTED, Pen


def draw_projection(pen: Pen, line: Boundary, x: Floats, distance: float, *, angle: bool) -> None:
    """Drop x onto the axis of w. Seen from the tail, its shadow's length is its signed distance."""
    tail, normal, point = line.tail_pixel, line.normal, line.plot.pixel(*x)
    if length(point - tail) > 1e5:
        return
    shadow = tail + float((point - tail) @ normal) * normal
    aside = point - shadow
    outward = -aside / length(aside) if length(aside) > 1 else turned(normal)
    pen.line([tail, shadow], "focus/35", 11)
    pen.line([tail, point], "focus", 2)
    pen.line([point, shadow], "focus", 2, DASHED)
    if length(aside) > 20 and length(shadow - tail) > 30:
        pen.right_angle(shadow, -9 * outward, -9 * math.copysign(1, distance) * normal, "focus")
    degrees = angle_from(line.tail, x, line.w)
    if angle and degrees is not None:
        sweep = np.linspace(0, math.radians(degrees), 20)[:, None]
        arc = np.cos(sweep) * normal - np.sin(sweep) * outward
        radius = max(38, min(1500 / max(degrees, 1), 0.6 * length(point - tail)))
        pen.line(tail + radius * arc, "focus", 2)
        # Inside the angle if there is room, or else just outside one of its arms.
        name = f"{degrees:.1f}°"
        inside = (tail + (radius + out) * arc[10] for out in (24, 42, 60))
        spots = beside(name, tail, tail + 2 * radius * arc[-1], arc[-1] - arc[-2])
        pen.tag_at_best(name, chain(map(tuple, inside), spots), "focus", of=tail + radius * arc[10])
    name = f"distance {num(distance, 3)}"
    side = outward if length(shadow - tail) > 20 else -normal  # Or it would lie on the line.
    pen.tag_at_best(name, beside(name, tail, shadow, side), "focus", of=(tail + shadow) / 2)


def beside(
    text: str, start: Floats, end: Floats, side: Floats, size: float = 15
) -> Iterator[tuple[float, float]]:
    """Middles for a label that stands clear of a segment, on a side of it if it can."""
    dx, dy = (side / (length(side) or 1)).tolist()
    (x0, y0), (x1, y1) = start.tolist(), end.tolist()
    extent = (abs(dx) * text_width(text, size, True) + abs(dy) * size * LINE_HEIGHT) / 2
    for out in (extent + 8, extent + 20, -extent - 8):
        for share in (0.5, 0.7, 0.3, 0.9, 0.1):
            yield x0 + share * (x1 - x0) + out * dx, y0 + share * (y1 - y0) + out * dy


def pair_offsets(line: Boundary, along: tuple[float, ...]) -> list[float]:
    """How far along the line, from the tail, the two sliding points are. They stay in view."""
    direction = turned(line.normal)
    low, high = sorted(float((end - line.tail_pixel) @ direction) for end in line.ends)
    size = min(line.plot.box.width, line.plot.box.height)
    return [min(max(share * size, low + 14), high - 14) for share in along]


def pair_note(line: Boundary, along: tuple[float, ...]) -> str:
    first, second = pair_offsets(line, along)
    between = (second - first) / line.plot.across * turned(line.w) / length(line.w)
    terms = " + ".join(f"{factor(w)}×{factor(d)}" for w, d in zip(line.w, between, strict=True))
    return f"w·(x − x′) = {terms} = {num(float(scores(between, line.w, 0.0)))}"


def draw_pair(pen: Pen, line: Boundary, along: tuple[float, ...]) -> None:
    """x and x′, which slide along the boundary, and the vector between them."""
    direction, size = turned(line.normal), min(line.plot.box.width, line.plot.box.height)
    offsets = pair_offsets(line, along)
    places = [line.tail_pixel + offset * direction for offset in offsets]
    pen.arrow(places[1], places[0], "focus", 4.5)
    for index, name in enumerate(("x", "x′")):

        def drag(start: Floats, now: Floats, index: int = index) -> Change:
            share = rounded((offsets[index] + float((now - start) @ direction)) / size, 0.001)
            return {"along": (share, along[1]) if index == 0 else (along[0], share)}

        pen.handle(Grip(f"the point {name}", places[index], drag), "focus")
        pen.tag(name, places[index], -line.normal, "focus", 17, gap=13)
    pen.tag("x − x′", (places[0] + places[1]) / 2, -line.normal, "focus")


def draw_update(
    pen: Pen, line: Boundary, old: Floats, new: Floats, share: float, name: str, was: str = "old w"
) -> None:
    """The old w and the step, tip to tail. They end where w does, which is on its way to `new`."""
    tail = line.start
    across = turned(line._replace(w=new).normal) if new.any() else np.zeros(2)
    joint, tip = tail + share * line.reach(old), tail + share * line.reach(line.w)
    # Arrows that lie on one line are set side by side, so that each can be seen.
    in_line = new.any() and old.any() and abs(float((joint - tail) @ across)) < 9
    aside, inside = -14.0 * in_line * across, (tail + joint + tip) / 3
    first = (was, "quiet", tail + aside, joint + aside)
    arrows = first, (name, "focus", joint + 2 * aside, tip + 2 * aside)
    for _, colour, start, end in arrows:
        pen.arrow(start, end, colour, 3 if old.any() else 2)
    for text, colour, start, end in reversed(arrows):  # The step matters more.
        if length(end - start) > 12:
            middle, side = (start + end) / 2, turned(end - start)
            outward = side if side @ (middle - inside) >= 0 else -side
            size = 12 if pen.small else 15
            label = Label(
                text, middle[0], middle[1], 0.5, colour, size, text_width(text, size, True)
            )
            ring = around(label, math.atan2(outward[1], outward[0]), 8)
            spots = chain(beside(text, start, end, outward, size), ring)
            pen.tag_at_best(text, spots, colour, size, optional=text == was, of=middle)


def draw_position(pen: Pen, line: Boundary, x: Floats) -> None:
    """The offending point as a vector from the origin, to which the step is parallel."""
    origin, point = line.plot.pixel(0, 0), line.plot.pixel(*x)
    if pen.room.holds(*origin) and pen.room.holds(*point):
        pen.line([origin, point], "focus", 2.5, DOTTED)
    if pen.room.holds(*point):
        pen.tag("x", point, point - origin, "focus", 17, gap=20)
