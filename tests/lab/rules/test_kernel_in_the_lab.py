"""The kernel rule in the page: its sums, its picture, its limits and its exports."""

import csv
import io
import re

import numpy as np
import pytest

from perceptron import KernelPerceptron, link, load
from perceptron.core.slices import finish
from perceptron.figures.views import VIEWS
from perceptron.lab.sharing.trace_text import as_latex, trace_of
from tests.figures.sketch import AWKWARD, PHONE, Sketch
from tests.lab.driver import Driver, text_of
from tests.lab.script.scenes import check, kernel_link

XOR = "points=-1,-1,-1;-1,1,1;1,-1,1;1,1,-1&rule=kernel&kernel=poly&bias=0&panel=learn"
MOONS = "data=moons&rule=kernel&panel=learn"


def test_a_step_is_written_out_and_can_be_taken_back():
    lab = Driver(XOR).do("play.step").do("play.step").do("play.step")
    said = lab.text("arithmetic")
    assert "z = −1×1 + 1×1 = 0" in said
    assert "α₃ ← 0 + 1 = 1" in said
    assert "Its z goes from 0 to 9." in said
    assert lab.text("symbols").endswith("(1, 1, 1, 0).")
    assert lab.do("play.back").text("symbols").endswith("(1, 1, 0, 0).")
    assert "rests on 4 points" in lab.do("play.finish").text("outcome")
    assert "z = −1×9 + 1×1 + 1×1 − 1×1 = −8" in lab.set("selected", 0).text("point-numbers")


def test_a_long_sum_adds_up_as_printed():
    lab = Driver(f"{MOONS}&step=150&probe=0.3,0.2")
    terms, z = re.search(r"z = (.*) = (\S+?)Output", lab.text("point-numbers")).groups()
    by_hand = eval(re.sub(r"\(from.*?\)", "", terms).translate(str.maketrans("−×", "-*")))
    assert by_hand == pytest.approx(float(z.replace("−", "-")), abs=2e-3)


def test_marks_grow_with_the_counts():
    lab = Driver(f"{MOONS}&n=60&noise=0.5&passes=30").do("play.finish")
    model, pixels = lab.lab.subject.model, Sketch(lab.link).grips.cloud.pixels()
    radii = np.zeros(60)

    class Measured(Sketch):
        def markers(self, points, shape, radius, fill, *edge):
            if str(fill).endswith(":45"):
                radii[[(pixels == at).all(axis=1).argmax() for at in points]] = radius

    Measured(lab.link)
    assert ((radii > 0) == (model.alpha > 0)).all()
    assert (np.diff(radii[model.alpha.argsort()]) >= 0).all()
    assert len(set(radii)) > 3


def test_with_no_counts_there_is_no_boundary_for_a_point_to_be_on():
    words = Sketch("data=xor&rule=kernel").words
    assert "Every α is 0" in words
    assert "On the boundary" not in words


@pytest.mark.parametrize("rule", ["kernel", "voted"])
def test_many_features_are_laid_out_by_score(rule):
    sketch = Sketch(f"data=iris&features=0,1,2,3&rule={rule}&test=20&step=130")
    assert (np.diff(sketch.grips.cloud.pixels()[sketch.subject.z.argsort(), 0]) >= 0).all()


@pytest.mark.parametrize("kernel", ["rbf&gamma=1e12", "poly&degree=10"])
def test_awkward_scenes_draw(kernel):
    for scene in AWKWARD:
        if not re.search("five|n=5000", scene):
            assert Sketch(f"{scene}&rule=kernel&kernel={kernel}", PHONE).words


@pytest.mark.parametrize("place", [*(f"view={view}" for view in list(VIEWS)[1:]), "chart=proof"])
def test_a_picture_that_needs_weights_says_so_and_leads_to_one_that_works(place):
    lab = Driver(f"data=and&w=0,0&rule=kernel&panel=learn&step=5&{place}")
    assert lab.text("unsuited-why")
    for _ in range(2):  # A view may first ask for other data.
        lab.do("edit.offer")
    assert "unsuited" not in lab.flags


def test_an_edit_starts_the_counts_again_and_leaves_the_weights_for_other_rules():
    lab = Driver(f"{MOONS}&step=90&selected=3")
    weights, before = (lab.scene.w, lab.scene.b), lab.link
    assert not lab.do("edit.delete").lab.subject.model.alpha.any()
    assert (lab.scene.w, lab.scene.b) == weights
    assert lab.do("edit.undo").lab.subject.step == 90
    assert Driver(before).text("arithmetic") == lab.text("arithmetic")
    assert lab.set("rule", "perceptron").weights == [*weights[0], *weights[1]]


def test_too_many_points_are_refused_by_every_route():
    for lab in (
        Driver(f"{MOONS}&n=2001"),
        Driver("data=moons&n=2001").set("rule", "kernel"),
        Driver(MOONS).set("n", 2001),
    ):
        assert lab.scene.rule == "perceptron"
        assert "at most 2,000 points" in lab.message
    assert Driver(f"{MOONS}&n=2000").scene.rule == "kernel"


def test_values_that_would_overflow_stop_the_run():
    lab = Driver("points=1e90,0,0;0,1,1&rule=kernel&kernel=poly&panel=learn").do("play.finish")
    assert "too large" in lab.text("outcome")


def test_the_trace_has_the_count_of_the_visited_point_when_some_are_held_out():
    lab = Driver(f"{MOONS}&n=20&noise=0.6&test=30&step=50")
    rows = list(csv.DictReader(io.StringIO(lab.saved("trace").decode("utf-8-sig"))))[1:]
    tally = {}
    for row in rows:
        tally[row["point"]] = tally.get(row["point"], 0) + int(row["updated"])
        assert int(row["alpha"]) == tally[row["point"]]
    assert max(tally.values()) > 1
    trace = finish(trace_of(lab.scene, lab.lab.subject, lab.lab.subject.run, 9))
    assert r"update & $\alpha_i$" in as_latex(trace)


def test_the_worksheet_states_the_rule_in_words():
    said = text_of(Driver(XOR).do("files.paper", value="worksheet").news["print"])
    assert "Start from every count αᵢ = 0." in said
    assert "z = Σ αᵢ·yᵢ·K(xᵢ, x)." in said
    assert "K(xᵢ, x) = (xᵢ·x + 1)²." in said
    assert "w ←" not in said


def test_scripts_repeat_the_page():
    assert sum("alpha" in check(kernel_link(seed)) for seed in range(60)) > 40


def test_link_opens_a_fitted_model_with_its_run():
    X, y = load("moons").X[:40], load("moons").y[:40]
    model = KernelPerceptron("poly", 3, 0.5, 2, order="shuffle", seed=4).fit(X, y)
    assert np.allclose(Driver(link(X, y, model)).lab.subject.z, model.decision_function(X))
    with pytest.raises(ValueError, match="pass the X and y of fit"):
        link(X[:30], y[:30], model)


def test_the_curve_before_an_update_is_left_out_of_fast_play_and_comes_back_on_pause():
    lab = Driver(f"{MOONS}&noise=0.6&speed=100&step=900").send("play.toggle")
    for action, arguments in (("page.tick", {"elapsed": 0.1}), ("play.toggle", {})):
        labels = lab.send(action, **arguments).lab.picture("figure").pen.labels
        assert any(label.text == "before" for label in labels) == ("playing" not in lab.flags)
