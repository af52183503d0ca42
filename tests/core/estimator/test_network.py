"""`Network` as users meet it: fitting, continuing, drawing and linking."""

import pickle

import numpy as np
import pytest

from perceptron import Network, animate, link, load, plot
from perceptron.lab.sharing.links import read_link
from perceptron.lab.state.timeline import Timeline
from tests.figures.plotting.reading import axes, colours_at

MOONS, IRIS = load("moons", n=40), load("iris")


@pytest.mark.parametrize("name", ["xor", "circles", "moons"])
def test_the_defaults_learn_from_nine_seeds_of_ten(name):
    data = load(name)
    passes = {} if name == "xor" else {"max_epochs": 100}
    models = (Network(4, seed=seed, **passes).fit(data.X, data.y) for seed in range(10))
    assert sum(model.score(data.X, data.y) == 1 for model in models) >= 9


def test_its_arrays_give_its_probabilities():
    model = Network((4, 2), max_epochs=3).fit(IRIS.X, IRIS.y)
    (w1, w2, w3), (b1, b2, b3) = model.coefs_, model.intercepts_
    odds = np.exp(np.tanh(np.tanh(IRIS.X @ w1 + b1) @ w2 + b2) @ w3 + b3)
    assert model.predict_proba(IRIS.X) == pytest.approx(odds / odds.sum(axis=1, keepdims=True))
    assert pickle.loads(pickle.dumps(model)).losses_ == model.losses_
    assert "4 → 4 → 2 → 3" in str(model)


def test_passes_one_at_a_time_or_from_given_weights_make_the_same_network():
    X, y, options = MOONS.X, MOONS.y, {"hidden": (3, 2), "order": "cyclic"}
    whole, parts = Network(**options, max_epochs=3).fit(X, y), Network(**options)
    parts.partial_fit(X, y).partial_fit(X, y)
    resumed = Network(**options, max_epochs=1, seed=9).fit(X, y, parts.coefs_, parts.intercepts_)
    assert parts.partial_fit(X, y).losses_ == whole.losses_
    assert np.array_equal(resumed.decision_function(X), whole.decision_function(X))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"hidden": ()}, "1 to 2 layers"),
        ({"hidden": (100,)}, "1 to 8 neurons"),
        ({"hidden": (2.5,)}, "hidden must be a whole"),
        ({"hidden": "4"}, "hidden must be"),
        ({"activation": "logistic"}, "activation must be"),
        ({"batch_size": 0}, "batch_size must be"),
        ({"l2": -1}, "l2 must be"),
    ],
)
def test_a_bad_option_is_named(options, words):
    with pytest.raises(ValueError, match=words):
        Network(**options)


def test_weights_of_the_wrong_shape_are_refused():
    with pytest.raises(ValueError, match=r"coef_init .* \[\(2, 3\), \(3, 1\)\]"):
        Network().fit(MOONS.X, MOONS.y, coef_init=[1, 1])


@pytest.mark.parametrize("data", [MOONS, IRIS])
@pytest.mark.parametrize("edited", [False, True])
def test_a_link_opens_with_its_scores(data, edited):
    model = Network([3, 2], "relu", rate=0.05, l2=0.01, max_epochs=4, seed=7).fit(data.X, data.y)
    model.coefs_[0][0, 0] += edited
    model.intercepts_[-1][0] += edited
    scene, problems = read_link(link(data.X, data.y, model))
    (timeline := Timeline()).run_of(scene).advance()
    assert (problems, bool(scene.step), bool(scene.network)) == ([], not edited, edited)
    assert timeline.subject_of(scene).scores.squeeze() == pytest.approx(
        model.decision_function(data.X)
    )


@pytest.mark.parametrize("step", [None, 0, 5])
def test_plot_draws_its_boundary(step):
    model = Network(max_epochs=20).fit(MOONS.X, MOONS.y)
    ax = plot(model, MOONS.X, MOONS.y, ax=axes(), step=step)
    places = np.random.default_rng(0).uniform(-1, 1, (300, 2))
    z = model.model_at(step).scores(places)[:, 0]
    colours = colours_at(ax, places[abs(z) > 0.1])
    assert np.mean((colours[:, 2] > colours[:, 0]) == (z[abs(z) > 0.1] > 0)) > 0.85
    assert "animation" in animate(model, MOONS.X, MOONS.y, frames=3).to_jshtml()
    with pytest.raises(ValueError, match="X has 1 feature, but fit was given 2"):
        plot(model, MOONS.X[:, :1], MOONS.y)
