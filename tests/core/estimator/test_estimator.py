import doctest
import math
import subprocess
import sys
from datetime import date
from pathlib import Path

import numpy as np
import pytest
from sklearn import linear_model

import perceptron
from perceptron import Perceptron, max_margin
from perceptron.core import estimator, exact, hyperplane, margin
from perceptron.core.training import units

ROOT = Path(perceptron.__file__).parent.parent
CORNERS = [[0, 0], [0, 1], [1, 0], [1, 1]]


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("whole", [True, False])
@pytest.mark.parametrize("bias", [True, False])
def test_matches_scikit_learn(seed, whole, bias):
    rng = np.random.default_rng(seed)
    X = rng.integers(-9, 10, (150, 4)) if whole else rng.normal(size=(150, 4))
    y = X @ rng.normal(size=4) + seed % 3 * rng.normal(size=150) > 0
    start = {"coef_init": rng.integers(-3, 4, (1, 4)) * 1.0} if seed % 2 else {}
    ours = Perceptron(fit_intercept=bias, max_epochs=30).fit(X, y, **start)
    theirs = linear_model.Perceptron(shuffle=False, tol=None, fit_intercept=bias, max_iter=30)
    theirs.fit(X, y, **start)
    for name in ("coef_", "intercept_", "classes_"):
        assert getattr(ours, name).shape == getattr(theirs, name).shape
        np.testing.assert_allclose(getattr(ours, name), getattr(theirs, name), rtol=1e-12)
    assert ours.decision_function(X) == pytest.approx(theirs.decision_function(X))


@pytest.mark.parametrize(("no", "yes"), [(0, 1), (-1, 1), (2, 10), (False, True), ("cat", "dog")])
def test_any_two_labels_give_the_same_neuron(no, yes):
    y = [yes, yes, yes, no]
    model = Perceptron().fit(CORNERS, y)
    assert (model.coef_.tolist(), model.intercept_.tolist()) == ([[-3, -2]], [4])
    assert (model.classes_.tolist(), model.predict(CORNERS).tolist()) == ([no, yes], y)
    assert (model.score(CORNERS, y), model.score(CORNERS, [no] * 4)) == (1, 0.25)


@pytest.mark.parametrize(("tie", "label"), [("mistake", 1), ("positive", 1), ("negative", 0)])
def test_predict_follows_the_tie_rule(tie, label):
    model = Perceptron(tie=tie).fit([[0, 0], [2, 2]], [0, 1], [0.1, 0.2], -0.3)
    assert (model.n_updates_, model.predict([[1, 1]])[0]) == (0, label)


def test_each_way_to_stop_has_its_own_name():
    model = Perceptron()
    assert (model.fit(CORNERS, [0, 0, 0, 1]).outcome_, model.converged_) == ("converged", True)
    assert (model.fit(CORNERS, [0, 1, 1, 0]).outcome_, model.converged_) == ("never", False)
    assert Perceptron(rate=1e308).fit(CORNERS, [0, 0, 0, 1]).outcome_ == "diverged"
    assert Perceptron(max_epochs=2).fit(CORNERS, [0, 0, 0, 1]).outcome_ == "limit"


def test_a_run_can_be_unable_to_converge_with_every_output_right():
    X, y = [[0], [-1]], [1, 0]
    model = Perceptron(fit_intercept=False).fit(X, y)
    assert (model.outcome_, model.score(X, y)) == ("never", 1)
    assert Perceptron(fit_intercept=False, tie="positive").fit(X, y).outcome_ == "converged"


@pytest.mark.parametrize(
    ("scale", "rate", "cause"),
    [(1e-170, 1, "X is too small"), (1e170, 1, "X is too large"), (1e-140, 1e-200, "rate is too")],
)
def test_sizes_outside_the_range_are_refused(scale, rate, cause):
    with pytest.raises(ValueError, match=cause):
        Perceptron(rate=rate).fit(np.array(CORNERS) * scale, [0, 0, 0, 1])


def test_a_mask_that_hides_nothing_does_no_harm():
    model = Perceptron().fit(np.ma.array(CORNERS), np.ma.array([1, 1, 1, 0], mask=False))
    assert model.n_updates_ == 18


