"""The screen's shortcuts leave the same pixels as plain drawing."""

import numpy as np
import pytest

from perceptron.figures.drawing.screen import Screen


@pytest.mark.parametrize(("columns", "rows"), [(160, 120), (161, 121), (163, 122)])
def test_a_still_layer_is_put_back_pixel_for_pixel(columns, rows):
    screen, drawn, frames = Screen(columns, rows, 1, "light"), [], []
    points = np.random.default_rng(0).uniform(0, 165, (300, 2))

    def layer():
        drawn.append(True)
        pen.markers(points, "o", 5, "class0")
        pen.line([(0, 0), (columns, rows)], "ink", 3)  # To the very last pixel.

    for _ in range(3):
        pen = screen.pen()
        pen.still("layer", layer)
        frames.append(screen.pixels.copy())
    assert len(drawn) == 2
    assert frames[0][-1] != screen.paper
    assert np.array_equal(frames[0], frames[2])
