"""The kernel rule's points, each sized by its count of updates."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.similarity import KernelModel
from perceptron.core.text.phrases import count
from perceptron.figures.drawing import marks
from perceptron.figures.drawing.palette import class_colour, class_marker
from perceptron.figures.drawing.pen import Pen
from perceptron.figures.subject import Subject

FULL_SIZE = 6
"""The count that gets the largest mark, until some point has more."""
GRADES = 6
"""How many different sizes a mark can have."""
MOST_NUMBERED = 12


def _model(subject: Subject) -> KernelModel | None:
    """The subject's model, if it has a count for each of the subject's training points."""
    model, X = subject.model, subject.problem.examples[0]
    if isinstance(model, KernelModel) and (model.X is X or np.array_equal(model.X, X)):
        return model
    return None


def model_before(subject: Subject) -> KernelModel | None:
    """What the update on show started from, if that had a boundary."""
    model, event = _model(subject), subject.event
    if model and event and event.updated and event.before.any():
        return replace(model, theta=event.before)
    return None


def notes(subject: Subject) -> list[str]:
    model = _model(subject)
    if model is None or not len(model.y):
        return []
    if not len(model.support):
        return ["Every α is 0 so far, so every point scores 0."]
    if model.alpha.max() == 1:
        return ["Each enlarged mark has had one update: α = 1."]
    most = count(int(model.alpha.max()), "update")
    return [f"A larger mark has had more updates, α. The largest has had {most}."]


def draw(pen: Pen, subject: Subject, pixels: Floats, draw_data: Callable[[], None]) -> None:
    """Beneath each of the points, which lie at `pixels`, a mark that grows with its count."""
    model, problem = _model(subject), subject.problem
    if model is None or not len(model.support):
        draw_data()
        return
    places, alpha = problem.training[model.support], model.alpha[model.support]
    grades = np.ceil(GRADES * np.sqrt(alpha / max(alpha.max(), FULL_SIZE))).astype(np.intp)
    least = marks.point_radius(pen, subject)
    radii = least + 1.5 + min(2.4 * least, 15) * np.arange(GRADES + 1) / GRADES
    groups = 2 * grades + problem.classes[places]
    for group in np.flatnonzero(np.bincount(groups)).tolist()[::-1]:
        grade, index = divmod(group, 2)
        colour, members = class_colour(index), pixels[places[groups == group]]
        pen.markers(members, class_marker(index), float(radii[grade]), f"{colour}:45", colour, 1.2)
    draw_data()
    if len(problem.y) <= MOST_NUMBERED:
        for place, updates, grade in zip(places, alpha.tolist(), grades, strict=True):
            if pen.room.holds(*pixels[place]):
                pen.tag(f"α = {updates:,.0f}", pixels[place], colour="w", gap=radii[grade] + 4)
