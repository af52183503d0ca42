"""The averaged, voted, margin and passive-aggressive rules and Adaline, as the page has them."""

import numpy as np
import pytest

from perceptron import Adaline, PassiveAggressive, Perceptron, VotedPerceptron, link, load
from perceptron.figures import least_squares
from perceptron.lab.rules import voted
from tests.lab.driver import text_of
from tests.lab.script.scenes import check, random_link

LI_HANG = "points=3,3,1;4,3,1;1,1,-1&panel=learn"
NOISY = "data=blobs&n=40&seed=23&gap=0&noise=0.7&w=0,0&b=0&panel=learn"
DATA = load("blobs", n=40, seed=23, gap=0, noise=0.7)


@pytest.mark.parametrize(
    ("settings", "sums"),
    [
        ("rule=averaged&step=3", ["w: ((6, 6) + (2, 2)) / 3 = (", "b: (2 + 0) / 3 = "]),
        ("rule=voted&step=3", ["old weights keep 2 votes", "3 for and 0 against"]),
        ("rule=margin&score_margin=22&step=2", ["z = 22", "too close", "= (7, 6)"]),
        ("rule=passive-aggressive&step=1", ["τ = (1 − 0) / 19 = 0.05263", "from 0 to 1."]),
        ("rule=passive-aggressive&c=0.01&step=1", ["min(0.01, ", "= (0.03, 0.03)"]),
        ("rule=adaline&targets=01&rate=0.1&step=2", ["t − z = 1 − 2.2 = −1.2", "(−0.18, −0.06)"]),
    ],
)
def test_a_step_is_written_out_as_it_is_worked_by_hand(lab, settings, sums):
    written = lab(f"{LI_HANG}&{settings}").text("arithmetic")
    assert [part for part in sums if part not in written] == []


@pytest.mark.parametrize(
    "model",
    [
        Perceptron(0.5, "negative", "shuffle", max_epochs=7, average=True),
        VotedPerceptron(order="random-mistake", max_epochs=7, form="plus-minus"),
        Perceptron(0.1, margin=2, max_epochs=7, form="plus-minus"),
        PassiveAggressive(0.3, order="restart", max_epochs=7, fit_intercept=False),
        Adaline(0.02, "01", order="shuffle", max_epochs=7),
    ],
    ids=lambda model: model.rule,
)
def test_an_estimators_link_opens_a_run_that_scores_alike_and_rewinds(lab, model):
    page = lab(link(DATA.X, DATA.y, model.fit(DATA.X, DATA.y)))
    subject = page.lab.subject
    assert (page.message, page.scene.rule) == ("", model.rule)
    assert subject.model.lead(subject.z) == pytest.approx(model.decision_function(DATA.X))
    assert len(subject.mistakes) == (model.predict(DATA.X) != DATA.y).sum()
    earlier = page.set("step", 55).lab.subject.z
    assert earlier == pytest.approx(model.model_at(55).scores(DATA.X)[:, 0])
    assert lab(page.link).lab.subject.z.tolist() == earlier.tolist()


def test_a_link_refuses_what_the_page_would_show_differently():
    X, y = DATA.X, DATA.y
    for model, points, why in [
        (Perceptron(margin=1, average=True, max_epochs=2), 40, "has no margin"),
        (VotedPerceptron(max_epochs=2), 20, "X and y of its one fit"),
        (VotedPerceptron(), 40, "smaller max_epochs"),
    ]:
        with pytest.raises(ValueError, match=why):
            link(X[:points], y[:points], model.fit(X, y))


def test_the_scripts_of_random_scenes_end_where_the_page_does():
    links = [random_link(seed, family=True) for seed in range(40)]
    assert len({each.rpartition("rule=")[2].partition("&")[0] for each in links}) == 5
    for each in links:
        check(each)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("rule=averaged", "mean of the weights after each step"),
        ("rule=voted", "a vote for every step"),
        ("rule=margin&score_margin=2.5", "Update only if y·z ≤ 2.5."),
        ("rule=passive-aggressive&c=0.5", "τ = (1 − y·z) / (‖x‖² + 1), or 0.5 if that is less"),
        ("rule=adaline&targets=01&rate=0.01", "draw the last line z = 0.5"),
    ],
)
def test_a_worksheet_states_its_rule(lab, settings, words):
    page = lab(f"{LI_HANG}&{settings}").do("files.paper", value="worksheet")
    assert words in text_of(page.news["print"])


