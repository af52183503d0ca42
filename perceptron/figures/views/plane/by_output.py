"""A number predicted from over two features, with no flat model: each label against its output."""

import numpy as np

from perceptron.figures.axes2d.plot import Axis, Plot, plot_box, window_around
from perceptron.figures.drawing import marks
from perceptron.figures.drawing.grips import Cloud
from perceptron.figures.drawing.pen import Pen
from perceptron.figures.subject import Subject
from perceptron.figures.views.plane.rivals import notes_on


def draw(pen: Pen, subject: Subject) -> str:
    problem, shown = subject.problem, marks.sample(len(subject.problem.y))
    outputs = subject.model.outputs(subject.z).clip(-1e100, 1e100)
    places = np.column_stack([outputs, problem.y])
    low, high = (places.min(), places.max()) if len(places) else (0, 1)
    window = (pen.frame and subject.look.window) or window_around(
        np.full(2, low), np.full(2, high), 0.1
    )
    x, y, across, up = window
    plot = Plot.spanning(plot_box(pen, top=26), (x - across, x + across), (y - up, y + up))
    pen.square = False
    notes = [f"{problem.width:,} features. A point on the line is predicted exactly."]
    if rivals := subject.comparison and subject.comparison.rivals:
        notes += notes_on(rivals, problem)
    pen.caption([*marks.data_notes(subject), *notes, *marks.sample_note(subject, shown)])
    plot.draw_axes(pen, Axis("the output"), Axis(problem.label_name), origin=False)
    marks.draw_legend(pen, subject)
    ends = max(x - across, y - up), min(x + across, y + up)
    pen.line(plot.pixels(np.column_stack([ends, ends])), "w", 3)
    pixels = plot.pixels(places)
    marks.draw_points(pen, subject, pixels[shown], shown)
    for index in {subject.visited, subject.chosen.index if subject.chosen else None}:
        if index is not None:
            marks.draw_focus(pen, subject, pixels[index], probe=False)
    pen.grips.cloud = Cloud(lambda: pixels[shown], problem.rows[shown])
    return f"Each point's label against its output. {marks.tally(subject)}"
