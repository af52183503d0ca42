"""Data points in three dimensions, in front of a plane or seen faintly through it."""

import math
from collections.abc import Iterator
from itertools import islice

import numpy as np

from perceptron.core.arrays import Floats, Ints, Mask
from perceptron.core.geometry import length
from perceptron.figures.axes3d.camera import Camera
from perceptron.figures.axes3d.cuboid import Section
from perceptron.figures.drawing import marks
from perceptron.figures.drawing.grips import Cloud
from perceptron.figures.drawing.labels import Label, Place, around, text_width
from perceptron.figures.drawing.pen import DASHED, Pen, Points
from perceptron.figures.subject import Subject

FADED = 52
"""The strength, in percent, of what lies behind a plane."""


def _faded(colour: str) -> str:
    return f"{colour}:{FADED}"


class _Veiled(Pen):
    """Passes marks on to another pen, faded. That is far cheaper than a see-through plane."""

    def __init__(self, pen: Pen) -> None:
        vars(self).update(vars(pen))
        self._pen = pen

    def markers(
        self,
        points: Points,
        shape: str,
        radius: float,
        fill: str | None,
        edge: str = "paper",
        width: float = 0,
    ) -> None:
        self._pen.markers(points, shape, radius, fill and _faded(fill), _faded(edge), width)


def draw_crowd(
    pen: Pen, subject: Subject, camera: Camera, plane: Section, places: Floats, shown: Ints
) -> None:
    """The problem's points `shown`, which lie at `places`, over a plane that is already filled."""
    pixels, hidden = camera.pixels(places), plane.hides(places, camera.toward)
    marks.keep_labels_off(pen, pixels)
    ringed = np.zeros(len(shown), dtype=bool)
    ringed[shown.searchsorted(marks.ringed(subject, shown))] = True

    tied = np.isin(shown, marks.tied(subject, shown)) if len(subject.ties) else None

    def draw(pen: Pen, these: Mask) -> None:
        if these.any():
            marks.draw_points(pen, subject, pixels[these], shown[these])
            marks.draw_rings(pen, subject, pixels[these & ringed])
            if tied is not None:
                marks.draw_ties(pen, subject, pixels[these & tied])

    draw(_Veiled(pen), hidden)
    draw(pen, ~hidden)
    pen.grips.cloud = Cloud(lambda: pixels, subject.problem.rows[shown])


def draw_shadows(pen: Pen, subject: Subject, pixels: Floats, shown: Ints) -> None:
    """The problem's points `shown`, small and faint."""
    marks.draw_points(_Veiled(pen), subject, pixels, shown, 0.55 * marks.point_radius(pen, subject))


def draw_focus(pen: Pen, subject: Subject, camera: Camera, place: Floats) -> Floats | None:
    """Mark `subject.focus` at a place. Returns its pixel, if that is in view."""
    remote = length(place - camera.box.centre) > 100 * camera.box.radius
    if remote or not pen.room.holds(*(pixel := camera.pixels(place))):
        return None
    marks.draw_focus(pen, subject, pixel)
    return pixel


def draw_ghost(pen: Pen, camera: Camera, plane: Section | None) -> Floats:
    """The plane as it was before a training step, if any. Returns its corners' pixels."""
    if plane is None:
        return np.empty((0, 2))
    corners = camera.pixels(plane.corners)
    pen.outline(corners, "quiet", 2, DASHED)
    return corners


def label_corner(
    pen: Pen,
    camera: Camera,
    corners: Floats,
    heading: Floats,
    text: str,
    colour: str = "ink",
    *,
    optional: bool = True,
) -> None:
    """Name a polygon, given in pixels, at a corner with room: the furthest towards `heading`."""
    if pen.draft:
        return
    in_view = [at for at in corners[np.argsort(-(corners @ heading))] if pen.room.holds(*at)]
    if in_view:
        size = 12 if pen.small else 14
        middles = (
            middle for at in in_view for middle in _outside(text, size, at, at - camera.middle)
        )
        pen.tag_at_best(text, middles, colour, size, optional=optional, of=in_view[0])


def _outside(text: str, size: float, corner: Floats, heading: Floats) -> Iterator[Place]:
    x, y = corner.tolist()
    label = Label(text, x, y, 0.5, "", size, text_width(text, size, True))
    return islice(around(label, math.atan2(heading[1], heading[0]), 5), 8)


def crowded(subject: Subject) -> bool:
    return len(subject.problem.y) > 30


def draw_legend(pen: Pen, subject: Subject) -> None:
    room, pen.room = pen.room, pen.room._replace(left=10)
    marks.draw_legend(pen, subject)
    pen.room = room
