"""Rules, links, pins, many runs and exports, where one meets another."""

import numpy as np
import pytest

from perceptron import KernelPerceptron, load, trials
from perceptron.lab.sharing.links import read_link
from tests.lab.driver import Driver, text_of

NOISY = "data=blobs&n=40&gap=0&noise=0.6&passes=20"
MANY = "points=" + ";".join(f"{k},{k * k % 7},{k}" for k in range(13))


@pytest.mark.parametrize("data", [NOISY, "data=moons&n=40&derived=poly5&passes=3"])
def test_a_link_to_adaline_with_no_rate_lowers_the_loss(data):
    page = Driver(f"{data}&rule=adaline").do("play.finish")
    history = page.lab.subject.run.history(4)
    assert page.lab.subject.run.outcome != "diverged"
    assert history.loss[-1] < history.start_loss


@pytest.mark.parametrize("rest", ["rule=adaline&rate=1", "pinned=rule=adaline~rate=1"])
def test_a_rate_of_1_that_was_chosen_for_adaline_survives_its_link(rest):
    page = Driver(f"{NOISY}&{rest}")
    assert read_link(page.link)[0] == page.scene
    assert {page.scene.rate, *(dict(pin)["rate"] for pin in page.scene.pins)} == {1}


def test_a_typed_pin_of_adaline_takes_its_safe_rate():
    (pin,) = read_link(f"{NOISY}&pinned=rule=adaline")[0].pins
    assert dict(pin)["rate"] == read_link(f"{NOISY}&rule=adaline")[0].rate < 1


def test_adalines_own_rate_follows_the_features_and_leaves_with_it_but_a_chosen_one_stays():
    page = Driver(NOISY).set("rule", "adaline")
    plain = page.scene.rate
    assert page.set("derived", "poly5").scene.rate < plain < 1
    assert page.set("rule", "averaged").scene.rate == 1
    assert page.set("rule", "adaline").set("rate", 0.3).set("rule", "margin").scene.rate == 0.3


@pytest.mark.parametrize("targets", ["pm", "01"])
@pytest.mark.parametrize(("rate", "arrived"), [(0.5, True), (0.02, False)])
def test_adaline_is_told_to_raise_its_rate_only_until_it_arrives(rate, arrived, targets):
    link = f"data=blobs&n=100&gap=0&noise=0.6&rule=adaline&batch=1&passes=22&targets={targets}"
    page = Driver(f"{link}&rate={rate}").do("play.finish")
    assert ("reached the least-squares line" in page.text("outcome")) == arrived
    assert ("raise the rate" in page.text("outcome")) != arrived


def test_a_typo_is_reported_under_its_controls_label():
    page = Driver("rule=margin").do("edit.control", name="score_margin", value="l", label="Margin")
    assert page.message.startswith("“Margin” keeps")


@pytest.mark.parametrize(
    "export", [{"kind": "files.gif"}, {"kind": "files.paper", "value": "steps"}]
)
def test_many_runs_are_not_filmed(export):
    page = Driver("data=target&n=10&chart=runs&runs=3").do(**export)
    assert "the chart is of many" in page.message
    assert not page.news.keys() & {"save", "print"}


def test_runs_that_would_all_be_the_same_are_offered_a_shuffle():
    page = Driver("chart=runs&runs=20")
    assert "every run would be the same" in page.text("unsuited-why")
    (group,) = page.do("edit.offer").lab.subject.experiment.groups
    assert len(set(group.trials.updates)) > 1


@pytest.mark.parametrize("derived", ["none", "square"])
def test_a_pinned_run_is_drawn_among_the_regions_of_many_classes(derived):
    link = f"data=iris&rule=multiclass&scale=1&order=shuffle&passes=2&step=300&derived={derived}"
    labels = Driver(f"{link}&pinned=seed=2").lab.picture("figure").pen.labels
    assert "A: seed 2" in [label.text for label in labels]


def test_a_rule_that_does_not_suit_the_classes_says_why():
    page = Driver(f"{MANY}&panel=learn")
    assert "multiclass rule" in page.text("rule")
    assert "up to 12 classes, and this data has 13" in page.set("rule", "multiclass").message
    assert "untick “All classes”" in Driver("data=species&rule=kernel").message


def test_the_multiclass_rule_offers_no_least_squares_line():
    offered = Driver("data=iris&rule=multiclass&panel=learn").text("rule-options")
    assert "pocket" in offered
    assert "least-squares" not in offered


def test_bumps_are_traced_by_numbers_that_have_the_scores_signs_and_do_not_vanish():
    moons = load("moons", n=40)
    fitted = KernelPerceptron(gamma=5, fit_intercept=False).fit(moons.X, moons.y)
    model, X = fitted.model_at(fitted.step_), np.random.default_rng(0).uniform(-4, 4, (200, 2))
    assert (np.sign(model.sides_at(X)) == np.sign(model.scores(X))).all()
    assert abs(model.scores(X)).min() < 1e-20 < 1e-3 < abs(model.sides_at(X)).min()


def test_many_runs_say_that_the_error_is_the_pockets_before_any_run_is_opened():
    link = f"{NOISY}&chart=runs&runs=2&pocket=1"
    assert "the pocket’s weights" in Driver(link).text("runs-results")
    assert "the pocket’s weights" not in Driver(f"{link}&rule=kernel").text("runs-results")


def test_a_handout_of_many_runs_has_their_results_in_place_of_one_neuron():
    page = Driver("data=target&n=10&chart=runs&runs=20").do("files.paper", value="handout")
    printed, mean = text_of(page.news["print"]), trials(n=10, runs=20).updates.mean()
    assert f"mean updatesmean error200{mean:.3g}" in printed
    assert "mistake" not in printed


def test_the_steps_of_many_classes_say_whose_weights_they_give():
    link = "points=1,0,0;0,1,1;-1,-1,2&classes=a,b,c&rule=multiclass&neuron=1"
    assert "b: w = (−1, 1)" in text_of(Driver(link).do("files.paper", value="steps").news["print"])
