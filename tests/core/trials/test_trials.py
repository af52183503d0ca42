"""The hidden target, and many runs on it, against plain loops and other libraries."""

import numpy as np
import pytest
from scipy import optimize
from sklearn import linear_model

from perceptron import Perceptron, load, trials
from perceptron.core import randomness
from perceptron.core.data import hidden_target
from perceptron.core.data.catalogue import Recipe
from perceptron.core.rule import PerceptronRun
from perceptron.core.training.orders import ORDERS
from perceptron.core.trials.results import Trials

capping = pytest.mark.filterwarnings("ignore:.*hit the cap")


@pytest.mark.parametrize("d", [2, 3, 100])
def test_the_target_labels_the_points_and_the_gap_is_kept_clear(d):
    for seed in range(5):
        data = load("target", n=300, d=d, seed=seed)
        assert data.X.shape == (300, d)
        assert abs(data.X).max() <= 1
        assert ((data.target.score(data.X) >= 0) == data.y).all()
        apart = load("target", n=300, d=d, seed=seed, gap=0.4)
        assert (apart.y == data.y).all()
        assert abs(apart.target.distance(apart.X)).min() > 0.195


def test_a_run_that_diverged_or_was_capped_is_left_out_of_the_mean():
    outcomes = np.array(["converged", "diverged", "limit", "settled"])
    runs = Trials(np.arange(4), np.array([7, 90, 90, 90]), np.zeros(4), np.full(4, 99), outcomes)
    assert "2 capped, mean updates of the finished 7," in repr(runs)


def test_in_the_plane_the_target_goes_through_two_random_points():
    for seed in range(50):
        two = 2 * randomness.uniform(seed, 4, stream=21).reshape(2, 2) - 1
        assert abs(load("target", n=2, seed=seed).target.distance(two)).max() < 0.002


def test_a_seed_always_gives_the_same_points_and_more_points_only_add_to_them():
    data = load("target", n=4100, noise=0.1)
    assert (data.X[:100] == load("target", noise=0.1).X).all()
    assert len(np.unique(data.X, axis=0)) > 4090
    assert (data.X - load("target", n=4100).X).std() == pytest.approx(0.1, rel=0.03)
    assert trials(n=10, runs=8).updates.tolist() == [2, 6, 1, 4, 9, 7, 5, 9]


def test_learning_from_data_finds_what_the_book_says():
    few, many = trials(n=10), trials(n=100)
    assert few.updates.mean() == pytest.approx(10, abs=1.5)
    assert few.error.mean() == pytest.approx(0.11, abs=0.01)
    assert many.updates.mean() == pytest.approx(100, abs=20)
    assert many.error.mean() == pytest.approx(0.013, abs=0.002)
    assert not many.capped.any()


@capping
@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize(
    ("shape", "training"),
    [
        ({"n": 40}, {}),
        ({"n": 3}, {"max_epochs": 1}),
        ({"n": 12, "d": 5, "noise": 0.3}, {"max_epochs": 7}),
        ({"n": 20, "gap": 0.1}, {"max_epochs": 2}),
        ({"n": 9, "gap": -0.1}, {"max_epochs": 30, "fit_intercept": False}),
    ],
)
def test_runs_in_lockstep_are_those_of_the_engine(order, shape, training):
    found = trials(runs=40, order=order, seed=7, **shape, **training)
    assert found.seeds.tolist() == list(range(7, 47))
    for place, seed in enumerate(found.seeds.tolist()):
        data = load("target", seed=seed, **shape)
        zero = np.zeros((1, data.X.shape[1] + 1))
        run = PerceptronRun(data.X, 2.0 * data.y - 1, zero, order=order, seed=seed, **training)
        run.advance()
        ours = found.updates[place], found.steps[place], found.outcomes[place]
        assert ours == (run.updates_at(run.length), run.length, run.outcome)
        recipe = Recipe(seed=seed, **{"gap": 0, "noise": 0} | shape)
        (X, y), (*w, b) = hidden_target.fresh(recipe), run.theta_at(run.length)[0]
        assert found.error[place] == np.mean((X @ w + b >= 0) != y)


def test_errors_are_those_of_scikit_learn_on_many_more_points():
    found, square = trials(n=30, runs=20, order="cyclic"), np.random.default_rng(0)
    X = square.uniform(-1, 1, (50_000, 2))
    for seed, error in enumerate(found.error):
        data = load("target", n=30, seed=seed)
        if data.y.any() and not data.y.all():
            peer = linear_model.Perceptron(shuffle=False, tol=None).fit(data.X, data.y)
            true = 1 - peer.score(X, data.target.score(X) >= 0)
            assert error == pytest.approx(true, abs=4 * np.sqrt(true / 1000) + 0.001)


def test_large_runs_go_one_at_a_time_and_are_the_estimator_s():
    found, data = trials(n=1500, runs=2, d=3, gap=0.1), load("target", n=1500, d=3, gap=0.1, seed=1)
    model = Perceptron(order="random-mistake", seed=1).fit(data.X, data.y)
    assert found.updates[1] == model.n_updates_


def test_runs_that_hit_the_cap_are_marked_and_warned_of():
    with pytest.warns(RuntimeWarning, match=r"\d+ of 30 runs hit the cap of 200 passes"):
        found = trials(n=12, runs=30, noise=0.3, max_epochs=200)
    for seed, capped in enumerate(found.capped):
        data = load("target", n=12, noise=0.3, seed=seed)
        rows = np.column_stack([data.X, np.ones(12)]) * (1 - 2 * data.y[:, None])
        separable = optimize.linprog(np.zeros(3), rows, -np.ones(12), bounds=(None, None)).success
        assert capped or separable
    assert 0 < found.capped.sum() < 30
    assert f"finished {found.updates[~found.capped].mean():.4g}" in repr(found)


@pytest.mark.parametrize(
    "wrong",
    [
        {"n": 1},
        {"n": 10**9},
        {"runs": 0},
        {"runs": 10**9},
        {"d": 101},
        {"d": 2.5},
        {"order": "random"},
        {"seed": 2**70},
        {"gap": 1e9},
        {"noise": float("nan")},
        {"max_epochs": 0},
    ],
)
def test_a_bad_option_is_refused_by_name(wrong):
    with pytest.raises(ValueError, match=rf"\b{next(iter(wrong))}\b"):
        trials(**wrong)
