"""The space view: its geometry, against SciPy and plain arithmetic."""

import re
from itertools import product

import numpy as np
import pytest
from scipy.spatial import ConvexHull, Delaunay, HalfspaceIntersection

from perceptron.figures import views
from perceptron.figures.axes3d.cuboid import Cuboid, Section
from perceptron.figures.drawing.palette import rgba
from perceptron.figures.drawing.screen import Screen
from perceptron.figures.subject import UnsuitedError
from perceptron.figures.views.space import box_of
from tests.figures.solids import (
    Drawing,
    every_move,
    eye_of,
    misplaced_labels,
    same_points,
    thickness,
)

ORBITS = ["-32,22", "100,50", "200,-35", "10,80"]
BLOBS = "data=blobs3&w=1,-0.5,1.5&b=0.4"
W, B = np.array([1, -0.5, 1.5]), 0.4
FIVE = "data=five&view=space"


def seen(link, **size):
    drawing = Drawing(link, **size)
    return drawing, eye_of(drawing, drawing.subject.problem.X)


def plane_pixels(drawing):
    return drawing.find("fill", "quiet:15", "w:14")[0]


def section(box, w, b):
    """The corners of the box's positive part that lie on the plane."""
    walls = np.column_stack([np.vstack([np.eye(3), -np.eye(3)]), np.append(-box.high, box.low)])
    best = box.corners[(box.corners @ w).argmax()]
    inside = best + 1e-3 * (box.centre - best)
    corners = HalfspaceIntersection(np.vstack([walls, np.append(-w, -b)]), inside).intersections
    return corners[np.abs(corners @ w + b) < 1e-8]


@pytest.mark.parametrize("seed", range(20))
def test_a_section_is_the_plane_clipped_to_the_box_with_its_corners_in_order(seed):
    chance = np.random.default_rng(seed)
    box, w = Cuboid(-chance.uniform(1, 3, 3), chance.uniform(1, 3, 3)), chance.normal(size=3)
    b = -w @ chance.uniform(-0.9, 0.9, 3)
    corners = Section.of(box, w, b).corners
    assert same_points(corners, section(box, w, b))
    edges = np.roll(corners, -1, axis=0) - corners
    assert len(set(np.sign(np.cross(edges, np.roll(edges, -1, axis=0)) @ w))) == 1


@pytest.mark.parametrize("orbit", ORBITS)
def test_the_plane_is_drawn_where_the_score_is_zero(orbit):
    drawing, eye = seen(f"{BLOBS}&orbit={orbit}")
    box = box_of(drawing.subject.problem, True)
    assert box.holds(drawing.subject.problem.X).all()
    assert same_points(plane_pixels(drawing), eye(section(box, W, B)))


@pytest.mark.parametrize("orbit", ORBITS)
def test_w_stands_on_the_plane_at_its_true_length_and_a_true_right_angle(orbit):
    drawing, eye = seen(f"{BLOBS}&orbit={orbit}")
    assert drawing.tail @ W + B == pytest.approx(0, abs=1e-12)
    np.testing.assert_allclose(drawing.find("arrow", "w")[0], eye([drawing.tail, drawing.tail + W]))
    ((_, up, side),) = drawing.find("right angle", "ink")
    np.testing.assert_allclose(
        up / np.linalg.norm(side), W @ eye.axes / np.linalg.norm(W), atol=0.01
    )
    assert up @ side == pytest.approx(0, abs=0.02 * side @ side)


@pytest.mark.parametrize("orbit", ORBITS)
def test_the_dot_product_is_that_of_the_vector_drawn_in_the_plane(orbit):
    drawing, eye = seen(f"{BLOBS}&orbit={orbit}")
    (note,) = drawing.notes
    numbers = np.array(re.findall(r"-?[\d.]+", note.replace("−", "-")), dtype=float)
    tail, tip = eye.onto(drawing.find("arrow", "ink")[0], W, B)
    np.testing.assert_allclose(numbers[:6].reshape(3, 2).T, [W, tip - tail], atol=1e-3)
    assert note.endswith(" = 0")


@pytest.mark.parametrize("orbit", ORBITS)
def test_exactly_the_points_that_the_plane_covers_are_faded(orbit):
    drawing, eye = seen(f"data=blobs3&w=1,-1,0.3&b=0.2&orbit={orbit}")
    X, w = drawing.subject.problem.X, drawing.subject.w
    beyond = (X @ w + 0.2) * (eye.toward @ w) < 0
    covered = beyond & (Delaunay(plane_pixels(drawing)).find_simplex(eye(X)) >= 0)
    assert same_points(
        np.vstack(drawing.find("markers", "class0:52", "class1:52")), eye(X[covered])
    )
    assert same_points(np.vstack(drawing.find("markers", "class0", "class1")), eye(X[~covered]))


