"""A slow device is sent fewer pixels."""

import numpy as np
import pytest

from perceptron.figures.views import VIEWS
from tests.lab.driver import Driver

PHONE = {"sizes": {"figure": (1121, 1201)}, "ratio": 3, "theme": "dark"}


@pytest.mark.parametrize("view", VIEWS)
def test_a_coarse_frame_is_the_same_picture_in_fewer_pixels(view):
    lab = Driver(f"data={'blobs3' if view == 'space' else 'blobs'}&view={view}")
    frames, colours = [], []
    for coarseness in (1, 3):
        frames += lab.do("page.display", coarseness=coarseness, **PHONE).reply["frames"]
        colours.append(np.asarray(lab.buffers[0]).reshape(-1, 4).mean(axis=0))
    sharp, coarse = frames
    assert (sharp["drawn"], coarse["drawn"]) == ([1121, 1201], [374, 400])
    assert (coarse["size"], coarse["ratio"]) == (sharp["size"], sharp["ratio"])
    for near, exact in zip(coarse["labels"], sharp["labels"], strict=True):
        assert near == pytest.approx(exact, abs=1)
    assert colours[1] == pytest.approx(colours[0], abs=1.5)
