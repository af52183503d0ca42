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


def test_a_line_that_is_all_but_level_divides_the_screen_like_a_level_one():
    screens = [Screen(160, 120, 1, "light") for _ in range(2)]
    for screen, across in zip(screens, (0.0, 1e-309), strict=True):
        screen.pen().halves((across, 1.0), 7.2, "class0", "class1")
    assert len(np.unique(screens[0].pixels)) == 2
    assert np.array_equal(screens[0].pixels, screens[1].pixels)
