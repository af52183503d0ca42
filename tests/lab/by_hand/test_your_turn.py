"""Your turn, through the page's actions."""

import numpy as np
import pytest

from perceptron.lab.by_hand.practice_problem import practice_problem
from perceptron.lab.rules.catalogue import CATALOGUE
from perceptron.lab.sharing.links import read_link, write_link
from perceptron.lab.state.timeline import Timeline
from tests.lab.driver import Driver

FOUR = "points=2,1,1;1,3,0;3,2,1;-1,2,0"
HALVES = f"{FOUR}&w=-1,1&b=-1&rate=0.5&turn=1"
"""Point 1 scores −2, so w becomes (0, 3/2) and b becomes −1/2."""


def decide(lab, value):
    return lab.do("turn.decide", value=value)


def enter(lab, *texts):
    for index, text in enumerate(texts):
        lab.do("turn.write", name=str(index), value=str(text))
    return lab.do("turn.check")


def test_a_decision_that_follows_from_the_digits_shown_is_not_refused():
    """After one update w is (2/7, 1/7, 1/7) and b is 1/7, so the second point scores exactly 1."""
    link = "points=2,1,1,1;0,0,6,1;-9,0,0,0&w=0,0,0&b=0&rule=passive-aggressive&step=1&turn=1"
    assert 6 * 0.1428571 + 0.1428571 < 1
    lab = decide(Driver(link), "yes")
    assert "With every digit: no update" in lab.text("turn")
    assert "Not yet" in decide(lab, "yes").text("turn")


def test_fractions_are_taken_and_the_run_moves_on():
    lab = enter(decide(Driver(HALVES), "yes"), "0", "3/2", "−1/2")
    assert (lab.scene.step, lab.weights) == (1, [0, 1.5, -0.5])
    assert "Right: the new w" in lab.text("turn")
    assert "Point 2 has x = (1, 3) and y = −1" in lab.do("turn.onward").text("turn")


@pytest.mark.parametrize(
    ("weights", "words"),
    [
        ((-2, 0.5, -1.5), "Check the sign"),
        ((-2, 0.5, -0.5), "Check the sign"),
        ((-2, 0.5, -1), "Check the sign"),
        ((0, 1.5, -1), "bias forgotten"),
        ((0, 1.5, 3), "by another amount"),
        ((-1, 1, -0.5), "w stayed as it was"),
        ((0, 1.5, -1.5), "b moved the opposite way"),
        ((1, 2, 0), "the rate"),
        ((0, 1.5, 0), "the rate"),
        ((1, 2, -0.5), "the rate"),
        ((-0.5, 1.25, -0.75), "factor of 2"),
        ((1, 0.5, 0.5), "change alone"),
        ((-1, 1, -1), "still the old weights"),
        ((2, 2.5, 0.5), "not the distance"),
        ((0, 1.51, -0.5), "each number again"),
    ],
)
def test_a_slip_is_named_and_the_answer_is_kept_back(weights, words):
    lab = enter(decide(Driver(HALVES), "yes"), *weights)
    assert words in lab.text("turn")
    assert lab.scene.step == 0
    assert "1.5" not in lab.text("turn")


@pytest.mark.parametrize(
    ("link", "wrong", "words"),
    [
        ("w=0,0&b=0", "no", "tie"),
        ("w=0,0&b=0&tie=positive", "yes", "tie"),
        ("w=1,1&b=-4", "no", "Is b in your score?"),
        ("w=1,1&b=1", "yes", "Work out z again"),
        ("w=0,-0.5&b=1&rule=margin", "no", "Work out z again"),  # w·x alone updates too.
    ],
)
def test_a_wrong_decision_is_named_under_the_chosen_convention(link, wrong, words):
    lab = decide(Driver(f"{FOUR}&{link}&turn=1"), wrong)
    assert words in lab.news["say"]
    assert lab.scene.step == 0


