"""Weight space, checked against the scores themselves and against a linear programme."""

import numpy as np
import pytest
from scipy.optimize import linprog

from perceptron.core.margin import solutions
from perceptron.figures import views
from perceptron.figures.axes2d.plot import Plot
from perceptron.figures.drawing.screen import Screen
from perceptron.figures.subject import UnsuitedError
from perceptron.figures.views.weights import loss_map
from perceptron.lab.sharing.links import write_link
from perceptron.lab.state.changes import change
from tests.figures.sketch import AWKWARD, BESIDE, LAPTOP, PHONE, TINY, Sketch, number

REGION = "&region=0.5,1,4,4"


def sketch(link, size=LAPTOP):
    return Sketch(f"{link}&view=weights", size)


def weights_at(pen, pixels):
    """The weights that pixels stand for, in a picture drawn with REGION."""
    scale = min(pen.room.width, pen.room.height) / 8
    return (np.array(pixels) - pen.room.centre) / (scale, -scale) + (0.5, 1)


def handle(pen):
    (grip,) = pen.grips.parts
    return grip


def test_each_line_is_where_its_point_scores_zero_and_its_arrow_is_on_the_good_side():
    pen = sketch("data=admission&b=-1.5" + REGION)
    problem, places = pen.subject.problem, pen.grips.cloud.pixels()
    assert pen.grips.cloud.rows.tolist() == list(range(17))
    for x, y, place in zip(problem.X, problem.y, places, strict=True):
        colour = f"class{int(y > 0)}"
        segments = pen.segments(colour) + pen.segments(f"{colour}:55")
        assert any(np.allclose(weights_at(pen, s) @ x, 1.5) for s in segments)
        assert weights_at(pen, place) @ x == pytest.approx(1.5)
        (arrow,) = (d for d in pen.drawn if len(d.points) == 5 and (d.points[0] == place).all())
        assert y * (weights_at(pen, arrow.points[1]) @ x - 1.5) > 0


@pytest.mark.parametrize(
    "link",
    [
        "data=and&b=-2",
        "data=or&bias=0&tie=negative",
        "data=blobs&b=0.5",
        "data=blobs&n=20000&noise=0.1&b=-1&test=20",
        "points=1,2,1;3,1,1&b=-2",
    ],
)
def test_the_shading_is_exactly_the_weights_that_solve_the_training_points(link):
    pen = sketch(link + REGION)
    X, y = pen.subject.problem.examples
    X, y = X[X.any(axis=1)], y[X.any(axis=1)]
    pixels = np.mgrid[70:950:9, 40:550:9].reshape(2, -1).T
    clearance = np.array(
        [
            (y * (X @ w + pen.subject.b) / np.hypot(*X.T)).min()
            for w in weights_at(pen, pixels + 0.5)
        ]
    )
    shaded, bare = (pen.painted(c)[pixels[:, 1], pixels[:, 0]] for c in ("w:28", "paper"))
    assert shaded.sum() > 50
    assert (clearance[shaded] > -0.02).all()
    assert (clearance[bare] > 0.02).sum() <= 3  # A mark may have a paper outline.


@pytest.mark.parametrize("b", [-2.0, 0.0, 0.5])
def test_whether_a_slice_has_solutions_agrees_with_a_linear_programme(b):
    random, verdicts = np.random.default_rng(4), []
    for _ in range(40):
        X, y = random.integers(1, 5, (4, 2)) * random.choice([-1, 1], (4, 2)), [1, 1, -1, 1]
        rows = ";".join(f"{p},{q},{label}" for (p, q), label in zip(X, y, strict=True))
        pen = sketch(f"points={rows}&b={b}", PHONE)
        limits = np.column_stack([-X * np.array(y)[:, None], np.ones(4)])
        best = linprog([0, 0, -1], limits, b * np.array(y), bounds=[(None, None)] * 2 + [(None, 1)])
        verdicts.append(-best.fun > 1e-9)
        assert ("is empty" not in pen.words) == verdicts[-1]
        if verdicts[-1]:
            assert (y * (X @ solutions.solution_at(pen.subject.problem, b) + b) > 0).all()
    assert 0 < sum(verdicts) < 40


@pytest.mark.parametrize(
    ("link", "said"),
    [
        ("data=xor", "empty at every b"),
        ("data=and&b=1", "empty at this b: try a negative b"),
        ("data=nand&b=-1", "empty at this b: try a positive b"),
        ("data=and&bias=0&tie=negative", "empty without a bias. That leaves ties aside"),
        ("data=and&b=-100", "solution region is outside this view"),
    ],
)
def test_an_unshaded_picture_says_why(link, said):
    pen = sketch(link)
    assert said in pen.words
    assert not pen.painted("w:28")[40:-60].sum() > 30


