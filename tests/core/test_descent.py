import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression

from perceptron.core.activations import ACTIVATIONS, named
from perceptron.core.descent import DescentRun, losses
from perceptron.core.hyperplane import layer_scores
from perceptron.core.rule import gradient as rule
from perceptron.core.training import checkpoints, survey

TABLE = np.array([[3, 5], [1, 4], [2, 6], [7, 3], [9, 1]], dtype=float)
TARGETS = np.array([[14], [9], [13], [20], [22]], dtype=float)
SMOOTH = [("identity", "squared"), ("tanh", "squared"), ("sigmoid", "squared"), ("sigmoid", "log")]


def standardised(X):
    return (X - X.mean(axis=0)) / X.std(axis=0)


def begin(X, T, theta=None, activation="identity", **options):
    theta = np.zeros((T.shape[1], X.shape[1] + 1)) if theta is None else np.array(theta, float)
    return DescentRun(X, T, theta, activation=activation, **options)


def finish(*problem, **options):
    run = begin(*problem, **options)
    run.advance()
    return run


def slope_of(activation, loss):
    f, cost = named(activation, loss)
    return lambda z, t: cost.slope(z, t, f)


def mean_loss(X, T, theta, activation, loss):
    """The textbook's formulas, summed over the neurons and averaged over the rows."""
    o = ACTIVATIONS[activation].value(X @ theta[:, :-1].T + theta[:, -1])
    each = (o - T) ** 2 / 2 if loss == "squared" else -T * np.log(o) - (1 - T) * np.log(1 - o)
    return each.sum() / len(X)


def gradient(X, T, theta, activation, loss):
    """The mean of the plain rule's gradients, shaped like theta."""
    w, b, slope = theta[:, :-1], theta[:, -1], slope_of(activation, loss)
    each = [np.column_stack(rule.gradient(w, b, x, t, slope)) for x, t in zip(X, T, strict=True)]
    return np.mean(each, axis=0)


def random_problem(n=12, d=3, k=2):
    rng = np.random.default_rng(0)
    return rng.normal(size=(n, d)), rng.integers(0, 2, (n, k)) * 1.0, rng.normal(size=(k, d + 1))


@pytest.mark.parametrize("name", ACTIVATIONS)
def test_slopes_match_finite_differences_and_extremes_are_safe(name):
    f, z = ACTIVATIONS[name], np.linspace(-4, 4, 20)
    assert f.slope(z) == pytest.approx((f.value(z + 1e-6) - f.value(z - 1e-6)) / 2e-6, abs=1e-8)
    far = np.array([-1e300, 1e300])
    assert np.isfinite(f.slope(far)).all()
    assert f.value(far) == pytest.approx([f.low, f.high] if f.bounded else far)


@pytest.mark.parametrize(("activation", "loss"), SMOOTH)
def test_gradients_match_finite_differences(activation, loss):
    X, T, theta = random_problem()
    nudges = 1e-6 * np.eye(theta.size).reshape(-1, *theta.shape)
    rises = [
        mean_loss(X, T, theta + h, activation, loss) - mean_loss(X, T, theta - h, activation, loss)
        for h in nudges
    ]
    expected = np.reshape(rises, theta.shape) / 2e-6
    assert gradient(X, T, theta, activation, loss) == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize(("activation", "loss"), SMOOTH)
def test_many_losses_at_once(activation, loss):
    X, T, _ = random_problem(n=700, k=1)
    thetas = np.random.default_rng(1).normal(size=(200, 4))
    expected = [mean_loss(X, T, theta[None], activation, loss) for theta in thetas]
    assert losses(X, T, thetas, activation, loss) == pytest.approx(expected)


def test_the_log_loss_stays_finite_and_needs_the_sigmoid():
    X, T, theta = np.array([[1.0]]), np.array([[0.0]]), np.array([[5000.0, 0]])
    assert losses(X, T, theta, "sigmoid", "log").tolist() == [5000]
    with pytest.raises(ValueError, match="needs the activation sigmoid"):
        losses(X, T, theta, "tanh", "log")


@pytest.mark.parametrize(("activation", "loss"), SMOOTH)
@pytest.mark.parametrize("batch", [True, False])
def test_every_step_goes_down_its_gradient(activation, loss, batch):
    X, T, theta = random_problem()
    options = {"loss": loss, "batch": batch, "order": "shuffle", "max_epochs": 4}
    run = finish(X, T, theta, activation, rate=0.2, **options)
    assert (run.outcome, run.length) == ("limit", 4 if batch else 48)
    for step in range(1, run.length + 1):
        event = run.event_at(step)
        rows = slice(None) if batch else [event.row]
        slope = gradient(X[rows], T[rows], event.before, activation, loss)
        assert event.gradient == pytest.approx(slope)
        assert event.after == pytest.approx(event.before - 0.2 * slope)
        assert (event.score is None, event.updated, run.updates_at(step)) == (batch, True, step)
        assert (run.next_update(step - 1), run.previous_update(step + 1)) == (step, step)
    history = run.history(10)
    expected = [mean_loss(X, T, run.theta_at(s), activation, loss) for s in (0, *history.steps)]
    assert [history.start_loss, *history.loss] == pytest.approx(expected)


