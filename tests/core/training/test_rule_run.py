"""The engine is held to the plain loop, update by update, for several rules."""

import ast
import inspect
from fractions import Fraction
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from sklearn.linear_model import SGDClassifier

from perceptron.core.hyperplane import TIES
from perceptron.core.rule import PerceptronRun, gradient, perceptron
from perceptron.core.training import checkpoints
from perceptron.core.training.orders import ORDERS
from perceptron.core.training.rule_run import RuleRun


class PassiveAggressive:
    """The smallest step that brings y·z to 1, which is not linear in x."""

    @staticmethod
    def needs_update(z, y):
        return y * z < 1

    @staticmethod
    def update(w, b, x, y, C=np.inf):
        tau = min(C, (1 - y * (x @ w + b)) / (x @ x + 1))
        return w + tau * y * x, b + tau * y


MARGIN = SimpleNamespace(
    needs_update=lambda z, y, margin: y * z <= margin, update=perceptron.update
)


def finish(kind, *problem, **options):
    run = kind(*problem, **options)
    run.advance()
    return run


def cloud(n, d, noise, seed=0):
    """Short decimals, in few enough places for ties to be common."""
    rng = np.random.default_rng(seed)
    X = rng.integers(-6, 7, (n, d)) / 10
    y = np.where(X.sum(axis=1) > 0.15, 1.0, -1.0)
    return X, np.where(rng.random(n) < noise, -y, y), rng.integers(-3, 4, (1, d + 1)) / 10


def as_fractions(values):
    return np.vectorize(lambda x: Fraction(str(x)), otypes=[object])(values)


def updates_of(run):
    steps = [0]
    while step := run.next_update(steps[-1]):
        steps.append(step)
    return [(step, run.theta_at(step)[0].tolist()) for step in steps[1:]]


def plain_loop(needs_update, update, X, y, theta, rows):
    """The step and the weights of each update, in the arithmetic of the numbers given."""
    w, b, updates = theta[0, :-1], theta[0, -1], []
    for step, row in enumerate(rows, 1):
        if needs_update(X[row] @ w + b, y[row]):
            w, b = update(w, b, X[row], y[row])
            updates.append((step, [*map(float, w), float(b)]))
    return updates


