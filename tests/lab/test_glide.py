"""An update moves in the picture, and nowhere else."""

import numpy as np
import pytest

from perceptron.figures import views
from perceptron.figures.views import VIEWS
from tests.figures.sketch import Sketch
from tests.lab.driver import Driver

LINK = "data=moons&n=40&w=-1,0.5&b=0.5&panel=learn"
FRAME = 1 / 60


def link_to(view):
    if view == "images":
        return "data=digits&step=30"
    return "data=blobs3&gap=-1&w=-1,0.5,1&view=space" if view == "space" else f"{LINK}&view={view}"


def showing(link=LINK, **display):
    sizes = {"figure": (500, 400)}
    lab = Driver(f"{link}&passes=5", size=sizes["figure"])
    lab.lab.timeline.run_of(lab.scene).advance(None, np.inf)  # So that no stride waits for it.
    return lab.do("page.display", sizes=sizes, ratio=1, theme="light", **display)


def pixels(lab):
    return bytes(lab.buffers[0])


def film(lab, action):
    """The pixels of each frame, from an action until the lab is at rest."""
    frames = [pixels(lab.send(action))]
    while lab.reply["busy"]:
        frames.append(pixels(lab.send("page.tick", elapsed=4 * FRAME)))
    return frames


@pytest.mark.parametrize("view", VIEWS)
def test_every_view_travels_and_ends_on_the_still_picture(view):
    link = link_to(view)
    moving, still = showing(link, motion=True), showing(link)
    for action in ("play.step", "play.step", "play.back"):
        frames = film(moving, action)
        assert len(set(frames)) == len(frames) > 4
        assert frames[-1:] == film(still, action)


@pytest.mark.parametrize("view", ["plane", "lift"])
def test_the_old_arrow_stays_at_the_tail_of_w_throughout(view):
    lab = showing(f"points=1,2,1;-1,1,-1&w=0.6,-0.8&b=0&view={view}", motion=True)
    lab.send("play.step")
    while moving := lab.lab.activity.glide and lab.lab.activity.glide.subject():
        pen = Sketch("")
        pen.arrows.clear()
        views.draw(view, pen, moving)
        tails = {colour: tail for colour, tail, _ in pen.arrows}
        assert tails["quiet"] == pytest.approx(tails.get("w", tails.get("w:70")))
        lab.send("page.tick", elapsed=3 * FRAME)
    assert pen.arrows


def test_the_weights_go_straight_from_old_to_new_and_back():
    lab = showing(motion=True)
    for action in ("play.step", "play.back"):
        old = lab.lab.subject.theta
        change, shares = lab.send(action).lab.subject.theta - old, []
        while moving := lab.lab.in_transit():
            shares.append((moving.theta - old)[0, 0] / change[0, 0])
            assert moving.theta == pytest.approx(old + shares[-1] * change)
            assert moving.before is not None
            lab.send("page.tick", elapsed=FRAME)
        assert shares == sorted(shares)
        assert [shares[0], shares[-1]] == pytest.approx([0, 1], abs=0.02)


def test_all_but_the_picture_has_the_new_weights_at_once():
    moving, still = showing(motion=True).send("play.step"), showing().send("play.step")
    assert moving.readouts == still.readouts
    assert moving.entries == still.entries
    assert moving.send("page.tick", elapsed=FRAME).reply["readouts"] == {}
    assert moving.saved("svg") == still.saved("svg")


def test_the_rings_are_the_counted_mistakes_on_the_way():
    lab = showing(motion=True)
    old = lab.lab.subject.mistakes
    new = lab.send("play.step").lab.subject.mistakes
    assert not np.array_equal(old, new)
    assert np.array_equal(lab.lab.in_transit().mistakes, new)


def test_a_whole_pass_is_not_drawn_as_its_last_update():
    lab = showing("data=and&w=-1,0.5&b=0.5&stride=pass", motion=True).send("play.step")
    assert lab.lab.subject.before is not None
    assert lab.lab.in_transit().before is None


def test_a_press_ends_it_and_a_passing_mouse_does_not():
    lab, place = showing(motion=True).send("play.step"), {"canvas": "figure", "x": 0.02, "y": 0.02}
    assert lab.send("pointer.hover", **place).send("page.rest").reply["busy"]
    assert not lab.send("pointer.press", **place).reply["busy"]
    assert pixels(lab) == pixels(showing().send("play.step"))


@pytest.mark.parametrize(("speed", "moves"), [(0.5, True), (5, True), (6, False)])
def test_slow_play_arrives_before_its_next_stride(speed, moves):
    lab = showing(f"data=xor&speed={speed}", motion=True).send("play.toggle")
    first, moved = lab.scene.step, []
    while lab.scene.step == first:
        moved.append(lab.lab.in_transit() is not None)
        lab.send("page.tick", elapsed=2 * FRAME)
    assert (moved[0], moved[-1], lab.lab.in_transit() is not None) == (moves, False, moves)


def test_jumps_do_not_travel():
    lab = showing(motion=True)
    assert lab.send("play.finish").lab.in_transit() is None
    assert lab.do("page.rest").send("play.seek", value="1").lab.in_transit() is None


@pytest.mark.parametrize("view", ["plane", "sheet", "network"])
def test_a_networks_weights_travel_too(view):
    link = f"data=xor&hidden=2&rate=2&view={view}"
    lab = showing(link, motion=True)
    frames = film(lab, "play.step")
    assert len(set(frames)) > 4
    assert frames[-1] == film(showing(link, motion=False), "play.step")[-1]
