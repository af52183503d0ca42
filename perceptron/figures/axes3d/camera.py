"""Three dimensions onto the figure: no perspective, and one scale along every axis."""

import math
from collections.abc import Callable

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.geometry import length
from perceptron.figures.axes3d.cuboid import UP, Cuboid, cross
from perceptron.figures.drawing.grips import Change, Grip
from perceptron.figures.drawing.labels import Box
from perceptron.figures.drawing.pen import Pen
from perceptron.figures.look import LEAST_MAGNIFIED, MOST_MAGNIFIED, Look

Orbit = tuple[float, float]
"""Where the eye is, in degrees: round from the first axis to the second, and up from there."""

DEGREES_A_PIXEL = 0.4
STEEP = math.radians(35)


class Camera:
    """It looks at the middle of a box, which stays in the figure however it is turned."""

    def __init__(
        self,
        pen: Pen,
        box: Cuboid,
        look: Look,
        usual: Orbit,
        *,
        snug: bool = False,
        room: Box | None = None,
    ) -> None:
        """A `snug` camera comes closer: from other sides, only the box's middle level must fit."""
        azimuth, elevation = look.orbit or usual
        self.azimuth, self.elevation = azimuth % 360, min(max(elevation, -90.0), 90.0)
        self.box, self.magnify = box, look.magnify
        turn, tilt = math.radians(self.azimuth), math.radians(self.elevation)
        self.right: Floats = np.array([-math.sin(turn), math.cos(turn), 0])
        self.toward = np.array(
            [math.cos(tilt) * math.cos(turn), math.cos(tilt) * math.sin(turn), math.sin(tilt)]
        )
        """The direction of the eye."""
        self.down: Floats = cross(self.right, self.toward)
        pen.room = room or Box(0, 26, pen.width, pen.height)  # The legend has the top.
        pen.point_scale = min(1.0, 0.8 * self.magnify)
        self.scale = self.magnify * _fitting_scale(
            pen.room, box, abs(tilt), usual if snug else None
        )
        """Pixels to a unit."""
        self.middle: Floats = np.array(pen.room.centre) - (0, 22)
        self._matrix: Floats = self.scale * np.array([self.right, self.down]).T

    def pixels(self, points: Floats) -> Floats:
        """The pixels (..., 2) at which these points (..., 3) appear."""
        return (points - self.box.centre) @ self._matrix + self.middle

    def reach(self, vectors: Floats) -> Floats:
        """Vectors (..., 3) in pixels."""
        return vectors @ self._matrix

    def lifted(self, reach: Floats) -> Floats:
        """The vector that lies flat to the screen and spans so many pixels."""
        return self._matrix @ (reach / self.scale) / self.scale

    def abreast(self, normal: Floats) -> Floats:
        """A unit vector at right angles to `normal` that lies flat to the screen."""
        side = cross(normal, self.toward)
        return side / length(side) if length(side) > 1e-6 else self.right

    def level_with(self, normal: Floats) -> Change:
        """Look horizontally along a plane, from the nearer end."""
        along = cross(UP, normal) if normal[:2].any() else cross(self.right, UP)
        return _looking_from(along if along @ self.toward >= 0 else -along)

    def edge_on(self, normal: Floats) -> Change:
        """The least turn that shows a plane as a line, short of looking from below."""
        along = self.toward - float(self.toward @ normal) * normal
        return _looking_from(along) if along[2] > 1e-3 else self.level_with(normal)

    def offer_grips(self, pen: Pen, edge_on: Callable[[], Change]) -> None:
        def orbit(start: Floats, now: Floats) -> Change:
            across, down = (DEGREES_A_PIXEL * (now - start)).tolist()
            azimuth = (self.azimuth - across + 180) % 360 - 180
            elevation = min(max(self.elevation + down, -90.0), 90.0)
            return {"orbit": (round(azimuth, 1), round(elevation, 1))}

        def zoom(_: Floats, by: float) -> Change:
            return {
                "magnify": min(max(round(self.magnify * by, 3), LEAST_MAGNIFIED), MOST_MAGNIFIED)
            }

        pen.grips.background = Grip("the view", self.middle, orbit, "move")
        pen.grips.zoom, pen.grips.edge_on = zoom, edge_on
        pen.grips.fit = lambda: {"orbit": (), "magnify": 1.0}


def _fitting_scale(room: Box, box: Cuboid, tilt: float, only_from: Orbit | None) -> float:
    """A scale at which the box fits from every side, so that it holds still as the view turns."""
    wide, tall = length(box.half[:2]), float(box.half[2])
    deep, least = wide, STEEP
    if only_from:
        turn, least = map(math.radians, only_from)
        deep = float(abs(box.half[0] * math.cos(turn)) + abs(box.half[1] * math.sin(turn)))
    level = wide * math.sin(max(tilt, least))
    tilt = min(max(tilt, least), math.atan2(deep, tall))
    across, up = room.width / 2 - min(0.07 * room.width, 70), room.height / 2 - 24
    return min(across / wide, up / max(level, deep * math.sin(tilt) + tall * math.cos(tilt)))


def _looking_from(direction: Floats) -> Change:
    x, y, z = direction.tolist()
    angles = math.atan2(y, x), math.atan2(z, math.hypot(x, y))
    return {"orbit": tuple(round(math.degrees(angle), 3) + 0.0 for angle in angles)}
