"""The lift: a plane through the origin cuts the sheet x₀ = 1 in the plane view's line."""

from itertools import product

import numpy as np
import pytest
from scipy.spatial import Delaunay

from perceptron.figures.drawing.labels import crossings, stroke_between
from perceptron.figures.drawing.palette import rgba
from perceptron.figures.subject import UnsuitedError
from perceptron.figures.views.lift import box_of, overlap
from tests.figures.sketch import Sketch
from tests.figures.solids import (
    Drawing,
    every_move,
    eye_of,
    misplaced_labels,
    same_points,
    thickness,
)

ORBITS = ["-48,20", "100,50", "200,-35", "10,80"]
LINKS = [
    "data=and&w=0.3,0.8&b=-0.55",
    "data=admission&w=1,2&b=-1",
    "data=blobs&w=1,0&b=0.5",
    "data=blobs&w=-1,1&bias=0",
    "data=iris&scale=1&w=0.4,0.7&b=0.3",
]
UP = np.array([0, 0, 1])


def seen(link):
    """The drawing and its eye, which has checked that every point lies on the sheet."""
    drawing = Drawing(f"{link}&view=lift")
    X = drawing.subject.problem.X
    return drawing, eye_of(drawing, np.column_stack([X, np.ones(len(X))]))


def cut_pixels(drawing):
    """The boundary is the first line in ink."""
    return drawing.find("line", "ink")[0]


@pytest.mark.parametrize("orbit", ORBITS)
@pytest.mark.parametrize("link", LINKS)
def test_the_cut_is_the_line_of_the_plane_view(link, orbit):
    drawing, eye = seen(f"{link}&orbit={orbit}")
    ends = eye.onto(cut_pixels(drawing), UP, -1)[:, :2]
    assert np.linalg.norm(ends[0] - ends[1]) > 1
    # Carry the ends into the plane view by the map that carries the data there.
    flat, X = Drawing(f"{link}&view=plane"), drawing.subject.problem.X
    carry = np.linalg.lstsq(np.column_stack([X, np.ones(len(X))]), flat.grips.cloud.pixels())[0]
    carried = np.column_stack([ends, np.ones(2)]) @ carry
    assert thickness(np.vstack([carried, cut_pixels(flat)])) < 1e-6


@pytest.mark.parametrize("orbit", ORBITS)
@pytest.mark.parametrize("link", LINKS)
def test_the_plane_holds_the_origin_and_the_cut_and_ends_at_the_box(link, orbit):
    drawing, eye = seen(f"{link}&orbit={orbit}")
    theta, box = drawing.subject.theta[0], box_of(drawing.subject.problem)
    (corners,) = drawing.find("fill", "quiet:15")
    on_walls = np.isclose(np.abs(eye.onto(corners, theta, 0) - box.centre), box.half)
    assert (on_walls.sum(axis=1) >= 2).all()
    assert (
        Delaunay(corners).find_simplex([eye.origin, cut_pixels(drawing).mean(axis=0)]) >= 0
    ).all()


@pytest.mark.parametrize("orbit", ORBITS)
@pytest.mark.parametrize("link", LINKS)
def test_the_normal_leaves_the_origin_at_a_right_angle_to_the_plane(link, orbit):
    drawing, eye = seen(f"{link}&orbit={orbit}")
    theta = drawing.subject.theta[0]
    np.testing.assert_allclose(drawing.find("arrow", "w")[0], eye([0 * theta, theta]))
    ((corner, up, side),) = drawing.find("right angle", "ink")
    np.testing.assert_allclose(corner, eye.origin)
    size = np.linalg.norm(eye.onto(corner + side, theta, 0))
    np.testing.assert_allclose(corner + up, eye(size * theta / np.linalg.norm(theta)))
    assert "(b, w₁, w₂)" in drawing.texts


def test_each_side_of_the_sheet_has_the_colour_of_its_class():
    drawing, eye = seen("data=and&w=1,1&b=-1&orbit=-45,85")
    image = np.asarray(drawing.renderer.buffer_rgba()) / 255
    for place, name in [((-0.37, -0.23, 1), "class0"), ((1.37, 1.23, 1), "class1")]:
        x, y = eye(place).astype(int)
        tints = [rgba("light", f"{name}:{tint}") for tint in (14, 28)]
        assert np.abs(image[y, x] - tints).max(axis=1).min() < 0.01


def test_iris_is_not_flattened_and_its_handles_are_apart():
    drawing = Drawing("data=iris&view=lift", 880, 560)
    pixels = drawing.grips.cloud.pixels()
    assert thickness(pixels) / np.sqrt(len(pixels)) > 6
    knob, tip = (drawing.grip(name).at for name in ("the line", "the arrow's tip"))
    assert np.linalg.norm(knob - tip) > 200


@pytest.mark.parametrize("size", [(880, 560), (480, 400)])
@pytest.mark.parametrize("data", ["and", "iris", "blobs"])
def test_the_cut_is_named(data, size):
    assert "w·x + b = 0" in Drawing(f"data={data}&view=lift", *size).texts


def test_overlap_is_the_common_part_whichever_way_the_corners_run():
    square = np.array([(0, 0), (2, 0), (2, 2), (0, 2)], dtype=float)
    for window in (square + 1, square[::-1] + 1):
        assert same_points(overlap(square, window), square / 2 + 1)
    assert not len(overlap(square, square + 5))


