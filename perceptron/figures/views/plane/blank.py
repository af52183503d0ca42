"""The plane for a student to draw on: the training points on a grid, and nothing of the neuron."""

import math

from perceptron.core.arrays import Ints
from perceptron.core.text.numerals import round_step, sub
from perceptron.core.text.phrases import count
from perceptron.figures.axes2d.plot import Axis, Plot, plot_box
from perceptron.figures.drawing import marks
from perceptron.figures.drawing.palette import class_colour
from perceptron.figures.drawing.pen import Pen
from perceptron.figures.subject import Subject
from perceptron.figures.views.plane.projection import as_it_is

MOST_SQUARES = 12


def draw(pen: Pen, subject: Subject, numbered: Ints) -> str:
    """For one or two inputs, in the neuron's own units. Points have numbers if all can."""
    problem = subject.problem
    flat = as_it_is(problem, subject.look.bias)
    x, y, half_width, half_height = subject.look.window or flat.window
    plot = Plot.equal(plot_box(pen, top=26), (x, y, half_width, half_height))
    low, _, high, _ = plot.corners().tolist()
    step = round_step((high[0] - low[0]) / MOST_SQUARES)
    across, up = (Axis(sub("x", i), ticks=_multiples(step, low[i], high[i])) for i in (0, 1))
    plot.draw_axes(pen, across, up if flat.vertical else None, size=11)
    x = pen.room.left
    for index in reversed(range(len(problem.class_names))):
        name, room = subject.class_label(index), pen.room.width / 2 - 20
        label = pen.text(name, (x, 13), class_colour(index), 14, 0, bold=True, room=room)
        x += label.width + 14
    pixels = plot.pixels(flat.place(problem.X))
    marks.draw_points(pen, subject, pixels[problem.training], problem.training)
    if len(numbered) == len(problem.training):
        for index in numbered.tolist():
            pen.tag(f"{problem.numbers[index]:,}", pixels[index], size=13, gap=8)
    return f"A grid with {count(len(problem.training), 'point')}."


def _multiples(step: float, low: float, high: float) -> tuple[float, ...]:
    return tuple(k * step for k in range(math.ceil(low / step), math.floor(high / step) + 1))