def test_the_answer_is_shown_only_after_a_try():
    lab = Driver(HALVES).do("turn.show")
    assert (lab.scene.step, "Show the answer" in lab.text("turn")) == (0, False)
    said = decide(lab, "no").do("turn.show").text("turn")
    assert "The answer: z = −2, so the new w is (0, 1.5), and b is −0.5." in said


def test_a_typo_names_its_field_and_is_no_try():
    lab = enter(decide(Driver(HALVES), "yes"), "0", "3/0", "x")
    assert lab.message == "The new w₂: “3/0” divides by zero."
    assert "Show the answer" not in lab.text("turn")


def test_dragging_fills_the_fields_and_leaves_the_run_alone():
    lab = decide(Driver(HALVES), "yes")
    start = lab.grip("your new w").at
    lab.do("turn.write", name="0", value="0").do("turn.write", name="1", value="1.5")
    target = lab.grip("your new w").at
    lab.do("turn.write", name="0", value="").do("turn.write", name="1", value="")
    lab.drag(start, target - start + 4)
    assert [lab.readouts[f"value:turn-{i}"] for i in range(3)] == ["0", "1.5", "−1"]
    assert lab.weights == [-1, 1, -1]
    points = lab.pixel_of(0), lab.pixel_of(2)  # They are one unit apart on each axis.
    lab.drag(
        lab.grip("your new line").segment.mean(axis=0), (0, points[0][1] / 3 - points[1][1] / 3)
    )
    assert lab.do("turn.check").scene.step == 1


def test_the_figure_marks_the_point_and_no_mistakes_until_it_is_closed():
    lab = Driver(HALVES)
    labels = lambda: [label[0] for label in lab.lab.picture("figure").pen.labels]  # noqa: E731
    assert (lab.lab.subject.visited, "◯ mistake" in labels()) == (0, False)
    lab.do("turn.close")
    assert (lab.lab.subject.visited, "◯ mistake" in labels()) == (None, True)


def test_a_change_of_convention_asks_afresh():
    lab = decide(Driver(HALVES), "yes").do("turn.write", name="0", value="7")
    lab.set("form", "plus-minus")
    assert "Does it cause an update?" in lab.text("turn")
    assert enter(decide(lab, "yes"), 1, 2, 0).scene.step == 1


@pytest.mark.parametrize(
    "link",
    [f"{FOUR}&rule={n}" for n in CATALOGUE if n not in ("own", "backprop", "multiclass")]
    + [f"{FOUR}&rule=gradient&batch=1", f"{FOUR}&bias=0", "data=five", "data=blobs3&n=9"]
    + [
        "points=1,1;-2,0",
        "data=xor&derived=product",
        "data=target&d=12&n=9",
        f"{FOUR}&view=weights",
    ],
)
def test_any_rule_can_be_followed_to_three_decimals(link):
    lab = Driver(f"{link}&turn=1", size=(300, 240))
    run = Timeline().run_of(lab.scene)
    run.advance(3)
    for step in (1, 2, 3):
        event = run.event_at(step)
        if "Does it" in lab.text("turn"):
            decide(lab, "yes" if event.updated else "no")
        if lab.scene.step < step:
            enter(lab, *event.after[0].round(3))
        assert lab.scene.step == step
        lab.do("turn.onward")


@pytest.mark.parametrize(
    ("link", "why"),
    [
        ("data=xor&hidden=8,8", "105 weights"),
        ("data=xor&hidden=2&activation=step", "no slope"),
        ("data=digits", "650 weights"),
        ("data=target&d=40", "the limit is 40"),
        ("data=blobs&rule=gradient&batch=1", "too long"),
        ("data=blank", "no points"),
        ("data=and&rule=own", "press Run"),
        ("data=and&hide=learn", "switched off"),
    ],
)
def test_what_cannot_be_done_by_hand_says_why_and_another_one_can(link, why):
    lab = Driver(f"{link}&turn=1", size=(300, 240))
    assert why in lab.text("turn")
    assert "no step" in decide(lab, "yes").message
    assert ("has x =" in lab.do("turn.another").text("turn") or "takes" in lab.text("turn")) == (
        "hide" not in link
    )


