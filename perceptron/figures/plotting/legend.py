"""The key to the classes, as entries that `ax.legend()` finds beside the user's own."""

import math

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.transforms import Bbox

from perceptron.figures.drawing import marks
from perceptron.figures.drawing.artists import ArtistPen, families
from perceptron.figures.drawing.labels import Box, shortened, text_width
from perceptron.figures.drawing.palette import class_colour, class_marker
from perceptron.figures.subject import Subject

SIZE = 13
"""Of the type, in the pen's pixels."""
MOST_CLASSES, MOST_ROWS = 20, 7
CORNERS = {
    "upper left": (0, 0),
    "upper right": (1, 0),
    "lower right": (1, 1),
    "lower left": (0, 1),
    "center left": (0, 0.5),
    "center right": (1, 0.5),
}


def literal(text: str) -> str:
    """Text that matplotlib will show as it is, in a label that is free to hold mathematics."""
    return text.replace("$", r"\$") if rcParams["text.parse_math"] else text


def add_entries(ax: Axes, pen: ArtistPen, subject: Subject) -> None:
    """Add an empty line with a label for each class, and for the ring around a mistake."""
    problem, nowhere = subject.problem, np.empty((0, 2))
    entries = [
        (name, pen.marked(class_marker(index), 5.5, class_colour(index), "paper", 0, nowhere))
        for index, name in enumerate(problem.class_names[:MOST_CLASSES])
    ]
    if problem.kind != "numeric" and (len(subject.mistakes) or subject.run):
        name = "mistake (some, if many)" if len(problem.y) > marks.ALL_RINGED else "mistake"
        entries.append((name, pen.marked("o", 7, None, "ink", 1.2, nowhere)))
    known = {line.get_label() for line in ax.lines}
    for name, line in entries:
        label = literal(shortened(name, SIZE, 220))
        if not label or label.startswith("_"):  # matplotlib would leave it out.
            label = f"\N{ZERO WIDTH SPACE}{label}"
        if label not in known:
            line.set_label(label)
            line.set_in_layout(False)
            ax.add_artist(line)


def show(ax: Axes, pen: ArtistPen) -> None:
    """Put a legend where the picture is emptiest. `loc="best"` can't see the labels' room."""
    handles, labels = ax.get_legend_handles_labels()
    if not labels:
        return
    columns = math.ceil(len(labels) / MOST_ROWS)
    width = columns * (1.05 * max(text_width(label, SIZE) for label in labels) + 3 * SIZE)
    height = (1.45 * math.ceil(len(labels) / columns) + 1) * SIZE

    def covered(corner: str) -> float:
        left, top = np.multiply(CORNERS[corner], (pen.width - width, pen.height - height)).tolist()
        box = Box(left, top, left + width, top + height)
        lines = sum(stroke.crosses(*box.centre, width / 2, height / 2) for stroke in pen.strokes)
        return pen.crowd.under(left, top, width, height) + 2 * box.overlap(*pen.taken) + 50 * lines

    ax.legend(
        handles,
        labels,
        loc=min(CORNERS, key=covered),
        ncols=columns,
        prop={"size": SIZE * pen.unit, "family": families()},
        handlelength=1,
        handletextpad=0.5,
        labelspacing=0.35,
    )


def keep_labels_off(ax: Axes, pen: ArtistPen) -> None:
    """Tell the pen where the legend is, if there is one."""
    if (legend := ax.get_legend()) and legend.get_visible():
        extent: Bbox = legend.get_window_extent().transformed(ax.transAxes.inverted())
        left, bottom, right, top = (extent.get_points() * (pen.width, pen.height)).ravel().tolist()
        pen.taken.append(Box(left, pen.height - top, right, pen.height - bottom))
