"""Three features: points in space, the plane that divides them, and w standing on it."""

from functools import lru_cache

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.data.problem import Problem
from perceptron.core.geometry import length
from perceptron.core.rounding import settle
from perceptron.core.text.numerals import factor, num, rounded, vector
from perceptron.core.text.phrases import count
from perceptron.figures.axes2d.plot import feature_axis
from perceptron.figures.axes3d import scatter
from perceptron.figures.axes3d.camera import Camera
from perceptron.figures.axes3d.cuboid import UP, Cuboid, Section, cross
from perceptron.figures.axes3d.normal import Normal, offer_slide
from perceptron.figures.axes3d.walls import Cage
from perceptron.figures.drawing import marks
from perceptron.figures.drawing.grips import Change, Grip
from perceptron.figures.drawing.pen import DASHED, DOTTED, Pen
from perceptron.figures.subject import Needs, Subject, UnsuitedError
from perceptron.figures.views.space.regression import draw_relief

ORBIT, DERIVED_ORBIT = (-32.0, 22.0), (-64.0, 17.0)
FEW = 12
_TURN = np.linspace(0, 2 * np.pi, 41)
CIRCLE = np.column_stack([np.cos(_TURN), np.sin(_TURN)])


def draw(pen: Pen, subject: Subject) -> str:
    subject.check_linear()
    problem = subject.problem
    if problem.kind == "numeric" and problem.inputs == 2:
        return draw_relief(pen, subject)
    if problem.width != 3:
        why = f"The 3D view needs three features, and the neuron has {problem.width}."
        raise UnsuitedError(why, Needs(3, "blobs3"))
    return _Space(pen, subject).draw()


@lru_cache(maxsize=2)
def box_of(problem: Problem, bias: bool) -> Cuboid:
    """Without a bias the plane goes through the origin, so the box holds that too."""
    low, high = problem.bounds
    if not bias:
        low, high = np.minimum(low, 0), np.maximum(high, 0)
    return Cuboid.around(low, high, 0.6 if len(problem.y) <= FEW else 0.12)


def lying_in(normal: Floats, wanted: Floats) -> Floats:
    """A vector of short numbers, close to `wanted`, that is at right angles to `normal`."""
    v = np.array([rounded(value, length(wanted) / 50) for value in wanted])
    steepest = np.abs(normal).argmax()
    v[steepest] = 0
    v[steepest] = 0.0 - normal @ v / normal[steepest]
    return v


def _bearings(normal: Floats) -> Floats:
    """Two unit vectors (2, 3) of the plane: the level one, and the one that climbs."""
    level = cross(UP, normal)
    level = level / length(level) if length(level) > 1e-9 else np.array([1.0, 0, 0])
    return np.array([level, cross(normal, level)])


