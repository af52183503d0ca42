"""Judging each kind of part, against answers worked by hand."""

import math

import pytest

from perceptron.lab.exercises.exercise import Condition, Exercise, Part, Work
from perceptron.lab.exercises.judging import judge, judge_work
from perceptron.lab.exercises.quantities import right_number

PAIR = "points=1,0,1;-1,0,-1&w=0,1&b=0"


def goal(*conditions, scene=PAIR):
    return Part("goal", scene, goal=tuple(Condition(*each) for each in conditions))


@pytest.mark.parametrize(
    ("answer", "slip"),
    [
        ("w=1,0", ""),
        ("w=1,0&b=0.5", "missed on b"),
        ("w=-1,0", "missed on mistakes"),
        ("w=1,0&edits=0:5,0,1", "changed the data"),
        ("w=1,0&units=4", "changed the data"),
        ("w=1,0&n=100000&step=9999999", "changed the data"),
        ("w=1,0&points=1,1,1", "unreadable"),
        ("w=one", "unreadable"),
        (" ", "not answered"),
    ],
)
def test_a_goal_is_judged_from_what_was_changed(answer, slip):
    judged = judge(goal(("mistakes", "is", 0), ("b", "is", 0)), answer)
    assert (judged.share, judged.slip) == (not slip, slip)


@pytest.mark.parametrize(
    ("relation", "shares"),
    [
        ("over", [0, 0, 1]),
        ("min", [0, 1, 1]),
        ("is", [0, 1, 0]),
        ("max", [1, 1, 0]),
        ("under", [1, 0, 0]),
    ],
)
def test_a_margin_of_exactly_a_half_is_not_over_a_half(relation, shares):
    part = goal(("own_margin", relation, 0.5))
    assert [judge(part, f"w=3,0&b={b}").share for b in (1.6, 1.5, 1.4)] == shares


def test_a_wider_gap_or_another_seed_does_not_meet_a_goal():
    part = goal(("mistakes", "max", 200), scene="data=blobs")
    assert [judge(part, a).share for a in ("w=1,1", "gap=3", "seed=2", "noise=0")] == [1, 0, 0, 0]


def test_a_bias_does_not_meet_a_goal_that_was_set_without_one():
    part = goal(("mistakes", "is", 0), scene=f"{PAIR}&bias=0")
    assert [judge(part, a).slip for a in ("w=1,0", "w=1,0&bias=1&b=0.5")] == ["", "used a bias"]


def test_a_goal_follows_the_run_to_the_answers_step():
    part = goal(("converged", "is", True))
    assert [judge(part, f"step={step}").share for step in (1, 999)] == [0, 1]


@pytest.mark.parametrize(
    ("quantity", "scene", "right"),
    [
        ("updates", "points=1,0,1;-1,0,-1&w=0,0&b=0", 2),
        ("distance", "points=1,2,1;-1,0,-1&w=-3,-4&b=1&selected=0", 2),
        ("score", "points=1,2,1;-1,0,-1&w=-3,-4&b=1&selected=0", -10),
        ("own_margin", "points=1,2,1;-1,0,-1&w=3,4&b=0", 0.6),
        ("margin", "data=and", math.sqrt(2) / 4),
        ("bound", "points=3,4,1;-3,4,-1&bias=0", 25 / 9),
    ],
)
def test_each_number_is_the_one_worked_by_hand(quantity, scene, right):
    assert right_number(Part("number", scene, quantity=quantity)) == pytest.approx(right)


def test_a_number_takes_fractions_and_keeps_to_its_tolerance():
    part = Part("number", "points=1,2,1;-1,0,-1&w=3,4&b=0", quantity="own_margin", tolerance=0.1)
    slips = [judge(part, a).slip for a in ("3/5", "0,7", "0.71", "0.49", "−0.6", "nan", "1/0")]
    assert slips == ["", "", "too large", "too small", "the sign", "unreadable", "unreadable"]


def test_a_number_that_does_not_exist_is_left_to_the_teacher():
    judged = judge(Part("number", "data=xor", quantity="margin"), "1")
    assert judged.share is None
    assert "no line separates" in judged.words


def test_work_is_judged_part_by_part():
    choice = Part("choice", PAIR, choices=("a", "b"), right=2)
    exercise = Exercise("T", (choice, choice, choice, Part("sentence", PAIR), choice))
    work = Work(exercise.key, "s", ("2", "1", "3")).answering(3, "Because.")
    assert [judged.share for judged in judge_work(exercise, work)] == [1, 0, 0, None, 0]
