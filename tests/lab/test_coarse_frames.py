"""A slow device is sent fewer pixels."""

import numpy as np
import pytest

from perceptron.figures.drawing.screen import Screen
from perceptron.figures.views import VIEWS
from tests.lab.driver import Driver

PHONE = {"sizes": {"figure": (1121, 1201)}, "ratio": 3, "theme": "dark"}


@pytest.mark.parametrize("view", VIEWS)
def test_a_coarse_frame_is_a_draft_with_the_same_grips_in_fewer_pixels(view):
    data = {"space": "blobs3", "images": "digits&step=50"}.get(view, "blobs")
    lab = Driver(f"data={data}&view={view}")
    frames, colours, grips = [], [], []
    for coarseness in (1, 3):
        frames += lab.do("page.display", coarseness=coarseness, **PHONE).reply["frames"]
        colours.append(np.asarray(lab.buffers[0]).reshape(-1, 4).mean(axis=0))
        parts = lab.lab.picture("figure").pen.grips.parts
        grips.append([(grip.name, grip.at.round().tolist()) for grip in parts])
    sharp, coarse = frames
    assert (sharp["size"], sharp["ratio"]) == ([1121, 1201], 3)
    assert (coarse["size"], coarse["ratio"]) == ([374, 400], 1)
    assert {label[0] for label in coarse["labels"]} <= {label[0] for label in sharp["labels"]}
    assert len(coarse["labels"]) >= (5 if view in ("space", "lift") else 7)  # 3D axes go unnamed.
    assert grips[0] == grips[1]
    assert colours[1] == pytest.approx(colours[0], abs=4)


@pytest.mark.parametrize("shape", ["o", "^", "*"])
def test_copied_marks_lie_where_drawn_ones_do_and_keep_to_the_room(shape):
    points = np.random.default_rng(1).uniform(20, 170, (60, 2))
    images = []
    for screen in (Screen(200, 200, 1, "light"), Screen(600, 600, 3, "light", coarseness=3)):
        pen = screen.pen()
        pen.room = pen.box.inset(12)
        with np.errstate(all="ignore"):
            pen.markers([*points, (np.nan, 1), (1e300, 1), (2, 90), (90, 198)], shape, 5, "w")
        for point in [*points[:20] + 9, (-3, 90), (198, 90)]:
            pen.markers([point], shape, 5, "w")
        images.append(np.asarray(screen.rgba()).astype(int))
    drawn, copied = images
    assert 0 < abs(copied - drawn).max() < 180  # Only at their edges, which are not blended.


def test_a_late_drag_updates_the_text_now_and_then_and_all_of_it_at_rest():
    late, punctual = Driver("data=blobs"), Driver("data=blobs")
    late.do("page.display", coarseness=3, **PHONE)
    replies = [late.set("w1", value).reply for value in range(2, 10)]
    assert all(reply["frames"] for reply in replies)
    assert [bool(reply["readouts"]) for reply in replies] == [0, 0, 0, 0, 0, 1, 0, 0]
    assert not any(reply["saved"] for reply in replies)
    for lab in (late, punctual.set("w1", 9)):
        lab.do("page.display", **PHONE)
    assert late.readouts == punctual.readouts
    assert late.entries == punctual.entries


def test_long_work_is_not_taken_for_a_slow_device():
    lab = Driver("data=moons&n=2000&passes=100000")
    assert lab.send("play.finish").reply["working"]
    lab.send("play.toggle").send("play.toggle")
    assert (lab.reply["busy"], lab.reply["working"]) == (True, False)


def test_fast_play_draws_every_frame_but_writes_now_and_then_and_when_paused():
    lab = Driver("data=moons&speed=100&panel=learn")
    lab.lab.timeline.run_of(lab.scene).advance(None, np.inf)
    lab.send("play.toggle")
    replies = [lab.send("page.tick", elapsed=0.02).reply for _ in range(8)]
    assert all(reply["frames"] for reply in replies)
    assert [bool(reply["readouts"]) for reply in replies] == [0, 0, 0, 0, 0, 1, 0, 0]
    lab.do("play.toggle")
    assert lab.text("position") == Driver(lab.link).text("position")


def test_nothing_of_one_frame_shows_in_the_next():
    lab, cleared = Driver(), Driver()
    for link in ("view=weights", "view=plane", "shade=1", "hidden=3&view=sheet", "view=space", ""):
        for each in (lab, cleared):
            each.visit("data=blobs&w=2,1")
        cleared.lab.canvases.screens["figure"].washed = None
        one, other = (bytes(each.visit(f"data=blobs&{link}").buffers[0]) for each in (lab, cleared))
        assert one == other, link
