"""One point's passage through a network: its numbers forward, and its gradients back."""

from typing import NamedTuple

from perceptron.core.arrays import Floats
from perceptron.core.network import Backward, Forward, NetworkModel
from perceptron.core.training.network_run import NetworkRun
from perceptron.figures.neurons import Node, network_of
from perceptron.figures.subject import Focus, Subject


class Passage(NamedTuple):
    focus: Focus
    model: NetworkModel
    """The weights that it goes through: those on show or, if `stepped`, those before the step."""
    forward: list[Forward]
    targets: Floats | None
    """What the outputs should be. A probe has no label."""
    backward: list[Backward]
    """Empty without targets, or where steps leave no slope to follow."""
    stepped: NetworkRun | None
    """The run, if its step on show learned from this point alone."""

    def output(self, node: Node) -> float:
        return float(self.forward[node.layer].outputs[node.place])

    def delta(self, node: Node) -> float:
        return float(self.backward[node.layer].deltas[node.place])


def passage_of(subject: Subject) -> Passage | None:
    """That of the focus or, failing that, of the first point."""
    problem, model, run = subject.problem, network_of(subject), subject.run
    focus = subject.focus or (Focus(problem.X[0], 0) if len(problem.y) else None)
    if focus is None:
        return None
    stepped, targets, backward = None, None, []
    if focus.index is not None and not subject.asked:  # Then the gradients are the user's to find.
        targets = problem.targets(0, 1, [focus.index])[0]
        if isinstance(run, NetworkRun) and focus.index == subject.visited and not model.curve.flat:
            stepped, model = run, run.model_at(subject.step - 1)
        backward = [] if model.curve.flat else model.backward(focus.x, targets)
    return Passage(focus, model, model.forward(focus.x), targets, backward, stepped)
