"""Examples and weights as pictures: each class's weights are a template to lay an example on."""

from typing import NamedTuple

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.data.dataset import LEAST_SIDE
from perceptron.core.text.numerals import num
from perceptron.core.text.phrases import count
from perceptron.figures.drawing import marks
from perceptron.figures.drawing.labels import Box
from perceptron.figures.drawing.pen import Pen
from perceptron.figures.subject import Focus, Needs, Subject, UnsuitedError
from perceptron.figures.views.images import pad, strips, tiles

MARGIN = 10
MOST_TEMPLATES = 30
NEEDS = Needs(64, "digits", pictures=True)


class Layout(NamedTuple):
    example: Box
    pad: Box | None
    weights: Box
    update: Box | None
    mistakes: Box | None


def draw(pen: Pen, subject: Subject) -> str:
    problem = subject.problem
    if not problem.side:
        has = count(problem.width, "feature") if problem.class_names else "a number to predict"
        raise UnsuitedError(
            f"Images need classes, and a square number of pixels, at least {LEAST_SIDE**2}."
            f" This neuron has {has}.",
            NEEDS,
        )
    if problem.neurons > MOST_TEMPLATES:
        raise UnsuitedError(f"Images show up to {MOST_TEMPLATES} classes, not {problem.neurons}.")
    size = 11 if pen.small and pen.width < 520 else 13 if pen.height < 520 else 15
    layout = _layout(pen, subject, size)
    focus = subject.focus or (Focus(problem.X[0], 0) if len(problem.y) else None)
    z = subject.model.scores(focus.x) if focus else None
    words = [f"Pictures of {problem.side} by {problem.side} pixels. {marks.tally(subject)}"]
    _draw_weights(pen, layout.weights, subject, z, size)
    if focus and z is not None:
        words.append(_draw_example(pen, layout.example, subject, focus, z, size))
    if layout.pad:
        pad.draw(pen, layout.pad, subject.look.sketch)
        name = "The pad is full" if pad.is_full(subject.look.sketch) else "Your drawing"
        _write_over(pen, layout.pad, name, "focus", size)
    if layout.update:
        words.append(strips.draw_update(pen, layout.update, subject, size))
    if layout.mistakes:
        strips.draw_mistakes(pen, layout.mistakes, subject, size)
    return " ".join(filter(None, words))


def _layout(pen: Pen, subject: Subject, size: float) -> Layout:
    """The example and the pad stand left of the rest or, in a narrow figure, above it."""
    left, top, right, bottom = box = pen.box.inset(MARGIN)
    has_pad, line = pen.live or bool(subject.look.sketch), 1.6 * size
    updating = strips.has_update(subject)
    if pen.width > 1.25 * pen.height:
        side = min(box.height / 2 - 1.7 * line, 0.26 * box.width)
        example = tiles.square(left, top + line, side)
        paper = tiles.square(left, bottom - side - 2, side)
        left += side + 2 * size
    else:
        side = min(0.33 * box.height - line, 0.36 * box.width)
        example = tiles.square(left + (box.width / 2 - side) / 2, top + line, side)
        paper = tiles.square(left + (1.5 * box.width - side) / 2, top + line, side)
        top = example.bottom + line + 2
    strip = min(max(0.21 * (bottom - top), 6 * size), 110)
    lower, upper = (
        Box(left, bottom - n * strip + 6, right, bottom - (n - 1) * strip) for n in (1, 2)
    )
    update: Box | None = upper
    mistakes: Box | None = lower
    if bottom - top < 28 * size or not (pen.live or updating):  # One strip, for what matters now.
        upper, busy = lower, updating and not subject.chosen
        update, mistakes = (lower, None) if busy else (None, lower)
    weights = Box(left, top, right, upper.top - 8)
    return Layout(example, paper if has_pad else None, weights, update, mistakes)


def _write_over(pen: Pen, box: Box, text: str, colour: str, size: float) -> None:
    room = 1.1 * box.width + size if pen.width > 1.25 * pen.height else pen.width / 2
    pen.text(text, (box.centre[0], box.top - 0.9 * size), colour, size, bold=True, room=room)


