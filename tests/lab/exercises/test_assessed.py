"""An assessed page must not depend on how right the student is."""

import pytest

from perceptron.figures.charts import CHARTS
from perceptron.figures.views import VIEWS
from perceptron.lab.exercises.exercise import Condition, Exercise, Part
from perceptron.lab.exercises.warnings import assessed_warnings
from perceptron.lab.readouts import point
from tests.lab.driver import Driver
from tests.lab.exercises.test_doing import PAIR, Student

NO_MISTAKES = (Condition("mistakes", "is", 0),)
TELLING = "margin=1&least_squares=1&pocket=1&shade=1&pair=1&beside=1&panel=learn&probe=2,3"


def assessed(scene, kind="goal", goal=NO_MISTAKES, **more):
    return Student(Exercise("T", (Part(kind, scene, goal=goal, **more),), assessed=True))


def all_that_is_said(student):
    labels = sorted(label[0] for label in student.lab.picture("figure").pen.labels)
    said = {key: value for key, value in student.readouts.items() if key != "for-host"}
    return said | {"content:data-name": "", "labels": labels}  # The thumbnail has the points.


@pytest.mark.parametrize(
    "look",
    [f"view={view}" for view in VIEWS]
    + [f"chart={chart}" for chart in CHARTS]
    + ["rule=adaline", "hidden=2&view=sheet", "hidden=2&activation=step&view=network", "scale=1"],
)
def test_it_reads_the_same_for_a_line_that_is_right_as_for_points_that_no_line_fits(look):
    points = "points=0,0,{};0,1,{};1,0,{};1,1,{}&w=1,0&b=-0.5"
    right, hopeless = (
        all_that_is_said(assessed(f"{points.format(*labels)}&{TELLING}&{look}"))
        for labels in ("0011", "0110")
    )
    assert right == hopeless


def test_a_readout_that_is_added_later_is_hidden(monkeypatch):
    monkeypatch.setattr(point, "read", lambda lab, out: out.content("novel", "3 wrong"))
    assert assessed(f"{PAIR}&selected=0").text("novel") == ""


def test_no_action_brings_back_what_is_kept_back():
    student = assessed(PAIR, controls=(("margin", "Widest"), ("factor", "Times")))
    assert ("Widest" in (shown := student.text("homework-answer")), "Times" in shown) == (
        False,
        True,
    )
    scene = student.set("view", "weights").set("margin", "true").do("runs.show").scene
    assert (scene.view, scene.margin, scene.chart) == ("plane", False, "")
    assert "doesn't show" in student.do("keys.press", canvas="figure", key="m").message


def test_a_point_has_no_sum_and_a_hidden_target_stays_hidden():
    assert assessed(f"{PAIR}&selected=0").text("point-numbers").count("=") == 1  # Its x.
    for d in (2, 5):
        assert "target" not in str(all_that_is_said(assessed(f"data=target&n=9&d={d}"))["labels"])


def test_training_that_a_goal_needs_is_not_told_of():
    student = assessed(PAIR, goal=(Condition("updates", "min", 1),)).do("edit.panel", value="learn")
    assert student.do("play.finish").shares == [1]
    assert [student.text(name) for name in ("position", "outcome", "arithmetic")] == [""] * 3
    assert "checks no steps" in student.do("turn.begin").message


@pytest.mark.parametrize(
    ("scene", "measure", "trains"),
    [
        ("data=and&scale=1", "original_w1", False),
        ("data=xor&hidden=2&activation=step", "mistakes", False),
        ("data=xor&hidden=2", "mistakes", True),
        ("data=target&d=9&n=9", "mistakes", True),
    ],
)
def test_training_is_offered_only_where_hands_would_not_do(scene, measure, trains):
    assert (
        "learn" not in assessed(scene, goal=(Condition(measure, "is", 0),)).scene.hide
    ) == trains


def test_the_teacher_is_told_of_a_view_that_students_will_not_get():
    (warning,) = assessed_warnings(Part("choice", "data=and&view=weights"))
    assert "opens in the Plane view" in warning


def test_going_back_to_a_lesson_ends_the_exercise():
    lab = Driver("lesson=2").do("lessons.leave").do("opening.address", link="exercise=lines")
    lab.do("lessons.begin", value="2")
    assert (lab.scene.lesson, lab.lab.sitting) == (2, None)
