"""Draw a view from a link on a real renderer, and keep a record of what was drawn."""

from itertools import combinations
from typing import NamedTuple

import numpy as np
from matplotlib.path import Path
from matplotlib.transforms import Bbox

from perceptron.figures import charts, views
from perceptron.figures.drawing.palette import rgba
from perceptron.figures.drawing.pen import SOLID, Pen
from perceptron.figures.drawing.screen import Screen
from perceptron.lab.sharing.links import read_link
from perceptron.lab.state.timeline import Timeline

LAPTOP, BESIDE, PHONE, TINY = (965, 640), (480, 640), (390, 380), (120, 100)

AWKWARD = [
    "data=blank",
    "data=blank&rule=gradient&activation=identity",
    "data=and&w=0,0&b=0",
    "data=and&w=1e-300,-1e-300&b=1e-300",
    "data=and&w=1e-300,0&b=1e100",
    "data=xor&w=1e100,-1e100&b=1e100&step=3",
    "data=or&bias=0&tie=negative&step=6",
    "data=and&probe=1e100,-1e100",
    "data=and&probe=0,0&region=1e100,0,1e-100,1e-100",
    "data=blobs&region=0,0,1e100,1e100&step=9",
    "data=blobs&n=5000&test=30&rule=gradient&step=40&selected=7",
    "data=blobs&n=2&test=50&rule=gradient&activation=step&step=1",
    "data=five&w=1e100,1e100&selected=2",
    "data=five&rate=100&step=50",
    "points=0,0,1&w=1,1",
    "points=0,0,1;0,0,-1&rule=gradient&activation=identity",
    "points=1,2,1;3,1,1&bias=0&step=2",
    "points=5,1,1;5,2,-1;5,3,1&scale=1&w=0,1",
    "points=1e100,1e100,1;-1e100,1e99,-1&w=1e100,1e100&b=1&rule=gradient",
    "points=1e100,1e100,1;-1e100,1e99,-1&w=1e100,1e100&rule=gradient&activation=identity",
    "points=1e-300,0,1;0,1e-300,-1&w=1e-300,1&b=-1e100",
    "points=1e9,1e9,1;1000000001,1e9,-1&w=1,0&b=-1e9&step=4",
]
"""Valid scenes of two features, at the edges of what a link can say."""


class Line(NamedTuple):
    points: np.ndarray
    colour: str
    width: float
    dashed: bool


class Sketch(Pen):
    """The finished picture of a link."""

    def __init__(self, link, size=LAPTOP, chart=None, theme="light"):
        self.screen = Screen(*size, 1, theme)
        self.screen.pen()
        super().__init__(self.screen.renderer, *size, 1, theme)
        self.drawn, self.arrows, self.marks, self.bars = [], [], [], []
        self.stroked, self.dotted, self.backings = [], [], []
        self.scene, complaints = read_link(link)
        assert not complaints
        timeline = Timeline()
        if self.scene.step:
            timeline.run_of(self.scene).advance(self.scene.step)
        self.subject = timeline.subject_of(self.scene)
        chart = chart or self.scene.chart
        draw = charts.draw if chart else views.draw
        self.words = draw(chart or self.scene.view, self, self.subject)

    def line(self, points, colour, width=1.5, dash=SOLID):
        self.drawn.append(Line(np.array(points), colour, width, dash != SOLID))
        super().line(points, colour, width, dash)

    def lines(self, lines, colour, width=1, dash=SOLID):
        self.drawn += [Line(np.array(points), colour, width, dash != SOLID) for points in lines]
        super().lines(lines, colour, width, dash)

    def path(self, path, stroke="ink", width=0, *more, **style):
        if width >= 1.5 and "paper" not in stroke:
            points = np.array(path.vertices, dtype=float)
            starts = np.flatnonzero(np.asarray(path.codes) == Path.MOVETO)[1:]
            pieces = map(Path, np.split(points, starts))
            self.stroked += [(len(self.backings), piece, self.room) for piece in pieces]
        super().path(path, stroke, width, *more, **style)

    def rectangle(self, box, fill, *edge):
        if fill and fill.startswith("paper"):
            self.backings.append(box)
        super().rectangle(box, fill, *edge)

    def rectangles(self, boxes, fill, **style):
        self.bars += boxes
        super().rectangles(boxes, fill, **style)

    def arrow(self, tail, tip, colour, width=3, dash=SOLID):
        self.arrows.append((colour, tail, tip))
        super().arrow(tail, tip, colour, width, dash)

    def markers(self, points, shape, radius, fill, edge="paper", width=0):
        self.marks += [(fill, edge, np.array(at)) for at in points]
        if len(points) and fill and not fill.startswith("paper"):
            self.dotted.append((len(self.backings), np.array(points), radius))
        super().markers(points, shape, radius, fill, edge, width)

    @property
    def texts(self):
        return [label.text for label in self.labels]

    def segments(self, colour):
        return [
            line.points for line in self.drawn if (line.colour, len(line.points)) == (colour, 2)
        ]

    def painted(self, colour):
        """Which pixels are exactly this colour, indexed by [y, x]."""
        wanted = np.round(255 * np.array(rgba(self.theme, colour)))
        return (np.asarray(self.renderer.buffer_rgba()) == wanted).all(axis=2)

    def ruler(self):
        """From pixels across to values, as a reader would have it from the ticks."""
        ticks = [t for t in self.labels if 0 < t.y - self.room.bottom < 15 and t.align == 0.5]
        return np.poly1d(np.polyfit([t.x for t in ticks], [number(t.text) for t in ticks], 1))

    def misplaced_labels(self):
        """Those that leave the figure or lie on one another."""
        outside = [t.text for t in self.labels if t.box.overlap(self.box) < 0.97 * _area(t.box)]
        pairs = combinations(self.labels, 2)
        return outside + [(a.text, b.text) for a, b in pairs if a.box.inset(2).overlap(b.box) > 0]

    def struck_labels(self):
        """The labels in the picture that a line runs through, other than a hairline."""
        return [
            label.text
            for label in self.labels
            if label.halo
            and any(
                path.intersects_bbox(_letters(label), filled=False)
                for order, path, room in self.stroked
                if room.holds(*label.box.centre) and not self.is_backed(label, order)
            )
        ]

    def covering_labels(self):
        """The labels in the picture that lie on a point or a handle."""
        return [
            label.text
            for label in self.labels
            if label.halo
            and any(
                _letters(label).padded(0.7 * radius).count_contains(points)
                for order, points, radius in self.dotted
                if not self.is_backed(label, order)
            )
        ]

    def is_backed(self, label, order):
        """Whether paper was laid under a label, over what was drawn at this place in the order."""
        return any(box.overlap(label.box) > 0.9 * _area(label.box) for box in self.backings[order:])


def _letters(label):
    (x, y), half_width, half_height = label.box.centre, label.width / 2, 0.4 * label.size
    return Bbox.from_extents(x - half_width, y - half_height, x + half_width, y + half_height)


def _area(box):
    return box.width * box.height


def number(text):
    return float(text.replace("−", "-"))
