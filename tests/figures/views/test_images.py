import re

import numpy as np
import pytest

from perceptron import load
from perceptron.figures.drawing.labels import Box
from perceptron.figures.drawing.screen import Screen
from perceptron.figures.look import LONGEST_SKETCH
from perceptron.figures.scanning import scanned, segments
from perceptron.figures.views.images import tiles
from tests.figures.handwriting import STROKES, written
from tests.figures.sketch import PHONE, TINY, Sketch
from tests.lab.driver import Driver

DIGITS = load("digits")
TRAINED = "data=digits&step=20000"


def pixel_on_pad(lab, place):
    box = lab.grip("the pen").pad
    return np.array(box[:2]) + box.width * np.array(place)


def write(lab, strokes):
    for first, *others in strokes:
        lab.do("pointer.press", canvas="figure", **lab.at(pixel_on_pad(lab, first)))
        for place in others:
            lab.do("pointer.move", **lab.at(pixel_on_pad(lab, place)))
        lab.do("pointer.release")


def test_the_screen_and_an_export_paint_the_same_cells():
    shades, box = np.arange(25).reshape(5, 5) - 4, Box(10, 20, 60, 70)
    quick, plain = Screen(80, 80, 1, "dark"), Screen(80, 80, 1, "dark")
    quick.pen().image(box, shades, tiles.GREYS)
    pen = plain.pen()
    super(type(pen), pen).image(box, shades, tiles.GREYS)
    middles = [screen.pixels.reshape(80, 80)[25:70:10, 15:60:10] for screen in (quick, plain)]
    assert middles[0].tolist() == middles[1].tolist()
    assert len(np.unique(middles[0])) == 17


def test_an_update_is_the_example_added_to_one_template_and_taken_from_another(monkeypatch):
    drawn = []
    monkeypatch.setattr(Sketch, "image", lambda _, box, shades, __: drawn.append(shades.ravel()))
    sketch = Sketch("data=digits&test=0&step=2")  # The second row is a 1, and 0 wins the tie.
    x, blank = DIGITS.X[1], np.zeros(64)
    templates, example, sums = np.array(drawn[:10]) - 16, drawn[10], np.array(drawn[11:17]) - 16
    assert example.tolist() == x.tolist()
    assert np.array_equal(templates, [-x, x, *[blank] * 8])
    assert np.array_equal(sums, [blank, x, x, blank, x, -x])
    assert "added to w of 1 and taken from w of 0" in sketch.words


def test_drawings_of_any_size_and_place_are_mostly_recognised():
    subject, right = Driver(TRAINED).lab.subject, []
    for seed in range(100, 110):
        for digit, strokes in written(seed):
            cells = [[*((stroke * 48).astype(int) @ (1, 48)).tolist(), -1] for stroke in strokes]
            x = scanned(subject.problem, tuple(np.concatenate(cells).tolist()))
            right.append(subject.model.scores(x).argmax() == digit)
    assert np.mean(right) > 0.85


def test_a_drawing_is_scored_kept_in_the_link_and_cleared():
    lab = Driver(TRAINED)
    step = lab.scene.step
    write(lab, [0.1 + 0.4 * np.array(stroke) for stroke in STROKES[10][1]])
    assert len(segments(lab.scene.sketch)) == 3  # Nothing joins the two strokes.
    assert "It says 7" in lab.text("figure-words")
    assert lab.scene.step == step
    assert len(lab.link) < 200
    assert "It says 7" in Driver(lab.link).text("figure-words")
    assert lab.do("keys.press", canvas="figure", key="Delete").scene.sketch == ()
    assert not lab.scene.edits


def test_undo_takes_back_one_stroke_and_drawing_does_not_stop_play():
    lab = Driver(TRAINED)
    for gesture, start in enumerate([(0.2, 0.2), (0.2, 0.6)]):
        lab.drag(pixel_on_pad(lab, start), (60, 0), gesture)
    assert len(segments(lab.scene.sketch)) == 4
    assert len(segments(lab.do("edit.undo").scene.sketch)) == 2
    lab.send("play.toggle").send("keys.press", canvas="figure", key="ArrowDown")
    assert len(segments(lab.scene.sketch)) == 3
    assert "playing" in lab.flags


def test_the_keyboard_draws_and_shift_lifts_the_pen():
    lab = Driver(TRAINED)
    for key, shift in [("Left", True)] * 2 + [("Down", False)] * 5:
        lab.do("keys.press", canvas="figure", key=f"Arrow{key}", shift=shift)
    strokes = segments(lab.scene.sketch)
    assert (len(strokes), np.ptp(strokes[..., 0])) == (5, 0)
    assert "It says 1" in lab.text("figure-words")