@pytest.mark.parametrize(
    "link", ["", "bias=0&tie=negative", "rule=margin", "rule=gradient", "rule=adaline&batch=1"]
)
def test_another_one_is_small_whole_short_and_keeps_the_conventions(link):
    old, links = read_link(link)[0], set()
    for seed in range(4):
        scene = read_link(write_link(practice_problem(old, seed)))[0]
        run = Timeline().run_of(scene)
        run.advance()
        numbers = np.append(scene.own.X, scene.w + scene.b)
        assert 3 <= run.updates_at(run.length) <= 8
        assert set(numbers) <= set(range(-3, 4))
        assert (scene.rule, scene.options, scene.bias) == (old.rule, old.options, old.bias)
        links.add(write_link(scene))
    assert len(links) == 4


def test_every_feature_is_given():
    lab = Driver("points=1,2,3,4,5,6,7,8,1;0,0,0,0,0,0,0,1,0&turn=1")
    assert "x = (1, 2, 3, 4, 5, 6, 7, 8)" in lab.text("turn")


def test_in_the_multiclass_rule_the_student_changes_two_classes():
    lab = decide(Driver("points=1,2,2;3,1,0;0,1,1&rule=multiclass&w=0,0,0,0,0,0&turn=1"), "no")
    assert "tie" in lab.text("turn")
    decide(lab, "yes")  # Class 0 wins the tie, so it loses x, and class 2 gains x.
    assert "Look at class 2." in enter(lab, -1, -2, -1).news["say"]
    assert enter(lab, -1, -2, -1, 0, 0, 0, 1, 2, 1).scene.step == 1


def test_a_clear_winner_is_not_called_a_tie():
    lab = Driver("points=1,2,2;3,1,0;0,1,1&rule=multiclass&w=0,0,0,0,0,0&b=1,0,0&turn=1")
    assert "Work out z again" in decide(lab, "no").news["say"]


def test_a_step_of_backpropagation_is_the_one_worked_by_hand():
    network = "hidden=1&activation=relu&network=1,0,2,-2&rate=1&batch_size=1&order=cyclic"
    lab = Driver(f"points=1,1;-1,0&{network}&turn=1")
    assert "h₁: w = (1), b = 0o: w = (2), b = −2" in lab.text("turn")
    # h = 1 and o = ½, so the output's δ is −½ and the hidden neuron's is −1.
    assert "Look at h₁." in enter(lab, 1.5, 0.5, 2.5, -1.5).news["say"]
    assert enter(lab, 2, 1, "5/2", -1.5).scene.step == 1


@pytest.mark.parametrize("link", ["data=moons&hidden=2", "data=blobs&rule=gradient&batch=1"])
def test_a_long_batch_is_one_press_from_single_points(link):
    lab = Driver(f"{link}&turn=1", size=(300, 240))
    assert "Take one point at a time" in lab.text("turn")
    assert "What are the new weights?" in lab.do("turn.singly").text("turn")


@pytest.mark.parametrize("link", ["data=digits", "data=species", "data=digits&hidden=8"])
def test_another_one_keeps_a_layer_or_a_network(link):
    old = read_link(link)[0]
    new = practice_problem(old, 1)
    assert (new.rule, len(new.own.y)) == (old.rule, 4)


def test_a_batch_lists_its_points():
    assert "(2, 1)1(1, 3)0" in Driver(f"{FOUR}&rule=gradient&batch=1&turn=1").text("turn")


def test_another_one_can_be_undone():
    lab = Driver(HALVES)
    before = lab.link
    assert lab.do("turn.another").link != before
    assert lab.do("edit.undo").link == before
