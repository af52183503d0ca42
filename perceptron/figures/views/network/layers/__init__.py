"""A network with hidden layers: its diagram and, under that, a truth table or one point's sums."""

from perceptron.core.text.numerals import num, vector
from perceptron.core.text.phrases import count, listed
from perceptron.figures.drawing.pen import Pen
from perceptron.figures.neurons import chosen_node, network_of, nodes_of
from perceptron.figures.subject import Subject
from perceptron.figures.views.network import draw_row_of_points, whose_numbers, wiring
from perceptron.figures.views.network.layers import gates, working
from perceptron.figures.views.network.layers.passage import Passage, passage_of
from perceptron.figures.views.network.layers.web import Web

LEAST_HEIGHT = 240
"""With less room than this, the diagram has all of it."""


def draw(pen: Pen, subject: Subject) -> str:
    model, passage = network_of(subject), None if pen.racing else passage_of(subject)
    names, worked = gates.names(subject), working.lines(subject, passage) if passage else []
    box, said = wiring.frame(pen, _note(pen, subject, passage)), []
    if box.height >= LEAST_HEIGHT and names:
        box, below = wiring.split(box, min(0.36 * box.height, 26 * (len(subject.problem.y) + 1)))
        said = [gates.draw_table(pen, subject, below, names, passage)]
    elif box.height >= LEAST_HEIGHT and len(subject.problem.y):
        if pen.live:
            box, below = wiring.split(box, 26)
            if passage:
                draw_row_of_points(pen, subject, below.centre[1])
        box, below = wiring.split(box, working.height(pen, subject))
        if passage:
            working.write(pen, below, subject, passage)
        else:
            pen.text("Pause to see one point's numbers.", below.centre, "quiet")
    Web(pen, subject, box, passage, names).draw()
    if passage:
        said.append(f"The input {vector(passage.focus.x)} gives")
        outputs = (f"{n.name} = {num(passage.output(n))}" for n in nodes_of(model.sizes))
        said.append(", ".join(outputs) + ".")
        said += [f"{name}: {text}." for name, text in worked]
    inputs, *hidden, last = model.sizes
    shape = (
        f"{count(inputs, 'input')}, {listed([*map(str, hidden)])} hidden, {count(last, 'output')}"
    )
    return " ".join([f"A network: {shape}. {chosen_node(subject).name} is chosen.", *said])


def _note(pen: Pen, subject: Subject, passage: Passage | None) -> str:
    if pen.racing:
        return "Each map shows a neuron's output for every input."
    note = whose_numbers(pen, subject, passage.focus if passage else None)
    if passage and passage.stepped:
        note = f"Step {subject.step:,}. {note}"
    more = pen.hint(" Tap a neuron, or drag a weight up or down.")
    if subject.problem.inputs > 2:
        more = " Maps span the data's two widest directions."
    return note + more if pen.width > 720 else note
