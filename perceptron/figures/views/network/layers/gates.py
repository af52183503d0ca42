"""A network of steps as logic gates: what each neuron computes, and the truth table."""

from itertools import product

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.hyperplane import layer_scores
from perceptron.core.text.numerals import num
from perceptron.figures.drawing.grips import Cloud
from perceptron.figures.drawing.labels import Box
from perceptron.figures.drawing.pen import Pen
from perceptron.figures.neurons import Node, network_of, nodes_of, source_names
from perceptron.figures.subject import Subject
from perceptron.figures.views.network.layers.passage import Passage
from perceptron.figures.views.network.matrices import Table

MOST_ROWS = 8


def names(subject: Subject) -> dict[Node, str]:
    """Each neuron's gate, or "" if that has no name. Empty unless the data is a truth table."""
    model, problem = network_of(subject), subject.problem
    small = problem.kind == "binary" and 0 < len(problem.y) <= MOST_ROWS and problem.width <= 3
    if not (model.curve.flat and small and np.isin(problem.X, (0, 1)).all()):
        return {}
    return {
        node: gate_name(node.row(model), source_names(model, node.layer))
        for node in nodes_of(model.sizes)
    }


def gate_name(row: Floats, sources: list[str]) -> str:
    """What a step neuron makes of inputs that are 0 or 1, leaving out those that have no say."""
    cases = np.array(list(product((0.0, 1.0), repeat=len(sources))))
    fired = (layer_scores(cases, row[None]) >= 0).reshape((2,) * len(sources))
    heeded = [at for at in range(fired.ndim) if (fired != np.flip(fired, at)).any()]
    table = fired[tuple(slice(None) if at in heeded else 0 for at in range(fired.ndim))].ravel()
    if not heeded:
        return f"always {int(table[0])}"
    if len(heeded) == 1:
        return sources[heeded[0]] if table[1] else f"NOT {sources[heeded[0]]}"
    if table.sum() == 1:
        return "AND" if table[-1] else "NOR" if table[0] else ""
    if table.sum() == len(table) - 1:
        return "OR" if not table[0] else "NAND" if not table[-1] else ""
    return ""


def draw_table(
    pen: Pen, subject: Subject, box: Box, gates: dict[Node, str], passage: Passage | None
) -> str:
    """Every neuron's output for every point, beside the label. Returns the table in words."""
    model, problem = network_of(subject), subject.problem
    flow = model.forward(problem.X)
    truth = np.column_stack([problem.X, *(layer.outputs for layer in flow), problem.classes])
    headings = [*source_names(model, 0), *(node.name for node in gates), "wanted"]
    titles = {node.name: f"{node.name}: {gate}" for node, gate in gates.items() if gate}
    middle, half = box.centre[0] - 8, min(46 * len(headings), box.width / 2 - 16)
    table = Table(Box(middle - half, box.top + 22, middle + half, box.bottom), *truth.shape)
    if passage and passage.focus.index is not None:
        row = table.cell(passage.focus.index, 0)
        pen.rectangle(row._replace(right=table.box.right), "focus:22")
    table.rule(pen)
    chosen = problem.width + subject.look.node
    column = table.cell(0, chosen)._replace(bottom=table.box.bottom)
    pen.rectangle(column, None, "ink", 2)
    for place, heading in enumerate(headings):
        table.write(pen, -1, place, titles.get(heading, heading) if column.width > 70 else heading)
    for (line, place), value in np.ndenumerate(truth):
        table.write(pen, line, place, num(float(value)), "ink" if value else "quiet")
    for line, wrong in enumerate(subject.wrong.tolist() if subject.is_judged else ()):
        at = table.box.right + 12, table.cell(line, 0).centre[1]
        pen.text("✗" if wrong else "✓", at, "negative" if wrong else "w", 14, bold=True)
    _offer_rows(pen, subject, table)
    rows = "; ".join(" ".join(map(num, cells)) for cells in truth)
    known = "".join(f" {node.name} is {gate}." for node, gate in gates.items() if gate)
    return f"The truth table, by {', '.join(headings)}: {rows}.{known}"


def _offer_rows(pen: Pen, subject: Subject, table: Table) -> None:
    """A tap anywhere along a row selects its point."""
    first = table.cell(0, 0)
    across = np.arange(first.left + 6, table.box.right, 12)
    spots = np.array([(x, first.top + y * first.height) for x in across for y in (0.25, 0.75)])
    pixels = np.vstack([np.add(spots, (0, line * first.height)) for line in range(table.rows)])
    pen.grips.cloud = Cloud(lambda: pixels, subject.problem.rows.repeat(len(spots)))
