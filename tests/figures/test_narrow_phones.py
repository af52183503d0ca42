"""Figures on the narrowest phones."""

from itertools import combinations

import numpy as np

from tests.figures.sketch import Sketch

NARROWEST, NARROW = (320, 260), (360, 300)


def test_every_input_node_holds_its_number():
    pen = Sketch("data=species&view=network", NARROWEST)
    assert {"−0.9", "−1.31"} <= set(pen.texts)


def test_the_sheet_fills_the_height_that_it_has():
    pen = Sketch("data=xor&view=sheet", NARROWEST)
    (outline,) = (line.points for line in pen.drawn if line[1:3] == ("quiet", 2))
    assert np.ptp(outline, axis=0).min() > 100


def test_zero_weights_are_explained_at_the_handle_and_not_across_the_points():
    pen = Sketch("data=and&w=0,0&b=1", NARROW)
    assert [text for text in pen.texts if "boundary" in text] == ["w = 0, no boundary: drag here"]
    assert "every point scores b" in pen.words


def test_the_names_of_levels_stand_apart():
    pen = Sketch("data=five&w=5.649,1.225&b=15.6", NARROW)
    boxes = [label.box for label in pen.labels if label.text.startswith("z = ")]
    assert len(boxes) > 1
    assert not any(a.inset(-5).overlap(b) for a, b in combinations(boxes, 2))


def test_the_confusion_matrix_keeps_its_corner_inside():
    pen = Sketch("data=species&view=network", NARROWEST)
    assert min(label.box.left for label in pen.labels) >= 0
