"""Marks that mean the same in every view: data points, mistakes, the chosen point, a vector."""

import numpy as np

from perceptron.core.arrays import Floats, Ints
from perceptron.core.geometry import length, turned
from perceptron.core.text.phrases import count
from perceptron.figures.drawing.crowd import Crowd
from perceptron.figures.drawing.grips import CROWD
from perceptron.figures.drawing.labels import Box, text_width
from perceptron.figures.drawing.palette import class_colour, class_marker
from perceptron.figures.drawing.pen import Pen
from perceptron.figures.subject import Subject

FEW = 30
"""Up to this many points are drawn large."""
MOST_RINGS = 120
ALL_RINGED = 400
"""With up to this many points, every mistake has its ring."""
NO_BOUNDARY = "w = 0, so there is no boundary: every point scores b."


def sample(n: int, most: int = CROWD) -> Ints:
    """Up to `most` of the indices below n, spread evenly and in step with no pattern of rows."""
    if n <= most:
        return np.arange(n)
    place = np.arange(most)
    return ((place + place * 0.618034 % 1) * (n / most)).astype(np.intp)


def sample_note(subject: Subject, shown: Ints) -> list[str]:
    n = len(subject.problem.y)
    return [f"Showing {len(shown):,} of {n:,} points."] if len(shown) < n else []


def thinning_note(subject: Subject) -> list[str]:
    """What `draw_points` does to all the points of a crowd."""
    n = len(subject.problem.y)
    return [f"The {n:,} points are thinned where they overlap."] if n > CROWD else []


def point_radius(pen: Pen, subject: Subject) -> float:
    n = len(subject.problem.y)
    if n <= FEW:
        return 6.4 if pen.small else 8
    radius = 5.5 if n <= 300 else 4 if n <= CROWD else 2.75
    shrink = min(max(min(pen.width, pen.height) / 560, 0.65), 1)
    return max(2.2, round(radius * shrink * pen.point_scale, 1))


def keep_labels_off(pen: Pen, pixels: Floats) -> None:
    """Tell the pen of a crowd of points. `draw_points` tells it of a few."""
    if len(pixels) > FEW and not pen.draft:
        squares, columns = Crowd.of(pixels, pen.width, pen.height)
        pen.crowd = Crowd(squares | pen.crowd.squares, columns)


def draw_points(
    pen: Pen, subject: Subject, pixels: Floats, indices: Ints, radius: float = 0
) -> None:
    """The problem's points `indices`, which lie at `pixels`. Test points are hollow."""
    problem, radius = subject.problem, radius or point_radius(pen, subject)
    if len(indices) > CROWD:
        keep = _one_a_cell(pixels, pen.room, 1.8 * radius)
        pixels, indices = pixels.take(keep, axis=0), indices[keep]
    groups = 2 * problem.classes[indices] + problem.train[indices]
    for group in np.flatnonzero(np.bincount(groups)).tolist():
        index, training = divmod(group, 2)
        colour, shape = class_colour(index), class_marker(index)
        if problem.kind == "numeric":
            colour, shape = "ink", "o"
        members = pixels.compress(groups == group, axis=0)
        if training:
            pen.markers(
                members, shape, radius, colour, "paper", min(0.8, radius / 7) if radius > 3 else 0
            )
        else:
            pen.markers(members, shape, radius - 0.7, "paper", colour, min(1.8, radius / 2.5))
    if len(indices) <= FEW:
        for pixel in pixels.tolist():
            pen.avoid(pixel, radius)


def ringed(subject: Subject, among: Ints | None = None) -> Ints:
    """The mistakes that get a ring: all of a few, or some of many."""
    if not subject.is_judged:
        return subject.mistakes[:0]
    wrong = subject.mistakes if among is None else among[subject.wrong[among]]
    if len(wrong) <= MOST_RINGS or len(subject.wrong) <= ALL_RINGED:
        return wrong
    # Always the same candidates, so that rings don't flicker as the line moves.
    candidates = sample(len(subject.wrong), 2 * MOST_RINGS) if among is None else among[::4]
    return candidates[subject.wrong[candidates]]


def draw_rings(pen: Pen, subject: Subject, pixels: Floats) -> None:
    """Mark mistakes."""
    if not subject.is_judged:
        return
    radius = point_radius(pen, subject)
    if radius > 6:
        pen.markers(pixels, "o", 1.35 * radius + 2.5, None, "ink", 2)
        if len(subject.problem.y) <= 8:
            for pixel in pixels.tolist():
                pen.avoid(pixel, 1.35 * radius + 3.5)
    else:  # Close and fine, or a crowd of them would be a blot.
        pen.markers(pixels, "o", 1.2 * radius + 1.2, None, "ink", 1.2 if radius > 4.5 else 0.9)


def tied(subject: Subject, among: Ints | None = None) -> Ints:
    """The points that are marked as lying on the boundary: all of a few, or some of many."""
    ties = subject.ties if subject.is_judged else subject.ties[:0]
    if among is not None and len(ties):
        ties = among[subject.z[among] == 0]
    return ties[sample(len(ties), MOST_RINGS)]


def draw_ties(pen: Pen, subject: Subject, pixels: Floats) -> None:
    """Mark points on the boundary with a diamond, which shows around a mistake's ring too."""
    if subject.is_judged and len(subject.ties):
        radius = point_radius(pen, subject)
        size, width = (1.6 * radius + 4.5, 1.3) if radius > 6 else (1.5 * radius + 1.8, 0.9)
        pen.markers(pixels, "D", size, None, "ink", width)


