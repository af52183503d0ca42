"""The two charts, read off their own ticks as a viewer would read them."""

import numpy as np
import pytest
from scipy.special import expit

from tests.figures.contact_sheet import RUNS
from tests.figures.sketch import LAPTOP, PHONE, Sketch, number

SIZE = 420, 220


def chart(name, link):
    return Sketch(f"{link}&panel=learn", SIZE, chart=name)


def values(sketch, pixels):
    """Read off the ticks of the panel that the pixels are in."""
    ticks = [label for label in sketch.labels if label.align == 1]
    if lower := [label.y for label in sketch.labels if label.text == "updates in the pass"]:
        ticks = [t for t in ticks if (t.y > lower[0]) == (pixels[..., 1].mean() > lower[0])]
    up = np.polyfit([tick.y for tick in ticks], [number(tick.text) for tick in ticks], 1)
    return sketch.ruler()(pixels[..., 0]), np.polyval(up, pixels[..., 1])


def series(sketch):
    return values(sketch, next(line.points for line in sketch.drawn if line.colour == "ink"))


@pytest.mark.parametrize(("name", "curve"), [("sigmoid", expit), ("tanh", np.tanh)])
def test_the_activation_is_drawn_against_w_x_and_shifted_by_the_bias(name, curve):
    sketch = chart("curve", f"data=and&w=1,1&b=-2&rule=gradient&activation={name}&selected=1")
    sums, outputs = series(sketch)
    assert outputs == pytest.approx(curve(sums - 2), abs=0.03)
    (marked,) = [at for fill, edge, at in sketch.marks if edge == "focus"]
    assert values(sketch, marked) == pytest.approx((1, curve(-1)), abs=0.03)


def test_the_loss_is_drawn_pass_by_pass():
    link = "points=1,2;2,3;3,5&target=number&batch=1&rate=0.05&passes=8&step=8"
    X, y, theta, expected = np.array([[1, 1], [2, 1], [3, 1]]), np.array([2, 3, 5]), np.zeros(2), []
    for _ in range(9):
        expected.append(((X @ theta - y) ** 2).mean() / 2)
        theta = theta - 0.05 * X.T @ (X @ theta - y) / 3
    passes, losses = series(chart("history", link))
    assert passes == pytest.approx(range(9), abs=0.05)
    assert losses == pytest.approx(expected, abs=0.05)


def test_the_bars_count_updates_and_the_line_counts_wrong_points():
    X, y = np.array([[0, 0, 1], [0, 1, 1], [1, 0, 1], [1, 1, 1]]), np.array([1, 1, 1, -1])
    theta, updates, wrong = np.zeros(3), [], [1]
    for _ in range(9):
        updates.append(0)
        for x, label in zip(X, y, strict=True):
            if label * (x @ theta) <= 0:
                theta, updates[-1] = theta + label * x, updates[-1] + 1
        wrong.append(((X @ theta >= 0) != (y > 0)).sum())
    assert updates != wrong[1:]
    sketch = chart("history", "data=nand&w=0,0&step=36")
    assert series(sketch)[1] == pytest.approx(wrong, abs=0.05)
    passes, heights = values(sketch, np.array([(b.centre[0], b.top) for b in sketch.bars]))
    assert (passes, heights) == (
        pytest.approx(range(1, 10), abs=0.05),
        pytest.approx(updates, abs=0.05),
    )
    assert values(sketch, sketch.segments("focus")[0][0])[0] == pytest.approx(9, abs=0.05)


def test_two_updates_are_a_tall_bar_beside_fifty_points_wrong():
    sketch = Sketch("data=iris&step=450&panel=learn", (360, 150), chart="history")
    assert {"2", "50"} <= set(sketch.texts)
    assert max(bar.height for bar in sketch.bars) > 25


@pytest.mark.parametrize("name", ["history", "curve"])
@pytest.mark.parametrize("link", RUNS)
def test_type_grows_with_the_chart_and_stays_apart(link, name):
    sketches = [Sketch(f"{link}&chart={name}", size) for size in ((360, 150), PHONE, LAPTOP)]
    assert [min(label.size for label in s.labels) for s in sketches] == [11, 13, 16]
    assert [sketch.misplaced_labels() for sketch in sketches] == [[], [], []]
