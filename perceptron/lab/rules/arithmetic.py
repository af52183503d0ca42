"""The lines that every rule writes a step with."""

from collections.abc import Sequence

from perceptron.core.arrays import Floats
from perceptron.core.text.numerals import vector
from perceptron.core.text.precision import Precision, Sum, precision_for
from perceptron.lab.markup import Node, coloured, formula, paragraph
from perceptron.lab.state.trace import Step, Visit

MOST_SHOWN = 6


def visited(visit: Visit, numbers: str) -> Node:
    """The example that a step looked at, followed by its numbers."""
    return paragraph(
        coloured("focus", f"Point {visit.point}"), f" x = {vector(visit.x)}, {numbers}"
    )


def assignments(
    step: Step, sign: int, factors: Sequence[float | tuple[float, str]], along: Floats, bias: bool
) -> list[Node]:
    """The update, which adds or subtracts the product of some factors and the vector `along`.

    `along` ends in its entry for b. A factor may come with the text that stands for it.
    """
    values = [factor[0] if isinstance(factor, tuple) else factor for factor in factors]
    shown = [*range(min(len(along) - 1, MOST_SHOWN)), -1]
    sums: list[Sum] = [
        ([[step.before[i]], [sign, *values, along[i]]], float(step.after[i])) for i in shown
    ]
    digits = precision_for(*sums)
    texts = [
        factor[1] if isinstance(factor, tuple) else digits.factor(factor) for factor in factors
    ]
    operator = "+" if sign > 0 else "−"
    for_w = "×".join([*texts, digits.vector(along[:-1])])
    for_b = "×".join(texts if along[-1] == 1 and texts else [*texts, digits.factor(along[-1])])
    lines = [_assignment("w", digits, step, f"{operator} {for_w}")]
    if bias:
        lines.append(_assignment("b", digits, step, f"{operator} {for_b}"))
    return lines


def _assignment(name: str, digits: Precision, step: Step, change: str) -> Node:
    before, after = (
        digits.vector(weights[:-1]) if name == "w" else digits.text(weights[-1])
        for weights in (step.before, step.after)
    )
    return formula(f"{name} ← {before} ", coloured("focus", change), " = ", coloured(name, after))
