"""One window on the plane for a whole run, so that its steps can be compared."""

from dataclasses import replace

from perceptron.core.geometry import length
from perceptron.figures.subject import Subject
from perceptron.figures.views.plane.projection import as_it_is


def framed(subject: Subject, stages: list[Subject]) -> Subject:
    """With a window that takes in the origin, if the lines of these stages often miss the data.

    The early lines of a run from zero pass close to the origin.
    """
    low, high = subject.problem.bounds
    if len(low) > 2 or length(low + high) > 8 * length(high - low):  # The data would be a speck.
        return subject
    scores = (stage.model.scores(subject.problem.X) for stage in stages)
    if sum(z.min() > 0 or z.max() < 0 for z in scores) < len(stages) / 4:
        return subject
    window = as_it_is(subject.problem, bias=False).window
    return replace(subject, look=replace(subject.look, window=window))
