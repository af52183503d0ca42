"""The end of a script's training: its result, and whether that is the page's."""

from perceptron.core.arrays import Floats
from perceptron.core.data.problem import Problem
from perceptron.core.training.rule_run import RuleRun
from perceptron.lab.script.code_cells import Cell, assignment, blocks, lines, places

WORDS = "These are the page's weights, with the bias last. If you change anything above, skip this."


def size_of(run: RuleRun, step: int) -> float:
    """How large the weights have been up to a step. Their rounding errors are in proportion.

    An even sample can miss every large weight of a run that goes to and fro, so the latest
    updates are all looked at.
    """
    updates = run.updates_at(step)
    latest = run.weights_after(range(max(0, updates - 32), updates + 1))
    return float(max(abs(run.path(step, 256)).max(), abs(latest).max())) or 1.0


def result(problem: Problem, size: float, measure: str, label: str, targets: str = "Y") -> str:
    """Print the weights, and `measure(w, b, X, Y)` for the training points and any test points."""
    digits = places(size, 8)
    return lines(
        f'print("w =", w.round({digits}))',
        f'print("b =", np.round(b, {digits}))',
        f'print("{label}:", {measure}(w, b, X, {targets}))',
        not problem.train.all()
        and f'print("{label} on the test rows:", {measure}(w, b, X_test, {targets}_test))',
    )


def same(name: str, ours: str, page: Floats, size: float, digits: int) -> str:
    """Assert that an expression is what the page has, to so many digits of `size`."""
    close = f"np.allclose({ours}, {name}, rtol=0, atol=1e{-places(size, digits)})"
    return lines(assignment(name, page), f'assert {close}, "The page has other weights."')


def cell(*assertions: str | bool, words: str = WORDS, when: str = "") -> Cell:
    agreed = f'print("The page has the same weights{when}.")'
    return Cell("The check", words, blocks(*assertions, agreed))
