"""A network in the plane: its curved boundary, and the straight lines of its first layer."""

import math
from functools import partial

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.data.feature_maps import with_derived
from perceptron.core.geometry import cut
from perceptron.core.text.numerals import num, vector
from perceptron.figures.axes2d import neuron_lines, shading
from perceptron.figures.axes2d.contours import Contours
from perceptron.figures.axes2d.output_bands import LOWEST, bands
from perceptron.figures.axes2d.plot import Plot
from perceptron.figures.drawing import marks
from perceptron.figures.drawing.pen import Pen
from perceptron.figures.neurons import layer_nodes, leads, network_of
from perceptron.figures.subject import Subject
from perceptron.figures.views.plane import Plane
from perceptron.figures.views.plane.curved_boundary import cells_for


class HiddenLines(Plane):
    def __init__(self, pen: Pen, subject: Subject) -> None:
        super().__init__(pen, subject)
        self.model = network_of(subject)
        nodes = layer_nodes(self.model, 0) if self.problem.derived == "none" else []
        self.lines = {node: neuron_lines.line_of(subject, self.plot, node) for node in nodes}

    def draw(self) -> str:
        pen, subject = self.pen, self.subject
        pen.caption(self.notes())
        self.plot.keep_labels_off_axis(pen)
        regions, edges = [], []
        if self.model.curve.flat and self.lines and self.problem.kind != "numeric":
            edges = self.fill_pieces()
        else:
            regions = fill_regions(pen, subject, self.plot, cells_for(pen))
        self.draw_data()
        self.draw_rivals()
        pen.lines(edges, "ink", 5.5)  # Each lies under a neuron's own line, and must show round it.
        for region in regions:
            region.stroke(pen, 0, "ink", 3.5)
        neuron_lines.draw_lines(pen, self.lines, self.look.node)
        self.draw_target()
        self.draw_judgements()
        self.draw_focus()
        if pen.square:
            neuron_lines.draw_arrows(pen, subject, self.lines)
        self.offer_grips()
        return self.words()

    def fill_pieces(self) -> list[Floats]:
        """Steps give one answer all over each piece that the lines cut out, so no grid is needed.

        Returns the sides at which the answer changes, in pixels.
        """
        plot, pieces, edges = self.plot, [self.plot.corners(-6)], []
        for line in self.lines.values():
            if line.w.any():
                halves = (
                    cut(p, sign * line.w, sign * line.b)[0] for p in pieces for sign in (1, -1)
                )
                pieces = [half for half in halves if len(half) > 2]
        colour = shading.winner_colour if self.problem.kind == "layer" else shading.side_colour
        for piece in pieces:
            middle, sides = piece.mean(axis=0), np.stack([np.roll(piece, 1, axis=0), piece], axis=1)
            beyond = middle + (1 + 1e-6) * (sides.mean(axis=1) - middle)
            z = self.model.scores(np.vstack([middle, beyond])[:, : self.problem.width])
            own, *others = self.model.classes(z).tolist()
            self.pen.fill(plot.pixels(piece), colour(own), smooth=False)
            edges += [*plot.pixels(sides[np.less(others, own)])]
        return edges

    def notes(self) -> list[str]:
        pen, notes = self.pen, marks.data_notes(self.subject) + self.notes_on_rivals()
        if not self.lines:
            return [*notes, "With derived features, no neuron's line is straight in this plane."]
        numeric = self.problem.kind == "numeric"
        whole = "Shading: the network's output." if numeric else "Bold: the network's boundary."
        note = "Green: the first layer's lines." + ("" if pen.small else f" {whole}")
        notes.append(note + pen.hint(" Drag a green line."))
        if gone := [node.name for node, line in self.lines.items() if not len(line.ends)]:
            notes.append(f"No line in view: {', '.join(gone)}.")
        return notes

    def words(self) -> str:
        rows = {node.name: node.row(self.model) for node in self.lines}
        each = (
            f" {name} has w = {vector(r[:-1])} and b = {num(r[-1])}." for name, r in rows.items()
        )
        return f"The plane, as a network divides it. {marks.tally(self.subject)}{''.join(each)}"


def fill_regions(pen: Pen, subject: Subject, plot: Plot, cells: int) -> list[Contours]:
    """Colour each place by the network's answer. Returns contours that are 0 on its boundary."""
    problem, model, known = subject.problem, network_of(subject), list[Floats]()

    def scores(grid: Floats) -> Floats:
        if not known:
            known.append(model.scores(with_derived(grid[:, : problem.inputs], problem.derived)))
        return known[0]

    def lead(index: int, grid: Floats) -> Floats:
        return leads(subject, scores(grid))[:, index]

    if problem.kind == "numeric":
        output = Contours(plot, lambda grid: model.outputs(scores(grid))[:, 0], cells)
        _fill_levels(pen, output, problem.y)
        return []
    if problem.kind == "binary":
        pen.wash(shading.side_colour(False))
        region = Contours(plot, lambda grid: scores(grid)[:, 0], cells)
        region.fill(pen, -1e-300, math.inf, shading.side_colour(True))
        return [region]
    regions = [Contours(plot, partial(lead, index), cells) for index in range(problem.neurons)]
    pen.wash(shading.winner_colour(0))
    for index, region in reversed(list(enumerate(regions))):
        region.fill(pen, -1e-300, math.inf, shading.winner_colour(index))
    return regions


def _fill_levels(pen: Pen, output: Contours, y: Floats) -> None:
    pen.wash(LOWEST)
    for level, colour in bands(y):
        output.fill(pen, level, math.inf, colour)
        curve = output.stroke(pen, level, "paper", 1)
        if len(curve):
            pen.tag(num(level), curve[len(curve) // 4], (0, -1), "quiet", 12, 0, optional=True)
