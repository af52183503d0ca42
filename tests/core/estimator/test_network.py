"""`Network` as users meet it: fitting, continuing, drawing and linking."""

import pickle

import numpy as np
import pytest
from sklearn.metrics import r2_score
from sklearn.neural_network import MLPRegressor

from perceptron import Network, NetworkRegressor, animate, link, load, plot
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


PLACES = np.random.default_rng(0).uniform(-2, 2, (40, 3))
HEIGHTS = 500 + 100 * np.sin(1.5 * PLACES[:, 0])


@pytest.mark.filterwarnings("ignore:Stochastic Optimizer")
def test_the_regressor_makes_scikit_learn_s_steps_on_scaled_targets():
    ours = NetworkRegressor((3, 2), order="cyclic", max_epochs=5).fit(PLACES, HEIGHTS)
    start = ours.model_at(0)
    scaled = (HEIGHTS - start.middle) / start.spread
    plain = {"solver": "sgd", "alpha": 0, "momentum": 0, "shuffle": False, "batch_size": 10}
    theirs = MLPRegressor(hidden_layer_sizes=(3, 2), activation="tanh", **plain)
    theirs.set_params(learning_rate_init=0.1).partial_fit(PLACES, scaled)
    for w, b, layer in zip(theirs.coefs_, theirs.intercepts_, start.layers, strict=True):
        w[:], b[:] = layer[:, :-1].T, layer[:, -1]
    for _ in range(5):
        theirs.partial_fit(PLACES, scaled)
    wanted = start.middle + start.spread * theirs.predict(PLACES)
    assert ours.predict(PLACES) == pytest.approx(wanted)
    assert ours.score(PLACES, HEIGHTS) == pytest.approx(r2_score(HEIGHTS, wanted))
    assert f"RMS error is {np.sqrt(np.mean((wanted - HEIGHTS) ** 2)):.4g}" in str(ours)


def test_the_regressor_keeps_its_scale_for_more_rows_and_refuses_text():
    model = NetworkRegressor(max_epochs=200).fit(PLACES, HEIGHTS)
    assert model.partial_fit(PLACES[:1], HEIGHTS[:1]).score(PLACES, HEIGHTS) > 0.95
    with pytest.raises(ValueError, match="for classes, use Network"):
        model.fit(PLACES[:2], ["cat", "dog"])


@pytest.mark.parametrize(("width", "rows"), [(1, 40), (2, 5), (3, 40)])
def test_the_regressor_is_drawn_and_linked_with_its_predictions(width, rows):
    model = NetworkRegressor(max_epochs=5).fit(PLACES[:, :width], HEIGHTS)
    X, y = PLACES[:rows, :width], HEIGHTS[:rows]
    scene, problems = read_link(link(X, y, model))
    (timeline := Timeline()).run_of(scene).advance()
    shown = timeline.subject_of(scene)
    assert (problems, bool(scene.step)) == ([], rows == 40)
    assert shown.model.outputs(shown.z) == pytest.approx(model.predict(X))
    ax = plot(model, X, y, ax=axes())
    if width == 3:
        assert "animation" in animate(model, X, y, frames=3).to_jshtml()
    if width == 1:
        curve = max((line.get_xydata() for line in ax.lines), key=len)
        assert curve[:, 1] == pytest.approx(model.predict(curve[:, :1]))
