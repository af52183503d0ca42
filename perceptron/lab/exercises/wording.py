"""Goals and marks in words."""

from perceptron.core.text.numerals import num
from perceptron.core.text.phrases import plural
from perceptron.lab.exercises.exercise import RELATIONS, Condition

MEASURE_TITLES = {
    "mistakes": "the count of mistakes",
    "own_margin": "the margin",
    "w1": "w₁",
    "w2": "w₂",
    "b": "b",
    "ratio": "w₁/w₂",
    "heading": "w’s angle from the first axis",
    "score": "the point’s score",
    "output": "the point’s output",
    "distance": "the point’s signed distance",
    "angle": "the point’s angle to w",
    "x1": "the point’s x₁",
    "converged": "training has converged",
    "updates": "the count of updates",
    "start_mistakes": "the count of mistakes at the start",
    "test_accuracy": "the test accuracy in percent",
    "original_w1": "w₁ in the original units",
    "original_w2": "w₂ in the original units",
    "original_b": "b in the original units",
}
"""The measures that the builder offers."""
GATE_TITLES = {"h1_gate": "h₁", "h2_gate": "h₂", "output_gate": "the output neuron"}


def title_of(name: str) -> str:
    return (MEASURE_TITLES | GATE_TITLES).get(name, f"the setting “{name}”")


def goal_in_words(goal: tuple[Condition, ...]) -> str:
    return f"Make it so that {', and '.join(map(_condition, goal))}." if goal else ""


def marks_in_words(marks: float) -> str:
    return f"{num(marks)} {plural(marks, 'mark')}"


def _condition(condition: Condition) -> str:
    name, relation, value = condition
    if name == "converged":
        return title_of(name) if value else "training has not converged"
    if isinstance(value, bool):
        return f"{title_of(name)} is {'on' if value else 'off'}"
    if condition == ("mistakes", "is", 0):
        return "there are no mistakes"
    wanted = value if isinstance(value, str) else num(value, 8)
    if relation == "is":
        return f"{title_of(name)} is {wanted}"
    return f"{title_of(name)} is {RELATIONS[relation]} {wanted}"
