"""The network diagram: its numbers, its edges, its tables, and the two layers that solve XOR."""

import numpy as np
import pytest
from scipy.special import expit
from sklearn.metrics import confusion_matrix

from perceptron.figures.views.network.wiring import NEGATIVE, POSITIVE
from tests.figures.sketch import AWKWARD, BESIDE, LAPTOP, PHONE, TINY, Sketch, number

TRAINED = "data=species&step=500"
LINEAR = TRAINED + "&activation=identity&loss=squared&rate=0.3"
WIDE = "points=" + ";".join(",".join(map(str, [*range(k, k + 100), k])) for k in (1, -1))
TWELVE = "layer=1&points=" + ";".join(f"{k},{k % 3},{k % 5},{k}" for k in range(12)) + "&step=24"


def sketch(link, size=LAPTOP):
    return Sketch(f"{link}&view=network", size)


def flowing(pen):
    """The numbers in the nodes: a list for each column, from the top down."""
    labels = [label for label in pen.labels if label.colour == "focus"]
    return [
        [number(t.text.removeprefix("≈")) for t in sorted(labels, key=lambda t: t.y) if t.x == x]
        for x in sorted({label.x for label in labels})
    ]


def edges(pen):
    """By neuron, then by input."""
    found = [
        d for d in pen.drawn if d.colour in (POSITIVE, NEGATIVE, "quiet") and d.points[0, 1] > 20
    ]
    return sorted(found, key=lambda edge: (edge.points[1, 1], edge.points[0, 1]))


def test_a_points_numbers_flow_through():
    pen = sketch("data=football&selected=6")
    assert flowing(pen) == [[1, 9], [-28], [0]]
    assert "z = (−30)×1 + 1×9 + (−7)×1 = −28" in pen.texts
    assert "▲ stays home" in pen.texts


def test_with_none_chosen_the_first_point_flows_and_is_said_to():
    pen = sketch("data=admission&w=1,1&b=-2")
    assert flowing(pen) == [[4, 2], [4], [1]]
    assert "the first point" in pen.words


def test_a_probe_flows_with_its_derived_feature():
    pen = sketch("data=xor&derived=product&w=1,1,-2&b=-0.5&probe=2,3&outputs=pm")
    assert flowing(pen) == [[2, 3, 6], [-7.5], [-1]]


def test_edges_show_size_by_width_and_sign_by_colour_and_dashes():
    large, small, zero, bias = edges(sketch("data=blobs3&w=-3,1,0&b=2"))
    assert large.width > bias.width > small.width
    assert [(e.colour, e.dashed) for e in (large, small, bias)] == [
        (NEGATIVE, True),
        (POSITIVE, False),
        (POSITIVE, False),
    ]
    assert zero.colour == "quiet"


def test_without_a_bias_there_is_no_constant():
    pen = sketch("data=and&bias=0")
    assert len(edges(pen)) == 2
    assert not [label for label in pen.labels if label.colour == "b"]


def test_a_hundred_features_are_elided_but_all_summed():
    pen = sketch(f"{WIDE}&w={','.join(['1'] * 100)}&b=0")
    inputs, (z,), _ = flowing(pen)
    assert (inputs[0], inputs[-1], z) == (1, 100, 5050)
    assert f"⋮ {100 - len(inputs)} more" in pen.texts


@pytest.mark.parametrize(("link", "activation"), [(TRAINED, expit), (LINEAR, lambda z: z)])
def test_a_layer_shows_every_weight_score_and_output(link, activation):
    pen = sketch(link + "&selected=120")
    theta, x = pen.subject.theta, pen.subject.problem.X[120]
    z = theta[:, :4] @ x + theta[:, 4]
    for shown, wanted in zip(flowing(pen), (x, z, activation(z)), strict=True):
        assert shown == pytest.approx(wanted, rel=5e-3, abs=1e-3)
    assert [edge.dashed for edge in edges(pen)] == (theta < 0).ravel().tolist()
    cells = [
        t for t in pen.labels if t.colour in (POSITIVE, NEGATIVE) and t.text[-1] in "0123456789"
    ]
    table = [number(t.text) for t in sorted(cells, key=lambda t: (t.y, t.x))]
    assert table == pytest.approx(theta.ravel(), rel=5e-3)
    assert f"{pen.subject.class_label(z.argmax())} wins" in pen.texts


@pytest.mark.parametrize("size", [LAPTOP, BESIDE, PHONE])
@pytest.mark.parametrize("link", [TRAINED, LINEAR, "data=species&step=2"])
def test_every_test_row_sits_in_its_cell_of_the_confusion_matrix(link, size):
    pen = sketch(link, size)
    problem, theta, cloud = pen.subject.problem, pen.subject.theta, pen.grips.cloud
    assert sorted(cloud.rows) == np.flatnonzero(~problem.train).tolist()
    assert len(cloud.rows) == 50
    actual = problem.y[cloud.rows]
    predicted = (problem.X[cloud.rows] @ theta[:, :4].T + theta[:, 4]).argmax(axis=1)
    headings = [next(t for t in pen.labels if t.text == name) for name in problem.class_names]
    counts = [
        t
        for t in pen.labels
        if t.text.isdigit() and t.y > headings[0].y and t.colour in ("ink", "quiet")
    ]
    assert [int(t.text) for t in counts] == confusion_matrix(actual, predicted).ravel().tolist()
    xs, ys = cloud.pixels().T
    assert (abs(xs[:, None] - [t.x for t in headings]).argmin(axis=1) == predicted).all()
    assert (abs(ys[:, None] - [t.y for t in counts[::3]]).argmin(axis=1) == actual).all()
    assert f"{(actual == predicted).sum()} of 50 test rows right" in pen.words


def test_a_tapped_test_row_flows_through():
    pen = sketch(TRAINED)
    row = pen.grips.find(pen.grips.cloud.pixels()[30], 11).row
    inputs = flowing(sketch(f"{TRAINED}&selected={row}"))[0]
    assert inputs == pytest.approx(pen.subject.problem.X[pen.grips.cloud.rows[30]], abs=0.006)


def test_a_crowded_matrix_is_thinned_but_counted_in_full():
    pen = sketch("data=blobs&n=20000&test=50")
    problem = pen.subject.problem
    X, y = problem.X[~problem.train], problem.y[~problem.train]
    counts = confusion_matrix(y > 0, X @ pen.subject.w + pen.subject.b >= 0)
    assert {f"{n:,}" for n in counts.flat} <= set(pen.texts)
    assert len(pen.grips.cloud.rows) < 1000


@pytest.mark.parametrize("size", [LAPTOP, PHONE, TINY, (120, 700), (900, 100)])
@pytest.mark.parametrize("link", [*AWKWARD, WIDE, TWELVE, "points=1,1"], ids=lambda link: link[:50])
def test_awkward_scenes_stay_on_the_canvas(link, size):
    pen = sketch(link, size)
    assert edges(pen)
    assert all(pen.box.holds(*end) for edge in edges(pen) for end in edge.points)


@pytest.mark.parametrize("size", [LAPTOP, BESIDE, PHONE])
@pytest.mark.parametrize(
    "link",
    ["data=admission", "data=five", TRAINED, WIDE, TWELVE],
    ids=lambda link: link[:30],
)
def test_labels_keep_apart_and_inside(link, size):
    assert sketch(link, size).misplaced_labels() == []
