"""The key to the classes, as entries that `ax.legend()` finds beside the user's own."""

import math

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes

from perceptron.figures.drawing import marks
from perceptron.figures.drawing.artists import ArtistPen, families
from perceptron.figures.drawing.labels import Box, crossings, shortened, text_width
from perceptron.figures.drawing.palette import class_colour, class_marker
from perceptron.figures.subject import Subject

SIZE = 13
"""Of the type, in the pen's pixels."""
LEAST_ROOM = 280
"""Pixels. In a smaller picture a legend would hide the points."""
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


def add_entries(ax: Axes, pen: ArtistPen, subject: Subject, *, moving: bool) -> None:
    """Add an empty line with a label for each class, and for the ring around a mistake."""
    problem, nowhere = subject.problem, np.empty((0, 2))
    entries = [
        (name, pen.marked(class_marker(index), 5.5, class_colour(index), "paper", 0, nowhere))
        for index, name in enumerate(problem.class_names[:MOST_CLASSES])
    ]
    if problem.kind != "numeric" and (len(subject.mistakes) or moving):
        rings = marks.ringed(subject, marks.sample(len(problem.y)) if problem.width > 2 else None)
        some = len(problem.y) > marks.ALL_RINGED if moving else len(rings) < len(subject.mistakes)
        name = "mistake (some)" if some else "mistake"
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


def show(ax: Axes, pen: ArtistPen) -> bool:
    """Put a legend where the picture is emptiest, and say whether it lies on a label there.

    `loc="best"` would move from frame to frame, and is slow on a crowd.
    """
    handles, labels = ax.get_legend_handles_labels()
    if not labels or min(pen.width, pen.height) < LEAST_ROOM:
        return False
    columns = math.ceil(len(labels) / MOST_ROWS)
    width = columns * (1.05 * max(text_width(label, SIZE) for label in labels) + 3 * SIZE)
    height = (1.45 * math.ceil(len(labels) / columns) + 1) * SIZE

    def box_at(corner: str) -> Box:
        left, top = np.multiply(CORNERS[corner], (pen.width - width, pen.height - height)).tolist()
        return Box(left, top, left + width, top + height)

    def covered(corner: str) -> float:
        left, top, _, _ = box = box_at(corner)
        lines = crossings(pen.strokes, *box.centre, width / 2, height / 2)
        return pen.crowd.under(left, top, width, height) + 2 * box.overlap(*pen.taken) + 50 * lines

    ax.legend(
        handles,
        labels,
        loc=(corner := min(CORNERS, key=covered)),
        ncols=columns,
        prop={"size": SIZE * pen.unit, "family": families()},
        handlelength=1,
        handletextpad=0.5,
        labelspacing=0.35,
    )
    return box_at(corner).overlap(*(label.box for label in pen.labels)) > 0


def keep_labels_off(ax: Axes, pen: ArtistPen) -> None:
    """Tell the pen where the legend is, if there is one."""
    if (legend := ax.get_legend()) and legend.get_visible():
        corners = legend.get_window_extent().get_points() - ax.bbox.p0
        left, bottom, right, top = (corners * 72 / ax.figure.dpi / pen.unit).ravel().tolist()
        pen.taken.append(Box(left, pen.height - top, right, pen.height - bottom))