@pytest.mark.parametrize(
    ("elevation", "colours"), [(60, ("class1", "class0:52")), (-60, ("class1:52", "class0"))]
)
def test_on_screen_the_far_side_is_faint(elevation, colours):
    drawing = Drawing(f"points=1,0,0.1,1;-1,0,-0.1,0&w=0,0,0.2&b=0&view=space&orbit=80,{elevation}")
    screen = Screen(900, 640, 1, "light")
    views.draw("space", screen.pen(), drawing.subject)
    image = np.asarray(screen.renderer.buffer_rgba())
    for (x, y), colour in zip(drawing.grips.cloud.pixels().astype(int), colours, strict=True):
        np.testing.assert_allclose(image[y, x] / 255, rgba("light", colour), atol=0.01)


@pytest.mark.parametrize("w", ["1,-0.5,1.5", "0,0,1", "1,0,0", "-3,1,-0.2"])
@pytest.mark.parametrize("orbit", [*ORBITS, "0,90", "0,0"])
def test_edge_on_the_plane_is_a_line_with_every_point_on_its_own_side(w, orbit):
    drawing = Drawing(f"data=blobs3&w={w}&b=0.4&orbit={orbit}")
    drawing = drawing.after(drawing.grips.edge_on())
    assert thickness(plane_pixels(drawing)) < 0.05
    tail, tip = drawing.find("arrow", "w")[0]
    sides = np.sign((drawing.grips.cloud.pixels() - tail) @ (tip - tail))
    assert (sides == np.sign(drawing.subject.z)).all()
    assert not drawing.find("markers", "class0:52", "class1:52")


def test_orbiting_and_zooming_move_the_eye_and_fit_brings_it_back():
    drawing = Drawing(f"{BLOBS}&orbit=10,20")
    assert drawing.dragged("the view", (50, 25)).scene.orbit == (-10, 30)
    assert drawing.dragged("the view", (0, 900)).scene.orbit == (10, 90)
    closer = drawing.after(drawing.grips.zoom(np.zeros(2), 2))
    assert np.ptp(closer.grips.cloud.pixels(), axis=0) == pytest.approx(
        2 * np.ptp(drawing.grips.cloud.pixels(), axis=0)
    )
    assert closer.after(closer.grips.zoom(np.zeros(2), 10)).scene.magnify == 8
    assert closer.after(closer.grips.fit()).scene == Drawing(BLOBS).scene


def test_the_points_hold_still_whatever_the_weights():
    first, second = Drawing(BLOBS), Drawing("data=blobs3&w=-40,3,0&b=9")
    assert (first.grips.cloud.pixels() == second.grips.cloud.pixels()).all()


@pytest.mark.parametrize("orbit", ORBITS)
def test_the_knob_slides_the_plane_along_w_by_changing_only_b(orbit):
    drawing, eye = seen(f"{BLOBS}&orbit={orbit}")
    moved = drawing.dragged("the plane", eye(0.5 * W) - eye(0 * W))
    assert moved.scene.w == drawing.scene.w
    assert moved.subject.b == pytest.approx(B - 0.5 * W @ W, abs=0.02)


@pytest.mark.parametrize(
    "link", [BLOBS, "data=blobs3&w=0,0,1&b=-1.5", "data=blobs3&w=0,0,0", "data=blobs3&bias=0"]
)
def test_the_tip_follows_the_pointer_and_the_tail_stays(link):
    drawing = Drawing(link)
    moved = drawing.dragged("the arrow's tip", (-40, 25))
    start, end = (each.grip("the arrow's tip").at for each in (drawing, moved))
    assert end - start == pytest.approx((-40, 25), abs=1)
    if drawing.tail is not None:
        assert moved.tail == pytest.approx(drawing.tail, abs=0.01)


def test_without_a_bias_w_stands_on_the_origin_and_the_plane_cannot_slide():
    drawing = Drawing("data=iris&features=0,1,2&w=1,-2,0.5&bias=0&view=space")
    assert not drawing.tail.any()
    assert drawing.grip("the plane") is None


