"""A challenge is met exactly when it is met: by any right route, and by no wrong one."""

import numpy as np
import pytest

from perceptron.lab.lessons.course import page_at, places
from tests.lab.own_rule.written import RIGHT as PERCEPTRON

TIP, LINE = "the arrow's tip", "the line"


def put(**values):
    def route(lab):
        for name, value in values.items():
            lab.set(name, value)

    return route


def press(action, **arguments):
    return lambda lab: lab.do(action, **arguments)


def write(*changes):
    """Put the perceptron rule in the editor, with a piece of it replaced if one is given."""
    return put(source=PERCEPTRON.replace(*changes) if changes else PERCEPTRON)


def check(lab):
    lab.press("check")


def nudge(grip, by=(4, 3)):
    return lambda lab: lab.drag(lab.grip(grip).at, by)


def drag_to(grip, **values):
    """Take a grip, by finger, to the whole pixel nearest to where these settings would put it."""

    def route(lab):
        start, scene = lab.grip(grip).at, lab.link
        put(**values)(lab)
        end = lab.grip(grip).at
        lab.visit(scene).drag(start.round(), (end - start).round(), touch=True)

    return route


def tap_point(index):
    return lambda lab: lab.tap(lab.pixel_of(index))


def tap_nothing(lab):
    lab.tap(np.array([790, 30]))


def retry_and_finish(lab):
    lab.do("play.finish").send("play.retry", value="1").do("play.finish")


def step_to_the_end(lab):
    while "ended" not in lab.flags:
        lab.do("play.step")


def feed(*values):
    def route(lab):
        for index, value in enumerate(values):
            lab.do("lessons.feed", index=index, value=str(value))

    return route


FINISH, STEP = press("play.finish"), press("play.step")

