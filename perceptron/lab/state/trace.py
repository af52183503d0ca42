"""One step of a run as the user sees it. The trace, its file and the arithmetic all read this."""

from typing import NamedTuple

from perceptron.core.arrays import Floats
from perceptron.core.training.run import Event
from perceptron.figures.subject import Subject


class Visit(NamedTuple):
    """One example, as it stood before the step."""

    place: int
    """Its index in the problem."""
    point: int
    """What it is called on screen, which is also its row in the exported data."""
    x: Floats
    score: float
    output: float
    target: float
    """The output that it should have."""
    row: int
    """Its index among the training points."""


class Step(NamedTuple):
    """What one step did to one neuron."""

    number: int
    epoch: int
    visit: Visit | None
    """A step that looks at every example at once has none."""
    updated: bool
    before: Floats
    after: Floats
    gradient: Floats | None


def step_of(subject: Subject, event: Event, neuron: int) -> Step:
    """An event of the subject's run."""
    gradient = None if event.gradient is None else event.gradient[neuron]
    before, after = event.before[neuron], event.after[neuron]
    visit = _visit(subject, event, neuron)
    return Step(event.step, event.epoch, visit, event.updated, before, after, gradient)


def _visit(subject: Subject, event: Event, neuron: int) -> Visit | None:
    if event.row is None or event.score is None:
        return None
    problem, model = subject.problem, subject.model
    index = int(problem.training[event.row])
    return Visit(
        index,
        int(problem.numbers[index]),
        problem.X[index],
        float(event.score[neuron]),
        float(model.outputs(event.score)[neuron]),
        float(problem.targets(*model.targets, [index])[0, neuron]),
        event.row,
    )
