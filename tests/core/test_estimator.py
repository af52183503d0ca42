import doctest
import math
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from sklearn import linear_model

import perceptron
from perceptron import Perceptron, max_margin
from perceptron.core import estimator, hyperplane, margin
from perceptron.core.training import exact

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
    assert model.fit(np.array(CORNERS) * 1e200, [0, 0, 0, 1]).outcome_ == "diverged"
    assert Perceptron(max_epochs=2).fit(CORNERS, [0, 0, 0, 1]).outcome_ == "limit"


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
        ([[1], [2]], [1, 1], "single class"),
        ([[1], [2], [3]], [0, 1, 2], "3 classes"),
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


@pytest.mark.parametrize("module", [estimator, exact, hyperplane, margin])
def test_the_examples_in_docstrings(module):
    result = doctest.testmod(module)
    assert result.attempted > result.failed == 0