def test_only_a_neuron_with_a_bias_is_a_slice():
    assert "The slice at b = −1.5" in sketch("data=and&b=-1.5").texts
    assert "slice" not in sketch("data=and&bias=0").words


def test_the_handle_is_at_w_and_dragging_it_leaves_b():
    pen = sketch("data=and&w=1,2&b=-1.5" + REGION)
    grip = handle(pen)
    assert weights_at(pen, grip.at) == pytest.approx([1, 2])
    to = grip.at + np.array([-90, 40])
    w, b = grip.drag(grip.at, to)["weights"]
    assert w == pytest.approx(weights_at(pen, to), abs=0.01)
    assert b == -1.5


@pytest.mark.parametrize("data", ["data=and", "data=blobs&rule=gradient", "data=five"])
def test_the_view_holds_still_whatever_the_weights_or_the_step(data):
    pens = [sketch(data + more) for more in ("", "&w=50,-3&b=9", "&step=12")]
    assert len({tuple(pen.ruler().coeffs) for pen in pens}) == 1


def test_the_path_is_the_textbook_run():
    pen = sketch("points=3,3,1;4,3,1;1,1,-1&w=0,0&b=0&order=restart&step=500" + REGION)
    (path,) = (line.points for line in pen.drawn if line[1:] == ("ink", 2, False))
    assert weights_at(pen, path) == pytest.approx(np.outer([0, 3, 2, 1, 0, 3, 2, 1], [1, 1]))


@pytest.mark.parametrize("link", ["data=admission&w=-1,2&step=1", "data=and&step=8"])
def test_an_update_meets_its_points_line_squarely(link):
    pen = sketch(link + REGION)
    subject = pen.subject
    x = subject.problem.X[subject.visited]
    ((_, tail, tip),) = (arrow for arrow in pen.arrows if arrow[0] == "focus")
    (line,) = pen.segments("focus:50")
    assert weights_at(pen, tail) == pytest.approx(subject.event.before[0, :2])
    assert weights_at(pen, line) @ x + subject.b == pytest.approx([0, 0], abs=1e-9)
    assert (tip - tail) @ (line[1] - line[0]) == pytest.approx(0, abs=1e-6)


def test_the_last_update_stays_on_show_while_training_passes_points_that_are_right():
    pen = sketch("data=admission&w=-1,2&step=4" + REGION)
    ((_, tail, _),) = pen.arrows
    assert not pen.subject.event.updated
    assert weights_at(pen, tail) == pytest.approx([-1, 2])
    assert "last update" in pen.texts


def test_a_selected_point_has_its_line_even_in_a_crowd():
    pen = sketch("data=blobs&b=1&selected=77" + REGION)
    (line,) = pen.segments("focus")
    assert weights_at(pen, line) @ pen.subject.problem.X[77] == pytest.approx([-1, -1])
    assert "point 78" in pen.texts


LOSSES = {
    "data=five&b=14": lambda z, y: (z - y) ** 2 / 2,
    "data=admission&rule=gradient&loss=log": lambda z, y: np.log1p(np.exp(-y * z)),
    "data=and&rule=gradient&activation=tanh": lambda z, y: (np.tanh(z) - y) ** 2 / 2,
}


@pytest.mark.parametrize("link", LOSSES)
def test_a_contours_label_is_the_loss_there(link):
    pen = sketch(link + REGION)
    (X, y), b = pen.subject.problem.examples, pen.subject.b
    labels = [t for t in pen.labels if t.colour == "quiet" and t.halo]
    assert len(labels) >= 4
    for label in labels:
        around = np.mgrid[-4:5, -4:5].reshape(2, -1).T + np.array([label.x, label.y])
        nearby = LOSSES[link](weights_at(pen, around) @ X.T + b, y).mean(axis=1)
        assert nearby.min() < number(label.text) < nearby.max()


@pytest.mark.parametrize("link", LOSSES)
def test_the_mapped_loss_is_the_mean_over_the_training_points(link):
    subject = sketch(link).subject
    (X, y), look, w = subject.problem.examples, subject.look, np.array([(1.0, -2.0), (0.3, 0.1)])
    mapped = loss_map.loss_at(
        subject.problem, subject.b, look.value("activation"), look.value("loss")
    )(w)
    assert mapped == pytest.approx(LOSSES[link](w @ X.T + subject.b, y).mean(axis=1))


