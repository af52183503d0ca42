"""One decision, from left to right: the inputs, their weights, the total, and the outcome.

With a threshold it is all in words. With a bias, each part has its symbol too.
"""

import numpy as np

from perceptron.core.text.numerals import num, sub
from perceptron.figures.drawing.palette import class_colour
from perceptron.figures.drawing.pen import Pen
from perceptron.figures.subject import Subject, UnsuitedError

MOST_INPUTS = 3


def draw(pen: Pen, subject: Subject) -> str:
    problem = subject.problem
    subject.check_threshold()
    if problem.kind != "binary" or problem.width > MOST_INPUTS or not len(problem.y):
        raise UnsuitedError("This diagram needs two classes and up to three inputs.")
    x = subject.focus.x if subject.focus else problem.X[0]
    symbols, z = subject.look.equation != "threshold", subject.score_of(x)
    unit = min(pen.width / 26, pen.height / 21, 26)
    radius, size = 1.9 * unit, round(0.85 * unit)
    middle = pen.height / 2 - 1.2 * unit
    total, outcome = (np.array([pen.width * share, middle]) for share in (0.57, 0.87))

    def node(at: np.ndarray, value: str, name: str, colour: str = "ink") -> None:
        pen.markers([at], "o", radius, f"{colour}:8", colour, 2.5)
        pen.text(value, at, colour, round(1.3 * unit), bold=True, room=1.9 * radius)
        pen.text(name, (at[0], at[1] + radius + size), colour, size, bold=True, room=6.5 * unit)

    for index, (value, weight) in enumerate(zip(x.tolist(), subject.w.tolist(), strict=True)):
        rise = (index - (len(x) - 1) / 2) * 2 / max(len(x) - 1, 1)
        start = np.array([pen.width * 0.14, middle + 5 * unit * rise])
        along = (total - start) / np.hypot(*(total - start))
        pen.arrow(start + radius * along, total - (radius + 3) * along, "w", 4 if value else 1.5)
        name, factor = problem.feature_names[index], f"× {num(weight)}"
        if symbols:
            name, factor = f"{sub('x', index)}: {name}", f"{sub('w', index)} = {num(weight)}"
        node(start, num(value), name)
        at = (start + total) / 2 + (0.6 * unit, (1.7 if rise > 0 else -1.7) * unit)
        pen.text(factor, at, "w", round(1.05 * unit), bold=True, halo=True)

    decided = int(subject.model.classes(subject.model.scores(x)))
    gap = np.array([radius + 3, 0])
    pen.arrow(total + gap, outcome - gap, "ink", 3)
    node(outcome, "yes" if decided else "no", problem.class_names[decided], class_colour(decided))
    terms = " + ".join(f"{num(w)} × {num(v)}" for w, v in zip(subject.w, x, strict=True))
    above = (total[0] + outcome[0]) / 2, middle - radius - size
    if symbols:
        node(total, num(z), "score z")
        top = total - (0, 5.4 * unit)
        pen.arrow(top, total - (0, radius + 3), "b", 4)
        pen.text(f"b = {num(subject.b)}", top - (0, unit), "b", round(1.05 * unit), bold=True)
        pen.text("z ≥ 0?", (above[0] + unit, above[1]), "ink", size, bold=True)
        working = f"z = {terms} + {num(subject.b)} = {num(z)}"
    else:
        node(total, num(z - subject.b), "total")
        pen.text(f"at least {num(-subject.b)}?", above, "b", round(1.05 * unit), bold=True)
        working = f"{terms} = {num(z - subject.b)}"
    working = working.replace("+ −", "− ")
    pen.text(working, (pen.width / 2, middle + 10 * unit), "ink", round(unit), room=pen.width)
    return f"A neuron works out {working}, and decides: {problem.class_names[decided]}."