def test_the_ending_counts_the_last_weights_and_the_average_apart(lab):
    ending = lab(f"{NOISY}&rule=averaged&passes=7").do("play.finish").text("outcome")
    last, mean = (
        (Perceptron(max_epochs=7, average=on).fit(DATA.X, DATA.y).predict(DATA.X) != DATA.y).sum()
        for on in (False, True)
    )
    assert f"get {last} training points wrong, and the average gets {mean}." in ending


def test_the_lesson_quotes_the_counts_that_its_figure_has(lab):
    page = lab("lesson=12")
    assert page.text("mistakes") == "1 mistake"
    wrong = len(page.do("lessons.guess", value="1").lab.subject.mistakes)
    assert f"Now {wrong} are wrong" in page.text("lesson-answer")


def test_choosing_adaline_lowers_a_rate_that_would_diverge_and_undo_restores_it(lab):
    page = lab(NOISY).set("passes", 20).set("rule", "adaline")
    assert page.do("play.finish").lab.subject.run.outcome != "diverged"
    assert (page.do("edit.undo").scene.rule, page.scene.rate) == ("perceptron", 1)
    assert page.set("rate", 0.5).set("rule", "adaline").scene.rate == 0.5


def test_choosing_descent_on_large_features_takes_a_rate_that_learns(lab):
    page = lab("data=digits&passes=3").set("rule", "gradient").do("play.finish")
    assert page.lab.subject.wrong.mean() < 0.1
    assert lab(page.link).scene.rate == page.scene.rate
    assert page.set("rule", "multiclass").scene.rate == 1
    assert lab("data=digits&rule=gradient").scene.rate == 1  # A link keeps its meaning.
    assert lab("data=digits&rate=0.5").set("rule", "gradient").scene.rate == 0.5
    assert lab("data=iris").set("rule", "gradient").scene.rate == 1


def test_a_layer_of_large_features_is_standardised_and_takes_its_own_rate(lab):
    page = lab("data=digits&layer=0&rule=perceptron").set("rule", "gradient").set("layer", "true")
    assert (page.scene.scale, page.scene.rate) == (True, 0.08)


@pytest.mark.parametrize("settings", ["rule=voted", "rule=adaline&rate=0.01&targets=01"])
@pytest.mark.parametrize("view", ["lift", "weights", "sheet", "network"])
def test_a_view_that_does_not_suit_offers_a_way_out(lab, settings, view):
    page = lab(f"{NOISY}&{settings}&step=50&view={view}")
    assert "unsuited" in page.flags
    assert "unsuited" not in page.do("edit.offer").flags


def test_a_points_card_has_its_votes(lab):
    card = lab(f"{LI_HANG}&rule=voted&step=6&probe=-0.1,0").text("point-numbers")
    assert "z = 2 for − 4 against = −2" in card


def test_a_vote_keeps_to_its_limits(lab):
    page = lab(f"{NOISY}&rule=voted").do("play.finish")
    run = page.lab.subject.run
    assert run.updates_at(run.length) == voted.MOST_UPDATES
    assert "limit of 2,000 updates" in page.text("outcome")
    page = lab("data=blobs&n=10001").set("rule", "voted")
    assert page.scene.rule != "voted"
    assert "20,000 numbers" in page.message


def test_least_squares_is_written_out_while_it_is_quick(lab, monkeypatch):
    inputs = np.column_stack([DATA.X, np.ones(40)])
    *_, b = np.linalg.solve(inputs.T @ inputs, inputs.T @ (2 * DATA.y - 1))
    written = lab(f"{NOISY}&least_squares=1").text("least-squares")
    assert f"b = {b:.4g},".replace("-", "−") in written
    monkeypatch.setattr(least_squares, "MOST_WORK", 159)
    assert "at most 159" in lab(f"{NOISY}&least_squares=1").text("least-squares")
