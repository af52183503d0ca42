"""The rubber sheet, read off the picture with its own ruler."""

import numpy as np
import pytest
from scipy.spatial.distance import pdist

from perceptron.figures.subject import UnsuitedError
from perceptron.figures.views.sheet.morph import Morph
from tests.figures.sketch import AWKWARD, BESIDE, LAPTOP, PHONE, TINY, Sketch


def sketch(link, morph, size=LAPTOP):
    return Sketch(f"{link}&view=sheet&morph={morph}", size)


def outline(pen):
    (corners,) = (line.points for line in pen.drawn if (line.colour, line.width) == ("quiet", 2))
    return corners


@pytest.mark.parametrize(
    ("morph", "stage", "across"),
    [
        (0, "inputs", lambda x1, x2: x1),
        (1, "turn", lambda x1, x2: (-3 * x1 + 4 * x2) / 5),
        (2, "stretch", lambda x1, x2: -3 * x1 + 4 * x2),
        (3, "shift", lambda x1, x2: -3 * x1 + 4 * x2 - 10),
        (4, "flatten", lambda x1, x2: -3 * x1 + 4 * x2 - 10),
    ],
)
def test_each_stage_is_named_and_puts_the_points_where_it_says(morph, stage, across):
    pen = sketch("data=admission&w=-3,4&b=-10", morph)
    ruler, pixels = pen.ruler(), pen.grips.cloud.pixels()
    assert ruler(pixels[:, 0]) == pytest.approx(across(*pen.subject.problem.X.T), abs=ruler[1])
    assert [t.text for t in pen.labels if t.y == 10 and t.bold] == [stage]


@pytest.mark.parametrize("morph", [0, 0.4, 1])
def test_turning_is_rigid_on_screen(morph):
    pen = sketch("data=admission&w=-3,4", morph)
    ratios = pdist(pen.grips.cloud.pixels()) / pdist(pen.subject.problem.X)
    assert ratios == pytest.approx(ratios[0])


def test_after_the_turn_w_points_along_the_axis():
    ((_, tail, tip),) = sketch("data=admission&w=-3,-1", 1).arrows
    assert tip[1] == pytest.approx(tail[1])
    assert tip[0] > tail[0]


def test_the_shift_brings_the_boundary_onto_the_threshold():
    pen = sketch("data=admission&w=1,2&b=-3", 3)
    (boundary,) = (
        d.points for d in pen.drawn if (d.colour, d.width) == ("ink", 3) and d.points[0, 1] > 30
    )
    (threshold,) = (d.points for d in pen.drawn if d.colour == "ink" and d.dashed)
    assert boundary[:, 0] == pytest.approx(threshold[:, 0])
    assert pen.ruler()(threshold[0, 0]) == pytest.approx(0, abs=pen.ruler()[1])
    for side, beyond in (
        ("class0:14", np.s_[int(threshold[0, 0]) + 2 :]),
        ("class1:14", np.s_[: int(threshold[0, 0]) - 2]),
    ):
        assert pen.painted(side).sum() > 1000
        assert pen.painted(side)[:, beyond].sum() < 30


def test_flattening_ends_on_one_line():
    assert np.ptp(sketch("data=blobs", 4).grips.cloud.pixels()[:, 1]) == 0


@pytest.mark.parametrize("w", [(1, 1), (-2, 0), (0.01, -0.03), (0, -40)])
def test_the_sheet_is_never_turned_over(w):
    for progress in np.arange(0, 4, 0.05):
        origin, *sides = Morph.of(np.array(w, float), 2, progress).move(np.eye(3, 2, -1))
        assert np.linalg.det(sides - origin) > 0


@pytest.mark.parametrize("morph", [0, 0.5, 1.7, 2.5, 3.5, 4])
def test_the_diagonals_of_xor_stay_crossed(morph):
    pen = sketch("data=xor&w=2,-0.7", morph)
    a, b, c, d = pen.grips.cloud.pixels()
    assert a + d == pytest.approx(b + c)
    assert {line.colour for line in pen.drawn if line.width == 3.5} == {"class0", "class1"}
    assert "never folds" in pen.words


def test_separable_points_are_not_called_tangled():
    assert "tangled" not in sketch("data=and", 4).words


@pytest.mark.parametrize("data", ["iris", "football", "moons", "and"])
def test_the_sheet_opens_large(data):
    pen = sketch(f"data={data}", 0)
    assert (np.ptp(outline(pen), axis=0) / (pen.room.width, pen.room.height)).max() > 0.7


def test_the_picture_never_jumps():
    frames = [outline(sketch("data=admission", m / 50, PHONE)) for m in range(201)]
    assert abs(np.diff(frames, axis=0)).max() < 12


def test_a_crowd_is_sampled_but_counted_in_full():
    pen = sketch("data=blobs&n=5000", 2)
    X, y = pen.subject.problem.examples
    wrong = (y * (X @ pen.subject.w + pen.subject.b) <= 0).sum()
    assert f"{wrong:,} mistakes" in pen.words
    assert "Showing 1,000 of 5,000 points" in pen.words


@pytest.mark.parametrize("link", [*AWKWARD, "data=football", "data=species&features=2,3&step=50"])
@pytest.mark.parametrize("size", [LAPTOP, TINY])
def test_the_sheet_stays_in_view(link, size):
    for morph in (0, 0.5, 1.5, 2, 2.5, 3, 4):
        pen = sketch(link, morph, size)
        assert all(pen.room.inset(-1).holds(*corner) for corner in outline(pen))


@pytest.mark.parametrize("link", ["data=blobs3", "data=xor&derived=product", "points=1,1"])
def test_unsuited_data_is_refused_with_an_offer_that_suits(link):
    with pytest.raises(UnsuitedError) as refusal:
        sketch(link, 0)
    assert "rubber sheet" in sketch(f"data={refusal.value.needs.example}", 0).words


@pytest.mark.parametrize("size", [LAPTOP, BESIDE, PHONE])
@pytest.mark.parametrize("link", ["data=xor", "data=admission&selected=2", "data=football"])
def test_labels_keep_apart_and_inside(link, size):
    for morph in range(5):
        assert sketch(link, morph, size).misplaced_labels() == []