class _Space:
    def __init__(self, pen: Pen, subject: Subject) -> None:
        self.pen, self.subject = pen, subject
        self.problem, self.look = subject.problem, subject.look
        self.box = box_of(self.problem, self.look.bias)
        self.raised = self.problem.derived != "none"
        self.camera = Camera(pen, self.box, self.look, DERIVED_ORBIT if self.raised else ORBIT)
        self.plane = Section.of(self.box, subject.w, subject.b)
        self.before = subject.before
        self.shown = marks.sample(len(self.problem.y))
        self.tail = self.find_tail()
        self.v = None
        """The vector that is drawn lying in the plane."""
        if self.plane.seen:
            side = 0.24 * self.box.radius / max(self.look.magnify, 1)
            self.v = lying_in(self.plane.normal, side * self.camera.abreast(self.plane.normal))

    def draw(self) -> str:
        pen, camera, plane, problem = self.pen, self.camera, self.plane, self.problem
        pen.caption(self.notes())
        x1, x2, x3 = (feature_axis(problem, index) for index in range(3))
        cage, places = Cage(pen, camera, (x1, x2, x3)), problem.X[self.shown]
        cage.draw_walls()
        feet = camera.pixels(places * (1, 1, 0) + self.box.low[2] * UP)
        if self.raised:
            scatter.draw_shadows(pen, self.subject, feet, self.shown)
        corners = camera.pixels(plane.corners)
        pen.fill(corners, "quiet:15", smooth=False)
        pen.outline(corners, self.subject.colour("ink"), 2.5)
        old = None if self.before is None else Section.of(self.box, self.before[:3], self.before[3])
        ghost = scatter.draw_ghost(pen, camera, old)
        self.draw_stems(places, feet)
        scatter.draw_crowd(pen, self.subject, camera, plane, places, self.shown)
        cage.draw_near_edges()
        self.draw_focus()
        self.draw_normal()
        name = self.subject.boundary_name
        scatter.label_corner(
            pen,
            camera,
            corners,
            np.array([1, -0.3]),
            name,
            self.subject.colour("ink"),
            optional=False,
        )
        scatter.label_corner(pen, camera, ghost, np.array([-1, -0.6]), "before", "quiet")
        self.mark_origin()
        camera.offer_grips(pen, lambda: camera.edge_on(plane.normal))
        cage.write_numbers()
        scatter.draw_legend(pen, self.subject)
        return self.words()

    def find_tail(self) -> Floats:
        """Where w stands: `anchor` along the plane from its most central point, kept in the box."""
        plane = self.plane
        if not self.look.bias:
            return np.zeros(3)
        if not plane.seen:
            return self.box.centre
        wanted = plane.foot(self.box.centre)
        if self.look.anchor:
            wanted = wanted + np.array(self.look.anchor) @ _bearings(plane.normal)
        middle = plane.corners.sum(axis=0) / len(plane.corners)
        tail: Floats = middle + self.box.share_inside(middle, wanted - middle, 0.8) * (
            wanted - middle
        )
        return tail

    def draw_stems(self, places: Floats, feet: Floats) -> None:
        """A few points each stand on a stem, which shows how high they are."""
        if 0 < len(places) <= FEW:
            stems = np.stack([self.camera.pixels(places), feet], axis=1)
            self.pen.lines(stems, "quiet", 1.5, DOTTED)
            self.pen.markers(feet, "o", 2, "quiet")

    def draw_focus(self) -> None:
        """The chosen point, and the shortest way from it to the plane."""
        pen, subject, focus = self.pen, self.subject, self.subject.focus
        pixel = scatter.draw_focus(pen, subject, self.camera, focus.x) if focus else None
        if pixel is None or subject.chosen is None or not (self.plane.seen and self.look.measure):
            return
        x = subject.chosen.x
        foot = self.camera.pixels(self.plane.foot(x))
        pen.line([pixel, foot], "focus", 2.5, DASHED)
        pen.markers([foot], "o", 3.5, "focus")
        distance = subject.score_of(x) / subject.norm
        pen.tag(f"distance {num(distance, 3)}", pixel, (-1, 0), "focus", gap=22)

    def draw_normal(self) -> None:
        pen, subject, camera = self.pen, self.subject, self.camera
        old = None if self.before is None else self.before[:3]
        in_view = pen.room.holds(*camera.pixels(self.tail))
        if not in_view or (subject.norm and not self.plane.seen):
            return
        normal = Normal(pen, camera, self.plane, self.tail, subject.w, old)
        if self.v is None:
            pen.tag("w = 0" + pen.hint(": drag from here"), normal.tip_pixel, (1, 0.5), "w", gap=16)
        else:
            self.draw_lying(normal, self.v)
        normal.draw_update(subject, "x", "old w")

        def drag(start: Floats, now: Floats) -> Change:
            return self.standing(normal.turned_by(now - start))

        pen.handle(Grip("the arrow's tip", normal.tip_pixel, drag), "w", radius=13)
        if self.look.bias and subject.norm:
            offer_slide(pen, subject, camera, "the plane", normal.tail_pixel, self.plane.normal)

    def draw_lying(self, normal: Normal, v: Floats) -> None:
        """w and v. The ring that v would sweep out shows the plane's tilt."""
        pen, tail = self.pen, normal.tail_pixel
        spokes = self.camera.reach(np.array([v, cross(self.plane.normal, v)]))
        if not pen.draft:
            pen.line(tail + CIRCLE @ spokes, "quiet", 1)
        pen.arrow(tail, tail + spokes[0], "ink", 2.5)
        name = self.subject.arrow_name(new=self.before is not None)
        normal.draw(self.subject, name, v / length(v), self.subject.colour("w"))
        pen.tag("v", tail + spokes[0], spokes[0], size=14 if pen.small else 18, gap=5)

    def standing(self, w: Floats) -> Change:
        """The change that leaves this w standing on the same tail."""
        if not (self.look.bias and w.any()):
            return {"weights": (w, 0.0)}
        grain = 0.25 / self.camera.scale
        norm = length(w)
        aside = _bearings(w / norm) @ (self.tail - self.box.centre)
        return {
            "weights": (w, rounded(-norm * float(w / norm @ self.tail), grain * norm)),
            "anchor": tuple(rounded(value, grain) for value in aside),
        }

    def mark_origin(self) -> None:
        """Mark the neuron's origin, which standardising moves away from where the ticks say 0."""
        origin = np.zeros(3)
        if self.problem.scaler.shift.any() and self.box.holds(origin):
            pixel = self.camera.pixels(origin)
            if self.pen.room.holds(*pixel):
                self.pen.markers([pixel], "P", 5, "quiet")
                self.pen.tag("the neuron's origin", pixel, (-1, 1), "quiet", 12)

    def notes(self) -> list[str]:
        subject, problem = self.subject, self.problem
        notes = marks.data_notes(subject) + marks.sample_note(subject, self.shown)
        if self.raised and not self.pen.small:
            notes.append(
                f"Each point rises from its shadow to the height {problem.feature_names[2]}."
            )
        if self.v is not None:
            pairs = zip(subject.w, self.v, strict=True)
            terms = " + ".join(f"{factor(w)}×{factor(v)}" for w, v in pairs)
            parts = self.v * subject.w
            product = num(float(settle(parts.sum(), size=length(parts))))
            worked = f"{terms} = {product}" if self.pen.width > 600 else product
            notes.append(f"v lies in the plane: w·v = {worked}")
        elif subject.norm:
            hint = self.pen.hint(" Change b to bring it back.")
            notes.append(f"The plane passes outside this box.{hint}")
        return notes

    def words(self) -> str:
        subject = self.subject
        words = f"Three dimensions. {marks.tally(subject)}"
        if self.plane.seen:
            words += (
                f" The boundary is a plane through {vector(self.tail, 3)}, and"
                f" w = {vector(subject.w)} leaves it at a right angle, pointing to the side with"
                f" {count(int((subject.z > 0).sum()), 'point')}."
            )
        return words