def in_original_units(theta):
    w = theta[0, :2] / TABLE.std(axis=0)
    return [*w, theta[0, 2] - w @ TABLE.mean(axis=0)]


def test_the_standardised_table_takes_some_550_passes():
    run = finish(standardised(TABLE), TARGETS, rate=0.1)
    assert in_original_units(run.theta_at(500)) != pytest.approx([2, 1, 3], abs=0.005)
    assert in_original_units(run.theta_at(550)) == pytest.approx([2, 1, 3], abs=0.005)


@pytest.mark.parametrize("batch", [True, False])
@pytest.mark.parametrize("scale", [1e-30, 1, 1e30])
def test_the_table_converges_at_any_scale(batch, scale):
    run = finish(standardised(TABLE), TARGETS * scale, rate=0.3, batch=batch)
    assert run.outcome == "converged"
    assert in_original_units(run.theta_at(run.length) / scale) == pytest.approx([2, 1, 3], abs=1e-6)


@pytest.mark.parametrize("batch", [True, False])
@pytest.mark.parametrize("rate", [0.1, 1e308])
def test_the_unscaled_table_diverges_and_stays_finite(batch, rate):
    run = finish(TABLE, TARGETS, rate=rate, batch=batch)
    assert run.outcome == "diverged"
    assert abs(run.path(run.length, 1000)).max() < 1e15
    assert np.isfinite(run.history(1000).loss).all()


def test_noisy_targets_converge_to_least_squares():
    X, T, _ = random_problem(n=50)
    run = finish(X, T, rate=0.5)
    expected = np.linalg.lstsq(np.c_[X, np.ones(50)], T, rcond=None)[0].T
    assert run.outcome == "converged"
    assert run.theta_at(run.length) == pytest.approx(expected, abs=1e-7)


@pytest.mark.parametrize("bias", [True, False])
def test_the_log_loss_converges_to_logistic_regression(bias):
    X, T, _ = random_problem(n=50, k=1)
    run = finish(X, T, [[1, 1, 1, 1]], "sigmoid", loss="log", rate=2, fit_intercept=bias)
    model = LogisticRegression(C=np.inf, tol=1e-10, fit_intercept=bias).fit(X, T[:, 0])
    assert run.outcome == "converged"
    assert run.theta_at(run.length) == pytest.approx(np.c_[model.coef_, model.intercept_], abs=1e-5)


def test_passes_that_return_to_the_same_weights_have_settled():
    X, T = np.array([[1.0], [2], [3], [4]]), np.array([[2], [4.1], [5.9], [8.2]])
    run = finish(X, T, rate=0.05, batch=False, max_epochs=5000)
    assert (run.outcome, run.length) == ("settled", 20_000)
    last, least_squares = run.theta_at(20_000), np.polyfit(X[:, 0], T[:, 0], 1)
    assert run.theta_at(4 * run.settled_at) == pytest.approx(last, abs=1e-8)
    assert run.theta_at(2 * run.settled_at // 4 * 4) != pytest.approx(last, abs=1e-8)
    assert last[0] != pytest.approx(least_squares, abs=1e-3)
    assert run.theta_at(19_999) != pytest.approx(last, abs=1e-3)
    for options in ({"max_epochs": 50}, {"order": "shuffle"}, {"rate": 1e-12}):
        assert finish(X, T, **{"rate": 0.05, "batch": False} | options).outcome == "limit"


@pytest.mark.parametrize(
    ("activation", "loss", "outcome"),
    [
        ("sigmoid", "squared", "stalled"),
        ("tanh", "squared", "stalled"),
        ("sigmoid", "log", "converged"),
        ("identity", "squared", "converged"),
    ],
)
def test_pulls_that_cancel_are_a_minimum_only_of_a_convex_loss(activation, loss, outcome):
    f, X = ACTIVATIONS[activation], np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]])
    run = finish(X, np.array([[f.low], [f.high], [f.high], [f.low]]), None, activation, loss=loss)
    assert (run.outcome, run.length) == (outcome, 1)


