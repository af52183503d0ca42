import doctest
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn import linear_model

from perceptron import Hyperplane, Neuron, Perceptron, link, load
from perceptron.lab.sharing import from_python

IRIS = load("iris")
X, Y = IRIS.X[50:], np.array(IRIS.class_names)[IRIS.y[50:]]


def weights(model):
    return np.append(model.coef_, model.intercept_).tolist()


@pytest.mark.parametrize(
    "model",
    [
        Perceptron(max_epochs=20),
        Perceptron(0.1, "negative", "shuffle", False, 20, 7, form="plus-minus"),
        Perceptron(order="random-mistake", max_epochs=9, pocket=True),
        Neuron("identity", rate=0.001, max_epochs=20),
        Neuron("sigmoid", "log", batch=False, order="shuffle", max_epochs=3),
    ],
)
@pytest.mark.parametrize("how", ["fit", "partial_fit"])
def test_an_estimator_opens_with_its_run(lab, model, how):
    getattr(model, how)(X, Y, coef_init=[0.1, 0, -1, 2])
    lab = lab(link(X, Y, model))
    assert (lab.message, lab.weights) == ("", weights(model))
    assert len(lab.lab.subject.mistakes) == np.sum(model.predict(X) != Y)
    run = lab.do("play.finish").lab.subject.run
    assert run.path(run.length, 99).tolist() == model.run_.path(model.run_.length, 99).tolist()


def test_other_models_and_other_data_open_at_their_weights(lab):
    assigned = Perceptron(max_epochs=2).fit(X, Y)
    assigned.coef_ = np.ones((1, 4))
    theirs = linear_model.LogisticRegression().fit(X, Y)
    for model in (Perceptron(max_epochs=5).fit(X[::2], Y[::2]), assigned, theirs):
        page = lab(link(X, Y, model))
        assert (page.weights, page.scene.step) == (weights(model), 0)
        assert len(page.lab.subject.mistakes) == np.sum(model.predict(X) != Y)
    assert lab(link(X, Y, Hyperplane([0, 0, 1, 1], -6.5))).weights == [0, 0, 1, 1, -6.5]
    three = linear_model.LogisticRegression(max_iter=500).fit(IRIS.X, IRIS.y)
    page = lab(link(IRIS.X, IRIS.y, three))
    assert (page.message, page.text("mistakes")) == ("", "4 mistakes")
    line = linear_model.LinearRegression().fit(X[:, :3], X[:, 3])
    assert lab(link(X[:, :3], X[:, 3], line)).weights == weights(line)


@pytest.mark.parametrize(("y", "classes"), [(["b", "A&=,;"], 2), ([3, 1, 2], 3), ([0.5, 1, 2], 0)])
def test_data_alone_keeps_its_numbers_and_names(lab, y, classes):
    frame = pd.DataFrame(np.random.default_rng(1).normal(size=(len(y), 2)), columns=["a&b=", "é,#"])
    address = link(frame, y, site="https://example.org/lab/#data=xor")
    assert address.startswith("https://example.org/lab/#v=1&points=")
    table = lab(address.partition("#")[2]).scene.own
    assert (table.X.tolist(), table.feature_names) == (frame.values.tolist(), ("a&b=", "é,#"))
    assert len(table.class_names) == classes
    labels = [table.class_names[int(index)] for index in table.y] if classes else table.y.tolist()
    assert labels == (list(map(str, y)) if classes else y)


def test_what_a_link_cannot_hold_is_refused(lab):
    for rows in (30_000, 300_000):
        with pytest.raises(ValueError, match=f"{rows:,} rows of 2 features, is too large for a"):
            link(np.full((rows, 2), 1 / 3), np.arange(rows) % 2)
    with pytest.raises(ValueError, match="can't show this model: rate"):
        link(X, Y, Perceptron(rate=1e9, max_epochs=1).fit(X, Y))
    with pytest.raises(ValueError, match="not fitted"):
        link(X, Y, Perceptron())
    patient = Perceptron(max_epochs=10**9).fit([[0], [1]], [0, 1])
    assert lab(link([[0], [1]], [0, 1], patient)).weights == weights(patient)


def test_it_needs_no_matplotlib():
    script = "import sys, perceptron; perceptron.link([[0], [1]], [0, 1]); print(*sys.modules)"
    root = Path(__file__).parents[3]
    assert "matplotlib" not in subprocess.check_output(
        [sys.executable, "-c", script], cwd=root, text=True
    )
    assert doctest.testmod(from_python) == (0, 2)