@pytest.mark.parametrize(
    ("link", "height"),
    [
        ("data=xor&derived=product&w=1,1,-2&b=-0.5", lambda x: x[0] * x[1]),
        ("data=circles&derived=square&w=0,0,1&b=-2", lambda x: x[0] ** 2 + x[1] ** 2),
    ],
)
def test_a_derived_feature_raises_the_points_until_a_plane_parts_them(link, height):
    drawing = Drawing(f"{link}&view=space&orbit=-60,20")
    inputs = drawing.subject.problem.X[:, :2]
    eye_of(drawing, np.column_stack([inputs, height(inputs.T)]))
    assert "0 mistakes" in drawing.words
    assert not drawing.find("rings", "ink", "ink:52")


def test_mistakes_are_ringed_and_the_selected_point_is_dropped_onto_the_plane():
    drawing, eye = seen("data=blobs3&n=40&w=1,-1,0.3&b=0.2&selected=7&orbit=-20,30")
    X, y, w = drawing.subject.problem.X, drawing.subject.problem.y, drawing.subject.w
    assert same_points(
        np.vstack(drawing.find("rings", "ink", "ink:52")), eye(X[y * (X @ w + 0.2) <= 0])
    )
    foot = X[7] - (X[7] @ w + 0.2) / (w @ w) * w
    np.testing.assert_allclose(drawing.find("dashed", "focus")[0], eye([X[7], foot]))
    assert drawing.grips.find(eye(X[12]), 1).row == 12


def test_a_training_step_shows_the_old_plane_the_point_and_the_step():
    drawing, eye = seen(
        "points=1,1,1,1;-1,0,-1,0;0,-1,1,0&w=-1,0.2,0.3&b=0.1&rate=0.5&step=1&view=space&orbit=-20,30"
    )
    old = np.array([-1, 0.2, 0.3])
    box = box_of(drawing.subject.problem, True)
    assert same_points(drawing.find("dashed", "quiet")[0], eye(section(box, old, 0.1)))
    assert same_points(drawing.find("rings", "focus")[0], eye([[1, 1, 1]]))
    np.testing.assert_allclose(
        drawing.find("arrow", "focus")[0], eye(drawing.tail + np.array([old, old + 0.5]))
    )


def test_a_layer_shows_the_plane_of_the_neuron_on_show():
    weights = "w=1,0,0,0,1,1,0,0,1&b=0,0.5,0"
    drawing, eye = seen(f"data=species&features=0,1,2&{weights}&neuron=1&view=space&orbit=20,30")
    box = box_of(drawing.subject.problem, True)
    assert same_points(plane_pixels(drawing), eye(section(box, np.array([0, 1, 1]), 0.5)))
    assert {"w of versicolor", "hollow: test"} <= set(drawing.texts)


def test_ticks_are_in_the_original_units_and_beside_their_places():
    rows = "1000,0,0,0;3000,1,0,1;2000,0,1,1;1500,1,1,0"
    drawing = Drawing(f"points={rows}&scale=1&w=1,1,1&view=space&orbit=-90,0")
    ticks = {label.text: label.x for label in drawing.labels}
    across = drawing.grips.cloud.pixels()[:3, 0]
    assert [ticks["1000"], ticks["3000"], ticks["2000"]] == pytest.approx(across, abs=0.1)
    assert "the neuron's origin" in ticks


def five_rows(settings):
    """The drawing, and the pixel of a value of the target over a point, fitted to the data."""
    drawing = Drawing(f"{FIVE}&{settings}")
    problem = drawing.subject.problem
    # Seen from the side, height on the screen is a function of the target alone.
    pixels = drawing.grips.cloud.pixels()
    slope, level = np.polyfit(problem.y, pixels[:, 1], 1)
    np.testing.assert_allclose(slope * problem.y + level, pixels[:, 1])
    return drawing, lambda y: slope * y + level


@pytest.mark.parametrize(("activation", "curve"), [("identity", lambda z: z), ("tanh", np.tanh)])
def test_residuals_run_from_each_target_to_the_output(activation, curve):
    drawing, height = five_rows(f"w=2,-1&b=3&activation={activation}&orbit=-70,0")
    (residuals,) = drawing.find("lines", "ink")
    pixels, z = drawing.grips.cloud.pixels(), drawing.subject.problem.X @ (2, -1) + 3
    np.testing.assert_allclose(residuals[:, 0], pixels)
    np.testing.assert_allclose(residuals[:, 1], np.column_stack([pixels[:, 0], height(curve(z))]))
    tick = next(label for label in drawing.labels if label.text == "20")
    assert tick.y == pytest.approx(height(20), abs=0.1)
    assert not drawing.find("right angle", "ink")