@pytest.mark.parametrize("bias", [True, False])
def test_a_gradient_that_underflows_is_not_an_ending(bias):
    X = np.array([[-1e-170], [1e-170]])
    assert finish(X, 2 * X, fit_intercept=bias, max_epochs=5).outcome == "limit"


@pytest.mark.parametrize("order", ["restart", "random-mistake"])
def test_the_perceptrons_own_orders_are_taken_as_cyclic(order):
    runs = [
        finish(*random_problem(), batch=False, order=o, max_epochs=3) for o in (order, "cyclic")
    ]
    assert (runs[0].path(36, 99) == runs[1].path(36, 99)).all()


def test_standing_still_is_not_convergence():
    crawling = finish(standardised(TABLE), TARGETS, rate=1e-18, max_epochs=5)
    tiny_inputs = finish(standardised(TABLE) * 1e-12, TARGETS, rate=1, max_epochs=5)
    X, T = np.array([[-1.0], [1.0]]), np.array([[0.0], [1.0]])
    saturated = finish(X, T, [[-60, 0]], "sigmoid", max_epochs=5)
    assert crawling.outcome == tiny_inputs.outcome == saturated.outcome == "limit"
    assert finish(X, T, [[-1000, 0]], "sigmoid").outcome == "flat"


@pytest.mark.parametrize("activation", ["step", "sign"])
@pytest.mark.parametrize("batch", [True, False])
def test_a_step_function_shows_one_pass_in_which_nothing_moves(activation, batch):
    X, T, theta = random_problem(k=1)
    run = finish(X, T, theta, activation, batch=batch)
    assert (run.outcome, run.length) == ("flat", 1 if batch else 12)
    assert (run.theta_at(run.length) == theta).all()
    assert not run.event_at(1).gradient.any()
    assert (run.updates_at(run.length), run.next_update(0)) == (0, None)


def test_one_neuron_is_wrong_by_the_sign_of_its_score():
    X, T = np.array([[-2.0], [-1], [1], [2]]), np.array([[0.0], [1], [1], [1]])
    assert finish(X, T, [[1, 0]], "sigmoid", max_epochs=1).history(1).start_wrong == 1


@pytest.mark.parametrize(("activation", "most_wrong"), [("sigmoid", 9), ("identity", 24)])
def test_a_layer_learns_iris(activation, most_wrong):
    iris, f = load_iris(), ACTIVATIONS[activation]
    X, T = standardised(iris.data), np.where(np.eye(3)[iris.target], f.high, f.low)
    run = finish(X, T, None, activation, rate=2 if f.bounded else 0.3)
    wrong = (layer_scores(X, run.theta_at(run.length)).argmax(axis=1) != iris.target).sum()
    assert run.history(5).wrong[-1] == wrong <= most_wrong


@pytest.mark.parametrize("batch", [True, False])
def test_slices_and_replay_change_nothing(batch, monkeypatch):
    monkeypatch.setattr(survey, "BLOCK", 80)
    X, T, theta = random_problem(n=45)
    options = {"batch": batch, "order": "shuffle", "max_epochs": 30 if batch else 4}
    whole = finish(X, T, theta, "tanh", **options)
    monkeypatch.setattr(checkpoints, "BUDGET", 64)
    sliced, slices = begin(X, T, theta, "tanh", **options), 0
    while sliced.outcome is None:
        sliced.advance(seconds=0)
        sliced.history(100)
        slices += 1
    assert slices > 4 * options["max_epochs"]
    assert (sliced.history(100).loss == whole.history(100).loss).all()
    for step in range(whole.length, -1, -1):
        assert (sliced.theta_at(step) == whole.theta_at(step)).all()


@pytest.mark.parametrize(("activation", "loss"), SMOOTH)
@pytest.mark.parametrize("batch", [True, False])
@pytest.mark.parametrize("k", [1, 3])
def test_each_pass_ends_where_the_plain_loop_does(activation, loss, batch, k):
    X, T, theta = random_problem(n=40, k=k)
    run = finish(X.round(2), T, theta, activation, loss=loss, batch=batch, rate=0.1, max_epochs=5)
    w, b = theta[:, :-1], theta[:, -1]
    for passes in range(1, 6):
        w, b = rule.train(X.round(2), T, w, b, slope_of(activation, loss), 0.1, 1, batch)
        assert run.theta_at(passes * run.pass_length) == pytest.approx(np.c_[w, b], abs=1e-12)


@pytest.mark.parametrize("batch", [True, False])
def test_without_a_bias_b_and_its_gradient_stay_zero(batch):
    run = finish(*random_problem(), batch=batch, fit_intercept=False, max_epochs=2)
    event = run.event_at(run.length)
    assert (event.after[:, -1].any(), event.gradient[:, -1].any(), event.updated) == (0, 0, 1)
