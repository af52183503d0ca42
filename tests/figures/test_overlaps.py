"""Labels keep off lines, points and each other, in whatever order a view draws them."""

import random

import numpy as np
import pytest

from perceptron.figures.drawing.pen import Pen
from perceptron.figures.drawing.screen import Screen
from tests.figures import overlaps
from tests.figures.sketch import Sketch

PHONE = overlaps.SIZES["phone"]
CROWDED = [
    *(f"lesson={page}" for page in ("5&page=1", "5&page=2", "8&page=1", "8&page=2", "10&page=6")),
    *(f"lesson=8&page=4&step={step}" for step in range(1, 6)),
    "data=iris&rule=margin&step=300",
    "data=iris&rule=multiclass&step=600",
    "data=and&w=0,0&b=0&rule=averaged&step=12",
    "data=digits&rule=gradient&step=600&view=network",
]


@pytest.mark.parametrize("size", overlaps.SIZES.values())
@pytest.mark.parametrize("link", CROWDED)
def test_crowded_pictures_have_clear_labels(link, size):
    assert overlaps.faults(link, size) == {"line": [], "label": [], "point": []}


@pytest.mark.parametrize("size", overlaps.SIZES.values())
def test_a_sample_of_all_pictures_has_clear_labels(size):
    links = random.Random(size[0]).sample(overlaps.links(), 150)
    found = {link: faults for link in links if (faults := overlaps.faults(link, size))}
    assert len(found) > 50
    assert {link: f for link, f in found.items() if f["line"] or f["label"]} == {}
    assert sum(len(faults["point"]) for faults in found.values()) <= 3  # Within a dense cloud.


@pytest.mark.parametrize("size", overlaps.SIZES.values())
@pytest.mark.parametrize("step", [0, 1, 51, 450])
def test_the_lift_names_both_axes_wherever_the_arrows_go(step, size):
    labels = Sketch(f"data=iris&view=lift&step={step}", size).labels
    assert {"x₁:", "x₂:"} <= {label.text[:3] for label in labels}


@pytest.mark.parametrize("corners", [2, 200])
def test_a_tag_keeps_off_a_line_that_is_drawn_after_it(corners):
    pen = Screen(300, 300, 1, "light").pen()
    pen.tag("a name", (150, 150), (1, 0))
    pen.line(np.linspace((180, 0), (180, 300), corners), "ink", 3)
    pen.finish()
    (label,) = pen.labels
    assert label.box.right < 180


def test_a_tag_that_is_hemmed_in_moves_away_on_a_leader():
    screen = Screen(300, 300, 1, "light")
    pen = screen.pen()
    pen.tag("a name", (150, 150), (1, 0))
    pen.avoid((150, 150), 50)
    pen.finish()
    (label,) = pen.labels
    assert not label.box.overlap(pen.taken[0])
    halfway = (150 + np.clip((150, 150), label.box[:2], label.box[2:])) // 2
    assert screen.pixels.reshape(300, 300)[int(halfway[1]), int(halfway[0])] != screen.paper


def test_a_still_layer_keeps_its_tags_and_lines():
    screen, frames = Screen(300, 300, 1, "light"), []
    for _ in range(4):
        pen = screen.pen()

        def layer(pen=pen):
            pen.tag("a name", (150, 150), (1, 0))
            pen.line([(180, 0), (180, 300)], "ink", 3)

        pen.still("layer", layer)
        pen.finish()
        frames.append(pen.labels)
    assert len(frames[0]) == 1
    assert frames == [frames[0]] * 4


def test_w_points_at_a_boundary_that_leaves_it_no_room():
    sketch = Sketch("data=iris&rule=margin&step=300", PHONE)
    ((_, tail, tip),) = sketch.arrows
    assert np.hypot(*(tip - tail)) > 50
    assert (tip - tail) / np.hypot(*(tip - tail)) == pytest.approx(
        sketch.subject.w * (1, -1) / sketch.subject.norm
    )
    (grip,) = (grip for grip in sketch.grips.parts if grip.name == "the arrow's tip")
    assert grip.at == pytest.approx(tip)


def test_weight_space_widens_to_follow_a_run_unless_the_user_chose_its_window():
    run = [Sketch(f"data=iris&view=weights&step={step}", PHONE) for step in range(0, 601, 25)]
    assert not any("w is outside" in sketch.words for sketch in run)
    units = [sketch.ruler()[1] for sketch in run]
    assert np.diff(units).min() > -1e-3 * units[0]
    assert (np.diff(units) > 0.1 * units[0]).sum() <= 3
    assert "w is outside" in Sketch("data=iris&view=weights&step=51&region=0,0,1,1", PHONE).words


@pytest.mark.parametrize("ratio", [1, 2.8])
@pytest.mark.parametrize("degrees", [0, 1e-7, 33, 90, 180, 200, 270, 359])
def test_the_screens_two_halves_are_where_the_geometry_says(degrees, ratio):
    screen = Screen(round(200 * ratio), round(150 * ratio), ratio, "light")
    pen, angle = screen.pen(), np.radians(degrees)
    pen.room = pen.box.inset(10)
    pen.halves((np.cos(angle), np.sin(angle)), 21.3, "class0", "class1")
    y, x = (np.indices((screen.rows, screen.columns)) + 0.5) / ratio
    ahead = (x - 100) * np.cos(angle) + (y - 75) * np.sin(angle) + 21.3
    inside = (abs(x - 100) < 90) & (abs(y - 75) < 65)
    red, _, blue, _ = np.asarray(screen.renderer.buffer_rgba()).transpose(2, 0, 1)
    assert ((blue > red) == (ahead > 0))[inside & (abs(ahead) > 0.05)].all()
    assert (screen.pixels[~inside.ravel()] == screen.paper).all()


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_screen_fades_a_box_as_matplotlib_does(theme):
    ours, theirs = Screen(40, 40, 1, theme), Screen(40, 40, 1, theme)
    for screen, veil in ((ours, type(ours.pen()).veil), (theirs, Pen.veil)):
        pen = screen.pen()
        pen.wash("class0")
        veil(pen, pen.box.inset(10))
    assert abs(np.asarray(ours.rgba(), int) - np.asarray(theirs.rgba(), int)).max() <= 2