def test_inputs_are_neither_changed_nor_kept():
    X, y, w = np.array(CORNERS, dtype=float), np.array([-1.0, -1, -1, 1]), np.ones(2)
    model = Perceptron(max_epochs=1).fit(X, y, w)
    assert (X.tolist(), y.tolist(), w.tolist()) == (CORNERS, [-1, -1, -1, 1], [1, 1])
    X[:] = 0
    assert model.outcome_ == "limit"


@pytest.mark.parametrize("call", [lambda X, y: Perceptron().fit(X, y), max_margin])
@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        ([1, 2], [0, 1], "2-D"),
        ([[], []], [0, 1], "empty"),
        ([[1], [2, 3]], [0, 1], "rows of equal length"),
        ([["a"], ["b"]], [0, 1], "real numbers"),
        ([[1], [math.nan]], [0, 1], "X contains NaN"),
        ([[1], [math.inf]], [0, 1], "X contains infinity"),
        ([[1], [2]], [0, 1, 1], "2 rows but y has 3"),
        ([[1], [2]], [[0], [1]], "1-D"),
        ([[1], [2]], [0, math.nan], "y contains NaN"),
        ([[1], [2]], ["a", math.nan], "y contains NaN"),
        ([[1], [2]], ["a", None], "None"),
        ([[1], [2]], np.array(["a", 1], dtype=object), "all numbers or all text"),
        (np.array([["2020-01-01"], ["NaT"]], dtype="datetime64[D]"), [0, 1], "X contains dates"),
        ([[1.5], [np.timedelta64("NaT", "s")]], [0, 1], "X contains dates"),
        ([[1], [2]], np.array(["2020", "NaT"], dtype="datetime64[Y]"), "y contains dates"),
        ([[1], [2]], [date(2020, 1, 1), date(2021, 1, 1)], "y contains dates"),
        (np.ma.array([[1], [2]], mask=[[0], [1]]), [0, 1], "X contains masked"),
        (list(np.ma.array([[1], [2]], mask=[[0], [1]])), [0, 1], "X contains masked"),
        ([[1], [2]], np.ma.array([0, 1], mask=[0, 1]), "y contains masked"),
        ([[1], [2]], ["a", np.ma.masked], "y contains masked"),
        ([[1], [2]], [1, 1], "single class"),
        ([[1]] * 101, list(range(101)), "101 classes"),
    ],
)
def test_bad_data_names_its_cause(call, X, y, cause):
    with pytest.raises(ValueError, match=cause):
        call(X, y)


@pytest.mark.parametrize(
    ("option", "value"),
    [
        *(("rate", value) for value in (0, -1, math.nan, math.inf, "1")),
        *(("max_epochs", value) for value in (0, 2.5)),
        ("tie", "zero"),
        ("order", "random"),
        ("form", None),
        ("fit_intercept", "no"),
        ("seed", None),
    ],
)
def test_a_bad_option_is_named(option, value):
    with pytest.raises(ValueError, match=f"^{option} must be"):
        Perceptron(**{option: value})


def test_bad_starts_and_bad_questions():
    y = [0, 0, 0, 1]
    with pytest.raises(ValueError, match="3 weights, but X has 2"):
        Perceptron().fit(CORNERS, y, coef_init=[1, 2, 3])
    with pytest.raises(ValueError, match="intercept_init must be 0"):
        Perceptron(fit_intercept=False).fit(CORNERS, y, intercept_init=1)
    with pytest.raises(ValueError, match="not fitted"):
        Perceptron().predict(CORNERS)
    with pytest.raises(ValueError, match="3 features, but fit was given 2"):
        Perceptron().fit(CORNERS, y).predict([[1, 2, 3]])


def test_importing_and_using_the_library_loads_nothing_heavy():
    script = """if True:
        import sys, perceptron
        assert "numpy" not in sys.modules
        import numpy
        already = set(sys.modules)
        from perceptron import Hyperplane, Perceptron, max_margin
        model = Perceptron(order="shuffle", tie="negative", fit_intercept=False)
        assert model.fit([[1, 0], [-1, 0], [0, 1], [0, -1]], [0, 0, 1, 1]).outcome_ == "never"
        print(*set(sys.modules) - already)
    """
    command = [sys.executable, "-c", script]
    loaded = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert not {"matplotlib", "scipy", "numpy.random", "numpy.ma"} & set(loaded.split())


@pytest.mark.parametrize("module", [estimator, exact, hyperplane, margin, units])
def test_the_examples_in_docstrings(module):
    result = doctest.testmod(module)
    assert result.attempted > result.failed == 0
