"""The quick run of backpropagation, against the plain file and scikit-learn."""

import numpy as np
import pytest
from sklearn.neural_network import MLPClassifier, MLPRegressor

from perceptron.core.network import NetworkModel, flattened, random_layers
from perceptron.core.rule import backprop
from perceptron.core.training import checkpoints
from perceptron.core.training.network_run import NetworkRun


def task(k, numeric=False, n=23):
    chance = np.random.default_rng(k)
    X, y = chance.normal(size=(n, 3)), np.arange(n) % max(k, 2)
    return X, y, X[:, :1] ** 2 if numeric else np.eye(max(k, 2))[y][:, -k:]


@pytest.mark.parametrize("seed", range(32))
def test_each_step_is_that_of_the_plain_file(seed):
    chance = np.random.default_rng(seed)
    curve, k = ["tanh", "sigmoid", "relu", "step"][seed % 4], int(chance.choice([1, 3]))
    numeric, size = k == 1 and seed % 3 == 0, int(chance.choice([1, 5, 100]))
    X, _, T = task(k, numeric)
    layers = random_layers((3, *chance.integers(1, 9, chance.integers(1, 3)), k), seed)
    model = NetworkModel.of(layers, curve, numeric=numeric, loss=chance.choice(["log", "squared"]))
    l1, l2 = chance.choice([0, 0.01], 2)
    run = NetworkRun(X, T, model, rate=0.05, batch_size=size, l1=l1, l2=l2, max_epochs=2)
    run.advance()
    f, seen = model.curve, []
    for step in range(1, run.length + 1):
        seen += (rows := run.batch_at(step)).tolist()
        layers = backprop.learn(
            layers, X[rows], T[rows], f.value, f.slope, model.slope, 0.05, l1, l2
        )
        assert flattened(run.model_at(step).layers) == pytest.approx(flattened(layers), abs=1e-12)
    assert sorted(seen[:23]) == list(range(23))


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("curve", ["tanh", "sigmoid", "relu"])
@pytest.mark.parametrize(("k", "numeric"), [(1, False), (3, False), (1, True)])
def test_it_ends_where_scikit_learn_does_from_the_same_start(curve, k, numeric):
    X, y, T = task(k, numeric, n=20)
    y, layers = T[:, 0] if numeric else y, random_layers((3, 4, 2, k), 5)
    plain = {"solver": "sgd", "momentum": 0, "shuffle": False, "learning_rate_init": 0.1}
    theirs = (MLPRegressor if numeric else MLPClassifier)(
        hidden_layer_sizes=(4, 2),
        activation=curve.replace("sigmoid", "logistic"),
        batch_size=5,
        alpha=0.05,
        **plain,
    )
    theirs.partial_fit(X, y, **({} if numeric else {"classes": np.unique(y)}))
    for w, b, layer in zip(theirs.coefs_, theirs.intercepts_, layers, strict=True):
        w[:], b[:] = layer[:, :-1].T, layer[:, -1]
    for _ in range(5):
        theirs.partial_fit(X, y)
    start = NetworkModel.of(layers, curve, numeric=numeric)
    run = NetworkRun(X, T, start, rate=0.1, batch_size=5, l2=0.05 / 5, order="cyclic", max_epochs=5)
    run.advance()
    ours = run.model_at(run.length).layers
    for w, b, layer in zip(theirs.coefs_, theirs.intercepts_, ours, strict=True):
        assert layer == pytest.approx(np.column_stack([w.T, b]), abs=1e-10)


def test_a_step_reports_the_slope_of_the_loss_and_the_updates_beside_it():
    X, _, T = task(1, numeric=True)
    start = NetworkModel.of(random_layers((3, 2, 1), 1), "tanh", numeric=True)
    run = NetworkRun(X, T, start, rate=0.1, batch_size=len(X), max_epochs=3)
    run.advance()
    # For ½(z − t)², the slope by the output's bias is the mean of z − t.
    assert run.event_at(1).gradient[0, -1] == pytest.approx((start.scores(X) - T).mean())
    assert [run.previous_update(step) for step in range(4)] == [None, None, 1, 2]
    assert [run.next_update(step) for step in range(4)] == [1, 2, 3, None]


def test_rewinding_gives_the_same_weights_in_bounded_memory(monkeypatch):
    X, _, T = task(3)
    start = NetworkModel.of(random_layers((3, 4, 2, 3), 1))
    whole = NetworkRun(X, T, start, rate=0.3, batch_size=5, max_epochs=200)
    monkeypatch.setattr(checkpoints, "BUDGET", 1000)
    thin = NetworkRun(X, T, start, rate=0.3, batch_size=5, max_epochs=200)
    whole.advance()
    while not thin.outcome:
        thin.advance(seconds=0)
    assert thin._trail._kept.size <= 1000 < whole._trail._kept.size
    for step in (1000, 999, 3, 517, 518, 0):
        assert np.array_equal(thin.theta_at(step), whole.theta_at(step))


def test_a_run_that_diverges_stops_at_its_last_sound_step():
    X, _, T = task(1, numeric=True)
    run = NetworkRun(X, T, NetworkModel.of(random_layers((3, 4, 1), 1), numeric=True), rate=50)
    run.advance()
    assert run.outcome == "diverged"
    assert np.isfinite(run.history(10).loss).all()