RIGHT = {
    (1, 1): [[feed("false", 7)], [feed("true", 13), feed("false", 7)]],
    (1, 4): [[feed("true", 13)]],
    (1, 2): [[put(b=-9)], [drag_to(LINE, b=-7)], [put(b=-5.01)]],
    (2, 1): [[put(w1=3, w2=0.05)], [nudge(TIP, (60, 122))]],
    (2, 2): [[press("edit.swap_sides"), put(w2=1.5, b=-2.5)]],
    (3, 1): [[tap_nothing, put(w2=-3)], [tap_point(3), put(w1=-1)]],
    (3, 2): [[nudge(LINE, (1, 1)), put(units=4)], [put(units=2), put(units=4), tap_nothing]],
    (4, 1): [[put(b=-2.6)], [drag_to(LINE, b=-2)]],
    (4, 2): [[put(bias="true", w1=1, w2=1, b=-2)], [put(bias="true"), nudge(LINE, (105, -105))]],
    (5, 1): [[press("edit.deselect"), put(factor=3)], [put(w1=3, w2=3, b=-6)]],
    (5, 2): [[put(w1=2, w2=2, b=-3.4)], [drag_to(LINE, b=-1.7)]],
    (6, 1): [[put(b=-2)], [drag_to(LINE, b=-1.4)]],
    (7, 1): [[put(w1=0.5, w2=0.4, w3=0.8)], [drag_to(TIP, w1=1, w2=0.8, w3=1.7)]],
    (8, 1): [[step_to_the_end], [nudge(TIP), FINISH]],
    (8, 2): [[put(w1=-2, w2=0.5)], [drag_to("the weights", w1=-2, w2=0.5)]],
    (8, 11): [[step_to_the_end]],
    (8, 3): [[put(gap=1.9), FINISH]],
    (9, 1): [[put(b=-1, morph=4)], [put(w1=-1, w2=-1, b=1, morph=3.96)]],
    (9, 2): [[put(b=-1, w3=-2)]],
    (9, 3): [[tap_point(2), put(b=-2)], [nudge("b of o", (0, 48))]],
    (10, 1): [[put(activation="tanh"), FINISH], [FINISH, put(activation="sigmoid"), FINISH]],
    (10, 2): [[put(rate=3), FINISH, put(rate=0.5), FINISH]],
    (10, 3): [[put(w1=2.98)], [drag_to("the output", w1=3)]],
    (10, 7): [[FINISH], [STEP] * 6],
    (10, 11): [[put(b=-1)], [drag_to("the curve", b=-2)]],
    (11, 1): [[put(step=200)]],
    (14, 3): [[put(kernel="rbf"), FINISH], [FINISH, put(kernel="poly"), FINISH]],
    (12, 2): [[STEP] * 25],
    (12, 4): [[FINISH, put(score_margin=100), FINISH]],
    (13, 2): [[put(w2=-2)], [nudge(TIP, (0, 300))]],
    (13, 4): [[step_to_the_end]],
    (15, 2): [[put(step=20000)]],
    (17, 1): [[nudge("w₁ of h₁", (0, -30)), nudge("w₂ of h₁", (0, -90))]],
    (17, 2): [[put(w1=-2, w2=-2, b=3)]],
    (17, 4): [[nudge(TIP), put(w1=1, w2=0.5, b=-1.2)]],
    (17, 5): [[put(w2=-1, b=1)]],
    (19, 5): [[STEP] * 7],
    (16, 2): [[write(), check], [write("<=", "<"), check, write("w + y * x", "x * y + w"), check]],
    (16, 3): [[write("<= 0", "<= 1"), check]],
    (18, 1): [[press("play.finish")]],
    (18, 3): [[put(hidden=3), press("play.finish")], [retry_and_finish]],
}
WRONG = {
    (1, 1): [([feed(1, 13)], "is raining"), ([feed(0, 6)], "below 7"), ([feed(0, 8)], "fewer")],
    (1, 4): [([feed(0, 7)], "not raining"), ([feed(1, 12)], "score is −1")],
    (1, 2): [([put(b=-5)], "mistakes is 2"), ([put(w2=1.3)], "weight has changed")],
    (2, 1): [([put(w1=-1, w2=0)], "180°"), ([put(w1=0, w2=0)], "no arrow")],
    (2, 2): [([put(w1=1.5, w2=1)], "count of mistakes")],
    (3, 1): [([put(w1=-1, w2=2)], "still admitted"), ([tap_point(9)], "still admitted")],
    (3, 2): [([put(w1=0.25)], "decisions have changed"), ([put(units=2)], "is 0.5")],
    (4, 1): [([put(w1=1.1, b=-2)], "weight has changed"), ([put(b=-0.8)], "mistakes is 1")],
    (4, 2): [([put(w1=0, w2=0)], "mistakes is 3"), ([put(bias="true", b=-0.7)], "mistakes is 2")],
    (5, 1): [([put(b=6)], "has moved"), ([put(w1=3)], "has turned"), ([put(factor=2)], "scores 8")],
    (5, 2): [([put(factor=4)], "at 0.0707"), ([put(w1=-1, w2=-1, b=1.7)], "at −")],
    (6, 1): [([put(b=-1)], "mistakes is 2")],
    (7, 1): [([put(w1=0, w2=0, w3=0)], "mistakes is 15")],
    (8, 1): [
        ([put(w1=1, w2=2, b=-2), FINISH], "needed no update"),
        ([STEP], "no clean pass"),
    ],
    (8, 2): [([put(w1=0, w2=0)], "mistakes is 1")],
    (8, 11): [([STEP] * 10, "more updates")],
    (8, 3): [
        ([FINISH], "gap is 3"),
        ([put(gap=0), FINISH], "not converged"),
        ([put(gap=2.0), FINISH, press("play.from_here"), FINISH], "needed no update"),
    ],
    (9, 1): [([put(b=-0.5)], "not flat"), ([put(morph=4)], "mistakes is 2")],
    (9, 2): [([put(w3=2)], "mistakes is 1")],
    (9, 3): [([put(b=-3)], "o is always 0"), ([put(hidden="")], "needs a hidden layer")],
    (10, 1): [
        ([put(w1=1, w2=1, b=-2), press("play.step")], "before any training"),
        ([put(w1=1, w2=1, b=-2, activation="sigmoid"), press("play.step")], "before any training"),
        ([FINISH], "has not moved"),
    ],
    (10, 2): [([put(rate=3), FINISH], "not at the bottom"), ([put(step=5)], "not at the bottom")],
    (10, 3): [([put(w1=-3)], "With w₁ = −3")],
    (10, 7): [([put(w1=3)], "no update"), ([STEP] * 2, "is 2.28")],
    (10, 11): [([put(b=-4)], "count of mistakes")],
    (11, 1): [
        ([put(step=1)], "% are right"),
        ([put(test=10), FINISH], "data has been changed"),
    ],
    (14, 3): [([FINISH], "count of mistakes"), ([put(kernel="rbf"), STEP], "mistakes is 50")],
    (12, 2): [([STEP] * 24, "updates is 24")],
    (12, 4): [([FINISH], "nearest point is at 0.2"), ([put(score_margin=10), STEP], "clean pass")],
    (13, 2): [([put(w2=4)], "count of mistakes")],
    (13, 4): [([STEP], "not converged")],
    (15, 2): [([STEP] * 3, "% are right")],
    (17, 1): [([put(w1=1)], "h₁ is x₁"), ([put(w1=0.3, w2=0.3)], "h₁ is AND")],
    (17, 2): [([put(w2=-1, b=0.5)], "h₂ is NOR")],
    (17, 4): [([put(w2=1)], "mistakes is 2")],
    (17, 5): [([put(w2=-1)], "o is NOR")],
    (19, 5): [([put(b=1)], "no update"), ([STEP], "mistakes is 1")],
    (16, 2): [
        ([write(), lambda lab: lab.press("run")], "Press Check"),
        ([write(), check, write("<=", "<")], "Press Check"),
        ([write("b + y", "b"), check], "mend"),
    ],
    (16, 3): [([write(), check], "mend"), ([write("<= 0", "< 1"), check], "mend")],
    (18, 1): [([press("play.step")], "mistakes")],
    (18, 3): [([press("play.finish")], "mistakes")],
}


