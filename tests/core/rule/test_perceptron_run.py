import tracemalloc
from collections import Counter
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from sklearn.datasets import load_iris

from perceptron.core import rule
from perceptron.core.hyperplane import TIES, is_wrong, scores
from perceptron.core.rule import PerceptronRun
from perceptron.core.training import checkpoints
from perceptron.core.training.orders import ORDERS

CORNERS = [[0, 0], [0, 1], [1, 0], [1, 1]]
XOR = [-1, 1, 1, -1]


def begin(X, y, theta=None, **options):
    X = np.array(X, dtype=float)
    theta = np.zeros(X.shape[1] + 1) if theta is None else np.array(theta, dtype=float)
    return PerceptronRun(X, np.array(y, dtype=float), theta[None], **options)


def finish(*problem, **options):
    run = begin(*problem, **options)
    run.advance()
    return run


def update_steps(run):
    steps = [0]
    while step := run.next_update(steps[-1]):
        steps.append(step)
    return steps[1:]


def weights(run):
    return [tuple(run.theta_at(step)[0].tolist()) for step in update_steps(run)]


def on_paper(X, y, theta, rate, tie, restart, bias, passes):
    """The textbook loop in exact fractions: the step and the weights of each update."""
    rows, updates, row = [[*x, int(bias)] for x in X], [], 0
    for step in range(1, passes * len(y) + 1):
        z = sum(w * x for w, x in zip(theta, rows[row], strict=True))
        tie_is_right = tie == ("positive" if y[row] > 0 else "negative")
        wrong = y[row] * z < 0 or (z == 0 and not tie_is_right)
        if wrong:
            theta = [w + rate * y[row] * x for w, x in zip(theta, rows[row], strict=True)]
            updates.append((step, tuple(map(float, theta))))
        row = 0 if wrong and restart else (row + 1) % len(y)
    return updates


def cloud(n, d, noise, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, d))
    y = np.sign(X.sum(axis=1) + 0.3)
    return X + 0.05 * y[:, None], np.where(rng.random(n) < noise, -y, y)


def test_li_hang():
    run = finish([[3, 3], [4, 3], [1, 1]], [1, 1, -1], order="restart")
    assert weights(run) == [
        (3, 3, 1), (2, 2, 0), (1, 1, -1), (0, 0, -2), (3, 3, -1), (2, 2, -2), (1, 1, -3),
    ]  # fmt: skip
    assert run.outcome == "converged"


def test_mit_without_a_bias():
    run = finish([[-1, -1], [1, 0], [-1, 1.5]], [1, -1, 1], fit_intercept=False)
    assert weights(run) == [(-1, -1, 0), (-2, 0.5, 0)]


def test_or_at_half_rate():
    run = finish(CORNERS, [-1, 1, 1, 1], rate=0.5, tie="positive")
    assert weights(run) == [
        (0, 0, -0.5), (0, 0.5, 0), (0, 0.5, -0.5), (0.5, 0.5, 0), (0.5, 0.5, -0.5),
    ]  # fmt: skip


def test_a_vertical_line():
    assert weights(finish([[1, 0], [-1, 0]], [1, -1])) == [(1, 0, 1), (2, 0, 0)]


def test_nand_goes_on_until_a_pass_needs_no_update():
    run = finish(CORNERS, [1, 1, 1, -1])
    assert (len(weights(run)), weights(run)[-1], run.outcome) == (18, (-3, -2, 4), "converged")
    *earlier, last = run.history(100).updates
    assert all(earlier)
    assert last == 0


def test_the_three_forms():
    yx, zero_one, plus_minus = (finish(CORNERS, [1, 1, 1, -1], form=form) for form in rule.FORMS)
    assert weights(zero_one) == weights(yx)
    assert weights(plus_minus) == [tuple(2 * w for w in theta) for theta in weights(yx)]
    for run, outputs in ((yx, {-1, 1}), (zero_one, {0, 1}), (plus_minus, {-1, 1})):
        assert {run.event_at(step).output[0] for step in range(1, run.length)} == outputs


def test_an_update_raises_the_points_margin_but_may_leave_it_wrong():
    event = finish([[1, 2]], [1], [-9, -9, 0], rate=0.5).event_at(1)
    assert (event.row, event.score[0], event.output[0], event.updated) == (0, -27, -1, True)
    assert event.before.tolist() == [[-9, -9, 0]]
    assert event.after[0] @ [1, 2, 1] == -27 + 0.5 * (5 + 1)


