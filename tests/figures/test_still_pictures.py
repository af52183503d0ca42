"""A picture that isn't live has no handles, and doesn't say what to press."""

import re

import numpy as np
import pytest

from perceptron.figures import charts, views
from perceptron.figures.drawing.palette import rgba
from perceptron.figures.drawing.screen import Screen
from tests.figures.sketch import LAPTOP, Sketch

HINT = re.compile(r"\b(tap|drag|press|slide)\b|bring it back", re.IGNORECASE)


@pytest.mark.parametrize(
    "link",
    [
        "data=and&w=0,0&b=0",
        "data=and&w=1,1&b=99",
        "data=blobs3&view=space&w=0,0,0",
        "data=blobs3&view=space&w=1,1,1&b=99",
        "data=and&view=weights&w=99,99",
        "data=and&view=sheet",
        "data=and&view=network",
        "view=network&gates=1",
    ],
)
def test_only_a_live_picture_has_hints_and_handles(link):
    live = Sketch(link)
    pen = Screen(*LAPTOP, 1, "light").pen()
    pen.live = False
    words = views.draw(live.scene.view, pen, live.subject)
    assert HINT.search(" ".join(live.texts))
    assert not HINT.search(" ".join([words, *(label.text for label in pen.labels)]))
    assert all(grip.segment is not None for grip in pen.grips.parts)


def test_a_still_chart_has_no_knob():
    subject = Sketch("data=blobs&rule=gradient").subject
    knobs = []
    for live in (True, False):
        screen = Screen(*LAPTOP, 1, "light")
        pen = screen.pen()
        pen.live = live
        charts.draw("curve", pen, subject)
        top = np.asarray(screen.renderer.buffer_rgba())[: round(pen.room.top) + 30]
        painted = (top == np.round(255 * np.array(rgba("light", "b")))).all(axis=2)
        knobs.append(bool(painted.sum(axis=1).max() > 5))  # wider than the dashed line
    assert knobs == [True, False]
