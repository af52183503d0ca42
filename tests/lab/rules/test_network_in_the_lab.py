"""A network in the lab: links, controls, rewinding, comparing and exports."""

import csv
import io

import numpy as np
import pytest

from perceptron.core.network import flattened
from perceptron.lab.sharing.links import read_link, write_link
from perceptron.lab.state.timeline import Timeline
from tests.lab.driver import Driver
from tests.lab.script.scenes import check


def weights(page):
    return flattened(page.lab.subject.model.layers).tolist()


@pytest.mark.parametrize("data", ["xor", "circles", "moons"])
def test_the_defaults_learn_from_nine_seeds_of_ten(data):
    solved = 0
    for seed in range(1, 11):
        scene, problems = read_link(f"data={data}&hidden=4&seed={seed}")
        assert not problems
        run = Timeline().run_of(scene)
        run.advance(4000)
        end = run.history(1)
        solved += end.wrong[-1] == 0 and end.loss[-1] < 0.1
    assert solved >= 9


@pytest.mark.parametrize(("size", "offset"), [(5, 0), (1, 1e4), (1e5, -3e5), (0.001, 0)])
def test_it_learns_a_number_of_any_size(lab, size, offset):
    rows = ";".join(f"{x:.2f},{offset + size * x * x:.7f}" for x in np.linspace(-2, 2, 21))
    subject = lab(f"points={rows}&target=number&hidden=4&step=1500").lab.subject
    errors = subject.model.outputs(subject.z) - subject.problem.y
    assert np.sqrt(np.mean(errors**2)) < 0.15 * subject.problem.y.std()


def test_it_steps_rewinds_and_goes_whole_into_a_link(lab):
    page = lab("data=moons&hidden=4,2&test=20&panel=learn", charts=True)
    start = weights(page)
    first = weights(page.do("play.step"))
    assert page.text("position") == "Pass 1, batch 16 of 16."
    assert start != first != weights(page.do("play.step"))
    assert weights(page.do("play.back")) == first == weights(lab(page.link))
    page.do("play.from_here")
    assert (page.scene.step, list(page.scene.network)) == (0, first)
    assert weights(lab(page.link)) == first
    assert weights(page.do("edit.undo").set("step", 0)) == start


def test_its_settings_come_and_go_with_it(lab):
    page = lab("data=iris&panel=learn")
    before = page.scene
    page.set("rule", "backprop")
    assert (page.scene.hidden, page.scene.rate, page.scene.scale) == ((4,), 0.3, True)
    assert page.scene == read_link("data=iris&panel=learn&hidden=4")[0]
    assert page.do("play.from_random").set("rule", "perceptron").scene == before


def test_it_stays_through_other_data_classes_and_units(lab):
    page = lab("data=xor&hidden=3,2&activation=relu").set("data", "iris").set("layer", 1)
    assert page.lab.subject.model.sizes == (2, 3, 2, 3)
    assert page.lab.subject.model.hidden_activation == "relu"
    scores = page.do("play.step").lab.subject.scores
    assert page.set("scale", 0).lab.subject.scores == pytest.approx(scores)
    assert page.set("hidden", "5").lab.subject.model.sizes == (2, 5, 3)


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("hidden=9", "not between 1 and 8"),
        ("hidden=2,2,2", "at most 2"),
        ("hidden=2&network=1,2", "needs 9 numbers, not 2"),
        ("hidden=2&rule=kernel", "no hidden layers"),
        ("hidden=2&activation=sign", "a hidden neuron takes"),
        ("hidden=2&bias=0", "has a bias"),
        ("rule=gradient&activation=relu", "only hidden neurons"),
    ],
)
def test_a_bad_link_says_why_and_opens_something_sound(link, words):
    scene, problems = read_link(link)
    assert words in " ".join(problems)
    assert read_link(write_link(scene)) == (scene, [])


def test_a_pinned_neuron_and_a_pinned_network_survive_a_link(lab):
    page = lab("data=moons&n=20&passes=5&panel=learn", charts=True).do("compare.pin")
    page.set("hidden", "2").do("compare.pin").set("hidden", "4,2").do("play.finish")
    assert "2 hidden neurons" in page.text("pinned")
    assert lab(page.link).scene == page.scene