def test_a_drawing_has_a_limit_and_needs_pictures():
    full = ",".join(["100", "900"] * (LONGEST_SKETCH // 2))
    lab = Driver(f"data=digits&sketch={full}")
    write(lab, [[(0.2, 0.2), (0.8, 0.8)]])
    assert len(lab.scene.sketch) == LONGEST_SKETCH
    assert "The pad is full" in [label.text for label in lab.lab.picture("figure").pen.labels]
    assert "longer than the limit" in Driver(f"data=digits&sketch={full},5").message
    assert "not pictures" in Driver("data=and&sketch=1,2").message


def test_every_mistake_can_be_reached_in_turn_or_by_a_tap():
    lab = Driver(TRAINED)
    theta = lab.lab.subject.theta
    wrong = np.flatnonzero((DIGITS.X @ theta[:, :-1].T + theta[:, -1]).argmax(axis=1) != DIGITS.y)
    seen = [lab.do("edit.next_mistake", value="1").scene.selected for _ in range(len(wrong) + 1)]
    assert seen == [*wrong, wrong[0]]
    assert lab.do("edit.next_mistake", value="-1").scene.selected == wrong[-1]
    assert f", not {DIGITS.y[wrong[-1]]}" in lab.text("figure-words")
    cloud = lab.lab.picture("figure").pen.grips.cloud
    assert wrong[-1] in cloud.rows
    assert lab.tap(cloud.pixels()[0]).scene.selected == cloud.rows[0]
    assert "no mistake" in Driver("data=and&w=1,1&b=-2").do("edit.next_mistake", value="1").message


@pytest.mark.parametrize(
    ("side", "paper", "ink", "digits", "label_at"),
    [(8, 0, 16, (0, 1, 7), 64), (16, -1, 1, (0, 7), 256), (28, 255, 0, (0, 1, 7), 0)],
)
def test_an_own_table_of_pictures_opens_unasked_in_the_view(side, paper, ink, digits, label_at):
    """It has no header. Its edges hold few values, as labels do, and its first pixel only one."""
    chosen, zoom, rows = np.flatnonzero(np.isin(DIGITS.y, digits))[:60], side // 8, []
    for x, digit in zip(DIGITS.X[chosen], DIGITS.y[chosen], strict=True):
        picture = np.pad(np.kron(x.reshape(8, 8) / 16, np.ones((zoom, zoom))), side % 8 // 2)
        cells = np.insert((paper + (ink - paper) * picture).round(2), label_at, digit)
        rows.append(",".join(f"{cell:g}" for cell in cells))
    lab = Driver().open("\n".join(rows)).do("play.finish")
    assert (lab.scene.view, lab.scene.scale, lab.scene.own.width) == ("images", False, side**2)
    assert lab.scene.rule == ("multiclass" if len(digits) > 2 else "perceptron")
    for digit, strokes in (STROKES[0], STROKES[9]):
        write(lab.do("edit.deselect"), [0.2 + 0.5 * np.array(stroke) for stroke in strokes])
        assert re.search(f"what it sees. It says (class )?{digit}", lab.text("figure-words"))


def test_other_square_tables_only_get_the_tab():
    X = np.random.default_rng(0).normal(size=(20, 64)).round(2)
    lab = Driver().open("\n".join(",".join([*map(str, x), "ab"[i % 2]]) for i, x in enumerate(X)))
    assert lab.scene.view == "plane"
    assert "Images" in lab.text("view")


def test_the_tab_is_only_for_pictures_and_a_refusal_offers_them():
    assert "Images" not in Driver("data=species").text("view")
    assert Driver("data=digits").set("data", "and").scene.view == "plane"
    lab = Driver("data=and&view=images")
    assert "square number of pixels" in lab.text("unsuited-why")
    assert lab.do("edit.offer").scene.data == "digits"
    lab.set("panel", "setup").do("picker.tick", value="3", on=False)
    assert lab.text("unsuited-offer") == "Use all 64 pixels"
    assert "unsuited" not in lab.do("edit.offer").flags


@pytest.mark.parametrize("size", [PHONE, TINY, (300, 800), (1200, 200)])
@pytest.mark.parametrize(
    "more",
    [
        "step=9&sketch=100,900",
        "layer=0&positive=3&negative=8&step=40&sketch=-1",
        "rule=gradient&batch=1&scale=1&step=2",
        "layer=0&rule=gradient&rate=1e6&step=9&sketch=5,5",
    ],
)
def test_any_rule_at_any_size_is_drawn(size, more):
    assert "Pictures of 8 by 8" in Sketch(f"data=digits&{more}", size).words