def attempt(lab, place, route):
    lab = lab("lesson={}&page={}".format(*place))
    for step in route:
        step(lab)
    return lab


def test_every_challenge_has_routes_of_both_kinds():
    assert set(RIGHT) == set(WRONG) == {place for place in places() if page_at(*place).challenge}


@pytest.mark.parametrize(("place", "route"), [(p, r) for p in RIGHT for r in RIGHT[p]])
def test_a_right_route_is_done(lab, place, route):
    lab = attempt(lab, place, route)
    assert (lab.text("lesson-missing"), lab.text("lesson-result")[:7]) == ("", "✓ Done.")


@pytest.mark.parametrize(("place", "route", "why"), [(p, *r) for p in WRONG for r in WRONG[p]])
def test_a_wrong_route_says_what_is_missing_and_can_be_started_again(lab, place, route, why):
    opening, lab = attempt(lab, place, []).link, attempt(lab, place, route)
    assert lab.text("lesson-result") == ""
    assert why in lab.text("lesson-missing")
    assert lab.do("lessons.restart").link == opening


@pytest.mark.parametrize("place", [place for place in places() if page_at(*place).question])
def test_an_answer_is_judged_and_its_figure_opens(lab, place):
    page, lab = page_at(*place), attempt(lab, place, [])
    for guess in range(1, len(page.answers) + 1):
        verdict = "Correct. " if guess == page.right else "Not quite. "
        assert lab.do("lessons.guess", value=guess).text("lesson-answer").startswith(verdict)
        assert not lab.message
        assert "unsuited" not in lab.flags
