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
from perceptron.figures.axes2d import shading
from perceptron.figures.axes2d.boundary import Boundary
from perceptron.figures.axes2d.plot import Axis, Plot, plot_box, window_around
from perceptron.figures.drawing import marks
from perceptron.figures.drawing.labels import Box
from perceptron.figures.drawing.pen import DASHED, DOTTED, Pen
from perceptron.figures.subject import Remedy, Subject, UnsuitedError

MOST_NUMBERS = 5000
MOST_DOTS = 60


def premises(subject: Subject) -> tuple[Run, margin.Bound]:
    """The run and its bound, if the proof holds for them."""
    problem, run = subject.problem, subject.run
    if problem.kind != "binary" or subject.model.loss or problem.X.size > MOST_NUMBERS or not run:
        raise UnsuitedError("The proof is drawn for the perceptron rule on a small table.")
    if not subject.linear or subject.model.margin or subject.model.last is not None:
        why = "The proof is for the weights of the plain perceptron rule."
        raise UnsuitedError(why, Remedy("Use the perceptron rule", {"rule": "perceptron"}))
    if run.theta_at(0).any():
        raise UnsuitedError("The proof is for a run that starts with every weight at zero.")
    found = _bound(problem, subject.look.bias)
    if found is None or not np.isfinite(found[2]):
        raise UnsuitedError("No boundary separates these classes, so the run need never end.")
    return run, found


def draw(pen: Pen, subject: Subject) -> str:
    run, (radius, gamma, bound) = premises(subject)
    top, size = gamma * bound, 13 if pen.small else 16
    plot = Plot.spanning(plot_box(pen), (-0.03 * bound, 1.12 * bound), (-0.04 * top, 1.15 * top))
    axes = Axis("k: updates so far", least_step=1), Axis("the length ‖w‖")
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
    pen.line([floor[-1], plot.pixel(bound, 0)], "ink", 1.5, DOTTED)
    pen.markers(floor[-1:], "o", 6, "ink")
    trail = plot.pixels(_lengths(subject, run))
    pen.line(trail, "w", 2.5)
    pen.markers(trail, "o", 3.5, "w")
    pen.markers(trail[-1:], "o", 7, "w", "paper", 1.5)
    plot.keep_labels_off_axis(pen)
    if subject.problem.width == 2:
        corner = plot.pixel(0.97 * bound, 0.03 * top).tolist()
        side = min(corner[0] - plot.pixel(0.52 * bound, 0)[0], 0.43 * top * plot.up)
        _draw_inset(pen, subject, Box(corner[0] - side, corner[1] - side, *corner))
    at = plot.pixel(0, top)[0] + size / 2, pen.room.top + size
    pen.text(f"R = {num(radius, 3)}, m = {num(gamma, 3)}", at, "ink", size, 0, halo=True)
    pen.tag(f"they meet at k = {num(bound, 3)}", floor[-1], (-1, -1), "ink", size)
    pen.tag("ceiling R√k", ceiling[24], (-1, -1), "class0", size)
    pen.tag("floor k·m", floor[33], (1, 1), "class1", size)
    if made:  # At the start there is no room between the floor and the ceiling.
        pen.tag("‖w‖", trail[-1], (1, -0.3), "w", size, gap=10)
    return (
        f"After {count(made, 'update')}, the floor is {num(gamma * made)} and the ceiling is"
        f" {num(radius * made**0.5)}. They meet at {num(bound)} updates."
    )


def _draw_inset(pen: Pen, subject: Subject, box: Box) -> None:
    """The points and the line, in the corner that the floor leaves empty."""
    if box.width < 60:
        return
    problem, room, pen.room = subject.problem, pen.room, box
    plot = Plot.equal(box, window_around(*problem.bounds, 0.25))
    pen.wash("paper")
    if subject.norm:
        shading.fill_sides(pen, plot, subject.w, subject.b, subject.model.tie)
        pen.line(Boundary.on(plot, subject.w, subject.b, np.zeros(2)).ends, "ink", 2)
    shown = marks.sample(len(problem.y), 200)
    radius = 5.5 if len(shown) <= marks.FEW else 3
    marks.draw_points(pen, subject, plot.pixels(problem.X[shown]), shown, radius)
    pen.rectangle(box, None, "quiet", 2)
    pen.taken.append(box)
    pen.room = room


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
