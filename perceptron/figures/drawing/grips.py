"""What can be taken hold of in a picture. A view offers these as it draws."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from perceptron.core.arrays import Floats, Ints
from perceptron.core.geometry import length, nearest_on_segment
from perceptron.figures.drawing.labels import Box

Change = dict[str, Any]
"""New values of settings, by name. Three more names are understood:

"weights": (w, b) for the neuron on show, "point": (row, its inputs as the neuron sees them), and
"attempt": the new weights, while the user is asked for them.
"""

CROWD = 1000
"""Above this many points, marks are thinned and a point no longer wins over a line behind it."""


class Grip(NamedTuple):
    name: str
    """What a screen reader calls it, such as "the arrow's tip"."""
    at: Floats
    """Its place in pixels."""
    drag: Callable[[Floats, Floats], Change]
    """What a drag from one pixel to another changes."""
    cursor: str = "grab"
    segment: Floats | None = None
    """For a line, its two ends: it can be held anywhere between them."""
    row: int | None = None
    """For a data point, its row: taking hold selects it."""
    pad: Box | None = None
    """For a pen, where it can be put down. Each drag is then the next piece of a stroke."""
    area: Box | None = None
    """For something larger than a handle, all that can be pressed."""
    chooses: Change | None = None
    """What taking hold of it changes, before any drag."""

    def distance(self, pixel: Floats) -> float:
        if self.pad:
            return 0.0 if self.pad.holds(*pixel) else np.inf
        if self.area and self.area.holds(*pixel):
            return 0.0
        nearest = self.at if self.segment is None else nearest_on_segment(pixel, *self.segment)
        return length(pixel - nearest)


class Cloud(NamedTuple):
    """Data points that can be picked, and moved too if `move` (row, pixel) is given."""

    pixels: Callable[[], Floats]
    rows: Ints
    move: Callable[[int, Floats], Change] | None = None

    def grip(self, index: int, at: Floats) -> Grip:
        row, move = int(self.rows[index]), self.move

        def drag(start: Floats, now: Floats) -> Change:
            return move(row, at + now - start) if move else {}

        return Grip("the selected point", at, drag, "move" if move else "pointer", row=row)

    def nearest(self, pixel: Floats) -> Grip:
        pixels = self.pixels()
        index = int(((pixels[:, 0] - pixel[0]) ** 2 + (pixels[:, 1] - pixel[1]) ** 2).argmin())
        return self.grip(index, pixels[index])


@dataclass
class Grips:
    parts: list[Grip] = field(default_factory=list)
    cloud: Cloud | None = None
    background: Grip | None = None
    """Dragging anywhere else: pan or orbit."""
    zoom: Callable[[Floats, float], Change] | None = None
    """Magnify by a factor about a pixel."""
    fit: Callable[[], Change] | None = None
    edge_on: Callable[[], Change] | None = None
    """In three dimensions, look along the plane."""
    inputs_at: Callable[[Floats], Floats] | None = None
    """The inputs that a pixel stands for, in a view where points can be placed."""
    run_at: Callable[[Floats], tuple[int, int] | None] | None = None
    """In a chart of many runs, the group and the place of the run that a tap would open."""

    def find(self, pixel: Floats, reach: float, only_row: int | None = None) -> Grip | None:
        """The nearest thing within reach. A small target gets a head start on a long one.

        Given `only_row`, no other data point can be found.
        """
        found = [(grip, 0 if grip.segment is not None else reach / 2) for grip in self.parts]
        if only_row is not None:
            found += [(grip, 3) for grip in self.of_row(only_row)]
        elif self.cloud and len(self.cloud.rows):
            crowded = len(self.cloud.rows) > CROWD
            found.append((self.cloud.nearest(pixel), -reach / 2 if crowded else 3))
        near = [
            (distance - lead, order)
            for order, (grip, lead) in enumerate(found)
            if (distance := grip.distance(pixel)) <= reach + max(lead, 0)
        ]
        return found[min(near)[1]][0] if near else None

    def in_turn(self, selected: int) -> list[Grip]:
        """Everything that the keyboard can hold."""
        return self.parts + self.of_row(selected) + ([self.background] if self.background else [])

    def of_row(self, row: int) -> list[Grip]:
        """The grip of a data point, if it is on show and can be moved."""
        if not (self.cloud and self.cloud.move):
            return []
        indices = np.flatnonzero(self.cloud.rows == row).tolist()
        return [self.cloud.grip(index, self.cloud.pixels()[index]) for index in indices]
