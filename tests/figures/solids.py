"""For the three-dimensional views: a recorded drawing, and its projection worked out anew."""

from itertools import combinations
from typing import NamedTuple

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from scipy.spatial.transform import Rotation

from perceptron.figures import views
from perceptron.figures.drawing.pen import Pen
from perceptron.figures.views.space import _Space
from perceptron.lab.lab import Lab
from perceptron.lab.sharing.links import read_link
from perceptron.lab.state.timeline import Timeline


class Mark(NamedTuple):
    kind: str
    colour: str
    points: np.ndarray


class Drawing(Pen):
    """A link's view, really drawn, with a record of its shapes in order."""

    def __init__(self, link, width=900, height=640):
        super().__init__(RendererAgg(width, height, 72), width, height, 1, "light")
        self.scene = read_link(link)[0] if isinstance(link, str) else link
        timeline = Timeline()
        if self.scene.step:
            timeline.run_of(self.scene).advance(self.scene.step)
        self.subject, self.marks = timeline.subject_of(self.scene), []
        self.words = views.draw(self.scene.view, self, self.subject)

    def _note(self, kind, colour, points):
        if len(points):
            self.marks.append(Mark(kind, colour, np.array(points, dtype=float)))

    def fill(self, corners, colour, **options):
        self._note("fill", colour, corners)
        super().fill(corners, colour, **options)

    def line(self, points, colour, *style):
        self._note("dashed" if len(style) > 1 and style[1][0] else "line", colour, points)
        super().line(points, colour, *style)

    def lines(self, lines, colour, *style):
        self._note("lines", colour, lines)
        super().lines(lines, colour, *style)

    def markers(self, points, shape, radius, fill, edge="paper", width=0):
        self._note("markers" if fill else "rings", fill or edge, points)
        super().markers(points, shape, radius, fill, edge, width)

    def arrow(self, tail, tip, colour, *style):
        self._note("arrow", colour.partition(":")[0], [tail, tip])
        super().arrow(tail, tip, colour, *style)

    def right_angle(self, corner, u, v, colour="ink"):
        self._note("right angle", colour, [corner, u, v])
        super().right_angle(corner, u, v, colour)

    def find(self, kind, *colours):
        return [mark.points for mark in self.marks if mark.kind == kind and mark.colour in colours]

    def grip(self, name):
        return next((grip for grip in self.grips.in_turn(-1) if grip.name == name), None)

    @property
    def tail(self):
        """Where w stands in the 3D view, if it does."""
        return _Space(self, self.subject).tail if self.subject.norm else None

    @property
    def texts(self):
        return [label.text for label in self.labels]

    def after(self, change):
        """The drawing once the lab has made a change."""
        lab = Lab()
        lab.history.scene = self.scene
        lab.apply(change)
        return Drawing(lab.scene, self.width, self.height)

    def dragged(self, name, by):
        grip = self.grip(name)
        return self.after(grip.drag(grip.at, grip.at + by))


class Eye:
    """The projection that an orbit stands for, by SciPy's rotations.

    Only one scale and the place of the origin are fitted, to places whose pixels are known.
    """

    def __init__(self, orbit, places, pixels):
        turn = Rotation.from_euler("ZY", [orbit[0], -orbit[1]], degrees=True)
        self.toward, right, up = turn.apply(np.eye(3))
        self.axes = np.array([right, -up]).T
        flat = places @ self.axes
        self.scale = np.ptp(pixels[:, 0]) / np.ptp(flat[:, 0])
        self.origin = pixels[0] - self.scale * flat[0]

    def __call__(self, places):
        return self.origin + self.scale * (np.asarray(places) @ self.axes)

    def onto(self, pixels, w, b):
        """The places of the plane w·x + b = 0 that these pixels show."""
        flat = (np.asarray(pixels) - self.origin) / self.scale @ self.axes.T
        return flat - np.multiply.outer((flat @ w + b) / (self.toward @ w), self.toward)


def same_points(found, expected, within=1e-6):
    """Whether each of either lot is also in the other."""
    gaps = np.linalg.norm(np.asarray(found)[:, None] - np.asarray(expected), axis=-1)
    return max(gaps.min(axis=0).max(), gaps.min(axis=1).max()) < within


def thickness(pixels):
    """How far pixels are from lying on one line."""
    return np.linalg.svd(pixels - pixels.mean(axis=0), compute_uv=False)[1]


def misplaced_labels(drawing):
    """Those that leave the figure, and pairs that collide."""
    frame = drawing.box.inset(-1)
    outside = [
        label.text
        for label in drawing.labels
        if not (frame.holds(*label.box[:2]) and frame.holds(*label.box[2:]))
    ]
    pairs = combinations(drawing.labels, 2)
    return outside + [(a.text, b.text) for a, b in pairs if a.box.inset(1).overlap(b.box.inset(1))]


def eye_of(drawing, places):
    """The eye for a drawing whose points lie at these places. It must show every one truly."""
    pixels = drawing.grips.cloud.pixels()
    eye = Eye(drawing.scene.orbit, places, pixels)
    np.testing.assert_allclose(eye(places), pixels, atol=1e-6)
    return eye


def every_move(drawing):
    """The drawings that follow from each grip, and from the edge-on button."""
    changes = [grip.drag(grip.at, grip.at + 9) for grip in drawing.grips.in_turn(-1)]
    return [drawing.after(change) for change in (*changes, drawing.grips.edge_on())]
