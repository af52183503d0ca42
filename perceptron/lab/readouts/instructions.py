"""A teacher's title and instructions."""

from perceptron.lab.lab import Lab
from perceptron.lab.markup import Readouts
from perceptron.lab.rich_text import inline, paragraphs


def read(lab: Lab, out: Readouts) -> None:
    out.content("scene-title", *inline(lab.scene.title))
    out.content("scene-instructions", *paragraphs(lab.scene.instructions))