def _draw_example(
    pen: Pen, box: Box, subject: Subject, focus: Focus, z: Floats, size: float
) -> str:
    problem, guess = subject.problem, int(subject.model.classes(z))
    tiles.draw_example(pen, box, problem, focus.x)
    tiles.frame(pen, [box], "ink", 1.5)
    name, verdict = "x: what it sees", f"It says {problem.class_names[guess]}"
    wrong = focus.index is not None and guess != problem.classes[focus.index]
    if focus.index is not None:
        held_out = "" if problem.train[focus.index] else ", test"
        name = f"x: point {problem.numbers[focus.index]}{held_out}"
        if wrong:
            verdict += f", not {problem.class_names[problem.classes[focus.index]]}"
    if subject.focus and not subject.chosen and strips.has_update(subject):
        verdict = verdict.replace("It says", "Now it says", 1)
    _write_over(pen, box, name, "ink", size)
    below, colour = (box.centre[0], box.bottom + size), "negative" if wrong else "w"
    pen.text(verdict, below, colour, size + 1, bold=True, room=2 * box.centre[0] - 4)
    return f"{name}. {verdict}. The scores are {', '.join(map(num, z))}."


def _draw_weights(pen: Pen, box: Box, subject: Subject, z: Floats | None, size: float) -> None:
    """Every template on one scale of colour, each over its score as a number and a bar."""
    problem, w = subject.problem, subject.theta[:, :-1]
    key = "Weights: ink on blue raises a score, on orange lowers it"
    if (problem.scaler.spread != 1).any():
        key = "Weights of standardised pixels: blue is +, orange is −"
    pen.text(key, (box.centre[0], box.top + size / 2), "quiet", size, room=box.width)
    box, label, gap = box._replace(top=box.top + 1.5 * size), 1.3 * size + 10, 0.8 * size

    def side_in(columns: int) -> float:
        return min(box.width / columns - gap, box.height / -(-len(w) // columns) - label)

    columns = max(range(1, len(w) + 1), key=lambda c: (int(side_in(c)), -c))
    side, rows = max(side_in(columns), 4), -(-len(w) // columns)
    pitch = min(box.width / columns, 1.5 * side + 2 * gap)
    left = box.centre[0] - (columns - 1) * pitch / 2 - side / 2
    top = box.centre[1] - rows * (side + label) / 2
    largest, boxes = float(np.sort(abs(w), axis=None)[-1 - w.size // 100] or abs(w).max()), []
    for index, template in enumerate(w):
        row, column = divmod(index, columns)
        boxes.append(tiles.square(left + column * pitch, top + row * (side + label), side))
        tiles.draw_signed(pen, boxes[-1], template, largest)
    tiles.frame(pen, boxes, "quiet", 1)
    if z is None:
        return
    layer, guess = len(w) > 1, int(subject.model.classes(z))
    names = problem.class_names if layer else problem.class_names[1:]
    bars, reach = [], float(abs(z).max()) or 1.0
    for index, (tile, name, score) in enumerate(zip(boxes, names, z.tolist(), strict=True)):
        won, (middle, _) = index == guess and layer, tile.centre
        at, room = (middle, tile.bottom + 8 + 0.6 * size), pitch - 2 if layer else box.width
        short = name if len(name) < room / size - 2 else f"{name[: max(1, int(room / size) - 3)]}…"
        words = f"{short}: {num(score, 3)}" if room > 3 * size else name  # The bar has the score.
        pen.text(words, at, "w" if won else "ink", size, bold=won, room=room)
        end = middle + score / reach * side / 2
        bars.append(
            Box(min(middle, end) - 0.5, tile.bottom + 4, max(middle, end) + 0.5, tile.bottom + 8)
        )
    for colour, chosen in (("class1", z > 0), ("class0", z <= 0)):
        pen.rectangles([bars[index] for index in np.flatnonzero(chosen)], colour)
    if layer:
        tiles.frame(pen, [boxes[guess]], "w", 3)
