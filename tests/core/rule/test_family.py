"""The averaged, voted, margin and passive-aggressive rules and Adaline, against other people's."""

import pickle
from fractions import Fraction

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, SGDClassifier, SGDRegressor

from perceptron import Adaline, PassiveAggressive, Perceptron, VotedPerceptron, link
from perceptron.core.descent import DescentRun
from perceptron.core.estimator import voted as voted_estimator
from perceptron.core.rule import adaline, averaged, passive_aggressive, voted
from perceptron.core.training import checkpoints
from perceptron.core.training.linear_descent import LinearDescent
from perceptron.core.training.rule_run import RuleRun

LI_HANG = np.array([[3.0, 3], [4, 3], [1, 1]]), np.array([1, 1, -1])
ORDERS = ("cyclic", "restart", "shuffle", "random-mistake")
TWIN = {"learning_rate": "constant", "eta0": 1, "penalty": None, "shuffle": False, "tol": None}


def noisy(n=300, d=3, flipped=0.15):
    rng = np.random.default_rng(n + d)
    X = rng.normal(size=(n, d))
    return X, np.where((X.sum(axis=1) > 0.3) != (rng.random(n) < flipped), 1, -1)


def weights(model):
    return np.append(model.coef_, model.intercept_)


def test_the_worked_answers_on_li_hangs_points():
    mean = Perceptron(average=True, max_epochs=2).fit(*LI_HANG)
    assert weights(mean).tolist() == [13 / 6, 13 / 6, 1 / 6]
    assert 57 * weights(PassiveAggressive(max_epochs=1).fit(*LI_HANG)) == pytest.approx(
        [-17, -17, -23]
    )
    vote = VotedPerceptron(max_epochs=2).fit(*LI_HANG)
    assert vote.voters_.tolist() == [[3, 3, 1], [2, 2, 0], [1, 1, -1]]
    assert vote.votes_.tolist() == [2, 3, 1]
    assert vote.decision_function([[1, 1], [0.2, 0], [-0.1, 0], [-1, -1]]).tolist() == [
        6,
        4,
        -2,
        -6,
    ]


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize(
    ("kind", "ours", "theirs"),
    [
        (Perceptron, {"average": True}, {"loss": "perceptron", "average": True}),
        (Perceptron, {"margin": 1, "rate": 0.1}, {"loss": "hinge", "eta0": 0.1}),
        (Perceptron, {"margin": 1, "average": True}, {"loss": "hinge", "average": True}),
        (Adaline, {"rate": 0.01}, {"loss": "squared_error", "eta0": 0.01}),
    ],
)
def test_scikit_learns_twin_reaches_the_same_weights(kind, ours, theirs, bias):
    X, y = noisy()
    twin = SGDClassifier(**TWIN | theirs, max_iter=15, fit_intercept=bias).fit(X, y)
    model = kind(**ours, max_epochs=15, fit_intercept=bias).fit(X, y)
    assert weights(model) == pytest.approx(weights(twin), abs=1e-10)
    assert model.predict(X).tolist() == twin.predict(X).tolist()


@pytest.mark.parametrize("C", [np.inf, 0.05])
def test_passive_aggressive_is_scikit_learns_with_a_column_of_ones_for_the_bias(C):
    X, y = noisy()
    options = TWIN | {"learning_rate": "pa1", "eta0": min(C, 1e100), "fit_intercept": False}
    twin = SGDClassifier(**options, max_iter=9).fit(np.column_stack([X, np.ones(len(X))]), y)
    assert weights(PassiveAggressive(C, max_epochs=9).fit(X, y)) == pytest.approx(twin.coef_[0])


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("flipped", [0, 0.2])
def test_the_quick_projection_makes_the_plain_rules_steps(order, flipped, monkeypatch):
    monkeypatch.setattr(checkpoints, "BUDGET", 400)  # so that looking back has to replay
    X, y = noisy(50, 3, flipped)
    X[7] = 0
    quick = PassiveAggressive(2, order=order, max_epochs=12, fit_intercept=False).fit(X, y).run_
    own = {"order": order, "max_epochs": 12, "options": {"C": 2, "bias": False}}
    plain = RuleRun(passive_aggressive, X, y, np.zeros((1, 4)), **own)
    plain.advance()
    assert quick.updates_by_pass() == plain.updates_by_pass()
    for step in range(0, plain.length, 37):
        assert quick.theta_at(step) == pytest.approx(plain.theta_at(step))


