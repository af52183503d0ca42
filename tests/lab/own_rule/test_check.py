"""Checking the student's rule, or their pasted weights, against a built-in rule."""

import pytest

from perceptron.lab.rules import RULES
from perceptron.lab.rules.catalogue import SKELETON, VISITING
from tests.lab.driver import Driver
from tests.lab.own_rule.written import AND, RIGHT, link

SOLVED = "data=and&w=2,2&b=-3"
"""Nothing is left to learn here, so only the small sets can show most slips."""
SLIPS = {
    "< where it needs <=": RIGHT.replace("<=", "<"),
    "bias forgotten": RIGHT.replace("        b = b + y\n", ""),
    "Is b in its score": RIGHT.replace("x + b", "x"),
    "Is a sign wrong": RIGHT.replace("+ y", "- y"),
    "b moved the opposite way": RIGHT.replace("b + y", "b - y"),
    "or y left out": RIGHT.replace("+ y * x", "+ x").replace("b + y", "b + 1"),
    "labels to be 0 and 1": (
        "def update(w, b, x, y):\n    o = 1 if w @ x + b > 0 else 0\n"
        "    return w + (y - o) * x, b + (y - o)"
    ),
    "0.1 times as far": RIGHT.replace("+ y", "+ 0.1 * y"),
    "This point is right": RIGHT.replace("y * z <= 0", "True"),
}


def labels(lab):
    return [label.text for label in lab.lab.picture("figure").pen.labels]


@pytest.mark.parametrize("words", SLIPS)
def test_each_usual_slip_is_caught_and_named(lab, words):
    lab = lab(link(SLIPS[words], "points=2,0,1;-2,0,0&w=1,0&b=0&passes=5")).press("check")
    assert "It differs from the perceptron rule" in lab.text("code-results")
    assert words in lab.text("code-results")
    assert any("the perceptron rule" in label for label in labels(lab))


@pytest.mark.parametrize("words", [words for words in SLIPS if words != "This point is right"])
def test_each_is_named_on_the_lessons_data_too_whose_first_point_is_the_origin(lab, words):
    said = lab(link(SLIPS[words], f"{AND}&passes=5")).press("check").text("code-results")
    assert words in said
    assert "w is right" not in said


def test_the_labels_are_blamed_only_once_a_positive_example_has_gone_right(lab):
    scene = "points=-2,0,0;2,0,1&w=1,0&b=0&passes=5"
    lab = lab(link(SLIPS["This point is right"], scene)).press("check")
    assert "This point is right, with y·z = 2" in lab.text("code-results")


def test_it_opens_the_first_step_that_differs_with_both_results(lab):
    source = RIGHT.replace("b + y", "b + y * (w[0] != 2)")
    lab = lab(link(source, f"{AND}&view=weights")).press("check")
    # By hand: (0,0,−1), (1,1,0), (1,1,−1), (1,0,−2), and at step 8 (2,1,−1).
    assert (lab.scene.step, lab.scene.view, lab.weights) == (8, "plane", [2, 1, -2])
    assert "yours(2, 1)−2the perceptron rule(2, 1)−1" in lab.text("code-results")
    assert {"your w", "its w", "the perceptron rule"} <= {t.split(" (")[0] for t in labels(lab)}
    assert "the perceptron rule" not in labels(lab.do("play.back"))


def test_with_more_features_both_results_are_bars(lab):
    lab = lab(link(SLIPS["bias forgotten"], "points=1,2,3,1;3,2,1,0&w=0,0,0&b=0")).press("check")
    assert "yours adds 1, 2, 3, 0; the perceptron rule adds 1, 2, 3, 1" in lab.text("figure-words")


def test_weights_with_no_line_are_bars_until_the_next_run(lab):
    lab = lab(link(SLIPS["< where it needs <="])).press("check")
    assert "yours adds 0, 0, 0; the perceptron rule adds 0, 0, −1" in lab.text("figure-words")
    assert lab.set("source", RIGHT).press("run").scene.chart == ""


def test_after_a_small_set_a_mended_rule_is_checked_on_the_users_data_and_goes_back_to_it(lab):
    lab = lab(link(SLIPS["< where it needs <="], SOLVED)).press("check")
    assert lab.scene.own
    assert lab.do("code.show", value="0").scene.own is None
    lab.do("code.show", value="4").set("source", RIGHT)
    assert "Step 1 differs" in lab.text("code-results")  # It stays, to work from.
    assert "✓ It agrees" in lab.press("check").text("code-results")
    assert (lab.scene.own, lab.scene.value("source")) == (None, RIGHT)
    assert "agrees" not in lab.set("against", "margin").text("code-results")


