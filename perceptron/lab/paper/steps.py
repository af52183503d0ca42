"""A run on paper, as a grid of small figures: one for the start, and one an update."""

from functools import partial

from perceptron.core.slices import Steps, between
from perceptron.figures.drawing.pen import Pen
from perceptron.lab.lab import Lab
from perceptron.lab.markup import Node, element, paragraph
from perceptron.lab.paper import parts
from perceptron.lab.sharing import pictures
from perceptron.lab.sharing.storyboard import ENDINGS, caption, check_it_moves, run_of, storyboard

FIGURE = 330, 280
MOST_UPDATES = 23
"""With the start, they fill two pages."""
KEY = (
    "The solid line and the green arrow are the boundary and w after the update."
    " The dashed line and the grey arrow are those before it, and gold is what it added."
)
KEY_TO_COUNTS = (
    "The solid curve is the boundary after the update, and the dashed one is that before."
)


def pages(lab: Lab) -> Steps[list[Node]]:
    check_it_moves(lab.scene)
    board = yield from between(0, 0.3, storyboard(lab, MOST_UPDATES))
    several = lab.scene.layer or lab.scene.hidden
    keyed = lab.scene.view == "plane" and not lab.scene.chart and not several
    figures: list[Node] = []
    for scene in board.scenes:
        progress = 0.3 + 0.7 * len(figures) / len(board.scenes)
        shown = yield from between(progress, progress, pictures.lab_showing(scene, lab))
        moment, weights = caption(shown)
        draw = partial(_untagged, pictures.still(shown)) if keyed else pictures.still(shown)
        figures.append(parts.figure(draw, FIGURE, element("b", moment), weights))
        yield progress
    ending = ENDINGS[run_of(lab).outcome or "limit"] if board.end else ""
    return [
        parts.heading(lab.scene, "Update by update"),
        paragraph(f"{board.note} {ending}".strip()),
        parts.note((KEY if lab.rule.has_weights else KEY_TO_COUNTS) if keyed else ""),
        element("div", *figures, class_="steps"),
    ]


def _untagged(draw: pictures.Draw, pen: Pen) -> str:
    """Tags would crowd so small a figure, and one key serves them all."""
    pen.tagged = False
    return draw(pen)
