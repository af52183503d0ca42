"""A step of a layer or of a network as one question, with every neuron's weights end to end."""

import numpy as np

from perceptron.core.training.network_run import NetworkRun
from perceptron.core.training.run import Event, Run
from perceptron.figures.neurons import nodes_of
from perceptron.lab.by_hand.question import Neuron, Question, question_of
from perceptron.lab.state.derived import problem_of
from perceptron.lab.state.scene import Scene


def question_of_all(scene: Scene, run: Run, event: Event) -> Question:
    question, problem = question_of(scene, event), problem_of(scene)
    names, before, after = problem.class_names, [*event.before], [*event.after]
    if isinstance(run, NetworkRun):
        old, new = run.model_at(event.step - 1), run.model_at(event.step)
        nodes = nodes_of(old.sizes)
        names = tuple(node.name for node in nodes)
        before, after = ([node.row(model) for node in nodes] for model in (old, new))
        batch = problem.training[np.sort(run.batch_at(event.step))]
        question = question._replace(batch=tuple(batch.tolist()))
    ends = np.cumsum([len(row) for row in before]).tolist()
    places = (range(end - len(row), end) for row, end in zip(before, ends, strict=True))
    return question._replace(
        step=question.step._replace(before=np.concatenate(before), after=np.concatenate(after)),
        several=tuple(map(Neuron, names, places)),
    )
