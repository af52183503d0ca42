"""Over two features and no flat boundary to project along: the points are laid out by score."""

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.figures.axes2d.plot import Axis, Plot, plot_box
from perceptron.figures.axes2d.shading import fill_sides, winner_colour
from perceptron.figures.drawing import marks
from perceptron.figures.drawing.grips import Cloud
from perceptron.figures.drawing.pen import Pen
from perceptron.figures.spread import spread_of
from perceptron.figures.subject import Subject
from perceptron.figures.views.plane import counts
from perceptron.figures.views.plane.rivals import notes_on


def _spread(subject: Subject) -> tuple[Floats, str]:
    """What goes across, and its name. Among several classes, a score alone decides nothing."""
    if subject.problem.kind != "layer":
        return subject.z, "the score z"
    neuron = subject.look.neuron
    name = f"how far {subject.problem.class_names[neuron]} leads the other classes"
    return subject.z - np.delete(subject.scores, neuron, axis=1).max(axis=1), name


def draw(pen: Pen, subject: Subject) -> str:
    problem, shown = subject.problem, marks.sample(len(subject.problem.y))
    centre, directions, _, reach = spread_of(problem)
    z, name = _spread(subject)
    z = z.clip(-1e100, 1e100)
    widest = max(1.15 * float(abs(z).max(initial=0)), 1e-100) if z.any() else 1.0
    x, y, across, up = (pen.frame and subject.look.window) or (0, 0, widest, reach)
    plot = Plot.spanning(plot_box(pen, top=26), (x - across, x + across), (y - up, y + up))
    pen.square = False
    pixels = plot.pixels(np.column_stack([z, (problem.X - centre) @ directions[:, 0]]))
    layout = f"{problem.width:,} features, laid out by score: each point is on its true side."
    if problem.kind == "layer":
        layout = f"{problem.width:,} features, laid out by {name}."
    notes = [*counts.notes(subject), layout, *marks.sample_note(subject, shown)]
    if rivals := subject.comparison and subject.comparison.rivals:
        notes += notes_on(rivals, problem)
    pen.caption([*marks.data_notes(subject), *notes])
    if problem.kind == "binary":
        fill_sides(pen, plot, np.array([1.0, 0.0]), 0.0, subject.model.tie)
    else:
        pen.rectangle(
            plot.box._replace(left=plot.pixel(0, 0)[0]), winner_colour(subject.look.neuron)
        )

    def draw_data() -> None:
        plot.draw_axes(pen, Axis(name), Axis("the data's widest direction"), origin=False)
        marks.draw_legend(pen, subject)
        marks.draw_points(pen, subject, pixels[shown], shown)
        marks.keep_labels_off(pen, pixels[shown])

    counts.draw(pen, subject, pixels, draw_data)
    ends = plot.pixels(np.array([(0, y - up), (0, y + up)]))
    pen.line(ends, "ink", 3)
    pen.tag("a tie" if problem.kind == "layer" else "z = 0", plot.pixel(0, y + 0.9 * up), (1, 0))
    marks.draw_rings(pen, subject, pixels[marks.ringed(subject, shown)])
    marks.draw_ties(pen, subject, pixels[marks.tied(subject, shown)])
    for index in {subject.visited, subject.chosen.index if subject.chosen else None}:
        if index is not None:
            marks.draw_focus(pen, subject, pixels[index], probe=False)
    pen.grips.cloud = Cloud(lambda: pixels[shown], problem.rows[shown])
    return f"The points, laid out by score. {marks.tally(subject)}"
