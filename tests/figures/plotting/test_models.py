"""`plot` agrees with whatever linear model it is given, or says why it can't draw it."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from sklearn import linear_model
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LinearRegression, LogisticRegression, RidgeClassifier
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from perceptron import Hyperplane, Neuron, Perceptron, load, plot
from tests.figures.plotting import reading
from tests.figures.plotting.reading import axes, segments, words

IRIS = load("species")
X, NAMES = IRIS.X[:, 2:], np.array(IRIS.class_names)[IRIS.y]
TWO = np.where(IRIS.y == 2, "Yes", "no")  # scikit-learn sorts these one way, and we the other.


@pytest.mark.parametrize(
    ("model", "y"),
    [
        (Perceptron(max_epochs=30, pocket=True), TWO),
        (Neuron("sigmoid", "log", max_epochs=300), TWO),
        (LogisticRegression(), TWO),
        (RidgeClassifier(), IRIS.y == 0),
        (SVC(kernel="linear"), TWO),
        (LinearDiscriminantAnalysis(), NAMES),
        (OneVsRestClassifier(Neuron("identity", rate=0.05, max_epochs=200)), NAMES),
    ],
)
def test_the_shading_and_the_rings_are_the_model_s_own_predictions(model, y):
    ax = plot(model.fit(X, y), X, y, ax=axes(), legend=False)
    places = np.random.default_rng(0).uniform(*ax.viewLim.get_points(), size=(400, 2))
    colours, classes = reading.colours_at(ax, places), model.classes_.tolist()
    tint = 14 if len(classes) == 2 else 18
    shaded = [reading.is_colour(colours, f"class{k}:{tint}") for k in range(len(classes))]
    assert np.sum(shaded) > 300  # The other places are under a mark or a label.
    agree = sum((model.predict(places[mask]) == classes[k]).sum() for k, mask in enumerate(shaded))
    assert agree >= np.sum(shaded) - 2  # A pixel on an edge can go either way.
    for index, label in enumerate(classes):
        assert reading.marked(ax, f"class{index}")[: (y == label).sum()] == pytest.approx(
            X[y == label]
        )
    rings = [line.get_xydata() for line in ax.lines if line.get_mfc() == "none"]
    assert np.vstack([X[:0], *rings]) == pytest.approx(X[model.predict(X) != y])


def test_features_of_unlike_scales_can_each_have_their_own():
    points = X * (1, 10_000)
    model = LinearDiscriminantAnalysis().fit(points, TWO)
    squeezed = plot(model, points, TWO, ax=axes())
    assert "pass equal=False" in words(squeezed)
    squeezed.set(aspect="auto", xlim=(0, 8))
    for ax in (squeezed, plot(model, points, TWO, ax=axes(), equal=False)):
        reading.pixels(ax)
        (ends,) = segments(ax, "ink")
        assert model.decision_function(ends) == pytest.approx([0, 0], abs=1e-9)
        assert reading.marked(ax, "class0") == pytest.approx(points[TWO == "Yes"])
        assert 6 < np.ptp(ax.get_xlim()) < 9
        assert not segments(ax, "w")
        assert all(ax.viewLim.contains(*text.get_position()) for text in ax.texts)
    with pytest.raises(ValueError, match="equal=False is for"):
        plot(model, points, TWO, "weights", equal=False)


def test_a_tie_goes_the_way_that_the_model_sends_it():
    theirs = linear_model.Perceptron().fit([[0], [2]], [0, 1])
    theirs.coef_, theirs.intercept_ = np.array([[1.0]]), np.array([-1.0])
    assert f"counts as {theirs.predict([[1]])[0]}" in words(plot(theirs, [[1]], [1], ax=axes()))
    assert "counts as 1" in words(plot(Hyperplane([1], -1), [[0], [1]], [0, 1], ax=axes()))


def test_many_features_are_placed_at_their_distance_from_the_boundary():
    model = LogisticRegression().fit(IRIS.X, TWO)
    ax = plot(model, IRIS.X, TWO, ax=axes())
    distances = model.decision_function(IRIS.X) / np.linalg.norm(model.coef_)
    ax.set_xlim(-9, 9)
    reading.pixels(ax)
    assert reading.marked(ax, "class0")[:, 0] == pytest.approx(distances[TWO == "Yes"])
    assert "A projection of 4 features" in words(ax)


def test_a_data_frame_gives_its_names_and_must_keep_its_order():
    frame = pd.DataFrame(X, columns=["length", "width"])
    for model in (Perceptron(max_epochs=3), LogisticRegression()):
        ax = plot(model.fit(frame, TWO), frame, pd.Series(TWO, dtype="category"), ax=axes())
        assert (ax.get_xlabel(), ax.get_ylabel()) == ("x₁: length", "x₂: width")
        assert reading.key(ax)[:2] == model.classes_.tolist()
        with pytest.raises(ValueError, match="another order"):
            plot(model, frame[["width", "length"]], TWO)


def test_a_regressor_of_one_feature_is_a_line_through_its_points():
    x, y = X[:, :1], pd.Series(1000 * X[:, 1], name="price")
    model = LinearRegression().fit(x, y)
    ax = plot(model, x, y, ax=axes())
    (line,) = segments(ax, "w")
    assert line[:, 1] == pytest.approx(model.predict(line[:, :1]))
    assert reading.marked(ax, "ink") == pytest.approx(np.column_stack([x, y]))
    assert (ax.get_ylabel(), ax.get_aspect()) == ("price", "auto")


def test_a_regressor_of_two_features_has_level_lines_and_a_relief():
    model = LinearRegression().fit(X, y := IRIS.X[:, 0] - 6)
    (level,) = segments(plot(model, X, y, ax=axes()), "ink")
    assert model.predict(level) == pytest.approx([0, 0], abs=1e-9)
    assert "residuals" in words(plot(model, X, y, "space", axes()))


def test_any_object_with_weights_will_do():
    own = SimpleNamespace(coef_=[1, 0], intercept_=-5)
    sparse = LogisticRegression().fit(X, TWO).sparsify()
    assert segments(plot(own, X, TWO, ax=axes()), "ink")[0][:, 0] == pytest.approx([5, 5])
    (ends,) = segments(plot(sparse, X, TWO, ax=axes()), "ink")
    assert sparse.decision_function(ends) == pytest.approx([0, 0], abs=1e-9)


FITTED = Perceptron(max_epochs=2).fit(X, TWO)


@pytest.mark.parametrize(
    ("model", "points", "y", "error", "message"),
    [
        (Perceptron(), X, TWO, ValueError, "not fitted yet"),
        (Perceptron, X, TWO, TypeError, "make one, and fit it"),
        (LogisticRegression(), X, TWO, ValueError, "not fitted yet, or it is not linear"),
        (DecisionTreeClassifier().fit(X, TWO), X, TWO, ValueError, "not linear"),
        (make_pipeline(Perceptron()), X, TWO, TypeError, r"pass model\[-1\]"),
        (SVC(kernel="linear").fit(X, NAMES), X, NAMES, ValueError, "each pair of classes"),
        (LinearRegression().fit(X, X), X, X[:, 0], ValueError, "predicts 2 numbers"),
        (X, TWO, FITTED, TypeError, "model must be a fitted"),
        (FITTED, IRIS.X, TWO, ValueError, "X has 4 features, but the model has 2 weights"),
        (FITTED, X, TWO[1:], ValueError, "150 rows but y has 149"),
        (FITTED, X, IRIS.y, ValueError, "y contains 0, but the model's classes are 'no' and"),
        (FITTED, X * np.nan, TWO, ValueError, "X contains NaN"),
        (FITTED, X * 1e200, TWO, ValueError, r"the limit is 1e\+100"),
        (Hyperplane([1, 1]), X, NAMES, ValueError, "y has 3 classes"),
    ],
)
def test_what_cannot_be_drawn_is_refused(model, points, y, error, message):
    with pytest.raises(error, match=message):
        plot(model, points, y)


def test_a_step_needs_a_run_and_the_data_that_made_it():
    with pytest.raises(ValueError, match="from sklearn, keeps no record"):
        plot(linear_model.Perceptron().fit(X, TWO), X, TWO, step=1)
    with pytest.raises(ValueError, match="the data that made them"):
        plot(FITTED, X[::-1], TWO[::-1], step=1)
