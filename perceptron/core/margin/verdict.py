"""What theory says of a problem's training points, worked out once and remembered."""

from functools import lru_cache

from perceptron.core import margin
from perceptron.core.data.problem import Problem


def has_two_sides(problem: Problem) -> bool:
    """Whether there are two classes to separate, each with a training point."""
    y = problem.examples[1]
    return problem.kind == "binary" and len(y) > 0 and bool(y.min() < y.max())


@lru_cache(maxsize=2)
def widest(problem: Problem, bias: bool) -> margin.Margin:
    return margin.widest(*problem.examples, bias)


@lru_cache(maxsize=2)
def mistake_bound(problem: Problem, bias: bool) -> tuple[float, float, float] | None:
    return margin.mistake_bound(*problem.examples, bias)


@lru_cache(maxsize=2)
def can_converge(problem: Problem, bias: bool, tie: str) -> bool:
    if not has_two_sides(problem):
        return margin.can_converge(*problem.examples, bias, tie)
    if widest(problem, bias).separable:
        return True
    return tie != "mistake" and margin.can_converge(*problem.examples, bias, tie)
