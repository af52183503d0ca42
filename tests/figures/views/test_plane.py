"""The plane view, from its pixels, labels and grips."""

from itertools import combinations

import numpy as np
import pytest

from perceptron.core.geometry import length
from perceptron.figures.drawing.palette import rgba
from perceptron.figures.views.plane.projection import flatten
from tests.figures.sketch import Sketch
from tests.lab.driver import Driver


def colour_at(lab, pixel):
    columns, rows = lab.reply["frames"][0]["size"]
    image = np.frombuffer(lab.buffers[0], np.uint8).reshape(rows, columns, 4)
    return image[round(pixel[1]), round(pixel[0])].tolist()


def named(colour):
    return [round(255 * part) for part in rgba("light", colour)]


@pytest.mark.parametrize("w", ["1,2", "-3,0.5", "2,0", "0,-1"])
def test_the_arrow_is_true_to_length_and_leaves_the_line_at_a_right_angle(w):
    lab = Driver(f"data=admission&w={w}&b=-1")
    line, tip = lab.grip("the line"), lab.grip("the arrow's tip")
    per_unit = length(lab.pixel_of(0) - lab.pixel_of(1)) / np.hypot(4 - 1, 2 - 3)
    arrow = (tip.at - line.at) / per_unit
    assert arrow * (1, -1) == pytest.approx(lab.weights[:2])
    assert arrow @ (line.segment[0] - line.segment[1]) == pytest.approx(0, abs=1e-6)


def test_w_points_to_the_positive_colour():
    lab = Driver("data=blank&w=1,2&b=-1")
    tail, tip = lab.grip("the line").at, lab.grip("the arrow's tip").at
    assert colour_at(lab, tail + 1.3 * (tip - tail) + 7) == named("class1:14")
    assert colour_at(lab, tail - 0.5 * (tip - tail) + 7) == named("class0:14")


def test_a_layer_colours_the_region_where_each_score_is_largest():
    lab = Driver("points=-9,-9,0;9,9,1;9,-9,2&layer=1&w=-1,0,1,0,0,1&b=0,0,0")
    middle = (lab.pixel_of(0) + lab.pixel_of(1)) / 2
    for index, offset in enumerate([(-150, 33), (150, 33), (33, -150)]):
        assert colour_at(lab, middle + offset) == named(f"class{index}:18")


def test_a_derived_feature_curves_the_boundary():
    lab = Driver("points=-3,-3,0;3,3,1&derived=square&w=0,0,1&b=-4")
    middle, unit = (
        (lab.pixel_of(0) + lab.pixel_of(1)) / 2,
        (lab.pixel_of(1) - lab.pixel_of(0))[0] / 6,
    )
    for angle in np.arange(0.3, 6, 0.9):
        assert (
            max(colour_at(lab, middle + 2 * unit * np.array([np.cos(angle), np.sin(angle)]))[:3])
            < 90
        )


def test_the_cached_layer_looks_like_the_first_drawing():
    lab = Driver("data=blobs")
    first = np.array(lab.buffers[0], dtype=int)
    later = np.array(lab.set("b", 3).set("b", 0.5).buffers[0], dtype=int)
    assert abs(first - later).max() < 45
    assert (first != later).mean() < 0.02


@pytest.mark.parametrize("seed", range(5))
def test_a_projection_keeps_every_signed_distance_and_takes_the_widest_direction(seed):
    rng = np.random.default_rng(seed)
    w = rng.normal(size=4).round(2)
    subject = Driver(f"data=iris&w={','.join(map(str, w))}&b=0.7").lab.subject
    flat, X = flatten(subject), subject.problem.X
    placed, (flat_w, flat_b) = flat.place(X), flat.boundary(subject.theta[0])
    assert placed @ flat_w + flat_b == pytest.approx(X @ w + 0.7)
    across = (X - X.mean(axis=0)) @ (np.eye(4) - np.outer(w, w) / (w @ w))
    assert placed[:, 1].std() == pytest.approx(np.linalg.svd(across)[1][0] / np.sqrt(150))


@pytest.mark.parametrize(
    ("link", "said"),
    [
        ("data=and&w=0,0&b=1", "no boundary"),
        ("data=and&w=1,0&b=-0.5", "vertical"),
        ("data=and&w=1,1&b=-500", "outside this view"),
        ("points=1,1,1;2,3,1", "one class"),
        ("data=blank", "no points"),
        ("data=iris&w=1,1,1,1", "projection"),
        ("data=football", "shortened"),
        ("data=admission&pair=1", "w·(x − x′) = 1×"),
    ],
)
def test_odd_cases_say_what_is_going_on(link, said):
    assert said in " ".join(label[0] for label in Driver(link).reply["frames"][0]["labels"])


@pytest.mark.parametrize("size", [(960, 630), (390, 380)])
@pytest.mark.parametrize(
    "link",
    ["", "selected=0&pair=1", "data=iris&shade=1", "data=nand&w=0,0&step=6", "data=xor&margin=1"],
)
def test_labels_stay_in_the_figure_and_off_each_other(link, size):
    pen = Driver(link, size).lab.picture("figure").pen
    boxes = [label.box.inset(2) for label in pen.labels]
    assert all(pen.box.holds(*box[:2]) and pen.box.holds(*box[2:]) for box in boxes)
    assert not any(a.overlap(b) for a, b in combinations(boxes, 2))


def test_points_on_the_line_get_a_diamond_and_mistakes_a_ring():
    sketch = Sketch("data=and&w=1,1&b=-1&tie=negative")
    marked = [at for fill, edge, at in sketch.marks if (fill, edge) == (None, "ink")]
    assert np.array(marked) == pytest.approx(sketch.grips.cloud.pixels()[1:3])
    assert sum(mark[:2] == (None, "ink") for mark in Sketch("data=and&w=1,1&b=-1").marks) == 4


@pytest.mark.parametrize("width", [5, 784])
def test_a_projection_is_along_w_and_the_widest_direction_across_it(width):
    X = np.random.default_rng(0).normal(size=(300, width))
    X[:, :2] *= 30, 15
    text = "".join(",".join(f"{v:.2f}" for v in x) + f",{'ab'[i % 2]}\n" for i, x in enumerate(X))
    lab = Driver().open(text).set("scale", "false").set("w1", 1)
    basis = flatten(lab.lab.subject).basis
    assert abs(basis[:2]) == pytest.approx(np.eye(2), abs=0.02)
    assert basis.T @ basis == pytest.approx(np.eye(2), abs=1e-9)