@pytest.mark.parametrize("tie", TIES)
@pytest.mark.parametrize("order", ["cyclic", "restart"])
@pytest.mark.parametrize("bias", [True, False])
def test_random_homework_matches_exact_fractions(tie, order, bias):
    rng = np.random.default_rng(1)
    for denominator in (1, 1, 3, 7, 10, 10, 100):
        n, d = rng.integers(2, 9), rng.integers(1, 4)
        X = [[Fraction(int(x), denominator) for x in row] for row in rng.integers(-4, 5, (n, d))]
        y = rng.choice([-1, 1], n).tolist()
        theta = [Fraction(int(w), 10) for w in rng.integers(-3, 4, d + 1) * ([1] * d + [bias])]
        rate = Fraction(int(rng.integers(1, 8)), int(rng.choice([1, 3, 10])))
        options = {"tie": tie, "order": order, "fit_intercept": bias, "max_epochs": 80}
        run = finish(X, y, theta, rate=float(rate), **options)
        expected = on_paper(X, y, theta, rate, tie, order == "restart", bias, passes=80)
        assert list(zip(update_steps(run), weights(run), strict=True)) == expected


@pytest.mark.parametrize("tie", TIES)
@pytest.mark.parametrize(
    ("size", "grain"),
    [(10**7, "1"), (10**10, "1"), (10**13, "1"), (10**7, "0.01"), (10**10, "0.1")],
)
def test_large_numbers_match_exact_fractions(tie, size, grain):
    rng = np.random.default_rng(3)
    for _ in range(12):
        coarse, fine = rng.integers(-3, 4, (6, 2)), rng.integers(-1, 2, (6, 2)) * rng.integers(2)
        X = (coarse.astype(object) * size + fine.astype(object) * Fraction(grain)).tolist()
        y = rng.choice([-1, 1], 6).tolist()
        run = finish(X, y, tie=tie, max_epochs=30)
        expected = on_paper(X, y, [0, 0, 0], 1, tie, False, True, passes=30)
        assert list(zip(update_steps(run), weights(run), strict=True)) == expected


@pytest.mark.parametrize("scale", [1e-170, 1e-300])
@pytest.mark.parametrize("tie", TIES)
def test_scores_that_underflow_still_train_rightly(scale, tie):
    X, y = np.array([[1, 2], [2, -1], [-1, -3], [-2, 2]]), [1, 1, -1, -1]
    plain, tiny = (finish(X * s, y, tie=tie, fit_intercept=False) for s in (1, scale))
    assert (tiny.outcome, update_steps(tiny)) == ("converged", update_steps(plain))


def test_a_tie_with_the_right_output_is_updated_on_but_not_counted_wrong():
    run = finish(CORNERS, [-1, -1, -1, 1], [1, 1, -2])
    assert (run.history(1).start_wrong, run.pocket_at(0)[1], run.next_update(0)) == (0, 0, 4)


@pytest.mark.parametrize("columns", [[0, 1], [2, 3], [0, 1, 2, 3]])
@pytest.mark.parametrize("order", ["cyclic", "restart"])
def test_iris_matches_exact_fractions(columns, order):
    X, y = load_iris().data[50:, columns], [-1] * 50 + [1] * 50
    exact = [[Fraction(str(x)) for x in row] for row in X.tolist()]
    zero = [0] * (len(columns) + 1)
    expected = on_paper(exact, y, zero, Fraction(1, 10), "mistake", order == "restart", True, 150)
    run = finish(X, y, rate=0.1, order=order, max_epochs=150)
    assert list(zip(update_steps(run), weights(run), strict=True)) == expected