def test_the_exact_fit_is_a_plane_through_every_point():
    drawing = Drawing(f"{FIVE}&scale=0&w=2,1&b=3")
    assert ConvexHull(plane_pixels(drawing)).volume > 5000
    drawing = drawing.after(drawing.grips.edge_on())
    assert thickness(np.vstack([plane_pixels(drawing), drawing.grips.cloud.pixels()])) < 0.05


def test_a_curved_output_is_drawn_between_its_own_limits():
    drawing, height = five_rows("w=50,50&b=0&activation=tanh&orbit=-70,0")
    (wires,) = drawing.find("lines", "w:75")
    assert (wires[..., 1].min(), wires[..., 1].max()) == pytest.approx((height(1), height(-1)))


@pytest.mark.parametrize(
    ("link", "says"),
    [
        ("data=blobs3&w=0,0,0&b=1", "w = 0"),
        ("data=blobs3&b=90", "outside"),
        (f"{FIVE}&b=900", "outside"),
    ],
)
def test_where_there_is_no_plane_to_draw_it_says_why(link, says):
    drawing = Drawing(link)
    assert says in drawing.words
    assert not drawing.find("fill", "quiet:15", "w:14")


def test_a_crowd_is_sampled_and_says_so():
    drawing = Drawing("data=blobs3&n=5000")
    assert len(drawing.grips.cloud.rows) == 1000
    assert "1,000 of 5,000" in drawing.words


@pytest.mark.parametrize("link", ["data=and", "data=species", "points=1,1;2,0"])
def test_other_data_is_refused_with_a_way_out(link):
    with pytest.raises(UnsuitedError, match="the neuron has") as refusal:
        Drawing(f"{link}&view=space")
    assert Drawing(f"data={refusal.value.needs.example}&view=space").grips.cloud


@pytest.mark.parametrize(("width", "height"), [(965, 620), (480, 620), (374, 374)])
@pytest.mark.parametrize("orbit", ["", *ORBITS])
@pytest.mark.parametrize(
    "link",
    [
        "data=blobs3&selected=3",
        "data=xor&derived=product&w=1,1,-2&b=-0.5",
        "data=iris&features=0,1,2&w=1,-1,1&b=0&scale=1",
        "data=five&step=2",
    ],
)
def test_labels_stay_in_the_figure_and_apart(link, orbit, width, height):
    assert not misplaced_labels(Drawing(f"{link}&view=space&orbit={orbit}", width, height))


@pytest.mark.parametrize(
    "data",
    [
        "data=blobs3&n=20&step=1&test=30",
        "data=blank&derived=square",
        "points=1,1,1,1",
        "points=1,5,2,1;2,5,2,0&scale=1&probe=1e100,0,-1e100",
        "points=1e75,-1e75,1;-1e74,1e75,0&derived=product&selected=0",
        "points=1e-300,0,0,1;0,1e-300,0,0&bias=0&step=2",
        "points=1e15,1e15,1e15,1;1000000000000001,1e15,1e15,0",
        "data=five&derived=square&selected=1",
        "data=five&step=1&probe=1e100,1",
        "data=five&activation=step&probe=0,1",
    ],
)
def test_extreme_scenes_can_be_drawn_and_dragged(data):
    looks = ["orbit=0,90&magnify=8", "orbit=1e100,0&magnify=0.25", ""]
    weights = ["0,0,0", "1e-300,0,1e-300", "1e100,-1e100,1", "0,0,1"]
    for (look, size), w, b in product(
        zip(looks, [(120, 100), (300, 900), (700, 500)], strict=True), weights, [0, -1e100]
    ):
        drawing = Drawing(f"{data}&view=space&w={w}&b={b}&{look}", *size)
        assert all(
            each.words.startswith("Three dimensions") for each in (drawing, *every_move(drawing))
        )


def test_a_reused_screen_shows_the_same_as_a_fresh_one_after_an_orbit():
    used, fresh = Screen(600, 500, 1, "light"), Screen(600, 500, 1, "light")
    before, after = (Drawing(f"{BLOBS}&orbit={orbit}").subject for orbit in ORBITS[:2])
    for subject in (before, before, before, after, after):
        views.draw("space", used.pen(), subject)
    views.draw("space", fresh.pen(), after)
    assert (used.pixels == fresh.pixels).all()