@pytest.mark.parametrize(
    "link",
    [
        "data=football&w=-90,1",
        "data=and&w=900,-40&b=-100",
        "data=blobs&rate=50&step=30&region=0,0,5,5",
    ],
)
def test_fit_brings_the_weights_the_path_and_the_region_into_view(link):
    pen = sketch(link)
    assert "outside this view" in pen.words
    fitted = after_fit(pen, LAPTOP)
    assert "outside this view" not in fitted.words
    if run := fitted.subject.run:
        plot = Plot.stretched(fitted.room, fitted.scene.region, fitted.scene.stretch)
        stops = plot.pixels(run.path(fitted.subject.step, 99)[:, 0, :2])
        assert all(fitted.room.holds(*stop) for stop in stops)


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
@pytest.mark.parametrize("link", ["data=iris", "data=iris&step=700", "data=football"])
def test_lopsided_data_opens_on_its_solution_region_and_its_weights(link, size):
    assert "press Fit" not in sketch(link, size).words


def after_fit(pen, size):
    return Sketch(write_link(change(pen.scene, **pen.grips.fit())), size)


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
@pytest.mark.parametrize("data", ["iris", "football"])
def test_fit_makes_a_thin_region_wide_enough_to_see(data, size):
    pen = sketch(f"data={data}&region=&stretch=1", size)
    assert "region is thin here: press Fit" in pen.words
    pen = after_fit(pen, size)
    shaded = pen.painted("w:28")
    assert min(shaded.sum(axis=0).max(), shaded.sum(axis=1).max()) >= 16
    assert "thin" not in pen.words
    assert "outside" not in after_fit(pen, size).words


@pytest.mark.parametrize("stretch", [0.2, 3])
def test_on_unequal_axes_the_lines_the_shading_and_the_handle_keep_their_meaning(stretch):
    pen = sketch(f"data=or&w=1,2&b=-1.5&step=0&stretch={stretch}" + REGION)
    up = min(pen.room.width / stretch, pen.room.height) / 8
    scale = np.array([up * stretch, -up])

    def at(pixels):
        return (pixels - np.array(pen.room.centre)) / scale + (0.5, 1)

    for x, place in zip(pen.subject.problem.X[1:], pen.grips.cloud.pixels(), strict=True):
        assert at(place) @ x == pytest.approx(1.5)
    shaded = at(np.argwhere(pen.painted("w:28"))[:, ::-1] + 0.5)
    assert np.percentile(shaded, 0.1, axis=0) == pytest.approx([1.5, 1.5], abs=0.2)
    grip = handle(pen)
    to = grip.at + np.array([-90, 40])
    assert at(grip.at) == pytest.approx([1, 2])
    assert grip.drag(grip.at, to)["weights"][0] == pytest.approx(at(to), abs=0.06)
    assert "different scales" in pen.words


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
@pytest.mark.parametrize("data", ["iris", "football"])
def test_no_mark_crowds_the_weights(data, size):
    pen = sketch(f"data={data}", size)
    assert np.hypot(*(pen.grips.cloud.pixels() - handle(pen).at).T).min() > 30


@pytest.mark.parametrize("size", [LAPTOP, BESIDE, PHONE])
@pytest.mark.parametrize("link", ["data=and", "data=or", "data=and&step=7"])
def test_a_points_name_is_far_nearer_its_own_mark_than_any_other(link, size):
    pen = sketch(link, size)
    names = ["x = (0, 1)", "x = (1, 0)", "x = (1, 1)"]
    for own, name in enumerate(names):
        (label,) = (label for label in pen.labels if label.text == name)
        gaps = np.hypot(*(pen.grips.cloud.pixels() - label.box.centre).T)
        assert 1.3 * gaps[own] < np.delete(gaps, own).min()


def test_kept_layers_follow_the_bias():
    screen = Screen(*LAPTOP, 1, "light")
    for b in (-1, -1, -1, -2):
        fresh = sketch(f"data=and&rule=gradient&b={b}")
        views.draw("weights", screen.pen(), fresh.subject)
    views.draw("weights", fresh.screen.pen(), fresh.subject)
    assert (screen.pixels == fresh.screen.pixels).all()


@pytest.mark.parametrize(
    "link", ["data=blobs3", "data=species&features=2,3", "data=xor&derived=product", "points=1,1"]
)
def test_unsuited_data_is_refused_with_an_offer_that_suits(link):
    with pytest.raises(UnsuitedError) as refusal:
        sketch(link)
    assert sketch(f"data={refusal.value.needs.example}").words.startswith("Weight space")


@pytest.mark.parametrize("size", [LAPTOP, TINY])
@pytest.mark.parametrize("link", AWKWARD)
def test_awkward_scenes_leave_a_handle_in_reach(link, size):
    pen = sketch(link, size)
    assert pen.box.holds(*handle(pen).at)
    assert np.isfinite(pen.grips.fit()["region"]).all()


@pytest.mark.parametrize("size", [LAPTOP, BESIDE, PHONE])
@pytest.mark.parametrize(
    "link", ["data=and", "data=and&step=8", "data=xor", "data=football", "data=five&step=5"]
)
def test_labels_keep_apart_and_inside(link, size):
    assert sketch(link, size).misplaced_labels() == []
