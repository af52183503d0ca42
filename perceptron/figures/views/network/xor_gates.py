"""Two layers solve XOR: OR and NAND feed AND. The diagram, and its truth table."""

import math

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.layers import GATE_INPUTS, XOR_NETWORK, feed_forward
from perceptron.core.text.numerals import num
from perceptron.figures.drawing.grips import Change, Cloud, Grip
from perceptron.figures.drawing.labels import Box
from perceptron.figures.drawing.pen import Pen
from perceptron.figures.subject import Subject
from perceptron.figures.views.network import wiring
from perceptron.figures.views.network.matrices import Table

NAMES = (("x₁", "x₂"), ("OR", "NAND"), ("AND",))
HEADINGS = ("x₁", "x₂", "OR", "NAND", "AND = XOR")


def draw(pen: Pen, subject: Subject) -> str:
    flow = feed_forward(GATE_INPUTS, XOR_NETWORK)
    truth = np.hstack([GATE_INPUTS, *(outputs for _, outputs in flow)])
    row = _chosen_row(subject)
    note = "Fixed weights. Each neuron outputs 1 if z ≥ 0."
    if subject.problem.inputs == 2:
        note += pen.hint(" Drag the ring to another row.")
    box = wiring.frame(pen, note)
    if box.height > 200:
        box, below = wiring.split(box, min(0.36 * box.height, 170))
        _draw_truth(pen, subject, below, truth, row)
    _draw_diagram(pen, box, [(z[row], outputs[row]) for z, outputs in flow], GATE_INPUTS[row])
    rows = "; ".join(
        "{:g} and {:g} give OR {:g}, NAND {:g}, output {:g}".format(*cells) for cells in truth
    )
    return f"Two layers solve XOR: OR and NAND feed AND. The inputs {rows}."


def _chosen_row(subject: Subject) -> int:
    """The row that the chosen point is, or else one where XOR is true."""
    inputs = GATE_INPUTS.tolist()
    x = subject.focus.x[: subject.problem.inputs].tolist() if subject.focus else None
    return inputs.index(x) if x in inputs else 1


def _draw_diagram(pen: Pen, box: Box, flow: list[tuple[Floats, Floats]], x: Floats) -> None:
    radius, size = max(2, min(30, box.height / 12, box.width / 19)), 12 if box.width < 640 else 15

    def places(across: float, *downs: float) -> Floats:
        return np.array([(box.left + across * box.width, box.top + d * box.height) for d in downs])

    # Each layer's last place is the constant 1 that the next layer's biases multiply.
    columns = places(0.1, 0.2, 0.56, 0.9), places(0.48, 0.2, 0.56, 0.9), places(0.86, 0.38)
    for theta, starts, ends in zip(XOR_NETWORK, columns, columns[1:], strict=False):
        wiring.draw_edges(pen, starts, ends[: len(theta)], theta / 1.5, radius / 4 + 1)
        for (neuron, source), weight in np.ndenumerate(theta):
            at = starts[source] + (0.3 if source < 2 else 0.26 + 0.2 * neuron) * (
                ends[neuron] - starts[source]
            )
            colour = "b" if source == 2 else wiring.sign_colour(weight)
            wiring.write_on_edge(pen, num(weight), at, colour, size)
        pen.markers(starts[2:], "o", 0.7 * radius, "paper", "b", 2)
        wiring.write_within(pen, "1", starts[2], 1.4 * radius, "b", size)
    for names, nodes, (z, values) in zip(NAMES, columns, [(None, x), *flow], strict=True):
        for index, name in enumerate(names):
            at, lit = nodes[index], values[index] > 0
            pen.markers([at], "o", radius, "focus:22" if lit else "paper", "ink", 2)
            wiring.write_within(pen, num(values[index]), at, 1.8 * radius, "focus", size + 5)
            title = name if z is None else f"{name}: z = {num(z[index])}"
            above = at - (0, radius + 12)
            wiring.write_on_edge(pen, title, above, "ink", size, 0.28 * box.width + 8)


def _draw_truth(pen: Pen, subject: Subject, box: Box, truth: Floats, row: int) -> None:
    middle, half = box.centre[0] + 14, min(260, box.width / 2 - 18)
    table = Table(Box(middle - half, box.top + 22, middle + half, box.bottom), *truth.shape)
    chosen = table.cell(row, 0)
    pen.rectangle(chosen._replace(right=table.box.right), "focus:22")
    table.rule(pen)
    for column, heading in enumerate(HEADINGS):
        table.write(pen, -1, column, heading)
    for (line, column), value in np.ndenumerate(truth):
        table.write(pen, line, column, num(value), "ink" if value else "quiet")
    if subject.problem.inputs == 2:
        _offer_rows(pen, subject, table, row)


def _offer_rows(pen: Pen, subject: Subject, table: Table, row: int) -> None:
    """A ring that moves the probe from row to row. If the data is a gate, a row can be tapped."""
    cells = [table.cell(line, 0) for line in range(table.rows)]
    stops = np.array([(cell.left - 17, cell.centre[1]) for cell in cells])

    def drag(start: Floats, now: Floats) -> Change:
        down = float(now[1] - start[1])
        # The least nudge, as from a key, is a whole row.
        rows = max(round(abs(down) / cells[0].height), abs(down) >= 1)
        target = min(max(row + int(math.copysign(rows, down)), 0), table.rows - 1)
        return {"probe": tuple(GATE_INPUTS[target].tolist())}

    pen.markers(stops, "o", 3, "quiet")
    pen.handle(Grip("the row of inputs", stops[row], drag, "ns-resize"), "focus", radius=10)
    if np.array_equal(subject.problem.X[:, :2], GATE_INPUTS):
        across = np.arange(0, table.box.right - stops[0, 0], 12)
        spots = np.array([(x, y * cells[0].height) for x in across for y in (-0.25, 0.25)])
        pixels = (stops[:, None] + spots).reshape(-1, 2)
        pen.grips.cloud = Cloud(lambda: pixels, subject.problem.rows.repeat(len(spots)))