def draw_focus(pen: Pen, subject: Subject, pixel: Floats, *, probe: bool = True) -> None:
    """Mark `subject.focus`: a ring around a data point, or a cross for the probe."""
    radius = 1.35 * point_radius(pen, subject) + 7
    if probe and subject.look.probe:
        pen.markers([pixel], "X", 7, "focus", "paper", 1)
    pen.markers([pixel], "o", radius, None, "focus", 3)
    pen.avoid(pixel, radius)


def draw_legend(pen: Pen, subject: Subject, y: float = 13) -> None:
    """Draw the key to the classes and the marks, in one line along the top."""
    if pen.frame:
        return
    problem, size = subject.problem, 12 if pen.small else 14
    classes = range(min(len(problem.class_names), 7 if pen.small else 12))
    entries = [(subject.class_label(index), class_colour(index)) for index in classes]
    entries = entries[::-1] if problem.kind == "binary" else entries
    ring = "◯ mistake (some, if many)" if len(problem.y) > ALL_RINGED else "◯ mistake"
    if subject.is_judged or not entries:
        entries.append((ring if entries else f"● {problem.label_name}", "ink"))
    if len(problem.training) < len(problem.y):
        entries.append(("hollow: test", "quiet"))
    wanted = sum(text_width(text, size, True) + size for text, _ in entries)
    x = pen.room.left if pen.room.left + wanted < pen.width and not pen.small else 8
    shrunk = round(max(10, size * min(1, (pen.width - x) / wanted)), 1)
    widths = [text_width(text, shrunk, True) for text, _ in entries]
    room = pen.width if shrunk > 10 else _fair_share(widths, pen.width - x - shrunk * len(widths))
    for text, colour in entries:
        x += pen.text(text, (x, y), colour, shrunk, 0, bold=True, room=room).width + shrunk


def _fair_share(wanted: list[float], total: float) -> float:
    """The most that any may have, if those that want less leave the rest to the others."""
    for others, least in reversed(list(enumerate(sorted(wanted, reverse=True)))):
        if least * (others + 1) > total:
            return total / (others + 1)
        total -= least
    return max(wanted)


def share_in_view(box: Box, tail: Floats, reach: Floats) -> float:
    """How much of the arrow from `tail` to `tail + reach` fits in the box, from 0 to 1."""
    (x, y), (dx, dy) = tail.tolist(), reach.tolist()
    across = ((box.right if dx > 0 else box.left) - x) / dx if dx else 1.0
    down = ((box.bottom if dy > 0 else box.top) - y) / dy if dy else 1.0
    return float(max(0.0, min(1.0, across, down)))


def draw_vector(
    pen: Pen, tail: Floats, tip: Floats, colour: str, *, shortened: bool, width: float = 4
) -> None:
    """An arrow; if it is shortened, with a break in its shaft."""
    pen.arrow(tail, tip, colour, width)
    if shortened and (span := length(tip - tail)) > 30:
        along, middle = (tip - tail) / span, tail + 0.6 * (tip - tail)
        slant = 9 * turned(along) + 3 * along
        pen.line([middle - slant, middle + slant], "paper", 6)
        sides = [middle - 4 * along, middle + 4 * along]
        pen.lines([[side - slant, side + slant] for side in sides], colour, 2)


def data_notes(subject: Subject) -> list[str]:
    """What is unusual about the data or the weights, whatever the view."""
    problem, notes = subject.problem, []
    if not len(problem.y):
        notes.append("There are no points yet. In the Plane view, choose Add and tap.")
    elif problem.kind == "binary" and 0 in problem.counts:
        notes.append("All the points are of one class, so there is nothing to separate.")
    if subject.linear and not subject.norm:
        notes.append(NO_BOUNDARY)
    if subject.is_judged and len(subject.ties):
        name = problem.class_names[int(subject.model.classes(np.zeros(1)))]
        notes.append(f"◇ On the boundary, z = 0 counts as {name}.")
    return notes


def tally(subject: Subject) -> str:
    """A sentence that counts the points and the mistakes."""
    problem, points = subject.problem, count(len(subject.problem.y), "point")
    if problem.kind == "numeric":
        return f"It has {points}, each with a number to predict."
    pairs = zip(problem.counts, problem.class_names, strict=False)
    groups = ", ".join(f"{n:,} {name}" for n, name in pairs)
    groups = groups if len(problem.class_names) <= 7 else f"in {len(problem.class_names)} classes"
    if not subject.is_judged:
        return f"It has {points} ({groups})."
    return f"It has {points} ({groups}), {count(len(subject.mistakes), 'mistake')}."


def _one_a_cell(pixels: Floats, box: Box, cell: float) -> Ints:
    """One point for each small square of the box that has any: the others would lie beneath it."""
    columns, rows = int(box.width / cell) + 3, int(box.height / cell) + 3
    column = ((pixels[:, 0] - box.left) / cell + 1).clip(0, columns - 1).astype(np.intp)
    row = ((pixels[:, 1] - box.top) / cell + 1).clip(0, rows - 1).astype(np.intp)
    owner = np.full(columns * rows, -1)
    owner[row * columns + column] = np.arange(len(pixels))
    return owner[owner >= 0]