def test_the_selected_point_is_a_vector_whose_first_entry_is_1():
    drawing, eye = seen("data=admission&selected=0&orbit=-48,20")
    np.testing.assert_allclose(drawing.find("arrow", "focus")[0], eye([(0, 0, 0), (4, 2, 1)]))
    assert "(1, 4, 2)" in drawing.texts


def test_a_training_step_adds_the_lifted_point_to_the_normal():
    drawing, eye = seen("points=2,1,1;-2,-2,0&w=-1,0.5&b=-0.5&rate=0.5&step=1&orbit=-70,30")
    old = np.array([-1, 0.5, -0.5])
    step = drawing.find("arrow", "focus")[-1]
    np.testing.assert_allclose(step, eye([old, old + 0.5 * np.array([2, 1, 1])]))
    ghost = drawing.find("dashed", "quiet")[-1]
    np.testing.assert_allclose(eye.onto(ghost, UP, -1) @ old, 0, atol=1e-9)


@pytest.mark.parametrize("link", LINKS)
def test_edge_on_both_the_sheet_and_the_plane_are_lines(link):
    drawing = Drawing(f"{link}&view=lift")
    drawing = drawing.after(drawing.grips.edge_on())
    assert thickness(drawing.find("fill", "quiet:15")[0]) < 0.05
    assert thickness(drawing.grips.cloud.pixels()) < 0.05


def test_dragging_the_tip_changes_the_bias_like_any_other_weight():
    drawing, eye = seen("data=and&w=0.3,0.8&b=-0.55&orbit=-48,0")
    moved = drawing.dragged("the arrow's tip", eye(0.25 * UP) - eye.origin)
    assert moved.subject.theta[0] == pytest.approx((0.3, 0.8, -0.3), abs=0.005)


def test_the_knob_slides_the_line_over_the_sheet():
    drawing, eye = seen("data=admission&w=3,4&b=-1&orbit=-48,20")
    moved = drawing.dragged("the line", eye((0.6, 0.8, 0)) - eye.origin)
    assert moved.subject.theta[0] == pytest.approx((3, 4, -6), abs=0.05)


def test_without_a_bias_no_drag_makes_one():
    drawing = Drawing("data=blobs&w=-1,1&bias=0&view=lift")
    assert drawing.grip("the line") is None
    assert drawing.dragged("the arrow's tip", (5, -60)).subject.b == 0


@pytest.mark.parametrize(
    ("weights", "says"), [("w=0,0&b=1", "level"), ("w=0,0&b=0", "w = 0"), ("w=1,1&b=50", "outside")]
)
def test_where_there_is_no_cut_it_says_why(weights, says):
    assert says in Drawing(f"data=and&{weights}&view=lift").words


@pytest.mark.parametrize("link", ["data=blobs3", "data=xor&derived=product", "points=1,1;2,0"])
def test_other_data_is_refused_with_a_way_out(link):
    with pytest.raises(UnsuitedError, match="the neuron has") as refusal:
        Drawing(f"{link}&view=lift")
    assert Drawing(f"data={refusal.value.needs.example}&view=lift").grips.cloud


@pytest.mark.parametrize(("width", "height"), [(965, 620), (480, 620), (374, 374)])
@pytest.mark.parametrize("orbit", ORBITS)
@pytest.mark.parametrize("link", LINKS)
def test_labels_stay_in_the_figure_and_apart(link, orbit, width, height):
    assert not misplaced_labels(Drawing(f"{link}&view=lift&orbit={orbit}", width, height))


@pytest.mark.parametrize(
    "data",
    [
        "data=blobs&n=20&step=1&test=30",
        "data=blank",
        "data=five&step=1",
        "data=species&features=2,3&step=1&neuron=2",
        "points=1,1,1",
        "points=1,5,1;2,5,0&scale=1&probe=1e100,-1e100",
        "points=1e100,-1e100,1;-1e99,1e100,0&selected=0",
        "points=1e-300,0,1;0,1e-300,0&bias=0&step=2",
    ],
)
def test_extreme_scenes_can_be_drawn_and_dragged(data):
    looks = {
        "orbit=0,90&magnify=8": (120, 100),
        "orbit=1e100,0&magnify=0.25": (300, 900),
        "": (700, 500),
    }
    for look, w, b in product(
        looks, ["0,0", "1e-300,0", "1e100,-1e100", "0,1"], [0, 1e-300, -1e100]
    ):
        drawing = Drawing(f"{data}&view=lift&w={w}&b={b}&{look}", *looks[look])
        assert all(each.words.startswith("The sheet") for each in (drawing, *every_move(drawing)))


@pytest.mark.parametrize("size", [(335, 300), (390, 380)])
@pytest.mark.parametrize("link", ["data=and&w=0,0&b=0", "points=3,3,1;4,3,1;1,1,-1&order=restart"])
def test_an_updates_labels_keep_off_each_other_and_its_arrows_when_small(link, size):
    run, step = Sketch(f"{link}&step=20").subject.run, 0
    for _ in range(6):
        step = run.next_update(step)
        sketch = Sketch(f"{link}&view=lift&step={step}", size)
        assert not sketch.misplaced_labels()
        arrows = [stroke_between(tail, tip) for _, tail, tip in sketch.arrows]
        for label in sketch.labels:
            if "(" in label.text:
                room = *label.box.centre, label.width / 2, label.size / 3
                assert not crossings(arrows, *room), (step, label.text)
