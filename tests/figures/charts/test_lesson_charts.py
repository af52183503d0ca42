"""The charts that the lessons draw, read off their own ticks."""

import numpy as np
import pytest

from perceptron.figures.subject import UnsuitedError
from tests.figures.sketch import AWKWARD, TINY, Sketch, number

SIZE = 640, 480
TAXI = "points=2,6&target=number&bias=0&w=1&batch=1&rate=0.1"


def chart(name, link, size=SIZE):
    return Sketch(f"{link}&chart={name}", size, chart=name)


def line(sketch, colour, width):
    """The values along the line of this colour and width."""
    pixels = next(n.points for n in sketch.drawn if (n.colour, n.width) == (colour, width))
    ticks = [label for label in sketch.labels if label.align == 1 and label.colour == "quiet"]
    up = np.polyfit([tick.y for tick in ticks], [number(tick.text) for tick in ticks], 1)
    return sketch.ruler()(pixels[:, 0]), np.polyval(up, pixels[:, 1])


@pytest.mark.parametrize("rate", [1, 0.1])
def test_the_proof_traps_the_length_of_w_between_a_floor_and_a_ceiling(rate):
    signed, w, lengths = np.array([(2, 4), (-4, -3), (-4, -2), (-3, 3)]), np.zeros(2), [0.0]
    for x in np.tile(signed, (9, 1)):
        if w @ x <= 0:
            w = w + x
            lengths.append(np.hypot(*w))
    turns = np.linspace(0, 2 * np.pi, 100_000)
    margin = (signed @ [np.cos(turns), np.sin(turns)]).min(axis=0).max()
    link = f"points=-2,-4,-1;4,3,-1;-4,-2,1;-3,3,1&bias=0&rate={rate}&step=28"
    sketch = chart("proof", link)
    assert line(sketch, "w", 2.5)[1] == pytest.approx(lengths, abs=0.1)
    (k, floor), (_, ceiling) = line(sketch, "class1", 4), line(sketch, "class0", 4)
    assert k[-1] == pytest.approx(len(lengths) - 1, abs=0.1)
    assert floor == pytest.approx(margin * k, abs=0.1)
    assert ceiling**2 / 25 == pytest.approx(k, abs=0.2)


def values(sketch, pixels):
    """What pixels stand for on equal axes whose origin is marked by the last small black dot."""
    origin = [at for fill, _, at in sketch.marks if fill == "ink"][-1]
    return (np.array(pixels) - origin) * sketch.ruler()[1] * (1, -1)


@pytest.mark.parametrize("rate", [1, 0.1])
def test_the_floor_and_the_ceiling_draw_the_steps_that_the_rule_takes(rate):
    link = f"points=-2,-4,-1;4,3,-1;-4,-2,1;-3,3,1&bias=0&rate={rate}&step=6"
    path = np.array([(0, 0), (2, 4), (-2, 1), (0, 5), (-4, 2)])
    floor = chart("floor", link)
    stops = values(floor, [at for fill, _, at in floor.marks if fill == "w"])
    assert stops == pytest.approx(path[1:], abs=0.05)
    # The best line is midway between (2, 4) and (−4, −3), and so its normal is along (−7, 6).
    ahead, margin = np.array([-7, 6]) / 85**0.5, 10 / 85**0.5
    rungs = values(floor, floor.segments("class1")) @ ahead
    assert rungs == pytest.approx(margin * np.outer([1, 2, 3, 4], [1, 1]), abs=0.05)

    ceiling = chart("ceiling", link)
    arrows = {colour: values(ceiling, ends) for colour, *ends in ceiling.arrows}
    assert arrows["quiet"] == pytest.approx(path[[0, 3]], abs=0.05)
    assert arrows["focus"] == pytest.approx(path[[3, 4]], abs=0.05)
    (circle,) = (line.points for line in ceiling.drawn if len(line.points) > 50)
    assert np.hypot(*values(ceiling, circle).T) == pytest.approx(5, abs=0.05)


def test_the_proof_shows_its_points():
    sketch = chart("proof", "data=moons&n=60&gap=3&noise=0&w=0,0&b=0")
    assert sum(fill in ("class0", "class1") for fill, _, _ in sketch.marks) == 60


@pytest.mark.parametrize(
    "link", ["data=xor&w=0,0", "data=and&w=1,1", "data=and&w=0,0&rule=gradient"]
)
def test_the_proof_is_not_drawn_where_it_does_not_hold(link):
    with pytest.raises(UnsuitedError):
        chart("proof", link)


def test_the_loss_is_a_bowl_with_its_tangent():
    sketch = chart("loss", f"{TAXI}&step=1")
    w, loss = line(sketch, "ink", 3)
    assert loss == pytest.approx((2 * w - 6) ** 2 / 2, abs=0.2)
    w, height = line(sketch, "focus", 3)
    assert w.mean() == pytest.approx(1.8, abs=0.02)
    assert np.diff(height) / np.diff(w) == pytest.approx([-4.8], abs=0.05)


def test_the_error_is_the_output_less_the_target():
    sketch = chart("errors", TAXI)
    x, output = line(sketch, "w", 3)
    assert output == pytest.approx(x, abs=0.05)
    assert {"target 6", "output 2", "error −4"} <= {label.text for label in sketch.labels}


@pytest.mark.parametrize(
    ("link", "shown"),
    [
        ("probe=1,9&equation=threshold", {"−6 × 1 + 1 × 9 = 3", "at least 7?", "stays home"}),
        ("probe=1,13", {"z = −6 × 1 + 1 × 13 − 7 = 0", "b = −7", "plays"}),
    ],
)
def test_the_decision_shows_its_working(link, shown):
    sketch = chart("decision", f"data=football&w=-6,1&b=-7&{link}")
    assert shown <= {label.text for label in sketch.labels}


@pytest.mark.parametrize("name", ["decision", "proof", "floor", "ceiling", "errors", "loss"])
def test_awkward_scenes_are_drawn_or_refused(name):
    drawn = 0
    for link in [
        *AWKWARD,
        "points=1,2,1;3,-1,-1&bias=0&w=0,0&step=2",
        "points=1e100,2e99,1;3e99,-1e100,-1&bias=0&w=0,0&step=2",
        "points=1e-99,0,1;0,1e-99,-1&bias=0&w=0,0&step=2",
        TAXI,
        f"{TAXI}&w=1e100",
        f"{TAXI}&rate=9&step=60",
        "points=0,0&target=number",
    ]:
        try:
            sketch = chart(name, link, TINY)
        except UnsuitedError:
            continue
        drawn += 1
        assert all("nan" not in label.text for label in sketch.labels)
    assert drawn