@pytest.mark.parametrize(
    "settings",
    [
        *(f"rule={name}&rate=0.25" for name in VISITING),
        "tie=positive&form=plus-minus&order=restart",
        "tie=negative&order=shuffle&bias=0",
        "rule=margin&score_margin=3",
        "rule=passive-aggressive&c=0.1&bias=0",
        "rule=adaline&targets=01&rate=0.01&batch=1",
        "rule=gradient&activation=tanh&rate=0.1&order=shuffle",
        "rule=gradient&loss=log",
    ],
)
def test_each_rule_as_the_editor_opens_on_it_agrees_with_that_rule(lab, settings):
    assert all(RULES[name].starter(lab(AND).scene) != SKELETON for name in VISITING)
    lab = lab(f"{AND}&passes=25&{settings}").set("rule", "own").press("check")
    assert lab.text("code-results").startswith("✓ It agrees")


def test_rounding_at_a_tie_is_not_called_a_slip(lab):
    lab = lab(link(scene="points=0.1,0.2,1;-1,-1,0&w=1,1&b=-0.3")).press("check")
    assert "✓ It agrees" in lab.text("code-results")
    assert "That is rounding" in lab.text("code-results")


def test_an_error_or_a_stop_is_no_agreement(lab):
    failed = lab(link("def update(w, b, x, y): pass")).press("check")
    assert "It fails at step 1" in failed.text("code-results")
    stopped = lab(link()).send("code.check", shown=RIGHT).ferry(99).send("code.stop")
    assert "agrees" not in str(stopped.readouts)
    assert not stopped.lab.subject.run.agrees_with


def by_hand(rate=1, strict=False, bias=1, start=(0, 0, 0)):
    """The weights after each update on AND, by a loop of the test's own."""
    (w1, w2, b), lines = start, []
    for _ in range(30):
        for x1, x2, y in [(0, 0, -1), (0, 1, -1), (1, 0, -1), (1, 1, 1)]:
            if (margin := round(y * (w1 * x1 + w2 * x2 + b), 9)) < 0 or not (margin or strict):
                w1, w2, b = w1 + rate * y * x1, w2 + rate * y * x2, b + bias * rate * y
                lines.append((w1, w2, b))
    return lines


@pytest.mark.parametrize(
    "form",
    [
        "{0} {1} {2}",
        "w1={0:.3f}, w2={1:.3f}, b={2:.3f}",
        "update 7: w[0]={0} w[1]={1} b={2}",
        "[1] {0:.4f} {1:.4f} {2:.4f}",
        "(array([{0:e}, {1:e}]), np.float64({2:e}))",
        "{2:.5g};{0:.5g};{1:.5g}",
    ],
)
def test_weights_from_another_language_agree_however_they_are_printed(lab, form):
    lines = [form.format(*weights) for weights in [(0, 0, 0), *by_hand(rate=1 / 3)]]
    lab = lab(f"{AND}&rule=own&rate=1/3").do("code.paste", text="\n".join(["w b", *lines]))
    assert lab.text("code-results").startswith("✓ It agrees"), lab.message
    assert lab.weights == pytest.approx([1, 2 / 3, -4 / 3])
    assert not lab.lab.subject.run.agrees_with  # It says nothing of the code.


@pytest.mark.parametrize(
    ("lines", "step", "words"),
    [
        (by_hand(bias=0, start=(1, 1, -1)), 2, "bias forgotten"),
        (by_hand(strict=True, start=(1, 1, -1)) or [(1, 1, -1)], 2, "< where it needs <="),
        (by_hand(rate=2, start=(1, 1, -1)), 2, "2 times as far"),
        (by_hand(start=(1, 1, -1))[:1], 4, "Your list ends after 1 update"),
        ([(2, 2, 0)], 2, "changed nothing"),
    ],
)
def test_pasted_weights_open_at_the_first_step_that_differs(lab, lines, step, words):
    text = "\n".join(" ".join(map(str, line)) for line in lines)
    lab = lab("data=and&w=1,1&b=-1&rule=own").do("code.paste", text=text)
    assert (lab.scene.step, words in lab.text("code-results")) == (step, True)
    assert any("the perceptron rule" in label for label in labels(lab))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "Paste your weights first"),
        ("1 2 3\n1,5 2 3", "Line 2, “1,5 2 3”, has 4 numbers"),
        ("1 NaN 3", "NaN"),
        ("1 1e999 3", "too large"),
        ("1" * 600_000, "limit of 500,000"),
    ],
    ids=range(5),
)
def test_a_paste_that_cannot_be_read_says_why(lab, text, words):
    assert words in lab(f"{AND}&rule=own").do("code.paste", text=text).message


@pytest.mark.parametrize("scene", ["data=blank", "data=blank&rule=own"])
def test_with_no_points_there_is_no_trial_to_show(scene):
    lab = Driver(scene)
    before = lab.lab.scene
    lab.send("code.show", value="0")
    assert lab.lab.scene == before
