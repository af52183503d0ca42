"""Labels keep off the points, however many there are."""

import numpy as np
import pytest

from perceptron.figures.drawing.crowd import Crowd
from tests.figures.sketch import Sketch

SIZES = [(390, 380), (480, 400), (880, 560)]


def test_a_rectangle_covers_the_crowd_only_where_there_are_points():
    crowd = Crowd.of(np.array([(100.0, 50.0), (-1e100, 80.0), (1e100, 1e100)]), 400, 300)
    assert crowd.under(70, 40, 60, 15) > 0
    for left, top in [(115, 40), (20, 40), (70, 65), (70, 20), (0, 72), (340, 72), (340, 285)]:
        assert crowd.under(left, top, 60, 15) == 0


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("data", ["blobs3", "blobs", "moons", "circles", "iris"])
def test_the_planes_labels_are_not_on_points(data, size):
    sketch = Sketch(f"data={data}&view=plane", size)
    labels = [label for label in sketch.labels if label.text.startswith(("z ", "w·x"))]
    assert len(labels) == (1 if sketch.small else 3)
    pixels = sketch.grips.cloud.pixels()
    assert [label.text for label in labels for at in pixels if label.box.holds(*at)] == []


@pytest.mark.parametrize("b", [-7, -6, -5, 0, 5, 6, 7])
@pytest.mark.parametrize("w", ["1,1", "-1,1", "1,0.1", "0,-1"])
def test_a_sides_name_is_wholly_on_that_side(w, b):
    sketch = Sketch(f"data=blobs&w={w}&b={b}", SIZES[1])
    for label in sketch.labels:
        if label.text.startswith("z "):
            corners = np.array(label.box)[[0, 1, 2, 1, 2, 3, 0, 3]].reshape(4, 2)
            scores = [sketch.subject.score_of(sketch.grips.inputs_at(at)) for at in corners]
            assert set(np.sign(scores)) == {1 if ">" in label.text else -1}