@pytest.mark.parametrize("scale", [1e-60, 1e-9, np.pi, np.e * 1e9, 1e60])
@pytest.mark.parametrize("rate", [1, 0.1, np.sqrt(2)])
def test_neither_rate_nor_scale_changes_the_updates_from_zero(scale, rate):
    rng = np.random.default_rng(2)
    X, y = rng.integers(-5, 6, (30, 3)), rng.choice([-1, 1], 30)
    plain = finish(X, y, fit_intercept=False, max_epochs=40)
    scaled = finish(X * scale, y, rate=rate, fit_intercept=False, max_epochs=40)
    assert update_steps(scaled) == update_steps(plain)
    np.testing.assert_allclose(weights(scaled), np.array(weights(plain)) * scale * rate, rtol=1e-9)


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize(
    ("n", "d", "noise"), [(7, 3, 0.3), (300, 3, 0), (300, 3, 0.02), (1100, 9, 0.5)]
)
def test_every_step_obeys_the_rule(order, n, d, noise):
    X, y = cloud(n, d, noise)
    run = finish(X, y, order=order, max_epochs=2100 // n + 1)
    theta, updates = np.zeros(d + 1), 0
    for step in range(1, run.length + 1):
        event = run.event_at(step)
        x, label = np.append(X[event.row], 1), y[event.row]
        assert event.updated == (label * (theta @ x) <= 0)
        theta, updates = theta + event.updated * label * x, updates + event.updated
        assert (event.after == theta).all()
        assert (run.updates_at(step), event.epoch) == (updates, (step - 1) // n + 1)


@pytest.mark.parametrize("order", ORDERS)
def test_converging_ends_with_a_clean_look_at_every_point(order):
    X, y = cloud(60, 2, noise=0)
    run = finish(X, y, order=order)
    last_pass = [run.event_at(step) for step in range(run.length - 59, run.length + 1)]
    assert run.outcome == "converged"
    assert sorted(event.row for event in last_pass if not event.updated) == list(range(60))
    history = run.history(1000)
    assert (history.steps[-1], history.updates[-1], history.wrong[-1]) == (run.length, 0, 0)


def test_shuffle_deals_a_new_order_each_pass_from_the_seed():
    def rows(seed):
        run = finish(CORNERS, XOR, order="shuffle", seed=seed, max_epochs=600)
        return [run.event_at(step).row for step in range(1, run.length + 1)]

    passes = {tuple(visits) for visits in np.reshape(rows(0), (-1, 4))}
    assert len(passes) == 24
    assert all(sorted(visits) == [0, 1, 2, 3] for visits in passes)
    assert rows(0)[:8] == [0, 1, 3, 2, 1, 3, 0, 2]
    assert rows(1)[:40] != rows(0)[:40]


def test_random_mistake_picks_fairly_among_the_mistakes():
    X, y = [[1]] * 27 + [[-1]] * 3, [1] * 30
    runs = (finish(X, y, [1, 0], order="random-mistake", seed=s, max_epochs=1) for s in range(240))
    picks = Counter(run.event_at(1).row for run in runs)
    assert set(picks) == {27, 28, 29}
    assert min(picks.values()) > 55


def test_random_mistake_never_changes_for_a_seed():
    run = finish(CORNERS, XOR, order="random-mistake", max_epochs=2)
    assert [run.event_at(step).row for step in range(1, 9)] == [3, 2, 0, 1, 2, 0, 1, 3]


@pytest.mark.parametrize("order", ORDERS)
def test_slicing_changes_nothing(order):
    X, y = cloud(500, 2, noise=0.1)
    whole, sliced = finish(X, y, order=order, max_epochs=6), begin(X, y, order=order, max_epochs=6)
    while sliced.outcome is None:
        sliced.advance(seconds=0)
        sliced.event_at(sliced.length // 2 + 1)
        sliced.history(4)
    assert (sliced.length, weights(sliced)) == (whole.length, weights(whole))
    assert sliced.history(4).wrong.tolist() == whole.history(4).wrong.tolist()


@pytest.mark.parametrize("order", ORDERS)
def test_a_slice_ends_in_mid_pass_on_big_data(order):
    run = begin(*cloud(100_000, 2, noise=0.2), order=order)
    run.advance(seconds=0)
    assert 0 < run.length < 10_000
    assert (run.outcome, len(run.history(10).steps)) == (None, 0)
    run.advance(until=20_000)
    assert 20_000 <= run.length < 30_000


def test_finding_the_way_along_the_timeline():
    run = finish([[3, 3], [4, 3], [1, 1]], [1, 1, -1])
    assert update_steps(run) == [1, 3, 6, 9, 10, 12, 15]
    assert [run.previous_update(step) for step in (0, 1, 2, 3, 4)] == [None, None, 1, 1, 3]
    assert [run.epoch_at(step) for step in (0, 1, 3, 4)] == [0, 1, 1, 2]
    for look, step in ((run.theta_at, 19), (run.theta_at, -1), (run.event_at, 0)):
        with pytest.raises(IndexError, match="outside"):
            look(step)


def test_updates_in_a_pass_and_points_wrong_are_different_counts():
    iris = load_iris()
    history = finish(iris.data[:100], 2 * iris.target[:100] - 1).history(10)
    assert (history.start_wrong, history.updates[0], history.wrong[0]) == (50, 2, 50)


def test_the_limit_is_not_convergence_and_history_is_thinned():
    run = finish(CORNERS, XOR)
    history = run.history(50)
    assert (run.outcome, run.length) == ("limit", 4000)
    assert 25 <= len(history.epochs) <= 50
    assert (history.epochs[0], history.epochs[-1]) == (1, 1000)
    assert (history.steps == 4 * history.epochs).all()
    assert set(history.updates) == {4}


def test_looking_back_is_the_same_when_few_weights_are_kept(monkeypatch):
    X, y = cloud(200, 2, noise=0.3)
    expected = weights(finish(X, y, max_epochs=20))
    monkeypatch.setattr(checkpoints, "BUDGET", 200)
    run = finish(X, y, max_epochs=20)
    assert weights(run) == expected
    place = {theta: index for index, theta in enumerate([(0, 0, 0), *expected])}
    for step in (0, 1, 30, 777, run.length):
        places = [place[tuple(theta[0])] for theta in run.path(step, 20)]
        assert (places[0], places[-1]) == (0, run.updates_at(step))
        assert min(places[-1] + 1, 5) <= len(places) <= 20
        assert all(a < b for a, b in pairwise(places))


def test_a_long_wide_run_stays_small(monkeypatch):
    monkeypatch.setattr(checkpoints, "BUDGET", 2**14)
    run = begin(*cloud(1000, 100, noise=0.5))
    tracemalloc.start()
    run.advance(until=50_000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak / run.updates_at(run.length) < 60  # bytes, where the weights themselves take 808


@pytest.mark.parametrize("budget", [checkpoints.BUDGET, 60])
def test_the_pocket_holds_the_best_weights_so_far(budget, monkeypatch):
    monkeypatch.setattr(checkpoints, "BUDGET", budget)
    X, y = cloud(80, 2, noise=0.15)
    run = finish(X, y, max_epochs=10)
    assert run.pocket_at(run.length, seconds=0)[1] <= 80
    assert not run.pocket_ready(run.length)
    best, fewest = None, 81
    for step in range(run.length + 1):
        (theta,) = run.theta_at(step)
        wrong = is_wrong(scores(X, theta[:-1], theta[-1]), y, "mistake").sum()
        if wrong < fewest:
            best, fewest = theta.tolist(), wrong
        pocket, count = run.pocket_at(step)
        assert (pocket.tolist(), count, run.pocket_ready(step)) == ([best], fewest, True)


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize(("scale", "rate"), [(1e200, 1), (1, 1e308), (1e153, 300)])
def test_overflow_stops_at_the_last_finite_step(order, scale, rate):
    X, y = cloud(20, 2, noise=0.5)
    run = finish(X * scale, y, rate=rate, order=order)
    assert run.outcome == "diverged"
    assert np.isfinite(run.path(run.length, 100)).all()
    assert run.history(10).start_wrong == (y < 0).sum()


def test_a_single_class_can_be_learned():
    assert finish(CORNERS, [-1] * 4).outcome == "converged"


def test_a_small_weight_is_kept_in_a_column_that_also_holds_large_numbers():
    run = finish([[1e-20], [1e20]], [1, 1], fit_intercept=False)
    assert (weights(run), run.outcome) == ([(1e-20, 0)], "converged")


@pytest.mark.parametrize("order", ORDERS)
def test_a_run_on_a_large_table_holds_one_copy_of_it(order):
    X, y = cloud(30_000, 100, noise=0.1)
    X = X.round(3)
    tracemalloc.start()
    run = PerceptronRun(X, y, np.zeros((1, 101)), order=order)
    run.advance(until=2000)
    run.event_at(2000), run.history(10), run.pocket_at(3)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.3 * X.nbytes
