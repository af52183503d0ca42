"""The rows under the weights: an update as a sum of pictures, and the mistakes to browse."""

import numpy as np

from perceptron.core.text.phrases import count
from perceptron.figures.drawing.grips import Cloud
from perceptron.figures.drawing.labels import Box, shortened
from perceptron.figures.drawing.pen import Pen
from perceptron.figures.subject import Subject
from perceptron.figures.views.images import tiles

MOST_MOVED = 2
SPOTS = np.array([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)]) / 3
"""A picture is tapped near any of these places, in shares of its side from its middle."""


def has_update(subject: Subject) -> bool:
    return subject.event is not None and subject.event.updated


def draw_update(pen: Pen, box: Box, subject: Subject, size: float) -> str:
    """old w + x = new w, for each of one or two neurons that the step moved.

    The middle picture has its own scale of colour: beside grown weights it would look blank.
    """
    event, problem = subject.event, subject.problem
    if event is None or not event.updated:
        words = (
            "The last step needed no update." if event else pen.hint("Each update will show here.")
        )
        pen.text(words, box.centre, "quiet", size, room=box.width)
        return ""
    change = (event.after - event.before)[:, :-1]
    moved = np.flatnonzero(change.any(axis=1)).tolist()
    moved = moved if 1 <= len(moved) <= MOST_MOVED else [subject.look.neuron]
    x = None if subject.visited is None else problem.X[subject.visited]
    signs = {c: -1 if x is not None and change[c] @ x < 0 else 1 for c in moved}
    part, gap = box.width / len(moved), 1.3 * size
    side = min(box.height - 1.7 * size, (part - 3.4 * gap) / 3)
    boxes: list[Box] = []
    said = []
    for place, neuron in enumerate(sorted(moved, key=lambda c: -signs[c])):
        left = box.left + (place + 0.5) * part - 1.5 * side - gap
        old, step, new = (tiles.square(left + i * (side + gap), box.top, side) for i in range(3))
        before, after = event.before[neuron, :-1], event.after[neuron, :-1]
        largest = float(max(abs(before).max(), abs(after).max()))
        tiles.draw_signed(pen, old, before, largest)
        tiles.draw_signed(pen, step, signs[neuron] * change[neuron], abs(change[neuron]).max())
        tiles.draw_signed(pen, new, after, largest)
        boxes += old, step, new
        for sign, after_box in (("+" if signs[neuron] > 0 else "−", old), ("=", step)):
            pen.text(sign, (after_box.right + gap / 2, old.centre[1]), size=size + 3, bold=True)
        whose = f" of {problem.class_names[neuron]}" if problem.kind == "layer" else ""
        is_x = (
            x is not None
            and (signs[neuron] * change[neuron]).round(9).tolist() == x.round(9).tolist()
        )
        middle = "x" if is_x else "the step"
        for name, tile in (
            (f"w{whose}" if whose else "old w", old),
            (middle, step),
            ("new w", new),
        ):
            below = tile.centre[0], tile.bottom + 0.9 * size
            pen.text(name, below, "focus" if tile is step else "ink", size, room=side + gap - 2)
        said.append(f"{'added to' if signs[neuron] > 0 else 'taken from'} w{whose}")
    tiles.frame(pen, boxes, "quiet", 1)
    return f"In this update, a picture is {' and '.join(said)}."


def draw_mistakes(pen: Pen, box: Box, subject: Subject, size: float) -> None:
    """A page of the mistakes: the one that holds the selected point, or would."""
    problem, wrong = subject.problem, subject.mistakes
    side = min(box.height - 3 * size, 64)
    pitch = max(side + 8, 2.9 * size)
    most = max(1, int((box.width + 8) / pitch))
    selected = problem.index_of(subject.look.selected)
    place = min(int(wrong.searchsorted(selected or 0)), max(len(wrong) - 1, 0))
    first = place // most * most
    shown = wrong[first : first + most]
    heading = "It gets every example right."
    if len(wrong):
        heading = count(len(wrong), "mistake")
        if len(wrong) > most:
            heading = f"Mistakes {first + 1:,} to {first + len(shown):,} of {len(wrong):,}"
        heading += "" if pen.small else ": what each is → what it says"
    pen.text(heading, (box.left, box.top + size / 2), "ink", size, 0, bold=True, room=box.width)
    guesses = subject.model.classes(subject.scores[shown]).tolist()
    boxes = []
    for order, (index, guess) in enumerate(zip(shown.tolist(), guesses, strict=True)):
        tile = tiles.square(box.left + order * pitch + 2, box.top + 1.4 * size, side)
        tiles.draw_example(pen, tile, problem, problem.X[index])
        pair = problem.classes[index], guess
        names = (
            shortened(problem.class_names[c].removeprefix("the "), size - 1, 0.42 * pitch)
            for c in pair
        )
        below = tile.centre[0], tile.bottom + 0.85 * size
        pen.text("→".join(names), below, "ink", size - 1, room=pitch - 2)
        boxes.append(tile)
    tiles.frame(pen, boxes, "quiet", 1)
    tiles.frame(pen, [boxes[i] for i in np.flatnonzero(shown == selected)], "focus", 3)
    spots = np.array([tile.centre for tile in boxes]).reshape(-1, 1, 2) + side * SPOTS
    pen.grips.cloud = Cloud(lambda: spots.reshape(-1, 2), problem.rows[shown].repeat(len(SPOTS)))