@pytest.mark.parametrize("scale", [1, 1e-60])
def test_passive_aggressive_converges_with_every_row_at_its_margin(scale):
    X, y = scale * np.array([[1, 2.0], [2, 1], [-1, 0.5]]), np.array([1, 1, -1])
    model = PassiveAggressive(fit_intercept=False).fit(X, y)
    assert model.converged_
    assert (y * model.decision_function(X)).min() == pytest.approx(1)


def test_a_score_that_equals_the_margin_on_paper_updates():
    model = Perceptron(margin=0.3, rate=0.1, fit_intercept=False).fit([[1], [-1]], [1, 0])
    assert (model.n_updates_, model.coef_.item()) == (4, 0.4)


@pytest.mark.parametrize("order", ORDERS)
def test_the_average_and_the_vote_at_any_step_are_those_of_the_weights_so_far(order):
    X, y = noisy(60, 2, 0.4)
    options = {"order": order, "max_epochs": 25, "form": "plus-minus"}
    start = {"coef_init": [1, -2], "intercept_init": 0.5}
    mean = Perceptron(average=True, **options).fit(X, y, **start)
    vote = VotedPerceptron(**options).fit(X, y, **start)
    held = np.array([mean.run_.theta_at(step)[0] for step in range(1, 1501)])
    for step in (1500, 1, 1400, 2, 733):
        assert mean.model_at(step).theta[0] == pytest.approx(held[:step].mean(axis=0))
        signs = np.where(X @ held[:step, :2].T + held[:step, 2] >= 0, 1, -1)
        assert vote.model_at(step).scores(X)[:, 0].tolist() == signs.sum(axis=1).tolist()


@pytest.mark.parametrize("tie", ["mistake", "positive", "negative"])
def test_the_plain_files_agree_in_exact_fractions(tie):
    X, y = noisy(20, 2)
    X = X.round(1)
    exact = np.array([[Fraction(str(value)) for value in row] for row in X])
    task = exact, y.tolist(), np.zeros(2, dtype=int), 0, 1, tie, 8
    mean = Perceptron(tie=tie, average=True, max_epochs=8).fit(X, y)
    assert weights(mean) == pytest.approx(np.append(*averaged.train(*task)).astype(float))
    voters, vote = voted.train(*task), VotedPerceptron(tie=tie, max_epochs=8).fit(X, y)
    assert vote.decision_function(X).tolist() == [voted.score(voters, x, tie) for x in exact]


@pytest.mark.parametrize(
    "make",
    [
        lambda **o: Perceptron(average=True, **o),
        lambda **o: Perceptron(margin=2, **o),
        VotedPerceptron,
        PassiveAggressive,
        lambda **o: Adaline(targets="01", **o),
    ],
)
def test_partial_fits_add_up_to_a_fit_even_through_a_pickle(make):
    (X, y), model = noisy(80), make()
    for rows in (slice(30), slice(30, 80)) * 3:
        model = pickle.loads(pickle.dumps(model.partial_fit(X[rows], y[rows])))
    whole = make(max_epochs=3).fit(X, y)
    assert model.decision_function(X) == pytest.approx(whole.decision_function(X))


@pytest.mark.parametrize(("targets", "low", "threshold"), [("pm", -1, 0), ("01", 0, 0.5)])
def test_adaline_fits_its_targets_and_ends_at_least_squares(targets, low, threshold):
    X, y = noisy()
    T = np.where(y > 0, 1.0, low)
    best = LinearRegression().fit(X, T)
    assert np.append(*adaline.least_squares(X, T)) == pytest.approx(weights(best))
    model = Adaline(0.5, targets, batch=True).fit(X, y)
    assert model.converged_
    assert weights(model) == pytest.approx(weights(best))
    right = (best.predict(X) >= threshold) == (y > 0)
    assert (
        model.score(X, y) == right.mean() == ((model.decision_function(X) >= 0) == (y > 0)).mean()
    )
    assert model.run_.history(8).wrong[-1] == (~right).sum()
    assert f"where z ≥ {threshold}," in str(model)
    twin = SGDRegressor(**TWIN | {"eta0": 0.02}, max_iter=4).fit(X, T)
    assert weights(Adaline(0.02, targets, max_epochs=4).fit(X, y)) == pytest.approx(weights(twin))
    for batch in (True, False):
        plain = np.append(*adaline.train(X, T, np.zeros(3), 0, 0.02, 4, batch))
        ours = Adaline(0.02, targets, batch=batch, max_epochs=4).fit(X, y)
        assert weights(ours) == pytest.approx(plain)