def rows_of(run):
    return [run.event_at(step).row for step in range(1, run.length + 1)]


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("tie", TIES)
@pytest.mark.parametrize(("n", "d", "noise"), [(5, 2, 0.4), (150, 2, 0), (70, 9, 0.2)])
def test_the_perceptrons_run_is_its_plain_file_in_fractions(order, tie, n, d, noise):
    X, y, theta = cloud(n, d, noise)
    options = {"rate": 0.3, "tie": tie, "order": order, "max_epochs": 600 // n}
    run = finish(PerceptronRun, X, y, theta, **options)
    assert updates_of(run) == plain_loop(
        lambda z, y: perceptron.needs_update(z, y, tie),
        lambda *example: perceptron.update(*example, Fraction(3, 10)),
        *map(as_fractions, (X, y, theta)),
        rows_of(run),
    )


@pytest.mark.parametrize("tie", TIES)
@pytest.mark.parametrize(("n", "noise", "passes"), [(4, 0.5, 300), (40, 0, 99), (4000, 0.1, 3)])
def test_the_run_ends_where_the_plain_train_does(tie, n, noise, passes):
    X, y, theta = cloud(n, 2, noise, seed=1)
    run = finish(PerceptronRun, X, y, theta, rate=0.7, tie=tie, max_epochs=passes)
    X, y, (start,) = map(as_fractions, (X, y, theta))
    w, b = perceptron.train(X, y, start[:-1], start[-1], Fraction(7, 10), tie, passes)
    assert run.theta_at(run.length)[0].tolist() == [*map(float, w), float(b)]


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize(("n", "d", "noise"), [(9, 2, 0.3), (1300, 3, 0.002), (1100, 20, 0.1)])
def test_the_additive_promise_changes_nothing_but_the_speed(order, bias, n, d, noise):
    X, y, theta = cloud(n, d, noise)
    X = X + np.random.default_rng(1).normal(size=X.shape) / 99
    options = {"rate": 0.3 * np.pi, "order": order, "fit_intercept": bias, "max_epochs": 2}
    quick = finish(PerceptronRun, X, y, theta * np.e, **options)
    plain = finish(RuleRun, perceptron, X, y, theta * np.e, **options)
    assert (quick.length, quick.outcome) == (plain.length, plain.outcome)
    np.testing.assert_allclose(
        quick.path(quick.length, 9999), plain.path(plain.length, 9999), atol=1e-13
    )
    assert [step for step, _ in updates_of(quick)] == [step for step, _ in updates_of(plain)]


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("noise", [0, 0.2])
def test_a_margin_rule_that_makes_the_promise_is_exact_at_its_margin(order, noise):
    X, y, theta = cloud(60, 2, noise)
    options = {"options": {"margin": 0.3}, "additive_below": 0.3, "max_epochs": 15}
    run = finish(RuleRun, MARGIN, X, y, theta, order=order, **options)
    assert updates_of(run) == plain_loop(
        lambda z, y: y * z <= Fraction(3, 10),
        lambda *example: perceptron.update(*example, 1),
        *map(as_fractions, (X, y, theta)),
        rows_of(run),
    )


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("budget", [checkpoints.BUDGET, 40])
def test_a_rule_that_is_not_linear_steps_rewinds_and_pockets(order, budget, monkeypatch):
    monkeypatch.setattr(checkpoints, "BUDGET", budget)
    X, y, theta = cloud(50, 3, noise=0.1)
    rule = PassiveAggressive
    run = finish(RuleRun, rule, X, y, theta, order=order, max_epochs=6, options={"C": 0.8})
    expected = plain_loop(
        rule.needs_update, lambda *example: rule.update(*example, 0.8), X, y, theta, rows_of(run)
    )
    assert len(expected) > 100
    assert [(step, run.theta_at(step)[0].tolist()) for step, _ in expected[::-1]] == expected[::-1]
    assert run.updates_at(run.length) == len(expected)
    thetas = np.array([theta[0], *(weights for _, weights in expected)])
    wrong = ((X @ thetas[:, :-1].T + thetas[:, -1] >= 0) != (y > 0)[:, None]).sum(axis=0)
    assert run.pocket_at(run.length)[1] == wrong.min()


def test_a_margin_rule_matches_scikit_learns_hinge():
    X, y, _ = cloud(200, 4, noise=0.1)
    X = X + np.random.default_rng(2).normal(size=X.shape)
    peer = SGDClassifier(
        learning_rate="constant", eta0=1, penalty=None, shuffle=False, tol=None, max_iter=5
    ).fit(X, y)
    for promise in (None, 1):
        options = {"options": {"margin": 1}, "additive_below": promise, "max_epochs": 5}
        run = finish(RuleRun, MARGIN, X, y, np.zeros((1, 5)), **options)
        assert run.theta_at(run.length) == pytest.approx(np.c_[peer.coef_, peer.intercept_])


def test_a_rule_gets_the_callers_own_numbers_and_may_change_them_in_place():
    seen = []

    def update(w, b, x, y, rate):
        seen.append((w.tolist(), b, x.tolist(), y, rate))
        x *= rate * y
        w += x
        return w, b + rate * y

    X, theta = np.array([[0.5, 1.5]]), np.array([[0.3, -0.2, 0.15]])
    rule = SimpleNamespace(needs_update=perceptron.needs_update, update=update)
    run = finish(RuleRun, rule, X, np.ones(1), theta, rate=0.1)
    assert seen == [([0.3, -0.2], 0.15, [0.5, 1.5], 1, 0.1)]
    assert (X.tolist(), run.theta_at(0).tolist()) == ([[0.5, 1.5]], theta.tolist())
    assert run.event_at(1).score == 0


@pytest.mark.parametrize("order", ORDERS)
def test_a_rule_that_overflows_stops_at_its_last_finite_step(order):
    rule = SimpleNamespace(needs_update=lambda z, y: True, update=lambda w, b, x, y: (w * 1e100, b))
    run = finish(RuleRun, rule, np.ones((2, 1)), np.ones(2), np.array([[1.0, 0]]), order=order)
    assert (run.outcome, run.length) == ("diverged", 3)
    assert run.theta_at(3)[0] == pytest.approx([1e300, 0])


def test_an_option_that_the_rule_lacks_is_refused():
    with pytest.raises(ValueError, match="no option named 'margn'"):
        RuleRun(MARGIN, *cloud(3, 2, 0), options={"margn": 1})


@pytest.mark.parametrize("rule", [perceptron, gradient])
def test_a_rules_file_is_short_and_stands_alone(rule):
    source = inspect.getsource(rule)
    nodes = list(ast.walk(ast.parse(source)))
    imported = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    imported |= {name.name for node in nodes if isinstance(node, ast.Import) for name in node.names}
    assert imported <= {"numpy", "collections.abc"}
    assert len(source.splitlines()) <= 45


def test_the_rule_in_the_manual_reaches_its_weights():
    manual = (Path(__file__).parents[3] / "docs/library.md").read_text("utf-8")
    example = manual.split("## A rule of your own")[1].split("```")[1].removeprefix("python")
    exec(example, names := {})
    assert 57 * names["run"].theta_at(3)[0] == pytest.approx([-17, -17, -23])
