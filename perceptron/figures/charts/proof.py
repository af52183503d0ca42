"""Why the perceptron rule must stop: ‖w‖ is caught between a floor and a ceiling that meet.

From zero, after k updates, w·u ≥ k·γ for the best unit solution u, and ‖w‖ ≤ R·√k.
The chart calls the margin m, since in the text face γ looks like the label y.
With a bias, w ends in b and each point in a 1.
"""

from functools import lru_cache

import numpy as np

from perceptron.core import margin
from perceptron.core.arrays import Floats, with_constant
from perceptron.core.data.problem import Problem
from perceptron.core.geometry import length
from perceptron.core.text.numerals import num
from perceptron.core.text.phrases import count
from perceptron.core.training.run import Run
from perceptron.figures.axes2d.plot import Axis, Plot, plot_box
from perceptron.figures.drawing.pen import DASHED, DOTTED, Pen
from perceptron.figures.subject import Subject, UnsuitedError

MOST_NUMBERS = 5000
MOST_DOTS = 60


def draw(pen: Pen, subject: Subject) -> str:
    problem, run = subject.problem, subject.run
    if problem.kind != "binary" or subject.model.loss or problem.X.size > MOST_NUMBERS or not run:
        raise UnsuitedError("The proof is drawn for the perceptron rule on a small table.")
    if run.theta_at(0).any():
        raise UnsuitedError("The proof is for a run that starts with every weight at zero.")
    found = _bound(problem, subject.look.bias)
    if found is None or not np.isfinite(found[2]):
        raise UnsuitedError("No boundary separates these classes, so the run need never end.")
    radius, gamma, bound = found
    top, size = gamma * bound, 13 if pen.small else 16
    plot = Plot.spanning(plot_box(pen), (-0.03 * bound, 1.12 * bound), (-0.04 * top, 1.15 * top))
    axes = Axis("k: updates so far", least_step=1), Axis("length")
    pen.still(plot, lambda: plot.draw_axes(pen, *axes))

    def curves(last: float) -> tuple[Floats, Floats]:
        k = last * np.linspace(0, 1, 40) ** 2
        floor, ceiling = np.column_stack([k, gamma * k]), np.column_stack([k, radius * np.sqrt(k)])
        return plot.pixels(floor), plot.pixels(ceiling)

    made = run.updates_at(subject.step)
    (floor, ceiling), (floor_now, ceiling_now) = curves(bound), curves(made)
    pen.fill(np.concatenate([floor_now, ceiling_now[::-1]]), "w/14")
    for whole, so_far, colour in ((floor, floor_now, "class1"), (ceiling, ceiling_now, "class0")):
        pen.line(whole, colour, 2, DASHED)
        pen.line(so_far, colour, 4)
        for piece in range(0, 39, 13):
            pen.avoid_line(whole[[piece, piece + 13]])
    pen.line([floor[-1], plot.pixel(bound, 0)], "ink", 1.5, DOTTED)
    pen.markers(floor[-1:], "o", 6, "ink")
    trail = plot.pixels(_lengths(subject, run))
    pen.line(trail, "w", 2.5)
    pen.markers(trail, "o", 3.5, "w")
    pen.markers(trail[-1:], "o", 7, "w", "paper", 1.5)
    pen.tag(f"they meet at k = {num(bound, 3)}", floor[-1], (-1, -1), "ink", size)
    pen.tag("ceiling R√k", ceiling[24], (-1, -1), "class0", size)
    pen.tag("floor k·m", floor[30], (1, 1), "class1", size)
    pen.tag("‖w‖", trail[-1], (1, -0.3), "w", size, gap=10)
    at = pen.room.right - 0.13 * pen.room.width, plot.pixel(0, 0)[1] - size
    pen.text(f"R = {num(radius, 3)}, m = {num(gamma, 3)}", at, "ink", size, 1, halo=True)
    return (
        f"After {count(made, 'update')}, the floor is {num(gamma * made)} and the ceiling is"
        f" {num(radius * made**0.5)}. They meet at {num(bound)} updates."
    )


@lru_cache(maxsize=1)
def _bound(problem: Problem, bias: bool) -> margin.Bound | None:
    return margin.mistake_bound(*problem.examples, bias)


def _lengths(subject: Subject, run: Run) -> Floats:
    """Rows of (k, ‖w‖) up to the step on show, as they would be at a rate of 1."""
    made, steps = run.updates_at(subject.step), [0]
    for _ in range(min(made, MOST_DOTS)):
        steps.append(run.next_update(steps[-1]) or subject.step)
    if not made:
        return np.zeros((1, 2))
    first = run.event_at(steps[1])
    x = subject.problem.examples[0][[first.row or 0]]
    rate = length(first.after[0]) / length(with_constant(x, subject.look.bias)[0])
    if made > MOST_DOTS:
        steps = np.linspace(0, subject.step, MOST_DOTS).astype(int).tolist()
    return np.array([(run.updates_at(s), length(run.theta_at(s)[0]) / rate) for s in steps])