@pytest.mark.parametrize("size", [0.01, 1, 16, 1e4, 1e9])
def test_adalines_own_rate_never_diverges_and_is_the_usual_one_where_that_is_safe(size):
    X, y = noisy()
    model = Adaline(max_epochs=5).fit(size * X, y)
    assert model.losses_[-1] < 0.5  # which is the loss at the start
    usual = Adaline(0.01, max_epochs=5).fit(size * X, y)
    assert (usual.outcome_ == "diverged") == (size > 1)
    assert np.array_equal(model.coef_, usual.coef_) == (size <= 1)
    assert "&rate=" in link(size * X[:9], y[:9], model)  # Not its own data, so there is no run.


def test_a_vote_past_its_limit_is_refused_with_the_passes_that_would_do(monkeypatch):
    monkeypatch.setattr(voted_estimator, "MOST_UPDATES", 500)
    X, y = noisy()
    fitting = int((np.cumsum(Perceptron(max_epochs=20).fit(X, y).errors_) <= 500).sum())
    model = VotedPerceptron(max_epochs=10**9)
    with pytest.raises(
        ValueError, match=f"limit is 500 updates. Set max_epochs to at most {fitting},"
    ):
        model.fit(X, y)
    votes = model.set_params(max_epochs=fitting).fit(X, y).votes_.tolist()
    with pytest.raises(ValueError, match="average=True"):
        model.partial_fit(X, y)
    assert model.votes_.tolist() == votes


@pytest.mark.parametrize(
    ("kind", "options", "why"),
    [
        (Perceptron, {"margin": -1}, "margin must be"),
        (Perceptron, {"margin": "1"}, "margin must be"),
        (Perceptron, {"average": True, "pocket": True}, "only one"),
        (PassiveAggressive, {"C": 0}, "C must be"),
        (PassiveAggressive, {"C": np.nan}, "C must be"),
        (Adaline, {"targets": (0, 1)}, "targets must be"),
    ],
)
def test_a_bad_option_is_named(kind, options, why):
    with pytest.raises(ValueError, match=why):
        kind(**options)


@pytest.mark.parametrize("order", ["cyclic", "shuffle"])
@pytest.mark.parametrize(("n", "d", "k", "bias"), [(33, 1, 1, True), (1100, 40, 3, False)])
def test_descent_by_blocks_makes_the_steps_of_descent_by_rows(n, d, k, bias, order, monkeypatch):
    monkeypatch.setattr(checkpoints, "BUDGET", 2**17)  # so that looking back has to replay
    X, _ = noisy(n, d)
    T = np.random.default_rng(0).normal(size=(n, k)) * (np.arange(n) > 4)[:, None]
    options = {"order": order, "fit_intercept": bias, "batch": False, "max_epochs": 3}
    options |= {"rate": 1.9 / (1 + (X**2).sum(axis=1).max()), "activation": "identity"}
    quick = DescentRun(X, T, np.zeros((k, d + 1)), **options)
    monkeypatch.setattr(LinearDescent, "is_stable", False)
    plain = DescentRun(X, T, np.zeros((k, d + 1)), **options)
    for run in (quick, plain):
        run.advance(1)
    assert quick.length > plain.length or n < 100
    for run in (quick, plain):
        run.advance()
    assert quick.updates_by_pass() == plain.updates_by_pass()
    for step in range(0, 3 * n + 1, 33):
        assert quick.theta_at(step) == pytest.approx(plain.theta_at(step), abs=1e-12)
