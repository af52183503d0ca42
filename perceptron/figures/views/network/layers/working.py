"""The chosen neuron's arithmetic for one point, with enough digits to check it on paper."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from perceptron.core.text.numerals import num
from perceptron.core.text.precision import precision_for
from perceptron.figures.drawing.labels import LINE_HEIGHT, Box, text_width, wrapped
from perceptron.figures.drawing.pen import Pen
from perceptron.figures.neurons import Node, chosen_node, network_of
from perceptron.figures.subject import Subject
from perceptron.figures.views.network.layers.passage import Passage

MOST_TERMS = 9
"""Eight weights and a bias. A longer sum is left in symbols."""
LEGIBLE = 10
"""Pixels. Sooner than use smaller type, shorten the sums."""
SLOPES = {"tanh": "1 − {0}²", "sigmoid": "{0}×(1 − {0})"}
"""A curve's slope in terms of its output, where it has such a formula."""
COLOURS = {"Forward": "focus", "Back": "class5", "Gradient": "class5", "Update": "w"}

Line = tuple[str, str]
"""A heading and its arithmetic."""


def lines(subject: Subject, passage: Passage, most: int = MOST_TERMS) -> list[Line]:
    node = chosen_node(subject)
    written = [("Forward", _forward(node, passage, most))]
    if passage.backward:
        written += [
            ("Back", _back(node, passage, most)),
            ("Gradient", _gradient(node, passage, most)),
        ]
    if passage.stepped:
        written.append(("Update", _update(node, passage, subject, most)))
    return written


def _sum(terms: Sequence[Sequence[float]], total: float) -> str:
    """Such as 2×(−1) + 3 = 1."""
    factor = precision_for((terms, total)).factor
    return f"{' + '.join('×'.join(map(factor, term)) for term in terms)} = {num(total)}"


def _forward(node: Node, passage: Passage, most: int) -> str:
    model, flow = passage.model, passage.forward[node.layer]
    *w, b = node.row(model).tolist()
    z, terms = float(flow.scores[node.place]), [*zip(w, flow.inputs.tolist(), strict=True)]
    total = f"w·x + b = {num(z)}"
    if len(terms) < most:
        total = _sum([*terms, (b,)], z)
    curve = f"{model.hidden_activation.replace('relu', 'ReLU')}(z)"
    if node.layer == len(model.layers) - 1:
        curve = model.output_formula()
    return f"z = {total}, so {node.name} = {curve} = {num(passage.output(node))}"


def _back(node: Node, passage: Passage, most: int) -> str:
    model, back = passage.model, passage.backward[node.layer]
    delta, output = passage.delta(node), passage.output(node)
    if back.blame is None or back.slopes is None:
        assert passage.targets is not None
        target, formula = float(passage.targets[node.place]), f"{node.name} − target"
        slopes = []
        if model.loss == "squared" and model.activation == "sigmoid":
            slopes = [output, 1 - output]
            formula = f"({formula})×{SLOPES['sigmoid'].format(node.name)}"
        digits = precision_for(([(output, *slopes), (-target, *slopes)], delta * model.spread))
        error = f"{digits.text(output)} − {digits.factor(target)}"
        error = "×".join([f"({error})", *map(digits.factor, slopes)]) if slopes else error
        if model.spread != 1:
            formula, error = (f"({text})/{num(model.spread)}" for text in (formula, error))
        return f"δ = {formula} = {error} = {num(delta)}"
    slope, above = float(back.slopes[node.place]), node.layer + 1
    weights, deltas = model.layers[above][:, node.place], passage.backward[above].deltas
    terms: list[tuple[float, ...]] = list(zip(weights.tolist(), deltas.tolist(), strict=True))
    if len(terms) > most:
        terms = [(float(back.blame[node.place]),)]
    factor = precision_for(([(*term, slope) for term in terms], delta)).factor
    blame = " + ".join("×".join(map(factor, term)) for term in terms)
    rule = SLOPES.get(model.hidden_activation, "1 if z > 0, else 0").format(node.name)
    product = f"{factor(slope)}×[{blame}] = {num(delta)}"
    return f"δ = slope×Σ(weight×δ ahead) = {product}. The slope is {rule}"


def _listed(numbers: Sequence[str], most: int) -> str:
    shown = [*numbers[:most], "…"] if len(numbers) > most else numbers
    return f"({', '.join(shown)})"


def _gradient(node: Node, passage: Passage, most: int) -> str:
    delta = passage.delta(node)
    inputs = [*passage.forward[node.layer].inputs.tolist(), 1.0][: most + 1]
    digits = precision_for(*(([(delta, x)], delta * x) for x in inputs))
    factors, products = map(digits.text, inputs), (num(delta * x) for x in inputs)
    product = f"{digits.text(delta)}×{_listed([*factors], most)}"
    return f"δ×inputs = {product} = {_listed([*products], most)}"


def _update(node: Node, passage: Passage, subject: Subject, most: int) -> str:
    assert passage.stepped
    rate, old, new = passage.stepped.rate, node.row(passage.model), node.row(network_of(subject))
    gradient, name = passage.backward[node.layer].gradient[node.place], "gradient"
    if passage.stepped.penalised:
        gradient, name = (old - new) / rate, "(gradient + penalty)"
    rows = np.column_stack([old, gradient, new])[: most + 1].tolist()
    digits = precision_for(*(([(w,), (-rate, slope)], after) for w, slope, after in rows))
    before, slopes = (_listed([digits.text(row[at]) for row in rows], most) for at in (0, 1))
    after = _listed([num(row[2]) for row in rows], most)
    return f"old − rate×{name} = {before} − {digits.text(rate)}×{slopes} = {after}"


def height(pen: Pen, subject: Subject) -> float:
    """It doesn't depend on the numbers, so that the diagram above holds still."""
    model = network_of(subject)
    size, characters = 11 if pen.small else 15, 55 + 18 * min(max(model.sizes[:-1]), 8)
    each = max(0.5 * size * characters / max(pen.width - 80, 40), 1)
    rows = math.ceil(each * (1 if model.curve.flat else 4))
    return min(rows * size * LINE_HEIGHT + 16, (0.34 if pen.small else 0.27) * pen.height)


def _ways(pen: Pen, subject: Subject, passage: Passage) -> Iterator[tuple[list[Line], int]]:
    """What could be written and in what size, best first."""
    for most, least in ((MOST_TERMS, LEGIBLE), (3, 8)):
        written = lines(subject, passage, most)
        for size in range(12 if pen.small else 16, least - 1, -1):
            yield written, size


def write(pen: Pen, box: Box, subject: Subject, passage: Passage) -> None:
    """As fully as fits, in the largest type that fits."""
    for written, size in _ways(pen, subject, passage):
        indent, pitch = text_width("Gradient", size, True) + size, size * LINE_HEIGHT
        rows = [wrapped(text, size, box.width - indent - 4) for _, text in written]
        if sum(map(len, rows)) * pitch + 3 * len(rows) + 3 <= box.height:
            break
    pen.line([(box.left, box.top), (box.right, box.top)], "grid", 1)
    y = box.top + 4 + pitch / 2
    for (heading, _), parts in zip(written, rows, strict=True):
        if y + (len(parts) - 1) * pitch > box.bottom:
            return
        pen.text(heading, (box.left + 2, y), COLOURS[heading], size, 0, bold=True)
        for part in parts:
            pen.text(part, (box.left + 2 + indent, y), "ink", size, 0)
            y += pitch
        y += 3
