import numpy as np
import pytest
from matplotlib.figure import Figure

from perceptron import Perceptron, link, load, plot
from tests.figures.sketch import Sketch
from tests.lab.driver import Driver
from tests.lab.script.scenes import check

THREE = "points=1,0,0;0,1,1;-1,-1,2&rule=multiclass"
PETALS = "data=iris&rule=multiclass&scale=1&order=shuffle"


def test_it_steps_shows_its_arithmetic_and_rewinds():
    lab = Driver(f"{THREE}&panel=learn").do("play.step")
    assert lab.message == ""
    assert lab.text("arithmetic") == (
        "Point 2 x = (0, 1), z = (0, 0, 0)."
        "▲ class 0 wins on a tie, as it comes first. That is a mistake: it is ● class 1."
        "● class 1 gains x:w ← (0, 0) + 1×(0, 1) = (0, 1)b ← 0 + 1 = 1"
        "▲ class 0 loses x:w ← (0, 0) − 1×(0, 1) = (0, −1)b ← 0 − 1 = −1"
        "It is now right."
    )
    lab.do("play.finish")
    assert lab.text("outcome").startswith("Converged after 3 updates")
    assert Driver(lab.link).lab.subject.theta.tolist() == [[2, 0, -1], [-1, 1, 0], [-1, -1, 1]]
    assert lab.do("play.back").do("play.back").lab.subject.theta[0].tolist() == [1, 0, -2]


def test_nothing_is_said_of_one_neurons_own_line_or_curve():
    lab = Driver(f"{THREE}&step=4&selected=1")
    assert lab.text("point-numbers").endswith("for ▲ class 0. The largest is for ● class 1.")
    assert "no curve" in Driver(f"{THREE}&chart=curve").text("figure-words")


def test_choosing_it_gives_each_class_a_neuron_and_can_be_undone():
    lab = Driver("data=iris&panel=learn")
    before = lab.scene
    assert "multiclass" in lab.text("rule")
    assert lab.set("rule", "multiclass").lab.subject.theta.tolist() == [[0, 0, 0]] * 3
    assert lab.do("edit.undo").scene == before
    assert "multiclass" not in Driver("data=and&panel=learn").text("rule")
    assert "this label is a number" in Driver("data=five&rule=multiclass").message


def test_each_border_lies_where_the_two_best_scores_are_equal():
    lab = Driver(f"{THREE}&step=4&window=0,0,4,4")
    inputs_at, sketch = lab.lab.picture("figure").pen.grips.inputs_at, Sketch(lab.link, (800, 600))
    borders = [line for line in sketch.drawn if (line.colour, line.width) == ("ink", 3)]
    assert len(borders) == 3
    for pixel in np.vstack([line.points for line in borders]):
        z = np.sort(sketch.subject.theta @ [*inputs_at(pixel), 1])
        assert z[2] == pytest.approx(z[1], abs=0.05)


def test_a_mistake_moves_two_arrows_by_x_and_a_drag_moves_one():
    sketch = Sketch(f"{THREE}&step=3")
    assert {"+x", "−x", "w of class 0", "w of class 1", "w of class 2"} <= {
        label.text for label in sketch.labels
    }
    lab = Driver(f"{THREE}&step=3")
    before = lab.lab.subject.theta
    lab.drag(lab.grip("the tip of arrow 2").at, (60, 0))
    moved = lab.lab.subject.theta != before
    assert moved.tolist() == [[False] * 3, [True, False, False], [False] * 3]


@pytest.mark.parametrize(
    "scene",
    [
        THREE,
        f"{PETALS}&passes=5&pocket=1&test=20",
        "data=iris&rule=multiclass&rate=0.1&passes=9&order=random-mistake&derived=product",
        "points=0.1,0.2,0;0.3,0,1;0,0.3,2;0.2,0.1,1&rule=multiclass&bias=0&order=restart&passes=40",
        "data=digits&step=500",
    ],
)
def test_its_script_makes_the_same_run(scene):
    assert len(check(scene)["path"]) > 3


def test_it_prints_its_steps_and_says_why_it_has_no_worksheet():
    lab = Driver(f"{THREE}&step=4")
    for paper in ("handout", "steps"):
        assert "w of class 2" in str(lab.do("files.paper", value=paper).news)
    assert "one neuron" in lab.do("files.paper", value="worksheet").message


def test_a_fitted_model_is_plotted_and_opens_in_the_lab():
    X, y = load("iris").X[:, 2:], load("iris").y
    model = Perceptron(0.5, order="shuffle", max_epochs=7, seed=3).fit(X, y)
    ax = plot(model, X, y, ax=Figure().add_subplot(), step=model.run_.next_update(20))
    assert {"w of 0", "w of 1", "w of 2"} <= {text.get_text() for text in ax.texts}
    lab = Driver(link(X, y, model))
    assert (lab.scene.rule, lab.scene.step) == ("multiclass", 1050)
    assert lab.lab.subject.theta[:, :-1].tolist() == model.coef_.tolist()
    assert len(lab.lab.subject.mistakes) == np.sum(model.predict(X) != y)
