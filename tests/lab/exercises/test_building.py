"""Setting an exercise, and the warnings on the way."""

import pytest

from perceptron.lab.exercises import building, formats, ready
from perceptron.lab.exercises.exercise import Condition, Part
from perceptron.lab.exercises.warnings import warnings
from perceptron.lab.lessons.course import course
from tests.lab.driver import Driver


def teacher(link="data=and&w=1,-1&b=0"):
    return Driver(link).do("builder.begin").do("builder.about", name="title", value="Week 1")


def draft(lab):
    return lab.lab.builder.exercise


def test_an_exercise_is_built_sent_and_reopened():
    lab = teacher().do("builder.add", value="goal").do("builder.add_row")
    lab.do("builder.condition", name="name-1", value="own_margin")
    lab.do("builder.condition", name="relation-1", value="over")
    lab.do("builder.condition", name="value-1", value="1/4")
    lab.set("data", "xor").do("builder.add", value="choice").do("builder.add_row")
    lab.do("builder.choice", name="2", value="No").do("builder.edit", name="right", value="3")
    lab.do("builder.remove_row", value="0").do("builder.move", value="-1")
    choice, goal = draft(lab).parts
    assert (choice.choices, choice.right, "data=xor" in choice.scene) == (("", "No"), 2, True)
    assert goal.goal == (("mistakes", "is", 0), ("own_margin", "over", 0.25))
    link, file = lab.readouts["value:builder-link"], bytes(lab.do("builder.save").buffers[-1])
    assert draft(teacher().do("builder.reopen", value=link)) == draft(lab)
    assert draft(teacher().open(file)) == draft(lab)


def test_trying_a_goal_out_does_not_change_the_part():
    lab = teacher().do("builder.add", value="goal")
    before = draft(lab)
    assert "another scene" in lab.set("w2", 1).text("builder")
    lab.do("builder.try_out").set("w2", 1).set("b", -1.5)
    assert "Right" in lab.text("homework-feedback")
    assert [*lab.do("student_view.resume").lab.homework] == ["draft"]
    assert (draft(lab), lab.weights, "building" in lab.flags) == (before, [1, 1, 0], True)
    assert "w=1,1" in draft(lab.do("builder.use_scene")).parts[0].scene


def test_the_draft_outlives_a_reload_and_a_slip():
    lab = teacher().do("builder.add", value="sentence").do("builder.add", value="number")
    before = draft(lab)
    again = Driver().do("page.device", author=False, homework=lab.lab.homework, building=1)
    assert (draft(again), again.lab.builder.index) == (before, 1)
    lab.do("builder.remove").do("builder.start", value="8")
    assert draft(lab.do("builder.bring_back").do("builder.bring_back")) == before


def test_bringing_a_part_back_does_not_lose_what_was_written_since():
    lab = teacher().do("builder.add", value="sentence").do("builder.add", value="number")
    before = draft(lab)
    later = draft(lab.do("builder.remove").do("builder.add", value="goal"))
    assert draft(lab.do("builder.bring_back")) == before
    assert "1 more press away" in lab.message
    assert draft(lab.do("builder.bring_back")) == later


def test_an_assessed_number_is_warned_of_if_its_points_would_not_be_listed():
    for link, is_warned in (("data=admission", True), ("data=and", False)):
        lab = teacher(link).do("builder.add", value="number")
        assert "too little" not in lab.text("builder")
        lab.do("builder.about", name="assessed", value="true")
        assert ("too little" in lab.text("builder")) == is_warned


@pytest.mark.parametrize("text", ["lots", "-1", "1e9"])
def test_bad_marks_are_refused(text):
    lab = teacher().do("builder.add", value="goal").do("builder.edit", name="marks", value=text)
    assert "“Marks” keeps its last good value" in lab.message
    assert draft(lab).marks == 1


def test_a_long_exercise_goes_as_a_file():
    rows = ";".join(f"{n * 7919 % 10007 / 7},{n * n % 1009 / 3},{n % 2}" for n in range(1200))
    lab = teacher(f"points={rows}").do("builder.add", value="sentence")
    assert "too long for a link" in lab.text("builder")
    student = Driver().open(bytes(lab.do("builder.save").buffers[-1]))
    assert len(student.lab.subject.problem.y) == 1200


@pytest.mark.parametrize(
    ("scene", "goal", "warning"),
    [
        ("data=and&w=1,1&b=-1.5", [("mistakes", "is", 0)], "already met"),
        ("data=xor", [("mistakes", "is", 0)], "no line gets"),
        ("data=xor", [("mistakes", "under", 1)], "no line gets"),
        ("data=xor&w=0,0&b=-1", [("mistakes", "max", 1)], ""),
        ("data=xor&derived=product", [("mistakes", "is", 0)], ""),
        ("data=xor", [("converged", "is", True)], "never converges"),
        ("data=and", [("mistakes", "is", 0), ("b", "is", 0)], "through the origin"),
        ("data=and", [("own_margin", "over", 0.36)], "is 0.3536"),
        ("data=and", [("own_margin", "over", 0.35)], ""),
        ("data=and", [("b", "over", 1), ("b", "max", 1)], "contradict"),
        ("data=and", [("b", "min", 1), ("b", "max", 1)], ""),
        ("data=and", [("mistakes", "is", 0.5)], "whole number"),
        ("data=and&bias=0", [("b", "is", 1)], "no bias"),
        ("data=and&hide=learn", [("updates", "min", 1)], "hidden"),
        ("data=and", [("test_accuracy", "min", 90)], "no test points"),
        ("points=1,1;2,0", [("w2", "is", 1)], "has no w2"),
        ("data=xor&hidden=2", [("b", "is", 0)], "flat boundary"),
        ("data=xor", [("h1_gate", "is", "OR")], "has no h₁"),
    ],
)
def test_a_goal_that_is_met_or_impossible_is_warned_of(scene, goal, warning):
    found = warnings(Part("goal", scene, goal=tuple(Condition(*each) for each in goal)))
    assert [warning in each for each in found] == [True] * bool(warning)


def test_ready_exercises_and_those_made_from_lessons_have_nothing_to_warn_of():
    made = [*ready.exercises().values(), *map(building.from_lesson, course().values())]
    assert sum(len(exercise.parts) for exercise in made) > 60
    for exercise in made:
        assert formats.unpack(formats.pack(exercise)) == exercise
        for part in exercise.parts:
            assert [each for each in warnings(part) if "choose any" not in each] == [], part.text
            assert "[[" not in part.text