def test_the_trace_has_every_weight(lab):
    page = lab("data=moons&hidden=2&step=3")
    *_, last = csv.reader(io.StringIO(page.saved("trace").decode()))
    assert last[:3] == ["3", "1", "batch"]
    assert list(map(float, last[6:])) == weights(page)


@pytest.mark.parametrize(
    "link",
    [
        "data=xor&hidden=2&activation=sigmoid&loss=squared&batch_size=1&order=cyclic&step=7",
        "data=moons&n=25&hidden=4,2&activation=relu&l1=0.001&l2=0.01&test=20&passes=9",
        "data=species&hidden=3&passes=3",
        "data=five&hidden=3&passes=30",
        "data=xor&hidden=2&activation=step",
        "data=spirals&n=40&hidden=8,8&rate=5&passes=100",
    ],
)
def test_the_script_repeats_the_run(link):
    assert np.isfinite(check(link)["losses"]).all()


@pytest.mark.parametrize(
    ("link", "why", "offer"),
    [
        ("data=xor&hidden=4&network=" + "1," * 16 + "1", "began identical", "random weights"),
        ("data=xor&hidden=4&activation=step", "a step is flat", "Try tanh"),
        ("data=xor&hidden=2&activation=relu", "1 of the 2 ReLU neurons is dead", "Try tanh"),
        ("data=xor&hidden=4&rate=100", "neurons have saturated", "rate of 0.3"),
        ("data=xor&hidden=2&network=40,40,-20,-40,30,60,1,1,0", "have saturated", "small random"),
        (
            "data=digits&hidden=8&scale=0&passes=5",
            "saturated",
            "Standardise",
        ),
        ("data=xor&hidden=2&loss=squared&network=1,1,0,-1,1,0,1,1,20", "output has", "log loss"),
        ("data=xor&hidden=2&seed=9", "local minimum", "another random start"),
        ("data=xor&hidden=1", "can't bend", "4 hidden neurons"),
        ("data=xor&hidden=4&l2=0.1", "penalty", "a tenth"),
        ("data=xor&hidden=4&rate=0.001", "too small to get far", "rate of 0.01"),
        ("data=xor&hidden=4&passes=9", "still learning", "45 passes"),
        ("data=moons&n=20&noise=1&hidden=3&batch_size=1&rate=2&passes=50", "overshoot", "of 0.2"),
        ("data=five&hidden=4&rate=3&passes=300", "Diverged", "rate of 0.1"),
    ],
)
def test_a_failure_names_its_cause_and_its_offer_lowers_the_loss(lab, link, why, offer):
    def finished():
        run = page.lab.timeline.run_of(page.scene)
        run.advance()
        page.do("play.finish")
        return run.history(1).loss[-1]

    page = lab(f"{link}&panel=learn", size=(200, 200))
    loss, failed = finished(), page.scene
    assert why in page.text("outcome")
    assert offer in page.text("outcome")
    assert "playing" in page.send("play.retry", value="0").flags
    assert finished() < loss
    assert page.do("edit.undo").scene == failed


def test_the_lesson_shows_what_it_says(lab):
    twins = lab("lesson=18&page=2&guess=1").lab.subject
    assert twins.step == 600
    assert twins.model.layers[0][0] == pytest.approx(twins.model.layers[0][1])
    assert "local minimum" in lab("lesson=18&page=3").do("play.finish").text("outcome")
    assert lab("lesson=18&page=4&guess=1").text("mistakes") == "0 mistakes"


def test_many_runs_chart_the_error_of_each_random_start_and_call_none_capped():
    page = Driver("data=xor&hidden=2&passes=150&runs=8&chart=runs")
    assert "8 runs. A histogram of the error" in page.text("figure-words")
    assert len({*page.lab.subject.experiment.groups[0].trials.error}) > 1
    assert "Each seed chooses other starting weights" in page.text("runs-results")
    assert "that you set" not in page.text("runs-results")
    assert "that you set" in page.do("play.from_random").text("runs-results")
    assert len({*page.lab.subject.experiment.groups[0].trials.error}) == 1
    assert page.do("runs.start_at_random").scene.network == ()
