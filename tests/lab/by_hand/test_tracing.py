"""Judging a trace, against a perceptron in exact fractions."""

import random
from fractions import Fraction

import pytest

from perceptron.lab.by_hand.tracing import judge_trace, right_answer, warning_for
from perceptron.lab.exercises.exercise import Part
from perceptron.lab.exercises.judging import judge
from perceptron.lab.sharing.links import read_link

XOR = [(0, 0, -1), (0, 1, 1), (1, 0, 1), (1, 1, -1)]
AND = Part("trace", "data=and&w=0,0&b=0", updates=3)


def worked(theta, rate, tie, restart, updates, slip_at):
    """A student's answer on XOR. At one update they forget the bias, and go on from there."""
    steps, row, made = [], 0, 0
    while made < updates and len(steps) < 100:
        *x, y = XOR[row]
        z, row = theta[0] * x[0] + theta[1] * x[1] + theta[2], (row + 1) % 4
        fires = z > 0 or (z == 0 and tie != "negative")
        if fires == (y > 0) and not (z == 0 and tie == "mistake"):
            steps.append("-")
            continue
        theta = [w + rate * y * v for w, v in zip(theta, (*x, made != slip_at), strict=True)]
        steps.append(",".join(map(str, theta)))
        row, made = 0 if restart else row, made + 1
    return ";".join(steps)


@pytest.mark.parametrize("seed", range(40))
def test_one_slip_costs_one_update_under_every_convention(seed):
    chance = random.Random(seed)
    theta = [Fraction(chance.randint(-4, 4), 2) for _ in range(3)]
    rate = chance.choice([1, 2, Fraction(1, 2), Fraction(1, 10)])
    tie, restart = chance.choice(["mistake", "positive", "negative"]), chance.random() < 0.5
    link = f"data=xor&w={theta[0]},{theta[1]}&b={theta[2]}&rate={rate}&tie={tie}"
    part = Part("trace", link + "&order=restart" * restart, updates=4)
    assert judge(part, worked(theta, rate, tie, restart, 4, None)).share == 1
    slipped = judge(part, worked(theta, rate, tie, restart, 4, chance.randrange(4)))
    assert (slipped.share, slipped.slip) == (0.75, "the bias forgotten")


@pytest.mark.parametrize(
    ("answer", "thirds", "slip"),
    [
        ("0,0,-1;-;-;1,1,0;1,1,-1", 3, ""),
        ("0,0,-1;-;-;1,1,0;1,1,-1;9,9,9", 3, ""),
        ("0,0,-1;-", 1, "unfinished"),
        ("0,0,-1;-;-;1,1;1,1,-1", 1, "unfinished"),
        ("-;0,-1,-1;-;1,0,0", 1, "a tie"),
        (";".join("-" * 5000), 0, "a tie"),
        ("2,2,-3;" + "-;" * 50, 0, "arithmetic"),
        ("1e100,1e100,1e100;1,2,3;nan,1,1", 0, "arithmetic"),
        ("<b>", 0, "unfinished"),
    ],
    ids=range(9),
)
def test_these_answers_keep_their_marks(answer, thirds, slip):
    assert judge(AND, answer)[::2] == (thirds / 3, slip)


@pytest.mark.parametrize(
    "link", ["order=shuffle", "order=random-mistake", "rule=voted", "rule=adaline&batch=1"]
)
def test_other_orders_and_rules_can_be_traced_and_go_on_after_a_slip(link):
    scene = read_link(f"data=xor&{link}")[0]
    assert judge_trace(scene, 3, right_answer(scene, 3)).share == 1
    steps = ["5,-7,1"]
    while question := (trace := judge_trace(scene, 3, ";".join(steps))).following:
        steps.append(",".join(map(str, question.step.after)) if question.updates else "-")
    assert trace.earned == 2


def test_a_teacher_is_told_of_a_trace_that_cannot_be_done():
    assert warning_for(read_link(AND.scene)[0], 3) == ""
    assert "only 0 updates" in warning_for(read_link("data=and&w=2,2&b=-3")[0], 3)
    assert "changes w and b" in warning_for(read_link("data=xor&rule=kernel")[0], 3)
    assert judge(Part("trace", "data=xor&rule=kernel"), "-").share is None
