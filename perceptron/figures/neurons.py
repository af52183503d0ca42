"""A network's neurons as the pictures know them: by name, and by one number that chooses each."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.network import NetworkModel
from perceptron.core.text.numerals import sub
from perceptron.core.training.network_run import NetworkRun
from perceptron.figures.drawing.grips import Change
from perceptron.figures.subject import Subject

HIDDEN_LETTERS = "hg"


class Node(NamedTuple):
    """One neuron of a network."""

    number: int
    """What `Look.node` calls it: the neurons are counted from 0, layer after layer."""
    layer: int
    place: int
    """Its row of that layer's weights."""
    name: str

    def row(self, model: NetworkModel) -> Floats:
        """Its weights, with the bias last."""
        row: Floats = model.layers[self.layer][self.place]
        return row

    @property
    def choice(self) -> Change:
        return {"node": self.number}


@lru_cache(maxsize=4)
def nodes_of(sizes: tuple[int, ...]) -> tuple[Node, ...]:
    """For a network with so many inputs, and then so many neurons in each layer."""
    letters, nodes = (*HIDDEN_LETTERS[: len(sizes) - 2], "o"), list[Node]()
    for layer, (letter, size) in enumerate(zip(letters, sizes[1:], strict=True)):
        for place in range(size):
            name = "o" if (letter, size) == ("o", 1) else sub(letter, place)
            nodes.append(Node(len(nodes), layer, place, name))
    return tuple(nodes)


def network_of(subject: Subject) -> NetworkModel:
    assert isinstance(subject.model, NetworkModel)
    return subject.model


def either_side_of_step(subject: Subject) -> tuple[NetworkModel, NetworkModel]:
    """The network before the step on show, and after it."""
    if subject.event and isinstance(run := subject.run, NetworkRun):
        return run.model_at(subject.step - 1), run.model_at(subject.step)
    return network_of(subject), network_of(subject)


def chosen_node(subject: Subject) -> Node:
    return nodes_of(network_of(subject).sizes)[subject.look.node]


def layer_nodes(model: NetworkModel, layer: int) -> list[Node]:
    """A layer's neurons. As in a list, -1 is the last layer."""
    return [node for node in nodes_of(model.sizes) if node.layer == layer % len(model.layers)]


def source_names(model: NetworkModel, layer: int) -> list[str]:
    """The names of what goes into a layer."""
    if layer:
        return [node.name for node in layer_nodes(model, layer - 1)]
    return [sub("x", index) for index in range(model.sizes[0])]


def leads(subject: Subject, z: Floats) -> Floats:
    """For scores (n, k), how far each class is ahead of all others: positive where it wins."""
    if subject.problem.kind != "layer":
        return np.column_stack([-z[:, 0], z[:, 0]])
    top = np.sort(z, axis=1)[:, -2:]
    return np.where(z == top[:, 1:], z - top[:, :1], z - top[:, 1:])
